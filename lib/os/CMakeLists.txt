# The files at the top see only ISO C. Each system has a folder.
add_folder(os base)
file(GLOB posix CONFIGURE_DEPENDS posix/*.c)
file(GLOB windows CONFIGURE_DEPENDS windows/*.c)
if(WIN32)
  set_source_files_properties(${posix} PROPERTIES HEADER_FILE_ONLY ON)
  target_link_libraries(mapc_os PRIVATE bcrypt shell32)
else()
  set_source_files_properties(${windows} PROPERTIES HEADER_FILE_ONLY ON)
  set_source_files_properties(${posix} PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)
  target_link_libraries(mapc_os PUBLIC Threads::Threads)
endif()

# For FOR_AVX2. On Windows, GCC aligns the stack to 16 bytes and then uses it as if it were 32.
if(WIN32 AND CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  target_compile_options(mapc_os PUBLIC -Wa,-muse-unaligned-vector-move)
endif()
