#include "source/pictures/mask.h"

#include "source/pictures/contour.h"

enum {
    FULL = 1 << 11,             // a sample that is all bright
    MARGIN = CONTOUR_REACH + 1, // samples, with one for the blur
    SPECK_PIXELS = 256          // of the map. No larger shape is taken for a speck
};

typedef struct {
    Arena *arena;
    RunMap map;
} MaskReader;

static void add_row(void *context, int32_t y, const Run *runs, uint32_t count) {
    (void)y;
    MaskReader *reader = context;
    for (uint32_t i = 0; i < count; i++) {
        bool bright = !(runs[i].value & PIXEL_CLEAR) && grey_of(runs[i].value) > 127;
        runmap_add(reader->arena, &reader->map, runs[i].x0, runs[i].x1, bright);
    }
    runmap_end_row(&reader->map);
}

// The first of the picture's `size` pixels in a cell, where the axis has fewer cells than that.
static int32_t cell_start(const PictureAxis *cells, int32_t size, int32_t cell) {
    return (int32_t)(((int64_t)cell * size + cells->size - 1) / cells->size);
}

// How much of each sample's cell is bright, of FULL.
static void cover_row(const RunMap *mask, const Sampling *sampling, int32_t row, int32_t *before,
                      uint16_t *samples) {
    const PictureAxis *columns = &sampling->columns;
    int32_t width = mask->canvas.width;
    int32_t cell = sampling->rows.spans[row].pixel;
    int32_t top = cell_start(&sampling->rows, mask->canvas.height, cell);
    int32_t bottom = cell_start(&sampling->rows, mask->canvas.height, cell + 1);
    memset(before, 0, ((size_t)width + 2) * sizeof *before);
    bool has_bright = false;
    for (int32_t y = top; y < bottom; y++) {
        FOR_RUNS (run, mask, y) {
            before[run->x0 + 1] += (int32_t)run->value;
            before[run->x1 + 1] -= (int32_t)run->value;
            has_bright |= run->value;
        }
    }
    // Twice summed, the steps become the bright pixels before each column.
    for (int32_t x = 1, depth = 0; has_bright && x <= width; x++) {
        depth += before[x];
        before[x] = before[x - 1] + depth;
    }
    for (int32_t i = 1; has_bright && i < columns->axis.count; i++) {
        int32_t column = axis_pixel(columns, columns->spans[i].pixel);
        int32_t x0 = cell_start(columns, width, column);
        int32_t x1 = cell_start(columns, width, column + 1);
        int32_t bright = before[x1] - before[x0];
        samples[i] = (uint16_t)(bright ? FULL * bright / ((x1 - x0) * (bottom - top)) : 0);
    }
}

// By 1 2 1 each way. The outermost samples stay as they are.
static void blur(Arena *scratch, uint16_t *samples, size_t width, size_t height) {
    uint16_t *last = NEW_RAW(scratch, uint16_t, width);
    for (size_t y = 1; y < height; y++) {
        uint16_t *row = samples + y * width;
        memcpy(last, row, width * sizeof *row);
        for (size_t x = 2; x + 1 < width; x++) {
            row[x] = (uint16_t)((last[x - 1] + 2 * last[x] + last[x + 1]) / 4);
        }
    }
    memcpy(last, samples + width, width * sizeof *last);
    for (size_t y = 2; y + 1 < height; y++) {
        uint16_t *row = samples + y * width;
        for (size_t x = 1; x < width; x++) {
            uint16_t here = row[x];
            row[x] = (uint16_t)((last[x] + 2 * here + row[x + width]) / 4);
            last[x] = here;
        }
    }
}

// What is too small for the picture to tell is a scrap, unless the map is so small that it counts.
static int64_t least_part(Canvas canvas, int64_t pixels) {
    enum { SHARES = 20000 };
    return MIN(MIN(pixels, SPECK_PIXELS / 2), (int64_t)canvas.width * canvas.height / SHARES);
}

// A picture of blocks is read at two samples to a block, wherever the blocks begin.
static LayerPaint resample(Arena *arena, Arena *scratch, const RunMap *mask,
                           const PlacedPicture *placed, int32_t block, Diagnostics *diags) {
    block = block ? block : mask_find_block(scratch, mask);
    int32_t stair = MIN(block, 2);
    SamplingOptions options = {(mask->canvas.width * stair + block - 1) / block,
                               (mask->canvas.height * stair + block - 1) / block, MARGIN, true};
    Sampling sampling;
    if (!sampling_create(scratch, placed, options, &sampling, diags)) {
        return (LayerPaint){0};
    }
    size_t width = (size_t)sampling.columns.axis.count;
    uint16_t *samples = NEW(scratch, uint16_t, width * (size_t)sampling.rows.axis.count);
    int32_t *sums = NEW_RAW(scratch, int32_t, (size_t)mask->canvas.width + 2);
    for (int32_t row = 1; row < sampling.rows.axis.count; row++) {
        cover_row(mask, &sampling, row, sums, samples + (size_t)row * width);
    }
    SampleGrid grid = {sampling.columns.axis, sampling.rows.axis, samples};
    bool is_smoothed = grid.columns.is_enlarged || grid.rows.is_enlarged;
    if (stair > 1 && is_smoothed) {
        blur(scratch, samples, width, (size_t)grid.rows.count);
    }
    // Smoothing wears shapes down. A level under the half makes up for it, and joins blocks that
    // touch by their corners.
    ContourOptions cut = {FULL * SAMPLE_UNIT / 100 * 44,
                          MIN(contour_pixels(&grid, stair * stair) / 5, SPECK_PIXELS), &sampling,
                          stair};
    return (LayerPaint){
        contour_cut(arena, scratch, &grid, placed->canvas, cut),
        .least_part = least_part(placed->canvas, contour_pixels(&grid, 3 * stair * stair) / 2)};
}

LayerPaint mask_read(Arena *arena, Arena *scratch, const PlacedPicture *placed, int32_t block,
                     Diagnostics *diags) {
    const Picture *picture = placed->picture;
    Canvas canvas = {picture->width, picture->height, false};
    MaskReader reader = {.arena = placed->extent.is_given ? scratch : arena};
    reader.map = runmap_begin(reader.arena, canvas, 0, canvas.height, 8 * (uint32_t)canvas.height);
    bool is_sound = picture_decode(scratch, picture, add_row, &reader, diags);
    if (!placed->extent.is_given) {
        return (LayerPaint){.paint = reader.map};
    }
    return is_sound ? resample(arena, scratch, &reader.map, placed, block, diags) : (LayerPaint){0};
}

LayerPaint mask_above(Arena *arena, Arena *scratch, const Elevation *elevation, double metres,
                      Canvas canvas) {
    enum { SPECK_SAMPLES = 12 };
    int64_t level = floor_div(fixed_from(metres - elevation->base) * SAMPLE_UNIT, elevation->step);
    ContourOptions cut = {.level = (int32_t)MIN(MAX(level, -1), (int64_t)UINT16_MAX * SAMPLE_UNIT),
                          .least_pixels =
                              MIN(contour_pixels(&elevation->grid, SPECK_SAMPLES), SPECK_PIXELS)};
    return (LayerPaint){contour_cut(arena, scratch, &elevation->grid, canvas, cut),
                        .least_part = least_part(canvas, cut.least_pixels)};
}
