add_command_suite(viewer)

file(GLOB scripts RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *_test.py)
list(REMOVE_ITEM scripts world_test.py)
foreach(script ${scripts})
  string(REPLACE _test.py "" name ${script})
  foreach(browser chromium firefox)
    add_script_test(viewer_${name}_${browser} MAPC_BROWSER=${browser} FILE ${script} LABELS browser)
  endforeach()
endforeach()

# A suite of its own, since CI runs all that needs the world twice.
add_script_test(viewer_world MAPC_BROWSER=chromium FILE world_test.py LABELS browser)
needs_world(viewer_world)
