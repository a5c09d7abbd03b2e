// The steps of view_write().
#pragma once

#include "model/map_file.h"
#include "output/packing/stored.h"
#include "project/files/file_ref.h"

typedef struct {
    FileRef ref;
    StoredMap map;
    uint32_t ahead; // the revisions of an older ledger that were left out
} ViewedBuild;

// The map file of that name, or else the map.json that the build lies beside or a little below.
// With no such file, `map` has the defaults and no path.
bool view_find_map_file(Arena *arena, const char *name, const FileRef *build, MapFile *map,
                        Diagnostics *diags);

// What the page calls a build. The page goes to others, so this is no path of this machine.
const char *view_short_name(Arena *arena, const FileRef *build);

// The same, but the map's own outputs and ledger are called after its folder.
const char *view_title(Arena *arena, const FileRef *build, const MapFile *map);

// As in mapc diff, a ledger in git counts only up to where the newer build's branch left it.
bool view_rewind_to_fork(Arena *arena, const StoredMap *newer, ViewedBuild *older,
                         Diagnostics *diags);

// `older` may be NULL, here and below.
void view_warn(const ViewedBuild *newer, const ViewedBuild *older, Diagnostics *diags);

// Whoever opens the page may never see the terminal, so these repeat the warnings. They also tell
// what a ledger leaves out.
Strings view_notices(Arena *arena, const ViewedBuild *newer, const ViewedBuild *older);
