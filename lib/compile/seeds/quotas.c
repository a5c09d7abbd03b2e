#include "compile/seeds/quotas.h"

#include "compile/seeds/apportion.h"
#include "compile/seeds/demand.h"

// What a kind gets when the map file gives no count: the size of a land location in pixels, and
// the other kinds' as multiples of it. Where some are hand-painted, the others match those.
enum { LEAST_LAND_SIZE = 400, MOST_LAND_LOCATIONS = 25000, IMPASSABLE_SIZES = 4, SEA_SIZES = 12 };

// The pieces that share one scale: those of a kind, or the land of a target.
typedef struct {
    const char *subject;
    uint32_t wanted; // 0 if the map file does not say
    Where where;
    Level level;    // of a target
    uint32_t outer; // the pool whose count includes this one's, or NONE
    PlotList plots; // without those of the pools inside it
    uint32_t inner; // its painted locations, and the seeds that are planned in the pools inside it
    int64_t scale;
} Pool;

// The kinds come first, then the targets in the map file's order.
typedef struct {
    Pool *items;
    uint32_t count;
    uint32_t *of_division;
} Pools;

static uint32_t division_of_target(const Divisions *divisions, const Target *target) {
    return table_get(&divisions->by_key[target->level], slice_of(target->key));
}

static uint32_t pool_around(const Pools *pools, const Divisions *divisions, uint32_t division) {
    while (division != NONE && pools->of_division[division] == NONE) {
        division = divisions->list.items[division].parent;
    }
    return division == NONE ? KIND_LAND : pools->of_division[division];
}

static uint32_t pool_of_piece(const Pools *pools, const Divisions *divisions, const Piece *piece) {
    return piece->kind == KIND_LAND ? pool_around(pools, divisions, piece->area) : piece->kind;
}

static Pools make_pools(Arena *arena, const MapFile *map, const Divisions *divisions) {
    Pools pools = {.count = KIND_COUNT + map->targets.count};
    pools.items = NEW(arena, Pool, pools.count);
    pools.of_division = arena_nones(arena, divisions->list.count);
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        pools.items[kind] = (Pool){KIND_NAMES[kind], map->counts[kind], map->counts_where,
                                   .level = LEVEL_COUNT, .outer = NONE};
    }
    for (uint32_t i = 0; i < map->targets.count; i++) {
        const Target *target = &map->targets.items[i];
        pools.of_division[division_of_target(divisions, target)] = KIND_COUNT + i;
    }
    for (uint32_t i = 0; i < map->targets.count; i++) {
        const Target *target = &map->targets.items[i];
        uint32_t parent = divisions->list.items[division_of_target(divisions, target)].parent;
        pools.items[KIND_COUNT + i] = (Pool){
            string_format(arena, "%s/%s", LEVEL_NAMES[target->level], target->key), target->count,
            target->where, target->level, .outer = pool_around(&pools, divisions, parent)};
    }
    return pools;
}

void quotas_check_targets(Arena *arena, const MapFile *map, const Divisions *divisions,
                          Diagnostics *diags) {
    for (uint32_t i = 0; i < map->targets.count; i++) {
        const Target *target = &map->targets.items[i];
        if (division_of_target(divisions, target) != NONE) {
            continue;
        }
        VEC(const char *) keys = {0};
        for (uint32_t j = 0; j < divisions->list.count; j++) {
            if (divisions->list.items[j].level == target->level && divisions->list.items[j].key) {
                PUSH(arena, keys, divisions->list.items[j].key);
            }
        }
        const char *nearest = string_nearest(target->key, keys.items, keys.count);
        diag_error(diags, "unknown-target", target->where,
                   "the sources name no land %s with the key %s", LEVEL_NAMES[target->level],
                   target->key);
        diag_hint(diags, "%s",
                  nearest ? string_format(arena, "did you mean %s?", nearest)
                          : "a target takes the key of a name in the legend or the GeoJSON");
    }
}

static int64_t default_scale(const Brief *brief, const Pieces *pieces, Kind kind) {
    int64_t pixels = 0;
    int64_t mass = 0;
    int64_t painted = 0;
    int64_t painted_mass = 0;
    for (const Piece *piece = pieces->items; piece < pieces->items + pieces->count; piece++) {
        painted += piece->painted && piece->kind == kind;
        painted_mass += piece->painted && piece->kind == kind ? piece->mass : 0;
        pixels += piece->kind == KIND_LAND ? piece->pixels : 0;
        mass += piece->kind == KIND_LAND ? piece->mass : 0;
    }
    if (painted) {
        return 1000 * painted_mass / painted;
    }
    uint32_t count = brief->map->counts[KIND_LAND];
    int64_t size = count && pixels ? MAX(pixels / count, 1)
                                   : MAX(pixels / MOST_LAND_LOCATIONS, LEAST_LAND_SIZE);
    if (kind == KIND_LAND && pixels) {
        return size * (1000 * mass / pixels);
    }
    return 1000 * size * PLAIN_WEIGHT * (kind == KIND_IMPASSABLE ? IMPASSABLE_SIZES : SEA_SIZES);
}

static void assess(const Brief *brief, const Pool *pool) {
    for (uint32_t i = 0; i < pool->plots.count; i++) {
        demand_assess(brief, pool->plots.items[i], pool->scale);
    }
}

static void warn_unmet(const Pool *pool, uint32_t planned, Diagnostics *diags) {
    if (planned > pool->wanted) {
        diag_warning(diags, "count-too-low", pool->where,
                     "%s gets %u locations and not %u: every piece needs one%s", pool->subject,
                     planned, pool->wanted,
                     pool->inner ? ", and targets and painted locations come first" : "");
    } else if (planned < pool->wanted) {
        diag_warning(diags, "count-too-high", pool->where,
                     "%s gets %u locations and not %u: there is no ground for more", pool->subject,
                     planned, pool->wanted);
    }
}

// Returns whether the count was met afresh.
static bool plan_pool(const Brief *brief, Pool *pool, const Quota *recorded, Diagnostics *diags) {
    if (recorded) {
        pool->scale = recorded->scale;
    }
    uint32_t before = recorded ? recorded->count : 0;
    if (!pool->wanted || pool->wanted == before) {
        assess(brief, pool);
        return false;
    }
    uint32_t budget = pool->wanted - MIN(pool->inner, pool->wanted);
    int64_t scale = pool->plots.count ? apportion_scale(pool->plots, budget) : pool->scale;
    pool->scale = recorded ? pool->scale : scale;
    assess(brief, pool);
    pool->scale = scale;
    // Edits may have carried the map past a raised count, and no key retires for a raise.
    if (!(before && pool->wanted > before && plots_planned(pool->plots) > budget)) {
        apportion_seeds(pool->plots, budget);
        warn_unmet(pool, pool->inner + plots_planned(pool->plots), diags);
    }
    return true;
}

static void settle_pool(Arena *arena, const Brief *brief, Pools *pools, Pool *pool, Survey *survey,
                        Diagnostics *diags) {
    const Quota *recorded = ledger_quota(brief->ledger, pool->subject);
    if (recorded && !recorded->count && pool->level < LEVEL_COUNT) {
        recorded = NULL; // the target was removed, and is back
    }
    bool met = plan_pool(brief, pool, recorded, diags);
    uint32_t planned = pool->inner + plots_planned(pool->plots);
    if (planned && (met || !recorded || recorded->count != pool->wanted)) {
        PUSH(arena, survey->quotas, (Quota){pool->subject, pool->wanted, pool->scale});
    }
    if (pool->outer != NONE) {
        pools->items[pool->outer].inner += planned;
    }
}

static void drop_old_targets(Arena *arena, const Ledger *ledger, const Pools *pools,
                             Survey *survey) {
    for (uint32_t i = 0; i < ledger->quotas.count; i++) {
        Quota quota = ledger->quotas.items[i];
        bool gone = quota.count && strchr(quota.subject, '/');
        for (uint32_t j = KIND_COUNT; gone && j < pools->count; j++) {
            gone = !string_equal(pools->items[j].subject, quota.subject);
        }
        if (gone) {
            PUSH(arena, survey->quotas, (Quota){quota.subject, 0, quota.scale});
        }
    }
}

void quotas_plan(Arena *arena, const Brief *brief, const Divisions *divisions, const Pieces *pieces,
                 Plot *plots, Survey *survey, Diagnostics *diags) {
    Pools pools = make_pools(arena, brief->map, divisions);
    for (uint32_t i = 0; i < pieces->count; i++) {
        Pool *pool = &pools.items[pool_of_piece(&pools, divisions, &pieces->items[i])];
        if (pieces->items[i].painted) {
            pool->inner++;
        } else if (pieces->items[i].solid) {
            PUSH(arena, pool->plots, &plots[i]);
        }
    }
    int64_t land_scale = default_scale(brief, pieces, KIND_LAND);
    for (Level level = LEVEL_AREA; level < LEVEL_COUNT; level++) {
        for (Pool *pool = pools.items + KIND_COUNT; pool < pools.items + pools.count; pool++) {
            if (pool->level == level) {
                pool->scale = land_scale;
                settle_pool(arena, brief, &pools, pool, survey, diags);
            }
        }
    }
    for (Kind kind = 0; kind < KIND_LAKE; kind++) {
        pools.items[kind].scale = default_scale(brief, pieces, kind);
        settle_pool(arena, brief, &pools, &pools.items[kind], survey, diags);
    }
    pools.items[KIND_LAKE].scale = pools.items[KIND_SEA].scale;
    assess(brief, &pools.items[KIND_LAKE]);
    drop_old_targets(arena, brief->ledger, &pools, survey);
}

Goals quotas_compare(Arena *arena, const Brief *brief, const Divisions *divisions,
                     const Pieces *pieces, const Plot *plots) {
    Pools pools = make_pools(arena, brief->map, divisions);
    uint32_t *actual = NEW(arena, uint32_t, pools.count);
    for (uint32_t i = 0; i < pieces->count; i++) {
        uint32_t pool = pool_of_piece(&pools, divisions, &pieces->items[i]);
        for (; pool != NONE; pool = pools.items[pool].outer) {
            actual[pool] += plots[i].seeds.count;
        }
    }
    Goals goals = {0};
    for (uint32_t i = 0; i < pools.count; i++) {
        if (pools.items[i].wanted) {
            PUSH(arena, goals, (Goal){pools.items[i].subject, pools.items[i].wanted, actual[i]});
        }
    }
    return goals;
}
