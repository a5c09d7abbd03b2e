#include "games/write/game_export.h"

#include "games/common/mod_folders.h"
#include "games/common/plain_table.h"
#include "games/write/steps.h"
#include "os/file.h"

static void tell_difference(GameExport *job, SharedFact fact, bool is_clash) {
    Diagnostics *diags = is_clash ? &job->clashes : &job->differences;
    diag_add(diags, is_clash ? SEVERITY_GATE : SEVERITY_WARNING,
             is_clash ? DIAG_CHANGED_IN_BOTH : DIAG_CHANGED_IN_MOD, fact.where,
             "the %s of %s was changed to %s in the mod, and %s %s in the map", fact.field,
             fact.title ? fact.title : fact.subject, fact.in_mod ? fact.in_mod : "none",
             is_clash ? "to" : "is", fact.in_map ? fact.in_map : "none");
}

bool export_is_due(GameExport *job, SharedFact fact) {
    Baseline *baseline = job->baseline;
    const char *subject = fact.subject;
    fact.in_map = fact.in_map && *fact.in_map ? fact.in_map : NULL;
    fact.in_mod = fact.in_mod && *fact.in_mod ? fact.in_mod : NULL;
    bool differs = !string_equal(fact.in_map, fact.in_mod);
    if (!baseline) {
        return differs;
    }
    if (job->is_importing) {
        if (fact.in_map) {
            baseline_add(baseline, SAID_BY_MAP, subject, fact.field, fact.in_map);
        }
        if (differs) {
            baseline_add(baseline, SAID_BY_MOD, subject, fact.field, fact.in_mod);
        }
        return false;
    }
    const char *map_had = baseline_imported(baseline, SAID_BY_MAP, subject, fact.field);
    bool map_changed = !string_equal(fact.in_map, map_had);
    bool is_due = false;
    if (differs) {
        bool is_as_imported = string_equal(
            fact.in_mod, baseline_imported(baseline, SAID_BY_MOD, subject, fact.field));
        is_due = is_as_imported
                     ? map_changed
                     : job->flags.force ||
                           baseline_was_exported(baseline, subject, fact.field, fact.in_mod);
        if (!is_due && !is_as_imported) {
            tell_difference(job, fact,
                            map_changed &&
                                !baseline_was_exported(baseline, subject, fact.field, fact.in_map));
        }
    }
    if (is_due || (map_changed && !differs)) {
        baseline_add(baseline, SAID_BY_EXPORT, subject, fact.field, fact.in_map);
    }
    return is_due;
}

bool export_row_is_due(GameExport *job, uint32_t row, const char *field, const char *in_map,
                       const char *in_mod, Where where) {
    const ExportRow *exported = &job->rows[row];
    const char *title =
        exported->word ? exported->word : export_source(job, row)->key[LEVEL_LOCATION];
    return !exported->is_padding &&
           export_is_due(job, (SharedFact){exported->subject, field, in_map, in_mod, where, title});
}

Text export_begin_script(const GameExport *job) {
    Text text = {.arena = job->arena};
    text_add(&text, job->game->scripts_have_bom ? BYTE_ORDER_MARK : "");
    return text;
}

// Reads the map's tables again, for the columns that the compiler ignores.
static bool read_tables(GameExport *job) {
    Diagnostics found = {.arena = job->arena};
    job->table = (GameTable){.arena = job->arena, .game = job->game};
    FOR_EACH (layer, job->map->layers) {
        if (layer->type != LAYER_LOCATIONS || !layer->legend) {
            continue;
        }
        plain_table_read(&job->table, layer->legend, &found);
        const char *folder = mod_kept_folder(job->arena, layer->legend, job->game);
        job->kept_folder = !job->kept_folder && file_is_folder(folder) ? folder : job->kept_folder;
    }
    job->came_from_game = job->kept_folder != NULL;
    const char *path =
        job->came_from_game ? path_join(job->arena, job->kept_folder, KEPT_BASELINE) : NULL;
    if (path && file_exists(path)) {
        job->baseline = NEW(job->arena, Baseline, 1);
        baseline_read(job->arena, path, job->baseline, &found);
    }
    if (found.failures) {
        diag_append(job->diags, &found);
    }
    return !found.failures;
}

static bool has_definitions(const Mod *mod, const GameFiles *files) {
    return mod_find(mod, mod_stated_name(mod, files, "definitions", mod->game->definitions)) !=
           NULL;
}

// A generated map replaces the files of the map's folder, whatever map they were of.
static bool open_mod(GameExport *job) {
    Mod *mod = job->mod = NEW(job->arena, Mod, 1);
    *mod = mod_create(job->arena, job->game, job->diags);
    mod_add_destination(mod, job->destination);
    job->top = mod_top(mod);
    const char *ids = path_join(job->arena, path_join(job->arena, job->destination, job->top),
                                GAME_IDS_FILE_NAME);
    job->ids = file_exists(ids) ? game_ids_read(job->arena, ids, job->diags) : NULL;
    if (job->came_from_game) {
        Diagnostics told_below = {.arena = job->arena};
        Mod folder = mod_create(job->arena, job->game, &told_below);
        GameFiles files;
        folder.folders = mod->folders;
        mod_read_map_files(&folder, false, &files);
        job->is_in_mod = has_definitions(&folder, &files);
        if (told_below.failures) {
            diag_append(job->diags, &told_below);
            return false;
        }
    }
    if (job->came_from_game && !job->is_in_mod) {
        mod_add_kept(mod, job->kept_folder);
        Strings names = mod_kept_names(mod, job->kept_folder);
        FOR_VALUES (name, names) {
            mod_file(mod, name);
        }
    }
    return mod_read_map_files(mod, !job->came_from_game, &job->map_files) && !job->diags->failures;
}

static void write_files(GameExport *job) {
    const Game *game = job->game;
    job->limit_severity = job->flags.strict ? SEVERITY_GATE : SEVERITY_WARNING;
    job->clashes = job->differences = (Diagnostics){.arena = job->arena};
    job->notes.arena = job->arena;
    if (game->fit_to_limits) {
        game->fit_to_limits(job);
    }
    export_picture(job);
    void (*const steps[])(GameExport *) = {game->write_files, game->write_entries,
                                           game->write_positions, game->check_rules};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        if (steps[i]) {
            steps[i](job);
            mod_apply(job->mod);
        }
    }
}

static void tell_differences(GameExport *job) {
    diag_append_capped(&job->differences, job->destination, "such changes", job->diags);
    if (job->differences.list.count) {
        diag_hint(job->diags, "the mod's stays; make the same change in the map, or put the map's "
                              "back with --force");
    }
    diag_append_capped(&job->clashes, job->destination, "such changes", job->diags);
    if (job->clashes.list.count) {
        diag_hint(job->diags, "nothing was written; make the two agree, or let the map win with "
                              "--force");
    }
}

bool game_export_open(GameExport *job) {
    return read_tables(job) && open_mod(job);
}

bool game_export_write(GameExport *job) {
    if (!export_rows_prepare(job) || !export_rows_compare(job)) {
        return false;
    }
    write_files(job);
    tell_differences(job);
    return !job->diags->failures;
}

void game_export_collect(GameExport *job) {
    FOR_VALUES (file, job->mod->files) {
        if (file->target &&
            (file->is_removed ? file_exists(path_join(job->arena, job->destination, file->target))
                              : file->is_written)) {
            PUSH(job->arena, job->files,
                 (ExportFile){file->target, file->decoded.saved, file->is_removed});
        }
    }
}

Baseline *game_export_baseline(GameExport *job, Indexes padding) {
    job->came_from_game = job->is_in_mod = job->is_importing = true;
    job->baseline = NEW(job->arena, Baseline, 1);
    *job->baseline = baseline_create(job->arena);
    // A stray id, which would need countless placeholders, is told by the export.
    if (mod_read_map_files(job->mod, false, &job->map_files) && export_rows_prepare(job)) {
        export_rows_record(job, padding);
        export_rows_compare(job);
        write_files(job);
    }
    return job->baseline;
}
