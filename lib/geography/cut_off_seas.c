// Looks for seas that a neck of ground parts from a larger one. A sea far inland is no accident,
// and neither is a bay whose mouth lies off the map.
#include "geography/steps.h"

#include "base/sort.h"
#include "geography/allowances.h"
#include "geography/necks.h"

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
    bool at_edge, is_allowed;
} Waters;

typedef struct {
    Arena *arena;
    const Shores *shores;
    const AtlasPlace *locations;
    const MapFile *map;
    uint32_t *waters_of; // each location, or NONE
    VEC(Waters) waters;  // from the smallest up
} SeaSearch;

static bool is_allowed(const Atlas *atlas, const Allowances *allowances, uint32_t place) {
    bool allowed = false;
    for (Level level = 0; level <= LEVEL_AREA; place = atlas->places[level++][place].parent) {
        allowed |= allowances_cover(allowances, atlas->places[level][place].key);
    }
    return allowed;
}

static void mark_edges(SeaSearch *search) {
    const RunMap *owners = &search->shores->atlas->owners;
    Canvas canvas = owners->canvas;
    for (int32_t y = 0; y < canvas.height; y++) {
        uint32_t first = runmap_row(owners, y);
        uint32_t last = runmap_row(owners, y + 1) - 1;
        bool is_whole = y == 0 || y == canvas.height - 1;
        for (uint32_t i = first; i <= last && (is_whole || !canvas.wrap);
             i = is_whole || i == last ? i + 1 : last) {
            uint32_t location = owners->runs.items[i].value;
            if (search->shores->kinds[location] == KIND_SEA) {
                search->waters.items[search->waters_of[location]].at_edge = true;
            }
        }
    }
}

static void order_waters(SeaSearch *search, uint32_t *sets, const uint32_t *of_set) {
    uint32_t count = search->waters.count;
    uint64_t *sizes = NEW_RAW(search->arena, uint64_t, count);
    for (uint32_t i = 0; i < count; i++) {
        sizes[i] = (uint64_t)search->waters.items[i].pixels;
    }
    const uint32_t *order = sort_by_key(search->arena, sizes, count);
    uint32_t *ranks = NEW_RAW(search->arena, uint32_t, count);
    Waters *sorted = NEW_RAW(search->arena, Waters, count);
    for (uint32_t i = 0; i < count; i++) {
        ranks[order[i]] = i;
        sorted[i] = search->waters.items[order[i]];
    }
    search->waters.items = sorted;
    uint32_t locations = search->shores->atlas->counts[LEVEL_LOCATION];
    search->waters_of = NEW_RAW(search->arena, uint32_t, locations);
    for (uint32_t i = 0; i < locations; i++) {
        uint32_t index = of_set[sets_find(sets, i)];
        search->waters_of[i] = index == NONE ? NONE : ranks[index];
    }
}

// A border that was closed by hand is meant to be, and so parts nothing here.
static void find_waters(SeaSearch *search, Straits straits) {
    const Atlas *atlas = search->shores->atlas;
    const AtlasPlace *locations = search->locations;
    uint32_t count = atlas->counts[LEVEL_LOCATION];
    const uint8_t *kinds = search->shores->kinds;
    uint32_t *sets =
        links_join(search->arena, atlas, kinds, 1U << KIND_SEA | 1U << KIND_LAKE, NULL);
    FOR_EACH (way, straits) {
        if (!kind_is_ground(kinds[way->from]) && !kind_is_ground(kinds[way->to])) {
            sets_join(sets, way->from, way->to);
        }
    }
    uint32_t *of_set = arena_nones(search->arena, count);
    Allowances allowances = allowances_of(search->arena, search->map, DIAG_CUT_OFF_SEA);
    search->waters.items = NEW_RAW(search->arena, Waters, count);
    for (uint32_t i = 0; i < count; i++) {
        if (kinds[i] != KIND_SEA) {
            continue;
        }
        uint32_t *index = &of_set[sets_find(sets, i)];
        if (*index == NONE) {
            *index = search->waters.count++;
            search->waters.items[*index] = (Waters){.largest = i};
        }
        Waters *waters = &search->waters.items[*index];
        waters->pixels += locations[i].pixels;
        waters->locations++;
        waters->largest =
            locations[i].pixels > locations[waters->largest].pixels ? i : waters->largest;
        waters->is_allowed |= allowances.any && is_allowed(atlas, &allowances, i);
    }
    order_waters(search, sets, of_set);
    mark_edges(search);
}

static int32_t reach_of(const Waters *waters, int32_t usual_width) {
    if (waters->at_edge && waters->pixels < BAY_LOCATIONS * (int64_t)usual_width * usual_width) {
        return SHORTEST_REACH;
    }
    int64_t reach = MAX(MAX(usual_width, floor_sqrt(waters->pixels) / 2), SHORTEST_REACH);
    return (int32_t)MIN(reach, LONGEST_REACH);
}

// Those that the map file does not allow, from the smallest sea up.
static Necks find_necks(const SeaSearch *search, int32_t usual_width) {
    int32_t *reaches = NEW_RAW(search->arena, int32_t, search->waters.count);
    for (uint32_t i = 0; i < search->waters.count; i++) {
        reaches[i] = reach_of(&search->waters.items[i], usual_width);
    }
    Necks all =
        necks_find(search->arena, search->shores, search->waters_of, reaches, search->waters.count);
    Necks necks = {0};
    FOR_VALUES (neck, all) {
        if (!search->waters.items[neck.sea].is_allowed) {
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

static void warn_of_one(const SeaSearch *search, const Neck *neck, Diagnostics *diags) {
    const RunMap *owners = &search->shores->atlas->owners;
    const MapFile *map = search->map;
    const char *key = search->locations[search->waters.items[neck->sea].largest].key;
    uint32_t others = search->waters.items[neck->sea].locations - 1;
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

static void warn_of_rest(const SeaSearch *search, Necks necks, Diagnostics *diags) {
    Text text = {.arena = search->arena};
    for (uint32_t i = 0; i < MIN(necks.count, EXAMPLES); i++) {
        const Neck *neck = &necks.items[necks.count - 1 - i];
        Point at = middle_of(search->shores->atlas->owners.canvas, neck);
        text_addf(&text, "%s%s by a neck at %d,%d", i ? "; " : "",
                  search->locations[search->waters.items[neck->sea].largest].key, at.x, at.y);
    }
    if (necks.count > EXAMPLES) {
        text_addf(&text, "; and %u more", necks.count - EXAMPLES);
    }
    diag_warning(diags, DIAG_CUT_OFF_SEA, (Where){.file = search->map->path},
                 "%u smaller seas are cut off too: %s", necks.count, text.bytes);
    diag_at(diags, middle_of(search->shores->atlas->owners.canvas, &necks.items[necks.count - 1]));
    diag_hint(diags, "open them, make them lakes with mapc edit kind, or \"allow\" this warning");
}

PlaceWarnings cut_off_seas_warn(Arena *scratch, const Shores *shores, const MapFile *map,
                                Straits straits, int32_t usual_width, Diagnostics *diags) {
    SeaSearch search = {scratch, shores, shores->atlas->places[LEVEL_LOCATION], .map = map};
    find_waters(&search, straits);
    PlaceWarnings to_review = {0};
    Necks necks = find_necks(&search, usual_width);
    for (uint32_t i = necks.count; i-- > 0;) { // the largest sea first
        const Neck *neck = &necks.items[i];
        PUSH(diags->arena, to_review,
             (PlaceWarning){DIAG_CUT_OFF_SEA, LEVEL_LOCATION,
                            search.waters.items[neck->sea].largest,
                            middle_of(shores->atlas->owners.canvas, neck)});
    }
    uint32_t in_full = necks.count <= TOLD_IN_FULL + 1 ? necks.count : TOLD_IN_FULL;
    for (uint32_t i = 0; i < in_full; i++) {
        warn_of_one(&search, &necks.items[--necks.count], diags);
    }
    if (necks.count) {
        warn_of_rest(&search, necks, diags);
    }
    return to_review;
}
