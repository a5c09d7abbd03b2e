// Places, their hierarchy and their neighbors.
#include <stdlib.h>

#include "../draw/raster.h"
#include "methods.h"

static void get_count(MethodCall *call) {
    give_int(call, mapc_count(call->pack, call->level));
}

static void find(MethodCall *call) {
    char *key = call_text(call, 0);
    if (key) {
        give_place(call, mapc_find(call->pack, call->level, key));
    }
    free(key);
}

// By the curves that are drawn close up, so that a click lands where it is seen to.
static void place_at(MethodCall *call) {
    const MapcVertex *point = call->arguments[0];
    const double step = 1.0 / 128;
    TexelSquare texel = {point->x - step / 2, point->y - step / 2, step, 1};
    uint32_t index = MAPC_NO_INDEX;
    if (!(fabs(texel.x) < 1e9 && fabs(texel.y) < 1e9)) {
        call_fail(call, "\"point\" is (%g, %g): give one in the map's pixels", point->x, point->y);
    } else if (!raster_locations(&call->object->borders, texel, &index)) {
        call_fail_memory(call);
    }
    MapcPlace location = mapc_place(call->pack, MAPC_LOCATION, index);
    give_place(call, mapc_ancestor(call->pack, location, call->level));
}

static void get_key(MethodCall *call) {
    give_text(call, mapc_key(call->pack, call->place));
}

static const char *nth_key(const MethodCall *call, uint32_t nth) {
    return mapc_key(call->pack, mapc_place(call->pack, call->level, nth));
}

static void get_keys(MethodCall *call) {
    give_texts(call, mapc_count(call->pack, call->level), nth_key);
}

static void get_name(MethodCall *call) {
    give_text(call, mapc_name(call->pack, call->place));
}

static void get_id(MethodCall *call) {
    give_int(call, mapc_id(call->pack, call->place));
}

static void get_kind(MethodCall *call) {
    give_int(call, mapc_kind(call->pack, call->place));
}

static void get_color(MethodCall *call) {
    uint32_t rgb = mapc_color(call->pack, call->place);
    float color[] = {(float)(rgb >> 16) / 255, (float)(rgb >> 8 & 255) / 255,
                     (float)(rgb & 255) / 255, 1};
    give_bytes(call, color, sizeof color);
}

static void get_center(MethodCall *call) {
    give_pixel(call, mapc_center(call->pack, call->place));
}

static void get_label_point(MethodCall *call) {
    give_pixel(call, mapc_label_point(call->pack, call->place));
}

static void get_pixels(MethodCall *call) {
    give_int(call, mapc_pixels(call->pack, call->place));
}

static void get_box(MethodCall *call) {
    MapcBox box = mapc_box(call->pack, call->place);
    float rect[] = {(float)box.x, (float)box.y, (float)box.width, (float)box.height};
    give_bytes(call, rect, sizeof rect);
}

static void get_ancestor(MethodCall *call) {
    give_place(call, mapc_ancestor(call->pack, call->place, (MapcLevel)call_int(call, 1)));
}

static int32_t nth_ancestor(const MethodCall *call, uint32_t nth) {
    MapcPlace place = mapc_place(call->pack, call->level, nth);
    return index_for_godot(call->pack,
                           mapc_ancestor(call->pack, place, (MapcLevel)call_int(call, 0)));
}

static void get_ancestors(MethodCall *call) {
    give_ints(call, mapc_count(call->pack, call->level), nth_ancestor);
}

static int32_t nth_child(const MethodCall *call, uint32_t nth) {
    return index_for_godot(call->pack, mapc_child(call->pack, call->place, nth));
}

static void get_children(MethodCall *call) {
    give_ints(call, mapc_child_count(call->pack, call->place), nth_child);
}

static int32_t nth_neighbor(const MethodCall *call, uint32_t nth) {
    return index_for_godot(call->pack, mapc_neighbor(call->pack, call->place, nth).place);
}

static void get_neighbors(MethodCall *call) {
    give_ints(call, mapc_neighbor_count(call->pack, call->place), nth_neighbor);
}

// From the first argument to the second: over their border, or else by a strait, bridge or canal.
static MapcNeighbor way_between(const MethodCall *call) {
    MapcPlace to = mapc_place(call->pack, call->level, (uint32_t)call_int(call, 1));
    for (uint32_t nth = 0; nth < mapc_neighbor_count(call->pack, call->place); nth++) {
        MapcNeighbor neighbor = mapc_neighbor(call->pack, call->place, nth);
        if (neighbor.place.handle == to.handle) {
            return neighbor;
        }
    }
    return mapc_step(call->pack, call->place, to);
}

static void get_link(MethodCall *call) {
    MapcNeighbor way = way_between(call);
    give_int(call, way.place.handle ? (int64_t)way.link : -1);
}

static void get_distance(MethodCall *call) {
    MapcNeighbor way = way_between(call);
    give_int(call, way.place.handle ? (int64_t)way.distance : -1);
}

static void get_border_length(MethodCall *call) {
    give_int(call, way_between(call).border);
}

const PackMethod PLACE_METHODS[] = {
    METHOD(get_count, INT, LEVEL),
    METHOD(find, INT, ARGUMENT("key", STRING), LEVEL),
    METHOD(place_at, INT, ARGUMENT("point", VECTOR2), LEVEL),
    METHOD(get_key, STRING, INDEX("index"), LEVEL),
    METHOD(get_keys, PACKED_STRING_ARRAY, LEVEL),
    METHOD(get_name, STRING, INDEX("index"), LEVEL),
    METHOD(get_id, INT, INDEX("index"), LEVEL),
    METHOD(get_kind, INT, INDEX("index"), LEVEL),
    METHOD(get_color, COLOR, INDEX("location")),
    METHOD(get_center, VECTOR2, INDEX("index"), LEVEL),
    METHOD(get_label_point, VECTOR2, INDEX("index"), LEVEL),
    METHOD(get_pixels, INT, INDEX("index"), LEVEL),
    METHOD(get_box, RECT2, INDEX("index"), LEVEL),
    METHOD(get_ancestor, INT, INDEX("index"), OTHER_LEVEL("above"), LEVEL),
    METHOD(get_ancestors, PACKED_INT32_ARRAY, OTHER_LEVEL("above"), LEVEL),
    METHOD(get_children, PACKED_INT32_ARRAY, INDEX("index"), LEVEL),
    METHOD(get_neighbors, PACKED_INT32_ARRAY, INDEX("index"), LEVEL),
    METHOD(get_link, INT, INDEX("from"), INDEX("to"), LEVEL),
    METHOD(get_distance, INT, INDEX("from"), INDEX("to"), LEVEL),
    METHOD(get_border_length, INT, INDEX("from"), INDEX("to"), LEVEL),
    {0},
};
