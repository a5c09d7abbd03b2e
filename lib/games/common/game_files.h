// Finds and reads the files that go with a game's province picture.
#pragma once

#include "games/common/game.h"

// Reads a text file in whatever encoding, or mixture of them, it was saved.
bool game_text_read(Arena *arena, const char *path, Slice *text, Diagnostics *diags);

// The file or folder of that name, in any case, in the first of the folders that has one, or NULL.
// A name that leads out of the folder is never found.
const char *game_file_find(Arena *arena, Strings folders, const char *name);

// A file that is missing is no failure. default.map is read first, since it may rename the others.
bool game_file_read(Arena *arena, Strings folders, Side side, GameFiles *files, Diagnostics *diags);

// All that the dossier's game has and the dossier lacks.
bool game_files_read(Arena *arena, Strings folders, GameFiles *files, Diagnostics *diags);

// Where an import keeps a game's files, for a table at `table`.
const char *game_files_kept_folder(Arena *arena, const char *table, Game game);
