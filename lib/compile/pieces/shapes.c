// From one map of all the pieces to a map of each, and back.
#include "compile/pieces/steps.h"
#include "model/row_bands.h"

// The passes over the whole map keep what they need of each piece apart from it, so that all of
// that fits the cache.
typedef struct {
    Box box;
    uint32_t pixels, runs;
} PieceExtent;

void pieces_measure(Arena *arena, Pieces *pieces) {
    const RunMap map = pieces->map;
    PieceExtent *extents = NEW_RAW(arena, PieceExtent, pieces->count);
    for (uint32_t i = 0; i < pieces->count; i++) {
        extents[i] = (PieceExtent){.box = {INT32_MAX, INT32_MAX, 0, 0}};
    }
    FOR_ALL_RUNS (run, y, &map) {
        PieceExtent *extent = &extents[run->value];
        extent->box = box_union(extent->box, (Box){run->x0, y, run->x1, y + 1});
        extent->pixels += (uint32_t)(run->x1 - run->x0);
        extent->runs++;
    }
    for (uint32_t i = 0; i < pieces->count; i++) {
        Piece *piece = &pieces->items[i];
        Box box = piece->box = extents[i].box;
        piece->pixels = extents[i].pixels;
        piece->shape = (RunMap){map.canvas, box.y0, box.y1, .runs.count = extents[i].runs};
    }
}

typedef struct {
    Run *runs;
    uint32_t *row_start;
    int32_t top;
    uint32_t count;
} ShapeWriter;

void pieces_fill_shapes(Arena *arena, Arena *scratch, const Pieces *pieces) {
    const RunMap map = pieces->map;
    ShapeWriter *writers = NEW_RAW(scratch, ShapeWriter, pieces->count);
    for (uint32_t i = 0; i < pieces->count; i++) {
        RunMap *shape = &pieces->items[i].shape;
        shape->row_start = NEW(arena, uint32_t, (size_t)(shape->bottom - shape->top) + 1);
        shape->runs.items = NEW_RAW(arena, Run, shape->runs.count);
        shape->runs.capacity = shape->runs.count;
        writers[i] = (ShapeWriter){shape->runs.items, shape->row_start, shape->top, 0};
    }
    FOR_ALL_RUNS (run, y, &map) {
        ShapeWriter *writer = &writers[run->value];
        uint32_t count = ++writer->count;
        writer->runs[count - 1] = (Run){run->x0, run->x1, 0};
        writer->row_start[y + 1 - writer->top] = count;
    }
    // One that is in several parts may skip rows.
    FOR_EACH (piece, *pieces) {
        uint32_t *row_start = piece->shape.row_start;
        uint32_t end = 0;
        for (int32_t i = 1, rows = piece->box.y1 - piece->box.y0; i < rows; i++) {
            row_start[i] = end = MAX(row_start[i], end);
        }
    }
}

void pieces_cut_shapes(Arena *arena, Pieces *pieces) {
    pieces_measure(arena, pieces);
    pieces_fill_shapes(arena, arena, pieces);
}

typedef struct {
    const Pieces *pieces;
    const RunMap *parts;
    const uint32_t *first, *value_of;
} Pasting;

// Where a part's runs from row `y` down start. Any row may be asked for.
static uint32_t runs_above(const RunMap *part, int32_t y) {
    return y <= part->top ? 0 : y >= part->bottom ? part->runs.count : runmap_row(part, y);
}

static uint32_t count_part_runs(const void *context, int32_t top, int32_t bottom) {
    const Pasting *pasting = context;
    uint32_t runs = 0;
    for (uint32_t i = 0; i < pasting->pieces->count; i++) {
        runs += runs_above(&pasting->parts[i], bottom) - runs_above(&pasting->parts[i], top);
    }
    return runs;
}

static void paste_band(const void *context, Arena *arena, RunMap *band, int32_t bottom) {
    const Pasting pasting = *(const Pasting *)context;
    const Pieces *pieces = pasting.pieces;
    Arena *scratch = arena_child(arena);
    const Run **next = NEW_RAW(scratch, const Run *, pieces->count);
    for (uint32_t i = 0; i < pieces->count; i++) {
        next[i] = pasting.parts[i].runs.items + runs_above(&pasting.parts[i], band->top);
    }
    for (int32_t y = band->top; y < bottom; y++, runmap_end_row(band)) {
        FOR_RUNS (outline, &pieces->map, y) {
            for (int32_t x = outline->x0; x < outline->x1;) {
                Run run = *next[outline->value]++;
                uint32_t entry = pasting.first[outline->value] + run.value;
                runmap_add(arena, band, run.x0, run.x1,
                           pasting.value_of ? pasting.value_of[entry] : entry);
                x = run.x1;
            }
        }
    }
    arena_destroy(scratch);
}

RunMap pieces_paste(Arena *arena, const Pieces *pieces, const RunMap *parts, const uint32_t *first,
                    const uint32_t *value_of, int threads) {
    const RunMap *whole = &pieces->map;
    RowBands bands = {whole->canvas,   whole->top, whole->bottom,
                      count_part_runs, paste_band, &(Pasting){pieces, parts, first, value_of}};
    Arena *scratch = arena_child(arena);
    RunMap map = row_bands_make(arena, scratch, &bands, threads);
    arena_destroy(scratch);
    return map;
}
