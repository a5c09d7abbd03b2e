find_package(PNG REQUIRED)
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0)

add_library(mapc_source STATIC
  csv.c decode.c fields.c fill.c grey.c legend.c map_file.c map_layers.c names.c overlay.c
  painted.c picture.c surface.c)
target_link_libraries(mapc_source PUBLIC mapc_ledger PRIVATE PNG::PNG PkgConfig::GLIB)
