#include "source/vectors/polygon_layer.h"

#include "os/parallel.h"
#include "source/vectors/antimeridian.h"
#include "source/vectors/edges.h"
#include "source/vectors/feature_names.h"
#include "source/vectors/feature_set.h"
#include "source/vectors/stroke_raster.h"

typedef struct {
    Ring *rings;
    uint32_t count;
    Bounds extent;
} FeatureShape;

typedef struct {
    Arena *arena, *scratch;
    const MapFile *map;
    const Layer *layer;
    FeatureNames names;
    LayerPaint result;
    VEC(FeatureShape) outlines, lines; // of each row
    Bounds extent;
    uint32_t skipped; // features with nothing that the layer paints
    Where first_skipped;
    bool skips_lines;
} PolygonLoader;

static FeatureShape keep_shape(PolygonLoader *loader, Shape shape) {
    Ring *rings = arena_copy(loader->scratch, shape.rings, shape.count, sizeof(Ring));
    Bounds extent = NO_EXTENT;
    for (uint32_t i = 0; i < shape.count; i++) {
        rings[i].positions =
            arena_copy(loader->result.bulk, rings[i].positions, rings[i].count, sizeof(Position));
        extent = extent_with_ring(extent, rings[i]);
    }
    loader->extent = extent_union(loader->extent, extent);
    return (FeatureShape){rings, shape.count, extent};
}

static bool is_ignored(const void *context, const Feature *feature) {
    const PolygonLoader *loader = context;
    return feature_is_points_or_lines(feature) &&
           !(loader->layer->width > 0 && feature->lines.count);
}

// A feature without geometry keeps its row: it still names a place, whose key stays dormant.
static void add_feature(void *context, const Feature *feature) {
    PolygonLoader *loader = context;
    Shape lines = loader->layer->width > 0 ? feature->lines : (Shape){0};
    if (is_ignored(loader, feature)) {
        loader->first_skipped = loader->skipped++ ? loader->first_skipped : feature->where;
        loader->skips_lines |= feature->lines.count > 0;
        return;
    }
    PUSH(loader->scratch, loader->outlines, keep_shape(loader, feature->shape));
    PUSH(loader->scratch, loader->lines, keep_shape(loader, lines));
    PUSH(loader->arena, loader->result.rows, feature_names_row(&loader->names, feature));
}

static const char *shapes_word(const Layer *layer) {
    return layer->width > 0 ? "shapes" : "polygons";
}

static void report_gaps(const PolygonLoader *loader, Diagnostics *diags) {
    if (loader->skipped) {
        diag_warning(diags, DIAG_NOT_POLYGONS, loader->first_skipped,
                     "%u feature%s of points%s %s ignored, the first here", loader->skipped,
                     plural(loader->skipped), loader->layer->width > 0 ? "" : " or lines",
                     loader->skipped == 1 ? "is" : "are");
        diag_hint(diags,
                  loader->skips_lines
                      ? "turn outlines into polygons, or give the layer a \"width\" to paint lines"
                      : "a point covers no pixel; towns belong under \"names\"");
    } else if (loader->extent.west > loader->extent.east) {
        diag_warning(diags, DIAG_EMPTY_LAYER, loader->layer->where, "%s has no %s",
                     loader->names.properties.path, shapes_word(loader->layer));
        diag_hint(diags, "export it again with its shapes, or remove the layer");
    }
}

static void unroll_outlines(const PolygonLoader *loader, const Viewport *viewport,
                            Diagnostics *diags) {
    bool inside = antimeridian_is_inside(viewport->bounds, viewport->canvas.wrap);
    bool told = false;
    for (uint32_t row = 0; row < loader->outlines.count; row++) {
        FeatureShape outline = loader->outlines.items[row];
        DoubtfulJump doubt = {0};
        for (uint32_t i = 0; antimeridian_may_jump(outline.extent) && i < outline.count; i++) {
            outline.rings[i] =
                antimeridian_unroll(loader->result.bulk, outline.rings[i], inside ? &doubt : NULL);
        }
        if (doubt.found && !told) {
            diag_warning(diags, DIAG_LONG_EDGE, loader->result.rows.items[row].where,
                         "the edge from longitude %g to %g is taken to cross the antimeridian",
                         doubt.from, doubt.to);
            diag_hint(diags, "if so, write %g as %g; if not, add a point halfway along the edge",
                      MIN(doubt.from, doubt.to), MIN(doubt.from, doubt.to) + FULL_TURN);
            told = true;
        }
    }
}

static bool has_position_within(const Viewport *viewport, FeatureShape shape) {
    for (uint32_t i = 0; i < shape.count; i++) {
        for (uint32_t j = 0; j < shape.rings[i].count; j++) {
            Position at = shape.rings[i].positions[j];
            Bounds point = {at.x, at.y, at.x, at.y};
            if (viewport_meets(viewport, point)) {
                return true;
            }
        }
    }
    return false;
}

// For a feature that covers no pixel, whose edges alone can hardly reach into the map.
static bool is_cropped(const Viewport *viewport, FeatureShape outline, FeatureShape lines) {
    return (outline.count || lines.count) && !has_position_within(viewport, outline) &&
           !has_position_within(viewport, lines);
}

enum { FEATURES_PER_TASK = 8 };

typedef struct {
    const PolygonLoader *loader;
    const Viewport *viewport;
    RowSpans *spans;    // of each row
    FineShapes *shapes; // of each task, or NULL if none are kept
} RasterJob;

static RowSpans raster_feature(const RasterJob *job, Task task, uint32_t row) {
    FeatureShape outline = job->loader->outlines.items[row];
    FeatureShape lines = job->loader->lines.items[row];
    Ring *rings = NEW_RAW(task.scratch, Ring, outline.count);
    for (uint32_t i = 0; i < outline.count; i++) {
        rings[i] = edges_cut(task.scratch, job->viewport, outline.rings[i]);
        if (job->shapes && rings[i].positions != outline.rings[i].positions) {
            rings[i].positions =
                arena_copy(task.keep, rings[i].positions, rings[i].count, sizeof(Position));
        }
    }
    RingStore store = {task.keep, job->shapes ? &job->shapes[task.index] : NULL, row};
    RowSpans spans = polygon_raster_keeping(task.keep, task.scratch, job->viewport,
                                            (Shape){rings, outline.count}, store);
    return lines.count
               ? stroke_raster(task.keep, task.scratch, job->viewport,
                               (Shape){lines.rings, lines.count}, job->loader->layer->width, spans)
               : spans;
}

static void raster_features(void *context, Task task) {
    const RasterJob *job = context;
    const PolygonLoader *loader = job->loader;
    uint32_t end = MIN((task.index + 1) * FEATURES_PER_TASK, loader->outlines.count);
    for (uint32_t row = task.index * FEATURES_PER_TASK; row < end; row++) {
        // Asked first, since painting uses the positions up.
        bool is_off =
            is_cropped(job->viewport, loader->outlines.items[row], loader->lines.items[row]);
        job->spans[row] = raster_feature(job, task, row);
        SourceRow *own = &loader->result.rows.items[row];
        own->may_be_empty = is_off && !job->spans[row].count;
        own->only_reserves = own->may_be_empty && map_has_rules_2(loader->map);
        arena_reset(task.scratch);
    }
}

static void append_shapes(Arena *arena, FineShapes *shapes, FineShapes more) {
    FOR_EACH (ring, more.rings) {
        ring->polygon += shapes->polygons;
        PUSH(arena, shapes->rings, *ring);
    }
    shapes->polygons += more.polygons;
}

static RunMap paint_features(PolygonLoader *loader, const Viewport *viewport, int threads,
                             Diagnostics *diags) {
    uint32_t tasks = (loader->outlines.count + FEATURES_PER_TASK - 1) / FEATURES_PER_TASK;
    RowSpans *spans = NEW_RAW(loader->scratch, RowSpans, loader->outlines.count);
    RasterJob job = {loader, viewport, spans,
                     map_has_rules_2(loader->map) ? NEW(loader->scratch, FineShapes, tasks) : NULL};
    parallel_for(loader->result.bulk, threads, tasks, raster_features, &job);
    for (uint32_t i = 0; job.shapes && i < tasks; i++) {
        append_shapes(loader->result.bulk, &loader->result.shapes, job.shapes[i]);
    }
    bool painted = false;
    for (uint32_t row = 0; row < loader->outlines.count; row++) {
        painted = painted || spans[row].count;
    }
    viewport_check_extent(viewport, loader->extent, painted, shapes_word(loader->layer),
                          loader->names.properties.path, loader->layer->where, diags);
    return feature_overlap_paint(loader->result.bulk, loader->scratch, viewport->canvas,
                                 loader->result.rows, spans);
}

LayerPaint polygon_layer_load(Arena *arena, Arena *scratch, const MapFile *map, const Layer *layer,
                              Canvas canvas, int threads, Diagnostics *diags) {
    PolygonLoader loader = {arena,
                            scratch,
                            map,
                            layer,
                            feature_names_begin(arena, scratch, layer),
                            .result.bulk = arena_child(arena),
                            .extent = NO_EXTENT};
    FeatureSet set = feature_set_of_layer(layer);
    set.ignores = is_ignored;
    bool sound =
        feature_set_read(scratch, set, &loader.names.properties, add_feature, &loader, diags);
    feature_names_report(&loader.names, sound && loader.result.rows.count, diags);
    if (!sound || canvas.width == 0) {
        return loader.result;
    }
    report_gaps(&loader, diags);
    Viewport viewport = viewport_create(map, canvas, loader.extent);
    edges_prepare(scratch, map, &viewport);
    if (viewport.degrees) {
        unroll_outlines(&loader, &viewport, diags);
    }
    loader.result.paint = paint_features(&loader, &viewport, threads, diags);
    return loader.result;
}
