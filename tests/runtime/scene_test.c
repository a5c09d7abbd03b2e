#include "toy.h"

#include <stdatomic.h>

SUITE(scene);

// Two scenes that do as the keys say, and write down what happens to them.
typedef struct {
    Text log;
    MapcPlatform platform;
    MapcScheduler *scheduler;
    MapcFault fault;
    volatile sig_atomic_t stop;
} Stage;

typedef struct {
    Stage *stage;
    MapcScene *scene;
    char name;
    int ticks;
} Actor;

static const MapcSceneType FIRST, SECOND;

static void release_own(void *actor) {
    text_addf(&((Actor *)actor)->stage->log, "free-%c ", ((Actor *)actor)->name);
}

static void release_shared(void *stage) {
    text_add(&((Stage *)stage)->log, "free-shared ");
}

static void init(void *self, MapcScene *scene, const MapcServices *services, const void *message) {
    Actor *actor = self;
    *actor = (Actor){services->game, scene, message ? 'B' : 'A', actor->ticks};
    text_addf(&actor->stage->log, "init-%c ", actor->name);
    if (message) {
        cr_expect_str_eq(message, "hello");
        cr_expect_eq(mapc_scene_borrow(scene, "stage"), actor->stage);
        cr_expect_null(mapc_scene_borrow(scene, "other"));
    } else {
        mapc_scene_share(scene, "stage", actor->stage, release_shared);
    }
    mapc_scene_own(scene, actor, release_own);
    cr_expect(mapc_scene_alloc(scene, 100));
}

static void input(void *self, MapcInput event) {
    Actor *actor = self;
    const MapcSceneType *other = actor->name == 'A' ? &SECOND : &FIRST;
    char message[] = "hello";
    if (event.code == 's') {
        mapc_scene_switch(actor->scene, other, message, sizeof message);
    } else if (event.code == 'z') {
        mapc_scene_suspend(actor->scene, other, message, sizeof message);
    } else if (event.code == 'f') {
        mapc_scene_fail(actor->scene, &(MapcFault){MAPC_FAULT_INPUT, "first"});
        mapc_scene_fail(actor->scene, &(MapcFault){MAPC_FAULT_SYSTEM, "second"});
    } else {
        text_addf(&actor->stage->log, "%c-has-%d ", actor->name, actor->ticks);
    }
    message[0] = 0;
}

static void tick(void *self) {
    ((Actor *)self)->ticks++;
}

static void fall_asleep(void *self) {
    text_addf(&((Actor *)self)->stage->log, "sleep-%c ", ((Actor *)self)->name);
}

static void wake(void *self, const void *message) {
    text_addf(&((Actor *)self)->stage->log, "wake-%s ", (const char *)message);
}

static void end(void *self) {
    text_addf(&((Actor *)self)->stage->log, "end-%c ", ((Actor *)self)->name);
}

static const MapcSceneType FIRST = {sizeof(Actor), init,        input, NULL, tick,
                                    NULL,          fall_asleep, wake,  end};
static const MapcSceneType SECOND = {sizeof(Actor), init,        input, NULL, tick,
                                     NULL,          fall_asleep, wake,  end};

static Stage *open_stage(void) {
    Stage *stage = NEW(test_arena(), Stage, 1);
    stage->log.arena = test_arena();
    cr_assert(mapc_open_headless(0, 0, &stage->platform, NULL));
    MapcServices services = {&stage->platform, NULL, mapc_default_pace(), &stage->stop, stage};
    services.pace.frame_cap = 25;
    stage->scheduler = mapc_scheduler_create(services, &FIRST, &stage->fault);
    return stage;
}

// A '.' is a frame, and anything else a key.
static bool act(Stage *stage, const char *script) {
    for (; *script; script++) {
        if (*script != '.') {
            mapc_headless_send(&stage->platform,
                               (MapcInput){.kind = MAPC_INPUT_KEY_DOWN, .code = *script});
        } else if (!mapc_scheduler_frame(stage->scheduler)) {
            return false;
        }
    }
    return true;
}

static const char *close_stage(Stage *stage) {
    mapc_scheduler_destroy(stage->scheduler);
    stage->platform.close(stage->platform.context);
    return stage->log.bytes;
}

Test(scene, is_made_when_needed_and_a_shared_resource_outlives_its_maker) {
    Stage *stage = open_stage();
    cr_expect_eq(mapc_scheduler_state(stage->scheduler, &FIRST), MAPC_SCENE_END);
    cr_expect(act(stage, "."));
    cr_expect_eq(mapc_scheduler_state(stage->scheduler, &FIRST), MAPC_SCENE_RUN);
    cr_expect_eq(mapc_scheduler_state(stage->scheduler, &SECOND), MAPC_SCENE_END);
    cr_expect(act(stage, "s?."));
    cr_expect_eq(mapc_scheduler_state(stage->scheduler, &FIRST), MAPC_SCENE_END);
    cr_expect_str_eq(close_stage(stage),
                     "init-A init-B end-A free-A B-has-0 end-B free-B free-shared ");
}

Test(scene, wakes_as_it_was_and_owes_no_ticks_for_its_sleep) {
    Stage *stage = open_stage();
    cr_expect(act(stage, "....?z........"));
    cr_expect_eq(mapc_scheduler_state(stage->scheduler, &FIRST), MAPC_SCENE_SLEEP);
    cr_expect(act(stage, "s.?."));
    cr_expect_str_eq(close_stage(stage), "init-A A-has-3 sleep-A init-B wake-hello end-B free-B "
                                         "A-has-3 end-A free-A free-shared ");
}

Test(scene, a_stop_ends_the_sleepers_too_youngest_first) {
    Stage *stage = open_stage();
    cr_expect(act(stage, "z."));
    stage->stop = 1;
    cr_expect_not(act(stage, "."));
    cr_expect_eq(stage->fault.kind, MAPC_FAULT_NONE);
    cr_expect_str_eq(close_stage(stage),
                     "init-A sleep-A init-B end-B free-B end-A free-A free-shared ");
}

Test(scene, closing_the_window_stops) {
    Stage *stage = open_stage();
    mapc_headless_send(&stage->platform, (MapcInput){.kind = MAPC_INPUT_QUIT});
    cr_expect_not(act(stage, "."));
    close_stage(stage);
}

Test(scene, the_first_failure_is_kept) {
    Stage *stage = open_stage();
    cr_expect_not(act(stage, "f."));
    cr_expect_str_eq(stage->fault.message, "first");
    close_stage(stage);
}

static void wait_for_leave(void *leave) {
    while (!atomic_load((atomic_bool *)leave)) {
        mapc_real_clock().sleep(NULL, 100000);
    }
}

Test(scene, runs_while_a_job_works_in_the_background) {
    atomic_bool leave = false;
    MapcJob *job = mapc_job_start(wait_for_leave, &leave);
    Stage *stage = open_stage();
    cr_expect(act(stage, "...."));
    cr_expect_not(mapc_job_done(job));
    atomic_store(&leave, true);
    while (!mapc_job_done(job)) {
        cr_assert(act(stage, "."));
    }
    mapc_job_finish(job);
    close_stage(stage);
}
