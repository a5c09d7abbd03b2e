// Calls into a script within its limits, and turns its errors into faults.
//
// Steps and memory are not counted quite alike on every machine. That parts no two games, since a
// script can catch no error: a tick either ends as it does everywhere, or is taken back.
#include "../system.h"
#include "program.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    HOOK_PERIOD = 100,   // instructions
    BYTES_PER_STEP = 32, // that Lua copies or clears in about an instruction's time
    START_FACTOR = 4,    // since loading and starting happen once, and visit the whole map
    TEXT_HEAD = 64,      // more than Lua adds to a string's bytes
};

static void *refuse(ScriptUsage *usage, ScriptLimit limit) {
    usage->met = limit;
    // Lua now collects all its garbage and asks again, which must not go on without end.
    usage->steps += usage->memory / BYTES_PER_STEP;
    return NULL;
}

// For a new block, `old` is the type of Lua's object.
static void *allocate(void *context, void *block, size_t old, size_t size) {
    ScriptProgram *program = context;
    ScriptUsage *usage = &program->usage;
    bool is_text = !block && old == LUA_TSTRING;
    old = block ? old : 0;
    if (size == 0) {
        usage->memory -= old;
        free(block);
        return NULL;
    }
    if (size > old) {
        if (is_text && size > MAX_TEXT + TEXT_HEAD) {
            return refuse(usage, LIMIT_TEXT);
        }
        if (size - old > program->options.memory - usage->memory) {
            return refuse(usage, LIMIT_MEMORY);
        }
        if (usage->steps > usage->most_steps) {
            return refuse(usage, usage->met ? usage->met : LIMIT_STEPS);
        }
        usage->steps += (size - old) / BYTES_PER_STEP;
    }
    void *moved = realloc(block, size);
    if (!moved) {
        return refuse(usage, LIMIT_SYSTEM);
    }
    usage->memory = usage->memory - old + size;
    return moved;
}

void mapc__lua_stop(lua_State *L, ScriptLimit limit) {
    program_of(L)->usage.met = limit;
    program_of(L)->usage.stopped = true;
    lua_pushnil(L);
    lua_error(L);
}

// Lua's own pace knows nothing of the limit, and its string buffers give up without a collection.
static void collect_if_due(lua_State *L) {
    ScriptProgram *program = program_of(L);
    ScriptUsage *usage = &program->usage;
    usage->least_memory = usage->memory < usage->least_memory ? usage->memory : usage->least_memory;
    if (usage->memory > program->options.memory / 2 + usage->least_memory / 2) {
        lua_gc(L, LUA_GCCOLLECT);
        usage->least_memory = usage->memory;
        usage->steps += usage->memory / BYTES_PER_STEP;
    }
}

void mapc__lua_spend(lua_State *L, double steps) {
    ScriptUsage *usage = &program_of(L)->usage;
    if (steps + (double)usage->steps > (double)usage->most_steps) {
        mapc__lua_stop(L, LIMIT_STEPS);
    }
    usage->steps += steps > 0 ? (uint64_t)steps : 0;
    if (usage->steps - usage->steps_at_clock >= HOOK_PERIOD) {
        mapc__lua_check_clock(L);
        collect_if_due(L);
    }
}

void mapc__lua_reserve(lua_State *L, uint64_t bytes) {
    ScriptProgram *program = program_of(L);
    if (bytes > program->options.memory - program->usage.memory) {
        mapc__lua_stop(L, LIMIT_MEMORY);
    }
    program->usage.memory += (size_t)bytes;
}

// One gap counts for only so much, since a debugger or Ctrl-Z may have made it.
void mapc__lua_check_clock(lua_State *L) {
    ScriptProgram *program = program_of(L);
    int64_t now = mapc__system_now();
    int64_t gap = now - program->usage.clock;
    int64_t longest = program->options.time / 2;
    program->usage.clock = now;
    program->usage.steps_at_clock = program->usage.steps;
    program->usage.time += gap < longest ? gap : longest;
    if (program->usage.time > program->options.time) {
        mapc__lua_stop(L, LIMIT_TIME);
    }
}

static void count_instructions(lua_State *L, lua_Debug *place) {
    if (program_of(L)->tracing) {
        mapc__lua_trace_variable(L, place);
    }
    mapc__lua_spend(L, lua_gethookcount(L));
}

void mapc__lua_begin(ScriptProgram *program, ScriptPhase phase) {
    uint64_t factor = phase & (PHASE_LOAD | PHASE_START) ? START_FACTOR : 1;
    uint64_t steps =
        program->options.steps < INT64_MAX / 4 ? program->options.steps : INT64_MAX / 4;
    program->phase = phase;
    program->rolls = 0;
    program->usage = (ScriptUsage){.memory = program->usage.memory,
                                   .least_memory = program->usage.least_memory,
                                   .most_steps = steps * factor,
                                   .clock = mapc__system_now()};
}

bool mapc__lua_create(ScriptProgram *program) {
    program->lua = lua_newstate(allocate, program);
    if (program->lua) {
        *(ScriptProgram **)lua_getextraspace(program->lua) = program;
    }
    return program->lua != NULL;
}

int mapc__lua_line(lua_State *L) {
    lua_Debug frame;
    for (int level = 0; lua_getstack(L, level, &frame); level++) {
        if (lua_getinfo(L, "l", &frame) && frame.currentline > 0) {
            return frame.currentline;
        }
    }
    return 0;
}

// How Lua starts a message about a line of the script, which source.c names so.
static const char PREFIX[] = "script:";

int mapc__lua_fail_at(lua_State *L, int line, const char *format, ...) {
    lua_pushfstring(L, "%s%d: ", PREFIX, line);
    va_list arguments;
    va_start(arguments, format);
    lua_pushvfstring(L, format, arguments);
    va_end(arguments);
    lua_concat(L, 2);
    return lua_error(L);
}

ScriptProgram *mapc__lua_require(lua_State *L, unsigned phases, const char *what) {
    ScriptProgram *program = program_of(L);
    if (!(program->phase & phases)) {
        luaL_error(L, "%s %s", what,
                   phases == PHASE_LOAD    ? "is for the top level of the script; move it there"
                   : phases == PHASE_INPUT ? "is for game.input; in the rules, emit an event"
                   : program->phase == PHASE_LOAD  ? "needs a game, and none has begun; do it in "
                                                     "game.start or in a system"
                   : program->phase == PHASE_START ? "needs a tick; do it in a system"
                                                   : "is for the rules, which all players run "
                                                     "alike; send a command that does it");
    }
    return program;
}

static void describe_limit(const ScriptProgram *program, MapcFault *why) {
    const char *span = program->phase == PHASE_TICK ? "in one tick" : "at once";
    switch (program->usage.met) {
    case LIMIT_STEPS:
        mapc_raise(why, MAPC_FAULT_INPUT,
                   "the script takes over %" PRIu64 " steps %s; look for a loop that does not end, "
                   "or spread the work over several ticks",
                   program->usage.most_steps, span);
        break;
    case LIMIT_TIME:
        mapc_raise(why, MAPC_FAULT_INPUT,
                   "the script runs for over %" PRId64 " ms %s; spread the work over several ticks",
                   program->options.time / (MAPC_SECOND / 1000), span);
        break;
    case LIMIT_MEMORY:
        mapc_raise(why, MAPC_FAULT_INPUT,
                   "the script needs over %" PRIu64 " KiB of memory; make its tables smaller",
                   (uint64_t)program->options.memory >> 10);
        break;
    case LIMIT_TEXT:
        mapc_raise(why, MAPC_FAULT_INPUT, "a string would be over 1 MiB; keep it in parts");
        break;
    default:
        mapc_raise_memory(why);
    }
}

// `failed` has the error on its stack, and its frames as they were then.
static void describe_error(const ScriptProgram *program, lua_State *failed, int status,
                           MapcFault *fault) {
    MapcFault why = {MAPC_FAULT_INPUT, "an error was raised with no text; give error() a string"};
    const char *text = why.message;
    long line = mapc__lua_line(failed);
    if (program->usage.stopped || (status == LUA_ERRMEM && program->usage.met)) {
        describe_limit(program, &why);
        if (!line && program->last_handler) { // it was met between two handlers
            push_handler(program->lua, program->last_handler);
            line = first_line(program->lua, -1);
        }
    } else if (lua_type(failed, -1) == LUA_TSTRING) {
        text = lua_tostring(failed, -1);
    }
    if (strncmp(text, PREFIX, strlen(PREFIX)) == 0) {
        char *end;
        long named = strtol(text + strlen(PREFIX), &end, 10);
        if (strncmp(end, ": ", 2) == 0) {
            line = named;
            text = end + 2;
        }
    }
    if (why.kind == MAPC_FAULT_SYSTEM) {
        mapc_raise_memory(fault);
    } else if (line > 0) {
        mapc_raise(fault, why.kind, "%s:%ld: %s", program->name, line, text);
    } else {
        mapc_raise(fault, why.kind, "%s: %s", program->name, text);
    }
}

typedef struct {
    ScriptProgram *program;
    lua_CFunction task;
    void *argument;
    MapcFault *fault;
    bool done;
} ScriptCall;

static int make_thread(lua_State *L) {
    mapc__lua_spend(L, HOOK_PERIOD); // what the hook will not see of it
    lua_newthread(L);
    return 1;
}

// A coroutine keeps its frames after an error, so even a lack of memory has a line.
static void call_on_thread(void *context) {
    ScriptCall *call = context;
    lua_State *lua = call->program->lua;
    lua_State *thread = lua;
    lua_pushcfunction(lua, make_thread);
    int status = lua_pcall(lua, 0, 1, 0);
    if (status == LUA_OK) {
        int results;
        thread = lua_tothread(lua, -1);
        lua_sethook(thread, count_instructions, LUA_MASKCOUNT,
                    call->program->tracing ? 1 : HOOK_PERIOD);
        lua_pushcfunction(thread, call->task);
        lua_pushlightuserdata(thread, call->argument);
        status = lua_resume(thread, lua, 1, &results);
    }
    call->done = status == LUA_OK;
    if (!call->done) {
        describe_error(call->program, thread, status, call->fault);
        call->program->searching = false;
    }
    lua_settop(lua, 0);
}

bool mapc__lua_call(ScriptProgram *program, lua_CFunction task, void *argument, MapcFault *fault) {
    ScriptCall call = {program, task, argument, fault, false};
    // Lua compares strings, and writes and reads numbers, as the locale has it.
    if (!mapc__system_in_c_locale(call_on_thread, &call)) {
        return mapc_raise_memory(fault);
    }
    if (!call.done && program->phase != PHASE_LOAD) {
        mapc__lua_restore_variables(program->lua);
    }
    return call.done;
}
