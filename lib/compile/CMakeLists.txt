file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(mapc_compile STATIC ${sources})
target_link_libraries(mapc_compile PUBLIC mapc_ledger)
