// Every key that a map has ever had, as the events in its ledger leave them.
#pragma once

#include "base/grid.h"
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
    bool reissued;   // a merge gave it another id
    uint32_t index;  // in its ledger
} Record;

typedef VEC(Record) Records;

typedef struct Ledger Ledger;

// Checks the file's hashes and every invariant, and gives NULL if one fails. `text` must outlive
// the ledger.
Ledger *ledger_read(Arena *arena, const char *path, Slice text, Diagnostics *diags);

// The ledger with one more revision, as ledger_read() would give it. Unless the canvas changes, it
// plays only that one, so `before` must be all of its history, on its last canvas, and must outlive
// the result.
Ledger *ledger_append(Arena *arena, const Ledger *before, Slice events, Diagnostics *diags);

Ledger *ledger_empty(Arena *arena, const char *path);

// Records that no history holds. It takes them over and numbers them. No two have one level and
// key.
Ledger *ledger_of_records(Arena *arena, const char *path, Canvas canvas, Records records);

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
    bool overrules;     // as if a merge of the heads that overrules came next
    const Frame *frame; // what to measure in, if not the last canvas
    void (*observe)(void *context, const Effect *effect);
    void *context;
} Replay;

// NULL after a fault.
Ledger *ledger_replay(Arena *arena, const History *history, Replay replay, Diagnostics *diags);

// Replays a ledger that was read before, for an observer. The records have the same indexes.
void ledger_observe(Arena *arena, const Ledger *ledger,
                    void (*observe)(void *context, const Effect *effect), void *context);

// Records are numbered from 0, the older first.
uint32_t ledger_record_count(const Ledger *ledger);
const Record *ledger_record(const Ledger *ledger, uint32_t index);

// NULL for NONE, and past the last.
const Record *record_or_null(const Ledger *ledger, uint32_t index);

#define FOR_RECORDS(record, ledger)                                                             \
    for (const Record *(record) = record_or_null(ledger, 0),                                    \
                      *record##_end = (record) ? (record) + ledger_record_count(ledger) : NULL; \
         (record) != record##_end; (record)++)

// The live records of a level, or else all the others, in the order of their keys.
Indexes ledger_by_key(Arena *arena, const Ledger *ledger, Level level, bool live);

Quotas ledger_quotas(const Ledger *ledger);

// Each that was ever set, the older first. Their ends may have retired since.
HandLinks ledger_links(const Ledger *ledger);

// One that two branches applied stands twice.
AppliedEdits ledger_edits(const Ledger *ledger);

const History *ledger_history(const Ledger *ledger);
uint32_t ledger_last_id(const Ledger *ledger, Level level);

// Whether it was ever issued or painted.
bool ledger_has_color(const Ledger *ledger, uint32_t color);

// Whether it was begun with outlines or upgraded, on any of its branches. After a merge, some live
// locations may lack one until the next build.
bool ledger_has_outlines(const Ledger *ledger);

// What every center and size in the ledger is measured in.
const Frame *ledger_frame(const Ledger *ledger);

// The frame of the first revision, or NULL if there is none.
const Frame *ledger_first_frame(const Ledger *ledger);

// The frame of the last revision, whichever one the ledger was replayed in.
const Frame *ledger_last_frame(const Ledger *ledger);

// Each that a revision states, on any branch.
typedef VEC(const Frame *) Frames;
Frames ledger_frames(const Ledger *ledger);

static inline const char *ledger_path(const Ledger *ledger) {
    return ledger_history(ledger)->path;
}

// The record of that key, or NONE.
uint32_t ledger_find(const Ledger *ledger, Level level, const char *key);

// The same, or NULL.
static inline const Record *record_find(const Ledger *ledger, Level level, const char *key) {
    return record_or_null(ledger, ledger_find(ledger, level, key));
}

// The record of the same level and key as one of another ledger, or NULL. That is quick where one
// ledger was appended to the other.
static inline const Record *record_twin(const Ledger *ledger, const Record *other) {
    const Record *likely =
        other->index < ledger_record_count(ledger) ? ledger_record(ledger, other->index) : NULL;
    return likely && likely->key == other->key && likely->level == other->level
               ? likely
               : record_find(ledger, other->level, other->key);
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

#define REASON_REKEYED "rekeyed"
#define REASON_PAINTED_OVER "painted over"

// Whether it retired only to go on under another key. Its heir then has its id and its color.
static inline bool record_is_rekeyed(const Record *record) {
    return record_is_retired(record) && string_equal(record->facts.reason, REASON_REKEYED);
}

// The record under which the place goes on: itself, unless it was rekeyed. NULL for NULL.
const Record *record_rekeyed_to(const Ledger *ledger, const Record *record);

// The same past every retirement by hand. It is NULL if one of those had no heir.
const Record *record_edited_to(const Ledger *ledger, const Record *record);

// Whether its origin is the same place, under an earlier key.
bool record_has_key_by_rekey(const Ledger *ledger, const Record *record);

// The record of the key that a place had just before this one, or NULL if this is its first.
const Record *record_before_rekey(const Ledger *ledger, const Record *record);

// The record of its first key, which may be this one.
const Record *record_before_rekeys(const Ledger *ledger, const Record *record);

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

// Of the records in `centers`, the nearest that is ground or water like `record`, or NULL.
const Record *ledger_nearest_alike(const Ledger *ledger, const Grid *centers, const Record *record,
                                   int64_t reach2);

// The end of the chain of heirs: the record itself unless it is retired. NONE if there is none.
uint32_t ledger_final_heir(const Ledger *ledger, uint32_t record);

// The key at the end of a retired record's chain of heirs, or NULL.
const char *record_last_heir(const Ledger *ledger, const Record *record);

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
