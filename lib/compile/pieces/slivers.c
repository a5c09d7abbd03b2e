#include "compile/pieces/slivers.h"

#include "base/sort.h"
#include "model/adjacency.h"
#include "os/parallel.h"

bool *slivers_find_homes(Arena *arena, const Brief *brief, const Pieces *pieces) {
    const Ledger *ledger = brief->ledger;
    bool *is_home = NEW(arena, bool, pieces->count);
    for (uint32_t i = 0; i < ledger_record_count(ledger); i++) {
        const Record *record = ledger_record(ledger, i);
        const Piece *piece = record->level == LEVEL_LOCATION && record_is_live(record)
                                 ? piece_at(pieces, record->facts.center)
                                 : NULL;
        if (piece && piece->kind == record->facts.kind && !brief_redraws(brief, i)) {
            is_home[piece - pieces->items] = true;
        }
    }
    return is_home;
}

typedef struct {
    const Pieces *pieces;
    const bool *is_home;
    int64_t min_pixels;
} Contest;

// A town's sliver has a location in any case, and must not take the place of another's.
static int fitness(const Contest *contest, uint32_t index) {
    const Piece *piece = &contest->pieces->items[index];
    if (piece->has_town && piece->pixels < contest->min_pixels) {
        return 1;
    }
    return piece->solid ? 3 : contest->is_home[index] ? 2 : 0;
}

// Keeps in `best` the piece that is fittest for a location: a solid one, or else one that has a
// location already, or else a town's, or else the largest.
static void keep_fitter(const Contest *contest, uint32_t piece, uint32_t *best) {
    const Piece *items = contest->pieces->items;
    int order = *best == NONE ? 1 : fitness(contest, piece) - fitness(contest, *best);
    *best = order > 0 || (order == 0 && items[piece].pixels > items[*best].pixels) ? piece : *best;
}

void slivers_promote(Arena *arena, const Brief *brief, const Divisions *divisions,
                     const bool *is_home, Pieces *pieces) {
    Contest contest = {pieces, is_home, brief->map->min_pixels};
    uint32_t *best = arena_nones(arena, divisions->list.count);
    for (Level level = LEVEL_AREA; level < LEVEL_COUNT; level++) {
        for (uint32_t i = 0; i < pieces->count; i++) {
            uint32_t division = division_from(divisions, pieces->items[i].area, level);
            if (division != NONE && kind_is_ground(pieces->items[i].kind) &&
                divisions->list.items[division].level == level &&
                divisions->list.items[division].key) {
                keep_fitter(&contest, i, &best[division]);
            }
        }
        for (uint32_t i = 0; i < divisions->list.count; i++) {
            if (best[i] != NONE) {
                pieces->items[best[i]].solid = true;
            }
        }
    }
    uint32_t ground = NONE;
    uint32_t water = NONE;
    for (uint32_t i = 0; i < pieces->count; i++) {
        keep_fitter(&contest, i, kind_is_ground(pieces->items[i].kind) ? &ground : &water);
    }
    pieces->items[ground != NONE ? ground : water].solid = true;
}

typedef struct {
    Arena *arena;
    const Pieces *pieces;
    const Cells *cells;
    uint32_t *host;
    const Divisions *divisions;
    bool *has_location; // by division: on ground
    Indexes waiting;    // cells without a host
} Joiner;

static const Piece *piece_of(const Joiner *joiner, uint32_t cell) {
    return &joiner->pieces->items[joiner->cells->piece_of[cell]];
}

// Its own area counts most, then its own kind, then the longest border.
static uint32_t best_host(const Joiner *joiner, uint32_t cell, bool only_alike) {
    const Piece *sliver = piece_of(joiner, cell);
    uint32_t best = NONE;
    uint64_t best_score = 0;
    FOR_LINKS (link, joiner->cells->adjacency, cell) {
        uint32_t host = joiner->host[link->to];
        if (host == NONE ||
            (only_alike && !kinds_alike(sliver->kind, piece_of(joiner, link->to)->kind))) {
            continue;
        }
        const Piece *piece = piece_of(joiner, host);
        uint64_t score = (uint64_t)(piece->area == sliver->area) << 33 |
                         (uint64_t)(piece->kind == sliver->kind) << 32 | link->sides;
        if (score > best_score) {
            best = host;
            best_score = score;
        }
    }
    return best;
}

// Returns whether any sliver found a host.
static bool take_choices(Joiner *joiner, const uint32_t *choices) {
    uint32_t count = joiner->waiting.count;
    joiner->waiting.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t cell = joiner->waiting.items[i];
        joiner->host[cell] = choices[i];
        if (choices[i] == NONE) {
            joiner->waiting.items[joiner->waiting.count++] = cell;
        }
    }
    return joiner->waiting.count < count;
}

// In rounds, since a sliver may touch only other slivers.
static void join_touching(Joiner *joiner, bool only_alike) {
    uint32_t *choices = NEW(joiner->arena, uint32_t, joiner->waiting.count);
    do {
        for (uint32_t i = 0; i < joiner->waiting.count; i++) {
            choices[i] = best_host(joiner, joiner->waiting.items[i], only_alike);
        }
    } while (take_choices(joiner, choices));
}

typedef struct {
    const Joiner *joiner;
    const Piece *islet;
    uint32_t home; // the lowest division around the islet that has a location, or NONE
} Voyage;

static bool may_host_islet(const void *context, uint32_t cell) {
    const Voyage *voyage = context;
    if (cell >= voyage->joiner->cells->locations) {
        return false;
    }
    const Piece *piece = piece_of(voyage->joiner, cell);
    const Divisions *divisions = voyage->joiner->divisions;
    uint32_t home = voyage->home;
    return (voyage->islet->gathered ? piece->kind == KIND_LAND : kind_is_ground(piece->kind)) &&
           (home == NONE ||
            division_from(divisions, piece->area, divisions->list.items[home].level) == home);
}

typedef struct {
    const Joiner *joiner;
    uint32_t *choices;
    bool *sails; // by cell
} Islets;

// A rock may be several slivers. Only the largest looks for a host, and the others follow it.
static bool *choose_sailors(const Joiner *joiner) {
    const Cells *cells = joiner->cells;
    uint32_t *rocks = sets_create(joiner->arena, cells->count);
    uint32_t *largest = arena_nones(joiner->arena, cells->count);
    bool *sails = NEW(joiner->arena, bool, cells->count);
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < joiner->waiting.count; i++) {
            uint32_t cell = joiner->waiting.items[i];
            const Piece *piece = piece_of(joiner, cell);
            FOR_LINKS (link, cells->adjacency, cell) {
                if (kind_is_ground(piece->kind) &&
                    kind_is_ground(piece_of(joiner, link->to)->kind)) {
                    sets_join(rocks, cell, link->to);
                }
            }
            uint32_t *best = &largest[sets_find(rocks, cell)];
            if (pass && (*best == NONE || piece->pixels > piece_of(joiner, *best)->pixels)) {
                sails[*best == NONE ? cell : *best] = false;
                sails[ *best = cell] = kind_is_ground(piece->kind);
            }
        }
    }
    return sails;
}

static void find_nearest_host(void *context, Task task) {
    const Islets *islets = context;
    const Joiner *joiner = islets->joiner;
    const Piece *islet = piece_of(joiner, joiner->waiting.items[task.index]);
    Voyage voyage = {joiner, islet, islet->area};
    while (voyage.home != NONE && !joiner->has_location[voyage.home]) {
        voyage.home = joiner->divisions->list.items[voyage.home].parent;
    }
    if (islets->sails[joiner->waiting.items[task.index]]) {
        const RunMap *map = &joiner->cells->map;
        Nearest nearest =
            runmap_nearest(map, piece_heart(voyage.islet), INT32_MAX, may_host_islet, &voyage);
        islets->choices[task.index] = map->runs.items[nearest.run].value;
    }
}

uint32_t *slivers_assign(Arena *arena, const Divisions *divisions, const Pieces *pieces,
                         const Cells *cells, int threads) {
    Joiner joiner = {arena,     pieces,
                     cells,     arena_nones(arena, cells->count),
                     divisions, .has_location = NEW(arena, bool, divisions->list.count)};
    for (uint32_t cell = 0; cell < cells->count; cell++) {
        if (cell < cells->locations) {
            joiner.host[cell] = cell;
            const Piece *piece = piece_of(&joiner, cell);
            for (uint32_t at = piece->area; at != NONE; at = divisions->list.items[at].parent) {
                joiner.has_location[at] |= kind_is_ground(piece->kind);
            }
        } else {
            PUSH(arena, joiner.waiting, cell);
        }
    }
    join_touching(&joiner, true);
    Islets islets = {&joiner, arena_nones(arena, joiner.waiting.count), choose_sailors(&joiner)};
    parallel_for(arena, threads, joiner.waiting.count, find_nearest_host, &islets);
    take_choices(&joiner, islets.choices);
    join_touching(&joiner, true);
    join_touching(&joiner, false);
    return joiner.host;
}
