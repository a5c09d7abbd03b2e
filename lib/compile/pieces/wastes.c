#include "compile/pieces/wastes.h"

#include "model/adjacency.h"

static bool is_nameless_waste(const Division *area) {
    return area->kind == KIND_IMPASSABLE && !division_is_named(area) && area->parent == NONE &&
           !area->painted;
}

// `sides` is zero for every division, before and after.
static uint32_t area_around(const Pieces *pieces, Adjacency touching, uint32_t waste,
                            uint32_t *sides) {
    uint32_t best = NONE;
    FOR_LINKS (link, touching, waste) {
        const Piece *piece = &pieces->items[link->to];
        if (piece->kind == KIND_LAND) {
            sides[piece->area] += link->sides;
            best = best == NONE || sides[piece->area] > sides[best] ? piece->area : best;
        }
    }
    FOR_LINKS (link, touching, waste) {
        sides[pieces->items[link->to].area] = 0;
    }
    return best;
}

void wastes_adopt(Arena *arena, Pieces *pieces, Divisions *divisions) {
    Adjacency touching = {0};
    uint32_t *sides = NEW(arena, uint32_t, divisions->list.count);
    for (uint32_t i = 0; i < pieces->count; i++) {
        Division *own = &divisions->list.items[pieces->items[i].area];
        if (!is_nameless_waste(own)) {
            continue;
        }
        touching = touching.first ? touching : adjacency_of_map(arena, &pieces->map, pieces->count);
        uint32_t area = area_around(pieces, touching, i, sides);
        if (area != NONE) {
            pieces->items[i].area = area;
            own->gave_ground = true;
        }
    }
}
