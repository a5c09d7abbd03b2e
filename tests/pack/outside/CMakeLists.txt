# A game's project. It takes the installed loader, or fetches the folder MAPC_SOURCES.
cmake_minimum_required(VERSION 3.16)
project(game LANGUAGES C CXX)

if(MAPC_SOURCES)
  include(FetchContent)
  FetchContent_Declare(mapc SOURCE_DIR ${MAPC_SOURCES})
  FetchContent_MakeAvailable(mapc)
else()
  find_package(mapc CONFIG REQUIRED)
endif()

if(NOT MAPC_SOURCES)
  add_executable(route_shared route.c)
  target_link_libraries(route_shared PRIVATE mapc::pack_shared)
endif()

add_executable(route route.c)
add_executable(steps steps.cpp)
foreach(program route steps)
  target_link_libraries(${program} PRIVATE mapc::pack)
  target_compile_options(${program} PRIVATE -Wall -Wextra -Wpedantic -Werror)
  set_target_properties(${program} PROPERTIES C_STANDARD 99 CXX_STANDARD 11)
endforeach()
