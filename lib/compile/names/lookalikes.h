// Tells whether a new word would be mistaken for a name that the map has.
#pragma once

#include "base/grid.h"
#include "base/table.h"

typedef struct {
    Table spellings; // of each slug: its hash, and those with one letter left out
    Indexes uses;    // by spelling: how many slugs have it
    Grid places;     // with the endings of their slugs
} Lookalikes;

enum { MOST_RHYMES = 8 };

// The endings of the names nearest to a point.
typedef struct {
    uint32_t endings[MOST_RHYMES];
    uint32_t count;
} Rhymes;

// `expected` only affects speed.
Lookalikes lookalikes_create(Arena *arena, Canvas canvas, uint32_t expected);

void lookalikes_add(Lookalikes *known, const char *slug, Point point);

// Undoes lookalikes_add(). It does nothing if no such slug was added at that point.
void lookalikes_remove(Lookalikes *known, const char *slug, Point point);

Lookalikes lookalikes_copy(Arena *arena, const Lookalikes *known);

Rhymes rhymes_near(const Lookalikes *known, Point point);

// Whether the slug ends as one of those does.
bool rhymes_with(const Rhymes *rhymes, const char *slug);

// Whether a letter that is added, dropped or changed may turn the slug into a known one.
bool looks_alike(const Lookalikes *known, const char *slug);
