// Each edge is cut into the pixels that it crosses. Going along a row of pixels, a polygon carries
// one bit for each row of samples, which says whether that row is inside it. So only the pixels on
// an edge cost any time.
#include "source/layers/fine_pixels.h"

#include "base/hash.h"
#include "base/sort.h"

#include <string.h>

typedef struct {
    uint64_t rank; // a higher one lies on top
    uint32_t layer, value;
    uint32_t number; // among those of its feature
    bool is_wet;
} RankedPolygon;

// Edges that follow each other in a ring: from `start` through `count` points.
typedef struct {
    const FinePoint *start, *points;
    uint32_t count;
    const RankedPolygon *polygon;
} EdgeChain;

typedef VEC(EdgeChain) EdgeChains;

struct FineStrips {
    const LayerStack *stack;
    Canvas canvas;
    EdgeChains *chains; // of each strip, and then of what lies below the canvas
    Indexes pictures;   // the layers that paint, but have no shapes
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
    uint32_t first = 0;
    FOR_EACH (ring, paint->shapes.rings) {
        first =
            ring > paint->shapes.rings.items && ring[-1].row == ring->row ? first : ring->polygon;
        uint32_t row = stack->row_numbers[layer][ring->row];
        Kind kind = stack->surface->rows.items[row].kind;
        double area = areas[ring->row] > 0 ? areas[ring->row] : 0;
        uint64_t smallness = (uint64_t)(UINT32_MAX - floor_within(area, UINT32_MAX));
        polygons[ring->polygon] =
            (RankedPolygon){(uint64_t)layer << 40 | (smallness * KIND_COUNT + kind), layer,
                            paint_value(row, kind), ring->polygon - first, !kind_is_ground(kind)};
    }
    return polygons;
}

// A chain goes on for as long as its ring stays in the strip.
static void file_ring(Arena *arena, FineStrips *strips, const FineRing *ring,
                      const RankedPolygon *polygon) {
    enum { STRIP_SAMPLES = STRIP_ROWS * FINE };
    int32_t limit = strips->canvas.height * FINE;
    const FinePoint *from = &ring->points[ring->count - 1];
    int32_t from_strip = first_sample(from->y, limit) / STRIP_SAMPLES;
    EdgeChain *chain = NULL; // that ends at `from`, in its strip
    for (const FinePoint *to = ring->points; to < ring->points + ring->count; from = to++) {
        int32_t to_strip = first_sample(to->y, limit) / STRIP_SAMPLES;
        int32_t filed = chain ? from_strip : -1;
        if (chain) {
            chain->count++;
        }
        if (to_strip == filed) {
            continue;
        }
        for (int32_t strip = MIN(from_strip, to_strip); strip <= MAX(from_strip, to_strip);
             strip++) {
            if (strip != filed) {
                PUSH(arena, strips->chains[strip], (EdgeChain){from, to, 1, polygon});
            }
        }
        chain = &strips->chains[to_strip].items[strips->chains[to_strip].count - 1];
        from_strip = to_strip;
    }
}

const FineStrips *fine_strips_create(Arena *arena, const LayerStack *stack, Canvas canvas) {
    FineStrips *strips = NEW(arena, FineStrips, 1);
    *strips =
        (FineStrips){stack, canvas, .chains = NEW(arena, EdgeChains, fine_strip_count(canvas) + 1)};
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

enum { FRACTION_BITS = 24, PIXEL_BITS = FRACTION_BITS + 5, COLUMN_BITS = 16 };
_Static_assert(1 << (PIXEL_BITS - FRACTION_BITS) == FINE, "a pixel is FINE samples wide");

// What an edge has in one pixel: it crosses `count` rows of samples, from `first` down.
typedef struct {
    const RankedPolygon *polygon;
    int32_t x, step; // the first sample east of it, with a fraction, and what each row adds to that
    uint32_t next;   // of the same polygon in this pixel, or NONE
    uint8_t first, count;
} EdgePart;

// A polygon that the pixel in hand may show.
typedef struct {
    const RankedPolygon *polygon;
    uint64_t digest;  // of its parts, in which two equal ones cancel out
    uint32_t part;    // the first, or NONE
    uint32_t entered; // the rows of samples that come into the pixel inside it,
    uint32_t carried; // and those that go on so
} OpenPolygon;

typedef struct {
    Arena *arena;
    const FineStrips *strips;
    VEC(EdgePart) parts;
    Indexes places;        // of the parts: row in the strip, then column
    VEC(OpenPolygon) open; // by rank
    bool (*visit)(void *context, const FinePixel *pixel);
    void *context;
} StripSweep;

// How many of so many rows a part crosses before it leaves its pixel.
static int32_t rows_within_pixel(int32_t x, int32_t step, int32_t rows) {
    if ((uint64_t)(x + (int64_t)step * (rows - 1)) < 1 << PIXEL_BITS) {
        return rows;
    }
    return 1 + (step > 0 ? ((1 << PIXEL_BITS) - 1 - x) / step : x / -step);
}

typedef struct {
    const FinePoint *top, *bottom;
    const RankedPolygon *polygon;
} FineEdge;

// Cuts what the edge has in the rows of samples from `row` to `end` - 1.
static void cut_edge(StripSweep *sweep, FineEdge edge, int32_t row, int32_t end) {
    Canvas canvas = sweep->strips->canvas;
    double slope = (edge.bottom->x - edge.top->x) / (edge.bottom->y - edge.top->y);
    int32_t step = (int32_t)(MAX(MIN(slope, FINE), -FINE) * (1 << FRACTION_BITS));
    bool is_off =
        MAX(edge.top->x, edge.bottom->x) <= 0 || MIN(edge.top->x, edge.bottom->x) >= canvas.width;
    while (row < end) {
        double x = edge.top->x + ((double)row / FINE - edge.top->y) * slope;
        double within = x > 0 ? MIN(x, canvas.width) : 0;
        int64_t fixed = (int64_t)(within * (1 << PIXEL_BITS)) + (1 << FRACTION_BITS) - 1;
        int32_t rows = MIN(end - row, FINE - row % FINE);
        EdgePart part = {edge.polygon, (int32_t)(fixed % (1 << PIXEL_BITS)), is_off ? 0 : step,
                         .first = (uint8_t)(row % FINE)};
        rows = is_off ? rows : within == x ? rows_within_pixel(part.x, step, rows) : 1;
        part.count = (uint8_t)rows;
        PUSH(sweep->arena, sweep->parts, part);
        PUSH(sweep->arena, sweep->places,
             (uint32_t)(row / FINE % STRIP_ROWS) << COLUMN_BITS | (uint32_t)(fixed >> PIXEL_BITS));
        row += rows;
    }
}

static void cut_chain(StripSweep *sweep, EdgeChain chain, int32_t top) {
    int32_t limit = sweep->strips->canvas.height * FINE;
    const FinePoint *from = chain.start;
    int32_t from_row = first_sample(from->y, limit);
    for (const FinePoint *to = chain.points; to < chain.points + chain.count; from = to++) {
        int32_t to_row = first_sample(to->y, limit);
        int32_t row = MAX(MIN(from_row, to_row), top * FINE);
        int32_t end = MIN(MAX(from_row, to_row), (top + STRIP_ROWS) * FINE);
        if (row < end) {
            bool descends = from_row < to_row;
            cut_edge(sweep, (FineEdge){descends ? from : to, descends ? to : from, chain.polygon},
                     row, end);
        }
        from_row = to_row;
    }
}

// By counting, first the low bits of the places and then the high ones.
static const uint32_t *order_places(Arena *arena, Indexes places) {
    enum { LOW = 1 << 10, HIGH = (STRIP_ROWS << COLUMN_BITS) / LOW };
    uint32_t *digits = NEW_RAW(arena, uint32_t, places.count);
    for (uint32_t i = 0; i < places.count; i++) {
        digits[i] = places.items[i] % LOW;
    }
    const uint32_t *by_low = sort_into_buckets(arena, digits, places.count, LOW).items;
    for (uint32_t i = 0; i < places.count; i++) {
        digits[i] = places.items[by_low[i]] / LOW;
    }
    const uint32_t *by_high = sort_into_buckets(arena, digits, places.count, HIGH).items;
    for (uint32_t i = 0; i < places.count; i++) {
        digits[i] = by_low[by_high[i]];
    }
    return digits;
}

static void add_part(StripSweep *sweep, uint32_t index) {
    EdgePart *part = &sweep->parts.items[index];
    uint32_t at = sweep->open.count;
    while (at && sweep->open.items[at - 1].polygon != part->polygon) {
        at--;
    }
    if (at-- == 0) {
        at = sweep->open.count;
        PUSH(sweep->arena, sweep->open, (OpenPolygon){0});
        for (; at && sweep->open.items[at - 1].polygon->rank > part->polygon->rank; at--) {
            sweep->open.items[at] = sweep->open.items[at - 1];
        }
        sweep->open.items[at] = (OpenPolygon){part->polygon, .part = NONE};
    }
    OpenPolygon *open = &sweep->open.items[at];
    uint32_t rows = UINT32_MAX >> (FINE - part->count) << part->first;
    part->next = open->part;
    open->part = index;
    open->carried ^= rows;
    open->digest ^= hash_number((uint64_t)part->x << 32 | rows, (uint32_t)part->step);
}

// Whether the pixel is all ground or all water, as far as that shows without its samples. Most
// edges are borders that two polygons of the top layer share, and together those cover the pixel.
static bool is_plain(const StripSweep *sweep) {
    const RankedPolygon *top = sweep->open.items[sweep->open.count - 1].polygon;
    uint64_t digest = 0;
    uint32_t covered = 0;
    bool all_wet = sweep->strips->pictures.count == 0;
    FOR_EACH (open, sweep->open) {
        all_wet &= open->polygon->is_wet;
        if (open->polygon->layer == top->layer) {
            if (open->polygon->is_wet != top->is_wet) {
                return false;
            }
            digest ^= open->digest;
            covered ^= open->entered;
        }
    }
    return all_wet || (digest == 0 && covered == UINT32_MAX);
}

// Until a pixel is done, its `drawn` has all the ground that any layer has there.
static void lay_polygon(FinePixel *pixel, const OpenPolygon *open, const EdgePart *parts) {
    uint32_t flips[FINE] = {0};
    for (uint32_t index = open->part; index != NONE; index = parts[index].next) {
        EdgePart part = parts[index];
        for (size_t i = part.first; i < part.first + part.count; i++, part.x += part.step) {
            flips[i] ^= UINT32_MAX << (part.x >> FRACTION_BITS);
        }
    }
    uint32_t value = open->polygon->value;
    uint32_t wet = open->polygon->is_wet ? UINT32_MAX : 0;
    uint32_t marks = paint_is_sea(value) ? 0 : UINT32_MAX;
    uint32_t shows = 0;
    for (size_t i = 0; i < FINE; i++) {
        uint32_t inside = flips[i] ^ (open->entered & FINE_BITS[i] ? UINT32_MAX : 0);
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

// False once the visitor has had enough.
static bool show_pixel(const StripSweep *sweep, Point at) {
    FinePixel pixel = {at, .drawn_value = NONE};
    uint32_t lowest = lay_pictures(sweep->strips, &pixel);
    FOR_EACH (open, sweep->open) {
        if (open->polygon->layer >= lowest) {
            lay_polygon(&pixel, open, sweep->parts.items);
        }
    }
    uint32_t any = 0;
    uint32_t all = UINT32_MAX;
    for (size_t i = 0; i < FINE; i++) {
        pixel.drawn[i] &= pixel.water[i];
        any |= pixel.water[i];
        all &= pixel.water[i];
    }
    return !any || all == UINT32_MAX || sweep->visit(sweep->context, &pixel);
}

// Moves on to the next pixel. True if a coast may run along into it, between two rows of samples.
static bool leave_pixel(StripSweep *sweep) {
    uint32_t kept = 0;
    bool runs_on = false;
    FOR_EACH (open, sweep->open) {
        uint32_t carried = open->carried;
        runs_on |= carried && carried != UINT32_MAX;
        sweep->open.items[kept] = (OpenPolygon){open->polygon, 0, NONE, carried, carried};
        kept += carried != 0;
    }
    sweep->open.count = kept;
    return runs_on && !is_plain(sweep);
}

void fine_pixels_visit(Arena *scratch, const FineStrips *strips, uint32_t strip,
                       bool (*visit)(void *context, const FinePixel *pixel), void *context) {
    StripSweep sweep = {scratch, strips, .visit = visit, .context = context};
    int32_t top = (int32_t)strip * STRIP_ROWS;
    uint32_t room = 0; // most edges have a part or two
    FOR_EACH (chain, strips->chains[strip]) {
        room += 2 * chain->count;
    }
    sweep.parts.items = NEW_RAW(scratch, EdgePart, sweep.parts.capacity = room);
    sweep.places.items = NEW_RAW(scratch, uint32_t, sweep.places.capacity = room);
    FOR_EACH (chain, strips->chains[strip]) {
        cut_chain(&sweep, *chain, top);
    }
    const uint32_t *places = sweep.places.items;
    const uint32_t *order = order_places(scratch, sweep.places);
    // Every ring that enters a row leaves it, if only in the column past the last.
    for (uint32_t i = 0; i < sweep.parts.count;) {
        uint32_t place = places[order[i]];
        Point at = {(int32_t)(place % (1 << COLUMN_BITS)), top + (int32_t)(place >> COLUMN_BITS)};
        do {
            for (; i < sweep.parts.count && places[order[i]] == place; i++) {
                __builtin_prefetch(&sweep.parts.items[order[MIN(i + 8, sweep.parts.count - 1)]]);
                add_part(&sweep, order[i]);
            }
            if (at.x < strips->canvas.width && !is_plain(&sweep) && !show_pixel(&sweep, at)) {
                return;
            }
            at.x++;
            place++;
        } while (leave_pixel(&sweep));
    }
}
