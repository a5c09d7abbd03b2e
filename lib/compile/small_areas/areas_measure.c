// How much ground each area has, how much it needs, and what the designer has said of it.
#include "compile/small_areas/steps.h"

#include "compile/seeds/quotas.h"
#include "model/adjacency.h"

// The land of an area, or of all those that share a count.
typedef struct {
    int64_t pixels, mass;
    int64_t painted, painted_mass; // of hand-painted locations, which the others leave out
} LandSums;

static void add_sums(LandSums *sums, LandSums more) {
    *sums = (LandSums){sums->pixels + more.pixels, sums->mass + more.mass,
                       sums->painted + more.painted, sums->painted_mass + more.painted_mass};
}

// A way over land is what makes good neighbors, so a border in the mountains counts for least.
static Adjacency find_touching(Arena *arena, const MeasuredAreas *areas, const RunMap *land,
                               int threads) {
    Adjacency by_ground = adjacency_on_threads(arena, &areas->map, areas->count + 1, threads);
    Adjacency by_land = adjacency_on_threads(arena, land, areas->count + 1, threads);
    for (uint32_t i = 0; i < areas->count; i++) {
        for (uint32_t at = by_ground.first[i]; at < by_ground.first[i + 1]; at++) {
            uint32_t link = adjacency_find(by_land, i, by_ground.links[at].to);
            by_ground.links[at].sides = 1 + (link == NONE ? 0 : by_land.links[link].sides);
        }
    }
    return adjacency_within(arena, by_ground, NEW(arena, uint32_t, areas->count), areas->count);
}

// Returns the sums of each area.
static LandSums *measure_ground(Arena *arena, const CompileInput *input, const PaintedMatch *rows,
                                const Divisions *divisions, MeasuredAreas *areas) {
    const RunMap *paint = &input->surface->paint;
    const Weights weights = weights_of_density(arena, input->surface->density, paint->canvas);
    LandSums *sums = NEW(arena, LandSums, areas->count);
    bool *is_seen = NEW(arena, bool, rows->count);
    RunMap land = runmap_begin_like(arena, paint, paint->runs.count);
    areas->map = runmap_begin_like(arena, paint, paint->runs.count);
    for (int32_t y = 0; y < paint->bottom; y++, runmap_end_row(&land)) {
        FOR_RUNS (run, paint, y) {
            uint32_t row = paint_row(run->value);
            const SourceRow *source = rows->rows[row].source;
            Kind kind = source->is_location ? source->kind : paint_kind(run->value);
            uint32_t index = kind_is_ground(kind) ? divisions->area_of_row[row]->index : NONE;
            runmap_add(arena, &areas->map, run->x0, run->x1, MIN(index, areas->count));
            runmap_add(arena, &land, run->x0, run->x1, kind == KIND_LAND ? index : areas->count);
            if (index == NONE) {
                continue;
            }
            MeasuredArea *area = &areas->items[index];
            area->first = area->pixels ? area->first : (Point){run->x0, y};
            area->pixels += run->x1 - run->x0;
            area->is_named_land |= source->kind == KIND_LAND && area->division->key;
            int64_t mass = kind == KIND_LAND ? run_mass(&weights, *run, y) : 0;
            if (mass && source->is_location) {
                add_sums(&sums[index], (LandSums){.painted = !is_seen[row], mass});
                is_seen[row] = true;
            } else if (mass) {
                add_sums(&sums[index], (LandSums){.pixels = run->x1 - run->x0, mass});
            }
        }
        runmap_end_row(&areas->map);
    }
    for (uint32_t i = 0; i < rows->count; i++) {
        areas->items[divisions->area_of_row[i]->index].is_named_land &=
            !rows->rows[i].source->is_location;
    }
    areas->touching = find_touching(arena, areas, &land, input->threads);
    return sums;
}

static bool is_ground(const void *areas, uint32_t index) {
    return index < ((const MeasuredAreas *)areas)->count;
}

static void find_towns(const Surface *surface, MeasuredAreas *areas) {
    FOR_EACH (entry, surface->gazetteer) {
        Nearest nearest = runmap_nearest(&areas->map, entry->point, SNAP_PIXELS, is_ground, areas);
        if (nearest.run != NONE) {
            MeasuredArea *area = &areas->items[areas->map.runs.items[nearest.run].value];
            area->town = MIN(area->town, entry->standing);
        }
    }
}

static void note_record(const CompileInput *input, MeasuredArea *area) {
    const Record *record = input_place(input, LEVEL_AREA, area->division->key);
    area->was_live = record && record_is_live(record);
    area->takes_others =
        !area->has_target && !(record && (record_is_retired(record) || record->facts.under));
    area->keeps_key =
        !area->takes_others ||
        (area->was_live && (record->facts.title || record_has_key_by_rekey(input->ledger, record)));
}

static void find_held(Arena *arena, const CompileInput *input, MeasuredAreas *areas) {
    ValuePairs pairs = runmap_pairs(arena, &areas->map, &input->former->owners, NULL);
    FOR_EACH (pair, pairs) {
        const Record *location = record_or_null(input->ledger, pair->b);
        if (location && pair->a < areas->count) {
            areas->items[pair->a].is_held |= location->facts.held.count || location->facts.under ||
                                             record_parent(input->ledger, location)->facts.under;
        }
    }
}

// Where most of the land has another weight, the density picture is a new one. Like that of the
// seeds, the scale then follows its brightness.
static int64_t follow_density(const CompileInput *input, const MeasuredAreas *areas,
                              int64_t scale) {
    enum { ONE = 1024 };
    int64_t all = 0;
    int64_t reweighed = 0;
    int64_t before = 0;
    int64_t now = 0;
    FOR_RECORDS (record, input->ledger) {
        const Facts *facts = &record->facts;
        if (record_is_live_location(record) && facts->kind == KIND_LAND &&
            is_ground(areas, runmap_at(&areas->map, facts->center))) {
            uint32_t weight = density_at(&input->surface->density, facts->center);
            all++;
            reweighed += weight_trend(facts->weight, weight) != 0;
            before += facts->size * facts->weight;
            now += facts->size * weight;
        }
    }
    return 5 * reweighed > 4 * all && before ? scale * (ONE * now / before) / ONE : scale;
}

// `wanted` is what is left of a count for this land.
static int64_t scale_of_count(LandSums sums, int64_t wanted) {
    return MAX(1000 * sums.mass / MAX(wanted - sums.painted, 1), 1);
}

static int64_t default_scale(const CompileInput *input, LandSums sums) {
    static const MatchedRow ANY_ROW = {0};
    Piece land = {.kind = KIND_LAND, .pixels = sums.pixels, .mass = sums.mass};
    if (sums.painted) {
        land = (Piece){.painted = &ANY_ROW, KIND_LAND, .mass = sums.painted_mass / sums.painted};
    }
    return MAX(quotas_default_scale(input, &(Pieces){.items = &land, 1}, KIND_LAND), 1);
}

// The seeds find their scale only once the areas are settled, so the areas keep one of their own.
// Like that of the seeds, it does not follow the amount of land.
static int64_t land_scale(const CompileInput *input, const MeasuredAreas *areas, LandSums sums,
                          int64_t in_targets) {
    uint32_t count = input->map->counts[KIND_LAND];
    const Quota *own = ledger_quota(input->ledger, AREA_SCALE_QUOTA);
    const Quota *recorded =
        own && !areas->is_afresh ? own : ledger_quota(input->ledger, KIND_NAMES[KIND_LAND]);
    if (recorded && (!count || count == recorded->count)) {
        return MAX(follow_density(input, areas, recorded->scale), 1);
    }
    return count ? scale_of_count(sums, count - in_targets) : default_scale(input, sums);
}

// It is found with the scale, so that the density of far land has no say.
static int64_t size_at_scale(const Ledger *ledger, int64_t scale, LandSums all) {
    const Quota *old_scale = ledger_quota(ledger, AREA_SCALE_QUOTA);
    const Quota *old_size = ledger_quota(ledger, AREA_SIZE_QUOTA);
    if (old_scale && old_size && old_scale->scale == scale) {
        return old_size->scale;
    }
    return MAX(scale / MAX(1000 * all.mass / MAX(all.pixels, 1), 1), 1);
}

// The nearest division with a target, from this one up. Else `count`, which stands for the map.
static uint32_t pool_of(const uint32_t *wanted, uint32_t count, const Division *division) {
    while (division && !wanted[division->index]) {
        division = division->parent;
    }
    return division ? division->index : count;
}

static void find_least(Arena *arena, const CompileInput *input, const Divisions *divisions,
                       const LandSums *sums, MeasuredAreas *areas) {
    uint32_t count = areas->count;
    uint32_t *wanted = NEW(arena, uint32_t, count);
    bool *has_land = NEW(arena, bool, count);
    FOR_EACH (area, *areas) {
        for (const Division *at = area->division; at && area->pixels; at = at->parent) {
            has_land[at->index] = true;
        }
    }
    FOR_EACH (target, input->map->targets) {
        uint32_t index = table_get(&divisions->by_key[target->level], slice_of(target->key));
        if (index != NONE && has_land[index]) {
            wanted[index] = target->count;
            areas->items[index].has_target = true;
        }
    }
    LandSums *pools = NEW(arena, LandSums, count + 1);
    int64_t *in_targets = NEW(arena, int64_t, count + 1);
    LandSums all = {0};
    FOR_VALUES (division, divisions->list) {
        add_sums(&all, sums[division->index]);
        add_sums(&pools[pool_of(wanted, count, division)], sums[division->index]);
        in_targets[pool_of(wanted, count, division->parent)] += wanted[division->index];
    }
    areas->scale = land_scale(input, areas, pools[count], in_targets[count]);
    areas->usual_size = size_at_scale(input->ledger, areas->scale, all);
    FOR_EACH (area, *areas) {
        uint32_t pool = pool_of(wanted, count, area->division);
        int64_t scale = pool == count
                            ? areas->scale
                            : scale_of_count(pools[pool], wanted[pool] - in_targets[pool]);
        area->mass = sums[area->division->index].mass;
        area->usual_mass = MAX(scale / 1000, 1);
        area->least = input->map->min_area * area->usual_mass;
    }
}

MeasuredAreas areas_measure(Arena *arena, const CompileInput *input, const PaintedMatch *rows,
                            const Divisions *divisions) {
    MeasuredAreas areas = {NEW(arena, MeasuredArea, divisions->list.count), divisions->list.count,
                           .is_afresh =
                               !input_setting_holds(input, MIN_AREA_QUOTA, input->map->min_area)};
    FOR_VALUES (division, divisions->list) {
        areas.items[division->index] = (MeasuredArea){division, .town = NONE, .former_host = NONE};
    }
    find_least(arena, input, divisions, measure_ground(arena, input, rows, divisions, &areas),
               &areas);
    find_towns(input->surface, &areas);
    FOR_EACH (area, areas) {
        if (area->is_named_land) {
            note_record(input, area);
        }
    }
    if (input->former && ledger_edits(input->ledger).count) {
        find_held(arena, input, &areas);
    }
    return areas;
}
