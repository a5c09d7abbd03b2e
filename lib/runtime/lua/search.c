// string.find(), match(), gmatch() and gsub(), on the runtime's own matcher.
#include "pattern.h"

#include <string.h>

#define NO_END SIZE_MAX

enum { TEXT_AT = 1, PATTERN_AT };

// Counted from 0. Past the text's end if nothing can be found from there.
static size_t start_of_search(lua_State *L, int index) {
    size_t size;
    luaL_checklstring(L, TEXT_AT, &size);
    lua_Integer start = luaL_optinteger(L, index, 1);
    if (start > 0) {
        return (lua_Unsigned)start > size + 1 ? size + 1 : (size_t)start - 1;
    }
    return start == 0 || start < -(lua_Integer)size ? 0 : size - (size_t)-start;
}

static void push_capture(const PatternMatcher *matcher, PatternCapture capture) {
    if (capture.is_position) {
        lua_pushinteger(matcher->lua, (lua_Integer)capture.start + 1);
    } else {
        lua_pushlstring(matcher->lua, (const char *)matcher->text + capture.start,
                        capture.end - capture.start);
    }
}

// A pattern without captures has the whole match for its first.
static PatternCapture capture_of(const PatternMatcher *matcher, int nth) {
    return matcher->capture_count ? matcher->captures[nth] : matcher->whole;
}

static int push_captures(const PatternMatcher *matcher, int at_least) {
    int count = matcher->capture_count ? matcher->capture_count : at_least;
    luaL_checkstack(matcher->lua, count, NULL);
    for (int nth = 0; nth < count; nth++) {
        push_capture(matcher, capture_of(matcher, nth));
    }
    return count;
}

static bool search(lua_State *L, PatternMatcher *matcher, PatternUse use) {
    size_t from = start_of_search(L, 3);
    mapc__lua_prepare_match(L, matcher, TEXT_AT, PATTERN_AT, use);
    bool found = from <= matcher->size && mapc__lua_match(matcher, from, NO_END);
    lua_pushnil(L);
    return found;
}

static int find(lua_State *L) {
    size_t size;
    const char *pattern = luaL_checklstring(L, PATTERN_AT, &size);
    bool has_signs = false;
    for (size_t i = 0; i < size; i++) {
        has_signs |= pattern[i] && strchr("^$*+?.([%-", pattern[i]);
    }
    PatternMatcher matcher;
    if (!search(L, &matcher, has_signs && !lua_toboolean(L, 4) ? PATTERN_SEARCH : PATTERN_PLAIN)) {
        return 1;
    }
    lua_pushinteger(L, (lua_Integer)matcher.whole.start + 1);
    lua_pushinteger(L, (lua_Integer)matcher.whole.end);
    return 2 + push_captures(&matcher, 0);
}

static int match(lua_State *L) {
    PatternMatcher matcher;
    return search(L, &matcher, PATTERN_SEARCH) ? push_captures(&matcher, 1) : 1;
}

static int next_match(lua_State *L) {
    enum { FROM = PATTERN_AT + 1, HAS_MATCHED }; // the further upvalues
    PatternMatcher matcher;
    mapc__lua_prepare_match(L, &matcher, lua_upvalueindex(TEXT_AT), lua_upvalueindex(PATTERN_AT),
                            PATTERN_ITERATED);
    size_t from = (size_t)lua_tointeger(L, lua_upvalueindex(FROM));
    if (!mapc__lua_match(&matcher, from,
                         lua_toboolean(L, lua_upvalueindex(HAS_MATCHED)) ? from : NO_END)) {
        return 0;
    }
    lua_pushinteger(L, (lua_Integer)matcher.whole.end);
    lua_replace(L, lua_upvalueindex(FROM));
    lua_pushboolean(L, true);
    lua_replace(L, lua_upvalueindex(HAS_MATCHED));
    return push_captures(&matcher, 1);
}

static int all_matches(lua_State *L) {
    size_t from = start_of_search(L, 3);
    luaL_checkstring(L, PATTERN_AT);
    lua_settop(L, PATTERN_AT);
    lua_pushinteger(L, (lua_Integer)from);
    lua_pushboolean(L, false);
    return mapc__lua_push_iterator(L, next_match, 4);
}

enum { REPLACEMENT_AT = PATTERN_AT + 1 };

static void add_template(const PatternMatcher *matcher, luaL_Buffer *result) {
    lua_State *L = matcher->lua;
    size_t size;
    const char *text = lua_tolstring(L, REPLACEMENT_AT, &size);
    mapc__lua_spend(L, (double)size);
    for (size_t i = 0; i < size; i++) {
        if (text[i] != '%' || text[++i] == '%') {
            luaL_addchar(result, text[i]);
            continue;
        }
        int number = text[i] - '0';
        if (number < 0 || number > 9 || (number > 1 && number > matcher->capture_count)) {
            luaL_error(L, "in a replacement, %% goes before a capture's number or another %%");
        }
        push_capture(matcher, number > 0 ? capture_of(matcher, number - 1) : matcher->whole);
        luaL_addvalue(result);
    }
}

static void add_replacement(const PatternMatcher *matcher, luaL_Buffer *result) {
    lua_State *L = matcher->lua;
    mapc__lua_spend(L, 4);
    if (lua_isstring(L, REPLACEMENT_AT)) {
        add_template(matcher, result);
        return;
    }
    if (lua_istable(L, REPLACEMENT_AT)) {
        push_capture(matcher, capture_of(matcher, 0));
        lua_gettable(L, REPLACEMENT_AT);
    } else {
        lua_pushvalue(L, REPLACEMENT_AT);
        lua_call(L, push_captures(matcher, 1), 1);
    }
    if (!lua_toboolean(L, -1)) {
        lua_pop(L, 1);
        push_capture(matcher, matcher->whole);
    } else if (!lua_isstring(L, -1)) {
        luaL_error(L, "a replacement is a string or a number, not a %s", luaL_typename(L, -1));
    }
    luaL_addvalue(result);
}

static int replace_all(lua_State *L) {
    lua_Integer most = luaL_optinteger(L, REPLACEMENT_AT + 1, LUA_MAXINTEGER);
    luaL_argexpected(L,
                     lua_isstring(L, REPLACEMENT_AT) || lua_istable(L, REPLACEMENT_AT) ||
                         lua_isfunction(L, REPLACEMENT_AT),
                     REPLACEMENT_AT, "string, table or function");
    PatternMatcher matcher;
    mapc__lua_prepare_match(L, &matcher, TEXT_AT, PATTERN_AT, PATTERN_SEARCH);
    most = matcher.is_anchored && most > 1 ? 1 : most;
    const char *text = (const char *)matcher.text;
    luaL_Buffer result;
    luaL_buffinit(L, &result);
    size_t done = 0;
    lua_Integer count = 0;
    for (; count < most && mapc__lua_match(&matcher, done, count ? done : NO_END); count++) {
        luaL_addlstring(&result, text + done, matcher.whole.start - done);
        add_replacement(&matcher, &result);
        done = matcher.whole.end;
    }
    luaL_addlstring(&result, text + done, matcher.size - done);
    luaL_pushresult(&result);
    lua_pushinteger(L, count);
    return 2;
}

void mapc__lua_open_search(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {{"find", find},
                                         {"match", match},
                                         {"gmatch", all_matches},
                                         {"gsub", replace_all},
                                         {NULL, NULL}};
    add_to_library(L, "string", FUNCTIONS);
}
