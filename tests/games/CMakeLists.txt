add_suite(games mapc_games)

file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.py)
list(REMOVE_ITEM scripts world_test.py)
foreach(script ${scripts})
  string(REPLACE _test.py "" name ${script})
  add_script_test(games_${name} FILE ${script})
endforeach()

add_script_test(games_opengs FILE world_test.py CASES OpenGs LABELS checker)
add_script_test(games_world FILE world_test.py CASES World LABELS checker)
add_script_test(games_large FILE world_test.py CASES Large)
needs_world(games_world games_large)
# Their point is the size, so without the label "world", CI runs them on one world and not on both.
set_tests_properties(games_world games_large PROPERTIES LABELS checker)
