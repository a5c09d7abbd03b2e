find_package(ZLIB REQUIRED)
pkg_check_modules(LIMITS_GLIB REQUIRED IMPORTED_TARGET glib-2.0)

add_command_suite(limits mapc_source PkgConfig::LIMITS_GLIB ZLIB::ZLIB)
target_sources(test_limits PRIVATE ../ledger/ledger_fixture.c)
