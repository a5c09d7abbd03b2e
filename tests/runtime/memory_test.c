// Fails each allocation in turn.
#include "failing_allocator.h"
#include "toy.h"

SUITE(memory);

typedef struct {
    const MapcPack *pack;
    const char *path;
    bool finished;
} Trial;

static bool record_and_read(const Trial *trial, MapcFault *fault) {
    MapcState *start = NULL;
    MapcState *state = mapc_state_create(trial->pack, &TOY_SCHEMA, fault);
    MapcSim *sim = state ? mapc_sim_create(state, &TOY_RULES, NULL, NULL, fault) : NULL;
    MapcReplay *replay = sim ? mapc_replay_begin(state, fault) : NULL;
    MapcReplay *read = NULL;
    if (replay && toy_play(sim, 1, 20, replay, fault) &&
        mapc_replay_write(replay, trial->path, fault)) {
        read = mapc_replay_read(trial->path, trial->pack, &TOY_SCHEMA, &start, fault);
    }
    bool whole = read && mapc_replay_agrees(read, state);
    mapc_replay_destroy(read);
    mapc_replay_destroy(replay);
    mapc_sim_destroy(sim);
    mapc_state_destroy(state);
    mapc_state_destroy(start);
    return whole;
}

static void init(void *self, MapcScene *scene, const MapcServices *services, const void *message);

static const MapcSceneType SCENE = {.size = 8, .init = init};

static void init(void *self, MapcScene *scene, const MapcServices *services, const void *message) {
    (void)self;
    Trial *trial = services->game;
    MapcFault fault;
    if (!message) {
        mapc_scene_share(scene, "block", malloc(8), free);
        mapc_scene_switch(scene, &SCENE, "on", sizeof "on");
    } else if (mapc_scene_borrow(scene, "block")) {
        trial->finished = record_and_read(trial, &fault);
        if (!trial->finished) {
            mapc_scene_fail(scene, &fault);
        }
    }
}

Test(memory, every_failed_allocation_is_reported) {
    Trial trial = {frozen_pack(), test_path("replay"), false};
    MapcPlatform platform;
    cr_assert(mapc_open_headless(0, 0, &platform, NULL));
    for (int64_t nth = 1; !trial.finished; nth++) {
        MapcFault fault = {0};
        fail_allocations(nth, 1);
        MapcScheduler *scheduler = mapc_scheduler_create(
            (MapcServices){.platform = &platform, .game = &trial}, &SCENE, &fault);
        bool runs = scheduler && mapc_scheduler_frame(scheduler);
        mapc_scheduler_destroy(scheduler);
        bool refused = stop_failing_allocations();
        cr_assert(runs == !refused && runs == trial.finished, "allocation %d", (int)nth);
        cr_assert_str_eq(fault.message, refused ? "out of memory" : "");
    }
    platform.close(platform.context);
}

Test(memory, dividing_a_column_reports_every_failed_allocation) {
    static const MapcTable TABLE = {"locations", MAPC_ROWS_LOCATIONS, 0};
    static const MapcColumn COLUMN = {"people", 0, MAPC_CELL_I32, MAPC_CARRY_SHARE};
    static const MapcSchema SCHEMA = {"census", 1, &TABLE, 1, &COLUMN, 1};
    const MapcPack *pack = frozen_pack();
    const char *path = test_path("save");
    cr_assert(mapc_save(keep_state(mapc_state_create(pack, &SCHEMA, NULL)), path, NULL));
    bool refused = true;
    for (int64_t nth = 1; refused; nth++) {
        MapcFault fault = {0};
        fail_allocations(nth, 1);
        MapcState *state = mapc_load(path, pack, &SCHEMA, NULL, &fault);
        refused = stop_failing_allocations();
        cr_assert_eq(state == NULL, refused, "allocation %d", (int)nth);
        cr_assert_str_eq(fault.message, refused ? "out of memory" : "");
        mapc_state_destroy(state);
    }
}
