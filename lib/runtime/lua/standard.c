// The part of Lua's standard library that a script gets. Left out is all that reaches the system,
// loads code, catches an error, shows an address or the garbage collector, or keeps hidden state.
#include "program.h"

#include <lualib.h>
#include <math.h>
#include <string.h>

enum { PRINT_STEPS = 1000 }; // so that a loop cannot flood the log

static const struct {
    const char *name;
    lua_CFunction open;
    const char *kept;
} LIBRARIES[] = {
    {LUA_GNAME, luaopen_base, " _G _VERSION assert error ipairs select tonumber type "},
    {LUA_STRLIBNAME, luaopen_string, " byte char format len lower rep reverse sub upper "},
    {LUA_TABLIBNAME, luaopen_table, " concat move pack unpack "},
    {LUA_MATHLIBNAME, luaopen_math,
     " abs ceil deg floor fmod huge max maxinteger min mininteger modf pi rad sqrt tointeger type "
     "ult "},
    {LUA_UTF8LIBNAME, luaopen_utf8, " char charpattern codepoint codes len offset "},
};

static void keep_only(lua_State *L, const char *names) {
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 2)) {
        if (!strstr(names, lua_pushfstring(L, " %s ", lua_tostring(L, -2)))) {
            lua_pushvalue(L, -3);
            lua_pushnil(L);
            lua_rawset(L, -6);
        }
    }
}

// Processors differ in the sign that they give to a NaN.
static void make_printable(lua_State *L, int index) {
    int type = lua_type(L, index);
    if (type == LUA_TTABLE || type == LUA_TFUNCTION) {
        lua_pushstring(L, lua_typename(L, type));
        lua_replace(L, index);
    } else if (type == LUA_TNUMBER && !lua_rawequal(L, index, index)) {
        lua_pushnumber(L, fabs(lua_tonumber(L, index)));
        lua_replace(L, index);
    }
}

const char *mapc__lua_push_text(lua_State *L, int index) {
    lua_pushvalue(L, index);
    make_printable(L, lua_gettop(L));
    luaL_tolstring(L, lua_gettop(L), NULL);
    lua_remove(L, -2);
    return lua_tostring(L, -1);
}

static int to_string(lua_State *L) {
    luaL_checkany(L, 1);
    mapc__lua_push_text(L, 1);
    return 1;
}

static int print(lua_State *L) {
    const MapcScriptOptions *options = &program_of(L)->options;
    int count = lua_gettop(L);
    mapc__lua_spend(L, PRINT_STEPS);
    luaL_Buffer buffer;
    luaL_buffinit(L, &buffer);
    for (int i = 1; i <= count; i++) {
        luaL_addstring(&buffer, i > 1 ? " " : "");
        mapc__lua_push_text(L, i);
        luaL_addvalue(&buffer);
    }
    luaL_pushresult(&buffer);
    if (options->print) {
        MapcFault line;
        mapc_raise(&line, MAPC_FAULT_NONE, "%s", lua_tostring(L, -1));
        options->print(options->context, line.message);
    }
    return 0;
}

// Lua cannot be stopped within a function, and a long string takes long to read as a number.
static int pay_for_strings(lua_State *L) {
    for (int i = lua_gettop(L); i > 0; i--) {
        if (lua_type(L, i) == LUA_TSTRING) {
            mapc__lua_spend(L, (double)lua_rawlen(L, i));
        }
    }
    return call_original(L);
}

static int format(lua_State *L) {
    size_t size;
    const char *text = luaL_checklstring(L, 1, &size);
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '%') {
            i += 1 + strspn(text + i + 1, "-+ #0123456789.");
            if (text[i] && strchr("paAq", text[i])) {
                luaL_error(L, "%%%c gives other text on other machines; use %%s or %%g", text[i]);
            }
        }
    }
    for (int i = 2; i <= lua_gettop(L); i++) {
        make_printable(L, i);
    }
    return pay_for_strings(L);
}

static int repeat(lua_State *L) {
    mapc__lua_spend(L, (double)luaL_checkinteger(L, 2) / 2);
    return call_original(L);
}

static const struct {
    const char *library;
    luaL_Reg functions[4];
} REPLACED[] = {
    {LUA_GNAME, {{"print", print}, {"tostring", to_string}}},
    {LUA_STRLIBNAME, {{"format", format}, {"rep", repeat}, {"char", pay_for_strings}}},
    {LUA_MATHLIBNAME, {{"min", pay_for_strings}, {"max", pay_for_strings}}},
    {LUA_UTF8LIBNAME, {{"char", pay_for_strings}}},
};

void mapc__lua_open_standard(lua_State *L) {
    for (size_t i = 0; i < sizeof LIBRARIES / sizeof *LIBRARIES; i++) {
        lua_pushcfunction(L, LIBRARIES[i].open);
        lua_call(L, 0, 1);
        keep_only(L, LIBRARIES[i].kept);
        lua_setglobal(L, LIBRARIES[i].name);
    }
    for (size_t i = 0; i < sizeof REPLACED / sizeof *REPLACED; i++) {
        add_to_library(L, REPLACED[i].library, REPLACED[i].functions);
    }
}
