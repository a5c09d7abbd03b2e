// The files that keep placeholders, which no pattern tells of: definition.csv and the lists.
#include "games/write/renumbering.h"

#include "base/index_set.h"
#include "base/sort.h"
#include "games/common/script_edit.h"
#include "games/write/writers.h"

typedef struct {
    const GameExport *job;
    GameFile *file;
    const IdChanges *changes;
    LeftOuts *left_out;
} FileRenumbering;

typedef struct {
    uint32_t id;
    const char *text; // of one that moves, or else NULL
    size_t end;
} DefinitionLine;

typedef VEC(DefinitionLine) DefinitionLines;

static void drop_row(const FileRenumbering *work, TextSpan span, uint32_t id) {
    const GameExport *job = work->job;
    const char *text = game_file_copy(work->file, span);
    PUSH(job->arena, *work->left_out,
         (LeftOut){id, true, slice_copy(job->arena, (Slice){text, strcspn(text, "\n")})});
    game_file_remove(work->file, span);
    // So that a later export gives the id its row again, should it be painted.
    const char *subject = string_format(job->arena, "%u", game_ids_to_ledger(job->ids, id));
    if (job->baseline && job->flags.apply) {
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

static void renumber_definitions(const FileRenumbering *work) {
    const GameExport *job = work->job;
    GameFile *file = work->file;
    const IdChanges *changes = work->changes;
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
            drop_row(work, span, id);
            continue;
        }
        highest_after = MAX(highest_after, to);
        if (to != id) {
            game_file_remove(file, span);
        }
        PUSH(job->arena, lines,
             to == id ? (DefinitionLine){id, .end = span.end} : moved_line(file, span, to));
    }
    FOR_EACH (one, changes->restored) {
        if (one->is_row) {
            PUSH(job->arena, lines,
                 (DefinitionLine){one->id, .text = string_format(job->arena, "%s\n", one->text)});
            highest_after = MAX(highest_after, one->id);
        }
    }
    insert_moved(file, lines, MIN(start, file->text.size));
    if (highest != highest_after) {
        follow_highest_id(job, highest, highest_after);
    }
}

static bool is_renumbered(const GameExport *job, uint32_t file, const ScriptEntry *entry) {
    return entry->is_block &&
           (script_is_range(entry) ||
            kind_list_find(job->game, file, name_lower(job->arena, slice_of(entry->name))) ||
            (file == DEFAULT_MAP_FILE && string_equal(entry->value, "LIST")));
}

static void note_member(const FileRenumbering *work, const ScriptEntry *list, uint32_t id) {
    PUSH(work->job->arena, *work->left_out, (LeftOut){id, false, list->name});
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
static void renumber_range(const FileRenumbering *work, const ScriptEntry *range) {
    GameFile *file = work->file;
    const IdChanges *changes = work->changes;
    Script ends = range->children;
    uint32_t first = ends.count ? id_of_word(&ends.items[0]) : NONE;
    uint32_t last = ends.count ? id_of_word(&ends.items[ends.count - 1]) : NONE;
    Text text = {.arena = file->arena};
    Text moved = {.arena = file->arena};
    uint32_t next = first;
    Indexes changed = changes->changed;
    for (uint32_t i = indexes_below(changed, first);
         last != NONE && i < changed.count && changed.items[i] <= last; i++) {
        uint32_t id = changed.items[i];
        add_range(&text, range->name, next, id - 1);
        next = id + 1;
        if (id_changes_drop(changes, id)) {
            note_member(work, range, id);
        } else {
            text_addf(&moved, " %u", id_changes_apply(changes, id));
        }
    }
    if (next == first) {
        return;
    }
    add_range(&text, range->name, next, last);
    if (moved.size) {
        text_addf(&text, "\n%s = LIST {%s }", range->name, moved.bytes);
    }
    // An empty list stays, as a place for the ids to come back to.
    game_file_replace(file, range->span,
                      text.size ? text.bytes + 1
                                : string_format(file->arena, "%s = LIST { }", range->name));
}

static void renumber_list(const FileRenumbering *work, const ScriptEntry *list) {
    GameFile *file = work->file;
    const IdChanges *changes = work->changes;
    FOR_EACH (word, list->children) {
        uint32_t id = id_of_word(word);
        if (id_changes_drop(changes, id)) {
            script_remove(file, word);
            note_member(work, list, id);
        } else if (id_changes_apply(changes, id) != id) {
            script_set_name(file, word,
                            string_format(file->arena, "%u", id_changes_apply(changes, id)));
        }
    }
}

static void restore_members(const FileRenumbering *work, uint32_t index) {
    const GameExport *job = work->job;
    GameFile *file = work->file;
    Table done = {.arena = job->arena};
    FOR_EACH (entry, file->script) {
        const char *name = name_lower(job->arena, slice_of(entry->name));
        if (!is_renumbered(job, index, entry) || !table_claim(&done, slice_of(name))) {
            continue;
        }
        Strings words = {0};
        FOR_EACH (one, work->changes->restored) {
            if (!one->is_row && script_is_named(entry, one->text)) {
                PUSH(job->arena, words, string_format(job->arena, "%u", one->id));
            }
        }
        if (words.count && !script_is_range(entry)) {
            script_add_words(file, entry, words);
        } else if (words.count) {
            Text line = {.arena = job->arena};
            script_write_list_line(&line, entry->name, words);
            game_file_insert_lines(file, game_file_lines(file, entry->span).start, line.bytes);
        }
    }
}

static bool is_definitions(const GameExport *job, const char *name) {
    return string_equal(
        name, mod_stated_name(job->mod, &job->map_files, "definitions", job->game->definitions));
}

void export_renumber_map_file(const GameExport *job, GameFile *file, const IdChanges *changes,
                              LeftOuts *left_out) {
    FileRenumbering work = {job, file, changes, left_out};
    if (is_definitions(job, file->name)) {
        renumber_definitions(&work);
    }
    for (uint32_t i = 0; i < MAX_GAME_FILES; i++) {
        if (job->map_files.items[i] != file) {
            continue;
        }
        FOR_EACH (entry, file->script) {
            if (is_renumbered(job, i, entry)) {
                (script_is_range(entry) ? renumber_range : renumber_list)(&work, entry);
            }
        }
        restore_members(&work, i);
    }
}
