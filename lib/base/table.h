// Hash tables from strings or numbers to indexes. They cannot be walked, so their order never
// shows.
#pragma once

#include "base/text.h"

// Start one as `(Table){.arena = arena}`, and use it for strings or for numbers, not both.
typedef struct {
    Arena *arena;
    struct TableSlot *slots;
    uint32_t count, capacity;
} Table;

// An empty one that takes `count` keys without growing.
Table table_with_room(Arena *arena, size_t count);

Table table_copy(Arena *arena, const Table *table);

// The index stored under `key`, or NONE.
uint32_t table_get(const Table *table, Slice key);
uint32_t table_get_number(const Table *table, uint64_t key);

// Stores `index` unless the key is taken, and returns what is now stored under the key.
// The key's bytes are not copied.
uint32_t table_add(Table *table, Slice key, uint32_t index);
uint32_t table_add_number(Table *table, uint64_t key, uint32_t index);

// For a table that is a set, whose keys get rising indexes. False if the key was there.
bool table_claim(Table *table, Slice key);
bool table_claim_number(Table *table, uint64_t key);
