#include "games/other/other_games.h"

typedef struct {
    const char *title;
    const char *names[4]; // in default.map, where no game that mapc knows has them
    const char *files[2]; // beside it
    const char *misread;  // what an import would get wrong
    bool is_refused;
    const char *color_list; // in default.map, with members such as x10318B
} OtherGame;

static const OtherGame OTHER_GAMES[] = {
    {"Victoria 3",
     {NULL},
     {"state_regions", "province_terrains.txt"},
     "its seas, lakes and states, which are lists of colors, are not read",
     true,
     "sea_starts"},
    {"Crusader Kings II",
     {"ocean_region", "major_rivers", "externals", "static"},
     {NULL},
     "each of its sea_zones is a range, of which only the two ends are read as sea",
     true,
     NULL},
    {"Victoria 2 or a game of its age",
     {"region_sea", "border_cutoff", "border_heights", "terrain_sheet_heights"},
     {NULL},
     "its ids, names and seas are read, but not the groups in region.txt and continent.txt",
     false,
     NULL},
};

// Where the map shows itself to be of that game. No file if it does not.
static Where find_mark(const OtherGame *game, const GameFile *default_map, const Mod *mod) {
    for (size_t i = 0; i < COUNT_OF(game->names) && game->names[i]; i++) {
        const ScriptEntry *entry = script_find(default_map->script, game->names[i]);
        if (entry) {
            return entry->where;
        }
    }
    Script colors =
        game->color_list ? script_block(default_map->script, game->color_list) : (Script){0};
    if (colors.count && slice_starts_with(slice_of(colors.items[0].name), "x")) {
        return colors.items[0].where;
    }
    const char *path = NULL;
    for (size_t i = 0; !path && i < COUNT_OF(game->files) && game->files[i]; i++) {
        path = mod_find(mod, game->files[i]);
    }
    return (Where){.file = path};
}

bool other_game_check(const GameFile *default_map, const Mod *mod, bool chosen) {
    for (const OtherGame *game = OTHER_GAMES; game < OTHER_GAMES + COUNT_OF(OTHER_GAMES); game++) {
        Where where = find_mark(game, default_map, mod);
        if (!where.file) {
            continue;
        }
        bool is_refused = game->is_refused && !chosen;
        diag_add(mod->diags, is_refused ? SEVERITY_ERROR : SEVERITY_WARNING, DIAG_OTHER_GAME, where,
                 "this is a map for %s, which mapc does not know: %s", game->title, game->misread);
        diag_hint(mod->diags, is_refused
                                  ? "to import it all the same, name a --format, such as picture"
                                  : "correct painted.csv before you build, and do not export into "
                                    "this mod");
        return !is_refused;
    }
    return true;
}

// These say nothing of a location's kind, and an export keeps them.
static bool is_plain_list(const ScriptEntry *entry) {
    static const char *const NAMES[] = {"tree",          "only_used_for_random",
                                        "force_coastal", "uninhabitable",
                                        "volcanoes",     "earthquakes"};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        found = found || script_is_named(entry, NAMES[i]);
    }
    return found;
}

static bool may_be_range(const GameTable *table, const ScriptEntry *entry) {
    return table->game->lists_have_ranges && !entry->value && entry->children.count == 2;
}

void report_unread_lists(const GameTable *table, const GameFile *default_map, Diagnostics *diags) {
    const Game *game = table->game;
    if (!game->write_files) {
        if (default_map->script.count) {
            diag_warning(diags, DIAG_NOT_UNDERSTOOD, (Where){.file = default_map->path},
                         "this is not read, since the map was taken for %s", game->title);
            diag_hint(diags, "if it is a game's, its definitions need rows that start as "
                             "id;red;green;blue; --format names the game");
        }
        return;
    }
    Diagnostics found = {.arena = table->arena};
    Table told = {.arena = table->arena};
    FOR_EACH (entry, default_map->script) {
        const char *name = name_lower(table->arena, slice_of(entry->name));
        bool is_known = kind_list_find(game, DEFAULT_MAP_FILE, name) != NULL;
        if (is_known && may_be_range(table, entry)) {
            diag_warning(&found, DIAG_NOT_UNDERSTOOD, entry->where,
                         "this is neither a LIST nor a RANGE, and is read as two ids");
            diag_hint(&found, "write one of those words before the {");
        } else if (!is_known && !is_plain_list(entry) &&
                   game_table_members(table, entry, NULL).count &&
                   table_claim(&told, slice_of(name))) {
            diag_warning(&found, DIAG_NOT_UNDERSTOOD, entry->where,
                         "mapc knows no list %s in %s, so that sets no location's kind",
                         entry->name, game->title);
            diag_hint(&found, "if they are water or wasteland, correct the \"kind\" column before "
                              "you build; if this is another game's map, name it with --format");
        }
    }
    diag_append_capped(&found, default_map->path, "such lists", diags);
}
