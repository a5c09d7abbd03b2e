// An edge is about a pixel long, so no processor can foresee where a loop along one ends. Instead,
// each round cuts one part off every edge that is left.
#include "source/layers/edge_parts.h"

#include "os/tuning.h"

enum { PIXEL_BITS = FRACTION_BITS + 5, PIXEL_MASK = (1 << PIXEL_BITS) - 1 };
_Static_assert(1 << (PIXEL_BITS - FRACTION_BITS) == FINE, "a pixel is FINE samples wide");

typedef struct {
    const Position *top, *bottom;
    uint32_t polygon;
    uint16_t row, end; // the rows of samples that are left of it, from the top of the strip
} FineEdge;

typedef VEC(FineEdge) FineEdges;

// A strip's chains lie all over the memory.
enum { CHAINS_AHEAD = 4 };

static inline void prefetch_chain(const EdgeChain *chain) {
    enum { PER_LINE = 4, LINES = 6 };
    __builtin_prefetch(chain->start);
    for (uint32_t i = 0; i < LINES; i++) {
        __builtin_prefetch(chain->points + MIN(i * PER_LINE, chain->count - 1));
    }
}

// Those that cross a row of samples in the strip, whose first is `top`.
static FineEdges list_edges(Arena *arena, EdgeChains chains, const uint32_t *polygons, int32_t top,
                            int32_t limit) {
    size_t room = 0;
    FOR_EACH (chain, chains) {
        room += chain->count;
    }
    FineEdge *edges = NEW_RAW(arena, FineEdge, room);
    uint32_t count = 0;
    for (uint32_t i = 0; i < chains.count; i++) {
        EdgeChain chain = chains.items[i];
        prefetch_chain(&chains.items[MIN(i + CHAINS_AHEAD, chains.count - 1)]);
        const Position *from = chain.start;
        int32_t from_row = fine_first_sample(from->y, limit) - top;
        for (const Position *to = chain.points; to < chain.points + chain.count; from = to++) {
            int32_t to_row = fine_first_sample(to->y, limit) - top;
            int32_t row = MAX(MIN(from_row, to_row), 0);
            int32_t end = MIN(MAX(from_row, to_row), STRIP_SAMPLES);
            const Position *ends[] = {from, to};
            edges[count] = (FineEdge){ends[from_row > to_row], ends[from_row <= to_row],
                                      polygons[i], (uint16_t)row, (uint16_t)end};
            count += row < end;
            from_row = to_row;
        }
    }
    return (FineEdges){edges, count, count};
}

// How many rows of samples an edge crosses from `x` on before it leaves the pixel, or at least
// FINE.
static inline uint32_t rows_within_pixel(uint32_t x, int32_t step) {
    uint32_t westwards = step < 0 ? UINT32_MAX : 0;
    uint32_t room = (x ^ ~westwards) & PIXEL_MASK;
    uint32_t stride = ((uint32_t)step ^ westwards) - westwards;
    uint32_t is_upright = step == 0;
    return 1 + (room + is_upright * FINE) / (stride + is_upright);
}

// The first that is left of the edge, and how many rows that has.
static inline EdgePart cut_part(FineEdge edge, int32_t first_row, double width, uint32_t *count) {
    Position top = *edge.top;
    Position bottom = *edge.bottom;
    uint32_t row = edge.row;
    double slope = (bottom.x - top.x) / (bottom.y - top.y);
    double tamed = slope < FINE ? slope : FINE;
    int32_t step = (int32_t)((tamed > -FINE ? tamed : -FINE) * (1 << FRACTION_BITS));
    double x = top.x + ((double)(first_row + (int32_t)row) / FINE - top.y) * slope;
    uint32_t rows = MIN(edge.end - row, FINE - row % FINE);
    if (MAX(top.x, bottom.x) <= 0 || MIN(top.x, bottom.x) >= width) {
        step = 0;
    } else if (!(x >= 0 && x <= width)) {
        rows = 1;
    }
    x = x > 0 ? MIN(x, width) : 0;
    uint64_t fixed = (uint64_t)(int64_t)(x * (1 << PIXEL_BITS)) + (1 << FRACTION_BITS) - 1;
    uint32_t start = fixed & PIXEL_MASK;
    uint32_t within = rows_within_pixel(start, step);
    *count = rows = MIN(rows, within);
    return (EdgePart){row / FINE << COLUMN_BITS | (uint32_t)(fixed >> PIXEL_BITS), edge.polygon,
                      UINT32_MAX >> (FINE - rows) << row % FINE,
                      start - (uint32_t)step * (row % FINE), (uint32_t)step};
}

// Has cut a part off `done` edges, and moved the `kept` of them that have more to the front.
typedef struct {
    FineEdges edges;
    EdgePart *parts; // one for each edge
    uint32_t done, kept;
    int32_t first_row;
    double width;
} CutRound;

static inline void keep_rest(CutRound *round, FineEdge edge, uint32_t rows) {
    FineEdge *rest = &round->edges.items[round->kept];
    *rest = edge;
    rest->row = (uint16_t)(edge.row + rows);
    round->kept += edge.row + rows < edge.end;
}

static CutRound cut_portably(CutRound round) {
    for (; round.done < round.edges.count; round.done++) {
        FineEdge edge = round.edges.items[round.done];
        uint32_t rows;
        round.parts[round.done] = cut_part(edge, round.first_row, round.width, &rows);
        keep_rest(&round, edge, rows);
    }
    return round;
}

#ifdef TUNING_HAS_AVX2
#include <immintrin.h>

enum { LANES = 4 };

typedef uint32_t EdgeLanes __attribute__((vector_size(LANES * sizeof(uint32_t))));

typedef struct {
    __m256d x, y;
} PositionLanes;

FOR_AVX2 static inline PositionLanes load_positions(const Position *a, const Position *b,
                                                    const Position *c, const Position *d) {
    __m256d even = _mm256_loadu2_m128d(&c->x, &a->x);
    __m256d odd = _mm256_loadu2_m128d(&d->x, &b->x);
    return (PositionLanes){_mm256_unpacklo_pd(even, odd), _mm256_unpackhi_pd(even, odd)};
}

FOR_AVX2 static inline __m256d clamped(__m256d lanes, double low, double high) {
    return _mm256_min_pd(_mm256_max_pd(lanes, _mm256_set1_pd(low)), _mm256_set1_pd(high));
}

FOR_AVX2 static inline EdgeLanes truncated(__m256d lanes) {
    return (EdgeLanes)_mm256_cvttpd_epi32(lanes);
}

FOR_AVX2 static inline __m256d widened(EdgeLanes lanes) {
    return _mm256_cvtepi32_pd((__m128i)lanes);
}

FOR_AVX2 static inline EdgeLanes least(EdgeLanes a, EdgeLanes b) {
    return (EdgeLanes)_mm_min_epu32((__m128i)a, (__m128i)b);
}

// As cut_part(), for as long as there are LANES edges.
FOR_AVX2 static CutRound cut_with_avx2(CutRound round) {
    __m256d width = _mm256_set1_pd(round.width);
    for (; round.done + LANES <= round.edges.count; round.done += LANES) {
        const FineEdge *at = round.edges.items + round.done;
        PositionLanes top = load_positions(at[0].top, at[1].top, at[2].top, at[3].top);
        PositionLanes bottom =
            load_positions(at[0].bottom, at[1].bottom, at[2].bottom, at[3].bottom);
        EdgeLanes row = {at[0].row, at[1].row, at[2].row, at[3].row};
        EdgeLanes end = {at[0].end, at[1].end, at[2].end, at[3].end};
        __m256d slope = (bottom.x - top.x) / (bottom.y - top.y);
        __m256d x =
            top.x + (widened(row + (uint32_t)round.first_row) / (double)FINE - top.y) * slope;
        __m256d within = clamped(x, 0, round.width);
        __m256d is_off = (__m256d)((_mm256_max_pd(top.x, bottom.x) <= 0) |
                                   (_mm256_min_pd(top.x, bottom.x) >= width));
        EdgeLanes step =
            truncated(_mm256_andnot_pd(is_off, clamped(slope, -FINE, FINE)) * (1 << FRACTION_BITS));
        __m256d column = _mm256_floor_pd(within);
        EdgeLanes start =
            truncated((within - column) * (1 << PIXEL_BITS)) + (1 << FRACTION_BITS) - 1;
        EdgeLanes place = row / FINE << COLUMN_BITS | (truncated(column) + (start >> PIXEL_BITS));
        start &= PIXEL_MASK;
        EdgeLanes is_upright = (EdgeLanes)(step == 0) & 1;
        EdgeLanes room = ((start ^ ((step >> 31) - 1)) & PIXEL_MASK) + is_upright * FINE;
        EdgeLanes stride = (EdgeLanes)_mm_abs_epi32((__m128i)step) + is_upright;
        __m256d may_go_on = _mm256_or_pd(is_off, (__m256d)(within == x));
        EdgeLanes rows = 1 + truncated(_mm256_and_pd(may_go_on, widened(room) / widened(stride)));
        rows = least(rows, least(end - row, FINE - row % FINE));
        EdgeLanes crossed = UINT32_MAX >> (FINE - rows) << row % FINE;
        start -= step * (row % FINE);
        for (size_t i = 0; i < LANES; i++) {
            round.parts[round.done + i] =
                (EdgePart){place[i], at[i].polygon, crossed[i], start[i], step[i]};
            keep_rest(&round, at[i], rows[i]);
        }
    }
    return round;
}
#endif

// Turns the size of each bucket into its start.
static void sum_before(uint32_t *sizes, size_t count) {
    uint32_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t size = sizes[i];
        sizes[i] = sum;
        sum += size;
    }
}

// By counting, first the columns and then the rows.
static void sort_parts(Arena *arena, EdgeParts parts, int32_t width) {
    uint32_t *columns = NEW(arena, uint32_t, (size_t)width + 1);
    uint32_t rows[STRIP_ROWS] = {0};
    FOR_EACH (part, parts) {
        columns[place_column(part->place)]++;
        rows[place_row(part->place)]++;
    }
    sum_before(columns, (size_t)width + 1);
    sum_before(rows, STRIP_ROWS);
    EdgePart *by_column = NEW_RAW(arena, EdgePart, parts.count);
    FOR_EACH (part, parts) {
        by_column[columns[place_column(part->place)]++] = *part;
    }
    for (uint32_t i = 0; i < parts.count; i++) {
        parts.items[rows[place_row(by_column[i].place)]++] = by_column[i];
    }
}

EdgeParts edge_parts_cut(Arena *arena, const FineStrips *strips, uint32_t strip,
                         const uint32_t *polygons) {
    Canvas canvas = strips->canvas;
    int32_t top = (int32_t)strip * STRIP_SAMPLES;
    FineEdges edges = list_edges(arena, strips->chains[strip], polygons, top, canvas.height * FINE);
    EdgeParts parts = {.capacity = 3 * edges.count}; // most edges have a part or two
    parts.items = NEW_RAW(arena, EdgePart, parts.capacity);
    __attribute__((unused)) bool uses_avx2 = tuning_uses_avx2();
    while (edges.count) {
        while (parts.capacity - parts.count < edges.count) {
            parts.items = arena_grow(arena, parts.items, &parts.capacity, sizeof(EdgePart));
        }
        CutRound round = {edges, parts.items + parts.count, .first_row = top,
                          .width = canvas.width};
#ifdef TUNING_HAS_AVX2
        round = uses_avx2 ? cut_with_avx2(round) : round;
#endif
        parts.count += edges.count;
        edges.count = cut_portably(round).kept;
    }
    sort_parts(arena, parts, canvas.width);
    return parts;
}
