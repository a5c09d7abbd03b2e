#include "ledger/overlay.h"

typedef struct {
    Arena *scratch;
    const Ledger *before, *after;
    uint32_t *now;     // by record of `before`: the same key in `after`, or NONE
    bool *is_old;      // by record of `after`
    HeldShares shares; // by record of `after`
} OverlayJob;

static void match_records(OverlayJob *job) {
    job->now = NEW_RAW(job->scratch, uint32_t, ledger_record_count(job->before));
    job->is_old = NEW(job->scratch, bool, ledger_record_count(job->after));
    FOR_RECORDS (old, job->before) {
        const Record *now = record_twin(job->after, old);
        job->now[old->index] = now ? now->index : NONE;
        if (now) {
            job->is_old[now->index] = true;
        }
    }
}

// By its key, since records that no history holds are not linked.
static const Record *parent_of(const Ledger *ledger, const Record *record) {
    return record_find(ledger, record->level + 1, record->facts.parent);
}

// Pixels that were of one location and are of another, or the same, count on every level.
static void share_out(OverlayJob *job, ValuePair pair) {
    const Record *giver = record_or_null(job->before, pair.a);
    const Record *taker = record_or_null(job->after, pair.b);
    if (!giver || !taker || !kinds_alike(giver->facts.kind, taker->facts.kind)) {
        return;
    }
    for (; giver && taker;
         giver = parent_of(job->before, giver), taker = parent_of(job->after, taker)) {
        const Record *giver_now = record_or_null(job->after, job->now[giver->index]);
        if (!job->is_old[taker->index]) {
            held_shares_add(job->scratch, &job->shares, taker->index,
                            (Share){giver->key, pair.pixels, 0});
        }
        if (giver_now && record_is_retired(giver_now)) {
            held_shares_add(job->scratch, &job->shares, giver_now->index,
                            (Share){taker->key, pair.pixels, 0});
        }
    }
}

static void count_reshaping(const OverlayJob *job, ValuePairs pairs, bool reframed,
                            GroundChange *changes) {
    uint32_t count = ledger_record_count(job->after);
    bool *was_drawn = NEW(job->scratch, bool, count);
    bool *is_drawn = NEW(job->scratch, bool, count);
    FOR_EACH (pair, pairs) {
        uint32_t giver = pair->a == NONE ? NONE : job->now[pair->a];
        bool counts = giver != pair->b && (!reframed || (pair->a != NONE && pair->b != NONE));
        if (giver != NONE) {
            was_drawn[giver] = true;
            changes[giver].lost += counts ? pair->pixels : 0;
        }
        if (pair->b != NONE) {
            is_drawn[pair->b] = true;
            changes[pair->b].gained += counts ? pair->pixels : 0;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!was_drawn[i] || !is_drawn[i]) {
            changes[i].lost = changes[i].gained = 0;
        }
    }
}

GroundChange *overlay_maps(Arena *arena, const Ledger *before, const Ledger *after,
                           const MapPair *maps) {
    GroundChange *changes = NEW(arena, GroundChange, ledger_record_count(after));
    OverlayJob job = {arena_child(arena), .before = before, .after = after};
    match_records(&job);
    ValuePairs pairs = runmap_pairs(job.scratch, &maps->before, &maps->after, NULL);
    FOR_EACH (pair, pairs) {
        share_out(&job, *pair);
    }
    const Shares *shares = held_shares_sum(arena, &job.shares, ledger_record_count(after));
    FOR_RECORDS (record, after) {
        changes[record->index].shares = shares[record->index];
    }
    count_reshaping(&job, pairs, maps->reframed, changes);
    arena_destroy(job.scratch);
    return changes;
}
