// The methods of pools and of entities.
#include "rows.h"

enum { SLOTS_PER_STEP = 4 };

static uint32_t check_pool(lua_State *L) {
    ScriptRow row = to_row(L, 1);
    if (!is_pool(row)) {
        luaL_error(L, "this is a pool's method; call it with a colon, as in armies:all()");
    }
    mapc__lua_require(L, PHASES_OF_PLAY, "using a pool");
    return row.table;
}

static int spawn(lua_State *L) {
    enum { VALUES = 2, ENTITY, KEYS };
    uint32_t pool = check_pool(L);
    ScriptProgram *program = mapc__lua_require(L, PHASES_OF_RULES, "spawning");
    lua_settop(L, VALUES);
    luaL_argexpected(L, lua_isnil(L, VALUES) || lua_istable(L, VALUES), VALUES, "table");
    mapc__lua_spend(L, program->schema.column_count);
    mapc__lua_push_entity(L, pool, mapc_spawn(program->state, pool));
    lua_Integer count =
        lua_isnil(L, ENTITY) || lua_isnil(L, VALUES) ? 0 : mapc__lua_push_keys(L, VALUES);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(L, KEYS, i);
        lua_pushvalue(L, -1);
        lua_gettable(L, VALUES);
        lua_settable(L, ENTITY);
    }
    lua_settop(L, ENTITY);
    return 1;
}

int mapc__lua_despawn(lua_State *L) {
    ScriptRow row = to_row(L, 1);
    if (!is_entity(row)) {
        luaL_error(L, "this is an entity's method; call it with a colon, as in army:despawn()");
    }
    ScriptProgram *program = mapc__lua_require(L, PHASES_OF_RULES, "despawning");
    mapc__lua_spend(L, program->schema.column_count);
    mapc_despawn(program->state, row.table, row.entity);
    return 0;
}

// The first that lives in `slot` or a later one, or none.
static MapcEntity entity_from(lua_State *L, uint32_t pool, uint32_t slot) {
    const ScriptProgram *program = program_of(L);
    MapcEntity entity = {0};
    uint32_t at = slot;
    while (!entity.generation && at < program->tables[pool].capacity) {
        entity = mapc_entity_at(program->state, pool, at++);
    }
    mapc__lua_spend(L, ((double)at - slot) / SLOTS_PER_STEP);
    return entity;
}

static int next_entity(lua_State *L) {
    uint32_t pool = check_pool(L);
    ScriptRow last = to_row(L, 2);
    mapc__lua_push_entity(L, pool,
                          entity_from(L, pool, is_entity(last) ? last.entity.slot + 1 : 0));
    return 1;
}

static int all_entities(lua_State *L) {
    check_pool(L);
    lua_pushcfunction(L, next_entity);
    lua_pushvalue(L, 1);
    return 2;
}

static int count_entities(lua_State *L) {
    uint32_t pool = check_pool(L);
    lua_Integer count = 0;
    for (MapcEntity entity = entity_from(L, pool, 0); entity.generation; count++) {
        entity = entity_from(L, pool, entity.slot + 1);
    }
    lua_pushinteger(L, count);
    return 1;
}

void mapc__lua_push_numbered(lua_State *L, uint32_t pool, lua_Integer number) {
    uint32_t slot = number >= 1 && number <= MAX_CAPACITY ? (uint32_t)number - 1 : MAX_CAPACITY;
    mapc__lua_push_entity(L, pool, mapc_entity_at(program_of(L)->state, pool, slot));
}

static int get_entity(lua_State *L) {
    uint32_t pool = check_pool(L);
    mapc__lua_push_numbered(L, pool, luaL_checkinteger(L, 2));
    return 1;
}

void mapc__lua_open_pools(lua_State *L) {
    static const luaL_Reg METHODS[] = {{"spawn", spawn},
                                       {"all", all_entities},
                                       {"count", count_entities},
                                       {"get", get_entity},
                                       {NULL, NULL}};
    push_own_table(L, POOL_FIELDS);
    luaL_setfuncs(L, METHODS, 0);
    lua_pop(L, 1);
}
