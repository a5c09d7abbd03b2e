// The body of a POST.
#pragma once

#include "project/session/session.h"

// Fills in `request`, whose action is set. Returns what is wrong with the JSON, or NULL.
const char *request_read(Arena *arena, Slice body, SessionRequest *request);

// Whether a page may ask for these words: they stay on one line, and name no file.
bool request_check_words(EditWords words, Diagnostics *diags);
