#include "games/common/plain_table.h"
#include "os/file.h"
#include "project/export/export.h"

// Reads the map's tables again, for the columns that the compiler ignores, and what lies beside
// them.
static bool read_kept_files(const Export *job, GameExport *exported) {
    Diagnostics found = {.arena = job->arena};
    Strings folders = {0};
    for (uint32_t i = 0; i < job->map.layers.count; i++) {
        const Layer *layer = &job->map.layers.items[i];
        if (layer->type != LAYER_LOCATIONS || !layer->legend) {
            continue;
        }
        plain_table_read(&exported->table, layer->legend, (TableDialect){0}, &found);
        const char *folder = game_files_kept_folder(job->arena, layer->legend, exported->game);
        if (file_is_folder(folder)) {
            PUSH(job->arena, folders, folder);
        }
    }
    exported->came_from_game = folders.count > 0;
    game_files_read(job->arena, folders, exported->game, &exported->kept, &found);
    if (found.failures) {
        diag_append(job->diags, &found);
    }
    return !found.failures;
}

bool export_game(Export *job, GameExport *exported) {
    exported->arena = job->arena;
    exported->map = &job->map;
    exported->atlas = job->atlas;
    exported->geography = job->geography;
    exported->ledger = job->ledger;
    exported->table = (GameTable){.arena = job->arena, .game = exported->game};
    exported->destination = job->options.folder;
    exported->threads = job->options.threads;
    exported->diags = job->diags;
    bool sound = read_kept_files(job, exported) && game_export_run(exported);
    job->files = exported->files;
    return sound;
}
