#include "compile/keys/outline_facts.h"

#include "os/parallel.h"

typedef struct {
    const CompileInput *input;
    const RunMap *owners;
    uint32_t count;
    Outline *outlines; // by location
    Indexes changed;   // the locations that need a new outline
    uint32_t tasks;
} OutlineJob;

static void trace_some(void *context, Task task) {
    const OutlineJob *job = context;
    size_t start = (size_t)job->changed.count * task.index / job->tasks;
    size_t end = (size_t)job->changed.count * (task.index + 1) / job->tasks;
    bool *wanted = NEW(task.scratch, bool, job->count);
    for (size_t i = start; i < end; i++) {
        wanted[job->changed.items[i]] = true;
    }
    const Slice *texts = outlines_trace(task.keep, job->owners, job->count, wanted);
    for (size_t i = start; i < end; i++) {
        uint32_t location = job->changed.items[i];
        job->outlines[location] = (Outline){texts[location], ledger_frame(job->input->ledger)};
    }
}

const Outline *outline_facts_trace(Arena *arena, const CompileInput *input, const RunMap *owners,
                                   const Place *places, uint32_t count) {
    // Each task passes over the whole map, so they are few.
    enum { MOST_TASKS = 4, LOCATIONS_PER_TASK = 4000 };
    OutlineJob job = {input, owners, count, .outlines = NEW_RAW(arena, Outline, count)};
    for (uint32_t i = 0; i < count; i++) {
        if (places[i].untouched && input_knows_outline(input, places[i].record)) {
            job.outlines[i] = places[i].record->facts.outline;
        } else {
            PUSH(arena, job.changed, i);
        }
    }
    job.tasks = MIN((job.changed.count + LOCATIONS_PER_TASK - 1) / LOCATIONS_PER_TASK, MOST_TASKS);
    parallel_for(arena, input->threads, job.tasks, trace_some, &job);
    return job.outlines;
}

static void add_outlines(Arena *arena, const CompileInput *input, const Outline *outlines,
                         const KeyedMap *keyed) {
    const MatchedMap *map = &keyed->map;
    uint32_t count = map->counts[LEVEL_LOCATION];
    if (!outlines) {
        outlines =
            outline_facts_trace(arena, input, &map->owners, map->places[LEVEL_LOCATION], count);
    }
    for (uint32_t i = 0; i < count; i++) {
        keyed->places[LEVEL_LOCATION][i].facts.outline = outlines[i];
    }
}

static void share_level(Arena *arena, const CompileInput *input, ValuePairs transfers,
                        const KeyedMap *keyed, Level level, HeldShares *to) {
    const MatchedMap *map = &keyed->map;
    HeldShares from = {0};
    FOR_EACH (transfer, transfers) {
        const Record *location = ledger_record(input->ledger, transfer->a);
        const Record *giver = record_ancestor(input->ledger, location, level);
        uint32_t taker = matched_ancestor(map, transfer->b, level);
        if (!giver || taker == NONE) {
            continue;
        }
        if (!map->places[level][taker].record) {
            held_shares_add(
                arena, &from, taker,
                (Share){giver->key, transfer->pixels, input->former->pixels[giver->index]});
        }
        if (map->place_of[giver->index] == NONE) {
            held_shares_add(arena, to, giver->index,
                            (Share){keyed->places[level][taker].key, transfer->pixels, 0});
        }
    }
    const Shares *taken = held_shares_sum(arena, &from, map->counts[level]);
    for (uint32_t i = 0; i < map->counts[level]; i++) {
        Facts *facts = &keyed->places[level][i].facts;
        const Place *place = &map->places[level][i];
        if (!place->record) {
            facts->from = taken[i];
            // A rekey is known by the origin, even where the place has gained more than it had.
            facts->origin = place->rekeyed   ? place->rekeyed->key
                            : taken[i].count ? taken[i].items[0].key
                                             : NULL;
        }
    }
}

// Whether a place has come or gone on each level. Most builds have no shares on most.
static void find_changed_levels(const Ledger *ledger, const MatchedMap *map, bool *is_changed) {
    uint32_t kept[LEVEL_COUNT] = {0};
    FOR_RECORDS (record, ledger) {
        bool is_kept = map->place_of[record->index] != NONE;
        kept[record->level] += is_kept;
        is_changed[record->level] |= !is_kept && record_is_live(record);
    }
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        is_changed[level] |= kept[level] != map->counts[level];
    }
}

Shares *outline_facts_add(Arena *arena, const CompileInput *input, const Locations *locations,
                          const Outline *traced, const KeyedMap *keyed) {
    HeldShares given = {0};
    if (input->records_outlines) {
        add_outlines(arena, input, traced, keyed);
    }
    bool is_changed[LEVEL_COUNT] = {0};
    find_changed_levels(input->ledger, &keyed->map, is_changed);
    for (Level level = 0; input->former && level < LEVEL_COUNT; level++) {
        if (is_changed[level]) {
            share_level(arena, input, locations->transfers, keyed, level, &given);
        }
    }
    return held_shares_sum(arena, &given, ledger_record_count(input->ledger));
}
