#include "project/data/apply.h"

#include "project/data/data_job.h"

// The build has warned that a table is behind, and it no longer is.
static bool is_settled(const Diagnostic *found, Strings tables) {
    return found->id == DIAG_STALE_DATA && found->where.file && !found->where.line &&
           slice_index(slice_of(found->where.file), tables.items, tables.count) < tables.count;
}

static Strings write_settings(Arena *arena, const BuildOptions *options, Diagnostics *diags) {
    BuildOptions plain = build_defaults();
    plain.map = options->map;
    plain.ledger = options->ledger;
    plain.threads = options->threads;
    plain.rollback = options->rollback;
    DataResult result;
    Strings tables = {0};
    if (!data_run(arena, &plain, DATA_FIX_SET, &result, diags)) {
        diag_gate(diags, DIAG_STALE_DATA, (Where){0},
                  "the map is built, but the values that are set stand only in the edits file");
        diag_hint(diags, "mapc data --fix writes them into their tables");
        return tables;
    }
    FOR_EACH (carried, result.tables) {
        PUSH(arena, tables, carried->table->source->path);
    }
    return tables;
}

BuildResult edits_apply_all(Arena *arena, const BuildOptions *options, Diagnostics *diags) {
    Diagnostics built = {.arena = arena};
    Diagnostics fixed = {.arena = arena};
    BuildResult result = build_run(arena, options, &built);
    if (result.written && !options->draft && result.edits.sets_values) {
        result.edits.tables = write_settings(arena, options, &fixed);
    }
    uint32_t kept = 0;
    FOR_EACH (found, built.list) {
        if (!is_settled(found, result.edits.tables)) {
            built.list.items[kept++] = *found;
        }
    }
    built.list.count = kept;
    // What the fix has to warn of, the build has said already.
    diag_append(diags, &built);
    if (fixed.failures) {
        diag_append(diags, &fixed);
    }
    return result;
}
