// The files that keep placeholders, which no pattern tells of: definition.csv and the lists.
#include "games/write/renumbering.h"

#include "base/sort.h"
#include "games/common/script_edit.h"
#include "games/write/writers.h"

typedef struct {
    uint32_t id;
    const char *text; // of one that moves, or else NULL
    size_t end;
} DefinitionLine;

typedef VEC(DefinitionLine) DefinitionLines;

// So that a later export may give the id its row again.
static void note_dropped(const GameExport *job, uint32_t id) {
    const char *subject = string_format(job->arena, "%u", game_ids_to_ledger(job->ids, id));
    if (job->baseline) {
        baseline_add(job->baseline, SAID_BY_EXPORT, subject, "color", NULL);
        baseline_add(job->baseline, SAID_BY_EXPORT, subject, "kind", NULL);
    }
}

static DefinitionLine moved_line(const GameFile *file, TextSpan span, uint32_t id) {
    const char *text = game_file_copy(file, span);
    int start = (int)strcspn(text, "0123456789");
    const char *rest = text + start + strspn(text + start, "0123456789");
    return (DefinitionLine){id, .text = string_format(file->arena, "%.*s%u%.*s\n", start, text, id,
                                                      (int)strcspn(rest, "\n"), rest)};
}

// Each goes after the line with the next lower id, or else `at`.
static void insert_moved(GameFile *file, DefinitionLines lines, size_t at) {
    uint64_t *ids = NEW(file->arena, uint64_t, lines.count);
    for (uint32_t i = 0; i < lines.count; i++) {
        ids[i] = lines.items[i].id;
    }
    lines.items = sort_items(file->arena, lines.items, sizeof *lines.items, ids, lines.count);
    FOR_EACH (line, lines) {
        if (line->text) {
            game_file_insert_lines(file, at, line->text);
        } else {
            at = line->end;
        }
    }
}

static void follow_highest_id(const GameExport *job, uint32_t before, uint32_t after) {
    GameFile *file = job->map_files.items[DEFAULT_MAP_FILE];
    const ScriptEntry *entry = script_find(file->script, "max_provinces");
    // A mod may leave room above its highest id.
    if (entry && entry->value &&
        cell_as_whole(slice_of(entry->value), INT32_MAX) <= MAX(before, after) + 1) {
        script_set_value(file, entry, string_format(job->arena, "%u", after + 1));
    }
}

static void renumber_definitions(const GameExport *job, GameFile *file, const IdChanges *changes) {
    DefinitionLines lines = {0};
    size_t start = SIZE_MAX;
    uint32_t highest = 0;
    uint32_t highest_after = 0;
    for (CsvReader csv = game_file_csv(file); csv_next(&csv);) {
        uint32_t id = csv_game_number(&csv, 0);
        if (id == NONE) {
            continue;
        }
        TextSpan span = game_file_row(file, &csv);
        uint32_t to = id_changes_apply(changes, id);
        start = MIN(start, span.start);
        highest = MAX(highest, id);
        if (id_changes_drop(changes, id)) {
            game_file_remove(file, span);
            note_dropped(job, id);
            continue;
        }
        highest_after = MAX(highest_after, to);
        if (to != id) {
            game_file_remove(file, span);
        }
        PUSH(job->arena, lines,
             to == id ? (DefinitionLine){id, .end = span.end} : moved_line(file, span, to));
    }
    insert_moved(file, lines, start);
    if (highest != highest_after) {
        follow_highest_id(job, highest, highest_after);
    }
}

static bool is_changed(const IdChanges *changes, uint32_t id) {
    return id_changes_drop(changes, id) || id_changes_apply(changes, id) != id;
}

static uint32_t id_of_word(const ScriptEntry *word) {
    return script_is_bare(word) ? cell_as_whole(slice_of(word->name), INT32_MAX) : NONE;
}

static void add_range(Text *text, const char *name, uint32_t first, uint32_t last) {
    if (first < last) {
        text_addf(text, "\n%s = RANGE { %u %u }", name, first, last);
    } else if (first == last) {
        text_addf(text, "\n%s = LIST { %u }", name, first);
    }
}

// A range is cut at each id that changes.
static void renumber_range(GameFile *file, const ScriptEntry *range, const IdChanges *changes) {
    Script ends = range->children;
    uint32_t first = ends.count ? id_of_word(&ends.items[0]) : NONE;
    uint32_t last = ends.count ? id_of_word(&ends.items[ends.count - 1]) : NONE;
    Text text = {.arena = file->arena};
    Text moved = {.arena = file->arena};
    uint32_t next = first;
    FOR_VALUES (id, changes->changed) {
        if (last != NONE && id >= first && id <= last) {
            add_range(&text, range->name, next, id - 1);
            next = id + 1;
            if (!id_changes_drop(changes, id)) {
                text_addf(&moved, " %u", id_changes_apply(changes, id));
            }
        }
    }
    if (next == first) {
        return;
    }
    add_range(&text, range->name, next, last);
    if (moved.size) {
        text_addf(&text, "\n%s = LIST {%s }", range->name, moved.bytes);
    }
    if (text.size) {
        game_file_replace(file, range->span, text.bytes + 1);
    } else {
        script_remove(file, range);
    }
}

static void renumber_list(GameFile *file, const ScriptEntry *list, const IdChanges *changes) {
    FOR_EACH (word, list->children) {
        uint32_t id = id_of_word(word);
        if (id_changes_drop(changes, id)) {
            script_remove(file, word);
        } else if (is_changed(changes, id)) {
            script_set_name(file, word,
                            string_format(file->arena, "%u", id_changes_apply(changes, id)));
        }
    }
}

GameFile *export_definitions_file(GameExport *job) {
    return mod_file(job->mod, mod_stated_name(job->mod, &job->map_files, "definitions",
                                              job->game->definitions));
}

void export_renumber_map_files(GameExport *job, const IdChanges *changes) {
    renumber_definitions(job, export_definitions_file(job), changes);
    for (uint32_t i = 0; i < MAX_GAME_FILES; i++) {
        GameFile *file = job->map_files.items[i];
        FOR_EACH (entry, file->script) {
            const char *name = name_lower(job->arena, slice_of(entry->name));
            if (script_is_range(entry)) {
                renumber_range(file, entry, changes);
            } else if (kind_list_find(job->game, i, name) ||
                       (i == DEFAULT_MAP_FILE && string_equal(entry->value, "LIST"))) {
                renumber_list(file, entry, changes);
            }
        }
    }
}
