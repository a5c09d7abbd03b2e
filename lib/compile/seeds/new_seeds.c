// Draws new seeds. Each pixel throws its own die, so the result depends on nothing but the piece.
#include "compile/seeds/steps.h"

#include "base/sort.h"
#include "compile/cells/waves.h"
#include "compile/seeds/dice.h"

// Enough that some are left in every gap when the last seeds are drawn.
enum { CANDIDATES_PER_SEED = 12 };

typedef struct {
    Point point;
    uint32_t origin; // in the room's list
    uint16_t weight;
    uint16_t crowding; // in percent of what the weight asks for
    int64_t too_wide;  // the least spacing, times 100, at which a seed is known to turn it away
} SeedCandidate;

typedef struct {
    VEC(SeedCandidate) list;
    VEC(uint64_t) draws; // each candidate's throw divided by its weight
} SeedCandidates;

// The pixels whose throw is below `odds` times their weight.
static SeedCandidates throw_dice(Arena *arena, const Piece *piece, const RunMap *room,
                                 uint64_t odds, const PixelDice *dice, uint32_t expected) {
    SeedCandidates found = {{NEW_RAW(arena, SeedCandidate, expected), 0, expected},
                            {NEW_RAW(arena, uint64_t, expected), 0, expected}};
    uint64_t best_odds = odds * (piece->weights.density.rows ? UINT8_MAX : PLAIN_WEIGHT);
    FOR_ALL_RUNS (run, y, room) {
        Point point = {run->x0, y};
        for (uint64_t face; (face = dice_next_below(dice, &point, run->x1, best_odds)) < FACES;
             point.x++) {
            uint32_t weight = density_at(&piece->weights.density, point);
            if (face < odds * weight) {
                PUSH(arena, found.list,
                     (SeedCandidate){point, run->value, (uint16_t)weight, 100, INT64_MAX});
                PUSH(arena, found.draws, (face << 16) / weight);
            }
        }
    }
    return found;
}

static SeedCandidates find_candidates(Arena *arena, const SeededPiece *seeded, const Room *room,
                                      uint64_t salt) {
    uint64_t seeds = (uint64_t)seeded->add + room->seeds + seeded->joined.count;
    uint64_t mass_per_candidate =
        MAX((uint64_t)room->mass / (CANDIDATES_PER_SEED * (seeds + 2)), 1);
    PixelDice dice = dice_create(arena, seeded->piece->box, salt);
    uint32_t expected =
        (uint32_t)MIN((CANDIDATES_PER_SEED + 2) * (seeds + 4), (uint64_t)seeded->piece->pixels);
    for (uint64_t odds = FACES / mass_per_candidate + 1;; odds *= 4) {
        SeedCandidates found =
            throw_dice(arena, seeded->piece, &room->pixels, odds, &dice, expected);
        if (found.list.count >= 2 * seeds || odds >= FACES) {
            return found;
        }
    }
}

static Grid grid_of_seeds(Arena *arena, const SeededPiece *seeded) {
    Grid grid = grid_create(arena, seeded->piece->shape.canvas, seeded->piece->box,
                            seeded->seeds.count + seeded->add);
    FOR_EACH (seed, seeded->seeds) {
        grid_add(&grid, seed->center, grid.entries.count);
    }
    for (uint32_t i = 0; i < seeded->joined.count; i++) {
        grid_add(&grid, seeded->joined.items[i].center, grid.entries.count);
    }
    return grid;
}

// The gazetteer's entries go first, by rank, while they leave each other room: about four fifths of
// a width, which relaxing can still even out.
static void seed_gazetteer(Arena *arena, SeededPiece *seeded, const Room *room, int64_t share,
                           Grid *grid) {
    for (uint32_t i = 0; seeded->add && i < seeded->entries.count; i++) {
        const PlacedEntry *entry = seeded->entries.items[i];
        uint32_t run = runmap_find(&room->pixels, entry->point);
        int64_t reach2 = share / density_at(&seeded->piece->weights.density, entry->point) * 2 / 3;
        if (run == NONE || grid_nearest(grid, entry->point, reach2, NULL, NULL) != NONE) {
            continue;
        }
        grid_add(grid, entry->point, grid->entries.count);
        PUSH(arena, seeded->seeds,
             (Seed){.center = entry->point,
                    .origin = room->origins[room->pixels.runs.items[run].value],
                    .entry = entry});
        seeded->add--;
    }
}

// Makes some stretches of land a little more crowded than others, as settled land is. The stretches
// are a few locations wide, since relaxing evens out what is finer.
static void vary_weights(Arena *arena, const SeededPiece *seeded, int64_t share,
                         SeedCandidates *found) {
    enum { WIDTHS = 2, GAIN_PERCENT = 80, MOST_PERCENT = 45 };
    WaveStyle style = {100, .origin = seeded->style->origin};
    Waves waves = waves_begin(arena, style, seeded->piece->shape.canvas, seeded->piece->box);
    FOR_EACH (candidate, found->list) {
        int64_t width = WIDTHS * (floor_sqrt(share / candidate->weight) + 1);
        Point shift = waves_shift(&waves, candidate->point, width * width);
        int64_t percent = GAIN_PERCENT * (int64_t)shift.x / (FINE_PIXEL * width);
        candidate->crowding = (uint16_t)(100 + MIN(MAX(percent, -MOST_PERCENT), MOST_PERCENT));
    }
}

static void make_room_for_seeds(Arena *arena, SeededPiece *seeded) {
    uint32_t count = seeded->seeds.count;
    if (count + seeded->add > seeded->seeds.capacity) {
        Seed *seeds = NEW_RAW(arena, Seed, count + seeded->add);
        for (uint32_t i = 0; i < count; i++) {
            seeds[i] = seeded->seeds.items[i];
        }
        seeded->seeds.items = seeds;
        seeded->seeds.capacity = count + seeded->add;
    }
}

// The lowest draws go first, each only if no seed is near. What counts as near shrinks from round
// to round, so the widest gaps are filled first.
void draw_seeds(Arena *arena, Arena *scratch, SeededPiece *seeded, const Room *room,
                uint64_t salt) {
    SeedCandidates found = find_candidates(scratch, seeded, room, salt);
    Grid grid = grid_of_seeds(scratch, seeded);
    make_room_for_seeds(arena, seeded);
    int64_t share = room->mass / (seeded->add + room->seeds);
    int64_t widest = seeded->seeds.count ? 2 * share : share;
    seed_gazetteer(arena, seeded, room, share, &grid);
    if (kind_is_ground(seeded->piece->kind) && !seeded->style->as_released) {
        vary_weights(scratch, seeded, share, &found);
    }
    SeedCandidate *sorted =
        sort_items(scratch, found.list.items, sizeof *sorted, found.draws.items, found.list.count);
    for (int64_t spacing = widest; seeded->add; spacing = spacing * 7 / 8) {
        for (uint32_t i = 0; seeded->add && i < found.list.count; i++) {
            SeedCandidate *candidate = &sorted[i];
            if (100 * spacing >= candidate->too_wide) {
                continue;
            }
            int64_t pull = (int64_t)candidate->weight * candidate->crowding;
            uint32_t near = grid_nearest(&grid, candidate->point, 100 * spacing / pull, NULL, NULL);
            if (near != NONE) {
                candidate->too_wide = pull * canvas_distance2(grid.canvas, candidate->point,
                                                              grid.entries.items[near].point);
                continue;
            }
            candidate->too_wide = 0;
            grid_add(&grid, candidate->point, grid.entries.count);
            PUSH(arena, seeded->seeds,
                 (Seed){.center = candidate->point, .origin = room->origins[candidate->origin]});
            seeded->add--;
        }
        if (spacing == 0) {
            seeded->add = 0;
        }
    }
}
