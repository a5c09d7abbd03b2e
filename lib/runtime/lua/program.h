// One text of a script, with its Lua state, what it declared, and the game that it plays.
//
// A function that takes a lua_State raises Lua errors, so it runs only under mapc__lua_call().
#pragma once

#include "mapc/runtime/script.h"

#include <lauxlib.h>
#include <lua.h>

enum {
    MAX_POOLS = 62,
    MAX_TABLES = MAX_POOLS + 2,
    MAX_COLUMNS = 1024,
    MAX_SYSTEMS = 256,
    MAX_COMMANDS = 256,
    MAX_PARAMETERS = 16,
    MAX_CAPACITY = 1 << 20,
    MAX_SOURCE = 4 << 20,
    MAX_TEXT = 1 << 20, // so that no single instruction takes long
};

// Every script has these tables, and this column.
enum { GLOBALS_TABLE, LOCATIONS_TABLE, FIRST_POOL };
enum { SEED_COLUMN };

// Each is a bit, so that a function can name those that it may be called in.
typedef enum {
    PHASE_LOAD = 1,
    PHASE_START = 2,
    PHASE_TICK = 4,
    PHASE_INPUT = 8,
    PHASE_DESCRIBE = 16,
    PHASES_OF_RULES = PHASE_START | PHASE_TICK,
    PHASES_OF_PLAY = PHASES_OF_RULES | PHASE_INPUT | PHASE_DESCRIBE,
} ScriptPhase;

// Replays hold these numbers.
typedef enum {
    TYPE_BOOLEAN,
    TYPE_BYTE,
    TYPE_INT32,
    TYPE_INTEGER,
    TYPE_TEXT,
    TYPE_LOCATION,
    TYPE_ENTITY,
} ScriptTypeKind;

typedef struct {
    ScriptTypeKind kind;
    const char *name; // as the script wrote it
    uint32_t pool;    // an entity's table, known once the script has loaded
} ScriptType;

static inline bool fits_type(int64_t number, ScriptTypeKind kind) {
    if (kind == TYPE_BYTE) {
        return number >= 0 && number <= UINT8_MAX;
    }
    return kind != TYPE_INT32 || (number >= INT32_MIN && number <= INT32_MAX);
}

// A handler is a function's index in the list HANDLERS, or 0 for none.
typedef struct {
    struct ScriptProgram *program;
    int handler;
} ScriptSystem;

typedef struct {
    const char *name;
    int handler, line;
    ScriptType parameters[MAX_PARAMETERS];
    int parameter_count;
    bool last_repeats;
} ScriptCommand;

typedef enum {
    LIMIT_NONE,
    LIMIT_STEPS,
    LIMIT_TIME,
    LIMIT_MEMORY,
    LIMIT_TEXT,
    LIMIT_SYSTEM
} ScriptLimit;

typedef struct {
    size_t memory;
    size_t least_memory; // since the last forced collection
    uint64_t steps, most_steps;
    int64_t time, clock;
    uint64_t steps_at_clock;
    ScriptLimit met; // the last one. Lua may get over one of memory by collecting its garbage
    bool stopped;    // by that
} ScriptUsage;

// The library's own Lua tables.
typedef enum {
    HANDLERS,
    NAMES,     // keeps the strings alive that the declarations point to
    EVENTS,    // the handlers by the event's name
    EMITTED,   // the events of this tick
    VARIABLES, // those that outlive the loading, and their values
    PLACE_FIELDS,
    POOL_FIELDS,
    FIELDS, // of each table's rows
    OWN_TABLE_COUNT = FIELDS + MAX_TABLES
} OwnTable;

typedef struct ScriptProgram {
    const char *name;
    const MapcPack *pack;
    MapcScriptOptions options;
    uint64_t hash;
    lua_State *lua;
    int own_tables[OWN_TABLE_COUNT]; // in the registry
    ScriptPhase phase;
    ScriptUsage usage;

    MapcSchema schema;
    MapcTable tables[MAX_TABLES];
    int table_lines[MAX_TABLES];
    MapcColumn columns[MAX_COLUMNS];
    ScriptType column_types[MAX_COLUMNS];
    int column_lines[MAX_COLUMNS];
    ScriptSystem systems[MAX_SYSTEMS];
    uint32_t system_count;
    ScriptCommand commands[MAX_COMMANDS];
    uint32_t command_count;
    int start, input, describe; // handlers
    int last_handler;           // that was called
    int name_line;

    MapcSystem sim_systems[MAX_SYSTEMS + 1];
    MapcRules rules;
    MapcState *state;
    MapcSim *sim;
    bool ticking, stuck;    // the second, if the last tick failed
    const MapcBatch *batch; // while a system runs
    uint32_t emitted;       // events in this tick
    uint64_t rolls;         // of math.random in this tick
    size_t sent;            // bytes of commands since the last tick
    lua_Integer changed;    // 1 + the index of a variable that was found changed, or 0
    bool tracing;           // each instruction, to see which one changes that
    int traced_line;
    MapcPathfinder *pathfinder;
    bool searching;
} ScriptProgram;

static inline ScriptProgram *program_of(lua_State *L) {
    return *(ScriptProgram **)lua_getextraspace(L);
}

static inline void push_own_table(lua_State *L, uint32_t which) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, program_of(L)->own_tables[which]);
}

static inline void push_handler(lua_State *L, int handler) {
    program_of(L)->last_handler = handler;
    push_own_table(L, HANDLERS);
    lua_rawgeti(L, -1, handler);
    lua_remove(L, -2);
}

// Sets the functions in a global table. Each has the one that it replaces for its upvalue.
static inline void add_to_library(lua_State *L, const char *library, const luaL_Reg *functions) {
    lua_getglobal(L, library);
    for (; functions->name; functions++) {
        lua_getfield(L, -1, functions->name);
        lua_pushcclosure(L, functions->func, 1);
        lua_setfield(L, -2, functions->name);
    }
    lua_pop(L, 1);
}

static inline int call_original(lua_State *L) {
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

// Where a function's text starts.
static inline int first_line(lua_State *L, int function) {
    lua_Debug facts;
    lua_pushvalue(L, function);
    lua_getinfo(L, ">S", &facts);
    return facts.linedefined;
}

// ---- calls.c ----

// False if memory ran out.
bool mapc__lua_create(ScriptProgram *program);

// Gives the calls that follow one allowance of steps and time.
void mapc__lua_begin(ScriptProgram *program, ScriptPhase phase);

// Runs `task` within the limits. `argument` is its one value, as a light userdata.
bool mapc__lua_call(ScriptProgram *program, lua_CFunction task, void *argument, MapcFault *fault);

// Counts work that is done in C as steps.
void mapc__lua_spend(lua_State *L, double steps);

// Counts memory that is not Lua's.
void mapc__lua_reserve(lua_State *L, uint64_t bytes);

void mapc__lua_check_clock(lua_State *L);

// Raises the error of having met a limit.
void mapc__lua_stop(lua_State *L, ScriptLimit limit);

// The script's line that is running, or 0.
int mapc__lua_line(lua_State *L);

// Raises an error at another line than that. The format is lua_pushfstring()'s.
int mapc__lua_fail_at(lua_State *L, int line, const char *format, ...);

// Raises an error, which says that `what` cannot be done now, unless it is one of `phases`.
ScriptProgram *mapc__lua_require(lua_State *L, unsigned phases, const char *what);

// ---- source.c and load.c ----

// Drops a byte order mark and the CRs of line ends, in place, and gives the hash of what is left.
uint64_t mapc__lua_plain_text(MapcBytes *text);

// Pushes the function of such a text, which has room for one more byte.
void mapc__lua_compile(lua_State *L, MapcBytes text);

// `name` must outlive it. NULL on failure.
ScriptProgram *mapc__lua_load(MapcBytes text, const char *name, const MapcPack *pack,
                              MapcScriptOptions options, MapcFault *fault);
void mapc__lua_destroy(ScriptProgram *program);

// ---- What a script finds in its globals ----

void mapc__lua_open_standard(lua_State *L);
void mapc__lua_open_search(lua_State *L);
void mapc__lua_open_lists(lua_State *L);
void mapc__lua_open_order(lua_State *L);
void mapc__lua_open_math(lua_State *L);
void mapc__lua_open_rows(lua_State *L);
void mapc__lua_open_pools(lua_State *L);
void mapc__lua_open_map(lua_State *L);
void mapc__lua_open_game(lua_State *L);

// ---- standard.c, lists.c and order.c ----

lua_Integer mapc__lua_length(lua_State *L, int list);

// Pushes what tostring() gives.
const char *mapc__lua_push_text(lua_State *L, int index);

// Pushes a list of the table's keys in order, and gives their count.
lua_Integer mapc__lua_push_keys(lua_State *L, int table);

// ---- constants.c ----

// Makes every table read-only that the handlers can reach, and notes their variables.
void mapc__lua_freeze(lua_State *L);

// Pushes the table that holds this one's fields: itself, unless it is frozen.
void mapc__lua_push_fields(lua_State *L, int table);

// Like lua_pushcclosure(), for a function that changes its upvalues. Gives 1.
int mapc__lua_push_iterator(lua_State *L, lua_CFunction iterator, int upvalues);

// Raises an error if one of those variables has changed.
void mapc__lua_check_variables(lua_State *L);

// While tracing: the same, with the line of the instruction before the one at `place`.
void mapc__lua_trace_variable(lua_State *L, lua_Debug *place);

// Allocates nothing, so it needs no protection.
void mapc__lua_restore_variables(lua_State *L);

// ---- rows.c, values.c and pools.c ----

// Both push nil for none, and the second for an entity that is gone.
void mapc__lua_push_place(lua_State *L, MapcPlace place);
void mapc__lua_push_entity(lua_State *L, uint32_t pool, MapcEntity entity);

// Numbers count from 1. Pushes nil if no entity has it.
void mapc__lua_push_numbered(lua_State *L, uint32_t pool, lua_Integer number);

// Pushes what stands for the one row of the globals, or for a whole pool.
void mapc__lua_push_table(lua_State *L, uint32_t table);

MapcPlace mapc__lua_check_place(lua_State *L, int index);

typedef struct {
    int64_t number; // also a boolean, or a location's handle
    const char *text;
    MapcEntity entity;
} ScriptValue;

// `what` names the column or the command in an error. A place or an entity may be nil.
ScriptValue mapc__lua_check_value(lua_State *L, int index, ScriptType type, const char *what);
void mapc__lua_push_value(lua_State *L, ScriptType type, ScriptValue value);

// Gives a new table its entry in FIELDS.
void mapc__lua_add_row_fields(lua_State *L, uint32_t table);

int mapc__lua_despawn(lua_State *L);

// ---- map.c and paths.c ----

int mapc__lua_find_path(lua_State *L);

// Pushes its place, link and distance, or only nil. Gives how many.
int mapc__lua_push_step(lua_State *L, MapcNeighbor step);

// Adds the names of a place's facts and methods to the table on the stack.
void mapc__lua_add_place_fields(lua_State *L);

// `fact` is a number that the table holds.
void mapc__lua_push_place_fact(lua_State *L, MapcPlace place, lua_Integer fact);

// ---- declare.c ----

// Checks the declarations as a whole.
void mapc__lua_finish_declarations(lua_State *L);

// ---- commands.c ----

int mapc__lua_send(lua_State *L);
int mapc__lua_send_line(lua_State *L);
int mapc__lua_carry_out(lua_State *L);

// ---- rules.c ----

int mapc__lua_emit(lua_State *L);

// Takes `state` in the place of any earlier one, or destroys it on failure.
bool mapc__lua_play(ScriptProgram *program, MapcState *state, MapcFault *fault);
bool mapc__lua_start(ScriptProgram *program, int64_t seed, MapcFault *fault);
bool mapc__lua_tick(ScriptProgram *program, MapcFault *fault);

// ---- player.c ----

bool mapc__lua_input(ScriptProgram *program, MapcInput input, MapcScriptFocus focus,
                     MapcFault *fault);
bool mapc__lua_describe(ScriptProgram *program, MapcPlace location, MapcFacts *facts,
                        MapcFault *fault);

// ---- reload.c ----

// Gives `next` a copy of the game that `old` plays.
bool mapc__lua_take_over(ScriptProgram *next, const ScriptProgram *old, MapcFault *fault);
