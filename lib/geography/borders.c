#include "geography/borders.h"

#include "base/sort.h"
#include "geography/lines.h"
#include "geography/stitch.h"
#include "os/parallel.h"

enum { STITCHES_PER_TASK = 1024 };

typedef VEC(uint64_t) Ranks;

// All that stands for a location here is a run, counted from the batch's first.
struct BorderBatch {
    ShoreList shores;
    Lines lines;
    Ranks shore_ranks, line_ranks; // of their traces
    BorderPieces pieces;           // of the borders that leave a band
};

typedef struct {
    Arena *arena, *scratch; // its lists grow in `scratch`
    const TracedBatches *traced;
    uint32_t first_run;
    int32_t cuts[2]; // the y at which borders are cut off, above and below, or -1
    BorderBatch batch;
} BatchMaker;

static bool is_ground(const Bands *bands, uint32_t run) {
    return kind_is_ground(bands->kinds[bands->atlas->owners.runs.items[run].value]);
}

static bool is_cut(const BatchMaker *maker, Point tip) {
    return tip.y == maker->cuts[0] || tip.y == maker->cuts[1];
}

static void take_border(void *context, const Trace *found) {
    BatchMaker *maker = context;
    BorderBatch *batch = &maker->batch;
    const TracedBatches *traced = maker->traced;
    bool has_ground_on_left = is_ground(traced->bands, found->left);
    bool is_coast = has_ground_on_left != is_ground(traced->bands, found->right);
    if (!is_coast && !traced->wants_lines) {
        return;
    }
    Trace trace = *found;
    trace.left -= maker->first_run;
    trace.right -= maker->first_run;
    BorderPiece piece = {
        trace, {is_cut(maker, trace.corners[0]), is_cut(maker, trace.corners[trace.count - 1])}};
    if (piece.is_cut[0] || piece.is_cut[1]) {
        piece.trace.corners = arena_copy(maker->arena, trace.corners, trace.count, sizeof(Point));
        PUSH(maker->scratch, batch->pieces, piece);
        return;
    }
    uint64_t rank = trace_rank(&trace);
    if (traced->wants_lines) {
        lines_add_simplified(&batch->lines, &trace);
        PUSH(maker->scratch, batch->line_ranks, rank);
    }
    if (is_coast) {
        shores_cut(maker->arena, maker->scratch, &traced->shores, &trace, has_ground_on_left,
                   &batch->shores);
        while (batch->shore_ranks.count < batch->shores.count) {
            PUSH(maker->scratch, batch->shore_ranks, rank);
        }
    }
}

static BatchMaker begin_batch(Arena *arena, Arena *scratch, const TracedBatches *traced) {
    return (BatchMaker){arena, scratch, traced, .cuts = {-1, -1}, .batch.lines.arena = scratch};
}

static const BorderBatch *finish_batch(const BatchMaker *maker) {
    BorderBatch *batch = arena_copy(maker->arena, &maker->batch, 1, sizeof *batch);
    MOVE_TO(maker->arena, batch->shores);
    MOVE_TO(maker->arena, batch->lines.lines);
    MOVE_TO(maker->arena, batch->lines.points);
    MOVE_TO(maker->arena, batch->shore_ranks);
    MOVE_TO(maker->arena, batch->line_ranks);
    MOVE_TO(maker->arena, batch->pieces);
    return batch;
}

static const void *trace_band(Arena *arena, Arena *scratch, const void *context, RowBand band) {
    BatchMaker maker = begin_batch(arena, scratch, context);
    const RunMap *owners = &maker.traced->bands->atlas->owners;
    maker.first_run = band.first_run;
    maker.cuts[0] = band.top - 1;
    maker.cuts[1] = band.bottom < owners->bottom ? band.bottom : -1;
    trace_rows(scratch, owners, MAX(band.top - 1, 0), band.bottom, take_border, &maker);
    return finish_batch(&maker);
}

static uint64_t hash_settings(const void *context, RowBand band) {
    (void)band;
    const TracedBatches *traced = context;
    return 2 * traced->shores.longest + traced->wants_lines;
}

static uint32_t first_run_of(const TracedBatches *traced, uint32_t batch) {
    return batch < traced->bands->count ? band_at(traced->bands, batch).first_run : 0;
}

typedef struct {
    const TracedBatches *traced;
    Stitches stitches;
} StitchJob;

static void stitch_batch(void *context, Task task) {
    const StitchJob *job = context;
    const Bands *bands = job->traced->bands;
    BatchMaker maker = begin_batch(task.keep, task.scratch, job->traced);
    uint32_t first = task.index * STITCHES_PER_TASK;
    stitches_follow(task.scratch, &job->stitches, first,
                    MIN(first + STITCHES_PER_TASK, job->stitches.starts.count), take_border,
                    &maker);
    if (task.index == 0) {
        trace_seam(&bands->atlas->owners, take_border, &maker);
    }
    job->traced->batches[bands->count + task.index] = finish_batch(&maker);
}

TracedBatches borders_trace(Arena *arena, const Bands *bands, int32_t strait_reach,
                            bool wants_lines) {
    TracedBatches traced = {bands, shores_begin(bands->atlas, bands->kinds, strait_reach),
                            .wants_lines = wants_lines};
    const void **of_bands =
        bands_run(arena, bands, (BandJob){"borders", trace_band, hash_settings, &traced});
    Arena *scratch = arena_child(arena);
    BorderPieces pieces = {0};
    for (uint32_t i = 0; i < bands->count; i++) {
        uint32_t first_run = first_run_of(&traced, i);
        FOR_VALUES (piece, ((const BorderBatch *)of_bands[i])->pieces) {
            piece.trace.left += first_run;
            piece.trace.right += first_run;
            PUSH(scratch, pieces, piece);
        }
    }
    StitchJob job = {&traced, stitches_find(scratch, pieces)};
    uint32_t tasks = job.stitches.starts.count / STITCHES_PER_TASK + 1;
    traced.count = bands->count + tasks;
    traced.batches = NEW_RAW(arena, const BorderBatch *, traced.count);
    for (uint32_t i = 0; i < bands->count; i++) {
        traced.batches[i] = of_bands[i];
    }
    parallel_for(arena, bands->threads, tasks, stitch_batch, &job);
    arena_destroy(scratch);
    return traced;
}

// The shores or the lines of all batches, numbered through, by the ranks of their traces. Ties
// between straits go by that order, and a pack keeps it.
static Indexes order_by_rank(Arena *arena, const TracedBatches *traced, bool of_lines) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < traced->count; i++) {
        count +=
            (of_lines ? traced->batches[i]->line_ranks : traced->batches[i]->shore_ranks).count;
    }
    uint64_t *all = NEW_RAW(arena, uint64_t, count);
    for (uint32_t i = 0, at = 0; i < traced->count; i++) {
        Ranks ranks = of_lines ? traced->batches[i]->line_ranks : traced->batches[i]->shore_ranks;
        memcpy(all + at, ranks.items, ranks.count * sizeof *all);
        at += ranks.count;
    }
    return (Indexes){sort_by_key(arena, all, count), count, count};
}

Shores borders_gather_shores(Arena *arena, const TracedBatches *traced) {
    Arena *scratch = arena_child(arena);
    Indexes order = order_by_rank(scratch, traced, false);
    uint32_t *places = NEW_RAW(scratch, uint32_t, order.count);
    for (uint32_t i = 0; i < order.count; i++) {
        places[order.items[i]] = i;
    }
    Shores shores = traced->shores;
    shores.list = (ShoreList){NEW_RAW(arena, Shore, order.count), order.count, order.count};
    for (uint32_t i = 0; i < traced->count; i++) {
        const Run *runs = shores.atlas->owners.runs.items + first_run_of(traced, i);
        FOR_VALUES (shore, traced->batches[i]->shores) {
            shore.ground = runs[shore.ground].value;
            shore.water = runs[shore.water].value;
            shores.list.items[*places++] = shore;
        }
    }
    arena_destroy(scratch);
    return shores;
}

BorderLines borders_gather_lines(Arena *arena, const TracedBatches *traced) {
    const Atlas *atlas = traced->bands->atlas;
    Arena *scratch = arena_child(arena);
    Indexes order = order_by_rank(scratch, traced, true);
    size_t points = 0;
    for (uint32_t i = 0; i < traced->count; i++) {
        points += traced->batches[i]->lines.points.count;
    }
    Lines all = {arena, .lines.items = NEW_RAW(scratch, BorderLine, order.count),
                 .points.items = NEW_RAW(arena, Point, points)};
    for (uint32_t i = 0; i < traced->count; i++) {
        const Run *runs = atlas->owners.runs.items + first_run_of(traced, i);
        const Lines *own = &traced->batches[i]->lines;
        FOR_VALUES (line, own->lines) {
            all.lines.items[all.lines.count++] =
                (BorderLine){runs[line.left].value, runs[line.right].value,
                             all.points.count + line.first, line.count};
        }
        memcpy(all.points.items + all.points.count, own->points.items,
               own->points.count * sizeof(Point));
        all.points.count += own->points.count;
    }
    BorderLines lines = lines_finish(&all, order.items, atlas->counts[LEVEL_LOCATION]);
    arena_destroy(scratch);
    return lines;
}

Shores borders_find_shores(Arena *arena, const Bands *bands, int32_t strait_reach) {
    TracedBatches traced = borders_trace(arena, bands, strait_reach, false);
    return borders_gather_shores(arena, &traced);
}
