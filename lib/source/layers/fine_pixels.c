// Each edge is cut into the pixels that it crosses. Going along a row of pixels, a polygon carries
// one bit for each row of samples, which says whether that row is inside it. So only the pixels on
// an edge cost any time.
#include "source/layers/fine_pixels.h"

#include "base/sort.h"

#include <string.h>

typedef struct {
    uint64_t rank; // a higher one lies on top
    uint32_t layer, value;
} RankedPolygon;

typedef struct {
    const FinePoint *top, *bottom;
    const RankedPolygon *polygon;
} FineEdge;

typedef VEC(FineEdge) FineEdges;

struct FineStrips {
    const LayerStack *stack;
    Canvas canvas;
    FineEdges *edges; // of each strip
    Indexes pictures; // the layers that paint, but have no shapes
};

// The first of `limit` samples that is at or past `at`, or `limit`.
static int32_t first_sample(double at, int32_t limit) {
    double left = limit - at * FINE;
    left = left > 0 ? left : 0;
    return limit - (int32_t)(left < limit ? left : limit);
}

static double ring_area(const FineRing *ring) {
    double twice = 0;
    for (uint32_t i = 0, last = ring->count - 1; i < ring->count; last = i++) {
        FinePoint from = ring->points[last];
        twice += (from.x - ring->points[i].x) * (from.y + ring->points[i].y);
    }
    return (twice < 0 ? -twice : twice) / 2;
}

// Within a layer the smaller feature lies on top, as in its paint.
static const RankedPolygon *rank_polygons(Arena *arena, const LayerStack *stack, uint32_t layer) {
    const LayerPaint *paint = &stack->layers[layer];
    double *areas = NEW(arena, double, paint->rows.count);
    FOR_EACH (ring, paint->shapes.rings) {
        areas[ring->row] += ring->is_hole ? -ring_area(ring) : ring_area(ring);
    }
    RankedPolygon *polygons = NEW(arena, RankedPolygon, paint->shapes.polygons);
    FOR_EACH (ring, paint->shapes.rings) {
        uint32_t row = stack->row_numbers[layer][ring->row];
        Kind kind = stack->surface->rows.items[row].kind;
        double area = areas[ring->row] > 0 ? areas[ring->row] : 0;
        uint64_t smallness = (uint64_t)(UINT32_MAX - floor_within(area, UINT32_MAX));
        polygons[ring->polygon] = (RankedPolygon){
            (uint64_t)layer << 40 | (smallness * KIND_COUNT + kind), layer, paint_value(row, kind)};
    }
    return polygons;
}

static void file_ring(Arena *arena, FineStrips *strips, const FineRing *ring,
                      const RankedPolygon *polygon) {
    int32_t limit = strips->canvas.height * FINE;
    const FinePoint *from = &ring->points[ring->count - 1];
    int32_t from_row = first_sample(from->y, limit);
    for (const FinePoint *to = ring->points; to < ring->points + ring->count; from = to++) {
        int32_t to_row = first_sample(to->y, limit);
        FineEdge edge =
            from_row < to_row ? (FineEdge){from, to, polygon} : (FineEdge){to, from, polygon};
        int32_t end = MAX(from_row, to_row);
        for (int32_t strip = MIN(from_row, to_row) / (STRIP_ROWS * FINE);
             from_row != to_row && strip * STRIP_ROWS * FINE < end; strip++) {
            PUSH(arena, strips->edges[strip], edge);
        }
        from_row = to_row;
    }
}

const FineStrips *fine_strips_create(Arena *arena, const LayerStack *stack, Canvas canvas) {
    FineStrips *strips = NEW(arena, FineStrips, 1);
    *strips = (FineStrips){stack, canvas, .edges = NEW(arena, FineEdges, fine_strip_count(canvas))};
    for (uint32_t layer = 0; layer < stack->map->layers.count; layer++) {
        FineShapes shapes = stack->layers[layer].shapes;
        if (shapes.rings.count) {
            const RankedPolygon *polygons = rank_polygons(arena, stack, layer);
            FOR_EACH (ring, shapes.rings) {
                file_ring(arena, strips, ring, &polygons[ring->polygon]);
            }
        } else if (layer_paints(&stack->map->layers.items[layer])) {
            PUSH(arena, strips->pictures, layer);
        }
    }
    return strips;
}

// What an edge has in one pixel: it crosses `count` rows of samples, from `first` down.
typedef struct {
    const RankedPolygon *polygon;
    uint8_t first, count;
    uint8_t columns[FINE]; // for each of those rows, the first sample east of the edge
} EdgePart;

// A polygon that the pixel in hand may show.
typedef struct {
    const RankedPolygon *polygon;
    uint32_t carried;     // the rows of samples that go on inside it
    uint32_t flips[FINE]; // where the pixel differs from what was carried into it
    uint32_t entered;     // what was carried into it
} OpenPolygon;

typedef struct {
    Arena *arena;
    const FineStrips *strips;
    VEC(EdgePart) parts;
    VEC(uint64_t) places;  // of the parts: row in the strip, then column
    VEC(OpenPolygon) open; // by rank
    void (*visit)(void *context, const FinePixel *pixel);
    void *context;
} StripSweep;

enum { COLUMN_BITS = 16 };

static void cut_edge(StripSweep *sweep, FineEdge edge, int32_t top) {
    Canvas canvas = sweep->strips->canvas;
    int32_t row = MAX(first_sample(edge.top->y, canvas.height * FINE), top * FINE);
    int32_t end =
        MIN(first_sample(edge.bottom->y, canvas.height * FINE), (top + STRIP_ROWS) * FINE);
    double slope = (edge.bottom->x - edge.top->x) / (edge.bottom->y - edge.top->y);
    uint64_t last = UINT64_MAX;
    EdgePart *part = NULL;
    for (; row < end; row++) {
        double x = edge.top->x + ((double)row / FINE - edge.top->y) * slope;
        uint32_t column = (uint32_t)first_sample(x, canvas.width * FINE);
        uint64_t place =
            (uint64_t)((uint32_t)row / FINE - (uint32_t)top) << COLUMN_BITS | column / FINE;
        if (!part || place != last) {
            PUSH(sweep->arena, sweep->places, place);
            PUSH(sweep->arena, sweep->parts,
                 (EdgePart){edge.polygon, .first = (uint8_t)(row % FINE)});
            part = &sweep->parts.items[sweep->parts.count - 1];
            last = place;
        }
        part->columns[part->count++] = (uint8_t)(column % FINE);
    }
}

static void add_part(StripSweep *sweep, const EdgePart *part) {
    uint32_t at = 0;
    while (at < sweep->open.count && sweep->open.items[at].polygon != part->polygon) {
        at++;
    }
    if (at == sweep->open.count) {
        OpenPolygon fresh = {.polygon = part->polygon};
        PUSH(sweep->arena, sweep->open, fresh);
        for (; at && sweep->open.items[at - 1].polygon->rank > part->polygon->rank; at--) {
            sweep->open.items[at] = sweep->open.items[at - 1];
            sweep->open.items[at - 1] = fresh;
        }
    }
    OpenPolygon *open = &sweep->open.items[at];
    for (uint32_t i = 0; i < part->count; i++) {
        open->flips[part->first + i] ^= UINT32_MAX << part->columns[i];
    }
    open->carried ^= UINT32_MAX >> (FINE - part->count) << part->first;
}

// Until a pixel is done, its `drawn` has all the ground that any layer has there.
static void lay_polygon(FinePixel *pixel, const OpenPolygon *open) {
    static const uint32_t BITS[FINE] = {
#define FOUR_BITS(from) 1U << (from), 2U << (from), 4U << (from), 8U << (from)
        FOUR_BITS(0),  FOUR_BITS(4),  FOUR_BITS(8),  FOUR_BITS(12),
        FOUR_BITS(16), FOUR_BITS(20), FOUR_BITS(24), FOUR_BITS(28),
#undef FOUR_BITS
    };
    uint32_t value = open->polygon->value;
    uint32_t wet = paint_is_water(value) ? UINT32_MAX : 0;
    uint32_t marks = paint_is_sea(value) ? 0 : UINT32_MAX;
    uint32_t shows = 0;
    for (size_t i = 0; i < FINE; i++) {
        uint32_t inside = open->flips[i] ^ (open->entered & BITS[i] ? UINT32_MAX : 0);
        pixel->water[i] = (pixel->water[i] & ~inside) | (inside & wet);
        pixel->stated[i] |= inside & wet;
        pixel->drawn[i] |= inside & marks;
        shows |= inside & wet & pixel->drawn[i];
    }
    pixel->drawn_value = shows ? value : pixel->drawn_value;
}

// Starts a pixel with the topmost picture that paints it. Returns the first layer that can still
// show, or NONE if the pixel is painted by hand.
static uint32_t lay_pictures(const FineStrips *strips, FinePixel *pixel) {
    memset(pixel->water, 0xff, sizeof pixel->water);
    for (uint32_t i = strips->pictures.count; i-- > 0;) {
        uint32_t layer = strips->pictures.items[i];
        uint32_t value = runmap_at(&strips->stack->layers[layer].paint, pixel->at);
        if (value != NONE) {
            bool wet = paint_is_water(value);
            memset(pixel->water, wet ? 0xff : 0, sizeof pixel->water);
            memset(wet ? pixel->stated : pixel->drawn, 0xff, sizeof pixel->drawn);
            return strips->stack->map->layers.items[layer].type == LAYER_LOCATIONS ? NONE : layer;
        }
    }
    return 0;
}

static void show_pixel(const StripSweep *sweep, Point at) {
    FinePixel pixel = {at, .drawn_value = NONE};
    uint32_t lowest = lay_pictures(sweep->strips, &pixel);
    FOR_EACH (open, sweep->open) {
        if (open->polygon->layer >= lowest) {
            lay_polygon(&pixel, open);
        }
    }
    uint32_t any = 0;
    uint32_t all = UINT32_MAX;
    for (size_t i = 0; i < FINE; i++) {
        pixel.drawn[i] &= pixel.water[i];
        any |= pixel.water[i];
        all &= pixel.water[i];
    }
    if (any && all != UINT32_MAX) {
        sweep->visit(sweep->context, &pixel);
    }
}

// Moves on to the next pixel. True if an edge runs along into it, between two rows of samples.
static bool leave_pixel(StripSweep *sweep) {
    uint32_t kept = 0;
    bool runs_on = false;
    FOR_EACH (open, sweep->open) {
        uint32_t carried = open->carried;
        if (carried) {
            runs_on = runs_on || carried != UINT32_MAX;
            sweep->open.items[kept++] = (OpenPolygon){open->polygon, carried, .entered = carried};
        }
    }
    sweep->open.count = kept;
    return runs_on;
}

void fine_pixels_visit(Arena *scratch, const FineStrips *strips, uint32_t strip,
                       void (*visit)(void *context, const FinePixel *pixel), void *context) {
    StripSweep sweep = {scratch, strips, .visit = visit, .context = context};
    int32_t top = (int32_t)strip * STRIP_ROWS;
    FOR_EACH (edge, strips->edges[strip]) {
        cut_edge(&sweep, *edge, top);
    }
    const uint64_t *places = sweep.places.items;
    const uint32_t *order = sort_by_key(scratch, places, sweep.places.count);
    // Every ring that enters a row leaves it, if only in the column past the last.
    for (uint32_t i = 0; i < sweep.parts.count;) {
        uint64_t place = places[order[i]];
        Point at = {(int32_t)(place % (1 << COLUMN_BITS)), top + (int32_t)(place >> COLUMN_BITS)};
        do {
            for (; i < sweep.parts.count && places[order[i]] == place; i++) {
                add_part(&sweep, &sweep.parts.items[order[i]]);
            }
            if (at.x < strips->canvas.width) {
                show_pixel(&sweep, at);
            }
            at.x++;
            place++;
        } while (leave_pixel(&sweep));
    }
}
