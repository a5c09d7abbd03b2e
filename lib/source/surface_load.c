#include "source/surface_load.h"

#include "base/hash.h"
#include "os/parallel.h"
#include "source/gazetteer/gazetteer.h"
#include "source/layer_merge.h"
#include "source/layers/limit_checks.h"
#include "source/pictures/grey.h"
#include "source/pictures/line_detect.h"
#include "source/pictures/mask.h"
#include "source/pictures/painted_layer.h"
#include "source/vectors/line_raster.h"
#include "source/vectors/polygon_layer.h"

// The jobs that follow those of the layers.
typedef enum { JOB_TERRAIN, JOB_ELEVATION, JOB_DENSITY, JOB_RIVERS, JOB_NAMES, JOB_COUNT } JobType;

// What a job gives: a layer's paint, or its own part of the surface.
typedef struct {
    LayerPaint layer;
    Surface part;
    LayerPaint *highlands; // of the elevation: a mask for each layer, of use for those with "above"
    Diagnostics diags;
} SourceResult;

// One file to decode.
typedef struct {
    const char *path; // of its picture, or NULL
    Where where;
    Extent extent;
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
        bool is_sized = loader->jobs[i].opened && !loader->jobs[i].extent.is_given;
        if (is_sized && layer_paints(&loader->map->layers.items[i])) {
            return i;
        }
        found = found == NONE && is_sized ? i : found;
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
        if (job->opened && !stretches && !job->extent.is_given &&
            (job->picture.width != canvas.width || job->picture.height != canvas.height)) {
            diag_error(diags, DIAG_SIZE_MISMATCH, job->where,
                       "%s is %d x %d pixels, but %s is %d x %d", job->path, job->picture.width,
                       job->picture.height, source, canvas.width, canvas.height);
            diag_hint(diags, "give all layers one size; scale by nearest neighbor to keep colors. "
                             "A picture of another extent needs \"bounds\" of its own");
        }
    }
    loader->canvas = canvas;
}

static void open_pictures(Arena *arena, SurfaceLoader *loader, Diagnostics *diags) {
    const MapFile *map = loader->map;
    for (uint32_t i = 0; i < map->layers.count; i++) {
        const Layer *layer = &map->layers.items[i];
        loader->jobs[i] = (SourceJob){layer_is_geojson(layer) ? NULL : layer->path, layer->where,
                                      .extent = layer->extent};
    }
    SourceJob *others = loader->jobs + map->layers.count;
    others[JOB_TERRAIN] =
        (SourceJob){map->terrain.path, map->terrain.where, .extent = map->terrain.extent};
    others[JOB_ELEVATION] =
        (SourceJob){map->elevation.path, map->elevation.where, .extent = map->elevation.extent};
    others[JOB_DENSITY] =
        (SourceJob){map->density.path, map->density.where, .extent = map->density.extent};
    others[JOB_RIVERS] = (SourceJob){map->rivers.is_picture ? map->rivers.path : NULL,
                                     map->rivers.where, .extent = map->rivers.extent};
    for (SourceJob *job = loader->jobs; job < others + JOB_COUNT; job++) {
        job->opened = job->path && picture_open(arena, job->path, job->where, &job->picture, diags);
        job->picture.has_spare_thread = loader->options.has_spare_thread;
    }
}

static LayerPaint load_layer(const SurfaceLoader *loader, Task task, const PlacedPicture *placed,
                             Diagnostics *diags) {
    const MapFile *map = loader->map;
    const Layer *layer = &map->layers.items[task.index];
    LayerPaint result = {0};
    if (layer->type == LAYER_GEOJSON) {
        result = polygon_layer_load(task.keep, task.scratch, map, layer, loader->canvas,
                                    loader->options.threads, diags);
    } else if (layer_paints(layer)) {
        result = painted_layer_load(task.keep, task.scratch, layer, placed,
                                    loader->options.keeps_faults, diags);
    } else if (layer_is_geojson(layer)) {
        result.paint =
            line_raster_borders(task.keep, task.scratch, map, layer, loader->canvas, diags);
    } else if (placed->picture && layer->type == LAYER_MASK) {
        result = mask_read(task.keep, task.scratch, placed, layer->block, diags);
    } else if (placed->picture) {
        result.paint = line_detect(task.keep, task.scratch, placed, LINES_DARK, diags);
    }
    result.paint.canvas.wrap = map->wrap;
    return result;
}

// Mostly the step is missing, so that 8 bits reach only 255 metres.
static void check_highlands(const Layer *layer, const Elevation *elevation, const RunMap *mask,
                            Diagnostics *diags) {
    FOR_EACH (run, mask->runs) {
        if (run->value) {
            return;
        }
    }
    diag_warning(diags, DIAG_EMPTY_LAYER, layer->where, "no mountain on the map is above %g metres",
                 layer->above);
    diag_hint(diags,
              "lower \"above\", or check that the elevation's \"step\" is %g m from one value to "
              "the next",
              fixed_to_double(elevation->step));
}

static void load_elevation(Task task, const PlacedPicture *placed, SourceResult *result) {
    const MapFile *map = placed->map;
    Elevation *elevation = &result->part.elevation;
    *elevation = grey_elevation(task.keep, task.scratch, placed, &result->diags);
    result->highlands = NEW(task.keep, LayerPaint, map->layers.count);
    for (uint32_t i = 0; elevation_is_given(elevation) && i < map->layers.count; i++) {
        if (map->layers.items[i].type == LAYER_ABOVE) {
            result->highlands[i] = mask_above(task.keep, task.scratch, elevation,
                                              map->layers.items[i].above, placed->canvas);
            check_highlands(&map->layers.items[i], elevation, &result->highlands[i].paint,
                            &result->diags);
        }
    }
}

static void load_other(const SurfaceLoader *loader, Task task, const PlacedPicture *placed,
                       SourceResult *result) {
    const MapFile *map = loader->map;
    Surface *surface = &result->part;
    Diagnostics *diags = &result->diags;
    Canvas canvas = loader->canvas;
    JobType type = (JobType)(task.index - map->layers.count);
    if (type == JOB_TERRAIN && map->terrain.path) {
        result->layer = painted_terrain_load(task.keep, task.scratch, &map->terrain, placed,
                                             &surface->terrain_names, diags);
        surface->terrain = result->layer.paint;
    } else if (type == JOB_ELEVATION && placed->picture) {
        load_elevation(task, placed, result);
    } else if (type == JOB_DENSITY && placed->picture) {
        surface->density = grey_density(task.keep, task.scratch, placed, diags);
    } else if (type == JOB_RIVERS && placed->picture) {
        LineStyle style = map->rivers.invert ? LINES_BRIGHT : LINES_COLORED;
        surface->rivers = line_detect(task.keep, task.scratch, placed, style, diags);
        surface->rivers.canvas.wrap = map->wrap;
    } else if (type == JOB_RIVERS && map->rivers.path && !map->rivers.is_picture) {
        surface->rivers =
            line_raster_rivers(task.keep, task.scratch, map, canvas, &surface->river_lines, diags);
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
    PlacedPicture placed = {job->opened ? &job->picture : NULL, job->extent, job->where,
                            call->loader->map, call->loader->canvas};
    SourceResult *result = NEW(arena, SourceResult, 1);
    result->diags.arena = arena;
    if (task.index < call->loader->map->layers.count) {
        result->layer = load_layer(call->loader, task, &placed, &result->diags);
    } else {
        load_other(call->loader, task, &placed, result);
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
    const uint64_t facts[] = {index,
                              loader->jobs[index].opened,
                              (uint64_t)loader->canvas.width,
                              (uint64_t)loader->canvas.height,
                              (uint64_t)map->rules,
                              files_stamp(layer->files)};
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
    surface.river_lines = others[JOB_RIVERS].result->part.river_lines;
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
    const LayerPaint *highlands = loader.jobs[map->layers.count + JOB_ELEVATION].result->highlands;
    for (uint32_t i = 0; highlands && i < map->layers.count; i++) {
        if (map->layers.items[i].type == LAYER_ABOVE) {
            loader.results[i] = highlands[i];
        }
    }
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
        layer_merge_paint(arena, scratch, map, loader.results, row_numbers, options.threads,
                          options.memo, surface, diags);
        limit_check_paint(scratch, map, &surface->paint, diags);
    }
    for (uint32_t i = 0; !options.memo && i < map->layers.count; i++) {
        arena_destroy(loader.results[i].bulk);
    }
    arena_destroy(scratch);
    return diags->failures == failures;
}
