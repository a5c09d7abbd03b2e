// The verbs that change what a place is called, or what it is.
#include "compile/edits/selection.h"

void verb_rename(Editor *editor, const Edit *edit) {
    EditedPlace *place = place_find(editor, edit->places.items[0], ANY_LEVEL);
    if (place) {
        Facts *facts = place->facts;
        facts->title = edit->name;
        // Later lines must not call a group after what it was called before.
        facts->invented = NULL;
        facts->town = editor->keyed->inventor && !facts->name ? NULL : facts->town;
        place_unsettle(editor, place);
        editor_say(editor, "The %s %s (id %u) is now called \"%s\".", LEVEL_NAMES[place->level],
                   place->key, facts->id, edit->name);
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
    table_add(&editor->new_keys[place->level], slice_of(place->key), place->index);
    group_open_members(editor, place); // which name it as their parent
}

// A province holds one kind, so those that have changed leave it together, unless they are all.
static void leave_provinces(Editor *editor, EditedPlaces changed) {
    SiblingSets sets = selection_by_parent(editor, changed);
    FOR_EACH (set, sets) {
        if (set->is_whole) {
            continue;
        }
        EditedPlace *old = set->places.items[0]->parent;
        EditedPlace *province = group_add(editor, NULL, set->places.items[0], old->parent);
        FOR_VALUES (location, set->places) {
            place_set_parent(editor, location, province);
        }
        editor_say(editor,
                   "%s leave%s %s for the new province %s (id %u), as a province holds one kind.",
                   changed.count == 1 ? "It" : places_list(editor, set->places),
                   set->places.count == 1 ? "s" : "", old->key, province->key, province->facts->id);
    }
}

static void refuse_kind(Editor *editor, const EditedPlace *place, bool is_so) {
    const char *kind = KIND_NAMES[editor->edit->kind];
    editor_refuse(editor, "the %s %s is %s%s", LEVEL_NAMES[place->level], place->key,
                  KIND_NAMES[place->facts->kind],
                  is_so ? " already" : string_format(editor->step, ", and cannot become %s", kind));
    diag_hint(editor->diags, "an edit turns land and impassable into each other, and lake and sea; "
                             "the coast is for the sources to draw");
}

// Above the areas, a place may hold both ground and water.
static bool check_may_become(Editor *editor, EditedPlaces places, Kind kind) {
    FOR_VALUES (place, places) {
        if (place->level <= LEVEL_AREA && !kinds_alike(place->facts->kind, kind)) {
            refuse_kind(editor, place, false);
            return false;
        }
        if (place->level == LEVEL_LOCATION && place->facts->kind != kind &&
            !overrides_allow(editor, place)) {
            return false;
        }
    }
    return true;
}

static void say_kind(Editor *editor, EditedPlaces places, EditedPlaces changed) {
    const EditedPlace *first = places.items[0];
    const char *kind = KIND_NAMES[editor->edit->kind];
    const char *verb = changed.count == 1 ? "is" : "are";
    if (places.count > 1) {
        editor_say(editor, "%s %s now %s.", places_list(editor, changed), verb, kind);
    } else if (first->level > LEVEL_LOCATION) {
        editor_say(editor, "%u location%s of the %s %s %s now %s.", changed.count,
                   plural(changed.count), LEVEL_NAMES[first->level], first->key, verb, kind);
    } else {
        editor_say(editor, "The location %s (id %u) is now %s.", first->key, first->facts->id,
                   kind);
    }
}

void verb_kind(Editor *editor, const Edit *edit) {
    EditedPlaces places = selection_find(editor, edit->places.count, ANY_LEVEL);
    if (!places.count || !check_may_become(editor, places, edit->kind)) {
        return;
    }
    EditedPlaces changed = {0};
    bool is_so = false;
    SiblingSets sets = selection_by_parent(editor, places);
    FOR_EACH (set, sets) {
        FOR_VALUES (location, set->locations) {
            is_so |= location->facts->kind == edit->kind;
            if (location->facts->kind != edit->kind &&
                kinds_alike(location->facts->kind, edit->kind)) {
                location->facts->kind = edit->kind;
                location_hold(editor, location);
                PUSH(editor->step, changed, location);
            }
        }
    }
    if (!changed.count) {
        refuse_kind(editor, places.items[0], is_so);
        return;
    }
    say_kind(editor, places, changed);
    leave_provinces(editor, changed);
}
