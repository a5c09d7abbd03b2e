// What sort of step leads from each location to each of its neighbors.
#include "geography/steps.h"

#include "base/sort.h"
#include "model/adjacency.h"

uint32_t *links_join(Arena *arena, const Atlas *atlas, uint32_t kinds, const PlacedLinks *by_hand) {
    const AtlasPlace *locations = atlas->places[LEVEL_LOCATION];
    uint32_t *sets = sets_create(arena, atlas->counts[LEVEL_LOCATION]);
    for (uint32_t i = 0; i < atlas->counts[LEVEL_LOCATION]; i++) {
        if (kinds >> locations[i].kind & 1) {
            FOR_LINKS (link, atlas->neighbors, i) {
                if (link->to < i && kinds >> locations[link->to].kind & 1 &&
                    !(by_hand && is_closed(by_hand, atlas, link))) {
                    sets_join(sets, i, link->to);
                }
            }
        }
    }
    return sets;
}

// A side between two pixels of river is met twice, so each counts as a half.
static void count_banks(const Atlas *atlas, const RunMap *rivers, Point pixel, uint32_t *halves) {
    const RunMap *owners = &atlas->owners;
    Run own = owners->runs.items[runmap_find(owners, pixel)];
    for (size_t i = 0; i < PIXEL_SIDES; i++) {
        Point beside = canvas_beside(owners->canvas, pixel, i);
        bool in_run = beside.y == pixel.y && beside.x >= own.x0 && beside.x < own.x1;
        uint32_t other = in_run ? own.value : runmap_at(owners, beside);
        if (other != own.value && other != NONE) {
            uint32_t share = runmap_at(rivers, beside) ? 1 : 2;
            halves[adjacency_find(atlas->neighbors, own.value, other)] += share;
            halves[adjacency_find(atlas->neighbors, other, own.value)] += share;
        }
    }
}

// For each link, twice the number of its sides that have a river on either hand.
static uint32_t *measure_rivers(Arena *arena, const Atlas *atlas, const RunMap *rivers) {
    uint32_t *halves = NEW(arena, uint32_t, atlas->neighbors.first[atlas->counts[LEVEL_LOCATION]]);
    FOR_ALL_RUNS (run, y, rivers) {
        for (int32_t x = run->x0; run->value && x < run->x1; x++) {
            count_banks(atlas, rivers, (Point){x, y}, halves);
        }
    }
    return halves;
}

uint8_t *links_classify(Arena *arena, const Atlas *atlas, const RunMap *rivers,
                        const PlacedLinks *by_hand) {
    const AtlasPlace *locations = atlas->places[LEVEL_LOCATION];
    const uint32_t *first = atlas->neighbors.first;
    uint32_t count = atlas->counts[LEVEL_LOCATION];
    uint8_t *types = NEW_RAW(arena, uint8_t, first[count]);
    Arena *scratch = arena_child(arena);
    const uint32_t *halves = rivers->runs.count ? measure_rivers(scratch, atlas, rivers) : NULL;
    for (uint32_t from = 0; from < count; from++) {
        for (uint32_t i = first[from]; i < first[from + 1]; i++) {
            Link link = atlas->neighbors.links[i];
            LinkType type = link_type_of_kinds(locations[from].kind, locations[link.to].kind);
            bool along_river = halves && halves[i] >= link.sides;
            HandLinkType set = by_hand->of_border[i];
            types[i] = (uint8_t)(set != HAND_LINK_AUTO              ? link_type_by_hand(set)
                                 : type == LINK_LAND && along_river ? LINK_RIVER
                                                                    : type);
        }
    }
    arena_destroy(scratch);
    return types;
}
