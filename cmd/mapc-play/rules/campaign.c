#include "rules/campaign.h"

#include "rules/scenario.h"

#include <stdlib.h>

static bool set_up(Campaign *campaign, const MapcPack *pack, CampaignStart start, FILE *notes,
                   MapcFault *fault) {
    MapcState *state = NULL;
    if (start.replay) {
        campaign->replay = mapc_replay_read(start.replay, pack, &GAME_SCHEMA, &state, fault);
    } else if (start.load) {
        state = mapc_load(start.load, pack, &GAME_SCHEMA, &campaign->loaded, fault);
    } else {
        state = mapc_state_create(pack, &GAME_SCHEMA, fault);
    }
    if (!state) {
        return false;
    }
    campaign->board = board_of(state);
    if (start.replay || start.load) {
        board_repair(&campaign->board);
        if (campaign->loaded.retired || campaign->loaded.added) {
            board_count_land(&campaign->board);
        }
        return true;
    }
    *campaign->board.seed = start.seed;
    bool ready = start.scenario ? scenario_read(&campaign->board, start.scenario, notes, fault)
                                : scenario_generate(&campaign->board, fault);
    board_count_land(&campaign->board);
    return ready;
}

static bool start_sim(Campaign *campaign, bool record, MapcWorkers *workers, MapcFault *fault) {
    if (!rules_context_init(&campaign->rules, campaign->board.pack, mapc_workers_count(workers))) {
        return mapc_raise_memory(fault);
    }
    campaign->sim =
        mapc_sim_create(campaign->board.state, &GAME_RULES, &campaign->rules, workers, fault);
    if (!campaign->sim ||
        (campaign->replay && !mapc_replay_feed(campaign->replay, campaign->sim, fault))) {
        return false;
    }
    campaign->recording = record ? mapc_replay_begin(campaign->board.state, fault) : NULL;
    return !record || campaign->recording;
}

Campaign *campaign_open(const MapcPack *pack, CampaignStart start, MapcWorkers *workers,
                        FILE *notes, MapcFault *fault) {
    Campaign *campaign = calloc(1, sizeof *campaign);
    if (!campaign) {
        mapc_raise_memory(fault);
        return NULL;
    }
    if (!set_up(campaign, pack, start, notes, fault) ||
        !start_sim(campaign, start.record, workers, fault)) {
        campaign_close(campaign);
        return NULL;
    }
    MapcLoadReport loaded = campaign->loaded;
    if (loaded.retired || loaded.added) {
        fprintf(notes,
                "The map has changed since the save: %u locations are gone and %u are new. Of the "
                "armies' places and goals, %u moved to an heir and %u had none.\n",
                loaded.retired, loaded.added, loaded.moved, loaded.stranded);
    }
    return campaign;
}

void campaign_close(Campaign *campaign) {
    if (campaign) {
        mapc_replay_destroy(campaign->recording);
        mapc_replay_destroy(campaign->replay);
        mapc_sim_destroy(campaign->sim);
        rules_context_release(&campaign->rules);
        mapc_state_destroy(campaign->board.state);
        free(campaign);
    }
}

bool campaign_tick(Campaign *campaign, MapcFault *fault) {
    return mapc_sim_tick(campaign->sim, fault) &&
           (!campaign->recording || mapc_replay_record(campaign->recording, campaign->sim, fault));
}

bool campaign_replaying(const Campaign *campaign) {
    return campaign->replay &&
           mapc_state_tick(campaign->board.state) < mapc_replay_last_tick(campaign->replay);
}

bool campaign_agrees(const Campaign *campaign) {
    return !campaign->replay || mapc_replay_agrees(campaign->replay, campaign->board.state);
}

bool campaign_order(Campaign *campaign, MapcEntity army, MapcPlace goal, MapcFault *fault) {
    MapcCommand command = {
        .type = COMMAND_MARCH,
        .args = {army.slot, army.generation, mapc_index(campaign->board.pack, goal)}};
    return mapc_sim_submit(campaign->sim, command, fault);
}

MapcPlace campaign_goal(const Campaign *campaign, MapcEntity army) {
    MapcPlace goal = campaign->board.goal[army.slot];
    MapcCommands pending = mapc_sim_pending(campaign->sim);
    for (size_t i = 0; i < pending.count && !campaign_replaying(campaign); i++) {
        if (pending.items[i].args[0] == army.slot) {
            goal = mapc_place(campaign->board.pack, MAPC_LOCATION, pending.items[i].args[2]);
        }
    }
    return goal;
}
