// Which pixels are water, for the steps that ask about single pixels by the million.
#pragma once

#include "base/runmap.h"

enum { SIDE_NORTH, SIDE_WEST, SIDE_EAST, SIDE_SOUTH }; // as canvas_beside() numbers them

// A word has 64 pixels of a row, and those of eight rows make a tile, the size of a line of the
// cache.
enum { WORD_PIXELS = 64, TILE_ROWS = 8 };

typedef struct {
    Canvas canvas;
    uint32_t row_words;
    uint64_t *words;
} WaterBits;

// Of a full map of paint_value().
WaterBits water_bits_create(Arena *arena, const RunMap *paint, int threads);

// The pixels that these take must lie on the canvas.

static inline size_t water_tile(const WaterBits *water, Point at) {
    return (size_t)((uint32_t)at.y / TILE_ROWS) * water->row_words + (uint32_t)at.x / WORD_PIXELS;
}

static inline uint64_t *water_word(const WaterBits *water, Point at) {
    return &water->words[water_tile(water, at) * TILE_ROWS + (uint32_t)at.y % TILE_ROWS];
}

static inline uint64_t water_bit(Point at) {
    return (uint64_t)1 << (uint32_t)at.x % WORD_PIXELS;
}

static inline bool water_holds(const WaterBits *water, Point at) {
    return *water_word(water, at) >> (uint32_t)at.x % WORD_PIXELS & 1;
}

static inline void water_add(WaterBits *water, Point at) {
    *water_word(water, at) |= water_bit(at);
}

static inline void water_remove(WaterBits *water, Point at) {
    *water_word(water, at) &= ~water_bit(at);
}
