// A mod's hierarchy of nested blocks, which is to follow the map. games/write/groups.h settles each
// level, and the blocks then move whole.
#pragma once

#include "games/nested/nested_blocks.h"
#include "games/write/groups.h"

typedef struct Nesting Nesting;

typedef struct {
    const char *titles[LEVEL_COUNT];   // what the game calls a place of each level
    const char *prefixes[LEVEL_COUNT]; // with which their names must begin, or all NULL
    BlockLevel *level_of;
    // By block, the row of each location, or NONE. NULL if locations are bare words.
    uint32_t *(*find_rows)(const GameTable *table, NestedBlocks blocks);
    // The lines with which the block of a new row or group begins. May be NULL.
    void (*add_fields)(const Nesting *nesting, Level level, uint32_t index, Text *lines);
    Level needed; // up to here, each place must have a parent
    bool only_land, keeps_sea_apart;
    const char *topic;     // of the localisation
    const char *adjective; // the ending of a group's second key there, or NULL
} NestingForm;

// A row or a group, as a block.
typedef struct {
    const char *before, *after; // its name. NULL while it has no block
} BlockName;

struct Nesting {
    // Given:
    GameExport *job;
    const NestingForm *form;
    GameFileList files; // the first takes a new block that has no other place
    Level top;
    bool is_whole;                 // the files are to get all of the map, with what mapc made up
    const bool *has_modders_block; // by row: in other files than these. May be NULL
    // Found:
    ExportTree tree;
    NestedBlocks blocks; // as they were
    uint32_t *indexes;   // by block: its row or its group
    GroupLevel levels[LEVEL_COUNT];
    BlockName *names[LEVEL_COUNT]; // by row or by first group
};

// Applies its edits, and localises the names that it gives.
void nesting_write(Nesting *nesting);

// For a mod that takes the hierarchy from the game: says if that would have to change.
void nesting_tell_inherited(const GameExport *job, const NestingForm *form, const char *name);

// The place of a row or a group, or NONE.
uint32_t nesting_place(const Nesting *nesting, Level level, uint32_t index);
