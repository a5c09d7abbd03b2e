# For a program's folder: sets `manifest` to the source that gives it UTF-8 arguments on Windows.
set(manifest)
if(MSVC)
  set(manifest ${CMAKE_CURRENT_LIST_DIR}/program.manifest)
elseif(WIN32)
  enable_language(RC)
  set(manifest ${CMAKE_CURRENT_LIST_DIR}/program.rc)
  set_source_files_properties(${manifest} PROPERTIES
    OBJECT_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/program.manifest)
endif()
