add_command_suite(viewer)

file(GLOB scripts CONFIGURE_DEPENDS *_test.py)
foreach(script ${scripts})
  string(REGEX REPLACE ".*/(.*)_test.py" "\\1" name ${script})
  add_script_test(viewer_${name} FILE ${name}_test.py LABELS browser)
endforeach()
needs_world(viewer_page)
