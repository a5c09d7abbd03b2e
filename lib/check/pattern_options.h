// What may follow a pattern's text: `--in history/states`, `--column 2` and the like.
#pragma once

#include "check/key_pattern.h"

// Where the first option starts in `source`, or its end.
const char *pattern_options_start(const char *source);

bool pattern_options_parse(Arena *arena, const char *options, Where where, KeyPattern *pattern,
                           Diagnostics *diags);

// Whether they go with each other, and with the pattern's text.
bool pattern_options_agree(const KeyPattern *pattern, Where where, Diagnostics *diags);
