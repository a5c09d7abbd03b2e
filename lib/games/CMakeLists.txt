file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(mapc_games STATIC ${sources})
target_link_libraries(mapc_games PUBLIC mapc_source)
