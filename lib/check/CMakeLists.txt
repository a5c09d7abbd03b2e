add_folder(check source)

file(GLOB rules CONFIGURE_DEPENDS games/*.txt)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/game_rules.c)
add_custom_command(OUTPUT ${embedded} DEPENDS embed.cmake ${rules} VERBATIM
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/games -DOUTPUT=${embedded}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake)
target_sources(mapc_check PRIVATE ${embedded})
install(FILES ${rules} DESTINATION ${CMAKE_INSTALL_DATADIR}/mapc/games)
