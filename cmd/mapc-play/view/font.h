// Text, drawn by stb_truetype in the font that the program was built with.
#pragma once

#include "view/shapes.h"

typedef enum { ALIGN_LEFT, ALIGN_MIDDLE, ALIGN_RIGHT } Align;

// The heights of a capital in the game's two sizes of text. Whole pixels keep its ends sharp.
enum { SMALL_TEXT = 10, LARGE_TEXT = 20 };

typedef struct {
    float size; // the height of a capital
    uint32_t color;
    Align align;
    int32_t spread; // pixels added all round each letter, to make a halo
    float spacing;  // added between letters
    float room;     // a longer text is cut short; 0 for no limit
} TextStyle;

float text_width(TextStyle style, const char *text);

// `at` is level with the tops of the capitals.
void draw_text(MapcFrame frame, Vec2 at, TextStyle style, const char *text);

// False if the font lacks one of its letters, or if they run from right to left.
bool text_is_legible(const char *text);
