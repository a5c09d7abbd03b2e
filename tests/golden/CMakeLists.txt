add_script_test(golden)

add_custom_target(renew_golden
  COMMAND ${CMAKE_COMMAND} -E env MAPC=$<TARGET_FILE:mapc> PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support
          ${SYSTEM_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/golden_test.py --renew
  DEPENDS mapc)
