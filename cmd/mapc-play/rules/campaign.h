// A game in progress, with the replay that drives it and the one that it records.
#pragma once

#include "rules/rules.h"

#include <stdio.h>

// At most one of `scenario`, `load` and `replay` is set.
typedef struct {
    const char *scenario, *load, *replay;
    int64_t seed;
    bool record;
} CampaignStart;

typedef struct {
    Board board;
    MapcSim *sim;
    RulesContext rules;
    MapcReplay *replay, *recording; // either may be NULL
    MapcLoadReport loaded;
} Campaign;

// Warnings go to `notes`. NULL on failure.
Campaign *campaign_open(const MapcPack *pack, CampaignStart start, MapcWorkers *workers,
                        FILE *notes, MapcFault *fault);

// Takes NULL too.
void campaign_close(Campaign *campaign);

bool campaign_tick(Campaign *campaign, MapcFault *fault);

// Whether the replay has ticks left. Until then the player only watches.
bool campaign_replaying(const Campaign *campaign);

// False if the replay has another state for this tick.
bool campaign_agrees(const Campaign *campaign);

// For the next tick.
bool campaign_order(Campaign *campaign, MapcEntity army, MapcPlace goal, MapcFault *fault);

// The army's goal, counting orders that still wait for their tick.
MapcPlace campaign_goal(const Campaign *campaign, MapcEntity army);
