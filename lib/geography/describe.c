#include "geography/describe.h"

#include "geography/borders.h"
#include "geography/steps.h"
#include "geography/straits.h"
#include "os/parallel.h"

typedef struct {
    const MapFile *map;
    TracedBatches borders;
    TracedBorders *traced;
} TraceJob;

static void gather_borders(void *context, Task task) {
    const TraceJob *job = context;
    TracedBorders *traced = job->traced;
    if (task.index == 0) {
        traced->shores = borders_gather_shores(task.keep, &job->borders);
        traced->straits = straits_find(task.keep, &traced->bands, &traced->shores,
                                       traced->strait_reach, job->map->min_pixels);
    } else {
        traced->lines = borders_gather_lines(task.keep, &job->borders);
    }
}

TracedBorders geography_trace(Arena *arena, GeographyInputs inputs, bool wants_lines) {
    TracedBorders traced = {bands_cut(arena, inputs.atlas, inputs.threads, inputs.memo),
                            .usual_width = straits_usual_width(arena, inputs.atlas),
                            .wants_lines = wants_lines};
    traced.strait_reach = straits_reach(inputs.map, traced.usual_width);
    TraceJob job = {inputs.map,
                    borders_trace(arena, &traced.bands, traced.strait_reach, wants_lines), &traced};
    parallel_for(arena, inputs.threads, wants_lines ? 2 : 1, gather_borders, &job);
    return traced;
}

// The longest first. Each writes to fields of its own.
enum {
    JOB_LABELS,
    JOB_RIVERS,
    JOB_ELEVATION,
    JOB_CUT_OFF_SEAS,
    JOB_WARNINGS,
    JOB_STRAY_PARTS,
    JOB_PORTS,
    JOB_LINKS,
    JOB_TERRAIN,
    JOB_COUNT
};

typedef struct {
    GeographyInputs inputs;
    Geography *geography;
    const TracedBorders *traced;
    PlacedLinks by_hand;
    PlaceWarnings cut_off_seas;
    Diagnostics diags[JOB_COUNT];
} GeographyJob;

static void run_job(void *context, Task task) {
    GeographyJob *job = context;
    const Atlas *atlas = job->inputs.atlas;
    const Surface *surface = job->inputs.surface;
    const MapFile *map = job->inputs.map;
    const TracedBorders *traced = job->traced;
    const Bands *bands = &traced->bands;
    Geography *geography = job->geography;
    Diagnostics *diags = &job->diags[task.index];
    diags->arena = task.keep;
    bool has_rivers = surface->rivers.runs.count > 0;
    if (task.index == JOB_LABELS) {
        labels_place(task.scratch, bands, geography->facts);
    } else if (task.index == JOB_RIVERS && has_rivers && traced->wants_lines) {
        geography->rivers =
            rivers_describe(task.keep, task.scratch, bands, surface, map->rivers.is_picture);
    } else if (task.index == JOB_ELEVATION && geography->has_elevation) {
        relief_find_elevation(task.scratch, bands, &surface->elevation, geography->facts);
    } else if (task.index == JOB_CUT_OFF_SEAS) {
        job->cut_off_seas = cut_off_seas_warn(task.scratch, &traced->shores, map,
                                              geography->straits, traced->usual_width, diags);
    } else if (task.index == JOB_WARNINGS) {
        map_warnings_find(task.keep, atlas, map, traced->usual_width, &job->by_hand, geography,
                          diags);
    } else if (task.index == JOB_STRAY_PARTS) {
        stray_parts_warn(task.scratch, atlas, surface, traced->usual_width, diags);
    } else if (task.index == JOB_PORTS) {
        geography->ports = ports_place(task.keep, &traced->shores, &job->by_hand);
    } else if (task.index == JOB_LINKS) {
        const uint32_t *river_sides =
            has_rivers ? links_measure_rivers(task.scratch, bands, &surface->rivers) : NULL;
        geography->link_types = links_classify(task.keep, atlas, river_sides, &job->by_hand);
    } else if (task.index == JOB_TERRAIN && surface->terrain.runs.count) {
        relief_find_terrain(task.scratch, bands, &surface->terrain, geography->facts);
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
    geography->strait_reach = traced->strait_reach;
    FOR_VALUES (strait, traced->straits) {
        PUSH(arena, geography->straits, strait);
    }
    strait_rules_apply(arena, &traced->shores, inputs.map, inputs.ledger, &job.by_hand, geography,
                       diags);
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
    FOR_VALUES (warning, job.cut_off_seas) {
        PUSH(arena, geography->to_review, warning);
    }
    diag_append(diags, &job.diags[JOB_WARNINGS]);
    diag_append(diags, &job.diags[JOB_CUT_OFF_SEAS]);
    diag_append(diags, &job.diags[JOB_STRAY_PARTS]);
    return geography;
}

Geography *geography_describe(Arena *arena, GeographyInputs inputs, Diagnostics *diags) {
    TracedBorders traced = geography_trace(arena, inputs, true);
    return geography_describe_traced(arena, inputs, &traced, (Edits){0}, diags);
}
