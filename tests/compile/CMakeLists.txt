add_suite(compile mapc_compile)
