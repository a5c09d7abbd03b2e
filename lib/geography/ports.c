// Where ships put in.
#include "geography/steps.h"

#include "model/adjacency.h"

// For each sea location, the pixels of all the sea that is joined to it. 0 for the others.
static uint32_t *measure_bodies(Arena *arena, const Shores *shores) {
    const Atlas *atlas = shores->atlas;
    uint32_t count = atlas->counts[LEVEL_LOCATION];
    const uint32_t *bodies = links_join(arena, atlas, shores->kinds, 1U << KIND_SEA, NULL);
    uint32_t *pixels = NEW(arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        if (shores->kinds[i] == KIND_SEA) {
            pixels[bodies[i]] += (uint32_t)atlas->places[LEVEL_LOCATION][i].pixels;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        pixels[i] = pixels[bodies[i]];
    }
    return pixels;
}

static uint32_t choose_sea(const Atlas *atlas, const PlacedLinks *by_hand,
                           const uint32_t *body_pixels, uint32_t location) {
    const AtlasPlace *locations = atlas->places[LEVEL_LOCATION];
    Link best = {NONE, 0};
    FOR_LINKS (link, atlas->neighbors, location) {
        if (body_pixels[link->to] && !is_closed(by_hand, atlas, link)) {
            int lead = best.to == NONE ? 1 : COMPARE(body_pixels[link->to], body_pixels[best.to]);
            lead = lead ? lead : COMPARE(link->sides, best.sides);
            lead =
                lead ? lead : point_compare(locations[best.to].center, locations[link->to].center);
            best = lead > 0 ? *link : best;
        }
    }
    return best.to;
}

typedef struct {
    uint32_t location, sea;
    Point center;
    int64_t distance2;
    uint64_t nearest; // its point_number(), and below that its side
} Harbor;

static void approach(Canvas canvas, const Shore *shore, Harbor *harbor) {
    for (uint32_t i = 0; i < shore->count; i++) {
        int64_t distance2 = canvas_distance2(canvas, shore_pixel(shore, i), harbor->center);
        uint64_t number = point_number(shore_pixel(shore, i)) << 2 | shore->pixels[i].side;
        bool is_nearer = (distance2 < harbor->distance2) |
                         ((distance2 == harbor->distance2) & (number < harbor->nearest));
        harbor->nearest = is_nearer ? number : harbor->nearest;
        harbor->distance2 = MIN(harbor->distance2, distance2);
    }
}

Port *ports_place(Arena *arena, const Shores *shores, const PlacedLinks *by_hand) {
    const Atlas *atlas = shores->atlas;
    Canvas canvas = atlas->owners.canvas;
    uint32_t count = atlas->counts[LEVEL_LOCATION];
    Port *ports = NEW_RAW(arena, Port, count);
    Arena *scratch = arena_child(arena);
    const uint32_t *body_pixels = measure_bodies(scratch, shores);
    bool *has_coast = NEW(scratch, bool, count);
    FOR_EACH (shore, shores->list) {
        has_coast[shore->ground] = true;
    }
    uint32_t *harbor_of = arena_nones(scratch, count);
    VEC(Harbor) harbors = {NEW_RAW(scratch, Harbor, count), 0, count};
    for (uint32_t i = 0; i < count; i++) {
        ports[i] = (Port){.sea = has_coast[i] ? choose_sea(atlas, by_hand, body_pixels, i) : NONE};
        if (ports[i].sea != NONE) {
            harbor_of[i] = harbors.count;
            PUSH(scratch, harbors,
                 (Harbor){i, ports[i].sea, atlas->places[LEVEL_LOCATION][i].center, INT64_MAX, 0});
        }
    }
    FOR_EACH (shore, shores->list) {
        __builtin_prefetch(shore[MIN(8, shore_end - shore - 1)].pixels);
        uint32_t index = harbor_of[shore->ground];
        if (index != NONE && harbors.items[index].sea == shore->water) {
            approach(canvas, shore, &harbors.items[index]);
        }
    }
    FOR_VALUES (harbor, harbors) {
        Point pixel = {(uint16_t)(harbor.nearest >> 2), (int32_t)(harbor.nearest >> 34)};
        ports[harbor.location].point = canvas_beside(canvas, pixel, harbor.nearest & 3);
    }
    arena_destroy(scratch);
    return ports;
}
