#include "rules/campaign.h"

#include <inttypes.h>
#include <stdlib.h>

#ifdef HAVE_LUA
#define RULESET_FOR_SCRIPTS (&SCRIPTED_RULESET)
#else
#define RULESET_FOR_SCRIPTS NULL
#endif

static MapcState *read_replay(Campaign *campaign, CampaignStart start, MapcFault *fault) {
    MapcState *state;
    campaign->replay =
        mapc_replay_read(start.replay, campaign->pack, campaign->schema, &state, fault);
    if (state && mapc_replay_rules(campaign->replay) != campaign->rules_hash) {
        mapc_raise(fault, MAPC_FAULT_FOREIGN,
                   "%s: this was recorded with other rules, whose hash is %016" PRIx64
                   " and not %016" PRIx64 "; give --rules the script as it was then",
                   start.replay, mapc_replay_rules(campaign->replay), campaign->rules_hash);
        mapc_state_destroy(state);
        return NULL;
    }
    return state;
}

static bool set_up(Campaign *campaign, CampaignStart start, MapcWorkers *workers,
                   MapcFault *fault) {
    if (!campaign->ruleset->open(campaign, start, fault)) {
        return false;
    }
    MapcState *loaded = NULL;
    if (start.replay || start.load) {
        loaded = start.replay ? read_replay(campaign, start, fault)
                              : mapc_load(start.load, campaign->pack, campaign->schema,
                                          &campaign->loaded, fault);
        if (!loaded) {
            return false;
        }
    }
    if (!campaign->ruleset->begin(campaign, loaded, start, workers, fault) ||
        (campaign->replay && !mapc_replay_feed(campaign->replay, campaign->sim, fault))) {
        return false;
    }
    campaign->recording = start.record ? mapc_replay_begin(campaign_state(campaign), fault) : NULL;
    if (campaign->recording) {
        mapc_replay_set_rules(campaign->recording, campaign->rules_hash);
    }
    return !start.record || campaign->recording;
}

Campaign *campaign_open(const MapcPack *pack, CampaignStart start, MapcWorkers *workers,
                        FILE *notes, MapcFault *fault) {
    const Ruleset *ruleset = start.rules ? RULESET_FOR_SCRIPTS : &BUILT_IN_RULESET;
    if (!ruleset) {
        mapc_raise(fault, MAPC_FAULT_SYSTEM,
                   "this build plays no scripts; install Lua 5.4 and build again");
        return NULL;
    }
    Campaign *campaign = calloc(1, sizeof *campaign);
    if (!campaign) {
        mapc_raise_memory(fault);
        return NULL;
    }
    campaign->pack = pack;
    campaign->ruleset = ruleset;
    campaign->notes = notes;
    if (!set_up(campaign, start, workers, fault)) {
        campaign_close(campaign);
        return NULL;
    }
    const char *dropped = mapc_load_dropped(campaign_state(campaign));
    if (*dropped) {
        MapcFault note;
        mapc_raise(&note, MAPC_FAULT_NONE,
                   "The save has columns that these rules lack, such as \"%s\". A new save will "
                   "not have their values.",
                   dropped);
        fprintf(notes, "%s\n", note.message);
    }
    MapcLoadReport loaded = campaign->loaded;
    if (loaded.retired || loaded.added) {
        fprintf(notes,
                "The map has changed since the save: %u locations are gone and %u are new. Of the "
                "%s, %u moved to an heir and %u had none.\n",
                loaded.retired, loaded.added,
                start.rules ? "places that it names" : "armies' places and goals", loaded.moved,
                loaded.stranded);
    }
    return campaign;
}

void campaign_close(Campaign *campaign) {
    if (campaign) {
        mapc_replay_destroy(campaign->recording);
        mapc_replay_destroy(campaign->replay);
        campaign->ruleset->close(campaign);
        mapc_state_destroy(campaign->board.state);
        free(campaign);
    }
}

bool campaign_tick(Campaign *campaign, MapcFault *fault) {
    return campaign->ruleset->tick(campaign, fault) &&
           (!campaign->recording || mapc_replay_record(campaign->recording, campaign->sim, fault));
}

bool campaign_replaying(const Campaign *campaign) {
    return campaign->replay &&
           mapc_state_tick(campaign_state(campaign)) < mapc_replay_last_tick(campaign->replay);
}

bool campaign_agrees(const Campaign *campaign) {
    return !campaign->replay || mapc_replay_agrees(campaign->replay, campaign_state(campaign));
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
    for (size_t i = 0; i < pending.count && !campaign->scripted && !campaign_replaying(campaign);
         i++) {
        if (pending.items[i].args[0] == army.slot) {
            goal = mapc_place(campaign->board.pack, MAPC_LOCATION, pending.items[i].args[2]);
        }
    }
    return goal;
}
