add_command_suite(pack mapc_project mapc_pack)
target_sources(test_pack PRIVATE ../edits/map_fixture.c ../edits/soundness.c ../ledger/ledger_fixture.c)

add_executable(route outside/route.c)
target_link_libraries(route PRIVATE mapc::pack)

# A sanitized library does not link into an ordinary program.
if(MAPC_PACK_INSTALL AND NOT MAPC_SANITIZE)
  add_script_test(pack_outside CMAKE=${CMAKE_COMMAND} FILE outside_test.py)
  add_script_test(pack_shared CMAKE=${CMAKE_COMMAND} FILE shared_test.py)
endif()
