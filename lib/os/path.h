// Paths as text, with slashes on every system.
#pragma once

#include "base/text.h"

// A path that a user wrote into a file, which should read the same on every system.
char *path_with_slashes(Arena *arena, const char *written);

// A path from the command line, as the system's shells write them. NULL if a backslash before its
// closing quote has made it swallow the next words, as happens on Windows.
const char *path_from_argument(Arena *arena, const char *word);

// The size of the part that says where a path starts: "/", or on Windows also "C:/", "C:" and
// "//server/share/". 0 for a relative path.
size_t path_root_size(const char *path);

// Whether it starts at the top of a drive. "C:name" does not.
bool path_is_absolute(const char *path);

// The folder that holds `path`: "." for a bare name, and a root for itself.
const char *path_folder(Arena *arena, const char *path);

// `path` as seen from outside `folder`. An absolute one stays as it is.
const char *path_join(Arena *arena, const char *folder, const char *path);

// The last name in `path`.
const char *path_name(const char *path);

// The absolute path with no link or dot in it. NULL if there is no such file, with errno set.
const char *path_real(Arena *arena, const char *path);

// What follows `folder` and a slash in `path`. NULL if it does not lie inside. Both are real paths.
const char *path_below(const char *folder, const char *path);

// How to reach `path` from `folder`. Both are real paths with one root.
const char *path_relative(Arena *arena, const char *folder, const char *path);
