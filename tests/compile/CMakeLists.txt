add_suite(compile mapc_compile)
target_sources(test_compile PRIVATE ../ledger/ledger_fixture.c)
