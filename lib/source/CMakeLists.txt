find_package(PNG REQUIRED)
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0)

add_library(mapc_source STATIC
  antimeridian.c census.c csv.c decode.c feature_names.c fields.c fill.c geojson.c grey.c inspect.c
  legend.c map_file.c map_layers.c mosaic.c names.c overlay.c painted.c picture.c raster.c
  surface.c vector.c)
target_link_libraries(mapc_source PUBLIC mapc_ledger PRIVATE PNG::PNG PkgConfig::GLIB)
