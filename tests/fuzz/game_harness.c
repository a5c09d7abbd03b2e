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

static void play(Campaign *campaign) {
    MapcFault fault;
    for (int tick = 0; tick < TICKS; tick++) {
        REQUIRE(campaign_tick(campaign, &fault));
        campaign_agrees(campaign);
    }
    MapcBytes saved;
    REQUIRE(mapc_save_bytes(campaign->board.state, &saved, &fault));
    MapcState *again =
        mapc_load_bytes(saved, "save", campaign->board.pack, &GAME_SCHEMA, NULL, &fault);
    REQUIRE(again);
    mapc_state_destroy(again);
    free(saved.data);
}

void fuzz_play(CampaignStart start) {
    MapcFault fault = {0};
    MapcPack *pack = mapc_open_file(SAMPLE "/map.pack", NULL, NULL);
    MapcWorkers *workers = mapc_workers_create(1);
    FILE *notes = fopen("/dev/null", "w");
    REQUIRE(pack && workers && notes);
    Campaign *campaign = campaign_open(pack, start, workers, notes, &fault);
    REQUIRE(campaign || fault.message[0]);
    if (campaign) {
        play(campaign);
    }
    campaign_close(campaign);
    fclose(notes);
    mapc_workers_destroy(workers);
    mapc_close(pack);
}
