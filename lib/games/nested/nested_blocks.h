// The blocks of a hierarchy in which each place stands within its parent.
#pragma once

#include "games/common/mod.h"

typedef struct {
    GameFile *file;
    const ScriptEntry *entry;
    Level level;
    uint32_t parent; // the block around it, or NONE
} NestedBlock;

typedef VEC(NestedBlock) NestedBlocks;

// The level of a block within one of `outer`, which is LEVEL_COUNT at the top of a file. Anything
// but a lower one means that it is no place.
typedef Level BlockLevel(const ScriptEntry *block, Level outer);

// In the order in which they begin.
NestedBlocks nested_blocks(Arena *arena, GameFileList files, BlockLevel *level_of);

// The block as whole lines for another place, with the comments above and beside it.
const char *block_copy(const GameFile *file, const ScriptEntry *block);

// Takes out what block_copy() gives.
void block_cut(GameFile *file, const ScriptEntry *block);

// The same, but the comments above it stay.
void block_remove(GameFile *file, const ScriptEntry *block);

// An @constant holds only in its file. This puts in the values of those that `to` has otherwise.
const char *block_carry(const char *lines, const GameFile *from, const GameFile *to,
                        Diagnostics *diags);
