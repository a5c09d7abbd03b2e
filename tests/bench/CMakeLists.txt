add_executable(bench_loader loader.c)
target_compile_definitions(bench_loader PRIVATE _DEFAULT_SOURCE)
target_link_libraries(bench_loader PRIVATE mapc_project mapc_pack PkgConfig::CJSON PNG::PNG)

add_executable(bench_revisions revisions.c)
target_link_libraries(bench_revisions PRIVATE mapc_ledger)

add_executable(bench_json json.c)
target_link_libraries(bench_json PRIVATE mapc_os PkgConfig::CJSON)

add_executable(bench_streaming streaming.c)
target_compile_definitions(bench_streaming PRIVATE _DEFAULT_SOURCE)
target_link_libraries(bench_streaming PRIVATE mapc_game)
