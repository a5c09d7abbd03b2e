// Decides which members leave a made-up group: only those that an edit has parted from it.
#include "compile/hierarchy/grouping.h"

#include "base/sort.h"
#include "ledger/merged_groups.h"
#include "model/adjacency.h"

// For each set of members that compete under one number, the part with the most ground.
typedef struct {
    Table indexes;
    uint32_t *best;
    const int64_t *weights; // by part
} Contest;

static Contest contest_begin(Arena *arena, const int64_t *weights, uint32_t count) {
    return (Contest){{.arena = arena}, arena_nones(arena, count), weights};
}

// Returns where the winner under that number stands.
static const uint32_t *contest_enter(Contest *contest, uint64_t number, uint32_t member,
                                     uint32_t part) {
    uint32_t *best = &contest->best[table_add_number(&contest->indexes, number, member)];
    *best = *best == NONE || contest->weights[part] > contest->weights[*best] ? part : *best;
    return best;
}

// New ones, and those that a move is only now bringing, count only where there are no others.
static int64_t weight_of(const Grouping *grouping, const FormerGroups *former, uint32_t member) {
    const Place *child = &grouping->children[member];
    return child->record && former->records[member] == grouping_old_parent(grouping, member)
               ? child->facts.size << 16
               : 1;
}

// A group stays in the division and with the kind that most of its ground has now.
static void keep_main_domains(Arena *arena, const Grouping *grouping, const FormerGroups *former) {
    Table firsts = {.arena = arena};
    uint32_t *part_of = NEW(arena, uint32_t, grouping->count);
    int64_t *weights = NEW(arena, int64_t, grouping->count);
    uint32_t *main_part = arena_nones(arena, ledger_record_count(grouping->input->ledger));
    for (uint32_t i = 0; i < grouping->count; i++) {
        if (former->records[i]) {
            uint32_t group = former->records[i]->index;
            uint32_t *best = &main_part[group];
            bool is_main = *best != NONE && former->domains[*best] == former->domains[i];
            uint32_t part = part_of[i] =
                is_main ? *best
                        : table_add_number(&firsts, (uint64_t)group << 32 | former->domains[i], i);
            weights[part] += weight_of(grouping, former, i);
            *best = *best == NONE || weights[part] > weights[*best] ? part : *best;
        }
    }
    for (uint32_t i = 0; i < grouping->count; i++) {
        if (former->records[i] && main_part[former->records[i]->index] != part_of[i]) {
            former->records[i] = NULL;
        }
    }
}

uint32_t *members_landmasses(Arena *arena, const Grouping *grouping, const uint32_t *domains) {
    uint32_t *landmasses = sets_create(arena, grouping->count);
    for (uint32_t i = 0; i < grouping->count; i++) {
        FOR_LINKS (link, grouping->locations->neighbors, i) {
            if (link->to > i && domains[i] == domains[link->to]) {
                sets_join(landmasses, i, link->to);
            }
        }
    }
    return landmasses;
}

static bool *find_touched_groups(Arena *arena, const Grouping *grouping,
                                 const FormerGroups *former) {
    bool *is_touched = NEW(arena, bool, ledger_record_count(grouping->input->ledger));
    for (uint32_t i = 0; i < grouping->count; i++) {
        if (former->records[i] && !grouping->children[i].untouched) {
            is_touched[former->records[i]->index] = true;
        }
    }
    return is_touched;
}

// A line that closes parts two members only when it is drawn, or when their ground changes.
static uint32_t *find_parts(Arena *arena, const Grouping *grouping, const FormerGroups *former,
                            const bool *is_touched) {
    uint32_t *parts = sets_create(arena, grouping->count);
    for (uint32_t i = 0; i < grouping->count; i++) {
        const Piece *piece = grouping->locations->piece_of[i];
        FOR_LINKS (link, grouping->locations->neighbors, i) {
            if (link->to < i || !former->records[i] ||
                former->records[i] != former->records[link->to]) {
                continue;
            }
            const Piece *other = grouping->locations->piece_of[link->to];
            if (piece == other || !piece->on_line || !other->on_line ||
                !is_touched[former->records[i]->index]) {
                sets_join(parts, i, link->to);
            }
        }
    }
    for (uint32_t i = 0; i < grouping->count; i++) {
        parts[i] = sets_find(parts, i);
    }
    return parts;
}

// By record: whether its members are in several parts. Only such a province can lose any.
static bool *find_scattered(Arena *arena, const Grouping *grouping, const FormerGroups *former,
                            const uint32_t *parts) {
    uint32_t records = ledger_record_count(grouping->input->ledger);
    bool *is_scattered = NEW(arena, bool, records);
    uint32_t *part_of = arena_nones(arena, records);
    for (uint32_t i = 0; i < grouping->count; i++) {
        if (former->records[i]) {
            uint32_t group = former->records[i]->index;
            is_scattered[group] |= part_of[group] != NONE && part_of[group] != parts[i];
            part_of[group] = parts[i];
        }
    }
    return is_scattered;
}

// Disjoint sets of records: the locations of a scattered province that were joined. The outlines
// that a merge leaves were never one map, so there a province that is `merged` or touched counts as
// having been whole.
static uint32_t *find_former_parts(Arena *arena, const CompileInput *input,
                                   const bool *is_scattered, const bool *merged,
                                   const bool *is_touched) {
    const Ledger *ledger = input->ledger;
    uint32_t count = ledger_record_count(ledger);
    bool *is_wanted = NEW_RAW(arena, bool, count);
    FOR_RECORDS (record, ledger) {
        is_wanted[record->index] =
            record_is_live_location(record) &&
            is_scattered[record_rekeyed_to(ledger, record_parent(ledger, record))->index];
    }
    const OutlineMap *outlines = input->on_old_canvas ? input->on_old_canvas : input->former;
    RunMap owners = runmap_pick(arena, &outlines->owners, is_wanted, count);
    Adjacency neighbors = adjacency_of_map(arena, &owners, count);
    uint32_t *parts = sets_create(arena, count);
    FOR_RECORDS (record, ledger) {
        if (merged && is_wanted[record->index] &&
            (merged[record->parent] || is_touched[record->parent])) {
            sets_join(parts, record->index, record->parent);
        }
        FOR_LINKS (link, neighbors, record->index) {
            if (ledger_record(ledger, link->to)->parent == record->parent) {
                sets_join(parts, record->index, link->to);
            }
        }
    }
    return parts;
}

static bool any_changed(const Grouping *grouping) {
    uint32_t untouched = 0;
    for (uint32_t i = 0; i < grouping->count; i++) {
        untouched += grouping->children[i].untouched;
    }
    return untouched < grouping->count;
}

// Of the parts that an edit has cut a province into within one landmass, the largest stays. Parts
// that lay apart before are left so, and a new location stays only beside an old one.
static void keep_main_parts(Arena *arena, const Grouping *grouping, const FormerGroups *former,
                            const bool *merged) {
    uint32_t count = grouping->count;
    const bool *is_touched = find_touched_groups(arena, grouping, former);
    const uint32_t *parts = find_parts(arena, grouping, former, is_touched);
    uint32_t *landmasses = members_landmasses(arena, grouping, former->domains);
    const bool *is_scattered = find_scattered(arena, grouping, former, parts);
    uint32_t *former_parts =
        find_former_parts(arena, grouping->input, is_scattered, merged, is_touched);
    int64_t *weights = NEW(arena, int64_t, count);
    bool *has_record = NEW(arena, bool, count);
    bool *stays = NEW(arena, bool, count);
    for (uint32_t i = 0; i < count; i++) {
        weights[parts[i]] += weight_of(grouping, former, i);
        has_record[parts[i]] |= grouping->children[i].record != NULL;
        stays[parts[i]] |= former->moved[i];
    }
    Contest contest = contest_begin(arena, weights, 2 * count);
    const uint32_t **winners = NEW(arena, const uint32_t *, count);
    for (uint32_t i = 0; i < count; i++) {
        const Record *record = grouping->children[i].record;
        if (!former->records[i] || !is_scattered[former->records[i]->index]) {
            stays[parts[i]] = true;
            continue;
        }
        const uint32_t *overall = contest_enter(
            &contest, (uint64_t)NONE << 32 | former->records[i]->index, count + i, parts[i]);
        if (record && !former->moved[i]) {
            uint64_t pair =
                (uint64_t)sets_find(landmasses, i) << 32 | sets_find(former_parts, record->index);
            winners[i] = contest_enter(&contest, pair, i, parts[i]);
        } else if (!has_record[parts[i]]) {
            winners[i] = overall;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        stays[parts[i]] |= winners[i] && *winners[i] == parts[i];
    }
    for (uint32_t i = 0; i < count; i++) {
        former->records[i] = stays[parts[i]] ? former->records[i] : NULL;
    }
}

void members_keep(Arena *arena, const Grouping *grouping, const FormerGroups *former) {
    keep_main_domains(arena, grouping, former);
    if (grouping->level != LEVEL_PROVINCE) {
        return;
    }
    const bool *merged = ledger_merged_groups(arena, grouping->input->ledger);
    if (merged || grouping->input->on_old_canvas || any_changed(grouping)) {
        keep_main_parts(arena, grouping, former, merged);
    }
}

uint32_t *members_main(Arena *arena, const Grouping *grouping) {
    uint32_t records = ledger_record_count(grouping->input->ledger);
    Table firsts = {.arena = arena};
    int64_t *sizes = NEW(arena, int64_t, grouping->count);
    uint32_t *main_member = arena_nones(arena, records);
    for (uint32_t i = 0; i < grouping->count; i++) {
        const Record *group = grouping_old_parent(grouping, i);
        if (group) {
            uint64_t pair = (uint64_t)group->index << 32 | grouping->leader[i];
            uint32_t first = table_add_number(&firsts, pair, i);
            uint32_t *best = &main_member[group->index];
            sizes[first] += grouping->children[i].facts.size;
            *best = *best == NONE || sizes[first] > sizes[*best] ? first : *best;
        }
    }
    FOR_RECORDS (record, grouping->input->ledger) {
        uint32_t *best = &main_member[record->index];
        uint32_t central = record->level == grouping->level
                               ? grouping_child_at(grouping, record->facts.center)
                               : NONE;
        uint32_t first = central == NONE ? NONE
                                         : table_get_number(&firsts, (uint64_t)record->index << 32 |
                                                                         grouping->leader[central]);
        if (*best == NONE || (first != NONE && 2 * sizes[first] >= sizes[*best])) {
            *best = central;
        }
    }
    return main_member;
}
