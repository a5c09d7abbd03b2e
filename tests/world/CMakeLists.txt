add_script_test(world_rebuilds FILE world_test.py CASES Rebuilds LABELS rebuilds)
add_script_test(world_checker FILE world_test.py CASES Checker LABELS checker)
add_script_test(world_edit_table FILE edit_table_test.py LABELS checker)
needs_world(world_rebuilds world_checker)
