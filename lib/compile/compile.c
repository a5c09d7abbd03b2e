#include "compile/compile.h"

#include "compile/atlas/atlas_build.h"
#include "compile/divisions/unpainted_features.h"
#include "compile/edits/edits.h"
#include "compile/hierarchy/hierarchy.h"
#include "compile/invariants.h"
#include "compile/keys/outline_facts.h"
#include "compile/keys/shown_names.h"
#include "compile/lagoons/lagoons.h"
#include "os/parallel.h"

void compile_check_names(Arena *arena, const Surface *surface, const Ledger *ledger,
                         Diagnostics *diags) {
    PaintedMatch rows = painted_match_none(arena, surface, ledger);
    Divisions divisions = divisions_gather(arena, &rows, NULL, diags);
    claims_check(arena, ledger, &divisions, diags);
}

static bool changes_locations(const Ledger *ledger, const MatchedMap *map) {
    uint32_t kept = 0;
    FOR_RECORDS (record, ledger) {
        if (record_is_live_location(record) && map->place_of[record->index] == NONE) {
            return true;
        }
        kept += record_is_live_location(record);
    }
    return kept != map->counts[LEVEL_LOCATION];
}

// The first copy of a map makes these, for all of them.
typedef struct {
    Arena *arena;
    const EditIndex *index;
    Indexes by_key[LEVEL_COUNT]; // the live records
} SharedIndexes;

struct UneditedMap {
    CompileInput input;
    PaintedMatch painted;
    Divisions divisions;
    SmallAreas small;
    Pieces pieces;
    Overrides overrides;
    HeldGround held;
    PlacedGazetteer gazetteer;
    Slivers slivers;
    Claims claims;
    const bool *planted; // these two are the seeding's
    Quotas quotas;
    Locations locations;
    const Outline *outlines; // of those, if they are recorded
    KeyedMap keyed;
    EditSources edit_sources;
    SharedIndexes *shared;
};

static void find_pieces(Arena *arena, Arena *scratch, UneditedMap *map, Diagnostics *diags) {
    const CompileInput *input = &map->input;
    const Pieces *pieces = &map->pieces;
    Divisions *divisions = &map->divisions;
    map->painted = painted_match(scratch, input, diags);
    map->divisions = divisions_gather(arena, &map->painted, &input->surface->paint, diags);
    map->small = small_areas_join(scratch, input, &map->painted, divisions);
    map->pieces = pieces_find(scratch, input, &map->painted, divisions);
    assert_pieces(pieces);
    map->overrides = overrides_resolve(arena, input, diags);
    map->held = held_ground_find(scratch, input, pieces, &map->overrides, diags);
    map->gazetteer = gazetteer_place(scratch, input, pieces, &map->held, diags);
    map->slivers = slivers_find(scratch, input, divisions, pieces, &map->held, &map->gazetteer,
                                map->small.scraps);
    map->claims = claims_make(arena, input, divisions, &map->small, pieces, &map->slivers, diags);
    unpainted_features_warn(scratch, input, divisions, diags);
    targets_check(scratch, input, divisions, pieces, diags);
}

// The pieces' own maps are let go once they are pasted, and the later stages reuse that memory.
static bool grow_locations(Arena *scratch, UneditedMap *map, Diagnostics *diags) {
    const CompileInput *input = &map->input;
    const Divisions *divisions = &map->divisions;
    const Pieces *pieces = &map->pieces;
    const FixedSeeds fixed = {&map->painted, &map->gazetteer, &map->overrides, &map->held};
    Arena *growth = arena_child(scratch);
    progress_report(input->progress, "growing locations", 30);
    const KeptGround kept = kept_ground_find(growth, input, pieces, &map->slivers, fixed);
    const Seeding seeding =
        seeds_grow(growth, input, divisions, pieces, &map->slivers, fixed, kept, diags);
    if (!seeding.pieces) {
        return false;
    }
    assert_seeding(pieces, &seeding);

    progress_report(input->progress, "joining the pieces", 55);
    map->locations =
        locations_assemble(scratch, input, divisions, pieces, &map->slivers, fixed, &seeding);
    map->planted = arena_copy(scratch, seeding.planted, ledger_record_count(input->ledger),
                              sizeof *seeding.planted);
    FOR_VALUES (quota, seeding.quotas) {
        quota.subject = slice_copy(scratch, slice_of(quota.subject));
        PUSH(scratch, map->quotas, quota);
    }
    arena_destroy(growth);
    return true;
}

typedef struct {
    Arena *arena, *scratch;
    UneditedMap *map;
    Diagnostics *diags;
} KeyJob;

static void group_and_key(void *context) {
    const KeyJob *job = context;
    UneditedMap *map = job->map;
    const CompileInput *input = &map->input;
    progress_report(input->progress, "building the hierarchy", 65);
    const MatchedMap matched =
        hierarchy_build(job->scratch, input, &map->divisions, &map->pieces, &map->claims,
                        &map->overrides, &map->locations, job->diags);
    overrides_check(input, &map->overrides, &matched, job->diags);

    progress_report(input->progress, "issuing keys", 70);
    map->keyed = keys_issue(job->arena, job->scratch, input, &map->painted, &map->claims, &matched,
                            job->diags);
}

static void trace_outlines(void *context, Task task) {
    UneditedMap *map = ((const KeyJob *)context)->map;
    const Locations *locations = &map->locations;
    if (map->input.records_outlines) {
        map->outlines = outline_facts_trace(task.keep, &map->input, &locations->owners,
                                            locations->places, locations->count);
    }
}

UneditedMap *compile_sources(Arena *arena, Arena *scratch, const CompileInput *input,
                             Diagnostics *diags) {
    uint32_t failures = diags->failures;
    UneditedMap *map = NEW(scratch, UneditedMap, 1);
    map->input = *lagoons_keep(scratch, input);
    input = &map->input;

    progress_report(input->progress, "finding pieces", 25);
    find_pieces(arena, scratch, map, diags);
    if (diags->failures > failures) {
        surface_locate_errors(scratch, input->surface, diags);
        return NULL;
    }

    if (!grow_locations(scratch, map, diags)) {
        return NULL;
    }

    parallel_beside(arena, input->threads, group_and_key, trace_outlines,
                    &(KeyJob){arena, scratch, map, diags});
    map->edit_sources = (EditSources){input, &map->pieces, &map->gazetteer, .claims = &map->claims};
    map->shared = NEW(scratch, SharedIndexes, 1);
    map->shared->arena = scratch;
    return diags->failures > failures ? NULL : map;
}

UneditedMap *unedited_map_copy(Arena *arena, Arena *scratch, const UneditedMap *map) {
    UneditedMap *copy = arena_copy(scratch, map, 1, sizeof *map);
    SharedIndexes *shared = map->shared;
    if (!shared->index) {
        shared->index = edit_index_make(shared->arena, map->edit_sources, &map->keyed);
        for (Level level = 0; level < LEVEL_COUNT; level++) {
            shared->by_key[level] = ledger_by_key(shared->arena, map->input.ledger, level, true);
        }
    }
    copy->edit_sources.input = &copy->input;
    copy->edit_sources.index = shared->index;
    copy->edit_sources.is_shared = true;
    copy->keyed = keyed_map_copy(arena, scratch, &map->keyed);
    // A list that is full is copied when it grows.
    copy->quotas.capacity = copy->quotas.count;
    return copy;
}

typedef struct {
    Arena *arena, *scratch;
    UneditedMap *map;
    LedgerUpdate update;
    Atlas atlas;
} UpdateJob;

static void finish_map(void *context) {
    UpdateJob *job = context;
    UneditedMap *map = job->map;
    const CompileInput *input = &map->input;
    KeyedMap *keyed = &map->keyed;
    shown_names_add(job->scratch, input, keyed);
    job->update.fates =
        fates_decide(job->scratch, input,
                     (FateEvidence){&map->painted, &map->pieces, &map->slivers, &map->claims,
                                    &map->overrides, map->planted, keyed});
    job->update.shares = outline_facts_add(job->scratch, input, &map->locations,
                                           input->edits.count ? NULL : map->outlines, keyed);
    job->update.keyed = *keyed;
    job->atlas = atlas_build(job->arena, keyed, map->locations.neighbors, map->shared->by_key,
                             input->threads);
}

static void check_matched(void *context, Task task) {
    (void)task;
    const UpdateJob *job = context;
    assert_matched(&job->map->keyed.map);
}

bool compile_edits(Arena *arena, Arena *scratch, UneditedMap *map, Edits edits, Compiled *compiled,
                   Diagnostics *diags) {
    uint32_t failures = diags->failures;
    map->input.edits = edits;
    const CompileInput *input = &map->input;
    KeyedMap *keyed = &map->keyed;
    bool has_source_changes = edits.count && changes_locations(input->ledger, &keyed->map);
    EditOutcome edited = {0};
    if (!edits_apply(arena, scratch, map->edit_sources, &map->locations, keyed, &edited, diags)) {
        return false;
    }
    UpdateJob job = {arena, scratch, map,
                     .update = {input->ledger, .quotas = map->quotas, .links = edited.links}};
    FOR_VALUES (quota, map->small.quotas) {
        PUSH(scratch, job.update.quotas, quota);
    }
    parallel_beside(arena, input->threads, finish_map, check_matched, &job);
    Goals goals = quotas_goals(arena, input, &map->divisions, &map->pieces, &job.atlas);
    *compiled = (Compiled){job.update, job.atlas, goals, has_source_changes, edited.reports};
    assert_update(&compiled->update);
    return diags->failures == failures;
}

bool compile(Arena *arena, Arena *scratch, const CompileInput *input, Compiled *compiled,
             Diagnostics *diags) {
    UneditedMap *map = compile_sources(arena, scratch, input, diags);
    return map && compile_edits(arena, scratch, map, input->edits, compiled, diags);
}
