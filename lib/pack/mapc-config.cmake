include("${CMAKE_CURRENT_LIST_DIR}/mapc-targets.cmake")
