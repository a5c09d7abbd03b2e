#include "compile/pieces.h"

#include "base/parallel.h"
#include "base/sort.h"
#include "compile/offshore.h"

// The paint, with areas in the place of rows.
static RunMap map_of_areas(Arena *arena, const RunMap *paint, const Divisions *divisions) {
    RunMap map = runmap_begin(arena, paint->canvas, 0, paint->bottom, paint->runs.count);
    for (int32_t y = 0; y < paint->bottom; y++) {
        for (uint32_t i = runmap_row(paint, y); i < runmap_row(paint, y + 1); i++) {
            Run run = paint->runs.items[i];
            uint32_t area = divisions->area_of_row[paint_row(run.value)];
            runmap_add(arena, &map, run.x0, run.x1, paint_value(area, paint_kind(run.value)));
        }
        runmap_end_row(&map);
    }
    return map;
}

static void number_pieces(Arena *arena, Pieces *pieces) {
    RunMap *map = &pieces->map;
    const uint32_t *parts = runmap_parts(arena, map);
    for (uint32_t i = 0; i < map->runs.count; i++) {
        pieces->count += parts[i] == i;
    }
    pieces->items = NEW(arena, Piece, pieces->count);
    uint32_t found = 0;
    for (int32_t y = 0; y < map->bottom; y++) {
        for (uint32_t i = runmap_row(map, y); i < runmap_row(map, y + 1); i++) {
            Run *run = &map->runs.items[i];
            if (parts[i] == i) {
                pieces->items[found] = (Piece){.area = paint_row(run->value),
                                               .kind = paint_kind(run->value),
                                               .box = {run->x0, y, run->x1, y}};
            }
            run->value = parts[i] == i ? found++ : map->runs.items[parts[i]].value;
            Piece *piece = &pieces->items[run->value];
            piece->box.x0 = MIN(piece->box.x0, run->x0);
            piece->box.x1 = MAX(piece->box.x1, run->x1);
            piece->box.y1 = y + 1;
            piece->pixels += run->x1 - run->x0;
            piece->shape.runs.capacity++;
        }
    }
}

static void cut_shapes(Arena *arena, Pieces *pieces) {
    const RunMap *map = &pieces->map;
    for (Piece *piece = pieces->items; piece < pieces->items + pieces->count; piece++) {
        piece->shape = runmap_begin(arena, map->canvas, piece->box.y0,
                                    piece->box.y1 - piece->box.y0, piece->shape.runs.capacity);
    }
    for (int32_t y = 0; y < map->bottom; y++) {
        for (uint32_t i = runmap_row(map, y); i < runmap_row(map, y + 1); i++) {
            Run run = map->runs.items[i];
            RunMap *shape = &pieces->items[run.value].shape;
            if (shape->bottom < y) {
                runmap_end_row(shape);
            }
            runmap_add(arena, shape, run.x0, run.x1, 0);
        }
    }
    for (uint32_t i = 0; i < pieces->count; i++) {
        runmap_end_row(&pieces->items[i].shape);
    }
}

static void weigh(void *context, Task task) {
    Piece *piece = (Piece *)context + task.index;
    const RunMap *shape = &piece->shape;
    for (int32_t y = shape->top; y < shape->bottom; y++) {
        for (uint32_t i = runmap_row(shape, y); i < runmap_row(shape, y + 1); i++) {
            piece->mass += run_mass(&piece->weights, shape->runs.items[i], y);
        }
    }
}

Pieces pieces_find(Arena *arena, const Brief *brief, const Divisions *divisions) {
    Pieces pieces = {.map = map_of_areas(arena, &brief->surface->paint, divisions)};
    number_pieces(arena, &pieces);
    cut_shapes(arena, &pieces);
    for (Piece *piece = pieces.items; piece < pieces.items + pieces.count; piece++) {
        piece->solid = piece->pixels >= brief->map->min_pixels;
    }
    const Weights weights[KIND_COUNT] = {
        [KIND_LAND] = {brief->surface->density, 0},
        [KIND_SEA] = offshore_weights(arena, &pieces, brief->map->counts[KIND_SEA]),
    };
    for (Piece *piece = pieces.items; piece < pieces.items + pieces.count; piece++) {
        piece->weights = weights[piece->kind];
    }
    parallel_for(arena, brief->threads, pieces.count, weigh, pieces.items);
    return pieces;
}
