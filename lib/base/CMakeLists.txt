pkg_check_modules(XXHASH REQUIRED libxxhash)

add_library(mapc_base STATIC
  arena.c diag.c file.c geometry.c grid.c json.c parallel.c runmap.c sort.c table.c text.c transaction.c)
target_include_directories(mapc_base PUBLIC ${PROJECT_SOURCE_DIR}/lib)
target_include_directories(mapc_base SYSTEM PUBLIC ${XXHASH_INCLUDE_DIRS})
target_compile_definitions(mapc_base PRIVATE _DEFAULT_SOURCE)
target_link_libraries(mapc_base PUBLIC Threads::Threads)
