#include "compile/seeds/seeds.h"

#include "base/hash.h"
#include "base/limits.h"
#include "base/sort.h"
#include "compile/seeds/steps.h"
#include "os/parallel.h"

static Room find_room(Arena *arena, const SeededPiece *seeded) {
    const RunMap *cells = &seeded->cells;
    const Record **origins = NEW(arena, const Record *, MAX(seeded->seeds.count, 1));
    if (!seeded->seeds.count) {
        return (Room){seeded->piece->shape, origins, .mass = seeded->piece->mass};
    }
    Room room = {runmap_begin_like(arena, cells, cells->runs.count), .origins = origins};
    for (uint32_t i = 0; i < seeded->seeds.count; i++) {
        const Seed *seed = &seeded->seeds.items[i];
        room.mass += seed->has_room || seed->redrawn ? seed->mass : 0;
        room.seeds += seed->has_room && !seed->redrawn;
        // Much of an outgrown cell was never its location's ground.
        origins[i] = seed->outgrown ? NULL : seed->record;
    }
    for (int32_t y = cells->top; y < cells->bottom; y++) {
        FOR_RUNS (run, cells, y) {
            const Seed *seed = &seeded->seeds.items[run->value];
            if (seed->has_room || seed->redrawn) {
                runmap_add(arena, &room.pixels, run->x0, run->x1, run->value);
            }
        }
        runmap_end_row(&room.pixels);
    }
    return room;
}

static void replace_redrawn(SeededPiece *seeded) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < seeded->seeds.count; i++) {
        if (!seeded->seeds.items[i].redrawn) {
            seeded->seeds.items[kept++] = seeded->seeds.items[i];
        }
    }
    seeded->add += seeded->seeds.count - kept;
    seeded->seeds.count = kept;
}

static void plant_lone_seed(Arena *arena, Arena *scratch, SeededPiece *seeded) {
    PUSH(arena, seeded->seeds, (Seed){.center = middle_of(scratch, seeded->piece, seeded->style)});
    seeded->add = 0;
}

// Carries out a piece's plan and its redraws, and grows it. It is grown already, or has no seeds.
static void seeds_revise(Arena *arena, Arena *scratch, SeededPiece *seeded, uint64_t salt) {
    thin_seeds(arena, scratch, seeded);
    bool has_new_pin = false;
    FOR_VALUES (entry, seeded->entries) {
        has_new_pin |= entry->pin && !entry->record;
    }
    if (seeded->seeds.count == 0 && seeded->add == 1 && !has_new_pin) {
        plant_lone_seed(arena, scratch, seeded);
        seeded_grow(arena, scratch, seeded);
    } else if (seeded->seeds.count == 0 && seeded->add && !seeded->style->as_released) {
        bare_ground_draw(arena, scratch, seeded, salt);
    } else if (seeded->add + seeded_count_redrawn(seeded) || has_new_pin) {
        Room room = find_room(scratch, seeded);
        replace_redrawn(seeded);
        gazetteer_seed_pins(arena, seeded);
        if (seeded->add) {
            draw_seeds(arena, scratch, seeded, &room, salt);
        }
        relax_new_seeds(scratch, seeded);
        seeded_grow(arena, scratch, seeded);
    }
    gazetteer_separate(arena, scratch, seeded);
}

typedef struct {
    SeedSources sources;
    SeededPiece *seeded;
    const uint32_t *order;
} SeedJob;

static void plant_painted(Task task, SeededPiece *seeded) {
    const MatchedRow *row = seeded->piece->painted;
    if (row->record && runmap_find(&seeded->piece->shape, row->record->facts.center) != NONE) {
        PUSH(task.keep, seeded->seeds, (Seed){.center = row->record->facts.center});
    } else {
        plant_lone_seed(task.keep, task.scratch, seeded);
    }
    seeded->seeds.items[0].record = row->record;
    seeded->seeds.items[0].origin = row->origin;
    seeded->seeds.items[0].is_annex = true;
}

static void grow_kept(void *context, Task task) {
    const SeedJob *job = context;
    SeededPiece *seeded = &job->seeded[job->order[task.index]];
    const KeptPiece *kept = job->sources.kept.pieces;
    if (seeded->piece->painted && seeded->seeds.count) {
        held_cells_paint(task.keep, task.scratch, &kept[seeded->piece->index], seeded);
    } else if (seeded->piece->painted) {
        plant_painted(task, seeded);
        seeded_grow(task.keep, task.scratch, seeded);
    } else if (kept && kept[seeded->piece->index].parts.count && !seeded->is_sliver) {
        kept_cells_make(task.keep, task.scratch, &job->sources, seeded);
    } else if (seeded->seeds.count) {
        seeded_grow(task.keep, task.scratch, seeded);
    }
    if (seeded->seeds.count) {
        gazetteer_note_best(seeded);
        demand_note_weights(seeded);
    }
}

static bool needs_revising(const CompileInput *input, const SeededPiece *seeded) {
    return seeded->add || seeded->remove || seeded->entries.count || input->redraw.count ||
           seeded->style->has_restyled;
}

static void revise(void *context, Task task) {
    const SeedJob *job = context;
    SeededPiece *seeded = &job->seeded[job->order[task.index]];
    if (!needs_revising(job->sources.input, seeded)) {
        return;
    }
    uint64_t salt = (uint64_t)job->sources.input->map->seed;
    if (seeded_count_redrawn(seeded)) {
        // The same dice would give the same places again.
        salt = hash_number(ledger_history(job->sources.input->ledger)->revisions.count, salt);
    }
    if (seeded->kept.runs.count) {
        kept_cells_revise(task.keep, task.scratch, seeded, salt);
    } else if (!seeded->is_sliver) {
        seeds_revise(task.keep, task.scratch, seeded, salt);
    }
}

// An ocean that starts last would keep one thread busy after the others are done. The many small
// pieces stay in the order in which they lie in memory.
static uint32_t *largest_first(Arena *arena, const Pieces *pieces) {
    enum { SMALL_PARTS = 2048 }; // of the canvas
    int64_t small = (int64_t)pieces->map.canvas.width * pieces->map.canvas.height / SMALL_PARTS;
    uint64_t *keys = NEW_RAW(arena, uint64_t, pieces->count);
    for (uint32_t i = 0; i < pieces->count; i++) {
        keys[i] = (uint64_t)(MAX_PIXELS - MAX(pieces->items[i].pixels, small));
    }
    return sort_by_key(arena, keys, pieces->count);
}

static bool check_total(const CompileInput *input, const SeededPiece *seeded, uint32_t count,
                        Diagnostics *diags) {
    uint64_t total = 0;
    for (uint32_t i = 0; i < count; i++) {
        total += seeded_planned(&seeded[i]);
    }
    if (total > MAX_RECORDS) {
        diag_error(diags, DIAG_TOO_MANY_LOCATIONS, input->map->counts_where,
                   "the map would have %llu locations, and the limit is %d",
                   (unsigned long long)total, MAX_RECORDS);
        diag_hint(diags, "lower the counts and targets, or raise \"min_pixels\"");
    }
    return total <= MAX_RECORDS;
}

static bool *find_planted(Arena *arena, const Ledger *ledger, const SeededPiece *seeded,
                          uint32_t count) {
    bool *planted = NEW(arena, bool, ledger_record_count(ledger));
    for (uint32_t i = 0; i < count; i++) {
        FOR_EACH (seed, seeded[i].seeds) {
            if (seed->record) {
                planted[seed->record->index] = true;
            }
        }
    }
    return planted;
}

Seeding seeds_grow(Arena *arena, const CompileInput *input, const Divisions *divisions,
                   const Pieces *pieces, const Slivers *slivers, FixedSeeds fixed, KeptGround kept,
                   Diagnostics *diags) {
    SeededPiece *seeded = NEW_RAW(arena, SeededPiece, pieces->count);
    for (uint32_t i = 0; i < pieces->count; i++) {
        seeded[i] =
            (SeededPiece){&pieces->items[i], pieces->style, .is_sliver = slivers->is_sliver[i]};
        // Mostly each part gets a seed.
        if (kept.pieces && !seeded[i].is_sliver) {
            seeded[i].seeds.capacity = kept.pieces[i].parts.count;
            seeded[i].seeds.items = NEW_RAW(arena, Seed, seeded[i].seeds.capacity);
        }
    }
    kept_seeds_plant(arena, input, pieces, fixed, kept, seeded);
    held_seeds_plant(arena, pieces, kept, seeded);
    SeedJob job = {{input, fixed, kept}, seeded, largest_first(arena, pieces)};
    parallel_for(arena, input->threads, pieces->count, grow_kept, &job);
    const bool *planted = find_planted(arena, input->ledger, seeded, pieces->count);
    Quotas quotas = quotas_plan(arena, input, divisions, pieces, seeded, diags);
    if (!check_total(input, seeded, pieces->count, diags)) {
        return (Seeding){0};
    }
    progress_report(input->progress, "drawing new locations", 45);
    parallel_for(arena, input->threads, pieces->count, revise, &job);
    return (Seeding){seeded, planted, quotas, kept};
}
