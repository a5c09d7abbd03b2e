#include "compile/slivers/slivers.h"

// For each piece, whether it holds the center of a live location of its kind.
static bool *find_centers(Arena *arena, const CompileInput *input, const Pieces *pieces) {
    bool *has_center = NEW(arena, bool, pieces->count);
    FOR_RECORDS (record, input->ledger) {
        const Piece *piece =
            record_is_live_location(record) ? piece_at(pieces, record->facts.center) : NULL;
        if (piece && piece->kind == record->facts.kind && !input_redraws(input, record)) {
            has_center[piece->index] = true;
        }
    }
    return has_center;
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
    ValuePairs owners = runmap_pairs(arena, &piece->shape, &input->former->owners, NULL);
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

// What was decided for a small piece holds until the piece or the settings change. Else
// an island that is raised far away could retire a tiny location, or take a rock from its owner.
static PastRole *find_past_roles(Arena *arena, const CompileInput *input, const Pieces *pieces) {
    const MapFile *map = input->map;
    PastRole *roles = NEW(arena, PastRole, pieces->count);
    if (!input->former || !input_setting_holds(input, MIN_PIXELS_QUOTA, map->min_pixels) ||
        !input_setting_holds(input, ISLAND_PIXELS_QUOTA, map->island_pixels) ||
        !input_setting_holds(input, ISLAND_REACH_QUOTA, map->island_reach)) {
        return roles;
    }
    Arena *scratch = arena_child(arena);
    FOR_EACH (piece, *pieces) {
        if (!piece->is_large && !piece->painted) {
            roles[piece->index] = past_role(scratch, input, pieces, piece);
            arena_reset(scratch);
        }
    }
    arena_destroy(scratch);
    return roles;
}

Slivers slivers_find(Arena *arena, const CompileInput *input, const Divisions *divisions,
                     const Pieces *pieces, const HeldGround *held, const PlacedGazetteer *gazetteer,
                     ScrapLimits scraps) {
    const bool *has_center = find_centers(arena, input, pieces);
    Slivers slivers = archipelago_slivers(arena, input->map, pieces, has_center,
                                          find_past_roles(arena, input, pieces));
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
