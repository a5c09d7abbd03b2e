// Lays a picture on the map: by its bounds, or else stretched over all of it.
#pragma once

#include "model/map_file.h"
#include "model/sample_grid.h"
#include "source/pictures/picture.h"

// A picture, and what the map file says of its place.
typedef struct {
    const Picture *picture;
    Extent extent;
    Where where;
    const MapFile *map;
    Canvas canvas;
} PlacedPicture;

// A sample's column or row of the picture, and all those that it stands for. On a picture that goes
// round the globe they count on past its edges.
typedef struct {
    int32_t pixel, from, to;
} SampleSpan;

typedef struct {
    SampleAxis axis;
    const SampleSpan *spans; // of each sample but the first
    int32_t size;            // of the picture
    bool wraps;
} PictureAxis;

// No more samples than the map has pixels, margins aside.
typedef struct {
    PictureAxis columns, rows;
} Sampling;

typedef struct {
    int32_t width, height; // to take the picture to have; 0 for its own
    int32_t margin;        // samples beyond the crop. With 0, its outermost are repeated once
    bool is_capped;        // samples are left out until there are at most about MAX_SAMPLES
} SamplingOptions;

enum { MAX_SAMPLES = 1 << 25 };

// False if the canvas has no width, or after reporting that the picture misses the map.
bool sampling_create(Arena *arena, const PlacedPicture *placed, SamplingOptions options,
                     Sampling *sampling, Diagnostics *diags);

// A span's column or row, brought back onto the picture.
static inline int32_t axis_pixel(const PictureAxis *axis, int32_t pixel) {
    return canvas_column((Canvas){.width = axis->size, .wrap = axis->wraps}, pixel);
}

// The value at each sample but the first, from the runs that cover a row of the picture.
void sampling_gather(const PictureAxis *columns, const Run *runs, uint32_t *values);

// For each column or row of the picture, whether a sample stands for it.
bool *sampling_shown(Arena *arena, const PictureAxis *axis);

// As diag_at(), for a pixel of the picture. It does nothing if the map does not show that pixel.
void diag_at_picture(Diagnostics *diags, Arena *scratch, const PlacedPicture *placed, Point pixel);
