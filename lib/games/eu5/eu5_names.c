// named_locations, in and out. The game has no ids, so ours follow the lines.
#include "games/eu5/eu5.h"

#include "base/sort.h"
#include "games/common/script_edit.h"
#include "games/write/game_export.h"
#include "os/file.h"

#define OWN_NAMES "00_default.txt"

// A line among the names that sets the id of the next.
#define NEXT_ID_COMMENT "# next id: "

static uint32_t color_of(const ScriptEntry *entry) {
    if (!entry->value || entry->is_block) {
        return NONE;
    }
    uint64_t color;
    const char *digits = entry->value + strspn(entry->value, "0") - (*entry->value == '0');
    return *digits && slice_as_hex(slice_of(digits), &color) && color <= 0xffffff ? (uint32_t)color
                                                                                  : NONE;
}

// Passes the lines before `line`, and returns the id that the last of their comments sets.
static uint32_t stated_id(Slice *rest, uint32_t *passed, uint32_t line, uint32_t id) {
    const size_t size = strlen(NEXT_ID_COMMENT);
    for (Slice text; *passed + 1 < line && slice_next_line(rest, &text); ++*passed) {
        if (text.size > size && memcmp(text.bytes, NEXT_ID_COMMENT, size) == 0) {
            uint32_t stated = cell_as_whole(name_trim(slice_from(text, size)), INT32_MAX / 2);
            id = stated == NONE ? id : MAX(id, stated);
        }
    }
    return id;
}

void eu5_read_names(GameTable *table, const char *path, Slice text, Diagnostics *diags) {
    Script script;
    uint32_t passed = 0;
    Diagnostics found = {.arena = table->arena};
    if (!script_read(table->arena, path, text, &script, &found)) {
        script.count = 0;
    }
    FOR_EACH (entry, script) {
        uint32_t count = table->rows.count;
        GameRow row = game_row_at(entry->where);
        row.source.id = stated_id(&text, &passed, entry->where.line,
                                  count ? table->rows.items[count - 1].source.id + 1 : 1);
        row.source.name[LEVEL_LOCATION] = name_clean(table->arena, slice_of(entry->name));
        row.source.color = color_of(entry);
        if (row.source.color == NONE) {
            diag_error(&found, DIAG_BAD_COLOR, entry->where, "\"%s\" is given no color",
                       entry->name);
            diag_hint(&found, "write name = rrggbb");
        } else {
            PUSH(table->arena, table->rows, row);
        }
    }
    diag_append_capped(&found, path, "faulty rows", diags);
}

typedef struct {
    GameFile *file;
    const ScriptEntry *entry;
    uint32_t id; // that an import gives it
    bool is_removed;
} NamedColorLine;

typedef struct {
    GameExport *job;
    VEC(NamedColorLine) lines;
    bool *is_listed; // by row
    Table colors;    // on the map
} NameFiles;

static const char *hex_word(const GameExport *job, uint32_t color) {
    return string_format(job->arena, "%06x", color);
}

// A name of the mod's own stays when its place retires, since the base game's scripts may use it.
static void follow_line(NameFiles *names, NamedColorLine *line, uint32_t row) {
    GameExport *job = names->job;
    ExportRow *exported = &job->rows[row];
    const SourceRow *source = export_source(job, row);
    uint32_t color = color_of(line->entry);
    if (exported->is_gone) {
        line->is_removed = source->unlisted;
        if (line->is_removed) {
            script_remove(line->file, line->entry);
        } else if (table_get_number(&names->colors, color) != NONE) {
            script_set_value(line->file, line->entry,
                             hex_word(job, spare_color(&names->colors, source->id)));
        }
        return;
    }
    if (export_row_is_due(job, row, "color", hex_word(job, source->color), hex_word(job, color),
                          line->entry->where)) {
        script_set_value(line->file, line->entry, hex_word(job, source->color));
    }
    if (exported->word && exported->is_rekeyed) {
        script_set_name(line->file, line->entry, exported->word);
    } else if (exported->word) {
        exported->word = line->entry->name;
    }
}

static void follow_file(NameFiles *names, GameFile *file) {
    GameExport *job = names->job;
    Slice rest = file->text;
    uint32_t passed = 0;
    FOR_EACH (entry, file->script) {
        uint32_t count = names->lines.count;
        uint32_t next = count ? names->lines.items[count - 1].id + 1 : 1;
        NamedColorLine line = {file, entry,
                               .id = stated_id(&rest, &passed, entry->where.line, next)};
        uint32_t row = game_table_find(&job->table, entry->name);
        if (row != NONE && !names->is_listed[row] && color_of(entry) != NONE) {
            names->is_listed[row] = true;
            follow_line(names, &line, row);
        }
        PUSH(job->arena, names->lines, line);
    }
}

// By rising id. An import by mapc 0.1 kept no copy of the names, so the table gives the unpainted.
static Indexes missing_rows(NameFiles *names, Where where) {
    GameExport *job = names->job;
    uint32_t count = job->table.rows.count;
    bool restores = job->came_from_game && !names->lines.count;
    uint64_t *ids = NEW(job->arena, uint64_t, count);
    Indexes rows = {0};
    for (uint32_t row = 0; row < count; row++) {
        ExportRow *exported = &job->rows[row];
        const SourceRow *source = export_source(job, row);
        exported->is_added =
            exported->word && !names->is_listed[row] &&
            export_row_is_due(job, row, "color", hex_word(job, source->color), NULL, where);
        bool is_missing = exported->is_added ||
                          (restores && exported->record == NONE && source->key[LEVEL_LOCATION]);
        ids[row] = is_missing ? source->id : UINT64_MAX;
        rows.count += is_missing;
    }
    rows.items = sort_by_key(job->arena, ids, count);
    return rows;
}

static void add_name(const GameExport *job, Text *text, uint32_t row, uint32_t *next) {
    const SourceRow *source = export_source(job, row);
    const char *name = source->name[LEVEL_LOCATION];
    if (source->id > *next) {
        text_addf(text, NEXT_ID_COMMENT "%u\n", source->id);
    }
    text_addf(text, "%s = %06x\n",
              job->rows[row].word            ? job->rows[row].word
              : name && script_is_word(name) ? name
                                             : source->key[LEVEL_LOCATION],
              source->color);
    *next = MAX(*next, source->id) + 1;
}

// Each goes where an import will give it its id again. `last` takes those that come last.
static void add_names(const NameFiles *names, Indexes rows, GameFile *last) {
    const GameExport *job = names->job;
    uint32_t added = 0;
    uint32_t next = 1;
    for (uint32_t i = 0; i <= names->lines.count; i++) {
        const NamedColorLine *line = i < names->lines.count ? &names->lines.items[i] : NULL;
        const NamedColorLine *before = i ? &names->lines.items[i - 1] : NULL;
        Text text = {.arena = job->arena};
        while (added < rows.count &&
               (!line || export_source(job, rows.items[added])->id < line->id)) {
            add_name(job, &text, rows.items[added++], &next);
        }
        if (line && before && !line->is_removed && line->id > next && line->id == before->id + 1) {
            text_addf(&text, NEXT_ID_COMMENT "%u\n", line->id);
        }
        if (text.size && before) {
            game_file_insert_lines(
                before->file, game_file_lines(before->file, before->entry->span).end, text.bytes);
        } else if (text.size) {
            game_file_insert_lines(line ? line->file : last, line ? 0 : last->text.size,
                                   text.bytes);
        }
        next = line && !line->is_removed ? MAX(next, line->id) + 1 : next;
    }
}

// The game reads every file in that folder, so an older one would name each color twice.
static void warn_of_other_names(const GameExport *job, const char *folder) {
    Strings names = mod_list(job->mod, folder, ".txt");
    FOR_VALUES (name, names) {
        if (!string_equal(path_name(name), OWN_NAMES)) {
            diag_warning(job->diags, DIAG_OTHER_NAMES, (Where){.file = mod_find(job->mod, name)},
                         "the game will read this file too, though %s names every location",
                         OWN_NAMES);
            diag_hint(job->diags, "remove it");
        }
    }
}

void eu5_write_names(GameExport *job) {
    Arena *arena = job->arena;
    NameFiles names = {job, .is_listed = NEW(arena, bool, job->table.rows.count),
                       .colors.arena = arena};
    FOR_VALUES (row, job->order) {
        table_claim_number(&names.colors, export_source(job, row)->color);
    }
    const char *folder = mod_stated_name(job->mod, &job->map_files, "definitions", NAMES_FOLDER);
    GameFile *last = NULL;
    if (job->came_from_game) {
        GameFileList files = mod_scripts(job->mod, folder);
        FOR_VALUES (file, files) {
            if (!strchr(path_below(folder, file->name), '/')) {
                follow_file(&names, file);
                last = file;
            }
        }
    } else {
        warn_of_other_names(job, folder);
    }
    if (!last) {
        last = mod_file_from(job->mod, path_join(arena, folder, OWN_NAMES), NULL);
        game_file_begin(last, export_begin_script(job).bytes);
    }
    add_names(&names, missing_rows(&names, (Where){.file = last->path}), last);
}
