// Scales pictures by nearest neighbor.
#include "source/pictures/picture.h"

// The steps are summed one by one, as in Pillow's NEAREST, since that decides the middles that fall
// on an edge.
uint16_t *stretch_axis(Arena *arena, int32_t from, int32_t to) {
    uint16_t *nearest = NEW_RAW(arena, uint16_t, (size_t)to);
    double step = (double)from / to;
    double middle = step / 2;
    for (int32_t i = 0; i < to; i++) {
        nearest[i] = (uint16_t)MIN((int32_t)middle, from - 1);
        middle += step;
    }
    return nearest;
}

int32_t *stretch_edges(Arena *arena, int32_t from, int32_t to) {
    const uint16_t *nearest = stretch_axis(arena, from, to);
    int32_t *edges = NEW_RAW(arena, int32_t, (size_t)from + 1);
    for (int32_t i = 0, at = 0; i <= from; i++) {
        while (at < to && nearest[at] < i) {
            at++;
        }
        edges[i] = at;
    }
    return edges;
}

RunMap stretch_runs(Arena *arena, Arena *scratch, const RunMap *map, Canvas canvas) {
    const uint16_t *rows = stretch_axis(scratch, map->canvas.height, canvas.height);
    const int32_t *edges = stretch_edges(scratch, map->canvas.width, canvas.width);
    uint32_t most = 0;
    for (int32_t y = 0; y < canvas.height; y++) {
        uint32_t count = runmap_row(map, rows[y] + 1) - runmap_row(map, rows[y]);
        most += MIN(count, (uint32_t)canvas.width);
    }
    RunMap stretched = runmap_begin(arena, canvas, 0, canvas.height, most);
    for (int32_t y = 0; y < canvas.height; y++) {
        FOR_RUNS (run, map, rows[y]) {
            if (edges[run->x0] < edges[run->x1]) {
                runmap_add(arena, &stretched, edges[run->x0], edges[run->x1], run->value);
            }
        }
        runmap_end_row(&stretched);
    }
    return stretched;
}
