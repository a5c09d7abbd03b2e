#include "compile/seeds/seeded_piece.h"

#include "base/sort.h"

uint32_t seeded_count_redrawn(const SeededPiece *seeded) {
    uint32_t count = 0;
    FOR_EACH (seed, seeded->seeds) {
        count += seed->redrawn;
    }
    return count;
}

static Buckets joined_by_seed(Arena *arena, const SeededPiece *seeded) {
    Table by_record = {.arena = arena};
    for (uint32_t i = 0; i < seeded->seeds.count; i++) {
        const Seed *seed = &seeded->seeds.items[i];
        if (seed->must_stay && !seed->is_annex) {
            table_add_number(&by_record, (uintptr_t)seed->record, i);
        }
    }
    uint32_t *seed_of = NEW_RAW(arena, uint32_t, seeded->joined.count);
    for (uint32_t i = 0; i < seeded->joined.count; i++) {
        seed_of[i] = table_get_number(&by_record, (uintptr_t)seeded->joined.items[i].host);
    }
    return sort_into_buckets(arena, seed_of, seeded->joined.count, seeded->seeds.count);
}

CellLayout seeded_layout(Arena *arena, const SeededPiece *seeded) {
    const Piece *piece = seeded->piece;
    CellLayout layout = {seeded->style,
                         &piece->shape,
                         piece->box,
                         kind_is_ground(piece->kind),
                         NEW_RAW(arena, Point, seeded->seeds.count),
                         .count = seeded->seeds.count,
                         .kept = seeded->kept};
    layout.sites.capacity = seeded->seeds.count + seeded->joined.count;
    layout.sites.items = NEW_RAW(arena, Site, layout.sites.capacity);
    Buckets joined = seeded->joined.count ? joined_by_seed(arena, seeded) : (Buckets){0};
    for (uint32_t i = 0; i < seeded->seeds.count; i++) {
        const Seed *seed = &seeded->seeds.items[i];
        layout.centers[i] = seed->center;
        PUSH(arena, layout.sites, (Site){seed->center, i});
        for (uint32_t j = 0; joined.first && j < bucket_size(joined, i); j++) {
            const JoinedCenter *more = &seeded->joined.items[joined.items[joined.first[i] + j]];
            PUSH(arena, layout.sites, (Site){more->center, i});
        }
    }
    return layout;
}

void seeded_measure(SeededPiece *seeded) {
    Seed *seeds = seeded->seeds.items;
    for (uint32_t i = 0; i < seeded->seeds.count; i++) {
        seeds[i].pixels = seeds[i].mass = 0;
    }
    FOR_ALL_RUNS (run, y, &seeded->cells) {
        seeds[run->value].pixels += run->x1 - run->x0;
        seeds[run->value].mass += run_mass(&seeded->piece->weights, *run, y);
    }
}

void seeded_grow(Arena *arena, Arena *scratch, SeededPiece *seeded) {
    Seed *seeds = seeded->seeds.items;
    if (seeded->seeds.count == 1) {
        seeded->cells = seeded->piece->shape;
        seeds->pixels = seeded->piece->pixels;
        seeds->mass = seeded->piece->mass;
        return;
    }
    CellLayout layout = seeded_layout(scratch, seeded);
    seeded->cells = cells_grow(arena, scratch, &layout);
    seeded_measure(seeded);
}
