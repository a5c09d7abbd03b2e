// Runs the campaign, and shows it.
#include "scenes/map.h"

#define NOTICE_TIME (5 * MAPC_SECOND) // long enough to read a line

void map_notify(MapScene *map, const char *text, const char *more) {
    snprintf(map->view->notice, sizeof map->view->notice, "%.20s%.279s", text, more);
    map->notice_left = NOTICE_TIME;
}

void map_report(MapScene *map, const MapcFault *fault) {
    map_notify(map, "", fault->message);
    fprintf(map->app->notes, "%s\n", fault->message);
}

static void stop_if_over(MapScene *map) {
    const Settings *settings = &map->app->settings;
    const Campaign *campaign = map->world->campaign;
    bool replay_is_over = settings->headless && campaign->replay && !campaign_replaying(campaign) &&
                          settings->ticks == UNTIL_STOPPED;
    map->app->result.diverged = !campaign_agrees(campaign);
    if (map->app->result.diverged || replay_is_over || map->ticks >= settings->ticks) {
        mapc_scene_quit(map->scene);
    }
}

static void release_view(void *view) {
    map_view_destroy(view);
}

static void init(void *self, MapcScene *scene, const MapcServices *services, const void *message) {
    (void)message;
    MapScene *map = self;
    *map = (MapScene){.scene = scene, .app = services->game, .workers = services->workers};
    map->world = mapc_scene_borrow(scene, "world");
    if (!map->world) {
        return;
    }
    const Settings *settings = &map->app->settings;
    MapView *view = map_view_create(map->world->pack, map->world->tiles, map->world->shallows,
                                    services->workers, settings->width, settings->height);
    map->view = mapc_scene_share(scene, "view", view, release_view);
    if (map->view) {
        select_next_army(map->view, &map->world->campaign->board);
        map->view->wait_for_tiles = settings->wait_for_tiles;
        map_view_load_tiles(map->view);
        stop_if_over(map);
    }
}

static void order(MapScene *map, MapcPlace goal) {
    Campaign *campaign = map->world->campaign;
    const Board *board = &campaign->board;
    MapcEntity army = map->view->army;
    MapcFault fault;
    if (campaign_replaying(campaign)) {
        map_notify(map, "", "You can give orders when the replay is over.");
    } else if (!mapc_alive(board->state, ARMIES, army) || board->realm[army.slot] != PLAYER) {
        map_notify(map, "",
                   "First select an army of your own: click one with a gold rim, or press Tab.");
    } else if (!route_to_goal(map->view->finder, board->at[army.slot], goal).count) {
        map_notify(map, "There is no way to ", legible_title(board->pack, goal));
    } else if (!campaign_order(campaign, army, goal, &fault)) {
        mapc_scene_fail(map->scene, &fault);
    }
}

static void input(void *self, MapcInput event) {
    MapScene *map = self;
    Campaign *campaign = map->world->campaign;
    MapcLoop *loop = mapc_scene_loop(map->scene);
    bool is_typing = event.kind == MAPC_INPUT_KEY_DOWN || event.kind == MAPC_INPUT_KEY_REPEAT ||
                     event.kind == MAPC_INPUT_TEXT;
    if (map->prompt.is_open && is_typing) {
        map_type_command(map, event);
        return;
    }
    if (event.kind == MAPC_INPUT_KEY_DOWN && event.code == MAPC_KEYBOARD_ESCAPE) {
        mapc_scene_suspend(map->scene, &PAUSE_SCENE, loop, sizeof *loop);
        return;
    }
    MapcPlace goal =
        controls_input(&map->controls, map->view, &campaign->board, &loop->pace, event);
    if (campaign->scripted && !campaign_replaying(campaign)) {
        map_tell_script(map, event);
    } else if (goal.handle) {
        order(map, goal);
    }
}

static void update(void *self, int64_t elapsed) {
    MapScene *map = self;
    controls_update(&map->controls, map->view, elapsed);
    map->notice_left -= map->notice_left > 0 ? elapsed : 0;
    if (map->notice_left <= 0) {
        map->view->notice[0] = 0;
    }
    if (map->world->campaign->scripted) {
        map_update_script(map);
    }
}

// A tick that fails is taken back. In a window the game then waits for its script to be fixed.
static bool play_tick(MapScene *map) {
    map->failure = (MapcFault){0};
    if (campaign_tick(map->world->campaign, &map->failure)) {
        map->ticks++;
    } else if (map->app->settings.headless || map->failure.kind == MAPC_FAULT_SYSTEM) {
        mapc_scene_fail(map->scene, &map->failure);
    } else {
        mapc_scene_loop(map->scene)->pace.paused = true;
        map_report(map, &map->failure);
        if (map->world->campaign->recording) {
            fputs("A game that is being recorded keeps its script, so a fix is not reloaded.\n",
                  map->app->notes);
        }
    }
    return !map->failure.kind;
}

static void tick(void *self) {
    MapScene *map = self;
    Campaign *campaign = map->world->campaign;
    // A player who goes on without a fix would otherwise meet a command's failure for good.
    while (map->failure.kind && !campaign_replaying(campaign) &&
           mapc_sim_pending(campaign->sim).count) {
        mapc_sim_withdraw(campaign->sim, mapc_sim_pending(campaign->sim).count - 1);
    }
    if (play_tick(map)) {
        stop_if_over(map);
    }
}

static void draw(void *self, MapcFrame frame, float fraction) {
    MapScene *map = self;
    if (!map_view_draw(map->view, map->world->campaign, frame, mapc_scene_loop(map->scene)->pace,
                       fraction)) {
        MapcFault fault;
        mapc_raise_memory(&fault);
        mapc_scene_fail(map->scene, &fault);
    }
}

// Keys that are let go in the menu would otherwise stay held.
static void fall_asleep(void *self) {
    ((MapScene *)self)->controls = (Controls){0};
}

// Orders that were given while time stood still are not part of the state yet. One more tick takes
// them in, so that a save does not lose them.
static bool save(MapScene *map, const char *path, MapcFault *fault) {
    Campaign *campaign = map->world->campaign;
    if (!campaign_replaying(campaign) && mapc_sim_pending(campaign->sim).count &&
        !map->failure.kind) {
        play_tick(map);
    }
    return mapc_save(campaign_state(campaign), path, fault);
}

static bool load(MapScene *map, const char *path, MapcFault *fault) {
    if (map->world->campaign->recording) {
        return mapc_raise(fault, MAPC_FAULT_INPUT, "A game that is being recorded cannot load.");
    }
    Campaign *campaign = campaign_open(
        map->world->pack, (CampaignStart){.load = path, .rules = map->app->settings.start.rules},
        map->workers, map->app->notes, fault);
    if (campaign) {
        campaign_close(map->world->campaign);
        map->world->campaign = campaign;
        map->failure = (MapcFault){0};
        map->view->army = (MapcEntity){0};
        select_next_army(map->view, &campaign->board);
    }
    return campaign != NULL;
}

static void wake(void *self, const void *message) {
    MapScene *map = self;
    const Settings *settings = &map->app->settings;
    const char *path = settings->save         ? settings->save
                       : settings->start.load ? settings->start.load
                                              : DEFAULT_SAVE;
    MenuChoice choice = *(const MenuChoice *)message;
    MapcFault fault;
    if (choice == CHOICE_RESUME) {
        return;
    }
    if (choice == CHOICE_QUIT) {
        mapc_scene_quit(map->scene);
    } else if (choice == CHOICE_SAVE ? save(map, path, &fault) : load(map, path, &fault)) {
        map_notify(map, choice == CHOICE_SAVE ? "Saved " : "Loaded ", path);
    } else {
        map_report(map, &fault);
    }
}

static void write_results(MapScene *map) {
    const Settings *settings = &map->app->settings;
    const Campaign *campaign = map->world->campaign;
    MapcFault fault;
    if (settings->save && !save(map, settings->save, &fault)) {
        mapc_scene_fail(map->scene, &fault);
    }
    if (settings->record && !mapc_replay_write(campaign->recording, settings->record, &fault)) {
        mapc_scene_fail(map->scene, &fault);
    }
    RunResult *result = &map->app->result;
    result->played = true;
    result->tick = mapc_state_tick(campaign_state(campaign));
    result->hash = mapc_state_hash(campaign_state(campaign));
    result->frames = mapc_scene_loop(map->scene)->frames;
    result->dropped = mapc_scene_loop(map->scene)->dropped;
}

// However the game came to stop, what was played is kept. Rules that cannot play one tick replace
// no file.
static void end(void *self) {
    MapScene *map = self;
    if (map->view && (map->ticks || !map->failure.kind)) {
        write_results(map);
    }
    if (map->failure.kind) {
        mapc_scene_fail(map->scene, &map->failure);
    }
}

const MapcSceneType MAP_SCENE = {.size = sizeof(MapScene),
                                 .init = init,
                                 .input = input,
                                 .update = update,
                                 .tick = tick,
                                 .draw = draw,
                                 .sleep = fall_asleep,
                                 .wake = wake,
                                 .end = end};
