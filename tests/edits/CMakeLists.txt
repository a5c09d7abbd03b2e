add_command_suite(edits mapc_project)
