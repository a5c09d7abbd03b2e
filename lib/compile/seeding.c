#include "compile/seeding.h"

#include "base/hash.h"
#include "base/parallel.h"
#include "base/sort.h"
#include "compile/barriers.h"
#include "compile/draw.h"
#include "compile/quotas.h"
#include "compile/relax.h"
#include "compile/survivors.h"
#include "compile/thin.h"

static uint32_t count_redrawn(const Plot *plot) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < plot->seeds.count; i++) {
        count += plot->seeds.items[i].redrawn;
    }
    return count;
}

static Room find_room(Arena *arena, const Plot *plot) {
    const RunMap *cells = plot->seeds.count ? &plot->cells : &plot->piece->shape;
    Room room = {.pixels = runmap_begin(arena, cells->canvas, cells->top,
                                        cells->bottom - cells->top, cells->runs.count),
                 .mass = plot->seeds.count ? 0 : plot->piece->mass};
    for (uint32_t i = 0; i < plot->seeds.count; i++) {
        const Seed *seed = &plot->seeds.items[i];
        room.mass += seed->has_room || seed->redrawn ? seed->mass : 0;
        room.seeds += seed->has_room && !seed->redrawn;
    }
    for (int32_t y = cells->top; y < cells->bottom; y++) {
        for (uint32_t i = runmap_row(cells, y); i < runmap_row(cells, y + 1); i++) {
            Run run = cells->runs.items[i];
            const Seed *seed = plot->seeds.count ? &plot->seeds.items[run.value] : NULL;
            if (!seed || seed->has_room || seed->redrawn) {
                // Much of an outgrown cell was never its location's ground.
                uint32_t origin = seed && !seed->outgrown ? seed->record : NONE;
                runmap_add(arena, &room.pixels, run.x0, run.x1, origin);
            }
        }
        runmap_end_row(&room.pixels);
    }
    return room;
}

static void replace_redrawn(Plot *plot) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < plot->seeds.count; i++) {
        if (!plot->seeds.items[i].redrawn) {
            plot->seeds.items[kept++] = plot->seeds.items[i];
        }
    }
    plot->add += plot->seeds.count - kept;
    plot->seeds.count = kept;
}

void seeding_revise(Arena *arena, Arena *scratch, Plot *plot, uint64_t salt) {
    thin_seeds(arena, scratch, plot);
    if (plot->add + count_redrawn(plot) == 0) {
        return;
    }
    if (plot->seeds.count == 0 && plot->add == 1) {
        // A lone seed ends in the middle wherever it starts.
        const RunMap *shape = &plot->piece->shape;
        Point first = {shape->runs.items[0].x0, shape->top};
        PUSH(arena, plot->seeds, (Seed){.center = first, .record = NONE, .origin = NONE});
        plot->add = 0;
    } else {
        Room room = find_room(scratch, plot);
        replace_redrawn(plot);
        draw_seeds(arena, scratch, plot, &room, salt);
    }
    relax_new_seeds(scratch, plot);
    plot_grow(arena, scratch, plot);
}

typedef struct {
    const Brief *brief;
    Plot *plots;
    const uint32_t *order;
} Work;

static void grow_survivors(void *context, Task task) {
    const Work *work = context;
    Plot *plot = &work->plots[work->order[task.index]];
    if (plot->seeds.count) {
        plot_grow(task.keep, task.scratch, plot);
    }
}

static void revise(void *context, Task task) {
    const Work *work = context;
    Plot *plot = &work->plots[work->order[task.index]];
    uint64_t salt = (uint64_t)work->brief->map->seed;
    if (count_redrawn(plot)) {
        // The same dice would give the same places again.
        salt = hash_number(work->brief->ledger->history.revisions.count, salt);
    }
    seeding_revise(task.keep, task.scratch, plot, salt);
}

// An ocean that starts last would keep one thread busy after the others are done.
static uint32_t *largest_first(Arena *arena, const Pieces *pieces) {
    uint64_t *keys = NEW_RAW(arena, uint64_t, pieces->count);
    for (uint32_t i = 0; i < pieces->count; i++) {
        keys[i] = ~(uint64_t)pieces->items[i].pixels;
    }
    return sort_by_key(arena, keys, pieces->count);
}

static Landscape *find_landscape(Arena *arena, const Brief *brief) {
    const Fixed *corner = brief->ledger->frame.origin;
    Point origin = {(int32_t)round_div(corner[0], FIXED_ONE),
                    (int32_t)round_div(corner[1], FIXED_ONE)};
    Landscape *landscape = NEW(arena, Landscape, 1);
    landscape->noise = brief->map->wander ? wander_noise(arena, brief->map->wander, origin) : NULL;
    landscape->barriers = barriers_find(arena, brief->surface, brief->threads);
    return landscape;
}

Plot *seeding_run(Arena *arena, const Brief *brief, const Divisions *divisions,
                  const Pieces *pieces, const Overrides *overrides, Survey *survey,
                  Diagnostics *diags) {
    Work work = {brief, NEW(arena, Plot, pieces->count), largest_first(arena, pieces)};
    const Landscape *landscape = find_landscape(arena, brief);
    for (uint32_t i = 0; i < pieces->count; i++) {
        work.plots[i] = (Plot){.piece = &pieces->items[i], .landscape = landscape};
    }
    survivors_plant(arena, brief, divisions, pieces, overrides, work.plots, survey->fates);
    parallel_for(arena, brief->threads, pieces->count, grow_survivors, &work);
    quotas_plan(arena, brief, divisions, pieces, work.plots, survey, diags);
    progress_report(brief->progress, "drawing new locations", 45);
    parallel_for(arena, brief->threads, pieces->count, revise, &work);
    return work.plots;
}
