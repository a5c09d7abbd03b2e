// Hill shading, lit from the north-west. Slopes are weighed against the map's own usual slope, so
// that hills show whatever the units of height and the size of a pixel.
#include "base/hash.h"
#include "output/preview/steps.h"

#include <math.h>

enum {
    SAMPLES_PER_SIDE = 256,
    USUAL_TO_HALF = 6, // a slope of so many times the usual has half of the full shade
    BLOCK = 32,        // pixels of a row, which are passed over together if no ground is near
    GROUND_REACH = 2,  // pixels from the ground, within which heights count
    ROWS_IN_REACH = 2, // of the map, above and below a band, whose heights its shades depend on
    FULL_SHADE = 256,
    FLAT_TONE = 12,    // which leaves room for lit slopes to be paler
    SHADOW_TONE = 125, // added in full shade
    LIT_TONE = 70,     // taken away in full light
};

// The pixel of the map whose height stands for that at x,y, which may lie off it.
static Point nearest_pixel(Canvas canvas, int32_t x, int32_t y) {
    x = canvas.wrap ? canvas_column(canvas, x) : MIN(MAX(x, 0), canvas.width - 1);
    return (Point){x, MIN(MAX(y, 0), canvas.height - 1)};
}

// How steeply the ground falls away from the light, from the heights of three rows around a pixel.
static inline double fall_of(const double *north, const double *middle, const double *south) {
    return north[-1] + north[0] + middle[-1] - middle[1] - south[0] - south[1];
}

double preview_relief_usual_slope(PreviewInputs inputs) {
    const Atlas *atlas = inputs.atlas;
    Canvas canvas = atlas->owners.canvas;
    int32_t step = MAX(canvas.width, canvas.height) / SAMPLES_PER_SIDE + 1;
    double sum = 0;
    uint32_t count = 0;
    for (int32_t y = MIN(step, canvas.height) / 2; y < canvas.height; y += step) {
        for (int32_t x = MIN(step, canvas.width) / 2; x < canvas.width; x += step) {
            uint32_t location = runmap_at(&atlas->owners, (Point){x, y});
            if (kind_is_ground(atlas->places[LEVEL_LOCATION][location].kind)) {
                double around[9];
                for (int32_t i = 0; i < 9; i++) {
                    around[i] = elevation_at(&inputs.surface->elevation,
                                             nearest_pixel(canvas, x + i % 3 - 1, y + i / 3 - 1));
                }
                double fall = fabs(fall_of(around + 1, around + 4, around + 7));
                sum += fall;
                count += fall > 0;
            }
        }
    }
    return count ? sum / count : 1;
}

// Gives what elevation_at() does for whole rows, by blending the rows of samples first.
typedef struct {
    const Elevation *elevation;
    SampleBlend *across; // for each column of the map, and those to spare
    int32_t *blended;    // for each column of samples
} HeightReader;

static void blend_rows(HeightReader reader, int32_t y) {
    const SampleGrid *grid = &reader.elevation->grid;
    SampleBlend down = axis_blend(&grid->rows, grid->rows.at[y]);
    const uint16_t *north = sample_row(grid, down.first);
    const uint16_t *middle = sample_row(grid, down.first + 1);
    const uint16_t *south = sample_row(grid, down.first + 2);
    for (int32_t i = 0, count = grid->columns.count; i < count; i++) {
        reader.blended[i] =
            north[i] * down.weights[0] + middle[i] * down.weights[1] + south[i] * down.weights[2];
    }
}

static void read_heights(HeightReader reader, int32_t from, int32_t to, double *restrict heights) {
    double step = fixed_to_double(reader.elevation->step);
    for (int32_t x = from; x < to; x++) {
        const int32_t *weights = reader.across[x].weights;
        const int32_t *samples = reader.blended + reader.across[x].first;
        int64_t sum = (int64_t)samples[0] * weights[0] + (int64_t)samples[1] * weights[1] +
                      (int64_t)samples[2] * weights[2];
        int64_t value = sum / SAMPLE_UNIT;
        heights[x] = (double)value / SAMPLE_UNIT * step + reader.elevation->base;
    }
}

// Which blocks of a row are near ground. Their columns start GROUND_REACH before the map's.
static void mark_ground(const PreviewSheet *sheet, int32_t y, bool *blocks) {
    FOR_RUNS (run, &sheet->inputs.atlas->owners, y) {
        int32_t last = (run->x1 - 1 + 2 * GROUND_REACH) / BLOCK;
        bool is_ground = sheet->tints[run->value].ramp != RAMP_WATER;
        for (int32_t i = run->x0 / BLOCK; is_ground && i <= last; i++) {
            blocks[i] = true;
        }
    }
}

// The same for the rows from `top` - 1 to `top` + `rows`, near the ground of all but those two.
static const bool *find_ground(const PreviewSheet *sheet, int32_t top, int32_t rows, size_t blocks,
                               Arena *scratch) {
    bool *near = NEW(scratch, bool, ((size_t)rows + 2) * blocks);
    bool *own = NEW_RAW(scratch, bool, blocks);
    for (int32_t y = MAX(top, 0); y < MIN(top + rows, sheet->inputs.atlas->owners.bottom); y++) {
        mark_ground(sheet, y, memset(own, false, blocks));
        int32_t last = MIN(y - top + 1 + GROUND_REACH, rows + 1);
        for (int32_t row = MAX(y - top + 1 - GROUND_REACH, 0); row <= last; row++) {
            for (size_t i = 0; i < blocks; i++) {
                near[(size_t)row * blocks + i] |= own[i];
            }
        }
    }
    return near;
}

// From -FULL_SHADE in full light to FULL_SHADE, for `rows` rows of the map from `top`. Each has a
// further pixel at either end. They are of use only on the ground and one pixel from it.
static int16_t *find_shades(const PreviewSheet *sheet, int32_t top, int32_t rows, Arena *scratch) {
    Canvas canvas = sheet->inputs.atlas->owners.canvas;
    const Elevation *elevation = &sheet->inputs.surface->elevation;
    const SampleAxis *columns = &elevation->grid.columns;
    int32_t width = canvas.width + 2;
    int32_t stride = width + 2;
    HeightReader reader = {elevation, NEW_RAW(scratch, SampleBlend, (size_t)stride),
                           NEW_RAW(scratch, int32_t, (size_t)columns->count)};
    for (int32_t i = 0; i < stride; i++) {
        reader.across[i] = axis_blend(columns, columns->at[nearest_pixel(canvas, i - 2, 0).x]);
    }
    int32_t blocks = (stride + BLOCK - 1) / BLOCK;
    const bool *near = find_ground(sheet, top, rows, (size_t)blocks, scratch);
    double *heights = NEW(scratch, double, 3 * (size_t)stride);
    int16_t *shades = NEW_RAW(scratch, int16_t, (size_t)rows * (size_t)width);
    double half = USUAL_TO_HALF * sheet->usual_slope;
    for (int32_t row = 0; row < rows + 2; row++, near += blocks) {
        double *south = heights + row % 3 * stride;
        const double *north = heights + (row + 1) % 3 * stride;
        const double *middle = heights + (row + 2) % 3 * stride;
        blend_rows(reader, nearest_pixel(canvas, 0, top + row - 1).y);
        for (int32_t start = 0; start < stride; start += BLOCK) {
            if (!near[start / BLOCK]) {
                continue;
            }
            int32_t end = MIN(start + BLOCK, stride);
            read_heights(reader, start, end, south);
            // One column behind, as a shade needs the heights east of it.
            for (int32_t i = MAX(start - 1, 1); row >= 2 && i < end - 1; i++) {
                double fall = fall_of(north + i, middle + i, south + i);
                shades[(ptrdiff_t)(row - 2) * width + i - 1] =
                    (int16_t)(FULL_SHADE * fall / (fabs(fall) + half));
            }
        }
    }
    return shades;
}

// Between which two pixels of the map one of the picture lies, if the first of those is -1.
typedef struct {
    int32_t first, part; // the way to the second, out of twice the scale
} PixelPair;

static inline PixelPair pair_around(int32_t at, int32_t scale) {
    int32_t halves = 2 * at + 1 + scale;
    return (PixelPair){halves / (2 * scale), halves % (2 * scale)};
}

static inline int shade_between(const int16_t *north, ptrdiff_t stride, PixelPair x, PixelPair y,
                                int32_t scale) {
    const int16_t *south = north + stride;
    int64_t whole = 2 * scale;
    int64_t upper = north[x.first] * (whole - x.part) + north[x.first + 1] * (int64_t)x.part;
    int64_t lower = south[x.first] * (whole - x.part) + south[x.first + 1] * (int64_t)x.part;
    return (int)((upper * (whole - y.part) + lower * y.part) / (whole * whole));
}

void preview_relief_draw(const PreviewSheet *sheet, Band band, Arena *scratch) {
    if (!sheet->usual_slope) {
        return;
    }
    int32_t scale = sheet->scale;
    int32_t first = pair_around(band.top, scale).first;
    ptrdiff_t stride = sheet->inputs.atlas->owners.canvas.width + 2;
    const int16_t *shades = find_shades(
        sheet, first - 1, pair_around(band.bottom - 1, scale).first + 2 - first, scratch);
    const Tint *tints = sheet->palette->tints;
    for (int32_t y = band.top; y < band.bottom; y++) {
        PixelPair rows = pair_around(y, scale);
        const int16_t *north = shades + (rows.first - first) * stride;
        uint8_t *pixels = band_row(band, y);
        FOR_RUNS (run, sheet->owners, y) {
            uint8_t ramp = sheet->tints[run->value].ramp;
            const uint8_t *index = sheet->palette->index[ramp];
            for (int32_t x = run->x0, end = ramp == RAMP_WATER ? x : run->x1; x < end; x++) {
                int shade = scale == 1
                                ? north[x + 1]
                                : shade_between(north, stride, pair_around(x, scale), rows, scale);
                int tone = tints[pixels[x]].tone + FLAT_TONE +
                           shade * (shade > 0 ? SHADOW_TONE : LIT_TONE) / FULL_SHADE;
                pixels[x] = index[MIN(MAX(tone, 0), TONES - 1)];
            }
        }
    }
}

uint64_t preview_relief_hash(const PreviewSheet *sheet, int32_t top, int32_t bottom,
                             uint64_t hash) {
    if (!sheet->usual_slope) {
        return hash;
    }
    Canvas canvas = sheet->inputs.atlas->owners.canvas;
    const Elevation *elevation = &sheet->inputs.surface->elevation;
    const SampleGrid *grid = &elevation->grid;
    const double units[] = {sheet->usual_slope, fixed_to_double(elevation->step), elevation->base,
                            grid->columns.is_enlarged};
    hash = hash_bytes(units, sizeof units, hash);
    hash = hash_bytes(grid->columns.at, (size_t)canvas.width * sizeof *grid->columns.at, hash);
    int32_t first = INT32_MAX;
    int32_t last = 0;
    for (int32_t y = top / sheet->scale - ROWS_IN_REACH; y <= bottom / sheet->scale + ROWS_IN_REACH;
         y++) {
        SampleBlend down = axis_blend(&grid->rows, grid->rows.at[nearest_pixel(canvas, 0, y).y]);
        hash = hash_bytes(&down, sizeof down, hash);
        first = MIN(first, down.first);
        last = MAX(last, down.first + 2);
    }
    for (int32_t row = first; row <= last; row++) {
        hash =
            hash_bytes(sample_row(grid, row), (size_t)grid->columns.count * sizeof(uint16_t), hash);
    }
    return hash;
}
