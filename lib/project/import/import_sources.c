#include "project/import/import_sources.h"

#include "games/common/game_files.h"
#include "games/common/kind_lists.h"
#include "games/common/plain_table.h"
#include "games/read/assign_keys.h"
#include "games/read/id_definitions.h"
#include "games/read/parents.h"
#include "os/file.h"
#include "os/folder.h"
#include "source/text/capped_diags.h"
#include "source/text/names.h"

#define NAMES_FOLDER "named_locations"

static const char *find_definitions(Arena *arena, Strings folders, Script default_map) {
    const char *const names[] = {script_value(default_map, "definitions"), NAMES_FOLDER,
                                 "definition.csv", "province_definitions.csv"};
    const char *path = NULL;
    for (size_t i = 0; !path && i < COUNT_OF(names); i++) {
        path = names[i] ? game_file_find(arena, folders, names[i]) : NULL;
    }
    return path;
}

// EU5 reads every file in its folder of names, so one of them stands for all. So does the
// hierarchy, which is easily taken for the definitions by its name.
static const char *whole_definitions(Arena *arena, const char *path) {
    const char *folder = path_folder(arena, path);
    if (!file_exists(path)) {
        return path;
    }
    if (string_equal(path_name(folder), NAMES_FOLDER)) {
        return folder;
    }
    const char *names = path_join(arena, folder, NAMES_FOLDER);
    return string_equal(path_name(path), SIDE_FORMS[SIDE_SETUP].name) && file_is_folder(names)
               ? names
               : path;
}

static bool read_names_folder(GameTable *table, const char *folder, Diagnostics *diags) {
    FolderEntries entries = {0};
    if (!folder_list(table->arena, folder, &entries, diags)) {
        return false;
    }
    for (uint32_t i = 0; i < entries.count; i++) {
        const char *name = name_lower(table->arena, slice_of(entries.items[i].name));
        const char *path = path_join(table->arena, folder, entries.items[i].name);
        Slice text;
        if (string_equal(strrchr(name, '.'), ".txt") &&
            game_text_read(table->arena, path, &text, diags)) {
            read_definitions(table, path, text, diags);
        }
    }
    return !diags->failures;
}

static bool read_rows(ImportSources *sources, Game game, Diagnostics *diags) {
    GameTable *table = &sources->table;
    const char *path = sources->definitions;
    if (file_is_folder(path) && (game == GAME_EU5 || game == GAME_COUNT)) {
        table->game = GAME_EU5;
        return read_names_folder(table, path, diags);
    }
    Slice text;
    if (!game_text_read(table->arena, path, &text, diags)) {
        return false;
    }
    table->game =
        game != GAME_COUNT
            ? game
            : game_recognize(table->arena, text, sources->files.files[SIDE_DEFAULT_MAP].script);
    if (!game_is_exported(table->game)) {
        return plain_table_read(table, path, diags);
    }
    read_definitions(table, path, text, diags);
    return !diags->failures;
}

static void read_kinds(ImportSources *sources, Diagnostics *diags) {
    GameTable *table = &sources->table;
    Diagnostics found = {.arena = table->arena};
    const Kind *kinds = kinds_listed(table, &sources->files, &found);
    for (uint32_t i = 0; i < table->rows.count; i++) {
        Kind *kind = &table->rows.items[i].source.kind;
        *kind = MAX(*kind, kinds[i]);
    }
    diag_append_capped(&found, NULL, "faults in the lists", diags);
    if (game_is_exported(table->game) && table->game != GAME_HOI4 &&
        !sources->files.files[SIDE_DEFAULT_MAP].path) {
        diag_warning(diags, "no-kinds", (Where){.file = sources->definitions},
                     "there is no default.map beside this, so every location counts as land");
        diag_hint(
            diags,
            "import with that file in place, or fill in the \"kind\" column before you build");
    }
}

bool import_sources_read(Arena *arena, const char *picture, const char *definitions, Game game,
                         ImportSources *sources, Diagnostics *diags) {
    *sources = (ImportSources){.table = {.arena = arena, .game = GAME_PICTURE},
                               .files.game = GAME_PICTURE};
    if (game == GAME_PICTURE) {
        return true;
    }
    Strings folders = {0};
    if (definitions) {
        definitions = whole_definitions(arena, definitions);
        PUSH(arena, folders,
             file_is_folder(definitions) ? path_join(arena, definitions, "..")
                                         : path_folder(arena, definitions));
    }
    PUSH(arena, folders, path_folder(arena, picture));
    if (!game_file_read(arena, folders, SIDE_DEFAULT_MAP, &sources->files, diags)) {
        return false;
    }
    sources->definitions =
        definitions
            ? definitions
            : find_definitions(arena, folders, sources->files.files[SIDE_DEFAULT_MAP].script);
    if (!sources->definitions) {
        if (game != GAME_COUNT) {
            diag_error(diags, "no-definitions", (Where){.file = picture},
                       "no definitions were found beside this picture");
            diag_hint(diags, "name them with --definitions");
        }
        return game == GAME_COUNT;
    }
    if (!read_rows(sources, game, diags)) {
        return false;
    }
    if (!sources->table.rows.count) {
        diag_error(diags, "no-definitions", (Where){.file = sources->definitions},
                   "no color is defined here");
        diag_hint(diags, "check the path, or import the picture alone with --format picture");
        return false;
    }
    sources->files.game = sources->table.game;
    if (!game_files_read(arena, folders, &sources->files, diags)) {
        return false;
    }
    drop_repeated_rows(&sources->table, diags);
    game_table_index(&sources->table);
    read_kinds(sources, diags);
    read_hierarchy(&sources->table, &sources->files, diags);
    return !diags->failures;
}
