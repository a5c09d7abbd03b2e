#include "scripts.h"

MapcBytes bytes_of(const char *text) {
    return (MapcBytes){(uint8_t *)text, strlen(text)};
}

MapcScriptOptions small_limits(void) {
    MapcScriptOptions options = mapc_script_defaults();
    options.steps = 1000000;
    options.memory = 8 << 20;
    return options;
}

static void note_line(void *printed, const char *line) {
    text_addf(printed, "%s;", line);
}

static void release_script(void *script) {
    mapc_script_close(script);
}

Scripted *try_script(const char *text, MapcScriptOptions options) {
    Scripted *game = NEW(test_arena(), Scripted, 1);
    game->printed = (Text){.arena = test_arena()};
    text_addf(&game->printed, "%s", "");
    options.print = note_line;
    options.context = &game->printed;
    game->script =
        mapc_script_open_bytes(bytes_of(string_format(test_arena(), PRELUDE "%s", text)),
                               "test.lua", open_pack(EDITED_PACK), options, &game->fault);
    arena_defer(test_arena(), release_script, game->script);
    if (game->script) {
        mapc_script_start(game->script, 1, &game->fault);
    }
    return game;
}

Scripted *start_script(const char *text) {
    Scripted *game = try_script(text, small_limits());
    cr_assert_eq(game->fault.kind, MAPC_FAULT_NONE, "%s\n%s", game->fault.message, text);
    return game;
}

void play_ticks(Scripted *game, int count) {
    for (int i = 0; i < count; i++) {
        if (!mapc_script_tick(game->script, &game->fault)) {
            cr_assert_fail("%s", game->fault.message);
        }
    }
}

uint64_t hash_now(const Scripted *game) {
    return mapc_state_hash(mapc_sim_state(mapc_script_sim(game->script)));
}

const char *printed_by(const char *text) {
    Scripted *game = start_script(text);
    play_ticks(game, 1);
    return game->printed.bytes;
}

const char *failure_of(const char *text) {
    Scripted *game = try_script(text, small_limits());
    if (!game->fault.kind) {
        uint64_t before = hash_now(game);
        cr_assert_not(mapc_script_tick(game->script, &game->fault), "this works: %s", text);
        cr_expect_eq(hash_now(game), before, "%s", text);
        // Nothing is left behind that would make it fail otherwise, or not at all.
        MapcFault again;
        cr_assert_not(mapc_script_tick(game->script, &again), "this works twice: %s", text);
        cr_expect_str_eq(again.message, game->fault.message);
    }
    cr_expect_eq(game->fault.kind, MAPC_FAULT_INPUT, "%s", game->fault.message);
    return game->fault.message;
}
