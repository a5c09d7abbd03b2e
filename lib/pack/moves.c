#include "moves.h"

#include "errors.h"

#include <string.h>

// In one revision, new keys take from the keys that stay, and then the retired ones give away.
typedef enum { PHASE_SPLIT, PHASE_RETIRE, PHASE_COUNT } Phase;

// Ground that changed hands, with the part of `from` that it was as the ledger has it.
typedef struct {
    Move move;
    uint32_t pixels; // 0 for a heir
} Handover;

typedef struct {
    const MapcPack *pack;
    MapcLevel level;

    Handover *handovers; // by revision, and then by phase. NULL while they are counted
    size_t *ends;        // of those of each revision's each phase, after a 0

    bool *saved_keys, *saved_revisions; // those that the save knew

    // A donor's size is recorded as its own branch knew it. `unseen` has, for each key, the pixels
    // that its amount has since come to stand for besides, by the revisions that are `counted`.
    int64_t *unseen;
    bool *counted;
    uint32_t last;   // the revision that was planned last, or the save's
    uint64_t *marks; // by revision: the last walk that reached it, and below that from which ends
} MovePlanner;

static void file_handover(MovePlanner *planner, uint32_t revision, Phase phase, Handover handover) {
    size_t *end = &planner->ends[PHASE_COUNT * (size_t)revision + phase + 1];
    if (planner->handovers) {
        planner->handovers[*end] = handover;
    }
    ++*end;
}

static uint32_t retired_in(const MapcPack *pack, uint32_t key) {
    return key < pack->place_count ? PACK_NONE
                                   : pack->columns.retired.items[key - pack->place_count];
}

// A donor that retires in the same revision gives by its own shares. If it retired earlier, that
// was on another branch, and the new key takes its part just before.
static void file_birth(MovePlanner *planner, uint32_t key) {
    const PackColumns *columns = &planner->pack->columns;
    uint32_t born = columns->born.items[key];
    ListRange shares = shares_of_key(columns, key, MAPC_SHARES_FROM);
    for (uint32_t i = shares.first; i < shares.end; i++) {
        uint32_t donor = columns->share_of.items[i];
        uint32_t pixels = columns->share_px.items[i];
        uint32_t retired = retired_in(planner->pack, donor);
        if (retired != born) {
            file_handover(planner, retired < born ? retired : born, PHASE_SPLIT,
                          (Handover){{donor, key, pixels, columns->share_in.items[i]}, pixels});
        }
    }
}

// The smallest share comes first, so that the largest gets what rounding leaves.
static void file_retirement(MovePlanner *planner, uint32_t key, uint32_t revision) {
    const PackColumns *columns = &planner->pack->columns;
    ListRange shares = shares_of_key(columns, key, MAPC_SHARES_TO);
    uint64_t rest = 0;
    for (uint32_t i = shares.first; i < shares.end; i++) {
        rest += columns->share_px.items[i];
    }
    for (uint32_t i = shares.end; i-- > shares.first;) {
        uint32_t pixels = columns->share_px.items[i];
        uint32_t whole = rest < UINT32_MAX ? (uint32_t)rest : UINT32_MAX;
        file_handover(planner, revision, PHASE_RETIRE,
                      (Handover){{key, columns->share_of.items[i], pixels, whole}, pixels});
        rest -= pixels;
    }
    uint32_t heir = columns->next.items[key - planner->pack->place_count];
    if (shares.first == shares.end && heir != PACK_NONE) {
        file_handover(planner, revision, PHASE_RETIRE, (Handover){{key, heir, 1, 1}, 0});
    }
}

static void file_level(MovePlanner *planner) {
    const PackColumns *columns = &planner->pack->columns;
    const uint32_t *groups = columns->groups.items;
    for (uint32_t group = planner->level; columns->share_at.count && group < PACK_GROUP_COUNT;
         group += MAPC_LEVEL_COUNT) {
        for (uint32_t key = groups[group]; key < groups[group + 1]; key++) {
            file_birth(planner, key);
            uint32_t retired = retired_in(planner->pack, key);
            if (retired != PACK_NONE) {
                file_retirement(planner, key, retired);
            }
        }
    }
}

// Leaves each of `ends` at its list's start, from where filing brings it to the end.
static size_t count_handovers(MovePlanner *planner) {
    file_level(planner);
    size_t total = 0;
    for (size_t i = 1; i <= PHASE_COUNT * planner->pack->columns.rev_id.count; i++) {
        size_t count = planner->ends[i];
        planner->ends[i] = total;
        total += count;
    }
    return total;
}

static const size_t *phases_of(const MovePlanner *planner, uint32_t revision) {
    return planner->ends + PHASE_COUNT * (size_t)revision;
}

static void count_pixels(MovePlanner *planner, Phase phase, Handover handover, int64_t sign) {
    if (phase == PHASE_SPLIT) {
        planner->unseen[handover.move.from] -= sign * handover.pixels;
    } else {
        planner->unseen[handover.move.to] += sign * handover.pixels;
    }
}

static void set_counted(MovePlanner *planner, uint32_t revision, bool counted) {
    if (planner->counted[revision] == counted) {
        return;
    }
    planner->counted[revision] = counted;
    const size_t *at = phases_of(planner, revision);
    for (Phase phase = 0; phase < PHASE_COUNT; phase++) {
        for (size_t i = at[phase]; i < at[phase + 1]; i++) {
            count_pixels(planner, phase, planner->handovers[i], counted ? 1 : -1);
        }
    }
}

enum { BEHIND_LAST = 1, BEHIND_NEXT = 2, BEHIND_BOTH = 3, END_BITS = 2 };

static uint32_t ends_of(const MovePlanner *planner, uint32_t walk, uint32_t revision) {
    return planner->marks[revision] >> END_BITS == walk ? planner->marks[revision] & BEHIND_BOTH
                                                        : 0;
}

// Counts the revisions that have moved the amounts by now, and that `next` did not know of. Those
// that it and the last one both knew of, or neither, stay as they are.
static void count_other_branches(MovePlanner *planner, uint32_t next) {
    uint32_t last = planner->last;
    uint64_t walk = (uint64_t)next << END_BITS;
    planner->marks[next] = walk | BEHIND_NEXT;
    planner->marks[last] = walk | BEHIND_LAST;
    // `open` counts the revisions ahead that were reached from one end only.
    for (uint32_t at = next > last ? next : last, open = 2; open; at--) {
        uint32_t ends = ends_of(planner, next, at);
        if (ends && ends != BEHIND_BOTH) {
            set_counted(planner, at, ends == BEHIND_LAST);
            open--;
        }
        const uint32_t *parents =
            planner->pack->columns.rev_from.items + PACK_REVISION_PARENTS * (size_t)at;
        for (size_t i = 0; ends && i < PACK_REVISION_PARENTS; i++) {
            if (parents[i] != PACK_NONE) {
                uint32_t had = ends_of(planner, next, parents[i]);
                open = open - (had && had != BEHIND_BOTH) + ((had | ends) != BEHIND_BOTH);
                planner->marks[parents[i]] = walk | had | ends;
            }
        }
    }
    set_counted(planner, last, ends_of(planner, next, last) == BEHIND_LAST);
    planner->last = next;
}

static void plan_splits(MovePlanner *planner, uint32_t revision, Moves *moves) {
    const size_t *at = phases_of(planner, revision);
    for (size_t i = at[PHASE_SPLIT]; i < at[PHASE_RETIRE]; i++) {
        Move move = planner->handovers[i].move;
        int64_t whole = move.whole + planner->unseen[move.from];
        // Where less is left than it took, two branches gave away the same ground.
        if (whole >= move.part && whole <= UINT32_MAX) {
            move.whole = (uint32_t)whole;
        }
        if (!planner->saved_keys[move.to]) {
            moves->items[moves->count++] = move;
        }
        count_pixels(planner, PHASE_SPLIT, planner->handovers[i], 1);
    }
}

static void plan_retirements(MovePlanner *planner, uint32_t revision, Moves *moves) {
    const size_t *at = phases_of(planner, revision);
    Move first = {PACK_NONE, PACK_NONE, 1,
                  1}; // of a key's moves: its `whole` is all the key's ground
    for (size_t i = at[PHASE_RETIRE]; i < at[PHASE_COUNT]; i++) {
        Handover *handover = &planner->handovers[i];
        first = handover->move.from == first.from ? first : handover->move;
        // What another branch split off is no longer in the amount.
        int64_t left = first.whole + planner->unseen[first.from];
        if (left < first.whole) {
            handover->pixels =
                left > 0 ? (uint32_t)(handover->pixels * (uint64_t)left / first.whole) : 0;
        }
        moves->items[moves->count++] = handover->move;
        count_pixels(planner, PHASE_RETIRE, *handover, 1);
    }
}

// One branch may have given ground to a key that another retired, so all give away once more. What
// is still with a retired key then goes to its last heir, as does all in a pack without shares.
static void plan_remains(const MovePlanner *planner, Moves *moves) {
    const MapcPack *pack = planner->pack;
    for (uint32_t revision = 0; revision < pack->info.revision_number; revision++) {
        const size_t *at = phases_of(planner, revision);
        for (size_t i = at[PHASE_RETIRE]; i < at[PHASE_COUNT]; i++) {
            moves->items[moves->count++] = planner->handovers[i].move;
        }
    }
    const uint32_t *former = pack->columns.groups.items + MAPC_LEVEL_COUNT + planner->level;
    for (uint32_t key = former[0]; key < former[1]; key++) {
        uint32_t heir = pack->columns.heir.items[key - pack->place_count];
        if (heir != PACK_NONE) {
            moves->items[moves->count++] = (Move){key, heir, 1, 1};
        }
    }
}

// The live heir of a donor that had retired on the save's own branch, if `split` is of another one
// and still on the map. Else PACK_NONE.
static uint32_t donor_in_stead(const MovePlanner *planner, Move split) {
    const MapcPack *pack = planner->pack;
    uint32_t retired = retired_in(pack, split.from);
    return retired != PACK_NONE && planner->saved_revisions[retired] &&
                   !planner->saved_keys[split.to] && split.to < pack->place_count
               ? pack->columns.heir.items[split.from - pack->place_count]
               : PACK_NONE;
}

// Such a heir's amount stands for its pixels of today and for those that were split off.
static void plan_late_splits(MovePlanner *planner, Moves *moves) {
    const MapcPack *pack = planner->pack;
    size_t first = moves->count;
    for (uint32_t revision = 0; revision < pack->info.revision_number; revision++) {
        const size_t *at = phases_of(planner, revision);
        for (size_t i = at[PHASE_SPLIT]; i < at[PHASE_RETIRE]; i++) {
            Move move = planner->handovers[i].move;
            move.from = donor_in_stead(planner, move);
            if (move.from != PACK_NONE) {
                moves->items[moves->count++] = move;
                planner->unseen[move.from] = 0;
            }
        }
    }
    for (size_t i = moves->count; i-- > first;) {
        Move *move = &moves->items[i];
        planner->unseen[move->from] += move->part;
        int64_t whole = pack->columns.pixels.items[move->from] + planner->unseen[move->from];
        move->whole = whole < UINT32_MAX ? (uint32_t)whole : UINT32_MAX;
    }
}

static void plan(MovePlanner *planner, uint32_t saved, Moves *moves) {
    const MapcPack *pack = planner->pack;
    file_level(planner);
    planner->last = saved;
    mapc__mark_history(pack, saved, planner->saved_revisions);
    mapc__mark_keys(&pack->columns, planner->saved_revisions, planner->saved_keys);
    for (uint32_t revision = 0; revision < pack->info.revision_number; revision++) {
        if (!planner->saved_revisions[revision]) {
            count_other_branches(planner, revision);
            plan_splits(planner, revision, moves);
            plan_retirements(planner, revision, moves);
            planner->counted[revision] = true;
        }
    }
    plan_remains(planner, moves);
    plan_late_splits(planner, moves);
}

static void *allocate_zeroes(const MapcPack *pack, size_t count, size_t size, MapcError *error) {
    void *memory = mapc__allocate(&pack->allocator, count, size, error);
    return memory ? memset(memory, 0, count * size) : NULL;
}

bool mapc__plan_moves(const MapcPack *pack, MapcLevel level, uint32_t saved, Moves *moves,
                      MapcError *error) {
    size_t keys = pack->columns.key.count;
    size_t revisions = pack->info.revision_number;
    size_t end_count = PHASE_COUNT * revisions + 1;
    size_t flag_count = keys + 2 * revisions;
    size_t handover_count = 0;
    MovePlanner planner = {pack,
                           level,
                           .ends = allocate_zeroes(pack, end_count, sizeof(size_t), error),
                           .saved_keys = allocate_zeroes(pack, flag_count, sizeof(bool), error),
                           .unseen = allocate_zeroes(pack, keys + 1, sizeof(int64_t), error),
                           .marks = allocate_zeroes(pack, revisions, sizeof(uint64_t), error)};
    *moves = (Moves){0};
    bool ready = planner.ends && planner.saved_keys && planner.unseen && planner.marks;
    if (ready) {
        handover_count = count_handovers(&planner) + 1;
        planner.handovers = allocate_zeroes(pack, handover_count, sizeof(Handover), error);
        moves->capacity = 2 * handover_count + mapc_former_count(pack, level);
        moves->items = mapc__allocate(&pack->allocator, moves->capacity, sizeof(Move), error);
        ready = planner.handovers && moves->items;
    }
    if (ready) {
        planner.saved_revisions = planner.saved_keys + keys;
        planner.counted = planner.saved_revisions + revisions;

        plan(&planner, saved, moves);
    }
    mapc__release(&pack->allocator, planner.handovers, handover_count, sizeof(Handover));
    mapc__release(&pack->allocator, planner.marks, revisions, sizeof(uint64_t));
    mapc__release(&pack->allocator, planner.unseen, keys + 1, sizeof(int64_t));
    mapc__release(&pack->allocator, planner.saved_keys, flag_count, sizeof(bool));
    mapc__release(&pack->allocator, planner.ends, end_count, sizeof(size_t));
    return ready;
}
