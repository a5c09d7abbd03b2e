#include "os/memo.h"

#include "base/table.h"

#include <stdatomic.h>
#include <stdlib.h>

typedef struct Entry {
    struct Entry *next;
    uint64_t key;
    Arena *arena;
    const void *result;
    atomic_bool used;
} Entry;

// A round only reads the index, and only adds to the list, so it needs no lock.
struct Memo {
    _Atomic(Entry *) first;
    Arena *index_arena;
    Table index; // from keys to indexes of `known`
    VEC(Entry *) known;
};

static void free_entry(Entry *entry) {
    arena_destroy(entry->arena);
    free(entry);
}

static void free_entries(void *resource) {
    Memo *memo = resource;
    for (Entry *entry = memo->first, *next; entry; entry = next) {
        next = entry->next;
        free_entry(entry);
    }
}

Memo *memo_create(Arena *arena) {
    Memo *memo = NEW(arena, Memo, 1);
    memo->index_arena = arena_child(arena);
    arena_defer(arena, free_entries, memo);
    return memo;
}

typedef struct {
    Entry *entry;
    MemoMaker *make;
    void *context;
} Order;

static void fill_order(void *context) {
    Order *order = context;
    order->entry->result = order->make(order->entry->arena, order->context);
}

const void *memo_get(Memo *memo, uint64_t key, Arena *arena, MemoMaker *make, void *context) {
    if (!memo) {
        return make(arena, context);
    }
    uint32_t known = table_get_number(&memo->index, key);
    if (known != NONE) {
        memo->known.items[known]->used = true;
        return memo->known.items[known]->result;
    }
    Entry *entry = malloc(sizeof *entry);
    if (!entry) {
        arena_fail(arena);
    }
    *entry = (Entry){memo->first, key, arena_create(), NULL, true};
    while (!atomic_compare_exchange_weak(&memo->first, &entry->next, entry)) {
    }
    if (!entry->arena || !arena_guard(entry->arena, fill_order, &(Order){entry, make, context})) {
        arena_fail(arena);
    }
    return entry->result;
}

void memo_end_round(Memo *memo, bool forget) {
    Entry *kept = NULL;
    for (Entry *entry = memo->first, *next; entry; entry = next) {
        next = entry->next;
        if (forget && !entry->used) {
            free_entry(entry);
        } else {
            entry->used = false;
            entry->next = kept;
            kept = entry;
        }
    }
    memo->first = kept;
    arena_reset(memo->index_arena);
    memo->index = (Table){.arena = memo->index_arena};
    memo->known.count = memo->known.capacity = 0;
    for (Entry *entry = kept; entry; entry = entry->next) {
        table_add_number(&memo->index, entry->key, memo->known.count);
        PUSH(memo->index_arena, memo->known, entry);
    }
}
