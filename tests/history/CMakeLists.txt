add_command_suite(history mapc_project)
target_sources(test_history PRIVATE
  ../edits/agreement.c ../edits/soundness.c ../edits/map_fixture.c ../ledger/ledger_fixture.c)
