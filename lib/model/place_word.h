// A place as people write it: KEY, or LEVEL/KEY.
#pragma once

#include "model/levels.h"

typedef struct {
    bool has_level; // or at least a slash
    Level level;    // LEVEL_COUNT if it has none, or an unknown one
    const char *key;
} PlaceWord;

PlaceWord place_word_read(const char *word);
