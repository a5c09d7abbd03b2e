#include "source/vectors/polygon_layer.h"

#include "source/vectors/antimeridian.h"
#include "source/vectors/feature_names.h"

typedef struct {
    Ring *rings;
    uint32_t count;
} FeatureShape;

typedef struct {
    Arena *arena, *scratch;
    const Layer *layer;
    FeatureNames names;
    SourceRows rows;
    VEC(FeatureShape) outlines; // of each row
    Bounds extent;
    uint32_t skipped; // features of only points or lines
    Where first_skipped;
} PolygonLoader;

// A feature without geometry keeps its row: it still names a place, whose key stays dormant.
static void add_feature(void *context, const Feature *feature) {
    PolygonLoader *loader = context;
    Shape shape = feature->shape;
    if (feature_is_points_or_lines(feature)) {
        loader->first_skipped = loader->skipped++ ? loader->first_skipped : feature->where;
        return;
    }
    Ring *rings = arena_copy(loader->scratch, shape.rings, shape.count, sizeof(Ring));
    for (uint32_t i = 0; i < shape.count; i++) {
        rings[i].positions =
            arena_copy(loader->scratch, rings[i].positions, rings[i].count, sizeof(Position));
        loader->extent = extent_with_ring(loader->extent, rings[i]);
    }
    PUSH(loader->scratch, loader->outlines, (FeatureShape){rings, shape.count});
    PUSH(loader->arena, loader->rows, feature_names_row(&loader->names, feature));
}

static void report_gaps(const PolygonLoader *loader, Diagnostics *diags) {
    if (loader->skipped) {
        diag_warning(diags, DIAG_NOT_POLYGONS, loader->first_skipped,
                     "%u feature%s of points or lines %s ignored, the first here", loader->skipped,
                     plural(loader->skipped), loader->skipped == 1 ? "is" : "are");
        diag_hint(diags, "only polygons cover pixels; turn outlines into polygons");
    } else if (loader->extent.west > loader->extent.east) {
        diag_warning(diags, DIAG_EMPTY_LAYER, loader->layer->where, "%s has no polygons",
                     loader->layer->path);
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
        for (uint32_t i = 0; i < outline.count; i++) {
            outline.rings[i] =
                antimeridian_unroll(loader->scratch, outline.rings[i], inside ? &doubt : NULL);
        }
        if (doubt.found && !told) {
            diag_warning(diags, DIAG_LONG_EDGE, loader->rows.items[row].where,
                         "the edge from longitude %g to %g is taken to cross the antimeridian",
                         doubt.from, doubt.to);
            diag_hint(diags, "if so, write %g as %g; if not, add a point halfway along the edge",
                      MIN(doubt.from, doubt.to), MIN(doubt.from, doubt.to) + FULL_TURN);
            told = true;
        }
    }
}

static RunMap paint_outlines(const PolygonLoader *loader, const Viewport *viewport,
                             Diagnostics *diags) {
    RowSpans *spans = NEW_RAW(loader->scratch, RowSpans, loader->outlines.count);
    Arena *marks = arena_child(loader->scratch);
    bool painted = false;
    for (uint32_t row = 0; row < loader->outlines.count; row++) {
        FeatureShape outline = loader->outlines.items[row];
        spans[row] =
            polygon_raster(loader->scratch, marks, viewport, (Shape){outline.rings, outline.count});
        painted = painted || spans[row].count;
        arena_reset(marks);
    }
    viewport_check_extent(viewport, loader->extent, painted, "polygons", loader->layer->path,
                          loader->layer->where, diags);
    return feature_overlap_paint(loader->arena, loader->scratch, viewport->canvas, loader->rows,
                                 spans);
}

LayerPaint polygon_layer_load(Arena *arena, Arena *scratch, const MapFile *map, const Layer *layer,
                              Canvas canvas, Diagnostics *diags) {
    PolygonLoader loader = {.arena = arena,
                            .scratch = scratch,
                            .layer = layer,
                            .names = feature_names_begin(arena, scratch, layer),
                            .extent = NO_EXTENT};
    bool sound = geojson_read(scratch, layer->path, layer->where, add_feature, &loader, diags);
    feature_names_report(&loader.names, sound && loader.rows.count, diags);
    if (!sound || canvas.width == 0) {
        return (LayerPaint){.rows = loader.rows};
    }
    report_gaps(&loader, diags);
    Viewport viewport = viewport_create(map, canvas, loader.extent);
    if (viewport.degrees) {
        unroll_outlines(&loader, &viewport, diags);
    }
    return (LayerPaint){paint_outlines(&loader, &viewport, diags), .rows = loader.rows};
}
