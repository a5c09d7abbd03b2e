add_folder(os base)
# The files at the top see only ISO C.
file(GLOB posix CONFIGURE_DEPENDS posix/*.c)
set_source_files_properties(${posix} PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)
target_link_libraries(mapc_os PUBLIC Threads::Threads)
