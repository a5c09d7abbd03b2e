// From a script's text to a function. Two of Lua's operators are unsteady, and take no metamethod
// on what they are used for, so they are dealt with in the text.
#include "../checksum.h"
#include "program.h"

#include <string.h>

enum { READ_STEP = 4096 }; // of the text, between two looks at the clock

uint64_t mapc__lua_plain_text(MapcBytes *text) {
    const uint8_t *bytes = text->data;
    size_t size = 0;
    bool is_marked = text->size >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0;
    for (size_t i = is_marked ? 3 : 0; i < text->size; i++) {
        if (bytes[i] != '\r' || i + 1 == text->size || bytes[i + 1] != '\n') {
            text->data[size++] = bytes[i];
        }
    }
    text->size = size;
    return XXH3_64bits(bytes, size);
}

static void check_encoding(lua_State *L, MapcBytes text) {
    lua_getglobal(L, "utf8");
    int line = 1;
    for (size_t start = 0; start < text.size; line++) {
        const char *first = (const char *)text.data + start;
        const char *end = memchr(first, '\n', text.size - start);
        size_t size = end ? (size_t)(end - first) : text.size - start;
        lua_getfield(L, -1, "len");
        lua_pushlstring(L, first, size);
        lua_call(L, 1, 1);
        if (lua_isnil(L, -1) || memchr(first, 0, size) || *first == LUA_SIGNATURE[0]) {
            mapc__lua_fail_at(L, line, "this is not UTF-8 text; save the script's source as UTF-8");
        }
        lua_pop(L, 1);
        start += size + 1;
    }
    lua_pop(L, 1);
}

// The text has compiled as it is, so every string and comment in it ends. NULL if `at` is not the
// start of one in long brackets.
static const char *skip_long_brackets(const char *at) {
    size_t level = *at == '[' ? strspn(at + 1, "=") : 0;
    if (*at != '[' || at[level + 1] != '[') {
        return NULL;
    }
    do {
        at = strchr(at + 1, ']');
    } while (strspn(at + 1, "=") != level || at[level + 1] != ']');
    return at + level + 2;
}

// Past a string or a comment, or else one character.
static const char *skip_part(const char *at) {
    bool is_comment = at[0] == '-' && at[1] == '-';
    const char *end = skip_long_brackets(is_comment ? at + 2 : at);
    if (end || is_comment) {
        return end ? end : at + strcspn(at, "\r\n");
    }
    if (*at == '"' || *at == '\'') {
        for (char quote = *at++; *at != quote; at++) {
            at += *at == '\\';
        }
    }
    return at + 1;
}

typedef struct {
    const char *text, *at; // it ends with a zero
    bool rewrites;
} ScriptReader;

static void refuse_power(lua_State *L, const ScriptReader *reader) {
    int line = 1;
    for (const char *at = reader->text; at < reader->at; at++) {
        line += *at == '\n';
    }
    mapc__lua_fail_at(L, line, "^ gives other results on other machines; write math.pow(a, b)");
}

// ^ calls the C library's pow(), and is refused. That frees it to stand for #: "nil^list" binds as
// tightly as "#list" does, and calls lists.c.
static const char *read_part(lua_State *L, void *context, size_t *size) {
    static const char LENGTH[] = " nil^";
    ScriptReader *reader = context;
    const char *first = reader->at;
    mapc__lua_check_clock(L);
    if (reader->rewrites && *first == '^') {
        refuse_power(L, reader);
    } else if (reader->rewrites && *first == '#') {
        reader->at++;
        *size = strlen(LENGTH);
        return LENGTH;
    }
    while (reader->at - first < READ_STEP && *reader->at &&
           !(reader->rewrites && strchr("#^", *reader->at))) {
        reader->at = reader->rewrites ? skip_part(reader->at) : reader->at + 1;
    }
    *size = (size_t)(reader->at - first);
    return first;
}

void mapc__lua_compile(lua_State *L, MapcBytes text) {
    check_encoding(L, text);
    text.data[text.size] = 0;
    // First as it is, so that a syntax error is told in the author's words.
    for (int pass = 0; pass < 2; pass++) {
        ScriptReader reader = {(const char *)text.data, (const char *)text.data, pass == 1};
        // The file's own name would be hard to tell from the rest of an error.
        if (lua_load(L, read_part, &reader, "=script", "t") != LUA_OK) {
            lua_error(L);
        }
    }
    lua_remove(L, -2);
}
