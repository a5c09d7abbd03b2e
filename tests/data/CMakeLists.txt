add_command_suite(data mapc_project)
target_sources(test_data PRIVATE
  ../edits/agreement.c ../edits/soundness.c ../edits/map_fixture.c ../edits/random_map.c
  ../ledger/ledger_fixture.c)
