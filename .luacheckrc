std = "lua54"
read_globals = { "game", "map", math = { fields = { "pow" } } }
max_line_length = 110
