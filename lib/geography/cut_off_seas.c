// Looks for seas that a neck of ground parts from a larger one. A sea far inland is no accident,
// and neither is a bay whose mouth lies off the map.
#include "geography/steps.h"

#include "base/sort.h"

enum {
    SHORTEST_REACH = 4,  // in pixels: a neck of so many is told of on any map,
    LONGEST_REACH = 256, // and a wider one than this on none
    BAY_LOCATIONS = 4,   // a sea at the map's edge with the size of fewer usual ones is a bay
    TOLD_IN_FULL = 2,
    EXAMPLES = 3,
};

// Seas and lakes that a ship can go between. Only the seas count towards it.
typedef struct {
    int64_t pixels;
    uint32_t locations, largest;
    uint32_t rank; // 0 for the smallest
    bool at_edge, is_allowed;
} Waters;

typedef struct {
    const Waters *waters;
    uint32_t from, to; // the sea locations on its two sides
    Point start, end;  // the first pixel of ground, and the first of the other sea
    int64_t distance2;
} Neck;

typedef struct {
    Arena *arena;
    const Shores *shores;
    const AtlasPlace *locations;
    const MapFile *map;
    uint32_t *waters_of; // each sea location, or NONE
    VEC(Waters) waters;
    uint32_t *leads_to; // for each of those, the larger one beyond its neck, or itself
    uint32_t sought_by; // the one in hand
} NeckSearch;

static bool is_allowed(const NeckSearch *search, uint32_t place) {
    const Atlas *atlas = search->shores->atlas;
    bool allowed = false;
    for (Level level = 0; level <= LEVEL_AREA; place = atlas->places[level++][place].parent) {
        allowed |= map_allows(search->map, DIAG_CUT_OFF_SEA, atlas->places[level][place].key);
    }
    return allowed;
}

static void mark_edges(NeckSearch *search) {
    const RunMap *owners = &search->shores->atlas->owners;
    Canvas canvas = owners->canvas;
    for (int32_t y = 0; y < canvas.height; y++) {
        uint32_t first = runmap_row(owners, y);
        uint32_t last = runmap_row(owners, y + 1) - 1;
        bool is_whole = y == 0 || y == canvas.height - 1;
        for (uint32_t i = first; i <= last && (is_whole || !canvas.wrap);
             i = is_whole || i == last ? i + 1 : last) {
            uint32_t waters = search->waters_of[owners->runs.items[i].value];
            if (waters != NONE) {
                search->waters.items[waters].at_edge = true;
            }
        }
    }
}

// A border that was closed by hand is meant to be, and so parts nothing here.
static void find_waters(NeckSearch *search, const Geography *geography) {
    const Atlas *atlas = search->shores->atlas;
    const AtlasPlace *locations = search->locations;
    uint32_t count = atlas->counts[LEVEL_LOCATION];
    uint32_t *sets = links_join(search->arena, atlas, 1U << KIND_SEA | 1U << KIND_LAKE, NULL);
    FOR_EACH (way, geography->straits) {
        if (!kind_is_ground(locations[way->from].kind) &&
            !kind_is_ground(locations[way->to].kind)) {
            sets_join(sets, way->from, way->to);
        }
    }
    uint32_t *of_set = arena_nones(search->arena, count);
    search->waters_of = arena_nones(search->arena, count);
    search->waters.items = NEW_RAW(search->arena, Waters, count);
    for (uint32_t i = 0; i < count; i++) {
        if (locations[i].kind != KIND_SEA) {
            continue;
        }
        uint32_t *index = &of_set[sets_find(sets, i)];
        if (*index == NONE) {
            *index = search->waters.count++;
            search->waters.items[*index] = (Waters){.largest = i};
        }
        Waters *waters = &search->waters.items[search->waters_of[i] = *index];
        waters->pixels += locations[i].pixels;
        waters->locations++;
        waters->largest =
            locations[i].pixels > locations[waters->largest].pixels ? i : waters->largest;
        waters->is_allowed |= is_allowed(search, i);
    }
    mark_edges(search);
}

static bool is_beyond(const void *context, uint32_t location) {
    const NeckSearch *search = context;
    uint32_t waters = search->waters_of[location];
    return waters != NONE && search->waters.items[sets_find(search->leads_to, waters)].rank >
                                 search->waters.items[search->sought_by].rank;
}

static void narrow_down(const NeckSearch *search, const Shore *shore, Neck *neck) {
    const RunMap *owners = &search->shores->atlas->owners;
    const Point *pixels = search->shores->pixels.items + shore->first;
    int64_t reach = floor_sqrt(neck->distance2) + 1;
    if (runmap_nearest(owners, pixels[0], reach + 2 * (int64_t)shore->count, is_beyond, search)
            .run == NONE) {
        return;
    }
    for (const Point *pixel = pixels; pixel < pixels + shore->count; pixel++) {
        Nearest sea =
            runmap_nearest(owners, *pixel, floor_sqrt(neck->distance2) + 1, is_beyond, search);
        int lead = sea.run == NONE ? -1 : COMPARE(neck->distance2, sea.distance2);
        if (lead > 0 ||
            (lead == 0 && (neck->from == NONE || point_compare(*pixel, neck->start) < 0))) {
            *neck = (Neck){neck->waters, shore->water, owners->runs.items[sea.run].value,
                           *pixel,       sea.point,    sea.distance2};
        }
    }
}

typedef VEC(Neck) Necks;

// From the smallest sea up. Each hands its shores on to the sea beyond its neck, so that a row of
// seas is told of neck by neck, and not by a long way around the small ones.
static Necks find_necks(NeckSearch *search, int32_t usual_width) {
    uint32_t count = search->waters.count;
    uint64_t *sizes = NEW_RAW(search->arena, uint64_t, count);
    for (uint32_t i = 0; i < count; i++) {
        sizes[i] = (uint64_t)search->waters.items[i].pixels;
    }
    const uint32_t *order = sort_by_key(search->arena, sizes, count);
    for (uint32_t i = 0; i < count; i++) {
        search->waters.items[order[i]].rank = i;
    }
    Indexes *shores = NEW(search->arena, Indexes, count);
    for (uint32_t i = 0; i < search->shores->list.count; i++) {
        uint32_t waters = search->waters_of[search->shores->list.items[i].water];
        if (waters != NONE && waters != order[count - 1]) {
            PUSH(search->arena, shores[waters], i);
        }
    }
    search->leads_to = sets_create(search->arena, count);
    Necks necks = {0};
    for (uint32_t i = 0; i + 1 < count; i++) {
        const Waters *waters = &search->waters.items[search->sought_by = order[i]];
        int64_t reach = MAX(MAX(usual_width, floor_sqrt(waters->pixels) / 2), SHORTEST_REACH);
        reach = MIN(reach, LONGEST_REACH);
        if (waters->at_edge &&
            waters->pixels < BAY_LOCATIONS * (int64_t)usual_width * usual_width) {
            reach = SHORTEST_REACH;
        }
        Neck neck = {waters, NONE, .distance2 = reach * reach};
        FOR_VALUES (shore, shores[order[i]]) {
            narrow_down(search, &search->shores->list.items[shore], &neck);
        }
        if (neck.from == NONE) {
            continue;
        }
        uint32_t beyond = sets_find(search->leads_to, search->waters_of[neck.to]);
        search->leads_to[order[i]] = beyond;
        FOR_VALUES (shore, shores[order[i]]) {
            PUSH(search->arena, shores[beyond], shore);
        }
        if (!waters->is_allowed) {
            PUSH(search->arena, necks, neck);
        }
    }
    return necks;
}

static Point middle_of(Canvas canvas, const Neck *neck) {
    int32_t dx = canvas_dx(canvas, neck->start.x, neck->end.x);
    return (Point){canvas_column(canvas, neck->start.x + dx / 2),
                   neck->start.y + (neck->end.y - neck->start.y) / 2};
}

// Of a pixel's middle, with decimals enough to fall into that pixel again.
static const char *coordinates_of(Arena *arena, const MapFile *map, Canvas canvas, Point pixel) {
    Bounds bounds = map->bounds;
    double top = projection_northing(map->projection, bounds.north);
    double bottom = projection_northing(map->projection, bounds.south);
    double step = (bounds.east - bounds.west) / canvas.width;
    double x = bounds.west + (pixel.x + 0.5) * step;
    double y = projection_latitude(map->projection,
                                   top + (pixel.y + 0.5) * (bottom - top) / canvas.height);
    step = MIN(step, (bounds.north - bounds.south) / canvas.height);
    int decimals = 0;
    while (step < 20 && decimals < 9) {
        step *= 10;
        decimals++;
    }
    return string_format(arena, "[%.*f, %.*f]", decimals, x, decimals, y);
}

static void warn_of_one(const NeckSearch *search, const Neck *neck, Diagnostics *diags) {
    const RunMap *owners = &search->shores->atlas->owners;
    const MapFile *map = search->map;
    const char *key = search->locations[neck->waters->largest].key;
    uint32_t others = neck->waters->locations - 1;
    uint32_t width = (uint32_t)floor_sqrt(neck->distance2);
    Point at = middle_of(owners->canvas, neck);
    diag_warning(
        diags, DIAG_CUT_OFF_SEA, (Where){.file = map->path},
        "the sea of %s%s is cut off from a larger one by a neck of %u pixel%s at %d,%d", key,
        others ? string_format(search->arena, " and %u more location%s", others, plural(others))
               : "",
        width, plural(width), at.x, at.y);
    diag_at(diags, at);
    diag_about(diags, key);
    const char *channel = "";
    if (map->has_bounds) {
        Point from = shores_step_into(owners, neck->start, neck->from);
        Point to = {from.x + canvas_dx(owners->canvas, from.x, neck->end.x), neck->end.y};
        channel = string_format(search->arena,
                                "add a GeoJSON layer with \"kind\": \"sea\", \"width\": 1 and a "
                                "line from %s to %s, or ",
                                coordinates_of(search->arena, map, owners->canvas, from),
                                coordinates_of(search->arena, map, owners->canvas, to));
    }
    diag_hint(diags,
              "%spaint the neck as sea, or run mapc edit link %s %s canal; if it is meant, "
              "\"allow\" this warning for %s",
              channel, search->locations[neck->from].key, search->locations[neck->to].key, key);
}

static void warn_of_rest(const NeckSearch *search, Necks necks, Diagnostics *diags) {
    Text text = {.arena = search->arena};
    for (uint32_t i = 0; i < MIN(necks.count, EXAMPLES); i++) {
        const Neck *neck = &necks.items[necks.count - 1 - i];
        Point at = middle_of(search->shores->atlas->owners.canvas, neck);
        text_addf(&text, "%s%s by a neck at %d,%d", i ? "; " : "",
                  search->locations[neck->waters->largest].key, at.x, at.y);
    }
    if (necks.count > EXAMPLES) {
        text_addf(&text, "; and %u more", necks.count - EXAMPLES);
    }
    diag_warning(diags, DIAG_CUT_OFF_SEA, (Where){.file = search->map->path},
                 "%u smaller seas are cut off too: %s", necks.count, text.bytes);
    diag_at(diags, middle_of(search->shores->atlas->owners.canvas, &necks.items[necks.count - 1]));
    diag_hint(diags, "open them, make them lakes with mapc edit kind, or \"allow\" this warning");
}

void cut_off_seas_warn(Arena *scratch, const Shores *shores, const MapFile *map,
                       Geography *geography, int32_t usual_width, Diagnostics *diags) {
    NeckSearch search = {scratch, shores, shores->atlas->places[LEVEL_LOCATION], .map = map};
    find_waters(&search, geography);
    Necks necks = find_necks(&search, usual_width);
    for (uint32_t i = necks.count; i-- > 0;) { // the largest sea first
        const Neck *neck = &necks.items[i];
        PUSH(diags->arena, geography->to_review,
             (PlaceWarning){DIAG_CUT_OFF_SEA, LEVEL_LOCATION, neck->waters->largest,
                            middle_of(shores->atlas->owners.canvas, neck)});
    }
    uint32_t in_full = necks.count <= TOLD_IN_FULL + 1 ? necks.count : TOLD_IN_FULL;
    for (uint32_t i = 0; i < in_full; i++) {
        warn_of_one(&search, &necks.items[--necks.count], diags);
    }
    if (necks.count) {
        warn_of_rest(&search, necks, diags);
    }
}
