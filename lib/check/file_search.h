// Finds the files of a game, and the rules that go with them.
#pragma once

#include "check/absent_files.h"
#include "check/rules.h"
#include "source/settings/map_file.h"
#include "source/text/decode.h"

typedef VEC(GamePath) GamePaths;

typedef struct {
    Strings paths; // files, folders and globs
    Rules rules;
    Strings own_files;  // never part of the game: the ledger, rules files, the map's sources
    bool takes_swapped; // also the files whose ids an export has swapped until the next
} FileSearch;

// Adds the map file, every file that it names and its edits to `own_files`.
void file_search_skip_map(Arena *arena, FileSearch *search, const MapFile *map);

// The files in the order of `paths`, each folder's by name, and each file once. The rules files in
// and above those folders are added to `rules`. `absent` is what would be among the files, if it
// were there.
bool file_search_run(Arena *arena, FileSearch *search, GamePaths *files, AbsentFiles *absent,
                     Diagnostics *diags);

// Whether it is a sound map file, which is then read into `map`.
bool file_search_is_map(Arena *arena, const char *path, MapFile *map);

// False for a binary file, for one that mapc wrote, and after an error.
bool file_search_read(Arena *arena, const char *path, DecodedText *file, Diagnostics *diags);
