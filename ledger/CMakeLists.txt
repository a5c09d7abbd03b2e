file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(mapc_ledger STATIC ${sources})
target_include_directories(mapc_ledger PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(mapc_ledger PUBLIC mapc_base)
