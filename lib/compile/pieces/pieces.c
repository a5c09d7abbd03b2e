#include "compile/pieces/pieces.h"

#include "compile/cells/barriers.h"
#include "compile/pieces/steps.h"
#include "os/parallel.h"

// A map's values are indexes of these. Each side-joined part becomes a piece like its pattern; a
// painted location stays one piece.
typedef struct {
    RunMap map;
    VEC(Piece) patterns;
} PatternMap;

static PatternMap patterns_of_paint(Arena *arena, const RunMap *paint, const PaintedMatch *rows,
                                    const Divisions *divisions) {
    PatternMap unnumbered = {runmap_begin_like(arena, paint, paint->runs.count),
                             {NEW_RAW(arena, Piece, rows->count), 0, rows->count}};
    uint32_t *of_value = arena_nones(arena, (size_t)rows->count * KIND_COUNT);
    uint32_t *of_division = arena_nones(arena, (size_t)divisions->list.count * KIND_COUNT);
    for (int32_t y = 0; y < paint->bottom; y++, runmap_end_row(&unnumbered.map)) {
        FOR_RUNS (run, paint, y) {
            if (of_value[run->value] == NONE) {
                uint32_t row = paint_row(run->value);
                const MatchedRow *painted =
                    rows->rows[row].source->is_location ? &rows->rows[row] : NULL;
                const Division *area = divisions->area_of_row[row];
                Kind kind = painted ? painted->source->kind : paint_kind(run->value);
                // What a mask has made impassable leaves its province, which holds one kind.
                const Division *province = divisions->province_of_row[row];
                province = painted || (province && province->kind == kind) ? province : NULL;
                uint32_t *index =
                    painted ? &of_value[run->value]
                            : &of_division[paint_value((province ? province : area)->index, kind)];
                if (*index == NONE) {
                    *index = unnumbered.patterns.count;
                    PUSH(arena, unnumbered.patterns,
                         (Piece){area, province, area, painted, .kind = kind});
                }
                of_value[run->value] = *index;
            }
            runmap_add(arena, &unnumbered.map, run->x0, run->x1, of_value[run->value]);
        }
    }
    return unnumbered;
}

void pieces_cut_shapes(Arena *arena, Pieces *pieces) {
    const RunMap *map = &pieces->map;
    FOR_ALL_RUNS (run, y, map) {
        Piece *piece = &pieces->items[run->value];
        Box box = piece->pixels ? piece->box : (Box){run->x0, y, run->x1, y};
        piece->box = (Box){MIN(box.x0, run->x0), box.y0, MAX(box.x1, run->x1), y + 1};
        piece->pixels += run->x1 - run->x0;
        piece->shape.runs.capacity++;
    }
    FOR_EACH (piece, *pieces) {
        piece->shape = runmap_begin(arena, map->canvas, piece->box.y0,
                                    piece->box.y1 - piece->box.y0, piece->shape.runs.capacity);
    }
    FOR_ALL_RUNS (run, y, map) {
        RunMap *shape = &pieces->items[run->value].shape;
        while (shape->bottom < y) {
            runmap_end_row(shape);
        }
        runmap_add(arena, shape, run->x0, run->x1, 0);
    }
    FOR_EACH (piece, *pieces) {
        runmap_end_row(&piece->shape);
    }
}

static Pieces number_pieces(Arena *arena, const PatternMap *unnumbered) {
    Pieces pieces = {.map = unnumbered->map};
    RunMap *map = &pieces.map;
    uint32_t *parts = runmap_parts(arena, map);
    uint32_t *first_run = arena_nones(arena, unnumbered->patterns.count);
    for (uint32_t i = 0; i < map->runs.count; i++) {
        uint32_t pattern = map->runs.items[i].value;
        if (unnumbered->patterns.items[pattern].painted) {
            parts[i] = first_run[pattern] = MIN(first_run[pattern], i);
        }
        pieces.count += parts[i] == i;
    }
    pieces.items = NEW(arena, Piece, pieces.count);
    uint32_t found = 0;
    for (uint32_t i = 0; i < map->runs.count; i++) {
        Run *run = &map->runs.items[i];
        if (parts[i] == i) {
            pieces.items[found] = unnumbered->patterns.items[run->value];
            pieces.items[found].index = found;
        }
        run->value = parts[i] == i ? found++ : map->runs.items[parts[i]].value;
    }
    pieces_cut_shapes(arena, &pieces);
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
    RunMap map = runmap_begin_like(arena, outlines, total);
    for (int32_t y = outlines->top; y < outlines->bottom; y++, runmap_end_row(&map)) {
        FOR_RUNS (outline, outlines, y) {
            for (int32_t x = outline->x0; x < outline->x1;) {
                Run run = *next[outline->value]++;
                uint32_t entry = first[outline->value] + run.value;
                runmap_add(arena, &map, run.x0, run.x1, value_of ? value_of[entry] : entry);
                x = run.x1;
            }
        }
    }
    return map;
}

typedef struct {
    const Pieces *pieces;
    LineSource source;
    RunMap *parts;    // by piece
    uint32_t *counts; // of those
} LineSplit;

static void split_piece(void *context, Task task) {
    const LineSplit *split = context;
    const Piece *piece = &split->pieces->items[task.index];
    split->parts[task.index] = piece->shape;
    if (piece->kind == KIND_LAND && !piece->painted) {
        split->counts[task.index] = line_split(task.keep, task.scratch, &split->source,
                                               &piece->shape, &split->parts[task.index]);
    }
}

static PatternMap split_along_lines(Arena *arena, const CompileInput *input,
                                    const BorderStyle *style, const Pieces *pieces) {
    LineSplit split = {pieces,
                       {input, barriers_drawn(arena, input->surface, NONE), style->restyled},
                       NEW(arena, RunMap, pieces->count),
                       NEW(arena, uint32_t, pieces->count)};
    parallel_for(arena, input->threads, pieces->count, split_piece, &split);
    PatternMap unnumbered = {.patterns = {NEW_RAW(arena, Piece, pieces->count), 0, pieces->count}};
    uint32_t *first = NEW_RAW(arena, uint32_t, pieces->count);
    for (uint32_t i = 0; i < pieces->count; i++) {
        const Piece *piece = &pieces->items[i];
        first[i] = unnumbered.patterns.count;
        for (uint32_t part = 0; part < MAX(split.counts[i], 1); part++) {
            PUSH(arena, unnumbered.patterns,
                 (Piece){piece->area, piece->province, piece->area, piece->painted, piece->kind,
                         .on_line = split.counts[i] > 0});
        }
    }
    unnumbered.map = pieces_paste(arena, pieces, split.parts, first, NULL);
    return unnumbered;
}

static void weigh(void *context, Task task) {
    Piece *piece = (Piece *)context + task.index;
    const RunMap *shape = &piece->shape;
    FOR_ALL_RUNS (run, y, shape) {
        piece->mass += run_mass(&piece->weights, *run, y);
    }
}

Pieces pieces_find(Arena *arena, const CompileInput *input, const PaintedMatch *rows,
                   const Divisions *divisions) {
    const BorderStyle *style = border_style(arena, input);
    PatternMap unnumbered = patterns_of_paint(arena, &input->surface->paint, rows, divisions);
    Pieces pieces = number_pieces(arena, &unnumbered);
    if (input->surface->borders.runs.count) {
        unnumbered = split_along_lines(arena, input, style, &pieces);
        pieces = number_pieces(arena, &unnumbered);
    }
    pieces.style = style;
    const Division **areas = unnamed_impassable_areas(arena, input, &pieces, divisions);
    FOR_EACH (piece, pieces) {
        piece->area = areas[piece->index];
        piece->is_large = piece->painted || piece->pixels >= input->map->min_pixels;
    }
    const Weights weights[KIND_COUNT] = {
        [KIND_LAND] = {input->surface->density, 0},
        [KIND_SEA] = weigh_sea(arena, input->map, &pieces),
    };
    FOR_EACH (piece, pieces) {
        piece->weights = weights[piece->kind];
    }
    parallel_for(arena, input->threads, pieces.count, weigh, pieces.items);
    return pieces;
}
