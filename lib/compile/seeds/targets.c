#include "compile/seeds/targets.h"

#include "base/limits.h"
#include "base/sort.h"
#include "base/suggestions.h"
#include "ledger/slug.h"

// The pixels of each kind under a division, and the first piece there.
typedef struct {
    int64_t pixels[KIND_COUNT];
    uint32_t first_piece;
    const char *slug; // of a named sea or lake, whose key the ledger decides. Else NULL
} DivisionGround;

static DivisionGround *measure_divisions(Arena *arena, const Divisions *divisions,
                                         const Pieces *pieces) {
    DivisionGround *ground = NEW(arena, DivisionGround, divisions->list.count);
    for (uint32_t i = pieces->count; i-- > 0;) {
        const Piece *piece = &pieces->items[i];
        const char **slug = &ground[piece->area->index].slug;
        if (!*slug && piece->area->name && !piece->area->key && !kind_is_ground(piece->kind)) {
            *slug = slug_of(arena, piece->area->name);
        }
        for (const Division *above = piece->area; above; above = above->parent) {
            ground[above->index].pixels[piece->kind] += piece->pixels;
            ground[above->index].first_piece = i;
        }
    }
    return ground;
}

static int64_t water_pixels(const DivisionGround *ground) {
    return ground->pixels[KIND_SEA] + ground->pixels[KIND_LAKE];
}

// Of the waters with one slug, the largest gets it as its key.
static Table largest_waters(Arena *arena, const DivisionGround *ground, uint32_t count) {
    uint64_t *keys = NEW_RAW(arena, uint64_t, count);
    for (uint32_t i = 0; i < count; i++) {
        keys[i] = (uint64_t)(MAX_PIXELS - water_pixels(&ground[i])) << 32 | ground[i].first_piece;
    }
    const uint32_t *order = sort_by_key(arena, keys, count);
    Table by_slug = {.arena = arena};
    for (uint32_t i = 0; i < count; i++) {
        if (ground[order[i]].slug) {
            table_add(&by_slug, slice_of(ground[order[i]].slug), order[i]);
        }
    }
    return by_slug;
}

// The index of the named sea or lake that has the key, or that is about to get it. Else NONE.
static uint32_t water_of_key(const CompileInput *input, const Pieces *pieces,
                             const DivisionGround *ground, const Table *waters, const char *key) {
    const Record *record = input_place(input, LEVEL_AREA, key);
    if (!record || record_is_retired(record) || kind_is_ground(record->facts.kind)) {
        return table_get(waters, slice_of(key));
    }
    const Piece *piece = piece_at(pieces, record->facts.center);
    const char *under = piece ? ground[piece->area->index].slug : NULL;
    const char *own = record->facts.name ? slug_of(waters->arena, record->facts.name) : NULL;
    uint32_t namesake = own && !string_equal(own, under) ? table_get(waters, slice_of(own)) : NONE;
    return namesake != NONE || !under ? namesake : piece->area->index;
}

static Kind counted_kind(const DivisionGround *ground) {
    const int64_t *pixels = ground->pixels;
    if (pixels[KIND_LAND] || pixels[KIND_IMPASSABLE] || !(pixels[KIND_SEA] || pixels[KIND_LAKE])) {
        return KIND_LAND;
    }
    return pixels[KIND_SEA] ? KIND_SEA : KIND_LAKE;
}

TargetPlace *targets_find(Arena *arena, const CompileInput *input, const Divisions *divisions,
                          const Pieces *pieces) {
    const MapFile *map = input->map;
    TargetPlace *places = NEW(arena, TargetPlace, map->targets.count);
    if (!map->targets.count) {
        return places;
    }
    const DivisionGround *ground = measure_divisions(arena, divisions, pieces);
    Table waters = largest_waters(arena, ground, divisions->list.count);
    for (uint32_t i = 0; i < map->targets.count; i++) {
        const Target *target = &map->targets.items[i];
        uint32_t keyed = table_get(&divisions->by_key[target->level], slice_of(target->key));
        uint32_t index = keyed == NONE && target->level == LEVEL_AREA
                             ? water_of_key(input, pieces, ground, &waters, target->key)
                             : keyed;
        const Division *division = index == NONE ? NULL : divisions->list.items[index];
        // The first rules take a target for water with a key in the sources, and find no land
        // there.
        bool may_be_water = division && (keyed == NONE || map_has_rules_2(map));
        places[i] = (TargetPlace){division, may_be_water ? counted_kind(&ground[division->index])
                                                         : KIND_LAND};
    }
    return places;
}

static const char *nearest_key(Arena *arena, const Divisions *divisions, const Target *target) {
    Strings keys = {0};
    FOR_VALUES (division, divisions->list) {
        if (division->level == target->level && division_is_named(division)) {
            const char *key = division->key ? division->key : slug_of(arena, division->name);
            if (!string_equal(key, target->key)) {
                PUSH(arena, keys, key);
            }
        }
    }
    return string_nearest(target->key, keys.items, keys.count);
}

static void report_unknown(Arena *arena, const Divisions *divisions, const Target *target,
                           Diagnostics *diags) {
    diag_error(diags, DIAG_UNKNOWN_TARGET, target->where, "the sources name no %s with the key %s",
               LEVEL_NAMES[target->level], target->key);

    diag_suggest(diags, suggestion_is_due(diags) ? nearest_key(arena, divisions, target) : NULL,
                 "a target takes the key of a name in the legend or the GeoJSON");
}

void targets_check(Arena *arena, const CompileInput *input, const Divisions *divisions,
                   const Pieces *pieces, Diagnostics *diags) {
    const Target *targets = input->map->targets.items;
    const TargetPlace *places = targets_find(arena, input, divisions, pieces);
    const Target **first = NEW(arena, const Target *, divisions->list.count);
    for (uint32_t i = 0; i < input->map->targets.count; i++) {
        const Division *division = places[i].division;
        if (!division) {
            report_unknown(arena, divisions, &targets[i], diags);
        } else if (first[division->index]) {
            diag_error(diags, DIAG_BAD_TARGET, targets[i].where, "%s and %s both mean \"%s\"",
                       first[division->index]->key, targets[i].key, division_title(division));
            diag_hint(diags, "keep one of the two targets");
        } else {
            first[division->index] = &targets[i];
        }
    }
}
