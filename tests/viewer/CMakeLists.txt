add_command_suite(viewer)

add_script_test(viewer_page FILE page_test.py LABELS browser)
needs_world(viewer_page)
