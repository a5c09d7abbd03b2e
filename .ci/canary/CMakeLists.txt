add_suite(canary)
add_script_test(canary_python FILE canary_test.py)
add_suite_command(canary_shell echo "SKIPPED all: the canary lacks a tool")
