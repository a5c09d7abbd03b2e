add_library(mapc_pack INTERFACE)
add_library(mapc::pack ALIAS mapc_pack)
target_include_directories(mapc_pack INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/include)
