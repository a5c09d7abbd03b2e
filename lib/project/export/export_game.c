#include "project/export/export_game.h"

#include "games/bmp_writer.h"
#include "games/table.h"
#include "games/writers.h"
#include "os/file.h"
#include "os/folder.h"
#include "output/locations_png.h"
#include "project/import/game_files.h"

// Reads the map's tables again, for the columns that the compiler ignores, and what lies beside
// them.
static bool read_kept(const Export *job, Release *release) {
    Diagnostics found = {.arena = job->arena};
    Strings folders = {0};
    for (uint32_t i = 0; i < job->map.layers.count; i++) {
        const Layer *layer = &job->map.layers.items[i];
        if (layer->type != LAYER_LOCATIONS || !layer->legend) {
            continue;
        }
        table_file_read(&release->listing, layer->legend, &found);
        const char *folder = dossier_kept_folder(job->arena, layer->legend, release->game);
        if (file_is_folder(folder)) {
            PUSH(job->arena, folders, folder);
        }
    }
    release->came_from_game = folders.count > 0;
    dossier_read(job->arena, folders, &release->kept, &found);
    if (found.failures) {
        diag_append(job->diags, &found);
    }
    return !found.failures;
}

static void mend_corners(GameExport *result, Severity severity) {
    Release *release = &result->release;
    result->mended = corners_mend(release->arena, &release->atlas);
    release->atlas.owners = result->mended.owners;
    if (result->mended.left.count) {
        Point first = result->mended.left.items[0];
        diag_add(release->diags, severity, "corner-left", (Where){.file = release->map->path},
                 "HOI4 wants no corner where four provinces meet, and the map has %u that cannot "
                 "be mended, the first at %d,%d",
                 result->mended.left.count, first.x, first.y);
        diag_hint(release->diags, "paint the provinces there larger than a pixel");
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

bool export_game(Export *job, GameExportOptions options, GameExport *result) {
    Arena *arena = job->arena;
    Game game = options.game;
    const GameForm *form = &GAME_FORMS[game];
    Severity severity = options.strict ? SEVERITY_GATE : SEVERITY_WARNING;
    *result =
        (GameExport){.release = {arena, game, &job->map, job->atlas, job->geography, job->ledger,
                                 .kept.game = game, .listing = {.arena = arena, .game = game},
                                 .renumber = options.renumber, .diags = job->diags}};
    Release *release = &result->release;
    if (!read_kept(job, release) || !release_prepare(release)) {
        return false;
    }
    if (game == GAME_HOI4) {
        mend_corners(result, severity);
    }
    check_limits(release, severity);
    if (job->diags->failures) {
        return false;
    }
    write_definitions(release);
    write_lists(release);
    write_hierarchy(release);
    write_crossings(release);
    bool is_bmp = game == GAME_HOI4 || game == GAME_EU4;
    export_add(job, path_join(arena, form->folder, form->picture),
               is_bmp ? locations_bmp(arena, &release->atlas)
                      : locations_png(arena, &release->atlas, job->options.threads));
    for (uint32_t i = 0; i < release->files.count; i++) {
        export_add(job, path_join(arena, form->folder, release->files.items[i].name),
                   release->files.items[i].contents);
    }
    if (game == GAME_EU5) {
        warn_of_other_names(job, path_join(arena, job->options.folder,
                                           path_join(arena, form->folder, form->definitions)));
    }
    return true;
}
