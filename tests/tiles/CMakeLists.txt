# The manual's program is built from the page itself.
set(page ${PROJECT_SOURCE_DIR}/docs/streaming.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
file(READ ${page} text)
string(REGEX MATCH "```c\n([^`]|`[^`])*" text "${text}")
string(SUBSTRING "${text}" 5 -1 text)
file(GENERATE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/pan.c CONTENT "${text}")
add_executable(tiles_example ${CMAKE_CURRENT_BINARY_DIR}/pan.c)
target_link_libraries(tiles_example PRIVATE mapc::runtime)

add_command_suite(tiles mapc_game)
add_dependencies(test_tiles tiles_example mapc-play)
target_sources(test_tiles PRIVATE ../play/play.c ../runtime/failing_allocator.c)
target_compile_definitions(test_tiles PRIVATE EXAMPLE_PROGRAM="$<TARGET_FILE:tiles_example>"
                                              PLAY_PROGRAM="$<TARGET_FILE:mapc-play>")
target_link_options(test_tiles PRIVATE
                    LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=pthread_create)
