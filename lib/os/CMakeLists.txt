add_folder(os base)
target_compile_definitions(mapc_os PRIVATE _DEFAULT_SOURCE)
target_link_libraries(mapc_os PUBLIC Threads::Threads)
