// A menu over the map, which sleeps meanwhile.
#include "scenes/scenes.h"
#include "view/font.h"

#include <math.h>

enum { MENU_WIDTH = 260, ITEM_HEIGHT = 44 };

static const char *const ITEMS[CHOICE_COUNT] = {"Resume", "Save", "Load", "Quit"};
static const char KEYS[CHOICE_COUNT] = {'r', 's', 'l', 'q'};

typedef struct {
    MapcScene *scene;
    const World *world;
    MapView *view;
    MapcLoop map_loop;
    MenuChoice choice;
} PauseScene;

// The message is the map's loop, so that the map can be drawn just as it stood.
static void init(void *self, MapcScene *scene, const MapcServices *services, const void *message) {
    (void)services;
    PauseScene *pause = self;
    pause->scene = scene;
    pause->world = mapc_scene_borrow(scene, "world");
    pause->view = mapc_scene_borrow(scene, "view");
    pause->map_loop = *(const MapcLoop *)message;
}

static Vec2 menu_corner(const PauseScene *pause) {
    const Camera *camera = &pause->view->camera;
    return (Vec2){(float)(camera->width - MENU_WIDTH) / 2,
                  (float)(camera->height - CHOICE_COUNT * ITEM_HEIGHT) / 2};
}

static void choose(PauseScene *pause, MenuChoice choice) {
    mapc_scene_switch(pause->scene, &MAP_SCENE, &choice, sizeof choice);
}

static void press(PauseScene *pause, int32_t key) {
    if (key == MAPC_KEYBOARD_ESCAPE || key == MAPC_KEYBOARD_ENTER) {
        choose(pause, key == MAPC_KEYBOARD_ENTER ? pause->choice : CHOICE_RESUME);
    } else if (key == MAPC_KEYBOARD_UP || key == MAPC_KEYBOARD_DOWN) {
        pause->choice =
            (pause->choice + (key == MAPC_KEYBOARD_UP ? CHOICE_COUNT - 1 : 1)) % CHOICE_COUNT;
    }
    for (MenuChoice choice = CHOICE_RESUME; choice < CHOICE_COUNT; choice++) {
        if (key == KEYS[choice]) {
            choose(pause, choice);
        }
    }
}

static void input(void *self, MapcInput event) {
    PauseScene *pause = self;
    if (event.kind == MAPC_INPUT_KEY_DOWN) {
        press(pause, event.code);
        return;
    }
    Vec2 corner = menu_corner(pause);
    float across = (float)event.x - corner.x;
    float item = floorf(((float)event.y - corner.y) / ITEM_HEIGHT);
    bool is_mouse = event.kind >= MAPC_INPUT_BUTTON_DOWN && event.kind <= MAPC_INPUT_WHEEL;
    if (is_mouse && across >= 0 && across < MENU_WIDTH && item >= 0 && item < CHOICE_COUNT) {
        pause->choice = (MenuChoice)item;
        if (event.kind == MAPC_INPUT_BUTTON_UP && event.code == MAPC_BUTTON_LEFT) {
            choose(pause, pause->choice);
        }
    }
}

static void draw(void *self, MapcFrame frame, float fraction) {
    (void)fraction;
    PauseScene *pause = self;
    bool drawn = map_view_draw(pause->view, pause->world->campaign, frame, pause->map_loop.pace,
                               mapc_loop_fraction(&pause->map_loop));
    tint_frame(frame, drawn ? 0x90141a22 : COLOR_DARK);
    Vec2 corner = menu_corner(pause);
    draw_panel(frame, (Vec2){corner.x - 10, corner.y - 10},
               (Vec2){MENU_WIDTH + 20, CHOICE_COUNT * ITEM_HEIGHT + 20});
    for (MenuChoice choice = CHOICE_RESUME; choice < CHOICE_COUNT; choice++) {
        Vec2 at = {corner.x, corner.y + (float)(choice * ITEM_HEIGHT)};
        if (choice == pause->choice) {
            draw_box(frame, at, (Vec2){MENU_WIDTH, ITEM_HEIGHT}, 5, 0x30ffffff);
        }
        draw_text(frame, (Vec2){at.x + MENU_WIDTH / 2.0F, at.y + 11},
                  (TextStyle){.size = LARGE_TEXT,
                              .color = choice == pause->choice ? COLOR_GOLD : COLOR_TEXT,
                              .align = ALIGN_MIDDLE},
                  ITEMS[choice]);
    }
}

const MapcSceneType PAUSE_SCENE = {
    .size = sizeof(PauseScene), .init = init, .input = input, .draw = draw};
