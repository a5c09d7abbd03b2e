// Grows the cells of one piece from their centers: nearest center, curve, snap to barriers, rejoin,
// round off, smooth. A ledger without outlines is grown whole on every build, so its pixels may
// never change: its borders wander by `noise` in the place of curving, and are not rounded off.
#pragma once

#include "compile/cells/wander.h"
#include "compile/input/input.h"

// What bends the borders.
typedef struct {
    bool as_released;
    uint32_t wander;    // 0 for straight ones
    Point origin;       // of the map's first canvas
    const Noise *noise; // of ground that is drawn as released, unless it is straight. Else NULL
    RunMap barriers;
    const bool *restyled; // with outlines, by record: its barriers or the wander have changed
    bool has_restyled;
    Memo *memo;    // of cells, or NULL
    uint64_t hash; // of all that bends them
} BorderStyle;

const BorderStyle *border_style(Arena *arena, const CompileInput *input);

typedef struct {
    const BorderStyle *style;
    const RunMap *shape;
    Box box; // as wide as the map if the shape crosses the seam
    bool is_ground;
    Point *centers; // by cell
    uint32_t count;
    VEC(Site) sites; // the centers, and any other points that a cell grows from
    RunMap kept; // ground that is given to its cells already, joined with their centers. Or no runs
} CellLayout;

// A map with the shape's outline, in which each cell is joined by sides and holds its center.
RunMap cells_grow(Arena *arena, Arena *scratch, const CellLayout *layout);

// Straight cells, in which what they would lose is NONE. Quicker than growing them whole.
RunMap cells_sketch(Arena *arena, const CellLayout *layout);
