// Where a picture is enlarged, each pixel of the map takes the value that weighs most among the
// nine samples round it. That rounds the stairs off, and leaves straight edges where they are.
#include "source/pictures/resample.h"

enum { KEPT_ROWS = 3 };

typedef struct {
    const RunMap *picture;
    const Sampling *sampling;
    ResampleStyle style;
    uint32_t nothing;          // the value off the picture
    uint32_t *rows[KEPT_ROWS]; // the samples of the latest rows
    int32_t next_row;
    bool *is_even;      // for each sample of the middle row: all round it are like it
    uint32_t *greatest; // for each column of the picture, its value plus one, so that NONE is 0
} Resampler;

// Moves the pixel that is nearest each sample's middle onto it, so that no sample is outweighed
// everywhere.
static const int32_t *center_positions(Arena *arena, const SampleAxis *axis, int32_t count) {
    int32_t *at = arena_copy(arena, axis->at, (size_t)count, sizeof *at);
    for (int32_t i = 0; i < count;) {
        int32_t sample = axis_sample(axis, i);
        int32_t middle = sample * SAMPLE_UNIT + SAMPLE_UNIT / 2;
        int32_t nearest = i;
        for (; i < count && axis_sample(axis, i) == sample; i++) {
            nearest = at[i] + at[nearest] < 2 * middle ? i : nearest;
        }
        at[nearest] = at[nearest] == OFF_PICTURE ? OFF_PICTURE : middle;
    }
    return at;
}

static void gather_greatest(const Resampler *resampler, SampleSpan rows, uint32_t *values) {
    const PictureAxis *columns = &resampler->sampling->columns;
    uint32_t *greatest = memset(resampler->greatest, 0, (size_t)columns->size * sizeof *greatest);
    for (int32_t y = rows.from; y < rows.to; y++) {
        FOR_RUNS (run, resampler->picture, y) {
            for (int32_t x = run->x0; run->value != resampler->nothing && x < run->x1; x++) {
                greatest[x] = MAX(greatest[x], run->value + 1);
            }
        }
    }
    for (int32_t i = 1; i < columns->axis.count; i++) {
        uint32_t most = resampler->nothing + 1;
        for (int32_t x = columns->spans[i].from; x < columns->spans[i].to; x++) {
            most = MAX(most, greatest[axis_pixel(columns, x)]);
        }
        values[i] = most - 1;
    }
}

// Loads the rows of samples round `middle`.
static void advance(Resampler *resampler, int32_t middle) {
    const Sampling *sampling = resampler->sampling;
    if (resampler->next_row > middle + 1) {
        return;
    }
    for (; resampler->next_row <= middle + 1; resampler->next_row++) {
        SampleSpan span = sampling->rows.spans[resampler->next_row];
        uint32_t *values = resampler->rows[resampler->next_row % KEPT_ROWS];
        if (resampler->style == RESAMPLE_COLORS) {
            const RunMap *picture = resampler->picture;
            sampling_gather(&sampling->columns,
                            picture->runs.items + runmap_row(picture, span.pixel), values);
        } else {
            gather_greatest(resampler, span, values);
        }
    }
    bool blends = sampling->columns.axis.is_enlarged || sampling->rows.axis.is_enlarged;
    uint32_t *const *rows = resampler->rows;
    for (int32_t x = 1, alike = 0; blends && x < sampling->columns.axis.count; x++) {
        bool is_one = rows[0][x] == rows[1][x] && rows[0][x] == rows[2][x];
        alike = !is_one ? 0 : rows[0][x] == rows[0][x - 1] ? alike + 1 : 1;
        resampler->is_even[x - 1] = alike >= 3 || x == 1;
    }
}

typedef struct {
    uint32_t values[9];
    int32_t weights[9];
    uint32_t count;
} ValueWeights;

// The nearest sample's value comes first, so that it wins a tie.
static ValueWeights weigh_values(const Resampler *resampler, SampleBlend across, SampleBlend down) {
    ValueWeights found = {{resampler->rows[(down.first + 1) % KEPT_ROWS][across.first + 1]},
                          .count = 1};
    for (int32_t i = 0; i < 9; i++) {
        uint32_t value = resampler->rows[(down.first + i / 3) % KEPT_ROWS][across.first + i % 3];
        uint32_t slot = 0;
        while (slot < found.count && found.values[slot] != value) {
            slot++;
        }
        found.count += slot == found.count;
        found.values[slot] = value;
        found.weights[slot] += down.weights[i / 3] * across.weights[i % 3];
    }
    return found;
}

// A line weighs a quarter at its outer corners, so that much makes it smooth and no thinner.
static uint32_t choose(const Resampler *resampler, SampleBlend across, SampleBlend down) {
    enum { ALL = SAMPLE_UNIT * SAMPLE_UNIT };
    ValueWeights found = weigh_values(resampler, across, down);
    bool is_lines = resampler->style == RESAMPLE_LINES;
    if (is_lines && (found.values[0] || found.weights[0] >= ALL / 4 * 3)) {
        return found.values[0];
    }
    uint32_t best = is_lines;
    for (uint32_t i = best + 1; i < found.count; i++) {
        best = found.weights[i] > found.weights[best] ? i : best;
    }
    return found.values[best];
}

static void add_row(Arena *arena, Resampler *resampler, const int32_t *columns, int32_t position,
                    RunMap *map) {
    const Sampling *sampling = resampler->sampling;
    advance(resampler, position / SAMPLE_UNIT);
    SampleBlend down = axis_blend(&sampling->rows.axis, position);
    const uint32_t *nearest = resampler->rows[position / SAMPLE_UNIT % KEPT_ROWS];
    Run run = {0};
    for (int32_t x = 0; x < map->canvas.width; x++) {
        int32_t sample = columns[x] / SAMPLE_UNIT;
        uint32_t value =
            resampler->is_even[sample]
                ? nearest[sample]
                : choose(resampler, axis_blend(&sampling->columns.axis, columns[x]), down);
        if (x && value != run.value) {
            runmap_add(arena, map, run.x0, x, run.value);
            run.x0 = x;
        }
        run.value = value;
    }
    runmap_add(arena, map, run.x0, map->canvas.width, run.value);
}

RunMap resample_runs(Arena *arena, Arena *scratch, const RunMap *picture, const Sampling *sampling,
                     Canvas canvas, ResampleStyle style) {
    size_t count = (size_t)sampling->columns.axis.count;
    Resampler resampler = {picture,
                           sampling,
                           style,
                           style == RESAMPLE_LINES ? 0 : NONE,
                           .next_row = 1,
                           .is_even = memset(NEW_RAW(scratch, bool, count), true, count),
                           .greatest = NEW_RAW(scratch, uint32_t, (size_t)sampling->columns.size)};
    for (size_t i = 0; i < KEPT_ROWS; i++) {
        resampler.rows[i] = NEW(scratch, uint32_t, count);
        resampler.rows[i][0] = resampler.nothing;
    }
    const int32_t *columns = center_positions(scratch, &sampling->columns.axis, canvas.width);
    const int32_t *rows = center_positions(scratch, &sampling->rows.axis, canvas.height);
    RunMap map = runmap_begin(scratch, canvas, 0, canvas.height, 64 * (uint32_t)canvas.height);
    for (int32_t y = 0; y < canvas.height; y++, runmap_end_row(&map)) {
        if (rows[y] == OFF_PICTURE) {
            runmap_add(scratch, &map, 0, canvas.width, resampler.nothing);
        } else {
            add_row(scratch, &resampler, columns, rows[y], &map);
        }
    }
    return runmap_copy(arena, &map);
}
