// A picture that shows where a map's sources have colors that no row explains.
#include "output/build_files.h"

#include "output/png/png_writer.h"

// The palette: greys, the same in yellow, and red.
enum { SHADES = 64, RED = 2 * SHADES, PALEST = 255, DARKEST = PALEST - 2 * (SHADES - 1) };

// Squares are tinted, so many to the map's longer side, with those round them.
enum { SQUARES = 300, SMALLEST_SQUARE = 2 };

typedef struct {
    const RunMap *faults;
    int32_t side, columns;
    bool *tinted; // with a margin of one square all round
} Marks;

static bool *square_at(const Marks *marks, int32_t column, int32_t row) {
    return &marks->tinted[(size_t)(row + 1) * (size_t)(marks->columns + 2) + (size_t)(column + 1)];
}

static void tint_round(const Marks *marks, Run run, int32_t y) {
    for (int32_t row = y / marks->side - 1; row <= y / marks->side + 1; row++) {
        for (int32_t x = run.x0 / marks->side - 1; x <= (run.x1 - 1) / marks->side + 1; x++) {
            *square_at(marks, x, row) = true;
        }
    }
}

static void paint_band(const void *context, Band band, Arena *scratch) {
    (void)scratch;
    const Marks *marks = context;
    const RunMap *faults = marks->faults;
    for (int32_t y = band.top; y < band.bottom; y++) {
        uint8_t *row = band_row(band, y);
        FOR_RUNS (run, faults, y) {
            uint32_t shade = MIN(run->value, 255) * SHADES / 256;
            for (int32_t x = run->x0; x < run->x1;) {
                int32_t end = MIN(run->x1, (x / marks->side + 1) * marks->side);
                uint32_t tint = *square_at(marks, x / marks->side, y / marks->side) ? SHADES : 0;
                memset(row + x, (int)(run->value == FAULTY_PIXEL ? RED : shade + tint),
                       (size_t)(end - x));
                x = end;
            }
        }
    }
}

Slice faults_png(Arena *arena, const RunMap *faults, int threads) {
    Canvas canvas = faults->canvas;
    int32_t side = MAX(MAX(canvas.width, canvas.height) / SQUARES, SMALLEST_SQUARE);
    Marks marks = {faults, side, canvas.width / side + 1, NULL};
    marks.tinted =
        NEW(arena, bool, (size_t)(marks.columns + 2) * (size_t)(canvas.height / side + 3));
    FOR_ALL_RUNS (run, y, faults) {
        if (run->value == FAULTY_PIXEL) {
            tint_round(&marks, *run, y);
        }
    }
    uint32_t palette[RED + 1] = {[RED] = 0xff0000};
    for (uint32_t shade = 0; shade < SHADES; shade++) {
        palette[shade] = (DARKEST + 2 * shade) * 0x010101;
        palette[SHADES + shade] = (PALEST - SHADES + 1 + shade) * 0x010100;
    }
    PngImage picture = {canvas.width,      canvas.height,       palette,
                        COUNT_OF(palette), .paint = paint_band, .context = &marks};
    return file_parts_join(arena, png_encode(arena, &picture, threads));
}
