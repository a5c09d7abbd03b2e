// Between Lua's values and those of a declared type, for columns and commands.
#include "rows.h"

#include <string.h>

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
    } else if (!fits_type(number, kind)) {
        refuse_value(L, index, what,
                     kind == TYPE_BYTE ? "0 to 255, unless you declare it \"integer\""
                                       : "32 bits, unless you declare it \"integer\"");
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
