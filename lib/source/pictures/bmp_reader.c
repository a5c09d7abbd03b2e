// Windows and OS/2 bitmaps: every header, depth and bit mask, plain or run-length coded.
#include "base/limits.h"
#include "source/pictures/decoder.h"

enum {
    FILE_HEADER = 14,
    CORE_HEADER = 12, // OS/2's, with 16-bit sizes and 3 bytes to a color
    INFO_HEADER = 40,
    LONGEST_HEADERS = FILE_HEADER + 124,
    BAND_BYTES = 1 << 20, // read at once, since rows are mostly stored from the bottom up
};

enum { PLAIN, RLE8, RLE4, BIT_FIELDS, JPEG_INSIDE, PNG_INSIDE, ALPHA_BIT_FIELDS };
enum { RED, GREEN, BLUE, ALPHA, CHANNELS };

typedef struct {
    uint32_t header_size, depth, compression;
    uint64_t pixels_at;
    bool top_down;
    uint32_t masks[CHANNELS];
    uint32_t palette[256]; // NONE past its end
} Bitmap;

static uint32_t little_endian(const uint8_t *bytes, size_t size) {
    uint32_t number = 0;
    while (size--) {
        number = number << 8 | bytes[size];
    }
    return number;
}

static bool damaged(const Picture *picture, const char *fault, Diagnostics *diags) {
    diag_error(diags, DIAG_DAMAGED_BMP, (Where){.file = picture->path}, "this BMP is damaged: %s",
               fault);
    diag_hint(diags, "export it again, or restore it");
    return false;
}

static bool read_part(const Picture *picture, uint64_t offset, void *bytes, size_t size,
                      Diagnostics *diags) {
    return offset + size > picture->file.size
               ? damaged(picture, "the file ends too early", diags)
               : file_read_at(&picture->file, offset, bytes, size, diags);
}

static bool is_supported(const Bitmap *bitmap) {
    uint32_t depth = bitmap->depth;
    switch (bitmap->compression) {
    case PLAIN:
        return depth == 24 || (depth && depth <= 32 && (depth & (depth - 1)) == 0);
    case RLE8:
        return depth == 8;
    case RLE4:
        return depth == 4;
    case BIT_FIELDS:
    case ALPHA_BIT_FIELDS:
        return depth == 16 || depth == 32;
    default:
        return false;
    }
}

// The masks follow a header of 40 bytes, and are part of a longer one.
static void read_masks(Bitmap *bitmap, const uint8_t *header) {
    static const uint32_t USUAL[2][CHANNELS] = {{0xff0000, 0xff00, 0xff}, {0x7c00, 0x3e0, 0x1f}};
    memcpy(bitmap->masks, USUAL[bitmap->depth == 16], sizeof bitmap->masks);
    if (bitmap->compression >= BIT_FIELDS) {
        bool has_alpha = bitmap->compression == ALPHA_BIT_FIELDS || bitmap->header_size >= 56;
        for (size_t i = 0; i < (has_alpha ? CHANNELS : ALPHA); i++) {
            bitmap->masks[i] = little_endian(header + INFO_HEADER + 4 * i, 4);
        }
    }
}

static bool read_palette(const Picture *picture, Bitmap *bitmap, uint32_t stated,
                         Diagnostics *diags) {
    size_t entry = bitmap->header_size == CORE_HEADER ? 3 : 4;
    uint64_t start = (uint64_t)FILE_HEADER + bitmap->header_size;
    size_t count = stated && stated < 1U << bitmap->depth ? stated : 1U << bitmap->depth;
    count = (size_t)MIN(count, (bitmap->pixels_at - start) / entry);
    uint8_t bytes[256 * 4];
    if (!read_part(picture, start, bytes, count * entry, diags)) {
        return false;
    }
    memset(bitmap->palette, 0xff, sizeof bitmap->palette);
    for (size_t i = 0; i < count; i++) {
        bitmap->palette[i] = little_endian(bytes + i * entry, 3);
    }
    return true;
}

static uint32_t channel_of(uint32_t pixel, uint32_t mask) {
    if (mask == 0) {
        return 0;
    }
    int shift = __builtin_ctz(mask);
    uint64_t value = (pixel & mask) >> shift;
    return (uint32_t)(mask >> shift == 255 ? value : value * 255 / (mask >> shift));
}

static uint32_t color_of(const Bitmap *bitmap, uint32_t pixel, uint32_t backdrop) {
    const uint32_t *masks = bitmap->masks;
    uint32_t rgb = channel_of(pixel, masks[RED]) << 16 | channel_of(pixel, masks[GREEN]) << 8 |
                   channel_of(pixel, masks[BLUE]);
    return decoder_pixel(rgb, masks[ALPHA] ? channel_of(pixel, masks[ALPHA]) : 255, backdrop);
}

typedef struct {
    const Picture *picture;
    PictureSink sink;
    Run *runs;
    Diagnostics *diags;
} BmpRows;

static bool pass_row(const BmpRows *rows, int32_t y, const uint8_t *row, size_t depth) {
    const Bitmap *bitmap = rows->picture->decoder;
    int32_t width = rows->picture->width;
    Run *runs = rows->runs;
    uint32_t count = depth <= 8 ? decoder_split_indexes(row, width, depth, bitmap->palette, runs)
                                : decoder_split_bytes(row, width, depth / 8, runs);
    for (uint32_t i = 0; depth > 8 && i < count; i++) {
        uint32_t pixel = little_endian(row + (size_t)runs[i].x0 * (depth / 8), depth / 8);
        runs[i].value = color_of(bitmap, pixel, rows->sink.backdrop);
    }
    int32_t bad = decoder_bad_index(runs, count);
    if (bad >= 0) {
        const char *fault = string_format(rows->diags->arena,
                                          "pixel %d,%d has a color that its palette lacks", bad, y);
        return damaged(rows->picture, fault, rows->diags);
    }
    rows->sink.visit(rows->sink.context, y, runs, count);
    return true;
}

static bool decode_plain(Arena *scratch, const BmpRows *rows) {
    const Picture *picture = rows->picture;
    const Bitmap *bitmap = picture->decoder;
    size_t bits = (size_t)picture->width * bitmap->depth;
    size_t pitch = (bits + 31) / 32 * 4;
    int32_t most = (int32_t)(BAND_BYTES / pitch);
    uint8_t *band = NEW_RAW(scratch, uint8_t, BAND_BYTES);
    for (int32_t top = 0; top < picture->height; top += most) {
        int32_t count = MIN(most, picture->height - top);
        int32_t first = bitmap->top_down ? top : picture->height - top - count;
        // Some writers leave out the last row's padding.
        size_t size = (size_t)(count - 1) * pitch + (bits + 7) / 8;
        if (!read_part(picture, bitmap->pixels_at + (uint64_t)first * pitch, band, size,
                       rows->diags)) {
            return false;
        }
        for (int32_t i = 0; i < count; i++) {
            size_t stored = (size_t)(bitmap->top_down ? i : count - 1 - i);
            if (!pass_row(rows, top + i, band + stored * pitch, bitmap->depth)) {
                return false;
            }
        }
    }
    return true;
}

// Where the run-length code stands between two rows.
typedef struct {
    const uint8_t *at, *end;
    bool nibbles;
    int64_t x;
    uint32_t skipped_rows; // that a jump still has to pass
} RleCursor;

// Repeats one byte, if `step` is 0, or copies them.
static void put_pixels(RleCursor *code, uint32_t count, size_t step, uint8_t *row, int32_t width) {
    for (uint32_t i = 0; i < count && code->x + i < width; i++) {
        uint8_t byte = code->at[(code->nibbles ? i / 2 : i) * step];
        row[code->x + i] = (uint8_t)(!code->nibbles ? byte : i % 2 ? byte & 15 : byte >> 4);
    }
    code->x += count;
}

// Writes a byte for each pixel. Those that the code jumps over get index 0. False if it is cut off.
static bool expand_row(RleCursor *code, uint8_t *row, int32_t width) {
    enum { END_OF_ROW, END_OF_PICTURE, JUMP };
    memset(row, 0, (size_t)width);
    while (code->skipped_rows == 0) {
        if (code->end - code->at < 2) {
            return code->at == code->end && code->x >= width;
        }
        uint32_t count = *code->at++;
        if (count) {
            put_pixels(code, count, 0, row, width);
            code->at++;
            continue;
        }
        count = *code->at++;
        if (count < JUMP) {
            code->x = 0;
            code->skipped_rows = count == END_OF_ROW ? 1 : UINT32_MAX;
            continue;
        }
        ptrdiff_t size = count == JUMP ? 2 : ((code->nibbles ? (count + 1) / 2 : count) + 1) & ~1U;
        if (code->end - code->at < size) {
            return false;
        }
        if (count == JUMP) {
            code->x += code->at[0];
            code->skipped_rows = code->at[1];
        } else {
            put_pixels(code, count, 1, row, width);
        }
        code->at += size;
    }
    code->skipped_rows--;
    return true;
}

// A first pass finds where each row starts, so that they can be given from the top.
static bool decode_coded(Arena *scratch, const BmpRows *rows) {
    const Picture *picture = rows->picture;
    const Bitmap *bitmap = picture->decoder;
    size_t size = (size_t)MIN(picture->file.size - bitmap->pixels_at, MAX_FILE_BYTES);
    uint8_t *bytes = NEW_RAW(scratch, uint8_t, size);
    if (!read_part(picture, bitmap->pixels_at, bytes, size, rows->diags)) {
        return false;
    }
    uint8_t *row = NEW_RAW(scratch, uint8_t, (size_t)picture->width);
    RleCursor *starts = NEW_RAW(scratch, RleCursor, (size_t)picture->height);
    RleCursor code = {bytes, bytes + size, .nibbles = bitmap->compression == RLE4};
    for (int32_t i = 0; i < picture->height; i++) {
        starts[bitmap->top_down ? i : picture->height - 1 - i] = code;
        if ((code.at == code.end && !code.skipped_rows) ||
            !expand_row(&code, row, picture->width)) {
            return damaged(picture, "the file ends too early", rows->diags);
        }
    }
    for (int32_t y = 0; y < picture->height; y++) {
        expand_row(&starts[y], row, picture->width);
        if (!pass_row(rows, y, row, 8)) {
            return false;
        }
    }
    return true;
}

static bool decode(Arena *scratch, const Picture *picture, PictureSink sink, Diagnostics *diags) {
    const Bitmap *bitmap = picture->decoder;
    BmpRows rows = {picture, sink, NEW_RAW(scratch, Run, (size_t)picture->width), diags};
    bool coded = bitmap->compression == RLE8 || bitmap->compression == RLE4;
    return (coded ? decode_coded : decode_plain)(scratch, &rows);
}

bool bmp_reader_open(Arena *arena, Picture *picture, Diagnostics *diags) {
    uint8_t bytes[LONGEST_HEADERS] = {0};
    size_t size = (size_t)MAX(MIN(picture->file.size, sizeof bytes), FILE_HEADER + CORE_HEADER);
    if (!read_part(picture, 0, bytes, size, diags)) {
        return false;
    }
    const uint8_t *header = bytes + FILE_HEADER;
    Bitmap *bitmap = picture->decoder = NEW(arena, Bitmap, 1);
    picture->decode = decode;
    bitmap->pixels_at = little_endian(bytes + 10, 4);
    bitmap->header_size = little_endian(header, 4);
    size_t side = bitmap->header_size == CORE_HEADER ? 2 : 4;
    int64_t width = (int32_t)little_endian(header + 4, side);
    int64_t height = (int32_t)little_endian(header + 4 + side, side);
    bool is_full = bitmap->header_size >= INFO_HEADER;
    bitmap->depth = little_endian(header + 6 + 2 * side, 2);
    bitmap->compression = is_full ? little_endian(header + 16, 4) : PLAIN;
    bitmap->top_down = height < 0;
    if (bitmap->pixels_at > picture->file.size) {
        return damaged(picture, "the file ends too early", diags);
    }
    if (bitmap->header_size < CORE_HEADER || width <= 0 || height == 0 ||
        bitmap->pixels_at < (uint64_t)FILE_HEADER + bitmap->header_size) {
        return damaged(picture, "its header makes no sense", diags);
    }
    if (!is_supported(bitmap)) {
        diag_error(diags, DIAG_UNSUPPORTED_BMP, (Where){.file = picture->path},
                   "this BMP has %u bits a pixel and the compression %u, which cannot be read",
                   bitmap->depth, bitmap->compression);
        diag_hint(diags, "save it as PNG, or as an uncompressed 24-bit BMP");
        return false;
    }
    read_masks(bitmap, header);
    return decoder_set_size(picture, (uint32_t)width, (uint32_t)MAX(height, -height), diags) &&
           (bitmap->depth > 8 ||
            read_palette(picture, bitmap, is_full ? little_endian(header + 32, 4) : 0, diags));
}
