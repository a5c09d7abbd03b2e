# cmake -DFONT=FILE -P embed.cmake: writes font_file.c, with the font's bytes.
file(READ "${FONT}" bytes HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
file(WRITE font_file.c "const unsigned char FONT_FILE[] = {${bytes}};\n")
