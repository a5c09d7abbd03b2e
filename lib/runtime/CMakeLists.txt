# A project of its own too, so that a game can take the runtime and the loader without the compiler.
cmake_minimum_required(VERSION 3.16)
include(${CMAKE_CURRENT_SOURCE_DIR}/../pack/version.cmake)
project(mapc_runtime VERSION ${MAPC_VERSION} LANGUAGES C)

option(MAPC_SDL2 "Build the SDL2 back end, if SDL2 is found" ON)

if(NOT TARGET mapc_pack)
  add_subdirectory(../pack pack)
endif()
find_package(Threads REQUIRED)
include(GNUInstallDirs)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(mapc_runtime STATIC ${sources})
add_library(mapc::runtime ALIAS mapc_runtime)
set_engine_options(mapc_runtime runtime)
target_compile_definitions(mapc_runtime PRIVATE _DEFAULT_SOURCE)
target_include_directories(mapc_runtime PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_include_directories(mapc_runtime SYSTEM PRIVATE ${MAPC_XXHASH_DIR})
target_link_libraries(mapc_runtime PUBLIC mapc_pack PRIVATE Threads::Threads)

if(MAPC_SDL2)
  find_package(SDL2 CONFIG QUIET)
endif()
if(MAPC_SDL2 AND TARGET SDL2::SDL2)
  add_library(mapc_runtime_sdl2 STATIC sdl2/sdl2.c)
  add_library(mapc::runtime_sdl2 ALIAS mapc_runtime_sdl2)
  set_engine_options(mapc_runtime_sdl2 runtime_sdl2)
  target_link_libraries(mapc_runtime_sdl2 PUBLIC mapc_runtime PRIVATE SDL2::SDL2)
endif()

if(MAPC_PACK_INSTALL)
  function(install_library target export)
    install(TARGETS ${target} EXPORT ${export} COMPONENT runtime)
    install(EXPORT ${export} NAMESPACE mapc:: FILE ${export}-targets.cmake
            DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/mapc COMPONENT runtime)
  endfunction()

  install_library(mapc_runtime mapc-runtime)
  if(TARGET mapc_runtime_sdl2)
    install_library(mapc_runtime_sdl2 mapc-sdl2)
  endif()
  install(DIRECTORY include/ TYPE INCLUDE COMPONENT runtime)
  configure_file(mapc-runtime.pc.in mapc-runtime.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/mapc-runtime.pc
          DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT runtime)
endif()
