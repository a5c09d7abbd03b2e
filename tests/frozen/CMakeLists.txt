add_script_test(frozen)
