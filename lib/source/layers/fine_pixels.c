// Each edge is cut into the pixels that it crosses. Going along a row of pixels, a polygon carries
// one bit for each row of samples, which says whether that row is inside it. So only the pixels on
// an edge cost any time.
#include "source/layers/fine_pixels.h"

#include "base/hash.h"
#include "base/heap.h"
#include "base/sort.h"
#include "base/table.h"
#include "os/tuning.h"
#include "source/layers/edge_parts.h"

#include <string.h>

enum {
    PIXELS_PER_VISIT = 16,
    MOST_AWAKE = 8, // open polygons, before some are put to sleep
};

// Polygons of one layer that follow each other in rank, and are all ground or all water.
typedef struct {
    uint64_t digest;  // of their parts in the pixel in hand, in which two equal ones cancel out
    uint32_t covered; // the rows of samples that leave it inside an odd number of them
} PolygonTier;

typedef struct {
    RankedPolygon ranked;
    PolygonTier *tier;
    uint32_t part;    // its last in the pixel in hand, or NONE
    uint32_t entered; // the rows of samples that come into that pixel inside it,
    uint32_t carried; // and those that go on so
    uint32_t since;   // the place from which on it has been open, or NONE
    uint32_t level;   // in place of its rank: the first polygon that has that
    bool is_awake;    // it is in the list of open ones
} StripPolygon;

typedef struct {
    Arena *arena;
    const FineStrips *strips;
    int32_t top;
    StripPolygon *polygons; // by rank
    EdgeParts parts;
    uint32_t *earlier; // for each part, the one before it of its polygon in its pixel, or NONE
    Indexes open;      // the polygons that the pixel in hand may show
    uint32_t highest;  // of those
    bool has_ground;   // one of them is ground, or a picture may be
    // Open polygons that cover the pixel in hand, topmost first. Only the topmost of each kind can
    // change what a pixel shows, so however deeply they overlap, the others cost no time.
    KeyHeap asleep[KIND_COUNT];
    uint32_t sleepers;    // in all of those, with the ones that an edge has woken meanwhile
    VEC(FinePixel) shown; // and not yet visited
    FinePixelVisit *visit;
    void *context;
} StripSweep;

// Lists the polygons of the chains, and returns the index of each chain's.
static const uint32_t *list_polygons(Arena *arena, EdgeChains chains, StripSweep *sweep) {
    const RankedPolygon **found = NEW_RAW(arena, const RankedPolygon *, chains.count);
    uint64_t *ranks = NEW_RAW(arena, uint64_t, chains.count);
    uint32_t *indexes = NEW_RAW(arena, uint32_t, chains.count);
    Table known = {.arena = arena};
    for (uint32_t i = 0; i < chains.count; i++) {
        const RankedPolygon *polygon = chains.items[i].polygon;
        indexes[i] = table_add_number(&known, (uintptr_t)polygon, known.count);
        found[indexes[i]] = polygon;
        ranks[indexes[i]] = polygon->rank;
    }
    const uint32_t *order = sort_by_key(arena, ranks, known.count);
    uint32_t *positions = NEW_RAW(arena, uint32_t, known.count);
    PolygonTier *tier = NEW(arena, PolygonTier, known.count);
    sweep->polygons = NEW_RAW(arena, StripPolygon, known.count);
    sweep->open.items = NEW_RAW(arena, uint32_t, (size_t)known.count + 1);
    for (uint32_t i = 0, level = 0; i < known.count; i++) {
        const RankedPolygon *polygon = found[order[i]];
        const RankedPolygon *below = i ? found[order[i - 1]] : polygon;
        tier += below->layer != polygon->layer || below->is_wet != polygon->is_wet;
        level = below->rank == polygon->rank ? level : i;
        sweep->polygons[i] =
            (StripPolygon){*polygon, tier, .part = NONE, .since = NONE, .level = level};
        positions[order[i]] = i;
    }
    for (uint32_t i = 0; i < chains.count; i++) {
        indexes[i] = positions[indexes[i]];
    }
    return indexes;
}

static inline void wake(StripSweep *sweep, uint32_t index) {
    StripPolygon *polygon = &sweep->polygons[index];
    sweep->open.items[sweep->open.count] = index;
    sweep->open.count += !polygon->is_awake;
    sweep->highest = MAX(sweep->highest, index);
    sweep->has_ground |= !polygon->ranked.is_wet;
    polygon->is_awake = true;
}

static inline void add_part(StripSweep *sweep, uint32_t index) {
    EdgePart part = sweep->parts.items[index];
    StripPolygon *polygon = &sweep->polygons[part.polygon];
    wake(sweep, part.polygon);
    sweep->earlier[index] = polygon->part;
    polygon->part = index;
    polygon->since = MIN(polygon->since, part.place);
    polygon->carried ^= part.rows;
    polygon->tier->covered ^= part.rows;
    polygon->tier->digest ^= hash_number((uint64_t)part.x << 32 | part.rows, part.step);
}

// Whether the pixel is all ground or all water, as far as that shows without its samples. Most
// edges are borders that two polygons of the top tier share, and together those cover the pixel.
static inline bool is_plain(const StripSweep *sweep) {
    const PolygonTier *top = sweep->polygons[sweep->highest].tier;
    return !sweep->has_ground || (top->digest | ~top->covered) == 0;
}

// The topmost comes first. Of equal ranks, that is the polygon that was opened later.
static inline HeapEntry depth_of(const StripSweep *sweep, uint32_t index) {
    const StripPolygon *polygon = &sweep->polygons[index];
    return (HeapEntry){~((uint64_t)polygon->level << 32 | polygon->since), ~index};
}

static inline void wake_topmost(StripSweep *sweep) {
    for (KeyHeap *heap = sweep->asleep; heap < sweep->asleep + KIND_COUNT; heap++) {
        for (bool found = false; !found && heap->count; sweep->sleepers--) {
            HeapEntry entry = heap_take(heap);
            uint32_t index = ~entry.value;
            found = !sweep->polygons[index].is_awake && depth_of(sweep, index).key == entry.key;
            if (found) {
                wake(sweep, index);
            }
        }
    }
}

// For when a pixel has been left.
static inline void put_to_sleep(StripSweep *sweep) {
    uint32_t kept = 0;
    FOR_VALUES (open, sweep->open) {
        StripPolygon *polygon = &sweep->polygons[open];
        polygon->is_awake = polygon->carried != UINT32_MAX;
        if (polygon->is_awake) {
            sweep->open.items[kept++] = open;
        } else {
            heap_add(sweep->arena, &sweep->asleep[paint_kind(polygon->ranked.value)],
                     depth_of(sweep, open));
            sweep->sleepers++;
        }
    }
    sweep->open.count = kept;
}

// They stay in order from pixel to pixel, but for those that have just been opened.
static inline void sort_open(StripSweep *sweep) {
    uint32_t *open = sweep->open.items;
    for (uint32_t i = 1; i < sweep->open.count; i++) {
        uint32_t polygon = open[i];
        uint32_t at = i;
        for (; at && heap_entry_precedes(depth_of(sweep, open[at - 1]), depth_of(sweep, polygon));
             at--) {
            open[at] = open[at - 1];
        }
        open[at] = polygon;
    }
}

// Until a pixel is done, its `drawn` has all the ground that any layer has there.
static inline void lay_polygon(FinePixel *pixel, const StripSweep *sweep,
                               const StripPolygon *polygon) {
    uint32_t inside[FINE];
    uint32_t entered = polygon->entered;
    for (size_t i = 0; i < FINE; i++) {
        inside[i] = entered & FINE_BITS[i] ? UINT32_MAX : 0;
    }
    for (uint32_t index = polygon->part; index != NONE; index = sweep->earlier[index]) {
        EdgePart part = sweep->parts.items[index];
        for (size_t i = 0; i < FINE; i++, part.x += part.step) {
            uint32_t crossed = part.rows & FINE_BITS[i] ? UINT32_MAX : 0;
            inside[i] ^= crossed << (part.x >> FRACTION_BITS) % FINE;
        }
    }
    uint32_t value = polygon->ranked.value;
    uint32_t wet = polygon->ranked.is_wet ? UINT32_MAX : 0;
    uint32_t marks = paint_kind(value) == KIND_SEA ? 0 : UINT32_MAX;
    uint32_t shows = 0;
    for (size_t i = 0; i < FINE; i++) {
        pixel->water[i] = (pixel->water[i] & ~inside[i]) | (inside[i] & wet);
        pixel->stated[i] |= inside[i] & wet;
        pixel->drawn[i] |= inside[i] & marks;
        shows |= inside[i] & wet & pixel->drawn[i];
    }
    pixel->drawn_value = shows ? value : pixel->drawn_value;
}

// Starts a pixel with the topmost picture that paints it. Returns the first layer that can still
// show, or NONE if the pixel is painted by hand.
static inline uint32_t lay_pictures(const FineStrips *strips, FinePixel *pixel) {
    uint32_t layer = 0;
    uint32_t value = NONE;
    for (uint32_t i = strips->pictures.count; value == NONE && i-- > 0;) {
        layer = strips->pictures.items[i];
        value = runmap_at(&strips->stack->layers[layer].paint, pixel->at);
    }
    uint32_t water = paint_is_water(value) ? UINT32_MAX : 0;
    uint32_t stated = value == NONE ? 0 : water;
    for (size_t i = 0; i < FINE; i++) {
        pixel->water[i] = water;
        pixel->stated[i] = stated;
        pixel->drawn[i] = ~water;
    }
    pixel->drawn_value = NONE;
    if (value == NONE) {
        return 0;
    }
    return strips->stack->map->layers.items[layer].type == LAYER_LOCATIONS ? NONE : layer;
}

// False once the visitor has had enough.
static inline bool show_pixel(StripSweep *sweep, Point at) {
    FinePixel *pixel = &sweep->shown.items[sweep->shown.count];
    pixel->at = at;
    uint32_t lowest = lay_pictures(sweep->strips, pixel);
    sort_open(sweep);
    FOR_VALUES (open, sweep->open) {
        if (sweep->polygons[open].ranked.layer >= lowest) {
            lay_polygon(pixel, sweep, &sweep->polygons[open]);
        }
    }
    uint32_t any = 0;
    uint32_t all = UINT32_MAX;
    for (size_t i = 0; i < FINE; i++) {
        pixel->drawn[i] &= pixel->water[i];
        any |= pixel->water[i];
        all &= pixel->water[i];
    }
    if (!any || all == UINT32_MAX || ++sweep->shown.count < sweep->shown.capacity) {
        return true;
    }
    sweep->shown.count = 0;
    return sweep->visit(sweep->context, sweep->shown.items, sweep->shown.capacity);
}

// Moves on to the next pixel. True if a coast may run along into it, between two rows of samples.
static inline bool leave_pixel(StripSweep *sweep) {
    uint32_t kept = 0;
    bool runs_on = false;
    sweep->highest = 0;
    sweep->has_ground = sweep->strips->pictures.count;
    FOR_VALUES (open, sweep->open) {
        StripPolygon *polygon = &sweep->polygons[open];
        uint32_t stays = polygon->carried ? UINT32_MAX : 0;
        runs_on |= polygon->carried != stays;
        polygon->entered = polygon->carried;
        polygon->part = NONE;
        polygon->since |= ~stays;
        polygon->is_awake = stays;
        polygon->tier->digest = 0;
        sweep->highest = MAX(sweep->highest, open & stays);
        sweep->has_ground |= stays & !polygon->ranked.is_wet;
        sweep->open.items[kept] = open;
        kept += stays & 1;
    }
    sweep->open.count = kept;
    if (kept > MOST_AWAKE) {
        put_to_sleep(sweep);
    }
    return runs_on && (sweep->sleepers || !is_plain(sweep));
}

// Every ring that enters a row leaves it, if only in the column past the last.
static void sweep_strip(StripSweep sweep) {
    const EdgePart *parts = sweep.parts.items;
    for (uint32_t i = 0; i < sweep.parts.count;) {
        uint32_t place = parts[i].place;
        do {
            for (; i < sweep.parts.count && parts[i].place == place; i++) {
                add_part(&sweep, i);
            }
            if (sweep.sleepers) {
                wake_topmost(&sweep);
            }
            Point at = {(int32_t)place_column(place), sweep.top + (int32_t)place_row(place)};
            if (at.x < sweep.strips->canvas.width && !is_plain(&sweep) && !show_pixel(&sweep, at)) {
                return;
            }
            place++;
        } while (leave_pixel(&sweep));
    }
    sweep.visit(sweep.context, sweep.shown.items, sweep.shown.count);
}

#ifdef TUNING_HAS_AVX2
FOR_AVX2 __attribute__((flatten)) static void sweep_with_avx2(StripSweep sweep) {
    sweep_strip(sweep);
}
#endif

void fine_pixels_visit(Arena *scratch, const FineStrips *strips, uint32_t strip,
                       FinePixelVisit *visit, void *context) {
    StripSweep sweep = {scratch,
                        strips,
                        (int32_t)strip * STRIP_ROWS,
                        .has_ground = strips->pictures.count,
                        .visit = visit,
                        .context = context};
    const uint32_t *polygons = list_polygons(scratch, strips->chains[strip], &sweep);
    sweep.parts = edge_parts_cut(scratch, strips, strip, polygons);
    sweep.shown.items = NEW(scratch, FinePixel, sweep.shown.capacity = PIXELS_PER_VISIT);
    sweep.earlier = NEW_RAW(scratch, uint32_t, sweep.parts.count);
#ifdef TUNING_HAS_AVX2
    if (tuning_uses_avx2()) {
        sweep_with_avx2(sweep);
        return;
    }
#endif
    sweep_strip(sweep);
}
