#include "base/table.h"

#include "base/hash.h"

// Hashing a number loses nothing, so a number is kept as its hash and an empty string.
typedef struct TableSlot {
    uint64_t hash;
    const char *bytes; // NULL in a free slot
    uint32_t size, index;
} TableSlot;

enum { LEAST_CAPACITY = 16 };

static inline TableSlot *find_slot(const Table *table, uint64_t hash, Slice key) {
    uint32_t mask = table->capacity - 1;
    for (uint32_t at = (uint32_t)hash & mask;; at = (at + 1) & mask) {
        TableSlot *slot = &table->slots[at];
        if (!slot->bytes ||
            (slot->hash == hash && slice_equal((Slice){slot->bytes, slot->size}, key))) {
            return slot;
        }
    }
}

static void grow(Table *table) {
    Table old = *table;
    uint32_t capacity = old.capacity ? 2 * old.capacity : LEAST_CAPACITY;
    if (capacity == 0) {
        arena_fail(table->arena);
    }
    table->slots = NEW(table->arena, TableSlot, capacity);
    table->capacity = capacity;
    for (uint32_t i = 0; i < old.capacity; i++) {
        const TableSlot *slot = &old.slots[i];
        if (slot->bytes) {
            *find_slot(table, slot->hash, (Slice){slot->bytes, slot->size}) = *slot;
        }
    }
}

static bool is_full(size_t count, uint32_t capacity) {
    return count >= capacity / 4 * 3;
}

Table table_with_room(Arena *arena, size_t count) {
    uint32_t capacity = LEAST_CAPACITY;
    while (is_full(count, capacity) && capacity <= UINT32_MAX / 2) {
        capacity *= 2;
    }
    return (Table){arena, NEW(arena, TableSlot, capacity), 0, capacity};
}

static inline uint32_t get(const Table *table, uint64_t hash, Slice key) {
    const TableSlot *slot = table->count ? find_slot(table, hash, key) : NULL;
    return slot && slot->bytes ? slot->index : NONE;
}

static inline uint32_t add(Table *table, uint64_t hash, Slice key, uint32_t index) {
    if (is_full(table->count, table->capacity)) {
        grow(table);
    }
    TableSlot *slot = find_slot(table, hash, key);
    if (!slot->bytes) {
        *slot = (TableSlot){hash, key.size ? key.bytes : "", (uint32_t)key.size, index};
        table->count++;
    }
    return slot->index;
}

// SplitMix64's finalizer, which is one to one.
static uint64_t scramble(uint64_t number) {
    number = (number ^ number >> 30) * 0xbf58476d1ce4e5b9U;
    number = (number ^ number >> 27) * 0x94d049bb133111ebU;
    return number ^ number >> 31;
}

uint32_t table_get(const Table *table, Slice key) {
    return get(table, hash_slice(key, 0), key);
}

uint32_t table_get_number(const Table *table, uint64_t key) {
    return get(table, scramble(key), slice_of(""));
}

uint32_t table_add(Table *table, Slice key, uint32_t index) {
    return add(table, hash_slice(key, 0), key, index);
}

uint32_t table_add_number(Table *table, uint64_t key, uint32_t index) {
    return add(table, scramble(key), slice_of(""), index);
}

bool table_claim(Table *table, Slice key) {
    uint32_t next = table->count;
    return table_add(table, key, next) == next;
}

bool table_claim_number(Table *table, uint64_t key) {
    uint32_t next = table->count;
    return table_add_number(table, key, next) == next;
}

Table table_copy(Arena *arena, const Table *table) {
    return (Table){arena, arena_copy(arena, table->slots, table->capacity, sizeof *table->slots),
                   table->count, table->capacity};
}
