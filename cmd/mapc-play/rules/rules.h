// What happens in a tick: armies march, fight and take ground; levies grow; realms raise armies.
#pragma once

#include "rules/route_finder.h"

// Its arguments are the army's slot and generation, and the index of a location.
enum { COMMAND_MARCH = 1 };

// The context of GAME_RULES.
typedef struct {
    uint32_t usual_step; // the cost of one, so that a map plays alike at any resolution
    RouteFinder *finders[MAPC_MAX_WORKERS];
} RulesContext;

extern const MapcRules GAME_RULES;

// False if memory ran out. Call rules_context_release() either way.
bool rules_context_init(RulesContext *rules, const MapcPack *pack, uint32_t workers);
void rules_context_release(RulesContext *rules);

// Makes a state from a file fit to play: numbers come into range, an army with no ground left is
// disbanded, and one whose next step is no longer a neighbor stands where it is.
void board_repair(const Board *board);

// Counts each realm's land.
void board_count_land(const Board *board);
