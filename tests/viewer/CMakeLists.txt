add_command_suite(viewer)

find_program(SYSTEM_PYTHON python3 HINTS /usr/bin)
add_test(NAME viewer_page
  COMMAND ${SYSTEM_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/page_test.py $<TARGET_FILE:mapc>)
set_tests_properties(viewer_page PROPERTIES SKIP_RETURN_CODE 77 LABELS browser)
