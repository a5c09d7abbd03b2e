#include "rules/rules.h"

#include <string.h>

enum { EVENT_ARRIVAL = 1, EVENT_MUSTER };

// These set the pace of play and are a matter of taste. Replays depend on every one of them.
enum {
    STEP_TICKS = 30,   // of a usual step: about a second, so that the eye can follow it
    THINK_TICKS = 16,  // between an idle army's looks for a target, which spreads their cost
    SEASON_TICKS = 50, // between levies and musters, which visit every location
    LEVY_GROWTH = 10,
    MAX_LEVY = 200, // a tenth of a new army, which can thus take several locations
    MUSTERED_MEN = 2000,
    LAND_PER_ARMY = 40,
    LEAST_ARMIES = 2,
    MOST_ARMIES = 16, // so that 64 realms stay within MAX_ARMIES
};

bool rules_context_init(RulesContext *rules, const MapcPack *pack, uint32_t workers) {
    uint64_t distance = 0;
    uint64_t steps = 0;
    for (uint32_t i = 0; i < mapc_count(pack, MAPC_LOCATION); i++) {
        MapcPlace place = mapc_place(pack, MAPC_LOCATION, i);
        if (mapc_kind(pack, place) == MAPC_LAND && mapc_neighbor_count(pack, place)) {
            distance += mapc_neighbor(pack, place, 0).distance;
            steps++;
        }
    }
    *rules = (RulesContext){.usual_step = LAND_COST * (steps ? (uint32_t)(distance / steps) : 1)};
    for (uint32_t i = 0; i < workers; i++) {
        rules->finders[i] = route_finder_create(pack);
        if (!rules->finders[i]) {
            return false;
        }
    }
    return true;
}

void rules_context_release(RulesContext *rules) {
    for (uint32_t i = 0; i < MAPC_MAX_WORKERS; i++) {
        route_finder_destroy(rules->finders[i]);
    }
}

// The route is not kept. So the state stays flat, and a march outlasts a change of map.
static void set_out(const Board *board, const MapcBatch *batch, uint32_t army) {
    const RulesContext *rules = batch->context;
    MapcPath path =
        route_to_goal(rules->finders[batch->worker], board->at[army], board->goal[army]);
    if (path.count < 2) {
        board->goal[army] = (MapcPlace){0};
        return;
    }
    MapcNeighbor step = mapc_step(board->pack, board->at[army], path.places[1]);
    int64_t cost = step_cost(board->pack, board->at[army], step);
    board->next[army] = step.place;
    board->stride[army] =
        clamp((int64_t)WHOLE_STEP * rules->usual_step / (cost * STEP_TICKS), 1, WHOLE_STEP);
}

static void choose_goals(const MapcBatch *batch) {
    const RulesContext *rules = batch->context;
    Board board = board_of(batch->state);
    for (uint32_t army = batch->first; army < batch->end; army++) {
        if (board.realm[army] > PLAYER && !board.goal[army].handle &&
            (mapc_state_tick(batch->state) + army) % THINK_TICKS == 0) {
            board.goal[army] = route_pick_target(rules->finders[batch->worker], &board, army);
        }
    }
}

static void march(const MapcBatch *batch) {
    Board board = board_of(batch->state);
    for (uint32_t army = batch->first; army < batch->end; army++) {
        if (board.next[army].handle) {
            board.progress[army] += board.stride[army];
        }
        if (board.progress[army] >= WHOLE_STEP) {
            board.at[army] = board.next[army];
            board.next[army] = (MapcPlace){0};
            board.progress[army] = 0;
            MapcEntity id = mapc_entity_at(batch->state, ARMIES, army);
            mapc_batch_emit(batch, (MapcEvent){EVENT_ARRIVAL, {id.slot, id.generation}});
        }
        if (board.goal[army].handle && !board.next[army].handle) {
            set_out(&board, batch, army);
        }
    }
}

static void raise_levies(const MapcBatch *batch) {
    if (mapc_state_tick(batch->state) % SEASON_TICKS) {
        return;
    }
    Board board = board_of(batch->state);
    for (uint32_t i = batch->first; i < batch->end; i++) {
        if (board.owner[i] && board.levy[i] < MAX_LEVY) {
            board.levy[i] += LEVY_GROWTH;
        }
    }
}

void board_count_land(const Board *board) {
    memset(board->land, 0, MAX_REALMS * sizeof *board->land);
    for (uint32_t i = 0, count = mapc_state_rows(board->state, LOCATIONS); i < count; i++) {
        if (board->owner[i]) {
            board->land[board->owner[i] - 1]++;
        }
    }
}

static void call_musters(const MapcBatch *batch) {
    if (mapc_state_tick(batch->state) % SEASON_TICKS) {
        return;
    }
    Board board = board_of(batch->state);
    board_count_land(&board);
    int32_t armies[MAX_REALMS + 1] = {0};
    for (uint32_t army = 0; army < MAX_ARMIES; army++) {
        armies[board.realm[army]]++;
    }
    for (uint32_t realm = 1; realm <= MAX_REALMS; realm++) {
        int32_t land = board.land[realm - 1];
        if (land && armies[realm] < clamp(LEAST_ARMIES + land / LAND_PER_ARMY, 0, MOST_ARMIES)) {
            mapc_batch_emit(batch, (MapcEvent){EVENT_MUSTER, {realm}});
        }
    }
}

static void muster(const Board *board, uint8_t realm) {
    uint32_t nth = board_roll(board, MAX_ARMIES + realm, (uint32_t)board->land[realm - 1]);
    for (uint32_t i = 0, count = mapc_state_rows(board->state, LOCATIONS); i < count; i++) {
        if (board->owner[i] == realm && nth-- == 0) {
            board_add_army(board, realm, mapc_place(board->pack, MAPC_LOCATION, i), MUSTERED_MEN);
            return;
        }
    }
}

// The larger army wins, and loses half as many men as it beat. False if `army` is gone.
static bool fight(const Board *board, uint32_t army) {
    for (uint32_t other = 0; other < MAX_ARMIES; other++) {
        if (same_place(board->at[other], board->at[army]) &&
            board->realm[other] != board->realm[army]) {
            uint32_t winner = board->men[army] > board->men[other] ? army : other;
            uint32_t loser = winner == army ? other : army;
            board->men[winner] -= board->men[loser] / 2;
            mapc_despawn(board->state, ARMIES, mapc_entity_at(board->state, ARMIES, loser));
            if (loser == army) {
                return false;
            }
        }
    }
    return true;
}

static void arrive(const Board *board, MapcEntity id) {
    uint32_t army = id.slot;
    // It may have fallen to one that arrived earlier in this tick.
    if (!mapc_alive(board->state, ARMIES, id) || !fight(board, army) ||
        mapc_kind(board->pack, board->at[army]) != MAPC_LAND) {
        return;
    }
    uint32_t location = mapc_index(board->pack, board->at[army]);
    int32_t levy = board->levy[location];
    board->levy[location] = 0;
    if (board->owner[location] == board->realm[army]) {
        board->men[army] = clamp(board->men[army] + levy, 1, MAX_MEN);
    } else if (board->men[army] > levy) {
        board->men[army] -= levy;
        board->owner[location] = board->realm[army];
    } else {
        mapc_despawn(board->state, ARMIES, id);
    }
}

static void on_event(MapcSim *sim, MapcEvent event, void *context) {
    (void)context;
    Board board = board_of(mapc_sim_state(sim));
    if (event.type == EVENT_ARRIVAL) {
        arrive(&board, (MapcEntity){event.args[0], event.args[1]});
    } else {
        muster(&board, (uint8_t)event.args[0]);
    }
}

static void on_command(MapcSim *sim, MapcCommand command, void *context) {
    (void)context;
    Board board = board_of(mapc_sim_state(sim));
    MapcEntity army = {command.args[0], command.args[1]};
    if (command.type == COMMAND_MARCH && mapc_alive(board.state, ARMIES, army) &&
        board.realm[army.slot] == PLAYER) {
        board.goal[army.slot] = mapc_place(board.pack, MAPC_LOCATION, command.args[2]);
    }
}

// The rows in a batch: many for cheap work, and few where a row may need a search.
static const MapcSystem SYSTEMS[] = {
    {choose_goals, ARMIES, 128},
    {march, ARMIES, 128},
    {raise_levies, LOCATIONS, 8192},
    {call_musters, REALMS, 0},
};

const MapcRules GAME_RULES = {on_command, on_event, SYSTEMS, sizeof SYSTEMS / sizeof *SYSTEMS};

static void repair_army(const Board *board, uint32_t army) {
    MapcEntity id = mapc_entity_at(board->state, ARMIES, army);
    if (!id.generation || !board->at[army].handle || !board->realm[army]) {
        mapc_despawn(board->state, ARMIES, id);
        board->realm[army] = 0;
        board->at[army] = board->next[army] = board->goal[army] = (MapcPlace){0};
        board->progress[army] = 0;
        return;
    }
    MapcPlace next = mapc_step(board->pack, board->at[army], board->next[army]).place;
    board->next[army] = mapc_kind(board->pack, next) == MAPC_IMPASSABLE ? (MapcPlace){0} : next;
    board->progress[army] =
        clamp(board->progress[army], 0, board->next[army].handle ? WHOLE_STEP - 1 : 0);
    board->stride[army] = clamp(board->stride[army], board->next[army].handle != 0, WHOLE_STEP);
    board->men[army] = clamp(board->men[army], 1, MAX_MEN);
}

void board_repair(const Board *board) {
    for (uint32_t army = 0; army < MAX_ARMIES; army++) {
        repair_army(board, army);
    }
    for (uint32_t i = 0; i < mapc_state_rows(board->state, LOCATIONS); i++) {
        bool land = location_kind(board->pack, i) == MAPC_LAND;
        board->owner[i] = land ? board->owner[i] : 0;
        board->levy[i] = clamp(board->levy[i], 0, land ? MAX_MEN : 0);
    }
}
