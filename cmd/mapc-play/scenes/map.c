// Runs the match, and shows it.
#include "scenes/controls.h"
#include "scenes/scenes.h"

#define NOTICE_TIME (5 * MAPC_SECOND)

typedef struct {
    MapcScene *scene;
    Game *game;
    MapcWorkers *workers;
    World *world;
    View *view;
    Controls controls;
    int64_t notice_left;
    bool broken; // by a tick that failed halfway
} Map;

static void notify(Map *map, const char *text, const char *more) {
    snprintf(map->view->notice, sizeof map->view->notice, "%.99s%.200s", text, more);
    map->notice_left = NOTICE_TIME;
}

static void stop_if_over(Map *map) {
    const Settings *settings = &map->game->settings;
    const Match *match = map->world->match;
    bool replay_is_over = settings->headless && match->replay && !match_replaying(match) &&
                          settings->ticks == UNTIL_STOPPED;
    map->game->ending.parted = !match_agrees(match);
    if (map->game->ending.parted || replay_is_over ||
        mapc_scene_loop(map->scene)->ticks >= settings->ticks) {
        mapc_scene_quit(map->scene);
    }
}

static void release_view(void *view) {
    view_destroy(view);
}

static void init(void *self, MapcScene *scene, const MapcServices *services, const void *message) {
    (void)message;
    Map *map = self;
    *map = (Map){.scene = scene, .game = services->game, .workers = services->workers};
    map->world = mapc_scene_borrow(scene, "world");
    if (!map->world) {
        return;
    }
    const Settings *settings = &map->game->settings;
    View *view = view_create(map->world->pack, map->world->shore, services->workers,
                             settings->width, settings->height);
    map->view = mapc_scene_share(scene, "view", view, release_view);
    if (map->view) {
        select_next_army(map->view, &map->world->match->board);
        stop_if_over(map);
    }
}

static void order(Map *map, MapcPlace goal) {
    Match *match = map->world->match;
    const Board *board = &match->board;
    MapcEntity army = map->view->army;
    MapcFault fault;
    if (match_replaying(match)) {
        notify(map, "You can give orders when the replay is over.", "");
    } else if (!mapc_alive(board->state, ARMIES, army) || board->realm[army.slot] != PLAYER) {
        notify(map, "First select an army of your own: click one with a gold rim, or press Tab.",
               "");
    } else if (!scout_route(map->view->scout, board->at[army.slot], goal).count) {
        notify(map, "There is no way to ", legible_title(board->pack, goal));
    } else if (!match_order(match, army, goal, &fault)) {
        mapc_scene_fail(map->scene, &fault);
    }
}

static void input(void *self, MapcInput event) {
    Map *map = self;
    MapcLoop *loop = mapc_scene_loop(map->scene);
    if (event.kind == MAPC_INPUT_KEY_DOWN && event.code == MAPC_KEYBOARD_ESCAPE) {
        mapc_scene_suspend(map->scene, &PAUSE_SCENE, loop, sizeof *loop);
        return;
    }
    MapcPlace goal =
        controls_input(&map->controls, map->view, &map->world->match->board, &loop->pace, event);
    if (goal.handle) {
        order(map, goal);
    }
}

static void update(void *self, int64_t elapsed) {
    Map *map = self;
    controls_update(&map->controls, map->view, elapsed);
    if (map->notice_left > 0) {
        map->notice_left -= elapsed;
    } else {
        map->view->notice[0] = 0;
    }
}

static void tick(void *self) {
    Map *map = self;
    MapcFault fault;
    if (match_tick(map->world->match, &fault)) {
        stop_if_over(map);
    } else {
        map->broken = true;
        mapc_scene_fail(map->scene, &fault);
    }
}

static void draw(void *self, MapcFrame frame, float fraction) {
    Map *map = self;
    if (!view_draw(map->view, map->world->match, frame, mapc_scene_loop(map->scene)->pace,
                   fraction)) {
        MapcFault fault;
        mapc_raise_memory(&fault);
        mapc_scene_fail(map->scene, &fault);
    }
}

// Keys that are let go in the menu would otherwise stay held.
static void fall_asleep(void *self) {
    ((Map *)self)->controls = (Controls){0};
}

// Orders that were given while time stood still are not part of the state yet. One more tick takes
// them in, so that a save does not lose them.
static bool save(Map *map, const char *path, MapcFault *fault) {
    Match *match = map->world->match;
    if (!match_replaying(match) && mapc_sim_pending(match->sim).count &&
        !match_tick(match, fault)) {
        map->broken = true;
        mapc_scene_fail(map->scene, fault);
        return false;
    }
    return mapc_save(match->board.state, path, fault);
}

static bool load(Map *map, const char *path, MapcFault *fault) {
    if (map->world->match->recording) {
        return mapc_raise(fault, MAPC_FAULT_INPUT, "A game that is being recorded cannot load.");
    }
    Match *match = match_open(map->world->pack, (Opening){.load = path}, map->workers,
                              map->game->notes, fault);
    if (match) {
        match_close(map->world->match);
        map->world->match = match;
        map->view->army = (MapcEntity){0};
        select_next_army(map->view, &match->board);
    }
    return match != NULL;
}

static void wake(void *self, const void *message) {
    Map *map = self;
    const Settings *settings = &map->game->settings;
    const char *path = settings->save           ? settings->save
                       : settings->opening.load ? settings->opening.load
                                                : DEFAULT_SAVE;
    Choice choice = *(const Choice *)message;
    MapcFault fault;
    if (choice == CHOICE_RESUME) {
        return;
    }
    if (choice == CHOICE_QUIT) {
        mapc_scene_quit(map->scene);
    } else if (choice == CHOICE_SAVE ? save(map, path, &fault) : load(map, path, &fault)) {
        notify(map, choice == CHOICE_SAVE ? "Saved " : "Loaded ", path);
    } else {
        notify(map, "", fault.message);
        fprintf(map->game->notes, "%s\n", fault.message);
    }
}

// However the game came to stop, what was played is kept.
static void end(void *self) {
    Map *map = self;
    if (!map->view || map->broken) {
        return;
    }
    const Settings *settings = &map->game->settings;
    const Match *match = map->world->match;
    MapcFault fault;
    if (settings->save && !save(map, settings->save, &fault)) {
        mapc_scene_fail(map->scene, &fault);
    }
    if (settings->record && !mapc_replay_write(match->recording, settings->record, &fault)) {
        mapc_scene_fail(map->scene, &fault);
    }
    Ending *ending = &map->game->ending;
    ending->played = true;
    ending->tick = mapc_state_tick(match->board.state);
    ending->hash = mapc_state_hash(match->board.state);
    ending->frames = mapc_scene_loop(map->scene)->frames;
    ending->dropped = mapc_scene_loop(map->scene)->dropped;
}

const MapcSceneType MAP_SCENE = {.size = sizeof(Map),
                                 .init = init,
                                 .input = input,
                                 .update = update,
                                 .tick = tick,
                                 .draw = draw,
                                 .sleep = fall_asleep,
                                 .wake = wake,
                                 .end = end};
