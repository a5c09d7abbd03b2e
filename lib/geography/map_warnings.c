#include "geography/map_warnings.h"

#include "base/sort.h"
#include "geography/links.h"
#include "model/adjacency.h"

enum {
    EXAMPLES = 3,
    FAR_WIDTHS = 8,   // a part is far from its area beyond this many usual locations
    SIZE_FACTOR = 20, // between a location and its neighbors
};

typedef struct {
    uint64_t gravity;
    Point at;
    const char *text;
} Finding;

typedef struct {
    Arena *arena, *scratch;
    const Atlas *atlas;
    const AtlasPlace *locations;
    uint32_t count;
    Geography *geography;
    VEC(Finding) findings; // of the sort in hand
    Where where;
    Diagnostics *diags;
} Audit;

// Names the gravest findings, and forgets all.
static void warn(Audit *audit, const char *name, const char *summary) {
    uint32_t count = audit->findings.count;
    Finding *findings = audit->findings.items;
    Text text = {.arena = audit->scratch};
    for (uint32_t i = 0; i < MIN(count, EXAMPLES); i++) {
        for (uint32_t j = i + 1; j < count; j++) {
            Finding other = findings[j];
            int lead = COMPARE(other.gravity, findings[i].gravity);
            if (lead > 0 || (lead == 0 && point_compare(other.at, findings[i].at) < 0)) {
                findings[j] = findings[i];
                findings[i] = other;
            }
        }
        text_addf(&text, "%s%s", i ? "; " : "", findings[i].text);
    }
    if (count > EXAMPLES) {
        text_addf(&text, "; and %u more, under \"warnings\" in hierarchy.json", count - EXAMPLES);
    }
    diag_warning(audit->diags, name, audit->where, "%s: %s", summary, text.bytes);
    audit->findings.count = 0;
}

// The land of one of some disjoint sets of locations.
typedef struct {
    int64_t pixels;
    uint32_t locations, largest;
} Part;

static bool outweighs(const Audit *audit, int64_t pixels, uint32_t at, int64_t other_pixels,
                      uint32_t other_at) {
    return pixels != other_pixels
               ? pixels > other_pixels
               : point_compare(audit->locations[at].center, audit->locations[other_at].center) < 0;
}

static bool part_outweighs(const Audit *audit, const Part *part, const Part *other) {
    return !other || outweighs(audit, part->pixels, part->largest, other->pixels, other->largest);
}

// By the set's own number. A set without land has no locations.
static Part *weigh_parts(const Audit *audit, uint32_t *sets) {
    Part *parts = NEW(audit->scratch, Part, audit->count);
    for (uint32_t i = 0; i < audit->count; i++) {
        const AtlasPlace *location = &audit->locations[i];
        Part *part = &parts[sets_find(sets, i)];
        if (location->kind == KIND_LAND) {
            if (!part->locations++ ||
                outweighs(audit, location->pixels, i, audit->locations[part->largest].pixels,
                          part->largest)) {
                part->largest = i;
            }
            part->pixels += location->pixels;
        }
    }
    return parts;
}

static void find_unreachable(Audit *audit) {
    uint32_t *sets = links_join(audit->scratch, audit->atlas, ~(1U << KIND_IMPASSABLE));
    for (uint32_t i = 0; i < audit->geography->straits.count; i++) {
        Strait strait = audit->geography->straits.items[i];
        if (audit->locations[strait.from].kind != KIND_IMPASSABLE &&
            audit->locations[strait.to].kind != KIND_IMPASSABLE) {
            sets_join(sets, strait.from, strait.to);
        }
    }
    const Part *parts = weigh_parts(audit, sets);
    const Part *main = NULL;
    for (const Part *part = parts; part < parts + audit->count; part++) {
        main = part->locations && part_outweighs(audit, part, main) ? part : main;
    }
    Indexes *doubts = &audit->geography->doubts[DOUBT_UNREACHABLE];
    for (uint32_t i = 0; i < audit->count; i++) {
        const AtlasPlace *location = &audit->locations[i];
        const Part *part = &parts[sets_find(sets, i)];
        if (location->kind != KIND_LAND || part == main) {
            continue;
        }
        PUSH(audit->arena, *doubts, i);
        if (part->largest == i) {
            Point at = location->center;
            const char *others =
                string_format(audit->scratch, " with %u more", part->locations - 1);
            PUSH(audit->scratch, audit->findings,
                 (Finding){(uint64_t)part->pixels, at,
                           string_format(audit->scratch, "%s at %d,%d%s", location->key, at.x, at.y,
                                         part->locations > 1 ? others : "")});
        }
    }
    if (doubts->count) {
        warn(audit, "unreachable-land",
             string_format(audit->scratch, "no way by land or water leads to %u land location%s",
                           doubts->count, doubts->count == 1 ? "" : "s"));
        diag_hint(audit->diags, "open a pass through the impassable ground, paint them impassable "
                                "too, or add a strait");
    }
}

static uint32_t area_of(const Audit *audit, uint32_t location) {
    return audit->atlas->places[LEVEL_PROVINCE][audit->locations[location].parent].parent;
}

// Ground of one area that touches, or that a strait joins. `is_inland` is set for the locations
// that touch another area's ground.
static uint32_t *join_areas(const Audit *audit, const uint32_t *areas, bool *is_inland) {
    uint32_t *sets = sets_create(audit->scratch, audit->count);
    for (uint32_t i = 0; i < audit->count; i++) {
        FOR_LINKS (link, audit->atlas->neighbors, i) {
            if (areas[link->to] == areas[i] && areas[i] != NONE) {
                sets_join(sets, i, link->to);
            } else {
                is_inland[i] |= areas[link->to] != NONE;
            }
        }
    }
    for (uint32_t i = 0; i < audit->geography->straits.count; i++) {
        Strait strait = audit->geography->straits.items[i];
        sets_join(sets, strait.from,
                  areas[strait.from] == areas[strait.to] ? strait.to : strait.from);
    }
    return sets;
}

// The part of an area that lies farthest from its largest one, of those that border other ground.
// Islands are left out, since an area of many is no fault.
static Finding farthest_exclave(const Audit *audit, const uint32_t *members, uint32_t count,
                                uint32_t *sets, const Part *parts, const bool *is_inland) {
    const Part *main = NULL;
    for (uint32_t i = 0; i < count; i++) {
        const Part *part = &parts[members[i]];
        main = part->locations && part_outweighs(audit, part, main) ? part : main;
    }
    Finding farthest = {0};
    for (uint32_t i = 0; i < count; i++) {
        const Part *part = &parts[members[i]];
        if (!part->locations || part == main || !is_inland[members[i]]) {
            continue;
        }
        Point at = audit->locations[part->largest].center;
        int64_t least = INT64_MAX;
        for (uint32_t j = 0; j < count; j++) {
            if (&parts[sets_find(sets, members[j])] == main) {
                int64_t distance2 = canvas_distance2(audit->atlas->owners.canvas, at,
                                                     audit->locations[members[j]].center);
                least = MIN(least, distance2);
            }
        }
        uint64_t distance = (uint64_t)floor_sqrt(least);
        if (distance > farthest.gravity ||
            (distance == farthest.gravity && point_compare(at, farthest.at) < 0)) {
            farthest = (Finding){distance, at, NULL};
        }
    }
    return farthest;
}

static void find_scattered(Audit *audit, int32_t usual_width) {
    uint32_t area_count = audit->atlas->counts[LEVEL_AREA];
    uint32_t *areas = NEW_RAW(audit->scratch, uint32_t, audit->count);
    for (uint32_t i = 0; i < audit->count; i++) {
        areas[i] = kind_is_ground(audit->locations[i].kind) ? area_of(audit, i) : NONE;
    }
    bool *is_inland = NEW(audit->scratch, bool, audit->count);
    uint32_t *sets = join_areas(audit, areas, is_inland);
    for (uint32_t i = 0; i < audit->count; i++) {
        is_inland[sets_find(sets, i)] |= is_inland[i];
    }
    const Part *parts = weigh_parts(audit, sets);
    Buckets members = sort_into_buckets(audit->scratch, areas, audit->count, area_count);
    Indexes *doubts = &audit->geography->doubts[DOUBT_SCATTERED];
    for (uint32_t area = 0; area < area_count; area++) {
        Finding found = farthest_exclave(audit, members.items + members.first[area],
                                         bucket_size(members, area), sets, parts, is_inland);
        if (found.gravity > (uint64_t)FAR_WIDTHS * (uint64_t)usual_width) {
            found.text = string_format(audit->scratch, "%s at %d,%d, %u pixels away",
                                       audit->atlas->places[LEVEL_AREA][area].key, found.at.x,
                                       found.at.y, (uint32_t)found.gravity);
            PUSH(audit->scratch, audit->findings, found);
            PUSH(audit->arena, *doubts, area);
        }
    }
    if (doubts->count) {
        warn(audit, "scattered-area",
             string_format(audit->scratch, "%u area%s a part among other ground, far from the rest",
                           doubts->count, doubts->count == 1 ? " has" : "s have"));
        diag_hint(audit->diags, "if a color or name was used twice, give that part one of its own");
    }
}

// Density varies over a map, so a location is held against its neighbors: it is out of size if it
// is far larger than the largest, or far smaller than the smallest.
static void find_outsized(Audit *audit) {
    Indexes *doubts = &audit->geography->doubts[DOUBT_OUTSIZED];
    for (uint32_t i = 0; i < audit->count; i++) {
        const AtlasPlace *location = &audit->locations[i];
        int64_t least = INT64_MAX;
        int64_t most = 0;
        uint32_t peers = 0;
        FOR_LINKS (link, audit->atlas->neighbors, i) {
            if (location->kind == KIND_LAND && audit->locations[link->to].kind == KIND_LAND) {
                least = MIN(least, audit->locations[link->to].pixels);
                most = MAX(most, audit->locations[link->to].pixels);
                peers++;
            }
        }
        // Beside a lone speck, it is the speck that is at fault.
        int64_t over = peers > 1 ? location->pixels / MAX(most, 1) : 0;
        int64_t under = peers ? least / MAX(location->pixels, 1) : 0;
        if (MAX(over, under) >= SIZE_FACTOR) {
            Point at = location->center;
            PUSH(audit->scratch, audit->findings,
                 (Finding){(uint64_t)MAX(over, under), at,
                           string_format(audit->scratch, "%s at %d,%d, %lld pixel%s beside %lld",
                                         location->key, at.x, at.y, (long long)location->pixels,
                                         location->pixels == 1 ? "" : "s",
                                         (long long)(over > under ? most : least))});
            PUSH(audit->arena, *doubts, i);
        }
    }
    if (doubts->count) {
        warn(audit, "outsized-location",
             string_format(audit->scratch,
                           "%u location%s %d times as large or small as all the land around",
                           doubts->count, doubts->count == 1 ? " is" : "s are", SIZE_FACTOR));
        diag_hint(audit->diags, "repaint them, or join a small one to a neighbor in \"overrides\"");
    }
}

void doubts_raise(Arena *arena, const Atlas *atlas, int32_t usual_width, Geography *geography,
                  Where where, Diagnostics *diags) {
    Audit audit = {arena,
                   arena_child(arena),
                   atlas,
                   atlas->places[LEVEL_LOCATION],
                   atlas->counts[LEVEL_LOCATION],
                   geography,
                   .where = where,
                   .diags = diags};
    find_unreachable(&audit);
    find_scattered(&audit, usual_width);
    find_outsized(&audit);
    arena_destroy(audit.scratch);
}
