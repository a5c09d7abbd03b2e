// The verbs that change what a place is called, or what it is.
#include "compile/edits/state.h"

void verb_rename(Editor *editor, const Edit *edit) {
    EditedPlace *place = place_find(editor, edit->places.items[0], ANY_LEVEL);
    if (place) {
        place->facts->title = edit->name;
        editor_say(editor, "The %s %s (id %u) is now called \"%s\".", LEVEL_NAMES[place->level],
                   place->key, place->facts->id, edit->name);
    }
}

void verb_rekey(Editor *editor, const Edit *edit) {
    EditedPlace *place = place_find(editor, edit->places.items[0], ANY_LEVEL);
    if (!place || !key_take(editor, place->level, edit->key)) {
        return;
    }
    editor_say(editor, "The %s %s (id %u) now has the key %s, and the old one retires.",
               LEVEL_NAMES[place->level], place->key, place->facts->id, edit->key);
    key_retire(editor, place, REASON_REKEYED, edit->key);
    Place *own = place->place;
    own->rekeyed = own->record ? own->record : own->rekeyed;
    own->record = NULL;
    place->facts->origin = place->key;
    place->facts->from = (Shares){0};
    place->key = edit->key;
    table_add(&editor->by_key[place->level], slice_of(place->key), place->index);
}

// A province holds one kind, so the location leaves it unless it is alone there.
static void leave_province(Editor *editor, EditedPlace *location) {
    EditedPlace *old = location->parent;
    if (places_within(editor, old, LEVEL_LOCATION).count > 1) {
        EditedPlace *province = group_add(editor, NULL, location, old->parent);
        place_set_parent(location, province);
        editor_say(editor,
                   "It leaves %s for the new province %s (id %u), as a province holds one kind.",
                   old->key, province->key, province->facts->id);
    }
}

void verb_kind(Editor *editor, const Edit *edit) {
    EditedPlace *place = place_find(editor, edit->places.items[0], ANY_LEVEL);
    if (!place) {
        return;
    }
    EditedPlaces locations = places_within(editor, place, LEVEL_LOCATION);
    const char *level = LEVEL_NAMES[place->level];
    const char *kind = KIND_NAMES[edit->kind];
    uint32_t alike = 0;
    uint32_t changed = 0;
    FOR_VALUES (location, locations) {
        if (kinds_alike(location->facts->kind, edit->kind) && location->facts->kind != edit->kind) {
            location->facts->kind = edit->kind;
            location_hold(location);
            changed++;
        }
        alike += location->facts->kind == edit->kind;
    }
    if (!changed) {
        editor_refuse(
            editor, "the %s %s is %s%s", level, place->key, KIND_NAMES[place->facts->kind],
            alike ? " already" : string_format(editor->step, ", and cannot become %s", kind));
        diag_hint(editor->diags,
                  "an edit turns land and impassable into each other, and lake and sea; "
                  "the coast is for the sources to draw");
    } else if (place->level > LEVEL_LOCATION) {
        editor_say(editor, "%u location%s of the %s %s %s now %s.", changed, plural(changed), level,
                   place->key, changed == 1 ? "is" : "are", kind);
    } else if (overrides_allow(editor, place)) {
        editor_say(editor, "The location %s (id %u) is now %s.", place->key, place->facts->id,
                   kind);
        leave_province(editor, place);
    }
}
