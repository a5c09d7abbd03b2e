// A campaign by the rules of a script.
#include "rules/campaign.h"
#include "rules/scripted_board.h"

#include <stdlib.h>

typedef struct ScriptedGame {
    MapcScript *script;
    BoardCopier copier;
    bool unseen;
    bool has_facts; // the campaign's are of `described`, and neither the state nor the script has
                    // changed
    MapcPlace described;
} ScriptedGame;

static void print_line(void *context, const char *line) {
    Campaign *campaign = context;
    fprintf(campaign->notes, "%s\n", line);
    snprintf(campaign->printed, sizeof campaign->printed, "%s", line);
}

// All of these change with the script's text.
static void take_stock(Campaign *campaign) {
    ScriptedGame *game = campaign->scripted;
    game->has_facts = false;
    campaign->schema = mapc_script_schema(game->script);
    campaign->rules_hash = mapc_script_hash(game->script);
    campaign->sim = mapc_script_sim(game->script);
    if (campaign->sim && !game->unseen) {
        board_copier_aim(&game->copier, campaign_state(campaign), campaign->schema);
        board_copy(&game->copier, &campaign->board);
    }
}

static bool open_script(Campaign *campaign, CampaignStart start, MapcFault *fault) {
    ScriptedGame *game = campaign->scripted = calloc(1, sizeof *game);
    if (!game) {
        return mapc_raise_memory(fault);
    }
    MapcScriptOptions options = mapc_script_defaults();
    options.print = print_line;
    options.context = campaign;
    game->unseen = start.unseen;
    game->script = mapc_script_open(start.rules, campaign->pack, options, fault);
    MapcState *shown = game->script ? mapc_state_create(campaign->pack, &GAME_SCHEMA, fault) : NULL;
    if (shown) {
        campaign->board = board_of(shown);
        take_stock(campaign);
    }
    return shown != NULL;
}

static bool begin(Campaign *campaign, MapcState *loaded, CampaignStart start, MapcWorkers *workers,
                  MapcFault *fault) {
    (void)workers;
    MapcScript *script = campaign->scripted->script;
    bool begun = loaded ? mapc_script_resume(script, loaded, fault)
                        : mapc_script_start(script, start.seed, fault);
    take_stock(campaign);
    return begun;
}

static bool tick(Campaign *campaign, MapcFault *fault) {
    ScriptedGame *game = campaign->scripted;
    game->has_facts = false;
    bool ticked = mapc_script_tick(game->script, fault);
    if (!game->unseen) {
        board_copy(&game->copier, &campaign->board);
    }
    return ticked;
}

static void close_script(Campaign *campaign) {
    if (campaign->scripted) {
        mapc_script_close(campaign->scripted->script);
        free(campaign->scripted);
    }
}

static bool input(Campaign *campaign, MapcInput event, MapcScriptFocus focus, MapcFault *fault) {
    const BoardCopier *copier = &campaign->scripted->copier;
    bool is_selected = mapc_alive(campaign->board.state, ARMIES, focus.selected);
    focus.selected = is_selected ? copier->originals[focus.selected.slot] : (MapcEntity){0};
    focus.pool = copier->armies;
    return mapc_script_input(campaign->scripted->script, event, focus, fault);
}

static bool send_line(Campaign *campaign, const char *line, MapcFault *fault) {
    return mapc_script_send(campaign->scripted->script, line, fault);
}

static bool describe(Campaign *campaign, MapcPlace location, MapcFault *fault) {
    ScriptedGame *game = campaign->scripted;
    if (!game->has_facts || game->described.handle != location.handle) {
        game->described = location;
        game->has_facts = mapc_script_describe(game->script, location, &campaign->facts, fault);
    }
    return game->has_facts;
}

static MapcReload watch(Campaign *campaign, MapcFault *fault) {
    MapcReload result = mapc_script_watch(campaign->scripted->script, fault);
    if (result == MAPC_RELOAD_DONE) {
        take_stock(campaign);
    }
    return result;
}

const Ruleset SCRIPTED_RULESET = {open_script, begin,     tick,     close_script,
                                  input,       send_line, describe, watch};
