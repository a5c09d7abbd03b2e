// Draws the locations of ground that has none yet.
#include "compile/seeds/steps.h"

#include "base/sort.h"
#include "model/adjacency.h"

// In percent of the mean mass. A river, a bay or a town may leave a cell outside these.
enum { LIGHTEST = 48, HEAVIEST = 185, MOST_ROUNDS = 3 };

// Marks the cells that had better make way for a second seed in a heavy one, and counts them.
static uint32_t mark_light_cells(Arena *arena, SeededPiece *seeded) {
    uint32_t count = seeded->seeds.count;
    Seed *seeds = seeded->seeds.items;
    uint64_t *masses = NEW_RAW(arena, uint64_t, count);
    for (uint32_t i = 0; i < count; i++) {
        masses[i] = (uint64_t)seeds[i].mass;
        seeds[i].crowded = false;
    }
    const uint32_t *order = sort_by_key(arena, masses, count);
    int64_t mean = seeded->piece->mass / count;
    uint32_t marked = 0;
    for (uint32_t i = 0; i + marked + 1 < count; i++) {
        Seed *light = &seeds[order[i]];
        const Seed *heavy = &seeds[order[count - 1 - marked]];
        bool is_uneven = 100 * light->mass < LIGHTEST * mean || 100 * heavy->mass > HEAVIEST * mean;
        if (!is_uneven || 5 * light->mass > 2 * heavy->mass) {
            break;
        }
        light->crowded = !light->entry || !light->entry->important;
        marked += light->crowded;
    }
    return marked;
}

static void even_out(Arena *arena, Arena *scratch, SeededPiece *seeded, uint64_t salt) {
    for (int round = 0; round < MOST_ROUNDS && seeded->seeds.count > 1; round++) {
        uint32_t count = seeded->seeds.count;
        seeded->remove = mark_light_cells(scratch, seeded);
        if (!seeded->remove) {
            break;
        }
        Arena *step = arena_child(scratch);
        kept_cells_hold(seeded);
        thin_kept_cells(arena, step, seeded);
        seeded->add = count - seeded->seeds.count;
        kept_cells_add(arena, step, seeded, salt);
        arena_destroy(step);
    }
}

// For each cell, the first of its pair: a light cell and the heaviest beside it. NULL if there is
// none.
static uint32_t *pair_light_cells(Arena *arena, const SeededPiece *seeded) {
    uint32_t count = seeded->seeds.count;
    const Seed *seeds = seeded->seeds.items;
    Adjacency neighbors = {0};
    bool *is_paired = NEW(arena, bool, count);
    uint32_t *first_of = NULL;
    for (uint32_t i = 0; i < count; i++) {
        if (100 * seeds[i].mass >= LIGHTEST * (seeded->piece->mass / count) || is_paired[i]) {
            continue;
        }
        neighbors = neighbors.first ? neighbors : adjacency_of_map(arena, &seeded->cells, count);
        uint32_t best = i;
        FOR_LINKS (link, neighbors, i) {
            best =
                !is_paired[link->to] && seeds[link->to].mass > seeds[best].mass ? link->to : best;
        }
        if (seeds[best].mass > 2 * seeds[i].mass) {
            first_of = first_of ? first_of : sets_create(arena, count);
            sets_join(first_of, i, best);
            is_paired[i] = is_paired[best] = true;
        }
    }
    return first_of;
}

// Cuts the ground of two cells in two again, and keeps that if it is more even and parts their
// towns.
static void share_anew(Arena *arena, SeededPiece *pair) {
    uint32_t light = pair->seeds.items[1].mass < pair->seeds.items[0].mass;
    const PlacedEntry *towns[2] = {0};
    FOR_VALUES (entry, pair->entries) {
        if (entry->important) {
            towns[runmap_at(&pair->cells, entry->point)] = entry;
        }
    }
    SeededPiece trial = {pair->piece, pair->style, .cells = pair->piece->shape};
    trial.entries = pair->entries;
    PUSH(arena, trial.seeds, pair->seeds.items[!light]);
    const PlacedEntry *town = towns[light];
    cell_cut(arena, arena, &trial,
             town ? &(Seed){town->point, .entry = town, .lost_center = !town->pin} : NULL);
    bool is_better =
        MIN(trial.seeds.items[0].mass, trial.seeds.items[1].mass) > pair->seeds.items[light].mass;
    for (uint32_t i = 0; i < 2; i++) {
        is_better &= !towns[i] || runmap_at(&trial.cells, towns[i]->point) == (i == light);
    }
    *pair = is_better ? trial : *pair;
}

// A town that must have a location may be hemmed in by others.
static void widen_light_cells(Arena *arena, Arena *scratch, SeededPiece *seeded) {
    const uint32_t *first_of = pair_light_cells(scratch, seeded);
    if (!first_of) {
        return;
    }
    CellGroups pairs = cell_groups_cut(scratch, seeded, first_of);
    for (uint32_t i = 0; i < pairs.shapes.count; i++) {
        if (pairs.items[i].seeds.count == 2) {
            share_anew(scratch, &pairs.items[i]);
        }
    }
    cell_groups_paste(arena, scratch, &pairs, seeded);
    kept_cells_hold(seeded);
}

static void draw_zone(Arena *arena, Arena *scratch, SeededPiece *seeded, uint64_t salt) {
    const Record *origin = NULL;
    Room room = {seeded->piece->shape, &origin, .mass = seeded->piece->mass};
    gazetteer_seed_pins(arena, seeded);
    if (seeded->add) {
        draw_seeds(arena, scratch, seeded, &room, salt);
    }
    relax_new_seeds(scratch, seeded);
    seeded_grow(arena, scratch, seeded);
    even_out(arena, scratch, seeded, salt);
    kept_cells_hold(seeded);
    gazetteer_separate(arena, scratch, seeded);
    widen_light_cells(arena, scratch, seeded);
}

void bare_ground_draw(Arena *arena, Arena *scratch, SeededPiece *seeded, uint64_t salt) {
    CellGroups zones = sea_zones_cut(scratch, seeded);
    if (zones.items) {
        Arena *step = arena_child(scratch);
        for (uint32_t i = 0; i < zones.shapes.count; i++) {
            draw_zone(scratch, step, &zones.items[i], salt);
            arena_reset(step);
        }
        cell_groups_paste(arena, scratch, &zones, seeded);
        kept_cells_hold(seeded);
        seeded->add = 0;
    } else {
        draw_zone(arena, scratch, seeded, salt);
    }
}
