// Unicode's composed form, NFC.
#pragma once

#include "base/text.h"

// `text` is valid UTF-8. One that is too long for a name comes back as it is.
const char *compose(Arena *arena, Slice text);
