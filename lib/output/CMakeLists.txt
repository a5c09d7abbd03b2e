find_package(ZLIB REQUIRED)
add_folder(output geography pack font)
target_link_libraries(mapc_output PRIVATE ZLIB::ZLIB)

file(GLOB_RECURSE web CONFIGURE_DEPENDS viewer/web/style/*.css viewer/web/script/*.js)
list(APPEND web viewer/web/page.html)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/web.c)
add_custom_command(OUTPUT ${embedded} DEPENDS viewer/embed.cmake ${web} VERBATIM
  COMMAND ${CMAKE_COMMAND} -DWEB=${CMAKE_CURRENT_SOURCE_DIR}/viewer/web -DOUTPUT=${embedded}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/viewer/embed.cmake)
target_sources(mapc_output PRIVATE ${embedded})
