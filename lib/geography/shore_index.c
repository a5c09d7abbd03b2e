#include "geography/shore_index.h"

#include "base/span_tree.h"
#include "base/table.h"

// A branch has more shores than a leaf, and so two middles are at least half a leaf apart.
enum { LEAF = 16 };

static ShoreExtent *branch_at(const ShoreIndex *index, uint32_t first, uint32_t end) {
    return &index->branches[(first + (end - first) / 2) / (LEAF / 2)];
}

static ShoreExtent unite(ShoreExtent a, ShoreExtent b) {
    return (ShoreExtent){box_union(a.box, b.box), a.ground == b.ground ? a.ground : NONE,
                         a.group == b.group ? a.group : NONE, NONE};
}

static ShoreExtent grow_tree(const ShoreIndex *index, uint32_t first, uint32_t end) {
    if (end - first > LEAF) {
        uint32_t middle = first + (end - first) / 2;
        return *branch_at(index, first, end) =
                   unite(grow_tree(index, first, middle), grow_tree(index, middle, end));
    }
    ShoreExtent all = index->extents[first];
    while (++first < end) {
        all = unite(all, index->extents[first]);
    }
    return all;
}

// The shores of one ground stay together, so that few branches mix two.
static void plant_tree(Arena *scratch, const ShoreIndex *index, uint32_t first, uint32_t count) {
    ShoreExtent *extents = index->extents + first;
    uint64_t *keys = NEW_RAW(scratch, uint64_t, count);
    Table firsts = {.arena = scratch};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t first_of_ground = table_add_number(&firsts, extents[i].ground, i);
        keys[i] =
            (uint64_t)box_z_order(extents[first_of_ground].box) << 32 | box_z_order(extents[i].box);
    }
    memcpy(extents, sort_items(scratch, extents, sizeof *extents, keys, count),
           count * sizeof *extents);
    grow_tree(index, first, first + count);
    arena_reset(scratch);
}

ShoreIndex shore_index_create(Arena *arena, Canvas canvas, const ShoreExtent *extents,
                              uint32_t count, int32_t side) {
    ShoreIndex index = {canvas, MAX(canvas.width / side, 1), MAX(canvas.height / side, 1),
                        .extents = NEW_RAW(arena, ShoreExtent, count),
                        NEW_RAW(arena, ShoreExtent, count / (LEAF / 2) + 1)};
    uint32_t *squares = NEW_RAW(arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        Point square = shore_index_square(&index, extents[i].box.x0, extents[i].box.y0);
        squares[i] = (uint32_t)(square.y * index.columns + square.x);
    }
    uint32_t square_count = (uint32_t)(index.columns * index.rows);
    index.filed = sort_into_buckets(arena, squares, count, square_count);
    for (uint32_t i = 0; i < count; i++) {
        index.extents[i] = extents[index.filed.items[i]];
        index.extents[i].rank = i;
    }
    Arena *scratch = arena_child(arena);
    for (uint32_t square = 0; square < square_count; square++) {
        if (bucket_size(index.filed, square) > LEAF) {
            plant_tree(scratch, &index, index.filed.first[square],
                       bucket_size(index.filed, square));
        }
    }
    arena_destroy(scratch);
    return index;
}

static void search_each(const ShoreIndex *index, uint32_t first, uint32_t end, ShoreQuery *query) {
    Canvas canvas = index->canvas;
    Box box = query->box;
    for (const ShoreExtent *at = index->extents + first; at < index->extents + end; at++) {
        int64_t distance2 = boxes_distance2(canvas, box, at->box);
        if (distance2 <= query->reach2) {
            query->visit(query, at, distance2);
        }
    }
}

static int64_t distance2_to(const ShoreIndex *index, uint32_t first, uint32_t end, Box box) {
    return end - first > LEAF
               ? boxes_distance2(index->canvas, box, branch_at(index, first, end)->box)
               : 0;
}

// The nearer half goes first, since what is found there may rule out the other.
static void search_tree(const ShoreIndex *index, uint32_t first, uint32_t end, ShoreQuery *query) {
    if (end - first <= LEAF) {
        search_each(index, first, end, query);
        return;
    }
    int64_t distance2 = distance2_to(index, first, end, query->box);
    if (distance2 <= query->reach2 &&
        query->visit(query, branch_at(index, first, end), distance2)) {
        const uint32_t ends[] = {first, first + (end - first) / 2, end};
        int nearer = distance2_to(index, ends[1], end, query->box) <
                     distance2_to(index, first, ends[1], query->box);
        search_tree(index, ends[nearer], ends[nearer + 1], query);
        search_tree(index, ends[1 - nearer], ends[2 - nearer], query);
    }
}

void shore_index_search(const ShoreIndex *index, Point first, int32_t count, ShoreQuery *query) {
    const uint32_t *starts = &index->filed.first[first.y * index->columns + first.x];
    if (starts[count] - starts[0] <= (uint32_t)count * LEAF) {
        search_each(index, starts[0], starts[count], query);
        return;
    }
    for (int32_t i = 0; i < count; i++) {
        search_tree(index, starts[i], starts[i + 1], query);
    }
}
