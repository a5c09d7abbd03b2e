// The lists of locations in default.map, and in the other scripts beside it.
#include "games/common/mod_folders.h"
#include "games/common/script_edit.h"
#include "games/write/writers.h"

#include "source/text/names.h"

enum {
    SHORTEST_RANGE = 3, // a RANGE takes two ids to write, so it saves nothing on fewer
    LONGEST_LIST = 20,  // ids on a line that an editor still shows whole
};

static void flush_list(Text *text, const char *name, Strings *words) {
    if (words->count) {
        script_write_list_line(text, name, *words);
    }
    words->count = 0;
}

// The rows are by rising id.
static const char *ranges_text(const GameExport *job, const char *name, Indexes rows) {
    Text text = {.arena = job->arena};
    Strings loose = {0};
    for (uint32_t i = 0; i < rows.count; i++) {
        const ExportRow *first = &job->rows[rows.items[i]];
        uint32_t end = i;
        while (end < rows.count && job->rows[rows.items[end]].id == first->id + end - i) {
            end++;
        }
        if (end - i >= SHORTEST_RANGE) {
            text_addf(&text, "%s = RANGE { %s %s }\n", name, first->word,
                      job->rows[rows.items[end - 1]].word);
            i = end - 1;
        } else {
            PUSH(job->arena, loose, first->word);
        }
        if (loose.count == LONGEST_LIST) {
            flush_list(&text, name, &loose);
        }
    }
    flush_list(&text, name, &loose);
    return text_slice(&text).bytes;
}

static Indexes rows_by_id(const GameExport *job, const bool *wanted) {
    Indexes rows = {0};
    FOR_VALUES (row, job->order) {
        if (wanted[row]) {
            PUSH(job->arena, rows, row);
        }
    }
    return rows;
}

void list_cut_range(const GameExport *job, GameFile *file, const ScriptEntry *range,
                    const bool *members) {
    Indexes rows = game_table_members(&job->table, range, NULL);
    bool is_cut = false;
    FOR_VALUES (row, rows) {
        is_cut |= !members[row];
    }
    if (!is_cut) {
        return;
    }
    bool *left = NEW(job->arena, bool, job->table.rows.count);
    FOR_VALUES (row, rows) {
        left[row] = members[row];
    }
    const char *lines = ranges_text(job, range->name, rows_by_id(job, left));
    if (*lines) {
        game_file_replace(file, range->span,
                          slice_copy(job->arena, (Slice){lines, strlen(lines) - 1}));
    } else {
        script_remove(file, range);
    }
}

static void follow_words(const GameExport *job, GameFile *file, const ScriptEntry *block,
                         const bool *members) {
    FOR_EACH (child, block->children) {
        uint32_t row = script_is_bare(child) ? game_table_find(&job->table, child->name) : NONE;
        if (row != NONE && !members[row]) {
            script_remove(file, child);
        } else if (row != NONE && job->rows[row].is_rekeyed && job->rows[row].word) {
            script_set_name(file, child, job->rows[row].word);
        }
    }
}

bool *list_members(const GameExport *job, const GameFile *file, const char *name) {
    bool *members = NEW(job->arena, bool, job->table.rows.count);
    FOR_EACH (entry, file->script) {
        Indexes rows = script_is_named(entry, name) ? game_table_members(&job->table, entry, NULL)
                                                    : (Indexes){0};
        FOR_VALUES (row, rows) {
            members[row] = true;
        }
    }
    return members;
}

void list_set_members(const GameExport *job, GameFile *file, const char *name,
                      const bool *members) {
    bool *joining = list_members(job, file, name);
    for (uint32_t row = 0; row < job->table.rows.count; row++) {
        joining[row] = members[row] && !joining[row];
    }
    const ScriptEntry *last = NULL;
    FOR_EACH (entry, file->script) {
        if (entry->is_block && script_is_named(entry, name)) {
            last = entry;
            (script_is_range(entry) ? list_cut_range : follow_words)(job, file, entry, members);
        }
    }
    Indexes rows = rows_by_id(job, joining);
    Strings words = {0};
    FOR_VALUES (row, rows) {
        PUSH(job->arena, words, job->rows[row].word);
    }
    Text lines = {.arena = job->arena};
    if (last && !script_is_range(last) && (!last->value || rows.count < SHORTEST_RANGE)) {
        script_add_words(file, last, words);
    } else if (job->game->lists_have_ranges && last) {
        game_file_insert_lines(file, game_file_lines(file, last->span).end,
                               ranges_text(job, name, rows));
    } else if (job->game->lists_have_ranges) {
        game_file_append(file, ranges_text(job, name, rows));
    } else if (words.count || !job->came_from_game) {
        script_write_list(&lines, name, words, 0);
        game_file_append(file, lines.bytes);
    }
}

// A mod may list ids that it has no rows for. If a new location gets one, that mention is not the
// modder's choice for it. This sets `is_stale` for such rows.
static void mark_stale(const GameExport *job, const GameFile *file, const char *name,
                       bool *is_stale) {
    const bool *members = list_members(job, file, name);
    bool has_new = false;
    FOR_VALUES (row, job->order) {
        has_new |= members[row] && job->rows[row].is_added && job->rows[row].is_new;
    }
    if (!has_new || !job->came_from_game) {
        return;
    }
    Diagnostics told_by_import = {.arena = job->arena};
    Mod kept = mod_create(job->arena, job->game, &told_by_import);
    mod_add_kept(&kept, job->kept_folder);
    members = list_members(job, mod_script(&kept, file->name), name);
    FOR_VALUES (row, job->order) {
        is_stale[row] |= members[row] && job->rows[row].is_added && job->rows[row].is_new;
    }
}

// An island has the climate of the nearest land, but is no volcano because that is one.
void follow_list(const GameExport *job, GameFile *file, const char *name, bool is_regional) {
    bool *members = list_members(job, file, name);
    bool *is_stale = NEW(job->arena, bool, job->table.rows.count);
    mark_stale(job, file, name, is_stale);
    for (uint32_t row = 0; row < job->table.rows.count; row++) {
        const ExportRow *exported = &job->rows[row];
        members[row] &= !is_stale[row];
        bool follows =
            exported->is_added && exported->origin != NONE && (exported->is_split || is_regional);
        members[row] =
            !exported->is_gone && (members[row] || (follows && members[exported->origin]));
    }
    list_set_members(job, file, name, members);
}

static const char *listed_kind(const Game *game, Kind kind) {
    for (const KindList *list = game->kind_lists; list->name; list++) {
        if (list->is_usual && list->kind == kind) {
            return KIND_NAMES[kind];
        }
    }
    return NULL;
}

static Where where_listed(const GameExport *job, Kind kind) {
    for (const KindList *list = job->game->kind_lists; list->name; list++) {
        const GameFile *file = job->map_files.items[list->file];
        const ScriptEntry *entry = script_find(file->script, list->name);
        if (list->kind == kind && entry) {
            return entry->where;
        }
    }
    return (Where){.file = job->map_files.items[DEFAULT_MAP_FILE]->path};
}

// By row: whether the lists are to give it the kind that the map has.
static const bool *kinds_due(GameExport *job, const Kind *in_mod) {
    const Game *game = job->game;
    bool *is_due = NEW(job->arena, bool, job->table.rows.count);
    for (const KindList *list = game->kind_lists; list->name; list++) {
        mark_stale(job, job->map_files.items[list->file], list->name, is_due);
    }
    Where places[KIND_COUNT];
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        places[kind] = where_listed(job, kind);
    }
    FOR_VALUES (row, job->order) {
        Kind listed = is_due[row] ? KIND_LAND : in_mod[row];
        is_due[row] |=
            export_row_is_due(job, row, "kind", listed_kind(game, export_source(job, row)->kind),
                              listed_kind(game, listed), places[listed]);
    }
    return is_due;
}

// A location stays in the lists that it came in for as long as they give it the kind that it has.
// So does a placeholder, which would otherwise turn into land.
void write_kind_lists(GameExport *job) {
    const Game *game = job->game;
    const Kind *in_mod = game_table_kinds(&job->table, &job->map_files, NULL);
    const bool *is_due = kinds_due(job, in_mod);
    for (const KindList *list = game->kind_lists; list->name; list++) {
        GameFile *file = job->map_files.items[list->file];
        bool *members = list_members(job, file, list->name);
        for (uint32_t row = 0; row < job->table.rows.count; row++) {
            const ExportRow *exported = &job->rows[row];
            Kind kind = export_source(job, row)->kind;
            if (exported->is_added && exported->is_split && in_mod[exported->origin] == kind) {
                members[row] = members[exported->origin];
            } else if (is_due[row]) {
                members[row] = list->is_usual && list->kind == kind;
            }
            members[row] &= exported->word || !exported->is_gone;
        }
        list_set_members(job, file, list->name, members);
    }
}

// Any number might be an id, as in `tree = { 3 4 }`, so a list of ids needs another sign.
static bool lists_locations(const GameExport *job, uint32_t file, const ScriptEntry *entry) {
    if (!entry->is_block || !script_is_word(entry->name)) {
        return false;
    }
    if (job->game->refers_to_locations == BY_NAME) {
        return game_table_members(&job->table, entry, NULL).count > 0;
    }
    return job->game->files[file].only_lists || script_is_range(entry) ||
           string_equal(entry->value, "LIST") || script_is_named(entry, "force_coastal");
}

void write_other_lists(GameExport *job, uint32_t index) {
    GameFile *file = job->map_files.items[index];
    Table seen = {.arena = job->arena};
    FOR_EACH (entry, file->script) {
        const char *name = name_lower(job->arena, slice_of(entry->name));
        if (!kind_list_find(job->game, index, name) && lists_locations(job, index, entry) &&
            table_claim(&seen, slice_of(name))) {
            follow_list(job, file, name, job->game->files[index].only_lists);
        }
    }
}
