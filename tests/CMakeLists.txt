pkg_check_modules(CRITERION REQUIRED IMPORTED_TARGET criterion)
find_package(PNG REQUIRED)
# Debian's packages of NumPy and SciPy serve only Debian's own Python.
find_program(SYSTEM_PYTHON python3 HINTS /usr/bin)

get_filename_component(WORLD ${PROJECT_SOURCE_DIR}/../shared/maps/world ABSOLUTE)
if(NOT EXISTS ${WORLD})
  set(WORLD ${PROJECT_BINARY_DIR}/world)
  add_test(NAME generate_world
           COMMAND ${SYSTEM_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/bench/generate_world.py ${WORLD})
  set_tests_properties(generate_world PROPERTIES FIXTURES_SETUP world)
endif()

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_support PUBLIC
  _DEFAULT_SOURCE _XOPEN_SOURCE=700 TESTDATA="${PROJECT_SOURCE_DIR}/testdata")
set_source_files_properties(support/support.c PROPERTIES COMPILE_DEFINITIONS WORLD="${WORLD}")
if(MAPC_SANITIZE)
  target_compile_definitions(test_support PUBLIC SANITIZED)
endif()
target_link_libraries(test_support PUBLIC mapc_os PkgConfig::CRITERION PkgConfig::CJSON PNG::PNG)

# Every suite is added through this, which shows its skips. The further arguments are its command.
function(add_suite_command name)
  add_test(NAME ${name} COMMAND ${SYSTEM_PYTHON} -B ${PROJECT_SOURCE_DIR}/tests/support/run_suite.py
           ${PROJECT_BINARY_DIR}/logs/${name}.log ${ARGN})
  # Criterion exits with 0 after a leak unless the sanitizer aborts.
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77
    ENVIRONMENT "ASAN_OPTIONS=abort_on_error=1;UBSAN_OPTIONS=abort_on_error=1:print_stacktrace=1")
  # A test's second build is there to prove something, so only those of the cache have one.
  set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT MAPC_NO_CACHE=1)
endfunction()

# Makes one Criterion program of the C files in the calling folder, linked to the given targets.
function(add_suite name)
  file(GLOB sources CONFIGURE_DEPENDS *.c)
  add_executable(test_${name} ${sources})
  target_link_libraries(test_${name} PRIVATE test_support ${ARGN})
  add_suite_command(${name} $<TARGET_FILE:test_${name}>)
  # Criterion exits with 0 when it finds no test.
  set_tests_properties(${name} PROPERTIES FAIL_REGULAR_EXPRESSION "Tested: 0 ")
endfunction()

# A suite that runs the mapc program.
function(add_command_suite name)
  add_suite(${name} ${ARGN})
  add_dependencies(test_${name} mapc)
  target_compile_definitions(test_${name} PRIVATE MAPC_PROGRAM="$<TARGET_FILE:mapc>")
endfunction()

# add_script_test(NAME [VARIABLE=VALUE...] [FILE FILE] [CASES CLASS...] [LABELS LABEL...])
# Runs the Python tests in FILE, or else in NAME_test.py, in the calling folder.
function(add_script_test name)
  cmake_parse_arguments(arg "" FILE "CASES;LABELS" ${ARGN})
  if(NOT arg_FILE)
    set(arg_FILE ${name}_test.py)
  endif()
  add_suite_command(${name} ${SYSTEM_PYTHON} -Bu ${PROJECT_SOURCE_DIR}/tests/support/run_unittest.py
                    ${CMAKE_CURRENT_SOURCE_DIR}/${arg_FILE} ${arg_CASES})
  set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT PYTHONUTF8=1 MAPC=$<TARGET_FILE:mapc>
               MAPC_BUILD=${PROJECT_BINARY_DIR} MAPC_WORLD=${WORLD} ${arg_UNPARSED_ARGUMENTS})
  set_property(TEST ${name} PROPERTY LABELS ${arg_LABELS})
endfunction()

# For suites that call test_world() or world_folder(). They are the slow ones, so they start first.
# CI runs those with the label on both worlds.
function(needs_world)
  set_tests_properties(${ARGN} PROPERTIES FIXTURES_REQUIRED world COST 100)
  set_property(TEST ${ARGN} APPEND PROPERTY LABELS world)
  # Keeps freed memory, or the kernel must clear new pages for each of Python's large arrays.
  set_property(TEST ${ARGN} APPEND PROPERTY ENVIRONMENT
               GLIBC_TUNABLES=glibc.malloc.mmap_max=0:glibc.malloc.trim_threshold=0x1000000000)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
  get_filename_component(folder ${suite} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
