// The files of a mod, by the names that they have within it. Each is read once, when it is asked
// for.
#pragma once

#include "base/table.h"
#include "games/common/game.h"
#include "games/common/game_file.h"
#include "os/spelling.h"

// Where the files whose names start with `prefix` are sought.
typedef struct {
    const char *prefix; // a folder within the mod, or ""
    const char *path;
    const char *target; // `path` as seen from the folder of an export, if that may write there
} ModFolder;

typedef VEC(GameFile *) GameFileList;

struct Mod {
    Arena *arena;
    const Game *game;
    Diagnostics *diags;     // for files that cannot be read
    VEC(ModFolder) folders; // the first that has a file gives it
    GameFileList files;     // all that were asked for
    Table by_name;
    Spellings *spellings;
};

// The files of the map's own folder, as the game numbers them. None is NULL.
struct GameFiles {
    GameFile *items[MAX_GAME_FILES];
};

static inline Mod mod_create(Arena *arena, const Game *game, Diagnostics *diags) {
    return (Mod){arena, game, diags, .by_name.arena = arena,
                 .spellings = spellings_create(arena, diags)};
}

// The name within the mod of a file in the map's folder.
const char *mod_map_name(const Mod *mod, const char *name);

// The path of a file or folder, whose name is matched in any case. NULL if there is none.
const char *mod_find(const Mod *mod, const char *name);

// Where an export would write that file, within its folder. NULL if it has no place there.
const char *mod_target(const Mod *mod, const char *name);

// Never NULL: a file that is missing is empty, and can be begun or added to. Outside the map's
// folder, one that is no text counts as missing, and is never written.
GameFile *mod_file(Mod *mod, const char *name);

// The same, but what is there is not read, and will be replaced. With a `path`, that is read
// instead.
GameFile *mod_file_from(Mod *mod, const char *name, const char *path);

// A file with its script parsed. The games put up with much, so a fault is only a warning, and
// `script` has what came before it.
GameFile *mod_script(Mod *mod, const char *name);

// The names of the files in a folder and below it that end so, in any case. They are sorted.
Strings mod_list(const Mod *mod, const char *folder, const char *ending);

// mod_script() of each .txt file there.
GameFileList mod_scripts(Mod *mod, const char *folder);

// game_file_apply() for all.
void mod_apply(Mod *mod);

// The name of a file in the map's folder: that which default.map gives under `field`, if there is
// such a file, and else `usual`.
const char *mod_stated_name(const Mod *mod, const GameFiles *files, const char *field,
                            const char *usual);

// Reads the files of the map's folder. A fault in one of these is an error. If they are to be
// `replaced`, they all start empty.
bool mod_read_map_files(Mod *mod, bool replaced, GameFiles *files);

// The file or folder of that name, in any case, in the first of the folders that has one, or NULL.
// A name that leads out of the folder is never found.
const char *mod_find_among(const Mod *mod, Strings folders, const char *name);
