// Looks up the values that features have for one property among those that the map file lists.
//
// Values are compared by their spelling, so 3, 3.0 and "3" are one, and so are true and "true". A
// property that is missing or blank is null.
#pragma once

#include "base/table.h"
#include "source/vectors/geojson.h"

typedef struct {
    const ValueList *list;
    Table listed; // from a spelling to the first value that has it
    Strings seen; // every spelling so far
    Table seen_index;
} ValueTally;

ValueTally value_tally_begin(Arena *scratch, const ValueList *list);

// The feature's value, or NULL if that is not listed.
const ListedValue *value_tally_add(ValueTally *tally, const Feature *feature);

// The spelling of a listed value if no feature had it, or else NULL.
const char *value_tally_unused(const ValueTally *tally, const ListedValue *value);

// The values that features had, for a message: all, or only those that are not listed.
const char *value_tally_text(const ValueTally *tally, bool only_unlisted);
