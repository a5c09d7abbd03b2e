// Makes up keys, colors and ids that a ledger has never held.
//
// Keys and colors come from a hash of the place and not from a counter, so that two branches
// seldom issue the same one.
#pragma once

#include "ledger/ledger.h"
#include "model/id_range.h"

typedef struct {
    Arena *arena;
    const Ledger *ledger;
    Table keys[LEVEL_COUNT]; // taken since the ledger was read
    Table colors;
    uint32_t last_id[LEVEL_COUNT];
    IdRanges reserved_ids; // which no location gets, in rising order
} Issuer;

// A hand-painted location as its table has it, whether it is painted or not.
typedef struct {
    uint32_t color;
    uint32_t id;     // or 0
    const char *key; // or NULL
    Where where;
} ReservedRow;

// What a map's sources hold, or keep for later.
typedef struct {
    VEC(ReservedRow) rows;
    Strings keys[LEVEL_COUNT]; // with those of the rows
    IdRanges ids;
} Reserved;

Issuer issuer_create(Arena *arena, const Ledger *ledger);

Issuer issuer_copy(Arena *arena, const Issuer *issuer);

// None of these is made up from now on.
void issuer_reserve(Issuer *issuer, const Reserved *reserved);

// Whether it is not in use, and never was.
bool key_is_free(const Issuer *issuer, Level level, const char *key);

// Takes exactly this key. False if it is or was in use.
bool issue_exact_key(Issuer *issuer, Level level, const char *key);

// The stem with a suffix. Without a stem, the name of the kind with a longer suffix.
const char *issue_key(Issuer *issuer, Level level, const char *stem, Kind kind, Point birthplace);

// Never black. Water comes out blue and impassable ground grey, so that the picture can be read.
uint32_t issue_color(Issuer *issuer, Kind kind, Point birthplace);

uint32_t issue_id(Issuer *issuer, Level level);
