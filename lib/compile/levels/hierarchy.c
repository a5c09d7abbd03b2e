#include "compile/levels/hierarchy.h"

#include "base/sort.h"
#include "compile/levels/made_up.h"
#include "compile/levels/provinces.h"
#include "compile/levels/waters.h"
#include "ledger/slug.h"
#include "model/adjacency.h"

static void group_named(Arena *arena, Tier *tier) {
    uint32_t *leader_of = arena_nones(arena, tier->divisions->list.count);
    for (uint32_t child = 0; child < tier->count; child++) {
        const Division *parent = tier_named_parent(tier, child);
        if (!parent) {
            continue;
        }
        uint32_t *leader = &leader_of[tier->division[child]];
        tier->leader[child] = *leader = MIN(*leader, child);
        if (parent->record != NONE) {
            tier_match(tier, *leader, parent->record);
        }
    }
}

// The child nearest to the group's center of gravity.
static uint32_t middle_child(const Tier *tier, const uint32_t *children, uint32_t count) {
    Canvas canvas = tier->survey->frame.canvas;
    const Facts *largest = &tier->children[children[0]].facts;
    for (uint32_t i = 1; i < count; i++) {
        const Facts *facts = &tier->children[children[i]].facts;
        largest = facts->size > largest->size ? facts : largest;
    }
    int64_t size = 0;
    int64_t east = 0;
    int64_t south = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Facts *facts = &tier->children[children[i]].facts;
        size += facts->size;
        east += facts->size * canvas_dx(canvas, largest->center.x, facts->center.x);
        south += facts->size * facts->center.y;
    }
    Point middle = {canvas_column(canvas, largest->center.x + (int32_t)(east / MAX(size, 1))),
                    (int32_t)(south / MAX(size, 1))};
    uint32_t best = children[0];
    for (uint32_t i = 1; i < count; i++) {
        if (canvas_distance2(canvas, middle, tier->children[children[i]].facts.center) <
            canvas_distance2(canvas, middle, tier->children[best].facts.center)) {
            best = children[i];
        }
    }
    return best;
}

static void name_place(Arena *arena, const Division *division, const Record *record, Place *place) {
    place->facts.name = division->name;
    if (division->level == LEVEL_PROVINCE) {
        *(division->key_by_hand ? &place->key : &place->slug) = division->key;
        return;
    }
    place->key = division->key;
    place->stem = division->key ? division->key : slug_of(arena, division->name);
    place->slug = place->stem;
    if (division->key) {
        place->facts.match = MATCH_NAME;
    } else if (place->facts.kind == KIND_LAKE && (!record || record->facts.match == MATCH_STEM)) {
        place->facts.match = MATCH_STEM;
    }
}

static Place place_of_group(Arena *arena, const Tier *tier, const uint32_t *children,
                            uint32_t count) {
    const Record *records = tier->brief->ledger->records.items;
    uint32_t leader = tier->leader[children[0]];
    const Division *division = tier_named_parent(tier, leader);
    Place place = {tier->record_of[leader], NONE, NONE, .facts.kind = KIND_COUNT};
    for (uint32_t i = 0; i < count; i++) {
        const Place *child = &tier->children[children[i]];
        place.facts.size += child->facts.size;
        place.facts.kind = MIN(place.facts.kind, child->facts.kind);
        if (child->landmark && (!place.landmark || child->rank < place.rank)) {
            place.landmark = child->landmark;
            place.rank = child->rank;
        }
    }
    const Record *record = place.record == NONE ? NULL : &records[place.record];
    uint32_t heart = record ? tier_child_at(tier, record->facts.center) : NONE;
    if (record && heart != NONE && tier->leader[heart] == leader) {
        place.facts.center = record->facts.center;
    } else {
        // The leader of a made-up group with a record is the member nearest to its old center.
        heart = record && !division ? leader : middle_child(tier, children, count);
        place.facts.center = tier->children[heart].facts.center;
    }
    uint32_t origin = tier_old_parent(tier, heart);
    if (!record && origin != NONE && kinds_alike(records[origin].facts.kind, place.facts.kind)) {
        place.origin = origin;
    }
    place.stem = tier->children[heart].stem;
    if (division) {
        name_place(arena, division, record, &place);
    }
    return place;
}

// Adds the groups to the survey, and returns each child's.
static uint32_t *add_places(Arena *arena, const Tier *tier, Survey *survey) {
    Buckets groups = sort_into_buckets(arena, tier->leader, tier->count, tier->count);
    VEC(Place) places = {0};
    VEC(uint64_t) positions = {0};
    Indexes leaders = {0};
    for (uint32_t leader = 0; leader < tier->count; leader++) {
        if (bucket_size(groups, leader)) {
            Place place = place_of_group(arena, tier, groups.items + groups.first[leader],
                                         bucket_size(groups, leader));
            PUSH(arena, places, place);
            PUSH(arena, positions, point_number(place.facts.center));
            PUSH(arena, leaders, leader);
        }
    }
    const uint32_t *order = sort_by_key(arena, positions.items, positions.count);
    uint32_t *parent_of = NEW(arena, uint32_t, tier->count);
    for (uint32_t i = 0; i < places.count; i++) {
        PUSH(arena, survey->places[tier->level], places.items[order[i]]);
        parent_of[leaders.items[order[i]]] = i;
    }
    for (uint32_t child = 0; child < tier->count; child++) {
        parent_of[child] = parent_of[tier->leader[child]];
        survey->places[tier->level - 1].items[child].parent = parent_of[child];
    }
    return parent_of;
}

static Fate fate_of_unmatched(const Brief *brief, const Survey *survey, uint32_t index) {
    const Record *record = ledger_record(brief->ledger, index);
    uint32_t location = runmap_at(&survey->owners, record->facts.center);
    if (location == NONE || brief_redraws(brief, index)) {
        return location == NONE ? FATE_CROPPED : FATE_REDRAWN;
    }
    uint32_t at = survey_ancestor(survey, location, record->level);
    const Place *place = at == NONE ? NULL : &survey->places[record->level].items[at];
    if (!place || !kinds_alike(place->facts.kind, record->facts.kind) ||
        (record->level == LEVEL_PROVINCE && place->facts.kind != record->facts.kind)) {
        return place ? FATE_PAINTED_OVER : FATE_GONE;
    }
    bool renamed = place->record == NONE && (place->facts.name || record->facts.name);
    return renamed ? FATE_RENAMED : FATE_MERGED;
}

// Returns whether provinces have to shrink. They never merge for a larger size: that retires keys.
static bool record_province_size(Arena *arena, const Brief *brief, Survey *survey,
                                 Diagnostics *diags) {
    Quota wanted = {"province_size", brief->map->province_size, 1};
    const Quota *recorded = ledger_quota(brief->ledger, wanted.subject);
    if (!recorded || recorded->count != wanted.count) {
        PUSH(arena, survey->quotas, wanted);
    }
    if (recorded && wanted.count > recorded->count) {
        diag_warning(diags, "provinces-kept", (Where){.file = brief->map->path},
                     "\"province_size\" rose from %u to %u, which applies to new provinces only",
                     recorded->count, wanted.count);
        diag_hint(diags, "to draw a part afresh, build with --redraw LEVEL/KEY");
    }
    return recorded && wanted.count < recorded->count;
}

static uint32_t *start_from_areas(Arena *arena, const Divisions *divisions, const Pieces *pieces,
                                  const Locations *locations, Survey *survey) {
    const char **stems = NEW(arena, const char *, divisions->list.count);
    uint32_t *division_of = NEW(arena, uint32_t, survey->places[LEVEL_LOCATION].count);
    for (uint32_t i = 0; i < survey->places[LEVEL_LOCATION].count; i++) {
        const Piece *piece = &pieces->items[locations->piece_of[i]];
        division_of[i] = piece_division(piece);
        uint32_t index = piece->area;
        const Division *area = &divisions->list.items[index];
        if (!stems[index]) {
            stems[index] = area->key || !area->name ? area->key : slug_of(arena, area->name);
        }
        survey->places[LEVEL_LOCATION].items[i].stem = stems[index];
    }
    return division_of;
}

void hierarchy_build(Arena *arena, const Brief *brief, const Divisions *divisions,
                     const Overrides *overrides, const Pieces *pieces, const Locations *locations,
                     Survey *survey, Diagnostics *diags) {
    bool shrink = record_province_size(arena, brief, survey, diags);
    Level top = divisions->by_key[LEVEL_CONTINENT].count ? LEVEL_CONTINENT : LEVEL_SUBCONTINENT;
    Adjacency neighbors = locations->open;
    Tier tier = {
        brief,
        divisions,
        overrides,
        survey,
        .division = start_from_areas(arena, divisions, pieces, locations, survey),
        .pieces = pieces,
        .locations = locations,
        .claimed = NEW(arena, bool, ledger_record_count(brief->ledger)),
    };
    for (tier.level = LEVEL_PROVINCE; tier.level <= top; tier.level++) {
        tier.children = survey->places[tier.level - 1].items;
        tier.count = survey->places[tier.level - 1].count;
        tier.links = tier.level == LEVEL_PROVINCE ? locations->joined : neighbors;
        tier.leader = arena_nones(arena, tier.count);
        tier.record_of = arena_nones(arena, tier.count);
        group_named(arena, &tier);
        if (tier.level == LEVEL_PROVINCE) {
            provinces_match(&tier);
        } else if (tier.level == LEVEL_AREA) {
            waters_match(arena, &tier);
        }
        made_up_group(arena, &tier, shrink && tier.level == LEVEL_PROVINCE);
        const uint32_t *parent_of = add_places(arena, &tier, survey);
        uint32_t parents = survey->places[tier.level].count;
        neighbors = adjacency_contract(arena, neighbors, parent_of, tier.count, parents);
        uint32_t *above = NEW(arena, uint32_t, parents);
        for (uint32_t child = 0; child < tier.count; child++) {
            above[parent_of[child]] =
                division_from(divisions, tier.division[child], tier.level + 1);
        }
        tier.division = above;
    }
    for (uint32_t i = 0; i < ledger_record_count(brief->ledger); i++) {
        const Record *record = ledger_record(brief->ledger, i);
        if (record->level > LEVEL_LOCATION && !record_is_retired(record) && !tier.claimed[i] &&
            survey->fates[i] != FATE_DORMANT) {
            survey->fates[i] = fate_of_unmatched(brief, survey, i);
        }
    }
}
