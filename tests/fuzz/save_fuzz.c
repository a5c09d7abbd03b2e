#include "game_harness.h"

void fuzz_one(Arena *arena, Slice input) {
    uint8_t *bytes = fuzz_copy(arena, input);
    // One length in sixteen is left as it came, for the envelope's own checks.
    if (input.size % 16) {
        fuzz_seal(bytes, input.size);
    }
    fuzz_play(
        (CampaignStart){.load = fuzz_write("input", (Slice){(const char *)bytes, input.size})});
}
