find_package(ZLIB REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(mapc_output STATIC ${sources})
target_link_libraries(mapc_output PUBLIC mapc_geography mapc_ledger mapc_pack PRIVATE ZLIB::ZLIB)
