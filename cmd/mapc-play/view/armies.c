// Draws the armies, and the way that the selected one will take.
#include "view/font.h"
#include "view/view.h"

#include <math.h>

#define FINGER 16.0F
#define LEAST_GRAIN_FOR_NUMBERS 36.0F

static Spot spot_on_step(const MapcPack *pack, MapcPlace at, MapcPlace next, int32_t progress) {
    return between(mapc_info(pack), center_of(pack, at), center_of(pack, next.handle ? next : at),
                   (float)progress / WHOLE_STEP);
}

Spot army_spot(const Board *board, MapcEntity army, float fraction) {
    uint32_t slot = army.slot;
    Spot now = spot_on_step(board->pack, board->at[slot], board->next[slot], board->progress[slot]);
    if (!mapc_was_alive(board->state, ARMIES, army)) {
        return now;
    }
    const MapcPlace *at = mapc_state_previous(board->state, ARMY_AT);
    const MapcPlace *next = mapc_state_previous(board->state, ARMY_NEXT);
    const int32_t *progress = mapc_state_previous(board->state, ARMY_PROGRESS);
    Spot before = spot_on_step(board->pack, at[slot], next[slot], progress[slot]);
    return between(mapc_info(board->pack), before, now, fraction);
}

MapcEntity view_army_at(const View *view, const Board *board, Spot in_window) {
    MapcEntity nearest = {0};
    float least = INFINITY;
    for (uint32_t slot = 0; slot < MAX_ARMIES; slot++) {
        MapcEntity army = mapc_entity_at(board->state, ARMIES, slot);
        if (!army.generation) {
            continue;
        }
        Spot spot = camera_to_window(&view->camera, army_spot(board, army, 1));
        float gap = hypotf(spot.x - in_window.x, spot.y - in_window.y);
        float rank = board->realm[slot] == PLAYER ? gap : gap + FINGER;
        if (gap <= FINGER && rank < least) {
            least = rank;
            nearest = army;
        }
    }
    return nearest;
}

static void draw_way(const View *view, MapcFrame frame, Spot start, MapcPath path, float radius,
                     uint32_t ink) {
    const Camera *camera = &view->camera;
    Spot end = {0};
    for (uint32_t i = 0; i < path.count; i++) {
        Spot stop = nearest_copy(camera->map, center_of(view->pack, path.places[i]), start);
        Spot from = camera_to_window(camera, start);
        end = (Spot){from.x + (stop.x - start.x) * camera->zoom,
                     from.y + (stop.y - start.y) * camera->zoom};
        draw_line(frame, from, end, radius, ink);
        start = stop;
    }
    if (path.count) {
        draw_line(frame, end, end, radius + 4, ink);
    }
}

static void draw_route(const View *view, const Match *match, MapcFrame frame, float fraction) {
    const Board *board = &match->board;
    uint32_t slot = view->army.slot;
    MapcPlace goal = match_goal(match, view->army);
    if (goal.handle) {
        MapcPlace from = board->next[slot].handle ? board->next[slot] : board->at[slot];
        MapcPath path = scout_route(view->scout, from, goal);
        Spot start = army_spot(board, view->army, fraction);
        draw_way(view, frame, start, path, 2.8F, INK_DARK);
        draw_way(view, frame, start, path, 1.5F, INK_GOLD);
    }
}

static void draw_army(const View *view, const Board *board, MapcFrame frame, MapcEntity army,
                      float fraction, bool selected) {
    Spot at = camera_to_window(&view->camera, army_spot(board, army, fraction));
    if (at.x < -40 || at.y < -40 || at.x > (float)frame.width + 40 ||
        at.y > (float)frame.height + 40) {
        return;
    }
    uint8_t realm = board->realm[army.slot];
    uint32_t ink = OPAQUE | mix((uint32_t)board->color[realm - 1], INK_DARK, 96);
    uint32_t rim = selected ? 0xffffffff : realm == PLAYER ? INK_GOLD : INK_DARK;
    float rim_width = selected || realm == PLAYER ? 2 : 1;
    if (!selected && view_grain(view) < LEAST_GRAIN_FOR_NUMBERS) {
        float radius = 1 + view_grain(view) / 9;
        draw_line(frame, at, at, radius + rim_width * 0.7F, rim);
        draw_line(frame, at, at, radius, ink);
        return;
    }
    char men[16];
    int32_t hundreds = (board->men[army.slot] + 99) / 100;
    snprintf(men, sizeof men, "%d.%d", hundreds / 10, hundreds % 10);
    Pen pen = {.size = SMALL_TEXT, .ink = 0xffffffff, .align = ALIGN_MIDDLE};
    float half = text_width(pen, men) / 2 - 3;
    Spot left = {at.x - half, at.y};
    Spot right = {at.x + half, at.y};
    draw_line(frame, (Spot){left.x + 1, at.y + 2}, (Spot){right.x + 1, at.y + 2}, 9 + rim_width,
              0x50000000);
    draw_line(frame, left, right, 8.5F + rim_width, rim);
    draw_line(frame, left, right, 8.5F, ink);
    draw_text(frame, (Spot){at.x - 0.5F, at.y - 5.5F}, pen, men);
}

void draw_armies(const View *view, const Match *match, MapcFrame frame, float fraction) {
    const Board *board = &match->board;
    bool selected = mapc_alive(board->state, ARMIES, view->army);
    if (selected) {
        draw_route(view, match, frame, fraction);
    }
    for (uint32_t slot = 0; slot < MAX_ARMIES; slot++) {
        MapcEntity army = mapc_entity_at(board->state, ARMIES, slot);
        if (army.generation && !(selected && slot == view->army.slot)) {
            draw_army(view, board, frame, army, fraction, false);
        }
    }
    if (selected) {
        draw_army(view, board, frame, view->army, fraction, true);
    }
}
