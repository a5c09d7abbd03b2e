// Places, entities, pools and the globals as values in Lua, whose fields are the state's columns.
//
// Each is a light userdata: it takes no memory, equals itself, and can be a table's key.
#include "program.h"

#include <string.h>

_Static_assert(sizeof(void *) == sizeof(uint64_t),
               "a value holds a table, a slot and a generation");

// A place has the table LOCATIONS_TABLE, whatever its level, and its handle for a generation. A
// whole pool has the generation 0.
typedef struct {
    uint32_t table;
    MapcEntity entity;
} ScriptRow;

// In FIELDS, a column is its index and a method its function. A fact is a number below 0.
enum { FACT_NUMBER = -1, FACT_ALIVE = -2 };

static void push_row(lua_State *L, ScriptRow row) {
    uint64_t bits = (uint64_t)row.table << 56 | (uint64_t)row.entity.slot << 32;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it is never followed
    lua_pushlightuserdata(L, (void *)(uintptr_t)(bits | row.entity.generation));
}

// The table is MAX_TABLES for any other value.
static ScriptRow to_row(lua_State *L, int index) {
    if (lua_type(L, index) != LUA_TLIGHTUSERDATA) {
        return (ScriptRow){.table = MAX_TABLES};
    }
    uint64_t bits = (uintptr_t)lua_touserdata(L, index);
    return (ScriptRow){(uint32_t)(bits >> 56), {(uint32_t)(bits >> 32) & 0xffffff, (uint32_t)bits}};
}

static bool is_pool(ScriptRow row) {
    return row.table >= FIRST_POOL && row.table < MAX_TABLES && !row.entity.generation;
}

static bool is_entity(ScriptRow row) {
    return row.table >= FIRST_POOL && row.entity.generation;
}

static MapcPlace place_in(ScriptRow row) {
    return (MapcPlace){row.table == LOCATIONS_TABLE ? row.entity.generation : 0};
}

void mapc__lua_push_place(lua_State *L, MapcPlace place) {
    if (place.handle) {
        push_row(L, (ScriptRow){LOCATIONS_TABLE, {0, place.handle}});
    } else {
        lua_pushnil(L);
    }
}

void mapc__lua_push_entity(lua_State *L, uint32_t pool, MapcEntity entity) {
    if (mapc_alive(program_of(L)->state, pool, entity)) {
        push_row(L, (ScriptRow){pool, entity});
    } else {
        lua_pushnil(L);
    }
}

void mapc__lua_push_table(lua_State *L, uint32_t table) {
    push_row(L, (ScriptRow){.table = table});
}

MapcPlace mapc__lua_check_place(lua_State *L, int index) {
    MapcPlace place = place_in(to_row(L, index));
    luaL_argexpected(L, place.handle, index, "place");
    return place;
}

static int row_to_string(lua_State *L) {
    const ScriptProgram *program = program_of(L);
    ScriptRow row = to_row(L, 1);
    if (row.table == LOCATIONS_TABLE) {
        lua_pushstring(L, mapc_key(program->pack, place_in(row)));
    } else if (is_entity(row)) {
        lua_pushfstring(L, "%s %d", program->tables[row.table].name, (int)row.entity.slot + 1);
    } else {
        lua_pushstring(L, program->tables[row.table].name);
    }
    return 1;
}

static int join_texts(lua_State *L) {
    for (int i = 1; i <= 2; i++) {
        if (!lua_isstring(L, i) && !lua_islightuserdata(L, i)) {
            luaL_error(L, "attempt to concatenate a %s value", luaL_typename(L, i));
        }
        mapc__lua_push_text(L, i);
    }
    lua_concat(L, 2);
    return 1;
}

// ---- Values ----

static void refuse_value(lua_State *L, int index, const char *what, const char *wanted) {
    const char *mark = lua_type(L, index) == LUA_TSTRING ? "\"" : "";
    MapcPlace place = place_in(to_row(L, index));
    const char *level = mapc_level_name(mapc_level(program_of(L)->pack, place));
    luaL_error(L, "\"%s\" takes %s, not %s%s%s%s%s", what, wanted, level, *level ? " " : "", mark,
               mapc__lua_push_text(L, index), mark);
}

static int64_t check_number(lua_State *L, int index, ScriptTypeKind kind, const char *what) {
    int is_whole = false;
    int64_t number = lua_type(L, index) == LUA_TNUMBER ? lua_tointegerx(L, index, &is_whole) : 0;
    if (!is_whole) {
        refuse_value(L, index, what, "a whole number, such as // and math.floor() give");
    } else if (kind == TYPE_BYTE && (number < 0 || number > UINT8_MAX)) {
        refuse_value(L, index, what, "0 to 255, unless you declare it \"integer\"");
    } else if (kind == TYPE_INT32 && (number < INT32_MIN || number > INT32_MAX)) {
        refuse_value(L, index, what, "32 bits, unless you declare it \"integer\"");
    }
    return number;
}

ScriptValue mapc__lua_check_value(lua_State *L, int index, ScriptType type, const char *what) {
    index = lua_absindex(L, index);
    ScriptRow row = to_row(L, index);
    switch (type.kind) {
    case TYPE_BOOLEAN:
        if (!lua_isboolean(L, index)) {
            refuse_value(L, index, what, "true or false");
        }
        return (ScriptValue){.number = lua_toboolean(L, index)};
    case TYPE_TEXT:
        if (lua_type(L, index) != LUA_TSTRING ||
            strlen(lua_tostring(L, index)) != lua_rawlen(L, index)) {
            refuse_value(L, index, what, "a string without zero bytes");
        }
        return (ScriptValue){.text = lua_tostring(L, index)};
    case TYPE_LOCATION:
        if (mapc_level(program_of(L)->pack, place_in(row)) != MAPC_LOCATION &&
            !lua_isnil(L, index)) {
            refuse_value(L, index, what, "a location");
        }
        return (ScriptValue){.number = place_in(row).handle};
    case TYPE_ENTITY:
        if ((row.table != type.pool || !is_entity(row)) && !lua_isnil(L, index)) {
            refuse_value(L, index, what, lua_pushfstring(L, "one of the %s", type.name));
        }
        return (ScriptValue){.entity = row.entity};
    default:
        return (ScriptValue){.number = check_number(L, index, type.kind, what)};
    }
}

void mapc__lua_push_value(lua_State *L, ScriptType type, ScriptValue value) {
    switch (type.kind) {
    case TYPE_BOOLEAN:
        lua_pushboolean(L, value.number != 0);
        break;
    case TYPE_TEXT:
        lua_pushstring(L, value.text);
        break;
    case TYPE_LOCATION:
        mapc__lua_push_place(L, (MapcPlace){(uint32_t)value.number});
        break;
    case TYPE_ENTITY:
        mapc__lua_push_entity(L, type.pool, value.entity);
        break;
    default:
        lua_pushinteger(L, value.number);
    }
}

static ScriptValue get_cell(const void *cells, MapcCell cell, uint32_t row) {
    switch (cell) {
    case MAPC_CELL_U8:
        return (ScriptValue){.number = ((const uint8_t *)cells)[row]};
    case MAPC_CELL_I32:
        return (ScriptValue){.number = ((const int32_t *)cells)[row]};
    case MAPC_CELL_I64:
        return (ScriptValue){.number = ((const int64_t *)cells)[row]};
    case MAPC_CELL_LABEL:
        return (ScriptValue){.text = ((const MapcLabel *)cells)[row].text};
    case MAPC_CELL_ENTITY:
        return (ScriptValue){.entity = ((const MapcEntity *)cells)[row]};
    default:
        return (ScriptValue){.number = ((const MapcPlace *)cells)[row].handle};
    }
}

static void set_cell(void *cells, MapcCell cell, uint32_t row, ScriptValue value) {
    switch (cell) {
    case MAPC_CELL_U8:
        ((uint8_t *)cells)[row] = (uint8_t)value.number;
        break;
    case MAPC_CELL_I32:
        ((int32_t *)cells)[row] = (int32_t)value.number;
        break;
    case MAPC_CELL_I64:
        ((int64_t *)cells)[row] = value.number;
        break;
    case MAPC_CELL_LABEL:
        ((MapcLabel *)cells)[row] = mapc_label(value.text);
        break;
    case MAPC_CELL_ENTITY:
        ((MapcEntity *)cells)[row] = value.entity;
        break;
    default:
        ((MapcPlace *)cells)[row].handle = (uint32_t)value.number;
    }
}

// ---- Fields ----

#define ANY_GAME (~(unsigned)PHASE_LOAD)
#define RULES (PHASE_START | PHASE_TICK)

// Pushes what FIELDS has for the second argument, of the row that is the first.
static int push_field(lua_State *L, ScriptRow row) {
    const MapcPack *pack = program_of(L)->pack;
    bool is_group =
        row.table == LOCATIONS_TABLE && mapc_level(pack, place_in(row)) != MAPC_LOCATION;
    push_own_table(L, is_pool(row) ? POOL_FIELDS : is_group ? PLACE_FIELDS : FIELDS + row.table);
    lua_pushvalue(L, 2);
    int type = lua_rawget(L, -2);
    if (type == LUA_TNIL) {
        const char *owner = mapc__lua_push_text(L, 1);
        luaL_error(L, "%s has no \"%s\"; %s", owner, mapc__lua_push_text(L, 2),
                   is_pool(row) ? "a pool has :spawn(), :all(), :get() and :count()"
                   : is_group   ? "check its spelling. Of the places, only locations have columns"
                                : "check its spelling, or declare that column");
    }
    return type;
}

static uint32_t row_index(lua_State *L, ScriptRow row) {
    const ScriptProgram *program = program_of(L);
    if (is_entity(row) && !mapc_alive(program->state, row.table, row.entity)) {
        luaL_error(L, "%s has been despawned; ask for .alive first", mapc__lua_push_text(L, 1));
    }
    return row.table == LOCATIONS_TABLE ? mapc_index(program->pack, place_in(row))
                                        : row.entity.slot;
}

static int get_field(lua_State *L) {
    ScriptRow row = to_row(L, 1);
    if (push_field(L, row) == LUA_TFUNCTION) {
        return 1;
    }
    lua_Integer field = lua_tointeger(L, -1);
    if (field >= 0) {
        ScriptProgram *program = mapc__lua_require(L, ANY_GAME, "reading a column");
        ScriptValue value = get_cell(mapc_state_column(program->state, (uint32_t)field),
                                     program->columns[field].cell, row_index(L, row));
        mapc__lua_push_value(L, program->column_types[field], value);
    } else if (row.table == LOCATIONS_TABLE) {
        mapc__lua_push_place_fact(L, place_in(row), field);
    } else if (field == FACT_NUMBER) {
        lua_pushinteger(L, row.entity.slot + 1);
    } else {
        lua_pushboolean(L, mapc_alive(program_of(L)->state, row.table, row.entity));
    }
    return 1;
}

static int set_field(lua_State *L) {
    ScriptRow row = to_row(L, 1);
    if (push_field(L, row) == LUA_TFUNCTION || lua_tointeger(L, -1) < 0) {
        luaL_error(L, "\"%s\" cannot be set; declare a column for what changes",
                   lua_tostring(L, 2));
    }
    ScriptProgram *program = mapc__lua_require(L, RULES, "setting a column");
    uint32_t field = (uint32_t)lua_tointeger(L, -1);
    const MapcColumn *column = &program->columns[field];
    ScriptValue value = mapc__lua_check_value(L, 3, program->column_types[field], column->name);
    set_cell(mapc_state_column(program->state, field), column->cell, row_index(L, row), value);
    return 0;
}

// ---- Pools ----

enum { SLOTS_PER_STEP = 4 };

static uint32_t check_pool(lua_State *L) {
    ScriptRow row = to_row(L, 1);
    if (!is_pool(row)) {
        luaL_error(L, "this is a pool's method; call it with a colon, as in armies:all()");
    }
    mapc__lua_require(L, ANY_GAME, "using a pool");
    return row.table;
}

static int spawn(lua_State *L) {
    enum { VALUES = 2, ENTITY, KEYS };
    uint32_t pool = check_pool(L);
    ScriptProgram *program = mapc__lua_require(L, RULES, "spawning");
    lua_settop(L, VALUES);
    luaL_argexpected(L, lua_isnil(L, VALUES) || lua_istable(L, VALUES), VALUES, "table");
    mapc__lua_spend(L, program->schema.column_count);
    mapc__lua_push_entity(L, pool, mapc_spawn(program->state, pool));
    lua_Integer count =
        lua_isnil(L, ENTITY) || lua_isnil(L, VALUES) ? 0 : mapc__lua_push_keys(L, VALUES);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(L, KEYS, i);
        lua_pushvalue(L, -1);
        lua_gettable(L, VALUES);
        lua_settable(L, ENTITY);
    }
    lua_settop(L, ENTITY);
    return 1;
}

static int despawn(lua_State *L) {
    ScriptRow row = to_row(L, 1);
    if (!is_entity(row)) {
        luaL_error(L, "this is an entity's method; call it with a colon, as in army:despawn()");
    }
    ScriptProgram *program = mapc__lua_require(L, RULES, "despawning");
    mapc__lua_spend(L, program->schema.column_count);
    mapc_despawn(program->state, row.table, row.entity);
    return 0;
}

// The first that lives in `slot` or a later one, or none.
static MapcEntity entity_from(lua_State *L, uint32_t pool, uint32_t slot) {
    const ScriptProgram *program = program_of(L);
    MapcEntity entity = {0};
    uint32_t at = slot;
    while (!entity.generation && at < program->tables[pool].capacity) {
        entity = mapc_entity_at(program->state, pool, at++);
    }
    mapc__lua_spend(L, ((double)at - slot) / SLOTS_PER_STEP);
    return entity;
}

static int next_entity(lua_State *L) {
    uint32_t pool = check_pool(L);
    ScriptRow last = to_row(L, 2);
    mapc__lua_push_entity(L, pool,
                          entity_from(L, pool, is_entity(last) ? last.entity.slot + 1 : 0));
    return 1;
}

static int all_entities(lua_State *L) {
    check_pool(L);
    lua_pushcfunction(L, next_entity);
    lua_pushvalue(L, 1);
    return 2;
}

static int count_entities(lua_State *L) {
    uint32_t pool = check_pool(L);
    lua_Integer count = 0;
    for (MapcEntity entity = entity_from(L, pool, 0); entity.generation; count++) {
        entity = entity_from(L, pool, entity.slot + 1);
    }
    lua_pushinteger(L, count);
    return 1;
}

static int get_entity(lua_State *L) {
    uint32_t pool = check_pool(L);
    lua_Integer number = luaL_checkinteger(L, 2);
    uint32_t slot = number >= 1 && number <= MAX_CAPACITY ? (uint32_t)number - 1 : MAX_CAPACITY;
    mapc__lua_push_entity(L, pool, mapc_entity_at(program_of(L)->state, pool, slot));
    return 1;
}

void mapc__lua_add_row_fields(lua_State *L, uint32_t table) {
    push_own_table(L, FIELDS + table);
    if (table == LOCATIONS_TABLE) {
        mapc__lua_add_place_fields(L);
    } else if (table >= FIRST_POOL) {
        lua_pushinteger(L, FACT_NUMBER);
        lua_setfield(L, -2, "number");
        lua_pushinteger(L, FACT_ALIVE);
        lua_setfield(L, -2, "alive");
        lua_pushcfunction(L, despawn);
        lua_setfield(L, -2, "despawn");
    }
    lua_pop(L, 1);
}

void mapc__lua_open_rows(lua_State *L) {
    static const luaL_Reg OF_POOLS[] = {{"spawn", spawn},
                                        {"all", all_entities},
                                        {"count", count_entities},
                                        {"get", get_entity},
                                        {NULL, NULL}};
    static const luaL_Reg OF_ALL[] = {{"__index", get_field},
                                      {"__newindex", set_field},
                                      {"__tostring", row_to_string},
                                      {"__concat", join_texts},
                                      {NULL, NULL}};
    push_own_table(L, POOL_FIELDS);
    luaL_setfuncs(L, OF_POOLS, 0);
    push_own_table(L, PLACE_FIELDS);
    mapc__lua_add_place_fields(L);
    lua_pushlightuserdata(L, NULL);
    lua_newtable(L);
    luaL_setfuncs(L, OF_ALL, 0);
    lua_pushliteral(L, "place or entity");
    lua_setfield(L, -2, "__name");
    lua_setmetatable(L, -2);
    lua_pop(L, 3);
}
