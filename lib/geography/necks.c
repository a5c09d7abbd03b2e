// From the smallest sea up. Each hands its shores on to the sea beyond its neck, so that a row of
// seas is told of neck by neck, and not by a long way around the small ones. As seas merge, a neck
// from a shore can only get longer. So shores wait in a heap, by the best that they may still give.
#include "geography/necks.h"

#include "base/heap.h"
#include "geography/shore_index.h"

enum { FIRST_RADIUS = 4, WIDENING = 4 }; // of the search round a shore. Only speed changes

typedef struct {
    KeyHeap heap;       // of shores, from which no neck has a lesser crossing_rank() than their key
    int32_t first_turn; // their turns follow each other without a gap
} SeaShores;

typedef struct {
    Arena *arena;
    const Shores *shores;
    ShoreIndex index; // whose groups are seas
    const uint32_t *sea_of;
    uint32_t *leads_to; // for each sea, the larger one beyond its neck, or itself
    uint32_t sea;       // the one in hand
    int32_t *turns;     // of each shore among those of its sea, for two that have a pixel in common
    VEC(HeapEntry) tried;
} NeckSearch;

// Those of `from` take their turns last. Whichever are fewer are moved.
static void hand_on(const NeckSearch *search, SeaShores from, SeaShores *to) {
    int32_t shift = to->first_turn + (int32_t)to->heap.count - from.first_turn;
    if (from.heap.count > to->heap.count) {
        SeaShores fewer = *to;
        shift = -shift;
        *to = (SeaShores){from.heap, fewer.first_turn + shift};
        from = fewer;
    }
    FOR_VALUES (shore, from.heap) {
        search->turns[shore.value] += shift;
        heap_add(search->arena, &to->heap, shore);
    }
}

static bool is_beyond(const NeckSearch *search, uint32_t sea) {
    return sets_find(search->leads_to, sea) > search->sea;
}

static bool is_sea_beyond(const void *context, uint32_t location) {
    const NeckSearch *search = context;
    return search->shores->kinds[location] == KIND_SEA &&
           is_beyond(search, search->sea_of[location]);
}

static bool close_in(ShoreQuery *query, const ShoreExtent *other, int64_t distance2) {
    bool is_wanted = other->group == NONE || is_beyond(query->context, other->group);
    query->reach2 = is_wanted && other->rank != NONE ? distance2 - 1 : query->reach2;
    return is_wanted;
}

// The way to a sea crosses a shore of it, or of a lake that leads to it. So no neck from `box` is
// shorter than the root of this, which is at most `radius` squared and one.
static int64_t least_distance2(NeckSearch *search, Box box, int32_t radius) {
    Canvas canvas = search->index.canvas;
    ShoreQuery query = {box, (int64_t)radius * radius, close_in, search};
    int32_t before = radius + (int32_t)search->shores->longest;
    for (int32_t turn = -canvas.wrap; turn <= canvas.wrap; turn++) {
        int32_t west = MAX(box.x0 - before + turn * canvas.width, 0);
        int32_t east = MIN(box.x1 + radius + turn * canvas.width, canvas.width - 1);
        if (west <= east) {
            Point at = shore_index_square(&search->index, west, MAX(box.y0 - before, 0));
            Point last =
                shore_index_square(&search->index, east, MIN(box.y1 + radius, canvas.height - 1));
            for (; at.y <= last.y; at.y++) {
                shore_index_search(&search->index, at, last.x + 1 - at.x, &query);
            }
        }
    }
    return query.reach2 + 1;
}

// The best from a shore within `radius`. If there is none, only its `distance2` is set, to more.
static Neck measure_shore(const NeckSearch *search, const Shore *shore, int64_t radius) {
    const RunMap *owners = &search->shores->atlas->owners;
    Neck neck = {.from = NONE, .distance2 = radius * radius + 1};
    for (uint32_t i = 0; i < shore->count; i++) {
        Point pixel = shore_pixel(shore, i);
        Nearest sea = runmap_nearest(owners, pixel, radius, is_sea_beyond, search);
        if (sea.run != NONE &&
            crossing_rank(sea.distance2, pixel) < crossing_rank(neck.distance2, neck.start)) {
            neck = (Neck){search->sea, shore->water, owners->runs.items[sea.run].value,
                          pixel,       sea.point,    sea.distance2};
            radius = MIN(radius, floor_sqrt(sea.distance2) + 1);
        }
    }
    return neck;
}

// Raises its key: by boxes if they allow, or else by its pixels.
static Neck try_shore(NeckSearch *search, HeapEntry *waiting, int64_t longest2) {
    const Shore *shore = &search->shores->list.items[waiting->value];
    int64_t known2 = (int64_t)(waiting->key >> 32);
    int64_t radius =
        MIN(MAX(WIDENING * floor_sqrt(known2), FIRST_RADIUS), floor_sqrt(longest2) + 1);
    Neck neck = {.from = NONE, .distance2 = least_distance2(search, shore->box, (int32_t)radius)};
    if (neck.distance2 <= known2) {
        neck = measure_shore(search, shore, radius);
    }
    waiting->key = crossing_rank(neck.distance2, neck.start);
    return neck;
}

static Neck find_neck(NeckSearch *search, SeaShores *own, int64_t reach) {
    Neck best = {.from = NONE};
    uint64_t limit = crossing_rank(reach * reach + 1, (Point){0, 0}) - 1;
    int32_t best_turn = INT32_MAX;
    search->tried.count = 0;
    while (own->heap.count && own->heap.items[0].key <= limit) {
        HeapEntry waiting = heap_take(&own->heap);
        Neck neck = try_shore(search, &waiting, (int64_t)(limit >> 32));
        if (neck.from == NONE) {
            heap_add(search->arena, &own->heap, waiting);
            continue;
        }
        if (waiting.key < limit ||
            (waiting.key == limit && search->turns[waiting.value] < best_turn)) {
            best = neck;
            limit = waiting.key;
            best_turn = search->turns[waiting.value];
        }
        PUSH(search->arena, search->tried, waiting);
    }
    FOR_VALUES (waiting, search->tried) {
        heap_add(search->arena, &own->heap, waiting);
    }
    return best;
}

static ShoreIndex index_shores(Arena *arena, const Shores *shores, const uint32_t *sea_of) {
    ShoreExtent *extents = NEW_RAW(arena, ShoreExtent, shores->list.count);
    uint32_t count = 0;
    FOR_EACH (shore, shores->list) {
        extents[count] = (ShoreExtent){shore->box, .group = sea_of[shore->water]};
        count += sea_of[shore->water] != NONE;
    }
    return shore_index_create(arena, shores->atlas->owners.canvas, extents, count,
                              2 * (int32_t)shores->longest);
}

Necks necks_find(Arena *arena, const Shores *shores, const uint32_t *sea_of, const int32_t *reaches,
                 uint32_t count) {
    Necks necks = {0};
    if (count < 2) {
        return necks;
    }
    NeckSearch search = {arena,
                         shores,
                         index_shores(arena, shores, sea_of),
                         sea_of,
                         sets_create(arena, count),
                         .turns = NEW_RAW(arena, int32_t, shores->list.count)};
    SeaShores *seas = NEW(arena, SeaShores, count);
    for (uint32_t i = 0; i < shores->list.count; i++) {
        uint32_t water = shores->list.items[i].water;
        if (shores->kinds[water] == KIND_SEA && sea_of[water] + 1 < count) {
            SeaShores *sea = &seas[sea_of[water]];
            search.turns[i] = (int32_t)sea->heap.count;
            heap_add(arena, &sea->heap, (HeapEntry){0, i});
        }
    }
    for (; search.sea + 1 < count; search.sea++) {
        Neck neck = find_neck(&search, &seas[search.sea], reaches[search.sea]);
        if (neck.from != NONE) {
            uint32_t beyond = sets_find(search.leads_to, sea_of[neck.to]);
            search.leads_to[search.sea] = beyond;
            hand_on(&search, seas[search.sea], &seas[beyond]);
            PUSH(arena, necks, neck);
        }
    }
    return necks;
}
