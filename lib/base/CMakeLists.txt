pkg_check_modules(XXHASH REQUIRED libxxhash)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(mapc_base STATIC ${sources})
target_include_directories(mapc_base PUBLIC ${PROJECT_SOURCE_DIR}/lib)
target_include_directories(mapc_base SYSTEM PUBLIC ${XXHASH_INCLUDE_DIRS})
target_compile_definitions(mapc_base PRIVATE _DEFAULT_SOURCE)
target_link_libraries(mapc_base PUBLIC Threads::Threads)
