# The add-on for Godot 4. It is laid out in godot/ of the build folder, inside the demo project.
if(DEFINED ENV{GODOT})
  set(MAPC_GODOT $ENV{GODOT} CACHE FILEPATH "Godot 4, which writes the add-on's header")
endif()
find_program(MAPC_GODOT NAMES godot4 godot DOC "Godot 4, which writes the add-on's header")
if(MAPC_GODOT)
  execute_process(COMMAND ${MAPC_GODOT} --headless --version OUTPUT_VARIABLE version ERROR_QUIET
                  TIMEOUT 60)
endif()
# Godot cannot load a sanitized library.
if(NOT MAPC_GODOT OR NOT version MATCHES "^4\\.([2-9]|[1-9][0-9])" OR MAPC_SANITIZE OR APPLE)
  message(STATUS "The add-on for Godot is left out: it needs Godot 4.2 or later, and no sanitizer")
  return()
endif()

add_custom_command(OUTPUT gdextension_interface.h
  COMMAND ${MAPC_GODOT} --headless --quiet --dump-gdextension-interface
  COMMENT "Asking Godot for its header" VERBATIM)

set(MAPC_GODOT_PROJECT ${PROJECT_BINARY_DIR}/godot CACHE PATH "Where the demo and the add-on go")
set(addon ${MAPC_GODOT_PROJECT}/addons/mapc)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(mapc_godot MODULE ${sources} gdextension_interface.h)
target_include_directories(mapc_godot SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(mapc_godot PRIVATE mapc_pack m)
set_target_properties(mapc_godot PROPERTIES
  PREFIX "" C_VISIBILITY_PRESET hidden LIBRARY_OUTPUT_DIRECTORY ${addon}/bin)
target_link_options(mapc_godot PRIVATE $<$<CONFIG:Release>:-s> $<$<PLATFORM_ID:Windows>:-static>)

# copy_files(FROM TO)
function(copy_files from to)
  file(GLOB names CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/${from} ${from}/*)
  foreach(name ${names})
    configure_file(${from}/${name} ${to}/${name} COPYONLY)
  endforeach()
endfunction()
copy_files(addon ${addon})
copy_files(demo ${MAPC_GODOT_PROJECT})
