#include "view/map_view.h"

#include "view/font.h"

#include <math.h>
#include <stdlib.h>

#define FIRST_LOCATION_SIDE 62.0F // in window pixels: room for an army's marker in a location

MapView *map_view_create(const MapcPack *pack, MapcTiles *tiles, const Shallows *shallows,
                         MapcWorkers *workers, int32_t width, int32_t height) {
    MapView *view = malloc(sizeof *view);
    if (!view) {
        return NULL;
    }
    MapcInfo map = mapc_info(pack);
    *view =
        (MapView){.pack = pack,
                  .tiles = tiles,
                  .shallows = shallows,
                  .workers = workers,
                  .camera = {map, width, height, {(float)map.width / 2, (float)map.height / 2}, 1},
                  .mode = MODE_OWNER,
                  .finder = route_finder_create(pack)};
    if (!view->finder) {
        map_view_destroy(view);
        return NULL;
    }
    view->camera.zoom = FIRST_LOCATION_SIDE / map_view_location_side(view);
    camera_confine(&view->camera);
    return view;
}

void map_view_destroy(MapView *view) {
    if (view) {
        route_finder_destroy(view->finder);
        free(view->buffer.pixels);
        free(view);
    }
}

void map_view_load_tiles(MapView *view) {
    if (view->tiles) {
        mapc_tiles_update(view->tiles, tiles_in_sight(&view->camera, true));
    }
}

bool map_view_draw(MapView *view, const Campaign *campaign, MapcFrame frame, MapcPace pace,
                   float fraction) {
    view->camera.width = frame.width;
    view->camera.height = frame.height;
    camera_confine(&view->camera);
    MapcTileFrame tiles =
        mapc_tiles_update(view->tiles, tiles_in_sight(&view->camera, view->wait_for_tiles));
    if (!location_buffer_update(&view->buffer, &view->camera, view->tiles, &tiles, view->shallows,
                                view->workers)) {
        return false;
    }
    draw_locations(view, &campaign->board, frame);
    draw_names(view, &campaign->board, frame);
    draw_armies(view, campaign, frame, fraction);
    draw_panels(view, campaign, frame, pace);
    return true;
}

MapcPlace map_view_location_at(const MapView *view, Vec2 in_window) {
    Vec2 spot = camera_to_map(&view->camera, in_window);
    return mapc_location_at(view->pack, (int32_t)floorf(spot.x), (int32_t)floorf(spot.y));
}

const char *legible_title(const MapcPack *pack, MapcPlace place) {
    const char *title = place_title(pack, place);
    return text_is_legible(title) ? title : mapc_key(pack, place);
}

MapcLabel realm_title(const Board *board, uint32_t realm) {
    MapcLabel title = board->name[realm - 1];
    if (!text_is_legible(title.text)) {
        snprintf(title.text, sizeof title.text, "Realm %u", realm);
    }
    return title;
}

float map_view_location_side(const MapView *view) {
    float pixels = (float)view->camera.map.width * (float)view->camera.map.height;
    return sqrtf(pixels / fmaxf(1, (float)mapc_count(view->pack, MAPC_LOCATION))) *
           view->camera.zoom;
}
