// Keeps the window alive while another thread opens the map and sets up the campaign.
#include "scenes/scenes.h"
#include "view/font.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    MapcScene *scene;
    const App *app;
    MapcWorkers *workers;
    MapcJob *job;
    int64_t waited;

    // The job's until it is done.
    World *world;
    MapcFault fault;
} LoadingScene;

static void release_world(void *resource) {
    World *world = resource;
    campaign_close(world->campaign);
    mapc_tiles_destroy(world->tiles);
    free(world->shallows);
    mapc_close(world->pack);
    free(world);
}

static bool prepare_drawing(World *world, const Settings *settings, MapcFault *fault) {
    world->shallows = shallows_create(world->pack);
    if (!world->shallows) {
        return mapc_raise_memory(fault);
    }
    MapcTileOptions options = mapc_default_tile_options();
    options.budget = settings->tile_budget ? settings->tile_budget : options.budget;
    world->tiles = mapc_tiles_create(world->pack, options, fault);
    return world->tiles != NULL;
}

static void load(void *context) {
    LoadingScene *loading = context;
    const Settings *settings = &loading->app->settings;
    World *world = loading->world;
    MapcError error;
    world->pack = mapc_open_file(settings->pack, NULL, &error);
    if (!world->pack) {
        mapc_raise(&loading->fault,
                   error.status == MAPC_ERROR_MEMORY ? MAPC_FAULT_SYSTEM : MAPC_FAULT_INPUT,
                   "%s: %s", settings->pack, error.message);
        return;
    }
    if ((settings->save || settings->record) && !mapc_can_save_on(world->pack, &loading->fault)) {
        return;
    }
    if (mapc_is_draft(world->pack)) {
        fputs("The map is a draft, so this game cannot be saved.\n", loading->app->notes);
    }
    if (!settings->headless && !prepare_drawing(world, settings, &loading->fault)) {
        return;
    }
    world->campaign = campaign_open(world->pack, settings->start, loading->workers,
                                    loading->app->notes, &loading->fault);
}

static void init(void *self, MapcScene *scene, const MapcServices *services, const void *message) {
    (void)message;
    LoadingScene *loading = self;
    *loading = (LoadingScene){.scene = scene, .app = services->game, .workers = services->workers};
    loading->world = mapc_scene_share(scene, "world", calloc(1, sizeof(World)), release_world);
    loading->job = loading->world ? mapc_job_start(load, loading) : NULL;
    if (!loading->job) {
        mapc_raise_memory(&loading->fault);
        mapc_scene_fail(scene, &loading->fault);
    }
}

static void end(void *self) {
    LoadingScene *loading = self;
    mapc_job_finish(loading->job);
    loading->job = NULL;
}

static void update(void *self, int64_t elapsed) {
    LoadingScene *loading = self;
    loading->waited += elapsed;
    // With nothing to show, it is better to wait than to spin.
    if (!loading->app->settings.headless && !mapc_job_done(loading->job)) {
        return;
    }
    end(loading);
    if (loading->world->campaign) {
        mapc_scene_switch(loading->scene, &MAP_SCENE, NULL, 0);
    } else {
        mapc_scene_fail(loading->scene, &loading->fault);
    }
}

static void draw(void *self, MapcFrame frame, float fraction) {
    (void)fraction;
    const LoadingScene *loading = self;
    Vec2 middle = {(float)frame.width / 2, (float)frame.height / 2};
    tint_frame(frame, COLOR_DARK);
    draw_text(
        frame, (Vec2){middle.x, middle.y - 50},
        (TextStyle){.size = LARGE_TEXT, .color = COLOR_TEXT, .align = ALIGN_MIDDLE, .spacing = 2},
        "Loading");
    draw_text(frame, (Vec2){middle.x, middle.y - 10},
              (TextStyle){.size = SMALL_TEXT, .color = COLOR_DIM, .align = ALIGN_MIDDLE},
              loading->app->settings.pack);
    float phase = (float)(loading->waited % MAPC_SECOND) / MAPC_SECOND * 6.2832F;
    for (int i = -2; i <= 2; i++) {
        Vec2 dot = {middle.x + 18 * (float)i, middle.y + 34};
        draw_line(frame, dot, dot, 3.5F + 1.5F * sinf(phase - (float)i), COLOR_GOLD);
    }
}

const MapcSceneType LOADING_SCENE = {
    .size = sizeof(LoadingScene), .init = init, .update = update, .draw = draw, .end = end};
