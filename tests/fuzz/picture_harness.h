#pragma once

#include "harness.h"

// Decodes a picture, and requires that every row comes once and is covered by its runs.
void fuzz_picture(Arena *arena, Slice file);
