#include "compile/pieces/pieces.h"

#include "base/sort.h"
#include "compile/pieces/offshore.h"
#include "compile/pieces/zones.h"
#include "compile/shapes/barriers.h"
#include "os/parallel.h"

// A map's values are indexes of these. Each side-joined part becomes a piece like its pattern; a
// painted location stays one piece.
typedef struct {
    RunMap map;
    VEC(Piece) patterns;
} Draft;

static Draft draft_begin(Arena *arena, uint32_t expected_patterns) {
    return (Draft){.patterns = {NEW_RAW(arena, Piece, expected_patterns), 0, expected_patterns}};
}

static Draft draft_of_paint(Arena *arena, const Roster *roster, const Divisions *divisions) {
    const RunMap *paint = &roster->surface.paint;
    const SourceRow *rows = roster->surface.rows.items;
    Draft draft = draft_begin(arena, roster->surface.rows.count);
    draft.map = runmap_begin(arena, paint->canvas, 0, paint->bottom, paint->runs.count);
    uint32_t *of_value = arena_nones(arena, (size_t)roster->surface.rows.count * KIND_COUNT);
    uint32_t *of_area = arena_nones(arena, (size_t)divisions->list.count * KIND_COUNT);
    for (int32_t y = 0; y < paint->bottom; y++, runmap_end_row(&draft.map)) {
        for (uint32_t i = runmap_row(paint, y); i < runmap_row(paint, y + 1); i++) {
            Run run = paint->runs.items[i];
            if (of_value[run.value] == NONE) {
                uint32_t row = paint_row(run.value);
                const SourceRow *painted = rows[row].is_location ? &rows[row] : NULL;
                Piece pattern = {divisions->area_of_row[row], divisions->province_of_row[row],
                                 painted ? painted->kind : paint_kind(run.value),
                                 .painted = painted};
                uint32_t *index = painted ? &of_value[run.value]
                                          : &of_area[paint_value(pattern.area, pattern.kind)];
                if (*index == NONE) {
                    *index = draft.patterns.count;
                    PUSH(arena, draft.patterns, pattern);
                }
                of_value[run.value] = *index;
            }
            runmap_add(arena, &draft.map, run.x0, run.x1, of_value[run.value]);
        }
    }
    return draft;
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
            while (shape->bottom < y) {
                runmap_end_row(shape);
            }
            runmap_add(arena, shape, run.x0, run.x1, 0);
        }
    }
    for (uint32_t i = 0; i < pieces->count; i++) {
        runmap_end_row(&pieces->items[i].shape);
    }
}

static Pieces number_pieces(Arena *arena, const Draft *draft) {
    Pieces pieces = {.map = draft->map};
    RunMap *map = &pieces.map;
    uint32_t *parts = runmap_parts(arena, map);
    uint32_t *first_run = arena_nones(arena, draft->patterns.count);
    for (uint32_t i = 0; i < map->runs.count; i++) {
        uint32_t pattern = map->runs.items[i].value;
        if (draft->patterns.items[pattern].painted) {
            parts[i] = first_run[pattern] = MIN(first_run[pattern], i);
        }
        pieces.count += parts[i] == i;
    }
    pieces.items = NEW(arena, Piece, pieces.count);
    uint32_t found = 0;
    for (int32_t y = 0; y < map->bottom; y++) {
        for (uint32_t i = runmap_row(map, y); i < runmap_row(map, y + 1); i++) {
            Run *run = &map->runs.items[i];
            if (parts[i] == i) {
                pieces.items[found] = draft->patterns.items[run->value];
                pieces.items[found].box = (Box){run->x0, y, run->x1, y};
            }
            run->value = parts[i] == i ? found++ : map->runs.items[parts[i]].value;
            Piece *piece = &pieces.items[run->value];
            piece->box.x0 = MIN(piece->box.x0, run->x0);
            piece->box.x1 = MAX(piece->box.x1, run->x1);
            piece->box.y1 = y + 1;
            piece->pixels += run->x1 - run->x0;
            piece->shape.runs.capacity++;
        }
    }
    cut_shapes(arena, &pieces);
    return pieces;
}

RunMap pieces_paste(Arena *arena, const Pieces *pieces, const RunMap *parts, const uint32_t *first,
                    const uint32_t *value_of) {
    const Run **next = NEW_RAW(arena, const Run *, pieces->count);
    uint32_t total = 0;
    for (uint32_t i = 0; i < pieces->count; i++) {
        next[i] = parts[i].runs.items;
        total += parts[i].runs.count;
    }
    const RunMap *outlines = &pieces->map;
    RunMap map = runmap_begin(arena, outlines->canvas, 0, outlines->bottom, total);
    for (int32_t y = 0; y < outlines->bottom; y++, runmap_end_row(&map)) {
        for (uint32_t i = runmap_row(outlines, y); i < runmap_row(outlines, y + 1); i++) {
            Run outline = outlines->runs.items[i];
            for (int32_t x = outline.x0; x < outline.x1;) {
                Run run = *next[outline.value]++;
                uint32_t entry = first[outline.value] + run.value;
                runmap_add(arena, &map, run.x0, run.x1, value_of ? value_of[entry] : entry);
                x = run.x1;
            }
        }
    }
    return map;
}

typedef struct {
    const Pieces *pieces;
    RunMap lines;
    uint32_t min_pixels;
    RunMap *zones;
    uint32_t *counts;
} Zoning;

static void split_piece(void *context, Task task) {
    const Zoning *zoning = context;
    const Piece *piece = &zoning->pieces->items[task.index];
    zoning->zones[task.index] = piece->shape;
    if (piece->kind == KIND_LAND && !piece->painted) {
        zoning->counts[task.index] =
            zones_split(task.keep, task.scratch, &piece->shape, &zoning->lines, zoning->min_pixels,
                        &zoning->zones[task.index]);
    }
}

static Draft draft_of_zones(Arena *arena, const Brief *brief, const Pieces *pieces) {
    Zoning zoning = {pieces, barriers_drawn(arena, brief->surface, NONE), brief->map->min_pixels,
                     NEW(arena, RunMap, pieces->count), NEW(arena, uint32_t, pieces->count)};
    parallel_for(arena, brief->threads, pieces->count, split_piece, &zoning);
    Draft draft = draft_begin(arena, pieces->count);
    uint32_t *first = NEW_RAW(arena, uint32_t, pieces->count);
    for (uint32_t i = 0; i < pieces->count; i++) {
        const Piece *piece = &pieces->items[i];
        first[i] = draft.patterns.count;
        for (uint32_t zone = 0; zone < MAX(zoning.counts[i], 1); zone++) {
            PUSH(arena, draft.patterns,
                 (Piece){piece->area, piece->province, piece->kind, .painted = piece->painted,
                         .walled = zoning.counts[i] > 0});
        }
    }
    draft.map = pieces_paste(arena, pieces, zoning.zones, first, NULL);
    return draft;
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

Pieces pieces_find(Arena *arena, const Brief *brief, const Roster *roster,
                   const Divisions *divisions) {
    Draft draft = draft_of_paint(arena, roster, divisions);
    Pieces pieces = number_pieces(arena, &draft);
    if (brief->surface->borders.runs.count) {
        draft = draft_of_zones(arena, brief, &pieces);
        pieces = number_pieces(arena, &draft);
    }
    for (Piece *piece = pieces.items; piece < pieces.items + pieces.count; piece++) {
        piece->solid = piece->painted || piece->pixels >= brief->map->min_pixels;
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
