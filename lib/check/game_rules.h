// The rules files in games/, as the build embeds them.
#pragma once

#include "base/text.h"

typedef struct {
    const char *game, *text;
} GameRules;

// Ended by one with no game.
extern const GameRules GAME_RULES[];
