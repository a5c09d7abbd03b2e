add_executable(race race.c)
target_link_libraries(race PRIVATE mapc_os)

add_executable(pan pan.c)
target_link_libraries(pan PRIVATE mapc_game)
add_dependencies(race pan) # so that one target builds this folder's programs
