# A project of its own too, so that a game can take the loader without the compiler.
cmake_minimum_required(VERSION 3.16)
include(${CMAKE_CURRENT_SOURCE_DIR}/version.cmake)
project(mapc_pack VERSION ${MAPC_VERSION} LANGUAGES C)

string(REGEX MATCH "^mapc(_pack|_runtime)?$" built_for_itself "${CMAKE_PROJECT_NAME}")
if(built_for_itself)
  option(MAPC_PACK_INSTALL "Install the loader, and the runtime if it is built" ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
endif()

find_path(MAPC_XXHASH_DIR xxhash.h DOC "The folder that holds xxhash.h, 0.8 or later")
if(NOT MAPC_XXHASH_DIR)
  message(FATAL_ERROR "The loader needs xxhash.h. Install libxxhash-dev, or set MAPC_XXHASH_DIR.")
endif()

include(GNUInstallDirs)
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(mapc_pack STATIC ${sources})
add_library(mapc::pack ALIAS mapc_pack)
set_target_properties(mapc_pack PROPERTIES
  EXPORT_NAME pack C_STANDARD 11 POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
target_include_directories(mapc_pack PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_include_directories(mapc_pack SYSTEM PRIVATE ${MAPC_XXHASH_DIR})

if(MAPC_PACK_INSTALL)
  include(CMakePackageConfigHelpers)
  write_basic_package_version_file(mapc-config-version.cmake COMPATIBILITY SameMinorVersion)
  # Relative, so that the installed tree can be moved.
  file(RELATIVE_PATH include_from_lib ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(mapc-pack.pc.in mapc-pack.pc @ONLY)

  set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/mapc)
  install(TARGETS mapc_pack EXPORT mapc COMPONENT loader)
  install(DIRECTORY include/ TYPE INCLUDE COMPONENT loader)
  install(EXPORT mapc NAMESPACE mapc:: FILE mapc-targets.cmake DESTINATION ${package_folder}
          COMPONENT loader)
  install(FILES mapc-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/mapc-config-version.cmake
          DESTINATION ${package_folder} COMPONENT loader)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/mapc-pack.pc
          DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT loader)
endif()
