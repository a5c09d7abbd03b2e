// With "min_area": the scraps that a border, a lake, mountains or the map's edge cut off an area.
#include "compile/slivers/slivers.h"

#include "model/adjacency.h"

// A scrap has under this part of a usual location's pixels, and of the mass that is usual there.
enum { SCRAP_PIXELS_PART = 6, SCRAP_MASS_PART = 2 };

static bool is_small(const ScrapLimits *limits, const Piece *piece) {
    return SCRAP_PIXELS_PART * piece->pixels < limits->usual_size &&
           (piece->kind != KIND_LAND ||
            SCRAP_MASS_PART * piece->mass < limits->usual_mass[piece->area->index]);
}

// Impassable ground is not made passable, and a town is not left in the mountains.
static bool may_take(const ScrapLimits *limits, const Piece *host, const Piece *scrap,
                     bool has_town) {
    bool fits = host->kind == scrap->kind || (host->kind == KIND_IMPASSABLE && !has_town);
    return fits && !host->painted && host->area->parent == scrap->area->parent &&
           host->pixels > scrap->pixels && (host->kind != KIND_LAND || !is_small(limits, host));
}

// Whether it is what an edit has left of a location, and so may have to carry its key.
static bool holds_remains(Arena *arena, const CompileInput *input, const Pieces *pieces,
                          const Piece *piece) {
    ValuePairs owners = runmap_pairs(arena, &piece->shape, &input->former->owners, NULL);
    bool holds = false;
    FOR_EACH (pair, owners) {
        const Record *owner = record_or_null(input->ledger, pair->b);
        const Piece *home = owner ? piece_at(pieces, owner->facts.center) : NULL;
        holds |= owner && owner->facts.kind == piece->kind &&
                 (!home || home->kind != piece->kind ||
                  home->pixels < MIN(piece->pixels, owner->facts.size));
    }
    return holds;
}

// For each division, the pixels of its largest piece of land.
static int64_t *find_largest(Arena *arena, const Divisions *divisions, const Pieces *pieces) {
    int64_t *largest = NEW(arena, int64_t, divisions->list.count);
    FOR_EACH (piece, *pieces) {
        int64_t *most = &largest[piece_division(piece)->index];
        *most = piece->kind == KIND_LAND ? MAX(*most, piece->pixels) : *most;
    }
    return largest;
}

void scraps_find(Arena *arena, const CompileInput *input, const Divisions *divisions,
                 const Pieces *pieces, ScrapEvidence evidence, Slivers *slivers) {
    const ScrapLimits *limits = &evidence.limits;
    Arena *scratch = arena_child(arena);
    const int64_t *largest = find_largest(scratch, divisions, pieces);
    Adjacency touching = adjacency_on_threads(scratch, &pieces->map, pieces->count, input->threads);
    bool *has_town = NEW(scratch, bool, pieces->count);
    FOR_EACH (entry, evidence.gazetteer->entries) {
        has_town[entry->piece->index] = true;
    }
    FOR_EACH (piece, *pieces) {
        if (slivers->is_sliver[piece->index] || !kind_is_ground(piece->kind) || piece->painted ||
            piece->on_line || evidence.has_center[piece->index] || !is_small(limits, piece) ||
            piece->pixels >= largest[piece_division(piece)->index]) {
            continue;
        }
        bool has_host = false;
        FOR_LINKS (link, touching, piece->index) {
            has_host |= may_take(limits, &pieces->items[link->to], piece, has_town[piece->index]);
        }
        slivers->is_sliver[piece->index] = slivers->is_scrap[piece->index] =
            has_host && !(input->former && holds_remains(scratch, input, pieces, piece));
    }
    arena_destroy(scratch);
}
