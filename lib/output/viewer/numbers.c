// The bulk of a map in few bytes, which the page reads without making an object of each: a column
// of each level for web/script/place.js, and then the runs for raster.js.
//
// Places in the order of their keys tend to lie together, so some columns give the step from the
// number before.
//
// Most runs continue one in the row above, so each is told by which one, and how far its end moved:
//
//     zigzag(shift) * 8 + (which - expected + LOOK_BACK)
//     or  length * 8 + FRESH,  then its location
//
// The expected run is the one after the last that was continued. After a fresh run it is the one
// above the next pixel. In a patch, the row above is the last that was written. Numbers are LEB128.
#include "output/viewer/parts.h"

// Three bits leave a shift of up to 7 pixels in one byte. Where a small location ends or begins
// between two rows, the run to continue lies a little before or after the expected one.
enum { CHOICES = 8, FRESH = CHOICES - 1, LOOK_BACK = 2 };

static void add_leb128(Text *out, uint32_t number) {
    for (; number >= 0x80; number >>= 7) {
        text_add_char(out, (char)(number | 0x80));
    }
    text_add_char(out, (char)number);
}

static uint32_t zigzag(int32_t number) {
    return number < 0 ? ~((uint32_t)number << 1) : (uint32_t)number << 1;
}

static void encode_level(Text *out, const PageLevel *level, Indexes told) {
    for (PageNumber column = 0; column < NUMBER_COUNT; column++) {
        uint32_t last = 0;
        FOR_VALUES (place, told) {
            uint32_t number = level->places[place].numbers[column];
            add_leb128(out, zigzag((int32_t)(number - last)));
            last = column <= NUMBER_Y ? number : 0;
        }
    }
}

typedef struct {
    const uint16_t *ends;
    const uint32_t *owners;
    int32_t count;
} PageRow;

// The index in `above` of the run that one of that owner and end continues, or -1.
static int32_t find_continued(PageRow above, int32_t expected, uint32_t owner, int32_t end) {
    int32_t best = -1;
    int32_t stop = MIN(above.count, expected - LOOK_BACK + FRESH);
    for (int32_t i = MAX(0, expected - LOOK_BACK); i < stop; i++) {
        if (above.owners[i] == owner &&
            (best < 0 || zigzag(end - above.ends[i]) < zigzag(end - above.ends[best]))) {
            best = i;
        }
    }
    return best;
}

static void encode_row(Text *out, PageRow row, PageRow above) {
    int32_t expected = 0;
    int32_t overhead = 0;
    for (int32_t i = 0; i < row.count; i++) {
        int32_t end = row.ends[i];
        int32_t continued = find_continued(above, expected, row.owners[i], end);
        if (continued >= 0) {
            add_leb128(out, zigzag(end - above.ends[continued]) * CHOICES +
                                (uint32_t)(continued - expected + LOOK_BACK));
            expected = continued + 1;
            continue;
        }
        add_leb128(out, (uint32_t)(end - (i ? row.ends[i - 1] : 0)) * CHOICES + FRESH);
        add_leb128(out, row.owners[i]);
        while (overhead < above.count && above.ends[overhead] <= end) {
            overhead++;
        }
        expected = overhead;
    }
}

Slice numbers_encode(Arena *arena, const PageMap *map, const PageSelection *selection) {
    const PageRows *rows = &map->rows;
    Text out = {.arena = arena};
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        encode_level(&out, &map->levels[level], selection->levels[level].told);
    }
    PageRow above = {0};
    FOR_VALUES (y, selection->rows) {
        uint32_t start = rows->row_start[y];
        PageRow row = {rows->ends + start, rows->owners + start,
                       (int32_t)(rows->row_start[y + 1] - start)};
        encode_row(&out, row, above);
        above = row;
    }
    return text_slice(&out);
}

Slice base64_encode(Arena *arena, Slice data) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    Text out = {.arena = arena};
    for (size_t at = 0; at < data.size; at += 3) {
        size_t count = MIN(3, data.size - at);
        uint32_t bits = 0;
        for (size_t i = 0; i < count; i++) {
            bits |= (uint32_t)(uint8_t)data.bytes[at + i] << (16 - 8 * i);
        }
        char digits[4] = {'=', '=', '=', '='};
        for (size_t i = 0; i <= count; i++) {
            digits[i] = DIGITS[bits >> (18 - 6 * i) & 63];
        }
        text_add_slice(&out, (Slice){digits, sizeof digits});
    }
    return text_slice(&out);
}
