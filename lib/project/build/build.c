#include "project/build/build.h"

#include "check/protect.h"
#include "geography/describe.h"
#include "os/file.h"
#include "os/parallel.h"
#include "output/locations_png.h"
#include "output/preview/preview_png.h"
#include "project/build/ledger_loss.h"
#include "project/build/mark_faults.h"
#include "project/build/publish.h"
#include "project/build/reframe.h"
#include "source/surface_load.h"

typedef struct {
    Arena *arena;
    const BuildOptions *options;
    MapFile map;
    uint64_t map_key; // in the memo
    Surface surface;
    Ledger ledger;
    bool has_surface, has_ledger;
    Diagnostics surface_diags, ledger_diags;
    Compiled compiled;
    Transaction *transaction;
    Arena *scratch; // of the compiler, until the ledger is revised
    bool canvas_changed, preview_shown, staged;
    Slice preview, locations;
    BuildResult result;
    Diagnostics *diags;
} Build;

BuildOptions build_defaults(void) {
    return (BuildOptions){
        .map = "map.json",
        .threads = parallel_processors(),
        .max_retired = NO_LIMIT_GIVEN,
    };
}

typedef struct {
    MapFile map;
    Ledger ledger;
    bool is_sound;
    Diagnostics diags;
} Loaded;

static const void *read_map_file(Arena *arena, void *path) {
    Loaded *loaded = NEW(arena, Loaded, 1);
    loaded->diags.arena = arena;
    loaded->is_sound = map_file_read(arena, *(const char **)path, &loaded->map, &loaded->diags);
    return loaded;
}

static const void *read_ledger(Arena *arena, void *context) {
    const char *path = slice_copy(arena, slice_of(*(const char **)context));
    Loaded *loaded = NEW(arena, Loaded, 1);
    Slice text;
    loaded->diags.arena = arena;
    loaded->ledger = ledger_empty(arena, path);
    loaded->is_sound =
        !file_exists(path) || (file_read(arena, path, (Where){0}, &text, &loaded->diags) &&
                               ledger_read(arena, path, text, &loaded->ledger, &loaded->diags));
    return loaded;
}

Strings build_inputs(Arena *arena, const BuildOptions *options) {
    const char *path = options->map;
    const Loaded *loaded = read_map_file(arena, &path);
    Strings paths = loaded->is_sound ? map_file_sources(arena, &loaded->map) : (Strings){0};
    PUSH(arena, paths, path);
    PUSH(arena, paths, options->ledger ? options->ledger : loaded->map.ledger);
    return paths;
}

static bool load_map_file(Build *build) {
    const char *path = build->options->map;
    Memo *memo = build->options->memo;
    uint64_t key = memo ? file_stamp(path, 0) : 0;
    const Loaded *loaded = memo_get(memo, key, build->arena, read_map_file, &path);
    diag_append(build->diags, &loaded->diags);
    build->map = loaded->map;
    build->map_key = key;
    return loaded->is_sound;
}

static void load_input(void *context, Task task) {
    Build *build = context;
    if (task.index == 0) {
        build->surface_diags.arena = task.keep;
        SurfaceOptions options = {build->options->threads, build->options->memo, build->map_key,
                                  .keeps_faults = build->options->mark_faults != NULL};
        build->has_surface =
            surface_load(task.keep, &build->map, options, &build->surface, &build->surface_diags);
        return;
    }
    const char *path = build->result.ledger;
    Memo *memo = build->options->memo;
    const Loaded *loaded =
        memo_get(memo, memo ? file_stamp(path, build->map_key) : 0, task.keep, read_ledger, &path);
    build->ledger = loaded->ledger;
    build->ledger_diags = loaded->diags;
    build->has_ledger = loaded->is_sound;
}

static bool load_inputs(Build *build, Transaction *transaction) {
    progress_report(build->options->progress, "reading the sources", 0);
    parallel_for(build->arena, build->options->threads, 2, load_input, build);
    diag_append(build->diags, &build->surface_diags);
    diag_append(build->diags, &build->ledger_diags);
    if (build->options->mark_faults) {
        mark_faults(build->arena, build->options->mark_faults, &build->map, build->result.ledger,
                    &build->surface, build->options->threads, transaction, build->diags);
    }
    if (!build->has_ledger) {
        build->ledger = ledger_empty(build->arena, build->result.ledger);
    }
    if (!build->has_surface || !build->has_ledger) {
        compile_check_names(build->arena, &build->surface, &build->ledger, build->diags);
    }
    return build->has_surface && build->has_ledger;
}

static uint32_t find_part(Build *build, const char *part) {
    const char *slash = strchr(part, '/');
    Level level = slash ? level_from_name((Slice){part, (size_t)(slash - part)}) : LEVEL_COUNT;
    if (!slash || level == LEVEL_COUNT) {
        diag_error(build->diags, "bad-usage", (Where){0}, "--redraw takes LEVEL/KEY, not \"%s\"",
                   part);
        diag_hint(build->diags, "for example: --redraw area/ankara");
        return NONE;
    }
    uint32_t record = ledger_find(&build->ledger, level, slash + 1);
    if (record != NONE && record_is_live(ledger_record(&build->ledger, record))) {
        return record;
    }
    diag_error(build->diags, "unknown-key", (Where){.file = build->result.ledger},
               "there is no live %s %s to redraw", LEVEL_NAMES[level], slash + 1);
    const char *nearest = ledger_nearest_key(build->arena, &build->ledger, level, slash + 1);
    if (record == NONE && nearest) {
        diag_hint(build->diags, "did you mean %s?", nearest);
    } else {
        diag_hint(build->diags, "hierarchy.json lists the live keys");
    }
    return NONE;
}

static bool compile_map(Build *build) {
    Arena *arena = build->arena;
    Ledger *ledger = &build->ledger;
    Frame frame;
    if (!reframe(arena, ledger, &build->map, build->surface.paint.canvas, &frame, build->diags)) {
        return false;
    }
    build->canvas_changed =
        ledger->frame_revision == NONE || !frame_equal(&frame, ledger_frame(ledger));
    CompileInput input = {&build->map,
                          &build->surface,
                          ledger,
                          !frame_aligned(&frame, ledger_frame(ledger)),
                          .threads = build->options->threads,
                          .progress = build->options->progress,
                          .memo = build->options->memo};
    History history = ledger->history;
    if (build->canvas_changed &&
        !ledger_replay(arena, &history, (Replay){.frame = &frame}, ledger, build->diags)) {
        return false;
    }
    for (uint32_t i = 0; i < build->options->redraw.count; i++) {
        uint32_t part = find_part(build, build->options->redraw.items[i]);
        if (part != NONE) {
            PUSH(arena, input.redraw, ledger_record(input.ledger, part));
        }
    }
    build->scratch = arena_child(arena);
    return compile(arena, build->scratch, &input, &build->compiled, build->diags) &&
           !build->diags->failures;
}

// Someone who paints waits for the picture, and not for the rest. But a gate comes first.
static bool show_preview_early(Build *build) {
    const BuildOptions *options = build->options;
    build->preview_shown = options->memo && options->draft && !options->dry_run &&
                           !options->locked && options->max_retired == NO_LIMIT_GIVEN &&
                           !options->protect.count;
    if (!build->preview_shown) {
        return true;
    }
    progress_report(options->progress, "drawing the preview", 71);
    Slice preview =
        preview_png(build->arena, &build->compiled.atlas, options->threads, options->memo);
    return publish_stage(build->arena, build->result.output, OUTPUT_PREVIEW, preview,
                         build->transaction) &&
           transaction_commit(build->transaction);
}

static bool revise_ledger(Build *build) {
    Arena *arena = build->arena;
    const Ledger *ledger = &build->ledger;
    const History *history = ledger_history(ledger);
    progress_report(build->options->progress, "revising the ledger", 72);
    Slice events = ledger_update_events(arena, &build->compiled.update, build->canvas_changed);
    arena_destroy(build->scratch);
    Ledger *after = arena_copy(arena, ledger, 1, sizeof *ledger);
    // Reading it back proves that the new ledger is sound before it is written.
    if (events.size && !ledger_read(arena, history->path,
                                    history_append(arena, history, history->heads.items,
                                                   history->heads.count, events),
                                    after, build->diags)) {
        return false;
    }
    const Ledger *before = events.size ? arena_copy(arena, ledger, 1, sizeof *ledger) : after;
    build->result.changes = changes_between(arena, before, after);
    build->result.changes_ledger = events.size > 0;
    build->result.goals = build->compiled.goals;
    return true;
}

static bool describe_geography(Build *build) {
    const Atlas *atlas = &build->compiled.atlas;
    progress_report(build->options->progress, "finding links and labels", 75);
    GeographyInputs inputs = {atlas, &build->surface, &build->map, build->result.changes.ledger,
                              build->options->threads};
    build->result.geography = geography_describe(build->arena, inputs, build->diags);
    build->result.atlas = *atlas;
    return !build->diags->failures;
}

static void check_gates(Build *build) {
    const BuildOptions *options = build->options;
    const Changes *changes = &build->result.changes;
    // A draft costs no key, so it is stopped only by the gates that were asked for.
    Severity unasked = options->draft ? SEVERITY_WARNING : SEVERITY_GATE;
    LossCheck loss = {ledger_history(&build->ledger),
                      options->output ? options->output : build->map.output,
                      build->result.changes_ledger, options->draft};
    ledger_loss_check(build->arena, loss, build->diags);
    gate_strays(changes, build->diags);
    if (!options->retire_names) {
        gate_names(changes, unasked, build->diags);
    }
    if (options->max_retired == NO_LIMIT_GIVEN) {
        gate_max_retired(changes, gate_default_limit(changes), unasked, build->diags);
    } else {
        gate_max_retired(changes, options->max_retired, SEVERITY_GATE, build->diags);
    }
    gate_protect(changes, &build->map, options->protect, options->threads, build->diags);
    if (options->locked && build->result.changes_ledger) {
        diag_gate(build->diags, "ledger-outdated", (Where){.file = build->result.ledger},
                  "the sources would change this ledger, and --locked forbids that");
        diag_hint(build->diags, "run mapc build without --locked, and commit the ledger");
    }
}

static bool stage_ledger_and_tables(Build *build) {
    const BuildResult *result = &build->result;
    const Ledger *ledger = result->changes.ledger;
    progress_report(build->options->progress, "writing", 85);
    // The ledger goes first, so that no output ever holds a key that it lacks.
    return (build->options->draft || !result->changes_ledger ||
            transaction_stage(build->transaction, result->ledger, &ledger_history(ledger)->text,
                              1)) &&
           publish_tables(build->arena, &build->compiled.atlas, result->geography, ledger,
                          build->options->draft, result->output, build->options->threads,
                          build->transaction);
}

static void finish_all_but_pictures(void *context) {
    Build *build = context;
    build->result.compiled = revise_ledger(build) && describe_geography(build);
    if (build->result.compiled) {
        check_gates(build);
        build->staged =
            !build->diags->failures && !build->options->dry_run && stage_ledger_and_tables(build);
    }
}

// They need only the atlas, and keep the threads busy where the rest has work for only one.
static void draw_pictures(void *context, Task task) {
    Build *build = context;
    const BuildOptions *options = build->options;
    int threads = options->threads;
    if (!options->dry_run && !build->preview_shown) {
        build->preview = preview_png(task.keep, &build->compiled.atlas, threads, options->memo);
    }
    if (!options->dry_run) {
        build->locations = locations_png(task.keep, &build->compiled.atlas, threads);
    }
}

static bool commit(Build *build) {
    const char *folder = build->result.output;
    return publish_stage(build->arena, folder, OUTPUT_LOCATIONS, build->locations,
                         build->transaction) &&
           publish_stage(build->arena, folder, OUTPUT_PREVIEW, build->preview,
                         build->transaction) &&
           transaction_commit(build->transaction);
}

BuildResult build_run(Arena *arena, const BuildOptions *options, Diagnostics *diags) {
    Build build = {arena, options, .diags = diags};
    BuildResult *result = &build.result;
    if (!load_map_file(&build)) {
        return *result;
    }
    result->ledger = options->ledger ? options->ledger : build.map.ledger;
    result->output = options->output ? options->output : build.map.output;
    if (options->draft) {
        result->output = path_join(arena, result->output, "draft");
    }
    Arena *locks = arena_child(arena);
    Transaction *transaction = build.transaction =
        transaction_begin(locks, options->rollback, diags);
    bool may_append = !options->dry_run && !options->draft && !options->locked;
    if (publish_check_paths(arena, &build.map, result->ledger, result->output, diags) &&
        (!may_append || transaction_lock(transaction, result->ledger)) &&
        load_inputs(&build, transaction) && compile_map(&build) && show_preview_early(&build)) {
        parallel_beside(arena, options->threads, finish_all_but_pictures, draw_pictures, &build);
        result->written = build.staged && commit(&build);
    }
    arena_destroy(locks);
    return *result;
}
