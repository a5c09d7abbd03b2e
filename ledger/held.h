// What the sources had under a location when its ground was set by hand. Each pixel stays the
// location's for as long as they still have that.
#pragma once

#include "ledger/outline.h"

// Its pixels that the sources paint alike.
typedef struct {
    const char *source; // such as "land ankara"
    Slice outline;      // in the frame of the location's own
} HeldPart;

// The largest first.
typedef struct {
    const HeldPart *items;
    uint32_t count;
} HeldParts;

bool held_equal(HeldParts a, HeldParts b);

bool held_is_sound(HeldParts held, Outline whole);

// Parts that have no pixel on the other canvas are left out.
HeldParts held_convert(Arena *arena, HeldParts held, const Frame *from, const Frame *to);
