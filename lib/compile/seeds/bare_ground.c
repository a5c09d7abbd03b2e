// Draws the locations of ground that has none yet.
#include "compile/seeds/steps.h"

#include "base/sort.h"

// In percent of the mean mass. A river, a bay or a town may leave a cell outside these.
enum { LIGHTEST = 42, HEAVIEST = 200, MOST_ROUNDS = 3 };

static bool may_go(const Seed *seed) {
    return !seed->entry || !(seed->entry->important || seed->entry->pin);
}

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
        light->crowded = may_go(light);
        marked += light->crowded;
    }
    return marked;
}

static void even_out(Arena *arena, Arena *scratch, SeededPiece *seeded, uint64_t salt) {
    for (int round = 0; round < MOST_ROUNDS; round++) {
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
        seeded->add = 0;
    } else {
        draw_zone(arena, scratch, seeded, salt);
    }
    kept_cells_hold(seeded);
}
