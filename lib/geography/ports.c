// Where ships put in.
#include "geography/steps.h"

#include "base/sort.h"
#include "model/adjacency.h"

// For each sea location, the pixels of all the sea that is joined to it. 0 for the others.
static int64_t *measure_bodies(Arena *arena, const Atlas *atlas) {
    const AtlasPlace *locations = atlas->places[LEVEL_LOCATION];
    uint32_t count = atlas->counts[LEVEL_LOCATION];
    uint32_t *bodies = sets_create(arena, count);
    int64_t *pixels = NEW(arena, int64_t, count);
    for (uint32_t i = 0; i < count; i++) {
        if (locations[i].kind == KIND_SEA) {
            FOR_LINKS (link, atlas->neighbors, i) {
                sets_join(bodies, i, locations[link->to].kind == KIND_SEA ? link->to : i);
            }
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        pixels[sets_find(bodies, i)] += locations[i].kind == KIND_SEA ? locations[i].pixels : 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        pixels[i] = pixels[sets_find(bodies, i)];
    }
    return pixels;
}

static uint32_t choose_sea(const Atlas *atlas, const PlacedLinks *by_hand,
                           const int64_t *body_pixels, uint32_t location) {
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

Port *ports_place(Arena *arena, const Shores *shores, const PlacedLinks *by_hand) {
    const Atlas *atlas = shores->atlas;
    const AtlasPlace *locations = atlas->places[LEVEL_LOCATION];
    uint32_t count = atlas->counts[LEVEL_LOCATION];
    Port *ports = NEW_RAW(arena, Port, count);
    Arena *scratch = arena_child(arena);
    const int64_t *body_pixels = measure_bodies(scratch, atlas);
    int64_t *least = NEW_RAW(scratch, int64_t, count);
    for (uint32_t i = 0; i < count; i++) {
        bool is_ground = kind_is_ground(locations[i].kind);
        ports[i] = (Port){.sea = is_ground ? choose_sea(atlas, by_hand, body_pixels, i) : NONE};
        least[i] = INT64_MAX;
    }
    FOR_EACH (shore, shores->list) {
        Port *port = &ports[shore->ground];
        for (uint32_t i = 0; port->sea == shore->water && i < shore->count; i++) {
            Point pixel = shores->pixels.items[shore->first + i];
            int64_t distance2 =
                canvas_distance2(atlas->owners.canvas, pixel, locations[shore->ground].center);
            if (distance2 < least[shore->ground] ||
                (distance2 == least[shore->ground] && point_compare(pixel, port->point) < 0)) {
                least[shore->ground] = distance2;
                port->point = pixel;
            }
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (ports[i].sea != NONE) {
            ports[i].point = shores_step_into(&atlas->owners, ports[i].point, ports[i].sea);
        }
    }
    arena_destroy(scratch);
    return ports;
}
