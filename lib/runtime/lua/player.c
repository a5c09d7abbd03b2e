// What a script does for one player: it answers input with commands, and describes a location.
#include "program.h"

static const char *const BUTTONS[] = {
    [MAPC_BUTTON_LEFT] = "left", [MAPC_BUTTON_MIDDLE] = "middle", [MAPC_BUTTON_RIGHT] = "right"};

static const char *const KEY_NAMES[MAPC_KEYBOARD_F1] = {
    [MAPC_KEYBOARD_BACKSPACE] = "backspace",
    [MAPC_KEYBOARD_TAB] = "tab",
    [MAPC_KEYBOARD_ENTER] = "enter",
    [MAPC_KEYBOARD_ESCAPE] = "escape",
    [' '] = "space",
    [MAPC_KEYBOARD_DELETE] = "delete",
    [MAPC_KEYBOARD_LEFT] = "left",
    [MAPC_KEYBOARD_RIGHT] = "right",
    [MAPC_KEYBOARD_UP] = "up",
    [MAPC_KEYBOARD_DOWN] = "down",
    [MAPC_KEYBOARD_HOME] = "home",
    [MAPC_KEYBOARD_END] = "end",
    [MAPC_KEYBOARD_PAGE_UP] = "page_up",
    [MAPC_KEYBOARD_PAGE_DOWN] = "page_down",
    [MAPC_KEYBOARD_SHIFT] = "shift",
    [MAPC_KEYBOARD_CTRL] = "ctrl",
    [MAPC_KEYBOARD_ALT] = "alt",
};

enum { LAST_CODE_POINT = 0x10ffff };

typedef struct {
    MapcInput input;
    MapcScriptFocus focus;
} ScriptInput;

// Pushes what was pressed or typed, and gives the field for it. NULL for any other input.
static const char *push_input(lua_State *L, MapcInput input) {
    int32_t code = input.code;
    if (input.kind == MAPC_INPUT_BUTTON_DOWN && code > 0 && code <= MAPC_BUTTON_RIGHT) {
        lua_pushstring(L, BUTTONS[code]);
        return "button";
    }
    if (input.kind == MAPC_INPUT_TEXT && code > 0 && code <= LAST_CODE_POINT) {
        lua_pushfstring(L, "%U", (long)code);
        return "text";
    }
    if (input.kind != MAPC_INPUT_KEY_DOWN || code <= 0 || code > MAPC_KEYBOARD_F12) {
        return NULL;
    }
    if (code >= MAPC_KEYBOARD_F1) {
        lua_pushfstring(L, "f%d", (int)code - MAPC_KEYBOARD_F1 + 1);
    } else if (KEY_NAMES[code]) {
        lua_pushstring(L, KEY_NAMES[code]);
    } else {
        lua_pushfstring(L, "%c", (int)code);
    }
    return "key";
}

static void set_location(lua_State *L, const char *field, MapcPlace place) {
    if (mapc_level(program_of(L)->pack, place) == MAPC_LOCATION) {
        mapc__lua_push_place(L, place);
        lua_setfield(L, -2, field);
    }
}

static int handle_input(lua_State *L) {
    const ScriptProgram *program = program_of(L);
    const ScriptInput *given = lua_touserdata(L, 1);
    MapcScriptFocus focus = given->focus;
    push_handler(L, program->input);
    lua_newtable(L);
    const char *field = push_input(L, given->input);
    if (!field) {
        return 0;
    }
    lua_setfield(L, -2, field);
    for (int nth = 0; nth <= MAPC_KEYBOARD_ALT - MAPC_KEYBOARD_SHIFT; nth++) {
        lua_pushboolean(L, (focus.modifiers >> nth & 1) != 0);
        lua_setfield(L, -2, KEY_NAMES[MAPC_KEYBOARD_SHIFT + nth]);
    }
    set_location(L, "pointed", focus.pointed);
    set_location(L, "picked", focus.picked);
    if (focus.pool < program->schema.table_count) {
        mapc__lua_push_entity(L, focus.pool, focus.selected);
        lua_setfield(L, -2, "selected");
    }
    lua_call(L, 1, 0);
    mapc__lua_check_variables(L);
    return 0;
}

bool mapc__lua_input(ScriptProgram *program, MapcInput input, MapcScriptFocus focus,
                     MapcFault *fault) {
    mapc__lua_begin(program, PHASE_INPUT);
    return !program->input ||
           mapc__lua_call(program, handle_input, &(ScriptInput){input, focus}, fault);
}

typedef struct {
    MapcPlace location;
    MapcFacts *facts;
} Description;

static int describe(lua_State *L) {
    enum { HANDLER = 2, LIST, FACT };
    const Description *description = lua_touserdata(L, 1);
    MapcFacts *facts = description->facts;
    push_handler(L, program_of(L)->describe);
    lua_pushvalue(L, HANDLER);
    mapc__lua_push_place(L, description->location);
    lua_call(L, 1, 1);
    mapc__lua_check_variables(L);
    while (!lua_isnil(L, LIST) && facts->count < MAPC_MAX_FACTS) {
        int type = lua_istable(L, LIST) ? lua_geti(L, LIST, facts->count + 1) : LUA_TNONE;
        if (type == LUA_TNIL) {
            break;
        }
        if (type != LUA_TTABLE) {
            mapc__lua_fail_at(L, first_line(L, HANDLER),
                              "game.describe must give a list of pairs, as in {{\"people\", 12}}");
        }
        lua_geti(L, FACT, 1);
        facts->names[facts->count] = mapc_label(mapc__lua_push_text(L, -1));
        lua_geti(L, FACT, 2);
        facts->values[facts->count++] = mapc_label(mapc__lua_push_text(L, -1));
        lua_settop(L, LIST);
    }
    return 0;
}

bool mapc__lua_describe(ScriptProgram *program, MapcPlace location, MapcFacts *facts,
                        MapcFault *fault) {
    mapc__lua_begin(program, PHASE_DESCRIBE);
    return !program->describe || mapc_level(program->pack, location) != MAPC_LOCATION ||
           mapc__lua_call(program, describe, &(Description){location, facts}, fault);
}
