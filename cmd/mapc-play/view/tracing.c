// The map is sampled on a grid about as fine as the window's. The four samples around a window
// pixel vote for their locations by nearness, which rounds off the steps of the map's pixels, and
// the winner's margin tells how far off its border is.
#include "view/tracing.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { BAND_ROWS = 48, CHUNK = 1024 };

typedef struct {
    uint32_t location;
    float shallow;
} Sample;

typedef struct {
    const Camera *camera;
    const MapcPack *pack;
    const Shore *shore;
    Traced *pixels;
    int32_t step;       // map pixels from one sample to the next
    float spacing;      // the same in window pixels
    Spot origin;        // the first window pixel, in samples
    int32_t left, span; // the columns of samples that are in sight
    atomic_bool failed;
} Trace;

static void sample_row(const Trace *trace, int32_t row, Sample *samples) {
    MapcInfo map = trace->camera->map;
    uint32_t off_map = mapc_count(trace->pack, MAPC_LOCATION);
    int32_t y = row * trace->step;
    uint32_t chunk[CHUNK];
    int32_t start = -CHUNK;
    for (int32_t i = 0; i < trace->span; i++) {
        int32_t x = (trace->left + i) * trace->step;
        if (map.wrap && (x < 0 || x >= map.width)) {
            x = (x % map.width + map.width) % map.width;
        }
        if (x < 0 || y < 0 || x >= map.width || y >= map.height) {
            samples[i] = (Sample){off_map, 0};
            continue;
        }
        if (x < start || x >= start + CHUNK) {
            start = x;
            mapc_decode(trace->pack, (MapcBox){x, y, CHUNK, 1}, chunk, CHUNK);
        }
        samples[i] = (Sample){chunk[x - start], shore_at(trace->shore, x, y)};
    }
}

static Traced vote(const Sample *above, const Sample *below, Spot at, float spacing) {
    uint32_t corners[4] = {above[0].location, above[1].location, below[0].location,
                           below[1].location};
    float weights[4] = {(1 - at.x) * (1 - at.y), at.x * (1 - at.y), (1 - at.x) * at.y, at.x * at.y};
    float shallow = above[0].shallow * weights[0] + above[1].shallow * weights[1] +
                    below[0].shallow * weights[2] + below[1].shallow * weights[3];
    Traced traced = {corners[0], corners[0], FAR_FROM_EDGE, (uint8_t)shallow};
    if (corners[0] == corners[1] && corners[0] == corners[2] && corners[0] == corners[3]) {
        return traced;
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
            traced.beyond = traced.location;
            traced.location = corners[i];
        } else if (votes > second && corners[i] != traced.location) {
            second = votes;
            traced.beyond = corners[i];
        }
    }
    float edge = (first - second) / 2 * spacing * EDGE_UNIT;
    traced.edge = edge < FAR_FROM_EDGE ? (uint8_t)edge : FAR_FROM_EDGE;
    return traced;
}

static void trace_band(void *context, uint32_t band, uint32_t worker) {
    (void)worker;
    Trace *trace = context;
    const Camera *camera = trace->camera;
    Sample *rows = calloc(2 * (size_t)trace->span, sizeof *rows);
    if (!rows) {
        atomic_store(&trace->failed, true);
        return;
    }
    Sample *above = rows;
    Sample *below = rows + trace->span;
    float pitch = 1 / trace->spacing;
    int32_t sampled = INT32_MIN; // the row in `above`
    int32_t top = (int32_t)band * BAND_ROWS;
    for (int32_t y = top; y < top + BAND_ROWS && y < camera->height; y++) {
        float down = trace->origin.y + (float)y * pitch;
        int32_t row = (int32_t)floorf(down);
        if (row == sampled + 1) {
            Sample *spare = above;
            above = below;
            below = spare;
        } else if (row != sampled) {
            sample_row(trace, row, above);
        }
        if (row != sampled) {
            sample_row(trace, row + 1, below);
        }
        sampled = row;
        Traced *line = trace->pixels + (size_t)y * (size_t)camera->width;
        for (int32_t x = 0; x < camera->width; x++) {
            float across = trace->origin.x - (float)trace->left + (float)x * pitch;
            int32_t column = (int32_t)across;
            line[x] = vote(above + column, below + column,
                           (Spot){across - (float)column, down - (float)row}, trace->spacing);
        }
    }
    free(rows);
}

bool tracing_update(Tracing *tracing, const Camera *camera, const MapcPack *pack,
                    const Shore *shore, MapcWorkers *workers) {
    const Camera *last = &tracing->camera;
    if (!tracing->pixels || last->width != camera->width || last->height != camera->height) {
        free(tracing->pixels);
        tracing->pixels = calloc((size_t)camera->width * (size_t)camera->height, sizeof(Traced));
        if (!tracing->pixels) {
            return false;
        }
    } else if (last->zoom == camera->zoom && last->middle.x == camera->middle.x &&
               last->middle.y == camera->middle.y) {
        return true;
    }
    tracing->camera = *camera;
    float step = ceilf(0.95F / camera->zoom);
    Spot first = camera_to_map(camera, (Spot){0.5F, 0.5F});
    Trace trace = {.camera = camera,
                   .pack = pack,
                   .shore = shore,
                   .pixels = tracing->pixels,
                   .step = (int32_t)step,
                   .spacing = step * camera->zoom,
                   .origin = {(first.x - 0.5F) / step, (first.y - 0.5F) / step}};
    trace.left = (int32_t)floorf(trace.origin.x);
    trace.span = (int32_t)((float)camera->width / trace.spacing) + 4;
    mapc_workers_run(workers, (uint32_t)(camera->height + BAND_ROWS - 1) / BAND_ROWS, trace_band,
                     &trace);
    return !atomic_load(&trace.failed);
}
