// A hierarchy in which each level is a file, whose blocks are the groups.
#pragma once

#include "games/common/game_table.h"

typedef struct {
    const GameFile *file;
    const char *list_name; // of the block within a group that has its members, or NULL for none
    const char *flag;      // a word among them that is no member, or NULL
} GroupFile;

// Names the rows' parents. The files are those of the areas and the levels above, in order.
void read_group_files(GameTable *table, const GroupFile *files, size_t count, Diagnostics *diags);
