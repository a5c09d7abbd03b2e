#include "compile/cells/wander_shift.h"

#include "os/tuning.h"

#include <string.h>

enum { UNIT = BLEND * SUBPIXELS, FURTHEST2 = FULL_DISTANCE * FULL_DISTANCE - 1 };

static inline int32_t blended(int32_t from, int32_t to, int32_t blend) {
    enum { BIAS = 256 }; // more than any shift, so that the division rounds down
    return (int32_t)((uint32_t)(from * BLEND + (to - from) * blend + UNIT / 2 + BIAS * UNIT) /
                     UNIT) -
           BIAS;
}

static void shift_portably(const Noise *noise, const CellWindow *window, SiteSpan span,
                           uint32_t *restrict row) {
    const Shift(*sums)[OCTAVES + 1] = noise->sums[(uint32_t)(span.y - noise->origin.y) % TILE];
    Box box = window->box;
    Canvas round = {box.x1 - box.x0, 0, true};
    int64_t dx = span.offset.x;
    int64_t dy2 = (int64_t)span.offset.y * span.offset.y;
    for (int32_t x = span.x0; x < span.x1; x++, dx++) {
        int32_t depth = noise->depth[MIN(dx * dx + dy2, FURTHEST2)];
        const Shift *sum = &sums[(uint32_t)(x + box.x0 - noise->origin.x) % TILE][depth / BLEND];
        int32_t far_x = x + blended(sum[0].x, sum[1].x, depth % BLEND);
        int32_t far_y = span.y + blended(sum[0].y, sum[1].y, depth % BLEND);
        if (far_x < 0 || far_x >= round.width) {
            far_x = window->wraps ? canvas_column(round, far_x) : far_x < 0 ? 0 : round.width - 1;
        }
        row[x] = window_row(window, MIN(MAX(far_y, box.y0), box.y1 - 1))[far_x];
    }
}

#ifdef TUNING_HAS_AVX2
#include <immintrin.h>

typedef int32_t Lanes __attribute__((vector_size(LANES * sizeof(int32_t))));

FOR_AVX2 static inline Lanes clamped(Lanes lanes, int32_t low, int32_t high) {
    return (Lanes)_mm256_min_epi32(_mm256_max_epi32((__m256i)lanes, _mm256_set1_epi32(low)),
                                   _mm256_set1_epi32(high));
}

FOR_AVX2 static inline Lanes gathered(const void *base, Lanes byte_offsets) {
    return (Lanes)_mm256_i32gather_epi32(base, (__m256i)byte_offsets, 1);
}

// Blends the low halves of `from` with the high halves of `to`.
FOR_AVX2 static inline Lanes blended_lanes(__m256i from, __m256i to, Lanes blend) {
    __m256i weights = (__m256i)(blend << 16 | (BLEND - blend));
    Lanes sum = (Lanes)_mm256_madd_epi16(_mm256_blend_epi16(from, to, 0xaa), weights);
    _Static_assert(UNIT == 1 << 8, "the shift below divides by UNIT");
    return (sum + UNIT / 2) >> 8;
}

FOR_AVX2 static void shift_with_avx2(const Noise *noise, const CellWindow *window, SiteSpan span,
                                     uint32_t *row) {
    const void *sums = noise->sums[(uint32_t)(span.y - noise->origin.y) % TILE];
    Box box = window->box;
    int32_t width = box.x1 - box.x0;
    int32_t dy = MIN(MAX(span.offset.y, -span.offset.y), FULL_DISTANCE);
    for (int32_t start = span.x0; start < span.x1; start += LANES) {
        Lanes x = start + (Lanes){0, 1, 2, 3, 4, 5, 6, 7};
        Lanes dx = clamped(x - span.x0 + span.offset.x, -FULL_DISTANCE, FULL_DISTANCE);
        Lanes depth = gathered(noise->depth, clamped(dx * dx + dy * dy, 0, FURTHEST2)) & UINT8_MAX;
        Lanes at = ((x + box.x0 - noise->origin.x) & (TILE - 1)) * (OCTAVES + 1) + depth / BLEND;
        __m256i from = (__m256i)gathered(sums, at * (int32_t)sizeof(Shift));
        __m256i to = (__m256i)gathered(sums, (at + 1) * (int32_t)sizeof(Shift));
        Lanes far_x = x + blended_lanes(from, _mm256_slli_epi32(to, 16), depth & (BLEND - 1));
        Lanes far_y = span.y + blended_lanes(_mm256_srli_epi32(from, 16), to, depth & (BLEND - 1));
        if (window->wraps) {
            far_x += ((far_x < 0) & width) - ((far_x >= width) & width);
        }
        far_y = clamped(far_y, box.y0, box.y1 - 1) & (int32_t)window->row_mask;
        at = far_y * (int32_t)window->stride + clamped(far_x, 0, width - 1);
        Lanes cells = gathered(window->cells, at * (int32_t)sizeof(uint32_t));
        memcpy(row + start, &cells, sizeof cells);
    }
}
#endif

Shifter *shifter_for(const Noise *noise, const CellWindow *window) {
    // The lanes cannot go round the world more than once.
    if (!tuning_uses_avx2() || (window->wraps && window->box.x1 - window->box.x0 <= noise->reach)) {
        return shift_portably;
    }
#ifdef TUNING_HAS_AVX2
    return shift_with_avx2;
#else
    return shift_portably;
#endif
}
