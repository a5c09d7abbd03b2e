add_executable(mapc
  build.c
  change_summary.c
  command.c
  console.c
  escape.c
  main.c)
target_compile_definitions(mapc PRIVATE _DEFAULT_SOURCE MAPC_VERSION="${PROJECT_VERSION}")
target_link_libraries(mapc PRIVATE mapc_project)
install(TARGETS mapc)
