// A ledger's file as a graph of revisions: reading it, checking its hashes, and adding to it.
#pragma once

#include "base/diag.h"
#include "base/table.h"

enum { LEDGER_FORMAT = 1, MAX_PARENTS = 2 };

typedef struct {
    uint64_t id;
    uint32_t parents[MAX_PARENTS]; // earlier revisions
    uint32_t parent_count;
    uint32_t depth; // the length of the longest way back to the first revision
    uint32_t event_count;
    uint32_t line; // of its heading
    Slice events;  // their lines, as they stand in the file
} Revision;

typedef struct {
    const char *path;
    Slice text;
    VEC(Revision) revisions; // in the file's order: people number them from 1
    Table by_id;
    Indexes heads; // the revisions that no other follows, rising
} History;

// Several heads are no fault here. `text` must outlive the history.
bool history_read(Arena *arena, const char *path, Slice text, History *history, Diagnostics *diags);

// The history of a ledger that does not exist yet.
History history_empty(Arena *arena, const char *path);

// The revision of that id, or NONE.
static inline uint32_t history_find(const History *history, uint64_t id) {
    return table_get_number(&history->by_id, id);
}

// For each revision, whether it is one of `heads` or comes before one.
bool *history_ancestors(Arena *arena, const History *history, const uint32_t *heads,
                        uint32_t count);

// The revisions of `history` that `other` has too, and those that it lacks. Both rise.
Indexes history_shared(Arena *arena, const History *history, const History *other);
Indexes history_unshared(Arena *arena, const History *history, const History *other);

// The text of `history` with one more revision. `events` is what event_write() gave.
Slice history_append(Arena *arena, const History *history, const uint32_t *parents,
                     uint32_t parent_count, Slice events);

// The text of `history` with those revisions of `other` that it lacks.
Slice history_union(Arena *arena, const History *history, const History *other);

// Sorts out what git leaves of two ledgers, with conflict markers or by merge=union: each revision
// once, whole, and after its parents. Any other text comes back as it is.
Slice history_regroup(Arena *arena, Slice text);

// Cuts the next line that is not blank off `rest`, and counts the lines in `number`.
bool history_next_line(Slice *rest, Slice *line, uint32_t *number);

// Reports a fault in the file, and what to do.
void history_damage(Diagnostics *diags, Where where, const char *fault);

// Reports that two branches' revisions are not joined yet, and what to do.
void history_unmerged(Diagnostics *diags, Where where, const char *sign);

const char *revision_id_text(Arena *arena, uint64_t id);

static inline const char *history_id_text(Arena *arena, const History *history, uint32_t revision) {
    return revision_id_text(arena, history->revisions.items[revision].id);
}
