#include "compile/edits/selection.h"

#include "base/sort.h"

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

// By level and index, the set that each selected place is in, or NONE.
typedef struct {
    uint32_t *of[LEVEL_COUNT];
} SetIndex;

static uint32_t set_around(const SetIndex *sets, const EditedPlace *place) {
    while (place && sets->of[place->level][place->index] == NONE) {
        place = place->parent;
    }
    return place ? sets->of[place->level][place->index] : NONE;
}

static void add_locations(Editor *editor, const SetIndex *index, SiblingSets sets) {
    EditedPlaces locations = {0};
    FOR_VALUES (location, editor->levels[LEVEL_LOCATION]) {
        if (!location->is_gone && set_around(index, location) != NONE) {
            PUSH(editor->step, locations, location);
        }
    }
    locations = in_order(editor, locations);
    FOR_VALUES (location, locations) {
        Siblings *set = &sets.items[set_around(index, location)];
        PUSH(editor->step, set->locations, location);
    }
}

SiblingSets selection_by_parent(Editor *editor, EditedPlaces places) {
    SiblingSets sets = {0};
    SetIndex index;
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        index.of[level] = arena_nones(editor->step, editor->levels[level].count);
    }
    Table by_parent = {.arena = editor->step};
    places = in_order(editor, places);
    FOR_VALUES (place, places) {
        if (set_around(&index, place) != NONE) {
            continue;
        }
        uint32_t set = table_add_number(&by_parent, place_number(place->parent), sets.count);
        if (set == sets.count) {
            PUSH(editor->step, sets, (Siblings){.is_whole = true});
        }
        PUSH(editor->step, sets.items[set].places, place);
        index.of[place->level][place->index] = set;
    }
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        FOR_VALUES (other, editor->levels[level]) {
            uint32_t set = other->is_gone || index.of[level][other->index] != NONE
                               ? NONE
                               : table_get_number(&by_parent, place_number(other->parent));
            if (set != NONE) {
                sets.items[set].is_whole = false;
            }
        }
    }
    add_locations(editor, &index, sets);
    return sets;
}
