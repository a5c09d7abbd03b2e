find_package(ZLIB REQUIRED)

add_command_suite(limits mapc_source ZLIB::ZLIB)
target_sources(test_limits PRIVATE ../ledger/ledger_fixture.c)
