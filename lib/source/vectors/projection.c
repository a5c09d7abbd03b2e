#include "source/vectors/projection.h"

#include "source/vectors/antimeridian.h"

// No degree comes near this, and hardly any map in metres stays below it.
static const double METRES_FROM = 10000;

Viewport viewport_create(const MapFile *map, Canvas canvas, Bounds extent) {
    return (Viewport){
        .canvas = canvas,
        .bounds = map->bounds,
        .degrees = antimeridian_applies(map->bounds, extent),
        .projection = map->projection,
        .top = projection_northing(map->projection, map->bounds.north),
        .bottom = projection_northing(map->projection, map->bounds.south),
    };
}

static inline Position scaled(const Viewport *viewport, double x, double northing) {
    Bounds bounds = viewport->bounds;
    return (Position){
        (x - bounds.west) * viewport->canvas.width / (bounds.east - bounds.west),
        (viewport->top - northing) * viewport->canvas.height / (viewport->top - viewport->bottom),
    };
}

Position viewport_project(const Viewport *viewport, Position at, double shift) {
    return scaled(viewport, at.x + shift, projection_northing(viewport->projection, at.y));
}

void viewport_project_ring(const Viewport *viewport, Ring ring, double shift, Position *projected) {
    Viewport own = *viewport; // which no store can change
    bool is_flat = own.projection == PROJECTION_EQUIRECTANGULAR;
    for (uint32_t i = 0; i < ring.count; i++) {
        Position at = ring.positions[i];
        projected[i] =
            scaled(&own, at.x + shift, is_flat ? at.y : projection_northing(own.projection, at.y));
    }
}

bool viewport_pixel(const Viewport *viewport, Position at, Point *pixel) {
    static const double SHIFTS[] = {0, FULL_TURN, -FULL_TURN};
    Bounds bounds = viewport->bounds;
    for (size_t i = 0; i < (viewport->degrees ? COUNT_OF(SHIFTS) : 1); i++) {
        double x = at.x + SHIFTS[i];
        if (x >= bounds.west && x <= bounds.east && at.y >= bounds.south && at.y <= bounds.north) {
            Position shown = viewport_project(viewport, at, SHIFTS[i]);
            *pixel = (Point){MIN((int32_t)shown.x, viewport->canvas.width - 1),
                             MIN((int32_t)shown.y, viewport->canvas.height - 1)};
            return true;
        }
    }
    return false;
}

bool viewport_meets(const Viewport *viewport, Bounds extent) {
    int turns = viewport->degrees ? MAX_TURNS : 0;
    for (int turn = -turns; turn <= turns; turn++) {
        if (extent_meets(extent, turn * FULL_TURN, viewport->bounds)) {
            return true;
        }
    }
    return false;
}

static double reach_of(Bounds box) {
    return MAX(MAX(-box.west, box.east), MAX(-box.south, box.north));
}

static const char *box_text(Arena *arena, Bounds box) {
    return string_format(arena, "[%.9g, %.9g, %.9g, %.9g]", box.west, box.south, box.east,
                         box.north);
}

void viewport_check_extent(const Viewport *viewport, Bounds extent, bool shows, const char *things,
                           const char *path, Where where, Diagnostics *diags) {
    bool in_metres =
        reach_of(extent) > METRES_FROM && antimeridian_applies(viewport->bounds, NO_EXTENT);
    if (extent.west > extent.east || (shows && !in_metres)) {
        return;
    }
    bool meets = viewport_meets(viewport, extent);
    diag_add(diags, meets ? SEVERITY_WARNING : SEVERITY_ERROR,
             meets ? DIAG_ILL_FITTING_BOUNDS : DIAG_OUTSIDE_BOUNDS, where,
             "the %s of %s span %s and %s the \"bounds\" %s", things, path,
             box_text(diags->arena, extent),
             !meets  ? "miss"
             : shows ? "reach far past"
                     : "cover no pixel within",
             box_text(diags->arena, viewport->bounds));
    Bounds swapped = {extent.south, extent.west, extent.north, extent.east};
    if (in_metres) {
        diag_hint(diags, "they seem to be projected: export them as longitude and latitude "
                         "(EPSG:4326), or give the bounds in their units");
    } else if (!meets && extent_meets(swapped, 0, viewport->bounds)) {
        diag_hint(diags, "x and y seem swapped: both the file and the bounds put longitude first");
    } else {
        diag_hint(diags, "give the bounds as [west, south, east, north], in the file's units");
    }
}
