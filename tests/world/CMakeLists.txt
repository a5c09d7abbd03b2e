if(TARGET mapc)
  # Debian's packages of NumPy and SciPy serve only Debian's own Python.
  find_program(SYSTEM_PYTHON python3 HINTS /usr/bin)
  foreach(case Rebuilds Checker)
    string(TOLOWER ${case} label)
    add_test(NAME world_${label}
      COMMAND ${SYSTEM_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/world_test.py $<TARGET_FILE:mapc> ${case})
    set_tests_properties(world_${label} PROPERTIES SKIP_RETURN_CODE 77 LABELS ${label})
  endforeach()
  add_test(NAME world_edit_table
    COMMAND ${SYSTEM_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/edit_table_test.py $<TARGET_FILE:mapc>)
  set_tests_properties(world_edit_table PROPERTIES SKIP_RETURN_CODE 77 LABELS checker)
endif()
