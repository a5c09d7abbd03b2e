#include "game_harness.h"

#include "base/hash.h"
#include "mapc/runtime.h"

#include <stdlib.h>

enum { SIZE_AT = 12, SMALLEST = 28, TICKS = 12 };

void fuzz_seal(uint8_t *bytes, size_t size) {
    if (size >= SMALLEST) {
        uint64_t field = size;
        memcpy(bytes + SIZE_AT, &field, sizeof field);
        field = XXH3_64bits(bytes, size - sizeof field);
        memcpy(bytes + size - sizeof field, &field, sizeof field);
    }
}

static void play(Match *match) {
    MapcFault fault;
    for (int tick = 0; tick < TICKS; tick++) {
        REQUIRE(match_tick(match, &fault));
        match_agrees(match);
    }
    MapcBytes saved;
    REQUIRE(mapc_save_bytes(match->board.state, &saved, &fault));
    MapcState *again =
        mapc_load_bytes(saved, "save", match->board.pack, &GAME_SCHEMA, NULL, &fault);
    REQUIRE(again);
    mapc_state_destroy(again);
    free(saved.data);
}

void fuzz_play(Opening opening) {
    MapcFault fault = {0};
    MapcPack *pack = mapc_open_file(SAMPLE "/map.pack", NULL, NULL);
    MapcWorkers *workers = mapc_workers_create(1);
    FILE *notes = fopen("/dev/null", "w");
    REQUIRE(pack && workers && notes);
    Match *match = match_open(pack, opening, workers, notes, &fault);
    REQUIRE(match || fault.message[0]);
    if (match) {
        play(match);
    }
    match_close(match);
    fclose(notes);
    mapc_workers_destroy(workers);
    mapc_close(pack);
}
