// A script, and after a zero byte a command for it: as a line and as a payload.
#include "harness.h"
#include "mapc/runtime.h"

enum { TICKS = 3 };

// Whether it went well. A tick that fails must change nothing.
static bool tick(MapcScript *script) {
    MapcFault fault;
    const MapcState *state = mapc_sim_state(mapc_script_sim(script));
    uint64_t before = mapc_state_hash(state);
    bool ticked = mapc_script_tick(script, &fault);
    REQUIRE(ticked || (fault.kind == MAPC_FAULT_INPUT && mapc_state_hash(state) == before));
    return ticked;
}

static void play(MapcScript *script, const MapcPack *pack, MapcBytes text, Slice command,
                 Arena *arena) {
    MapcPlace first = mapc_place(pack, MAPC_LOCATION, 0);
    MapcFacts facts;
    mapc_script_send(script, slice_copy(arena, command), NULL);
    mapc_sim_submit_payload(mapc_script_sim(script), (MapcCommand){0},
                            (MapcPayload){command.bytes, command.size}, NULL);
    for (int i = 0; i < TICKS && tick(script); i++) {
        mapc_script_input(script, (MapcInput){MAPC_INPUT_BUTTON_DOWN, MAPC_BUTTON_RIGHT, 0, 0},
                          (MapcScriptFocus){0, first, first, {0, 1}, 3}, NULL);
        mapc_script_describe(script, first, &facts, NULL);
    }
    uint64_t before = mapc_state_hash(mapc_sim_state(mapc_script_sim(script)));
    mapc_script_replace(script, text, NULL);
    REQUIRE(mapc_state_hash(mapc_sim_state(mapc_script_sim(script))) == before);
}

void fuzz_one(Arena *arena, Slice input) {
    const char *zero = input.size ? memchr(input.bytes, 0, input.size) : NULL;
    MapcBytes text = {fuzz_copy(arena, input), zero ? (size_t)(zero - input.bytes) : input.size};
    Slice command = zero ? (Slice){zero + 1, input.size - text.size - 1} : slice_of("");
    MapcScriptOptions options = mapc_script_defaults();
    options.steps = 100000;
    options.memory = 4 << 20;
    MapcFault fault = {0};
    MapcPack *pack = mapc_open_file(SAMPLE "-edits/map.pack", NULL, NULL);
    REQUIRE(pack);
    MapcScript *script = mapc_script_open_bytes(text, "input", pack, options, &fault);
    if (script && mapc_script_start(script, 0, &fault)) {
        play(script, pack, text, command, arena);
    } else {
        REQUIRE(fault.kind == MAPC_FAULT_INPUT && strncmp(fault.message, "input:", 6) == 0);
    }
    mapc_script_close(script);
    mapc_close(pack);
}
