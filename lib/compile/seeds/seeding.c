#include "compile/seeds/seeding.h"

#include "base/hash.h"
#include "base/limits.h"
#include "base/sort.h"
#include "compile/seeds/draw.h"
#include "compile/seeds/quotas.h"
#include "compile/seeds/relax.h"
#include "compile/seeds/survivors.h"
#include "compile/seeds/thin.h"
#include "compile/seeds/towns.h"
#include "compile/shapes/barriers.h"
#include "os/parallel.h"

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

// It ends in the middle wherever it starts.
static void plant_lone_seed(Arena *arena, Arena *scratch, Plot *plot) {
    PUSH(arena, plot->seeds,
         (Seed){.center = piece_heart(plot->piece), .record = NONE, .origin = NONE});
    plot->add = 0;
    relax_new_seeds(scratch, plot);
}

void seeding_revise(Arena *arena, Arena *scratch, Plot *plot, uint64_t salt) {
    thin_seeds(arena, scratch, plot);
    bool has_new_pin = false;
    for (uint32_t i = 0; i < plot->sights.count; i++) {
        has_new_pin |= plot->sights.items[i]->pin && plot->sights.items[i]->record == NONE;
    }
    if (plot->seeds.count == 0 && plot->add == 1 && !has_new_pin) {
        plant_lone_seed(arena, scratch, plot);
        plot_grow(arena, scratch, plot);
    } else if (plot->add + count_redrawn(plot) || has_new_pin) {
        Room room = find_room(scratch, plot);
        replace_redrawn(plot);
        towns_plant_pins(arena, plot);
        if (plot->add) {
            draw_seeds(arena, scratch, plot, &room, salt);
        }
        relax_new_seeds(scratch, plot);
        plot_grow(arena, scratch, plot);
    }
    towns_separate(arena, scratch, plot);
}

typedef struct {
    const Brief *brief;
    const Roster *roster;
    Plot *plots;
    const uint32_t *order;
} Work;

static void plant_painted(const Work *work, Task task, Plot *plot) {
    ptrdiff_t row = plot->piece->painted - work->roster->surface.rows.items;
    uint32_t record = work->roster->record_of[row];
    const Facts *facts = record == NONE ? NULL : &ledger_record(work->brief->ledger, record)->facts;
    if (facts && runmap_find(&plot->piece->shape, facts->center) != NONE) {
        PUSH(task.keep, plot->seeds, (Seed){.center = facts->center});
    } else {
        plant_lone_seed(task.keep, task.scratch, plot);
    }
    plot->seeds.items[0].record = record;
    plot->seeds.items[0].origin = work->roster->origin_of[row];
}

static void grow_survivors(void *context, Task task) {
    const Work *work = context;
    Plot *plot = &work->plots[work->order[task.index]];
    if (plot->piece->painted) {
        plant_painted(work, task, plot);
    }
    if (plot->seeds.count) {
        plot_grow(task.keep, task.scratch, plot);
        towns_note(plot);
    }
}

static void revise(void *context, Task task) {
    const Work *work = context;
    Plot *plot = &work->plots[work->order[task.index]];
    uint64_t salt = (uint64_t)work->brief->map->seed;
    if (count_redrawn(plot)) {
        // The same dice would give the same places again.
        salt = hash_number(ledger_history(work->brief->ledger)->revisions.count, salt);
    }
    if (plot->piece->solid) {
        seeding_revise(task.keep, task.scratch, plot, salt);
    }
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
    const Fixed *corner = ledger_frame(brief->ledger)->origin;
    Point origin = {(int32_t)round_div(corner[0], FIXED_ONE),
                    (int32_t)round_div(corner[1], FIXED_ONE)};
    Landscape *landscape = NEW(arena, Landscape, 1);
    landscape->noise = brief->map->wander ? noise_create(arena, brief->map->wander, origin) : NULL;
    landscape->barriers = barriers_find(arena, brief->surface, brief->threads);
    landscape->memo = brief->memo;
    landscape->hash =
        runmap_hash(&landscape->barriers, hash_pixel(origin.x, origin.y, brief->map->wander));
    return landscape;
}

static bool check_total(const Brief *brief, const Plot *plots, uint32_t count, Diagnostics *diags) {
    uint64_t total = 0;
    for (uint32_t i = 0; i < count; i++) {
        total += plot_planned(&plots[i]);
    }
    if (total > MAX_RECORDS) {
        diag_error(diags, "too-many-locations", brief->map->counts_where,
                   "the map would have %llu locations, and the limit is %d",
                   (unsigned long long)total, MAX_RECORDS);
        diag_hint(diags, "lower the counts and targets, or raise \"min_pixels\"");
    }
    return total <= MAX_RECORDS;
}

Plot *seeding_run(Arena *arena, const Brief *brief, const Divisions *divisions,
                  const Pieces *pieces, const Settlers *settlers, Survey *survey,
                  Diagnostics *diags) {
    Work work = {brief, settlers->roster, NEW(arena, Plot, pieces->count),
                 largest_first(arena, pieces)};
    const Landscape *landscape = find_landscape(arena, brief);
    for (uint32_t i = 0; i < pieces->count; i++) {
        work.plots[i] = (Plot){.piece = &pieces->items[i], .landscape = landscape};
    }
    survivors_plant(arena, brief, divisions, pieces, settlers, work.plots, survey->fates);
    parallel_for(arena, brief->threads, pieces->count, grow_survivors, &work);
    quotas_plan(arena, brief, divisions, pieces, work.plots, survey, diags);
    if (!check_total(brief, work.plots, pieces->count, diags)) {
        return NULL;
    }
    progress_report(brief->progress, "drawing new locations", 45);
    parallel_for(arena, brief->threads, pieces->count, revise, &work);
    return work.plots;
}
