pkg_check_modules(CRITERION REQUIRED IMPORTED_TARGET criterion)
pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET libcjson)
find_package(PNG REQUIRED)

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_support PUBLIC
  _DEFAULT_SOURCE _XOPEN_SOURCE=700 TESTDATA="${PROJECT_SOURCE_DIR}/testdata")
target_link_libraries(test_support PUBLIC mapc_os PkgConfig::CRITERION PkgConfig::CJSON PNG::PNG)

# Makes one Criterion program of the C files in the calling folder, linked to the given targets.
function(add_suite name)
  file(GLOB sources CONFIGURE_DEPENDS *.c)
  add_executable(test_${name} ${sources})
  target_link_libraries(test_${name} PRIVATE test_support ${ARGN})
  add_test(NAME ${name} COMMAND test_${name})
  # Criterion exits with 0 after a leak unless the sanitizer aborts, and when it finds no test.
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT "ASAN_OPTIONS=abort_on_error=1;UBSAN_OPTIONS=abort_on_error=1:print_stacktrace=1"
    FAIL_REGULAR_EXPRESSION "Tested: 0 ")
endfunction()

# A suite that runs the mapc program.
function(add_command_suite name)
  add_suite(${name} ${ARGN})
  add_dependencies(test_${name} mapc)
  target_compile_definitions(test_${name} PRIVATE MAPC_PROGRAM="$<TARGET_FILE:mapc>")
endfunction()

# Runs NAME_test.py in the calling folder on the mapc program. Further arguments are NAME=VALUE.
find_program(SYSTEM_PYTHON python3 HINTS /usr/bin)
function(add_script_test name)
  add_test(NAME ${name} COMMAND ${SYSTEM_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py)
  set(environment MAPC=$<TARGET_FILE:mapc> PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support
      PYTHONUTF8=1 ASAN_OPTIONS=abort_on_error=1 UBSAN_OPTIONS=abort_on_error=1 ${ARGN})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}")
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
  get_filename_component(folder ${suite} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
