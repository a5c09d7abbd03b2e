// Once a script has loaded, all that it made is constant. So the declared tables are the whole
// game: a save, a replay and a reload lose nothing, and a failed tick leaves nothing behind.
//
// A frozen table is empty, and its metatable leads to its fields. Scripts have no metatables of
// their own. Lua cannot guard a local variable, so those are compared after each tick.
#include "program.h"

#include <string.h>

// Each variable has these three items in VARIABLES, from a multiple of three on.
enum { ITEM_FUNCTION = 1, ITEM_UPVALUE, ITEM_VALUE, ITEM_COUNT = ITEM_VALUE };

#define KEEP_IT_IN_A_COLUMN                                                                   \
    "is constant once the script has loaded, since no save holds it; keep what changes in a " \
    "column"

void mapc__lua_push_fields(lua_State *L, int table) {
    if (luaL_getmetafield(L, table, "__index") == LUA_TNIL) {
        lua_pushvalue(L, table);
    }
}

static int refuse_change(lua_State *L) {
    lua_pushglobaltable(L);
    bool is_global = lua_rawequal(L, 1, -1);
    const char *key = mapc__lua_push_text(L, 2);
    return is_global
               ? luaL_error(L, "the global \"%s\" " KEEP_IT_IN_A_COLUMN ", or make it local", key)
               : luaL_error(L, "\"%s\" cannot be set: this table " KEEP_IT_IN_A_COLUMN, key);
}

// It gets one more upvalue, the line that made it. No other function in C has more than one.
int mapc__lua_push_iterator(lua_State *L, lua_CFunction iterator, int upvalues) {
    lua_pushinteger(L, program_of(L)->phase == PHASE_LOAD ? mapc__lua_line(L) : 0);
    lua_pushcclosure(L, iterator, upvalues + 1);
    return 1;
}

// The stack of mapc__lua_freeze(). SEEN has each table and function, and each variable's place.
enum { WAITING = 1, SEEN, CURRENT };

// Pops a value, which gets its turn if it is new.
static void visit(lua_State *L) {
    if (lua_istable(L, -1) || lua_isfunction(L, -1)) {
        lua_pushvalue(L, -1);
        if (lua_rawget(L, SEEN) == LUA_TNIL) {
            lua_pushvalue(L, -2);
            lua_pushboolean(L, true);
            lua_rawset(L, SEEN);
            lua_pushvalue(L, -2);
            lua_rawseti(L, WAITING, (lua_Integer)lua_rawlen(L, WAITING) + 1);
        }
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
}

static void freeze_table(lua_State *L) {
    lua_createtable(L, 0, 2);
    lua_newtable(L);
    int fields = lua_gettop(L);
    for (lua_pushnil(L); lua_next(L, CURRENT);) {
        lua_pushvalue(L, -2);
        lua_pushvalue(L, -2);
        lua_rawset(L, fields);
        visit(L);
        lua_pushvalue(L, -1);
        visit(L);
        lua_pushvalue(L, -1);
        lua_pushnil(L);
        lua_rawset(L, CURRENT);
    }
    lua_setfield(L, -2, "__index");
    lua_pushcfunction(L, refuse_change);
    lua_setfield(L, -2, "__newindex");
    lua_setmetatable(L, CURRENT);
}

// Of the functions that share a variable, the first in the text is kept, for an error to name.
static void note_variable(lua_State *L, int upvalue, lua_Integer *items) {
    const void *identity = lua_upvalueid(L, CURRENT, upvalue);
    bool is_new = lua_rawgetp(L, SEEN, identity) == LUA_TNIL;
    lua_Integer at = is_new ? *items : lua_tointeger(L, -1);
    push_own_table(L, VARIABLES);
    int variables = lua_gettop(L);
    lua_rawgeti(L, variables, at + ITEM_FUNCTION);
    if (is_new || first_line(L, CURRENT) < first_line(L, -1)) {
        lua_pushvalue(L, CURRENT);
        lua_rawseti(L, variables, at + ITEM_FUNCTION);
        lua_pushinteger(L, upvalue);
        lua_rawseti(L, variables, at + ITEM_UPVALUE);
        lua_getupvalue(L, CURRENT, upvalue);
        lua_rawseti(L, variables, at + ITEM_VALUE);
        lua_pushinteger(L, at);
        lua_rawsetp(L, SEEN, identity);
    }
    *items += is_new ? ITEM_COUNT : 0;
    lua_pop(L, 3);
}

static void note_variables(lua_State *L, lua_Integer *items) {
    if (lua_iscfunction(L, CURRENT)) {
        int count = 0;
        while (lua_getupvalue(L, CURRENT, count + 1)) {
            count++;
        }
        if (count > 1) {
            mapc__lua_fail_at(
                L, (int)lua_tointeger(L, -1),
                "the script keeps an iterator from here, and no save holds its place; "
                "make it in the loop that uses it");
        }
        return;
    }
    for (int upvalue = 1; lua_getupvalue(L, CURRENT, upvalue); upvalue++) {
        visit(L);
        note_variable(L, upvalue, items);
    }
}

void mapc__lua_freeze(lua_State *L) {
    lua_settop(L, 0);
    lua_newtable(L);
    lua_newtable(L);
    push_own_table(L, HANDLERS);
    for (lua_pushnil(L); lua_next(L, -2);) {
        visit(L);
    }
    lua_pushglobaltable(L);
    visit(L);
    lua_pushliteral(L, "");
    luaL_getmetafield(L, -1, "__index"); // `string`, even if the script has dropped that name
    visit(L);
    lua_Integer items = 0;
    for (lua_Integer turn = 1; lua_settop(L, SEEN), lua_rawgeti(L, WAITING, turn); turn++) {
        if (lua_istable(L, CURRENT)) {
            freeze_table(L);
        } else {
            note_variables(L, &items);
        }
    }
}

// 1 is not 1.0, nor 0.0 the same as -0.0, and a NaN is itself.
static bool same_value(lua_State *L, int a, int b) {
    if (lua_type(L, a) != LUA_TNUMBER || lua_type(L, b) != LUA_TNUMBER) {
        return lua_rawequal(L, a, b);
    }
    if (lua_isinteger(L, a) || lua_isinteger(L, b)) {
        return lua_isinteger(L, a) && lua_isinteger(L, b) && lua_rawequal(L, a, b);
    }
    lua_Number numbers[] = {lua_tonumber(L, a), lua_tonumber(L, b)};
    uint64_t bits[2];
    memcpy(bits, numbers, sizeof bits);
    return bits[0] == bits[1];
}

// Pushes the function and the value that it had, and gives the upvalue's number; or 0 past the
// last.
static int push_variable(lua_State *L, int variables, lua_Integer at) {
    lua_settop(L, variables);
    lua_rawgeti(L, variables, at + ITEM_FUNCTION);
    lua_rawgeti(L, variables, at + ITEM_UPVALUE);
    int upvalue = (int)lua_tointeger(L, -1);
    lua_pop(L, 1);
    lua_rawgeti(L, variables, at + ITEM_VALUE);
    return upvalue;
}

void mapc__lua_check_variables(lua_State *L) {
    push_own_table(L, VARIABLES);
    int variables = lua_gettop(L);
    int upvalue;
    for (lua_Integer at = 0; (upvalue = push_variable(L, variables, at)) != 0; at += ITEM_COUNT) {
        const char *name = lua_getupvalue(L, -2, upvalue);
        if (!same_value(L, -1, -2)) {
            program_of(L)->changed = at + 1;
            mapc__lua_fail_at(
                L, first_line(L, variables + 1),
                "\"%s\", which this function uses, was changed; it " KEEP_IT_IN_A_COLUMN, name);
        }
    }
    lua_settop(L, variables - 1);
}

void mapc__lua_trace_variable(lua_State *L, lua_Debug *place) {
    ScriptProgram *program = program_of(L);
    push_own_table(L, VARIABLES);
    int variables = lua_gettop(L);
    int upvalue = push_variable(L, variables, program->changed - 1);
    const char *name = lua_getupvalue(L, -2, upvalue);
    if (!same_value(L, -1, -2)) {
        mapc__lua_fail_at(L, program->traced_line, "the variable \"%s\" " KEEP_IT_IN_A_COLUMN,
                          name);
    }
    lua_settop(L, variables - 1);
    lua_getinfo(L, "l", place);
    program->traced_line = place->currentline;
}

void mapc__lua_restore_variables(lua_State *L) {
    push_own_table(L, VARIABLES);
    int variables = lua_gettop(L);
    int upvalue;
    for (lua_Integer at = 0; (upvalue = push_variable(L, variables, at)) != 0; at += ITEM_COUNT) {
        lua_setupvalue(L, -2, upvalue);
    }
    lua_settop(L, variables - 1);
}
