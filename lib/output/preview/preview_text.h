// Lines of text, drawn by stb_truetype in the font that the program was built with.
#pragma once

#include "base/text.h"
#include "output/preview/preview_pen.h"

typedef struct {
    int32_t size;    // the height of a capital, in pixels
    int32_t spacing; // added between letters, in pixels
    bool slanted;
} Lettering;

// What a text's width follows from, at any size.
typedef struct {
    int32_t advance; // in thousandths of a capital's height
    int32_t gaps;    // between its letters
} TextLength;

// False if the font lacks one of its letters, or if they run from right to left.
bool text_measure(Slice text, TextLength *length);

static inline int32_t text_pixels(TextLength length, Lettering lettering) {
    return (int32_t)(((int64_t)length.advance * lettering.size + 999) / 1000) +
           length.gaps * lettering.spacing + (lettering.slanted ? lettering.size / 4 : 0);
}

// `origin` is the pixel corner where the baseline starts. What is not on the sheet is cut off.
void text_draw(PenSheet sheet, Point origin, Lettering lettering, Slice text, Arena *scratch);
