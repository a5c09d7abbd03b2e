add_script_test(world_rebuilds FILE world_test.py CASES Rebuilds)
add_script_test(world_outputs FILE world_test.py CASES Outputs LABELS checker)
add_script_test(world_checker FILE world_test.py CASES Checker LABELS checker)
needs_world(world_rebuilds world_outputs world_checker)

add_script_test(world_edit_table FILE edit_table_test.py LABELS checker)
set_tests_properties(world_edit_table PROPERTIES COST 200)
