#include "compile/seeds/draw.h"

#include "base/hash.h"
#include "base/sort.h"

enum { DARTS_PER_SEED = 12 };

// A die has 2^32 faces.
#define FACES ((uint64_t)1 << 32)

typedef struct {
    Point point;
    uint32_t origin, weight;
    int64_t clearance2; // the squared distance to the seed that last turned it away
} Dart;

typedef struct {
    VEC(Dart) darts;
    VEC(uint64_t) draws; // each dart's throw divided by its weight
} Quiver;

// The pixels whose throw is below `odds` times their weight.
static Quiver throw_dice(Arena *arena, const Piece *piece, const RunMap *room, uint64_t odds,
                         uint64_t salt) {
    Quiver quiver = {0};
    uint64_t best_odds = odds * (piece->weights.density.rows ? UINT8_MAX : PLAIN_WEIGHT);
    for (int32_t y = room->top; y < room->bottom; y++) {
        for (uint32_t i = runmap_row(room, y); i < runmap_row(room, y + 1); i++) {
            Run run = room->runs.items[i];
            for (Point point = {run.x0, y}; point.x < run.x1; point.x++) {
                uint64_t face = hash_pixel(point.x, y, salt) >> 32;
                if (face >= best_odds) {
                    continue;
                }
                uint32_t weight = density_at(&piece->weights.density, point);
                if (face < odds * weight) {
                    PUSH(arena, quiver.darts, (Dart){point, run.value, weight, INT64_MAX});
                    PUSH(arena, quiver.draws, (face << 16) / weight);
                }
            }
        }
    }
    return quiver;
}

static Quiver fill_quiver(Arena *arena, const Plot *plot, const Room *room, uint64_t salt) {
    uint64_t seeds = (uint64_t)plot->add + room->seeds + plot->annexes.count;
    uint64_t mass_per_dart = MAX((uint64_t)room->mass / (DARTS_PER_SEED * (seeds + 2)), 1);
    for (uint64_t odds = FACES / mass_per_dart + 1;; odds *= 4) {
        Quiver quiver = throw_dice(arena, plot->piece, &room->pixels, odds, salt);
        if (quiver.darts.count >= 2 * seeds || odds >= FACES) {
            return quiver;
        }
    }
}

static Grid grid_of_seeds(Arena *arena, const Plot *plot) {
    Grid grid = grid_create(arena, plot->piece->shape.canvas, plot->piece->box,
                            plot->seeds.count + plot->add);
    for (uint32_t i = 0; i < plot->seeds.count; i++) {
        grid_add(&grid, plot->seeds.items[i].center, grid.entries.count);
    }
    for (uint32_t i = 0; i < plot->annexes.count; i++) {
        grid_add(&grid, plot->annexes.items[i].center, grid.entries.count);
    }
    return grid;
}

// The gazetteer's places go first, by rank, while they leave each other room.
static void settle_sights(Arena *arena, Plot *plot, const Room *room, int64_t share, Grid *grid) {
    for (uint32_t i = 0; plot->add && i < plot->sights.count; i++) {
        const Sight *sight = plot->sights.items[i];
        uint32_t run = runmap_find(&room->pixels, sight->point);
        int64_t reach2 = share / density_at(&plot->piece->weights.density, sight->point) * 2 / 3;
        if (run == NONE || grid_nearest(grid, sight->point, reach2, NULL, NULL) != NONE) {
            continue;
        }
        grid_add(grid, sight->point, grid->entries.count);
        PUSH(arena, plot->seeds,
             (Seed){.center = sight->point,
                    .record = NONE,
                    .origin = room->pixels.runs.items[run].value,
                    .sight = sight});
        plot->add--;
    }
}

// The lowest draws go first, each only if no seed is near. What counts as near shrinks from round
// to round, so the widest gaps are filled first.
void draw_seeds(Arena *arena, Arena *scratch, Plot *plot, const Room *room, uint64_t salt) {
    Quiver quiver = fill_quiver(scratch, plot, room, salt);
    const uint32_t *order = sort_by_key(scratch, quiver.draws.items, quiver.draws.count);
    Grid grid = grid_of_seeds(scratch, plot);
    int64_t share = room->mass / (plot->add + room->seeds);
    int64_t widest = plot->seeds.count ? 2 * share : share;
    settle_sights(arena, plot, room, share, &grid);
    for (int64_t spacing = widest; plot->add; spacing = spacing * 7 / 8) {
        for (uint32_t i = 0; plot->add && i < quiver.darts.count; i++) {
            Dart *dart = &quiver.darts.items[order[i]];
            int64_t reach2 = spacing / dart->weight;
            if (dart->clearance2 <= reach2) {
                continue;
            }
            uint32_t near = grid_nearest(&grid, dart->point, reach2, NULL, NULL);
            if (near != NONE) {
                dart->clearance2 =
                    canvas_distance2(grid.canvas, dart->point, grid.entries.items[near].point);
                continue;
            }
            dart->clearance2 = 0;
            grid_add(&grid, dart->point, grid.entries.count);
            PUSH(arena, plot->seeds,
                 (Seed){.center = dart->point, .record = NONE, .origin = dart->origin});
            plot->add--;
        }
        if (spacing == 0) {
            plot->add = 0;
        }
    }
}
