// The length of a list, and the functions that need it. For a list with holes, Lua's own depends on
// how the table's keys happened to hash, which differs from run to run.
#include "program.h"

enum { MOVES_PER_STEP = 2 };

static bool has_item(lua_State *L, int list, lua_Integer index) {
    bool is_there = lua_geti(L, list, index) != LUA_TNIL;
    lua_pop(L, 1);
    return is_there;
}

// An item that has none after it, found by doubling and then halving: so only the contents count.
lua_Integer mapc__lua_length(lua_State *L, int list) {
    luaL_checktype(L, list, LUA_TTABLE);
    lua_Integer there = 0;
    lua_Integer missing = 1;
    int doublings = 0;
    for (; has_item(L, list, missing); missing *= 2, doublings++) {
        there = missing;
        if (missing > LUA_MAXINTEGER / 4) {
            luaL_error(L, "this table is no list: its keys are too far apart");
        }
    }
    while (missing - there > 1) {
        lua_Integer middle = there + (missing - there) / 2;
        *(has_item(L, list, middle) ? &there : &missing) = middle;
    }
    mapc__lua_spend(L, 2 * doublings);
    return there;
}

// source.c writes each # as "nil^", which comes here.
static int length_operator(lua_State *L) {
    if (lua_type(L, 2) != LUA_TSTRING && !lua_istable(L, 2)) {
        luaL_error(L, "attempt to get length of a %s value", luaL_typename(L, 2));
    }
    lua_pushinteger(L, lua_istable(L, 2) ? mapc__lua_length(L, 2) : (lua_Integer)lua_rawlen(L, 2));
    return 1;
}

// In the first argument, copies each item into the slot before it in this walk.
static void shift(lua_State *L, lua_Integer first, lua_Integer last) {
    lua_Integer step = first < last ? 1 : -1;
    mapc__lua_spend(L, (double)((last - first) * step) / MOVES_PER_STEP);
    for (lua_Integer at = first; at != last; at += step) {
        lua_geti(L, 1, at + step);
        lua_seti(L, 1, at);
    }
}

static int insert_item(lua_State *L) {
    lua_Integer end = mapc__lua_length(L, 1) + 1;
    int count = lua_gettop(L);
    if (count != 2 && count != 3) {
        luaL_error(L, "table.insert takes a list, perhaps a position, and an item");
    }
    lua_Integer position = count == 3 ? luaL_checkinteger(L, 2) : end;
    luaL_argcheck(L, position >= 1 && position <= end, 2, "position out of bounds");
    shift(L, end, position);
    lua_seti(L, 1, position);
    return 0;
}

static int remove_item(lua_State *L) {
    lua_Integer length = mapc__lua_length(L, 1);
    lua_Integer position = luaL_optinteger(L, 2, length);
    luaL_argcheck(L, position == length || (position >= 1 && position <= length + 1), 2,
                  "position out of bounds");
    lua_Integer last = position > length ? position : length;
    lua_geti(L, 1, position);
    shift(L, position, last);
    lua_pushnil(L);
    lua_seti(L, 1, last);
    return 1;
}

// The original takes the last item's index as that argument.
static int call_up_to_length(lua_State *L, int last) {
    lua_settop(L, last);
    if (lua_isnil(L, last)) {
        lua_pushinteger(L, mapc__lua_length(L, 1));
        lua_replace(L, last);
    }
    return call_original(L);
}

static int concat(lua_State *L) {
    return call_up_to_length(L, 4);
}

static int unpack(lua_State *L) {
    return call_up_to_length(L, 3);
}

static int move_items(lua_State *L) {
    double first = (double)luaL_checkinteger(L, 2);
    double last = (double)luaL_checkinteger(L, 3);
    mapc__lua_spend(L, (last - first) / MOVES_PER_STEP);
    return call_original(L);
}

void mapc__lua_open_lists(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {{"insert", insert_item}, {"remove", remove_item},
                                         {"concat", concat},      {"unpack", unpack},
                                         {"move", move_items},    {NULL, NULL}};
    add_to_library(L, "table", FUNCTIONS);
    lua_pushnil(L);
    lua_newtable(L);
    lua_pushcfunction(L, length_operator);
    lua_setfield(L, -2, "__pow");
    lua_setmetatable(L, -2);
    lua_pop(L, 1);
}
