// Provinces, and every other parent that the sources leave unnamed.
#include "compile/hierarchy/grouping.h"

#include "base/sort.h"
#include "compile/hierarchy/joined_provinces.h"
#include "compile/hierarchy/lake_groups.h"
#include "model/adjacency.h"

// Children to a group, above provinces: few enough to take in at a glance.
static const uint32_t TARGETS[LEVEL_COUNT] = {
    [LEVEL_AREA] = 8, [LEVEL_REGION] = 8, [LEVEL_SUBCONTINENT] = 6, [LEVEL_CONTINENT] = 6};

// An unnamed row is one area however many parts it has, up to this many provinces: above
// that, two areas would each be near their target.
enum { LARGEST_WHOLE_ROW = 14 };

// How far a province reaches for an island under rules 1, in widths of a usual location.
enum { ISLAND_REACH = 5 };

// Above provinces, impassable ground goes with land.
static Kind family(Level level, Kind kind) {
    return level > LEVEL_PROVINCE && kind == KIND_IMPASSABLE ? KIND_LAND : kind;
}

// A region may be ground and water, and its kind changes with an island. With outlines, that takes
// it from no parent.
static bool kind_parts_members(const Grouping *grouping) {
    return !grouping->input->former || grouping->level <= LEVEL_REGION;
}

static uint32_t *find_domains(Arena *arena, const Grouping *grouping, bool by_kind) {
    uint32_t *domains = NEW_RAW(arena, uint32_t, grouping->count);
    for (uint32_t i = 0; i < grouping->count; i++) {
        const Division *division = grouping->division[i];
        domains[i] = (division ? division->index + 1 : 0) * KIND_COUNT +
                     (by_kind ? family(grouping->level, grouping->children[i].facts.kind) : 0);
    }
    return domains;
}

// Of the groups above a location that were given their parents by hand, the lowest one's parent.
static uint32_t parent_by_hand(const Grouping *grouping, uint32_t location) {
    const Record *group = grouping_old_parent(grouping, location);
    while (group && !group->facts.under) {
        group = record_parent(grouping->input->ledger, group);
    }
    return group ? group->parent : NONE;
}

static ClusterMember *list_members(Arena *arena, const Grouping *grouping,
                                   const FormerGroups *former, uint32_t *domain_of) {
    ClusterMember *members = NEW(arena, ClusterMember, grouping->count);
    const uint32_t *domains = find_domains(arena, grouping, true);
    // A domain is a kind within a division. After those come the kinds within the pieces that drawn
    // lines close off, and last the parts of those that edits have taken into other groups.
    uint32_t shared = (grouping->divisions->list.count + 1) * KIND_COUNT;
    uint32_t by_sources = shared + grouping->locations->piece_count * KIND_COUNT;
    uint32_t *domain_size = NEW(arena, uint32_t, (size_t)by_sources + grouping->count);
    bool has_edits =
        grouping->level == LEVEL_PROVINCE && ledger_edits(grouping->input->ledger).count;
    Table taken = {.arena = arena};
    for (uint32_t i = 0; i < grouping->count; i++) {
        uint32_t domain = domains[i];
        if (grouping->level == LEVEL_PROVINCE && grouping->locations->piece_of[i]->on_line) {
            domain = shared + grouping->locations->piece_of[i]->index * KIND_COUNT +
                     grouping->children[i].facts.kind;
        }
        uint32_t taker = has_edits ? parent_by_hand(grouping, i) : NONE;
        if (taker != NONE) {
            domain = table_add_number(&taken, (uint64_t)taker << 32 | domain, by_sources + i);
        }
        domain_of[i] = grouping->leader[i] == NONE ? domain : NONE;
        domain_size[domain]++;
    }
    const int64_t reach2[2] = {grouping_usual_size(grouping, false, ISLAND_REACH * ISLAND_REACH),
                               grouping_usual_size(grouping, true, ISLAND_REACH * ISLAND_REACH)};
    for (uint32_t i = 0; i < grouping->count; i++) {
        const Facts *facts = &grouping->children[i].facts;
        ClusterMember *member = &members[i];
        *member = (ClusterMember){facts->center,
                                  domain_of[i],
                                  domain_of[i] == NONE ? 0 : domain_size[domain_of[i]],
                                  TARGETS[grouping->level],
                                  INT64_MAX,
                                  .anchor = NONE,
                                  .must_stay = former->moved[i],
                                  .is_untouched = grouping->children[i].untouched};
        if (grouping->level == LEVEL_PROVINCE) {
            member->target = grouping->input->map->province_size;
            member->reach2 = reach2[kind_is_ground(facts->kind)];
        } else if (grouping->level == LEVEL_AREA && member->domain_size <= LARGEST_WHOLE_ROW) {
            member->target = 2 * LARGEST_WHOLE_ROW;
        }
    }
    return members;
}

static bool may_be_made_up(const Grouping *grouping, const Record *record) {
    return grouping_may_match(grouping, record) && record->facts.match == MATCH_CENTER;
}

static bool fits(const Grouping *grouping, uint32_t child, const Record *record) {
    return grouping->leader[child] == NONE &&
           family(grouping->level, record->facts.kind) ==
               family(grouping->level, grouping->children[child].facts.kind);
}

static const Record *if_it_fits(const Grouping *grouping, uint32_t child, const Record *record) {
    return may_be_made_up(grouping, record) &&
                   (kind_parts_members(grouping) ? fits(grouping, child, record)
                                                 : grouping->leader[child] == NONE)
               ? record
               : NULL;
}

// Without outlines, a new location finds its province by its borders, so that the province stays
// joined.
static const Record *own_former_group(const Grouping *grouping, uint32_t child) {
    bool is_free = !grouping->children[child].record && grouping->level == LEVEL_PROVINCE &&
                   !grouping->input->former;
    return is_free ? NULL : if_it_fits(grouping, child, grouping_old_parent(grouping, child));
}

static FormerGroups find_former_groups(Arena *arena, const Grouping *grouping,
                                       const bool *overtaken) {
    FormerGroups former = {NEW(arena, const Record *, grouping->count),
                           NEW(arena, bool, grouping->count),
                           find_domains(arena, grouping, kind_parts_members(grouping))};
    for (uint32_t i = 0; i < grouping->count; i++) {
        const Record *own = grouping->children[i].record;
        const Record *goal =
            own ? if_it_fits(grouping, i, grouping->overrides->moved_to[own->index]) : NULL;
        former.moved[i] = goal && !overtaken[i];
        former.records[i] = former.moved[i] ? goal : own_former_group(grouping, i);
    }
    if (grouping->input->former) {
        members_keep(arena, grouping, &former);
    }
    return former;
}

// For each record, the child that carries its key on: the member at its center, else the member
// nearest to that, else whichever child without a group is there now.
static uint32_t *find_anchors(Arena *arena, const Grouping *grouping, const ClusterMember *members,
                              const Record **former) {
    const Ledger *ledger = grouping->input->ledger;
    uint32_t *anchor_of = arena_nones(arena, ledger_record_count(ledger));
    int64_t *penalties = NEW(arena, int64_t, ledger_record_count(ledger));
    // A child holds its own center, which spares most groups a look at the map.
    uint32_t *central_of = arena_nones(arena, ledger_record_count(ledger));
    for (uint32_t i = 0; i < grouping->count; i++) {
        if (former[i] && point_equal(former[i]->facts.center, members[i].center)) {
            central_of[former[i]->index] = i;
        }
    }
    for (uint32_t i = 0; i < grouping->count; i++) {
        if (!former[i]) {
            continue;
        }
        Point center = former[i]->facts.center;
        uint32_t *central = &central_of[former[i]->index];
        *central = *central == NONE ? grouping_child_at(grouping, center) : *central;
        int64_t penalty = *central == i ? 0
                                        : canvas_distance2(ledger_frame(ledger)->canvas, center,
                                                           members[i].center) +
                                              (members[i].must_stay ? INT64_MAX / 2 : 0);
        if (anchor_of[former[i]->index] == NONE || penalty < penalties[former[i]->index]) {
            anchor_of[former[i]->index] = i;
            penalties[former[i]->index] = penalty;
        }
    }
    FOR_RECORDS (record, ledger) {
        if (anchor_of[record->index] != NONE || !may_be_made_up(grouping, record)) {
            continue;
        }
        uint32_t child = grouping_child_at(grouping, record->facts.center);
        if (child != NONE && !former[child] && fits(grouping, child, record)) {
            former[child] = record;
            anchor_of[record->index] = child;
        }
    }
    return anchor_of;
}

// For a ledger without outlines, where an edit has cut a province within one landmass. The part
// with the anchor stays, or else the largest, and the others are set free. What the designer has
// moved stays in any case. Landmasses go by links, as in grouping: a location that drawn lines cut
// off is an island.
static void free_cut_off_parts(Arena *arena, const Grouping *grouping, ClusterMember *members) {
    const Piece *const *pieces = grouping->locations->piece_of;
    uint32_t *part_of = sets_create(arena, grouping->count);
    uint32_t *landmasses = sets_create(arena, grouping->count);
    for (uint32_t i = 0; i < grouping->count; i++) {
        FOR_LINKS (link, grouping->links, i) {
            sets_join(landmasses, i, link->to);
            if (members[i].anchor != NONE && members[i].anchor == members[link->to].anchor) {
                sets_join(part_of, i, link->to);
            }
        }
        // A location that was taken over by hand has no such links, but still joins its province.
        FOR_LINKS (link, grouping->locations->neighbors, i) {
            if (pieces[i]->painted && !pieces[link->to]->painted && members[i].anchor != NONE &&
                members[i].anchor == members[link->to].anchor) {
                sets_join(part_of, i, link->to);
            }
        }
    }
    uint32_t *rank = NEW(arena, uint32_t, grouping->count);
    bool *must_stay = NEW(arena, bool, grouping->count);
    for (uint32_t i = 0; i < grouping->count; i++) {
        part_of[i] = sets_find(part_of, i);
        rank[part_of[i]] += members[i].anchor == i ? grouping->count : 1;
        must_stay[part_of[i]] |= members[i].must_stay;
    }
    Table firsts = {.arena = arena};
    uint32_t *first_of = NEW(arena, uint32_t, grouping->count); // in its province and landmass
    uint32_t *best = arena_nones(arena, grouping->count);
    for (uint32_t i = 0; i < grouping->count; i++) {
        uint32_t part = part_of[i];
        if (members[i].anchor != NONE && (!must_stay[part] || rank[part] >= grouping->count)) {
            uint64_t pair = (uint64_t)members[i].anchor << 32 | sets_find(landmasses, i);
            uint32_t *leading = &best[first_of[i] = table_add_number(&firsts, pair, i)];
            *leading = *leading == NONE || rank[part] > rank[*leading] ? part : *leading;
        }
    }
    for (uint32_t i = 0; i < grouping->count; i++) {
        if (members[i].anchor != NONE && !must_stay[part_of[i]] &&
            best[first_of[i]] != part_of[i]) {
            members[i].anchor = NONE;
        }
    }
}

// A drawn line parts a member from its anchor only on the same landmass, and never a painted one.
// With outlines that is settled already, but for one that a move brings in.
static void anchor_members(Arena *arena, const Grouping *grouping, const FormerGroups *former,
                           ClusterMember *members) {
    const uint32_t *anchor_of = find_anchors(arena, grouping, members, former->records);
    const Piece *const *pieces = grouping->locations->piece_of;
    uint32_t *landmasses = NULL;
    for (uint32_t i = 0; i < grouping->count; i++) {
        uint32_t anchor = former->records[i] ? anchor_of[former->records[i]->index] : NONE;
        if (anchor == NONE || former->domains[anchor] != former->domains[i]) {
            continue;
        }
        bool is_settled =
            grouping->input->former && former->records[i] == grouping_old_parent(grouping, i);
        bool stays = is_settled || members[anchor].domain == members[i].domain ||
                     pieces[i]->painted || pieces[anchor]->painted;
        if (!stays) {
            landmasses =
                landmasses ? landmasses : members_landmasses(arena, grouping, former->domains);
            stays = sets_find(landmasses, i) != sets_find(landmasses, anchor);
        }
        members[i].anchor = stays ? anchor : NONE;
        members[i].is_new = grouping->level == LEVEL_PROVINCE && !grouping->children[i].record &&
                            grouping->input->former;
    }
}

// Marks the moves that could not hold, and returns whether there are any. Their locations must
// stay in the provinces that they have, or each build would make them new ones.
static bool find_overtaken_moves(const FormerGroups *former, const ClusterMember *members,
                                 uint32_t count, bool *overtaken) {
    bool any = false;
    for (uint32_t i = 0; i < count; i++) {
        if (former->moved[i] && members[i].anchor == NONE) {
            any = overtaken[i] = true;
        }
    }
    return any;
}

void made_up_group(Arena *scratch, Grouping *grouping, bool resize) {
    bool *overtaken = NEW(scratch, bool, grouping->count);
    uint32_t *domain_of = NEW_RAW(scratch, uint32_t, grouping->count);
    bool has_rules_2 = map_has_rules_2(grouping->input->map);
    bool keeps_joined = has_rules_2 && grouping->level == LEVEL_PROVINCE;
    ProvinceTies ties = keeps_joined ? province_ties_begin(scratch, grouping) : (ProvinceTies){0};
    FormerGroups former;
    ClusterMember *members;
    do {
        former = find_former_groups(scratch, grouping, overtaken);
        if (keeps_joined) {
            provinces_keep_joined(&ties, &former);
        }
        members = list_members(scratch, grouping, &former, domain_of);
        anchor_members(scratch, grouping, &former, members);
    } while (find_overtaken_moves(&former, members, grouping->count, overtaken));
    if (grouping->level == LEVEL_PROVINCE && !grouping->input->former) {
        free_cut_off_parts(scratch, grouping, members);
    }
    if (keeps_joined && !grouping->input->former) {
        // One that was set free may have had the strait to an island.
        for (uint32_t i = 0; i < grouping->count; i++) {
            former.records[i] = members[i].anchor == NONE ? NULL : former.records[i];
        }
        provinces_keep_joined(&ties, &former);
        members = list_members(scratch, grouping, &former, domain_of);
        anchor_members(scratch, grouping, &former, members);
    }
    ClusterInput input = {grouping->map->owners.canvas, members, grouping->count,
                          adjacency_within(scratch, grouping->links, domain_of, grouping->count),
                          .resize = resize};
    if (keeps_joined) {
        provinces_limit_reach(&ties, members, domain_of, &input);
    } else if (has_rules_2 && grouping->level <= LEVEL_REGION) {
        lakes_link(scratch, grouping, members, &input);
    }
    uint32_t *leaders = cluster(scratch, &input);
    if (has_rules_2 && grouping->level == LEVEL_SUBCONTINENT) {
        lakes_unite(scratch, grouping, members, &former, leaders);
    }
    for (uint32_t i = 0; i < grouping->count; i++) {
        if (leaders[i] != NONE) {
            grouping->leader[i] = leaders[i];
        }
        if (former.records[i] && members[i].anchor == i && leaders[i] == i) {
            grouping_match(grouping, i, former.records[i]);
        }
    }
}
