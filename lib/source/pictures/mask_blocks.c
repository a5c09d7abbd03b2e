// A mask may have been enlarged before it came here. Its blocks show in its straight edges.
#include "source/pictures/mask.h"

enum { TILE = 64, LONG = COARSEST_BLOCK + 1 };

// How much straight edge there is of each length, with all longer ones under LONG.
typedef struct {
    int32_t amounts[LONG + 1];
} EdgeLengths;

// The stretches of edge that run one way, counted in the tile where each starts.
typedef struct {
    EdgeLengths *tiles;
    size_t columns, count;
    int64_t stretches;
} EdgeTiles;

static EdgeTiles tiles_create(Arena *arena, Canvas canvas) {
    size_t columns = (size_t)canvas.width / TILE + 1;
    size_t count = columns * ((size_t)canvas.height / TILE + 1);
    return (EdgeTiles){NEW(arena, EdgeLengths, count), columns, .count = count};
}

static void add_stretch(EdgeTiles *edges, int32_t x, int32_t y, int32_t length) {
    size_t tile = (size_t)(y / TILE) * edges->columns + (size_t)(x / TILE);
    edges->tiles[tile].amounts[MIN(length, LONG)] += length > 0;
    edges->stretches += length > 0;
}

static EdgeTiles measure_down(Arena *arena, const RunMap *mask) {
    EdgeTiles edges = tiles_create(arena, mask->canvas);
    int32_t *starts = NEW(arena, int32_t, (size_t)mask->canvas.width); // of each column's edge,
    int32_t *ends = NEW(arena, int32_t, (size_t)mask->canvas.width);   // as far as it is known
    FOR_ALL_RUNS (run, y, mask) {
        int32_t x = run->x0;
        if (x && ends[x] != y) {
            add_stretch(&edges, x, starts[x], ends[x] - starts[x]);
            starts[x] = y;
        }
        ends[x] = y + 1;
    }
    for (int32_t x = 1; x < mask->canvas.width; x++) {
        add_stretch(&edges, x, starts[x], ends[x] - starts[x]);
    }
    return edges;
}

static EdgeTiles measure_across(Arena *arena, const RunMap *mask) {
    EdgeTiles edges = tiles_create(arena, mask->canvas);
    for (int32_t y = 1; y < mask->canvas.height; y++) {
        const Run *above = mask->runs.items + runmap_row(mask, y - 1);
        const Run *below = mask->runs.items + runmap_row(mask, y);
        for (int32_t x = 0, end; x < mask->canvas.width; x = end) {
            end = MIN(above->x1, below->x1);
            add_stretch(&edges, x, y, above->value != below->value ? end - x : 0);
            above += above->x1 == end;
            below += below->x1 == end;
        }
    }
    return edges;
}

// The least length up to which there is one of so many `parts` of the whole amount.
static int32_t length_at_part(const EdgeLengths *lengths, int64_t parts) {
    int64_t all = 0;
    for (int32_t i = 1; i <= LONG; i++) {
        all += lengths->amounts[i];
    }
    int32_t length = 1;
    for (int64_t shorter = lengths->amounts[1]; parts * shorter < all;) {
        shorter += lengths->amounts[++length];
    }
    return length;
}

// About half the stretches of any natural edge are one block long, and none is shorter, so each
// tile goes by its shortest quarter. The tiles vote with the length of their edges: a fine brush
// makes many stretches, but changes the result only once it has been over half of the mask.
static int32_t elect_block(EdgeTiles edges) {
    enum { FEWEST = 16 }; // stretches. Fewer are the sides of a few rectangles
    EdgeLengths votes = {0};
    for (const EdgeLengths *tile = edges.tiles; tile < edges.tiles + edges.count; tile++) {
        int32_t block = length_at_part(tile, 4);
        for (int32_t i = 1; i <= LONG; i++) {
            votes.amounts[block] += i * tile->amounts[i];
        }
    }
    // A tile with only long edges could be part of any mask.
    bool is_mostly_straight = length_at_part(&votes, 4) == LONG;
    votes.amounts[LONG] = 0;
    return edges.stretches < FEWEST || is_mostly_straight ? 1 : length_at_part(&votes, 2);
}

int32_t mask_find_block(Arena *arena, const RunMap *mask) {
    Arena *scratch = arena_child(arena);
    int32_t width = elect_block(measure_across(scratch, mask));
    int32_t height = elect_block(measure_down(scratch, mask));
    arena_destroy(scratch);
    return MIN(width, height);
}
