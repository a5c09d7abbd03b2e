add_command_suite(verbs mapc_project)
target_sources(test_verbs PRIVATE
  ../edits/map_fixture.c ../edits/random_map.c ../edits/soundness.c ../edits/steadiness.c
  ../edits/stored_maps.c)
