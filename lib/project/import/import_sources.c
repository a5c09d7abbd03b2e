// Finds the definitions of a province picture, tells which game's they are, and reads them.
#include "project/import/steps.h"

#include "games/game_list.h"
#include "games/read/readers.h"
#include "os/file.h"

static const char *find_definitions(Arena *arena, Strings folders, Script default_map) {
    const char *stated = script_value(default_map, "definitions");
    const char *path = stated ? game_file_find(arena, folders, stated) : NULL;
    for (const Game *const *game = GAMES; !path && *game; game++) {
        path = (*game)->definitions ? game_file_find(arena, folders, (*game)->definitions) : NULL;
    }
    return path;
}

static bool read_definitions_folder(GameTable *table, const char *folder, Diagnostics *diags) {
    FolderEntries entries = {0};
    if (!folder_list(table->arena, folder, &entries, diags)) {
        return false;
    }
    FOR_EACH (entry, entries) {
        const char *name = name_lower(table->arena, slice_of(entry->name));
        const char *path = path_join(table->arena, folder, entry->name);
        Slice text;
        if (string_equal(strrchr(name, '.'), ".txt") &&
            game_text_read(table->arena, path, &text, diags)) {
            table->game->read_definitions(table, path, text, diags);
        }
    }
    return !diags->failures;
}

static bool read_definitions(ImportSources *sources, const Game *game, Diagnostics *diags) {
    GameTable *table = &sources->table;
    const char *path = sources->definitions;
    for (const Game *const *each = GAMES; *each; each++) {
        if ((*each)->definitions_folder && (!game || game == *each) && file_is_folder(path)) {
            table->game = *each;
            return read_definitions_folder(table, path, diags);
        }
    }
    Slice text;
    if (!game_text_read(table->arena, path, &text, diags)) {
        return false;
    }
    table->game =
        game ? game
             : game_recognize(table->arena, text, sources->files.items[DEFAULT_MAP_FILE].script);
    table->game->read_definitions(table, path, text, diags);
    return !diags->failures;
}

static void read_kinds(ImportSources *sources, Diagnostics *diags) {
    GameTable *table = &sources->table;
    Diagnostics found = {.arena = table->arena};
    const Kind *kinds = game_table_kinds(table, &sources->files, &found);
    for (uint32_t i = 0; i < table->rows.count; i++) {
        Kind *kind = &table->rows.items[i].source.kind;
        *kind = MAX(*kind, kinds[i]);
    }
    diag_append_capped(&found, NULL, "faults in the lists", diags);
    if (kind_list_find(table->game, DEFAULT_MAP_FILE, NULL) &&
        !sources->files.items[DEFAULT_MAP_FILE].path) {
        diag_warning(diags, DIAG_NO_KINDS, (Where){.file = sources->definitions},
                     "there is no default.map beside this, so every location counts as land");
        diag_hint(
            diags,
            "import with that file in place, or fill in the \"kind\" column before you build");
    }
}

bool import_sources_read(Arena *arena, const char *picture, const char *definitions,
                         const Game *game, ImportSources *sources, Diagnostics *diags) {
    *sources = (ImportSources){.table = {.arena = arena, .game = &PICTURE_FORMAT}};
    if (game == &PICTURE_FORMAT) {
        return true;
    }
    Strings folders = {0};
    for (const Game *const *each = GAMES; definitions && *each; each++) {
        definitions = (*each)->definitions_folder ? (*each)->definitions_folder(arena, definitions)
                                                  : definitions;
    }
    if (definitions) {
        PUSH(arena, folders,
             file_is_folder(definitions) ? path_join(arena, definitions, "..")
                                         : path_folder(arena, definitions));
    }
    PUSH(arena, folders, path_folder(arena, picture));
    // default.map helps to tell which game it is.
    if (!game_files_read(arena, folders, &(Game){.files = {DEFAULT_MAP_SPEC}}, &sources->files,
                         diags)) {
        return false;
    }
    sources->definitions =
        definitions
            ? definitions
            : find_definitions(arena, folders, sources->files.items[DEFAULT_MAP_FILE].script);
    if (!sources->definitions) {
        if (game) {
            diag_error(diags, DIAG_NO_DEFINITIONS, (Where){.file = picture},
                       "no definitions were found beside this picture");
            diag_hint(diags, "name them with --definitions");
        }
        return !game;
    }
    if (!read_definitions(sources, game, diags)) {
        return false;
    }
    if (!sources->table.rows.count) {
        diag_error(diags, DIAG_NO_DEFINITIONS, (Where){.file = sources->definitions},
                   "no color is defined here");
        diag_hint(diags, "check the path, or import the picture alone with --format picture");
        return false;
    }
    game = sources->table.game;
    if (!game_files_read(arena, folders, game, &sources->files, diags)) {
        return false;
    }
    drop_repeated_rows(&sources->table, diags);
    game_table_index(&sources->table);
    read_kinds(sources, diags);
    if (game->read_hierarchy) {
        Diagnostics found = {.arena = arena};
        game->read_hierarchy(&sources->table, &sources->files, &found);
        diag_append_capped(&found, NULL, "faults in the hierarchy", diags);
    }
    return !diags->failures;
}
