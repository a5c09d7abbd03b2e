#include "compile/seeds/quotas.h"

#include "compile/seeds/steps.h"

// The pieces that share one scale: those of a kind, or of a target.
typedef struct {
    const char *subject;
    uint32_t wanted; // 0 if the map file does not say
    Where where;
    Kind kind;
    Level level;       // of a target
    uint32_t outer;    // the pool whose count includes this one's, or NONE
    SeededList pieces; // without those of the pools inside it
    uint32_t inner; // its painted locations, and the seeds that are planned in the pools inside it
    uint32_t annexes;   // the seeds of its pieces that are no locations of their own
    bool has_scale;     // some of its ground is not held, and so is drawn to the scale
    bool has_new_coast; // it is sea, and its recorded scale is for other weights
    int64_t scale, gain;
} CountPool;

// The kinds come first, then the targets in the map file's order.
typedef struct {
    CountPool *items;
    uint32_t count;
    uint32_t *of_division;
    bool has_new_picture;
} CountPools;

// The innermost pool that counts locations of that kind in a division.
static uint32_t pool_around(const CountPools *pools, const Division *division, Kind kind) {
    for (; division; division = division->parent) {
        uint32_t pool = pools->of_division[division->index];
        if (pool != NONE && pools->items[pool].kind == kind) {
            return pool;
        }
    }
    return kind;
}

static CountPools make_pools(Arena *arena, const CompileInput *input, const Divisions *divisions,
                             const Pieces *pieces) {
    const MapFile *map = input->map;
    const TargetPlace *places = targets_find(arena, input, divisions, pieces);
    CountPools pools = {.count = KIND_COUNT + map->targets.count};
    pools.items = NEW(arena, CountPool, pools.count);
    pools.of_division = arena_nones(arena, divisions->list.count);
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        pools.items[kind] =
            (CountPool){KIND_NAMES[kind], map->counts[kind], map->counts_where, kind,
                        LEVEL_COUNT,      .outer = NONE};
    }
    for (uint32_t i = 0; i < map->targets.count; i++) {
        const Target *target = &map->targets.items[i];
        const char *subject =
            string_format(arena, "%s/%s", LEVEL_NAMES[target->level], target->key);
        pools.of_division[places[i].division->index] = KIND_COUNT + i;
        pools.items[KIND_COUNT + i] = (CountPool){subject, target->count, target->where,
                                                  places[i].kind, .level = target->level};
    }
    for (uint32_t i = 0; i < map->targets.count; i++) {
        pools.items[KIND_COUNT + i].outer =
            pool_around(&pools, places[i].division->parent, places[i].kind);
    }
    return pools;
}

int64_t quotas_default_scale(const CompileInput *input, const Pieces *pieces, Kind kind) {
    int64_t pixels = 0;
    int64_t mass = 0;
    int64_t painted = 0;
    int64_t painted_mass = 0;
    FOR_EACH (piece, *pieces) {
        painted += piece->painted && piece->kind == kind;
        painted_mass += piece->painted && piece->kind == kind ? piece->mass : 0;
        pixels += piece->kind == KIND_LAND ? piece->pixels : 0;
        mass += piece->kind == KIND_LAND ? piece->mass : 0;
    }
    if (painted) {
        return 1000 * painted_mass / painted;
    }
    int64_t size = usual_size(input->map, pixels, kind);
    return size * (kind == KIND_LAND && pixels ? 1000 * mass / pixels : 1000 * PLAIN_WEIGHT);
}

static uint32_t pool_planned(const CountPool *pool) {
    return pool->inner + seeded_list_planned(pool->pieces) - pool->annexes;
}

static uint32_t old_coast_ratio(const CompileInput *input) {
    return coast_ratio(input_recorded_setting(input, SEA_COAST_QUOTA),
                       input_recorded_setting(input, RULES_QUOTA) >= RULES_2);
}

static uint32_t new_coast_ratio(const CompileInput *input) {
    return coast_ratio(input->map->sea_coast, map_has_rules_2(input->map));
}

// The scale at which the pieces that have seeds would get as many again.
static int64_t scale_of_seeds(Arena *arena, const CountPool *pool) {
    SeededList grown = {0};
    FOR_VALUES (piece, pool->pieces) {
        if (piece->seeds.count) {
            PUSH(arena, grown, piece);
        }
    }
    return grown.count ? apportion_scale(grown, seeded_list_planned(grown)) : pool->scale;
}

static void assess(const CompileInput *input, const CountPool *pool) {
    FOR_VALUES (piece, pool->pieces) {
        demand_assess(input, piece, pool->scale, pool->gain);
    }
    // Later rules change the weights too, but only the designer's own ratio may retire keys.
    if (pool->has_new_coast &&
        !input_setting_holds(input, SEA_COAST_QUOTA, input->map->sea_coast)) {
        demand_follow_coast(pool->pieces, pool->scale, old_coast_ratio(input),
                            new_coast_ratio(input));
    }
}

static void warn_unmet(const CountPool *pool, uint32_t planned, Diagnostics *diags) {
    enum { QUIET_SHARE = 50 }; // a count that is missed by less than one in so many is met
    if (QUIET_SHARE * (int64_t)(MAX(planned, pool->wanted) - MIN(planned, pool->wanted)) <
        pool->wanted) {
        return;
    }
    if (planned > pool->wanted) {
        diag_warning(diags, DIAG_COUNT_TOO_LOW, pool->where,
                     "%s gets %u locations and not %u: every piece needs one%s", pool->subject,
                     planned, pool->wanted,
                     pool->inner ? ", and targets and painted locations come first" : "");
    } else {
        diag_warning(diags, DIAG_COUNT_TOO_HIGH, pool->where,
                     "%s gets %u locations and not %u: there is no ground for more", pool->subject,
                     planned, pool->wanted);
    }
    if (pool->level < LEVEL_COUNT) {
        diag_about(diags, strchr(pool->subject, '/') + 1);
    }
}

// A count has to be met, so a lower one may swamp locations where nothing else will do. Well
// past a doubling, even sizes matter more than that each keeps half.
static void allow_slips(SeededList list, uint32_t budget) {
    uint32_t planned = seeded_list_planned(list);
    FOR_VALUES (seeded, list) {
        FOR_EACH (seed, seeded->seeds) {
            seed->may_slip |= budget < planned || 2 * (uint64_t)budget > 5 * (uint64_t)planned;
        }
    }
}

// Returns whether the count was met afresh.
static bool plan_pool(const CompileInput *input, CountPool *pool, const Quota *recorded,
                      Diagnostics *diags) {
    uint32_t before = recorded ? recorded->count : 0;
    if (!pool->wanted || pool->wanted == before) {
        assess(input, pool);
        return false;
    }
    uint32_t budget = pool->wanted - MIN(pool->inner, pool->wanted) + pool->annexes;
    int64_t scale = pool->pieces.count ? apportion_scale(pool->pieces, budget) : pool->scale;
    pool->scale = recorded ? pool->scale : scale;
    assess(input, pool);
    pool->scale = scale;
    // Edits may have carried the map past a raised count, and no key retires for a raise.
    if (!(before && pool->wanted > before && seeded_list_planned(pool->pieces) > budget)) {
        allow_slips(pool->pieces, budget);
        apportion_seeds(pool->pieces, budget);
        warn_unmet(pool, pool_planned(pool), diags);
    }
    return true;
}

static void settle_pool(Arena *arena, const CompileInput *input, CountPools *pools, CountPool *pool,
                        Quotas *changed, Diagnostics *diags) {
    const Quota *recorded = ledger_quota(input->ledger, pool->subject);
    if (recorded && !recorded->count && pool->level < LEVEL_COUNT) {
        recorded = NULL; // the target was removed, and is back
    }
    pool->gain = pools->has_new_picture ? demand_gain(pool->pieces) : NO_GAIN;
    pool->has_new_coast =
        recorded && pool->kind == KIND_SEA && old_coast_ratio(input) != new_coast_ratio(input);
    if (pool->has_new_coast) {
        pool->scale = scale_of_seeds(arena, pool);
    } else if (recorded) {
        pool->scale = MAX(MIN(with_gain(recorded->scale, pool->gain), 4 * MAX_SCALE), 1);
    }
    bool met =
        plan_pool(input, pool, recorded, diags) || pool->gain != NO_GAIN || pool->has_new_coast;
    uint32_t planned = pool_planned(pool);
    if (planned && (pool->has_scale || recorded) &&
        (met || !recorded || recorded->count != pool->wanted)) {
        PUSH(arena, *changed, (Quota){pool->subject, pool->wanted, pool->scale});
    }
    if (pool->outer != NONE) {
        pools->items[pool->outer].inner += planned;
        pools->items[pool->outer].has_scale |= pool->has_scale;
    }
}

static void drop_old_targets(Arena *arena, const Ledger *ledger, const CountPools *pools,
                             Quotas *changed) {
    Table subjects = {.arena = arena};
    for (uint32_t i = KIND_COUNT; i < pools->count; i++) {
        table_add(&subjects, slice_of(pools->items[i].subject), i);
    }
    for (uint32_t i = 0; i < ledger_quotas(ledger).count; i++) {
        Quota quota = ledger_quotas(ledger).items[i];
        if (quota.count && strchr(quota.subject, '/') &&
            table_get(&subjects, slice_of(quota.subject)) == NONE) {
            PUSH(arena, *changed, (Quota){quota.subject, 0, quota.scale});
        }
    }
}

static void record_settings(Arena *arena, const CompileInput *input, Quotas *changed) {
    const MapFile *map = input->map;
    enum { WITHOUT_OUTLINES = 4 }; // how many of them every ledger records
    const Quota settings[] = {{PROVINCE_SIZE_QUOTA, map->province_size, 1},
                              {RULES_QUOTA, map_has_rules_2(map) ? (uint32_t)map->rules : 0, 1},
                              {MIN_AREA_QUOTA, map->min_area, 1},
                              {SEA_COAST_QUOTA, map->sea_coast, 1},
                              {WANDER_QUOTA, map->wander, 1},
                              {MIN_PIXELS_QUOTA, map->min_pixels, 1},
                              {ISLAND_PIXELS_QUOTA, map->island_pixels, 1},
                              {ISLAND_REACH_QUOTA, map->island_reach, 1}};
    for (size_t i = 0; i < (input->records_outlines ? COUNT_OF(settings) : WITHOUT_OUTLINES); i++) {
        if (!input_setting_holds(input, settings[i].subject, settings[i].count)) {
            PUSH(arena, *changed, settings[i]);
        }
    }
}

Quotas quotas_plan(Arena *arena, const CompileInput *input, const Divisions *divisions,
                   const Pieces *pieces, SeededPiece *seeded, Diagnostics *diags) {
    Quotas changed = {0};
    CountPools pools = make_pools(arena, input, divisions, pieces);
    for (uint32_t i = 0; i < pieces->count; i++) {
        CountPool *pool =
            &pools.items[pool_around(&pools, pieces->items[i].area, pieces->items[i].kind)];
        if (pieces->items[i].painted) {
            pool->inner++;
            pool->has_scale |= !seeded[i].seeds.items->is_held;
        } else if (!seeded[i].is_sliver) {
            PUSH(arena, pool->pieces, &seeded[i]);
            pool->has_scale |= !seeded[i].seeds.count;
            FOR_EACH (seed, seeded[i].seeds) {
                pool->annexes += seed->is_annex;
                pool->has_scale |= !seed->is_held;
            }
        }
    }
    pools.has_new_picture = demand_has_new_picture(seeded, pieces->count);
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        pools.items[kind].scale = quotas_default_scale(input, pieces, kind);
    }
    for (Level level = LEVEL_AREA; level < LEVEL_COUNT; level++) {
        for (CountPool *pool = pools.items + KIND_COUNT; pool < pools.items + pools.count; pool++) {
            if (pool->level == level) {
                pool->scale = pools.items[pool->kind].scale;
                settle_pool(arena, input, &pools, pool, &changed, diags);
            }
        }
    }
    for (Kind kind = 0; kind < KIND_LAKE; kind++) {
        settle_pool(arena, input, &pools, &pools.items[kind], &changed, diags);
    }
    pools.items[KIND_LAKE].scale = pools.items[KIND_SEA].scale;
    pools.items[KIND_LAKE].gain = NO_GAIN;
    assess(input, &pools.items[KIND_LAKE]);
    drop_old_targets(arena, input->ledger, &pools, &changed);
    record_settings(arena, input, &changed);
    return changed;
}

Goals quotas_goals(Arena *arena, const CompileInput *input, const Divisions *divisions,
                   const Pieces *pieces, const Atlas *atlas) {
    CountPools pools = make_pools(arena, input, divisions, pieces);
    uint32_t *actual = NEW(arena, uint32_t, pools.count);
    for (uint32_t i = 0; i < atlas->counts[LEVEL_LOCATION]; i++) {
        const AtlasPlace *location = &atlas->places[LEVEL_LOCATION][i];
        // Only a target asks where it lies.
        uint32_t pool =
            input->map->targets.count
                ? pool_around(&pools, piece_at(pieces, location->center)->area, location->kind)
                : location->kind;
        for (; pool != NONE; pool = pools.items[pool].outer) {
            actual[pool]++;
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
