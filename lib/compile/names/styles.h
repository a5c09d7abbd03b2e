// The built-in ways for names to sound.
#pragma once

#include "compile/names/words.h"
#include "model/frame.h"
#include "model/gazetteer_source.h"

// A start and an end of that style, with `middles` syllables between them.
const char *style_word(Arena *arena, NameStyle style, uint32_t middles, Dice *dice);

// The map is laid out in zones of one style each, which mingle along their edges. The zones stay
// with the ground when the canvas changes.
NameStyle style_at(const Frame *frame, int64_t seed, Point point);
