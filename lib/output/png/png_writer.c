#include "output/png/png_writer.h"

#include "base/hash.h"
#include "os/parallel.h"
#include "output/png/deflate.h"

#include <zlib.h>

enum {
    BAND_BYTES = 1 << 20,  // about: a band should stay in the processor's cache
    FEWEST_BAND_ROWS = 32, // a band cannot refer to the one above, so thin ones pack badly
    COLOR_TYPE_GREY = 0,
    COLOR_TYPE_RGB = 2,
    COLOR_TYPE_PALETTE = 3,
    FILTER_NONE = 0,
    CHUNK_FRAME = 12, // bytes: its size, its type and its checksum
};

// A band, compressed.
typedef struct {
    Slice chunk;
    uLong adler;
    size_t plain_size;
} PackedBand;

typedef struct {
    const PngImage *picture;
    const RunMap *map; // to take the pixels from, or NULL to have the picture paint them
    const uint32_t *colors;
    const uint64_t *looks; // a hash of each color, for the memo
    uint32_t pixel_size, row_size;
    int32_t band_rows;
    PackedBand *parts;
} Encoder;

static void add_big_endian(Text *text, uint32_t number, int bytes) {
    while (bytes--) {
        text_add_char(text, (char)(number >> 8 * bytes));
    }
}

static void add_chunk(Text *png, const char *type, Slice data) {
    add_big_endian(png, (uint32_t)data.size, 4);
    size_t start = png->size;
    text_add(png, type);
    text_add_slice(png, data);
    add_big_endian(png, (uint32_t)crc32_z(0, (Bytef *)png->bytes + start, png->size - start), 4);
}

static void add_header(Text *png, const PngImage *picture) {
    text_add(png, "\x89PNG\r\n\x1a\n");
    Text header = {.arena = png->arena};
    add_big_endian(&header, (uint32_t)picture->width, 4);
    add_big_endian(&header, (uint32_t)picture->height, 4);
    text_add_char(&header, picture->is_deep_grey ? 16 : 8); // bits per sample
    uint32_t color_type = picture->palette ? COLOR_TYPE_PALETTE : COLOR_TYPE_RGB;
    add_big_endian(&header, picture->is_deep_grey ? COLOR_TYPE_GREY : color_type, 1);
    add_big_endian(&header, 0, 3); // deflate, the usual filters, not interlaced
    add_chunk(png, "IHDR", text_slice(&header));
    if (picture->palette) {
        Text palette = {.arena = png->arena};
        for (uint32_t i = 0; i < picture->palette_size; i++) {
            add_big_endian(&palette, picture->palette[i], 3);
        }
        add_chunk(png, "PLTE", text_slice(&palette));
    }
}

static Scanlines paint_rows(Arena *arena, const Encoder *encoder, int32_t top, int32_t bottom) {
    const PngImage *picture = encoder->picture;
    size_t size = (size_t)(bottom - top) * encoder->row_size;
    uint8_t *bytes = NEW_RAW(arena, uint8_t, size + SCANLINE_SLACK);
    picture->paint(picture->context, (Band){top, bottom, bytes + 1, encoder->row_size}, arena);
    for (size_t row = 0; row < size; row += encoder->row_size) {
        bytes[row] = FILTER_NONE;
    }
    memset(bytes + size, 0, SCANLINE_SLACK);
    return (Scanlines){bytes, size, encoder->pixel_size, encoder->row_size};
}

typedef struct {
    const Encoder *encoder;
    Arena *scratch;
    int32_t top, bottom;
} BandTask;

static const void *pack_band(Arena *arena, void *context) {
    const BandTask *rows = context;
    const Encoder *encoder = rows->encoder;
    Tokens tokens = {.arena = rows->scratch};
    PackedBand *part = NEW(arena, PackedBand, 1);
    if (encoder->map) {
        part->adler =
            flat_rows_pack(&tokens, encoder->map, encoder->colors, rows->top, rows->bottom);
    } else {
        Scanlines painted = paint_rows(rows->scratch, encoder, rows->top, rows->bottom);
        part->adler = scanlines_checksum(painted);
        tokens = tokens_find(rows->scratch, painted);
    }
    part->plain_size = (size_t)(rows->bottom - rows->top) * encoder->row_size;
    Slice packed = deflate_part(&tokens, rows->bottom == encoder->picture->height);
    Text chunk = {.arena = arena};
    text_grow(&chunk, packed.size + CHUNK_FRAME);
    add_chunk(&chunk, "IDAT", packed);
    part->chunk = text_slice(&chunk);
    return part;
}

static void encode_band(void *context, Task task) {
    const Encoder *encoder = context;
    const PngImage *picture = encoder->picture;
    int32_t top = (int32_t)task.index * encoder->band_rows;
    BandTask rows = {encoder, task.scratch, top, MIN(top + encoder->band_rows, picture->height)};
    uint64_t key = picture->memo ? picture->hash(picture->context, rows.top, rows.bottom) : 0;
    encoder->parts[task.index] =
        *(const PackedBand *)memo_get(picture->memo, key, task.keep, pack_band, &rows);
}

// The data chunks together hold one zlib stream: its header, the bands, their checksum.
static FileParts frame_bands(Arena *arena, const Encoder *encoder, uint32_t bands) {
    FileParts parts = {0};
    Text head = {.arena = arena};
    add_header(&head, encoder->picture);
    add_chunk(&head, "IDAT", slice_of("\x78\x01"));
    PUSH(arena, parts, text_slice(&head));
    uLong adler = 1;
    for (uint32_t i = 0; i < bands; i++) {
        const PackedBand *band = &encoder->parts[i];
        PUSH(arena, parts, band->chunk);
        adler = adler32_combine(adler, band->adler, (z_off_t)band->plain_size);
    }
    Text checksum = {.arena = arena};
    add_big_endian(&checksum, (uint32_t)adler, 4);
    Text tail = {.arena = arena};
    add_chunk(&tail, "IDAT", text_slice(&checksum));
    add_chunk(&tail, "IEND", slice_of(""));
    PUSH(arena, parts, text_slice(&tail));
    return parts;
}

static FileParts encode(Arena *arena, Encoder encoder, int threads) {
    const PngImage *picture = encoder.picture;
    encoder.pixel_size = picture->is_deep_grey ? 2 : picture->palette ? 1 : 3;
    encoder.row_size = 1 + (uint32_t)picture->width * encoder.pixel_size;
    encoder.band_rows = (int32_t)MAX(BAND_BYTES / encoder.row_size, FEWEST_BAND_ROWS);
    uint32_t bands = (uint32_t)((picture->height + encoder.band_rows - 1) / encoder.band_rows);
    encoder.parts = NEW(arena, PackedBand, bands);
    parallel_for(arena, threads, bands, encode_band, &encoder);
    return frame_bands(arena, &encoder, bands);
}

FileParts png_encode(Arena *arena, const PngImage *picture, int threads) {
    return encode(arena, (Encoder){.picture = picture}, threads);
}

uint64_t png_hash_runs(const RunMap *map, const uint64_t *looks, int32_t top, int32_t bottom,
                       uint64_t seed) {
    const int32_t frame[] = {map->canvas.width, map->canvas.height, map->canvas.wrap, top, bottom};
    uint64_t hash = hash_bytes(frame, sizeof frame, seed);
    for (uint32_t i = runmap_row(map, top), end = runmap_row(map, bottom); i < end; i++) {
        Run run = map->runs.items[i];
        hash = ((hash << 29 | hash >> 35) ^ (looks[run.value] + (uint64_t)run.x1)) *
               0x9e3779b97f4a7c15;
    }
    return hash;
}

static uint64_t hash_flat_band(const void *context, int32_t top, int32_t bottom) {
    const Encoder *encoder = context;
    return png_hash_runs(encoder->map, encoder->looks, top, bottom, COLOR_TYPE_RGB);
}

FileParts png_encode_runs(Arena *arena, const RunMap *map, const uint32_t *colors, uint32_t count,
                          int threads, Memo *memo) {
    uint64_t *looks = NEW_RAW(arena, uint64_t, memo ? count : 0);
    for (uint32_t i = 0; memo && i < count; i++) {
        looks[i] = hash_number(colors[i], 0);
    }
    Encoder encoder = {.map = map, .colors = colors, .looks = looks};
    encoder.picture = &(PngImage){map->canvas.width, map->canvas.height, .context = &encoder,
                                  .memo = memo, .hash = hash_flat_band};
    return encode(arena, encoder, threads);
}
