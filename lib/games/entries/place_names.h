// The texts that a game shows for the places that an export adds.
#pragma once

#include "games/entries/localisation.h"
#include "games/entries/new_rows.h"

typedef struct {
    const char *prefix; // before a location's word
    const char **words; // by row, if not its own word. NULL for one that has no text
    bool is_optional;   // a location gets one only by a name of its own, or by a split
    bool only_land;
    bool follows_renaming; // of the mod's older locations
} NameKeys;

// A new location gets its own name, or else the texts of what it was split from. A name that it is
// given later replaces what an export wrote.
void name_locations(const NewRows *added, Localisation *names, NameKeys keys);

// Names the new places of a level, which are blocks in the file that default.map has as `field`.
void name_groups(Localisation *names, Level level, const char *field);
