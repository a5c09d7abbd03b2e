// Puts the gazetteer's places and the map file's pins on the canvas.
#include "source/gazetteer/gazetteer.h"

#include "base/table.h"
#include "source/text/names.h"
#include "source/vectors/projection.h"

#include <stdlib.h>

// Unless the map file says which places are important: one in ten, but so few that the count of
// land locations still holds.
enum { PLACES_PER_IMPORTANT = 10, LOCATIONS_PER_IMPORTANT = 20, IMPORTANT_WITHOUT_COUNT = 50 };

typedef struct {
    GazetteerEntry entry;
    bool has_rank;
    double rank; // the greater the better
    bool is_of_map_file;
} RankedEntry;

typedef struct {
    Arena *scratch;
    const MapFile *map;
    Canvas canvas;
    VEC(RankedEntry) entries;
    Strings off_map; // the names of the other places
    Diagnostics *diags;
} Projector;

static int compare_entries(const void *left, const void *right) {
    const RankedEntry *a = left;
    const RankedEntry *b = right;
    int order = COMPARE(a->is_of_map_file, b->is_of_map_file);
    order = order ? order : COMPARE(b->has_rank, a->has_rank);
    order = order ? order : COMPARE(b->rank, a->rank);
    order = order ? order : name_compare(a->entry.name, b->entry.name);
    order = order ? order : point_compare(a->entry.point, b->entry.point);
    order = order ? order : name_compare(a->entry.key, b->entry.key);
    order = order ? order : COMPARE(b->entry.important, a->entry.important);
    // qsort() need not keep the order of twins.
    order = order ? order : COMPARE(a->entry.where.line, b->entry.where.line);
    return order ? order : COMPARE(a->entry.where.column, b->entry.where.column);
}

static bool pixel_at(Canvas canvas, Position at, Point *pixel) {
    if (at.x < 0 || at.y < 0 || at.x >= canvas.width || at.y >= canvas.height) {
        return false;
    }
    *pixel = (Point){(int32_t)at.x, (int32_t)at.y};
    return true;
}

static void report_lost_pin(const Projector *projector, const char *key, Position at, Where where) {
    diag_error(projector->diags, DIAG_PIN_OFF_MAP, where, "%s is pinned at %.9g,%.9g, off the map",
               key, at.x, at.y);
    diag_hint(projector->diags,
              "move or remove it: pixels run from 0,0 at the top left to %d,%d, and coordinates "
              "put longitude first",
              projector->canvas.width - 1, projector->canvas.height - 1);
}

static void add_pins(Projector *projector) {
    Viewport viewport = viewport_create(projector->map, projector->canvas, NO_EXTENT);
    FOR_EACH (pin, projector->map->pins) {
        Position at = {pin->at[0], pin->at[1]};
        GazetteerEntry entry = {
            .name = pin->name, .key = pin->key, .important = true, .where = pin->where};
        if (pin->in_pixels ? pixel_at(projector->canvas, at, &entry.point)
                           : viewport_pixel(&viewport, at, &entry.point)) {
            PUSH(projector->scratch, projector->entries,
                 (RankedEntry){entry, .is_of_map_file = true});
        } else {
            report_lost_pin(projector, pin->key, at, pin->where);
        }
    }
}

static RankedEntry entry_of(const GazetteerSource *source, const GazetteerRow *place, Point point) {
    double sign = source->invert ? -1 : 1;
    double rank = place->has_rank ? sign * place->rank : 0;
    bool important = place->key || place->marked || source->importance == IMPORTANT_ALL ||
                     (source->importance == IMPORTANT_BY_RANK && place->has_rank &&
                      rank >= sign * source->least_rank);
    return (RankedEntry){{point, place->name, place->key, important, .where = place->where},
                         place->has_rank,
                         .rank = rank};
}

static bool extent_lies_within(Bounds extent, Bounds bounds) {
    return extent.west >= bounds.west && extent.east <= bounds.east &&
           extent.south >= bounds.south && extent.north <= bounds.north;
}

// GIS programs write degrees under the titles X and Y. Such numbers all fit the globe, and are
// either no whole pixels, or crowd into a corner of the map.
static bool seem_degrees(const Projector *projector, const GazetteerFile *places, Bounds extent) {
    const MapFile *map = projector->map;
    bool are_pixels = extent.west >= 0 && extent.south >= 0;
    bool fits_bounds = map->has_bounds && extent_lies_within(extent, map->bounds);
    if (!places->list.count ||
        !(fits_bounds || extent_lies_within(extent, (Bounds){-180, -90, 360, 90}))) {
        return false;
    }
    FOR_EACH (place, places->list) {
        are_pixels &= place->at.x == (double)floor_within(place->at.x, MAX_CANVAS_SIDE) &&
                      place->at.y == (double)floor_within(place->at.y, MAX_CANVAS_SIDE);
    }
    bool is_crowded =
        2 * extent.east <= projector->canvas.width && 2 * extent.north <= projector->canvas.height;
    return map->has_bounds ? !are_pixels || (fits_bounds && is_crowded && places->list.count > 1)
                           : !are_pixels && is_crowded;
}

static void add_places(Projector *projector, const GazetteerSource *source,
                       const GazetteerFile *places) {
    if (!places->in_pixels && !projector->map->has_bounds) {
        diag_error(projector->diags, DIAG_MISSING_FIELD, source->where,
                   "longitudes and latitudes need the map's \"bounds\"");
        diag_hint(projector->diags, "add [west, south, east, north], or give the places in pixels, "
                                    "in the columns x and y");
        return;
    }
    Bounds extent = NO_EXTENT;
    for (uint32_t i = 0; i < places->list.count; i++) {
        extent = extent_with_ring(extent, (Ring){&places->list.items[i].at, 1, false});
    }
    Viewport viewport = viewport_create(projector->map, projector->canvas, extent);
    uint32_t before = projector->entries.count;
    FOR_EACH (place, places->list) {
        Point point;
        if (places->in_pixels ? pixel_at(projector->canvas, place->at, &point)
                              : viewport_pixel(&viewport, place->at, &point)) {
            PUSH(projector->scratch, projector->entries, entry_of(source, place, point));
        } else if (place->name) {
            PUSH(projector->scratch, projector->off_map, place->name);
        }
    }
    uint32_t lost = places->list.count - (projector->entries.count - before);
    if (!places->in_pixels) {
        viewport_check_extent(&viewport, extent, lost < places->list.count, "places", source->path,
                              source->where, projector->diags);
    } else if (seem_degrees(projector, places, extent)) {
        diag_warning(projector->diags, DIAG_DOUBTFUL_COORDINATES, source->where,
                     "the x and y of %s look like degrees, but are read as pixels", source->path);
        diag_hint(projector->diags,
                  "if they are degrees, call the columns longitude and latitude%s",
                  projector->map->has_bounds ? "" : ", and give the map \"bounds\"");
    } else if (lost) {
        diag_warning(projector->diags, DIAG_PLACES_OFF_MAP, source->where,
                     "%s has %u place%s off the map's %d x %d pixels", source->path, lost,
                     plural(lost), projector->canvas.width, projector->canvas.height);
        diag_hint(projector->diags,
                  "x and y are pixels; for degrees, call the columns longitude and "
                  "latitude");
    }
}

static void check_keys(const Projector *projector) {
    Table keys = {.arena = projector->scratch};
    Diagnostics found = {.arena = projector->scratch};
    for (uint32_t i = 0; i < projector->entries.count; i++) {
        const GazetteerEntry *one = &projector->entries.items[i].entry;
        uint32_t first = one->key ? table_add(&keys, slice_of(one->key), i) : i;
        if (first != i) {
            Where other = projector->entries.items[first].entry.where;
            diag_error(&found, DIAG_REPEATED_KEY, one->where, "the key %s is already pinned on %s",
                       one->key, where_from(projector->scratch, one->where, other));
            diag_at(&found, one->point);
            diag_hint(&found, "give one of the two another key");
        }
    }
    diag_append_capped(&found, projector->map->path, "repeated keys", projector->diags);
}

// The entries are in order.
static void mark_the_highest(Projector *projector) {
    uint32_t ranked = 0;
    FOR_EACH (entry, projector->entries) {
        ranked += entry->has_rank && !entry->entry.key;
    }
    uint32_t land = projector->map->counts[KIND_LAND];
    uint32_t left = MIN((ranked + PLACES_PER_IMPORTANT - 1) / PLACES_PER_IMPORTANT,
                        land ? land / LOCATIONS_PER_IMPORTANT : IMPORTANT_WITHOUT_COUNT);
    for (uint32_t i = 0; left && i < projector->entries.count; i++) {
        GazetteerEntry *entry = &projector->entries.items[i].entry;
        left -= !entry->key;
        entry->important = true;
    }
}

void gazetteer_project(Arena *arena, Arena *scratch, const MapFile *map, Canvas canvas,
                       Surface *surface, Diagnostics *diags) {
    Projector projector = {scratch, map, canvas, .diags = diags};
    GazetteerFile places;
    bool has_places =
        map->names.path && gazetteer_read(arena, scratch, &map->names, &places, diags);
    if (canvas.width == 0) {
        return;
    }
    add_pins(&projector);
    if (has_places) {
        add_places(&projector, &map->names, &places);
    }
    FOR_VALUES (name, projector.off_map) {
        PUSH(arena, surface->towns_off_map, name);
    }
    uint32_t count = projector.entries.count;
    if (count == 0) {
        return;
    }
    check_keys(&projector);
    qsort(projector.entries.items, count, sizeof(RankedEntry), compare_entries);
    if (map->names.importance == IMPORTANT_HIGHEST) {
        mark_the_highest(&projector);
    }
    surface->gazetteer.items = NEW_RAW(arena, GazetteerEntry, count);
    surface->gazetteer.capacity = count;
    // Pins have the first claim on a pixel, and those of the map file before the others.
    for (int claim = 2; claim >= 0; claim--) {
        for (uint32_t i = 0; i < count; i++) {
            RankedEntry *ranked = &projector.entries.items[i];
            ranked->entry.standing = i;
            if (ranked->is_of_map_file + (ranked->entry.key != NULL) == claim) {
                PUSH(arena, surface->gazetteer, ranked->entry);
            }
        }
    }
}

ValuePoints gazetteer_values(Arena *arena, Arena *scratch, const MapFile *map,
                             const GazetteerSource *source, Canvas canvas, Diagnostics *diags) {
    Projector projector = {scratch, map, canvas, .diags = diags};
    GazetteerFile places;
    if (gazetteer_read(arena, scratch, source, &places, diags) && canvas.width) {
        add_places(&projector, source, &places);
    }
    ValuePoints points = {.separator = places.separator};
    FOR_EACH (ranked, projector.entries) {
        PUSH(arena, points.list, ranked->entry);
    }
    return points;
}
