// Paths as text, with slashes.
#pragma once

#include "base/text.h"

// The folder that holds `path`: "." for a bare name.
const char *path_folder(Arena *arena, const char *path);

// `path` as seen from outside `folder`. An absolute one stays as it is.
const char *path_join(Arena *arena, const char *folder, const char *path);

// The last name in `path`.
const char *path_name(const char *path);

// The absolute path with no link or dot in it. NULL if there is no such file, with errno set.
const char *path_real(Arena *arena, const char *path);

// What follows `folder` and a slash in `path`. NULL if it does not lie inside. Both are real paths.
const char *path_below(const char *folder, const char *path);

// How to reach `path` from `folder`. Both are real paths.
const char *path_relative(Arena *arena, const char *folder, const char *path);
