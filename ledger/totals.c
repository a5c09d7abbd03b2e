#include "ledger/totals.h"

#include "base/index_set.h"
#include "base/sort.h"
#include "ledger/state.h"

static void add_record(Count *count, const Record *record) {
    count->live += record_is_live(record);
    count->retired += record_is_retired(record);
    count->dormant += !record_is_live(record) && !record_is_retired(record);
}

typedef enum { STATE_UNBORN, STATE_LIVE, STATE_DORMANT, STATE_RETIRED } State;

// An event that brings a record onto the map, or takes it off.
typedef struct {
    uint32_t record;
    State state;
} StateChange;

typedef struct {
    Arena *arena;
    const Ledger *ledger;
    Totals totals;
    VEC(StateChange) changes;
    Indexes change_revisions;
} TotalsJob;

static void count_effect(void *context, const Effect *effect) {
    TotalsJob *job = context;
    const Event *event = effect->event;
    Turnover *turnover = &job->totals.revisions[effect->revision][event->level];
    bool merging = job->ledger->history.revisions.items[effect->revision].parent_count > 1;
    bool birth = event->type == EVENT_NEW && !(merging && effect->before);
    turnover->issued += birth;
    bool outlined = event->type == EVENT_SET && event->stated & FACT(OUTLINE) &&
                    !effect->before->facts.outline.text.size;
    turnover->outlined += outlined;
    turnover->changed +=
        event->type == EVENT_SET && (!outlined || event->stated & ~(FACTS_OF_SHAPE | FACT(TOWN)));
    turnover->retired += event->type == EVENT_RETIRE;
    if (event->type != EVENT_SET || event->stated & FACT(DORMANT)) {
        State state = event->type == EVENT_RETIRE ? STATE_RETIRED
                      : event->facts.dormant      ? STATE_DORMANT
                                                  : STATE_LIVE;
        PUSH(job->arena, job->changes, (StateChange){effect->record, state});
        PUSH(job->arena, job->change_revisions, effect->revision);
    }
    if (effect->before &&
        facts_differing(&effect->before->facts, &effect->after->facts) & (FACT(ID) | FACT(COLOR))) {
        PUSH(job->arena, job->totals.reissues,
             (Reissue){effect->revision, effect->record, effect->before->facts,
                       effect->after->facts});
    }
}

// The places that are live after one revision. Only what differs is counted again for the next.
typedef struct {
    const TotalsJob *job;
    Buckets by_revision, by_record; // the changes
    bool *is_included;              // by revision: it is that one, or comes before it
    bool *is_live;                  // by record
    uint32_t *retirements;          // likewise: how many are included
    uint32_t *played;               // by revision: no change from this one on is included in it
    uint32_t revision;
    uint32_t live[LEVEL_COUNT];
    uint64_t *marks; // by revision: the last move that reached it, and below that from which ends
} LiveCounts;

enum { BEHIND_OLD = 1, BEHIND_NEW = 2, BEHIND_BOTH = 3, END_BITS = 2 };

// The last included change holds, except that a retirement is final.
static bool is_live_now(const LiveCounts *counts, uint32_t record) {
    const TotalsJob *job = counts->job;
    Indexes own = {counts->by_record.items + counts->by_record.first[record],
                   bucket_size(counts->by_record, record), 0};
    uint32_t end = indexes_below(own, counts->played[counts->revision]);
    while (end && !counts->is_included[job->change_revisions.items[own.items[end - 1]]]) {
        end--;
    }
    return end && !counts->retirements[record] &&
           job->changes.items[own.items[end - 1]].state == STATE_LIVE;
}

static void include_revision(LiveCounts *counts, uint32_t revision, bool is_included) {
    const TotalsJob *job = counts->job;
    counts->is_included[revision] = is_included;
    for (uint32_t i = counts->by_revision.first[revision];
         i < counts->by_revision.first[revision + 1]; i++) {
        StateChange change = job->changes.items[counts->by_revision.items[i]];
        uint32_t *retirements = &counts->retirements[change.record];
        if (change.state == STATE_RETIRED) {
            *retirements = is_included ? *retirements + 1 : *retirements - 1;
        }
        bool is_live = is_live_now(counts, change.record);
        uint32_t *live = &counts->live[job->ledger->records.items[change.record].level];
        *live = *live + is_live - counts->is_live[change.record];
        counts->is_live[change.record] = is_live;
    }
}

static uint32_t ends_of(const LiveCounts *counts, uint32_t move, uint32_t revision) {
    return counts->marks[revision] >> END_BITS == move ? counts->marks[revision] & BEHIND_BOTH : 0;
}

// Goes from the revision before `next` to that one, by walking back from both until they meet.
static void move_to(LiveCounts *counts, uint32_t next) {
    const Revision *revisions = counts->job->ledger->history.revisions.items;
    uint64_t move = (uint64_t)next << END_BITS;
    counts->revision = next;
    counts->marks[next] = move | BEHIND_NEW;
    if (next) {
        counts->marks[next - 1] = move | BEHIND_OLD;
    }
    // `open` counts the revisions ahead that were reached from one end only.
    for (uint32_t at = next, open = next ? 2 : 1; open; at--) {
        uint32_t ends = ends_of(counts, next, at);
        if (ends && ends != BEHIND_BOTH) {
            include_revision(counts, at, ends == BEHIND_NEW);
            open--;
        }
        for (uint32_t i = 0; ends && i < revisions[at].parent_count; i++) {
            uint32_t parent = revisions[at].parents[i];
            uint32_t had = ends_of(counts, next, parent);
            open = open - (had && had != BEHIND_BOTH) + ((had | ends) != BEHIND_BOTH);
            counts->marks[parent] = move | had | ends;
        }
    }
}

static uint32_t *count_played(Arena *arena, const TotalsJob *job) {
    const History *history = &job->ledger->history;
    uint32_t *played = NEW(arena, uint32_t, history->revisions.count);
    for (uint32_t i = 0; i < job->changes.count; i++) {
        played[job->change_revisions.items[i]] = i + 1;
    }
    for (uint32_t i = 0; i < history->revisions.count; i++) {
        const Revision *revision = &history->revisions.items[i];
        for (uint32_t p = 0; p < revision->parent_count; p++) {
            played[i] = MAX(played[i], played[revision->parents[p]]);
        }
    }
    return played;
}

static void count_live(TotalsJob *job) {
    Arena *scratch = arena_child(job->arena);
    uint32_t revisions = job->ledger->history.revisions.count;
    uint32_t records = job->ledger->records.count;
    uint32_t *owners = NEW_RAW(scratch, uint32_t, job->changes.count);
    for (uint32_t i = 0; i < job->changes.count; i++) {
        owners[i] = job->changes.items[i].record;
    }
    LiveCounts counts = {
        job,
        sort_into_buckets(scratch, job->change_revisions.items, job->changes.count, revisions),
        sort_into_buckets(scratch, owners, job->changes.count, records),
        NEW(scratch, bool, revisions),
        NEW(scratch, bool, records),
        NEW(scratch, uint32_t, records),
        count_played(scratch, job),
        .marks = NEW(scratch, uint64_t, revisions)};
    for (uint32_t i = 0; i < revisions; i++) {
        move_to(&counts, i);
        for (Level level = 0; level < LEVEL_COUNT; level++) {
            job->totals.revisions[i][level].live = counts.live[level];
        }
    }
    arena_destroy(scratch);
}

Totals totals_of(Arena *arena, const Ledger *ledger) {
    TotalsJob job = {.arena = arena, .ledger = ledger};
    Totals *totals = &job.totals;
    totals->revisions =
        arena_alloc(arena, ledger->history.revisions.count, sizeof *totals->revisions);
    FOR_EACH (record, ledger->records) {
        add_record(&totals->levels[record->level], record);
        add_record(&totals->kinds[record->facts.kind][record->level], record);
    }
    ledger_observe(arena, ledger, count_effect, &job);
    count_live(&job);
    return *totals;
}

PlaceTotalsList totals_within(Arena *arena, const Ledger *ledger, Level level) {
    Strings keys = {0};
    FOR_EACH (record, ledger->records) {
        if (record->level == level) {
            PUSH(arena, keys, record->key);
        }
    }
    const uint32_t *order = sort_by_string(arena, keys.items, keys.count);
    uint32_t *place_of = arena_nones(arena, ledger->records.count);
    PlaceTotalsList places = {NEW(arena, PlaceTotals, keys.count), keys.count, keys.count};
    for (uint32_t i = 0; i < keys.count; i++) {
        uint32_t record = ledger_find(ledger, level, keys.items[order[i]]);
        place_of[record] = i;
        places.items[i].record = &ledger->records.items[record];
    }
    for (uint32_t i = 0; i < ledger->records.count; i++) {
        const Record *record = &ledger->records.items[i];
        uint32_t holder = record->level < level ? ledger_ancestor(ledger, i, level) : NONE;
        if (holder != NONE) {
            add_record(&places.items[place_of[holder]].levels[record->level], record);
        }
    }
    return places;
}
