#include "../cells.h"
#include "../system.h"
#include "program.h"

#include <stdlib.h>
#include <string.h>

struct MapcScript {
    ScriptProgram *program;
    bool is_file;
    uint64_t seen, tried; // the hashes of the file as it was last read, and as it was last loaded
    char name[];
};

MapcScriptOptions mapc_script_defaults(void) {
    return (MapcScriptOptions){.memory = 256 << 20, .steps = 50000000, .time = 10 * MAPC_SECOND};
}

MapcScript *mapc_script_open_bytes(MapcBytes bytes, const char *name, const MapcPack *pack,
                                   MapcScriptOptions options, MapcFault *fault) {
    MapcScript *script = calloc(1, sizeof *script + strlen(name) + 1);
    if (!script) {
        mapc_raise_memory(fault);
        return NULL;
    }
    memcpy(script->name, name, strlen(name) + 1);
    script->program = mapc__lua_load(bytes, script->name, pack, options, fault);
    if (!script->program) {
        free(script);
        return NULL;
    }
    script->seen = script->tried = script->program->hash;
    return script;
}

MapcScript *mapc_script_open(const char *path, const MapcPack *pack, MapcScriptOptions options,
                             MapcFault *fault) {
    MapcBytes bytes;
    MapcScript *script = mapc_read_file(path, &bytes, fault)
                             ? mapc_script_open_bytes(bytes, path, pack, options, fault)
                             : NULL;
    free(bytes.data);
    if (script) {
        // A pipe cannot be read again, and the try could wait for good.
        script->is_file = mapc__system_replaceable(path);
    }
    return script;
}

void mapc_script_close(MapcScript *script) {
    if (script) {
        mapc__lua_destroy(script->program);
        free(script);
    }
}

const MapcSchema *mapc_script_schema(const MapcScript *script) {
    return &script->program->schema;
}

uint64_t mapc_script_hash(const MapcScript *script) {
    return script->program->hash;
}

bool mapc_script_start(MapcScript *script, int64_t seed, MapcFault *fault) {
    return mapc__lua_start(script->program, seed, fault);
}

bool mapc_script_resume(MapcScript *script, MapcState *state, MapcFault *fault) {
    if (state->schema != &script->program->schema || state->pack != script->program->pack) {
        mapc_state_destroy(state);
        return mapc_raise(fault, MAPC_FAULT_INPUT,
                          "%s: the state is not this script's; load it with mapc_script_schema()",
                          script->name);
    }
    return mapc__lua_play(script->program, state, fault);
}

MapcSim *mapc_script_sim(const MapcScript *script) {
    return script->program->sim;
}

static bool has_begun(const MapcScript *script, MapcFault *fault) {
    return script->program->sim ||
           mapc_raise(fault, MAPC_FAULT_INPUT, "%s: no game has begun; call mapc_script_start()",
                      script->name);
}

bool mapc_script_tick(MapcScript *script, MapcFault *fault) {
    return has_begun(script, fault) && mapc__lua_tick(script->program, fault);
}

bool mapc_script_send(MapcScript *script, const char *line, MapcFault *fault) {
    mapc__lua_begin(script->program, PHASE_INPUT);
    return has_begun(script, fault) &&
           mapc__lua_call(script->program, mapc__lua_send_line, &line, fault);
}

bool mapc_script_input(MapcScript *script, MapcInput input, MapcScriptFocus focus,
                       MapcFault *fault) {
    if (!has_begun(script, fault)) {
        return false;
    }
    // A handler that fails has sent nothing. What it sent is for the next tick, behind any others.
    MapcSim *sim = script->program->sim;
    MapcCommands pending = mapc_sim_pending(sim);
    size_t first = 0;
    while (first < pending.count && pending.items[first].tick <= script->program->state->tick + 1) {
        first++;
    }
    bool handled = mapc__lua_input(script->program, input, focus, fault);
    for (size_t sent = mapc_sim_pending(sim).count - pending.count; !handled && sent; sent--) {
        mapc_sim_withdraw(sim, first + sent - 1);
    }
    return handled;
}

bool mapc_script_describe(MapcScript *script, MapcPlace location, MapcFacts *facts,
                          MapcFault *fault) {
    facts->count = 0;
    return has_begun(script, fault) && mapc__lua_describe(script->program, location, facts, fault);
}

bool mapc_script_replace(MapcScript *script, MapcBytes bytes, MapcFault *fault) {
    ScriptProgram *old = script->program;
    ScriptProgram *next = has_begun(script, fault)
                              ? mapc__lua_load(bytes, script->name, old->pack, old->options, fault)
                              : NULL;
    bool taken = next && mapc__lua_take_over(next, old, fault);
    script->program = taken ? next : old;
    mapc__lua_destroy(taken ? old : next);
    return taken;
}

MapcReload mapc_script_watch(MapcScript *script, MapcFault *fault) {
    MapcBytes bytes;
    // While an editor saves it, it may be missing or held.
    if (!script->is_file || !mapc_read_file(script->name, &bytes, NULL)) {
        return MAPC_RELOAD_NONE;
    }
    uint64_t hash = mapc__lua_plain_text(&bytes);
    MapcReload result = MAPC_RELOAD_NONE;
    if (hash == script->seen && hash != script->tried) {
        script->tried = hash;
        result = mapc_script_replace(script, bytes, fault) ? MAPC_RELOAD_DONE : MAPC_RELOAD_REFUSED;
    }
    script->seen = hash;
    free(bytes.data);
    return result;
}
