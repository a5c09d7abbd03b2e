// The file in which `paint` keeps the pixels that a picture changed. docs/correcting.md has its
// form.
#pragma once

#include "model/edit.h"

// By its name. Any other file is a picture.
bool stroke_file_is_one(const char *path);

// A name that follows from the contents, so that two branches never give one name to two strokes.
const char *stroke_file_name(Arena *arena, Slice contents);

Slice stroke_file_text(Arena *arena, const Stroke *stroke);

bool stroke_file_read(Arena *arena, const char *path, Where wanted_by, Canvas canvas,
                      Stroke *stroke, Diagnostics *diags);
