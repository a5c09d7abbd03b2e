// The runtime has its own patterns and list functions. They must answer as Lua's do.
#include "scripts.h"

#include <lauxlib.h>
#include <lualib.h>

SUITE(plain_lua);

enum { ROUNDS = 1000 };

#define SHOW                                                                     \
    "local function show(...) local all = table.pack(...) for i = 1, all.n do "  \
    "all[i] = tostring(all[i]) end return table.concat(all, '|', 1, all.n) end " \
    "local function each(iterator) local all = '' for a, b in iterator do "      \
    "all = all .. show(a, b) .. ',' end return all end "

// False if either refuses it. Ours may refuse more, since Lua reads a pattern only as far as it
// gets.
static bool expect_alike(lua_State *plain, const char *body) {
    const char *function = string_format(test_arena(), SHOW "local function f() %s end ", body);
    bool works = luaL_dostring(
                     plain, string_format(test_arena(), "%s return show(f())", function)) == LUA_OK;
    Text printed = {.arena = test_arena()};
    text_addf(&printed, "%s;", lua_tostring(plain, -1));
    lua_settop(plain, 0);
    Scripted *game =
        try_script(string_format(test_arena(), "%s print(show(f()))", function), small_limits());
    bool agrees = game->fault.kind ? !works || strstr(game->fault.message, ": the pattern ")
                                   : works && strcmp(game->printed.bytes, printed.bytes) == 0;
    if (!agrees) {
        cr_assert_fail("%s\ngives %s%s\nand not %s", body, game->printed.bytes, game->fault.message,
                       printed.bytes);
    }
    return !game->fault.kind;
}

static const char *random_text(uint64_t *seed, const char *const *parts, uint32_t count,
                               uint32_t most) {
    Text text = {.arena = test_arena()};
    for (uint32_t left = test_random(seed, most + 1); left; left--) {
        text_add(&text, parts[test_random(seed, count)]);
    }
    return text.bytes ? text.bytes : "";
}

Test(plain_lua, random_patterns_match_alike) {
    const char *letters[] = {"a", "a", "b", "B", "1", " ", "(", ")", "-", "]", "^"};
    const char *parts[] = {"a",    "b",    ".",      "%a",     "%D",     "%s",   "%u",      "%p",
                           "[ab]", "[^a]", "[a-c1]", "[]%d]",  "[a-]",   "[^]]", "*",       "*",
                           "+",    "-",    "?",      "()",     "(a*)",   "(.-)", "((.)b?)", "%1",
                           "%2",   "%b()", "%baa",   "%f[%w]", "%f[^a]", "^",    "$",       "%(",
                           "(",    ")",    "[",      "%"};
    const char *calls[] = {"text:find(pattern, at)",
                           "text:find(pattern, at, true)",
                           "text:match(pattern)",
                           "each(text:gmatch(pattern, at))",
                           "text:gsub(pattern, '<%0%1%%>')",
                           "text:gsub(pattern, '%2', at)",
                           "text:gsub(pattern, {a = 1, b = false, [2] = 'two'})",
                           "text:gsub(pattern, show)"};
    lua_State *plain = luaL_newstate();
    luaL_openlibs(plain);
    uint64_t seed = 1;
    uint32_t compared = 0;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        const char *text = random_text(&seed, letters, COUNT_OF(letters), 9);
        const char *pattern = random_text(&seed, parts, COUNT_OF(parts), 6);
        compared += expect_alike(
            plain, string_format(test_arena(), "local text, pattern, at = '%s', '%s', %d return %s",
                                 text, pattern, (int)test_random(&seed, 12) - 4,
                                 calls[round % COUNT_OF(calls)]));
    }
    cr_expect_gt(compared, ROUNDS / 2);
    lua_close(plain);
}

Test(plain_lua, lists_without_holes_change_alike) {
    const char *calls[] = {"table.insert(t, 'x')",     "table.insert(t, at, 'x')",
                           "table.remove(t)",          "table.remove(t, at)",
                           "table.concat(t, '+', at)", "table.unpack(t, at)",
                           "table.insert(t)"};
    lua_State *plain = luaL_newstate();
    luaL_openlibs(plain);
    for (int length = 0; length < 6; length++) {
        for (int at = -1; at < length + 3; at++) {
            for (size_t i = 0; i < COUNT_OF(calls); i++) {
                expect_alike(plain,
                             string_format(test_arena(),
                                           "local t, at = {}, %d for i = 1, %d do t[i] = i end "
                                           "return show(%s), #t, table.concat(t)",
                                           at, length, calls[i]));
            }
        }
    }
    lua_close(plain);
}
