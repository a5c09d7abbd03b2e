add_suite(source mapc_source)
