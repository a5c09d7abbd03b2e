add_library(mapc_ledger STATIC
  changes.c event.c facts.c frame.c history.c invariants.c issue.c ledger.c lines.c replay.c slug.c
  slug_table.c survey.c untangle.c vocabulary.c)
target_include_directories(mapc_ledger PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(mapc_ledger PUBLIC mapc_base)
