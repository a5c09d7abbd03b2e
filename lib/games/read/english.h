// A mod's English texts, from which an import takes the names of places.
#pragma once

#include "games/common/mod.h"

typedef struct {
    Table index;
    Strings texts;
} EnglishTexts;

// Of the files in that folder of the mod, and below it.
EnglishTexts english_read(Mod *mod, const char *folder);

// NULL if the mod lacks the key.
const char *english_text(const EnglishTexts *english, const char *key);
