// The lists of locations in default.map, and in the other scripts beside it.
#include "games/common/mod_folders.h"
#include "games/common/script_edit.h"
#include "games/write/writers.h"

#include "base/index_set.h"
#include "base/sort.h"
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

// Those that the game's files have, each once.
static Indexes rows_by_id(const GameExport *job, Indexes rows) {
    rows = sort_unique(job->arena, rows);
    uint64_t *ids = NEW_RAW(job->arena, uint64_t, rows.count);
    uint32_t count = 0;
    FOR_VALUES (row, rows) {
        if (job->rows[row].word) {
            ids[count] = job->rows[row].id;
            rows.items[count++] = row;
        }
    }
    return (Indexes){sort_items(job->arena, rows.items, sizeof *rows.items, ids, count), count,
                     count};
}

void list_cut_range(const GameExport *job, GameFile *file, const ScriptEntry *range,
                    const bool *members) {
    Indexes rows = game_table_members(&job->table, range, NULL);
    Indexes left = {0};
    FOR_VALUES (row, rows) {
        if (members[row]) {
            PUSH(job->arena, left, row);
        }
    }
    if (left.count == rows.count) {
        return;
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

// All the blocks of one name at the top of a script.
typedef struct {
    const char *name; // in lower case
    VEC(const ScriptEntry *) blocks;
} ScriptList;

typedef struct {
    Table by_name;
    VEC(ScriptList) all;
} ScriptLists;

static ScriptLists find_lists(Arena *arena, const GameFile *file) {
    ScriptLists lists = {.by_name.arena = arena};
    FOR_EACH (entry, file->script) {
        const char *name = name_lower(arena, slice_of(entry->name));
        uint32_t index =
            entry->is_block ? table_add(&lists.by_name, slice_of(name), lists.all.count) : NONE;
        if (index == lists.all.count) {
            PUSH(arena, lists.all, (ScriptList){.name = name});
        }
        if (index != NONE) {
            PUSH(arena, lists.all.items[index].blocks, entry);
        }
    }
    return lists;
}

static ScriptList list_named(const ScriptLists *lists, const char *name) {
    uint32_t index = table_get(&lists->by_name, slice_of(name));
    return index < lists->all.count ? lists->all.items[index] : (ScriptList){.name = name};
}

static Indexes listed_rows(const GameExport *job, ScriptList list) {
    Indexes all = {0};
    FOR_VALUES (block, list.blocks) {
        Indexes rows = game_table_members(&job->table, block, NULL);
        FOR_VALUES (row, rows) {
            PUSH(job->arena, all, row);
        }
    }
    return sort_unique(job->arena, all);
}

// `stays` tells of the rows that it lists.
static void edit_list(const GameExport *job, GameFile *file, ScriptList list, const bool *stays,
                      Indexes joining) {
    const char *name = list.name;
    const ScriptEntry *last = NULL;
    FOR_VALUES (block, list.blocks) {
        last = block;
        (script_is_range(block) ? list_cut_range : follow_words)(job, file, block, stays);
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

// The lists of one file. The work for each goes by its own length, since there may be thousands.
typedef struct {
    const GameExport *job;
    GameFile *file;
    ScriptLists lists;
    ScriptLists imported; // once they were needed
    Buckets offspring;    // by row: the added ones that take after it
    bool *is_member;      // by row, and all false between two lists
} FileLists;

static FileLists file_lists(const GameExport *job, GameFile *file) {
    uint32_t count = job->table.rows.count;
    uint32_t *origins = NEW_RAW(job->arena, uint32_t, count);
    for (uint32_t row = 0; row < count; row++) {
        origins[row] = job->rows[row].is_added ? job->rows[row].origin : NONE;
    }
    return (FileLists){job, file, find_lists(job->arena, file),
                       .offspring = sort_into_buckets(job->arena, origins, count, count),
                       NEW(job->arena, bool, count)};
}

static bool is_newly_added(const GameExport *job, uint32_t row) {
    return job->rows[row].is_added && job->rows[row].is_new;
}

// A mod may list ids that it has no rows for. If a new location gets one, that mention is not the
// modder's choice for it. These are such rows of the list `name`, which has `listed` today.
static Indexes stale_rows(FileLists *lists, const char *name, Indexes listed) {
    const GameExport *job = lists->job;
    bool has_new = false;
    FOR_VALUES (row, listed) {
        has_new |= is_newly_added(job, row);
    }
    Indexes stale = {0};
    if (!has_new || !job->came_from_game) {
        return stale;
    }
    if (!lists->imported.by_name.arena) {
        Diagnostics told_by_import = {.arena = job->arena};
        Mod kept = mod_create(job->arena, job->game, &told_by_import);
        mod_add_kept(&kept, job->kept_folder);
        lists->imported = find_lists(job->arena, mod_script(&kept, lists->file->name));
    }
    Indexes imported = listed_rows(job, list_named(&lists->imported, name));
    FOR_VALUES (row, imported) {
        if (is_newly_added(job, row)) {
            PUSH(job->arena, stale, row);
        }
    }
    return stale;
}

// An island has the climate of the nearest land, but is no volcano because that is one.
static void follow_one(FileLists *lists, const char *name, bool is_regional) {
    const GameExport *job = lists->job;
    ScriptList list = list_named(&lists->lists, name);
    Indexes listed = listed_rows(job, list);
    Indexes stale = stale_rows(lists, name, listed);
    FOR_VALUES (row, listed) {
        lists->is_member[row] = !job->rows[row].is_gone && !indexes_have(stale, row);
    }
    Indexes joining = {0};
    FOR_VALUES (origin, listed) {
        for (uint32_t i = lists->offspring.first[origin]; i < lists->offspring.first[origin + 1];
             i++) {
            uint32_t row = lists->offspring.items[i];
            bool follows = lists->is_member[origin] && (job->rows[row].is_split || is_regional);
            if (follows && indexes_have(listed, row)) {
                lists->is_member[row] = true;
            } else if (follows) {
                PUSH(job->arena, joining, row);
            }
        }
    }
    edit_list(job, lists->file, list, lists->is_member, joining);
    FOR_VALUES (row, listed) {
        lists->is_member[row] = false;
    }
}

void follow_list(const GameExport *job, GameFile *file, const char *name, bool is_regional) {
    FileLists lists = file_lists(job, file);
    follow_one(&lists, name, is_regional);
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
        FileLists lists = file_lists(job, job->map_files.items[list->file]);
        Indexes stale =
            stale_rows(&lists, list->name, listed_rows(job, list_named(&lists.lists, list->name)));
        FOR_VALUES (row, stale) {
            is_due[row] = true;
        }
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
        ScriptLists lists = find_lists(job->arena, file);
        ScriptList own = list_named(&lists, list->name);
        Indexes listed = listed_rows(job, own);
        bool *members = NEW(job->arena, bool, job->table.rows.count);
        FOR_VALUES (row, listed) {
            members[row] = true;
        }
        Indexes joining = {0};
        for (uint32_t row = 0; row < job->table.rows.count; row++) {
            const ExportRow *exported = &job->rows[row];
            Kind kind = export_source(job, row)->kind;
            if (exported->is_added && exported->is_split && in_mod[exported->origin] == kind) {
                members[row] = members[exported->origin];
            } else if (is_due[row]) {
                members[row] = list->is_usual && list->kind == kind;
            }
            members[row] &= exported->word || !exported->is_gone;
            if (members[row] && !indexes_have(listed, row)) {
                PUSH(job->arena, joining, row);
            }
        }
        edit_list(job, file, own, members, joining);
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
    FileLists lists = file_lists(job, file);
    Table seen = {.arena = job->arena};
    FOR_EACH (entry, file->script) {
        const char *name = name_lower(job->arena, slice_of(entry->name));
        if (!kind_list_find(job->game, index, name) && lists_locations(job, index, entry) &&
            table_claim(&seen, slice_of(name))) {
            follow_one(&lists, name, job->game->files[index].only_lists);
        }
    }
}
