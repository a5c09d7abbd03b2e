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

// They are measured, but have no shapes yet.
static Pieces number_pieces(Arena *arena, const PatternMap *unnumbered) {
    Pieces pieces = {.map = unnumbered->map};
    RunMap *map = &pieces.map;
    Arena *scratch = arena_child(arena);
    uint32_t *parts = runmap_parts(scratch, map);
    uint32_t *first_run = arena_nones(scratch, unnumbered->patterns.count);
    Indexes patterns = {0}; // by piece
    for (uint32_t i = 0; i < map->runs.count; i++) {
        Run *run = &map->runs.items[i];
        uint32_t first = parts[i];
        if (first == i && unnumbered->patterns.items[run->value].painted) {
            first = first_run[run->value] = MIN(first_run[run->value], i);
        }
        if (first == i) {
            PUSH(scratch, patterns, run->value);
        }
        run->value = first == i ? pieces.count++ : map->runs.items[first].value;
    }
    pieces.items = NEW_RAW(arena, Piece, pieces.count);
    for (uint32_t i = 0; i < pieces.count; i++) {
        pieces.items[i] = unnumbered->patterns.items[patterns.items[i]];
        pieces.items[i].index = i;
    }
    pieces_measure(scratch, &pieces);
    arena_destroy(scratch);
    return pieces;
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
    unnumbered.map = pieces_paste(arena, pieces, split.parts, first, NULL, input->threads);
    return unnumbered;
}

typedef struct {
    Arena *arena;
    const CompileInput *input;
    const PaintedMatch *rows;
    const Divisions *divisions;
    const BorderStyle *style;
    Pieces pieces;
    Weights weights[KIND_COUNT];
} PieceSearch;

static void cut_paint(void *context) {
    PieceSearch *search = context;
    PatternMap unnumbered = patterns_of_paint(search->arena, &search->input->surface->paint,
                                              search->rows, search->divisions);
    search->pieces = number_pieces(search->arena, &unnumbered);
}

static void find_style(void *context, Task task) {
    PieceSearch *search = context;
    search->style = border_style(task.keep, search->input);
}

enum { FIND_WEIGHTS, FIND_SHAPES, SURVEY_COUNT };

static void survey(void *context, Task task) {
    PieceSearch *search = context;
    const CompileInput *input = search->input;
    const Pieces *pieces = &search->pieces;
    if (task.index == FIND_WEIGHTS) {
        search->weights[KIND_LAND] =
            weights_of_density(task.keep, input->surface->density, pieces->map.canvas);
        search->weights[KIND_SEA] = weigh_sea(task.keep, input->map, pieces);
    } else {
        pieces_fill_shapes(task.keep, task.scratch, pieces);
    }
}

static void weigh(void *context, Task task) {
    const PieceSearch *search = context;
    Piece *piece = &search->pieces.items[task.index];
    const Weights *weights = &search->weights[piece->kind];
    int64_t mass = 0;
    FOR_ALL_RUNS (run, y, &piece->shape) {
        mass += run_mass(weights, *run, y);
    }
    piece->weights = *weights;
    piece->mass = mass;
}

static void weigh_all(void *context) {
    PieceSearch *search = context;
    parallel_for(search->arena, search->input->threads, search->pieces.count, weigh, search);
}

static void find_former_runs(void *context, Task task) {
    const PieceSearch *search = context;
    const OutlineMap *former = search->input->former;
    if (former) {
        pieces_find_former_runs(task.keep, task.scratch, &former->owners, &search->pieces);
    }
}

Pieces pieces_find(Arena *arena, const CompileInput *input, const PaintedMatch *rows,
                   const Divisions *divisions) {
    PieceSearch search = {arena, input, rows, .divisions = divisions};
    Pieces *pieces = &search.pieces;
    parallel_beside(arena, input->threads, cut_paint, find_style, &search);
    if (input->surface->borders.runs.count) {
        pieces_fill_shapes(arena, arena, pieces);
        PatternMap unnumbered = split_along_lines(arena, input, search.style, pieces);
        *pieces = number_pieces(arena, &unnumbered);
    }
    pieces->style = search.style;
    FOR_EACH (piece, *pieces) {
        piece->is_large = piece->painted || piece->pixels >= input->map->min_pixels;
    }
    parallel_for(arena, input->threads, SURVEY_COUNT, survey, &search);
    parallel_beside(arena, input->threads, weigh_all, find_former_runs, &search);
    const Division **areas = unnamed_impassable_areas(arena, input, pieces, divisions);
    FOR_EACH (piece, *pieces) {
        piece->area = areas[piece->index];
    }
    return *pieces;
}
