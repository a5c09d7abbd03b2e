// Follows the braces, strings and `#` comments of a script, however sloppy it is.
#pragma once

#include "check/lexing.h"

typedef struct {
    uint32_t number;  // from 1, or 0 for the top of the file
    size_t path_size; // of the path up to and with its name
} OpenBlock;

typedef struct {
    Arena *arena;
    Slice text;
    Slice code; // the text, with blanks for its comments
    size_t at;
    bool in_string;
    bool lacks_brace;
    uint32_t opened;
    VEC(OpenBlock) open; // the first is the top of the file
    Text path;
} BlockReader;

BlockReader block_reader(Arena *arena, Slice text);

// Moves forward to a word that is in no comment.
void block_reader_move(BlockReader *reader, size_t start, size_t end);

// The names of the open blocks in lower case, less the `outward` innermost: "/state/history/".
Slice block_reader_path(const BlockReader *reader, uint32_t outward);
