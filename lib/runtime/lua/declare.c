// The global `game`, by which a script declares its tables and its handlers.
#include "../cells.h"
#include "program.h"

#include <string.h>

static const struct {
    const char *name;
    MapcCell cell;
} TYPES[] = {
    [TYPE_BOOLEAN] = {"boolean", MAPC_CELL_U8}, [TYPE_BYTE] = {"byte", MAPC_CELL_U8},
    [TYPE_INT32] = {"int32", MAPC_CELL_I32},    [TYPE_INTEGER] = {"integer", MAPC_CELL_I64},
    [TYPE_TEXT] = {"text", MAPC_CELL_LABEL},    [TYPE_LOCATION] = {"location", MAPC_CELL_LOCATION},
    [TYPE_ENTITY] = {"", MAPC_CELL_ENTITY},
};

static const char *const CARRIES[] = {
    [MAPC_CARRY_COPY] = " copy", [MAPC_CARRY_ADD] = " add", [MAPC_CARRY_SHARE] = " share"};

static ScriptProgram *declaring(lua_State *L) {
    return mapc__lua_require(L, PHASE_LOAD, "a declaration");
}

static void check_room(lua_State *L, uint32_t count, int most, const char *things) {
    if (count >= (uint32_t)most) {
        luaL_error(L, "a script has at most %d %s; join some", most, things);
    }
}

// A copy that lasts as long as the program.
static const char *keep(lua_State *L, const char *text, size_t size) {
    push_own_table(L, NAMES);
    const char *kept = lua_pushlstring(L, text, size);
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
    lua_pop(L, 1);
    return kept;
}

static size_t word_size(const char *text) {
    return strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
}

static const char *check_name(lua_State *L, int index) {
    size_t size = 0;
    const char *name = lua_type(L, index) == LUA_TSTRING ? lua_tolstring(L, index, &size) : "";
    if (size == 0 || word_size(name) != size) {
        luaL_error(L, "a name is a string of the letters a to z, digits and _, and not %s",
                   lua_isnone(L, index) ? "nothing" : mapc__lua_push_text(L, index));
    }
    return keep(L, name, size);
}

static int keep_handler(lua_State *L, int index) {
    luaL_checktype(L, index, LUA_TFUNCTION);
    push_own_table(L, HANDLERS);
    int handler = (int)lua_rawlen(L, -1) + 1;
    lua_pushvalue(L, index);
    lua_rawseti(L, -2, handler);
    lua_pop(L, 1);
    return handler;
}

static ScriptTypeKind kind_named(const char *name) {
    ScriptTypeKind kind = TYPE_BOOLEAN;
    while (kind < TYPE_ENTITY && strcmp(TYPES[kind].name, name) != 0) {
        kind++;
    }
    return kind;
}

// Reads the word that the string on the stack starts with, and gives what follows.
static const char *read_type(lua_State *L, ScriptType *type) {
    if (lua_type(L, -1) != LUA_TSTRING) {
        luaL_error(L, "a type is a string, such as \"integer\" or a pool's name, and not %s",
                   mapc__lua_push_text(L, -1));
    }
    const char *text = lua_tostring(L, -1);
    const char *name = keep(L, text, word_size(text));
    *type = (ScriptType){.kind = kind_named(name), .name = name};
    return text + word_size(text);
}

// The state has each cell twice, for now and for the previous tick.
static void reserve_cells(lua_State *L, uint32_t table, size_t size) {
    const ScriptProgram *program = program_of(L);
    uint64_t rows = table == LOCATIONS_TABLE ? mapc_count(program->pack, MAPC_LOCATION)
                    : table == GLOBALS_TABLE ? 1
                                             : program->tables[table].capacity;
    mapc__lua_reserve(L, 2 * rows * size);
}

static void add_table(lua_State *L, MapcTable declared) {
    ScriptProgram *program = program_of(L);
    uint32_t table = program->schema.table_count++;
    program->tables[table] = declared;
    program->table_lines[table] = mapc__lua_line(L);
    mapc__lua_add_row_fields(L, table);
}

static MapcCarry read_carry(lua_State *L, const char *text, const MapcColumn *column,
                            ScriptTypeKind kind) {
    MapcCarry carry = MAPC_CARRY_COPY;
    while (*text && carry <= MAPC_CARRY_SHARE && strcmp(CARRIES[carry], text) != 0) {
        carry++;
    }
    bool is_amount = column->table == LOCATIONS_TABLE && kind >= TYPE_BYTE && kind <= TYPE_INTEGER;
    if (carry > (is_amount ? MAPC_CARRY_SHARE : MAPC_CARRY_COPY)) {
        luaL_error(L,
                   "\"%s\" cannot be \"%s\": give a type, and for a number of the locations "
                   "perhaps \"add\" or \"share\" after it",
                   column->name, lua_tostring(L, -1));
    }
    return carry;
}

// Its name and its type are on the stack.
static void add_column(lua_State *L, uint32_t table) {
    ScriptProgram *program = program_of(L);
    uint32_t index = program->schema.column_count;
    check_room(L, index, MAX_COLUMNS, "columns");
    MapcColumn *column = &program->columns[index];
    ScriptType *type = &program->column_types[index];
    *column = (MapcColumn){.name = check_name(L, lua_gettop(L) - 1), .table = table};
    const char *rest = read_type(L, type);
    column->cell = TYPES[type->kind].cell;
    column->carry = read_carry(L, rest, column, type->kind);
    reserve_cells(L, table, cell_size(column->cell));
    push_own_table(L, FIELDS + table);
    // A column may take the name of one of the map's facts, so that new facts break no script.
    bool is_taken = lua_getfield(L, -1, column->name) != LUA_TNIL;
    if (is_taken && lua_isinteger(L, -1) && lua_tointeger(L, -1) >= 0) {
        luaL_error(L, "the column \"%s\" is declared twice; rename one", column->name);
    } else if (is_taken && table != LOCATIONS_TABLE) {
        luaL_error(L, "every entity has \"%s\" already; give the column another name",
                   column->name);
    }
    lua_pushinteger(L, index);
    lua_setfield(L, -3, column->name);
    lua_pop(L, 2);
    program->column_lines[index] = mapc__lua_line(L);
    program->schema.column_count++;
}

static void add_columns(lua_State *L, uint32_t table, int columns) {
    luaL_checktype(L, columns, LUA_TTABLE);
    lua_Integer count = mapc__lua_push_keys(L, columns);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(L, -1, i);
        lua_pushvalue(L, -1);
        lua_rawget(L, columns);
        add_column(L, table);
        lua_pop(L, 2);
    }
}

static int game_name(lua_State *L) {
    ScriptProgram *program = declaring(L);
    const char *name = luaL_checkstring(L, 1);
    lua_Integer version = luaL_optinteger(L, 2, 1);
    luaL_argcheck(L, version >= 0 && version <= UINT32_MAX, 2, "a version counts from 0");
    if (program->schema.game) {
        luaL_error(L, "the game has a name already; remove one game.name");
    }
    program->schema.game = keep(L, name, strlen(name));
    program->schema.version = (uint32_t)version;
    program->name_line = mapc__lua_line(L);
    return 0;
}

static int game_globals(lua_State *L) {
    declaring(L);
    add_columns(L, GLOBALS_TABLE, 1);
    mapc__lua_push_table(L, GLOBALS_TABLE);
    return 1;
}

static int game_locations(lua_State *L) {
    declaring(L);
    add_columns(L, LOCATIONS_TABLE, 1);
    return 0;
}

static int game_pool(lua_State *L) {
    ScriptProgram *program = declaring(L);
    uint32_t table = program->schema.table_count;
    check_room(L, table - FIRST_POOL, MAX_POOLS, "pools");
    const char *name = check_name(L, 1);
    lua_Integer capacity = luaL_checkinteger(L, 2);
    if (capacity < 1 || capacity > MAX_CAPACITY) {
        luaL_error(L, "a pool holds 1 to %d entities, not %I", MAX_CAPACITY, capacity);
    }
    if (mapc_schema_table(&program->schema, name) < table || kind_named(name) != TYPE_ENTITY) {
        luaL_error(L, "\"%s\" is a table or a type already; give the pool another name", name);
    }
    add_table(L, (MapcTable){name, MAPC_ROWS_ENTITIES, (uint32_t)capacity});
    reserve_cells(L, table, sizeof(uint32_t));
    add_columns(L, table, 3);
    mapc__lua_push_table(L, table);
    return 1;
}

static int game_system(lua_State *L) {
    ScriptProgram *program = declaring(L);
    check_room(L, program->system_count, MAX_SYSTEMS, "systems");
    ScriptSystem system = {program, keep_handler(L, 1)};
    program->systems[program->system_count++] = system;
    return 0;
}

static int game_command(lua_State *L) {
    ScriptProgram *program = declaring(L);
    check_room(L, program->command_count, MAX_COMMANDS, "commands");
    ScriptCommand command = {.name = check_name(L, 1), .line = mapc__lua_line(L)};
    luaL_checktype(L, 2, LUA_TTABLE);
    command.handler = keep_handler(L, 3);
    for (uint32_t i = 0; i < program->command_count; i++) {
        if (strcmp(program->commands[i].name, command.name) == 0) {
            luaL_error(L, "line %d has the command \"%s\" too; rename one",
                       program->commands[i].line, command.name);
        }
    }
    lua_Integer count = mapc__lua_push_keys(L, 2);
    for (int i = 1; i <= count; i++) {
        check_room(L, (uint32_t)i - 1, MAX_PARAMETERS, "arguments to a command");
        if (lua_rawgeti(L, 2, i) == LUA_TNIL) {
            luaL_error(L, "a command's arguments are a list of types, as in {\"location\"}");
        }
        const char *rest = read_type(L, &command.parameters[command.parameter_count++]);
        command.last_repeats = i == count && strcmp(rest, "...") == 0;
        if (*rest && !command.last_repeats) {
            luaL_error(L, "\"%s\" is not a type; only the last may have \"...\" after it",
                       lua_tostring(L, -1));
        }
        lua_pop(L, 1);
    }
    program->commands[program->command_count++] = command;
    return 0;
}

static int game_event(lua_State *L) {
    declaring(L);
    const char *name = check_name(L, 1);
    int handler = keep_handler(L, 2);
    push_own_table(L, EVENTS);
    luaL_getsubtable(L, -1, name);
    lua_pushinteger(L, handler);
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
    return 0;
}

static int set_once(lua_State *L, int *handler) {
    if (*handler) {
        luaL_error(L, "the script has one such function already; join the two");
    }
    *handler = keep_handler(L, 1);
    return 0;
}

static int game_start(lua_State *L) {
    return set_once(L, &declaring(L)->start);
}

static int game_input(lua_State *L) {
    return set_once(L, &declaring(L)->input);
}

static int game_describe(lua_State *L) {
    return set_once(L, &declaring(L)->describe);
}

static int game_tick(lua_State *L) {
    const ScriptProgram *program = mapc__lua_require(L, PHASES_OF_PLAY, "game.tick");
    lua_pushinteger(L, (lua_Integer)mapc_state_tick(program->state));
    return 1;
}

void mapc__lua_open_game(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {{"name", game_name},           {"globals", game_globals},
                                         {"locations", game_locations}, {"pool", game_pool},
                                         {"start", game_start},         {"system", game_system},
                                         {"command", game_command},     {"event", game_event},
                                         {"input", game_input},         {"describe", game_describe},
                                         {"tick", game_tick},           {"emit", mapc__lua_emit},
                                         {"send", mapc__lua_send},      {NULL, NULL}};
    ScriptProgram *program = program_of(L);
    program->schema = (MapcSchema){.tables = program->tables, .columns = program->columns};
    add_table(L, (MapcTable){"globals", MAPC_ROWS_ONE, 0});
    add_table(L, (MapcTable){"locations", MAPC_ROWS_LOCATIONS, 0});
    // No script's column has a space in its name.
    program->columns[program->schema.column_count++] =
        (MapcColumn){"random seed", GLOBALS_TABLE, MAPC_CELL_I64, MAPC_CARRY_COPY};
    program->column_types[SEED_COLUMN] = (ScriptType){TYPE_INTEGER, TYPES[TYPE_INTEGER].name, 0};
    lua_newtable(L);
    luaL_setfuncs(L, FUNCTIONS, 0);
    lua_setglobal(L, "game");
}

// A type may name a pool that is declared further down.
static void find_pool(lua_State *L, ScriptType *type, int line) {
    if (type->kind != TYPE_ENTITY) {
        return;
    }
    const ScriptProgram *program = program_of(L);
    type->pool = mapc_schema_table(&program->schema, type->name);
    if (type->pool < FIRST_POOL || type->pool == program->schema.table_count) {
        mapc__lua_fail_at(L, line,
                          "there is no type \"%s\"; use boolean, byte, int32, integer, text, "
                          "location or the name of a pool",
                          type->name);
    }
}

void mapc__lua_finish_declarations(lua_State *L) {
    ScriptProgram *program = program_of(L);
    for (uint32_t i = 0; i < program->schema.column_count; i++) {
        find_pool(L, &program->column_types[i], program->column_lines[i]);
    }
    for (uint32_t i = 0; i < program->command_count; i++) {
        ScriptCommand *command = &program->commands[i];
        for (int nth = 0; nth < command->parameter_count; nth++) {
            find_pool(L, &command->parameters[nth], command->line);
        }
    }
    if (!program->schema.game) {
        mapc__lua_fail_at(L, 1,
                          "the script does not name its game; start it with game.name(\"NAME\")");
    }
}
