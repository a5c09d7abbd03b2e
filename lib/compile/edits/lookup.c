// From the words of an edit to places and keys.
#include "compile/edits/state.h"

#include "model/place_word.h"

#include <stdlib.h>

static LevelSet levels_of_word(PlaceWord word) {
    return word.has_level ? 1U << word.level : ANY_LEVEL;
}

static EditedPlace *dormant_place(Editor *editor, const Record *record);

// That of the place which has this key, or had it during the edits, or NONE.
static uint32_t index_of_key(const Editor *editor, Level level, const char *key) {
    const Record *record = record_find(editor->sources.input->ledger, level, key);
    const LevelIndex *compiled = &editor->sources.index->levels[level];
    uint32_t index = record ? editor->keyed->map.place_of[record->index]
                            : table_get(&compiled->unrecorded, slice_of(key));
    return index == NONE ? table_get(&editor->new_keys[level], slice_of(key)) : index;
}

// On the map, or dormant.
static EditedPlace *with_key(Editor *editor, Level level, const char *key) {
    uint32_t index = index_of_key(editor, level, key);
    if (index == NONE) {
        return dormant_place(editor, record_find(editor->sources.input->ledger, level, key));
    }
    EditedPlace *place = place_open(editor, level, index);
    return string_equal(place->key, key) && (!place->is_gone || place->facts->dormant) ? place
                                                                                       : NULL;
}

// A name that the sources have, but that has no place on the map.
static EditedPlace *dormant_place(Editor *editor, const Record *record) {
    const Division *division =
        record && record->level > LEVEL_PROVINCE && record->level <= editor->top
            ? editor->sources.claims->division_of[record->index]
            : NULL;
    if (!division || editor->keyed->map.place_of[record->index] != NONE) {
        return NULL;
    }
    EditedPlace *place = place_add(editor, record->level, record->key, record->facts, NULL);
    *place->place = (Place){record, .division = division};
    place->facts->name = division->name;
    place->is_gone = place->facts->dormant = true;
    return place;
}

LevelSet place_levels(Editor *editor, const char *word) {
    PlaceWord wanted = place_word_read(word);
    LevelSet found = 0;
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        found |= levels_of_word(wanted) >> level & 1 && with_key(editor, level, wanted.key)
                     ? 1U << level
                     : 0;
    }
    return found;
}

// False if no such key has retired.
static bool refuse_retired(Editor *editor, Level level, const char *key) {
    const Ledger *ledger = editor->sources.input->ledger;
    const Record *record = record_find(ledger, level, key);
    const char *heir = record ? record_last_heir(ledger, record) : NULL;
    const char *when = !record ? NULL
                       : record_is_retired(record)
                           ? string_format(editor->step, "in revision %u", record->retired + 1)
                           : "by this build's changes to the sources";
    FOR_EACH (place, editor->keyed->removed) {
        if (place->level == level && string_equal(place->key, key)) {
            when = "by an earlier line";
            heir = place->facts.heir;
        }
    }
    if (when) {
        editor_refuse(editor, "the %s %s was retired %s", LEVEL_NAMES[level], key, when);
        diag_hint(editor->diags, "%s%s",
                  heir ? "its heir is " : "mapc query --at X,Y tells what is there now",
                  heir ? heir : "");
    }
    return when;
}

// A game's files know a location by its id. NULL if the word is none's.
static const char *key_of_id(const Editor *editor, const char *word) {
    char *end;
    unsigned long long id = strtoull(word, &end, 10);
    for (uint32_t i = 0; !*end && i < editor->levels[LEVEL_LOCATION].count; i++) {
        PlaceGlance location = place_glance(editor, LEVEL_LOCATION, i);
        if (location.key && location.facts->id == id) {
            return location.key;
        }
    }
    return NULL;
}

static void refuse_unknown(Editor *editor, const char *word, LevelSet likely) {
    PlaceWord wanted = place_word_read(word);
    Strings keys = {0};
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        if (levels_of_word(wanted) >> level & 1 && refuse_retired(editor, level, wanted.key)) {
            return;
        }
        bool is_likely = (levels_of_word(wanted) & likely) >> level & 1;
        for (uint32_t i = 0; is_likely && i < editor->levels[level].count; i++) {
            const char *key = place_glance(editor, level, i).key;
            if (key) {
                PUSH(editor->step, keys, key);
            }
        }
    }
    diag_error(editor->diags, DIAG_UNKNOWN_KEY, editor->edit->where, "the map has no place %s",
               word);
    const char *key =
        levels_of_word(wanted) & likely & ONLY_LOCATIONS ? key_of_id(editor, wanted.key) : NULL;
    if (key) {
        diag_hint(editor->diags, "an edit takes keys: the location with the id %s is %s",
                  wanted.key, key);
        return;
    }
    diag_suggest(editor->diags, string_nearest(wanted.key, keys.items, keys.count),
                 "mapc view shows the keys, and mapc query --at X,Y finds one");
}

static EditedPlace *find_any(Editor *editor, const char *word, LevelSet likely) {
    LevelSet levels = place_levels(editor, word);
    levels &= levels & likely ? likely : ANY_LEVEL;
    if (!levels) {
        refuse_unknown(editor, word, likely);
        return NULL;
    }
    Level level = (Level)__builtin_ctz(levels);
    if (levels != 1U << level) {
        Text choices = {.arena = editor->step};
        for (LevelSet rest = levels; rest; rest &= rest - 1) {
            text_addf(&choices, "%s%s/%s", rest == levels ? "" : " or ",
                      LEVEL_NAMES[__builtin_ctz(rest)], word);
        }
        editor_refuse(editor, "%s is the key of more than one place", word);
        diag_hint(editor->diags, "write %s", choices.bytes);
        return NULL;
    }
    return with_key(editor, level, place_word_read(word).key);
}

EditedPlace *place_find(Editor *editor, const char *word, LevelSet likely) {
    EditedPlace *place = find_any(editor, word, likely);
    if (place && place->is_gone) {
        editor_refuse(editor, "the %s %s is dormant", LEVEL_NAMES[place->level], place->key);
        diag_hint(editor->diags, "paint it, or move a place into it first");
        return NULL;
    }
    return place;
}

// The place that has or had this key during the edits, or NULL.
static EditedPlace *once_with_key(Editor *editor, Level level, const char *key) {
    uint32_t index = key ? index_of_key(editor, level, key) : NONE;
    return index == NONE ? NULL : place_open(editor, level, index);
}

// The parent that it last had, or what has become of that. Else the one at its center.
static EditedPlace *last_parent(Editor *editor, const EditedPlace *place) {
    const Ledger *ledger = editor->sources.input->ledger;
    EditedPlace *parent = place->parent;
    if (!parent && place->place->record) {
        const Record *record =
            record_or_null(ledger, ledger_final_heir(ledger, place->place->record->parent));
        parent = record ? once_with_key(editor, record->level, record->key) : NULL;
        parent = parent ? parent : dormant_place(editor, record);
    }
    while (parent && parent->is_gone && !parent->facts->dormant) {
        parent = once_with_key(editor, parent->level, parent->facts->heir);
    }
    EditedPlace *there = parent ? parent : location_at(editor, place->facts->center);
    return place_ancestor(there ? there : location_at(editor, (Point){0, 0}), place->level + 1);
}

EditedPlace *place_find_or_wake(Editor *editor, const char *word, LevelSet likely) {
    EditedPlace *found = find_any(editor, word, likely);
    for (EditedPlace *place = found; place && place->is_gone; place = place->parent) {
        place->is_gone = place->facts->dormant = false;
        if (place->level < editor->top) {
            place_set_parent(editor, place, last_parent(editor, place));
        }
    }
    return found;
}

EditedPlace *location_find(Editor *editor, const char *word) {
    EditedPlace *place = place_find(editor, word, ONLY_LOCATIONS);
    if (place && place->level != LEVEL_LOCATION) {
        editor_refuse(editor, "this edit takes a location, and not the %s %s",
                      LEVEL_NAMES[place->level], place->key);
        diag_hint(editor->diags, "move, join and group change the levels above");
        return NULL;
    }
    return place;
}

bool key_take(Editor *editor, Level level, const char *key) {
    const EditedPlace *holder = with_key(editor, level, key);
    if (!holder && issue_exact_key(&editor->keyed->issuer, level, key)) {
        return true;
    }
    bool was_issued = holder || record_find(editor->sources.input->ledger, level, key);
    diag_error(editor->diags, DIAG_KEY_HELD, editor->edit->where, "the %s key %s %s",
               LEVEL_NAMES[level], key,
               holder       ? string_format(editor->step, "belongs to the place at %d,%d",
                                            holder->facts->center.x, holder->facts->center.y)
               : was_issued ? "is retired"
                            : "is taken, by the sources or an earlier line");
    diag_hint(editor->diags, "a key is issued once: choose another%s",
              editor->edit->verb == VERB_REKEY ? "" : " with --key");
    if (holder) {
        diag_at(editor->diags, holder->facts->center);
    }
    return false;
}
