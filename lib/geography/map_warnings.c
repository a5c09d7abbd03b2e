// Looks for what would break a game.
#include "geography/steps.h"

#include "base/grid.h"
#include "base/sort.h"
#include "geography/allowances.h"
#include "model/adjacency.h"

enum {
    EXAMPLES = 3,     // fit on a line; hierarchy.json has them all
    FAR_WIDTHS = 8,   // usual locations from a part to its area: further than an ordinary exclave
    SIZE_FACTOR = 20, // between a location and its neighbors: more than a density picture explains
};

typedef struct {
    uint64_t extent;
    Point at;
    const char *text;
} Example;

typedef struct {
    Arena *arena, *scratch;
    const Atlas *atlas;
    const AtlasPlace *locations;
    uint32_t count;
    const uint8_t *kinds;
    uint32_t *land; // the pixels of each location, or 0 if it is of another kind
    Geography *geography;
    VEC(Example) examples; // of the sort in hand
    const MapFile *map;
    Diagnostics *diags;
} WarningSearch;

// Names the largest examples, and forgets all.
static void warn(WarningSearch *search, DiagId id, const char *summary) {
    uint32_t count = search->examples.count;
    Example *examples = search->examples.items;
    Text text = {.arena = search->scratch};
    for (uint32_t i = 0; i < MIN(count, EXAMPLES); i++) {
        for (uint32_t j = i + 1; j < count; j++) {
            Example other = examples[j];
            int lead = COMPARE(other.extent, examples[i].extent);
            if (lead > 0 || (lead == 0 && point_compare(other.at, examples[i].at) < 0)) {
                examples[j] = examples[i];
                examples[i] = other;
            }
        }
        text_addf(&text, "%s%s", i ? "; " : "", examples[i].text);
    }
    if (count > EXAMPLES) {
        text_addf(&text, "; and %u more, under \"warnings\" in hierarchy.json", count - EXAMPLES);
    }
    diag_warning(search->diags, id, (Where){.file = search->map->path}, "%s: %s", summary,
                 text.bytes);
    diag_at(search->diags, examples[0].at);
    search->examples.count = 0;
}

static void note_for_review(WarningSearch *search, DiagId id, Level level, uint32_t place,
                            Point at) {
    PUSH(search->arena, search->geography->to_review, (PlaceWarning){id, level, place, at});
}

// The land of one of some disjoint sets of locations.
typedef struct {
    uint32_t pixels, locations, largest;
} Part;

static bool outweighs(const WarningSearch *search, int64_t pixels, uint32_t at,
                      int64_t other_pixels, uint32_t other_at) {
    return pixels != other_pixels ? pixels > other_pixels
                                  : point_compare(search->locations[at].center,
                                                  search->locations[other_at].center) < 0;
}

static bool part_outweighs(const WarningSearch *search, const Part *part, const Part *other) {
    return !other || outweighs(search, part->pixels, part->largest, other->pixels, other->largest);
}

// By the set's own number. A set without land has no locations.
static Part *weigh_parts(const WarningSearch *search, uint32_t *sets) {
    Part *parts = NEW(search->scratch, Part, search->count);
    for (uint32_t i = 0; i < search->count; i++) {
        if (search->kinds[i] == KIND_LAND) {
            Part *part = &parts[sets_find(sets, i)];
            if (!part->locations++ ||
                outweighs(search, search->land[i], i, search->land[part->largest], part->largest)) {
                part->largest = i;
            }
            part->pixels += search->land[i];
        }
    }
    return parts;
}

static void find_unreachable(WarningSearch *search, const PlacedLinks *by_hand) {
    uint32_t *sets = links_join(search->scratch, search->atlas, search->kinds,
                                ~(1U << KIND_IMPASSABLE), by_hand);
    FOR_EACH (strait, search->geography->straits) {
        if (search->kinds[strait->from] != KIND_IMPASSABLE &&
            search->kinds[strait->to] != KIND_IMPASSABLE) {
            sets_join(sets, strait->from, strait->to);
        }
    }
    const Part *parts = weigh_parts(search, sets);
    const Part *main = NULL;
    for (const Part *part = parts; part < parts + search->count; part++) {
        main = part->locations && part_outweighs(search, part, main) ? part : main;
    }
    bool *is_allowed = NEW(search->scratch, bool, search->count);
    Allowances allowances = allowances_of(search->scratch, search->map, DIAG_UNREACHABLE_LAND);
    for (uint32_t i = 0; allowances.any && i < search->count; i++) {
        const Part *part = &parts[sets_find(sets, i)];
        is_allowed[part - parts] |=
            part != main && allowances_cover(&allowances, search->locations[i].key);
    }
    uint32_t told = 0;
    Indexes *warned = &search->geography->warned[MAP_WARNING_UNREACHABLE];
    for (uint32_t i = 0; i < search->count; i++) {
        const AtlasPlace *location = &search->locations[i];
        const Part *part = &parts[sets_find(sets, i)];
        if (search->kinds[i] != KIND_LAND || part == main) {
            continue;
        }
        PUSH(search->arena, *warned, i);
        if (is_allowed[part - parts]) {
            continue;
        }
        note_for_review(search, DIAG_UNREACHABLE_LAND, LEVEL_LOCATION, i, location->center);
        if (part->largest == i) {
            told += part->locations;
            Point at = location->center;
            const char *others =
                string_format(search->scratch, " with %u more", part->locations - 1);
            PUSH(search->scratch, search->examples,
                 (Example){(uint64_t)part->pixels, at,
                           string_format(search->scratch, "%s at %d,%d%s", location->key, at.x,
                                         at.y, part->locations > 1 ? others : "")});
        }
    }
    if (told) {
        warn(search, DIAG_UNREACHABLE_LAND,
             string_format(search->scratch, "no way by land or water leads to %u land location%s",
                           told, plural(told)));
        diag_hint(search->diags, "open a pass through the impassable ground, paint them impassable "
                                 "too, or add a way with mapc edit link");
    }
}

// Ground of one area that touches, or that a strait joins. `is_inland` is set for the locations
// that touch another area's ground.
static uint32_t *join_areas(const WarningSearch *search, const uint32_t *areas, bool *is_inland) {
    uint32_t *sets = sets_create(search->scratch, search->count);
    for (uint32_t i = 0; i < search->count; i++) {
        if (areas[i] == NONE) {
            continue;
        }
        FOR_LINKS (link, search->atlas->neighbors, i) {
            is_inland[i] |= (areas[link->to] != areas[i]) & (areas[link->to] != NONE);
            if ((areas[link->to] == areas[i]) & (link->to < i)) {
                sets_join(sets, i, link->to);
            }
        }
    }
    FOR_EACH (strait, search->geography->straits) {
        sets_join(sets, strait->from,
                  areas[strait->from] == areas[strait->to] ? strait->to : strait->from);
    }
    return sets;
}

// The centers of the `members` that are in one set.
static Grid file_centers(const WarningSearch *search, const uint32_t *members, uint32_t count,
                         uint32_t *sets, uint32_t set) {
    Point first = search->locations[set].center;
    Box box = {first.x, first.y, first.x + 1, first.y + 1};
    for (uint32_t i = 0; i < count; i++) {
        Point at = search->locations[members[i]].center;
        box = box_union(box, (Box){at.x, at.y, at.x + 1, at.y + 1});
    }
    Grid grid = grid_create(search->scratch, search->atlas->owners.canvas, box, count / 4);
    for (uint32_t i = 0; i < count; i++) {
        if (sets_find(sets, members[i]) == set) {
            grid_add(&grid, search->locations[members[i]].center, members[i]);
        }
    }
    return grid;
}

// The part of an area that lies farthest from its largest one, of those that border other ground.
// Islands are left out, since an area of many is no fault.
static Example farthest_exclave(const WarningSearch *search, const uint32_t *members,
                                uint32_t count, uint32_t *sets, const Part *parts,
                                const bool *is_inland) {
    const Part *main = NULL;
    for (uint32_t i = 0; i < count; i++) {
        const Part *part = &parts[members[i]];
        main = part->locations && part_outweighs(search, part, main) ? part : main;
    }
    Example farthest = {0};
    Grid grid = {0};
    for (uint32_t i = 0; i < count; i++) {
        const Part *part = &parts[members[i]];
        if (!part->locations || part == main || !is_inland[members[i]]) {
            continue;
        }
        Point at = search->locations[part->largest].center;
        if (!grid.count) {
            grid = file_centers(search, members, count, sets, (uint32_t)(main - parts));
        }
        uint32_t nearest = grid_nearest(&grid, at, INT64_MAX, NULL, NULL);
        int64_t least = canvas_distance2(grid.canvas, at, search->locations[nearest].center);
        uint64_t distance = (uint64_t)floor_sqrt(least);
        if (distance > farthest.extent ||
            (distance == farthest.extent && point_compare(at, farthest.at) < 0)) {
            farthest = (Example){distance, at, NULL};
        }
    }
    return farthest;
}

static void find_scattered(WarningSearch *search, int32_t usual_width) {
    uint32_t area_count = search->atlas->counts[LEVEL_AREA];
    uint32_t *of_province =
        NEW_RAW(search->scratch, uint32_t, search->atlas->counts[LEVEL_PROVINCE]);
    for (uint32_t i = 0; i < search->atlas->counts[LEVEL_PROVINCE]; i++) {
        of_province[i] = search->atlas->places[LEVEL_PROVINCE][i].parent;
    }
    uint32_t *areas = NEW_RAW(search->scratch, uint32_t, search->count);
    for (uint32_t i = 0; i < search->count; i++) {
        areas[i] =
            kind_is_ground(search->kinds[i]) ? of_province[search->locations[i].parent] : NONE;
    }
    Allowances allowances = allowances_of(search->scratch, search->map, DIAG_SCATTERED_AREA);
    bool *is_inland = NEW(search->scratch, bool, search->count);
    uint32_t *sets = join_areas(search, areas, is_inland);
    for (uint32_t i = 0; i < search->count; i++) {
        is_inland[sets_find(sets, i)] |= is_inland[i];
    }
    const Part *parts = weigh_parts(search, sets);
    Buckets members = sort_into_buckets(search->scratch, areas, search->count, area_count);
    Indexes *warned = &search->geography->warned[MAP_WARNING_SCATTERED];
    for (uint32_t area = 0; area < area_count; area++) {
        Example found = farthest_exclave(search, members.items + members.first[area],
                                         bucket_size(members, area), sets, parts, is_inland);
        if (found.extent <= (uint64_t)FAR_WIDTHS * (uint64_t)usual_width) {
            continue;
        }
        const char *key = search->atlas->places[LEVEL_AREA][area].key;
        PUSH(search->arena, *warned, area);
        if (!allowances_cover(&allowances, key)) {
            note_for_review(search, DIAG_SCATTERED_AREA, LEVEL_AREA, area, found.at);
            found.text = string_format(search->scratch, "%s at %d,%d, %u pixels away", key,
                                       found.at.x, found.at.y, (uint32_t)found.extent);
            PUSH(search->scratch, search->examples, found);
        }
    }
    uint32_t told = search->examples.count;
    if (told) {
        warn(search, DIAG_SCATTERED_AREA,
             string_format(search->scratch,
                           "%u area%s a part among other ground, far from the rest", told,
                           told == 1 ? " has" : "s have"));
        diag_hint(search->diags,
                  "if a color or name was used twice, give that part one of its own");
    }
}

// Density varies over a map, so a location is held against its neighbors: it is out of size if it
// is far larger than the largest, or far smaller than the smallest.
static void find_outsized(WarningSearch *search) {
    Indexes *warned = &search->geography->warned[MAP_WARNING_OUTSIZED];
    Allowances allowances = allowances_of(search->scratch, search->map, DIAG_OUTSIZED_LOCATION);
    for (uint32_t i = 0; i < search->count; i++) {
        if (search->kinds[i] != KIND_LAND) {
            continue;
        }
        uint32_t least = UINT32_MAX;
        uint32_t most = 0;
        uint32_t peers = 0;
        FOR_LINKS (link, search->atlas->neighbors, i) {
            uint32_t is_peer = search->kinds[link->to] == KIND_LAND;
            least = MIN(least, search->land[link->to] | (is_peer - 1));
            most = MAX(most, search->land[link->to]);
            peers += is_peer;
        }
        // Beside a lone speck, it is the speck that is at fault.
        uint32_t over = peers > 1 ? search->land[i] / MAX(most, 1) : 0;
        uint32_t under = peers ? least / MAX(search->land[i], 1) : 0;
        if (MAX(over, under) < SIZE_FACTOR) {
            continue;
        }
        const AtlasPlace *location = &search->locations[i];
        PUSH(search->arena, *warned, i);
        if (!allowances_cover(&allowances, location->key)) {
            Point at = location->center;
            note_for_review(search, DIAG_OUTSIZED_LOCATION, LEVEL_LOCATION, i, at);
            PUSH(search->scratch, search->examples,
                 (Example){(uint64_t)MAX(over, under), at,
                           string_format(search->scratch, "%s at %d,%d, %lld pixel%s beside %lld",
                                         location->key, at.x, at.y, (long long)location->pixels,
                                         plural((uint64_t)location->pixels),
                                         (long long)(over > under ? most : least))});
        }
    }
    uint32_t told = search->examples.count;
    if (told) {
        warn(search, DIAG_OUTSIZED_LOCATION,
             string_format(search->scratch,
                           "%u location%s %d times as large or small as all the land around", told,
                           told == 1 ? " is" : "s are", SIZE_FACTOR));
        diag_hint(
            search->diags,
            "change them in the sources, or join a small one to a neighbor with mapc edit join");
    }
}

void map_warnings_find(Arena *arena, const Atlas *atlas, const MapFile *map, int32_t usual_width,
                       const PlacedLinks *by_hand, Geography *geography, Diagnostics *diags) {
    WarningSearch search = {arena,
                            arena_child(arena),
                            atlas,
                            atlas->places[LEVEL_LOCATION],
                            atlas->counts[LEVEL_LOCATION],
                            .geography = geography,
                            .map = map,
                            .diags = diags};
    search.kinds = kinds_of_locations(search.scratch, atlas);
    search.land = NEW_RAW(search.scratch, uint32_t, search.count);
    for (uint32_t i = 0; i < search.count; i++) {
        search.land[i] = search.kinds[i] == KIND_LAND ? (uint32_t)search.locations[i].pixels : 0;
    }
    find_unreachable(&search, by_hand);
    find_scattered(&search, usual_width);
    find_outsized(&search);
    geography->has_warnings = true;
    arena_destroy(search.scratch);
}
