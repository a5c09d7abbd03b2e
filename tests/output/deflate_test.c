#include "base/geometry.h"
#include "output/png/deflate.h"
#include "support/support.h"

#define ZLIB_CONST
#include <zlib.h>

SUITE(deflate);

// Compresses in `parts` parts, checks that zlib gets the input back, and returns the size.
static size_t round_trip(Scanlines input, size_t parts) {
    Arena *arena = arena_child(test_arena());
    Text stream = {.arena = arena};
    for (size_t i = 0; i < parts; i++) {
        Scanlines part = input;
        part.size = input.size * (i + 1) / parts - input.size * i / parts;
        // A copy, so that AddressSanitizer sees a look past either end.
        part.bytes = memcpy(NEW(arena, uint8_t, part.size + SCANLINE_SLACK),
                            input.bytes + input.size * i / parts, part.size);
        cr_assert_eq(scanlines_checksum(part), adler32_z(1, part.bytes, part.size));
        Tokens tokens = tokens_find(arena, part);
        text_add_slice(&stream, deflate_part(&tokens, i + 1 == parts));
    }
    uint8_t *plain = NEW(arena, uint8_t, input.size + 1);
    z_stream z = {.next_in = (const Bytef *)stream.bytes,
                  .avail_in = (uInt)stream.size,
                  .next_out = plain,
                  .avail_out = (uInt)input.size + 1};
    cr_assert_eq(inflateInit2(&z, -MAX_WBITS), Z_OK);
    cr_assert_eq(inflate(&z, Z_FINISH), Z_STREAM_END, "%s", z.msg ? z.msg : "no end");
    inflateEnd(&z);
    cr_assert_eq(z.avail_in, 0);
    cr_assert_eq(z.total_out, input.size);
    cr_assert_eq(memcmp(plain, input.bytes, input.size), 0);
    arena_destroy(arena);
    return stream.size;
}

static uint8_t *noise(size_t size, uint64_t seed) {
    uint8_t *bytes = NEW(test_arena(), uint8_t, size);
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)test_random(&seed, 256);
    }
    return bytes;
}

Test(deflate, runs_of_every_length_come_back) {
    const uint8_t zeroes[600] = {0};
    for (size_t size = 0; size <= sizeof zeroes; size++) {
        round_trip((Scanlines){zeroes, size, 1, 100}, 1);
    }
}

Test(deflate, the_greatest_bytes_have_their_checksum) {
    enum { SIZE = 100000 };
    round_trip((Scanlines){memset(NEW(test_arena(), uint8_t, SIZE), 0xff, SIZE), SIZE, 1, 100}, 1);
}

Test(deflate, mixes_of_noise_and_repeats_come_back) {
    for (uint64_t trial = 0, seed = 1; trial < 300; trial++) {
        size_t size = test_random(&seed, trial % 10 ? 3000 : 100000);
        uint8_t *bytes = noise(size, seed);
        Scanlines input = {bytes, size, trial % 2 ? 1 : 3, 1 + test_random(&seed, 2000)};
        for (size_t at = 0; at < size; at += test_random(&seed, 6)) {
            size_t distances[] = {input.pixel_size, input.row_size, 1 + test_random(&seed, 40000)};
            size_t distance = distances[test_random(&seed, 3)];
            size_t end = at + test_random(&seed, 400);
            for (; at < MIN(end, size) && distance <= at; at++) {
                bytes[at] = bytes[at - distance];
            }
        }
        round_trip(input, 1 + test_random(&seed, 4));
    }
}

Test(deflate, the_row_above_is_used_up_to_the_edge_of_the_window) {
    for (uint32_t row = 32767; row <= 32769; row++) {
        uint8_t *bytes = noise(2 * (size_t)row, row);
        memcpy(bytes + row, bytes, row);
        size_t size = round_trip((Scanlines){bytes, 2 * (size_t)row, 1, row}, 1);
        cr_expect_eq(size < row + 1000, row <= 32768, "%u-byte rows took %zu bytes", row, size);
    }
}

Test(deflate, flat_color_shrinks_and_noise_hardly_grows) {
    enum { SIZE = 300000 };
    uint8_t *bytes = noise(SIZE, 7);
    cr_expect_lt(round_trip((Scanlines){bytes, SIZE, 3, 3000}, 1), SIZE + SIZE / 100);
    for (size_t i = 3; i < SIZE; i++) {
        bytes[i] = bytes[i - 3];
    }
    cr_expect_lt(round_trip((Scanlines){bytes, SIZE, 3, 3000}, 1), SIZE / 500);
}

// Fibonacci's numbers make the deepest tree there is, and would need codes of over 15 bits.
Test(deflate, very_uneven_bytes_come_back) {
    Text text = {.arena = test_arena()};
    for (uint32_t byte = 0, uses = 1, next = 2; byte < 24; byte++) {
        for (uint32_t i = 0; i < uses; i++) {
            text_add_char(&text, (char)byte);
            text_add_char(&text, (char)(128 + (i * i / 7 + i / 128) % 128));
        }
        next += uses;
        uses = next - uses;
    }
    round_trip((Scanlines){(const uint8_t *)text.bytes, text.size, 1, 1001}, 1);
}

Test(deflate, huffman_codes_are_complete_short_enough_and_free_of_prefixes) {
    for (uint64_t trial = 0, seed = 2; trial < 200; trial++) {
        uint32_t longest = trial % 2 ? 7 : 15;
        uint32_t symbols = 2 + test_random(&seed, trial % 2 ? 127 : 285);
        uint32_t *uses = NEW(test_arena(), uint32_t, symbols);
        for (uint32_t i = 0; i < symbols && trial >= 2; i++) {
            uses[i] = test_random(&seed, 1U << test_random(&seed, 26));
        }
        const HuffmanCode *codes = huffman_codes(test_arena(), uses, symbols, longest);
        // Every string of `longest` bits must begin with exactly one code.
        uint8_t *claims = NEW(test_arena(), uint8_t, 1U << longest);
        for (uint32_t i = 0; i < symbols; i++) {
            cr_assert(codes[i].length <= longest && (codes[i].length || !uses[i]));
            for (uint32_t bits = codes[i].bits; codes[i].length && bits < 1U << longest;
                 bits += 1U << codes[i].length) {
                claims[bits]++;
            }
        }
        cr_assert(claims[0] == 1 && memcmp(claims, claims + 1, (1U << longest) - 1) == 0);
    }
}
