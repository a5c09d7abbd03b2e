#include "games/common/kind_lists.h"
#include "games/write/writers.h"

// By row: whether it, or what it was split from, is in a block of that name.
static bool *kept_members(const GameExport *job, Script script, const char *name) {
    uint32_t count = job->table.rows.count;
    bool *listed = NEW(job->arena, bool, count);
    FOR_ENTRIES (entry, script) {
        Indexes rows = string_equal(entry->name, name)
                           ? game_table_members(&job->table, entry, NULL)
                           : (Indexes){0};
        for (uint32_t i = 0; i < rows.count; i++) {
            listed[rows.items[i]] = true;
        }
    }
    bool *members = NEW(job->arena, bool, count);
    for (uint32_t row = 0; row < count; row++) {
        members[row] = listed[row] || listed[job->rows[row].model];
    }
    return members;
}

static void write_members(const GameExport *job, Text *text, const char *name,
                          const bool *members) {
    if (job->game->write_list) {
        job->game->write_list(job, text, name, members);
        return;
    }
    Strings words = {0};
    for (uint32_t i = 0; i < job->order.count; i++) {
        if (members[job->order.items[i]]) {
            PUSH(job->arena, words, job->rows[job->order.items[i]].word);
        }
    }
    script_open_block(text, name, 0);
    script_write_words(text, words, 1);
    script_close_block(text, 0);
}

void write_kept_list(const GameExport *job, Text *text, Script script, const char *name) {
    write_members(job, text, name, kept_members(job, script, name));
}

ListFile list_file_begin(GameExport *job, uint32_t file) {
    ListFile out = {
        job, file, job->kept.items[file].script, export_begin_script(job), {.arena = job->arena}};
    if (file == DEFAULT_MAP_FILE && !out.kept.count) {
        script_read(job->arena, NULL, slice_of(job->game->default_settings), &out.kept, job->diags);
    }
    return out;
}

void list_file_add_field(ListFile *out, const char *name, const char *value) {
    table_add(&out->written, slice_of(name), 0);
    text_addf(&out->text, "%s = %s\n", name, value);
}

static void add_file_name(ListFile *out, const char *field, const char *name) {
    if (field) {
        list_file_add_field(out, field, string_format(out->job->arena, "\"%s\"", name));
    }
}

void list_file_add_file_names(ListFile *out) {
    const Game *game = out->job->game;
    add_file_name(out, game->definitions_folder ? NULL : "definitions", game->definitions);
    add_file_name(out, "provinces", game->picture);
    for (uint32_t i = 0; i < MAX_GAME_FILES; i++) {
        add_file_name(out, game->files[i].field, game->files[i].name);
    }
}

// A location stays in the lists that it came in for as long as they give it the kind that it has.
void list_file_add_kinds(ListFile *out) {
    const GameExport *job = out->job;
    const Kind *came_as = kinds_listed(&job->table, &job->kept, NULL);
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

void list_file_add_kept(ListFile *out, KeptEntries which) {
    FOR_ENTRIES (entry, out->kept) {
        if (kind_list_find(out->job->game, out->file, entry->name) ||
            lists_locations(out, entry) != (which == OTHER_LISTS) ||
            table_get(&out->written, slice_of(entry->name)) != NONE) {
            continue;
        }
        if (which == OTHER_LISTS) {
            table_add(&out->written, slice_of(entry->name), 0);
            write_kept_list(out->job, &out->text, out->kept, entry->name);
        } else {
            script_write(&out->text, entry, 0);
        }
    }
}

void write_default_map(GameExport *job, void (*add_fields)(ListFile *out)) {
    ListFile out = list_file_begin(job, DEFAULT_MAP_FILE);
    list_file_add_file_names(&out);
    if (add_fields) {
        add_fields(&out);
    }
    list_file_add_kept(&out, OTHER_SETTINGS);
    list_file_add_kinds(&out);
    list_file_add_kept(&out, OTHER_LISTS);
    export_add_file(job, DEFAULT_MAP_FILE, &out.text);
}

void write_list_file(GameExport *job, uint32_t file, const char *heading) {
    ListFile out = list_file_begin(job, file);
    text_add(&out.text, heading);
    list_file_add_kept(&out, OTHER_LISTS);
    list_file_add_kinds(&out);
    list_file_add_kept(&out, OTHER_SETTINGS);
    export_add_file(job, file, &out.text);
}
