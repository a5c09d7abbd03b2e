# The font and stb_truetype are compiled in, so that a program is one file on every system.
set(MAPC_FONT /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf CACHE FILEPATH "The font of names")
set(MAPC_FONT_LICENSE /usr/share/doc/fonts-dejavu-core/copyright CACHE FILEPATH "Its license")
find_path(MAPC_STB_DIR stb_truetype.h PATHS /usr/include PATH_SUFFIXES stb)
if(NOT MAPC_STB_DIR OR NOT EXISTS "${MAPC_FONT}" OR NOT EXISTS "${MAPC_FONT_LICENSE}")
  message(FATAL_ERROR "Drawing names needs stb_truetype.h and a font. Install libstb-dev and "
                      "fonts-dejavu-core, or set MAPC_STB_DIR, MAPC_FONT and MAPC_FONT_LICENSE.")
endif()
add_custom_command(OUTPUT font_file.c DEPENDS embed.cmake ${MAPC_FONT} VERBATIM
  COMMAND ${CMAKE_COMMAND} -DFONT=${MAPC_FONT} -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake)

add_library(mapc_font STATIC ${CMAKE_CURRENT_BINARY_DIR}/font_file.c)
target_include_directories(mapc_font SYSTEM INTERFACE ${MAPC_STB_DIR})
target_include_directories(mapc_font INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(mapc_font INTERFACE m)
install(FILES "${MAPC_FONT_LICENSE}" TYPE DOC RENAME font-license)
