#include "geography/describe.h"
#include "model/place_word.h"
#include "os/parallel.h"
#include "output/build_files.h"
#include "output/preview/preview_png.h"
#include "project/build/build.h"
#include "project/build/steps.h"

static void add_redraw(Arena *arena, CompileInput *input, const char *part, Diagnostics *diags) {
    PlaceWord place = place_word_read(part);
    if (place.level == LEVEL_COUNT) {
        diag_error(diags, DIAG_BAD_USAGE, (Where){0}, "--redraw takes LEVEL/KEY, not \"%s\"", part);
        diag_hint(diags, "for example: --redraw area/ankara");
        return;
    }
    const Record *record = record_find(input->ledger, place.level, place.key);
    if (record && record_is_live(record)) {
        PUSH(arena, input->redraw, record);
        return;
    }
    diag_error(diags, DIAG_UNKNOWN_KEY, (Where){.file = ledger_path(input->ledger)},
               "there is no live %s %s to redraw", LEVEL_NAMES[place.level], place.key);
    const char *nearest = ledger_nearest_key(arena, input->ledger, place.level, place.key);
    diag_suggest(diags, record ? NULL : nearest, "hierarchy.json lists the live keys");
}

// An upgrade must record the map that the ledger has, so a plain build has to find nothing to do.
static bool check_upgrade(Arena *arena, const CompileInput *input, bool canvas_changed,
                          Diagnostics *diags) {
    Where where = {.file = ledger_path(input->ledger)};
    if (!ledger_first_frame(input->ledger)) {
        diag_error(diags, DIAG_MISSING_LEDGER, where, "there is no ledger to upgrade");
        diag_hint(diags, "check the path; a ledger that mapc build starts has outlines already");
        return false;
    }
    Arena *scratch = arena_child(arena);
    Diagnostics found = {.arena = scratch};
    Compiled compiled;
    if (!compile(scratch, scratch, input, &compiled, &found)) {
        diag_append(diags, &found);
    } else if (ledger_update_events(scratch, &compiled.update, canvas_changed).size) {
        diag_gate(diags, DIAG_LEDGER_OUTDATED, where,
                  "the sources would change this ledger, and an upgrade must change nothing");
        diag_hint(diags,
                  "upgrade with the sources that it was built from, or run mapc build first");
    }
    arena_destroy(scratch);
    return !diags->failures;
}

// Sets whether the build keeps outlines, and whether it records them.
static bool choose_outlines(Arena *arena, const BuildOptions *options, const LoadedBuild *loaded,
                            CompileInput *input, Diagnostics *diags) {
    bool canvas_changed = loaded->ledger != input->ledger;
    if (loaded->outlines) {
        input->former =
            canvas_changed ? outline_map(arena, input->ledger, input->threads) : loaded->outlines;
        input->on_old_canvas = canvas_changed ? loaded->outlines : NULL;
        input->records_outlines = true;
    }
    if (options->upgrade && !check_upgrade(arena, input, canvas_changed, diags)) {
        return false;
    }
    input->records_outlines |=
        options->upgrade || (!ledger_record_count(input->ledger) && !options->without_outlines);
    return true;
}

struct CompiledSources {
    CompileInput input;
    bool canvas_changed;
    bool is_copy; // for a draft that is only shown
    UneditedMap *map;
};

// What follows from a compiled map. locations.png is drawn meanwhile, on the threads that this
// leaves idle. The preview has to wait for the straits.
typedef struct {
    Arena *arena, *scratch; // `scratch` is the compiler's, until the ledger is revised
    const CompiledSources *sources;
    const LoadedBuild *loaded;
    const Compiled *compiled;
    BuildResult *result;
    Diagnostics *diags;
    bool wants_pictures, is_draft;
    Slice events;
    TracedBorders traced;
} FinishJob;

static void revise_ledger(void *context) {
    const FinishJob *job = context;
    Arena *arena = job->arena;
    const Ledger *before = job->sources->input.ledger;
    // Reading the events back proves that the new ledger is sound before it is written.
    const Ledger *after =
        job->events.size ? ledger_append(arena, before, job->events, job->diags) : before;
    if (after) {
        // The page compares a draft's shapes for itself.
        job->result->changes = job->sources->is_copy
                                   ? changes_between_maps(arena, before, after, NULL)
                                   : changes_between(arena, before, after);
        job->result->changes_ledger = job->events.size > 0;
        pending_edits_add_data(arena, &job->loaded->edits, job->loaded->data, after, job->is_draft,
                               &job->result->atlas, &job->result->edits, job->diags);
    }
}

static GeographyInputs geography_inputs(const FinishJob *job, const Ledger *ledger) {
    const CompileInput *input = &job->sources->input;
    return (GeographyInputs){&job->compiled->atlas,     input->surface,     input->map, ledger,
                             .threads = input->threads, .memo = input->memo};
}

static void trace_borders(void *context, Task task) {
    FinishJob *job = context;
    job->traced = geography_trace(task.keep, geography_inputs(job, NULL), !job->sources->is_copy);
}

static void revise_and_describe(void *context) {
    FinishJob *job = context;
    Arena *arena = job->arena;
    const CompileInput *input = &job->sources->input;
    progress_report(input->progress, "revising the ledger", 72);
    job->events = ledger_update_events(arena, &job->compiled->update, job->sources->canvas_changed);
    arena_destroy(job->scratch);
    if (job->result->edits.events.size) {
        job->events =
            slices_join(arena, (const Slice[]){job->events, job->result->edits.events}, 2);
    }
    parallel_beside(arena, input->threads, revise_ledger, trace_borders, job);
    progress_report(input->progress, "finding links and labels", 75);
    const Ledger *after = job->result->changes.ledger;
    if (after) {
        job->result->geography =
            geography_describe_traced(arena, geography_inputs(job, after), &job->traced,
                                      job->loaded->edits.edits, job->diags);
    }
}

static void draw_locations(void *context, Task task) {
    const FinishJob *job = context;
    if (job->wants_pictures) {
        job->result->locations =
            locations_png(task.keep, &job->compiled->atlas, job->sources->input.threads,
                          job->sources->input.memo);
    }
}

const CompiledSources *build_compile_sources(Arena *arena, Arena *scratch,
                                             const BuildOptions *options, const LoadedBuild *loaded,
                                             Diagnostics *diags) {
    const Ledger *ledger = loaded->ledger;
    Frame frame;
    if (!reframe(arena, ledger, &loaded->map, &loaded->surface, &frame, diags)) {
        return NULL;
    }
    bool canvas_changed = !ledger_first_frame(ledger) || !frame_equal(&frame, ledger_frame(ledger));
    const Ledger *in_frame = canvas_changed ? ledger_replay(arena, ledger_history(ledger),
                                                            (Replay){.frame = &frame}, diags)
                                            : ledger;
    CompiledSources *sources = NEW(arena, CompiledSources, 1);
    CompileInput *input = &sources->input;
    *input = (CompileInput){&loaded->map, &loaded->surface, in_frame, .threads = options->threads};
    input->reframed = !frame_aligned(&frame, ledger_frame(ledger));
    input->progress = options->progress;
    input->memo = options->memo;
    for (uint32_t i = 0; input->ledger && i < options->redraw.count; i++) {
        add_redraw(arena, input, options->redraw.items[i], diags);
    }
    if (!input->ledger || !choose_outlines(scratch, options, loaded, input, diags)) {
        return NULL;
    }
    sources->canvas_changed = canvas_changed;
    sources->map = compile_sources(arena, scratch, input, diags);
    return sources->map ? sources : NULL;
}

// This uses up the sources' map, and destroys `scratch`.
static BuildResult finish(Arena *arena, Arena *scratch, const BuildOptions *options,
                          const LoadedBuild *loaded, const CompiledSources *sources,
                          EarlyPreview early, Diagnostics *diags) {
    BuildResult result = {.ledger = ledger_path(loaded->ledger), .output = loaded->output};
    Compiled compiled;
    if (!sources ||
        !compile_edits(arena, scratch, sources->map, loaded->edits.edits, &compiled, diags) ||
        diags->failures) {
        return result;
    }
    result.edits = pending_edits_finish(arena, &loaded->edits, loaded->ledger, compiled.reports);
    PreviewInputs preview = {&compiled.atlas, &loaded->surface, .map = &loaded->map};
    if (early.show) {
        progress_report(options->progress, "sketching the preview", 71);
        if (!early.show(early.context,
                        preview_png(arena, preview, options->threads, options->memo))) {
            return result;
        }
    }
    result.atlas = compiled.atlas;
    FinishJob job = {arena,
                     scratch,
                     sources,
                     loaded,
                     &compiled,
                     &result,
                     diags,
                     .is_draft = options->draft,
                     .wants_pictures = !options->dry_run};
    parallel_beside(arena, options->threads, revise_and_describe, draw_locations, &job);
    result.compiled = !diags->failures;
    if (result.compiled && job.wants_pictures) {
        progress_report(options->progress, "drawing the preview", 80);
        preview.geography = result.geography;
        result.preview = preview_png(arena, preview, options->threads, options->memo);
    }
    result.has_source_changes = compiled.has_source_changes;
    result.goals = compiled.goals;
    return result;
}

BuildResult build_compile(Arena *arena, const BuildOptions *options, const LoadedBuild *loaded,
                          EarlyPreview early, Diagnostics *diags) {
    Arena *scratch = arena_child(arena);
    const CompiledSources *sources = build_compile_sources(arena, scratch, options, loaded, diags);
    return finish(arena, scratch, options, loaded, sources, early, diags);
}

BuildResult build_compile_edits(Arena *arena, const BuildOptions *options,
                                const LoadedBuild *loaded, const CompiledSources *sources,
                                Diagnostics *diags) {
    Arena *scratch = arena_child(arena);
    CompiledSources copy = *sources;
    copy.is_copy = true;
    copy.input.memo = options->memo;
    copy.map = unedited_map_copy(arena, scratch, sources->map);
    return finish(arena, scratch, options, loaded, &copy, (EarlyPreview){0}, diags);
}
