#include "compile/edits/state.h"

static void (*const VERBS[VERB_COUNT])(Editor *editor, const Edit *edit) = {
    [VERB_RENAME] = verb_rename, [VERB_REKEY] = verb_rekey, [VERB_SPLIT] = verb_split,
    [VERB_JOIN] = verb_join,     [VERB_GIVE] = verb_give,   [VERB_PAINT] = verb_paint,
    [VERB_MOVE] = verb_move,     [VERB_GROUP] = verb_group, [VERB_KIND] = verb_kind,
    [VERB_LINK] = verb_link,
};

void editor_say(Editor *editor, const char *format, ...) {
    Text sentence = {.arena = editor->arena};
    va_list arguments;
    va_start(arguments, format);
    text_vaddf(&sentence, format, arguments);
    va_end(arguments);
    PUSH(editor->arena, editor->report->sentences, sentence.bytes);
}

static void begin_level(Editor *editor, Level level) {
    const LevelIndex *index = &editor->sources.index->levels[level];
    uint32_t count = editor->keyed->map.counts[level];
    editor->levels[level] =
        (EditedPlaces){NEW(editor->scratch, EditedPlace *, count), count, count};
    editor->new_keys[level].arena = editor->scratch;
    editor->top = MAX(editor->top, count ? level : 0);
    FOR_VALUES (place, index->watched) {
        place_open(editor, level, place);
    }
    FOR_VALUES (group, index->astray) {
        place_unsettle(editor, place_open(editor, level, group));
    }
}

static void copy_places(Arena *arena, KeyedMap *keyed) {
    MatchedMap *map = &keyed->map;
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        uint32_t count = map->counts[level];
        map->places[level] = arena_copy(arena, map->places[level], count, sizeof(Place));
        keyed->places[level] = arena_copy(arena, keyed->places[level], count, sizeof(KeyedPlace));
    }
}

// Tells it what the edit before has done to the locations.
static void update_inventor(Editor *editor, Inventor *inventor) {
    inventor_begin_edit(inventor);
    FOR_VALUES (index, editor->unsettled[LEVEL_LOCATION]) {
        EditedPlace *location = editor->levels[LEVEL_LOCATION].items[index];
        const Facts *facts = location->facts;
        NearbyName now = {location->is_gone ? NULL : facts->invented, facts->center};
        inventor_replace_name(inventor, location->invented, now);
        location->invented = now;
        location->is_unsettled = false;
    }
    editor->unsettled[LEVEL_LOCATION].count = 0;
}

bool edits_apply(Arena *arena, Arena *scratch, EditSources sources, Locations *locations,
                 KeyedMap *keyed, EditOutcome *outcome, Diagnostics *diags) {
    Edits edits = sources.input->edits;
    if (!edits.count) {
        if (sources.is_shared) {
            copy_places(scratch, keyed);
        }
        return true;
    }
    sources.index = sources.index ? sources.index : edit_index_make(scratch, sources, keyed);
    Editor editor = {arena, scratch, arena_child(scratch), sources, keyed, .diags = diags};
    for (Level level = LEVEL_COUNT; level-- > 0;) {
        begin_level(&editor, level);
    }
    ground_begin(&editor);
    groups_note_centers(&editor, editor.open);
    EditReport *reports = NEW(arena, EditReport, edits.count);
    uint32_t failures = diags->failures;
    for (uint32_t i = 0; i < edits.count; i++) {
        editor.edit = &edits.items[i];
        editor.report = &reports[i];
        if (keyed->inventor) {
            update_inventor(&editor, keyed->inventor);
        }
        VERBS[editor.edit->verb](&editor, editor.edit);
        // The lines after it may count on what it would have done.
        if (diags->failures > failures) {
            return false;
        }
        groups_settle(&editor);
        arena_reset(editor.step);
    }
    editor_mark_holds(&editor);
    editor_hand_back(&editor, locations);
    *outcome = (EditOutcome){reports, editor.links};
    return true;
}
