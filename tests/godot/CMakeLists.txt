add_suite(godot_tiles mapc_pack m)
file(GLOB drawing CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/lib/godot/draw/*.c)
target_sources(test_godot_tiles PRIVATE ${drawing})

# Godot cannot load a sanitized library. CI runs the suite in a step of its own, by this label.
if(NOT MAPC_SANITIZE)
  if(TARGET mapc_godot)
    set(engine GODOT=${MAPC_GODOT} MAPC_GODOT_PROJECT=${MAPC_GODOT_PROJECT})
  endif()
  add_script_test(godot ${engine} LABELS godot)
endif()
