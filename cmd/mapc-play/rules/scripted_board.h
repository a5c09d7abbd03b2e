// The view draws a Board. A script's game is shown by copying into one those of its columns that
// have the names of the board's.
#pragma once

#include "rules/schema.h"

typedef struct {
    const void *cells; // NULL if the script has no such column
    MapcCell cell;
} ScriptedColumn;

typedef struct {
    MapcState *state;
    uint32_t realms, armies;                 // the script's pools, or its count of tables
    uint32_t realm_capacity, army_capacity;  // 0 if it has no such pool
    ScriptedColumn columns[ARMY_STRIDE + 1]; // by the board's column
    MapcEntity originals[MAX_ARMIES];        // of the board's armies
} BoardCopier;

// Call it first, and whenever the state is a new object.
void board_copier_aim(BoardCopier *copier, MapcState *state, const MapcSchema *schema);

// Call it after every tick.
void board_copy(BoardCopier *copier, const Board *board);
