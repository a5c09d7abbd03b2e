// The rows that explain a picture's colors, whatever form they were read from.
#pragma once

#include "base/table.h"
#include "games/game.h"
#include "model/surface.h"

// The columns that the compiler ignores and an export writes back.
typedef enum {
    KEPT_TERRAIN,
    KEPT_COASTAL,  // only where the game's file disagrees with the picture
    KEPT_PROVINCE, // these three: where the game lists it, if our hierarchy cannot
    KEPT_AREA,
    KEPT_CONTINENT,
    KEPT_COUNT,
} KeptColumn;

// As KEPT_CONTINENT: the game lists it in none.
#define LISTED_NOWHERE "-"

typedef struct {
    SourceRow source;
    const char *kept[KEPT_COUNT]; // or NULL
    const char **others;          // by other column, or NULL
    int64_t pixels;
} Listed;

typedef struct {
    Arena *arena;
    Game game;
    VEC(Listed) rows;
    Strings other_columns;
    Table by_id, by_word; // as listing_index() left them
} Listing;

static inline Listed listed_at(Where where) {
    return (Listed){.source = {.kind = KIND_LAND, .where = where, .is_location = true}};
}

void listing_index(Listing *listing);

// The row that a game's file means by a word: an id or, in EU5, a name. Else NONE.
uint32_t listing_find(const Listing *listing, const char *word);

// The rows in a block of words, or in a RANGE. Words that name none are reported to `unknown`,
// unless that is NULL.
Indexes listing_members(const Listing *listing, const ScriptEntry *block, Diagnostics *unknown);
