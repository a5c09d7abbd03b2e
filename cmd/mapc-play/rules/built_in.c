// A campaign by the game's own rules.
#include "rules/campaign.h"
#include "rules/scenario.h"

static bool open_rules(Campaign *campaign, CampaignStart start, MapcFault *fault) {
    (void)start;
    (void)fault;
    campaign->schema = &GAME_SCHEMA;
    return true;
}

static bool set_up_board(Campaign *campaign, MapcState *loaded, CampaignStart start,
                         MapcFault *fault) {
    MapcState *state = loaded ? loaded : mapc_state_create(campaign->pack, &GAME_SCHEMA, fault);
    if (!state) {
        return false;
    }
    campaign->board = board_of(state);
    if (loaded) {
        board_repair(&campaign->board);
        if (campaign->loaded.retired || campaign->loaded.added) {
            board_count_land(&campaign->board);
        }
        return true;
    }
    *campaign->board.seed = start.seed;
    bool ready = start.scenario
                     ? scenario_read(&campaign->board, start.scenario, campaign->notes, fault)
                     : scenario_generate(&campaign->board, fault);
    board_count_land(&campaign->board);
    return ready;
}

static bool begin(Campaign *campaign, MapcState *loaded, CampaignStart start, MapcWorkers *workers,
                  MapcFault *fault) {
    if (!set_up_board(campaign, loaded, start, fault)) {
        return false;
    }
    if (!rules_context_init(&campaign->rules, campaign->pack, mapc_workers_count(workers))) {
        return mapc_raise_memory(fault);
    }
    campaign->sim =
        mapc_sim_create(campaign->board.state, &GAME_RULES, &campaign->rules, workers, fault);
    return campaign->sim != NULL;
}

static bool tick(Campaign *campaign, MapcFault *fault) {
    return mapc_sim_tick(campaign->sim, fault);
}

static void close_rules(Campaign *campaign) {
    mapc_sim_destroy(campaign->sim);
    rules_context_release(&campaign->rules);
}

const Ruleset BUILT_IN_RULESET = {
    .open = open_rules, .begin = begin, .tick = tick, .close = close_rules};
