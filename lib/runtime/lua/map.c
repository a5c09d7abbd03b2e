// The map as a script reads it: the global `map`, and the facts and methods of a place.
#include "program.h"

#include <string.h>

static const MapcPack *pack_of(lua_State *L) {
    return program_of(L)->pack;
}

static MapcLevel check_level(lua_State *L, int index) {
    const char *name = luaL_checkstring(L, index);
    MapcLevel level = MAPC_LOCATION;
    while (level < MAPC_LEVEL_COUNT && strcmp(mapc_level_name(level), name) != 0) {
        level++;
    }
    if (level == MAPC_LEVEL_COUNT) {
        luaL_error(L,
                   "\"%s\" is not a level; use location, province, area, region, subcontinent or "
                   "continent",
                   name);
    }
    return level;
}

static int32_t check_coordinate(lua_State *L, int index) {
    lua_Integer number = luaL_checkinteger(L, index);
    luaL_argcheck(L, number >= INT32_MIN && number <= INT32_MAX, index, "it is over 32 bits");
    return (int32_t)number;
}

// ---- Places ----

// clang-format off
#define PLACE_FACTS(X) \
    X(key) X(name) X(id) X(index) X(level) X(kind) X(parent) X(x) X(y) X(pixels) X(terrain) \
    X(elevation) X(coastal) X(port)
// clang-format on

#define AS_CONSTANT(name) FACT_##name,
#define AS_TEXT(name) #name,

enum { PLACE_FACTS(AS_CONSTANT) FACT_COUNT };

static void push_name_or_nil(lua_State *L, const char *name) {
    lua_pushstring(L, *name ? name : NULL);
}

void mapc__lua_push_place_fact(lua_State *L, MapcPlace place, lua_Integer fact) {
    const MapcPack *pack = pack_of(L);
    switch (-1 - fact) {
    case FACT_key:
        lua_pushstring(L, mapc_key(pack, place));
        break;
    case FACT_name:
        push_name_or_nil(L, mapc_name(pack, place));
        break;
    case FACT_id:
        lua_pushinteger(L, mapc_id(pack, place));
        break;
    case FACT_index:
        lua_pushinteger(L, mapc_index(pack, place) + 1);
        break;
    case FACT_level:
        lua_pushstring(L, mapc_level_name(mapc_level(pack, place)));
        break;
    case FACT_kind:
        lua_pushstring(L, mapc_kind_name(mapc_kind(pack, place)));
        break;
    case FACT_parent:
        mapc__lua_push_place(L, mapc_parent(pack, place));
        break;
    case FACT_x:
        lua_pushinteger(L, mapc_center(pack, place).x);
        break;
    case FACT_y:
        lua_pushinteger(L, mapc_center(pack, place).y);
        break;
    case FACT_pixels:
        lua_pushinteger(L, mapc_pixels(pack, place));
        break;
    case FACT_terrain:
        push_name_or_nil(L, mapc_terrain_name(pack, mapc_terrain(pack, place)));
        break;
    case FACT_elevation:
        lua_pushinteger(L, mapc_elevation(pack, place));
        break;
    case FACT_coastal:
        lua_pushboolean(L, mapc_is_coastal(pack, place));
        break;
    default:
        mapc__lua_push_place(L, mapc_port(pack, place).sea);
    }
}

static int place_ancestor(lua_State *L) {
    MapcPlace place = mapc__lua_check_place(L, 1);
    mapc__lua_push_place(L, mapc_ancestor(pack_of(L), place, check_level(L, 2)));
    return 1;
}

static int place_data(lua_State *L) {
    const MapcPack *pack = pack_of(L);
    MapcPlace place = mapc__lua_check_place(L, 1);
    MapcLevel level = mapc_level(pack, place);
    MapcData column = mapc_data_find(pack, level, luaL_checkstring(L, 2));
    if (!column.handle) {
        luaL_error(L,
                   "the map has no data \"%s\" for each %s; add it to the map file, or ask "
                   "map.columns() first",
                   lua_tostring(L, 2), mapc_level_name(level));
    }
    MapcValue value = mapc_data_value(pack, column, place);
    MapcDataType type = mapc_data_info(pack, column).type;
    if (!value.is_set) {
        lua_pushnil(L);
    } else if (type == MAPC_DATA_TEXT) {
        lua_pushstring(L, value.text);
    } else if (type == MAPC_DATA_DECIMAL) {
        lua_pushnumber(L, value.real);
    } else if (type == MAPC_DATA_BOOLEAN) {
        lua_pushboolean(L, value.number != 0);
    } else {
        lua_pushinteger(L, value.number);
    }
    return 1;
}

// An iterator's upvalues are a place's handle or a level, and how many items it has given.
static int iterate(lua_State *L, lua_CFunction iterator, uint32_t over) {
    lua_pushinteger(L, over);
    lua_pushinteger(L, 0);
    return mapc__lua_push_iterator(L, iterator, 2);
}

static uint32_t iterated(lua_State *L) {
    return (uint32_t)lua_tointeger(L, lua_upvalueindex(1));
}

static uint32_t take_turn(lua_State *L) {
    lua_Integer nth = lua_tointeger(L, lua_upvalueindex(2));
    lua_pushinteger(L, nth + 1);
    lua_replace(L, lua_upvalueindex(2));
    return (uint32_t)nth;
}

int mapc__lua_push_step(lua_State *L, MapcNeighbor step) {
    mapc__lua_push_place(L, step.place);
    if (!step.place.handle) {
        return 1;
    }
    push_name_or_nil(L, mapc_link_name(step.link));
    lua_pushinteger(L, step.distance);
    return 3;
}

static int next_neighbor(lua_State *L) {
    return mapc__lua_push_step(L,
                               mapc_neighbor(pack_of(L), (MapcPlace){iterated(L)}, take_turn(L)));
}

static int next_strait(lua_State *L) {
    MapcPlace place = {iterated(L)};
    uint32_t nth = take_turn(L);
    MapcStrait strait = mapc_strait(pack_of(L), place, nth);
    return mapc__lua_push_step(L, (MapcNeighbor){.place = strait.place,
                                                 .distance = strait.distance,
                                                 .link = mapc_strait_link(pack_of(L), place, nth)});
}

static int next_child(lua_State *L) {
    mapc__lua_push_place(L, mapc_child(pack_of(L), (MapcPlace){iterated(L)}, take_turn(L)));
    return 1;
}

static int place_neighbors(lua_State *L) {
    return iterate(L, next_neighbor, mapc__lua_check_place(L, 1).handle);
}

static int place_straits(lua_State *L) {
    return iterate(L, next_strait, mapc__lua_check_place(L, 1).handle);
}

static int place_children(lua_State *L) {
    return iterate(L, next_child, mapc__lua_check_place(L, 1).handle);
}

void mapc__lua_add_place_fields(lua_State *L) {
    static const char *const FACTS[] = {PLACE_FACTS(AS_TEXT)};
    static const luaL_Reg METHODS[] = {{"ancestor", place_ancestor},   {"data", place_data},
                                       {"neighbors", place_neighbors}, {"straits", place_straits},
                                       {"children", place_children},   {NULL, NULL}};
    for (int fact = 0; fact < FACT_COUNT; fact++) {
        lua_pushinteger(L, -1 - fact);
        lua_setfield(L, -2, FACTS[fact]);
    }
    luaL_setfuncs(L, METHODS, 0);
}

static int map_step(lua_State *L) {
    MapcPlace from = mapc__lua_check_place(L, 1);
    return mapc__lua_push_step(L, mapc_step(pack_of(L), from, mapc__lua_check_place(L, 2)));
}

// ---- The map ----

static int map_find(lua_State *L) {
    MapcLevel level = check_level(L, 1);
    MapcResolved found = mapc_resolve(pack_of(L), level, luaL_checkstring(L, 2));
    mapc__lua_push_place(L, found.place);
    lua_pushstring(L, mapc_key_status_name(found.status));
    return 2;
}

static int map_count(lua_State *L) {
    lua_pushinteger(L, mapc_count(pack_of(L), check_level(L, 1)));
    return 1;
}

static int map_place(lua_State *L) {
    MapcLevel level = check_level(L, 1);
    lua_Integer index = luaL_checkinteger(L, 2);
    uint32_t nth = index >= 1 && index <= UINT32_MAX ? (uint32_t)(index - 1) : MAPC_NO_INDEX;
    mapc__lua_push_place(L, mapc_place(pack_of(L), level, nth));
    return 1;
}

static int next_place(lua_State *L) {
    mapc__lua_push_place(L, mapc_place(pack_of(L), (MapcLevel)iterated(L), take_turn(L)));
    return 1;
}

static int map_all(lua_State *L) {
    return iterate(L, next_place, check_level(L, 1));
}

static int map_at(lua_State *L) {
    int32_t x = check_coordinate(L, 1);
    mapc__lua_push_place(L, mapc_location_at(pack_of(L), x, check_coordinate(L, 2)));
    return 1;
}

static int map_columns(lua_State *L) {
    const MapcPack *pack = pack_of(L);
    MapcLevel level = check_level(L, 1);
    lua_newtable(L);
    for (uint32_t i = 0; i < mapc_data_count(pack, level); i++) {
        MapcDataInfo column = mapc_data_info(pack, mapc_data_column(pack, level, i));
        lua_pushstring(L, mapc_data_type_name(column.type));
        lua_setfield(L, -2, column.name);
    }
    return 1;
}

void mapc__lua_open_map(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {
        {"find", map_find}, {"count", map_count},     {"place", map_place},
        {"all", map_all},   {"at", map_at},           {"path", mapc__lua_find_path},
        {"step", map_step}, {"columns", map_columns}, {NULL, NULL}};
    MapcInfo info = mapc_info(pack_of(L));
    lua_newtable(L);
    luaL_setfuncs(L, FUNCTIONS, 0);
    lua_pushinteger(L, info.width);
    lua_setfield(L, -2, "width");
    lua_pushinteger(L, info.height);
    lua_setfield(L, -2, "height");
    lua_pushboolean(L, info.wrap);
    lua_setfield(L, -2, "wrap");
    lua_setglobal(L, "map");
}
