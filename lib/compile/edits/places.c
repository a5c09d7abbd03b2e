// Adds places, retires them, and keeps the groups true to their members.
#include "compile/edits/state.h"

#include "base/sort.h"
#include "compile/keys/invented_names.h"
#include "ledger/slug.h"

static void note_key(Editor *editor, Strings *keys, Level level, const char *key) {
    PUSH(editor->arena, *keys, string_format(editor->arena, "%s/%s", LEVEL_NAMES[level], key));
}

EditedPlace *place_add(Editor *editor, Level level, const char *key, Facts facts,
                       EditedPlace *parent) {
    Arena *arena = editor->scratch;
    EditedPlace *place = NEW(arena, EditedPlace, 1);
    facts.id = facts.id ? facts.id : issue_id(&editor->keyed->issuer, level);
    *place = (EditedPlace){level, editor->levels[level].count, key, NEW(arena, Place, 1),
                           .facts = arena_copy(arena, &facts, 1, sizeof facts)};
    PUSH(arena, editor->levels[level], place);
    if (!facts.dormant) {
        note_key(editor, &editor->report->issued, level, key);
    }
    if (editor->by_key[level].count) {
        table_add(&editor->by_key[level], slice_of(key), place->index);
    }
    if (parent) {
        place_set_parent(place, parent);
    }
    return place;
}

// The slug of the area's name, or by the second rules of any name above that. NULL if there is
// none.
static const char *place_stem(Editor *editor, const EditedPlace *place) {
    while (place && (place->level < LEVEL_AREA || !facts_own_name(place->facts))) {
        place = place->parent;
    }
    return place && (place->level == LEVEL_AREA || map_has_rules_2(editor->sources.input->map))
               ? slug_of(editor->step, facts_own_name(place->facts))
               : NULL;
}

const char *key_for_nameless(Editor *editor, Level level, Facts *facts, const EditedPlace *near,
                             const EditedPlace *member) {
    KeyedMap *keyed = editor->keyed;
    if (keyed->inventor) {
        NameSite site = {level, facts->kind, .center = facts->center};
        for (const EditedPlace *around = near; around; around = around->parent) {
            site.around[around->level] = around->key;
        }
        return invented_names_add(keyed, site, member ? member->facts : NULL, facts);
    }
    const char *town =
        member && level == LEVEL_PROVINCE && map_has_rules_2(editor->sources.input->map)
            ? member->facts->name
            : NULL;
    return issue_key(&keyed->issuer, level,
                     town ? slug_of(editor->step, town) : place_stem(editor, near), facts->kind,
                     facts->center);
}

EditedPlace *group_add(Editor *editor, const char *key, const EditedPlace *member,
                       EditedPlace *parent) {
    Level level = member->level + 1;
    Facts facts = {.kind = member->facts->kind,
                   .center = member->facts->center,
                   .size = 1,
                   .origin = member->parent ? member->parent->key : NULL};
    key = key ? key : key_for_nameless(editor, level, &facts, parent, member);
    return place_add(editor, level, key, facts, parent);
}

void place_set_parent(EditedPlace *place, EditedPlace *parent) {
    if (place->parent) {
        place->parent->has_new_members = true;
    }
    place->parent = parent;
    place->holds_parent = true;
}

void key_retire(Editor *editor, const EditedPlace *place, const char *reason, const char *heir) {
    Facts *facts = place->facts;
    RemovedPlace removed = {place->level, place->key, place->place->record, *facts};
    removed.facts.parent = place->parent ? place->parent->key : NULL;
    removed.facts.reason = reason;
    removed.facts.heir = heir;
    removed.facts.edited = true;
    PUSH(editor->scratch, editor->keyed->removed, removed);
    note_key(editor, &editor->report->retired, place->level, place->key);
    if (string_equal(reason, REASON_REKEYED)) {
        note_key(editor, &editor->report->issued, place->level, heir);
    }
}

void place_retire(Editor *editor, EditedPlace *place, const char *reason, const EditedPlace *heir) {
    place->facts->heir = heir ? heir->key : NULL;
    key_retire(editor, place, reason, place->facts->heir);
    place->is_gone = true;
    if (place->parent) {
        place->parent->has_new_members = true;
    }
}

EditedPlaces places_within(Editor *editor, const EditedPlace *place, Level level) {
    EditedPlaces found = {0};
    VEC(uint64_t) positions = {0};
    FOR_VALUES (other, editor->levels[level]) {
        if (!other->is_gone && place_ancestor(other, place->level) == place) {
            PUSH(editor->step, found, other);
            PUSH(editor->step, positions, point_number(other->facts->center));
        }
    }
    found.items =
        sort_items(editor->step, found.items, sizeof(EditedPlace *), positions.items, found.count);
    found.capacity = found.count;
    return found;
}

const char *places_list(Editor *editor, EditedPlaces places) {
    enum { MOST_LISTED = 4 };
    Text text = {.arena = editor->step};
    uint32_t listed = places.count > MOST_LISTED ? MOST_LISTED - 1 : places.count;
    for (uint32_t i = 0; i < listed; i++) {
        text_addf(&text, "%s%s",
                  !i                     ? ""
                  : i + 1 < places.count ? ", "
                                         : " and ",
                  places.items[i]->key);
    }
    if (listed < places.count) {
        text_addf(&text, " and %u more", places.count - listed);
    }
    return text_slice(&text).bytes;
}

// A name in the sources lasts, and waits for members.
static void end_empty_group(Editor *editor, EditedPlace *group) {
    const char *level = LEVEL_NAMES[group->level];
    if (group->place->division && group->level > LEVEL_PROVINCE) {
        group->is_gone = group->facts->dormant = true;
        if (group->parent) {
            group->parent->has_new_members = true;
        }
        editor_say(editor, "The %s %s is left empty, and is dormant.", level, group->key);
        return;
    }
    const EditedPlace *heir =
        place_ancestor(location_at(editor, group->facts->center), group->level);
    heir =
        heir && heir != group && kinds_alike(heir->facts->kind, group->facts->kind) ? heir : NULL;
    place_retire(editor, group, "merged", heir);
    editor_say(editor, "The %s %s is left empty, and retires.", level, group->key);
}

// What the members of a group come to.
typedef struct {
    const EditedPlace *nearest; // to its center
    Kind kind;
} MemberSum;

static MemberSum *sum_members(Editor *editor, Level level) {
    Canvas canvas = editor->keyed->map.owners.canvas;
    MemberSum *sums = NEW(editor->step, MemberSum, editor->levels[level].count);
    FOR_VALUES (member, editor->levels[level - 1]) {
        if (member->is_gone || !member->parent->has_new_members) {
            continue;
        }
        MemberSum *sum = &sums[member->parent->index];
        Point center = member->parent->facts->center;
        int64_t lead = sum->nearest
                           ? canvas_distance2(canvas, center, sum->nearest->facts->center) -
                                 canvas_distance2(canvas, center, member->facts->center)
                           : 1;
        sum->kind = sum->nearest ? MIN(sum->kind, member->facts->kind) : member->facts->kind;
        if (lead > 0 || (lead == 0 && place_precedes(member, sum->nearest))) {
            sum->nearest = member;
        }
    }
    return sums;
}

static void settle_level(Editor *editor, Level level) {
    FOR_VALUES (member, editor->levels[level - 1]) {
        if (!member->is_gone && member->holds_parent) {
            member->parent->has_new_members = true;
        }
    }
    // A center may also pass to another group with a member's member.
    FOR_VALUES (group, editor->levels[level]) {
        if (!group->is_gone && level > LEVEL_PROVINCE &&
            place_ancestor(location_at(editor, group->facts->center), level) != group) {
            group->has_new_members = true;
        }
    }
    const MemberSum *sums = sum_members(editor, level);
    FOR_VALUES (group, editor->levels[level]) {
        const MemberSum *sum = &sums[group->index];
        if (group->is_gone || !group->has_new_members) {
            continue;
        }
        if (!sum->nearest) {
            end_empty_group(editor, group);
            continue;
        }
        group->holds_parent |= group->facts->kind != sum->kind;
        group->facts->kind = sum->kind;
        if (place_ancestor(location_at(editor, group->facts->center), level) != group) {
            group->facts->center = sum->nearest->facts->center;
        }
    }
}

// One with no name is called after the area at its center, so its center stays with that.
void groups_note_centers(Editor *editor) {
    for (Level level = LEVEL_REGION; level <= editor->top; level++) {
        FOR_VALUES (group, editor->levels[level]) {
            if (group->is_gone || group->place->facts.name) {
                continue;
            }
            EditedPlace *old = group->central_area;
            group->central_area =
                place_ancestor(location_at(editor, group->facts->center), LEVEL_AREA);
            if (old && old != group->central_area && !old->is_gone &&
                place_ancestor(old, level) == group) {
                group->central_area = old;
                group->facts->center = old->facts->center;
                group->has_new_members = true;
            }
        }
    }
}

void groups_settle(Editor *editor) {
    for (Level level = LEVEL_PROVINCE; level <= editor->top; level++) {
        settle_level(editor, level);
    }
    groups_note_centers(editor);
}
