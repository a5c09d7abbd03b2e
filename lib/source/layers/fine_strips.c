#include "source/layers/fine_strips.h"

#include "base/hash.h"
#include "os/parallel.h"

enum { RINGS_PER_TASK = 128 };

typedef struct {
    FineShapes shapes;
    int32_t samples; // from the top of the canvas to its bottom
    RankedPolygon *polygons;
    double *areas;      // of each ring
    EdgeChains *chains; // of each task
} RingFiling;

static double ring_area(const FineRing *ring) {
    double twice = 0;
    for (uint32_t i = 0, last = ring->count - 1; i < ring->count; last = i++) {
        Position from = ring->points[last];
        twice += (from.x - ring->points[i].x) * (from.y + ring->points[i].y);
    }
    return (twice < 0 ? -twice : twice) / 2;
}

// A chain goes on for as long as its ring stays in the strip.
static void split_ring(Arena *arena, const RingFiling *filing, const FineRing *ring,
                       EdgeChains *chains) {
    const Position *from = &ring->points[ring->count - 1];
    const Position *end = ring->points + ring->count;
    uint32_t from_strip = (uint32_t)fine_first_sample(from->y, filing->samples) / STRIP_SAMPLES;
    for (const Position *to = ring->points; to < end;) {
        EdgeChain chain = {from, to, 0, from_strip, &filing->polygons[ring->polygon]};
        uint32_t to_strip = from_strip;
        for (; to < end && to_strip == from_strip; from = to++) {
            to_strip = (uint32_t)fine_first_sample(to->y, filing->samples) / STRIP_SAMPLES;
        }
        chain.count = (uint32_t)(to - chain.points);
        PUSH(arena, *chains, chain);
        // Its last edge reaches into other strips.
        chain = (EdgeChain){chain.count > 1 ? from - 1 : chain.start, from, 1,
                            .polygon = chain.polygon};
        while (from_strip != to_strip) {
            chain.strip = from_strip < to_strip ? ++from_strip : --from_strip;
            PUSH(arena, *chains, chain);
        }
    }
}

static void split_rings(void *context, Task task) {
    const RingFiling *filing = context;
    EdgeChains chains = {0};
    uint32_t end = MIN((task.index + 1) * RINGS_PER_TASK, filing->shapes.rings.count);
    for (uint32_t i = task.index * RINGS_PER_TASK; i < end; i++) {
        filing->areas[i] = ring_area(&filing->shapes.rings.items[i]);
        split_ring(task.scratch, filing, &filing->shapes.rings.items[i], &chains);
    }
    chains.items = arena_copy(task.keep, chains.items, chains.count, sizeof(EdgeChain));
    filing->chains[task.index] = chains;
}

// Within a layer the smaller feature lies on top, as in its paint.
static void rank_polygons(Arena *scratch, const LayerStack *stack, uint32_t layer,
                          const RingFiling *filing) {
    const LayerPaint *paint = &stack->layers[layer];
    double *areas = NEW(scratch, double, paint->rows.count);
    for (uint32_t i = 0; i < paint->shapes.rings.count; i++) {
        const FineRing *ring = &paint->shapes.rings.items[i];
        areas[ring->row] += ring->is_hole ? -filing->areas[i] : filing->areas[i];
    }
    uint32_t first = 0;
    FOR_EACH (ring, paint->shapes.rings) {
        first =
            ring > paint->shapes.rings.items && ring[-1].row == ring->row ? first : ring->polygon;
        uint32_t row = stack->row_numbers[layer][ring->row];
        Kind kind = stack->surface->rows.items[row].kind;
        double area = areas[ring->row] > 0 ? areas[ring->row] : 0;
        uint64_t smallness = (uint64_t)(UINT32_MAX - floor_within(area, UINT32_MAX));
        filing->polygons[ring->polygon] =
            (RankedPolygon){(uint64_t)layer << 40 | (smallness * KIND_COUNT + kind), layer,
                            paint_value(row, kind), ring->polygon - first, !kind_is_ground(kind)};
    }
}

typedef VEC(EdgeChains) ChainLists;

static void split_layer(Arena *arena, Arena *scratch, const FineStrips *strips, uint32_t layer,
                        ChainLists *found) {
    FineShapes shapes = strips->stack->layers[layer].shapes;
    uint32_t tasks = (shapes.rings.count + RINGS_PER_TASK - 1) / RINGS_PER_TASK;
    RingFiling filing = {
        shapes, strips->canvas.height * FINE, NEW(arena, RankedPolygon, shapes.polygons),
        NEW_RAW(scratch, double, shapes.rings.count), NEW(scratch, EdgeChains, tasks)};
    parallel_for(scratch, strips->stack->threads, tasks, split_rings, &filing);
    rank_polygons(scratch, strips->stack, layer, &filing);
    for (uint32_t i = 0; i < tasks; i++) {
        PUSH(scratch, *found, filing.chains[i]);
    }
}

static void file_chains(Arena *arena, const FineStrips *strips, ChainLists found) {
    FOR_EACH (list, found) {
        FOR_EACH (chain, *list) {
            strips->chains[chain->strip].capacity++;
        }
    }
    for (uint32_t i = 0; i <= fine_strip_count(strips->canvas); i++) {
        strips->chains[i].items = NEW_RAW(arena, EdgeChain, strips->chains[i].capacity);
    }
    FOR_EACH (list, found) {
        FOR_EACH (chain, *list) {
            PUSH(arena, strips->chains[chain->strip], *chain);
        }
    }
}

FineStrips fine_strips_create(Arena *arena, const LayerStack *stack, Canvas canvas) {
    FineStrips strips = {stack, canvas,
                         .chains = NEW(arena, EdgeChains, fine_strip_count(canvas) + 1)};
    Arena *scratch = arena_child(arena);
    ChainLists found = {0};
    for (uint32_t layer = 0; layer < stack->map->layers.count; layer++) {
        if (stack->layers[layer].shapes.rings.count) {
            split_layer(arena, scratch, &strips, layer, &found);
        } else if (layer_paints(&stack->map->layers.items[layer])) {
            PUSH(arena, strips.pictures, layer);
        }
    }
    file_chains(arena, &strips, found);
    arena_destroy(scratch);
    return strips;
}

uint64_t fine_strip_hash(const FineStrips *strips, uint32_t strip) {
    Canvas canvas = strips->canvas;
    int32_t top = (int32_t)strip * STRIP_ROWS;
    const int32_t frame[] = {canvas.width, canvas.height, canvas.wrap, top};
    uint64_t hash = hash_bytes(frame, sizeof frame, 0);
    FOR_EACH (chain, strips->chains[strip]) {
        const uint64_t facts[] = {chain->polygon->number, chain->polygon->rank,
                                  chain->polygon->value};
        hash =
            hash_bytes(chain->start, sizeof *chain->start, hash_bytes(facts, sizeof facts, hash));
        hash = hash_bytes(chain->points, chain->count * sizeof *chain->points, hash);
    }
    FOR_VALUES (layer, strips->pictures) {
        const RunMap *paint = &strips->stack->layers[layer].paint;
        uint32_t first = runmap_row(paint, top);
        uint32_t count = runmap_row(paint, MIN(top + STRIP_ROWS, canvas.height)) - first;
        hash =
            hash_number((uint64_t)layer << 32 | strips->stack->map->layers.items[layer].type, hash);
        hash = hash_bytes(paint->runs.items + first, count * sizeof(Run), hash);
    }
    return hash;
}
