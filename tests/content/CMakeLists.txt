add_command_suite(content mapc_ledger)
target_sources(test_content PRIVATE ../ledger/chronicle.c)
