#include "source/pictures/png_rows.h"

#ifndef HAVE_ISAL

PngRows *png_rows_open(Arena *arena, const ReadableFile *file, uint64_t offset, size_t row_size,
                       size_t pixel_size, bool reads_ahead, Diagnostics *diags) {
    (void)arena, (void)file, (void)offset, (void)row_size, (void)pixel_size, (void)reads_ahead,
        (void)diags;
    return NULL;
}

StoredRuns png_rows_next(PngRows *rows, const char **fault) {
    (void)rows, (void)fault;
    return (StoredRuns){0};
}

#else

#include "os/background.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

// Large enough that calls cost nothing, and small enough to stay in the processor's cache.
enum { INPUT_SIZE = 1 << 16, BATCH_SIZE = 1 << 18 };

// So many are worth starting a thread for.
enum { BATCHES_AHEAD = 8 };

// Whole rows, each after its filter's number.
typedef struct {
    uint8_t *bytes;
    size_t size;
} FilteredRows;

struct PngRows {
    size_t row_size, pixel_size, batch_size, capacity;
    Background *background; // or NULL
    Diagnostics *diags;

    // These are the background's while it runs.
    FilteredRows ahead;
    bool has_ended; // by `fault` or `unread`, which count once the rows before are used up
    Diagnostics unread;
    const ReadableFile *file;
    uint64_t offset;
    uint32_t chunk_left, crc;
    uint32_t header_left; // of the zlib stream
    const char *fault;
    struct inflate_state inflater;
    uint8_t input[INPUT_SIZE];

    StoredRuns row;
    StoredRun *spare; // for the next
    FilteredRows filtered;
    size_t used;
};

static bool fail(PngRows *rows, const char *fault) {
    rows->fault = fault;
    return false;
}

static bool read_bytes(PngRows *rows, uint8_t *bytes, size_t size) {
    if (size > rows->file->size - rows->offset) {
        return fail(rows, "the file ends too early");
    }
    rows->offset += size;
    return file_read_at(rows->file, rows->offset - size, bytes, size, &rows->unread);
}

static uint32_t big_endian(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

// Reads the next part of the data chunks into `input`. It may be empty.
static bool read_part(PngRows *rows, uint32_t *size) {
    uint8_t frame[8];
    if (!rows->chunk_left) {
        if (!read_bytes(rows, frame, 8)) {
            return false;
        }
        if (memcmp(frame + 4, "IDAT", 4) != 0) {
            return fail(rows, "it has too few pixels");
        }
        rows->chunk_left = big_endian(frame);
        rows->crc = crc32_gzip_refl(0, frame + 4, 4);
    }
    *size = MIN(rows->chunk_left, (uint32_t)INPUT_SIZE);
    rows->chunk_left -= *size;
    if (!read_bytes(rows, rows->input, *size) ||
        (!rows->chunk_left && !read_bytes(rows, frame, 4))) {
        return false;
    }
    rows->crc = crc32_gzip_refl(rows->crc, rows->input, *size);
    return rows->chunk_left || rows->crc == big_endian(frame) || fail(rows, "IDAT: CRC error");
}

// The chunks' CRCs cover the data, so the stream's own header and checksum are passed over.
static bool feed(PngRows *rows) {
    uint32_t size = 0;
    if (!read_part(rows, &size)) {
        return false;
    }
    uint32_t header = MIN(rows->header_left, size);
    rows->header_left -= header;
    rows->inflater.next_in = rows->input + header;
    rows->inflater.avail_in = size - header;
    return true;
}

// False if no batch can follow. One with a fault adds no rows.
static bool add_batch(PngRows *rows) {
    struct inflate_state *inflater = &rows->inflater;
    inflater->next_out = rows->ahead.bytes + rows->ahead.size;
    inflater->avail_out = (uint32_t)rows->batch_size;
    for (;;) {
        if (isal_inflate(inflater) != ISAL_DECOMP_OK) {
            return fail(rows, "its pixels cannot be unpacked");
        }
        if (inflater->block_state == ISAL_BLOCK_FINISH) {
            // The last chunk's CRC is still to be checked.
            for (uint32_t size; rows->chunk_left;) {
                if (!read_part(rows, &size)) {
                    return false;
                }
            }
            size_t filled = rows->batch_size - inflater->avail_out;
            rows->ahead.size += filled - filled % (rows->row_size + 1);
            return fail(rows, "it has too few pixels");
        }
        if (!inflater->avail_out) {
            rows->ahead.size += rows->batch_size;
            return true;
        }
        if (!inflater->avail_in && !feed(rows)) {
            return false;
        }
    }
}

static void inflate_ahead(void *context, Arena *arena) {
    PngRows *rows = context;
    rows->unread.arena = arena;
    rows->ahead.size = 0;
    while (!rows->has_ended && rows->ahead.size < rows->capacity) {
        rows->has_ended = !add_batch(rows);
    }
}

// False if there are no more.
static bool take_rows(PngRows *rows) {
    if (rows->background) {
        background_wait(rows->background);
    } else {
        inflate_ahead(rows, rows->diags->arena);
    }
    if (!rows->ahead.size) {
        return false;
    }
    uint8_t *spent = rows->filtered.bytes;
    rows->filtered = rows->ahead;
    rows->used = 0;
    rows->ahead = (FilteredRows){spent, 0};
    if (rows->background && !rows->has_ended) {
        background_start(rows->background);
    }
    return true;
}

PngRows *png_rows_open(Arena *arena, const ReadableFile *file, uint64_t offset, size_t row_size,
                       size_t pixel_size, bool reads_ahead, Diagnostics *diags) {
    PngRows *rows = NEW(arena, PngRows, 1);
    rows->file = file;
    rows->diags = diags;
    rows->offset = offset;
    rows->header_left = 2;
    rows->row_size = row_size;
    rows->pixel_size = pixel_size;
    size_t width = row_size / pixel_size;
    rows->row = (StoredRuns){NEW_RAW(arena, StoredRun, width), 1, 1};
    rows->row.items[0] = (StoredRun){0, (int32_t)width};
    rows->spare = NEW_RAW(arena, StoredRun, width);
    rows->batch_size = (BATCH_SIZE / (row_size + 1) + 1) * (row_size + 1);
    rows->capacity = rows->batch_size * (reads_ahead ? BATCHES_AHEAD : 1);
    size_t room = rows->capacity + UNFILTER_OVERREAD;
    rows->ahead.bytes = NEW(arena, uint8_t, room);
    rows->filtered.bytes = reads_ahead ? NEW(arena, uint8_t, room) : rows->ahead.bytes;
    isal_inflate_init(&rows->inflater);
    rows->inflater.next_in = rows->input;
    if (reads_ahead) {
        rows->background = background_create(arena, inflate_ahead, rows);
        background_start(rows->background);
    }
    return rows;
}

StoredRuns png_rows_next(PngRows *rows, const char **fault) {
    if (rows->used == rows->filtered.size && !take_rows(rows)) {
        diag_append(rows->diags, &rows->unread);
        *fault = rows->fault;
        return (StoredRuns){0};
    }
    StoredRuns above = rows->row;
    rows->row =
        unfilter_row(rows->filtered.bytes + rows->used, rows->pixel_size, above, rows->spare);
    rows->spare = above.items;
    rows->used += rows->row_size + 1;
    *fault = rows->row.count ? NULL : "a row has an unknown filter";
    return rows->row;
}

#endif
