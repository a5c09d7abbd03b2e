// The map is sampled on a grid about as fine as the window's. The four samples around a window
// pixel vote for their locations by nearness, which rounds off the steps of the map's pixels, and
// the winner's margin tells how far off its border is.
#include "view/location_buffer.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { CHUNK = 1024 }; // map pixels decoded at a time, on the stack

typedef struct {
    uint32_t location;
    float shallow;
} MapSample;

typedef struct {
    const Camera *camera;
    const MapcPack *pack;
    const Shallows *shallows;
    LocationPixel *pixels;
    int32_t step;       // map pixels from one sample to the next
    float spacing;      // the same in window pixels
    Vec2 origin;        // the first window pixel, in samples
    int32_t left, span; // the columns of samples that are in sight
    atomic_bool failed;
} MapSampler;

static void sample_row(const MapSampler *sampler, int32_t row, MapSample *samples) {
    MapcInfo map = sampler->camera->map;
    uint32_t off_map = mapc_count(sampler->pack, MAPC_LOCATION);
    int32_t y = row * sampler->step;
    uint32_t chunk[CHUNK];
    int32_t start = -CHUNK;
    for (int32_t i = 0; i < sampler->span; i++) {
        int32_t x = (sampler->left + i) * sampler->step;
        if (map.wrap && (x < 0 || x >= map.width)) {
            x = (x % map.width + map.width) % map.width;
        }
        if (x < 0 || y < 0 || x >= map.width || y >= map.height) {
            samples[i] = (MapSample){off_map, 0};
            continue;
        }
        if (x < start || x >= start + CHUNK) {
            start = x;
            mapc_decode(sampler->pack, (MapcBox){x, y, CHUNK, 1}, chunk, CHUNK);
        }
        samples[i] = (MapSample){chunk[x - start], shallows_at(sampler->shallows, x, y)};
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

bool location_buffer_update(LocationBuffer *buffer, const Camera *camera, const MapcPack *pack,
                            const Shallows *shallows, MapcWorkers *workers) {
    const Camera *last = &buffer->camera;
    if (!buffer->pixels || last->width != camera->width || last->height != camera->height) {
        free(buffer->pixels);
        buffer->pixels =
            calloc((size_t)camera->width * (size_t)camera->height, sizeof(LocationPixel));
        if (!buffer->pixels) {
            return false;
        }
    } else if (last->zoom == camera->zoom && last->middle.x == camera->middle.x &&
               last->middle.y == camera->middle.y) {
        return true;
    }
    buffer->camera = *camera;
    // Samples may be a little closer than window pixels, or a zoom just under 1 would skip half.
    float step = ceilf(0.95F / camera->zoom);
    Vec2 first = camera_to_map(camera, (Vec2){0.5F, 0.5F});
    MapSampler sampler = {.camera = camera,
                          .pack = pack,
                          .shallows = shallows,
                          .pixels = buffer->pixels,
                          .step = (int32_t)step,
                          .spacing = step * camera->zoom,
                          .origin = {(first.x - 0.5F) / step, (first.y - 0.5F) / step}};
    sampler.left = (int32_t)floorf(sampler.origin.x);
    sampler.span = (int32_t)((float)camera->width / sampler.spacing) + 4;
    mapc_workers_run(workers, (uint32_t)(camera->height + BAND_ROWS - 1) / BAND_ROWS, sample_band,
                     &sampler);
    return !atomic_load(&sampler.failed);
}
