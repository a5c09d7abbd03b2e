// A river is a chain of pixels. Each is moved towards its neighbors, which takes out the stair
// steps, and joined to them by a stroke as wide as the river is large.
#include "base/hash.h"
#include "output/preview/preview_pen.h"
#include "output/preview/steps.h"

enum {
    LARGEST_SIZE = 255,
    BROOK_RADIUS = 7, // in a pen's steps
    LARGEST_RADIUS = 18,
    BROOK_TONE = 125,
    LEAST_COVER = 56, // the palette has no color between a river's and the ground's
    ROWS_IN_REACH = 4,
};

// The sizes of the rivers on some rows of the map.
typedef struct {
    Canvas canvas;
    int32_t top, bottom;
    uint8_t *sizes;
} RiverRows;

static RiverRows rows_in_reach(const PreviewSheet *sheet, int32_t top, int32_t bottom) {
    Canvas canvas = sheet->inputs.atlas->owners.canvas;
    return (RiverRows){canvas, .top = MAX(top / sheet->scale - ROWS_IN_REACH, 0),
                       .bottom = MIN(bottom / sheet->scale + 1 + ROWS_IN_REACH, canvas.height)};
}

static inline int32_t size_at(const RiverRows *rows, int32_t x, int32_t y) {
    x = canvas_column(rows->canvas, x);
    bool inside = x >= 0 && x < rows->canvas.width && y >= rows->top && y < rows->bottom;
    return inside ? rows->sizes[(ptrdiff_t)(y - rows->top) * rows->canvas.width + x] : 0;
}

static Point smoothed(const RiverRows *rows, Point pixel, int32_t scale) {
    Point pull = {0};
    int32_t count = 0;
    for (int32_t dy = -1; dy <= 1; dy++) {
        for (int32_t dx = -1; dx <= 1; dx++) {
            if (size_at(rows, pixel.x + dx, pixel.y + dy)) {
                pull = (Point){pull.x + dx, pull.y + dy};
                count++;
            }
        }
    }
    // An end stays where it is, so that a mouth still meets the coast.
    int32_t weight = count > 2 ? scale * PEN_UNIT / count : 0;
    Point middle = pen_point(pixel, scale);
    return (Point){middle.x + pull.x * weight, middle.y + pull.y * weight};
}

static void stroke_onwards(PenSheet pen, const RiverRows *rows, Point pixel, int32_t scale) {
    static const Point STEPS[] = {{1, 0}, {-1, 1}, {0, 1}, {1, 1}};
    int32_t size = size_at(rows, pixel.x, pixel.y);
    int32_t radius = BROOK_RADIUS +
                     (LARGEST_RADIUS - BROOK_RADIUS) * size * size / (LARGEST_SIZE * LARGEST_SIZE);
    radius += radius * MIN(scale - 1, 4) / 4;
    Point from = smoothed(rows, pixel, scale);
    bool joined = false;
    for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
        Point next = {pixel.x + STEPS[i].x, pixel.y + STEPS[i].y};
        if (size_at(rows, next.x, next.y)) {
            pen_stroke(pen, from, smoothed(rows, next, scale), radius);
            joined = true;
        }
    }
    if (!joined) {
        pen_stroke(pen, from, from, radius);
    }
}

static void tint_ground(const PreviewSheet *sheet, PenSheet pen, Band band) {
    const Palette *palette = sheet->palette;
    for (int32_t y = band.top; y < band.bottom; y++) {
        const uint8_t *cover = pen_row(pen, y);
        uint8_t *pixels = band_row(band, y);
        for (int32_t x = pen_next(pen, y, 0); x < pen.canvas.width; x = pen_next(pen, y, x + 1)) {
            Tint ground = palette->tints[pixels[x]];
            if (cover[x] >= LEAST_COVER && ground.ramp != RAMP_WATER) {
                // A border that follows the river still shows, as a darker blue.
                int tone = BROOK_TONE * cover[x] / FULL_COVER + 2 * ground.tone / 3;
                pixels[x] = palette->index[RAMP_WATER][MIN(tone, TONES - 1)];
            }
        }
    }
}

void preview_rivers_draw(const PreviewSheet *sheet, Band band, Arena *scratch) {
    const RunMap *rivers = &sheet->inputs.surface->rivers;
    if (!rivers->runs.count) {
        return;
    }
    RiverRows rows = rows_in_reach(sheet, band.top, band.bottom);
    ptrdiff_t width = rows.canvas.width;
    rows.sizes = NEW_RAW(scratch, uint8_t, (size_t)((rows.bottom - rows.top) * width));
    for (int32_t y = rows.top; y < rows.bottom; y++) {
        FOR_RUNS (run, rivers, y) {
            memset(rows.sizes + (y - rows.top) * width + run->x0, (int)run->value,
                   (size_t)(run->x1 - run->x0));
        }
    }
    PenSheet pen = pen_sheet(scratch, sheet->owners->canvas, band.top, band.bottom);
    for (int32_t y = rows.top; y < rows.bottom; y++) {
        FOR_RUNS (run, rivers, y) {
            for (int32_t x = run->x0; run->value && x < run->x1; x++) {
                stroke_onwards(pen, &rows, (Point){x, y}, sheet->scale);
            }
        }
    }
    tint_ground(sheet, pen, band);
}

uint64_t preview_rivers_hash(const PreviewSheet *sheet, int32_t top, int32_t bottom,
                             uint64_t hash) {
    const RunMap *rivers = &sheet->inputs.surface->rivers;
    if (!rivers->runs.count) {
        return hash;
    }
    RiverRows rows = rows_in_reach(sheet, top, bottom);
    uint32_t first = runmap_row(rivers, rows.top);
    return hash_bytes(rivers->runs.items + first,
                      (runmap_row(rivers, rows.bottom) - first) * sizeof(Run), hash);
}
