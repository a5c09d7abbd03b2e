#include "compile/slivers/slivers.h"

#include "os/parallel.h"
#include "os/parallel_ranges.h"

typedef struct {
    Arena *arena;
    const CompileInput *input;
    const Pieces *pieces;
    bool may_drop_large; // by `archipelago` or `min_area`
    bool *has_center;    // by piece: of a live location of its kind. Told only of possible slivers
    PastRole *roles;     // by piece
} SliverPast;

static void find_centers(void *context, Task task) {
    const SliverPast *past = context;
    const Pieces *pieces = past->pieces;
    bool *is_doubtful = NEW_RAW(task.scratch, bool, pieces->count);
    FOR_EACH (piece, *pieces) {
        is_doubtful[piece->index] = past->may_drop_large || !piece->is_large;
    }
    RunMap doubtful = runmap_pick(task.scratch, &pieces->map, is_doubtful, pieces->count);
    FOR_RECORDS (record, past->input->ledger) {
        uint32_t index =
            record_is_live_location(record) ? runmap_at(&doubtful, record->facts.center) : NONE;
        if (index != NONE && pieces->items[index].kind == record->facts.kind &&
            !input_redraws(past->input, record)) {
            past->has_center[index] = true;
        }
    }
}

typedef struct {
    const bool *is_sliver, *has_center, *has_town; // by piece
} PieceTraits;

// How fit a piece is to hold the one location that its division must have. A small piece under a
// town has a location in any case, and must not take the place of another's.
static int fitness(const PieceTraits *traits, const Piece *piece) {
    if (traits->has_town[piece->index] && !piece->is_large) {
        return 1;
    }
    return !traits->is_sliver[piece->index] ? 3 : traits->has_center[piece->index] ? 2 : 0;
}

static void keep_fitter(const PieceTraits *traits, const Piece *piece, const Piece **best) {
    int order = *best ? fitness(traits, piece) - fitness(traits, *best) : 1;
    *best = order > 0 || (order == 0 && piece->pixels > (*best)->pixels) ? piece : *best;
}

// Named land must have a location, and so must the map's ground, or else its water.
static void promote_fittest(Arena *arena, const Divisions *divisions, const Pieces *pieces,
                            const PieceTraits *traits, bool *is_sliver) {
    const Piece *end = pieces->items + pieces->count;
    const Piece **best = NEW(arena, const Piece *, divisions->list.count);
    for (Level level = LEVEL_PROVINCE; level < LEVEL_COUNT; level++) {
        for (const Piece *piece = pieces->items; piece < end; piece++) {
            const Division *division = division_from(piece_division(piece), level);
            if (division && division->level == level && division->key &&
                kind_is_ground(piece->kind)) {
                keep_fitter(traits, piece, &best[division->index]);
            }
        }
        for (uint32_t i = 0; i < divisions->list.count; i++) {
            if (best[i]) {
                is_sliver[best[i]->index] = false;
            }
        }
    }
    const Piece *fittest = pieces->items;
    for (const Piece *piece = pieces->items; piece < end; piece++) {
        if (kinds_alike(piece->kind, fittest->kind)) {
            keep_fitter(traits, piece, &fittest);
        } else if (kind_is_ground(piece->kind)) {
            fittest = piece;
        }
    }
    is_sliver[fittest->index] = false;
}

static PastRole past_role(Arena *arena, const CompileInput *input, const Pieces *pieces,
                          const Piece *piece) {
    ValuePairs owners = piece_former_shares(arena, input, piece);
    PastRole role = WAS_UNKNOWN;
    FOR_EACH (pair, owners) {
        const Record *owner = record_or_null(input->ledger, pair->b);
        const Piece *home = owner ? piece_at(pieces, owner->facts.center) : NULL;
        if (!home || home->kind != owner->facts.kind || input_redraws(input, owner)) {
            continue;
        }
        if (home == piece && pair->pixels >= owner->facts.size) {
            return WAS_LOCATION;
        }
        if (home != piece && owners.count == 1 && kind_is_ground(home->kind)) {
            role = WAS_SLIVER;
        }
    }
    return role;
}

static void find_some_roles(void *context, TaskRange range) {
    const SliverPast *past = context;
    for (uint32_t i = range.first; i < range.end; i++) {
        const Piece *piece = &past->pieces->items[i];
        if (!piece->is_large) {
            past->roles[i] = past_role(range.scratch, past->input, past->pieces, piece);
            arena_reset(range.scratch);
        }
    }
}

// What was decided for a small piece holds until the piece or the settings change. Else
// an island that is raised far away could retire a tiny location, or take a rock from its owner.
static void find_past_roles(void *context) {
    const SliverPast *past = context;
    const CompileInput *input = past->input;
    const MapFile *map = input->map;
    if (!input->former || !input_setting_holds(input, MIN_PIXELS_QUOTA, map->min_pixels) ||
        !input_setting_holds(input, ISLAND_PIXELS_QUOTA, map->island_pixels) ||
        !input_setting_holds(input, ISLAND_REACH_QUOTA, map->island_reach)) {
        return;
    }
    parallel_ranges(past->arena, input->threads, past->pieces->count, find_some_roles, context);
}

Slivers slivers_find(Arena *arena, const CompileInput *input, const Divisions *divisions,
                     const Pieces *pieces, const HeldGround *held, const PlacedGazetteer *gazetteer,
                     ScrapLimits scraps) {
    bool *has_center = NEW(arena, bool, pieces->count);
    SliverPast past = {arena,      input,
                       pieces,     input->map->island_pixels || scraps.usual_size,
                       has_center, NEW(arena, PastRole, pieces->count)};
    parallel_beside(arena, input->threads, find_past_roles, find_centers, &past);
    Slivers slivers = archipelago_slivers(arena, input->map, pieces, has_center, past.roles);
    if (scraps.usual_size) {
        scraps_find(arena, input, divisions, pieces, (ScrapEvidence){scraps, gazetteer, has_center},
                    &slivers);
    }
    bool *has_town = NEW(arena, bool, pieces->count);
    FOR_EACH (entry, gazetteer->entries) {
        has_town[entry->piece->index] |= entry->important;
        slivers.is_sliver[entry->piece->index] &= !entry->important;
    }
    for (uint32_t i = 0; i < pieces->count; i++) {
        slivers.is_sliver[i] &= !held->in_piece[i];
    }
    PieceTraits traits = {slivers.is_sliver, has_center, has_town};
    promote_fittest(arena, divisions, pieces, &traits, slivers.is_sliver);
    return slivers;
}
