// Finds and reads the files that go with a game's province picture.
#pragma once

#include "games/common/game.h"

typedef struct {
    const char *path; // NULL if there is no such file
    Slice text;       // UTF-8
    Script script;
} GameFile;

struct GameFiles {
    GameFile items[MAX_GAME_FILES]; // as the game numbers them
};

// Reads a text file in whatever encoding, or mixture of them, it was saved.
bool game_text_read(Arena *arena, const char *path, Slice *text, Diagnostics *diags);

// The file or folder of that name, in any case, in the first of the folders that has one, or NULL.
// A name that leads out of the folder is never found.
const char *game_file_find(Arena *arena, Strings folders, const char *name);

// Reads those that `files` lacks. One that is missing is no failure.
bool game_files_read(Arena *arena, Strings folders, const Game *game, GameFiles *files,
                     Diagnostics *diags);

// Where an import keeps a game's files, for a table at `table`.
const char *game_files_kept_folder(Arena *arena, const char *table, const Game *game);
