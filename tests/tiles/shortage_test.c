// Too little memory, no threads, and threads that do not finish. The linker sends pthread_create
// here. An update that waited would end in the suite's timeout.
#include "../runtime/failing_allocator.h"
#include "engine.h"

#include <errno.h>

TestSuite(shortage, .fini = test_clean_up, .timeout = 60);

static _Thread_local bool no_threads;

// NOLINTBEGIN(bugprone-reserved-identifier)
__typeof__(pthread_create) __real_pthread_create, __wrap_pthread_create;

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *traits, void *(*run)(void *),
                          void *context) {
    return no_threads ? EAGAIN : __real_pthread_create(thread, traits, run, context);
}
// NOLINTEND(bugprone-reserved-identifier)

Test(shortage, all_memory_is_taken_at_the_start_and_within_the_budget) {
    enum { LOCK_AND_THREAD = 256 }; // the system's own, in bytes
    const MapcPack *pack = land_pack(601, 300, true);
    for (size_t budget = 2000; budget < 2000000; budget = budget * 3 + 1) {
        size_t before = bytes_asked_for();
        MapcTiles *tiles =
            mapc_tiles_create(pack, (MapcTileOptions){budget, 8, .threads = 1}, NULL);
        size_t taken = bytes_asked_for() - before;
        for (int32_t i = 0; i < 300; i++) {
            mapc_tiles_update(tiles, (MapcTileView){{i * 13, i, 90, 60}, (float)(i % 5), i % 2});
        }
        cr_assert_eq(bytes_asked_for() - before, taken);
        MapcTileUsage usage = mapc_tiles_usage(tiles);
        cr_expect(usage.reserved <= budget && taken <= usage.reserved + LOCK_AND_THREAD);
        cr_expect(usage.peak <= usage.reserved && usage.peak > usage.reserved / 2);
        mapc_tiles_destroy(tiles);
    }
}

Test(shortage, a_budget_without_room_for_a_tile_names_the_least) {
    const MapcPack *pack = open_pack(FROZEN("map.pack"));
    MapcTileOptions options = room_for(1, 16, 0);
    char least[40];
    snprintf(least, sizeof least, "give at least %zu,", options.budget);
    cr_expect_eq(engine_show(open_engine(pack, options), (MapcTileView){{0, 0, 99, 99}, 1, false})
                     .patch_count,
                 1);
    MapcFault fault;
    options.budget--;
    cr_expect_null(mapc_tiles_create(pack, options, &fault));
    cr_expect_eq(fault.kind, MAPC_FAULT_INPUT);
    expect_contains(fault.message, least);
    for (options.side = 0; options.side < 9999; options.side += MAPC_MAX_TILE_SIDE + 1) {
        cr_expect_null(mapc_tiles_create(pack, options, &fault));
        expect_contains(fault.message, "side is from 1 to");
    }
}

Test(shortage, a_failed_allocation_is_reported_or_costs_a_thread) {
    const MapcPack *pack = open_pack(FROZEN("map.pack"));
    MapcTileOptions options = room_for(30, 8, 2);
    uint32_t reported = 0;
    for (int64_t nth = 1, refused = 1; refused; nth++) {
        MapcFault fault = {0};
        fail_allocations(nth, 1);
        MapcTiles *tiles = mapc_tiles_create(pack, options, &fault);
        refused = stop_failing_allocations();
        cr_assert_str_eq(fault.message, tiles ? "" : "out of memory");
        reported += !tiles;
        if (tiles) {
            cr_expect_eq(mapc_tiles_usage(tiles).threads, 2 - refused);
            cr_expect_eq(
                mapc_tiles_update(tiles, (MapcTileView){{0, 0, 20, 20}, 1, true}).stand_ins, 0);
        }
        mapc_tiles_destroy(tiles);
    }
    cr_expect_gt(reported, 0);
}

Test(shortage, with_no_thread_each_update_decodes_a_few_tiles) {
    const MapcPack *pack = land_pack(1100, 600, false);
    no_threads = true;
    Engine *engine = open_engine(pack, mapc_default_tile_options());
    cr_assert_eq(engine->usage.threads, 0);
    MapcTileView view = {{0, 0, 1100, 600}, 1, false};
    uint32_t updates = 0;
    for (bool missing = true; missing && updates < 10; updates++) {
        uint64_t before = updates ? engine->usage.decoded : 1; // the tile of the whole map
        missing = engine_show(engine, view).stand_ins;
        cr_expect_leq(engine->usage.decoded - before, 16);
    }
    cr_expect_eq(updates, 4); // 45 tiles, after 6 to stand in
}

Test(shortage, updates_go_on_while_no_tile_gets_finished) {
    const MapcPack *pack = land_pack(301, 173, true);
    for (uint32_t slots = 3; slots < 200; slots *= 2) {
        MapcTileOptions options = room_for(slots, 8, 2);
        Gate *gate = add_gate(&options);
        Engine *engine = open_engine(pack, options);
        MapcTileView view = {{0, 7, 1, 2}, 1, false};
        engine_show(engine, view);
        gate_await(gate, 1);
        // The tiles in flight are not wanted now, but must keep their slots.
        for (int32_t i = 0; i < 100; i++) {
            view.box = (MapcBox){i * 37, i, 20, 9};
            MapcTileFrame frame = engine_show(engine, view);
            cr_assert(!frame.came_count &&
                      (frame.step == 64 || frame.stand_ins == frame.patch_count));
        }
        cr_expect_eq(gate->passed_by_owner, 1); // that of the whole map
        gate_open(gate);
        while (engine_show(engine, view).stand_ins) {
            sched_yield();
        }
    }
}
