// A font of pen strokes, so that the game needs no font file. Latin letters lose their accents.
#pragma once

#include "view/canvas.h"

typedef enum { ALIGN_LEFT, ALIGN_MIDDLE, ALIGN_RIGHT } Align;

typedef struct {
    float size; // the height of a capital, up to 40; sharpest at 10 and 20
    uint32_t ink;
    Align align;
    float bold;    // added to the width of a stroke, up to 4
    float spacing; // added between letters
    float room;    // a longer text is cut short; 0 for no limit
} Pen;

float text_width(Pen pen, const char *text);

// `at` is level with the tops of the capitals.
void draw_text(MapcFrame frame, Spot at, Pen pen, const char *text);

// False if it has letters that the font lacks, which are drawn as '?'.
bool text_is_legible(const char *text);
