#include "os/memo.h"

#include "base/table.h"

#include <stdatomic.h>

typedef struct MemoEntry {
    struct MemoEntry *next;
    uint64_t key;
    Arena *arena; // which holds the entry too
    const void *result;
    atomic_bool used, taken;
} MemoEntry;

// A round only reads the index, and only adds to the list, so it needs no lock.
struct Memo {
    _Atomic(MemoEntry *) first;
    Arena *index_arena;
    Table index; // from keys to indexes of `known`
    VEC(MemoEntry *) known;
};

static void free_entries(void *resource) {
    Memo *memo = resource;
    for (MemoEntry *entry = memo->first, *next; entry; entry = next) {
        next = entry->next;
        arena_destroy(entry->arena);
    }
}

Memo *memo_create(Arena *arena) {
    Memo *memo = NEW(arena, Memo, 1);
    memo->index_arena = arena_child(arena);
    arena_defer(arena, free_entries, memo);
    return memo;
}

typedef struct {
    Arena *arena;
    uint64_t key;
    MemoMaker *make;
    void *context;
    MemoEntry *made;
} MemoRequest;

static void make_entry(void *context) {
    MemoRequest *request = context;
    const void *result = request->make(request->arena, request->context);
    request->made = NEW(request->arena, MemoEntry, 1);
    *request->made = (MemoEntry){NULL, request->key, request->arena, result, true, false};
}

const void *memo_get(Memo *memo, uint64_t key, Arena *arena, MemoMaker *make, void *context) {
    if (!memo) {
        return make(arena, context);
    }
    uint32_t known = table_get_number(&memo->index, key);
    if (known != NONE && !memo->known.items[known]->taken) {
        memo->known.items[known]->used = true;
        return memo->known.items[known]->result;
    }
    MemoRequest request = {arena_create(), key, make, context, NULL};
    if (!request.arena || !arena_guard(request.arena, make_entry, &request)) {
        arena_destroy(request.arena);
        arena_fail(arena);
    }
    while (!atomic_compare_exchange_weak(&memo->first, &request.made->next, request.made)) {
    }
    return request.made->result;
}

const void *memo_take(Memo *memo, uint64_t key) {
    uint32_t known = memo ? table_get_number(&memo->index, key) : NONE;
    if (known == NONE) {
        return NULL;
    }
    memo->known.items[known]->taken = true;
    return memo->known.items[known]->result;
}

void memo_end_round(Memo *memo, bool forget) {
    MemoEntry *kept = NULL;
    for (MemoEntry *entry = memo->first, *next; entry; entry = next) {
        next = entry->next;
        if (entry->taken || (forget && !entry->used)) {
            arena_destroy(entry->arena);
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
    for (MemoEntry *entry = kept; entry; entry = entry->next) {
        table_add_number(&memo->index, entry->key, memo->known.count);
        PUSH(memo->index_arena, memo->known, entry);
    }
}

void memo_clear(Memo *memo) {
    free_entries(memo);
    memo->first = NULL;
    memo_end_round(memo, true);
}
