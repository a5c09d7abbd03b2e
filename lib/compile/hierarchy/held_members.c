// Keeps in their groups the members whose parents were set by hand. A group that no source gives a
// key holds all its members so, or none: clustering would judge it by the others alone.
#include "compile/hierarchy/grouping.h"

#include "compile/held/source_words.h"
#include "model/adjacency.h"

typedef struct {
    Arena *arena;
    Grouping *grouping;
    const Ledger *ledger;
    const Record **held_in;      // by child
    const char **sources;        // by child, each found when it is first needed
    const Record **named_groups; // by division: the record of that name that holds its members
    const Record **claimed;      // by division: its record, if that has a held member
    Table holdings;              // each group with each source of its held members
} MemberHolder;

static const char *source_of(const MemberHolder *holder, uint32_t child) {
    const Grouping *grouping = holder->grouping;
    const Place *place = &grouping->children[child];
    if (!holder->sources[child]) {
        holder->sources[child] =
            source_of_parent(holder->arena, grouping->input, grouping->pieces, grouping->level - 1,
                             place->division, &place->facts);
    }
    return holder->sources[child];
}

static Slice holding_of(const MemberHolder *holder, const Record *group, uint32_t child) {
    return slice_of(string_format(holder->arena, "%u %s", group->index, source_of(holder, child)));
}

static bool is_claimed(const MemberHolder *holder, const Record *group) {
    return holder->grouping->claims->division_of[group->index] != NULL;
}

// Where the members of a record belong now. A name that the sources have dropped leaves them to the
// one that took its place.
static const Record *successor_of(const MemberHolder *holder, const Record *group) {
    const Ledger *ledger = holder->ledger;
    group = group ? record_or_null(ledger, ledger_final_heir(ledger, group->index)) : NULL;
    return group && !input_redraws(holder->grouping->input, group) ? group : NULL;
}

static const Division *division_in_its_place(const Grouping *grouping, const Record *group) {
    const Piece *piece = piece_at(grouping->pieces, group->facts.center);
    const Division *division = piece ? division_from(piece->area, grouping->level) : NULL;
    return division && division->level == grouping->level && division->key &&
                   (division->level > LEVEL_AREA || kinds_alike(division->kind, group->facts.kind))
               ? division
               : NULL;
}

static bool hold(MemberHolder *holder, uint32_t child, const Record *group) {
    Grouping *grouping = holder->grouping;
    group = successor_of(holder, group);
    if (!group || !kind_fits_group(grouping->children[child].facts.kind, grouping->level,
                                   group->facts.kind)) {
        return false;
    }
    const Division *named = grouping_named_parent(grouping, child);
    const Division *goal = grouping->claims->division_of[group->index];
    if (!goal && group->facts.match == MATCH_NAME) {
        goal = division_in_its_place(grouping, group);
        if (!goal || grouping->claims->joined_to[goal->index]) {
            return false;
        }
    }
    if (!goal && named && named->name && string_equal(named->name, group->facts.name)) {
        holder->named_groups[named->index] = group;
    }
    if (goal) {
        holder->claimed[goal->index] = group;
    }
    holder->held_in[child] = group;
    grouping->division[child] = goal;
    grouping->under[child] = source_of(holder, child);
    table_claim(&holder->holdings, holding_of(holder, group, child));
    return true;
}

static bool is_held_whole(const MemberHolder *holder, const Record *group, uint32_t child) {
    return group && !is_claimed(holder, group) &&
           table_get(&holder->holdings, holding_of(holder, group, child)) != NONE;
}

// The province that an override moves it to, if the sources put both in one area. A move that has
// been overtaken must not come back because an edit has changed that province.
static const Record *override_of(const MemberHolder *holder, const Place *place) {
    const Grouping *grouping = holder->grouping;
    const Record *goal = place->record ? grouping->overrides->moved_to[place->record->index] : NULL;
    return goal && !grouping->overrides->has_held[place->record->index] &&
                   canvas_holds(grouping->pieces->map.canvas, goal->facts.center) &&
                   piece_under(grouping->pieces, &goal->facts)->area ==
                       piece_under(grouping->pieces, &place->facts)->area
               ? goal
               : NULL;
}

static bool lies_under(const MemberHolder *holder, const Facts *place, const char *under) {
    const Grouping *grouping = holder->grouping;
    return canvas_holds(grouping->pieces->map.canvas, place->center) &&
           string_equal(under, source_of_parent(holder->arena, grouping->input, grouping->pieces,
                                                grouping->level - 1, NULL, place));
}

// A place that was set by hand may lie across a border of the sources, and another edit or branch
// may have taken its center across that.
static bool has_ground_under(const MemberHolder *holder, uint32_t child, const char *under) {
    const Grouping *grouping = holder->grouping;
    const Place *place = &grouping->children[child];
    bool has = lies_under(holder, &place->record->facts, under);
    if (grouping->level > LEVEL_PROVINCE) {
        Level level = grouping->level - 2;
        for (uint32_t i = 0; !has && i < grouping->map->counts[level]; i++) {
            has = grouping->map->parents[level][i] == child &&
                  lies_under(holder, &grouping->map->places[level][i].facts, under);
        }
    }
    return has;
}

// A painted location that names no parents has nothing to say against an edit.
static bool sources_agree(const MemberHolder *holder, uint32_t child, const char *under) {
    const Place *place = &holder->grouping->children[child];
    const char *source = source_of(holder, child);
    return string_equal(under, source) ||
           (!*source && piece_under(holder->grouping->pieces, &place->facts)->painted) ||
           (place->by_hand && place->record && has_ground_under(holder, child, under));
}

static void hold_recorded(MemberHolder *holder, uint32_t child) {
    const Place *place = &holder->grouping->children[child];
    const Record *past = place->record ? place->record : place->origin;
    if (past && past->facts.under && sources_agree(holder, child, past->facts.under)) {
        const Record *moved_to = override_of(holder, place);
        if (!moved_to || !hold(holder, child, moved_to)) {
            hold(holder, child, record_parent(holder->ledger, past));
        }
    }
}

// For a new member on new ground: the group with which it has the longest border.
static const Record *group_beside(const MemberHolder *holder, uint32_t child) {
    const Link *longest = NULL;
    FOR_LINKS (link, holder->grouping->links, child) {
        longest = !longest || link->sides > longest->sides ? link : longest;
    }
    return longest ? holder->held_in[longest->to] : NULL;
}

// Those that the sources, an override or another branch have added to such a group.
static void hold_newcomer(MemberHolder *holder, uint32_t child) {
    Grouping *grouping = holder->grouping;
    const Place *place = &grouping->children[child];
    const Division *named = grouping_named_parent(grouping, child);
    if (named && grouping->claims->joined_to[named->index]) {
        if (!hold(holder, child, grouping->claims->joined_to[named->index])) {
            grouping->division[child] = named->parent;
        }
        return;
    }
    // An edit has changed the kind of its province.
    const Record *claimed = named ? holder->claimed[named->index] : NULL;
    if (claimed && !kind_fits_group(place->facts.kind, grouping->level, claimed->facts.kind)) {
        grouping->division[child] = named->parent;
        return;
    }
    if (!holder->holdings.count || (named && holder->named_groups[named->index] &&
                                    hold(holder, child, holder->named_groups[named->index]))) {
        return;
    }
    const Record *group = override_of(holder, place);
    group = group ? group : grouping_old_parent(grouping, child);
    group = group ? group : group_beside(holder, child);
    if (is_held_whole(holder, successor_of(holder, group), child)) {
        hold(holder, child, group);
    }
}

// The largest leads, and so has the group's center if that is lost.
static void choose_leaders(const MemberHolder *holder) {
    Grouping *grouping = holder->grouping;
    uint32_t *leader_of = arena_nones(holder->arena, ledger_record_count(holder->ledger));
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t child = 0; child < grouping->count; child++) {
            const Record *group = holder->held_in[child];
            if (!group || grouping->division[child]) {
                continue;
            }
            uint32_t *leader = &leader_of[group->index];
            if (pass) {
                grouping->leader[child] = *leader;
                grouping_match(grouping, *leader, group);
            } else if (*leader == NONE || grouping->children[child].facts.size >
                                              grouping->children[*leader].facts.size) {
                *leader = child;
            }
        }
    }
}

void held_members_place(Arena *arena, Grouping *grouping) {
    const Ledger *ledger = grouping->input->ledger;
    if (!ledger_edits(ledger).count) {
        return;
    }
    MemberHolder holder = {arena,
                           grouping,
                           ledger,
                           NEW(arena, const Record *, grouping->count),
                           NEW(arena, const char *, grouping->count),
                           NEW(arena, const Record *, grouping->divisions->list.count),
                           NEW(arena, const Record *, grouping->divisions->list.count),
                           {.arena = arena}};
    for (uint32_t child = 0; child < grouping->count; child++) {
        hold_recorded(&holder, child);
    }
    for (uint32_t child = 0; child < grouping->count; child++) {
        if (!holder.held_in[child]) {
            hold_newcomer(&holder, child);
        }
    }
    choose_leaders(&holder);
}
