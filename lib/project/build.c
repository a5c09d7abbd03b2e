#include "project/build.h"

#include "base/file.h"
#include "base/parallel.h"
#include "geography/describe.h"
#include "project/ledger_loss.h"
#include "project/mark_faults.h"
#include "project/protect.h"
#include "project/publish.h"
#include "project/reframe.h"

typedef struct {
    Arena *arena;
    const BuildOptions *options;
    MapFile map;
    Surface surface;
    Ledger ledger;
    bool has_surface, has_ledger;
    Diagnostics surface_diags, ledger_diags;
    Compiled compiled;
    Transaction *transaction;
    bool preview_shown;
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
    build->map.memo = memo;
    build->map.memo_key = key;
    return loaded->is_sound;
}

static void load_input(void *context, Task task) {
    Build *build = context;
    if (task.index == 0) {
        build->surface_diags.arena = task.keep;
        build->has_surface = surface_load(task.keep, &build->map, build->options->threads,
                                          &build->surface, &build->surface_diags);
        return;
    }
    const char *path = build->result.ledger;
    Memo *memo = build->options->memo;
    const Loaded *loaded = memo_get(memo, memo ? file_stamp(path, build->map.memo_key) : 0,
                                    task.keep, read_ledger, &path);
    build->ledger = loaded->ledger;
    build->ledger_diags = loaded->diags;
    build->has_ledger = loaded->is_sound;
}

static bool load_inputs(Build *build, Transaction *transaction) {
    build->map.keeps_faults = build->options->mark_faults != NULL;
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
    if (record != NONE && record_is_live(&build->ledger.records.items[record])) {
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

static Publication publication_of(const Build *build) {
    return (Publication){&build->compiled.atlas,
                         build->options->draft ? NULL : build->result.changes.ledger,
                         build->result.output, build->options->threads, build->options->memo};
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
    return publish_preview(build->arena, publication_of(build), build->transaction) &&
           transaction_commit(build->transaction);
}

// Compiles the map, and works out the ledger that it leads to.
static bool survey_map(Build *build) {
    Arena *arena = build->arena;
    Ledger *ledger = &build->ledger;
    Frame frame;
    if (!reframe(arena, ledger, &build->map, build->surface.paint.canvas, &frame, build->diags)) {
        return false;
    }
    bool canvas_changed = ledger->frame_revision == NONE || !frame_equal(&frame, &ledger->frame);
    Brief brief = {&build->map,
                   &build->surface,
                   ledger,
                   !frame_aligned(&frame, &ledger->frame),
                   .threads = build->options->threads,
                   .progress = build->options->progress,
                   .memo = build->options->memo};
    History history = ledger->history;
    if (canvas_changed &&
        !ledger_replay(arena, &history, (Replay){.frame = &frame}, ledger, build->diags)) {
        return false;
    }
    for (uint32_t i = 0; i < build->options->redraw.count; i++) {
        uint32_t part = find_part(build, build->options->redraw.items[i]);
        if (part != NONE) {
            PUSH(arena, brief.redraw, part);
        }
    }
    Arena *scratch = arena_child(arena);
    if (!compile(arena, scratch, &brief, &build->compiled, build->diags) ||
        build->diags->failures) {
        return false;
    }
    if (!show_preview_early(build)) {
        return false;
    }
    progress_report(brief.progress, "revising the ledger", 72);
    Slice events = survey_events(arena, ledger, &build->compiled.survey, canvas_changed);
    arena_destroy(scratch);
    Ledger *after = NEW(arena, Ledger, 1);
    *after = *ledger;
    // Reading it back proves that the new ledger is sound before it is written.
    if (events.size && !ledger_read(arena, history.path,
                                    history_append(arena, &history, history.heads.items,
                                                   history.heads.count, events),
                                    after, build->diags)) {
        return false;
    }
    const Ledger *before = events.size ? arena_copy(arena, ledger, 1, sizeof *ledger) : after;
    build->result.changes = changes_between(arena, before, after);
    build->result.changes_ledger = events.size > 0;
    build->result.goals = build->compiled.goals;
    Atlas *atlas = &build->compiled.atlas;
    progress_report(brief.progress, "finding links and labels", 75);
    GeographyInputs inputs = {atlas, &build->surface, &build->map, after, build->options->threads};
    atlas->geography = geography_describe(arena, inputs, build->diags);
    build->result.atlas = *atlas;
    return !build->diags->failures;
}

static void check_gates(Build *build) {
    const BuildOptions *options = build->options;
    const Changes *changes = &build->result.changes;
    // A draft costs no key, so it is stopped only by the gates that were asked for.
    Severity unasked = options->draft ? SEVERITY_WARNING : SEVERITY_GATE;
    LossCheck loss = {&build->ledger.history, options->output ? options->output : build->map.output,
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

static bool commit(Build *build, Transaction *transaction) {
    const BuildResult *result = &build->result;
    progress_report(build->options->progress, "writing", 80);
    // The ledger goes first, so that no output ever holds a key that it lacks.
    if (result->changes_ledger && !build->options->draft &&
        !transaction_stage(transaction, result->ledger, &result->changes.ledger->history.text, 1)) {
        return false;
    }
    Publication publication = publication_of(build);
    return publish_stage(build->arena, publication, transaction) &&
           (build->preview_shown || publish_preview(build->arena, publication, transaction)) &&
           transaction_commit(transaction);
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
    Transaction *transaction = build.transaction = transaction_begin(locks, diags);
    bool may_append = !options->dry_run && !options->draft && !options->locked;
    result->compiled =
        publish_check_paths(arena, &build.map, result->ledger, result->output, diags) &&
        (!may_append || transaction_lock(transaction, result->ledger)) &&
        load_inputs(&build, transaction) && survey_map(&build);
    if (result->compiled) {
        check_gates(&build);
        result->written = !diags->failures && !options->dry_run && commit(&build, transaction);
    }
    arena_destroy(locks);
    return *result;
}
