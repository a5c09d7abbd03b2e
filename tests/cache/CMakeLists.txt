add_script_test(cache)
