// A game in progress, with the replay that drives it and the one that it records.
#pragma once

#include "rules/rules.h"

#include <stdio.h>

// At most one of `scenario`, `load` and `replay` is set.
typedef struct {
    const char *scenario, *load, *replay;
    int64_t seed;
    bool record;
} Opening;

typedef struct {
    Board board;
    MapcSim *sim;
    Umpire umpire;
    MapcReplay *replay, *recording; // either may be NULL
    MapcLoadReport loaded;
} Match;

// Warnings go to `notes`. NULL on failure.
Match *match_open(const MapcPack *pack, Opening opening, MapcWorkers *workers, FILE *notes,
                  MapcFault *fault);

// Takes NULL too.
void match_close(Match *match);

bool match_tick(Match *match, MapcFault *fault);

// Whether the replay has ticks left. Until then the player only watches.
bool match_replaying(const Match *match);

// False if the replay has another state for this tick.
bool match_agrees(const Match *match);

// For the next tick.
bool match_order(Match *match, MapcEntity army, MapcPlace goal, MapcFault *fault);

// The army's goal, counting orders that still wait for their tick.
MapcPlace match_goal(const Match *match, MapcEntity army);
