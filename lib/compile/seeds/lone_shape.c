#include "compile/seeds/lone_shape.h"

#include "compile/seeds/steps.h"

static const Piece *piece_of_shape(Arena *arena, const RunMap *shape, Kind kind) {
    Pieces pieces = {kept_cells_renumber(arena, shape, &(uint32_t){0}), NEW(arena, Piece, 1),
                     .count = 1};
    pieces_cut_shapes(arena, &pieces);
    pieces.items->kind = kind;
    pieces.items->mass = pieces.items->pixels * PLAIN_WEIGHT;
    return pieces.items;
}

Point shape_middle(Arena *arena, const RunMap *shape, const BorderStyle *style, Kind kind) {
    return middle_of(arena, piece_of_shape(arena, shape, kind), style);
}

RunMap shape_halve(Arena *arena, const RunMap *shape, const BorderStyle *style, Kind kind,
                   Point center) {
    const Piece *piece = piece_of_shape(arena, shape, kind);
    SeededPiece cell = {piece, style, .cells = piece->shape};
    PUSH(arena, cell.seeds, (Seed){center, .wants_halves = true});
    cell_cut(arena, arena, &cell, NULL);
    return cell.cells;
}
