// Gathers tiny islands into a few locations.
#include "compile/slivers/slivers.h"

#include "base/sort.h"
#include "base/span_tree.h"
#include "model/adjacency.h"

// The land of one area. It is filed when an island first asks for it.
typedef struct {
    VEC(SpanTree) hosts; // each over twice the size of the next, so that adding one is cheap
    SpanTree islets;     // the rest, as it was when it was filed
} AreaLand;

typedef struct {
    Arena *arena;
    const Pieces *pieces;
    const bool *is_sliver;
    int64_t reach2;
    Buckets by_area; // the pieces of land
    AreaLand *lands; // by division
} IslandSearch;

static IslandSearch search_begin(Arena *arena, const MapFile *map, const Pieces *pieces,
                                 const bool *is_sliver) {
    uint32_t *area_of = NEW_RAW(arena, uint32_t, pieces->count);
    uint32_t areas = 0;
    FOR_EACH (piece, *pieces) {
        area_of[piece->index] = piece->kind == KIND_LAND ? piece->area->index : NONE;
        areas = MAX(areas, piece->area->index + 1);
    }
    return (IslandSearch){arena,
                          pieces,
                          is_sliver,
                          (int64_t)map->island_reach * map->island_reach,
                          sort_into_buckets(arena, area_of, pieces->count, areas),
                          NEW(arena, AreaLand, areas)};
}

static void add_spans(Arena *arena, PixelSpans *spans, const Piece *piece) {
    FOR_ALL_RUNS (run, y, &piece->shape) {
        PUSH(arena, *spans, (PixelSpan){run->x0, run->x1, y});
    }
}

static void add_hosts(const IslandSearch *search, AreaLand *land, PixelSpans spans) {
    while (land->hosts.count && land->hosts.items[land->hosts.count - 1].count <= 2 * spans.count) {
        SpanTree last = land->hosts.items[--land->hosts.count];
        for (uint32_t i = 0; i < last.count; i++) {
            PUSH(search->arena, spans, last.spans[i]);
        }
    }
    if (spans.count) {
        PUSH(search->arena, land->hosts,
             span_tree_create(search->arena, search->pieces->map.canvas, spans));
    }
}

// The island is a sliver.
static AreaLand *land_around(const IslandSearch *search, const Piece *island) {
    uint32_t area = island->area->index;
    AreaLand *land = &search->lands[area];
    if (!land->islets.count) {
        PixelSpans spans[2] = {0};
        for (uint32_t i = search->by_area.first[area]; i < search->by_area.first[area + 1]; i++) {
            const Piece *piece = &search->pieces->items[search->by_area.items[i]];
            add_spans(search->arena, &spans[search->is_sliver[piece->index]], piece);
        }
        add_hosts(search, land, spans[false]);
        land->islets = span_tree_create(search->arena, island->shape.canvas, spans[true]);
    }
    return land;
}

static bool reaches(const IslandSearch *search, const SpanTree *tree, const Piece *island) {
    return span_tree_nearest(tree, piece_inner_pixel(island), &island->shape).distance2 <=
           search->reach2;
}

static bool reaches_host(const IslandSearch *search, const AreaLand *land, const Piece *island) {
    bool found = false;
    FOR_EACH (tree, land->hosts) {
        found = found || reaches(search, tree, island);
    }
    return found;
}

// Whether it touches ground of at least that size.
static bool touches_ground(const Pieces *pieces, Adjacency touching, const Piece *piece,
                           int64_t pixels) {
    bool found = false;
    FOR_LINKS (link, touching, piece->index) {
        const Piece *other = &pieces->items[link->to];
        found |= kind_is_ground(other->kind) && other->pixels >= pixels;
    }
    return found;
}

Slivers archipelago_slivers(Arena *arena, const MapFile *map, const Pieces *pieces,
                            const bool *has_center, const PastRole *roles) {
    Slivers slivers = {NEW(arena, bool, pieces->count), NEW(arena, bool, pieces->count),
                       NEW(arena, bool, pieces->count)};
    Adjacency touching =
        map->island_pixels ? adjacency_of_map(arena, &pieces->map, pieces->count) : (Adjacency){0};
    VEC(const Piece *) islands = {0};
    VEC(uint64_t) smallness = {0};
    FOR_EACH (piece, *pieces) {
        slivers.is_sliver[piece->index] = !piece->is_large && roles[piece->index] != WAS_LOCATION;
        if (touching.first && piece->kind == KIND_LAND && !piece->painted &&
            piece->pixels < map->island_pixels &&
            !touches_ground(pieces, touching, piece, map->min_pixels)) {
            slivers.is_sliver[piece->index] = !has_center[piece->index];
            PUSH(arena, islands, piece);
            PUSH(arena, smallness, ~(uint64_t)piece->pixels);
        }
    }
    if (!islands.count) {
        return slivers;
    }
    Arena *scratch = arena_child(arena);
    IslandSearch search = search_begin(scratch, map, pieces, slivers.is_sliver);
    const uint32_t *order = sort_by_key(scratch, smallness.items, smallness.count);
    for (uint32_t i = 0; i < islands.count; i++) {
        const Piece *island = islands.items[order[i]];
        if (!slivers.is_sliver[island->index]) {
            continue;
        }
        AreaLand *land = land_around(&search, island);
        slivers.in_archipelago[island->index] = reaches_host(&search, land, island);
        // A rock gets a location only for a cluster, and not as the fringe of other ground.
        if (!slivers.in_archipelago[island->index] && roles[island->index] != WAS_SLIVER &&
            (island->is_large || (!touches_ground(pieces, touching, island, 1) &&
                                  reaches(&search, &land->islets, island)))) {
            slivers.is_sliver[island->index] = false;
            PixelSpans spans = {0};
            add_spans(scratch, &spans, island);
            add_hosts(&search, land, spans);
        }
    }
    arena_destroy(scratch);
    return slivers;
}
