add_command_suite(geography mapc_project mapc_pack)
target_sources(test_geography PRIVATE ../edits/map_fixture.c ../edits/soundness.c ../output/sketch.c
               ../pack/packs.c ../ledger/ledger_fixture.c)

add_script_test(geography_gdal FILE outside_test.py CASES Gdal)
add_script_test(geography_worldgdal FILE outside_test.py CASES WorldGdal LABELS checker)
add_script_test(geography_worldstraits FILE outside_test.py CASES WorldStraits)
needs_world(geography_worldgdal)
