#include "output/preview/preview_pen.h"

#include <stdlib.h>

PenSheet pen_sheet(Arena *arena, Canvas canvas, int32_t top, int32_t bottom) {
    size_t size = (size_t)(bottom - top) * (size_t)canvas.width;
    return (PenSheet){canvas, top, bottom, NEW(arena, uint8_t, size)};
}

// The square of the distance from x,y to the line from 0,0 to dx,dy.
static inline int64_t distance2_to_line(int64_t x, int64_t y, int64_t dx, int64_t dy) {
    int64_t along = x * dx + y * dy;
    int64_t length2 = dx * dx + dy * dy;
    if (along >= length2) {
        x -= dx;
        y -= dy;
    } else if (along > 0) {
        x -= dx * along / length2;
        y -= dy * along / length2;
    }
    return x * x + y * y;
}

// The column of a line that is not level, at the height `y` or the end nearest to it.
static int32_t column_at(Point from, Point to, int64_t y) {
    y = MIN(MAX(y, MIN(from.y, to.y)), MAX(from.y, to.y));
    return (int32_t)floor_div(from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y), PEN_UNIT);
}

void pen_stroke(PenSheet sheet, Point from, Point to, int32_t radius) {
    // The cover falls from full to nothing over one pixel.
    int32_t outer = radius + PEN_UNIT / 2;
    int32_t inner = MAX(radius - PEN_UNIT / 2, 0);
    int32_t top = MAX((int32_t)floor_div(MIN(from.y, to.y) - radius, PEN_UNIT), sheet.top);
    int32_t bottom = MIN((MAX(from.y, to.y) + radius) / PEN_UNIT + 1, sheet.bottom);
    int32_t west = (int32_t)floor_div(MIN(from.x, to.x) - radius, PEN_UNIT);
    int32_t east = (MAX(from.x, to.x) + radius) / PEN_UNIT + 1;
    if (!sheet.canvas.wrap) {
        west = MAX(west, 0);
        east = MIN(east, sheet.canvas.width);
    }
    int32_t reach = outer + 2 * PEN_UNIT; // with room for all rounding
    for (int32_t y = top; y < bottom; y++) {
        uint8_t *row = pen_row(sheet, y);
        int32_t first = west;
        int32_t end = east;
        if (abs(to.y - from.y) > 2 * reach) { // a long slant misses most of its box
            int32_t above = column_at(from, to, (int64_t)y * PEN_UNIT - reach);
            int32_t below = column_at(from, to, (int64_t)y * PEN_UNIT + reach);
            first = MAX(first, MIN(above, below) - reach / PEN_UNIT);
            end = MIN(end, MAX(above, below) + reach / PEN_UNIT + 1);
        }
        for (int32_t x = first; x < end; x++) {
            Point middle = pen_point((Point){x, y}, 1);
            int64_t within = outer * outer - distance2_to_line(middle.x - from.x, middle.y - from.y,
                                                               to.x - from.x, to.y - from.y);
            if (within > 0) {
                int32_t cover = (int32_t)within * FULL_COVER / (outer * outer - inner * inner);
                uint8_t *pixel = &row[canvas_column(sheet.canvas, x)];
                *pixel = (uint8_t)MAX(*pixel, MIN(cover, FULL_COVER));
            }
        }
    }
}
