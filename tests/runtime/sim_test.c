// Contexts, failures and payloads.
#include "toy.h"

SUITE(sim);

static void note_context(const MapcBatch *batch) {
    ++*(int *)batch->context;
}

Test(sim, a_system_may_have_its_own_context) {
    const MapcSystem systems[] = {{note_context, TOY_WORLD, 0}, {note_context, TOY_UNITS, 3}};
    MapcRules rules = {.systems = systems, .system_count = 2};
    int shared = 0;
    int own = 0;
    MapcSim *sim = toy_sim(toy_state(), &rules, &shared, 1);
    mapc_sim_set_context(sim, 1, &own);
    cr_assert(mapc_sim_tick(sim, NULL));
    cr_expect(shared == 1 && own == 3);
}

typedef enum { FAIL_NOWHERE, FAIL_COMMAND, FAIL_EVENT, FAIL_BATCHES, FAIL_COUNT } FailurePoint;

static void failing_command(MapcSim *sim, MapcCommand command, void *where) {
    TOY_RULES.command(sim, command, NULL);
    mapc_sim_emit(sim, (MapcEvent){.args = {command.args[0]}});
    if (*(FailurePoint *)where == FAIL_COMMAND) {
        mapc_sim_fail(sim, &(MapcFault){MAPC_FAULT_INPUT, "command"});
    }
}

static void failing_event(MapcSim *sim, MapcEvent event, void *where) {
    TOY_RULES.event(sim, event, NULL);
    if (*(FailurePoint *)where == FAIL_EVENT && event.type) {
        mapc_sim_fail(sim, &(MapcFault){MAPC_FAULT_INPUT, "event"});
    }
}

static void failing_batch(const MapcBatch *batch) {
    TOY_RULES.systems[0].update(batch);
    if (*(FailurePoint *)batch->context == FAIL_BATCHES && batch->first) {
        MapcFault fault;
        mapc_raise(&fault, MAPC_FAULT_INPUT, "row %u", batch->first);
        mapc_batch_fail(batch, &fault);
    }
}

Test(sim, a_failed_tick_is_taken_back_with_any_number_of_threads) {
    const char *messages[] = {"", "command", "event", "row 2"};
    MapcRules rules = {failing_command, failing_event,
                       &(MapcSystem){failing_batch, TOY_LOCATIONS, 2}, 1};
    FailurePoint nowhere = FAIL_NOWHERE;
    FailurePoint where;
    uint64_t seed = 1;
    for (uint32_t threads = 1; threads <= 4; threads++) {
        MapcSim *calm = toy_sim(toy_state(), &rules, &nowhere, 1);
        MapcSim *sim = toy_sim(toy_state(), &rules, &where, threads);
        for (int tick = 0; tick < 200; tick++) {
            MapcCommand command = {.args = {test_random(&seed, 1000)}};
            cr_assert(mapc_sim_submit(calm, command, NULL) && mapc_sim_submit(sim, command, NULL));
            while ((where = (FailurePoint)test_random(&seed, FAIL_COUNT)) != FAIL_NOWHERE) {
                MapcFault fault;
                cr_assert(!mapc_sim_tick(sim, &fault) &&
                          strcmp(fault.message, messages[where]) == 0 &&
                          mapc_sim_pending(sim).count == 1 && mapc_sim_carried_out(sim).count == 0);
            }
            cr_assert(mapc_sim_tick(calm, NULL) && mapc_sim_tick(sim, NULL) &&
                      mapc_state_hash(mapc_sim_state(sim)) ==
                          mapc_state_hash(mapc_sim_state(calm)));
        }
    }
}

static void log_payload(MapcSim *sim, MapcCommand command, void *log) {
    MapcPayload payload = mapc_sim_payload(sim);
    text_addf(log, "%u:%.*s ", command.type, (int)payload.size,
              payload.size ? (const char *)payload.bytes : "");
}

static void submit_text(MapcSim *sim, uint64_t tick, uint32_t type, const char *text) {
    cr_assert(mapc_sim_submit_payload(sim, (MapcCommand){.tick = tick, .type = type},
                                      (MapcPayload){text, strlen(text)}, NULL));
}

Test(sim, a_payload_stays_with_its_command_and_is_replayed) {
    Text log = {.arena = test_arena()};
    MapcRules rules = {.command = log_payload};
    MapcSim *sim = toy_sim(toy_state(), &rules, &log, 1);
    MapcReplay *recording = mapc_replay_begin(mapc_sim_state(sim), NULL);
    submit_text(sim, 9, 1, "last");
    submit_text(sim, 2, 2, "withdrawn");
    submit_text(sim, 2, 3, "");
    mapc_sim_withdraw(sim, 0);
    mapc_sim_withdraw(sim, 2);
    for (uint32_t tick = 1; tick <= 9; tick++) {
        if (tick < 6) {
            submit_text(sim, 0, 4, "abcdef" + tick);
        }
        cr_assert(mapc_sim_tick(sim, NULL) && mapc_replay_record(recording, sim, NULL));
    }
    cr_expect_str_eq(log.bytes, "4:bcdef 3: 4:cdef 4:def 4:ef 4:f 1:last ");
    cr_assert(mapc_replay_write(recording, test_path("replay"), NULL));
    mapc_replay_destroy(recording);

    MapcState *start;
    MapcReplay *replay =
        mapc_replay_read(test_path("replay"), frozen_pack(), &TOY_SCHEMA, &start, NULL);
    Text again = {.arena = test_arena()};
    sim = toy_sim(keep_state(start), &rules, &again, 1);
    cr_assert(mapc_replay_feed(replay, sim, NULL));
    for (int tick = 1; tick <= 9; tick++) {
        cr_assert(mapc_sim_tick(sim, NULL));
    }
    cr_expect_str_eq(again.bytes, log.bytes);
    mapc_replay_destroy(replay);

    MapcFault fault;
    cr_expect_not(mapc_sim_submit_payload(sim, (MapcCommand){0},
                                          (MapcPayload){"", MAPC_MAX_PAYLOAD + 1}, &fault));
    expect_contains(fault.message, "over 1 MiB");
}

Test(sim, only_a_replay_that_needs_it_has_format_2) {
    for (uint64_t rules = 0; rules < 2; rules++) {
        MapcSim *sim = toy_sim(toy_state(), &TOY_RULES, NULL, 1);
        MapcReplay *replay = mapc_replay_begin(mapc_sim_state(sim), NULL);
        mapc_replay_set_rules(replay, rules << 63);
        cr_assert(toy_play(sim, 1, 9, replay, NULL) &&
                  mapc_replay_write(replay, test_path("replay"), NULL));
        mapc_replay_destroy(replay);
        cr_expect_eq(test_read(test_path("replay")).bytes[8], (char)(1 + rules));
        MapcState *start;
        replay = mapc_replay_read(test_path("replay"), frozen_pack(), &TOY_SCHEMA, &start, NULL);
        keep_state(start);
        cr_expect_eq(mapc_replay_rules(replay), rules << 63);
        mapc_replay_destroy(replay);
    }
}
