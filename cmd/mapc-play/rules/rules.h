// What happens in a tick: armies march, fight and take ground; levies grow; realms raise armies.
#pragma once

#include "rules/scout.h"

// Its arguments are the army's slot and generation, and the index of a location.
enum { COMMAND_MARCH = 1 };

// The context of GAME_RULES.
typedef struct {
    uint32_t usual_step; // the cost of one, so that a map plays alike at any resolution
    Scout *scouts[MAPC_MAX_WORKERS];
} Umpire;

extern const MapcRules GAME_RULES;

// False if memory ran out. Call umpire_end() either way.
bool umpire_begin(Umpire *umpire, const MapcPack *pack, uint32_t workers);
void umpire_end(Umpire *umpire);

// Makes a state from a file fit to play: numbers come into range, an army with no ground left is
// disbanded, and one whose next step is no longer a neighbor stands where it is.
void settle_board(const Board *board);

// Counts each realm's land.
void take_census(const Board *board);
