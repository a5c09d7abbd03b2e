add_command_suite(source mapc_source m)
needs_world(source)
