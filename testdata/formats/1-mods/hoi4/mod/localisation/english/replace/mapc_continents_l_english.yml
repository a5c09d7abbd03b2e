l_english:
 mapc_world:0 "World"
