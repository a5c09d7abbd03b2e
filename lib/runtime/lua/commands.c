// A script's commands as payloads. Each is its name and a zero, and then for each argument a byte
// for its type and its value: a text and a zero, or else 8 bytes.
//
// A payload goes by names, so one that is pending outlasts a reload.
#include "program.h"

#include <string.h>

// The simulation keeps commands outside Lua's memory, each with some bytes of its own.
enum { MAX_SENT = 16 << 20, COMMAND_SIZE = 64 };

static const ScriptCommand *find_command(const ScriptProgram *program, const char *name) {
    for (uint32_t i = 0; i < program->command_count; i++) {
        if (strcmp(program->commands[i].name, name) == 0) {
            return &program->commands[i];
        }
    }
    return NULL;
}

static bool takes(const ScriptCommand *command, int count) {
    return command->last_repeats ? count >= command->parameter_count - 1
                                 : count == command->parameter_count;
}

// NULL past the last.
static const ScriptType *parameter(const ScriptCommand *command, int nth) {
    int last = command->parameter_count - 1;
    return nth <= last || command->last_repeats ? &command->parameters[nth < last ? nth : last]
                                                : NULL;
}

// ---- Sending ----

static const ScriptCommand *check_command(lua_State *L, const char *name) {
    const ScriptProgram *program = program_of(L);
    const ScriptCommand *command = find_command(program, name);
    if (!command) {
        lua_pushstring(L, program->command_count ? "there are: " : "the script has none");
        for (uint32_t i = 0; i < program->command_count; i++) {
            lua_pushfstring(L, "%s%s", i ? ", " : "", program->commands[i].name);
            lua_concat(L, 2);
        }
        luaL_error(L, "there is no command \"%s\"; %s", name, lua_tostring(L, -1));
    }
    return command;
}

static void refuse_arguments(lua_State *L, const ScriptCommand *command) {
    lua_pushstring(L, command->parameter_count ? "" : "nothing");
    for (int i = 0; i < command->parameter_count; i++) {
        lua_pushfstring(L, "%s%s", i ? ", " : "", command->parameters[i].name);
        lua_concat(L, 2);
    }
    luaL_error(L, "\"%s\" takes %s%s", command->name, lua_tostring(L, -1),
               command->last_repeats ? "..." : "");
}

static void put_argument(luaL_Buffer *payload, ScriptTypeKind kind, ScriptValue value) {
    luaL_addchar(payload, (char)kind);
    if (kind == TYPE_TEXT) {
        luaL_addlstring(payload, value.text, strlen(value.text) + 1);
    } else if (kind == TYPE_ENTITY) {
        luaL_addlstring(payload, (const char *)&value.entity, sizeof value.entity);
    } else {
        luaL_addlstring(payload, (const char *)&value.number, sizeof value.number);
    }
}

// The arguments are on the stack, from 2 on.
static int submit(lua_State *L, const ScriptCommand *command) {
    ScriptProgram *program = program_of(L);
    int count = lua_gettop(L) - 1;
    if (!takes(command, count)) {
        refuse_arguments(L, command);
    }
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    luaL_Buffer buffer;
    luaL_buffinit(L, &buffer);
    luaL_addlstring(&buffer, command->name, strlen(command->name) + 1);
    for (int i = 0; i < count; i++) {
        ScriptType type = *parameter(command, i);
        if (lua_isnil(L, i + 2)) {
            refuse_arguments(L, command);
        }
        ScriptValue value = mapc__lua_check_value(L, i + 2, type, command->name);
        if (type.kind == TYPE_LOCATION) {
            value.number = mapc_index(program->pack, (MapcPlace){(uint32_t)value.number});
        }
        put_argument(&buffer, type.kind, value);
    }
    MapcPayload payload = {luaL_buffaddr(&buffer), luaL_bufflen(&buffer)};
    if (payload.size + COMMAND_SIZE > MAX_SENT - program->sent) {
        luaL_error(L, "over 16 MiB of commands wait for one tick; send fewer, or let time run");
    }
    program->sent += payload.size + COMMAND_SIZE;
    MapcFault fault;
    if (!mapc_sim_submit_payload(program->sim, (MapcCommand){0}, payload, &fault)) {
        if (fault.kind == MAPC_FAULT_SYSTEM) {
            mapc__lua_stop(L, LIMIT_SYSTEM);
        }
        luaL_error(L, "%s", fault.message);
    }
    luaL_pushresult(&buffer);
    return 0;
}

int mapc__lua_send(lua_State *L) {
    mapc__lua_require(L, PHASE_INPUT, "game.send");
    return submit(L, check_command(L, luaL_checkstring(L, 1)));
}

// Pushes the next word, or all the rest.
static const char *push_word(lua_State *L, const char **line, bool is_rest) {
    size_t size = is_rest ? strlen(*line) : strcspn(*line, " ");
    const char *word = lua_pushlstring(L, *line, size);
    *line += size + strspn(*line + size, " ");
    return word;
}

// Pushes what the word means for that type. If it means nothing, that is the word, which the check
// of the value then refuses.
static void push_meaning(lua_State *L, const char *word, ScriptType type) {
    const ScriptProgram *program = program_of(L);
    if (type.kind == TYPE_LOCATION) {
        mapc__lua_push_place(L, mapc_resolve(program->pack, MAPC_LOCATION, word).place);
    } else if (type.kind == TYPE_BOOLEAN && (!strcmp(word, "true") || !strcmp(word, "false"))) {
        lua_pushboolean(L, *word == 't');
    } else if (type.kind == TYPE_TEXT || !lua_stringtonumber(L, word)) {
        lua_pushstring(L, word);
    } else if (type.kind == TYPE_ENTITY) {
        mapc__lua_push_numbered(L, type.pool, lua_tointeger(L, -1));
        lua_remove(L, -2);
    }
    if (lua_isnil(L, -1)) {
        luaL_error(L,
                   type.kind == TYPE_LOCATION ? "no location has the key \"%s\""
                                              : "number %s of the %s is not there",
                   word, type.name);
    }
}

int mapc__lua_send_line(lua_State *L) {
    const char *line = *(const char **)lua_touserdata(L, 1);
    line += strspn(line, " ");
    const ScriptCommand *command = check_command(L, push_word(L, &line, false));
    lua_settop(L, 1);
    for (int nth = 0; *line; nth++) {
        const ScriptType *type = parameter(command, nth);
        luaL_checkstack(L, LUA_MINSTACK, "the command is too long");
        if (!type) {
            refuse_arguments(L, command);
            return 0;
        }
        bool is_rest = type->kind == TYPE_TEXT && !parameter(command, nth + 1);
        push_meaning(L, push_word(L, &line, is_rest), *type);
        lua_remove(L, -2);
    }
    return submit(L, command);
}

// ---- Carrying out ----

// NULL if it has no end.
static const char *take_text(MapcPayload *rest) {
    const char *text = rest->bytes;
    const char *end = rest->size ? memchr(text, 0, rest->size) : NULL;
    if (end) {
        *rest = (MapcPayload){end + 1, rest->size - (size_t)(end + 1 - text)};
    }
    return end ? text : NULL;
}

static bool take_bytes(MapcPayload *rest, void *bytes, size_t size) {
    if (rest->size < size) {
        return false;
    }
    memcpy(bytes, rest->bytes, size);
    *rest = (MapcPayload){(const char *)rest->bytes + size, rest->size - size};
    return true;
}

static bool take_value(const MapcPack *pack, MapcPayload *rest, ScriptTypeKind kind,
                       ScriptValue *value) {
    if (kind == TYPE_TEXT) {
        value->text = take_text(rest);
        return value->text != NULL;
    }
    if (kind == TYPE_ENTITY) {
        return take_bytes(rest, &value->entity, sizeof value->entity);
    }
    if (!take_bytes(rest, &value->number, sizeof value->number)) {
        return false;
    }
    int64_t number = value->number;
    if (kind == TYPE_LOCATION) {
        value->number = mapc_place(pack, MAPC_LOCATION, (uint32_t)number).handle;
        return number == (uint32_t)number;
    }
    return fits_type(number, kind);
}

// Anyone may have made the payload. One that does not fit its declaration is passed over, and so is
// one whose entity is gone by now, so that a handler gets only what it asked for.
int mapc__lua_carry_out(lua_State *L) {
    const ScriptProgram *program = program_of(L);
    MapcPayload rest = mapc_sim_payload(program->sim);
    const char *name = take_text(&rest);
    const ScriptCommand *command = name ? find_command(program, name) : NULL;
    if (!command) {
        return 0;
    }
    push_handler(L, command->handler);
    int count = 0;
    for (uint8_t kind; take_bytes(&rest, &kind, 1); count++) {
        const ScriptType *type = parameter(command, count);
        ScriptValue value = {0};
        luaL_checkstack(L, 1, NULL);
        if (!type || type->kind != kind || !take_value(program->pack, &rest, type->kind, &value)) {
            return 0;
        }
        mapc__lua_push_value(L, *type, value);
        if (lua_isnil(L, -1)) {
            return 0;
        }
    }
    if (takes(command, count)) {
        lua_call(L, count, 0);
    }
    return 0;
}
