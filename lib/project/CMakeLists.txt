file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(mapc_project STATIC ${sources})
target_link_libraries(mapc_project PUBLIC mapc_compile mapc_games mapc_geography mapc_output mapc_source)
