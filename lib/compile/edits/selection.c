#include "compile/edits/selection.h"

// A number of its own for each place, and one for none.
static uint64_t place_number(const EditedPlace *place) {
    return place ? (uint64_t)place->index * LEVEL_COUNT + place->level + 1 : 0;
}

LevelSet selection_levels(Editor *editor, uint32_t count) {
    LevelSet levels = ANY_LEVEL;
    for (uint32_t i = 0; i < count; i++) {
        LevelSet own = place_levels(editor, editor->edit->places.items[i]);
        levels &= own ? own : ANY_LEVEL;
    }
    return levels;
}

EditedPlaces selection_find(Editor *editor, uint32_t count, LevelSet likely) {
    EditedPlaces places = {0};
    Table seen = {.arena = editor->step};
    for (uint32_t i = 0; i < count; i++) {
        EditedPlace *place = place_find(editor, editor->edit->places.items[i], likely);
        if (!place) {
            return (EditedPlaces){0};
        }
        if (table_claim_number(&seen, place_number(place))) {
            PUSH(editor->step, places, place);
        }
    }
    return places;
}

static EditedPlaces in_order(Editor *editor, EditedPlaces places) {
    uint64_t *keys = NEW_RAW(editor->step, uint64_t, places.count);
    for (uint32_t i = 0; i < places.count; i++) {
        const EditedPlace *place = places.items[i];
        keys[i] = (uint64_t)(LEVEL_COUNT - place->level) << 56 | point_number(place->facts->center);
    }
    places.items =
        sort_items(editor->step, places.items, sizeof(EditedPlace *), keys, places.count);
    places.capacity = places.count;
    return places;
}

static bool lies_in_any(const Table *selected, const EditedPlace *place) {
    while (place && table_get_number(selected, place_number(place)) == NONE) {
        place = place->parent;
    }
    return place != NULL;
}

static EditedPlaces locations_within(Editor *editor, EditedPlaces places) {
    while (places.count && places.items[0]->level > LEVEL_LOCATION) {
        EditedPlaces members = {0};
        FOR_VALUES (group, places) {
            FOR_MEMBERS (member, editor, group) {
                PUSH(editor->step, members, member);
            }
        }
        places = members;
    }
    return in_order(editor, places);
}

// On the top level, the whole map stands for the parent.
static bool are_all_members(Editor *editor, EditedPlaces places) {
    EditedPlace *parent = places.items[0]->parent;
    if (parent) {
        return group_size(editor, parent, places.count + 1) == places.count;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < editor->levels[editor->top].count; i++) {
        count += place_glance(editor, editor->top, i).key != NULL;
    }
    return count == places.count;
}

SiblingSets selection_by_parent(Editor *editor, EditedPlaces places) {
    SiblingSets sets = {0};
    Table selected = {.arena = editor->step};
    Table by_parent = {.arena = editor->step};
    places = in_order(editor, places);
    FOR_VALUES (place, places) {
        if (lies_in_any(&selected, place)) {
            continue;
        }
        table_claim_number(&selected, place_number(place));
        uint32_t set = table_add_number(&by_parent, place_number(place->parent), sets.count);
        if (set >= sets.count) {
            PUSH(editor->step, sets, (Siblings){0});
        }
        PUSH(editor->step, sets.items[set].places, place);
    }
    FOR_EACH (set, sets) {
        set->is_whole = are_all_members(editor, set->places);
        set->locations = locations_within(editor, set->places);
    }
    return sets;
}
