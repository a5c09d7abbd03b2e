#include "compile/hierarchy/hierarchy.h"

#include "base/sort.h"
#include "compile/held/source_words.h"
#include "compile/hierarchy/grouping.h"
#include "ledger/slug.h"
#include "model/adjacency.h"
#include "os/parallel.h"
#include "os/parallel_ranges.h"

enum { WORTH_A_THREAD = 1000 }; // groups

static void group_named(Arena *arena, Grouping *grouping) {
    uint32_t *leader_of = arena_nones(arena, grouping->divisions->list.count);
    for (uint32_t child = 0; child < grouping->count; child++) {
        const Division *parent = grouping_named_parent(grouping, child);
        if (!parent) {
            continue;
        }
        uint32_t *leader = &leader_of[parent->index];
        grouping->leader[child] = *leader = MIN(*leader, child);
        if (grouping->claims->record_of[parent->index]) {
            grouping_match(grouping, *leader, grouping->claims->record_of[parent->index]);
        }
    }
}

// The child nearest to the group's center of gravity.
static uint32_t middle_child(const Grouping *grouping, const uint32_t *children, uint32_t count) {
    Canvas canvas = grouping->map->owners.canvas;
    const Facts *largest = &grouping->children[children[0]].facts;
    for (uint32_t i = 1; i < count; i++) {
        const Facts *facts = &grouping->children[children[i]].facts;
        largest = facts->size > largest->size ? facts : largest;
    }
    int64_t size = 0;
    int64_t east = 0;
    int64_t south = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Facts *facts = &grouping->children[children[i]].facts;
        size += facts->size;
        east += facts->size * canvas_dx(canvas, largest->center.x, facts->center.x);
        south += facts->size * facts->center.y;
    }
    Point middle = {canvas_column(canvas, largest->center.x + (int32_t)(east / MAX(size, 1))),
                    (int32_t)(south / MAX(size, 1))};
    uint32_t best = children[0];
    for (uint32_t i = 1; i < count; i++) {
        if (canvas_distance2(canvas, middle, grouping->children[children[i]].facts.center) <
            canvas_distance2(canvas, middle, grouping->children[best].facts.center)) {
            best = children[i];
        }
    }
    return best;
}

static void name_place(Arena *arena, const Division *division, const Record *record, Place *place) {
    place->facts.name = division->name;
    place->division = division->key && (division->level > LEVEL_PROVINCE || division->key_by_hand)
                          ? division
                          : NULL;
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

static Place place_of_group(Arena *arena, const Grouping *grouping, const uint32_t *children,
                            uint32_t count) {
    uint32_t leader = grouping->leader[children[0]];
    const Division *division = grouping_named_parent(grouping, leader);
    const Record *record = grouping->record_of[leader];
    Place place = {record, .facts.kind = KIND_COUNT};
    uint32_t central = NONE;
    for (uint32_t i = 0; i < count; i++) {
        const Place *child = &grouping->children[children[i]];
        place_add_member(&place, child);
        place.facts.kind = MIN(place.facts.kind, child->facts.kind);
        place.untouched |= child->untouched;
        central = record && point_equal(child->facts.center, record->facts.center) ? children[i]
                                                                                   : central;
    }
    // A child holds its own center, which spares most groups a look at the map.
    central =
        record && central == NONE ? grouping_child_at(grouping, record->facts.center) : central;
    if (record && central != NONE && grouping->leader[central] == leader) {
        place.facts.center = record->facts.center;
    } else {
        // The leader of a made-up group with a record is the member nearest to its old center.
        central = record && !division ? leader : middle_child(grouping, children, count);
        place.facts.center = grouping->children[central].facts.center;
    }
    const Record *origin = grouping_old_parent(grouping, central);
    if (!record && origin && kinds_alike(origin->facts.kind, place.facts.kind)) {
        place.origin = origin;
    }
    place.stem = grouping->children[central].stem;
    if (division) {
        name_place(arena, division, record, &place);
    } else if (record && grouping->under[leader]) {
        place.by_hand = true;
        place.facts.name = record->facts.name;
        place.facts.match = record->facts.match;
    }
    return place;
}

static void add_level(MatchedMap *map, Level level, Place *places, uint32_t count) {
    map->places[level] = places;
    map->counts[level] = count;
    for (uint32_t i = 0; i < count; i++) {
        if (places[i].record) {
            map->place_of[places[i].record->index] = i;
        }
    }
}

// A level whose children all have their leaders.
typedef struct {
    Arena *arena;
    const Grouping *grouping;
    MatchedMap *map;
    Buckets members;     // by leader
    Indexes leaders;     // of the groups
    Place *places;       // in that order
    uint64_t *positions; // of those
    const uint32_t *order;
    Adjacency neighbors;    // of the children, and in the end of the groups
    const Division **above; // for each group, the nearest over its level, or NULL
} GroupedLevel;

static void make_groups(void *context, TaskRange range) {
    const GroupedLevel *level = context;
    for (uint32_t i = range.first; i < range.end; i++) {
        uint32_t leader = level->leaders.items[i];
        level->places[i] = place_of_group(range.keep, level->grouping,
                                          level->members.items + level->members.first[leader],
                                          bucket_size(level->members, leader));
        level->positions[i] = point_number(level->places[i].facts.center);
    }
}

static void list_groups(void *context) {
    GroupedLevel *level = context;
    const Grouping *grouping = level->grouping;
    uint32_t count = level->leaders.count;
    Place *sorted = NEW_RAW(level->arena, Place, count);
    level->above = NEW_RAW(level->arena, const Division *, count);
    for (uint32_t i = 0; i < count; i++) {
        const Place *group = &level->places[level->order[i]];
        uint32_t leader = level->leaders.items[level->order[i]];
        uint32_t last = level->members.items[level->members.first[leader + 1] - 1];
        const Division *below = group->by_hand
                                    ? piece_division(piece_under(grouping->pieces, &group->facts))
                                    : grouping->division[last];
        level->above[i] = division_from(below, grouping->level + 1);
        sorted[i] = *group;
    }
    add_level(level->map, grouping->level, sorted, count);
}

static void link_groups(void *context, Task task) {
    GroupedLevel *level = context;
    const Grouping *grouping = level->grouping;
    level->neighbors =
        adjacency_contract(task.keep, level->neighbors, level->map->parents[grouping->level - 1],
                           grouping->count, level->leaders.count);
}

// By the reading order of their centers. The grouping's divisions and links become theirs.
static void add_groups(Arena *arena, Grouping *grouping, Adjacency neighbors, MatchedMap *map) {
    Arena *scratch = arena_child(arena);
    int threads = grouping->input->threads;
    GroupedLevel level = {
        arena, grouping, map,
        sort_into_buckets(scratch, grouping->leader, grouping->count, grouping->count),
        .neighbors = neighbors};
    for (uint32_t leader = 0; leader < grouping->count; leader++) {
        if (bucket_size(level.members, leader)) {
            PUSH(scratch, level.leaders, leader);
        }
    }
    uint32_t count = level.leaders.count;
    level.places = NEW_RAW(scratch, Place, count);
    level.positions = NEW_RAW(scratch, uint64_t, count);
    parallel_ranges(arena, threads, count, make_groups, &level);
    level.order = sort_by_key(scratch, level.positions, count);
    uint32_t *parents = NEW(arena, uint32_t, grouping->count);
    for (uint32_t i = 0; i < count; i++) {
        parents[level.leaders.items[level.order[i]]] = i;
    }
    for (uint32_t child = 0; child < grouping->count; child++) {
        parents[child] = parents[grouping->leader[child]];
    }
    map->parents[grouping->level - 1] = parents;
    map->under[grouping->level - 1] = grouping->under;
    parallel_beside(arena, count < WORTH_A_THREAD ? 1 : threads, list_groups, link_groups, &level);
    grouping->division = level.above;
    grouping->links = level.neighbors;
    arena_destroy(scratch);
}

// Provinces split for a smaller size. They never merge for a larger one: that would retire keys.
static bool provinces_shrink(const CompileInput *input, Diagnostics *diags) {
    uint32_t wanted = input->map->province_size;
    const Quota *recorded = ledger_quota(input->ledger, PROVINCE_SIZE_QUOTA);
    if (recorded && wanted > recorded->count) {
        diag_warning(diags, DIAG_PROVINCES_KEPT, (Where){.file = input->map->path},
                     "\"province_size\" rose from %u to %u, which applies to new provinces only",
                     recorded->count, wanted);
        diag_hint(diags, "to draw a part afresh, build with --redraw LEVEL/KEY");
    }
    return recorded && wanted < recorded->count;
}

static void find_old_parents(void *context, TaskRange range) {
    const Grouping *grouping = context;
    const Ledger *ledger = grouping->input->ledger;
    for (uint32_t child = range.first; child < range.end; child++) {
        const Place *place = &grouping->children[child];
        const Record *record = place->record ? place->record : place->origin;
        grouping->old_parent[child] =
            record ? record_rekeyed_to(ledger, record_parent(ledger, record)) : NULL;
    }
}

static void group_level(Arena *arena, Grouping *grouping, bool shrink) {
    grouping->children = grouping->map->places[grouping->level - 1];
    grouping->count = grouping->map->counts[grouping->level - 1];
    grouping->leader = arena_nones(arena, grouping->count);
    grouping->record_of = NEW(arena, const Record *, grouping->count);
    grouping->under = NEW(arena, const char *, grouping->count);
    grouping->old_parent = NEW_RAW(arena, const Record *, grouping->count);
    parallel_ranges(arena, grouping->input->threads, grouping->count, find_old_parents, grouping);
    held_members_place(arena, grouping);
    group_named(arena, grouping);
    if (grouping->level == LEVEL_PROVINCE) {
        named_provinces_match(arena, grouping);
    } else if (grouping->level == LEVEL_AREA) {
        named_waters_match(arena, grouping);
    }
    Arena *scratch = arena_child(arena);
    made_up_group(scratch, grouping, shrink && grouping->level == LEVEL_PROVINCE);
    arena_destroy(scratch);
}

MatchedMap hierarchy_build(Arena *arena, const CompileInput *input, const Divisions *divisions,
                           const Pieces *pieces, const Claims *claims, const Overrides *overrides,
                           const Locations *locations, Diagnostics *diags) {
    uint32_t records = ledger_record_count(input->ledger);
    MatchedMap map = {locations->owners, .place_of = arena_nones(arena, records)};
    add_level(&map, LEVEL_LOCATION, locations->places, locations->count);
    Grouping grouping = {input,
                         divisions,
                         pieces,
                         claims,
                         overrides,
                         locations,
                         &map,
                         .division = NEW_RAW(arena, const Division *, locations->count),
                         .matched = NEW(arena, bool, records)};
    for (uint32_t i = 0; i < locations->count; i++) {
        const Facts *facts = &locations->places[i].facts;
        grouping.division[i] = piece_division(locations->piece_of[i]);
        grouping.totals[kind_is_ground(facts->kind)].pixels += facts->size;
        grouping.totals[kind_is_ground(facts->kind)].locations++;
    }
    bool shrink = provinces_shrink(input, diags);
    Level top = divisions->by_key[LEVEL_CONTINENT].count ? LEVEL_CONTINENT : LEVEL_SUBCONTINENT;
    grouping.links = locations->joined;
    for (Level level = LEVEL_PROVINCE; level <= top; level++) {
        grouping.level = level;
        group_level(arena, &grouping, shrink);
        add_groups(arena, &grouping, level == LEVEL_PROVINCE ? locations->open : grouping.links,
                   &map);
    }
    return map;
}
