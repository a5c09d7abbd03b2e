add_executable(bench_loader loader.c)
target_compile_definitions(bench_loader PRIVATE _DEFAULT_SOURCE)
target_link_libraries(bench_loader PRIVATE mapc_project mapc_pack PkgConfig::CJSON PNG::PNG)
