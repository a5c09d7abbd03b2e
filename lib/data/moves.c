#include "data/moves.h"

#include "base/sort.h"

#include <stdlib.h>

// A size in a ledger may be anything, but a sum of them has to fit.
static int64_t as_weight(int64_t pixels) {
    return MIN(MAX(pixels, 1), INT32_MAX);
}

typedef struct {
    Arena *arena;
    const Ledger *ledger;
    Due due;
    const uint32_t *steps; // by revision
    DataMoves moves;
    Table gifts;    // each retired record with each that its shares name
    Table by_birth; // from a donor and a step to its move
    // Where no shares were recorded: from an origin and a revision to an index of `grounds`.
    Table by_origin;
    VEC(int64_t) grounds;
} DataPlanner;

static uint64_t pair_of(uint32_t a, uint32_t b) {
    return (uint64_t)a << 32 | b;
}

static int older_first(const void *left, const void *right) {
    const Revision *a = *(const Revision *const *)left;
    const Revision *b = *(const Revision *const *)right;
    return a->depth != b->depth ? COMPARE(a->depth, b->depth) : COMPARE(a->id, b->id);
}

uint32_t *revision_steps(Arena *arena, const History *history) {
    uint32_t count = history->revisions.count;
    const Revision **order = NEW_RAW(arena, const Revision *, count);
    uint32_t *steps = NEW_RAW(arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        order[i] = &history->revisions.items[i];
    }
    qsort((void *)order, count, sizeof(const Revision *), older_first);
    for (uint32_t i = 0; i < count; i++) {
        steps[order[i] - history->revisions.items] = i;
    }
    return steps;
}

static bool lacks_shares(const DataPlanner *planner, const Record *record) {
    return planner->due.takes[record->index] && !record->facts.from.count &&
           !due_takes_whole(planner->ledger, record);
}

typedef struct {
    DataPlanner *planner;
    uint32_t revision;
    int64_t *sizes; // by record, as of the latest event
    Indexes born;   // in that revision
} SizeWatch;

// An origin had what it has now and what its children have. One that retired keeps its last size.
static void close_revision(SizeWatch *watch) {
    DataPlanner *planner = watch->planner;
    FOR_VALUES (index, watch->born) {
        const Record *origin =
            record_origin(planner->ledger, ledger_record(planner->ledger, index));
        if (!origin) {
            continue;
        }
        uint32_t at = table_add_number(&planner->by_origin, pair_of(origin->index, watch->revision),
                                       planner->grounds.count);
        if (at == planner->grounds.count) {
            PUSH(planner->arena, planner->grounds, as_weight(watch->sizes[origin->index]));
        }
        planner->grounds.items[at] +=
            origin->retired == watch->revision ? 0 : as_weight(watch->sizes[index]);
    }
    watch->born.count = 0;
}

static void watch_size(void *context, const Effect *effect) {
    SizeWatch *watch = context;
    if (effect->revision != watch->revision) {
        close_revision(watch);
        watch->revision = effect->revision;
    }
    watch->sizes[effect->record] = effect->after->facts.size;
    if (!effect->before) {
        PUSH(watch->planner->arena, watch->born, effect->record);
    }
}

// Without outlines, a new key is taken to have all its ground from its origin.
static Share estimate_share(DataPlanner *planner, const Record *record, const Record *origin) {
    if (!planner->grounds.count) {
        SizeWatch watch = {
            planner, .sizes = NEW(planner->arena, int64_t, ledger_record_count(planner->ledger))};
        Arena *scratch = arena_child(planner->arena);
        ledger_observe(scratch, planner->ledger, watch_size, &watch);
        arena_destroy(scratch);
        close_revision(&watch);
    }
    uint32_t at = table_get_number(&planner->by_origin, pair_of(origin->index, record->born));
    return (Share){origin->key, record->birth_size,
                   at < planner->grounds.count ? planner->grounds.items[at] : origin->facts.size};
}

static void list_gifts(DataPlanner *planner) {
    FOR_RECORDS (donor, planner->ledger) {
        Shares given = planner->due.holds[donor->index] ? donor->facts.to : (Shares){0};
        FOR_EACH (share, given) {
            table_claim_number(
                &planner->gifts,
                pair_of(donor->index, ledger_find(planner->ledger, donor->level, share->key)));
        }
    }
}

// The shares of a donor that retires have this ground too, and it must not count twice.
static bool is_given_at_retirement(const DataPlanner *planner, const Record *donor,
                                   const Record *taker) {
    return record_is_retired(donor) &&
           planner->steps[donor->retired] <= planner->steps[taker->born] &&
           table_get_number(&planner->gifts, pair_of(donor->index, taker->index)) != NONE &&
           !due_passes_whole(planner->ledger, donor);
}

static void add_taking(DataPlanner *planner, const Record *taker, Share share) {
    const Record *donor = record_find(planner->ledger, taker->level, share.key);
    if (!donor || donor == taker || !planner->due.holds[donor->index]) {
        return;
    }
    uint32_t step = planner->steps[taker->born];
    uint32_t at =
        table_add_number(&planner->by_birth, pair_of(donor->index, step), planner->moves.count);
    if (at == planner->moves.count) {
        PUSH(planner->arena, planner->moves, (DataMove){donor->index, step, .retires = false});
    }
    DataMove *move = &planner->moves.items[at];
    bool only_copies = !share.pixels || is_given_at_retirement(planner, donor, taker);
    PUSH(planner->arena, move->takers,
         (Taker){taker->index, only_copies ? 0 : as_weight(share.pixels)});
    move->kept = MAX(move->kept, as_weight(share.whole));
}

static void add_birth(DataPlanner *planner, const Record *record) {
    const Record *origin = record_origin(planner->ledger, record);
    if (lacks_shares(planner, record)) {
        add_taking(planner, record, estimate_share(planner, record, origin));
        return;
    }
    FOR_EACH (share, record->facts.from) {
        add_taking(planner, record, *share);
    }
    if (!shares_name(record->facts.from, origin->key)) {
        add_taking(planner, record, (Share){origin->key, 0, 0});
    }
}

static void add_retirement(DataPlanner *planner, const Record *record, bool divides) {
    DataMove move = {record->index, planner->steps[record->retired], .retires = true};
    Shares recipients = due_recipients(planner->arena, planner->ledger, record, divides);
    FOR_EACH (share, recipients) {
        PUSH(planner->arena, move.takers,
             (Taker){ledger_find(planner->ledger, record->level, share->key),
                     as_weight(share->pixels)});
    }
    if (move.takers.count) {
        PUSH(planner->arena, planner->moves, move);
    }
}

// Oldest first, and in one revision the births before the retirements. But a key that retired on
// one branch may give or get ground later on another, so its retirement waits for those moves.
static DataMoves put_in_order(Arena *arena, DataMoves moves, uint32_t record_count) {
    uint64_t *keys = NEW_RAW(arena, uint64_t, moves.count);
    uint32_t *awaited = NEW(arena, uint32_t, record_count);
    uint32_t *waiting = arena_nones(arena, record_count); // each record's retirement, once reached
    for (uint32_t i = 0; i < moves.count; i++) {
        const DataMove *move = &moves.items[i];
        keys[i] = pair_of(2 * move->step + move->retires, move->giver);
        awaited[move->giver]++;
        FOR_EACH (taker, move->takers) {
            awaited[taker->record]++;
        }
    }
    const uint32_t *order = sort_by_key(arena, keys, moves.count);
    DataMoves ordered = {0};
    for (uint32_t i = 0, done = 0; i < moves.count; i++) {
        const DataMove *move = &moves.items[order[i]];
        if (move->retires && awaited[move->giver] > 1) {
            waiting[move->giver] = order[i];
            continue;
        }
        PUSH(arena, ordered, *move);
        for (; done < ordered.count; done++) {
            DataMove made = ordered.items[done];
            for (uint32_t t = 0; t <= made.takers.count; t++) {
                uint32_t record = t < made.takers.count ? made.takers.items[t].record : made.giver;
                if (--awaited[record] == 1 && waiting[record] != NONE) {
                    PUSH(arena, ordered, moves.items[waiting[record]]);
                }
            }
        }
    }
    return ordered;
}

DataMoves moves_plan(Arena *arena, const Ledger *ledger, Due due, bool divides) {
    DataPlanner planner = {arena,
                           ledger,
                           due,
                           revision_steps(arena, ledger_history(ledger)),
                           .gifts = {.arena = arena},
                           .by_birth = {.arena = arena},
                           .by_origin = {.arena = arena}};
    list_gifts(&planner);
    FOR_RECORDS (record, ledger) {
        if (due.takes[record->index] && !due_takes_whole(ledger, record)) {
            add_birth(&planner, record);
        }
        if (due.holds[record->index] && record_is_retired(record)) {
            add_retirement(&planner, record, divides);
        }
    }
    FOR_EACH (move, planner.moves) {
        int64_t whole = move->kept;
        FOR_EACH (taker, move->takers) {
            whole -= taker->weight;
        }
        move->kept = MAX(whole, 0);
    }
    return put_in_order(arena, planner.moves, ledger_record_count(ledger));
}
