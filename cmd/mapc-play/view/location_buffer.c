// The map is sampled on a grid about as fine as the window's. The four samples around a window
// pixel vote for their locations by nearness, which rounds off the steps of the map's pixels, and
// the winner's margin tells how far off its border is.
#include "view/location_buffer.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

typedef struct {
    uint32_t location;
    float shallow;
} MapSample;

typedef struct {
    const Camera *camera;
    const MapcTiles *tiles;
    const Shallows *shallows;
    LocationPixel *pixels;
    int32_t patch;      // map pixels to the side of a tile that is no stand-in
    int32_t step;       // map pixels from one sample to the next
    float spacing;      // the same in window pixels
    Vec2 origin;        // the first window pixel, in samples
    int32_t left, span; // the columns of samples that are in sight
    atomic_bool failed;
} MapSampler;

// Takes up to `most` samples from (x, y), as far as its tile goes. Returns how many.
static int32_t sample_tile(const MapSampler *sampler, int32_t x, int32_t y, int32_t most,
                           MapSample *samples) {
    const MapcTile *tile = mapc_tiles_at(sampler->tiles, x, y);
    if (!tile) {
        *samples = (MapSample){MAPC_NO_INDEX, 0};
        return 1;
    }
    int32_t shift = ilogbf((float)tile->step);
    const uint32_t *row =
        tile->indexes + ((y - tile->box.y) >> shift) * mapc_tiles_usage(sampler->tiles).side;
    // A stand-in also reaches over the finer tiles beside it.
    int32_t end = (x / sampler->patch + 1) * sampler->patch;
    end = end < tile->box.x + tile->box.width ? end : tile->box.x + tile->box.width;
    int32_t count = 0;
    for (; count < most && x < end; x += sampler->step) {
        samples[count++] =
            (MapSample){row[(x - tile->box.x) >> shift], shallows_at(sampler->shallows, x, y)};
    }
    return count;
}

static void sample_row(const MapSampler *sampler, int32_t row, MapSample *samples) {
    MapcInfo map = sampler->camera->map;
    for (int32_t i = 0; i < sampler->span;) {
        int32_t x = (sampler->left + i) * sampler->step;
        x = map.wrap ? (x % map.width + map.width) % map.width : x;
        i += sample_tile(sampler, x, row * sampler->step, sampler->span - i, samples + i);
    }
}

static LocationPixel vote(const MapSample *above, const MapSample *below, Vec2 at, float spacing) {
    uint32_t corners[4] = {above[0].location, above[1].location, below[0].location,
                           below[1].location};
    float weights[4] = {(1 - at.x) * (1 - at.y), at.x * (1 - at.y), (1 - at.x) * at.y, at.x * at.y};
    float shallow = above[0].shallow * weights[0] + above[1].shallow * weights[1] +
                    below[0].shallow * weights[2] + below[1].shallow * weights[3];
    LocationPixel pixel = {corners[0], corners[0], FAR_FROM_EDGE, (uint8_t)shallow};
    if (corners[0] == corners[1] && corners[0] == corners[2] && corners[0] == corners[3]) {
        return pixel;
    }
    float first = -1;
    float second = -1;
    for (int i = 0; i < 4; i++) {
        float votes = 0;
        for (int j = 0; j < 4; j++) {
            votes += corners[j] == corners[i] ? weights[j] : 0;
        }
        if (votes > first) {
            second = first;
            first = votes;
            pixel.beyond = pixel.location;
            pixel.location = corners[i];
        } else if (votes > second && corners[i] != pixel.location) {
            second = votes;
            pixel.beyond = corners[i];
        }
    }
    float edge = (first - second) / 2 * spacing * EDGE_UNIT;
    pixel.edge = edge < FAR_FROM_EDGE ? (uint8_t)edge : FAR_FROM_EDGE;
    return pixel;
}

static void sample_band(void *context, uint32_t band, uint32_t worker) {
    (void)worker;
    MapSampler *sampler = context;
    const Camera *camera = sampler->camera;
    MapSample *rows = calloc(2 * (size_t)sampler->span, sizeof *rows);
    if (!rows) {
        atomic_store(&sampler->failed, true);
        return;
    }
    MapSample *above = rows;
    MapSample *below = rows + sampler->span;
    float pitch = 1 / sampler->spacing;
    int32_t sampled = INT32_MIN; // the row in `above`
    int32_t top = (int32_t)band * BAND_ROWS;
    for (int32_t y = top; y < top + BAND_ROWS && y < camera->height; y++) {
        float down = sampler->origin.y + (float)y * pitch;
        int32_t row = (int32_t)floorf(down);
        if (row == sampled + 1) {
            MapSample *spare = above;
            above = below;
            below = spare;
        } else if (row != sampled) {
            sample_row(sampler, row, above);
        }
        if (row != sampled) {
            sample_row(sampler, row + 1, below);
        }
        sampled = row;
        LocationPixel *line = sampler->pixels + (size_t)y * (size_t)camera->width;
        for (int32_t x = 0; x < camera->width; x++) {
            float across = sampler->origin.x - (float)sampler->left + (float)x * pitch;
            int32_t column = (int32_t)across;
            line[x] = vote(above + column, below + column,
                           (Vec2){across - (float)column, down - (float)row}, sampler->spacing);
        }
    }
    free(rows);
}

// Samples may be a little closer than window pixels, or a zoom just under 1 would skip half.
static int32_t sample_step(const Camera *camera) {
    return (int32_t)ceilf(0.95F / camera->zoom);
}

MapcTileView tiles_in_sight(const Camera *camera, bool wait) {
    int32_t margin = 2 * sample_step(camera) + 1; // for the samples around the outermost pixels
    Vec2 corner = camera_to_map(camera, (Vec2){0, 0});
    MapcBox box = {(int32_t)floorf(corner.x) - margin, (int32_t)floorf(corner.y) - margin,
                   (int32_t)((float)camera->width / camera->zoom) + 2 * margin,
                   (int32_t)((float)camera->height / camera->zoom) + 2 * margin};
    return (MapcTileView){box, 1 / camera->zoom, wait};
}

bool location_buffer_update(LocationBuffer *buffer, const Camera *camera, const MapcTiles *tiles,
                            const MapcTileFrame *frame, const Shallows *shallows,
                            MapcWorkers *workers) {
    const Camera *last = &buffer->camera;
    if (!buffer->pixels || last->width != camera->width || last->height != camera->height) {
        free(buffer->pixels);
        buffer->pixels =
            calloc((size_t)camera->width * (size_t)camera->height, sizeof(LocationPixel));
        if (!buffer->pixels) {
            return false;
        }
    } else if (last->zoom == camera->zoom && last->middle.x == camera->middle.x &&
               last->middle.y == camera->middle.y && !(buffer->stand_ins && frame->came_count)) {
        return true;
    }
    buffer->camera = *camera;
    buffer->stand_ins = frame->stand_ins;
    // Where the budget allows only coarse tiles, the vote rounds off their steps too.
    float step = fmaxf((float)sample_step(camera), frame->coarsened ? (float)frame->step : 1);
    Vec2 first = camera_to_map(camera, (Vec2){0.5F, 0.5F});
    MapSampler sampler = {.camera = camera,
                          .tiles = tiles,
                          .shallows = shallows,
                          .pixels = buffer->pixels,
                          .patch = frame->step * mapc_tiles_usage(tiles).side,
                          .step = (int32_t)step,
                          .spacing = step * camera->zoom,
                          .origin = {(first.x - 0.5F) / step, (first.y - 0.5F) / step}};
    sampler.left = (int32_t)floorf(sampler.origin.x);
    sampler.span = (int32_t)((float)camera->width / sampler.spacing) + 4;
    mapc_workers_run(workers, (uint32_t)(camera->height + BAND_ROWS - 1) / BAND_ROWS, sample_band,
                     &sampler);
    return !atomic_load(&sampler.failed);
}
