#include "source/surface.h"

#include "base/parallel.h"
#include "source/fill.h"
#include "source/grey.h"
#include "source/overlay.h"
#include "source/painted.h"
#include "source/vector.h"

// One file to decode: a layer, or the density picture.
typedef struct {
    Picture picture;
    bool opened;
    LayerPaint result; // a mask has no rows
    Diagnostics diags;
} Job;

typedef struct {
    const MapFile *map;
    Canvas canvas; // of no width while no picture could be opened
    Job *jobs;     // the layers, then the density
    Density density;
} Loader;

// The layer that gives the map its size: the first image, else the first mask.
static uint32_t sizing_layer(const Loader *loader) {
    uint32_t found = NONE;
    for (uint32_t i = 0; i < loader->map->layers.count; i++) {
        if (loader->jobs[i].opened && loader->map->layers.items[i].type == LAYER_IMAGE) {
            return i;
        }
        found = found == NONE && loader->jobs[i].opened ? i : found;
    }
    return found;
}

static void settle_size(Loader *loader, Diagnostics *diags) {
    const MapFile *map = loader->map;
    Canvas canvas = {map->width, map->height, map->wrap};
    const char *source = "the map's \"size\"";
    uint32_t sizing = sizing_layer(loader);
    if (canvas.width == 0 && sizing != NONE) {
        const Picture *picture = &loader->jobs[sizing].picture;
        canvas = (Canvas){picture->width, picture->height, map->wrap};
        source = picture->path;
    }
    for (uint32_t i = 0; i < map->layers.count; i++) {
        const Picture *picture = &loader->jobs[i].picture;
        if (loader->jobs[i].opened &&
            (picture->width != canvas.width || picture->height != canvas.height)) {
            diag_error(diags, "size-mismatch", map->layers.items[i].where,
                       "%s is %d x %d pixels, but %s is %d x %d", picture->path, picture->width,
                       picture->height, source, canvas.width, canvas.height);
            diag_hint(diags, "give all layers one size; scale by nearest neighbor to keep colors");
        }
    }
    loader->canvas = canvas;
}

static void open_pictures(Arena *arena, Loader *loader, Diagnostics *diags) {
    const MapFile *map = loader->map;
    Job *job = loader->jobs;
    for (uint32_t i = 0; i < map->layers.count; i++, job++) {
        const Layer *layer = &map->layers.items[i];
        job->opened = layer->type != LAYER_GEOJSON &&
                      picture_open(arena, layer->path, layer->where, &job->picture, diags);
    }
    job->opened =
        map->density && picture_open(arena, map->density, map->density_where, &job->picture, diags);
}

static void run_job(void *context, Task task) {
    Loader *loader = context;
    const MapFile *map = loader->map;
    Job *job = &loader->jobs[task.index];
    job->diags = (Diagnostics){.arena = task.keep};
    if (task.index == map->layers.count) {
        if (job->opened) {
            loader->density = grey_density(task.keep, task.scratch, &job->picture,
                                           map->invert_density, loader->canvas, &job->diags);
        }
        return;
    }
    const Layer *layer = &map->layers.items[task.index];
    if (layer->type == LAYER_IMAGE) {
        job->result =
            painted_load(task.keep, task.scratch, layer, job->opened ? &job->picture : NULL,
                         task.index == 0, &job->diags);
    } else if (layer->type == LAYER_GEOJSON) {
        job->result =
            vector_load(task.keep, task.scratch, layer, loader->canvas, map->bounds, &job->diags);
    } else if (job->opened) {
        job->result.paint = grey_mask(task.keep, task.scratch, &job->picture, &job->diags);
    }
}

static RunMap stack_layers(Arena *arena, const Loader *loader) {
    RunMap paint = overlay_blank(arena, loader->canvas);
    uint32_t first_row = 0;
    for (uint32_t i = 0; i < loader->map->layers.count; i++) {
        const LayerPaint *layer = &loader->jobs[i].result;
        paint = loader->map->layers.items[i].type == LAYER_MASK
                    ? overlay_mask(arena, &paint, &layer->paint)
                    : overlay_paint(arena, &paint, &layer->paint, first_row);
        first_row += layer->rows.count;
    }
    return paint;
}

static void flood_bare_pixels(Arena *arena, const MapFile *map, const RunMap *paint,
                              Surface *surface) {
    uint32_t spare_sea = paint_value(surface->rows.count, KIND_SEA);
    surface->paint = fill_with_sea(arena, paint, spare_sea);
    for (uint32_t i = 0; i < surface->paint.runs.count; i++) {
        if (surface->paint.runs.items[i].value == spare_sea) {
            PUSH(arena, surface->rows, (SourceRow){.kind = KIND_SEA, .where = {.file = map->path}});
            return;
        }
    }
}

bool surface_load(Arena *arena, const MapFile *map, int threads, Surface *surface,
                  Diagnostics *diags) {
    uint32_t failures = diags->failures;
    uint32_t job_count = map->layers.count + 1;
    Arena *scratch = arena_child(arena);
    Loader loader = {.map = map, .jobs = NEW(scratch, Job, job_count)};
    open_pictures(scratch, &loader, diags);
    settle_size(&loader, diags);
    parallel_for(arena, threads, job_count, run_job, &loader);

    *surface = (Surface){.density = loader.density};
    for (uint32_t i = 0; i < job_count; i++) {
        const Job *job = &loader.jobs[i];
        diag_append(diags, &job->diags);
        for (uint32_t row = 0; row < job->result.rows.count; row++) {
            PUSH(arena, surface->rows, job->result.rows.items[row]);
        }
    }
    if (diags->failures == failures) {
        RunMap paint = stack_layers(scratch, &loader);
        flood_bare_pixels(arena, map, &paint, surface);
    }
    arena_destroy(scratch);
    return diags->failures == failures;
}
