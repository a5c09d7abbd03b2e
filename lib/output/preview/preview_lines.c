// Each pixel side that parts two locations gets one dab of a pen. Dabs overlap along the line and
// add up, which smooths the stair steps of a slanting border. The dabs of a few sides in a row are
// summed beforehand into a stamp, and so are their distances.
#include "output/preview/preview_lines.h"

#include "output/preview/preview_palette.h"

enum {
    PEN_REACH = PEN_WIDTH / 2,
    DAB_LENGTH = 3,
    STAMP_WIDTH = 8,
    STAMP_SIDES = STAMP_WIDTH - (DAB_LENGTH - 1),
    HALO_HEIGHT = 2 * OUTLINE_REACH,
    HALO_SIDES = 16,
    HALO_WIDTH = HALO_HEIGHT + HALO_SIDES,
    SPARE_ROWS = 2 * PEN_REACH, // for dabs that reach into the band from outside it
    SPARE_COLUMNS = OUTLINE_REACH,
};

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
    uint8_t vertical[DAB_LENGTH][STAMP_WIDTH];
    uint8_t horizontal[STAMP_SIDES + 1][PEN_WIDTH][STAMP_WIDTH]; // by the number of sides
    bool outline;
} PenStamps;

typedef struct {
    Ancestors ancestors;
    bool ground;
} BorderSide;

struct BorderDrawing {
    const RunMap *owners;
    BorderSide *sides;                   // of each location
    PenStamps stamps[2][2][LEVEL_COUNT]; // by the arguments of border_pen()
    // From the corners of so many sides in a row to the middles of the pixels around them.
    uint8_t halos[HALO_SIDES + 1][HALO_HEIGHT][HALO_WIDTH];
};

// The sides from `x0` to `x1` - 1 between two rows, or the one at `x0` within a row.
typedef struct {
    int32_t x0, x1;
    uint32_t first, second; // the location to the north or west, and the other
} BorderSpan;

// Which sides are borders, and which of those are outlines, cannot be foreseen. So they are sifted
// in `spans`, which takes no branch.
typedef struct {
    const BorderDrawing *drawing;
    BorderRasters lines;
    int32_t top, bottom;
    BorderSpan *spans; // room for a row's
} BorderBand;

const BorderPen *border_pen(bool first_is_ground, bool second_is_ground, Level parted) {
    if (first_is_ground != second_is_ground) {
        return first_is_ground ? &GROUND_THEN_WATER : &WATER_THEN_GROUND;
    }
    return first_is_ground ? &GROUND_PENS[parted] : &WATER_PENS[MIN(parted, LEVEL_AREA)];
}

static void cut_stamps(PenStamps *stamps, const BorderPen *pen) {
    stamps->outline = pen->outline;
    for (int across = 0; across < PEN_WIDTH; across++) {
        for (int along = 0; along < DAB_LENGTH; along++) {
            uint8_t tone = (uint8_t)(pen->across[across] / (along == DAB_LENGTH / 2 ? 2 : 4));
            stamps->vertical[along][across] = tone;
            for (int sides = 1; sides <= STAMP_SIDES; sides++) {
                for (int x = along; x < along + sides; x++) {
                    stamps->horizontal[sides][across][x] += tone;
                }
            }
        }
    }
}

static void measure_halos(BorderDrawing *drawing) {
    for (int y = 0; y < HALO_HEIGHT; y++) {
        for (int x = 0; x < HALO_WIDTH; x++) {
            int64_t dx = (x - OUTLINE_REACH) * DISTANCE_UNIT + DISTANCE_UNIT / 2;
            int64_t dy = (y - OUTLINE_REACH) * DISTANCE_UNIT + DISTANCE_UNIT / 2;
            int64_t distance = floor_sqrt(dx * dx + dy * dy);
            drawing->halos[0][y][x] = (uint8_t)MIN(distance, FAR_AWAY);
            for (int sides = 1; sides <= HALO_SIDES; sides++) {
                uint8_t to_last = x < sides ? FAR_AWAY : drawing->halos[0][y][x - sides];
                drawing->halos[sides][y][x] = MIN(drawing->halos[sides - 1][y][x], to_last);
            }
        }
    }
}

const BorderDrawing *border_drawing_create(Arena *arena, const Atlas *atlas, const RunMap *owners) {
    BorderDrawing *drawing = NEW(arena, BorderDrawing, 1);
    drawing->owners = owners;
    drawing->sides = NEW_RAW(arena, BorderSide, atlas->counts[LEVEL_LOCATION]);
    for (uint32_t i = 0; i < atlas->counts[LEVEL_LOCATION]; i++) {
        bool ground = kind_is_ground(atlas->places[LEVEL_LOCATION][i].kind);
        drawing->sides[i] = (BorderSide){ancestors_of(atlas, i), ground};
    }
    for (int first = 0; first < 2; first++) {
        for (int second = 0; second < 2; second++) {
            for (Level level = 0; level < LEVEL_COUNT; level++) {
                cut_stamps(&drawing->stamps[first][second][level],
                           border_pen(first, second, level));
            }
        }
    }
    measure_halos(drawing);
    return drawing;
}

static inline const PenStamps *stamps_for(const BorderDrawing *drawing, BorderSpan span) {
    const BorderSide *a = &drawing->sides[span.first];
    const BorderSide *b = &drawing->sides[span.second];
    uint32_t parted = 0;
    for (Level level = LEVEL_PROVINCE; level < LEVEL_COUNT; level++) {
        parted += a->ancestors.at[level] != b->ancestors.at[level];
    }
    return &drawing->stamps[a->ground][b->ground][parted];
}

static inline void press(uint8_t *ink, ptrdiff_t stride, const uint8_t (*stamp)[STAMP_WIDTH],
                         int rows) {
    typedef uint8_t StampRow __attribute__((vector_size(STAMP_WIDTH)));
    for (int row = 0; row < rows; row++, ink += stride) {
        StampRow sum;
        StampRow tones;
        memcpy(&sum, ink, sizeof sum);
        memcpy(&tones, stamp[row], sizeof tones);
        sum += tones;
        sum |= (StampRow)(sum < tones); // the darkest tone, where it ran over
        memcpy(ink, &sum, sizeof sum);
    }
}

static inline void keep_nearer(uint8_t *restrict distance, const uint8_t *restrict halo,
                               int width) {
    for (int i = 0; i < width; i++) {
        distance[i] = MIN(distance[i], halo[i]);
    }
}

static inline bool pen_reaches(const BorderBand *band, int32_t y) {
    return y >= band->top - PEN_REACH && y < band->bottom + PEN_REACH;
}

// The sides within row `y`.
static void draw_verticals(BorderBand band, int32_t y) {
    const RunMap *owners = band.drawing->owners;
    const Run *west = owners->runs.items + runmap_row(owners, y + 1) - 1;
    uint32_t outlines = 0;
    ptrdiff_t stride = band.lines.stride;
    uint8_t *ink = band.lines.ink + (y - 1 - band.top) * stride - PEN_REACH;
    FOR_RUNS (east, owners, y) {
        if (west->value != east->value && (east->x0 || owners->canvas.wrap)) {
            BorderSpan span = {east->x0, east->x0, west->value, east->value};
            const PenStamps *stamps = stamps_for(band.drawing, span);
            press(ink + span.x0, stride, stamps->vertical, DAB_LENGTH);
            band.spans[outlines] = span;
            outlines += stamps->outline;
        }
        west = east;
    }
    // Other rows are nearer to another side of the same line, or to the corner at its end.
    uint8_t *distance = band.lines.distance + (y - band.top) * stride - OUTLINE_REACH;
    for (uint32_t i = 0; i < outlines; i++) {
        keep_nearer(distance + band.spans[i].x0, band.drawing->halos[0][OUTLINE_REACH],
                    2 * OUTLINE_REACH);
    }
}

// Lists the borders between row `y` and the one above, and returns how many there are.
static uint32_t find_horizontals(const RunMap *owners, int32_t y, BorderSpan *restrict spans) {
    const Run *north = owners->runs.items + runmap_row(owners, y - 1);
    const Run *south = owners->runs.items + runmap_row(owners, y);
    uint32_t count = 0;
    for (int32_t x = 0; x < owners->canvas.width;) {
        int32_t end = MIN(north->x1, south->x1);
        spans[count] = (BorderSpan){x, end, north->value, south->value};
        count += north->value != south->value;
        north += north->x1 == end;
        south += south->x1 == end;
        x = end;
    }
    return count;
}

static inline void mark_outline(const BorderBand *band, BorderSpan span, int32_t y) {
    int32_t top = MAX(y - OUTLINE_REACH, band->top);
    int32_t bottom = MIN(y + OUTLINE_REACH, band->bottom);
    ptrdiff_t stride = band->lines.stride;
    for (int32_t x = span.x0; x < span.x1; x += HALO_SIDES) {
        const uint8_t(*halo)[HALO_WIDTH] = band->drawing->halos[MIN(span.x1 - x, HALO_SIDES)];
        uint8_t *distance = band->lines.distance + x - OUTLINE_REACH;
        for (int32_t row = top; row < bottom; row++) {
            keep_nearer(distance + (row - band->top) * stride, halo[row - y + OUTLINE_REACH],
                        HALO_WIDTH);
        }
    }
}

// The sides between row `y` and the one above.
static void draw_horizontals(BorderBand band, int32_t y) {
    uint32_t count = find_horizontals(band.drawing->owners, y, band.spans);
    uint32_t outlines = 0;
    bool is_inked = pen_reaches(&band, y);
    for (uint32_t i = 0; i < count; i++) {
        BorderSpan span = band.spans[i];
        const PenStamps *stamps = stamps_for(band.drawing, span);
        for (int32_t x = span.x0; is_inked && x < span.x1; x += STAMP_SIDES) {
            press(band.lines.ink + (y - PEN_REACH - band.top) * band.lines.stride + x - 1,
                  band.lines.stride, stamps->horizontal[MIN(span.x1 - x, STAMP_SIDES)], PEN_WIDTH);
        }
        band.spans[outlines] = span;
        outlines += stamps->outline;
    }
    for (uint32_t i = 0; i < outlines; i++) {
        mark_outline(&band, band.spans[i], y);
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
            ink[inside] = (uint8_t)MIN(ink[inside] + ink[outside], TONES - 1);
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
    BorderBand band = {drawing, lines, top, bottom,
                       NEW_RAW(arena, BorderSpan, (size_t)canvas.width)};
    int32_t end = MIN(bottom + OUTLINE_REACH, canvas.height);
    for (int32_t y = MAX(top - OUTLINE_REACH, 0); y < end; y++) {
        if (pen_reaches(&band, y)) {
            draw_verticals(band, y);
        }
        if (y > 0) {
            draw_horizontals(band, y);
        }
    }
    if (canvas.wrap) {
        fold_over_seam(&band, canvas);
    }
    return lines;
}
