# A project of its own too, so that a game can take the runtime and the loader without the compiler.
cmake_minimum_required(VERSION 3.16)
include(${CMAKE_CURRENT_SOURCE_DIR}/../pack/version.cmake)
project(mapc_runtime VERSION ${MAPC_VERSION} LANGUAGES C)

option(MAPC_SDL2 "Build the SDL2 back end, if SDL2 is found" ON)
option(MAPC_LUA "Build rules in Lua, if Lua 5.4 is found" ON)

if(NOT TARGET mapc_pack)
  add_subdirectory(../pack pack)
endif()
find_package(Threads REQUIRED)
include(GNUInstallDirs)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(mapc_runtime STATIC ${sources} ../pack/files.c)
add_library(mapc::runtime ALIAS mapc_runtime)
set_engine_options(mapc_runtime runtime)
target_compile_definitions(mapc_runtime PRIVATE _DEFAULT_SOURCE MAPC_RUNTIME_COPY)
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

# A script's places and entities are pointers' worth of bits, and need 64.
if(MAPC_LUA AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  include(lua/mapc-find-lua.cmake)
endif()
if(MAPC_LUA AND TARGET mapc::lua)
  file(GLOB sources CONFIGURE_DEPENDS lua/*.c)
  add_library(mapc_runtime_lua STATIC ${sources})
  add_library(mapc::runtime_lua ALIAS mapc_runtime_lua)
  set_engine_options(mapc_runtime_lua runtime_lua)
  # A fused multiply-add rounds differently, and a game must not depend on the processor.
  target_compile_options(mapc_runtime_lua PRIVATE $<IF:$<BOOL:${MSVC}>,/fp:strict,-ffp-contract=off>)
  target_include_directories(mapc_runtime_lua SYSTEM PRIVATE ${MAPC_XXHASH_DIR})
  target_link_libraries(mapc_runtime_lua PUBLIC mapc_runtime PRIVATE mapc::lua)
endif()

if(MAPC_PACK_INSTALL)
  set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/mapc)

  function(install_library target export pkg_config_template)
    install(TARGETS ${target} EXPORT ${export} COMPONENT runtime)
    install(EXPORT ${export} NAMESPACE mapc:: FILE ${export}-targets.cmake
            DESTINATION ${package_folder} COMPONENT runtime)
    get_filename_component(name ${pkg_config_template} NAME_WLE)
    configure_file(${pkg_config_template} ${name} @ONLY)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}
            DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT runtime)
  endfunction()

  install_library(mapc_runtime mapc-runtime mapc-runtime.pc.in)
  if(TARGET mapc_runtime_sdl2)
    install_library(mapc_runtime_sdl2 mapc-sdl2 sdl2/mapc-runtime-sdl2.pc.in)
  endif()
  if(TARGET mapc_runtime_lua)
    install_library(mapc_runtime_lua mapc-lua lua/mapc-runtime-lua.pc.in)
    install(FILES lua/mapc-find-lua.cmake DESTINATION ${package_folder} COMPONENT runtime)
  endif()
  install(DIRECTORY include/ TYPE INCLUDE COMPONENT runtime)
endif()
