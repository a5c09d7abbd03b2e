#include "project/export/export_game.h"

#include "games/common/game_files.h"
#include "games/common/plain_table.h"
#include "games/write/bmp_writer.h"
#include "games/write/writers.h"
#include "os/file.h"
#include "os/folder.h"
#include "output/locations_png.h"

// Reads the map's tables again, for the columns that the compiler ignores, and what lies beside
// them.
static bool read_kept(const Export *job, GameExport *game_job) {
    Diagnostics found = {.arena = job->arena};
    Strings folders = {0};
    for (uint32_t i = 0; i < job->map.layers.count; i++) {
        const Layer *layer = &job->map.layers.items[i];
        if (layer->type != LAYER_LOCATIONS || !layer->legend) {
            continue;
        }
        plain_table_read(&game_job->table, layer->legend, &found);
        const char *folder = game_files_kept_folder(job->arena, layer->legend, game_job->game);
        if (file_is_folder(folder)) {
            PUSH(job->arena, folders, folder);
        }
    }
    game_job->came_from_game = folders.count > 0;
    game_files_read(job->arena, folders, &game_job->kept, &found);
    if (found.failures) {
        diag_append(job->diags, &found);
    }
    return !found.failures;
}

static void fix_corners(GameExportResult *result, Severity severity) {
    GameExport *game_job = &result->game_job;
    result->fixes = corners_fix(game_job->arena, &game_job->atlas);
    game_job->atlas.owners = result->fixes.owners;
    if (result->fixes.left.count) {
        Point first = result->fixes.left.items[0];
        diag_add(game_job->diags, severity, "corner-left", (Where){.file = game_job->map->path},
                 "HOI4 wants no corner where four provinces meet, and the map has %u that cannot "
                 "be mended, the first at %d,%d",
                 result->fixes.left.count, first.x, first.y);
        diag_hint(game_job->diags, "paint the provinces there larger than a pixel");
    }
}

// The game reads every file in that folder, so an older one would name each color twice.
static void warn_of_other_names(const Export *job, const char *path) {
    Diagnostics ignored = {.arena = job->arena};
    FolderEntries entries = {0};
    const char *folder = path_folder(job->arena, path);
    folder_list(job->arena, folder, &entries, &ignored);
    for (uint32_t i = 0; i < entries.count; i++) {
        const char *name = entries.items[i].name;
        if (string_equal(strrchr(name, '.'), ".txt") && !string_equal(name, path_name(path))) {
            diag_warning(job->diags, "other-names",
                         (Where){.file = path_join(job->arena, folder, name)},
                         "the game will read this file too, though %s names every location",
                         path_name(path));
            diag_hint(job->diags, "remove it");
        }
    }
}

bool export_game(Export *job, GameExportOptions options, GameExportResult *result) {
    Arena *arena = job->arena;
    Game game = options.game;
    const GameForm *form = &GAME_FORMS[game];
    Severity severity = options.strict ? SEVERITY_GATE : SEVERITY_WARNING;
    *result =
        (GameExportResult){.game_job = {arena, game, &job->map, job->atlas, job->geography, job->ledger,
                                        .kept.game = game, .table = {.arena = arena, .game = game},
                                        .renumber = options.renumber, .diags = job->diags}};
    GameExport *game_job = &result->game_job;
    if (!read_kept(job, game_job) || !game_export_prepare(game_job)) {
        return false;
    }
    if (game == GAME_HOI4) {
        fix_corners(result, severity);
    }
    check_limits(game_job, severity);
    if (job->diags->failures) {
        return false;
    }
    write_definitions(game_job);
    write_lists(game_job);
    write_hierarchy(game_job);
    write_crossings(game_job);
    bool is_bmp = game == GAME_HOI4 || game == GAME_EU4;
    export_add(job, path_join(arena, form->folder, form->picture),
               is_bmp ? locations_bmp(arena, &game_job->atlas)
                      : locations_png(arena, &game_job->atlas, job->options.threads));
    for (uint32_t i = 0; i < game_job->files.count; i++) {
        export_add(job, path_join(arena, form->folder, game_job->files.items[i].name),
                   game_job->files.items[i].contents);
    }
    if (game == GAME_EU5) {
        warn_of_other_names(job, path_join(arena, job->options.folder,
                                           path_join(arena, form->folder, form->definitions)));
    }
    return true;
}
