# Writes the rules files in FOLDER to OUTPUT as C, for game_rules.h.
cmake_minimum_required(VERSION 3.16)

file(GLOB paths "${FOLDER}/*.txt")
set(c "#include \"check/game_rules.h\"\n")
foreach(path IN LISTS paths)
  get_filename_component(game "${path}" NAME_WE)
  file(READ "${path}" hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(APPEND c "static const unsigned char ${game}[] = {${bytes}0};\n")
  string(APPEND rows "{\"${game}\", (const char *)${game}}, ")
endforeach()
file(WRITE "${OUTPUT}" "${c}const GameRules GAME_RULES[] = {${rows}{0}};\n")
