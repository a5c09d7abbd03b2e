#include "view/glyphs.h"

#include <string.h>

static const char *const STROKES[128] = {
    [' '] = "",
    ['!'] = "0007 0a0a",
    ['"'] = "0003 2023",
    ['#'] = "201a 504a 0363 0767",
    ['$'] = "52~51~01~0535~55~59~0908 303b",
    ['%'] = "600a 10~20~23~03~0010 57~67~6a~4a~4757",
    ['&'] = "6a23~1121~40~53~05~0a3a~5a66",
    ['\''] = "0003",
    ['('] = "20~02~0a2c",
    [')'] = "00~22~2a0c",
    ['*'] = "2125 0244 0442",
    ['+'] = "3339 0666",
    [','] = "191a0c",
    ['-'] = "0636",
    ['.'] = "0a0a",
    ['/'] = "400b",
    ['0'] = "30~60~6a~0a~0030",
    ['1'] = "02303a",
    ['2'] = "02~00~50~540a5a",
    ['3'] = "01~10~50~5525 25~55~5a~1a09",
    ['4'] = "4a400767",
    ['5'] = "501005~14~54~5a~1a09",
    ['6'] = "40~0006~0a~5a~54~0406",
    ['7'] = "00501a",
    ['8'] = "35~05~00~60~6535~05~0a~6a~6535",
    ['9'] = "1a~5a54~50~00~06~5654",
    [':'] = "0404 0a0a",
    [';'] = "1414 191a0c",
    ['<'] = "530659",
    ['='] = "0454 0858",
    ['>'] = "035609",
    ['?'] = "01~10~50~54~2527 2a2a",
    ['@'] = "54~24~28~5857 5458~7875~70~00~0b5b",
    ['A'] = "0a306a 1757",
    ['B'] = "0a0030~50~5535 0535~65~6a3a0a",
    ['C'] = "61~60~00~0a~6a69",
    ['D'] = "000a2a~6a~602000",
    ['E'] = "50000a5a 0545",
    ['F'] = "50000a 0545",
    ['G'] = "61~60~00~0a~6a6535",
    ['H'] = "000a 606a 0565",
    ['I'] = "000a",
    ['J'] = "4047~4a~0a08",
    ['K'] = "000a 5006 245a",
    ['L'] = "000a5a",
    ['M'] = "0a0048808a",
    ['N'] = "0a006a60",
    ['O'] = "40~70~7a~0a~0040",
    ['P'] = "0a0030~60~663606",
    ['Q'] = "40~70~7a~0a~0040 487b",
    ['R'] = "0a0030~60~653505 356a",
    ['S'] = "61~50~00~0435~66~6a~1a09",
    ['T'] = "0060 303a",
    ['U'] = "0006~0a~6a6660",
    ['V'] = "003a60",
    ['W'] = "002a517aa0",
    ['X'] = "006a 600a",
    ['Y'] = "003560 353a",
    ['Z'] = "00600a6a",
    ['['] = "20000c2c",
    ['\\'] = "004b",
    [']'] = "00202c0c",
    ['^'] = "033063",
    ['_'] = "0b5b",
    ['`'] = "0012",
    ['a'] = "13~23~53555a 5626~06~0a~4a58",
    ['b'] = "000a 05~13~53~5a~1a08",
    ['c'] = "54~43~03~0a~4a59",
    ['d'] = "505a 55~43~03~0a~4a58",
    ['e'] = "0656~53~03~0a~4a59",
    ['f'] = "40~10131a 0343",
    ['g'] = "535a~5d~1d0c 55~43~03~0a~4a58",
    ['h'] = "000a 05~13~53565a",
    ['i'] = "030a 0000",
    ['j'] = "232b~2d0d 2020",
    ['k'] = "000a 4307 164a",
    ['l'] = "000a",
    ['m'] = "030a 05~13~43454a 45~53~83858a",
    ['n'] = "030a 05~13~53565a",
    ['o'] = "33~53~5a~0a~0333",
    ['p'] = "030d 05~13~53~5a~1a08",
    ['q'] = "535d 55~43~03~0a~4a58",
    ['r'] = "030a 06~0333",
    ['s'] = "43~33~03~0626~46~4a~1a0a",
    ['t'] = "1118~1a3a 0333",
    ['u'] = "0307~0a~4a58 535a",
    ['v'] = "033a63",
    ['w'] = "032a446a83",
    ['x'] = "035a 530a",
    ['y'] = "033a 633a~2d0d",
    ['z'] = "03530a5a",
    ['{'] = "30~10~1606~16~1c3c",
    ['|'] = "000c",
    ['}'] = "00~20~2636~26~2c0c",
    ['~'] = "06~14~4856",
};

// Runs of code points, and the plain letter for each. '_' stands for none.
static const struct {
    uint32_t first;
    const char *letters;
} FOLDS[] = {
    {0xa0, " "},
    {0xc0, "AAAAAAACEEEEIIIIDNOOOOOxOUUUUYPsaaaaaaaceeeeiiiidnooooo/ouuuuypy"
           "AaAaAaCcCcCcCcDdDdEeEeEeEeEeGgGgGgGgHhHhIiIiIiIiIiIiJjKkkLlLlLlL"
           "lLlNnNnNnnNnOoOoOoOoRrRrRrSsSsSsSsTtTtTtUuUuUuUuUuUuWwYyYZzZzZzs"},
    {0x18f, "E"},
    {0x1a0, "Oo"},
    {0x1af, "Uu"},
    {0x218, "SsTt"},
    {0x259, "e"},
    {0x2bb, "''"},
    {0x1e00, "AaBbBbBbCcDdDdDdDdDdEeEeEeEeEeFfGgHhHhHhHhHhIiIiKkKkKkLlLlLlLlMm"
             "MmMmNnNnNnNnOoOoOoOoPpPpRrRrRrRrSsSsSsSsSsTtTtTtTtUuUuUuUuUuVvVv"
             "WwWwWwWwWwXxXxYyZzZzZzhtwy____S_AaAaAaAaAaAaAaAaAaAaAaAaEeEeEeEe"
             "EeEeEeEeIiIiOoOoOoOoOoOoOoOoOoOoOoOoUuUuUuUuUuUuUuYyYyYyYy"},
    {0x2010, "------"},
    {0x2018, "''"},
};

const char *glyph_of(uint32_t code_point) {
    if (code_point < 128) {
        return STROKES[code_point];
    }
    for (size_t i = 0; i < sizeof FOLDS / sizeof *FOLDS; i++) {
        uint32_t nth = code_point - FOLDS[i].first;
        if (nth < strlen(FOLDS[i].letters) && FOLDS[i].letters[nth] != '_') {
            return STROKES[(uint8_t)FOLDS[i].letters[nth]];
        }
    }
    return NULL;
}
