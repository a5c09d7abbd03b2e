#include "picture_harness.h"

void fuzz_one(Arena *arena, Slice input) {
    fuzz_picture(arena, input);
}
