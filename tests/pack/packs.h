// Packs to test with, and ways to take them apart.
#pragma once

#include "pack/format.h"
#include "support/program.h"

// The frozen sample of format 1, which has something in every section but run_high.
#define SAMPLE_FOLDER TESTDATA "/formats/1"
#define SAMPLE_PACK SAMPLE_FOLDER "/map.pack"

// These fail the test unless the pack opens, and close it when the test ends.
const MapcPack *open_file(const char *path);
const MapcPack *open_bytes(Slice bytes);

MapcPathfinder *pathfinder_for(const MapcPack *pack);

// Fails the test unless opening gives that status. Returns the message.
const char *expect_refusal(Slice bytes, MapcStatus status);

// A copy of a pack's bytes, to change.
typedef struct {
    char *bytes;
    size_t size;
} Copy;

Copy copy_of(const char *path);

static inline Copy copy_of_sample(void) {
    return copy_of(SAMPLE_PACK);
}

static inline PackHeader *header_of(Copy copy) {
    return (PackHeader *)copy.bytes;
}

static inline PackEntry *directory_of(Copy copy) {
    return (PackEntry *)(header_of(copy) + 1);
}

// NULL if there is no such section.
PackEntry *entry_of(Copy copy, const char *name);

// Gives it the checksum of what it holds now.
Slice resealed(Copy copy);

// Asks every kind of question about every place, and hashes the answers. Any thread may call it.
// 0 if an answer breaks a promise that a game relies on to stay within its own arrays.
uint64_t ask_everything(const MapcPack *pack);

// In a block of just its size, so that the sanitizer sees any read outside it.
Copy exact_copy(Copy copy);

// Reseals a copy that was damaged at that byte, and returns whether it opened.
bool expect_refused_or_safe(Copy copy, size_t at);

// The same, for several changes of each byte in turn.
void change_each_byte(Copy sound);
