// A game in progress, with the replay that drives it and the one that it records.
#pragma once

#include "rules/rules.h"

#include <stdio.h>

// At most one of `scenario`, `load` and `replay` is set.
typedef struct {
    const char *scenario, *load, *replay;
    const char *rules; // a script, or NULL for the built-in rules
    int64_t seed;
    bool record;
    bool unseen; // so a script's board need not be kept up
} CampaignStart;

typedef struct Campaign Campaign;

// The built-in rules, or a script's.
typedef struct {
    // Sets the campaign's `schema` and `rules_hash`.
    bool (*open)(Campaign *campaign, CampaignStart start, MapcFault *fault);

    // Sets its `board` and `sim`. It takes over `loaded`, which is NULL for a new game.
    bool (*begin)(Campaign *campaign, MapcState *loaded, CampaignStart start, MapcWorkers *workers,
                  MapcFault *fault);

    bool (*tick)(Campaign *campaign, MapcFault *fault);
    void (*close)(Campaign *campaign);

    // Only a script has these, which do as the runtime's functions of their names. The focus
    // selects one of the board's armies, and a description goes to the campaign's `facts`.
    bool (*input)(Campaign *campaign, MapcInput input, MapcScriptFocus focus, MapcFault *fault);
    bool (*send)(Campaign *campaign, const char *line, MapcFault *fault);
    bool (*describe)(Campaign *campaign, MapcPlace location, MapcFault *fault);
    MapcReload (*watch)(Campaign *campaign, MapcFault *fault);
} Ruleset;

extern const Ruleset BUILT_IN_RULESET, SCRIPTED_RULESET;

struct Campaign {
    const MapcPack *pack;
    const Ruleset *ruleset;
    const MapcSchema *schema;
    uint64_t rules_hash; // of a script, or 0
    MapcSim *sim;
    Board board;                    // the state, or a copy of what can be shown of a script's
    MapcReplay *replay, *recording; // either may be NULL
    MapcLoadReport loaded;
    FILE *notes;

    RulesContext rules; // the built-in ones'

    struct ScriptedGame *scripted; // or NULL
    MapcFacts facts;               // what the script last said of a location
    char printed[300];             // the last line that it printed
};

// Warnings go to `notes`. NULL on failure.
Campaign *campaign_open(const MapcPack *pack, CampaignStart start, MapcWorkers *workers,
                        FILE *notes, MapcFault *fault);

// Takes NULL too.
void campaign_close(Campaign *campaign);

static inline MapcState *campaign_state(const Campaign *campaign) {
    return mapc_sim_state(campaign->sim);
}

bool campaign_tick(Campaign *campaign, MapcFault *fault);

// Whether the replay has ticks left. Until then the player only watches.
bool campaign_replaying(const Campaign *campaign);

// False if the replay has another state for this tick.
bool campaign_agrees(const Campaign *campaign);

// For the next tick, by the built-in rules.
bool campaign_order(Campaign *campaign, MapcEntity army, MapcPlace goal, MapcFault *fault);

// The army's goal, counting such orders that still wait for their tick.
MapcPlace campaign_goal(const Campaign *campaign, MapcEntity army);
