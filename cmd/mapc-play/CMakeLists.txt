# A project of its own too, which shows that a game needs nothing of the compiler.
cmake_minimum_required(VERSION 3.16)
include(${CMAKE_CURRENT_SOURCE_DIR}/../../lib/pack/version.cmake)
project(mapc_play VERSION ${MAPC_VERSION} LANGUAGES C)

if(NOT TARGET mapc_runtime)
  add_subdirectory(../../lib/runtime runtime)
endif()

file(GLOB sources CONFIGURE_DEPENDS rules/*.c view/*.c scenes/*.c)
add_library(mapc_game STATIC ${sources})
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
