find_program(SYSTEM_PYTHON python3 HINTS /usr/bin)

function(add_release_test name)
  add_test(NAME release_${name} COMMAND ${SYSTEM_PYTHON} -B -m unittest ${name}_test
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(release_${name} PROPERTIES ENVIRONMENT MAPC_BUILD=${PROJECT_BINARY_DIR})
endfunction()

add_release_test(help)
add_release_test(completion)
add_release_test(color)
add_release_test(links)

# A sanitized library calls the sanitizer, and does not link into an ordinary program.
if(MAPC_PACK_INSTALL AND NOT MAPC_SANITIZE)
  add_release_test(libraries)
  add_release_test(system_calls)
  add_release_test(tutorial)
endif()
