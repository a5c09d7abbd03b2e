#include "project/build/publish.h"

#include "os/file.h"
#include "os/parallel.h"
#include "output/hierarchy_json.h"
#include "output/packing/map_pack.h"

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
    const Geography *geography;
    const Ledger *ledger;
    bool is_draft;
    Slice hierarchy, pack;
} Tables;

static void make_table(void *context, Task task) {
    Tables *tables = context;
    if (task.index == 0) {
        tables->hierarchy = hierarchy_json(task.keep, tables->atlas, tables->geography);
    } else {
        tables->pack =
            map_pack(task.keep, tables->atlas, tables->geography, tables->ledger, tables->is_draft);
    }
}

bool publish_stage(Arena *arena, const char *folder, Output output, Slice contents,
                   Transaction *transaction) {
    return !contents.bytes ||
           transaction_stage(transaction, path_join(arena, folder, OUTPUT_NAMES[output]), &contents,
                             1);
}

bool publish_tables(Arena *arena, const Atlas *atlas, const Geography *geography,
                    const Ledger *ledger, bool is_draft, const char *folder, int threads,
                    Transaction *transaction) {
    Tables tables = {atlas, geography, ledger, .is_draft = is_draft};
    parallel_for(arena, threads, 2, make_table, &tables);
    return publish_stage(arena, folder, OUTPUT_HIERARCHY, tables.hierarchy, transaction) &&
           publish_stage(arena, folder, OUTPUT_PACK, tables.pack, transaction);
}
