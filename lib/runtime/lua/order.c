// pairs(), next() and table.sort() in an order that is the same in every run. Lua's own follow
// its hashes and a random pivot.
#include "program.h"

// Compares the values at two absolute indexes.
typedef bool Precedes(lua_State *L, int a, int b);

// Booleans, places and entities, numbers, and then strings, as Lua numbers its types.
static bool key_precedes(lua_State *L, int a, int b) {
    int type = lua_type(L, a);
    if (type != lua_type(L, b)) {
        return type < lua_type(L, b);
    }
    if (type == LUA_TBOOLEAN) {
        return lua_toboolean(L, a) < lua_toboolean(L, b);
    }
    if (type == LUA_TLIGHTUSERDATA) {
        return (uintptr_t)lua_touserdata(L, a) < (uintptr_t)lua_touserdata(L, b);
    }
    return lua_compare(L, a, b, LUA_OPLT);
}

// For table.sort(), whose second argument may be a function.
static bool item_precedes(lua_State *L, int a, int b) {
    if (lua_isnil(L, 2)) {
        return lua_type(L, a) == lua_type(L, b) ? key_precedes(L, a, b)
                                                : lua_compare(L, a, b, LUA_OPLT);
    }
    lua_pushvalue(L, 2);
    lua_pushvalue(L, a);
    lua_pushvalue(L, b);
    lua_call(L, 2, 1);
    bool precedes = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return precedes;
}

static bool precedes_at(lua_State *L, int list, lua_Integer a, lua_Integer b, Precedes *precedes) {
    mapc__lua_spend(L, 6);
    lua_rawgeti(L, list, a);
    lua_rawgeti(L, list, b);
    bool answer = precedes(L, lua_gettop(L) - 1, lua_gettop(L));
    lua_pop(L, 2);
    return answer;
}

// A merge sort of the items `first` to `end` - 1. Equal ones keep their order.
static void sort_range(lua_State *L, int list, lua_Integer first, lua_Integer end,
                       Precedes *precedes) {
    int spare = list + 1;
    lua_Integer middle = first + (end - first) / 2;
    if (middle == first) {
        return;
    }
    sort_range(L, list, first, middle, precedes);
    sort_range(L, list, middle, end, precedes);
    if (!precedes_at(L, list, middle, middle - 1, precedes)) {
        return;
    }
    lua_Integer left = first;
    lua_Integer right = middle;
    lua_Integer count = 0;
    while (left < middle) {
        bool takes_right = right < end && precedes_at(L, list, right, left, precedes);
        lua_rawgeti(L, list, takes_right ? right++ : left++);
        lua_rawseti(L, spare, ++count);
    }
    for (lua_Integer i = 0; i < count; i++) {
        lua_rawgeti(L, spare, i + 1);
        lua_rawseti(L, list, first + i);
    }
}

// The list is on top of the stack.
static void sort_list(lua_State *L, lua_Integer count, Precedes *precedes) {
    lua_newtable(L);
    sort_range(L, lua_gettop(L) - 1, 1, count + 1, precedes);
    lua_pop(L, 1);
}

static int sort(lua_State *L) {
    lua_settop(L, 2);
    luaL_argexpected(L, lua_isnil(L, 2) || lua_isfunction(L, 2), 2, "function");
    lua_Integer count = mapc__lua_length(L, 1);
    mapc__lua_spend(L, 2 * (double)count);
    lua_newtable(L);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_geti(L, 1, i);
        lua_rawseti(L, 3, i);
    }
    sort_list(L, count, item_precedes);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(L, 3, i);
        lua_seti(L, 1, i);
    }
    return 0;
}

// Like lua_next(), but it pushes only the key.
static bool next_key(lua_State *L, int fields) {
    if (!lua_next(L, fields)) {
        return false;
    }
    lua_pop(L, 1);
    mapc__lua_spend(L, 4);
    if (lua_istable(L, -1) || lua_isfunction(L, -1)) {
        luaL_error(L, "keys that are tables or functions have no order; keep them in a list too");
    }
    return true;
}

lua_Integer mapc__lua_push_keys(lua_State *L, int table) {
    mapc__lua_push_fields(L, table);
    int fields = lua_gettop(L);
    lua_Integer count = 0;
    lua_newtable(L);
    for (lua_pushnil(L); next_key(L, fields);) {
        lua_pushvalue(L, -1);
        lua_rawseti(L, fields + 1, ++count);
    }
    sort_list(L, count, key_precedes);
    lua_remove(L, fields);
    return count;
}

// Its upvalues are the table, the keys and how many of those are done.
static int next_pair(lua_State *L) {
    lua_Integer done = lua_tointeger(L, lua_upvalueindex(3));
    while (lua_rawgeti(L, lua_upvalueindex(2), ++done) != LUA_TNIL) {
        lua_pushinteger(L, done);
        lua_replace(L, lua_upvalueindex(3));
        lua_pushvalue(L, -1);
        if (lua_gettable(L, lua_upvalueindex(1)) != LUA_TNIL) {
            return 2;
        }
        lua_pop(L, 2);
    }
    return 0;
}

static int pairs(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 1);
    mapc__lua_push_keys(L, 1);
    lua_pushinteger(L, 0);
    return mapc__lua_push_iterator(L, next_pair, 3);
}

static int next(lua_State *L) {
    enum { TABLE = 1, LAST, BEST, FIELDS_AT, KEY };
    luaL_checktype(L, TABLE, LUA_TTABLE);
    lua_settop(L, LAST);
    lua_pushnil(L);
    mapc__lua_push_fields(L, TABLE);
    for (lua_pushnil(L); next_key(L, FIELDS_AT);) {
        if (key_precedes(L, LAST, KEY) && (lua_isnil(L, BEST) || key_precedes(L, KEY, BEST))) {
            lua_copy(L, KEY, BEST);
        }
    }
    lua_pushvalue(L, BEST);
    if (lua_isnil(L, BEST)) {
        return 1;
    }
    lua_pushvalue(L, BEST);
    lua_rawget(L, FIELDS_AT);
    return 2;
}

void mapc__lua_open_order(lua_State *L) {
    lua_register(L, "pairs", pairs);
    lua_register(L, "next", next);
    add_to_library(L, "table", (const luaL_Reg[]){{"sort", sort}, {NULL, NULL}});
}
