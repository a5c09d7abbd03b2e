// Pairs of shores that lie close together.
#include "geography/steps.h"

#include "base/sort.h"
#include "model/adjacency.h"

// A shore is paired with this many on its own land mass, and as many on others, so that a long
// reach does not pair each with all.
enum { MOST_PARTNERS = 16 };

typedef struct {
    uint32_t shores[MOST_PARTNERS];
    int64_t distance2[MOST_PARTNERS];
    uint32_t count;
} Partners;

// Squares so large that shores within reach of each other start in the same or adjoining ones.
typedef struct {
    const Shores *shores;
    Canvas canvas;
    int64_t reach2;
    int32_t columns, rows;
    Buckets squares;
    uint32_t *masses;
} ShoreSearch;

static Point square_of(const ShoreSearch *search, const Shore *shore) {
    return (Point){(int32_t)((int64_t)shore->box.x0 * search->columns / search->canvas.width),
                   (int32_t)((int64_t)shore->box.y0 * search->rows / search->canvas.height)};
}

static ShoreSearch begin_search(Arena *arena, const Shores *shores, int32_t reach) {
    const Atlas *atlas = shores->atlas;
    Canvas canvas = atlas->owners.canvas;
    int32_t side = (int32_t)shores->longest + reach + 1;
    ShoreSearch search = {shores,
                          canvas,
                          (int64_t)(reach + 1) * (reach + 1),
                          MAX(canvas.width / side, 1),
                          MAX(canvas.height / side, 1),
                          .masses = links_join(arena, atlas, 1U << KIND_LAND, NULL)};
    uint32_t *squares = NEW_RAW(arena, uint32_t, shores->list.count);
    for (uint32_t i = 0; i < shores->list.count; i++) {
        const Shore *shore = &shores->list.items[i];
        Point square = square_of(&search, shore);
        bool is_land = atlas->places[LEVEL_LOCATION][shore->ground].kind == KIND_LAND;
        squares[i] = is_land ? (uint32_t)(square.y * search.columns + square.x) : NONE;
    }
    search.squares = sort_into_buckets(arena, squares, shores->list.count,
                                       (uint32_t)(search.columns * search.rows));
    return search;
}

static void offer(Partners *partners, uint32_t shore, int64_t distance2) {
    uint32_t at = partners->count;
    if (at == MOST_PARTNERS && distance2 >= partners->distance2[--at]) {
        return;
    }
    partners->count = at + 1;
    for (; at && partners->distance2[at - 1] > distance2; at--) {
        partners->shores[at] = partners->shores[at - 1];
        partners->distance2[at] = partners->distance2[at - 1];
    }
    partners->shores[at] = shore;
    partners->distance2[at] = distance2;
}

static void search_square(const ShoreSearch *search, const Shore *shore, int32_t square,
                          Partners partners[2]) {
    const uint32_t *first = &search->squares.first[square];
    for (uint32_t i = first[0]; i < first[1]; i++) {
        const Shore *other = &search->shores->list.items[search->squares.items[i]];
        int64_t distance2 = shores_least_distance2(search->canvas, shore, other);
        if (distance2 <= search->reach2 && other->ground != shore->ground &&
            adjacency_find(search->shores->atlas->neighbors, shore->ground, other->ground) ==
                NONE) {
            bool alike = sets_find(search->masses, shore->ground) ==
                         sets_find(search->masses, other->ground);
            offer(&partners[alike], search->squares.items[i], distance2);
        }
    }
}

static void find_partners(const ShoreSearch *search, const Shore *shore, Partners partners[2]) {
    Point home = square_of(search, shore);
    partners[0].count = partners[1].count = 0;
    for (int32_t row = MAX(home.y - 1, 0); row <= MIN(home.y + 1, search->rows - 1); row++) {
        for (int32_t i = 0; i < MIN(search->columns, 3); i++) {
            int32_t column = (home.x + search->columns - 1 + i) % search->columns;
            search_square(search, shore, row * search->columns + column, partners);
        }
    }
}

static NarrowsList sort_narrows(Arena *arena, Arena *scratch, NarrowsList found) {
    uint64_t *keys = NEW_RAW(scratch, uint64_t, found.count);
    for (uint32_t i = 0; i < found.count; i++) {
        Crossing crossing = found.items[i].crossing;
        Point first = point_compare(crossing.from, crossing.to) < 0 ? crossing.from : crossing.to;
        keys[i] = (uint64_t)crossing.distance2 << 32 | (uint64_t)first.y << 16 | (uint64_t)first.x;
    }
    return (NarrowsList){sort_items(arena, found.items, sizeof(Narrows), keys, found.count),
                         found.count, found.count};
}

NarrowsList crossings_find(Arena *arena, const Shores *shores, int32_t reach) {
    Arena *scratch = arena_child(arena);
    ShoreSearch search = begin_search(scratch, shores, reach);
    Table seen = {.arena = scratch};
    NarrowsList found = {0};
    for (uint32_t i = 0; i < search.squares.first[search.columns * search.rows]; i++) {
        uint32_t own = search.squares.items[i];
        Partners partners[2];
        find_partners(&search, &shores->list.items[own], partners);
        for (uint32_t n = 0; n < partners[0].count + partners[1].count; n++) {
            uint32_t other = n < partners[0].count ? partners[0].shores[n]
                                                   : partners[1].shores[n - partners[0].count];
            uint64_t pair = (uint64_t)MIN(own, other) << 32 | MAX(own, other);
            if (!table_claim_number(&seen, pair)) {
                continue;
            }
            const Shore *from = &shores->list.items[own];
            const Shore *to = &shores->list.items[other];
            Crossing crossing = shores_closest(shores, from, to);
            if (crossing.distance2 <= search.reach2) {
                PUSH(scratch, found, (Narrows){from, to, crossing});
            }
        }
    }
    found = sort_narrows(arena, scratch, found);
    arena_destroy(scratch);
    return found;
}
