# zlib is the independent word on deflate streams.
find_package(ZLIB REQUIRED)
add_suite(output mapc_output ZLIB::ZLIB)
