#include "mapc/runtime/scene.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name; // NULL unless it is shared
    void *value;
    void (*release)(void *value);
    uint32_t holders;
} Resource;

typedef struct ResourceHold {
    struct ResourceHold *earlier;
    Resource *resource;
} ResourceHold;

struct MapcScene {
    MapcScene *older;
    MapcScheduler *scheduler;
    const MapcSceneType *type;
    MapcSceneState state;
    MapcLoop loop;
    ResourceHold *holds;
    void *self;
};

typedef struct {
    const MapcSceneType *next; // NULL if no change is asked for
    void *message;
    bool sleep;
} SceneChange;

struct MapcScheduler {
    MapcServices services;
    MapcFault *fault;
    MapcScene *youngest, *running;
    SceneChange change;
    uint32_t modifiers;
    bool over, failed;
};

uint32_t mapc_scene_modifiers(const MapcScene *scene) {
    return scene->scheduler->modifiers;
}

void mapc_scene_quit(MapcScene *scene) {
    scene->scheduler->over = true;
}

static void fail_scheduler(MapcScheduler *scheduler, const MapcFault *fault) {
    if (scheduler->fault && !scheduler->failed) {
        *scheduler->fault = *fault;
    }
    scheduler->over = scheduler->failed = true;
}

void mapc_scene_fail(MapcScene *scene, const MapcFault *fault) {
    fail_scheduler(scene->scheduler, fault);
}

static void *fail_memory(MapcScheduler *scheduler) {
    MapcFault fault;
    mapc_raise_memory(&fault);
    fail_scheduler(scheduler, &fault);
    return NULL;
}

MapcLoop *mapc_scene_loop(MapcScene *scene) {
    return &scene->loop;
}

static bool hold_resource(MapcScene *scene, Resource *resource) {
    ResourceHold *latest = malloc(sizeof *latest);
    if (!latest) {
        return false;
    }
    *latest = (ResourceHold){scene->holds, resource};
    scene->holds = latest;
    resource->holders++;
    return true;
}

void *mapc_scene_share(MapcScene *scene, const char *name, void *resource,
                       void (*release)(void *resource)) {
    if (!resource) {
        return fail_memory(scene->scheduler);
    }
    Resource *shared = malloc(sizeof *shared);
    if (shared) {
        *shared = (Resource){name, resource, release, 0};
        if (hold_resource(scene, shared)) {
            return resource;
        }
    }
    free(shared);
    release(resource);
    return fail_memory(scene->scheduler);
}

void *mapc_scene_own(MapcScene *scene, void *resource, void (*release)(void *resource)) {
    return mapc_scene_share(scene, NULL, resource, release);
}

void *mapc_scene_alloc(MapcScene *scene, size_t size) {
    return mapc_scene_own(scene, calloc(1, size ? size : 1), free);
}

void *mapc_scene_borrow(MapcScene *scene, const char *name) {
    for (const MapcScene *other = scene->scheduler->youngest; other; other = other->older) {
        for (const ResourceHold *held = other->holds; held; held = held->earlier) {
            Resource *resource = held->resource;
            if (resource->name && strcmp(resource->name, name) == 0) {
                return hold_resource(scene, resource) ? resource->value
                                                      : fail_memory(scene->scheduler);
            }
        }
    }
    return NULL;
}

static void end_scene(MapcScheduler *scheduler, MapcScene *scene) {
    scene->state = MAPC_SCENE_END;
    if (scene->type->end) {
        scene->type->end(scene->self);
    }
    while (scene->holds) {
        ResourceHold *held = scene->holds;
        scene->holds = held->earlier;
        if (--held->resource->holders == 0) {
            held->resource->release(held->resource->value);
            free(held->resource);
        }
        free(held);
    }
    MapcScene **link = &scheduler->youngest;
    while (*link != scene) {
        link = &(*link)->older;
    }
    *link = scene->older;
    free(scene->self);
    free(scene);
}

static void ask_change(MapcScheduler *scheduler, SceneChange change, const void *message,
                       size_t size) {
    if (message && size) {
        change.message = malloc(size);
        if (!change.message) {
            fail_memory(scheduler);
            return;
        }
        memcpy(change.message, message, size);
    }
    free(scheduler->change.message);
    scheduler->change = change;
}

void mapc_scene_switch(MapcScene *scene, const MapcSceneType *next, const void *message,
                       size_t size) {
    ask_change(scene->scheduler, (SceneChange){.next = next}, message, size);
}

void mapc_scene_suspend(MapcScene *scene, const MapcSceneType *next, const void *message,
                        size_t size) {
    ask_change(scene->scheduler, (SceneChange){.next = next, .sleep = true}, message, size);
}

static MapcScene *find_scene(const MapcScheduler *scheduler, const MapcSceneType *type) {
    MapcScene *scene = scheduler->youngest;
    while (scene && scene->type != type) {
        scene = scene->older;
    }
    return scene;
}

static MapcScene *make_scene(MapcScheduler *scheduler, SceneChange change) {
    const MapcServices *services = &scheduler->services;
    MapcScene *scene = malloc(sizeof *scene);
    void *self = calloc(1, change.next->size ? change.next->size : 1);
    if (!scene || !self) {
        free(scene);
        free(self);
        return fail_memory(scheduler);
    }
    *scene = (MapcScene){.older = scheduler->youngest,
                         .scheduler = scheduler,
                         .type = change.next,
                         .state = MAPC_SCENE_INIT,
                         .loop = mapc_loop(services->pace, services->platform->clock),
                         .self = self};
    scheduler->youngest = scene;
    if (scene->type->init) {
        scene->type->init(self, scene, services, change.message);
    }
    return scene;
}

static void change_scene(MapcScheduler *scheduler, SceneChange change) {
    MapcScene *last = scheduler->running;
    if (last && change.sleep) {
        last->state = MAPC_SCENE_SLEEP;
        if (last->type->sleep) {
            last->type->sleep(last->self);
        }
    }
    MapcScene *next = find_scene(scheduler, change.next);
    if (!next || next->state != MAPC_SCENE_SLEEP) {
        next = make_scene(scheduler, change);
    } else if (next->type->wake) {
        next->type->wake(next->self, change.message);
    }
    if (last && !change.sleep) {
        end_scene(scheduler, last);
    }
    scheduler->running = next;
    if (next) {
        next->state = MAPC_SCENE_RUN;
        mapc_loop_resume(&next->loop);
    }
}

// Carries out any changes of scene. False if the game is over.
static bool apply_changes(MapcScheduler *scheduler) {
    if (scheduler->services.stop && *scheduler->services.stop) {
        scheduler->over = true;
    }
    while (scheduler->change.next && !scheduler->over) {
        SceneChange change = scheduler->change;
        scheduler->change = (SceneChange){0};
        change_scene(scheduler, change);
        free(change.message);
    }
    return !scheduler->over && scheduler->running;
}

static bool goes_on(const MapcScheduler *scheduler) {
    return !scheduler->over && !scheduler->change.next;
}

static void run_frame(MapcScheduler *scheduler, MapcScene *scene) {
    const MapcPlatform *platform = scheduler->services.platform;
    const MapcSceneType *type = scene->type;
    mapc_loop_begin_frame(&scene->loop);
    if (type->update) {
        type->update(scene->self, scene->loop.elapsed);
    }
    while (type->tick && goes_on(scheduler) && mapc_loop_next_tick(&scene->loop)) {
        type->tick(scene->self);
    }
    if (!goes_on(scheduler)) {
        return;
    }
    MapcFrame frame = type->draw ? platform->frame(platform->context) : (MapcFrame){0};
    if (frame.pixels) {
        type->draw(scene->self, frame, mapc_loop_fraction(&scene->loop));
        platform->show(platform->context);
    }
    mapc_loop_end_frame(&scene->loop);
}

bool mapc_scheduler_frame(MapcScheduler *scheduler) {
    const MapcPlatform *platform = scheduler->services.platform;
    // Input that follows a change of scene is the new scene's.
    for (MapcInput input; apply_changes(scheduler) && platform->poll(platform->context, &input);) {
        scheduler->modifiers = mapc_modifiers_after(scheduler->modifiers, input);
        if (input.kind == MAPC_INPUT_QUIT) {
            scheduler->over = true;
        } else if (scheduler->running->type->input) {
            scheduler->running->type->input(scheduler->running->self, input);
        }
    }
    if (apply_changes(scheduler)) {
        run_frame(scheduler, scheduler->running);
    }
    return apply_changes(scheduler);
}

MapcScheduler *mapc_scheduler_create(MapcServices services, const MapcSceneType *first,
                                     MapcFault *fault) {
    MapcScheduler *scheduler = malloc(sizeof *scheduler);
    if (!scheduler) {
        mapc_raise_memory(fault);
        return NULL;
    }
    *scheduler = (MapcScheduler){.services = services, .fault = fault, .change.next = first};
    return scheduler;
}

MapcSceneState mapc_scheduler_state(const MapcScheduler *scheduler, const MapcSceneType *type) {
    const MapcScene *scene = find_scene(scheduler, type);
    return scene ? scene->state : MAPC_SCENE_END;
}

void mapc_scheduler_destroy(MapcScheduler *scheduler) {
    if (!scheduler) {
        return;
    }
    while (scheduler->youngest) {
        end_scene(scheduler, scheduler->youngest);
    }
    free(scheduler->change.message);
    free(scheduler);
}
