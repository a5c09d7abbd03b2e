// Keeps the window alive while another thread opens the map and sets up the match.
#include "scenes/scenes.h"
#include "view/font.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    MapcScene *scene;
    const Game *game;
    MapcWorkers *workers;
    MapcJob *job;
    int64_t waited;

    // The job's until it is done.
    World *world;
    MapcFault fault;
} Loading;

static void release_world(void *resource) {
    World *world = resource;
    match_close(world->match);
    free(world->shore);
    mapc_close(world->pack);
    free(world);
}

static void load(void *context) {
    Loading *loading = context;
    const Settings *settings = &loading->game->settings;
    World *world = loading->world;
    MapcError error;
    world->pack = mapc_open_file(settings->pack, NULL, &error);
    if (!world->pack) {
        mapc_raise(&loading->fault,
                   error.status == MAPC_ERROR_MEMORY ? MAPC_FAULT_SYSTEM : MAPC_FAULT_INPUT,
                   "%s: %s", settings->pack, error.message);
        return;
    }
    world->shore = settings->headless ? NULL : shore_measure(world->pack);
    if (!settings->headless && !world->shore) {
        mapc_raise_memory(&loading->fault);
        return;
    }
    world->match = match_open(world->pack, settings->opening, loading->workers,
                              loading->game->notes, &loading->fault);
}

static void init(void *self, MapcScene *scene, const MapcServices *services, const void *message) {
    (void)message;
    Loading *loading = self;
    *loading = (Loading){.scene = scene, .game = services->game, .workers = services->workers};
    loading->world = mapc_scene_share(scene, "world", calloc(1, sizeof(World)), release_world);
    loading->job = loading->world ? mapc_job_start(load, loading) : NULL;
    if (!loading->job) {
        mapc_raise_memory(&loading->fault);
        mapc_scene_fail(scene, &loading->fault);
    }
}

static void end(void *self) {
    Loading *loading = self;
    mapc_job_finish(loading->job);
    loading->job = NULL;
}

static void update(void *self, int64_t elapsed) {
    Loading *loading = self;
    loading->waited += elapsed;
    // With nothing to show, it is better to wait than to spin.
    if (!loading->game->settings.headless && !mapc_job_done(loading->job)) {
        return;
    }
    end(loading);
    if (loading->world->match) {
        mapc_scene_switch(loading->scene, &MAP_SCENE, NULL, 0);
    } else {
        mapc_scene_fail(loading->scene, &loading->fault);
    }
}

static void draw(void *self, MapcFrame frame, float fraction) {
    (void)fraction;
    const Loading *loading = self;
    Spot middle = {(float)frame.width / 2, (float)frame.height / 2};
    tint_frame(frame, INK_DARK);
    draw_text(frame, (Spot){middle.x, middle.y - 50},
              (Pen){.size = LARGE_TEXT, .ink = INK_TEXT, .align = ALIGN_MIDDLE, .spacing = 2},
              "Loading");
    draw_text(frame, (Spot){middle.x, middle.y - 10},
              (Pen){.size = SMALL_TEXT, .ink = INK_DIM, .align = ALIGN_MIDDLE},
              loading->game->settings.pack);
    float phase = (float)(loading->waited % MAPC_SECOND) / MAPC_SECOND * 6.2832F;
    for (int i = -2; i <= 2; i++) {
        Spot dot = {middle.x + 18 * (float)i, middle.y + 34};
        draw_line(frame, dot, dot, 3.5F + 1.5F * sinf(phase - (float)i), INK_GOLD);
    }
}

const MapcSceneType LOADING_SCENE = {
    .size = sizeof(Loading), .init = init, .update = update, .draw = draw, .end = end};
