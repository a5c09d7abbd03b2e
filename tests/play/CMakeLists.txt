add_command_suite(play mapc_game)
add_dependencies(test_play mapc-play)
target_compile_definitions(test_play PRIVATE PLAY_PROGRAM="$<TARGET_FILE:mapc-play>")
needs_world(play)
