// Every key that a map has ever had, as the events in its ledger leave them.
#pragma once

#include "ledger/event.h"
#include "ledger/history.h"

typedef struct {
    Level level;
    const char *key;
    Facts facts;
    Point birthplace;
    int64_t birth_size;
    uint32_t parent, heir;  // records, or NONE
    uint32_t born, retired; // revisions; `retired` is NONE until it is
    uint32_t line;          // of its birth
    uint32_t retired_line;
    bool born_twice; // on two branches
    uint32_t index;  // in its ledger
} Record;

typedef struct {
    History history;
    VEC(Record) records; // the older first
    Table by_key[LEVEL_COUNT];
    Table colors; // all that were ever issued or painted
    uint32_t last_id[LEVEL_COUNT];
    Quotas quotas;
    Frame frame;             // what every center and size here is measured in
    uint32_t frame_revision; // the one that last changed the canvas; NONE in an empty ledger
    Frame first_frame;
} Ledger;

// Checks the file's hashes and every invariant. `text` must outlive the ledger.
bool ledger_read(Arena *arena, const char *path, Slice text, Ledger *ledger, Diagnostics *diags);

Ledger ledger_empty(Arena *arena, const char *path);

// A state with no history, for changes_between(). No two of the records have one level and key.
const Ledger *ledger_of_records(Arena *arena, const char *path, Canvas canvas, Record *records,
                                uint32_t count);

// What one event did to a record. The pointers last only as long as the observer's call.
typedef struct {
    uint32_t revision, line, record;
    const Event *event;
    const Record *before; // NULL at its birth
    const Record *after;  // not linked yet: `parent` and `heir` are unset
} Effect;

// What to replay of a history, and how.
typedef struct {
    const uint32_t *heads; // these revisions and those before them. With none, all
    uint32_t head_count;
    const Frame *frame; // what to measure in, if not the last canvas
    void (*observe)(void *context, const Effect *effect);
    void *context;
} Replay;

bool ledger_replay(Arena *arena, const History *history, Replay replay, Ledger *ledger,
                   Diagnostics *diags);

// Replays a ledger that was read before, for an observer. The records have the same indexes.
void ledger_observe(Arena *arena, const Ledger *ledger,
                    void (*observe)(void *context, const Effect *effect), void *context);

// Records are numbered from 0, the older first.
static inline uint32_t ledger_record_count(const Ledger *ledger) {
    return ledger->records.count;
}

static inline const Record *ledger_record(const Ledger *ledger, uint32_t index) {
    return &ledger->records.items[index];
}

// NULL for NONE.
static inline const Record *record_or_null(const Ledger *ledger, uint32_t index) {
    return index == NONE ? NULL : ledger_record(ledger, index);
}

#define FOR_RECORDS(record, ledger)                        \
    for (const Record *(record) = (ledger)->records.items; \
         (record) && (record) < (ledger)->records.items + (ledger)->records.count; (record)++)

static inline Quotas ledger_quotas(const Ledger *ledger) {
    return ledger->quotas;
}

// Whether it was ever issued or painted.
static inline bool ledger_has_color(const Ledger *ledger, uint32_t color) {
    return table_get_number(&ledger->colors, color) != NONE;
}

static inline const History *ledger_history(const Ledger *ledger) {
    return &ledger->history;
}

static inline const char *ledger_path(const Ledger *ledger) {
    return ledger->history.path;
}

// What every center and size in the ledger is measured in.
static inline const Frame *ledger_frame(const Ledger *ledger) {
    return &ledger->frame;
}

static inline uint32_t ledger_last_id(const Ledger *ledger, Level level) {
    return ledger->last_id[level];
}

// The record of that key, or NONE.
static inline uint32_t ledger_find(const Ledger *ledger, Level level, const char *key) {
    return key && level < LEVEL_COUNT ? table_get(&ledger->by_key[level], slice_of(key)) : NONE;
}

// The same, or NULL.
static inline const Record *record_find(const Ledger *ledger, Level level, const char *key) {
    return record_or_null(ledger, ledger_find(ledger, level, key));
}

static inline const Record *record_parent(const Ledger *ledger, const Record *record) {
    return record_or_null(ledger, record->parent);
}

static inline bool record_is_retired(const Record *record) {
    return record->retired != NONE;
}

// Whether it is on the map: neither retired nor dormant.
static inline bool record_is_live(const Record *record) {
    return !record_is_retired(record) && !record->facts.dormant;
}

static inline bool record_is_live_location(const Record *record) {
    return record->level == LEVEL_LOCATION && record_is_live(record);
}

// How far from a retired record's center its heir may lie. Beyond four widths the ground has
// nothing to do with it. The few pixels more let a speck find the coast.
static inline int64_t heir_reach(const Record *record) {
    return 4 * floor_sqrt(record->facts.size) + 8;
}

// "live", "dormant" or "retired".
const char *record_status(const Record *record);

// Whether its center lies further from its birthplace than the place is or was wide.
bool record_has_strayed(const Record *record, Canvas canvas);

// Whether two records of one key, from two branches, are the same place as far as centers can tell.
bool records_coincide(const Record *a, const Record *b, Canvas canvas);

// The end of the chain of heirs: the record itself unless it is retired. NONE if there is none.
uint32_t ledger_final_heir(const Ledger *ledger, uint32_t record);

// The record of `level` that holds `record`, or last did. NONE if there is none.
uint32_t ledger_ancestor(const Ledger *ledger, uint32_t record, Level level);

static inline const Record *record_ancestor(const Ledger *ledger, const Record *record,
                                            Level level) {
    return record_or_null(ledger, ledger_ancestor(ledger, record->index, level));
}

// NULL if none was ever recorded.
const Quota *ledger_quota(const Ledger *ledger, const char *subject);

// The key of that level that `key` is most likely a slip for, or NULL.
const char *ledger_nearest_key(Arena *arena, const Ledger *ledger, Level level, const char *key);
