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
    for (Level level = LEVEL_AREA; level < LEVEL_COUNT; level++) {
        for (const Piece *piece = pieces->items; piece < end; piece++) {
            const Division *division = division_from(piece->area, level);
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

// What was decided for a small piece of ground holds until the piece or the settings change. Else
// an island that is raised far away could retire a tiny location, or take a rock from its owner.
static void keep_decisions(const CompileInput *input, const Pieces *pieces, bool *is_sliver) {
    const MapFile *map = input->map;
    if (!input->former || !input_setting_holds(input, MIN_PIXELS_QUOTA, map->min_pixels) ||
        !input_setting_holds(input, ISLAND_PIXELS_QUOTA, map->island_pixels) ||
        !input_setting_holds(input, ISLAND_REACH_QUOTA, map->island_reach)) {
        return;
    }
    FOR_EACH (piece, *pieces) {
        bool is_small = !piece->is_large || piece->pixels < map->island_pixels;
        const Record *owner = is_small ? input_former_at(input, piece_inner_pixel(piece)) : NULL;
        const Piece *home = owner ? piece_at(pieces, owner->facts.center) : NULL;
        if (!home || piece->painted || home->kind != owner->facts.kind ||
            !kind_is_ground(home->kind) || input_redraws(input, owner)) {
            continue;
        }
        if (home == piece) {
            is_sliver[piece->index] &= piece->pixels < owner->facts.size;
        } else if (!piece->is_large && home->area == piece->area) {
            is_sliver[piece->index] = true;
        }
    }
}

Slivers slivers_find(Arena *arena, const CompileInput *input, const Divisions *divisions,
                     const Pieces *pieces, const PlacedGazetteer *gazetteer) {
    const bool *has_center = find_centers(arena, input, pieces);
    Slivers slivers = archipelago_slivers(arena, input->map, pieces, has_center);
    keep_decisions(input, pieces, slivers.is_sliver);
    bool *has_town = NEW(arena, bool, pieces->count);
    FOR_EACH (entry, gazetteer->entries) {
        has_town[entry->piece->index] |= entry->important;
        slivers.is_sliver[entry->piece->index] &= !entry->important;
    }
    PieceTraits traits = {slivers.is_sliver, has_center, has_town};
    promote_fittest(arena, divisions, pieces, &traits, slivers.is_sliver);
    return slivers;
}
