#include "model/row_bands.h"

#include "os/parallel.h"

#include <string.h>

enum { MOST_ROW_BANDS = 16, LEAST_ROWS = 256 };

typedef struct {
    const RowBands *bands;
    int32_t count;
    RunMap parts[MOST_ROW_BANDS];
} RowBandJob;

static int32_t top_of(const RowBandJob *job, int32_t band) {
    return job->bands->top + (job->bands->bottom - job->bands->top) * band / job->count;
}

static void fill_band(void *context, Task task) {
    RowBandJob *job = context;
    // A copy, since the threads would fight over the cache line that two bands share.
    RunMap band = job->parts[task.index];
    job->bands->fill(job->bands->context, task.keep, &band, top_of(job, (int32_t)task.index + 1));
    job->parts[task.index] = band;
}

// Each band writes to its own stretch of the finished map's runs, unless it outgrows that.
RunMap row_bands_make(Arena *arena, Arena *scratch, const RowBands *bands, int threads) {
    int32_t rows = bands->bottom - bands->top;
    RowBandJob job = {bands, .count = MIN(rows / LEAST_ROWS + 1, MOST_ROW_BANDS)};
    uint32_t starts[MOST_ROW_BANDS + 1] = {0};
    for (int32_t i = 0; i < job.count; i++) {
        starts[i + 1] =
            starts[i] + bands->foresee(bands->context, top_of(&job, i), top_of(&job, i + 1));
    }
    RunMap map = runmap_begin(arena, bands->canvas, bands->top, rows, starts[job.count]);
    for (int32_t i = 0; i < job.count; i++) {
        int32_t top = top_of(&job, i);
        job.parts[i] = runmap_begin(scratch, bands->canvas, top, top_of(&job, i + 1) - top, 0);
        job.parts[i].runs.items = map.runs.items + starts[i];
        job.parts[i].runs.capacity = starts[i + 1] - starts[i];
    }
    parallel_for(scratch, threads, (uint32_t)job.count, fill_band, &job);
    uint32_t total = 0;
    bool fits = true;
    for (int32_t i = 0; i < job.count; i++) {
        total += job.parts[i].runs.count;
        fits &= total <= starts[i + 1];
    }
    if (!fits) {
        map.runs.items = NEW_RAW(arena, Run, total);
        map.runs.capacity = total;
    }
    for (const RunMap *part = job.parts; part < job.parts + job.count; part++) {
        uint32_t start = map.runs.count;
        if (part->runs.items != map.runs.items + start) {
            memmove(map.runs.items + start, part->runs.items, part->runs.count * sizeof(Run));
        }
        for (; map.bottom < part->bottom; runmap_end_row(&map)) {
            map.runs.count = start + runmap_row(part, map.bottom + 1);
        }
    }
    return map;
}
