add_suite(base)
