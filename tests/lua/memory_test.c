// From one allocation on, all fail. Lua would get over a single one by collecting its garbage.
#include "runtime/failing_allocator.h"
#include "scripts.h"

SUITE(memory);

#define TEXT                                                                      \
    PRELUDE "local t = {a = {1}} game.command('c', {'text'}, function(word) "     \
            "game.emit('e', word .. t.a[1]) end) game.event('e', function(word) " \
            "world.word = word end) -- ^"

static bool play_through(const MapcPack *pack, MapcFault *fault) {
    MapcScript *script = mapc_script_open_bytes(bytes_of(TEXT), "x", pack, small_limits(), fault);
    bool played = script && mapc_script_start(script, 0, fault) &&
                  mapc_script_send(script, "c word", fault) &&
                  mapc_script_replace(script, bytes_of(TEXT), fault) &&
                  mapc_script_tick(script, fault);
    mapc_script_close(script);
    return played;
}

Test(memory, a_lack_of_it_is_the_systems_fault) {
    const MapcPack *pack = open_pack(EDITED_PACK);
    for (int64_t nth = 1;; nth++) {
        MapcFault fault = {0};
        fail_allocations(nth, INT64_MAX);
        bool played = play_through(pack, &fault);
        if (!stop_failing_allocations() || played) {
            cr_assert(played && nth > 500);
            return;
        }
        if (fault.kind != MAPC_FAULT_SYSTEM) {
            cr_assert_fail("allocation %d: %s", (int)nth, fault.message);
        }
    }
}
