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
    View *view;
    MapcLoop map_loop;
    Choice choice;
} Pause;

// The message is the map's loop, so that the map can be drawn just as it stood.
static void init(void *self, MapcScene *scene, const MapcServices *services, const void *message) {
    (void)services;
    Pause *pause = self;
    pause->scene = scene;
    pause->world = mapc_scene_borrow(scene, "world");
    pause->view = mapc_scene_borrow(scene, "view");
    pause->map_loop = *(const MapcLoop *)message;
}

static Spot menu_corner(const Pause *pause) {
    const Camera *camera = &pause->view->camera;
    return (Spot){(float)(camera->width - MENU_WIDTH) / 2,
                  (float)(camera->height - CHOICE_COUNT * ITEM_HEIGHT) / 2};
}

static void choose(Pause *pause, Choice choice) {
    mapc_scene_switch(pause->scene, &MAP_SCENE, &choice, sizeof choice);
}

static void press(Pause *pause, int32_t key) {
    if (key == MAPC_KEYBOARD_ESCAPE || key == MAPC_KEYBOARD_ENTER) {
        choose(pause, key == MAPC_KEYBOARD_ENTER ? pause->choice : CHOICE_RESUME);
    } else if (key == MAPC_KEYBOARD_UP || key == MAPC_KEYBOARD_DOWN) {
        pause->choice =
            (pause->choice + (key == MAPC_KEYBOARD_UP ? CHOICE_COUNT - 1 : 1)) % CHOICE_COUNT;
    }
    for (Choice choice = CHOICE_RESUME; choice < CHOICE_COUNT; choice++) {
        if (key == KEYS[choice]) {
            choose(pause, choice);
        }
    }
}

static void input(void *self, MapcInput event) {
    Pause *pause = self;
    if (event.kind == MAPC_INPUT_KEY_DOWN) {
        press(pause, event.code);
        return;
    }
    Spot corner = menu_corner(pause);
    float across = (float)event.x - corner.x;
    float item = floorf(((float)event.y - corner.y) / ITEM_HEIGHT);
    if (event.kind != MAPC_INPUT_KEY_UP && across >= 0 && across < MENU_WIDTH && item >= 0 &&
        item < CHOICE_COUNT) {
        pause->choice = (Choice)item;
        if (event.kind == MAPC_INPUT_BUTTON_UP && event.code == MAPC_BUTTON_LEFT) {
            choose(pause, pause->choice);
        }
    }
}

static void draw(void *self, MapcFrame frame, float fraction) {
    (void)fraction;
    Pause *pause = self;
    bool drawn = view_draw(pause->view, pause->world->match, frame, pause->map_loop.pace,
                           mapc_loop_fraction(&pause->map_loop));
    tint_frame(frame, drawn ? 0x90141a22 : INK_DARK);
    Spot corner = menu_corner(pause);
    draw_panel(frame, (Spot){corner.x - 10, corner.y - 10},
               (Spot){MENU_WIDTH + 20, CHOICE_COUNT * ITEM_HEIGHT + 20});
    for (Choice choice = CHOICE_RESUME; choice < CHOICE_COUNT; choice++) {
        Spot at = {corner.x, corner.y + (float)(choice * ITEM_HEIGHT)};
        if (choice == pause->choice) {
            draw_box(frame, at, (Spot){MENU_WIDTH, ITEM_HEIGHT}, 5, 0x30ffffff);
        }
        draw_text(frame, (Spot){at.x + MENU_WIDTH / 2.0F, at.y + 11},
                  (Pen){.size = LARGE_TEXT,
                        .ink = choice == pause->choice ? INK_GOLD : INK_TEXT,
                        .align = ALIGN_MIDDLE},
                  ITEMS[choice]);
    }
}

const MapcSceneType PAUSE_SCENE = {
    .size = sizeof(Pause), .init = init, .input = input, .draw = draw};
