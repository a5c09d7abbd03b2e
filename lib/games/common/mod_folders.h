// Which folders make up a mod, on the way in and on the way out.
#pragma once

#include "games/common/mod.h"

// The mod whose map lies in one of these folders. It has other files only if that folder is named
// as the game names it.
void mod_add_source(Mod *mod, Strings map_folders);

// The folder that an export was given: the top of a mod, or its map's folder, or for EU5 in_game or
// an export that has no in_game.
void mod_add_destination(Mod *mod, const char *folder);

// Right after that: the way from that folder to the top of the mod, such as "" or "..".
static inline const char *mod_top(const Mod *mod) {
    return mod->folders.items[mod->folders.count - 1].target;
}

// The copies that an import kept.
void mod_add_kept(Mod *mod, const char *folder);

// Where an import keeps a game's files, for a table at `table`.
const char *mod_kept_folder(Arena *arena, const char *table, const Game *game);

// Where in that folder it keeps the file of that name.
const char *mod_kept_path(const Mod *mod, const char *folder, const char *name);

// The names of the copies in that folder.
Strings mod_kept_names(const Mod *mod, const char *folder);

// What else it keeps there.
#define KEPT_BASELINE "baseline.txt"
#define KEPT_PICTURE "imported.png"
