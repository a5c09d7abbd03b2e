#include "serve/serve.h"
#include "build_options.h"
#include "escape.h"
#include "os/system.h"

static const Option OPTIONS[] = {
    {"port", "N", "the port, or 0 for any; by default 8642 if that is free"},
    {"no-open", NULL, "do not open a browser"},
    PATH_AND_THREAD_OPTIONS,
    GATE_OPTIONS,
    {0},
};

enum { STEP_MILLISECONDS = 100, MOST_SHOWN_BYTES = 72 };

// A lasso can make a line of thousands of words.
static const char *abridged(Arena *arena, const char *words) {
    Slice rest = slice_of(words);
    while (rest.size && rest.bytes - words < MOST_SHOWN_BYTES) {
        utf8_next(&rest);
    }
    return string_format(arena, "%.*s%s", (int)(rest.bytes - words), words, rest.size ? "..." : "");
}

// The editor goes on when nobody reads this any more.
static void print_at_once(const Text *text) {
    stream_write(STREAM_OUT, text_slice(text));
}

static void tell_done(Arena *arena, SessionAction action, const SessionState *state) {
    Text line = {.arena = arena};
    if (action == ACTION_APPLY) {
        add_plain_line(&line, "Applied. The ledger is at revision %u.", state->revision);
    } else if (action == ACTION_UNDO && state->redo) {
        add_plain_line(&line, "Took back: %s", abridged(arena, state->redo));
    } else if (action != ACTION_UNDO && state->lines.count) {
        const DraftLine *last = &state->lines.items[state->lines.count - 1];
        add_plain_line(&line, "Drafted: %s", abridged(arena, last->words));
    }
    print_at_once(&line);
}

static void serve(Invocation *call, Server *server) {
    signal_guard_ask_first(call->signals);
    Text greeting = {.arena = call->arena};
    text_addf(&greeting,
              "%s\nOpen that address to edit the map. Ctrl-C stops, and loses no edit.\n",
              server_address(server));
    print_at_once(&greeting);
    if (terminal_is_capable(STREAM_OUT) && !option_given(call, "no-open")) {
        browser_open(server_address(server));
    }
    while (!signal_guard_is_asked(call->signals)) {
        server_step(server, STEP_MILLISECONDS);
    }
}

static void run(Invocation *call) {
    ServeOptions options = {.build = build_options_with_map(call), .on_done = tell_done};
    options.port = (int32_t)option_number(call, "port", 0, UINT16_MAX, NO_PORT_GIVEN);
    if (call->diags->failures) {
        return;
    }
    Arena *arena = arena_child(call->arena);
    Server *server = server_open(arena, &options, call->diags);
    if (server) {
        serve(call, server);
    }
    arena_destroy(arena);
}

const Command SERVE_COMMAND = {
    .name = "serve",
    .operands = "[MAP]",
    .most_operands = 1,
    .summary = "Opens a map in the browser, to correct it there.\n"
               "MAP is map.json by default. The first line of output is the editor's address,\n"
               "which only this machine can reach. The gates are for the editor's Apply.",
    .example = "mapc serve game/map.json --protect game/history",
    .options = OPTIONS,
    .run = run,
};
