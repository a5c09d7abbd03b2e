# GLib is the independent word on composition.
pkg_check_modules(SOURCE_GLIB REQUIRED IMPORTED_TARGET glib-2.0)
add_command_suite(source mapc_source m PkgConfig::SOURCE_GLIB)
needs_world(source)
