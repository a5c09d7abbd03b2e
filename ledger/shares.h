// Where a new place's ground came from, or where a retired one's went.
#pragma once

#include "base/text.h"

// Ground passes only to ground, and water to water: what was flooded or drained is in no share.
typedef struct {
    const char *key; // of the same level
    int64_t pixels;
    int64_t whole; // of one that gave ground to a new place: all the pixels that it had. Else 0
} Share;

// The largest first, then by key. No key stands twice.
typedef struct {
    const Share *items;
    uint32_t count;
} Shares;

// Adds up the `pixels` of the parts that have one key.
Shares shares_sum(Arena *arena, const Share *parts, uint32_t count);

bool shares_equal(Shares a, Shares b);

// Parts of the shares of many places. All zeroes is none.
typedef struct {
    VEC(Share) parts;
    Indexes holders; // of each part: the place whose share it is
} HeldShares;

void held_shares_add(Arena *arena, HeldShares *held, uint32_t holder, Share part);

// The shares of each of `count` holders.
Shares *held_shares_sum(Arena *arena, const HeldShares *held, uint32_t count);
