# A project of its own too, so that a game can take the runtime and the loader without the compiler.
cmake_minimum_required(VERSION 3.16)
project(mapc_runtime LANGUAGES C)

option(MAPC_SDL2 "Build the SDL2 back end, if SDL2 is found" ON)

if(NOT TARGET mapc_pack)
  add_subdirectory(../pack pack)
endif()
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(mapc_runtime STATIC ${sources})
add_library(mapc::runtime ALIAS mapc_runtime)
set_target_properties(mapc_runtime PROPERTIES C_STANDARD 11 POSITION_INDEPENDENT_CODE ON)
target_compile_definitions(mapc_runtime PRIVATE _DEFAULT_SOURCE)
target_include_directories(mapc_runtime PUBLIC include)
target_include_directories(mapc_runtime SYSTEM PRIVATE ${MAPC_XXHASH_DIR})
target_link_libraries(mapc_runtime PUBLIC mapc_pack PRIVATE Threads::Threads)

if(MAPC_SDL2)
  find_package(SDL2 CONFIG QUIET)
endif()
if(MAPC_SDL2 AND TARGET SDL2::SDL2)
  add_library(mapc_runtime_sdl2 STATIC sdl2/sdl2.c)
  add_library(mapc::runtime_sdl2 ALIAS mapc_runtime_sdl2)
  target_link_libraries(mapc_runtime_sdl2 PUBLIC mapc_runtime PRIVATE SDL2::SDL2)
endif()
