// Finds the definitions of a province picture, tells which game's they are, and reads them.
#include "project/import/steps.h"

#include "games/common/mod_folders.h"
#include "games/game_list.h"
#include "games/other/other_games.h"
#include "games/read/readers.h"
#include "os/file.h"
#include "source/tables/game_ids.h"

static const char *find_definitions(const Mod *mod, Strings folders, Script default_map) {
    const char *stated = script_value(default_map, "definitions");
    const char *path = stated ? mod_find_among(mod, folders, stated) : NULL;
    for (const Game *const *game = GAMES; !path && *game; game++) {
        path = (*game)->definitions ? mod_find_among(mod, folders, (*game)->definitions) : NULL;
    }
    return path;
}

static void open_mod(ImportSources *sources, const Game *game, Strings folders,
                     Diagnostics *diags) {
    GameTable *table = &sources->table;
    table->game = game;
    table->mod = NEW(table->arena, Mod, 1);
    *table->mod = mod_create(table->arena, game, diags);
    mod_add_source(table->mod, folders);
}

static const Game *recognize(const ImportSources *sources, Diagnostics *diags) {
    const GameTable *table = &sources->table;
    for (const Game *const *each = GAMES; *each; each++) {
        if ((*each)->definitions_folder && file_is_folder(sources->definitions)) {
            return *each;
        }
    }
    const GameFile *file = mod_file_from(table->mod, "definitions", sources->definitions);
    return diags->failures ? NULL
                           : game_recognize(table->arena, file->text,
                                            sources->files.items[DEFAULT_MAP_FILE]->script);
}

// They go by the name that the game gives them, wherever they were found.
static bool read_definitions(ImportSources *sources, Diagnostics *diags) {
    GameTable *table = &sources->table;
    const Game *game = table->game;
    Mod *mod = table->mod;
    const char *path = sources->definitions;
    const char *name = mod_stated_name(mod, &sources->files, "definitions",
                                       game->definitions ? game->definitions : "definitions");
    FolderEntries entries = {0};
    bool is_folder = game->definitions_folder && file_is_folder(path);
    if (!is_folder) {
        PUSH(table->arena, entries, (FolderEntry){.name = path_name(path)});
    } else if (!folder_list(table->arena, path, &entries, diags)) {
        return false;
    }
    FOR_EACH (entry, entries) {
        const char *lower = name_lower(table->arena, slice_of(entry->name));
        if (is_folder && !string_equal(strrchr(lower, '.'), ".txt")) {
            continue;
        }
        const GameFile *file = mod_file_from(
            mod, game->definitions_folder ? path_join(table->arena, name, entry->name) : name,
            is_folder ? path_join(table->arena, path, entry->name) : path);
        if (file->exists) {
            game->read_definitions(table, file->path, file->text, diags);
        }
    }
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
        !sources->files.items[DEFAULT_MAP_FILE]->exists) {
        diag_warning(diags, DIAG_NO_KINDS, (Where){.file = sources->definitions},
                     "there is no default.map beside this, so every location counts as land");
        diag_hint(
            diags,
            "import with that file in place, or fill in the \"kind\" column before you build");
    }
}

// The new ledger has the ids that the mod has today.
static void warn_of_id_map(const Mod *mod, Diagnostics *diags) {
    const char *path = mod_find(mod, GAME_IDS_FILE_NAME);
    if (path) {
        diag_warning(diags, DIAG_BAD_ID_MAP, (Where){.file = path},
                     "this holds the ids of an earlier map of this mod, and not of the new one");
        diag_hint(diags, "delete it before you export the new map, or check the mod against it");
    }
}

bool import_sources_read(Arena *arena, const char *picture, const char *definitions,
                         const Game *game, ImportSources *sources, Diagnostics *diags) {
    *sources = (ImportSources){.table = {.arena = arena, .game = &PICTURE_FORMAT}};
    Strings folders = {0};
    if (game == &PICTURE_FORMAT) {
        open_mod(sources, game, folders, diags);
        return mod_read_map_files(sources->table.mod, false, &sources->files);
    }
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
    static const Game ANY_GAME = {.files = {DEFAULT_MAP_SPEC}};
    open_mod(sources, &ANY_GAME, folders, diags);
    sources->table.game = &PICTURE_FORMAT;
    if (!mod_read_map_files(sources->table.mod, false, &sources->files)) {
        return false;
    }
    const GameFile *default_map = sources->files.items[DEFAULT_MAP_FILE];
    uint32_t told = diags->list.count;
    if (!other_game_check(default_map, sources->table.mod, game != NULL)) {
        return false;
    }
    bool is_other_game = diags->list.count > told;
    sources->definitions = definitions
                               ? definitions
                               : find_definitions(sources->table.mod, folders, default_map->script);
    if (!sources->definitions) {
        if (game) {
            diag_error(diags, DIAG_NO_DEFINITIONS, (Where){.file = picture},
                       "no definitions were found beside this picture");
            diag_hint(diags, "name them with --definitions");
        } else {
            report_unread_lists(&sources->table, default_map, diags);
        }
        return !game;
    }
    game = game ? game : recognize(sources, diags);
    if (!game) {
        return false;
    }
    open_mod(sources, game, folders, diags);
    if (!mod_read_map_files(sources->table.mod, false, &sources->files) ||
        !read_definitions(sources, diags)) {
        return false;
    }
    if (!sources->table.rows.count) {
        diag_error(diags, DIAG_NO_DEFINITIONS, (Where){.file = sources->definitions},
                   "no color is defined here");
        diag_hint(diags, "check the path, or import the picture alone with --format picture");
        return false;
    }
    warn_of_id_map(sources->table.mod, diags);
    drop_repeated_rows(&sources->table, diags);
    game_table_index(&sources->table);
    read_kinds(sources, diags);
    report_unread_lists(&sources->table, default_map, diags);
    if (game->read_hierarchy && !is_other_game) {
        Diagnostics found = {.arena = arena};
        game->read_hierarchy(&sources->table, &sources->files, &found);
        diag_append_capped(&found, NULL, "faults in the hierarchy", diags);
    }
    return !diags->failures;
}
