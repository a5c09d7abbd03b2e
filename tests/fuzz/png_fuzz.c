// The input is a PNG whose CRCs are fixed. A chunk named ROWS is compressed and becomes an IDAT,
// so that the fuzzer can change filters and pixels one byte at a time.
#include "base/geometry.h"
#include "picture_harness.h"

#include <zlib.h>

enum { SIGNATURE_SIZE = 8, FIELD_SIZE = 4 };

static void add_number(Text *file, uint64_t number) {
    for (int shift = 24; shift >= 0; shift -= 8) {
        text_add_char(file, (char)(number >> shift));
    }
}

static Slice take(Slice *rest, size_t size) {
    Slice taken = {rest->bytes, MIN(size, rest->size)};
    *rest = (Slice){rest->bytes + taken.size, rest->size - taken.size};
    return taken;
}

static size_t take_number(Slice *rest) {
    Slice field = take(rest, FIELD_SIZE);
    size_t number = 0;
    for (size_t i = 0; i < field.size; i++) {
        number = number << 8 | (uint8_t)field.bytes[i];
    }
    return number;
}

static Slice deflated(Arena *arena, Slice rows) {
    uLongf size = compressBound(rows.size);
    Bytef *bytes = NEW_RAW(arena, Bytef, size);
    REQUIRE(compress2(bytes, &size, (const Bytef *)rows.bytes, rows.size, 1) == Z_OK);
    return (Slice){(const char *)bytes, size};
}

void fuzz_one(Arena *arena, Slice input) {
    Text file = {.arena = arena};
    text_add_slice(&file, take(&input, SIGNATURE_SIZE));
    while (input.size >= (size_t)3 * FIELD_SIZE) {
        size_t size = take_number(&input);
        Slice name = take(&input, FIELD_SIZE);
        Slice data = take(&input, size);
        if (slice_is(name, "ROWS")) {
            name = slice_of("IDAT");
            data = deflated(arena, data);
            size = data.size;
        }
        add_number(&file, size);
        size_t start = file.size;
        text_add_slice(&file, name);
        text_add_slice(&file, data);
        uLong crc = crc32_z(0, (const Bytef *)file.bytes + start, file.size - start);
        // A stored CRC of 1 stands for a wrong one.
        add_number(&file, crc + (take_number(&input) == 1));
    }
    text_add_slice(&file, input);
    fuzz_picture(arena, text_slice(&file));
}
