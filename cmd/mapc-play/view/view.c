#include "view/view.h"

#include "view/font.h"

#include <math.h>
#include <stdlib.h>

#define FIRST_GRAIN 62.0F

View *view_create(const MapcPack *pack, const Shore *shore, MapcWorkers *workers, int32_t width,
                  int32_t height) {
    View *view = malloc(sizeof *view);
    if (!view) {
        return NULL;
    }
    MapcInfo map = mapc_info(pack);
    *view = (View){.pack = pack,
                   .shore = shore,
                   .workers = workers,
                   .camera = {map, width, height, {(float)map.width / 2, (float)map.height / 2}, 1},
                   .mode = MODE_OWNER,
                   .paints = calloc((size_t)mapc_count(pack, MAPC_LOCATION) + 1, sizeof(Paint)),
                   .scout = scout_create(pack)};
    if (!view->paints || !view->scout) {
        view_destroy(view);
        return NULL;
    }
    view->camera.zoom = FIRST_GRAIN / view_grain(view);
    camera_confine(&view->camera);
    return view;
}

void view_destroy(View *view) {
    if (view) {
        scout_destroy(view->scout);
        free(view->paints);
        free(view->tracing.pixels);
        free(view);
    }
}

bool view_draw(View *view, const Match *match, MapcFrame frame, MapcPace pace, float fraction) {
    view->camera.width = frame.width;
    view->camera.height = frame.height;
    camera_confine(&view->camera);
    if (!tracing_update(&view->tracing, &view->camera, view->pack, view->shore, view->workers)) {
        return false;
    }
    draw_ground(view, &match->board, frame);
    draw_names(view, &match->board, frame);
    draw_armies(view, match, frame, fraction);
    draw_panels(view, match, frame, pace);
    return true;
}

MapcPlace view_location_at(const View *view, Spot in_window) {
    Spot spot = camera_to_map(&view->camera, in_window);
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

float view_grain(const View *view) {
    float pixels = (float)view->camera.map.width * (float)view->camera.map.height;
    return sqrtf(pixels / fmaxf(1, (float)mapc_count(view->pack, MAPC_LOCATION))) *
           view->camera.zoom;
}
