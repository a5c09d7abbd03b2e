#include "games/write/writers.h"

const ListFilePart SETTINGS_FIRST[] = {PART_FILE_NAMES, PART_OWN,        PART_KEPT_SETTINGS,
                                       PART_KINDS,      PART_KEPT_LISTS, PART_END};
const ListFilePart LISTS_FIRST[] = {PART_OWN, PART_KEPT_LISTS, PART_KINDS, PART_KEPT_SETTINGS,
                                    PART_END};

// By row: whether it, or what it was split from, is in a block of that name.
static bool *kept_members(const GameExport *job, Script script, const char *name) {
    bool *listed = NEW(job->arena, bool, job->table.rows.count);
    FOR_EACH (entry, script) {
        Indexes rows = string_equal(entry->name, name)
                           ? game_table_members(&job->table, entry, NULL)
                           : (Indexes){0};
        FOR_VALUES (row, rows) {
            listed[row] = true;
        }
    }
    FOR_VALUES (row, job->order) {
        listed[row] |= listed[job->rows[row].model];
    }
    return listed;
}

static void write_members(const GameExport *job, Text *text, const char *name,
                          const bool *members) {
    if (job->game->write_list) {
        job->game->write_list(job, text, name, members);
        return;
    }
    Strings words = {0};
    FOR_VALUES (row, job->order) {
        if (members[row]) {
            PUSH(job->arena, words, job->rows[row].word);
        }
    }
    script_write_list(text, name, words, 0);
}

void write_kept_list(const GameExport *job, Text *text, Script script, const char *name) {
    write_members(job, text, name, kept_members(job, script, name));
}

typedef struct {
    const GameExport *job;
    uint32_t file;
    Script kept; // what an import brought, or else the game's default settings
    Text text;
    Table written; // names that are not to be taken from `kept`
} ListFile;

static void add_file_name(ListFile *out, const char *field, const char *name) {
    if (field) {
        table_add(&out->written, slice_of(field), 0);
        text_addf(&out->text, "%s = \"%s\"\n", field, name);
    }
}

// A location stays in the lists that it came in for as long as they give it the kind that it has.
static void add_kind_lists(ListFile *out) {
    const GameExport *job = out->job;
    const Kind *came_as = game_table_kinds(&job->table, &job->kept, NULL);
    for (const KindList *list = job->game->kind_lists; list->name; list++) {
        if (list->file != out->file) {
            continue;
        }
        bool *members = kept_members(job, out->kept, list->name);
        for (uint32_t row = 0; row < job->table.rows.count; row++) {
            Kind kind = export_source(job, row)->kind;
            if (came_as[job->rows[row].model] != kind) {
                members[row] = list->is_usual && list->kind == kind;
            }
        }
        write_members(job, &out->text, list->name, members);
    }
}

// Any number might be an id, as in `tree = { 3 4 }`, so a list of ids needs another sign.
static bool lists_locations(const ListFile *out, const ScriptEntry *entry) {
    const GameExport *job = out->job;
    if (!entry->is_block || !script_is_word(entry->name)) {
        return false;
    }
    if (job->game->refers_to_locations == BY_NAME) {
        return game_table_members(&job->table, entry, NULL).count > 0;
    }
    return job->game->files[out->file].only_lists || string_equal(entry->value, "RANGE") ||
           string_equal(entry->value, "LIST") ||
           string_equal(entry->name, "only_used_for_random") ||
           string_equal(entry->name, "force_coastal");
}

static void add_kept_entries(ListFile *out, bool lists) {
    FOR_EACH (entry, out->kept) {
        if (kind_list_find(out->job->game, out->file, entry->name) ||
            lists_locations(out, entry) != lists ||
            table_get(&out->written, slice_of(entry->name)) != NONE) {
            continue;
        }
        if (lists) {
            table_add(&out->written, slice_of(entry->name), 0);
            write_kept_list(out->job, &out->text, out->kept, entry->name);
        } else {
            script_write(&out->text, entry, 0);
        }
    }
}

void write_list_file(GameExport *job, uint32_t file, const ListFilePart *parts, const char *own) {
    const Game *game = job->game;
    ListFile out = {
        job, file, job->kept.items[file].script, export_begin_script(job), {.arena = job->arena}};
    if (file == DEFAULT_MAP_FILE && !out.kept.count) {
        script_read(job->arena, NULL, slice_of(game->default_settings), &out.kept, job->diags);
    }
    Script fields;
    script_read(job->arena, NULL, slice_of(own), &fields, job->diags);
    FOR_EACH (field, fields) {
        table_add(&out.written, slice_of(field->name), 0);
    }
    for (; *parts != PART_END; parts++) {
        if (*parts == PART_OWN) {
            text_add(&out.text, own);
        } else if (*parts == PART_FILE_NAMES) {
            add_file_name(&out, game->definitions_folder ? NULL : "definitions", game->definitions);
            add_file_name(&out, "provinces", game->picture);
            for (uint32_t i = 0; i < MAX_GAME_FILES; i++) {
                add_file_name(&out, game->files[i].field, game->files[i].name);
            }
        } else if (*parts == PART_KINDS) {
            add_kind_lists(&out);
        } else {
            add_kept_entries(&out, *parts == PART_KEPT_LISTS);
        }
    }
    export_add_file(job, file, &out.text);
}
