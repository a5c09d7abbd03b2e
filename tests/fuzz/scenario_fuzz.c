#include "game_harness.h"

void fuzz_one(Arena *arena, Slice input) {
    (void)arena;
    fuzz_play((CampaignStart){.scenario = fuzz_write("input", input)});
}
