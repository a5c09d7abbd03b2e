#include "game_harness.h"

// A replay holds the save that it starts from, after the save's size.
enum { SAVE_AT = 36 };

void fuzz_one(Arena *arena, Slice input) {
    uint8_t *bytes = fuzz_copy(arena, input);
    if (input.size >= SAVE_AT) {
        uint64_t save_size;
        memcpy(&save_size, bytes + SAVE_AT - sizeof save_size, sizeof save_size);
        if (save_size <= input.size - SAVE_AT) {
            fuzz_seal(bytes + SAVE_AT, save_size);
        }
    }
    fuzz_seal(bytes, input.size);
    fuzz_play(
        (CampaignStart){.replay = fuzz_write("input", (Slice){(const char *)bytes, input.size})});
}
