// Gives every place its key, id and color: its record's, or new ones.
#pragma once

#include "compile/claims/claims.h"
#include "compile/hierarchy/matched_map.h"
#include "compile/names/inventor.h"

typedef struct {
    const char *key;
    Facts facts;      // all of them, as the ledger is to have them
    const char *name; // that it shows
} KeyedPlace;

// A place that an edit has taken off the map.
typedef struct {
    Level level;
    const char *key;
    const Record *record; // NULL if the same build issued its key
    Facts facts;          // as it left, dormant or with those of its retirement
} RemovedPlace;

typedef struct {
    MatchedMap map;
    KeyedPlace *places[LEVEL_COUNT]; // one for each of the map's
    Issuer issuer;                   // knows all that is taken now
    VEC(RemovedPlace) removed;
    Inventor *inventor; // NULL unless the map file has names invented
} KeyedMap;

// The keys last as long as `arena`, and the rest as long as `scratch`. No new key, id or color is
// one that the sources have, painted or not. Reports a color that two locations would share.
KeyedMap keys_issue(Arena *arena, Arena *scratch, const CompileInput *input,
                    const PaintedMatch *painted, const Claims *claims, const MatchedMap *map,
                    Diagnostics *diags);

// A copy for edits to change. It shares the places with `keyed`, which must outlast it.
KeyedMap keyed_map_copy(Arena *arena, Arena *scratch, const KeyedMap *keyed);
