// Impassable ground belongs to the land area that it lies in.
#include "compile/pieces/steps.h"

#include "model/adjacency.h"

// `sides` is zero for every division, before and after.
static const Division *area_around(const Pieces *pieces, Adjacency touching, const Piece *piece,
                                   uint32_t *sides) {
    const Division *best = NULL;
    FOR_LINKS (link, touching, piece->index) {
        const Piece *other = &pieces->items[link->to];
        if (other->kind == KIND_LAND) {
            sides[other->area->index] += link->sides;
            best = !best || sides[other->area->index] > sides[best->index] ? other->area : best;
        }
    }
    FOR_LINKS (link, touching, piece->index) {
        sides[pieces->items[link->to].area->index] = 0;
    }
    return best ? best : piece->area;
}

const Division **unnamed_impassable_areas(Arena *arena, const Pieces *pieces,
                                          const Divisions *divisions) {
    const Division **areas = NEW_RAW(arena, const Division *, pieces->count);
    Adjacency touching = {0};
    uint32_t *sides = NEW(arena, uint32_t, divisions->list.count);
    for (uint32_t i = 0; i < pieces->count; i++) {
        const Division *own = areas[i] = pieces->items[i].area;
        if (own->kind != KIND_IMPASSABLE || division_is_named(own) || own->parent || own->painted) {
            continue;
        }
        touching = touching.first ? touching : adjacency_of_map(arena, &pieces->map, pieces->count);
        areas[i] = area_around(pieces, touching, &pieces->items[i], sides);
    }
    return areas;
}
