#include "toy.h"

SUITE(state);

Test(state, a_name_finds_its_table_and_a_column_of_that_table_only) {
    cr_expect_eq(mapc_schema_table(&TOY_SCHEMA, "units"), TOY_UNITS);
    cr_expect_eq(mapc_schema_table(&TOY_SCHEMA, "unit"), TOY_SCHEMA.table_count);
    cr_expect_eq(mapc_schema_column(&TOY_SCHEMA, TOY_UNITS, "name"), TOY_NAME);
    cr_expect_eq(mapc_schema_column(&TOY_SCHEMA, TOY_LOCATIONS, "name"), TOY_COLUMNS);
    cr_expect_eq(mapc_schema_column(&TOY_SCHEMA, TOY_SCHEMA.table_count, "name"), TOY_COLUMNS);
}

Test(state, an_id_goes_stale_for_good) {
    MapcState *state = toy_state();
    MapcEntity ids[400];
    bool living[400] = {false};
    uint32_t count = 0;
    uint32_t alive = 0;
    for (uint64_t seed = 3; count < COUNT_OF(ids);) {
        if (count && test_random(&seed, 4)) {
            uint32_t nth = count - 1 - test_random(&seed, count < 30 ? count : 30);
            mapc_despawn(state, TOY_UNITS, ids[nth]);
            alive -= living[nth];
            living[nth] = false;
        } else {
            ids[count] = mapc_spawn(state, TOY_UNITS);
            living[count] = alive < TOY_CAPACITY;
            alive += living[count++];
        }
        for (uint32_t i = 0; i < count; i++) {
            cr_assert_eq(mapc_alive(state, TOY_UNITS, ids[i]), living[i]);
        }
    }
    cr_expect_not(mapc_alive(state, TOY_UNITS, (MapcEntity){UINT32_MAX, 1}));
    cr_expect_eq(mapc_spawn(state, TOY_LOCATIONS).generation, 0);
}

Test(state, the_previous_tick_stays_readable_and_is_not_a_newcomers) {
    MapcState *state = toy_state();
    MapcLabel *names = mapc_state_column(state, TOY_NAME);
    MapcEntity old = mapc_spawn(state, TOY_UNITS);
    names[old.slot] = mapc_label("old");
    mapc_state_begin_tick(state);
    mapc_despawn(state, TOY_UNITS, old);
    MapcEntity young = mapc_spawn(state, TOY_UNITS);
    cr_expect_eq(young.slot, old.slot);
    cr_expect_str_eq(names[young.slot].text, "");
    cr_expect_str_eq(((const MapcLabel *)mapc_state_previous(state, TOY_NAME))[old.slot].text,
                     "old");
    cr_expect(mapc_was_alive(state, TOY_UNITS, old));
    cr_expect_not(mapc_was_alive(state, TOY_UNITS, young));
}

Test(state, the_hash_sees_every_column_and_the_tick) {
    MapcState *state = toy_state();
    uint64_t hash = mapc_state_hash(state);
    for (uint32_t column = 0; column < TOY_COLUMNS; column++) {
        uint8_t *cells = mapc_state_column(state, column);
        cells[3] = 1;
        cr_expect_neq(mapc_state_hash(state), hash);
        cells[3] = 0;
    }
    cr_expect_eq(mapc_state_hash(state), hash);
    mapc_state_begin_tick(state);
    cr_expect_neq(mapc_state_hash(state), hash);
}

Test(state, a_label_is_cut_between_characters) {
    const char *text = "0123456789012345678901234567890123456789012345ş";
    cr_expect_eq(strlen(mapc_label(text).text), 46);
    cr_expect_str_eq(mapc_label(text + 1).text, text + 1);
}

Test(state, a_faulty_schema_is_refused) {
    const MapcColumn faulty[][2] = {
        {{"a", 0, MAPC_CELL_U8, MAPC_CARRY_COPY}, {"a", 0, MAPC_CELL_U8, MAPC_CARRY_COPY}},
        {{"a", 0, MAPC_CELL_U8, MAPC_CARRY_COPY}, {"b", 9, MAPC_CELL_U8, MAPC_CARRY_COPY}},
        {{"a", 0, MAPC_CELL_U8, MAPC_CARRY_COPY}, {"b", 1, MAPC_CELL_LABEL, MAPC_CARRY_ADD}},
        {{"a", 0, MAPC_CELL_U8, MAPC_CARRY_COPY}, {"b", 1, MAPC_CELL_LABEL, MAPC_CARRY_SHARE}},
    };
    for (size_t i = 0; i < COUNT_OF(faulty); i++) {
        MapcSchema schema = TOY_SCHEMA;
        schema.columns = faulty[i];
        schema.column_count = 2;
        MapcFault fault;
        cr_expect_null(mapc_state_create(frozen_pack(), &schema, &fault));
        expect_contains(fault.message, "column 1");
    }
}

Test(state, any_number_of_threads_gives_one_hash) {
    uint64_t hashes[5];
    for (uint32_t i = 0; i < COUNT_OF(hashes); i++) {
        MapcState *state = toy_state();
        cr_assert(toy_play(toy_sim(state, &TOY_RULES, NULL, 1U << i), 5, 500, NULL, NULL));
        hashes[i] = mapc_state_hash(state);
        cr_expect_eq(hashes[i], hashes[0]);
    }
}

static void log_command(MapcSim *sim, MapcCommand command, void *log) {
    text_addf(log, "c%u@%d ", command.type, (int)command.tick);
    if (command.type == 1) {
        mapc_sim_emit(sim, (MapcEvent){.type = 99});
    }
}

static void log_event(MapcSim *sim, MapcEvent event, void *log) {
    text_addf(log, "e%u ", event.type);
    if (event.type == 0) {
        mapc_sim_emit(sim, (MapcEvent){.type = 50});
    }
}

// The first batch is the last to finish.
static void emit_late(const MapcBatch *batch) {
    mapc_real_clock().sleep(NULL, batch->first ? 0 : 5000000);
    mapc_batch_emit(batch, (MapcEvent){.type = batch->first});
    mapc_batch_emit(batch, (MapcEvent){.type = batch->end - 1});
}

Test(state, events_come_by_batch_whichever_thread_finishes_first) {
    Text log = {.arena = test_arena()};
    MapcRules rules = {log_command, log_event, &(MapcSystem){emit_late, TOY_UNITS, 3}, 1};
    MapcSim *sim = toy_sim(toy_state(), &rules, &log, 3);
    cr_assert(mapc_sim_submit(sim, (MapcCommand){.type = 1}, NULL));
    cr_assert(mapc_sim_tick(sim, NULL));
    cr_expect_str_eq(log.bytes, "c1@1 e99 e0 e2 e3 e5 e6 e7 e50 ");
}

Test(state, commands_run_at_their_tick_in_the_order_they_came) {
    Text log = {.arena = test_arena()};
    MapcRules rules = {.command = log_command};
    MapcSim *sim = toy_sim(toy_state(), &rules, &log, 1);
    const MapcCommand early[] = {{3, 2, {0}}, {0, 3, {0}}, {3, 4, {0}}, {2, 5, {0}}};
    for (size_t i = 0; i < COUNT_OF(early); i++) {
        cr_assert(mapc_sim_submit(sim, early[i], NULL));
    }
    cr_assert(mapc_sim_tick(sim, NULL));
    cr_assert(mapc_sim_submit(sim, (MapcCommand){.tick = 1, .type = 6}, NULL));
    cr_expect_eq(mapc_sim_carried_out(sim).count, 1);
    cr_expect_eq(mapc_sim_pending(sim).count, 4);
    cr_assert(mapc_sim_tick(sim, NULL) && mapc_sim_tick(sim, NULL));
    cr_expect_str_eq(log.bytes, "c3@1 c5@2 c6@2 c2@3 c4@3 ");
}
