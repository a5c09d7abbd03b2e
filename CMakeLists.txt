cmake_minimum_required(VERSION 3.16)
include(lib/pack/version.cmake)
project(mapc VERSION ${MAPC_VERSION} LANGUAGES C)

# A game that takes this folder in, as with FetchContent, gets only the engine's side unless it asks
# for more. It then needs none of the compiler's libraries, and keeps its own settings.
string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" is_top_level)
option(MAPC_COMPILER "Build the compiler and the sample game, not only the libraries" ${is_top_level})
if(NOT MAPC_COMPILER)
  add_subdirectory(lib/pack)
  add_subdirectory(lib/runtime EXCLUDE_FROM_ALL)
  return()
endif()

option(MAPC_TESTS "Build the tests" ${is_top_level})
option(MAPC_WERROR "Treat warnings as errors" OFF)
set(MAPC_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(is_top_level AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Fused multiply-add rounds differently, and a map must not depend on the processor.
add_compile_options(-ffp-contract=off)
add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes
                    -Wmissing-prototypes -Wformat=2 -Wundef -Wvla -Wwrite-strings)
if(MAPC_WERROR)
  add_compile_options(-Werror)
endif()
if(MAPC_SANITIZE)
  add_compile_options(-fsanitize=${MAPC_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${MAPC_SANITIZE})
endif()

include(GNUInstallDirs)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

# Each folder names the targets that it may call, so data flows one way.
add_subdirectory(lib/base)
add_subdirectory(lib/pack)
add_subdirectory(ledger)
add_subdirectory(lib/source)
add_subdirectory(lib/compile)
add_subdirectory(lib/geography)
add_subdirectory(lib/output)
add_subdirectory(lib/games)
add_subdirectory(lib/project)
add_subdirectory(lib/viewer)
add_subdirectory(lib/runtime)
add_subdirectory(cmd/mapc)
add_subdirectory(cmd/mapc-play)
add_subdirectory(cmd/packaging)

if(MAPC_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
