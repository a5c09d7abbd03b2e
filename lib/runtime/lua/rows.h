// Places, entities, pools and the globals as values in Lua.
//
// Each is a light userdata: it takes no memory, equals itself, and can be a table's key.
#pragma once

#include "program.h"

_Static_assert(sizeof(void *) == sizeof(uint64_t),
               "a value holds a table, a slot and a generation");

// A place has the table LOCATIONS_TABLE, whatever its level, and its handle for a generation. A
// whole pool has the generation 0.
typedef struct {
    uint32_t table;
    MapcEntity entity;
} ScriptRow;

static inline void push_row(lua_State *L, ScriptRow row) {
    uint64_t bits = (uint64_t)row.table << 56 | (uint64_t)row.entity.slot << 32;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it is never followed
    lua_pushlightuserdata(L, (void *)(uintptr_t)(bits | row.entity.generation));
}

// The table is MAX_TABLES for any other value.
static inline ScriptRow to_row(lua_State *L, int index) {
    if (lua_type(L, index) != LUA_TLIGHTUSERDATA) {
        return (ScriptRow){.table = MAX_TABLES};
    }
    uint64_t bits = (uintptr_t)lua_touserdata(L, index);
    return (ScriptRow){(uint32_t)(bits >> 56), {(uint32_t)(bits >> 32) & 0xffffff, (uint32_t)bits}};
}

static inline bool is_pool(ScriptRow row) {
    return row.table >= FIRST_POOL && row.table < MAX_TABLES && !row.entity.generation;
}

static inline bool is_entity(ScriptRow row) {
    return row.table >= FIRST_POOL && row.entity.generation;
}

static inline MapcPlace place_in(ScriptRow row) {
    return (MapcPlace){row.table == LOCATIONS_TABLE ? row.entity.generation : 0};
}
