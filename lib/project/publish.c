#include "project/publish.h"

#include "base/file.h"
#include "base/parallel.h"
#include "output/hierarchy_json.h"
#include "output/locations_png.h"
#include "output/map_pack.h"
#include "output/preview_png.h"

enum { OUTPUT_LOCATIONS, OUTPUT_HIERARCHY, OUTPUT_PREVIEW, OUTPUT_PACK, OUTPUT_COUNT };

static const char *const OUTPUT_NAMES[OUTPUT_COUNT] = {"locations.png", "hierarchy.json",
                                                       "preview.png", "map.pack"};

static bool is_same(const char *output, const char *input) {
    return input && (string_equal(output, input) || file_is_same(output, input));
}

bool publish_check_paths(Arena *arena, const MapFile *map, const char *ledger, const char *folder,
                         Diagnostics *diags) {
    uint32_t failures = diags->failures;
    Strings sources = map_file_sources(arena, map);
    for (size_t i = 0; i < OUTPUT_COUNT; i++) {
        const char *path = path_join(arena, folder, OUTPUT_NAMES[i]);
        bool is_input = is_same(path, ledger);
        for (uint32_t j = 0; j < sources.count; j++) {
            is_input |= is_same(path, sources.items[j]);
        }
        if (is_input) {
            diag_error(diags, "output-is-input", (Where){.file = path},
                       "the build reads this file, and would overwrite it with an output");
            diag_hint(diags, "choose another output folder, or rename the file");
        }
    }
    return diags->failures == failures;
}

typedef struct {
    const Atlas *atlas;
    const Ledger *ledger;
    Slice hierarchy, pack;
} Tables;

// The pictures use every thread, but each of these takes one, so they are made side by side.
static void make_table(void *context, Task task) {
    Tables *tables = context;
    if (task.index == 0) {
        tables->hierarchy = hierarchy_json(task.keep, tables->atlas);
    } else if (tables->ledger) {
        tables->pack = map_pack(task.keep, tables->atlas, tables->ledger);
    }
}

static bool stage(Arena *arena, const char *folder, size_t output, Slice contents,
                  Transaction *transaction) {
    return !contents.bytes ||
           transaction_stage(transaction, path_join(arena, folder, OUTPUT_NAMES[output]), &contents,
                             1);
}

bool publish_stage(Arena *arena, Publication publication, Transaction *transaction) {
    const char *folder = publication.folder;
    Arena *scratch = arena_child(arena);
    Tables tables = {.atlas = publication.atlas, .ledger = publication.ledger};
    parallel_for(scratch, publication.threads, 2, make_table, &tables);
    bool staged = stage(arena, folder, OUTPUT_HIERARCHY, tables.hierarchy, transaction) &&
                  stage(arena, folder, OUTPUT_PACK, tables.pack, transaction);
    arena_destroy(scratch);
    return staged &&
           stage(arena, folder, OUTPUT_LOCATIONS,
                 locations_png(arena, publication.atlas, publication.threads), transaction);
}

bool publish_preview(Arena *arena, Publication publication, Transaction *transaction) {
    Slice png = preview_png(arena, publication.atlas, publication.threads, publication.memo);
    return stage(arena, publication.folder, OUTPUT_PREVIEW, png, transaction);
}
