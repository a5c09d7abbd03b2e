// The fields of places, entities and the globals, which are mostly the state's columns.
#include "rows.h"

// In FIELDS, a column is its index and a method its function. A fact is a number below 0.
enum { FACT_NUMBER = -1, FACT_ALIVE = -2 };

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
        ScriptProgram *program = mapc__lua_require(L, PHASES_OF_PLAY, "reading a column");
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
    ScriptProgram *program = mapc__lua_require(L, PHASES_OF_RULES, "setting a column");
    uint32_t field = (uint32_t)lua_tointeger(L, -1);
    const MapcColumn *column = &program->columns[field];
    ScriptValue value = mapc__lua_check_value(L, 3, program->column_types[field], column->name);
    set_cell(mapc_state_column(program->state, field), column->cell, row_index(L, row), value);
    return 0;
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
        lua_pushcfunction(L, mapc__lua_despawn);
        lua_setfield(L, -2, "despawn");
    }
    lua_pop(L, 1);
}

void mapc__lua_open_rows(lua_State *L) {
    static const luaL_Reg OF_ALL[] = {{"__index", get_field},
                                      {"__newindex", set_field},
                                      {"__tostring", row_to_string},
                                      {"__concat", join_texts},
                                      {NULL, NULL}};
    push_own_table(L, PLACE_FIELDS);
    mapc__lua_add_place_fields(L);
    lua_pushlightuserdata(L, NULL);
    lua_newtable(L);
    luaL_setfuncs(L, OF_ALL, 0);
    lua_pushliteral(L, "place or entity");
    lua_setfield(L, -2, "__name");
    lua_setmetatable(L, -2);
    lua_pop(L, 2);
}
