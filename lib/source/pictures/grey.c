#include "source/pictures/grey.h"

enum {
    MARGIN = 1, // for blending
    SHORT_RUN = 16,
};

// Fills in `bytes` or `words`, whichever is there, but for their first row and column.
typedef struct {
    Sampling sampling;
    bool reads_deep;
    uint8_t *bytes;
    uint16_t *words;
    int32_t row;       // the next one of samples
    uint16_t *greys;   // of each pixel of a row of the picture
    uint16_t *columns; // of the picture, for each sample
} GreyReader;

// Most runs are short, so each is written in whole blocks, and the next covers what was too much.
static void spell_out(const GreyReader *reader, const Run *runs, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        Run run = runs[i];
        uint16_t grey = (uint16_t)(reader->reads_deep ? run.value : grey_of(run.value));
        uint16_t *block = reader->greys + run.x0;
        do {
            for (size_t x = 0; x < SHORT_RUN; x++) {
                block[x] = grey;
            }
            block += SHORT_RUN;
        } while (block < reader->greys + run.x1);
    }
}

static void add_row(void *context, int32_t y, const Run *runs, uint32_t count) {
    GreyReader *reader = context;
    const PictureAxis *rows = &reader->sampling.rows;
    size_t width = (size_t)reader->sampling.columns.axis.count;
    const uint16_t *greys = reader->greys;
    const uint16_t *columns = reader->columns;
    for (; reader->row < rows->axis.count && rows->spans[reader->row].pixel == y; reader->row++) {
        spell_out(reader, runs, count);
        if (reader->bytes) {
            uint8_t *bytes = reader->bytes + (size_t)reader->row * width;
            for (size_t i = 1; i < width; i++) {
                bytes[i] = (uint8_t)greys[columns[i]];
            }
        } else {
            uint16_t *words = reader->words + (size_t)reader->row * width;
            for (size_t i = 1; i < width; i++) {
                words[i] = greys[columns[i]];
            }
        }
    }
}

static size_t sample_count(const Sampling *sampling) {
    return (size_t)sampling->columns.axis.count * (size_t)sampling->rows.axis.count;
}

static bool read_greys(Arena *scratch, const Picture *picture, GreyReader *reader,
                       Diagnostics *diags) {
    reader->row = 1;
    const PictureAxis *columns = &reader->sampling.columns;
    reader->greys = NEW_RAW(scratch, uint16_t, (size_t)picture->width + SHORT_RUN);
    reader->columns = NEW(scratch, uint16_t, (size_t)columns->axis.count);
    for (int32_t i = 1; i < columns->axis.count; i++) {
        reader->columns[i] = (uint16_t)axis_pixel(columns, columns->spans[i].pixel);
    }
    PictureSink sink = {NONE, add_row, reader, reader->reads_deep};
    return picture->decode(scratch, picture, sink, diags);
}

static SampleGrid read_grid(Arena *arena, Arena *scratch, const PlacedPicture *placed,
                            GreyReader *reader, Diagnostics *diags) {
    SamplingOptions options = {.margin = MARGIN, .is_capped = true};
    if (!sampling_create(arena, placed, options, &reader->sampling, diags)) {
        return (SampleGrid){0};
    }
    reader->words = NEW(arena, uint16_t, sample_count(&reader->sampling));
    if (!read_greys(scratch, placed->picture, reader, diags)) {
        return (SampleGrid){0};
    }
    return (SampleGrid){reader->sampling.columns.axis, reader->sampling.rows.axis, reader->words};
}

SampleGrid grey_samples(Arena *arena, Arena *scratch, const PlacedPicture *placed,
                        Diagnostics *diags) {
    return read_grid(arena, scratch, placed, &(GreyReader){0}, diags);
}

// Such heights come of a step that was meant for 8 bits, or of a value that stands for no data.
static void check_heights(Arena *scratch, const Elevation *elevation, const Sampling *sampling,
                          const PlacedPicture *placed, Diagnostics *diags) {
    enum { HIGHEST = 10000 }; // in metres
    const uint16_t *samples = elevation->grid.samples;
    size_t top = 0;
    for (size_t i = 1, count = sample_count(sampling); i < count; i++) {
        top = samples[i] > samples[top] ? i : top;
    }
    double height = samples[top] * fixed_to_double(elevation->step) + elevation->base;
    if (height <= HIGHEST || !samples[top]) {
        return;
    }
    size_t width = (size_t)sampling->columns.axis.count;
    Point pixel = {axis_pixel(&sampling->columns, sampling->columns.spans[top % width].pixel),
                   sampling->rows.spans[top / width].pixel};
    diag_warning(diags, DIAG_DOUBTFUL_HEIGHTS, placed->where,
                 "%s has 16 bits, and its value %d at %d,%d makes a height of %.0f metres",
                 placed->picture->path, samples[top], pixel.x, pixel.y, height);
    diag_at_picture(diags, scratch, placed, pixel);
    diag_hint(diags,
              "\"step\" is the metres for each of 65536 values. If it was meant for 256 greys, "
              "write \"step\": %.6f. A value that means no data, or a depth, needs repainting",
              fixed_to_double(elevation->step) / 256);
}

Elevation grey_elevation(Arena *arena, Arena *scratch, const PlacedPicture *placed,
                         Diagnostics *diags) {
    const ElevationSource *source = &placed->map->elevation;
    GreyReader reader = {.reads_deep = placed->picture->is_deep && map_has_rules_2(placed->map)};
    Elevation elevation = {read_grid(arena, scratch, placed, &reader, diags),
                           fixed_from(source->step), source->base, reader.reads_deep,
                           placed->extent.is_given};
    if (elevation.grid.samples && elevation.is_deep) {
        check_heights(scratch, &elevation, &reader.sampling, placed, diags);
    }
    return elevation;
}

// White weighs 255 at any power. The power's fraction is made of square roots.
static uint8_t weight_of(uint32_t grey, double power) {
    enum { POINT = 30, FRACTION = 1024 };
    int64_t exponent = (int64_t)(power * FRACTION + 0.5);
    int64_t base = ((int64_t)grey << POINT) / UINT8_MAX;
    int64_t result = (int64_t)1 << POINT;
    for (int64_t i = 0; i < exponent / FRACTION; i++) {
        result = result * base >> POINT;
    }
    for (int64_t bit = FRACTION / 2; bit; bit /= 2) {
        base = floor_sqrt(base << POINT);
        result = exponent & bit ? result * base >> POINT : result;
    }
    return (uint8_t)MAX(round_div(result * UINT8_MAX, (int64_t)1 << POINT), 1);
}

// A power leaves a dark picture few weights. Its scale is never taken from the picture, since a
// stroke anywhere would then change the weights everywhere.
static void check_weights(const PlacedPicture *placed, uint32_t brightest, Diagnostics *diags) {
    enum { FEWEST = 16 };
    double strength = placed->map->density.strength;
    uint32_t weight = weight_of(brightest, strength);
    if (strength > 1 && weight < FEWEST) {
        diag_warning(diags, DIAG_FAINT_DENSITY, placed->where,
                     "at this \"strength\", the densest grey of %s weighs only %u of 255, so the "
                     "others can hardly be told apart",
                     placed->picture->path, weight);
        diag_hint(diags,
                  "scale the picture's levels until the densest ground is %s, or lower the "
                  "strength",
                  placed->map->density.invert ? "black" : "white");
    }
}

static void weigh(const GreyReader *reader, const PlacedPicture *placed, Diagnostics *diags) {
    const DensitySource *source = &placed->map->density;
    uint8_t flip = source->invert ? UINT8_MAX : 0;
    uint8_t weights[UINT8_MAX + 1];
    for (uint32_t grey = 0; grey <= UINT8_MAX; grey++) {
        weights[grey] = weight_of(grey, source->strength);
    }
    size_t width = (size_t)reader->sampling.columns.axis.count;
    uint8_t brightest = 0;
    memset(reader->bytes, weights[PLAIN_WEIGHT], width);
    for (int32_t y = 1; y < reader->sampling.rows.axis.count; y++) {
        uint8_t *row = reader->bytes + (size_t)y * width;
        row[1] = weights[PLAIN_WEIGHT];
        for (size_t x = 2; x < width; x++) {
            uint8_t grey = row[x] ^ flip;
            brightest = MAX(brightest, grey);
            row[x] = weights[grey];
        }
    }
    check_weights(placed, brightest, diags);
}

Density grey_density(Arena *arena, Arena *scratch, const PlacedPicture *placed,
                     Diagnostics *diags) {
    GreyReader reader = {0};
    if (!sampling_create(scratch, placed, (SamplingOptions){.is_capped = true}, &reader.sampling,
                         diags)) {
        return (Density){0};
    }
    reader.bytes = NEW_RAW(arena, uint8_t, sample_count(&reader.sampling));
    if (!read_greys(scratch, placed->picture, &reader, diags)) {
        return (Density){0};
    }
    weigh(&reader, placed, diags);
    // The column of margin stands for what is off the picture, so that 16 bits hold the others.
    const SampleAxis *across = &reader.sampling.columns.axis;
    const uint8_t **rows = NEW_RAW(arena, const uint8_t *, (size_t)placed->canvas.height);
    for (int32_t y = 0; y < placed->canvas.height; y++) {
        size_t row = (size_t)axis_sample(&reader.sampling.rows.axis, y);
        rows[y] = reader.bytes + row * (size_t)across->count + 1;
    }
    uint16_t *columns = NEW_RAW(arena, uint16_t, (size_t)placed->canvas.width);
    for (int32_t x = 0; x < placed->canvas.width; x++) {
        columns[x] = (uint16_t)MAX(axis_sample(across, x) - 1, 0);
    }
    return (Density){rows, columns};
}
