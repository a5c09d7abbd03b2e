add_command_suite(check mapc_ledger)
target_sources(test_check PRIVATE ../ledger/ledger_fixture.c)
