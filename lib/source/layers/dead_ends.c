// The tip of a fjord often holds the middles of a few stray pixels, which are not worth the ground
// that it takes to reach them. Carved pixels and the specks of water between them make trees, and
// these are taken apart from their leaves.
#include "source/layers/pools.h"

#include "base/table.h"

enum { SPECK_PIXELS = 9 }; // water of fewer is a speck

// A carved pixel or a speck.
typedef struct {
    Indexes joined;
    uint32_t ways_out; // to those that are left, and to larger water
    uint32_t gain;     // the pixels of the specks that lie behind it, with its own
} Stretch;

typedef struct {
    Arena *arena;
    const WaterBits *water;
    VEC(Stretch) stretches; // first one for each carved pixel
    Table stretch_at;
} Trees;

// The stretch of a pixel of the paint's water, or NONE if that is no speck.
static uint32_t find_speck(Trees *trees, Point from) {
    Canvas canvas = trees->water->canvas;
    Point pixels[SPECK_PIXELS + PIXEL_SIDES] = {from};
    uint32_t count = 1;
    for (uint32_t i = 0; i < count; i++) {
        for (size_t side = 0; side < PIXEL_SIDES; side++) {
            Point at = canvas_beside(canvas, pixels[i], side);
            if (!canvas_holds(canvas, at)) {
                return NONE; // it may go on past the map's edge
            }
            bool is_new = water_holds(trees->water, at);
            for (uint32_t j = 0; j < count; j++) {
                is_new = is_new && !point_equal(pixels[j], at);
            }
            pixels[count] = at;
            count += is_new;
        }
        if (count >= SPECK_PIXELS) {
            return NONE;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        table_add_number(&trees->stretch_at, point_number(pixels[i]), trees->stretches.count);
    }
    PUSH(trees->arena, trees->stretches, (Stretch){.gain = count});
    return trees->stretches.count - 1;
}

static void join(Trees *trees, uint32_t from, uint32_t to) {
    Stretch *stretch = &trees->stretches.items[from];
    FOR_VALUES (known, stretch->joined) {
        if (known == to) {
            return;
        }
    }
    PUSH(trees->arena, stretch->joined, to);
    stretch->ways_out++;
}

static void look_around(Trees *trees, uint32_t carved, Point pixel) {
    Canvas canvas = trees->water->canvas;
    for (size_t side = 0; side < PIXEL_SIDES; side++) {
        Point at = canvas_beside(canvas, pixel, side);
        uint32_t other = table_get_number(&trees->stretch_at, point_number(at));
        if (other == NONE && canvas_holds(canvas, at) && water_holds(trees->water, at)) {
            other = find_speck(trees, at);
            trees->stretches.items[carved].ways_out += other == NONE;
        }
        if (other != NONE) {
            join(trees, carved, other);
            join(trees, other, carved);
        }
    }
}

PaintChanges dead_ends_drop(Arena *arena, const WaterBits *water, PaintChanges carved) {
    Trees trees = {arena, water, .stretch_at = {.arena = arena}};
    trees.stretches.items = NEW(arena, Stretch, carved.count);
    trees.stretches.count = trees.stretches.capacity = carved.count;
    for (uint32_t i = 0; i < carved.count; i++) {
        table_add_number(&trees.stretch_at, point_number(carved.items[i].at), i);
    }
    for (uint32_t i = 0; i < carved.count; i++) {
        look_around(&trees, i, carved.items[i].at);
    }
    Stretch *stretches = trees.stretches.items;
    Indexes leaves = {0};
    for (uint32_t i = 0; i < trees.stretches.count; i++) {
        if (stretches[i].ways_out == 1) {
            PUSH(arena, leaves, i);
        }
    }
    bool *is_gone = NEW(arena, bool, trees.stretches.count);
    for (uint32_t i = 0; i < leaves.count; i++) {
        const Stretch *leaf = &stretches[leaves.items[i]];
        is_gone[leaves.items[i]] = true;
        FOR_VALUES (other, leaf->joined) {
            if (!is_gone[other]) {
                stretches[other].gain += leaf->gain;
                if (--stretches[other].ways_out == 1) {
                    PUSH(arena, leaves, other);
                }
            }
        }
    }
    PaintChanges kept = {0};
    for (uint32_t i = 0; i < carved.count; i++) {
        if (!is_gone[i] || stretches[i].gain >= SPECK_PIXELS) {
            PUSH(arena, kept, carved.items[i]);
        }
    }
    return kept;
}
