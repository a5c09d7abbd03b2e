#include "os/tuning.h"
#include "source/pictures/decoder.h"
#include "source/pictures/png_rows.h"

#include <png.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

// Rows are taken as the file stores them, and only the first pixel of each run is converted.
typedef struct {
    png_structp png;
    png_infop info;
    ReadableFile file;
    uint64_t offset;
    Diagnostics *diags;
    uint32_t backdrop;
    bool gives_deep;
    char fault[128];
    bool out_of_memory, unreadable;
    unsigned depth, channels;
    bool interlaced;
    bool indexed;          // a palette, or grey of up to 8 bits
    uint32_t palette[256]; // NONE past its end
    uint64_t clear;        // the samples that tRNS makes transparent, or UINT64_MAX
} PngDecoder;

static void on_error(png_structp png, png_const_charp message) {
    PngDecoder *decoder = png_get_error_ptr(png);
    (void)snprintf(decoder->fault, sizeof decoder->fault, "%s", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) {
    (void)png, (void)message;
}

static png_voidp on_allocate(png_structp png, png_alloc_size_t size) {
    PngDecoder *decoder = png_get_mem_ptr(png);
    void *memory = malloc(size);
    decoder->out_of_memory = decoder->out_of_memory || !memory;
    return memory;
}

static void on_read(png_structp png, png_bytep bytes, size_t size) {
    PngDecoder *decoder = png_get_io_ptr(png);
    if (size > decoder->file.size - decoder->offset) {
        png_error(png, "the file ends too early");
    }
    if (!file_read_at(&decoder->file, decoder->offset, bytes, size, decoder->diags)) {
        decoder->unreadable = true;
        png_error(png, "");
    }
    decoder->offset += size;
}

static void close_decoder(void *resource) {
    PngDecoder *decoder = resource;
    png_destroy_read_struct(&decoder->png, &decoder->info, NULL);
}

static void report_damage(Arena *arena, const Picture *picture, Diagnostics *diags) {
    const PngDecoder *decoder = picture->decoder;
    if (decoder->out_of_memory) {
        arena_fail(arena);
    }
    if (decoder->unreadable) {
        return; // that was reported
    }
    diag_error(diags, DIAG_DAMAGED_PNG, (Where){.file = picture->path}, "this PNG is damaged: %s",
               decoder->fault);
    diag_hint(diags, "export it again, or restore it");
}

static void read_colors(PngDecoder *decoder) {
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
            decoder->palette[i] = decoder_pixel(
                (uint32_t)(colors[i].red << 16 | colors[i].green << 8 | colors[i].blue),
                i < alpha_count ? alphas[i] : 255, decoder->backdrop);
        }
    } else if (decoder->indexed) {
        uint32_t white = (1U << decoder->depth) - 1;
        for (uint32_t grey = 0; grey <= white; grey++) {
            decoder->palette[grey] =
                decoder_pixel(grey * 255 / white * 0x010101, clear && clear->gray == grey ? 0 : 255,
                              decoder->backdrop);
        }
    } else if (clear && decoder->channels == 1) {
        decoder->clear = clear->gray;
    } else if (clear && decoder->channels == 3) {
        decoder->clear =
            ((uint64_t)clear->red << decoder->depth | clear->green) << decoder->depth | clear->blue;
    }
}

static bool read_header(PngDecoder *decoder) {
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
    return true;
}

// Of a pixel's bytes, as in StoredRun.
static uint32_t byte_at(uint64_t bytes, size_t index) {
    return (uint8_t)(bytes >> 8 * index);
}

// Of 16-bit samples, the high byte counts.
static inline uint32_t color_of(const PngDecoder *decoder, uint64_t bytes) {
    size_t step = decoder->depth / 8;
    uint64_t samples = __builtin_bswap64(bytes) >> (64 - decoder->depth * decoder->channels);
    bool has_alpha = decoder->channels % 2 == 0;
    bool clear = has_alpha ? samples % (1U << decoder->depth) == 0 : samples == decoder->clear;
    uint32_t rgb = decoder->channels < 3 ? byte_at(bytes, 0) * 0x010101U
                                         : byte_at(bytes, 0) << 16 | byte_at(bytes, step) << 8 |
                                               byte_at(bytes, 2 * step);
    uint32_t alpha = has_alpha ? MAX(byte_at(bytes, step * (decoder->channels - 1)), 1U) : 255;
    return decoder_pixel(rgb, clear ? 0 : alpha, decoder->backdrop);
}

static uint32_t deep_grey_of(const PngDecoder *decoder, uint64_t bytes) {
    uint64_t samples = __builtin_bswap64(bytes);
    uint16_t first = (uint16_t)(samples >> 48);
    return decoder->channels < 3
               ? first
               : grey_of_channels(first, (uint16_t)(samples >> 32), (uint16_t)(samples >> 16));
}

// For a pixel of at least 8 bits.
static inline uint32_t value_of(const PngDecoder *decoder, uint64_t bytes) {
    return decoder->indexed      ? decoder->palette[bytes]
           : decoder->gives_deep ? deep_grey_of(decoder, bytes)
                                 : color_of(decoder, bytes);
}

// Eight bytes can be read from each pixel on.
static uint32_t split_row(const PngDecoder *decoder, const uint8_t *row, int32_t width, Run *runs) {
    if (decoder->indexed) {
        return decoder_split_indexes(row, width, decoder->depth, decoder->palette, runs);
    }
    size_t stride = decoder->depth / 8 * decoder->channels;
    uint32_t count = decoder_split_bytes(row, width, stride, runs);
    for (uint32_t i = 0; i < count; i++) {
        runs[i].value = value_of(decoder, stored_bytes(row + (size_t)runs[i].x0 * stride, stride));
    }
    return count;
}

// `row` is room for the bytes of one.
static uint32_t convert_runs(const PngDecoder *decoder, StoredRuns stored, uint8_t *row,
                             int32_t width, Run *runs) {
    for (uint32_t i = 0; i < stored.count; i++) {
        StoredRun run = stored.items[i];
        int32_t x0 = i ? stored.items[i - 1].x1 : 0;
        if (decoder->depth < 8) {
            memset(row + x0, (int)run.bytes, (size_t)(run.x1 - x0));
        } else {
            runs[i] = (Run){x0, run.x1, value_of(decoder, run.bytes)};
        }
    }
    return decoder->depth < 8 ? split_row(decoder, row, width, runs) : stored.count;
}

static void hand_on(const PngDecoder *decoder, PictureSink sink, int32_t y, const Run *runs,
                    uint32_t count) {
    bool may_lack = decoder->indexed && decoder->palette[(1 << decoder->depth) - 1] == NONE;
    int32_t bad = may_lack ? decoder_bad_index(runs, count) : -1;
    if (bad >= 0) {
        char fault[sizeof decoder->fault];
        (void)snprintf(fault, sizeof fault, "pixel %d,%d has a color that its palette lacks", bad,
                       y);
        png_error(decoder->png, fault);
    }
    sink.visit(sink.context, y, runs, count);
}

// False if the picture has to go through libpng.
static bool read_rows_quickly(Arena *scratch, const Picture *picture, PictureSink sink) {
    enum { CHUNK_HEADER = 8 };         // libpng has read that of the first data chunk
    enum { WORTH_A_THREAD = 1 << 24 }; // bytes of pixels
    PngDecoder *decoder = picture->decoder;
    size_t row_size = png_get_rowbytes(decoder->png, decoder->info);
    bool reads_ahead = picture->has_spare_thread &&
                       (uint64_t)row_size * (uint64_t)picture->height >= WORTH_A_THREAD;
    size_t pixel_size = MAX(decoder->depth * decoder->channels / 8, 1);
    PngRows *rows = decoder->interlaced || tuning_is_off()
                        ? NULL
                        : png_rows_open(scratch, &decoder->file, decoder->offset - CHUNK_HEADER,
                                        row_size, pixel_size, reads_ahead, decoder->diags);
    Run *runs = NEW_RAW(scratch, Run, (size_t)picture->width);
    uint8_t *row = NEW_RAW(scratch, uint8_t, (size_t)picture->width);
    for (int32_t y = 0; rows && y < picture->height; y++) {
        const char *fault = NULL;
        StoredRuns stored = png_rows_next(rows, &fault);
        if (!stored.count) {
            decoder->unreadable = !fault;
            png_error(decoder->png, fault ? fault : "");
        }
        hand_on(decoder, sink, y, runs, convert_runs(decoder, stored, row, picture->width, runs));
    }
    return rows != NULL;
}

static void read_rows(Arena *scratch, const Picture *picture, PictureSink sink) {
    const PngDecoder *decoder = picture->decoder;
    int passes = png_set_interlace_handling(decoder->png);
    png_read_update_info(decoder->png, decoder->info);
    // Only an interlaced picture has to be held whole.
    size_t row_size = png_get_rowbytes(decoder->png, decoder->info);
    size_t pitch = decoder->interlaced ? row_size : 0;
    uint8_t *rows =
        NEW_RAW(scratch, uint8_t, pitch * (size_t)picture->height + row_size + sizeof(uint64_t));
    Run *runs = NEW_RAW(scratch, Run, (size_t)picture->width);
    for (int pass = 1; pass <= passes; pass++) {
        for (int32_t y = 0; y < picture->height; y++) {
            uint8_t *row = rows + pitch * (size_t)y;
            png_read_row(decoder->png, row, NULL);
            if (pass == passes) {
                hand_on(decoder, sink, y, runs, split_row(decoder, row, picture->width, runs));
            }
        }
    }
}

static bool decode(Arena *scratch, const Picture *picture, PictureSink sink, Diagnostics *diags) {
    PngDecoder *decoder = picture->decoder;
    decoder->diags = diags;
    decoder->backdrop = sink.backdrop;
    decoder->gives_deep = sink.is_deep;
    if (setjmp(png_jmpbuf(decoder->png)) != 0) {
        report_damage(scratch, picture, diags);
        return false;
    }
    read_colors(decoder);
    if (!read_rows_quickly(scratch, picture, sink)) {
        read_rows(scratch, picture, sink);
    }
    return true;
}

bool png_reader_open(Arena *arena, Picture *picture, Diagnostics *diags) {
    PngDecoder *decoder = picture->decoder = NEW(arena, PngDecoder, 1);
    *decoder = (PngDecoder){.file = picture->file, .diags = diags};
    picture->decode = decode;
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
    picture->is_deep = decoder->depth == 16;
    uint32_t width = png_get_image_width(decoder->png, decoder->info);
    uint32_t height = png_get_image_height(decoder->png, decoder->info);
    return decoder_set_size(picture, width, height, diags);
}
