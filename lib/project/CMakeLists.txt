add_library(mapc_project STATIC
  build.c
  gates.c
  publish.c
  reframe.c)
target_link_libraries(mapc_project PUBLIC mapc_compile mapc_output mapc_source)
