// Each pixel side that parts two locations gets one dab of a pen. Dabs overlap along the line and
// add up, which smooths the stair steps of a slanting border.
#include "output/preview/preview_lines.h"

#include "output/preview/preview_palette.h"

enum {
    PEN_WIDTH = 4,
    PEN_REACH = PEN_WIDTH / 2,
    HALO_WIDTH = 2 * OUTLINE_REACH,
    SPARE_ROWS = 2 * PEN_REACH, // for dabs that reach into the band from outside it
    SPARE_COLUMNS = OUTLINE_REACH,
};

typedef struct {
    uint8_t across[PEN_WIDTH]; // the tone from north to south, or from west to east
    bool outline;
} BorderPen;

// By the highest level that the border parts.
static const BorderPen GROUND_PENS[LEVEL_COUNT] = {
    [LEVEL_LOCATION] = {{0, 40, 0, 0}, false},
    [LEVEL_PROVINCE] = {{0, 66, 0, 0}, false},
    [LEVEL_AREA] = {{0, 92, 20, 0}, false},
    [LEVEL_REGION] = {{0, 116, 60, 0}, true},
    [LEVEL_SUBCONTINENT] = {{20, 148, 148, 20}, true},
    [LEVEL_CONTINENT] = {{60, 200, 200, 60}, true},
};
static const BorderPen WATER_PENS[] = {
    [LEVEL_LOCATION] = {{0, 28, 0, 0}, false},
    [LEVEL_PROVINCE] = {{0, 38, 0, 0}, false},
    [LEVEL_AREA] = {{0, 58, 0, 0}, false},
};
// A coast is inked on the water's side, so that the smallest island keeps its color.
static const BorderPen WATER_THEN_GROUND = {{0, 212, 0, 0}, true};
static const BorderPen GROUND_THEN_WATER = {{0, 0, 212, 0}, true};

typedef struct {
    Ancestors ancestors;
    bool ground;
} BorderSide;

struct BorderDrawing {
    const RunMap *owners;
    BorderSide *sides; // of each location
    // From a pixel corner to the middles of the pixels around it.
    uint8_t halo[HALO_WIDTH][HALO_WIDTH];
};

typedef struct {
    const BorderDrawing *drawing;
    BorderRasters lines;
    int32_t top, bottom;
} BorderBand;

const BorderDrawing *border_drawing_create(Arena *arena, const Atlas *atlas, const RunMap *owners) {
    BorderDrawing *drawing = NEW(arena, BorderDrawing, 1);
    drawing->owners = owners;
    drawing->sides = NEW_RAW(arena, BorderSide, atlas->counts[LEVEL_LOCATION]);
    for (uint32_t i = 0; i < atlas->counts[LEVEL_LOCATION]; i++) {
        bool ground = kind_is_ground(atlas->places[LEVEL_LOCATION][i].kind);
        drawing->sides[i] = (BorderSide){ancestors_of(atlas, i), ground};
    }
    for (int y = 0; y < HALO_WIDTH; y++) {
        for (int x = 0; x < HALO_WIDTH; x++) {
            int64_t dx = (x - OUTLINE_REACH) * DISTANCE_UNIT + DISTANCE_UNIT / 2;
            int64_t dy = (y - OUTLINE_REACH) * DISTANCE_UNIT + DISTANCE_UNIT / 2;
            drawing->halo[y][x] = (uint8_t)MIN(floor_sqrt(dx * dx + dy * dy), FAR_AWAY);
        }
    }
    return drawing;
}

// `first` lies west or north of `second`.
static inline const BorderPen *pen_between(const BorderDrawing *drawing, uint32_t first,
                                           uint32_t second) {
    const BorderSide *a = &drawing->sides[first];
    const BorderSide *b = &drawing->sides[second];
    if (a->ground != b->ground) {
        return a->ground ? &GROUND_THEN_WATER : &WATER_THEN_GROUND;
    }
    Level highest = a->ground ? LEVEL_CONTINENT : LEVEL_AREA;
    Level level = LEVEL_LOCATION;
    while (level < highest && a->ancestors.at[level + 1] != b->ancestors.at[level + 1]) {
        level++;
    }
    return a->ground ? &GROUND_PENS[level] : &WATER_PENS[level];
}

static inline void add_ink(uint8_t *ink, int tone) {
    *ink = (uint8_t)MIN(*ink + tone, TONES - 1);
}

// Inks the side that comes before the pixel at (x, y) when going `across`.
static inline void dab(const BorderBand *band, const BorderPen *pen, int32_t x, int32_t y,
                       ptrdiff_t across, ptrdiff_t along) {
    if (y < band->top - PEN_REACH || y >= band->bottom + PEN_REACH) {
        return;
    }
    uint8_t *ink = band->lines.ink + (y - band->top) * band->lines.stride + x;
    for (int i = 0; i < PEN_WIDTH; i++) {
        int tone = pen->across[i];
        if (tone) {
            uint8_t *middle = ink + (i - PEN_REACH) * across;
            add_ink(middle - along, tone / 4);
            add_ink(middle, tone / 2);
            add_ink(middle + along, tone / 4);
        }
    }
}

static inline void keep_nearer(uint8_t *restrict distance, const uint8_t *restrict halo) {
    for (int i = 0; i < HALO_WIDTH; i++) {
        distance[i] = MIN(distance[i], halo[i]);
    }
}

// Notes an outline at the north-west corner of the pixel (x, y), in the rows from `y - above` to
// `y + below - 1`.
static inline void mark_outline(const BorderBand *band, int32_t x, int32_t y, int above,
                                int below) {
    for (int32_t row = MAX(y - above, band->top); row < MIN(y + below, band->bottom); row++) {
        uint8_t *distance = band->lines.distance + (row - band->top) * band->lines.stride;
        keep_nearer(distance + x - OUTLINE_REACH, band->drawing->halo[row - y + OUTLINE_REACH]);
    }
}

static inline void draw_vertical(const BorderBand *band, Run west, Run east, int32_t y) {
    if (west.value != east.value) {
        const BorderPen *pen = pen_between(band->drawing, west.value, east.value);
        dab(band, pen, east.x0, y, 1, band->lines.stride);
        if (pen->outline) {
            // Other rows are nearer to another side of this line, or to the corner at its end.
            mark_outline(band, east.x0, y, 0, 1);
        }
    }
}

static inline void draw_horizontal(const BorderBand *band, Run north, Run south, int32_t y) {
    if (north.value == south.value) {
        return;
    }
    const BorderPen *pen = pen_between(band->drawing, north.value, south.value);
    int32_t start = MAX(north.x0, south.x0);
    int32_t end = MIN(north.x1, south.x1);
    for (int32_t x = start; x < end; x++) {
        dab(band, pen, x, y, band->lines.stride, 1);
    }
    for (int32_t x = start; pen->outline && x <= end; x++) {
        mark_outline(band, x, y, OUTLINE_REACH, OUTLINE_REACH);
    }
}

// The sides within row `y`, and those between it and the row above.
static void draw_row(const BorderBand *band, int32_t y) {
    const RunMap *owners = band->drawing->owners;
    const Run *runs = owners->runs.items;
    uint32_t start = runmap_row(owners, y);
    uint32_t end = runmap_row(owners, y + 1);
    for (uint32_t i = start + 1; i < end; i++) {
        draw_vertical(band, runs[i - 1], runs[i], y);
    }
    if (owners->canvas.wrap) {
        draw_vertical(band, runs[end - 1], runs[start], y);
    }
    for (uint32_t above = runmap_row(owners, MAX(y - 1, 0)), here = start; above < start;) {
        draw_horizontal(band, runs[above], runs[here], y);
        int32_t lead = runs[above].x1 - runs[here].x1;
        above += lead <= 0;
        here += lead >= 0;
    }
}

// What was drawn past one edge of the map belongs at the other.
static void fold_over_seam(const BorderBand *band, Canvas canvas) {
    for (int32_t row = 0; row < band->bottom - band->top; row++) {
        uint8_t *ink = band->lines.ink + row * band->lines.stride;
        uint8_t *distance = band->lines.distance + row * band->lines.stride;
        for (int32_t i = -SPARE_COLUMNS; i < SPARE_COLUMNS; i++) {
            int32_t outside = i < 0 ? i : canvas.width + i;
            int32_t inside = canvas_column(canvas, outside);
            add_ink(&ink[inside], ink[outside]);
            distance[inside] = MIN(distance[inside], distance[outside]);
        }
    }
}

static uint8_t *new_raster(Arena *arena, int32_t rows, ptrdiff_t stride, uint8_t value) {
    size_t size = (size_t)((rows + 2 * SPARE_ROWS) * stride);
    uint8_t *bytes = memset(NEW_RAW(arena, uint8_t, size), value, size);
    return bytes + SPARE_ROWS * stride + SPARE_COLUMNS;
}

BorderRasters border_drawing_band(Arena *arena, const BorderDrawing *drawing, int32_t top,
                                  int32_t bottom) {
    Canvas canvas = drawing->owners->canvas;
    ptrdiff_t stride = canvas.width + 2 * SPARE_COLUMNS;
    BorderRasters lines = {new_raster(arena, bottom - top, stride, 0),
                           new_raster(arena, bottom - top, stride, FAR_AWAY), stride};
    BorderBand band = {drawing, lines, top, bottom};
    int32_t end = MIN(bottom + OUTLINE_REACH, canvas.height);
    for (int32_t y = MAX(top - OUTLINE_REACH, 0); y < end; y++) {
        draw_row(&band, y);
    }
    if (canvas.wrap) {
        fold_over_seam(&band, canvas);
    }
    return lines;
}
