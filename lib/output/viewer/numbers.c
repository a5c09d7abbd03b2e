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
// above the next pixel. Numbers are LEB128.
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

enum { STEPPED_COLUMNS = 5, NUMBER_COLUMNS = 11 };

// A label is given from the center, which it mostly lies near.
static void encode_level(Text *out, const StoredMap *map, Level level) {
    const PlaceFacts *known = map->geography ? map->geography->facts[level] : NULL;
    Text columns[NUMBER_COLUMNS];
    uint32_t last[NUMBER_COLUMNS] = {0};
    for (size_t n = 0; n < NUMBER_COLUMNS; n++) {
        columns[n] = (Text){.arena = out->arena};
    }
    for (uint32_t i = 0; i < map->atlas.counts[level]; i++) {
        const AtlasPlace *place = &map->atlas.places[level][i];
        Point center = place->center;
        PlaceFacts facts = known ? known[i] : (PlaceFacts){center, .terrain = NONE};
        const int64_t numbers[NUMBER_COLUMNS] = {place->id,
                                                 place->kind,
                                                 place->parent,
                                                 center.x,
                                                 center.y,
                                                 place->color & 0xffffff,
                                                 facts.label.x - center.x,
                                                 facts.label.y - center.y,
                                                 facts.terrain,
                                                 facts.elevation,
                                                 facts.coastal};
        for (size_t n = 0; n < NUMBER_COLUMNS; n++) {
            add_leb128(&columns[n], zigzag((int32_t)((uint32_t)numbers[n] - last[n])));
            last[n] = n < STEPPED_COLUMNS ? (uint32_t)numbers[n] : 0;
        }
    }
    for (size_t n = 0; n < NUMBER_COLUMNS; n++) {
        text_add_slice(out, text_slice(&columns[n]));
    }
}

// The index in `above` of the run that `run` continues, or -1.
static int32_t find_continued(const Run *above, int32_t count, int32_t expected, Run run) {
    int32_t best = -1;
    int32_t stop = MIN(count, expected - LOOK_BACK + FRESH);
    for (int32_t i = MAX(0, expected - LOOK_BACK); i < stop; i++) {
        if (above[i].value == run.value &&
            (best < 0 || zigzag(run.x1 - above[i].x1) < zigzag(run.x1 - above[best].x1))) {
            best = i;
        }
    }
    return best;
}

static void encode_row(Text *out, const RunMap *owners, int32_t y) {
    const Run *first = owners->runs.items + runmap_row(owners, y);
    const Run *stop = owners->runs.items + runmap_row(owners, y + 1);
    const Run *above = y ? owners->runs.items + runmap_row(owners, y - 1) : first;
    int32_t count = (int32_t)(first - above);
    int32_t expected = 0;
    int32_t overhead = 0;
    for (const Run *run = first; run < stop; run++) {
        int32_t continued = find_continued(above, count, expected, *run);
        if (continued >= 0) {
            add_leb128(out, zigzag(run->x1 - above[continued].x1) * CHOICES +
                                (uint32_t)(continued - expected + LOOK_BACK));
            expected = continued + 1;
            continue;
        }
        add_leb128(out, (uint32_t)(run->x1 - run->x0) * CHOICES + FRESH);
        add_leb128(out, run->value);
        while (overhead < count && above[overhead].x1 <= run->x1) {
            overhead++;
        }
        expected = overhead;
    }
}

Slice numbers_encode(Arena *arena, const StoredMap *map) {
    const RunMap *owners = &map->atlas.owners;
    Text out = {.arena = arena};
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        encode_level(&out, map, level);
    }
    for (int32_t y = 0; y < owners->canvas.height; y++) {
        encode_row(&out, owners, y);
    }
    return text_slice(&out);
}
