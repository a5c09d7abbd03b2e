#include "rules/match.h"

#include "rules/scenario.h"

#include <stdlib.h>

static bool set_up(Match *match, const MapcPack *pack, Opening opening, FILE *notes,
                   MapcFault *fault) {
    MapcState *state = NULL;
    if (opening.replay) {
        match->replay = mapc_replay_read(opening.replay, pack, &GAME_SCHEMA, &state, fault);
    } else if (opening.load) {
        state = mapc_load(opening.load, pack, &GAME_SCHEMA, &match->loaded, fault);
    } else {
        state = mapc_state_create(pack, &GAME_SCHEMA, fault);
    }
    if (!state) {
        return false;
    }
    match->board = board_of(state);
    if (opening.replay || opening.load) {
        settle_board(&match->board);
        if (match->loaded.retired || match->loaded.added) {
            take_census(&match->board);
        }
        return true;
    }
    *match->board.seed = opening.seed;
    bool ready = opening.scenario ? scenario_read(&match->board, opening.scenario, notes, fault)
                                  : scenario_invent(&match->board, fault);
    take_census(&match->board);
    return ready;
}

static bool start(Match *match, bool record, MapcWorkers *workers, MapcFault *fault) {
    if (!umpire_begin(&match->umpire, match->board.pack, mapc_workers_count(workers))) {
        return mapc_raise_memory(fault);
    }
    match->sim = mapc_sim_create(match->board.state, &GAME_RULES, &match->umpire, workers, fault);
    if (!match->sim || (match->replay && !mapc_replay_feed(match->replay, match->sim, fault))) {
        return false;
    }
    match->recording = record ? mapc_replay_begin(match->board.state, fault) : NULL;
    return !record || match->recording;
}

Match *match_open(const MapcPack *pack, Opening opening, MapcWorkers *workers, FILE *notes,
                  MapcFault *fault) {
    Match *match = calloc(1, sizeof *match);
    if (!match) {
        mapc_raise_memory(fault);
        return NULL;
    }
    if (!set_up(match, pack, opening, notes, fault) ||
        !start(match, opening.record, workers, fault)) {
        match_close(match);
        return NULL;
    }
    MapcLoadReport loaded = match->loaded;
    if (loaded.retired || loaded.added) {
        fprintf(notes,
                "The map has changed since the save: %u locations are gone and %u are new. Of the "
                "armies' places and goals, %u moved to an heir and %u had none.\n",
                loaded.retired, loaded.added, loaded.moved, loaded.stranded);
    }
    return match;
}

void match_close(Match *match) {
    if (match) {
        mapc_replay_destroy(match->recording);
        mapc_replay_destroy(match->replay);
        mapc_sim_destroy(match->sim);
        umpire_end(&match->umpire);
        mapc_state_destroy(match->board.state);
        free(match);
    }
}

bool match_tick(Match *match, MapcFault *fault) {
    return mapc_sim_tick(match->sim, fault) &&
           (!match->recording || mapc_replay_record(match->recording, match->sim, fault));
}

bool match_replaying(const Match *match) {
    return match->replay &&
           mapc_state_tick(match->board.state) < mapc_replay_last_tick(match->replay);
}

bool match_agrees(const Match *match) {
    return !match->replay || mapc_replay_agrees(match->replay, match->board.state);
}

bool match_order(Match *match, MapcEntity army, MapcPlace goal, MapcFault *fault) {
    MapcCommand command = {
        .type = COMMAND_MARCH,
        .args = {army.slot, army.generation, mapc_index(match->board.pack, goal)}};
    return mapc_sim_submit(match->sim, command, fault);
}

MapcPlace match_goal(const Match *match, MapcEntity army) {
    MapcPlace goal = match->board.goal[army.slot];
    MapcCommands pending = mapc_sim_pending(match->sim);
    for (size_t i = 0; i < pending.count && !match_replaying(match); i++) {
        if (pending.items[i].args[0] == army.slot) {
            goal = mapc_place(match->board.pack, MAPC_LOCATION, pending.items[i].args[2]);
        }
    }
    return goal;
}
