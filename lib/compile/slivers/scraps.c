// With "min_area": the scraps that a border, a lake, mountains or the map's edge cut off an area.
#include "compile/slivers/slivers.h"

#include "model/adjacency.h"

// A scrap has under this part of a usual location's pixels, and of the mass that is usual there.
enum { SCRAP_PIXELS_PART = 6, SCRAP_MASS_PART = 2 };

// It stays one up to this many times as much.
enum { DEAD_BAND = 2 };

static bool is_small(const ScrapLimits *limits, const Piece *piece, int64_t times) {
    return SCRAP_PIXELS_PART * piece->pixels < times * limits->usual_size &&
           (piece->kind != KIND_LAND ||
            SCRAP_MASS_PART * piece->mass < times * limits->usual_mass[piece->area->index]);
}

// Impassable ground is not made passable, and a town is not left in the mountains.
static bool may_take(const ScrapLimits *limits, const Piece *host, const Piece *scrap,
                     bool has_town) {
    bool fits = host->kind == scrap->kind || (host->kind == KIND_IMPASSABLE && !has_town);
    return fits && !host->painted && host->area->parent == scrap->area->parent &&
           host->pixels > scrap->pixels && (host->kind != KIND_LAND || !is_small(limits, host, 1));
}

// WAS_LOCATION for what an edit has left of one, which may have to carry its key. WAS_SLIVER where
// one outline holds it beyond its recorded size, which leaves slivers out.
static PastRole past_role(Arena *arena, const CompileInput *input, const Pieces *pieces,
                          const Piece *piece) {
    ValuePairs owners = piece_former_shares(arena, input, piece);
    PastRole role = WAS_UNKNOWN;
    FOR_EACH (pair, owners) {
        const Record *owner = record_or_null(input->ledger, pair->b);
        if (!owner || !kind_is_ground(owner->facts.kind)) {
            continue;
        }
        const Piece *home = piece_at(pieces, owner->facts.center);
        if (owner->facts.kind == piece->kind &&
            (!home || home->kind != piece->kind ||
             home->pixels < MIN(piece->pixels, owner->facts.size))) {
            return WAS_LOCATION;
        }
        if (owners.count == 1 &&
            input->former->pixels[owner->index] - owner->facts.size >= piece->pixels) {
            role = WAS_SLIVER;
        }
    }
    return role;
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
            piece->on_line || evidence.has_center[piece->index] ||
            !is_small(limits, piece, DEAD_BAND)) {
            continue;
        }
        bool has_host = false;
        bool touches_ground = false;
        FOR_LINKS (link, touching, piece->index) {
            const Piece *other = &pieces->items[link->to];
            has_host |= may_take(limits, other, piece, has_town[piece->index]);
            touches_ground |= kind_is_ground(other->kind) && other->pixels > piece->pixels;
        }
        // One that was a scrap stays so, whatever an edit does to the far ends of other pieces.
        PastRole role = input->former ? past_role(scratch, input, pieces, piece) : WAS_UNKNOWN;
        bool is_new = has_host && is_small(limits, piece, 1) &&
                      piece->pixels < largest[piece_division(piece)->index];
        slivers->is_sliver[piece->index] = slivers->is_scrap[piece->index] =
            role == WAS_SLIVER ? touches_ground : role == WAS_UNKNOWN && is_new;
    }
    arena_destroy(scratch);
}
