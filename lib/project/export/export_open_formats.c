// The exports that are for no one game.
#include "os/parallel.h"
#include "output/index_files.h"
#include "output/level_geojson.h"
#include "output/links_geojson.h"
#include "project/export/export.h"
#include "source/vectors/projection.h"

// By halving, so that it undoes the very function that the sources were drawn with.
static double latitude_of(const MapFile *map, double northing) {
    double south = map->bounds.south;
    double north = map->bounds.north;
    for (int i = 0; i < 52; i++) {
        double middle = (south + north) / 2;
        *(projection_northing(map->projection, middle) < northing ? &south : &north) = middle;
    }
    return (south + north) / 2;
}

// Without bounds, GIS programs lay a picture down from 0, 0 to width, -height.
static Graticule lay_graticule(Arena *arena, const MapFile *map, Canvas canvas, bool is_bent) {
    Bounds bounds = map->has_bounds ? map->bounds : (Bounds){0, -canvas.height, canvas.width, 0};
    uint32_t columns = 2 * (uint32_t)canvas.width;
    uint32_t rows = 2 * (uint32_t)canvas.height;
    double *x = NEW_RAW(arena, double, columns + 1);
    double *y = NEW_RAW(arena, double, rows + 1);
    for (uint32_t i = 0; i <= columns; i++) {
        x[i] = bounds.west + (bounds.east - bounds.west) * i / columns;
    }
    double top = is_bent ? projection_northing(map->projection, bounds.north) : bounds.north;
    double bottom = is_bent ? projection_northing(map->projection, bounds.south) : bounds.south;
    for (uint32_t i = 0; i <= rows; i++) {
        double northing = top - (top - bottom) * i / rows;
        y[i] = is_bent ? latitude_of(map, northing) : northing;
    }
    return (Graticule){graticule_axis(arena, x, columns + 1), graticule_axis(arena, y, rows + 1)};
}

typedef struct {
    const Atlas *atlas;
    const Geography *geography;
    Mesh mesh;
    Graticule graticule;
    Slice files[LEVEL_COUNT];
} Levels;

static void write_level(void *context, Task task) {
    Levels *levels = context;
    levels->files[task.index] = level_geojson(task.keep, levels->atlas, levels->geography,
                                              &levels->mesh, levels->graticule, (Level)task.index);
}

void export_geojson(Export *job) {
    // A slanting line would bend in another projection, and might then cross its neighbor.
    bool is_bent = job->map.has_bounds && job->map.projection != PROJECTION_EQUIRECTANGULAR;
    Levels levels = {&job->atlas, job->geography, mesh_create(job->arena, &job->atlas, is_bent),
                     .graticule =
                         lay_graticule(job->arena, &job->map, job->atlas.owners.canvas, is_bent)};
    uint32_t count = job->atlas.counts[LEVEL_CONTINENT] ? LEVEL_COUNT : LEVEL_CONTINENT;
    parallel_for(job->arena, job->options.threads, count, write_level, &levels);
    for (uint32_t level = 0; level < count; level++) {
        export_add(job, string_format(job->arena, "%ss.geojson", LEVEL_NAMES[level]),
                   levels.files[level]);
    }
    export_add(job, "links.geojson",
               links_geojson(job->arena, &job->atlas, job->geography, levels.graticule));
}

void export_index(Export *job, bool rgb) {
    uint32_t count = job->atlas.counts[LEVEL_LOCATION];
    if (!rgb && count > MOST_GREY_INDEXES) {
        diag_error(job->diags, DIAG_TOO_MANY_LOCATIONS, (Where){.file = job->options.map},
                   "the map has %u locations, and a 16-bit picture holds %d", count,
                   MOST_GREY_INDEXES);
        diag_hint(job->diags, "add --rgb, for a picture whose three channels hold 24 bits");
        return;
    }
    IndexEncoding encoding = rgb ? INDEX_RGB : INDEX_GREY;
    export_add(job, "index.png",
               index_png(job->arena, &job->atlas, encoding, job->options.threads));
    export_add(job, "index.json", index_json(job->arena, &job->atlas, job->geography, encoding));
}
