#include "source/surface_load.h"

#include "base/hash.h"
#include "os/parallel.h"
#include "source/gazetteer/gazetteer.h"
#include "source/layer_merge.h"
#include "source/layers/limit_checks.h"
#include "source/pictures/grey.h"
#include "source/pictures/line_detect.h"
#include "source/pictures/painted_layer.h"
#include "source/vectors/line_raster.h"
#include "source/vectors/polygon_layer.h"

// The jobs that follow those of the layers.
typedef enum { JOB_TERRAIN, JOB_ELEVATION, JOB_DENSITY, JOB_RIVERS, JOB_NAMES, JOB_COUNT } JobType;

// What a job gives: a layer's paint, or its own part of the surface.
typedef struct {
    LayerPaint layer;
    Surface part;
    Diagnostics diags;
} SourceResult;

// One file to decode.
typedef struct {
    const char *path; // of its picture, or NULL
    Where where;
    Picture picture;
    bool opened;
    const SourceResult *result;
} SourceJob;

typedef struct {
    const MapFile *map;
    SurfaceOptions options;
    Canvas canvas; // of no width while no picture could be opened
    SourceJob *jobs;
    LayerPaint *results; // of each job
} SurfaceLoader;

// The layer that gives the map its size: the first picture that paints, else the first of any.
static uint32_t sizing_layer(const SurfaceLoader *loader) {
    uint32_t found = NONE;
    for (uint32_t i = 0; i < loader->map->layers.count; i++) {
        if (loader->jobs[i].opened && layer_paints(&loader->map->layers.items[i])) {
            return i;
        }
        found = found == NONE && loader->jobs[i].opened ? i : found;
    }
    return found;
}

static void settle_size(SurfaceLoader *loader, Diagnostics *diags) {
    const MapFile *map = loader->map;
    Canvas canvas = {map->width, map->height, map->wrap};
    const char *source = "the map's \"size\"";
    uint32_t sizing = sizing_layer(loader);
    if (canvas.width == 0 && sizing != NONE) {
        const Picture *picture = &loader->jobs[sizing].picture;
        canvas = (Canvas){picture->width, picture->height, map->wrap};
        source = picture->path;
    }
    for (uint32_t i = 0; canvas.width && i < map->layers.count + JOB_COUNT; i++) {
        const SourceJob *job = &loader->jobs[i];
        bool stretches = i >= map->layers.count && i != map->layers.count + JOB_RIVERS;
        if (job->opened && !stretches &&
            (job->picture.width != canvas.width || job->picture.height != canvas.height)) {
            diag_error(diags, DIAG_SIZE_MISMATCH, job->where,
                       "%s is %d x %d pixels, but %s is %d x %d", job->path, job->picture.width,
                       job->picture.height, source, canvas.width, canvas.height);
            diag_hint(diags, "give all layers one size; scale by nearest neighbor to keep colors");
        }
    }
    loader->canvas = canvas;
}

static void open_pictures(Arena *arena, SurfaceLoader *loader, Diagnostics *diags) {
    const MapFile *map = loader->map;
    for (uint32_t i = 0; i < map->layers.count; i++) {
        const Layer *layer = &map->layers.items[i];
        loader->jobs[i] =
            (SourceJob){layer_is_geojson(layer) ? NULL : layer->path, .where = layer->where};
    }
    SourceJob *others = loader->jobs + map->layers.count;
    others[JOB_TERRAIN] = (SourceJob){map->terrain.path, .where = map->terrain.where};
    others[JOB_ELEVATION] = (SourceJob){map->elevation.path, .where = map->elevation.where};
    others[JOB_DENSITY] = (SourceJob){map->density.path, .where = map->density.where};
    others[JOB_RIVERS] =
        (SourceJob){map->rivers.is_picture ? map->rivers.path : NULL, .where = map->rivers.where};
    for (SourceJob *job = loader->jobs; job < others + JOB_COUNT; job++) {
        job->opened = job->path && picture_open(arena, job->path, job->where, &job->picture, diags);
    }
}

static LayerPaint load_layer(const SurfaceLoader *loader, Task task, const Picture *picture,
                             Diagnostics *diags) {
    const MapFile *map = loader->map;
    const Layer *layer = &map->layers.items[task.index];
    LayerPaint result = {0};
    if (layer->type == LAYER_GEOJSON) {
        result = polygon_layer_load(task.keep, task.scratch, map, layer, loader->canvas, diags);
    } else if (layer_paints(layer)) {
        result = painted_layer_load(task.keep, task.scratch, map, layer, picture,
                                    loader->options.keeps_faults, diags);
    } else if (layer_is_geojson(layer)) {
        result.paint =
            line_raster_borders(task.keep, task.scratch, map, layer, loader->canvas, diags);
    } else if (picture) {
        result.paint = layer->type == LAYER_MASK
                           ? grey_mask(task.keep, task.scratch, picture, diags)
                           : line_detect(task.keep, task.scratch, picture, LINES_DARK, diags);
    }
    result.paint.canvas.wrap = map->wrap;
    return result;
}

static void load_other(const SurfaceLoader *loader, Task task, const Picture *picture,
                       SourceResult *result) {
    const MapFile *map = loader->map;
    Surface *surface = &result->part;
    Diagnostics *diags = &result->diags;
    Canvas canvas = loader->canvas;
    JobType type = (JobType)(task.index - map->layers.count);
    if (type == JOB_TERRAIN && map->terrain.path) {
        result->layer = painted_terrain_load(task.keep, task.scratch, &map->terrain, picture,
                                             canvas, &surface->terrain_names, diags);
        surface->terrain = result->layer.paint;
    } else if (type == JOB_ELEVATION && picture && canvas.width) {
        surface->elevation =
            grey_field(task.keep, task.scratch, picture, GREY_AS_IS, canvas, diags);
    } else if (type == JOB_DENSITY && picture && canvas.width) {
        GreyUse use = map->density.invert ? GREY_INVERTED_WEIGHT : GREY_WEIGHT;
        surface->density = grey_field(task.keep, task.scratch, picture, use, canvas, diags);
    } else if (type == JOB_RIVERS && picture) {
        LineStyle style = map->rivers.invert ? LINES_BRIGHT : LINES_COLORED;
        surface->rivers = line_detect(task.keep, task.scratch, picture, style, diags);
        surface->rivers.canvas.wrap = map->wrap;
    } else if (type == JOB_RIVERS && map->rivers.path && !map->rivers.is_picture) {
        surface->rivers = line_raster_rivers(task.keep, task.scratch, map, canvas, diags);
    } else if (type == JOB_NAMES) {
        gazetteer_project(task.keep, task.scratch, map, canvas, surface, diags);
    }
}

typedef struct {
    const SurfaceLoader *loader;
    Task task;
} DecodeCall;

static const void *make_result(Arena *arena, void *context) {
    const DecodeCall *call = context;
    Task task = {call->task.index, arena, call->task.scratch};
    const SourceJob *job = &call->loader->jobs[task.index];
    const Picture *picture = job->opened ? &job->picture : NULL;
    SourceResult *result = NEW(arena, SourceResult, 1);
    result->diags.arena = arena;
    if (task.index < call->loader->map->layers.count) {
        result->layer = load_layer(call->loader, task, picture, &result->diags);
    } else {
        load_other(call->loader, task, picture, result);
    }
    return result;
}

static uint64_t stamp_job(const SurfaceLoader *loader, uint32_t index) {
    const MapFile *map = loader->map;
    const Layer others[JOB_COUNT] = {[JOB_TERRAIN] = map->terrain,
                                     [JOB_ELEVATION].path = map->elevation.path,
                                     [JOB_DENSITY].path = map->density.path,
                                     [JOB_RIVERS].path = map->rivers.path,
                                     [JOB_NAMES].path = map->names.path};
    const Layer *layer =
        index < map->layers.count ? &map->layers.items[index] : &others[index - map->layers.count];
    const uint64_t facts[] = {index, loader->jobs[index].opened, (uint64_t)loader->canvas.width,
                              (uint64_t)loader->canvas.height};
    return file_stamp(layer->path, file_stamp(layer->legend, hash_bytes(facts, sizeof facts,
                                                                        loader->options.memo_key)));
}

static void run_job(void *context, Task task) {
    const SurfaceLoader *loader = context;
    Memo *memo = loader->options.memo;
    const SourceResult *made = memo_get(memo, memo ? stamp_job(loader, task.index) : 0, task.keep,
                                        make_result, &(DecodeCall){loader, task});
    loader->jobs[task.index].result = made;
    LayerPaint *result = &loader->results[task.index];
    *result = made->layer;
    // The lowest layer becomes the surface in place.
    if (memo && task.index == 0) {
        result->paint =
            result->paint.row_start ? runmap_copy(task.keep, &result->paint) : result->paint;
        result->rows.items =
            arena_copy(task.keep, result->rows.items, result->rows.count, sizeof(SourceRow));
        result->rows.capacity = result->rows.count;
    }
}

static Surface gather_parts(const SourceJob *others) {
    Surface surface = others[JOB_NAMES].result->part;
    surface.terrain = others[JOB_TERRAIN].result->part.terrain;
    surface.terrain_names = others[JOB_TERRAIN].result->part.terrain_names;
    surface.elevation = others[JOB_ELEVATION].result->part.elevation;
    surface.density = others[JOB_DENSITY].result->part.density;
    surface.rivers = others[JOB_RIVERS].result->part.rivers;
    return surface;
}

bool surface_load(Arena *arena, const MapFile *map, SurfaceOptions options, Surface *surface,
                  Diagnostics *diags) {
    uint32_t failures = diags->failures;
    uint32_t job_count = map->layers.count + JOB_COUNT;
    Arena *scratch = arena_child(arena);
    SurfaceLoader loader = {.map = map,
                            .options = options,
                            .jobs = NEW(scratch, SourceJob, job_count),
                            .results = NEW(scratch, LayerPaint, job_count)};
    open_pictures(scratch, &loader, diags);
    settle_size(&loader, diags);
    parallel_for(arena, options.threads, job_count, run_job, &loader);
    *surface = gather_parts(loader.jobs + map->layers.count);
    for (uint32_t i = 0; i < job_count; i++) {
        diag_append(diags, &loader.jobs[i].result->diags);
        const RunMap *faults = &loader.results[i].faults;
        if (faults->canvas.width == loader.canvas.width &&
            faults->canvas.height == loader.canvas.height) {
            surface->faults = overlay_greatest(arena, &surface->faults, faults);
        }
    }
    uint32_t **row_numbers = layer_merge_rows(arena, scratch, map, loader.results, surface, diags);
    limit_check_names(scratch, map, surface, diags);
    if (diags->failures == failures) {
        layer_merge_paint(arena, scratch, map, loader.results, row_numbers, surface);
        limit_check_paint(scratch, map, &surface->paint, diags);
    }
    arena_destroy(scratch);
    return diags->failures == failures;
}
