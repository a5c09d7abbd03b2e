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
include(${CMAKE_CURRENT_SOURCE_DIR}/options.cmake)
file(GLOB sources CONFIGURE_DEPENDS *.c)

# Makes the target mapc_NAME, which a game knows as mapc::NAME.
function(add_loader name type)
  add_library(mapc_${name} ${type} ${sources})
  add_library(mapc::${name} ALIAS mapc_${name})
  set_engine_options(mapc_${name} ${name})
  target_include_directories(mapc_${name} PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_include_directories(mapc_${name} SYSTEM PRIVATE ${MAPC_XXHASH_DIR})
  if(MAPC_PACK_INSTALL)
    install(TARGETS mapc_${name} EXPORT mapc
            ARCHIVE COMPONENT loader LIBRARY COMPONENT loader RUNTIME COMPONENT loader)
  endif()
endfunction()

add_loader(pack STATIC)
add_loader(pack_shared SHARED)
set_target_properties(mapc_pack_shared PROPERTIES DEFINE_SYMBOL MAPC_PACK_EXPORTS)
if(NOT MAPC_PACK_INSTALL AND NOT BUILD_SHARED_LIBS)
  set_target_properties(mapc_pack_shared PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
if(WIN32)
  # The import library keeps the target's name, or -lmapc_pack would take it for the static one.
  # The compiler's own libraries are linked in, so that the DLL needs only those of Windows.
  set_target_properties(mapc_pack_shared PROPERTIES
    PREFIX "" RUNTIME_OUTPUT_NAME mapc_pack
    MSVC_RUNTIME_LIBRARY "MultiThreaded$<$<CONFIG:Debug>:Debug>")
  if(MINGW)
    target_link_options(mapc_pack_shared PRIVATE -static)
  endif()
else()
  set_target_properties(mapc_pack_shared PROPERTIES
    OUTPUT_NAME mapc_pack VERSION ${MAPC_VERSION} SOVERSION ${MAPC_PACK_SOVERSION})
endif()

if(MAPC_PACK_INSTALL)
  include(CMakePackageConfigHelpers)
  write_basic_package_version_file(mapc-config-version.cmake COMPATIBILITY SameMinorVersion)
  # Relative, so that the installed tree can be moved.
  file(RELATIVE_PATH include_from_lib ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})

  function(install_pkg_config package library)
    configure_file(mapc-pack.pc.in ${package}.pc @ONLY)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${package}.pc
            DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT loader)
  endfunction()

  if(WIN32)
    install_pkg_config(mapc-pack mapc_pack)
    install_pkg_config(mapc-pack-shared mapc_pack_shared)
  else()
    # For -lmapc_pack a linker takes the shared library, so the static one gets a second name.
    # Unlike a path or -l:FILE, that works in every linker and in every reader of .pc files.
    set(second_name ${CMAKE_CURRENT_BINARY_DIR}/libmapc_pack_static.a)
    file(CREATE_LINK libmapc_pack.a ${second_name} SYMBOLIC)
    install(FILES ${second_name} TYPE LIB COMPONENT loader)
    install_pkg_config(mapc-pack mapc_pack_static)
    install_pkg_config(mapc-pack-shared mapc_pack)
  endif()

  set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/mapc)
  install(DIRECTORY include/ TYPE INCLUDE COMPONENT loader)
  install(EXPORT mapc NAMESPACE mapc:: FILE mapc-targets.cmake DESTINATION ${package_folder}
          COMPONENT loader)
  install(FILES mapc-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/mapc-config-version.cmake
          DESTINATION ${package_folder} COMPONENT loader)
endif()
