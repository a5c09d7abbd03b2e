find_package(ZLIB REQUIRED)

file(GLOB web CONFIGURE_DEPENDS web/page.html web/style.css web/script/*.js)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/web.c)
add_custom_command(OUTPUT ${embedded} DEPENDS embed.cmake ${web} VERBATIM
  COMMAND ${CMAKE_COMMAND} -DWEB=${CMAKE_CURRENT_SOURCE_DIR}/web -DOUTPUT=${embedded}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(mapc_viewer STATIC ${sources} ${embedded})
target_link_libraries(mapc_viewer PUBLIC mapc_project PRIVATE ZLIB::ZLIB)
