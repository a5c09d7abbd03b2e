// Keeps the groups true to their members. It looks only at those around what an edit touched.
#include "compile/edits/state.h"

void place_unsettle(Editor *editor, EditedPlace *place) {
    for (; place; place = place->parent) {
        if (!place->is_unsettled) {
            place->is_unsettled = true;
            PUSH(editor->scratch, editor->unsettled[place->level], place->index);
        }
    }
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

static bool has_held_member(const EditedPlace *group) {
    const EditedPlace *member = group->first_member;
    while (member && (member->is_gone || !member->holds_parent)) {
        member = member->next;
    }
    return member != NULL;
}

static const EditedPlace *member_nearest_center(Editor *editor, EditedPlace *group) {
    Canvas canvas = editor->keyed->map.owners.canvas;
    const EditedPlace *nearest = NULL;
    int64_t least = INT64_MAX;
    FOR_MEMBERS (member, editor, group) {
        int64_t distance2 = canvas_distance2(canvas, group->facts->center, member->facts->center);
        if (!nearest || distance2 < least ||
            (distance2 == least && place_precedes(member, nearest))) {
            nearest = member;
            least = distance2;
        }
    }
    return nearest;
}

// KIND_COUNT if it has no member.
static Kind kind_of_members(Editor *editor, EditedPlace *group) {
    Kind kind = KIND_COUNT;
    FOR_MEMBERS (member, editor, group) {
        kind = MIN(kind, member->facts->kind);
        if (kind == KIND_LAND) {
            break;
        }
    }
    return kind;
}

static void settle_group(Editor *editor, EditedPlace *group) {
    Facts *facts = group->facts;
    // A center may also pass to another group with a member's member.
    bool is_astray = place_ancestor(location_at(editor, facts->center), group->level) != group;
    group->has_new_members = group->has_new_members ||
                             (is_astray && group->level > LEVEL_PROVINCE) || has_held_member(group);
    if (!group->has_new_members) {
        return;
    }
    Kind kind = kind_of_members(editor, group);
    if (kind == KIND_COUNT) {
        end_empty_group(editor, group);
        return;
    }
    group->holds_parent |= facts->kind != kind;
    facts->kind = kind;
    const EditedPlace *nearest = is_astray ? member_nearest_center(editor, group) : NULL;
    facts->center = nearest ? nearest->facts->center : facts->center;
}

// Returns those that were unsettled. The ledger gets those that retire in this order.
static EditedPlaces settle_level(Editor *editor, Level level) {
    EditedPlaces groups = places_in_order(editor, level, editor->unsettled[level]);
    FOR_VALUES (group, groups) {
        group->is_unsettled = false;
        if (!group->is_gone) {
            settle_group(editor, group);
        }
    }
    editor->unsettled[level].count = 0;
    return groups;
}

// One with no name is called after the area at its center, so its center stays with that.
static void note_center(Editor *editor, EditedPlace *group) {
    if (group->is_gone || group->place->facts.name) {
        return;
    }
    EditedPlace *old = group->central_area;
    group->central_area = place_ancestor(location_at(editor, group->facts->center), LEVEL_AREA);
    if (old && old != group->central_area && !old->is_gone &&
        place_ancestor(old, group->level) == group) {
        group->central_area = old;
        group->facts->center = old->facts->center;
        group->has_new_members = true;
        place_unsettle(editor, group);
    }
}

void groups_note_centers(Editor *editor, const EditedPlaces levels[LEVEL_COUNT]) {
    for (Level level = LEVEL_REGION; level <= editor->top; level++) {
        FOR_VALUES (group, levels[level]) {
            note_center(editor, group);
        }
    }
}

void groups_settle(Editor *editor) {
    EditedPlaces settled[LEVEL_COUNT] = {0};
    for (Level level = LEVEL_PROVINCE; level <= editor->top; level++) {
        settled[level] = settle_level(editor, level);
    }
    groups_note_centers(editor, settled);
}
