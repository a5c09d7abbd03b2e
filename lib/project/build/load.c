#include "base/hash.h"
#include "os/file.h"
#include "os/parallel.h"
#include "output/build_files.h"
#include "project/build/build.h"
#include "project/build/saves.h"
#include "project/build/steps.h"
#include "project/files/output_files.h"
#include "source/surface_load.h"

// What the memo keeps of a file.
typedef struct {
    const void *contents;
    const OutlineMap *outlines; // of a ledger that has them
    Diagnostics diags;
} ReadFile;

static const void *read_map_file(Arena *arena, void *path) {
    ReadFile *file = NEW(arena, ReadFile, 1);
    MapFile *map = NEW(arena, MapFile, 1);
    file->diags.arena = arena;
    map_file_read(arena, *(const char **)path, map, &file->diags);
    file->contents = map;
    return file;
}

typedef struct {
    const char *path;
    Slice text; // its bytes are NULL if there is no such file
    int32_t rules;
    Diagnostics diags;
} LedgerText;

static const void *read_ledger_text(Arena *arena, void *path) {
    LedgerText *file = NEW(arena, LedgerText, 1);
    file->path = slice_copy(arena, slice_of(*(const char **)path));
    file->diags.arena = arena;
    if (file_exists(file->path) &&
        file_read(arena, file->path, (Where){0}, &file->text, &file->diags)) {
        file->rules = rules_recorded(file->text.bytes);
    }
    return file;
}

Strings build_inputs(Arena *arena, const BuildOptions *options) {
    MapFile map;
    bool sound = map_file_read(arena, options->map, &map, &(Diagnostics){.arena = arena});
    Strings paths = sound ? map_file_sources(arena, &map) : (Strings){0};
    PUSH(arena, paths, options->map);
    // A field that is wrong leaves no path.
    PUSH(arena, paths, options->ledger ? options->ledger : map.ledger ? map.ledger : "");
    PUSH(arena, paths, map.edits ? map.edits : "");
    return paths;
}

// A pattern in the map file may have come to match other files.
static uint64_t stamp_map(Arena *arena, const BuildOptions *options) {
    uint64_t stamp = file_stamp(options->map, 0);
    Strings paths = build_inputs(arena, options);
    FOR_VALUES (path, paths) {
        stamp = hash_bytes(path, strlen(path), stamp);
    }
    return stamp;
}

typedef struct {
    const BuildOptions *options;
    LoadedBuild *loaded;
    const char *ledger_path;
    const LedgerText *ledger_text;
    uint64_t map_key, ledger_key; // in the memo
    bool has_surface;
    Diagnostics surface_diags;
    const ReadFile *ledger;
} BuildLoader;

static const void *read_ledger(Arena *arena, void *context) {
    const BuildLoader *loader = context;
    const LedgerText *source = loader->ledger_text;
    ReadFile *file = NEW(arena, ReadFile, 1);
    file->diags.arena = arena;
    const Ledger *ledger = source->text.bytes
                               ? ledger_read(arena, source->path, source->text, &file->diags)
                               : ledger_empty(arena, source->path);
    file->contents = ledger;
    file->outlines = ledger && ledger_has_outlines(ledger)
                         ? outline_map(arena, ledger, loader->options->threads)
                         : NULL;
    return file;
}

static bool check_output_paths(Arena *arena, const BuildLoader *loader, Diagnostics *diags) {
    uint32_t failures = diags->failures;
    for (Output output = 0; output < OUTPUT_COUNT; output++) {
        const char *path = path_join(arena, loader->loaded->output, OUTPUT_NAMES[output]);
        if (map_file_is_input(arena, &loader->loaded->map, loader->ledger_path, path)) {
            diag_error(diags, DIAG_OUTPUT_IS_INPUT, (Where){.file = path},
                       "the build reads this file, and would overwrite it with an output");
            diag_hint(diags, "choose another output folder, or rename the file");
        }
    }
    return diags->failures == failures;
}

static void load_surface_or_ledger(void *context, Task task) {
    BuildLoader *loader = context;
    const BuildOptions *options = loader->options;
    if (task.index == 0) {
        // A memo mostly has the ledger already.
        bool parses_ledger = loader->ledger_text->text.bytes && !options->memo;
        SurfaceOptions surface = {options->threads, options->memo, loader->map_key,
                                  .keeps_faults = options->mark_faults != NULL,
                                  .has_spare_thread = options->threads > 1 + parses_ledger};
        loader->surface_diags = (Diagnostics){.arena = task.keep};
        loader->has_surface = surface_load(task.keep, &loader->loaded->map, surface,
                                           &loader->loaded->surface, &loader->surface_diags);
        loader->loaded->data =
            data_load(task.keep, &loader->loaded->map, loader->loaded->surface.paint.canvas,
                      surface, &loader->surface_diags);
    } else {
        // It points into its text, which every round that comes here has asked for too.
        loader->ledger = memo_get(options->memo, hash_number(0, loader->ledger_key), task.keep,
                                  read_ledger, loader);
    }
}

static void load_saved_sources(Arena *arena, BuildLoader *loader) {
    const BuildOptions *options = loader->options;
    SaveWatch watch = save_watch_begin(
        options->waits_for_saves ? map_file_sources(arena, &loader->loaded->map) : (Strings){0});
    Arena *attempt = arena_child(arena);
    do {
        arena_reset(attempt);
        parallel_for(attempt, options->threads, 2, load_surface_or_ledger, loader);
    } while (options->waits_for_saves && save_watch_again(&watch, &loader->surface_diags));
}

// The picture is written whether or not the build goes on.
static void mark_faults(Arena *arena, const BuildLoader *loader, Transaction *transaction,
                        Diagnostics *diags) {
    const RunMap *faults = &loader->loaded->surface.faults;
    Where where = {.file = loader->options->mark_faults};
    if (map_file_is_input(arena, &loader->loaded->map, loader->ledger_path, where.file)) {
        diag_error(diags, DIAG_OUTPUT_IS_INPUT, where,
                   "the build reads this file, and --mark-faults would overwrite it");
        diag_hint(diags, "name a new file, such as faults.png");
        return;
    }
    if (faults->runs.count == 0) {
        diag_warning(diags, DIAG_NOTHING_TO_MARK, where,
                     "no unknown color was found, so this file was not written");
        return;
    }
    Slice png = faults_png(arena, faults, loader->options->threads);
    if (transaction_stage(transaction, where.file, &png, 1) && transaction_commit(transaction)) {
        diag_warning(diags, DIAG_FAULTS_MARKED, where,
                     "this picture shows the unknown colors in red, with yellow round them");
    }
}

bool build_load_sources(Arena *arena, const BuildOptions *options, Transaction *transaction,
                        LoadedBuild *loaded, Diagnostics *diags) {
    *loaded = (LoadedBuild){0};
    const char *path = options->map;
    BuildLoader loader = {options, loaded,
                          .map_key = options->memo ? stamp_map(arena, options) : 0};
    const ReadFile *map = memo_get(options->memo, loader.map_key, arena, read_map_file, &path);
    diag_append(diags, &map->diags);
    if (map->diags.failures) {
        return false;
    }
    loaded->map = *(const MapFile *)map->contents;
    loader.ledger_path = options->ledger ? options->ledger : loaded->map.ledger;
    loaded->output = options->output ? options->output : loaded->map.output;
    loaded->output = options->draft ? path_join(arena, loaded->output, "draft") : loaded->output;
    bool may_append =
        !options->dry_run && (options->edit.count || (!options->draft && !options->locked));
    if (!map_file_check_case(arena, &loaded->map, options->ledger, diags) ||
        !check_output_paths(arena, &loader, diags) ||
        (may_append && !transaction_lock(transaction, loader.ledger_path))) {
        return false;
    }
    progress_report(options->progress, "reading the sources", 0);
    loader.ledger_key = options->memo ? file_stamp(loader.ledger_path, loader.map_key) : 0;
    loader.ledger_text =
        memo_get(options->memo, loader.ledger_key, arena, read_ledger_text, &loader.ledger_path);
    diag_append(diags, &loader.ledger_text->diags);
    if (loader.ledger_text->diags.failures ||
        !rules_settle(loader.ledger_path, loader.ledger_text->rules,
                      options->without_outlines ? RULES_1 : LATEST_RULES, &loaded->map, diags)) {
        return false;
    }
    loader.map_key += (uint64_t)loaded->map.rules;
    load_saved_sources(arena, &loader);
    diag_append(diags, &loader.surface_diags);
    diag_append(diags, &loader.ledger->diags);
    if (options->mark_faults) {
        mark_faults(arena, &loader, transaction, diags);
    }
    warnings_drop_allowed(&loaded->map, diags);
    loaded->ledger = loader.ledger->contents;
    loaded->outlines = loader.ledger->outlines;
    if (loader.has_surface && !loader.surface_diags.failures && loaded->data && loaded->ledger) {
        return true;
    }
    compile_check_names(arena, &loaded->surface,
                        loaded->ledger ? loaded->ledger : ledger_empty(arena, loader.ledger_path),
                        diags);
    return false;
}

bool build_load_edits(Arena *arena, const BuildOptions *options, EditWords added,
                      LoadedBuild *loaded, Diagnostics *diags) {
    const char *path = loaded->map.edits;
    SaveWatch watch = save_watch_begin(
        options->waits_for_saves ? edits_file_paint_files(arena, path) : (Strings){0});
    Diagnostics found;
    bool is_read = false;
    do {
        found = (Diagnostics){.arena = arena};
        is_read = pending_edits_read(arena, path, added, loaded->ledger,
                                     loaded->surface.paint.canvas, &loaded->edits, &found);
    } while (watch.paths.count && save_watch_again(&watch, &found));
    diag_append(diags, &found);
    return is_read && !found.failures;
}

const LoadedBuild *build_load(Arena *arena, const BuildOptions *options, Transaction *transaction,
                              Diagnostics *diags) {
    LoadedBuild *loaded = NEW(arena, LoadedBuild, 1);
    // An upgrade changes nothing on the map, and edits wait for it.
    bool is_loaded =
        build_load_sources(arena, options, transaction, loaded, diags) &&
        (options->upgrade || build_load_edits(arena, options, options->edit, loaded, diags));
    return is_loaded ? loaded : NULL;
}
