// The TrueType font that is compiled in.
#pragma once

#include <stdbool.h>
#include <stdint.h>

extern const unsigned char FONT_FILE[];

// Hebrew, Arabic and their neighbors in Unicode, which would come out backwards and unjoined.
static inline bool font_runs_backwards(uint32_t code) {
    return (code >= 0x590 && code <= 0x8ff) || (code >= 0xfb1d && code <= 0xfefc);
}
