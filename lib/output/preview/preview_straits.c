// A strait, bridge or canal is a red line with a dot at each end.
#include "base/hash.h"
#include "output/preview/preview_pen.h"
#include "output/preview/steps.h"

enum {
    LINE_RADIUS = 9, // in a pen's steps
    DOT_RADIUS = 22,
    LEAST_COVER = 48,
};

typedef struct {
    Point from, to; // in a pen's steps
} StraitMark;

static int32_t widened(const PreviewSheet *sheet, int32_t radius) {
    return radius + radius * MIN(sheet->scale - 1, 4) / 3;
}

// False if it does not reach into the rows.
static bool find_mark(const PreviewSheet *sheet, const Strait *strait, int32_t top, int32_t bottom,
                      StraitMark *mark) {
    Point start = strait->start;
    Point end = {start.x + canvas_dx(sheet->inputs.atlas->owners.canvas, start.x, strait->end.x),
                 strait->end.y};
    *mark = (StraitMark){pen_point(start, sheet->scale), pen_point(end, sheet->scale)};
    int32_t reach = widened(sheet, DOT_RADIUS);
    return MAX(mark->from.y, mark->to.y) + reach >= top * PEN_UNIT &&
           MIN(mark->from.y, mark->to.y) - reach < bottom * PEN_UNIT;
}

static Straits straits_of(const PreviewSheet *sheet) {
    return sheet->inputs.geography ? sheet->inputs.geography->straits : (Straits){0};
}

void preview_straits_draw(const PreviewSheet *sheet, Band band, Arena *scratch) {
    Straits straits = straits_of(sheet);
    PenSheet pen = {0};
    FOR_EACH (strait, straits) {
        StraitMark mark;
        if (find_mark(sheet, strait, band.top, band.bottom, &mark)) {
            pen =
                pen.cover ? pen : pen_sheet(scratch, sheet->owners->canvas, band.top, band.bottom);
            pen_stroke(pen, mark.from, mark.to, widened(sheet, LINE_RADIUS));
            pen_stroke(pen, mark.from, mark.from, widened(sheet, DOT_RADIUS));
            pen_stroke(pen, mark.to, mark.to, widened(sheet, DOT_RADIUS));
        }
    }
    for (int32_t y = pen.top; y < pen.bottom; y++) {
        const uint8_t *cover = pen_row(pen, y);
        for (int32_t x = pen_next(pen, y, 0); x < pen.canvas.width; x = pen_next(pen, y, x + 1)) {
            if (cover[x] >= LEAST_COVER) {
                band_row(band, y)[x] = sheet->palette->index[RAMP_MARK][cover[x]];
            }
        }
    }
}

uint64_t preview_straits_hash(const PreviewSheet *sheet, int32_t top, int32_t bottom,
                              uint64_t hash) {
    Straits straits = straits_of(sheet);
    FOR_EACH (strait, straits) {
        StraitMark mark;
        if (find_mark(sheet, strait, top, bottom, &mark)) {
            hash = hash_bytes(&mark, sizeof mark, hash);
        }
    }
    return hash;
}
