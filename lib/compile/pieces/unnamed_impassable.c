// Impassable ground belongs to the land area that it lies in.
#include "compile/pieces/steps.h"

#include "model/adjacency.h"

// Whether its area tells nothing of the sources.
static bool is_moved(const Ledger *ledger, const Record *location) {
    const Facts *province = &record_parent(ledger, location)->facts;
    return province->under && !(slice_starts_with(slice_of(province->under), "area/") &&
                                string_equal(province->under + strlen("area/"), province->parent));
}

// For each piece, a location that shows which area it was in, or NULL.
static const Record **find_witnesses(Arena *arena, const CompileInput *input,
                                     const Pieces *pieces) {
    const Record **witnesses = NEW(arena, const Record *, pieces->count);
    FOR_RECORDS (record, input->ledger) {
        const Piece *piece = record_is_live_location(record) && !is_moved(input->ledger, record)
                                 ? piece_at(pieces, record->facts.center)
                                 : NULL;
        if (piece && !witnesses[piece->index]) {
            witnesses[piece->index] = record;
        }
    }
    return witnesses;
}

// For each recorded area, the division that most of its land lies in now, or NULL. This is Boyer
// and Moore's vote.
static const Division **find_divisions(Arena *arena, const CompileInput *input,
                                       const Pieces *pieces) {
    const Division **division_of = NEW(arena, const Division *, ledger_record_count(input->ledger));
    int64_t *leads = NEW(arena, int64_t, ledger_record_count(input->ledger));
    FOR_RECORDS (record, input->ledger) {
        if (record_is_live_location(record) &&
            (record->facts.kind == KIND_LAND || record->facts.held.count) &&
            !is_moved(input->ledger, record)) {
            const Piece *piece = piece_at(pieces, record->facts.center);
            uint32_t area = ledger_ancestor(input->ledger, record->index, LEVEL_AREA);
            if (piece && piece->kind == KIND_LAND) {
                int64_t size = record->facts.size;
                leads[area] += division_of[area] == piece->area ? size : -size;
                division_of[area] = leads[area] < 0 ? piece->area : division_of[area];
                leads[area] = MAX(leads[area], -leads[area]);
            }
        }
    }
    return division_of;
}

// `sides` is zero for every division, before and after.
static const Division *area_around(const Pieces *pieces, Adjacency touching, const Piece *piece,
                                   const Division *former, uint32_t *sides) {
    const Division *best = NULL;
    FOR_LINKS (link, touching, piece->index) {
        const Piece *other = &pieces->items[link->to];
        if (other->kind == KIND_LAND) {
            sides[other->area->index] += link->sides;
            best = !best || sides[other->area->index] > sides[best->index] ? other->area : best;
        }
    }
    best = former && sides[former->index] ? former : best;
    FOR_LINKS (link, touching, piece->index) {
        sides[pieces->items[link->to].area->index] = 0;
    }
    return best ? best : piece->area;
}

const Division **unnamed_impassable_areas(Arena *arena, const CompileInput *input,
                                          const Pieces *pieces, const Divisions *divisions) {
    const Division **areas = NEW_RAW(arena, const Division *, pieces->count);
    Adjacency touching = {0};
    const Division **division_of = NULL;
    const Record **witnesses = NULL;
    uint32_t *sides = NEW(arena, uint32_t, divisions->list.count);
    for (uint32_t i = 0; i < pieces->count; i++) {
        const Division *own = areas[i] = pieces->items[i].area;
        if (own->kind != KIND_IMPASSABLE || division_is_named(own) || own->parent || own->painted) {
            continue;
        }
        if (!division_of) {
            touching = adjacency_on_threads(arena, &pieces->map, pieces->count, input->threads);
            division_of = find_divisions(arena, input, pieces);
        }
        const Record *owner = input_former_at(input, piece_inner_pixel(&pieces->items[i]));
        if (owner && (owner->facts.under || is_moved(input->ledger, owner))) {
            witnesses = witnesses ? witnesses : find_witnesses(arena, input, pieces);
            owner = witnesses[i];
        }
        const Division *former =
            owner && pieces->items[i].pixels >= input->map->min_pixels
                ? division_of[ledger_ancestor(input->ledger, owner->index, LEVEL_AREA)]
                : NULL;
        areas[i] = area_around(pieces, touching, &pieces->items[i], former, sides);
    }
    return areas;
}
