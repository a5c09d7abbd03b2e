# A project of its own too, which shows that a game needs nothing of the compiler.
cmake_minimum_required(VERSION 3.16)
include(${CMAKE_CURRENT_SOURCE_DIR}/../../lib/pack/version.cmake)
project(mapc_play VERSION ${MAPC_VERSION} LANGUAGES C)

if(NOT TARGET mapc_runtime)
  add_subdirectory(../../lib/runtime runtime)
endif()

# The font and stb_truetype are compiled in, so that the program is one file on every system.
set(MAPC_FONT /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf CACHE FILEPATH "The game's font")
set(MAPC_FONT_LICENSE /usr/share/doc/fonts-dejavu-core/copyright CACHE FILEPATH "Its license")
find_path(MAPC_STB_DIR stb_truetype.h PATHS /usr/include PATH_SUFFIXES stb)
if(NOT MAPC_STB_DIR OR NOT EXISTS "${MAPC_FONT}" OR NOT EXISTS "${MAPC_FONT_LICENSE}")
  message(FATAL_ERROR "The sample game needs stb_truetype.h and a font. Install libstb-dev and "
                      "fonts-dejavu-core, or set MAPC_STB_DIR, MAPC_FONT and MAPC_FONT_LICENSE.")
endif()
add_custom_command(OUTPUT font_file.c DEPENDS embed_font.cmake ${MAPC_FONT} VERBATIM
  COMMAND ${CMAKE_COMMAND} -DFONT=${MAPC_FONT} -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_font.cmake)

file(GLOB sources CONFIGURE_DEPENDS rules/*.c view/*.c scenes/*.c)
add_library(mapc_game STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/font_file.c)
target_include_directories(mapc_game SYSTEM PRIVATE ${MAPC_STB_DIR})
target_include_directories(mapc_game PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(mapc_game PUBLIC mapc::runtime m)

add_executable(mapc-play main.c options.c)
target_compile_definitions(mapc-play PRIVATE MAPC_VERSION="${PROJECT_VERSION}")
target_link_libraries(mapc-play PRIVATE mapc_game)
if(TARGET mapc::runtime_sdl2)
  target_compile_definitions(mapc-play PRIVATE HAVE_SDL2)
  target_link_libraries(mapc-play PRIVATE mapc::runtime_sdl2)
endif()
install(TARGETS mapc-play)
install(FILES "${MAPC_FONT_LICENSE}" TYPE DOC RENAME mapc-play-font-license)
