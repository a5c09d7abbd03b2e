// Lets the gazetteer's entries on a piece shape its locations.
#include "compile/seeds/steps.h"

void gazetteer_seed_pins(Arena *arena, SeededPiece *seeded) {
    FOR_VALUES (entry, seeded->entries) {
        if (entry->pin && !entry->record) {
            PUSH(arena, seeded->seeds, (Seed){.center = entry->point, .entry = entry});
            seeded->add -= seeded->add > 0;
        }
    }
}

void gazetteer_note_best(SeededPiece *seeded) {
    FOR_VALUES (entry, seeded->entries) {
        Seed *seed = &seeded->seeds.items[runmap_at(&seeded->cells, entry->point)];
        if (!seed->entry || (entry->important && !seed->entry->important)) {
            seed->entry = entry;
        }
    }
}

// Of the important entries in a cell, the one at its center keeps it; else the one whose name it
// has; else the nearest to its center.
static int64_t claim_on(const SeededPiece *seeded, const Seed *seed, const PlacedEntry *entry) {
    int64_t distance2 = canvas_distance2(seeded->cells.canvas, seed->center, entry->point);
    const char *name = seed->record ? seed->record->facts.name : NULL;
    bool is_namesake = name && string_equal(name, entry->source->name);
    return distance2 == 0 ? INT64_MAX : is_namesake ? 0 : -distance2;
}

// Returns whether it added any.
static bool add_seeds(Arena *arena, Arena *scratch, SeededPiece *seeded) {
    uint32_t count = seeded->seeds.count;
    const PlacedEntry **keeper = NEW(scratch, const PlacedEntry *, count);
    Table joined_centers = {.arena = scratch};
    FOR_EACH (joined, seeded->joined) {
        take_pixel(&joined_centers, joined->center);
    }
    FOR_VALUES (entry, seeded->entries) {
        uint32_t cell = entry->important ? runmap_at(&seeded->cells, entry->point) : NONE;
        if (cell == NONE || seeded->seeds.items[cell].is_held) {
            continue;
        }
        Seed seed = seeded->seeds.items[cell];
        const PlacedEntry *loser = keeper[cell];
        if (!loser || claim_on(seeded, &seed, entry) > claim_on(seeded, &seed, loser)) {
            keeper[cell] = entry;
        } else {
            loser = entry;
        }
        if (loser && table_get_number(&joined_centers, point_number(loser->point)) == NONE) {
            PUSH(arena, seeded->seeds,
                 (Seed){.center = loser->point, .origin = seed.record, .entry = loser});
        }
    }
    return seeded->seeds.count > count;
}

void gazetteer_separate(Arena *arena, Arena *scratch, SeededPiece *seeded) {
    while (seeded->entries.count > 1 && add_seeds(arena, scratch, seeded)) {
        Arena *round = arena_child(scratch);
        (seeded->kept.runs.count ? kept_cells_fill : seeded_grow)(arena, round, seeded);
        arena_destroy(round);
    }
}
