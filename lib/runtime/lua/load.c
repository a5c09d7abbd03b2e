// From a script's text to a program that is ready to play.
#include "program.h"

#include <stdlib.h>
#include <string.h>

static int run_top_level(lua_State *L) {
    ScriptProgram *program = program_of(L);
    MapcBytes text = *(MapcBytes *)lua_touserdata(L, 1);
    for (size_t i = 0; i < OWN_TABLE_COUNT; i++) {
        lua_newtable(L);
        program->own_tables[i] = luaL_ref(L, LUA_REGISTRYINDEX);
    }
    mapc__lua_open_standard(L);
    mapc__lua_open_search(L);
    mapc__lua_open_lists(L);
    mapc__lua_open_order(L);
    mapc__lua_open_math(L);
    mapc__lua_open_rows(L);
    mapc__lua_open_pools(L);
    mapc__lua_open_map(L);
    mapc__lua_open_game(L);
    mapc__lua_compile(L, text);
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
