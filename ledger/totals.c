#include "ledger/totals.h"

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

typedef struct {
    uint8_t *states; // by record
    uint32_t live[LEVEL_COUNT];
} LiveCounts;

static void take_turn(const TotalsJob *job, LiveCounts *counts, StateChange change) {
    uint8_t *state = &counts->states[change.record];
    if (*state != STATE_RETIRED) {
        uint32_t *live = &counts->live[job->ledger->records.items[change.record].level];
        *live = *live + (change.state == STATE_LIVE) - (*state == STATE_LIVE);
        *state = (uint8_t)change.state;
    }
}

// Goes on from the revision before where that is the only parent, and else starts over.
static void count_live(TotalsJob *job) {
    const History *history = &job->ledger->history;
    uint32_t records = job->ledger->records.count;
    Buckets changes = sort_into_buckets(job->arena, job->change_revisions.items, job->changes.count,
                                        history->revisions.count);
    LiveCounts counts = {.states = NEW(job->arena, uint8_t, records)};
    Arena *scratch = arena_child(job->arena);
    for (uint32_t i = 0; i < history->revisions.count; i++) {
        const Revision *revision = &history->revisions.items[i];
        if (revision->parent_count == 1 && revision->parents[0] == i - 1) {
            for (uint32_t t = changes.first[i]; t < changes.first[i + 1]; t++) {
                take_turn(job, &counts, job->changes.items[changes.items[t]]);
            }
        } else {
            arena_reset(scratch);
            const bool *included = history_ancestors(scratch, history, &i, 1);
            counts = (LiveCounts){.states = memset(counts.states, STATE_UNBORN, records)};
            for (uint32_t t = 0; t < job->changes.count; t++) {
                if (included[job->change_revisions.items[t]]) {
                    take_turn(job, &counts, job->changes.items[t]);
                }
            }
        }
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
