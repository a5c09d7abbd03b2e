#include "compile/seeds/towns.h"

void towns_plant_pins(Arena *arena, Plot *plot) {
    for (uint32_t i = 0; i < plot->sights.count; i++) {
        const Sight *sight = plot->sights.items[i];
        if (sight->pin && sight->record == NONE) {
            PUSH(arena, plot->seeds,
                 (Seed){.center = sight->point, .record = NONE, .origin = NONE, .sight = sight});
            plot->add -= plot->add > 0;
        }
    }
}

static Seed *seed_at(const Plot *plot, const Sight *sight) {
    return &plot->seeds.items[runmap_at(&plot->cells, sight->point)];
}

void towns_note(Plot *plot) {
    for (uint32_t i = 0; i < plot->sights.count; i++) {
        const Sight *sight = plot->sights.items[i];
        Seed *seed = seed_at(plot, sight);
        if (!seed->sight || (sight->important && !seed->sight->important)) {
            seed->sight = sight;
        }
    }
}

// Of the important sights in a cell, the one at its center keeps it; else the one whose name it
// has; else the nearest to its center.
static int64_t claim_on(const Plot *plot, const Seed *seed, const Sight *sight) {
    int64_t distance2 = canvas_distance2(plot->cells.canvas, seed->center, sight->point);
    bool is_namesake = seed->name && string_equal(seed->name, sight->landmark->name);
    return distance2 == 0 ? INT64_MAX : is_namesake ? 0 : -distance2;
}

// Returns whether it added any.
static bool add_seeds(Arena *arena, Arena *scratch, Plot *plot) {
    uint32_t count = plot->seeds.count;
    const Sight **keeper = NEW(scratch, const Sight *, count);
    for (uint32_t i = 0; i < plot->sights.count; i++) {
        const Sight *sight = plot->sights.items[i];
        if (!sight->important) {
            continue;
        }
        uint32_t cell = runmap_at(&plot->cells, sight->point);
        Seed seed = plot->seeds.items[cell];
        const Sight *loser = keeper[cell];
        if (!loser || claim_on(plot, &seed, sight) > claim_on(plot, &seed, loser)) {
            keeper[cell] = sight;
        } else {
            loser = sight;
        }
        if (loser && !plot_has_annex_at(plot, loser->point)) {
            PUSH(
                arena, plot->seeds,
                (Seed){
                    .center = loser->point, .record = NONE, .origin = seed.record, .sight = loser});
        }
    }
    return plot->seeds.count > count;
}

void towns_separate(Arena *arena, Arena *scratch, Plot *plot) {
    while (plot->sights.count > 1 && add_seeds(arena, scratch, plot)) {
        Arena *round = arena_child(scratch);
        plot_grow(arena, round, plot);
        arena_destroy(round);
    }
}
