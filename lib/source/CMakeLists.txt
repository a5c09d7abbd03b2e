find_package(PNG REQUIRED)
find_package(Iconv REQUIRED)

add_folder(source ledger)
target_link_libraries(mapc_source PRIVATE PNG::PNG Iconv::Iconv)

# Without ISA-L, libpng reads the pixels too.
pkg_check_modules(ISAL IMPORTED_TARGET libisal)
if(ISAL_FOUND)
  target_compile_definitions(mapc_source PRIVATE HAVE_ISAL)
  target_link_libraries(mapc_source PRIVATE PkgConfig::ISAL)
endif()

install(FILES ${PROJECT_SOURCE_DIR}/docs/map.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/mapc)
