#include "source/gazetteer/gazetteer_project.h"

#include "base/table.h"
#include "source/gazetteer/gazetteer_read.h"
#include "source/text/capped_diags.h"
#include "source/text/names.h"
#include "source/vectors/projection.h"

#include <stdlib.h>

// Unless the map file says which places are important: one in ten, but so few that the count of
// land locations still holds.
enum { PLACES_PER_IMPORTANT = 10, LOCATIONS_PER_IMPORTANT = 20, IMPORTANT_WITHOUT_COUNT = 50 };

typedef struct {
    GazetteerEntry landmark;
    bool has_rank;
    double rank; // the greater the better
} Entry;

typedef struct {
    Arena *scratch;
    const MapFile *map;
    Canvas canvas;
    VEC(Entry) entries;
    Diagnostics *diags;
} Lister;

static int compare_entries(const void *left, const void *right) {
    const Entry *a = left;
    const Entry *b = right;
    int order = COMPARE(!a->landmark.key, !b->landmark.key);
    order = order ? order : COMPARE(b->has_rank, a->has_rank);
    order = order ? order : COMPARE(b->rank, a->rank);
    order = order ? order : name_compare(a->landmark.name, b->landmark.name);
    order = order ? order : point_compare(a->landmark.point, b->landmark.point);
    order = order ? order : name_compare(a->landmark.key, b->landmark.key);
    return order ? order : COMPARE(b->landmark.important, a->landmark.important);
}

static bool pixel_at(Canvas canvas, Position at, Point *pixel) {
    if (at.x < 0 || at.y < 0 || at.x >= canvas.width || at.y >= canvas.height) {
        return false;
    }
    *pixel = (Point){(int32_t)at.x, (int32_t)at.y};
    return true;
}

static void report_lost_pin(const Lister *lister, const char *key, Position at, Where where) {
    diag_error(lister->diags, "pin-off-map", where, "%s is pinned at %.9g,%.9g, off the map", key,
               at.x, at.y);
    diag_hint(lister->diags,
              "move or remove it: pixels run from 0,0 at the top left to %d,%d, and coordinates "
              "put longitude first",
              lister->canvas.width - 1, lister->canvas.height - 1);
}

static void add_pins(Lister *lister) {
    View view = view_create(lister->map, lister->canvas, NO_EXTENT);
    for (uint32_t i = 0; i < lister->map->pins.count; i++) {
        const Pin *pin = &lister->map->pins.items[i];
        Position at = {pin->at[0], pin->at[1]};
        GazetteerEntry landmark = {
            .name = pin->name, .key = pin->key, .important = true, .where = pin->where};
        if (pin->in_pixels ? pixel_at(lister->canvas, at, &landmark.point)
                           : view_pixel(&view, at, &landmark.point)) {
            PUSH(lister->scratch, lister->entries, (Entry){landmark, true, DBL_MAX});
        } else {
            report_lost_pin(lister, pin->key, at, pin->where);
        }
    }
}

static Entry entry_of(const GazetteerSource *source, const Place *place, Point point) {
    double sign = source->invert ? -1 : 1;
    double rank = place->has_rank ? sign * place->rank : 0;
    bool important = place->key || place->marked || source->importance == IMPORTANT_ALL ||
                     (source->importance == IMPORTANT_BY_RANK && place->has_rank &&
                      rank >= sign * source->least_rank);
    return (Entry){
        {point, place->name, place->key, important, place->where}, place->has_rank, rank};
}

static void add_places(Lister *lister, const Places *places) {
    const GazetteerSource *source = &lister->map->names;
    if (!places->in_pixels && !lister->map->has_bounds) {
        diag_error(lister->diags, "missing-field", source->where,
                   "longitudes and latitudes need the map's \"bounds\"");
        diag_hint(lister->diags, "add [west, south, east, north], or give the places in pixels, "
                                 "in the columns x and y");
        return;
    }
    Bounds extent = NO_EXTENT;
    for (uint32_t i = 0; i < places->list.count; i++) {
        extent = extent_with_ring(extent, (Ring){&places->list.items[i].at, 1, false});
    }
    View view = view_create(lister->map, lister->canvas, extent);
    uint32_t before = lister->entries.count;
    for (uint32_t i = 0; i < places->list.count; i++) {
        const Place *place = &places->list.items[i];
        Point point;
        if (places->in_pixels ? pixel_at(lister->canvas, place->at, &point)
                              : view_pixel(&view, place->at, &point)) {
            PUSH(lister->scratch, lister->entries, entry_of(source, place, point));
        }
    }
    uint32_t lost = places->list.count - (lister->entries.count - before);
    if (!places->in_pixels) {
        view_check_extent(&view, extent, lost < places->list.count, "places", source->path,
                          source->where, lister->diags);
    } else if (lost) {
        diag_warning(lister->diags, "places-off-map", source->where,
                     "%s has %u place%s off the map's %d x %d pixels", source->path, lost,
                     plural(lost), lister->canvas.width, lister->canvas.height);
        diag_hint(lister->diags, "x and y are pixels; for degrees, call the columns longitude and "
                                 "latitude");
    }
}

static void check_keys(const Lister *lister) {
    Table keys = {.arena = lister->scratch};
    Diagnostics found = {.arena = lister->scratch};
    for (uint32_t i = 0; i < lister->entries.count; i++) {
        const GazetteerEntry *one = &lister->entries.items[i].landmark;
        uint32_t first = one->key ? table_add(&keys, slice_of(one->key), i) : i;
        if (first != i) {
            Where other = lister->entries.items[first].landmark.where;
            diag_error(&found, "repeated-key", one->where, "the key %s is already pinned on %s",
                       one->key, where_from(lister->scratch, one->where, other));
            diag_hint(&found, "give one of the two another key");
        }
    }
    diag_append_capped(&found, lister->map->path, "repeated keys", lister->diags);
}

// The entries are in order.
static void mark_the_highest(Lister *lister) {
    uint32_t ranked = 0;
    for (uint32_t i = 0; i < lister->entries.count; i++) {
        ranked += lister->entries.items[i].has_rank && !lister->entries.items[i].landmark.key;
    }
    uint32_t land = lister->map->counts[KIND_LAND];
    uint32_t left = MIN((ranked + PLACES_PER_IMPORTANT - 1) / PLACES_PER_IMPORTANT,
                        land ? land / LOCATIONS_PER_IMPORTANT : IMPORTANT_WITHOUT_COUNT);
    for (uint32_t i = 0; left && i < lister->entries.count; i++) {
        GazetteerEntry *landmark = &lister->entries.items[i].landmark;
        left -= !landmark->key;
        landmark->important = true;
    }
}

void landmarks_load(Arena *arena, Arena *scratch, const MapFile *map, Canvas canvas,
                    Surface *surface, Diagnostics *diags) {
    Lister lister = {scratch, map, canvas, .diags = diags};
    Places places;
    bool has_places = map->names.path && places_read(arena, scratch, &map->names, &places, diags);
    if (canvas.width == 0) {
        return;
    }
    add_pins(&lister);
    if (has_places) {
        add_places(&lister, &places);
    }
    uint32_t count = lister.entries.count;
    if (count == 0) {
        return;
    }
    check_keys(&lister);
    qsort(lister.entries.items, count, sizeof(Entry), compare_entries);
    if (map->names.importance == IMPORTANT_HIGHEST) {
        mark_the_highest(&lister);
    }
    surface->gazetteer.items = NEW_RAW(arena, GazetteerEntry, count);
    surface->gazetteer.count = surface->gazetteer.capacity = count;
    for (uint32_t i = 0; i < count; i++) {
        surface->gazetteer.items[i] = lister.entries.items[i].landmark;
    }
}
