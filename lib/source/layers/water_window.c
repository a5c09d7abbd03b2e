#include "source/layers/water_window.h"

// The bits of a word that stand for the pixels `from` to `to` - 1, counted from its first.
static uint64_t bits_between(int32_t from, int32_t to) {
    from = MAX(from, 0);
    to = MIN(to, WORD_PIXELS);
    return from < to ? UINT64_MAX >> (WORD_PIXELS - (to - from)) << from : 0;
}

WaterWindow water_window_create(Arena *arena, const WaterBits *water, Point origin, Box box) {
    enum { USUAL_QUEUE = 64 };
    Canvas canvas = water->canvas;
    int32_t west = origin.x + box.x0;
    int32_t east = origin.x + box.x1;
    bool crosses_seam = canvas.wrap && (west < 0 || east > canvas.width);
    uint32_t first = crosses_seam ? 0 : (uint32_t)MAX(west, 0) / WORD_PIXELS;
    uint32_t last = (uint32_t)((crosses_seam ? canvas.width : MIN(east, canvas.width)) - 1);
    WaterWindow window = {arena,
                          water,
                          MAX(origin.y + box.y0, 0),
                          MIN(origin.y + box.y1, canvas.height),
                          first,
                          .row_words = last / WORD_PIXELS + 1 - first};
    size_t rows = (size_t)(window.bottom - window.top);
    window.columns = NEW(arena, uint64_t, (rows + 1) * window.row_words);
    window.reached = window.columns + window.row_words;
    window.queue.items = NEW_RAW(arena, WordPixels, window.queue.capacity = USUAL_QUEUE);
    if (canvas.wrap) { // as far as canvas_dx() goes
        int32_t end = origin.x + (canvas.width + (2 * origin.x < canvas.width ? 2 : 1)) / 2;
        west = MAX(west, end - canvas.width);
        east = MIN(east, end);
    }
    for (uint32_t i = 0; i < window.row_words; i++) {
        for (int32_t turn = -crosses_seam; turn <= crosses_seam; turn++) {
            int32_t x = (int32_t)(first + i) * WORD_PIXELS + turn * canvas.width;
            window.columns[i] |= bits_between(west - x, east - x);
        }
    }
    return window;
}

// Of the word of a pixel, those that are in the window.
static inline uint64_t pixels_within(const WaterWindow *window, Point at) {
    uint32_t word = (uint32_t)at.x / WORD_PIXELS - window->first_word;
    bool is_held = at.y >= window->top && at.y < window->bottom && word < window->row_words;
    return is_held ? window->columns[word] : 0;
}

static inline uint64_t *reached_word(const WaterWindow *window, Point at) {
    return &window->reached[(size_t)(at.y - window->top) * window->row_words +
                            (uint32_t)at.x / WORD_PIXELS - window->first_word];
}

bool water_window_is_new(const WaterWindow *window, Point at) {
    return *water_word(window->water, at) & ~*reached_word(window, at) & water_bit(at);
}

// The runs of bits in `open` that hold any of `seeds`, which are among them.
static inline uint64_t spread_along(uint64_t seeds, uint64_t open) {
    seeds |= ((open + seeds) ^ open) & open;
    for (int step = 1; step < WORD_PIXELS; step *= 2) {
        seeds |= seeds >> step & open;
        open &= open >> step;
    }
    return seeds;
}

typedef struct {
    WaterWindow *window;
    const uint64_t *goal_word; // in the water, or NULL
    uint64_t goal_bit;
    bool leaves, arrives;
} WaterFlood;

// Comes to some pixels of the word that holds `at`.
static inline void touch(WaterFlood *flood, Point at, uint64_t touched) {
    WaterWindow *window = flood->window;
    if (!canvas_holds(window->water->canvas, at)) {
        return;
    }
    const uint64_t *water = water_word(window->water, at);
    uint64_t within = pixels_within(window, at);
    uint64_t open = within ? within & *water & ~*reached_word(window, at) : 0;
    if (touched & open) {
        uint64_t fresh = spread_along(touched & open, open);
        *reached_word(window, at) |= fresh;
        PUSH(window->arena, window->queue, (WordPixels){{at.x & -WORD_PIXELS, at.y}, fresh});
        touched |= fresh | fresh << 1 | fresh >> 1;
    }
    flood->leaves |= (touched & *water & ~within) != 0;
    flood->arrives |= water == flood->goal_word && touched & flood->goal_bit;
}

static void touch_beside(WaterFlood *flood, Point pixel, size_t side) {
    Point at = canvas_beside(flood->window->water->canvas, pixel, side);
    touch(flood, at, water_bit(at));
}

FloodEnd water_window_flood(WaterWindow *window, Point from, const Point *goal) {
    WaterFlood flood = {window, goal ? water_word(window->water, *goal) : NULL,
                        .goal_bit = goal ? water_bit(*goal) : 0};
    window->queue.count = 0;
    if (pixels_within(window, from) & water_bit(from)) {
        touch(&flood, from, water_bit(from));
    } else {
        *reached_word(window, from) |= water_bit(from);
        for (size_t side = 0; side < PIXEL_SIDES; side++) {
            touch_beside(&flood, from, side);
        }
    }
    for (uint32_t i = 0; i < window->queue.count && !flood.arrives; i++) {
        WordPixels next = window->queue.items[i];
        Point last = {MIN(next.at.x + WORD_PIXELS, window->water->canvas.width) - 1, next.at.y};
        touch(&flood, (Point){next.at.x, next.at.y - 1}, next.bits);
        touch(&flood, (Point){next.at.x, next.at.y + 1}, next.bits);
        if (next.bits & water_bit(next.at)) {
            touch_beside(&flood, next.at, SIDE_WEST);
        }
        if (next.bits & water_bit(last)) {
            touch_beside(&flood, last, SIDE_EAST);
        }
    }
    return flood.arrives ? FLOOD_ARRIVES : flood.leaves ? FLOOD_LEAVES : FLOOD_ENCLOSED;
}
