add_executable(race race.c)
target_link_libraries(race PRIVATE mapc_os)
