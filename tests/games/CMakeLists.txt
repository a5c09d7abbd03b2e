add_suite(games mapc_games)

add_script_test(games_import FILE import_test.py)
add_script_test(games_export FILE export_test.py)
add_script_test(games_edits FILE edits_test.py)
add_script_test(games_tables FILE tables_test.py)
add_script_test(games_opengs FILE world_test.py CASES OpenGs LABELS checker)
add_script_test(games_world FILE world_test.py CASES World LABELS checker)
add_script_test(games_large FILE world_test.py CASES Large)
needs_world(games_world games_large)
# Its point is the size, so without the label "world", CI runs it on one world and not on both.
set_tests_properties(games_large PROPERTIES LABELS checker)
