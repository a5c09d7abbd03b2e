// Smooth lines of any width, for one band of rows.
#pragma once

#include "base/geometry.h"

#include <string.h>

enum { PEN_UNIT = 16, FULL_COVER = 255 }; // a pen's steps to a pixel

// How much of each pixel of the rows `top` to `bottom` - 1 is covered.
typedef struct {
    Canvas canvas;
    int32_t top, bottom;
    uint8_t *cover;
} PenSheet;

PenSheet pen_sheet(Arena *arena, Canvas canvas, int32_t top, int32_t bottom);

static inline uint8_t *pen_row(PenSheet sheet, int32_t y) {
    return sheet.cover + (ptrdiff_t)(y - sheet.top) * sheet.canvas.width;
}

// The middle of a pixel of the map, in a pen's steps on a picture that is `scale` times as large.
static inline Point pen_point(Point pixel, int32_t scale) {
    return (Point){(2 * pixel.x + 1) * scale * PEN_UNIT / 2,
                   (2 * pixel.y + 1) * scale * PEN_UNIT / 2};
}

// A line with round ends, in a pen's steps. It may run over the seam. Where lines cross, the
// greater cover counts.
void pen_stroke(PenSheet sheet, Point from, Point to, int32_t radius);

// The first column from `x` on that has any cover in row `y`, or the sheet's width.
static inline int32_t pen_next(PenSheet sheet, int32_t y, int32_t x) {
    static const uint8_t BLANK[32] = {0};
    const uint8_t *row = pen_row(sheet, y);
    while (x + (int32_t)sizeof BLANK <= sheet.canvas.width &&
           memcmp(row + x, BLANK, sizeof BLANK) == 0) {
        x += (int32_t)sizeof BLANK;
    }
    while (x < sheet.canvas.width && !row[x]) {
        x++;
    }
    return x;
}
