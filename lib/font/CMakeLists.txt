# The font and stb_truetype are compiled in, so that a program is one file on every system.
# It is looked for where Debian, MSYS2 and Homebrew put it, on the machine that builds.
get_filename_component(compilers_prefix "${CMAKE_C_COMPILER}/../.." ABSOLUTE)
find_file(MAPC_FONT DejaVuSans.ttf DOC "The font of names" NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH
  PATHS /usr/share/fonts/truetype/dejavu ${compilers_prefix}/share/fonts/TTF ~/Library/Fonts)
find_file(MAPC_FONT_LICENSE NAMES copyright LICENSE DOC "Its license" NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH
  PATHS /usr/share/doc/fonts-dejavu-core ${compilers_prefix}/share/licenses/ttf-dejavu)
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
if(MAPC_WINDOWS_LIBRARIES)
  install(FILES "${MAPC_FONT_LICENSE}" DESTINATION licenses RENAME font.txt)
else()
  install(FILES "${MAPC_FONT_LICENSE}" TYPE DOC RENAME font-license)
endif()
