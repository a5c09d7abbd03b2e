pkg_check_modules(MICROHTTPD REQUIRED IMPORTED_TARGET libmicrohttpd>=0.9.73)
add_folder(serve project)
target_link_libraries(mapc_serve PRIVATE PkgConfig::MICROHTTPD)
