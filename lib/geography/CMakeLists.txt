file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(mapc_geography STATIC ${sources})
target_link_libraries(mapc_geography PUBLIC mapc_ledger)
