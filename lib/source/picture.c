#include "source/picture.h"

#include "base/file.h"

#include <png.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

// Rows are taken as the file stores them, and only the first pixel of each run is converted.
typedef struct Decoder {
    png_structp png;
    png_infop info;
    Slice rest;
    char fault[128];
    bool out_of_memory;
    unsigned depth, channels;
    bool interlaced;
    bool indexed;          // a palette, or grey of up to 8 bits
    uint32_t palette[256]; // NONE past its end
    uint64_t clear;        // the samples that tRNS makes transparent, or UINT64_MAX
} Decoder;

static const char *other_format(Slice bytes) {
    static const struct {
        const char *name;
        size_t offset;
        const char *mark;
    } FORMATS[] = {
        {"a JPEG", 0, "\xff\xd8\xff"},
        {"a GIF", 0, "GIF8"},
        {"a BMP", 0, "BM"},
        {"a TIFF", 0, "II*"},
        {"a TIFF", 0, "MM"},
        {"a WebP", 8, "WEBP"},
        {"a Photoshop", 0, "8BPS"},
        {"a GIMP", 0, "gimp xcf"},
        {"a DDS", 0, "DDS "},
        {"an AVIF or HEIF", 4, "ftyp"},
        {"an SVG", 0, "<svg"},
        {"an SVG or XML", 0, "<?xml"},
        {"a PDF", 0, "%PDF"},
        {"a Krita or ZIP", 0, "PK\3\4"},
    };
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        size_t size = strlen(FORMATS[i].mark);
        if (bytes.size >= FORMATS[i].offset + size &&
            memcmp(bytes.bytes + FORMATS[i].offset, FORMATS[i].mark, size) == 0) {
            return FORMATS[i].name;
        }
    }
    return NULL;
}

static bool check_signature(Slice bytes, const char *path, Diagnostics *diags) {
    if (strncmp(bytes.bytes, "\x89PNG", 4) == 0) {
        return true;
    }
    Where where = {.file = path};
    const char *format = other_format(bytes);
    if (format) {
        diag_error(diags, "not-png", where, "this is %s file, not a PNG", format);
        diag_hint(diags, string_equal(format, "a JPEG")
                             ? "export the original as PNG: JPEG smears colors, and converting "
                               "it does not bring them back"
                             : "export it as PNG");
    } else if (strncmp(bytes.bytes, "version https://git-lfs", 23) == 0) {
        diag_error(diags, "not-png", where, "this is a Git LFS pointer, not the picture itself");
        diag_hint(diags, "run: git lfs pull");
    } else {
        diag_error(diags, "not-png", where, bytes.size ? "this is not a PNG" : "the file is empty");
        diag_hint(diags, "export the picture as PNG");
    }
    return false;
}

static void on_error(png_structp png, png_const_charp message) {
    Decoder *decoder = png_get_error_ptr(png);
    (void)snprintf(decoder->fault, sizeof decoder->fault, "%s", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) {
    (void)png, (void)message;
}

static png_voidp on_allocate(png_structp png, png_alloc_size_t size) {
    Decoder *decoder = png_get_mem_ptr(png);
    void *memory = malloc(size);
    decoder->out_of_memory = decoder->out_of_memory || !memory;
    return memory;
}

static void on_read(png_structp png, png_bytep bytes, size_t size) {
    Decoder *decoder = png_get_io_ptr(png);
    if (size > decoder->rest.size) {
        png_error(png, "the file ends too early");
    }
    memcpy(bytes, decoder->rest.bytes, size);
    decoder->rest = (Slice){decoder->rest.bytes + size, decoder->rest.size - size};
}

static void close_decoder(void *resource) {
    Decoder *decoder = resource;
    png_destroy_read_struct(&decoder->png, &decoder->info, NULL);
}

static void report_damage(Arena *arena, const Picture *picture, Diagnostics *diags) {
    if (picture->decoder->out_of_memory) {
        arena_fail(arena);
    }
    diag_error(diags, "damaged-png", (Where){.file = picture->path}, "this PNG is damaged: %s",
               picture->decoder->fault);
    diag_hint(diags, "export it again, or restore it");
}

static void read_colors(Decoder *decoder) {
    png_bytep alphas = NULL;
    int alpha_count = 0;
    png_color_16p clear = NULL;
    png_get_tRNS(decoder->png, decoder->info, &alphas, &alpha_count, &clear);
    decoder->clear = UINT64_MAX;
    memset(decoder->palette, 0xff, sizeof decoder->palette);
    if (png_get_color_type(decoder->png, decoder->info) == PNG_COLOR_TYPE_PALETTE) {
        png_colorp colors = NULL;
        int count = 0;
        png_get_PLTE(decoder->png, decoder->info, &colors, &count);
        for (int i = 0; i < count; i++) {
            decoder->palette[i] =
                (uint32_t)(colors[i].red << 16 | colors[i].green << 8 | colors[i].blue |
                           (i < alpha_count && !alphas[i] ? PIXEL_CLEAR : 0));
        }
    } else if (decoder->indexed) {
        uint32_t white = (1U << decoder->depth) - 1;
        for (uint32_t grey = 0; grey <= white; grey++) {
            decoder->palette[grey] =
                grey * 255 / white * 0x010101 | (clear && clear->gray == grey ? PIXEL_CLEAR : 0);
        }
    } else if (clear && decoder->channels == 1) {
        decoder->clear = clear->gray;
    } else if (clear && decoder->channels == 3) {
        decoder->clear =
            ((uint64_t)clear->red << decoder->depth | clear->green) << decoder->depth | clear->blue;
    }
}

static bool read_header(Decoder *decoder) {
    png_structp png = decoder->png;
    if (setjmp(png_jmpbuf(png)) != 0) {
        return false;
    }
    png_set_read_fn(png, decoder, on_read);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);         // ours has a better message
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); // all but the pixels
#ifdef PNG_IGNORE_ADLER32
    // Each chunk's CRC already covers the data, and is far cheaper than a sum of every pixel.
    png_set_option(png, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
    png_read_info(png, decoder->info);
    decoder->depth = png_get_bit_depth(png, decoder->info);
    decoder->channels = png_get_channels(png, decoder->info);
    decoder->interlaced = png_get_interlace_type(png, decoder->info) != PNG_INTERLACE_NONE;
    decoder->indexed = decoder->channels == 1 && decoder->depth <= 8;
    read_colors(decoder);
    return true;
}

bool picture_open(Arena *arena, const char *path, Where wanted_by, Picture *picture,
                  Diagnostics *diags) {
    Decoder *decoder = NEW(arena, Decoder, 1);
    *picture = (Picture){.path = path, .decoder = decoder};
    if (!file_read(arena, path, wanted_by, &decoder->rest, diags) ||
        !check_signature(decoder->rest, path, diags)) {
        return false;
    }
    arena_defer(arena, close_decoder, decoder);
    decoder->png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, decoder, on_error, on_warning,
                                            decoder, on_allocate, NULL);
    decoder->info = png_create_info_struct(decoder->png);
    if (!decoder->info) {
        arena_fail(arena);
    }
    if (!read_header(decoder)) {
        report_damage(arena, picture, diags);
        return false;
    }
    uint32_t width = png_get_image_width(decoder->png, decoder->info);
    uint32_t height = png_get_image_height(decoder->png, decoder->info);
    if (MAX(width, height) > MAX_CANVAS_SIDE || (uint64_t)width * height > MAX_PIXELS) {
        diag_error(diags, "picture-too-large", (Where){.file = path},
                   "a picture of %u x %u pixels is too large", width, height);
        diag_hint(diags, "scale it down to at most %d pixels a side and %d in all", MAX_CANVAS_SIDE,
                  MAX_PIXELS);
        return false;
    }
    picture->width = (int32_t)width;
    picture->height = (int32_t)height;
    return true;
}

// Of 16-bit samples, the high byte counts.
static uint32_t color_of(const Decoder *decoder, const uint8_t *pixel) {
    if (decoder->indexed) {
        return decoder->palette[*pixel];
    }
    size_t step = decoder->depth / 8;
    uint64_t samples = 0;
    for (size_t i = 0; i < step * decoder->channels; i++) {
        samples = samples << 8 | pixel[i];
    }
    bool has_alpha = decoder->channels % 2 == 0;
    bool clear = has_alpha ? samples % (1U << decoder->depth) == 0 : samples == decoder->clear;
    uint32_t rgb = decoder->channels < 3
                       ? pixel[0] * 0x010101U
                       : (uint32_t)(pixel[0] << 16 | pixel[step] << 8 | pixel[2 * step]);
    return rgb | (clear ? PIXEL_CLEAR : 0);
}

// The first byte from `at` on that differs from the one `stride` before it, or `size`.
static inline size_t next_change(const uint8_t *row, size_t at, size_t size, size_t stride) {
    while (at + 16 <= size && memcmp(row + at, row + at - stride, 16) == 0) {
        at += 16;
    }
    while (at < size && row[at] == row[at - stride]) {
        at++;
    }
    return at;
}

static uint32_t split_whole_bytes(const Decoder *decoder, const uint8_t *row, int32_t width,
                                  Run *runs) {
    size_t stride = decoder->depth / 8 * decoder->channels;
    uint32_t count = 0;
    for (int32_t x = 0; x < width; x = runs[count++].x1) {
        size_t start = (size_t)x * stride;
        size_t end = next_change(row, start + stride, (size_t)width * stride, stride);
        runs[count] = (Run){x, (int32_t)(end / stride), color_of(decoder, row + start)};
    }
    return count;
}

static uint32_t split_packed(const Decoder *decoder, const uint8_t *row, int32_t width, Run *runs) {
    size_t depth = decoder->depth;
    size_t end = (size_t)width * depth;
    unsigned mask = (1U << depth) - 1;
    uint32_t count = 0;
    for (size_t bit = 0; bit < end; count++) {
        size_t start = bit;
        unsigned index = (unsigned)row[bit / 8] >> (8 - depth - bit % 8) & mask;
        unsigned full_byte = 255 / mask * index;
        while (bit < end && ((unsigned)row[bit / 8] >> (8 - depth - bit % 8) & mask) == index) {
            bool whole = bit % 8 == 0 && row[bit / 8] == full_byte;
            bit = whole ? 8 * next_change(row, bit / 8 + 1, (end + 7) / 8, 1) : bit + depth;
        }
        runs[count] = (Run){(int32_t)(start / depth), (int32_t)(MIN(bit, end) / depth),
                            decoder->palette[index]};
    }
    return count;
}

static void check_palette(const Decoder *decoder, int32_t y, const Run *runs, uint32_t count) {
    for (uint32_t i = 0; decoder->indexed && i < count; i++) {
        if (runs[i].value == NONE) {
            char fault[sizeof decoder->fault];
            (void)snprintf(fault, sizeof fault, "pixel %d,%d has a color that its palette lacks",
                           runs[i].x0, y);
            png_error(decoder->png, fault);
        }
    }
}

static void read_rows(Arena *scratch, const Picture *picture, PictureRow *visit, void *context) {
    const Decoder *decoder = picture->decoder;
    int passes = png_set_interlace_handling(decoder->png);
    png_read_update_info(decoder->png, decoder->info);
    // Only an interlaced picture has to be held whole.
    size_t row_size = png_get_rowbytes(decoder->png, decoder->info);
    size_t pitch = decoder->interlaced ? row_size : 0;
    uint8_t *rows = NEW_RAW(scratch, uint8_t, pitch * (size_t)picture->height + row_size);
    Run *runs = NEW_RAW(scratch, Run, (size_t)picture->width);
    for (int pass = 1; pass <= passes; pass++) {
        for (int32_t y = 0; y < picture->height; y++) {
            uint8_t *row = rows + pitch * (size_t)y;
            png_read_row(decoder->png, row, NULL);
            if (pass == passes) {
                uint32_t count = (decoder->depth < 8 ? split_packed : split_whole_bytes)(
                    decoder, row, picture->width, runs);
                check_palette(decoder, y, runs, count);
                visit(context, y, runs, count);
            }
        }
    }
}

bool picture_decode(Arena *scratch, const Picture *picture, PictureRow *visit, void *context,
                    Diagnostics *diags) {
    if (setjmp(png_jmpbuf(picture->decoder->png)) != 0) {
        report_damage(scratch, picture, diags);
        return false;
    }
    read_rows(scratch, picture, visit, context);
    return true;
}
