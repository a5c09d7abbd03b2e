// map.path(), which is the loader's search with a script's costs.
#include "program.h"

#include <string.h>

enum { FROM = 1, TO, OPTIONS, COST }; // the stack of map.path()

enum { STEPS_PER_LINK = 8 };

static uint32_t step_cost(void *context, MapcPlace from, MapcNeighbor to) {
    lua_State *L = context;
    mapc__lua_spend(L, STEPS_PER_LINK);
    if (lua_isnil(L, COST)) {
        return to.distance;
    }
    lua_pushvalue(L, COST);
    mapc__lua_push_place(L, from);
    lua_call(L, 1 + mapc__lua_push_step(L, to), 1);
    int is_whole = false;
    lua_Integer cost = lua_tointegerx(L, -1, &is_whole);
    if (lua_toboolean(L, -1) && (!is_whole || cost < 0 || cost >= MAPC_BLOCKED)) {
        luaL_error(L, "a step's cost is a whole number from 0, or nil to block it, and not %s",
                   mapc__lua_push_text(L, -1));
    }
    lua_pop(L, 1);
    return is_whole ? (uint32_t)cost : MAPC_BLOCKED;
}

// The option's value is on the stack.
static void read_option(lua_State *L, const char *name, MapcTravel *travel) {
    uint32_t bit = strcmp(name, "straits") == 0 ? MAPC_BY_STRAIT : 0;
    for (uint32_t kind = 0; kind < MAPC_KIND_COUNT; kind++) {
        bit |= strcmp(name, mapc_kind_name((MapcKind)kind)) == 0 ? 1U << kind : 0;
    }
    if (bit && lua_isboolean(L, -1)) {
        travel->kinds = lua_toboolean(L, -1) ? travel->kinds | bit : travel->kinds & ~bit;
    } else if (strcmp(name, "cost") == 0 && lua_isfunction(L, -1)) {
        lua_copy(L, -1, COST);
    } else if (strcmp(name, "least") == 0 && lua_isinteger(L, -1) &&
               (lua_Unsigned)lua_tointeger(L, -1) < MAPC_BLOCKED) {
        travel->least_cost_per_pixel = (uint32_t)lua_tointeger(L, -1);
    } else {
        luaL_error(L,
                   "the option \"%s\" cannot be %s: land, impassable, sea, lake and straits are "
                   "true or false, cost is a function, and least a whole number",
                   name, mapc__lua_push_text(L, -1));
    }
}

static MapcTravel read_travel(lua_State *L) {
    MapcTravel travel = {.kinds = MAPC_BY_LAND | MAPC_BY_STRAIT, .cost = step_cost, .context = L};
    luaL_argexpected(L, lua_isnil(L, OPTIONS) || lua_istable(L, OPTIONS), OPTIONS, "table");
    lua_Integer count = lua_isnil(L, OPTIONS) ? 0 : mapc__lua_push_keys(L, OPTIONS);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(L, COST + 1, i);
        const char *name = mapc__lua_push_text(L, -1);
        lua_getfield(L, OPTIONS, name);
        read_option(L, name, &travel);
        lua_pop(L, 3);
    }
    travel.least_cost_per_pixel = lua_isnil(L, COST) ? 1 : travel.least_cost_per_pixel;
    return travel;
}

int mapc__lua_find_path(lua_State *L) {
    ScriptProgram *program = program_of(L);
    MapcPlace ends[] = {mapc__lua_check_place(L, FROM), mapc__lua_check_place(L, TO)};
    for (int i = 0; i < 2; i++) {
        luaL_argexpected(L, mapc_level(program->pack, ends[i]) == MAPC_LOCATION, FROM + i,
                         "location");
    }
    lua_settop(L, OPTIONS);
    lua_pushnil(L);
    MapcTravel travel = read_travel(L);
    if (program->searching) {
        luaL_error(L, "a step's cost cannot ask for a path; find that one first");
    }
    // An error may leave a search at any step: the next one begins afresh.
    program->searching = true;
    MapcPath path = mapc_find_path(program->pathfinder, ends[0], ends[1], &travel);
    program->searching = false;
    if (!path.count) {
        lua_pushnil(L);
        return 1;
    }
    lua_createtable(L, (int)path.count, 0);
    for (uint32_t i = 0; i < path.count; i++) {
        mapc__lua_push_place(L, path.places[i]);
        lua_rawseti(L, -2, i + 1);
    }
    lua_pushinteger(L, (lua_Integer)path.cost);
    return 2;
}
