#include "project/build/mark_faults.h"

#include "os/file.h"
#include "output/faults_png.h"
#include "source/settings/map_file.h"

static bool is_input(Arena *arena, const char *path, const MapFile *map, const char *ledger) {
    Strings inputs = map_file_sources(arena, map);
    PUSH(arena, inputs, ledger);
    for (uint32_t i = 0; i < inputs.count; i++) {
        if (string_equal(path, inputs.items[i]) || file_is_same(path, inputs.items[i])) {
            return true;
        }
    }
    return false;
}

void mark_faults(Arena *arena, const char *path, const MapFile *map, const char *ledger,
                 const Surface *surface, int threads, Transaction *transaction,
                 Diagnostics *diags) {
    Where where = {.file = path};
    if (is_input(arena, path, map, ledger)) {
        diag_error(diags, "output-is-input", where,
                   "the build reads this file, and --mark-faults would overwrite it");
        diag_hint(diags, "name a new file, such as faults.png");
        return;
    }
    if (surface->faults.runs.count == 0) {
        diag_warning(diags, "nothing-to-mark", where,
                     "no unknown color was found, so this file was not written");
        return;
    }
    Arena *scratch = arena_child(arena);
    Slice png = faults_png(scratch, &surface->faults, threads);
    if (transaction_stage(transaction, path, &png, 1) && transaction_commit(transaction)) {
        diag_warning(diags, "faults-marked", where,
                     "this picture shows the unknown colors in red, with yellow round them");
    }
    arena_destroy(scratch);
}
