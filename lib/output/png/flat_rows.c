// Compresses RGB scanlines straight from runs, without ever making their pixels.
#include "output/png/deflate.h"

enum {
    RGB = 3,
    REMEMBERED = 4096, // colors: several times as many as the rows in deflate's window usually hold
    WORTH_GOING_FAR = 4, // pixels: a repeat of the row above takes more bits than one of a pixel
};

// Where a color was last seen.
typedef struct {
    uint32_t value, offset, pixels;
} LastSeen;

typedef struct {
    Tokens *tokens;
    const uint32_t *colors;
    uint32_t row_size, row_offset;
    LastSeen seen[REMEMBERED];
} RowPacker;

// By its color and not its value, so that a band that a memo kept has the bytes of a fresh one.
static LastSeen *last_seen(RowPacker *packer, uint32_t value) {
    return &packer->seen[(packer->colors[value] * 0x9e3779b1U >> 16) % REMEMBERED];
}

// How far the row agrees with the one above, from column `x` of the runs `here` and `above`.
static int32_t agreement_end(const Run *here, const Run *above, int32_t x, int32_t width) {
    while (x < width && here->value == above->value) {
        x = MIN(here->x1, above->x1);
        here += here->x1 == x;
        above += above->x1 == x;
    }
    return x;
}

// Returns how many of its pixels that took care of.
static int32_t start_run(RowPacker *packer, Run run) {
    uint32_t offset = packer->row_offset + RGB * (uint32_t)run.x0;
    const LastSeen *last = last_seen(packer, run.value);
    uint32_t pixels = MIN(last->pixels, (uint32_t)(run.x1 - run.x0));
    if (pixels > 1 && last->value == run.value && offset - last->offset <= DEFLATE_WINDOW) {
        tokens_repeat(packer->tokens, RGB * pixels, offset - last->offset);
        return (int32_t)pixels;
    }
    for (int shift = 16; shift >= 0; shift -= 8) {
        tokens_byte(packer->tokens, (uint8_t)(packer->colors[run.value] >> shift));
    }
    return 1;
}

static void pack_row(RowPacker *packer, const Run *here, const Run *above, int32_t width) {
    tokens_byte(packer->tokens, 0);
    for (int32_t x = 0; x < width;) {
        while (here->x1 <= x) {
            here++;
        }
        while (above && above->x1 <= x) {
            above++;
        }
        int32_t end = above ? agreement_end(here, above, x, width) : x;
        if (x == here->x0 ? end > x : end > here->x1 + WORTH_GOING_FAR) {
            tokens_repeat(packer->tokens, RGB * (uint32_t)(end - x), packer->row_size);
            x = end;
        } else if (x == here->x0) {
            x += start_run(packer, *here);
        } else {
            tokens_repeat(packer->tokens, RGB * (uint32_t)(here->x1 - x), RGB);
            x = here->x1;
        }
    }
}

uint32_t flat_rows_pack(Tokens *tokens, const RunMap *map, const uint32_t *colors, int32_t top,
                        int32_t bottom) {
    RowPacker *packer = NEW(tokens->arena, RowPacker, 1);
    packer->tokens = tokens;
    packer->colors = colors;
    packer->row_size = 1 + RGB * (uint32_t)map->canvas.width;
    uint64_t sum = 1;
    uint64_t sum_of_sums = 0;
    for (int32_t y = top; y < bottom; y++) {
        const Run *first = map->runs.items + runmap_row(map, y);
        const Run *end = map->runs.items + runmap_row(map, y + 1);
        bool sees_above = y > top && packer->row_size <= DEFLATE_WINDOW;
        packer->row_offset = (uint32_t)(y - top) * packer->row_size + 1;
        pack_row(packer, first, sees_above ? map->runs.items + runmap_row(map, y - 1) : NULL,
                 map->canvas.width);
        sum_of_sums += sum;
        for (const Run *run = first; run < end; run++) {
            uint64_t count = (uint64_t)(run->x1 - run->x0);
            *last_seen(packer, run->value) = (LastSeen){
                run->value, packer->row_offset + RGB * (uint32_t)run->x0, (uint32_t)count};
            uint64_t red = colors[run->value] >> 16;
            uint64_t green = colors[run->value] >> 8 & 0xff;
            uint64_t pixel = red + green + (colors[run->value] & 0xff);
            sum_of_sums += count * (RGB * sum + 2 * red + green + pixel) +
                           RGB * pixel * count * (count - 1) / 2;
            sum += count * pixel;
        }
        sum %= ADLER_BASE;
        sum_of_sums %= ADLER_BASE;
    }
    return (uint32_t)(sum_of_sums << 16 | sum);
}
