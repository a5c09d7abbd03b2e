// From a script's text to a program that is ready to play.
#include "../checksum.h"
#include "program.h"

#include <stdlib.h>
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

static const char *read_part(lua_State *L, void *context, size_t *size) {
    MapcBytes *rest = context;
    const char *part = (const char *)rest->data;
    mapc__lua_check_clock(L);
    *size = rest->size < READ_STEP ? rest->size : READ_STEP;
    *rest = (MapcBytes){rest->data + *size, rest->size - *size};
    return part;
}

// Pushes the function, or else the error.
static int compile(lua_State *L, MapcBytes text) {
    // Its own name would make errors hard to tell from it.
    return lua_load(L, read_part, &text, "=script", "t");
}

// Lua's ^ calls the C library's pow(), and cannot be replaced. A $ in its place is harmless in a
// string or a comment, and an error anywhere else, so Lua's own parser finds the operator.
static void refuse_powers(lua_State *L, MapcBytes text) {
    if (!memchr(text.data, '^', text.size)) {
        return;
    }
    for (size_t i = 0; i < text.size; i++) {
        text.data[i] = text.data[i] == '^' ? '$' : text.data[i];
    }
    int status = compile(L, text);
    if (status == LUA_ERRSYNTAX) {
        mapc__lua_fail_at(L, (int)strtol(strchr(lua_tostring(L, -1), ':') + 1, NULL, 10),
                          "^ gives other results on other machines; write math.pow(a, b)");
    } else if (status != LUA_OK) {
        lua_error(L);
    }
    lua_pop(L, 1);
}

static int run_top_level(lua_State *L) {
    ScriptProgram *program = program_of(L);
    MapcBytes text = *(MapcBytes *)lua_touserdata(L, 1);
    for (size_t i = 0; i < OWN_TABLE_COUNT; i++) {
        lua_newtable(L);
        program->own_tables[i] = luaL_ref(L, LUA_REGISTRYINDEX);
    }
    mapc__lua_open_standard(L);
    mapc__lua_open_order(L);
    mapc__lua_open_math(L);
    mapc__lua_open_rows(L);
    mapc__lua_open_map(L);
    mapc__lua_open_game(L);
    check_encoding(L, text);
    if (compile(L, text) != LUA_OK) {
        lua_error(L);
    }
    refuse_powers(L, text);
    lua_call(L, 0, 0);
    mapc__lua_finish_declarations(L);
    mapc__lua_freeze(L);
    return 0;
}

static bool run_text(ScriptProgram *program, MapcBytes text, MapcFault *fault) {
    program->hash = mapc__lua_plain_text(&text);
    mapc__lua_begin(program, PHASE_LOAD);
    program->pathfinder = mapc_pathfinder_create(program->pack, NULL);
    return program->pathfinder && mapc__lua_create(program)
               ? mapc__lua_call(program, run_top_level, &text, fault)
               : mapc_raise_memory(fault);
}

ScriptProgram *mapc__lua_load(MapcBytes text, const char *name, const MapcPack *pack,
                              MapcScriptOptions options, MapcFault *fault) {
    if (text.size > MAX_SOURCE) {
        mapc_raise(fault, MAPC_FAULT_INPUT,
                   "%s: a script has at most 4 MiB; keep large tables in the map's data", name);
        return NULL;
    }
    ScriptProgram *program = calloc(1, sizeof *program);
    MapcBytes copy = {malloc(text.size + 1), text.size};
    bool loaded = false;
    if (program && copy.data) {
        if (text.size) {
            memcpy(copy.data, text.data, text.size);
        }
        program->name = name;
        program->pack = pack;
        program->options = options;
        loaded = run_text(program, copy, fault);
    } else {
        mapc_raise_memory(fault);
    }
    free(copy.data);
    if (!loaded) {
        mapc__lua_destroy(program);
        return NULL;
    }
    return program;
}

void mapc__lua_destroy(ScriptProgram *program) {
    if (!program) {
        return;
    }
    mapc_sim_destroy(program->sim);
    mapc_state_destroy(program->state);
    mapc_pathfinder_destroy(program->pathfinder);
    if (program->lua) {
        lua_close(program->lua);
    }
    free(program);
}
