#include "geography/describe.h"

#include "geography/lines.h"
#include "geography/steps.h"
#include "geography/straits.h"
#include "os/parallel.h"

typedef struct {
    Shores shores;
    Lines *lines; // or NULL
} BorderTracer;

static void take_border(void *context, const Trace *trace) {
    BorderTracer *tracer = context;
    if (tracer->lines) {
        lines_add_simplified(tracer->lines, trace);
    }
    shores_add(&tracer->shores, trace);
}

TracedBorders geography_trace(Arena *arena, GeographyInputs inputs, bool wants_lines) {
    const Atlas *atlas = inputs.atlas;
    int32_t usual_width = straits_usual_width(arena, atlas);
    Lines lines = lines_begin(arena, wants_lines ? atlas->owners.runs.count : 0);
    BorderTracer tracer = {shores_begin(arena, atlas, straits_reach(inputs.map, usual_width)),
                           wants_lines ? &lines : NULL};
    trace_map(arena, &atlas->owners, TRACE_BORDERS, take_border, &tracer);
    return (TracedBorders){tracer.shores, lines_finish(&lines, atlas->counts[LEVEL_LOCATION]),
                           usual_width, wants_lines};
}

// The longest first. Each writes to fields of its own.
enum { JOB_SHORES, JOB_LABELS, JOB_RIVERS, JOB_ELEVATION, JOB_LINKS, JOB_TERRAIN, JOB_COUNT };

typedef struct {
    GeographyInputs inputs;
    Geography *geography;
    const TracedBorders *traced;
    PlacedLinks by_hand;
    Diagnostics diags;
} GeographyJob;

// Ports, straits, and the warnings that need those.
static void describe_shores(GeographyJob *job, Task task) {
    const Atlas *atlas = job->inputs.atlas;
    const MapFile *map = job->inputs.map;
    const Shores *shores = &job->traced->shores;
    int32_t usual_width = job->traced->usual_width;
    Geography *geography = job->geography;
    job->diags.arena = task.keep;
    geography->ports = ports_place(task.keep, shores, &job->by_hand);
    if (geography->strait_reach) {
        straits_find(task.keep, shores, map->min_pixels, geography);
    }
    strait_rules_apply(task.keep, shores, map, job->inputs.ledger, &job->by_hand, geography,
                       &job->diags);
    map_warnings_find(task.keep, atlas, map, usual_width, &job->by_hand, geography, &job->diags);
    cut_off_seas_warn(task.scratch, shores, map, geography, usual_width, &job->diags);
    stray_parts_warn(task.scratch, atlas, job->inputs.surface, usual_width, &job->diags);
}

static void run_job(void *context, Task task) {
    GeographyJob *job = context;
    const Atlas *atlas = job->inputs.atlas;
    const Surface *surface = job->inputs.surface;
    Geography *geography = job->geography;
    if (task.index == JOB_SHORES) {
        describe_shores(job, task);
    } else if (task.index == JOB_LABELS) {
        labels_place(task.scratch, atlas, geography->facts);
    } else if (task.index == JOB_LINKS) {
        geography->link_types = links_classify(task.keep, atlas, &surface->rivers, &job->by_hand);
    } else if (task.index == JOB_RIVERS && job->traced->wants_lines && surface->rivers.runs.count) {
        geography->rivers = rivers_describe(task.keep, task.scratch, atlas, surface,
                                            job->inputs.map->rivers.is_picture);
    } else if (task.index == JOB_ELEVATION && geography->has_elevation) {
        relief_find_elevation(task.scratch, atlas, &surface->elevation, geography->facts);
    } else if (task.index == JOB_TERRAIN && surface->terrain.runs.count) {
        relief_find_terrain(task.scratch, atlas, &surface->terrain, geography->facts);
    }
}

static void mark_coasts(const Atlas *atlas, Geography *geography) {
    for (uint32_t i = 0; i < atlas->counts[LEVEL_LOCATION]; i++) {
        uint32_t place = geography->ports[i].sea == NONE ? NONE : i;
        for (Level level = 0; place != NONE; place = atlas->places[level++][place].parent) {
            geography->facts[level][place].coastal =
                kind_is_ground(atlas->places[level][place].kind);
        }
    }
}

Geography *geography_describe_traced(Arena *arena, GeographyInputs inputs,
                                     const TracedBorders *traced, Edits edits, Diagnostics *diags) {
    const Atlas *atlas = inputs.atlas;
    Geography *geography = NEW(arena, Geography, 1);
    GeographyJob job = {inputs, geography, .traced = traced};
    job.by_hand = hand_links_place(arena, atlas, inputs.ledger, edits, diags);
    geography->borders = traced->lines;
    geography->strait_reach = straits_reach(inputs.map, traced->usual_width);
    geography->terrain_names = inputs.surface->terrain_names;
    geography->heights = inputs.surface->elevation;
    geography->has_elevation = elevation_is_given(&inputs.surface->elevation);
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        geography->facts[level] = NEW_RAW(arena, PlaceFacts, atlas->counts[level]);
        for (uint32_t i = 0; i < atlas->counts[level]; i++) {
            geography->facts[level][i] = (PlaceFacts){.terrain = NONE};
        }
    }
    parallel_for(arena, inputs.threads, JOB_COUNT, run_job, &job);
    mark_coasts(atlas, geography);
    diag_append(diags, &job.diags);
    return geography;
}

Geography *geography_describe(Arena *arena, GeographyInputs inputs, Diagnostics *diags) {
    TracedBorders traced = geography_trace(arena, inputs, true);
    return geography_describe_traced(arena, inputs, &traced, (Edits){0}, diags);
}
