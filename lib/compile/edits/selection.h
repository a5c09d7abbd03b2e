// The places of a line that names many.
#pragma once

#include "compile/edits/state.h"

// The levels that the first `count` places of the edit all have a key on. An unknown key does
// not count.
LevelSet selection_levels(Editor *editor, uint32_t count);

// The first `count` places of the edit, each once. None after an error.
EditedPlaces selection_find(Editor *editor, uint32_t count, LevelSet likely);

// Selected places that have one parent.
typedef struct {
    EditedPlaces places, locations; // the latter lie within them. Both go by position
    bool is_whole;                  // the parent has no other member
} Siblings;

typedef VEC(Siblings) SiblingSets;

// From the highest level down, and then by position. A place within another one is left out.
SiblingSets selection_by_parent(Editor *editor, EditedPlaces places);
