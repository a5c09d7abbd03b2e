// Each side's heirs and shares lead to live places, but together they may lead round in a circle.
#include "ledger/join.h"

typedef enum { UNSEEN, ON_THE_WAY, CLEARED } Visit;

// A retired record on the way, and how many of its shares have been followed. Its heir comes last.
typedef struct {
    Record *record;
    uint32_t followed;
} Stop;

typedef struct {
    Join *join;
    Grid centers[LEVEL_COUNT]; // each made when it is first needed
    uint8_t *visits;           // by record
    VEC(Stop) way;
} HeirWalk;

static const char *nearest_live_key(HeirWalk *walk, const Record *retired) {
    Grid *centers = &walk->centers[retired->level];
    if (!centers->first) {
        const Ledger *joined = walk->join->joined;
        *centers = grid_of_canvas(walk->join->arena, joined->frame.canvas,
                                  MIN(joined->last_id[retired->level], joined->records.count));
        FOR_EACH (record, joined->records) {
            if (record->level == retired->level && record_is_live(record)) {
                grid_add(centers, record->facts.center, record->index);
            }
        }
    }
    const Record *nearest = ledger_nearest_alike(walk->join->joined, centers, retired,
                                                 heir_reach(retired) * heir_reach(retired));
    return nearest ? nearest->key : NULL;
}

// Goes on to that key. False if it is on the way already.
static bool step_to(HeirWalk *walk, Level level, const char *key) {
    uint32_t index = ledger_find(walk->join->joined, level, key);
    if (index == NONE || walk->visits[index] != UNSEEN) {
        return index == NONE || walk->visits[index] == CLEARED;
    }
    walk->visits[index] = ON_THE_WAY;
    PUSH(walk->join->arena, walk->way, (Stop){&walk->join->joined->records.items[index], 0});
    return true;
}

static void drop_share(Arena *arena, Shares *shares, uint32_t at) {
    Share *items = arena_copy(arena, shares->items, shares->count, sizeof *items);
    memmove(&items[at], &items[at + 1], (shares->count - at - 1) * sizeof *items);
    *shares = (Shares){items, shares->count - 1};
}

static void take_step(HeirWalk *walk) {
    Join *join = walk->join;
    uint32_t last = walk->way.count - 1;
    Record *record = walk->way.items[last].record;
    Facts *facts = &record->facts;
    uint32_t next = walk->way.items[last].followed++;
    if (next < facts->to.count) {
        if (!step_to(walk, record->level, facts->to.items[next].key)) {
            drop_share(join->arena, &facts->to, next);
            walk->way.items[last].followed--;
        }
    } else if (next > facts->to.count) {
        walk->visits[record->index] = CLEARED;
        walk->way.count--;
    } else if (!step_to(walk, record->level, facts->heir)) {
        facts->heir = nearest_live_key(walk, record);
        PUSH(join->arena, join->merged->rulings[RULING_HEIR],
             (Ruling){record->level, record->key, .other = facts->heir});
    }
}

void join_heirs(Join *join) {
    HeirWalk walk = {join, .visits = NEW(join->arena, uint8_t, join->versions.count)};
    FOR_EACH (record, join->joined->records) {
        const Versions *versions = &join->versions.items[record->index];
        if (versions->needs_heir) {
            record->facts.heir = nearest_live_key(&walk, record);
        }
        if (versions->doubled) {
            PUSH(join->arena, join->merged->rulings[RULING_DOUBLED],
                 (Ruling){record->level, record->key, record->facts.heir, .side = !join->lead});
        }
        walk.visits[record->index] = record_is_retired(record) ? UNSEEN : CLEARED;
    }
    FOR_EACH (record, join->joined->records) {
        step_to(&walk, record->level, record->key);
        while (walk.way.count) {
            take_step(&walk);
        }
    }
}
