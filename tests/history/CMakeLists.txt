add_command_suite(history mapc_project)
target_sources(test_history PRIVATE
  ../edits/agreement.c ../edits/soundness.c ../edits/studio.c ../ledger/chronicle.c)
