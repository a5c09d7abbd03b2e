add_library(mapc_ledger STATIC slug.c slug_table.c vocabulary.c)
target_include_directories(mapc_ledger PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(mapc_ledger PUBLIC mapc_base)
