#include "geography/narrows.h"

NarrowsFinder narrows_begin(Arena *arena, const Shores *shores, bool of_water) {
    uint32_t *locations = NEW_RAW(arena, uint32_t, shores->list.count);
    for (uint32_t i = 0; i < shores->list.count; i++) {
        locations[i] = of_water ? shores->list.items[i].water : shores->list.items[i].ground;
    }
    uint32_t count = shores->atlas->counts[LEVEL_LOCATION];
    return (NarrowsFinder){arena, shores,
                           sort_into_buckets(arena, locations, shores->list.count, count),
                           NEW(arena, const ShoreIndex *, count)};
}

// It is one square. An extent's group is its place in the list of shores.
static const ShoreIndex *index_of(const NarrowsFinder *finder, uint32_t location) {
    if (!finder->indexes[location]) {
        const Shores *shores = finder->shores;
        uint32_t count = bucket_size(finder->filed, location);
        ShoreExtent *extents = NEW_RAW(finder->arena, ShoreExtent, count);
        for (uint32_t i = 0; i < count; i++) {
            uint32_t shore = finder->filed.items[finder->filed.first[location] + i];
            extents[i] = (ShoreExtent){shores->list.items[shore].box, .group = shore};
        }
        ShoreIndex index = shore_index_create(finder->arena, shores->atlas->owners.canvas, extents,
                                              count, MAX_CANVAS_SIDE);
        finder->indexes[location] = arena_copy(finder->arena, &index, 1, sizeof index);
    }
    return finder->indexes[location];
}

typedef struct {
    const Shores *shores;
    const Shore *own;
    bool is_own_from;
    Narrows best;
} NarrowsSearch;

static bool is_narrower(Narrows a, Narrows b) {
    if (a.crossing.distance2 != b.crossing.distance2) {
        return a.crossing.distance2 < b.crossing.distance2;
    }
    return a.from != b.from ? a.from < b.from : a.to < b.to;
}

static bool try_pair(ShoreQuery *query, const ShoreExtent *extent, int64_t distance2) {
    (void)distance2;
    NarrowsSearch *search = query->context;
    if (extent->rank != NONE) {
        const Shore *other = &search->shores->list.items[extent->group];
        const Shore *from = search->is_own_from ? search->own : other;
        const Shore *to = search->is_own_from ? other : search->own;
        Narrows pair = {from, to, shores_closest(search->shores->atlas->owners.canvas, from, to)};
        if (is_narrower(pair, search->best)) {
            search->best = pair;
            query->reach2 = pair.crossing.distance2;
        }
    }
    return true;
}

// The shorter coast is looked up in the longer, since that may have thousands of links.
Narrows narrows_find(const NarrowsFinder *finder, uint32_t from, uint32_t to) {
    const Shores *shores = finder->shores;
    const AtlasPlace *locations = shores->atlas->places[LEVEL_LOCATION];
    Buckets filed = finder->filed;
    NarrowsSearch search = {
        shores, .is_own_from = bucket_size(filed, from) <= bucket_size(filed, to),
        .best.crossing = {locations[from].center, locations[to].center, INT64_MAX}};
    uint32_t own = search.is_own_from ? from : to;
    const ShoreIndex *index = index_of(finder, search.is_own_from ? to : from);
    for (uint32_t i = filed.first[own]; i < filed.first[own + 1]; i++) {
        search.own = &shores->list.items[filed.items[i]];
        ShoreQuery query = {search.own->box, search.best.crossing.distance2, try_pair, &search};
        shore_index_search(index, (Point){0, 0}, 1, &query);
    }
    return search.best;
}
