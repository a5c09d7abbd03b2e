add_command_suite(geography mapc_project mapc_pack)
target_sources(test_geography PRIVATE ../edits/map_fixture.c ../edits/soundness.c ../output/sketch.c
               ../pack/packs.c)

find_program(SYSTEM_PYTHON python3 HINTS /usr/bin)
foreach(case Gdal WorldGdal WorldStraits)
  string(TOLOWER ${case} name)
  add_test(NAME geography_${name}
    COMMAND ${SYSTEM_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/outside_test.py $<TARGET_FILE:mapc> ${case})
  set_tests_properties(geography_${name} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
set_tests_properties(geography_worldgdal PROPERTIES LABELS checker)
