# GLib's Unicode tables are the independent word on case and composition.
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0)
add_suite(slug mapc_ledger PkgConfig::GLIB)
