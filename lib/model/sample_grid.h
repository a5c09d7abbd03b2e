// The pixels of a picture that a map shows, and where each of the map's pixels lies among them.
// Every projection is cylindrical, so columns and rows are placed apart.
#pragma once

#include "base/geometry.h"

enum {
    SAMPLE_UNIT = 4096, // positions to a sample, and the sum of the weights along one axis
    // A position in the first sample, which stands for all that the picture does not cover.
    OFF_PICTURE = 0,
};

typedef struct {
    int32_t count; // of samples
    // For each column or row of the map. On the picture, it has a sample to spare on either side.
    const int32_t *at;
    int32_t covered, shown; // how many of them the picture covers, and in how many samples they lie
    bool is_enlarged;       // enough for its pixels to show as steps
} SampleAxis;

static inline int32_t axis_sample(const SampleAxis *axis, int32_t index) {
    return axis->at[index] / SAMPLE_UNIT;
}

// Three samples from `first` on, and how much each counts.
typedef struct {
    int32_t first;
    int32_t weights[3];
} SampleBlend;

// By a quadratic B-spline, which has no corners and never overshoots. Only an enlarged picture is
// blended.
static inline SampleBlend axis_blend(const SampleAxis *axis, int32_t position) {
    if (position == OFF_PICTURE) {
        return (SampleBlend){0, {SAMPLE_UNIT, 0, 0}};
    }
    int32_t past = position % SAMPLE_UNIT;
    int32_t left = SAMPLE_UNIT - past;
    int32_t before = axis->is_enlarged ? left * left / (2 * SAMPLE_UNIT) : 0;
    int32_t after = axis->is_enlarged ? past * past / (2 * SAMPLE_UNIT) : 0;
    return (SampleBlend){position / SAMPLE_UNIT - 1, {before, SAMPLE_UNIT - before - after, after}};
}

typedef struct {
    SampleAxis columns, rows;
    const uint16_t *samples; // row by row; NULL if there is no picture
} SampleGrid;

static inline const uint16_t *sample_row(const SampleGrid *grid, int32_t row) {
    return grid->samples + (size_t)row * (size_t)grid->columns.count;
}

static inline bool sample_covers(const SampleGrid *grid, Point point) {
    return grid->columns.at[point.x] != OFF_PICTURE && grid->rows.at[point.y] != OFF_PICTURE;
}

// The sample under the middle of a pixel of the map.
static inline uint32_t sample_nearest(const SampleGrid *grid, Point point) {
    return sample_row(grid,
                      axis_sample(&grid->rows, point.y))[axis_sample(&grid->columns, point.x)];
}

// The blend of the samples round a position, times SAMPLE_UNIT.
static inline int32_t sample_smooth(const SampleGrid *grid, Point position) {
    SampleBlend across = axis_blend(&grid->columns, position.x);
    SampleBlend down = axis_blend(&grid->rows, position.y);
    int64_t sum = 0;
    for (int32_t i = 0; i < 3; i++) {
        const uint16_t *row = sample_row(grid, down.first + i) + across.first;
        sum += (int64_t)down.weights[i] * (row[0] * across.weights[0] + row[1] * across.weights[1] +
                                           row[2] * across.weights[2]);
    }
    return (int32_t)(sum / SAMPLE_UNIT);
}

// The same at a pixel of the map.
static inline int32_t sample_smooth_at(const SampleGrid *grid, Point point) {
    return sample_smooth(grid, (Point){grid->columns.at[point.x], grid->rows.at[point.y]});
}
