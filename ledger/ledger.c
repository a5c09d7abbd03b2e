#include "ledger/state.h"

#include "base/sort.h"

Ledger *ledger_empty(Arena *arena, const char *path) {
    Ledger *ledger = NEW(arena, Ledger, 1);
    *ledger = (Ledger){history_empty(arena, path), .colors = {.arena = arena},
                       .quota_of = {.arena = arena}, .frame_revision = NONE};
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        ledger->by_key[level].arena = arena;
    }
    return ledger;
}

Ledger *ledger_of_records(Arena *arena, const char *path, Canvas canvas, Records records) {
    Ledger *ledger = ledger_empty(arena, path);
    ledger->frame = frame_first(canvas);
    ledger->records = records;
    for (uint32_t i = 0; i < records.count; i++) {
        Record *record = &records.items[i];
        record->index = table_add(&ledger->by_key[record->level], slice_of(record->key), i);
        ledger->last_id[record->level] = MAX(ledger->last_id[record->level], record->facts.id);
    }
    return ledger;
}

Ledger *ledger_read(Arena *arena, const char *path, Slice text, Diagnostics *diags) {
    History history;
    if (!history_read(arena, path, text, &history, diags)) {
        return NULL;
    }
    if (history.heads.count > 1) {
        const Revision *revisions = history.revisions.items;
        history_unmerged(diags, (Where){path, revisions[history.heads.items[1]].line, 0},
                         string_format(arena, "this one does not follow the one at line %u",
                                       revisions[history.heads.items[0]].line));
        return NULL;
    }
    return ledger_replay(arena, &history, (Replay){0}, diags);
}

void ledger_observe(Arena *arena, const Ledger *ledger,
                    void (*observe)(void *context, const Effect *effect), void *context) {
    Diagnostics none = {.arena = arena};
    Replay replay = {.frame = &ledger->frame, .observe = observe, .context = context};
    ledger_replay(arena, &ledger->history, replay, &none);
}

uint32_t ledger_record_count(const Ledger *ledger) {
    return ledger->records.count;
}

const Record *ledger_record(const Ledger *ledger, uint32_t index) {
    return &ledger->records.items[index];
}

const Record *record_or_null(const Ledger *ledger, uint32_t index) {
    return index < ledger->records.count ? &ledger->records.items[index] : NULL;
}

HandLinks ledger_links(const Ledger *ledger) {
    return ledger->links;
}

AppliedEdits ledger_edits(const Ledger *ledger) {
    return ledger->edits;
}

Indexes ledger_by_key(Arena *arena, const Ledger *ledger, Level level, bool live) {
    Strings keys = {0};
    Indexes records = {0};
    FOR_EACH (record, ledger->records) {
        if (record->level == level && record_is_live(record) == live) {
            PUSH(arena, keys, record->key);
            PUSH(arena, records, record->index);
        }
    }
    uint32_t *order = sort_by_string(arena, keys.items, keys.count);
    for (uint32_t i = 0; i < keys.count; i++) {
        order[i] = records.items[order[i]];
    }
    return (Indexes){order, keys.count, keys.count};
}

Quotas ledger_quotas(const Ledger *ledger) {
    return ledger->quotas;
}

const History *ledger_history(const Ledger *ledger) {
    return &ledger->history;
}

uint32_t ledger_last_id(const Ledger *ledger, Level level) {
    return ledger->last_id[level];
}

bool ledger_has_color(const Ledger *ledger, uint32_t color) {
    return table_get_number(&ledger->colors, color) != NONE;
}

bool ledger_has_outlines(const Ledger *ledger) {
    return ledger->has_outlines;
}

const Frame *ledger_frame(const Ledger *ledger) {
    return &ledger->frame;
}

const Frame *ledger_first_frame(const Ledger *ledger) {
    return ledger->frame_revision == NONE ? NULL : ledger->frames.items[0];
}

Frames ledger_frames(const Ledger *ledger) {
    return ledger->frames;
}

const Frame *ledger_last_frame(const Ledger *ledger) {
    return &ledger->last_frame;
}

uint32_t ledger_find(const Ledger *ledger, Level level, const char *key) {
    return key && level < LEVEL_COUNT ? table_get(&ledger->by_key[level], slice_of(key)) : NONE;
}

const char *record_status(const Record *record) {
    return record_is_retired(record) ? "retired" : record->facts.dormant ? "dormant" : "live";
}

// Further apart than a place of that size is wide. A few pixels are never far.
static bool far_apart(Canvas canvas, Point a, Point b, int64_t size) {
    enum { LEAST_DISTANCE = 5 };
    return canvas_distance2(canvas, a, b) > MAX(size, LEAST_DISTANCE * LEAST_DISTANCE);
}

bool record_has_strayed(const Record *record, Canvas canvas) {
    return record_is_live(record) && record->facts.match != MATCH_NAME &&
           far_apart(canvas, record->birthplace, record->facts.center,
                     MAX(record->facts.size, record->birth_size));
}

bool records_coincide(const Record *a, const Record *b, Canvas canvas) {
    int64_t size = MAX(a->facts.size, b->facts.size);
    return kinds_alike(a->facts.kind, b->facts.kind) &&
           (!far_apart(canvas, a->birthplace, b->birthplace, size) ||
            !far_apart(canvas, a->facts.center, b->facts.center, size));
}

typedef struct {
    const Record *records;
    Kind kind;
} AlikeSearch;

static bool is_alike(const void *context, uint32_t index) {
    const AlikeSearch *search = context;
    return kinds_alike(search->records[index].facts.kind, search->kind);
}

const Record *ledger_nearest_alike(const Ledger *ledger, const Grid *centers, const Record *record,
                                   int64_t reach2) {
    AlikeSearch search = {ledger->records.items, record->facts.kind};
    return record_or_null(ledger,
                          grid_nearest(centers, record->facts.center, reach2, is_alike, &search));
}

uint32_t ledger_ancestor(const Ledger *ledger, uint32_t record, Level level) {
    while (record != NONE && ledger->records.items[record].level != level) {
        record = ledger->records.items[record].parent;
    }
    return record;
}

const Quota *ledger_quota(const Ledger *ledger, const char *subject) {
    uint32_t index = subject ? table_get(&ledger->quota_of, slice_of(subject)) : NONE;
    return index == NONE ? NULL : &ledger->quotas.items[index];
}

const char *ledger_nearest_key(Arena *arena, const Ledger *ledger, Level level, const char *key) {
    VEC(const char *) keys = {0};
    FOR_EACH (record, ledger->records) {
        if (!record_is_retired(record) && (record->level == level || level == LEVEL_COUNT)) {
            PUSH(arena, keys, record->key);
        }
    }
    return string_nearest(key, keys.items, keys.count);
}
