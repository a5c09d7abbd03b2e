// The lines that give a ledger's file its structure. Private to history.h's functions.
#pragma once

#include "ledger/history.h"

typedef struct {
    int64_t number;
    uint64_t id;
    uint64_t parents[MAX_PARENTS];
    uint32_t parent_count;
    uint32_t event_count;
} Heading;

// Returns what is wrong with the line, or NULL.
const char *heading_read(Arena *arena, Slice line, Heading *heading);
void heading_write(Text *text, const Heading *heading, const char *line_end);

// Every event starts with the first half of its revision's id. No two branches then have a line
// in common, so git cannot weave their revisions together.
const char *tag_of(Arena *arena, uint64_t id);
enum { TAG_SIZE = sizeof "{\"rev\":\"01234567\"" - 1 };

bool line_is_event(Slice line);
bool line_is_conflict_marker(Slice line);

// A revision's id is hash_parents(), taken through hash_slice() by each event without its tag.
uint64_t hash_parents(const Heading *heading);

// The line end that the file uses, which a checkout on Windows may have changed.
const char *line_end_of(Slice text);
