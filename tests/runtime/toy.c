#include "toy.h"

static const MapcTable TABLES[] = {
    {"world", MAPC_ROWS_ONE, 0},
    {"locations", MAPC_ROWS_LOCATIONS, 0},
    {"units", MAPC_ROWS_ENTITIES, TOY_CAPACITY},
};

static const MapcColumn COLUMNS[] = {
    {"digest", TOY_WORLD, MAPC_CELL_I64, MAPC_CARRY_COPY},
    {"owner", TOY_LOCATIONS, MAPC_CELL_U8, MAPC_CARRY_COPY},
    {"people", TOY_LOCATIONS, MAPC_CELL_I32, MAPC_CARRY_ADD},
    {"name", TOY_UNITS, MAPC_CELL_LABEL, MAPC_CARRY_COPY},
    {"at", TOY_UNITS, MAPC_CELL_LOCATION, MAPC_CARRY_COPY},
    {"friend", TOY_UNITS, MAPC_CELL_ENTITY, MAPC_CARRY_COPY},
};

const MapcSchema TOY_SCHEMA = {"toy", 2, TABLES, COUNT_OF(TABLES), COLUMNS, COUNT_OF(COLUMNS)};

static void on_command(MapcSim *sim, MapcCommand command, void *context) {
    (void)context;
    MapcState *state = mapc_sim_state(sim);
    MapcEntity other = mapc_entity_at(state, TOY_UNITS, command.args[0] % TOY_CAPACITY);
    MapcEntity unit = mapc_spawn(state, TOY_UNITS);
    if (!unit.generation) {
        mapc_despawn(state, TOY_UNITS, other);
        return;
    }
    uint32_t location = command.args[0] % mapc_state_rows(state, TOY_LOCATIONS);
    ((MapcLabel *)mapc_state_column(state, TOY_NAME))[unit.slot] = mapc_label("Şövalye");
    ((MapcEntity *)mapc_state_column(state, TOY_FRIEND))[unit.slot] = other;
    ((MapcPlace *)mapc_state_column(state, TOY_AT))[unit.slot] =
        mapc_place(mapc_state_pack(state), MAPC_LOCATION, location);
    ((uint8_t *)mapc_state_column(state, TOY_OWNER))[location] = (uint8_t)command.args[0];
}

static void on_event(MapcSim *sim, MapcEvent event, void *context) {
    (void)context;
    uint64_t *digest = mapc_state_column(mapc_sim_state(sim), TOY_DIGEST);
    *digest = *digest * 31 + event.args[0];
}

static void migrate(const MapcBatch *batch) {
    const int32_t *before = mapc_state_previous(batch->state, TOY_PEOPLE);
    const uint8_t *owner = mapc_state_column(batch->state, TOY_OWNER);
    int32_t *people = mapc_state_column(batch->state, TOY_PEOPLE);
    uint32_t rows = mapc_state_rows(batch->state, TOY_LOCATIONS);
    for (uint32_t i = batch->first; i < batch->end; i++) {
        people[i] = (before[(i + 1) % rows] + owner[i] + 1) % 1000;
        mapc_batch_emit(batch, (MapcEvent){1, {i + (uint32_t)people[i]}});
    }
}

static const MapcSystem SYSTEMS[] = {{migrate, TOY_LOCATIONS, 3}};

const MapcRules TOY_RULES = {on_command, on_event, SYSTEMS, COUNT_OF(SYSTEMS)};

static void release_pack(void *pack) {
    mapc_close(pack);
}

static void release_state(void *state) {
    mapc_state_destroy(state);
}

static void release_sim(void *sim) {
    mapc_sim_destroy(sim);
}

static void release_workers(void *workers) {
    mapc_workers_destroy(workers);
}

const MapcPack *open_pack(const char *path) {
    MapcError error;
    MapcPack *pack = mapc_open_file(path, NULL, &error);
    cr_assert(pack, "%s", error.message);
    arena_defer(test_arena(), release_pack, pack);
    return pack;
}

const MapcPack *frozen_pack(void) {
    return open_pack(TESTDATA "/formats/1/map.pack");
}

MapcState *keep_state(MapcState *state) {
    cr_assert(state);
    arena_defer(test_arena(), release_state, state);
    return state;
}

MapcState *toy_state(void) {
    return keep_state(mapc_state_create(frozen_pack(), &TOY_SCHEMA, NULL));
}

MapcSim *toy_sim(MapcState *state, const MapcRules *rules, void *context, uint32_t threads) {
    MapcWorkers *workers = mapc_workers_create(threads);
    cr_assert_eq(mapc_workers_count(workers), threads);
    arena_defer(test_arena(), release_workers, workers);
    MapcSim *sim = mapc_sim_create(state, rules, context, workers, NULL);
    cr_assert(sim);
    arena_defer(test_arena(), release_sim, sim);
    return sim;
}

bool toy_play(MapcSim *sim, uint64_t seed, uint32_t ticks, MapcReplay *recording,
              MapcFault *fault) {
    for (uint32_t i = 0; i < ticks; i++) {
        MapcCommand command = {.type = 1, .args = {test_random(&seed, 1000)}};
        if ((command.args[0] % 3 && !mapc_sim_submit(sim, command, fault)) ||
            !mapc_sim_tick(sim, fault) ||
            (recording && !mapc_replay_record(recording, sim, fault))) {
            return false;
        }
    }
    return true;
}
