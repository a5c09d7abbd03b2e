// Scenes, such as a menu or the map, and the scheduler that runs one of them at a time.
#ifndef MAPC_RUNTIME_SCENE_H
#define MAPC_RUNTIME_SCENE_H

#include "mapc/runtime/platform.h"
#include "mapc/runtime/workers.h"

#include <signal.h>
#include <stddef.h>

MAPC_BEGIN_DECLS

typedef struct MapcScene MapcScene;
typedef struct MapcScheduler MapcScheduler;

typedef struct MapcServices {
    MapcPlatform *platform;
    MapcWorkers *workers;
    MapcPace pace;                     // that each scene's loop starts with
    const volatile sig_atomic_t *stop; // all scenes end when it is not 0; may be NULL
    void *game;                        // whatever else the game's scenes need
} MapcServices;

// At most one scene of a type exists at a time. Any function may be NULL. `self` is `size` bytes,
// zero at first. `message` is what the scene before passed on, or NULL, and lasts for the call.
typedef struct MapcSceneType {
    size_t size;
    void (*init)(void *self, MapcScene *scene, const MapcServices *services, const void *message);

    // Each frame, in this order.
    void (*input)(void *self, MapcInput input);
    void (*update)(void *self, int64_t elapsed); // for what is no part of the simulation
    void (*tick)(void *self);                    // as often as is due
    void (*draw)(void *self, MapcFrame frame, float fraction);

    void (*sleep)(void *self);
    void (*wake)(void *self, const void *message);
    void (*end)(void *self); // after any init, even one that failed
} MapcSceneType;

typedef enum MapcSceneState {
    MAPC_SCENE_END, // or never made
    MAPC_SCENE_INIT,
    MAPC_SCENE_RUN,
    MAPC_SCENE_SLEEP,
} MapcSceneState;

// The first scene is made by the first frame. `fault` gets the first failure, and must outlive the
// scheduler. NULL if memory ran out.
MapcScheduler *mapc_scheduler_create(MapcServices services, const MapcSceneType *first,
                                     MapcFault *fault);

// Runs one frame. False once a scene has quit or failed, the window was closed, or `stop` was set.
bool mapc_scheduler_frame(MapcScheduler *scheduler);

MapcSceneState mapc_scheduler_state(const MapcScheduler *scheduler, const MapcSceneType *type);

// Ends the scenes that are left, the youngest first. Takes NULL too.
void mapc_scheduler_destroy(MapcScheduler *scheduler);

// Once the present call returns, wakes `next`, or makes it if it is not asleep. The message is
// copied. The first of these ends this scene, after `next` has had its chance to borrow from it.
// The second puts it to sleep. A scene that switches to its own type starts afresh.
void mapc_scene_switch(MapcScene *scene, const MapcSceneType *next, const void *message,
                       size_t size);
void mapc_scene_suspend(MapcScene *scene, const MapcSceneType *next, const void *message,
                        size_t size);

void mapc_scene_quit(MapcScene *scene);
void mapc_scene_fail(MapcScene *scene, const MapcFault *fault);

// The modifiers that are held: during `input`, as of that input.
uint32_t mapc_scene_modifiers(const MapcScene *scene);

// Each scene has its own, so its speed and pause are as they were when it wakes.
MapcLoop *mapc_scene_loop(MapcScene *scene);

// When the scene ends, what it holds is released, the latest first. If memory runs out, or
// `resource` is NULL, these fail the scene, release the resource and return NULL.
void *mapc_scene_alloc(MapcScene *scene, size_t size); // zeroes
void *mapc_scene_own(MapcScene *scene, void *resource, void (*release)(void *resource));

// Like mapc_scene_own(), but others may borrow it. It is released when its last holder ends.
// `name` is not copied.
void *mapc_scene_share(MapcScene *scene, const char *name, void *resource,
                       void (*release)(void *resource));

// Becomes a holder of what a living scene holds under that name. NULL if there is none.
void *mapc_scene_borrow(MapcScene *scene, const char *name);

MAPC_END_DECLS

#endif
