// Marks what the next build has to keep.
#include "compile/edits/state.h"

#include "compile/held/source_words.h"

// The division that a group with only held members is taken to lie in.
static const Division *division_around(const Editor *editor, Level level, const Facts *place) {
    return division_from(piece_division(piece_under(editor->sources.pieces, place)), level + 1);
}

// The names that it takes are those up to the first that the sources give a key.
static bool has_new_surroundings(const EditedPlace *location) {
    const EditedPlace *group = location->parent->parent;
    bool is_new =
        location->parent->has_new_members || group->has_new_members || group->holds_parent;
    for (; group && !group->place->division; group = group->parent) {
        is_new |= group->holds_parent;
    }
    return is_new;
}

static void hold_painted(Editor *editor) {
    FOR_VALUES (location, editor->open[LEVEL_LOCATION]) {
        if (location->is_gone ||
            !piece_at(editor->sources.pieces, location->facts->center)->painted ||
            !ground_follows_ledger(editor->sources, location->facts->center)) {
            continue;
        }
        location->holds_parent |= has_new_surroundings(location);
    }
}

// A named province takes only locations of its own kind. Those that it has turned away must stay
// where they are when its kind changes.
static void hold_turned_away(Editor *editor) {
    Table names = {.arena = editor->step};
    FOR_VALUES (province, editor->open[LEVEL_PROVINCE]) {
        const Facts *before = &province->place->facts;
        if (before->name && before->kind != province->facts->kind) {
            table_claim(&names, slice_of(before->name));
        }
    }
    for (uint32_t i = 0; names.count && i < editor->levels[LEVEL_LOCATION].count; i++) {
        const Facts *facts = place_glance(editor, LEVEL_LOCATION, i).facts;
        const Division *named = piece_under(editor->sources.pieces, facts)->province;
        if (named && named->name && table_get(&names, slice_of(named->name)) != NONE) {
            location_open(editor, i)->holds_parent = true;
        }
    }
}

// A group whose key no source gives holds all its members or none. If they lie in several
// divisions, or it has left its own, then nothing but a hold can tell its parent.
static void hold_members(Editor *editor, Level level) {
    FOR_VALUES (member, editor->open[level - 1]) {
        if (!member->is_gone && member->holds_parent) {
            member->parent->has_new_members = true;
        }
    }
    FOR_VALUES (group, editor->open[level]) {
        if (group->has_new_members && !group->place->division) {
            group_open_members(editor, group);
        }
    }
    FOR_VALUES (member, editor->open[level - 1]) {
        EditedPlace *group = member->parent;
        if (member->is_gone || !group->has_new_members || group->place->division) {
            continue;
        }
        member->holds_parent = group->place->by_hand = true;
        const Division *before = division_around(editor, level, &group->place->facts);
        const Place *old = member->place;
        group->holds_parent |= ((old->record || old->rekeyed) &&
                                division_around(editor, level, &old->facts) != before) ||
                               division_around(editor, level, member->facts) != before ||
                               division_around(editor, level, group->facts) != before ||
                               ground_follows_ledger(editor->sources, member->facts->center);
    }
}

// A location that an edit has parted from its pin must not be fetched back to it.
static void unpin_parted(Editor *editor) {
    Table pins = {.arena = editor->step};
    FOR_EACH (entry, editor->sources.gazetteer->entries) {
        if (entry->pin) {
            take_pixel(&pins, entry->point);
        }
    }
    FOR_VALUES (location, editor->open[LEVEL_LOCATION]) {
        Facts *facts = location->facts;
        if (facts->match == MATCH_NAME && location->place->by_hand &&
            (!point_equal(facts->center, location->place->facts.center) ||
             table_get_number(&pins, point_number(facts->center)) == NONE)) {
            facts->match = MATCH_CENTER;
        }
    }
}

static void note_parents(Editor *editor, Level level) {
    Indexes indexes = {0};
    FOR_VALUES (place, editor->open[level]) {
        Facts *facts = place->facts;
        facts->parent = place->parent ? place->parent->key : NULL;
        if (place->is_gone && facts->dormant) {
            PUSH(editor->step, indexes, place->index);
        } else if (!place->is_gone && place->parent && (place->holds_parent || facts->under)) {
            facts->under =
                source_of_parent(editor->scratch, editor->sources.input, editor->sources.pieces,
                                 level, place->place->division, facts);
        }
    }
    EditedPlaces dormant = places_in_order(editor, level, indexes);
    FOR_VALUES (place, dormant) {
        PUSH(editor->scratch, editor->keyed->removed,
             (RemovedPlace){level, place->key, place->place->record, *place->facts});
    }
}

void editor_mark_holds(Editor *editor) {
    unpin_parted(editor);
    hold_painted(editor);
    hold_turned_away(editor);
    for (Level level = LEVEL_PROVINCE; level <= editor->top; level++) {
        hold_members(editor, level);
    }
    for (Level level = 0; level <= editor->top; level++) {
        note_parents(editor, level);
    }
}
