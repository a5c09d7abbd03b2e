#include "scenes/controls.h"

#include <math.h>

#define DRAG_SLACK 4.0F  // pixels that a click may slip, as a hand does while it presses
#define PAN_SPEED 900.0F // pixels a second: across the window in a second and a half
#define ZOOM_STEP 0.4F   // doublings: a third larger, so that the eye keeps its place
#define ZOOM_EASE 14.0F  // a second: a step is nearly done in a fifth of one

enum { SLOWEST = 25, FASTEST = 3200 }; // percent: whole halvings and doublings of 100

void select_next_army(MapView *view, const Board *board) {
    uint32_t first = view->army.generation ? view->army.slot + 1 : 0;
    for (uint32_t i = 0; i < MAX_ARMIES; i++) {
        uint32_t slot = (first + i) % MAX_ARMIES;
        if (board->realm[slot] == PLAYER) {
            view->army = mapc_entity_at(board->state, ARMIES, slot);
            view->camera.middle = army_spot(board, view->army, 1);
            camera_confine(&view->camera);
            return;
        }
    }
}

static void hold(Controls *controls, int32_t key, bool down) {
    for (int32_t way = 0; way < 4; way++) {
        if (key == MAPC_KEYBOARD_LEFT + way || key == "adws"[way]) {
            controls->held[way] = down;
        }
    }
}

static void press(Controls *controls, MapView *view, const Board *board, MapcPace *pace,
                  int32_t key) {
    if (key == '0') {
        view->mode = MODE_OWNER;
    } else if (key >= '1' && key < '1' + MAPC_LEVEL_COUNT) {
        MapcLevel level = (MapcLevel)(key - '1');
        view->mode = mapc_count(view->pack, level) ? level : view->mode;
    } else if (key == '+' || key == '=' || key == '-') {
        controls->zoom_left += key == '-' ? -ZOOM_STEP : ZOOM_STEP;
        controls->pivot = (Vec2){(float)view->camera.width / 2, (float)view->camera.height / 2};
    } else if (key == ' ') {
        pace->paused = !pace->paused;
    } else if (key == ',' && pace->speed > SLOWEST) {
        pace->speed /= 2;
    } else if (key == '.' && pace->speed < FASTEST) {
        pace->speed *= 2;
    } else if (key == MAPC_KEYBOARD_TAB) {
        select_next_army(view, board);
    }
}

static void drag(Controls *controls, MapView *view, Vec2 to) {
    Vec2 from = controls->pointer;
    if (controls->pressed &&
        (controls->dragging || hypotf(to.x - from.x, to.y - from.y) > DRAG_SLACK)) {
        camera_pan(&view->camera, from.x - to.x, from.y - to.y);
        controls->dragging = true;
        controls->pointer = to;
    }
}

// A click on bare ground leaves the army selected, so that a goal can be looked at first.
static void pick(MapView *view, const Board *board, Vec2 at) {
    MapcEntity army = map_view_army_at(view, board, at);
    view->army = army.generation ? army : view->army;
    view->picked = map_view_location_at(view, at);
}

MapcPlace controls_input(Controls *controls, MapView *view, const Board *board, MapcPace *pace,
                         MapcInput input) {
    Vec2 at = {(float)input.x + 0.5F, (float)input.y + 0.5F};
    switch (input.kind) {
    case MAPC_INPUT_KEY_DOWN:
        press(controls, view, board, pace, input.code);
        hold(controls, input.code, true);
        break;
    case MAPC_INPUT_KEY_UP:
        hold(controls, input.code, false);
        break;
    case MAPC_INPUT_BUTTON_DOWN:
        if (input.code == MAPC_BUTTON_RIGHT) {
            return map_view_location_at(view, at);
        }
        controls->pressed = true;
        controls->pointer = at;
        break;
    case MAPC_INPUT_BUTTON_UP:
        if (input.code == MAPC_BUTTON_LEFT && controls->pressed && !controls->dragging) {
            pick(view, board, at);
        }
        controls->pressed = controls->dragging = false;
        break;
    case MAPC_INPUT_POINTER:
        drag(controls, view, at);
        break;
    case MAPC_INPUT_WHEEL:
        controls->zoom_left += ZOOM_STEP * (float)input.code;
        controls->pivot = at;
        break;
    default:
        break;
    }
    return (MapcPlace){0};
}

void controls_update(Controls *controls, MapView *view, int64_t elapsed) {
    float seconds = (float)elapsed / MAPC_SECOND;
    const bool *held = controls->held;
    camera_pan(&view->camera, (float)(held[1] - held[0]) * PAN_SPEED * seconds,
               (float)(held[3] - held[2]) * PAN_SPEED * seconds);
    if (controls->zoom_left != 0) {
        float share = fabsf(controls->zoom_left) < 0.01F ? 1 : 1 - expf(-ZOOM_EASE * seconds);
        float doublings = controls->zoom_left * share;
        camera_zoom(&view->camera, exp2f(doublings), controls->pivot);
        controls->zoom_left -= doublings;
    }
}
