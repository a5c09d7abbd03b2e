add_command_suite(pack mapc_project mapc_pack)
target_sources(test_pack PRIVATE ../edits/map_fixture.c ../edits/soundness.c ../ledger/ledger_fixture.c)

add_executable(route outside/route.c)
target_link_libraries(route PRIVATE mapc::pack)

# A sanitized library does not link into an ordinary program.
if(MAPC_PACK_INSTALL AND NOT MAPC_SANITIZE)
  find_program(SYSTEM_PYTHON python3 HINTS /usr/bin)
  add_test(NAME pack_outside COMMAND ${SYSTEM_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/outside_test.py
           ${PROJECT_BINARY_DIR} ${CMAKE_COMMAND})
endif()
