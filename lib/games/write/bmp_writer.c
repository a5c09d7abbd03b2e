#include "games/write/writers.h"

enum { INFO_SIZE = 40, HEADER_SIZE = 14 + INFO_SIZE, PIXELS_PER_METER = 2835 /* 72 an inch */ };

static uint8_t *put_little_endian(uint8_t *at, size_t number, int bytes) {
    for (int i = 0; i < bytes; i++) {
        *at++ = (uint8_t)(number >> 8 * i);
    }
    return at;
}

Slice locations_bmp(Arena *arena, const Atlas *atlas) {
    const RunMap *owners = &atlas->owners;
    size_t width = (size_t)owners->canvas.width;
    size_t height = (size_t)owners->canvas.height;
    size_t stride = (3 * width + 3) / 4 * 4;
    size_t size = HEADER_SIZE + stride * height;
    uint8_t *file = NEW(arena, uint8_t, size);
    // One plane and 24 bits share a field here.
    const size_t fields[] = {
        size,         0, HEADER_SIZE,     INFO_SIZE,        width,           height,
        24 << 16 | 1, 0, stride * height, PIXELS_PER_METER, PIXELS_PER_METER};
    uint8_t *at = put_little_endian(file, 'M' << 8 | 'B', 2);
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        at = put_little_endian(at, fields[i], 4);
    }
    for (int32_t y = 0; y < owners->bottom; y++) {
        at = file + size - stride * (size_t)(y + 1);
        FOR_RUNS (run, owners, y) {
            uint32_t color = atlas->places[LEVEL_LOCATION][run->value].color;
            for (int32_t x = run->x0; x < run->x1; x++) {
                at = put_little_endian(at, color, 3);
            }
        }
    }
    return (Slice){(const char *)file, size};
}
