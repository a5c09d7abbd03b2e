// Draws the armies, and the way that the selected one will take.
#include "view/font.h"
#include "view/map_view.h"

#include <math.h>

#define CLICK_REACH 16.0F            // in window pixels: about half a marker's width
#define LEAST_SIDE_FOR_NUMBERS 36.0F // below it markers would cover their locations, so are dots
#define MARKER_REACH 40.0F           // no marker is drawn farther from its middle

static Vec2 spot_on_step(const MapcPack *pack, MapcPlace at, MapcPlace next, int32_t progress) {
    return map_between(mapc_info(pack), place_center(pack, at),
                       place_center(pack, next.handle ? next : at), (float)progress / WHOLE_STEP);
}

Vec2 army_spot(const Board *board, MapcEntity army, float fraction) {
    uint32_t slot = army.slot;
    Vec2 now = spot_on_step(board->pack, board->at[slot], board->next[slot], board->progress[slot]);
    if (!mapc_was_alive(board->state, ARMIES, army)) {
        return now;
    }
    const MapcPlace *at = mapc_state_previous(board->state, ARMY_AT);
    const MapcPlace *next = mapc_state_previous(board->state, ARMY_NEXT);
    const int32_t *progress = mapc_state_previous(board->state, ARMY_PROGRESS);
    Vec2 before = spot_on_step(board->pack, at[slot], next[slot], progress[slot]);
    return map_between(mapc_info(board->pack), before, now, fraction);
}

MapcEntity map_view_army_at(const MapView *view, const Board *board, Vec2 in_window) {
    MapcEntity nearest = {0};
    float least = INFINITY;
    for (uint32_t slot = 0; slot < MAX_ARMIES; slot++) {
        MapcEntity army = mapc_entity_at(board->state, ARMIES, slot);
        if (!army.generation) {
            continue;
        }
        Vec2 spot = camera_to_window(&view->camera, army_spot(board, army, 1));
        float gap = hypotf(spot.x - in_window.x, spot.y - in_window.y);
        float rank = board->realm[slot] == PLAYER ? gap : gap + CLICK_REACH;
        if (gap <= CLICK_REACH && rank < least) {
            least = rank;
            nearest = army;
        }
    }
    return nearest;
}

static void draw_way(const MapView *view, MapcFrame frame, Vec2 start, MapcPath path, float radius,
                     uint32_t color) {
    const Camera *camera = &view->camera;
    Vec2 end = {0};
    for (uint32_t i = 0; i < path.count; i++) {
        Vec2 stop = nearest_copy(camera->map, place_center(view->pack, path.places[i]), start);
        Vec2 from = camera_to_window(camera, start);
        end = (Vec2){from.x + (stop.x - start.x) * camera->zoom,
                     from.y + (stop.y - start.y) * camera->zoom};
        draw_line(frame, from, end, radius, color);
        start = stop;
    }
    if (path.count) {
        draw_line(frame, end, end, radius + 4, color);
    }
}

static void draw_route(const MapView *view, const Campaign *campaign, MapcFrame frame,
                       float fraction) {
    const Board *board = &campaign->board;
    uint32_t slot = view->army.slot;
    MapcPlace goal = campaign_goal(campaign, view->army);
    if (goal.handle) {
        MapcPlace from = board->next[slot].handle ? board->next[slot] : board->at[slot];
        // Only a script knows the way that its armies take.
        MapcPlace ends[] = {from, goal};
        MapcPath path = campaign->scripted ? (MapcPath){.places = ends, .count = 2}
                                           : route_to_goal(view->finder, from, goal);
        Vec2 start = army_spot(board, view->army, fraction);
        draw_way(view, frame, start, path, 2.8F, COLOR_DARK);
        draw_way(view, frame, start, path, 1.5F, COLOR_GOLD);
    }
}

static void draw_army(const MapView *view, const Board *board, MapcFrame frame, MapcEntity army,
                      float fraction, bool selected) {
    Vec2 at = camera_to_window(&view->camera, army_spot(board, army, fraction));
    if (!frame_holds(frame, at, MARKER_REACH)) {
        return;
    }
    uint8_t realm = board->realm[army.slot];
    uint32_t color = OPAQUE | mix((uint32_t)board->color[realm - 1], COLOR_DARK, 96);
    uint32_t rim = selected ? 0xffffffff : realm == PLAYER ? COLOR_GOLD : COLOR_DARK;
    float rim_width = selected || realm == PLAYER ? 2 : 1;
    if (!selected && map_view_location_side(view) < LEAST_SIDE_FOR_NUMBERS) {
        float radius = 1 + map_view_location_side(view) / 9;
        draw_line(frame, at, at, radius + rim_width * 0.7F, rim);
        draw_line(frame, at, at, radius, color);
        return;
    }
    char men[16];
    int32_t hundreds = (board->men[army.slot] + 99) / 100;
    snprintf(men, sizeof men, "%d.%d", hundreds / 10, hundreds % 10);
    TextStyle style = {.size = SMALL_TEXT, .color = 0xffffffff, .align = ALIGN_MIDDLE};
    float half = text_width(style, men) / 2 - 3;
    Vec2 left = {at.x - half, at.y};
    Vec2 right = {at.x + half, at.y};
    draw_line(frame, (Vec2){left.x + 1, at.y + 2}, (Vec2){right.x + 1, at.y + 2}, 9 + rim_width,
              0x50000000);
    draw_line(frame, left, right, 8.5F + rim_width, rim);
    draw_line(frame, left, right, 8.5F, color);
    draw_text(frame, (Vec2){at.x, at.y - style.size / 2}, style, men);
}

void draw_armies(const MapView *view, const Campaign *campaign, MapcFrame frame, float fraction) {
    const Board *board = &campaign->board;
    bool selected = mapc_alive(board->state, ARMIES, view->army);
    if (selected) {
        draw_route(view, campaign, frame, fraction);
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
