// Terrain, coasts, straits, rivers and heights.
#include "../draw/tile.h"
#include "methods.h"

static void get_terrain(MethodCall *call) {
    give_text(call, mapc_terrain_name(call->pack, mapc_terrain(call->pack, call->place)));
}

static void get_elevation(MethodCall *call) {
    give_int(call, mapc_elevation(call->pack, call->place));
}

static void is_coastal(MethodCall *call) {
    give_bool(call, mapc_is_coastal(call->pack, call->place));
}

static void get_port_sea(MethodCall *call) {
    give_place(call, mapc_port(call->pack, call->place).sea);
}

static void get_port_point(MethodCall *call) {
    MapcPort port = mapc_port(call->pack, call->place);
    if (port.sea.handle) {
        give_pixel(call, port.point);
    }
}

static int32_t nth_strait(const MethodCall *call, uint32_t nth) {
    return index_for_godot(call->pack, mapc_strait(call->pack, call->place, nth).place);
}

static void get_straits(MethodCall *call) {
    give_ints(call, mapc_strait_count(call->pack, call->place), nth_strait);
}

static void has_border_lines(MethodCall *call) {
    give_bool(call, mapc_line_count(call->pack));
}

static void get_river_count(MethodCall *call) {
    give_int(call, mapc_river_count(call->pack));
}

static bool take_river(const MethodCall *call, MapcRiver *river) {
    long long index = call_int(call, 0);
    uint32_t count = mapc_river_count(call->pack);
    *river = mapc_river(call->pack, (uint32_t)index);
    return (index >= 0 && index < count) ||
           call_fail(call, "\"river\" is %lld, but the map has %u rivers, counted from 0", index,
                     count);
}

static void get_river_name(MethodCall *call) {
    MapcRiver river;
    if (take_river(call, &river)) {
        give_text(call, river.name);
    }
}

static void get_river_size(MethodCall *call) {
    MapcRiver river;
    if (take_river(call, &river)) {
        give_int(call, river.size);
    }
}

static void get_river_points(MethodCall *call) {
    MapcRiver river;
    MapcVertex *points = take_river(call, &river) ? give_array(call, river.point_count) : NULL;
    if (points) {
        mapc_river_points(call->pack, (uint32_t)call_int(call, 0), points);
    }
}

static void has_heights(MethodCall *call) {
    give_bool(call, mapc_has_heights(call->pack));
}

static void get_height_range(MethodCall *call) {
    MapcHeightRange range = mapc_height_range(call->pack);
    give_bytes(call, &(MapcVertex){range.lowest, range.highest}, sizeof(MapcVertex));
}

static void height_at(MethodCall *call) {
    const MapcVertex *point = call->arguments[0];
    if (!isfinite(point->x) || !isfinite(point->y)) {
        call_fail(call, "\"point\" is (%g, %g): give one in the map's pixels", point->x, point->y);
        return;
    }
    MapcPoint pixel = pixel_under(mapc_info(call->pack), point->x, point->y);
    give_float(call, mapc_height_at(call->pack, pixel.x, pixel.y));
}

static void get_heights(MethodCall *call) {
    const MapcBox *box = call->arguments[0];
    long long step = call_int(call, 1);
    if (step < 1 || step > UINT16_MAX || box->width < 0 || box->height < 0) {
        call_fail(call, "give a \"box\" with no negative size, and a \"step\" from 1 to 65535");
        return;
    }
    long long columns = (box->width + step - 1) / step;
    long long count = columns * ((box->height + step - 1) / step);
    if (count > 1 << 28) {
        call_fail(call, "that is %lld heights: give a smaller \"box\" or a larger \"step\"", count);
        return;
    }
    float *heights = give_array(call, count);
    if (heights) {
        mapc_heights(call->pack, *box, (int32_t)step, heights, (size_t)columns);
    }
}

const PackMethod GEOGRAPHY_METHODS[] = {
    METHOD(get_terrain, STRING, INDEX("index"), LEVEL),
    METHOD(get_elevation, INT, INDEX("index"), LEVEL),
    METHOD(is_coastal, BOOL, INDEX("index"), LEVEL),
    METHOD(get_port_sea, INT, INDEX("location")),
    METHOD(get_port_point, VECTOR2, INDEX("location")),
    METHOD(get_straits, PACKED_INT32_ARRAY, INDEX("location")),
    METHOD(has_border_lines, BOOL, NO_ARGUMENTS),
    METHOD(get_river_count, INT, NO_ARGUMENTS),
    METHOD(get_river_name, STRING, ARGUMENT("river", INT)),
    METHOD(get_river_size, INT, ARGUMENT("river", INT)),
    METHOD(get_river_points, PACKED_VECTOR2_ARRAY, ARGUMENT("river", INT)),
    METHOD(has_heights, BOOL, NO_ARGUMENTS),
    METHOD(get_height_range, VECTOR2, NO_ARGUMENTS),
    METHOD(height_at, FLOAT, ARGUMENT("point", VECTOR2)),
    METHOD(get_heights, PACKED_FLOAT32_ARRAY, ARGUMENT("box", RECT2I), OPTIONAL("step", INT, 1)),
    {0},
};
