add_command_suite(runtime mapc_project mapc_runtime)
target_sources(test_runtime PRIVATE ../edits/map_fixture.c ../edits/soundness.c)
target_link_options(test_runtime PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc)
