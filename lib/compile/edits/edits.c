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

static void open_level(Editor *editor, Level level) {
    const MatchedMap *map = &editor->keyed->map;
    EditedPlace *places = NEW_RAW(editor->scratch, EditedPlace, map->counts[level]);
    EditedPlaces above = level + 1 < LEVEL_COUNT ? editor->levels[level + 1] : (EditedPlaces){0};
    editor->by_key[level].arena = editor->scratch;
    editor->top = MAX(editor->top, map->counts[level] ? level : 0);
    for (uint32_t i = 0; i < map->counts[level]; i++) {
        KeyedPlace *keyed = &editor->keyed->places[level][i];
        uint32_t parent = matched_parent(map, level, i);
        places[i] = (EditedPlace){
            level,         i,
            keyed->key,    &map->places[level][i],
            &keyed->facts, .parent = parent < above.count ? above.items[parent] : NULL};
        places[i].invented = (NearbyName){keyed->facts.invented, keyed->facts.center};
        PUSH(editor->scratch, editor->levels[level], &places[i]);
        if (places[i].parent) {
            place_enlist(&places[i]);
        }
        // The sources may have left its center in another group.
        place_unsettle(editor, level > LEVEL_PROVINCE ? &places[i] : NULL);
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
        return true;
    }
    Editor editor = {arena, scratch, arena_child(scratch), sources, keyed, .diags = diags};
    for (Level level = LEVEL_COUNT; level-- > 0;) {
        open_level(&editor, level);
    }
    groups_note_centers(&editor, editor.levels);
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
    editor_finish(&editor, locations);
    *outcome = (EditOutcome){reports, editor.links};
    return true;
}
