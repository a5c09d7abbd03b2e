#include "compile/hierarchy/joined_provinces.h"

#include "base/sort.h"
#include "compile/hierarchy/more_links.h"
#include "geography/straits.h"
#include "ledger/merged_groups.h"
#include "model/adjacency.h"

// How far apart the centers of neighboring islands may be, in widths of a usual location.
enum { ISLAND_GAP = 4 };

// A province that exists stays until its islands have twice the locations that a new one allows
// them, or twice the squared distance.
typedef enum { FOR_NEW = 1, FOR_EXISTING = 2 } Leeway;

ProvinceTies province_ties_begin(Arena *arena, const Grouping *grouping) {
    uint32_t *grounds = NEW_RAW(arena, uint32_t, grouping->count);
    for (uint32_t i = 0; i < grouping->count; i++) {
        grounds[i] = kind_is_ground(grouping->children[i].facts.kind);
    }
    uint32_t *landmasses = members_landmasses(arena, grouping, grounds);
    ProvinceTies ties = {arena, grouping, NEW(arena, uint32_t, grouping->count),
                         .reach2 = grouping_usual_size(grouping, true, ISLAND_GAP * ISLAND_GAP)};
    for (uint32_t i = 0; i < grouping->count; i++) {
        ties.landmass_size[sets_find(landmasses, i)]++;
    }
    for (uint32_t i = 0; i < grouping->count; i++) {
        ties.landmass_size[i] = grounds[i] ? ties.landmass_size[sets_find(landmasses, i)] : NONE;
    }
    return ties;
}

// An island has no more locations than one province.
static bool is_on_island(const ProvinceTies *ties, uint32_t location, Leeway leeway) {
    return ties->landmass_size[location] <=
           (uint64_t)leeway * ties->grouping->input->map->province_size;
}

// This traces every coast, which most builds can do without.
static Adjacency find_ties(ProvinceTies *ties) {
    if (ties->ties.first) {
        return ties->ties;
    }
    const Locations *locations = ties->grouping->locations;
    Arena *scratch = arena_child(ties->arena);
    AtlasPlace *places = NEW(scratch, AtlasPlace, locations->count);
    for (uint32_t i = 0; i < locations->count; i++) {
        places[i].kind = locations->places[i].facts.kind;
        places[i].center = locations->places[i].facts.center;
    }
    FOR_EACH (run, locations->owners.runs) {
        places[run->value].pixels += run->x1 - run->x0;
    }
    Atlas atlas = {
        locations->owners, {places}, {locations->count}, .neighbors = locations->neighbors};
    const CompileInput *input = ties->grouping->input;
    Straits straits = straits_foresee(scratch, &atlas, input->map, input->threads, input->memo);
    MoreLinks more = {0};
    FOR_EACH (strait, straits) {
        PUSH(scratch, more, (MoreLink){strait->from, strait->to, 1});
    }
    ties->ties = links_add(ties->arena, locations->neighbors, locations->count, more);
    arena_destroy(scratch);
    return ties->ties;
}

typedef struct {
    const Ledger *ledger;
    bool *is_touched; // by record
} MergeSearch;

// A cherry-pick may take a location out of a province that it held together only on this branch.
static void note_left_in_merge(void *context, const Effect *effect) {
    const MergeSearch *search = context;
    const Record *before = effect->before;
    if (effect->revision == ledger_history(search->ledger)->heads.items[0] && before &&
        before->level == LEVEL_LOCATION &&
        (record_is_retired(effect->after) ||
         !string_equal(before->facts.parent, effect->after->facts.parent))) {
        const Record *province = record_find(search->ledger, LEVEL_PROVINCE, before->facts.parent);
        if (province) {
            search->is_touched[province->index] = true;
        }
    }
}

// By record. What a far edit does to the straits or the usual size must not part a province.
static bool *find_touched_provinces(const ProvinceTies *ties, const FormerGroups *former) {
    const Grouping *grouping = ties->grouping;
    const CompileInput *input = grouping->input;
    const bool *merged = ledger_merged_groups(ties->arena, input->ledger);
    bool *is_touched = NEW(ties->arena, bool, ledger_record_count(input->ledger));
    if (merged) {
        ledger_observe(ties->arena, input->ledger, note_left_in_merge,
                       &(MergeSearch){input->ledger, is_touched});
    }
    bool has_new_rules = grouping_has_new_rules(grouping);
    FOR_RECORDS (record, input->ledger) {
        if (record_is_live_location(record)) {
            uint32_t place = grouping->map->place_of[record->index];
            is_touched[record->parent] |= has_new_rules || (merged && merged[record->parent]) ||
                                          place == NONE || !former->records[place] ||
                                          !grouping->children[place].untouched;
        }
    }
    for (uint32_t i = 0; i < grouping->count; i++) {
        if (former->records[i] && !grouping->children[i].record) {
            is_touched[former->records[i]->index] = true;
        }
    }
    // The designer may move a location to any province of its area.
    for (uint32_t i = 0; i < grouping->count; i++) {
        if (former->moved[i] && former->records[i]) {
            is_touched[former->records[i]->index] = false;
        }
    }
    return is_touched;
}

// The locations of one province.
typedef struct {
    uint32_t *items;
    uint32_t count;
    const Record *const *records; // by location: its province
    uint32_t *parts;              // disjoint sets of locations
    int64_t *weights;             // by part
    bool *has_mainland;           // by part
} ProvinceParts;

static bool is_whole(const ProvinceParts *province) {
    bool whole = true;
    FOR_VALUES (member, *province) {
        whole &= sets_find(province->parts, member) == province->items[0];
    }
    return whole;
}

static void join_linked(const ProvinceParts *province, Adjacency links) {
    FOR_VALUES (member, *province) {
        FOR_LINKS (link, links, member) {
            if (province->records[link->to] == province->records[member]) {
                sets_join(province->parts, member, link->to);
            }
        }
    }
}

static void join_near_islands(const ProvinceTies *ties, const ProvinceParts *province) {
    const Grouping *grouping = ties->grouping;
    FOR_VALUES (member, *province) {
        province->has_mainland[sets_find(province->parts, member)] |=
            !is_on_island(ties, member, FOR_EXISTING);
    }
    FOR_VALUES (one, *province) {
        FOR_VALUES (other, *province) {
            if (!province->has_mainland[sets_find(province->parts, one)] &&
                !province->has_mainland[sets_find(province->parts, other)] &&
                canvas_distance2(grouping->map->owners.canvas, grouping->children[one].facts.center,
                                 grouping->children[other].facts.center) <=
                    FOR_EXISTING * ties->reach2) {
                sets_join(province->parts, one, other);
            }
        }
    }
}

// New locations count only where there are no others.
static uint32_t largest_part(const Grouping *grouping, const ProvinceParts *province) {
    uint32_t best = province->items[0];
    FOR_VALUES (member, *province) {
        const Place *place = &grouping->children[member];
        uint32_t part = sets_find(province->parts, member);
        province->weights[part] += place->record ? place->facts.size << 16 : 1;
        best = province->weights[part] > province->weights[best] ? part : best;
    }
    return best;
}

void provinces_keep_joined(ProvinceTies *ties, const FormerGroups *former) {
    Arena *arena = ties->arena;
    const Grouping *grouping = ties->grouping;
    uint32_t records = ledger_record_count(grouping->input->ledger);
    const bool *is_touched = find_touched_provinces(ties, former);
    uint32_t *province_of = NEW_RAW(arena, uint32_t, grouping->count);
    for (uint32_t i = 0; i < grouping->count; i++) {
        const Record *record = former->records[i];
        province_of[i] = record && is_touched[record->index] ? record->index : NONE;
    }
    Buckets members = sort_into_buckets(arena, province_of, grouping->count, records);
    ProvinceParts province = {.records = former->records,
                              sets_create(arena, grouping->count),
                              NEW(arena, int64_t, grouping->count),
                              NEW(arena, bool, grouping->count)};
    for (uint32_t i = 0; i < records; i++) {
        province.items = members.items + members.first[i];
        province.count = bucket_size(members, i);
        join_linked(&province, grouping->locations->neighbors);
        if (is_whole(&province)) {
            continue;
        }
        join_linked(&province, find_ties(ties));
        join_near_islands(ties, &province);
        uint32_t largest = largest_part(grouping, &province);
        FOR_VALUES (member, province) {
            if (sets_find(province.parts, member) != largest) {
                former->records[member] = NULL;
            }
        }
    }
}

// Whether a new province may come out too small for want of land around it.
static bool needs_ties(const Grouping *grouping, const ClusterMember *members, bool resize) {
    bool any_free = resize;
    for (uint32_t i = 0; i < grouping->count; i++) {
        any_free |= members[i].domain != NONE && (members[i].anchor == NONE || members[i].is_new);
    }
    return any_free;
}

void provinces_limit_reach(ProvinceTies *ties, ClusterMember *members, const uint32_t *domain_of,
                           ClusterInput *input) {
    const Grouping *grouping = ties->grouping;
    for (uint32_t i = 0; i < grouping->count; i++) {
        members[i].is_on_island = is_on_island(ties, i, FOR_NEW);
        members[i].reach2 = ties->reach2;
    }
    if (needs_ties(grouping, members, input->resize)) {
        input->ties = adjacency_within(ties->arena, find_ties(ties), domain_of, grouping->count);
    } else {
        input->ties = input->links;
    }
}
