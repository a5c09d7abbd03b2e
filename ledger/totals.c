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
} Turn;

typedef struct {
    Arena *arena;
    const Ledger *ledger;
    Totals totals;
    VEC(Turn) turns;
    Indexes turn_revisions;
} Counter;

static void count_effect(void *context, const Effect *effect) {
    Counter *counter = context;
    const Event *event = effect->event;
    Turnover *turnover = &counter->totals.revisions[effect->revision][event->level];
    bool merging = counter->ledger->history.revisions.items[effect->revision].parent_count > 1;
    bool birth = event->type == EVENT_NEW && !(merging && effect->before);
    turnover->issued += birth;
    turnover->changed += event->type == EVENT_SET;
    turnover->retired += event->type == EVENT_RETIRE;
    if (event->type != EVENT_SET || event->stated & FACT(DORMANT)) {
        State state = event->type == EVENT_RETIRE ? STATE_RETIRED
                      : event->facts.dormant      ? STATE_DORMANT
                                                  : STATE_LIVE;
        PUSH(counter->arena, counter->turns, (Turn){effect->record, state});
        PUSH(counter->arena, counter->turn_revisions, effect->revision);
    }
    if (effect->before &&
        facts_differing(&effect->before->facts, &effect->after->facts) & (FACT(ID) | FACT(COLOR))) {
        PUSH(counter->arena, counter->totals.reissues,
             (Reissue){effect->revision, effect->record, effect->before->facts,
                       effect->after->facts});
    }
}

typedef struct {
    uint8_t *states; // by record
    uint32_t live[LEVEL_COUNT];
} Roll;

static void take_turn(const Counter *counter, Roll *roll, Turn turn) {
    uint8_t *state = &roll->states[turn.record];
    if (*state != STATE_RETIRED) {
        uint32_t *live = &roll->live[counter->ledger->records.items[turn.record].level];
        *live = *live + (turn.state == STATE_LIVE) - (*state == STATE_LIVE);
        *state = (uint8_t)turn.state;
    }
}

// Goes on from the revision before where that is the only parent, and else starts over.
static void count_live(Counter *counter) {
    const History *history = &counter->ledger->history;
    uint32_t records = counter->ledger->records.count;
    Buckets turns = sort_into_buckets(counter->arena, counter->turn_revisions.items,
                                      counter->turns.count, history->revisions.count);
    Roll roll = {.states = NEW(counter->arena, uint8_t, records)};
    Arena *scratch = arena_child(counter->arena);
    for (uint32_t i = 0; i < history->revisions.count; i++) {
        const Revision *revision = &history->revisions.items[i];
        if (revision->parent_count == 1 && revision->parents[0] == i - 1) {
            for (uint32_t t = turns.first[i]; t < turns.first[i + 1]; t++) {
                take_turn(counter, &roll, counter->turns.items[turns.items[t]]);
            }
        } else {
            arena_reset(scratch);
            const bool *included = history_ancestors(scratch, history, &i, 1);
            roll = (Roll){.states = memset(roll.states, STATE_UNBORN, records)};
            for (uint32_t t = 0; t < counter->turns.count; t++) {
                if (included[counter->turn_revisions.items[t]]) {
                    take_turn(counter, &roll, counter->turns.items[t]);
                }
            }
        }
        for (Level level = 0; level < LEVEL_COUNT; level++) {
            counter->totals.revisions[i][level].live = roll.live[level];
        }
    }
    arena_destroy(scratch);
}

Totals totals_of(Arena *arena, const Ledger *ledger) {
    Counter counter = {.arena = arena, .ledger = ledger};
    Totals *totals = &counter.totals;
    totals->revisions =
        arena_alloc(arena, ledger->history.revisions.count, sizeof *totals->revisions);
    FOR_EACH (record, ledger->records) {
        add_record(&totals->levels[record->level], record);
        add_record(&totals->kinds[record->facts.kind][record->level], record);
    }
    ledger_observe(arena, ledger, count_effect, &counter);
    count_live(&counter);
    return *totals;
}

Holdings totals_within(Arena *arena, const Ledger *ledger, Level level) {
    Strings keys = {0};
    FOR_EACH (record, ledger->records) {
        if (record->level == level) {
            PUSH(arena, keys, record->key);
        }
    }
    const uint32_t *order = sort_by_string(arena, keys.items, keys.count);
    uint32_t *holding_of = arena_nones(arena, ledger->records.count);
    Holdings holdings = {NEW(arena, Holding, keys.count), keys.count, keys.count};
    for (uint32_t i = 0; i < keys.count; i++) {
        uint32_t record = ledger_find(ledger, level, keys.items[order[i]]);
        holding_of[record] = i;
        holdings.items[i].record = &ledger->records.items[record];
    }
    for (uint32_t i = 0; i < ledger->records.count; i++) {
        const Record *record = &ledger->records.items[i];
        uint32_t holder = record->level < level ? ledger_ancestor(ledger, i, level) : NONE;
        if (holder != NONE) {
            add_record(&holdings.items[holding_of[holder]].levels[record->level], record);
        }
    }
    return holdings;
}
