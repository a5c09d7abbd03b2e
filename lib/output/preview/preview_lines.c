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
} Pen;

// By the highest level that the border parts.
static const Pen GROUND_PENS[LEVEL_COUNT] = {
    [LEVEL_LOCATION] = {{0, 24, 0, 0}, false},
    [LEVEL_PROVINCE] = {{0, 48, 0, 0}, false},
    [LEVEL_AREA] = {{0, 84, 16, 0}, false},
    [LEVEL_REGION] = {{0, 116, 60, 0}, true},
    [LEVEL_SUBCONTINENT] = {{20, 148, 148, 20}, true},
    [LEVEL_CONTINENT] = {{60, 200, 200, 60}, true},
};
static const Pen WATER_PENS[] = {
    [LEVEL_LOCATION] = {{0, 12, 0, 0}, false},
    [LEVEL_PROVINCE] = {{0, 20, 0, 0}, false},
    [LEVEL_AREA] = {{0, 48, 0, 0}, false},
};
// A coast is inked on the water's side, so that the smallest island keeps its color.
static const Pen WATER_THEN_GROUND = {{0, 212, 0, 0}, true};
static const Pen GROUND_THEN_WATER = {{0, 0, 212, 0}, true};

typedef struct {
    Lineage lineage;
    bool ground;
} Side;

struct Drawing {
    const RunMap *owners;
    Side *sides; // of each location
    // From a pixel corner to the middles of the pixels around it.
    uint8_t halo[HALO_WIDTH][HALO_WIDTH];
};

typedef struct {
    const Drawing *drawing;
    Lines lines;
    int32_t top, bottom;
} Sheet;

const Drawing *drawing_create(Arena *arena, const Atlas *atlas, const RunMap *owners) {
    Drawing *drawing = NEW(arena, Drawing, 1);
    drawing->owners = owners;
    drawing->sides = NEW_RAW(arena, Side, atlas->counts[LEVEL_LOCATION]);
    for (uint32_t i = 0; i < atlas->counts[LEVEL_LOCATION]; i++) {
        bool ground = kind_is_ground(atlas->places[LEVEL_LOCATION][i].kind);
        drawing->sides[i] = (Side){lineage_of(atlas, i), ground};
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
static inline const Pen *pen_between(const Drawing *drawing, uint32_t first, uint32_t second) {
    const Side *a = &drawing->sides[first];
    const Side *b = &drawing->sides[second];
    if (a->ground != b->ground) {
        return a->ground ? &GROUND_THEN_WATER : &WATER_THEN_GROUND;
    }
    Level highest = a->ground ? LEVEL_CONTINENT : LEVEL_AREA;
    Level level = LEVEL_LOCATION;
    while (level < highest && a->lineage.at[level + 1] != b->lineage.at[level + 1]) {
        level++;
    }
    return a->ground ? &GROUND_PENS[level] : &WATER_PENS[level];
}

static inline void add_ink(uint8_t *ink, int tone) {
    *ink = (uint8_t)MIN(*ink + tone, TONES - 1);
}

// Inks the side that comes before the pixel at (x, y) when going `across`.
static inline void dab(const Sheet *sheet, const Pen *pen, int32_t x, int32_t y, ptrdiff_t across,
                       ptrdiff_t along) {
    if (y < sheet->top - PEN_REACH || y >= sheet->bottom + PEN_REACH) {
        return;
    }
    uint8_t *ink = sheet->lines.ink + (y - sheet->top) * sheet->lines.stride + x;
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
static inline void mark_outline(const Sheet *sheet, int32_t x, int32_t y, int above, int below) {
    for (int32_t row = MAX(y - above, sheet->top); row < MIN(y + below, sheet->bottom); row++) {
        uint8_t *distance = sheet->lines.distance + (row - sheet->top) * sheet->lines.stride;
        keep_nearer(distance + x - OUTLINE_REACH, sheet->drawing->halo[row - y + OUTLINE_REACH]);
    }
}

static inline void draw_upright(const Sheet *sheet, Run west, Run east, int32_t y) {
    if (west.value != east.value) {
        const Pen *pen = pen_between(sheet->drawing, west.value, east.value);
        dab(sheet, pen, east.x0, y, 1, sheet->lines.stride);
        if (pen->outline) {
            // Other rows are nearer to another side of this line, or to the corner at its end.
            mark_outline(sheet, east.x0, y, 0, 1);
        }
    }
}

static inline void draw_level(const Sheet *sheet, Run north, Run south, int32_t y) {
    if (north.value == south.value) {
        return;
    }
    const Pen *pen = pen_between(sheet->drawing, north.value, south.value);
    int32_t start = MAX(north.x0, south.x0);
    int32_t end = MIN(north.x1, south.x1);
    for (int32_t x = start; x < end; x++) {
        dab(sheet, pen, x, y, sheet->lines.stride, 1);
    }
    for (int32_t x = start; pen->outline && x <= end; x++) {
        mark_outline(sheet, x, y, OUTLINE_REACH, OUTLINE_REACH);
    }
}

// The sides within row `y`, and those between it and the row above.
static void draw_row(const Sheet *sheet, int32_t y) {
    const RunMap *owners = sheet->drawing->owners;
    const Run *runs = owners->runs.items;
    uint32_t start = runmap_row(owners, y);
    uint32_t end = runmap_row(owners, y + 1);
    for (uint32_t i = start + 1; i < end; i++) {
        draw_upright(sheet, runs[i - 1], runs[i], y);
    }
    if (owners->canvas.wrap) {
        draw_upright(sheet, runs[end - 1], runs[start], y);
    }
    for (uint32_t above = runmap_row(owners, MAX(y - 1, 0)), here = start; above < start;) {
        draw_level(sheet, runs[above], runs[here], y);
        int32_t lead = runs[above].x1 - runs[here].x1;
        above += lead <= 0;
        here += lead >= 0;
    }
}

// What was drawn past one edge of the map belongs at the other.
static void fold_over_seam(const Sheet *sheet, Canvas canvas) {
    for (int32_t row = 0; row < sheet->bottom - sheet->top; row++) {
        uint8_t *ink = sheet->lines.ink + row * sheet->lines.stride;
        uint8_t *distance = sheet->lines.distance + row * sheet->lines.stride;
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

Lines drawing_lines(Arena *arena, const Drawing *drawing, int32_t top, int32_t bottom) {
    Canvas canvas = drawing->owners->canvas;
    ptrdiff_t stride = canvas.width + 2 * SPARE_COLUMNS;
    Lines lines = {new_raster(arena, bottom - top, stride, 0),
                   new_raster(arena, bottom - top, stride, FAR_AWAY), stride};
    Sheet sheet = {drawing, lines, top, bottom};
    int32_t end = MIN(bottom + OUTLINE_REACH, canvas.height);
    for (int32_t y = MAX(top - OUTLINE_REACH, 0); y < end; y++) {
        draw_row(&sheet, y);
    }
    if (canvas.wrap) {
        fold_over_seam(&sheet, canvas);
    }
    return lines;
}
