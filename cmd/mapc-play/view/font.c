#include "view/font.h"

#include "view/glyphs.h"

#include <math.h>
#include <string.h>

enum { CAPITAL = 10, DEPTH = 13, GAP = 3, MARGIN = 6, CELL = 72, CURVE_STEPS = 4 };

// A letter is drawn here first, so that its strokes do not darken where they meet.
typedef struct {
    float unit, radius;
    float cover[CELL][CELL];
} Cell;

// NULL for a character that the font lacks.
static const char *next_glyph(const char **text) {
    uint32_t code = (uint8_t) * *text;
    ++*text;
    if (code >= 0xc0) {
        code &= code < 0xe0 ? 0x1f : 0x0f;
        for (; ((uint8_t) * *text & 0xc0) == 0x80; ++*text) {
            code = code << 6 | ((uint8_t) * *text & 0x3f);
        }
    }
    return glyph_of(code);
}

static const char *next_strokes(const char **text) {
    const char *strokes = next_glyph(text);
    return strokes ? strokes : glyph_of('?');
}

static float hex(char digit) {
    return (float)(digit <= '9' ? digit - '0' : digit - 'a' + 10);
}

static float unit_of(Pen pen) {
    return fminf(pen.size, 40) / CAPITAL;
}

static float advance(Pen pen, const char *strokes) {
    float width = *strokes ? 0 : 2;
    for (const char *at = strokes; *at; at += 2) {
        at += strspn(at, " ~");
        width = fmaxf(width, hex(*at));
    }
    return roundf((width + GAP) * unit_of(pen) + pen.spacing);
}

static void add_segment(Cell *cell, Spot from, Spot to) {
    float reach = cell->radius + 1;
    for (int y = (int)(fminf(from.y, to.y) - reach); y <= (int)(fmaxf(from.y, to.y) + reach); y++) {
        for (int x = (int)(fminf(from.x, to.x) - reach); x <= (int)(fmaxf(from.x, to.x) + reach);
             x++) {
            float cover =
                cell->radius + 0.5F - distance_to_segment((Spot){(float)x, (float)y}, from, to);
            cell->cover[y][x] = cover > cell->cover[y][x] ? cover : cell->cover[y][x];
        }
    }
}

static Spot toward(Spot from, Spot to, float fraction) {
    return (Spot){from.x + (to.x - from.x) * fraction, from.y + (to.y - from.y) * fraction};
}

static void add_curve(Cell *cell, Spot from, Spot pull, Spot to) {
    Spot last = from;
    for (int step = 1; step <= CURVE_STEPS; step++) {
        float along = (float)step / CURVE_STEPS;
        Spot next = toward(toward(from, pull, along), toward(pull, to, along), along);
        add_segment(cell, last, next);
        last = next;
    }
}

static void add_strokes(Cell *cell, const char *strokes) {
    Spot pen = {0};
    Spot pull = {0};
    bool pulled = false;
    for (const char *at = strokes; *at; at += 2) {
        bool starts = at == strokes || *at == ' ';
        bool pulls = *at == '~';
        at += strspn(at, " ~");
        Spot point = {MARGIN + hex(at[0]) * cell->unit, MARGIN + hex(at[1]) * cell->unit};
        if (pulled) {
            Spot end = pulls ? toward(pull, point, 0.5F) : point;
            add_curve(cell, pen, pull, end);
            pen = end;
        } else if (!pulls) {
            add_segment(cell, starts ? point : pen, point);
            pen = point;
        }
        pull = point;
        pulled = pulls;
    }
}

static void draw_glyph(MapcFrame frame, Spot at, Pen pen, const char *strokes) {
    Cell cell;
    cell.unit = unit_of(pen);
    cell.radius = 0.6F * cell.unit + fminf(pen.bold, 4) / 2;
    int32_t extent = (int32_t)(DEPTH * cell.unit) + 2 * MARGIN;
    for (int32_t y = 0; y < extent; y++) {
        memset(cell.cover[y], 0, (size_t)extent * sizeof(float));
    }
    add_strokes(&cell, strokes);
    for (int32_t y = 0; y < extent; y++) {
        for (int32_t x = 0; x < extent; x++) {
            plot(frame, (int32_t)at.x - MARGIN + x, (int32_t)at.y - MARGIN + y, pen.ink,
                 saturate(cell.cover[y][x]));
        }
    }
}

float text_width(Pen pen, const char *text) {
    float width = 0;
    while (*text) {
        width += advance(pen, next_strokes(&text));
    }
    width = fmaxf(0, width - roundf(GAP * unit_of(pen) + pen.spacing));
    return pen.room > 0 ? fminf(width, pen.room) : width;
}

void draw_text(MapcFrame frame, Spot at, Pen pen, const char *text) {
    float width = text_width(pen, text);
    at = (Spot){roundf(at.x - width * (float)pen.align / 2), roundf(at.y)};
    for (float end = at.x + width; *text && at.x <= end;) {
        const char *strokes = next_strokes(&text);
        draw_glyph(frame, at, pen, strokes);
        at.x += advance(pen, strokes);
    }
}

bool text_is_legible(const char *text) {
    while (*text) {
        if (!next_glyph(&text)) {
            return false;
        }
    }
    return true;
}
