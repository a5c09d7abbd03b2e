// A script as the rules of a simulation. Its systems run on the calling thread, one after another.
#include "program.h"

// An item of EMITTED: the event's handlers, how many arguments it has, and those.
enum { EVENT_HANDLERS = 1, EVENT_ARGUMENT_COUNT, EVENT_ARGUMENTS };

int mapc__lua_emit(lua_State *L) {
    ScriptProgram *program = mapc__lua_require(L, PHASE_TICK, "game.emit");
    const char *name = luaL_checkstring(L, 1);
    int count = lua_gettop(L) - 1;
    push_own_table(L, EMITTED);
    lua_createtable(L, count + EVENT_ARGUMENT_COUNT, 0);
    push_own_table(L, EVENTS);
    if (lua_getfield(L, -1, name) == LUA_TNIL) {
        luaL_error(L, "nothing handles the event \"%s\"; check its spelling, or add a game.event",
                   name);
    }
    lua_rawseti(L, -3, EVENT_HANDLERS);
    lua_pop(L, 1);
    lua_pushinteger(L, count);
    lua_rawseti(L, -2, EVENT_ARGUMENT_COUNT);
    for (int i = 0; i < count; i++) {
        lua_pushvalue(L, i + 2);
        lua_rawseti(L, -2, EVENT_ARGUMENTS + i);
    }
    MapcEvent event = {.type = ++program->emitted};
    lua_rawseti(L, -2, event.type);
    if (program->batch) {
        mapc_batch_emit(program->batch, event);
    } else {
        mapc_sim_emit(program->sim, event);
    }
    return 0;
}

static int handle_event(lua_State *L) {
    enum { ALL = 2, EVENT, ITS_HANDLERS };
    uint32_t number = ((const MapcEvent *)lua_touserdata(L, 1))->type;
    push_own_table(L, EMITTED);
    if (lua_rawgeti(L, ALL, number) == LUA_TNIL) {
        return 0; // it is the engine's, not the script's
    }
    lua_pushnil(L);
    lua_rawseti(L, ALL, number);
    lua_rawgeti(L, EVENT, EVENT_HANDLERS);
    lua_rawgeti(L, EVENT, EVENT_ARGUMENT_COUNT);
    int count = (int)lua_tointeger(L, -1);
    luaL_checkstack(L, count + LUA_MINSTACK, NULL);
    for (lua_Integer nth = 1; lua_rawgeti(L, ITS_HANDLERS, nth) != LUA_TNIL; nth++) {
        push_handler(L, (int)lua_tointeger(L, -1));
        for (int i = 0; i < count; i++) {
            lua_rawgeti(L, EVENT, EVENT_ARGUMENTS + i);
        }
        lua_call(L, count, 0);
        lua_pop(L, 1);
    }
    return 0;
}

static int call_handler(lua_State *L) {
    push_handler(L, *(const int *)lua_touserdata(L, 1));
    lua_call(L, 0, 0);
    return 0;
}

static int check_variables(lua_State *L) {
    mapc__lua_check_variables(L);
    return 0;
}

static bool call_in_tick(ScriptProgram *program, lua_CFunction task, void *argument,
                         MapcFault *fault) {
    return program->ticking ? mapc__lua_call(program, task, argument, fault)
                            : mapc_raise(fault, MAPC_FAULT_INPUT,
                                         "a script's game needs mapc_script_tick() for its ticks");
}

static void on_command(MapcSim *sim, MapcCommand command, void *program) {
    (void)command;
    MapcFault fault;
    if (!call_in_tick(program, mapc__lua_carry_out, NULL, &fault)) {
        mapc_sim_fail(sim, &fault);
    }
}

static void on_event(MapcSim *sim, MapcEvent event, void *program) {
    MapcFault fault;
    if (!call_in_tick(program, handle_event, &event, &fault)) {
        mapc_sim_fail(sim, &fault);
    }
}

static void run_script_system(const MapcBatch *batch) {
    ScriptSystem *system = batch->context;
    MapcFault fault;
    system->program->batch = batch;
    if (!call_in_tick(system->program, call_handler, &system->handler, &fault)) {
        mapc_batch_fail(batch, &fault);
    }
    system->program->batch = NULL;
}

// The last system, so that its failure takes the tick back.
static void end_tick(const MapcBatch *batch) {
    MapcFault fault;
    if (!call_in_tick(batch->context, check_variables, NULL, &fault)) {
        mapc_batch_fail(batch, &fault);
    }
}

bool mapc__lua_play(ScriptProgram *program, MapcState *state, MapcFault *fault) {
    uint32_t count = program->system_count;
    for (uint32_t i = 0; i <= count; i++) {
        program->sim_systems[i] =
            (MapcSystem){i < count ? run_script_system : end_tick, GLOBALS_TABLE, 0};
    }
    program->rules = (MapcRules){on_command, on_event, program->sim_systems, count + 1};
    MapcSim *sim = mapc_sim_create(state, &program->rules, program, NULL, fault);
    if (!sim) {
        mapc_state_destroy(state);
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        mapc_sim_set_context(sim, i, &program->systems[i]);
    }
    mapc_sim_destroy(program->sim);
    mapc_state_destroy(program->state);
    program->sim = sim;
    program->state = state;
    program->stuck = false;
    program->sent = 0;
    return true;
}

static int start_game(lua_State *L) {
    if (program_of(L)->start) {
        push_handler(L, program_of(L)->start);
        lua_call(L, 0, 0);
    }
    return check_variables(L);
}

static bool try_to_start(ScriptProgram *program, int64_t seed, MapcFault *fault) {
    MapcState *state = mapc_state_create(program->pack, &program->schema, fault);
    if (!state) {
        return false;
    }
    *(int64_t *)mapc_state_column(state, SEED_COLUMN) = seed;
    MapcState *before = program->state;
    program->state = state;
    mapc__lua_begin(program, PHASE_START);
    bool started = mapc__lua_call(program, start_game, NULL, fault);
    program->state = before;
    if (!started) {
        mapc_state_destroy(state);
        return false;
    }
    return mapc__lua_play(program, state, fault);
}

// Those that a failed tick did not deliver would take up the memory of the next.
static void forget_events(lua_State *L, uint32_t count) {
    push_own_table(L, EMITTED);
    for (uint32_t number = 1; number <= count; number++) {
        if (lua_rawgeti(L, -1, number) != LUA_TNIL) {
            lua_pushnil(L);
            lua_rawseti(L, -3, number);
        }
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
}

static bool try_to_tick(ScriptProgram *program, int64_t seed, MapcFault *fault) {
    (void)seed;
    mapc__lua_begin(program, PHASE_TICK);
    program->emitted = 0;
    program->ticking = true;
    program->stuck = !mapc_sim_tick(program->sim, fault);
    program->ticking = false;
    if (program->stuck) {
        forget_events(program->lua, program->emitted);
        mapc__lua_restore_variables(program->lua);
    }
    program->sent = program->stuck ? program->sent : 0;
    return !program->stuck;
}

// That a variable has changed shows only at the end. A second run, which fails alike, finds the
// line.
static bool try_and_trace(bool (*run)(ScriptProgram *, int64_t, MapcFault *),
                          ScriptProgram *program, int64_t seed, MapcFault *fault) {
    program->changed = 0;
    bool done = run(program, seed, fault);
    if (!done && program->changed) {
        MapcScriptOptions options = program->options;
        program->options.print = NULL;
        program->tracing = true;
        done = run(program, seed, fault);
        program->tracing = false;
        program->options = options;
    }
    return done;
}

bool mapc__lua_start(ScriptProgram *program, int64_t seed, MapcFault *fault) {
    return try_and_trace(try_to_start, program, seed, fault);
}

bool mapc__lua_tick(ScriptProgram *program, MapcFault *fault) {
    return try_and_trace(try_to_tick, program, 0, fault);
}
