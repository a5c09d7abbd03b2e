# cmake -DFONT=FILE -P embed_font.cmake: writes font_file.c, with the font and stb_truetype's code.
file(READ "${FONT}" bytes HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
file(WRITE font_file.c "#define STB_TRUETYPE_IMPLEMENTATION\n#include <stb_truetype.h>\n"
     "const unsigned char FONT_FILE[] = {${bytes}};\n")
