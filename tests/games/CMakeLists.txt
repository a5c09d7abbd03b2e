add_suite(games mapc_games)

add_script_test(games_import FILE import_test.py)
add_script_test(games_export FILE export_test.py)
add_script_test(games_world FILE world_test.py LABELS checker)
needs_world(games_world)
