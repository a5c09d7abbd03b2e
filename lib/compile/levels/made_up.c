#include "compile/levels/made_up.h"

#include "base/sort.h"
#include "compile/levels/cluster.h"
#include "model/adjacency.h"

// Children to a group, above provinces.
static const uint32_t TARGETS[LEVEL_COUNT] = {
    [LEVEL_AREA] = 8, [LEVEL_REGION] = 8, [LEVEL_SUBCONTINENT] = 6, [LEVEL_CONTINENT] = 6};

// An unnamed row is one area however many parts it has, up to this many provinces.
enum { LARGEST_WHOLE_ROW = 14 };

// How far a province reaches for an island, in widths of a usual location.
enum { ISLAND_REACH = 5 };

// Above provinces, impassable ground goes with land.
static Kind family(Level level, Kind kind) {
    return level > LEVEL_PROVINCE && kind == KIND_IMPASSABLE ? KIND_LAND : kind;
}

static int64_t island_reach2(const Tier *tier, bool ground) {
    int64_t pixels = 0;
    int64_t count = 0;
    for (uint32_t i = 0; i < tier->count; i++) {
        if (kind_is_ground(tier->children[i].facts.kind) == ground) {
            pixels += tier->children[i].facts.size;
            count++;
        }
    }
    return ISLAND_REACH * ISLAND_REACH * pixels / MAX(count, 1);
}

static Member *list_members(Arena *arena, const Tier *tier, uint32_t *domain_of) {
    Member *members = NEW(arena, Member, tier->count);
    uint32_t shared_domains = (tier->divisions->list.count + 1) * KIND_COUNT;
    uint32_t *kin = NEW(arena, uint32_t, (size_t)shared_domains + tier->pieces->count);
    for (uint32_t i = 0; i < tier->count; i++) {
        uint32_t domain = (tier->division[i] == NONE ? 0 : tier->division[i] + 1) * KIND_COUNT +
                          family(tier->level, tier->children[i].facts.kind);
        if (tier->level == LEVEL_PROVINCE &&
            tier->pieces->items[tier->locations->piece_of[i]].walled) {
            domain = shared_domains + tier->locations->piece_of[i];
        }
        domain_of[i] = tier->leader[i] == NONE ? domain : NONE;
        kin[domain]++;
    }
    const int64_t reach2[2] = {island_reach2(tier, false), island_reach2(tier, true)};
    for (uint32_t i = 0; i < tier->count; i++) {
        const Facts *facts = &tier->children[i].facts;
        Member *member = &members[i];
        *member = (Member){
            facts->center,        domain_of[i], domain_of[i] == NONE ? 0 : kin[domain_of[i]],
            TARGETS[tier->level], INT64_MAX,    .anchor = NONE};
        if (tier->level == LEVEL_PROVINCE) {
            member->target = tier->brief->map->province_size;
            member->reach2 = reach2[kind_is_ground(facts->kind)];
        } else if (tier->level == LEVEL_AREA && member->kin <= LARGEST_WHOLE_ROW) {
            member->target = 2 * LARGEST_WHOLE_ROW;
        }
    }
    return members;
}

static bool may_be_made_up(const Tier *tier, uint32_t record) {
    return record != NONE && tier_may_match(tier, record) &&
           ledger_record(tier->brief->ledger, record)->facts.match == MATCH_CENTER;
}

static bool fits(const Tier *tier, uint32_t child, uint32_t record) {
    Kind kind = ledger_record(tier->brief->ledger, record)->facts.kind;
    return tier->leader[child] == NONE &&
           family(tier->level, kind) == family(tier->level, tier->children[child].facts.kind);
}

// For each child, the record of the group that it remembers and may stay in, or NONE.
static uint32_t *recall_groups(Arena *arena, const Tier *tier, Member *members) {
    uint32_t *former = arena_nones(arena, tier->count);
    for (uint32_t i = 0; i < tier->count; i++) {
        uint32_t own = tier->children[i].record;
        // A new location finds its province by its borders, so that the province stays joined.
        uint32_t record =
            own == NONE && tier->level == LEVEL_PROVINCE ? NONE : tier_old_parent(tier, i);
        if (own != NONE && tier->overrides->moved_to[own] != NONE) {
            record = tier->overrides->moved_to[own];
            members[i].pinned = true;
        }
        if (may_be_made_up(tier, record) && fits(tier, i, record)) {
            former[i] = record;
        }
    }
    return former;
}

// For each record, the child that carries its key on: the member at its center, else the member
// nearest to that, else whichever child without a group is there now.
static uint32_t *find_anchors(Arena *arena, const Tier *tier, const Member *members,
                              uint32_t *former) {
    const Ledger *ledger = tier->brief->ledger;
    uint32_t *anchor_of = arena_nones(arena, ledger_record_count(ledger));
    int64_t *penalties = NEW(arena, int64_t, ledger_record_count(ledger));
    for (uint32_t i = 0; i < tier->count; i++) {
        if (former[i] == NONE) {
            continue;
        }
        Point center = ledger_record(ledger, former[i])->facts.center;
        int64_t penalty =
            tier_child_at(tier, center) == i
                ? 0
                : canvas_distance2(ledger_frame(ledger)->canvas, center, members[i].center) +
                      (members[i].pinned ? INT64_MAX / 2 : 0);
        if (anchor_of[former[i]] == NONE || penalty < penalties[former[i]]) {
            anchor_of[former[i]] = i;
            penalties[former[i]] = penalty;
        }
    }
    for (uint32_t record = 0; record < ledger_record_count(ledger); record++) {
        if (anchor_of[record] != NONE || !may_be_made_up(tier, record)) {
            continue;
        }
        uint32_t child = tier_child_at(tier, ledger_record(ledger, record)->facts.center);
        if (child != NONE && former[child] == NONE && fits(tier, child, record)) {
            former[child] = record;
            anchor_of[record] = child;
        }
    }
    return anchor_of;
}

// An edit may cut a province in two within one landmass. The part with the anchor stays, or else
// the largest, and the others are set free. What the designer has moved stays in any case.
// Landmasses go by links, as in grouping: a location that drawn lines cut off is an island.
static void free_cut_off_parts(Arena *arena, const Tier *tier, Member *members) {
    uint32_t *part_of = sets_create(arena, tier->count);
    uint32_t *landmasses = sets_create(arena, tier->count);
    for (uint32_t i = 0; i < tier->count; i++) {
        FOR_LINKS (link, tier->links, i) {
            sets_join(landmasses, i, link->to);
            if (members[i].anchor != NONE && members[i].anchor == members[link->to].anchor) {
                sets_join(part_of, i, link->to);
            }
        }
    }
    uint32_t *rank = NEW(arena, uint32_t, tier->count);
    bool *pinned = NEW(arena, bool, tier->count);
    for (uint32_t i = 0; i < tier->count; i++) {
        part_of[i] = sets_find(part_of, i);
        rank[part_of[i]] += members[i].anchor == i ? tier->count : 1;
        pinned[part_of[i]] |= members[i].pinned;
    }
    Table firsts = {.arena = arena};
    uint32_t *first_of = NEW(arena, uint32_t, tier->count); // in its province and landmass
    uint32_t *best = arena_nones(arena, tier->count);
    for (uint32_t i = 0; i < tier->count; i++) {
        uint32_t part = part_of[i];
        if (members[i].anchor != NONE && (!pinned[part] || rank[part] >= tier->count)) {
            uint64_t pair = (uint64_t)members[i].anchor << 32 | sets_find(landmasses, i);
            uint32_t *leading = &best[first_of[i] = table_add_number(&firsts, pair, i)];
            *leading = *leading == NONE || rank[part] > rank[*leading] ? part : *leading;
        }
    }
    for (uint32_t i = 0; i < tier->count; i++) {
        if (members[i].anchor != NONE && !pinned[part_of[i]] && best[first_of[i]] != part_of[i]) {
            members[i].anchor = NONE;
        }
    }
}

void made_up_group(Arena *arena, Tier *tier, bool resize) {
    uint32_t *domain_of = NEW_RAW(arena, uint32_t, tier->count);
    Member *members = list_members(arena, tier, domain_of);
    uint32_t *former = recall_groups(arena, tier, members);
    const uint32_t *anchor_of = find_anchors(arena, tier, members, former);
    for (uint32_t i = 0; i < tier->count; i++) {
        uint32_t anchor = former[i] == NONE ? NONE : anchor_of[former[i]];
        members[i].anchor = anchor != NONE && domain_of[anchor] == domain_of[i] ? anchor : NONE;
    }
    if (tier->level == LEVEL_PROVINCE) {
        free_cut_off_parts(arena, tier, members);
    }
    Crowd crowd = {tier->survey->frame.canvas, members, tier->count,
                   adjacency_within(arena, tier->links, domain_of, tier->count), resize};
    const uint32_t *leaders = cluster(arena, &crowd);
    for (uint32_t i = 0; i < tier->count; i++) {
        if (leaders[i] != NONE) {
            tier->leader[i] = leaders[i];
        }
        if (members[i].anchor == i) {
            tier_match(tier, i, former[i]);
        }
    }
}
