#include "games/entries/entry_rules.h"

#include "base/glob.h"
#include "games/common/script_edit.h"
#include "games/entries/terrain.h"
#include "games/write/writers.h"
#include "os/file.h"

// A file without this line is the modder's own.
#define TERRAIN_NOTICE \
    "# Each export sets these terrains from the map, unless you delete this line."

typedef struct {
    uint32_t row;
    GameFile *file;           // NULL for an ENTRY_FILE, which is read only if it is copied
    const char *name;         // of that file
    const ScriptEntry *entry; // NULL for an ENTRY_FILE, and within a RANGE
    const ScriptEntry *block; // around it, or NULL
} FoundEntry;

typedef struct {
    const NewRows *added;
    GameExport *job;
    const EntryRule *rule;
    GameFile *only_file; // if the rule's path is of a file
    bool has_files;
    VEC(FoundEntry) found;
    bool *has_entry; // by row
    // The rows that are to have a copy, as a chain for each model. Both are by row.
    uint32_t *first_taker, *next_taker;
} EntryPass;

static void note_entry(EntryPass *pass, const char *word, FoundEntry found) {
    found.row = game_table_find(&pass->job->table, word);
    if (found.row != NONE) {
        pass->has_entry[found.row] = true;
        PUSH(pass->job->arena, pass->found, found);
    }
}

static bool has_shape(const EntryPass *pass, const ScriptEntry *entry) {
    const EntryRule *rule = pass->rule;
    if (rule->shape != ENTRY_BLOCK) {
        return rule->shape == ENTRY_MEMBER ? script_is_bare(entry)
                                           : entry->value && !entry->is_block;
    }
    bool is_wanted = !rule->only_with;
    FOR_EACH (field, entry->children) {
        is_wanted = is_wanted || field_matches(pass->job->arena, rule->only_with, field->name);
    }
    return is_wanted && entry->is_block && !entry->is_open;
}

static void find_in_range(EntryPass *pass, GameFile *file, const ScriptEntry *range) {
    Indexes rows = game_table_members(&pass->job->table, range, NULL);
    FOR_VALUES (row, rows) {
        pass->has_entry[row] = true;
        PUSH(pass->job->arena, pass->found, ((FoundEntry){row, file, .block = range}));
    }
}

// `trail` has the names of the blocks down to this one, which is NULL for the whole file.
static void find_in_block(EntryPass *pass, GameFile *file, const ScriptEntry *block, Text *trail) {
    const char *inside = pass->rule->inside;
    Script script = block ? block->children : file->script;
    bool is_here = !inside || (block && glob_match(inside, text_slice(trail)));
    if (is_here && block && script_is_range(block)) {
        find_in_range(pass, file, block);
        return;
    }
    size_t size = trail->size;
    FOR_EACH (entry, script) {
        if (is_here && has_shape(pass, entry)) {
            note_entry(pass, entry->name,
                       (FoundEntry){.file = file, .entry = entry, .block = block});
        } else if (!is_here && entry->is_block) {
            text_add(trail, block ? "/" : "");
            text_add(trail, name_lower(pass->job->arena, slice_of(entry->name)));
            find_in_block(pass, file, entry, trail);
            trail->size = size;
        }
    }
}

static const char *leading_digits(Arena *arena, const char *name) {
    return slice_copy(arena, (Slice){name, strspn(name, "0123456789")});
}

// default.map may give one of the map's files another name.
static GameFile *file_at(const GameExport *job, const char *path) {
    for (uint32_t i = 0; i < MAX_GAME_FILES; i++) {
        const char *name = job->game->files[i].name;
        if (name && string_equal(path, mod_map_name(job->mod, name))) {
            return job->map_files.items[i];
        }
    }
    return mod_script(job->mod, path);
}

static void find_entries(EntryPass *pass) {
    GameExport *job = pass->job;
    const EntryRule *rule = pass->rule;
    Text trail = {.arena = job->arena};
    if (strstr(rule->path, ".txt")) {
        pass->only_file = file_at(job, rule->path);
        pass->has_files = pass->only_file->exists;
        find_in_block(pass, pass->only_file, NULL, &trail);
        return;
    }
    Strings names = mod_list(job->mod, rule->path, ".txt");
    pass->has_files = names.count > 0;
    FOR_VALUES (name, names) {
        if (rule->shape == ENTRY_FILE) {
            note_entry(pass, leading_digits(job->arena, path_name(name)),
                       (FoundEntry){.name = name});
        } else {
            find_in_block(pass, mod_script(job->mod, name), NULL, &trail);
        }
    }
}

static void chain_takers(EntryPass *pass) {
    const NewRows *added = pass->added;
    for (uint32_t i = added->rows.count; i-- > 0;) {
        uint32_t row = added->rows.items[i];
        uint32_t model = added->models[row];
        if (model != NONE && !pass->has_entry[row] &&
            (!pass->rule->when || pass->rule->when(added, row))) {
            pass->next_taker[row] = pass->first_taker[model];
            pass->first_taker[model] = row;
        }
    }
}

// Only what every system and the game take in a file's name.
static const char *file_title(const GameExport *job, uint32_t row) {
    enum { LONGEST_TITLE = 60 };
    static const char PLAIN[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 '-_";
    const char *name = row_own_name(job, row);
    if (!name || name[strspn(name, PLAIN)]) {
        name = export_source(job, row)->key[LEVEL_LOCATION];
    }
    return string_format(job->arena, "%s - %.*s.txt", job->rows[row].word, LONGEST_TITLE, name);
}

static GameFile *new_file(const GameExport *job, const char *folder, uint32_t row) {
    return mod_file_from(job->mod, path_join(job->arena, folder, file_title(job, row)), NULL);
}

static void copy_file(const EntryPass *pass, const char *name, uint32_t row) {
    const GameExport *job = pass->job;
    GameFile *file = new_file(job, path_folder(job->arena, name), row);
    file->is_parsed = file->is_written = true;
    game_file_set(file, mod_file(job->mod, name)->decoded.saved);
    fields_adapt(pass->added, row, pass->rule->fields, file);
}

static void copy_entry(EntryPass *pass, const FoundEntry *found, Strings *joining) {
    const EntryRule *rule = pass->rule;
    for (uint32_t row = pass->first_taker[found->row]; row != NONE; row = pass->next_taker[row]) {
        if (rule->shape == ENTRY_MEMBER) {
            PUSH(pass->job->arena, *joining, pass->job->rows[row].word);
        } else if (rule->shape != ENTRY_FILE) {
            script_add_after(
                found->file, found->entry,
                fields_copy(pass->added, row, rule->fields, found->file, found->entry));
        } else if (!pass->has_entry[row]) {
            copy_file(pass, found->name, row);
        }
        pass->has_entry[row] = true;
    }
}

static void join_list(const FoundEntry *found, Strings words) {
    if (found->entry) {
        script_add_words(found->file, found->block, words);
        return;
    }
    Text line = {.arena = found->file->arena};
    script_write_list_line(&line, found->block->name, words);
    script_add_after(found->file, found->block, line.bytes);
}

// The members of one list are found one after another. It may have a model twice.
static void copy_entries(EntryPass *pass) {
    const ScriptEntry **last_list =
        NEW(pass->job->arena, const ScriptEntry *, pass->job->table.rows.count);
    Strings joining = {0};
    for (uint32_t i = 0; i < pass->found.count; i++) {
        const FoundEntry *found = &pass->found.items[i];
        if (pass->rule->shape != ENTRY_MEMBER || last_list[found->row] != found->block) {
            copy_entry(pass, found, &joining);
        }
        last_list[found->row] = found->block;
        if (joining.count && (i + 1 == pass->found.count || found[1].block != found->block)) {
            join_list(found, joining);
            joining.count = 0;
        }
    }
}

static void follow_rows(const EntryPass *pass) {
    const GameExport *job = pass->job;
    bool *stays = NEW(job->arena, bool, job->table.rows.count);
    for (uint32_t row = 0; row < job->table.rows.count; row++) {
        stays[row] = !job->rows[row].is_gone;
    }
    FOR_EACH (found, pass->found) {
        const ExportRow *exported = &job->rows[found->row];
        if (!found->entry) {
            if (found == pass->found.items || found[-1].block != found->block) {
                list_cut_range(job, found->file, found->block, stays);
            }
        } else if (exported->is_gone) {
            script_remove(found->file, found->entry);
        } else if (exported->is_rekeyed && exported->word) {
            script_set_name(found->file, found->entry, exported->word);
        }
    }
}

static void follow_terrain(const EntryPass *pass) {
    const char *name = pass->rule->terrain_field;
    bool is_ours = false;
    FOR_EACH (found, pass->found) {
        if (found == pass->found.items || found[-1].file != found->file) {
            is_ours = strstr(found->file->text.bytes, TERRAIN_NOTICE) != NULL;
        }
        const ScriptEntry *field = *name ? script_find(found->entry->children, name) : found->entry;
        if (is_ours && field && field->value && terrain_is_stated(pass->job, found->row)) {
            script_set_value(found->file, field, terrain_of_row(pass->job, found->row));
        }
    }
}

static void add_made(const EntryPass *pass, uint32_t row, const char *lines, GameFile **own) {
    const GameExport *job = pass->job;
    const EntryRule *rule = pass->rule;
    if (rule->shape == ENTRY_FILE) {
        game_file_begin(new_file(job, rule->path, row), lines);
        return;
    }
    *own = *own ? *own : mod_file(job->mod, path_join(job->arena, rule->path, rule->own_name));
    if (!(*own)->exists) {
        Text start = export_begin_script(job);
        text_add(&start, rule->terrain_field ? TERRAIN_NOTICE "\n" : "");
        text_add(&start, rule->heading ? rule->heading : "");
        game_file_begin(*own, start.bytes);
    }
    game_file_append(*own, lines);
}

static void make_entries(EntryPass *pass, Indexes rows) {
    GameFile *own = pass->only_file;
    FOR_VALUES (row, rows) {
        bool is_lacking = !pass->has_entry[row] && pass->job->rows[row].location != NONE;
        const char *lines = is_lacking ? pass->rule->make(pass->added, row) : NULL;
        if (lines) {
            add_made(pass, row, lines, &own);
            pass->has_entry[row] = true;
        }
    }
}

// A mod may leave the entries of its older places to the base game, which we cannot read.
static void tell_of_lacking(const EntryPass *pass) {
    const GameExport *job = pass->job;
    Diagnostics found = {.arena = job->arena};
    const char *path = mod_find(job->mod, pass->rule->path);
    FOR_VALUES (row, pass->added->rows) {
        uint32_t model = pass->added->models[row];
        if (model != NONE && !pass->has_entry[row] && row_kind(job, row) == KIND_LAND &&
            (!pass->rule->when || pass->rule->when(pass->added, row))) {
            diag_warning(&found, DIAG_LEFT_FOR_PERSON, (Where){.file = path},
                         "%s gets no entry here, since the mod has none for %s",
                         job->rows[row].word, job->rows[model].word);
        }
    }
    diag_append_capped(&found, path, "such locations", job->diags);
    if (found.list.count) {
        diag_hint(job->diags, "write one; the base game may have one to copy");
    }
}

// The modder may have written it ahead, but many mods have the base game's for ids beyond theirs.
static void tell_of_older(const EntryPass *pass) {
    const GameExport *job = pass->job;
    Diagnostics found = {.arena = job->arena};
    FOR_EACH (older, pass->found) {
        if (pass->added->models[older->row] != NONE) {
            Where where = older->file ? (older->entry ? older->entry : older->block)->where
                                      : (Where){.file = mod_find(job->mod, older->name)};
            diag_warning(&found, DIAG_LEFT_FOR_PERSON, where,
                         "%s is new, and keeps this entry, which the mod had for it already",
                         job->rows[older->row].word);
        }
    }
    diag_append_capped(&found, mod_find(job->mod, pass->rule->path), "such entries", job->diags);
    if (found.list.count) {
        diag_hint(job->diags, "correct it, if it is left over from another map");
    }
}

static void write_rule(const NewRows *added, const EntryRule *rule, bool is_map_file) {
    GameExport *job = added->job;
    uint32_t count = job->table.rows.count;
    EntryPass pass = {added,
                      job,
                      rule,
                      .has_entry = NEW(job->arena, bool, count),
                      .first_taker = arena_nones(job->arena, count),
                      .next_taker = arena_nones(job->arena, count)};
    find_entries(&pass);
    tell_of_older(&pass);
    chain_takers(&pass);
    copy_entries(&pass);
    if (is_map_file) {
        follow_rows(&pass);
    }
    if (rule->terrain_field && !job->came_from_game) {
        follow_terrain(&pass);
    }
    // A file with only the new entries would hide the base game's, which has all the others.
    if (rule->make &&
        (!job->came_from_game || (is_map_file && !job->is_in_mod && !pass.has_files))) {
        make_entries(&pass, job->order);
    } else if (rule->make && is_map_file && pass.has_files) {
        make_entries(&pass, added->rows);
    }
    if (rule->is_needed && pass.has_files && job->is_in_mod) {
        tell_of_lacking(&pass);
    }
    mod_apply(job->mod);
}

static bool has_lost_words(const GameExport *job) {
    bool has_lost = false;
    for (uint32_t row = 0; row < job->table.rows.count; row++) {
        has_lost |= job->rows[row].is_gone || job->rows[row].is_rekeyed;
    }
    return has_lost;
}

void entries_write(const NewRows *added, const EntryRule *rules, size_t count) {
    const GameExport *job = added->job;
    bool map_files_are_due = !job->is_importing && (!job->is_in_mod || has_lost_words(job));
    for (const EntryRule *rule = rules; rule < rules + count; rule++) {
        bool is_map_file = path_below(job->game->folder, rule->path) != NULL;
        if (job->came_from_game ? added->rows.count || (is_map_file && map_files_are_due)
                                : rule->make != NULL) {
            write_rule(added, rule, is_map_file);
        }
    }
}
