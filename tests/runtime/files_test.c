// Saves and replays on the map that they were made on.
#include "base/hash.h"
#include "toy.h"

SUITE(files);

static MapcBytes read_bytes(const char *path) {
    Slice slice = test_read(path);
    return (MapcBytes){arena_copy(test_arena(), slice.bytes, slice.size, 1), slice.size};
}

static void release_replay(void *replay) {
    mapc_replay_destroy(replay);
}

// Plays 30 ticks, and writes the files "save" and "replay". `slip` is a tick before which the state
// is tampered with, or 0.
static MapcReplay *record(MapcState *state, uint32_t slip) {
    MapcSim *sim = toy_sim(state, &TOY_RULES, NULL, 1);
    MapcReplay *replay = mapc_replay_begin(state, NULL);
    arena_defer(test_arena(), release_replay, replay);
    for (uint32_t tick = 1; tick <= 30; tick++) {
        *(uint64_t *)mapc_state_column(state, TOY_DIGEST) += tick == slip;
        cr_assert(toy_play(sim, tick, 1, replay, NULL));
    }
    cr_assert(mapc_replay_write(replay, test_path("replay"), NULL));
    cr_assert(mapc_save(state, test_path("save"), NULL));
    return replay;
}

Test(files, a_loaded_game_goes_on_as_the_saved_one_does) {
    MapcState *state = toy_state();
    record(state, 0);
    MapcLoadReport report;
    MapcState *loaded =
        keep_state(mapc_load(test_path("save"), frozen_pack(), &TOY_SCHEMA, &report, NULL));
    cr_expect_eq(report.retired + report.added + report.moved + report.stranded, 0);
    cr_assert(toy_play(toy_sim(state, &TOY_RULES, NULL, 1), 9, 50, NULL, NULL));
    cr_assert(toy_play(toy_sim(loaded, &TOY_RULES, NULL, 2), 9, 50, NULL, NULL));
    cr_expect_eq(mapc_state_hash(loaded), mapc_state_hash(state));
}

Test(files, a_save_loads_on_a_draft_but_none_is_made) {
    const char *map = TESTDATA "/formats/1/map.json";
    record(toy_state(), 0);
    Slice save = test_read(test_path("save"));
    test_write("keys.jsonl", test_read(TESTDATA "/formats/1/keys.jsonl"));
    test_mapc(0, "build", map, "--draft", "--ledger", "keys.jsonl", "--out", ".");
    const MapcPack *draft = open_pack(test_path("draft/map.pack"));
    MapcState *state = keep_state(mapc_load(test_path("save"), draft, &TOY_SCHEMA, NULL, NULL));
    cr_assert(toy_play(toy_sim(state, &TOY_RULES, NULL, 1), 9, 5, NULL, NULL));
    MapcFault faults[4] = {0};
    MapcBytes bytes;
    cr_expect_not(mapc_can_save_on(draft, &faults[0]));
    cr_expect_not(mapc_save(state, test_path("save"), &faults[1]));
    cr_expect_not(mapc_save_bytes(state, &bytes, &faults[2]) || bytes.data);
    cr_expect_null(mapc_replay_begin(state, &faults[3]));
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        cr_expect_eq(faults[i].kind, MAPC_FAULT_INPUT);
        expect_contains(faults[i].message, "is a draft");
    }
    cr_expect_arr_eq(test_read(test_path("save")).bytes, save.bytes, save.size);
    cr_expect(mapc_can_save_on(frozen_pack(), NULL));
}

Test(files, a_replay_names_the_first_tick_that_differs) {
    MapcReplay *sound = record(toy_state(), 0);
    MapcReplay *slipped = record(toy_state(), 17);
    uint64_t tick = 0;
    cr_expect_not(mapc_replays_part(sound, sound, &tick));
    cr_expect(mapc_replays_part(sound, slipped, &tick));
    cr_expect_eq(tick, 17);

    MapcState *start;
    MapcReplay *read =
        mapc_replay_read(test_path("replay"), frozen_pack(), &TOY_SCHEMA, &start, NULL);
    MapcSim *sim = toy_sim(keep_state(start), &TOY_RULES, NULL, 2);
    cr_assert(mapc_replay_feed(read, sim, NULL));
    for (tick = 1; tick <= mapc_replay_last_tick(read); tick++) {
        cr_assert(mapc_sim_tick(sim, NULL));
        cr_expect(mapc_replay_agrees(sound, start));
        cr_expect_eq(mapc_replay_agrees(read, start), tick < 17);
    }
    cr_expect_eq(tick, 31);
    mapc_replay_destroy(read);
}

// From an exact copy, so that a sanitizer sees any read past the end.
static MapcFault try_to_read(bool is_replay, MapcBytes bytes, const MapcPack *pack,
                             const MapcSchema *schema) {
    MapcBytes copy = {malloc(bytes.size + !bytes.size), bytes.size};
    memcpy(copy.data, bytes.data, bytes.size);
    MapcFault fault = {0};
    MapcState *state = NULL;
    if (is_replay) {
        mapc_replay_destroy(mapc_replay_read_bytes(copy, "f", pack, schema, &state, &fault));
    } else {
        state = mapc_load_bytes(copy, "f", pack, schema, NULL, &fault);
    }
    cr_assert_eq(state == NULL, fault.kind != MAPC_FAULT_NONE);
    cr_assert(state || strncmp(fault.message, "f: ", 3) == 0);
    mapc_state_destroy(state);
    free(copy.data);
    return fault;
}

Test(files, every_cut_and_every_changed_byte_is_an_error) {
    record(toy_state(), 0);
    const MapcPack *pack = frozen_pack();
    for (int is_replay = 0; is_replay < 2; is_replay++) {
        MapcBytes bytes = read_bytes(test_path(is_replay ? "replay" : "save"));
        cr_assert_eq(try_to_read(is_replay, bytes, pack, &TOY_SCHEMA).kind, MAPC_FAULT_NONE);
        cr_assert_eq(try_to_read(!is_replay, bytes, pack, &TOY_SCHEMA).kind, MAPC_FAULT_INPUT);
        for (size_t i = 0; i < bytes.size; i++) {
            MapcFault cut = try_to_read(is_replay, (MapcBytes){bytes.data, i}, pack, &TOY_SCHEMA);
            cr_assert(cut.kind == MAPC_FAULT_DAMAGED && strstr(cut.message, "cut short"));
            bytes.data[i] ^= 0x10;
            cr_assert_neq(try_to_read(is_replay, bytes, pack, &TOY_SCHEMA).kind, MAPC_FAULT_NONE);
            bytes.data[i] ^= 0x10;
        }
        bytes.data[8] = is_replay ? 3 : 2;
        cr_expect_eq(try_to_read(is_replay, bytes, pack, &TOY_SCHEMA).kind, MAPC_FAULT_NEWER);
    }
}

Test(files, nonsense_under_a_good_checksum_loads_or_is_refused) {
    record(toy_state(), 0);
    const MapcPack *pack = frozen_pack();
    for (int is_replay = 0; is_replay < 2; is_replay++) {
        MapcBytes bytes = read_bytes(test_path(is_replay ? "replay" : "save"));
        size_t body = bytes.size - sizeof(uint64_t);
        uint32_t unfit = 0;
        for (size_t i = 0; i < 3 * body; i++) {
            uint8_t before = bytes.data[i / 3];
            bytes.data[i / 3] = (uint8_t[]){0, 0xff, (uint8_t)(before + 1)}[i % 3];
            uint64_t checksum = XXH3_64bits(bytes.data, body);
            memcpy(bytes.data + body, &checksum, sizeof checksum);
            MapcFault fault = try_to_read(is_replay, bytes, pack, &TOY_SCHEMA);
            unfit += strstr(fault.message, "do not fit together") != NULL;
            bytes.data[i / 3] = before;
        }
        cr_expect_gt(unfit, 0);
    }
}

Test(files, a_save_outlasts_a_change_of_schema_and_a_replay_does_not) {
    MapcState *state = toy_state();
    record(state, 0);
    MapcColumn columns[] = {{"gold", TOY_WORLD, MAPC_CELL_I64, MAPC_CARRY_COPY},
                            TOY_SCHEMA.columns[TOY_DIGEST]};
    MapcSchema later = {"toy", 3, TOY_SCHEMA.tables, 2, columns, 2};
    const MapcPack *pack = frozen_pack();
    MapcLoadReport report;
    MapcState *loaded = keep_state(mapc_load(test_path("save"), pack, &later, &report, NULL));
    cr_expect_eq(report.version, 2);
    cr_expect_eq(*(int64_t *)mapc_state_column(loaded, 0), 0);
    cr_expect_arr_eq(mapc_state_column(loaded, 1), mapc_state_column(state, TOY_DIGEST), 8);
    cr_expect_eq(try_to_read(true, read_bytes(test_path("replay")), pack, &later).kind,
                 MAPC_FAULT_FOREIGN);

    MapcBytes save = read_bytes(test_path("save"));
    columns[1].cell = MAPC_CELL_I32;
    MapcFault fault = try_to_read(false, save, pack, &later);
    expect_contains(fault.message, "\"digest\" was a column of another type");
    later.version = 1;
    cr_expect_eq(try_to_read(false, save, pack, &later).kind, MAPC_FAULT_NEWER);
    later.game = "other";
    cr_expect_eq(try_to_read(false, save, pack, &later).kind, MAPC_FAULT_FOREIGN);
}

Test(files, no_other_kind_of_file_is_replaced) {
    MapcState *state = toy_state();
    MapcReplay *replay = record(state, 0);
    const char *notes = test_write_text("notes", "mine");
    cr_expect_not(mapc_save(state, notes, NULL));
    cr_expect_not(mapc_save(state, test_path("replay"), NULL));
    cr_expect_not(mapc_save(state, test_path("."), NULL));
    cr_expect_not(mapc_replay_write(replay, test_path("save"), NULL));
    cr_expect_not(mapc_can_save(test_path("no/folder"), NULL));
    cr_expect(mapc_can_save(test_path("new"), NULL));
    cr_expect(mapc_save(state, test_path("save"), NULL));
    cr_expect(slice_is(test_read(notes), "mine"));
    cr_expect_str_eq(test_program(0, "ls").out, "notes\nreplay\nsave\n");
}
