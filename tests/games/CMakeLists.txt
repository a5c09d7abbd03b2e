add_suite(games mapc_games)

# Debian's packages of NumPy and Pillow serve only Debian's own Python.
find_program(SYSTEM_PYTHON python3 HINTS /usr/bin)
foreach(name import export world)
  add_test(NAME games_${name}
    COMMAND ${SYSTEM_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py $<TARGET_FILE:mapc>)
  set_tests_properties(games_${name} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
set_tests_properties(games_world PROPERTIES LABELS checker)
