#include "rules/schema.h"

static const MapcTable TABLES[] = {
    [WORLD] = {"world", MAPC_ROWS_ONE, 0},
    [LOCATIONS] = {"locations", MAPC_ROWS_LOCATIONS, 0},
    [REALMS] = {"realms", MAPC_ROWS_ENTITIES, MAX_REALMS},
    [ARMIES] = {"armies", MAPC_ROWS_ENTITIES, MAX_ARMIES},
};

static const MapcColumn COLUMNS[] = {
    [WORLD_SEED] = {"seed", WORLD, MAPC_CELL_I64, MAPC_CARRY_COPY},
    [LOCATION_OWNER] = {"owner", LOCATIONS, MAPC_CELL_U8, MAPC_CARRY_COPY},
    [LOCATION_LEVY] = {"levy", LOCATIONS, MAPC_CELL_I32, MAPC_CARRY_ADD},
    [REALM_NAME] = {"name", REALMS, MAPC_CELL_LABEL, MAPC_CARRY_COPY},
    [REALM_COLOR] = {"color", REALMS, MAPC_CELL_I32, MAPC_CARRY_COPY},
    [REALM_LAND] = {"land", REALMS, MAPC_CELL_I32, MAPC_CARRY_COPY},
    [ARMY_REALM] = {"realm", ARMIES, MAPC_CELL_U8, MAPC_CARRY_COPY},
    [ARMY_MEN] = {"men", ARMIES, MAPC_CELL_I32, MAPC_CARRY_COPY},
    [ARMY_AT] = {"at", ARMIES, MAPC_CELL_LOCATION, MAPC_CARRY_COPY},
    [ARMY_NEXT] = {"next", ARMIES, MAPC_CELL_LOCATION, MAPC_CARRY_COPY},
    [ARMY_GOAL] = {"goal", ARMIES, MAPC_CELL_LOCATION, MAPC_CARRY_COPY},
    [ARMY_PROGRESS] = {"progress", ARMIES, MAPC_CELL_I32, MAPC_CARRY_COPY},
    [ARMY_STRIDE] = {"stride", ARMIES, MAPC_CELL_I32, MAPC_CARRY_COPY},
};

const MapcSchema GAME_SCHEMA = {.game = "mapc-play",
                                .version = 1,
                                .tables = TABLES,
                                .table_count = sizeof TABLES / sizeof *TABLES,
                                .columns = COLUMNS,
                                .column_count = sizeof COLUMNS / sizeof *COLUMNS};

Board board_of(MapcState *state) {
    return (Board){.state = state,
                   .pack = mapc_state_pack(state),
                   .seed = mapc_state_column(state, WORLD_SEED),
                   .owner = mapc_state_column(state, LOCATION_OWNER),
                   .levy = mapc_state_column(state, LOCATION_LEVY),
                   .name = mapc_state_column(state, REALM_NAME),
                   .color = mapc_state_column(state, REALM_COLOR),
                   .land = mapc_state_column(state, REALM_LAND),
                   .realm = mapc_state_column(state, ARMY_REALM),
                   .men = mapc_state_column(state, ARMY_MEN),
                   .at = mapc_state_column(state, ARMY_AT),
                   .next = mapc_state_column(state, ARMY_NEXT),
                   .goal = mapc_state_column(state, ARMY_GOAL),
                   .progress = mapc_state_column(state, ARMY_PROGRESS),
                   .stride = mapc_state_column(state, ARMY_STRIDE)};
}

uint8_t board_add_realm(const Board *board, const char *name, uint32_t color) {
    MapcEntity realm = mapc_spawn(board->state, REALMS);
    if (!realm.generation) {
        return 0;
    }
    board->name[realm.slot] = mapc_label(name);
    board->color[realm.slot] = (int32_t)color;
    return (uint8_t)(realm.slot + 1);
}

MapcEntity board_add_army(const Board *board, uint8_t realm, MapcPlace at, int32_t men) {
    MapcEntity army = mapc_spawn(board->state, ARMIES);
    if (army.generation) {
        board->realm[army.slot] = realm;
        board->at[army.slot] = at;
        board->men[army.slot] = men;
    }
    return army;
}

// SplitMix64's finalizer (Steele, Lea and Flood, 2014).
static uint64_t stir(uint64_t bits) {
    bits += 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

uint32_t board_roll(const Board *board, uint64_t salt, uint32_t limit) {
    uint64_t bits = stir(stir(stir((uint64_t)*board->seed) ^ mapc_state_tick(board->state)) ^ salt);
    return (uint32_t)((bits >> 32) * limit >> 32);
}

const char *place_title(const MapcPack *pack, MapcPlace place) {
    return *mapc_name(pack, place) ? mapc_name(pack, place) : mapc_key(pack, place);
}
