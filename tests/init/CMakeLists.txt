add_command_suite(init)
