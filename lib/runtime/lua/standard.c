// The part of Lua's standard library that a script gets. Left out is all that reaches the system,
// loads code, catches an error, shows an address or the garbage collector, or keeps hidden state.
#include "program.h"

#include <lualib.h>
#include <math.h>
#include <string.h>

enum {
    MATCHES_PER_STEP = 8, // characters that a pattern tries
    MOVES_PER_STEP = 2,   // of a list's items
    PRINT_STEPS = 1000,   // so that a loop cannot flood the log
};

static const struct {
    const char *name;
    lua_CFunction open;
    const char *kept;
} LIBRARIES[] = {
    {LUA_GNAME, luaopen_base, " _G _VERSION assert error ipairs select tonumber type "},
    {LUA_STRLIBNAME, luaopen_string,
     " byte char find format gmatch gsub len lower match rep reverse sub upper "},
    {LUA_TABLIBNAME, luaopen_table, " concat insert move pack remove unpack "},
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

// Each function below looks at the arguments, and then hands them to the one that it replaces.
static int call_original(lua_State *L) {
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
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
    return call_original(L);
}

// The parts of a pattern that can match at several lengths, and so can be gone back to.
static int count_choices(const char *pattern, size_t size) {
    int choices = 0;
    bool ends_greedily = false;
    for (size_t i = 0; i < size; i++) {
        char next = pattern[i + 1];
        if (pattern[i] == '(' || pattern[i] == ')') {
            continue;
        }
        ends_greedily = pattern[i] && strchr("*+?", pattern[i]);
        choices += ends_greedily || pattern[i] == '-';
        if (pattern[i] == '%' && next == 'b') {
            choices++;
            i += 3;
        } else if (pattern[i] == '%') {
            choices += next >= '1' && next <= '9';
            i += next != 'f' || pattern[i + 2] != '[';
        } else if (pattern[i] == '[') {
            i += next == '^';
            do {
                i += i + 1 < size && pattern[i + 1] == '%' ? 2 : 1;
            } while (i + 1 < size && pattern[i + 1] != ']');
            i++;
        }
    }
    // Nothing after that can fail, so what it takes is taken once.
    return choices - ends_greedily;
}

// Lua cannot be stopped inside a match, so it is paid for first, at its worst: each choice, and
// the start, may take any part of the text.
static int match_within(lua_State *L, bool is_plain, bool may_anchor) {
    size_t size;
    size_t pattern_size;
    luaL_checklstring(L, 1, &size);
    const char *pattern = luaL_checklstring(L, 2, &pattern_size);
    int choices = is_plain ? 1 : count_choices(pattern, pattern_size);
    choices += !is_plain && !(may_anchor && *pattern == '^');
    double ways = 1;
    for (int i = 1; i <= choices; i++) {
        ways *= ((double)size + i) / i;
    }
    double steps = (ways + (double)size) * (double)(pattern_size + 1) / MATCHES_PER_STEP;
    if (steps > (double)program_of(L)->usage.most_steps) {
        luaL_error(L,
                   "this pattern could take too long on a text of %I bytes; start it with ^, or "
                   "match a part at a time",
                   (lua_Integer)size);
    }
    mapc__lua_spend(L, steps);
    return call_original(L);
}

static int find(lua_State *L) {
    return match_within(L, lua_toboolean(L, 4), true);
}

static int match(lua_State *L) {
    return match_within(L, false, true);
}

static int match_all(lua_State *L) {
    return match_within(L, false, false);
}

static int repeat(lua_State *L) {
    mapc__lua_spend(L, (double)luaL_checkinteger(L, 2) / MOVES_PER_STEP);
    return call_original(L);
}

// The items from the second argument on are moved up to `last`.
static int move_up_to(lua_State *L, lua_Integer last) {
    mapc__lua_spend(L, ((double)last - (double)luaL_checkinteger(L, 2)) / MOVES_PER_STEP);
    return call_original(L);
}

static int insert_item(lua_State *L) {
    return lua_gettop(L) == 3 && lua_istable(L, 1) ? move_up_to(L, luaL_len(L, 1))
                                                   : call_original(L);
}

static int remove_item(lua_State *L) {
    return !lua_isnoneornil(L, 2) && lua_istable(L, 1) ? move_up_to(L, luaL_len(L, 1))
                                                       : call_original(L);
}

static int move_items(lua_State *L) {
    return move_up_to(L, luaL_checkinteger(L, 3));
}

static const struct {
    const char *library, *name;
    lua_CFunction function;
} REPLACED[] = {
    {LUA_GNAME, "print", print},
    {LUA_GNAME, "tostring", to_string},
    {LUA_STRLIBNAME, "format", format},
    {LUA_STRLIBNAME, "find", find},
    {LUA_STRLIBNAME, "match", match},
    {LUA_STRLIBNAME, "gsub", match},
    {LUA_STRLIBNAME, "gmatch", match_all},
    {LUA_STRLIBNAME, "rep", repeat},
    {LUA_TABLIBNAME, "insert", insert_item},
    {LUA_TABLIBNAME, "remove", remove_item},
    {LUA_TABLIBNAME, "move", move_items},
};

void mapc__lua_open_standard(lua_State *L) {
    for (size_t i = 0; i < sizeof LIBRARIES / sizeof *LIBRARIES; i++) {
        lua_pushcfunction(L, LIBRARIES[i].open);
        lua_call(L, 0, 1);
        keep_only(L, LIBRARIES[i].kept);
        lua_setglobal(L, LIBRARIES[i].name);
    }
    for (size_t i = 0; i < sizeof REPLACED / sizeof *REPLACED; i++) {
        lua_getglobal(L, REPLACED[i].library);
        lua_getfield(L, -1, REPLACED[i].name);
        lua_pushcclosure(L, REPLACED[i].function, 1);
        lua_setfield(L, -2, REPLACED[i].name);
        lua_pop(L, 1);
    }
}
