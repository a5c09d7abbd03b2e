#include "project/export/export.h"

#include "check/missing.h"
#include "games/common/mod_folders.h"
#include "os/file.h"
#include "project/build/build.h"
#include "project/export/export_renumber.h"
#include "project/export/id_uses.h"
#include "project/export/journal.h"
#include "project/files/overwrite_guard.h"

bool export_open(Arena *arena, ExportOptions options, Export *job, Diagnostics *diags) {
    *job = (Export){arena, options, .diags = diags};
    if (!check_is_no_file(options.folder, "give --to the folder that the files should be in",
                          diags)) {
        return false;
    }
    BuildOptions build = build_defaults();
    build.map = options.map;
    build.ledger = options.ledger;
    build.threads = options.threads;
    build.dry_run = true;
    // The build's warnings are its own to tell.
    Diagnostics found = {.arena = arena};
    const LoadedBuild *loaded = build_load(arena, &build, NULL, &found);
    BuildResult result =
        loaded ? build_compile(arena, &build, loaded, (EarlyPreview){0}, &found) : (BuildResult){0};
    if (!loaded || !result.compiled) {
        diag_append(diags, &found);
        return false;
    }
    if (result.changes_ledger) {
        diag_gate(diags, DIAG_LEDGER_OUTDATED, (Where){.file = result.ledger}, "%s",
                  file_exists(result.ledger)
                      ? string_format(
                            arena,
                            "the %s have changed since the last build, and an export shows only "
                            "keys and ids that this ledger has issued",
                            result.edits.events.size ? "edits" : "sources")
                      : "there is no ledger yet, so no key or id has been issued");
        diag_hint(diags, "run mapc build, then export again");
        return false;
    }
    job->options.ledger = result.ledger;
    job->map = loaded->map;
    job->atlas = result.atlas;
    job->geography = result.geography;
    job->ledger = result.changes.ledger;
    return true;
}

// What was undone and done again.
static bool is_there_already(const Export *job, const ExportFile *file) {
    Diagnostics ignored = {.arena = job->arena};
    const char *path = path_join(job->arena, job->options.folder, file->name);
    Slice saved;
    return !file->is_removed && file_read(job->arena, path, (Where){0}, &saved, &ignored) &&
           slice_equal(saved, file->contents);
}

bool export_game(Export *job, const Game *game, GameExportFlags flags, GameExport *result) {
    *result = (GameExport){
        job->arena,  game,  &job->map,           job->atlas,           job->geography,
        job->ledger, flags, job->options.folder, job->options.threads, .diags = job->diags};
    bool sound = journal_finish(job, game) && game_export_open(result) &&
                 export_undo_renumbering(job, result) && game_export_write(result) &&
                 export_renumber(job, result);
    job->needs_journal = true;
    if (sound) {
        game_export_collect(result);
    }
    FOR_EACH (file, result->files) {
        if (!job->was_renumbered || !is_there_already(job, file)) {
            PUSH(job->arena, job->files, *file);
        }
    }
    if (result->baseline && result->baseline->has_grown) {
        job->baseline = (ExportFile){path_join(job->arena, result->kept_folder, KEPT_BASELINE),
                                     .contents = text_slice(&result->baseline->text)};
    }
    return sound;
}

static bool has_come_or_gone(const GameExport *game) {
    bool found = false;
    for (uint32_t row = 0; row < game->table.rows.count; row++) {
        const ExportRow *exported = &game->rows[row];
        found |= exported->is_new || exported->is_gone || exported->is_rekeyed;
    }
    return found;
}

void export_tell_what_is_left(const Export *job, const GameExport *game) {
    if (!game->is_in_mod || !job->files.count || !has_come_or_gone(game)) {
        return;
    }
    // The export is done, so what keeps a file from being checked is for mapc check to tell.
    Diagnostics ignored = {.arena = job->arena};
    FileSearch search = export_search(job, game, &ignored);
    Check check;
    if (!check_files(job->arena, job->ledger, search, job->options.threads, &check, &ignored)) {
        return;
    }
    missing_report(missing_places(job->arena, &check), job->diags);
    uint32_t stale = 0;
    FOR_EACH (finding, check.findings) {
        stale += finding->mention->verdict == VERDICT_RETIRED;
    }
    if (stale) {
        diag_warning(job->diags, DIAG_STALE_ID, (Where){.file = search.paths.items[0]},
                     "the mod still has %u use%s of what has retired", stale, plural(stale));
        diag_hint(job->diags, "run mapc check --game %s --fix on it", game->game->name);
    }
}

static bool is_input(const Export *job, const char *path) {
    bool found = map_file_is_input(job->arena, &job->map, job->options.ledger, path);
    if (found) {
        diag_error(job->diags, DIAG_OUTPUT_IS_INPUT, (Where){.file = path},
                   "the map is made from this file, and the export would overwrite it");
        diag_hint(job->diags, "choose another folder with --to");
    }
    return found;
}

bool export_stage_files(const Export *job, ExportFiles files, Transaction *transaction) {
    bool sound = true;
    FOR_EACH (file, files) {
        const char *path = path_join(job->arena, job->options.folder, file->name);
        sound = sound && !is_input(job, path) &&
                (file->is_removed ? transaction_remove(transaction, path)
                                  : transaction_stage(transaction, path, &file->contents, 1));
    }
    // So that the journal does not go before they have moved.
    if (sound && files.count) {
        transaction_add_barrier(transaction);
    }
    return sound;
}

bool export_write(const Export *job) {
    Arena *scope = arena_child(job->arena);
    const ExportFile *baseline = &job->baseline;
    bool is_idle = !baseline->name && !job->files.count;
    bool has_journal = job->needs_journal && job->files.count > 1;
    // Even one with nothing to write takes the lock if it can, and so clears a killed one's away.
    Diagnostics ignored = {.arena = scope};
    Transaction *transaction =
        transaction_begin(scope, job->options.rollback, is_idle ? &ignored : job->diags);
    // The baseline goes first: it may know of a value that no file has yet, but not the reverse.
    bool sound = (journal_lock(job, transaction) || is_idle) &&
                 (!baseline->name ||
                  transaction_stage(transaction, baseline->name, &baseline->contents, 1)) &&
                 (!has_journal || journal_stage(job, transaction)) &&
                 export_stage_files(job, job->files, transaction) &&
                 transaction_commit(transaction) &&
                 (!has_journal || journal_remove(job, transaction));
    arena_destroy(scope);
    return sound;
}
