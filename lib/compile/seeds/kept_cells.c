// Makes a piece's cells from the ledger's outlines. Only the ground that they leave is grown.
#include "compile/seeds/steps.h"

void kept_cells_recenter(Arena *scratch, SeededPiece *seeded) {
    CellGroups groups = {0};
    for (uint32_t i = 0; i < seeded->seeds.count; i++) {
        Seed *seed = &seeded->seeds.items[i];
        if (seed->lost_center) {
            groups = groups.items ? groups : cell_groups_cut(scratch, seeded, NULL);
            seed->center = middle_of(scratch, groups.items[i].piece, seeded->style);
            seed->stepped = true;
            seed->lost_center = false;
        }
    }
}

typedef VEC(Seed) Seeds;

// Takes the seeds that have no kept ground out of the piece.
static Seeds take_groundless(Arena *arena, SeededPiece *seeded) {
    Seeds taken = {0};
    uint32_t count = seeded->seeds.count;
    seeded->seeds.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        Seed seed = seeded->seeds.items[i];
        if (seed.kept_pixels) {
            seeded->seeds.items[seeded->seeds.count++] = seed;
        } else {
            PUSH(arena, taken, seed);
        }
    }
    return taken;
}

void kept_cells_hold(SeededPiece *seeded) {
    seeded->kept = seeded->cells;
    FOR_EACH (seed, seeded->seeds) {
        seed->kept_pixels = seed->pixels;
    }
}

// One to a cell. The others stay in `waiting`.
static void cut_round(Arena *arena, Arena *scratch, SeededPiece *seeded, Seeds *waiting) {
    CellGroups groups = cell_groups_cut(scratch, seeded, NULL);
    uint32_t count = waiting->count;
    bool *is_cut = NEW(scratch, bool, seeded->seeds.count);
    waiting->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        Seed seed = waiting->items[i];
        uint32_t cell = runmap_at(&seeded->cells, seed.center);
        if (is_cut[cell]) {
            waiting->items[waiting->count++] = seed;
            continue;
        }
        Arena *trials = arena_child(scratch);
        cell_cut(scratch, trials, &groups.items[cell], &seed);
        arena_destroy(trials);
        is_cut[cell] = true;
    }
    cell_groups_paste(arena, scratch, &groups, seeded);
}

// Each cell has its rounds by itself, since a crowd of seeds in one may take many. Returns those
// that stand on no kept ground.
static Seeds cut_for_seeds(Arena *arena, Arena *scratch, SeededPiece *seeded, Seeds waiting) {
    Seeds *in_cell = NEW(scratch, Seeds, seeded->seeds.count);
    Seeds elsewhere = {0};
    FOR_VALUES (seed, waiting) {
        uint32_t cell = runmap_at(&seeded->kept, seed.center);
        Seeds *list = cell == NONE ? &elsewhere : &in_cell[cell];
        PUSH(scratch, *list, seed);
    }
    if (elsewhere.count == waiting.count) {
        return elsewhere;
    }
    seeded->cells = seeded->kept;
    seeded_measure(seeded);
    CellGroups groups = cell_groups_cut(scratch, seeded, NULL);
    Arena *round = arena_child(scratch);
    for (uint32_t i = 0; i < groups.shapes.count; i++) {
        for (; in_cell[i].count; arena_reset(round)) {
            cut_round(scratch, round, &groups.items[i], &in_cell[i]);
        }
    }
    arena_destroy(round);
    cell_groups_paste(arena, scratch, &groups, seeded);
    kept_cells_hold(seeded);
    return elsewhere;
}

void kept_cells_fill(Arena *arena, Arena *scratch, SeededPiece *seeded) {
    Seeds waiting = take_groundless(scratch, seeded);
    if (waiting.count) {
        waiting = cut_for_seeds(arena, scratch, seeded, waiting);
    }
    int64_t kept_pixels = 0;
    FOR_EACH (seed, seeded->seeds) {
        kept_pixels += seed->kept_pixels;
    }
    FOR_VALUES (seed, waiting) {
        PUSH(arena, seeded->seeds, seed);
    }
    if (kept_pixels < seeded->piece->pixels) {
        seeded_grow(arena, scratch, seeded);
    } else {
        seeded->cells = seeded->kept;
        seeded_measure(seeded);
    }
}

RunMap kept_cells_renumber(Arena *arena, const RunMap *parts, const uint32_t *cell_of) {
    RunMap cells = runmap_begin_like(arena, parts, parts->runs.count);
    for (int32_t y = parts->top; y < parts->bottom; y++, runmap_end_row(&cells)) {
        FOR_RUNS (run, parts, y) {
            if (run->value != NONE && cell_of[run->value] != NONE) {
                runmap_add(arena, &cells, run->x0, run->x1, cell_of[run->value]);
            }
        }
    }
    return cells;
}

// A joined center is a second point to grow from, and is of no use on another's ground.
static void drop_stray_joined_centers(SeededPiece *seeded) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < seeded->joined.count; i++) {
        JoinedCenter joined = seeded->joined.items[i];
        uint32_t cell = runmap_at(&seeded->kept, joined.center);
        if (cell != NONE && seeded->seeds.items[cell].record == joined.host) {
            seeded->joined.items[count++] = joined;
        }
    }
    seeded->joined.count = count;
}

// So that, in a piece that no edit touched, the map of parts is that of the cells. Sets `cell_of`
// for the parts that keep their keys, and returns their pixels.
static int64_t order_by_parts(Arena *arena, const KeptPiece *kept, SeededPiece *seeded,
                              uint32_t *cell_of) {
    const Seed *seeds = arena_copy(arena, seeded->seeds.items, seeded->seeds.count, sizeof(Seed));
    for (uint32_t i = 0; i < seeded->seeds.count; i++) {
        cell_of[seeds[i].part - kept->parts.items] = i;
    }
    int64_t pixels = 0;
    for (uint32_t part = 0, cell = 0; part < kept->parts.count; part++) {
        if (cell_of[part] != NONE) {
            seeded->seeds.items[cell] = seeds[cell_of[part]];
            cell_of[part] = cell++;
            pixels += kept->parts.items[part].pixels;
        }
    }
    return pixels;
}

void kept_cells_make(Arena *arena, Arena *scratch, const SeedSources *sources,
                     SeededPiece *seeded) {
    const KeptPiece *kept = &sources->kept.pieces[seeded->piece->index];
    Seeds groundless = take_groundless(scratch, seeded);
    uint32_t *cell_of = arena_nones(scratch, kept->parts.count + 1);
    int64_t pixels = order_by_parts(scratch, kept, seeded, cell_of);
    if (pixels == seeded->piece->pixels) {
        seeded->kept = kept->map;
    } else {
        cut_off_parts_join(arena, scratch, sources, seeded, cell_of);
        seeded->kept = kept_cells_renumber(arena, &kept->map, cell_of);
    }
    seeded->cells = seeded->kept;
    kept_cells_recenter(scratch, seeded);
    drop_stray_joined_centers(seeded);
    if (pixels == seeded->piece->pixels && !groundless.count) {
        FOR_EACH (seed, seeded->seeds) {
            seed->pixels = seed->part->pixels;
            seed->mass = seed->part->mass;
        }
        return;
    }
    FOR_VALUES (seed, groundless) {
        PUSH(arena, seeded->seeds, seed);
    }
    if (seeded->seeds.count) {
        kept_cells_fill(arena, scratch, seeded);
    }
}
