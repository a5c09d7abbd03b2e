#include "fill.h"

#include <stdlib.h>

#include "raster.h"

enum { SIDE = FILL_SIZE + 2 * TILE_MARGIN, AREA = SIDE * SIDE };
enum { STRAIGHT = 16, SLANTED = 23, FARTHEST = 255 };
// Lakes make no edge, or a land of lakes would be all border.
enum { GROUP_NO_EDGE = -3, GROUP_SEA = -2 };

typedef struct FillWork {
    uint32_t indexes[AREA];
    int32_t groups[AREA];
    int32_t distances[AREA];
} FillWork;

static int32_t group_of(const MapcPack *pack, const int32_t *countries, uint32_t index) {
    MapcKind kind = mapc_kind(pack, mapc_place(pack, MAPC_LOCATION, index));
    if (index == MAPC_NO_INDEX || kind == MAPC_LAKE) {
        return GROUP_NO_EDGE;
    }
    return kind == MAPC_SEA ? GROUP_SEA : countries[index] < 0 ? -1 : countries[index];
}

static void mark_edge(FillWork *work, int a, int b) {
    if (work->groups[a] != work->groups[b] && work->groups[a] != GROUP_NO_EDGE &&
        work->groups[b] != GROUP_NO_EDGE) {
        work->distances[a] = work->distances[b] = STRAIGHT / 2;
    }
}

static int32_t least(int32_t a, int32_t b) {
    return a < b ? a : b;
}

// One of the two passes of a chamfer distance transform. `way` is 1 or -1.
static void spread(int32_t *distances, int way) {
    for (int y = 1; y < SIDE - 1; y++) {
        int32_t *row = distances + (way > 0 ? y : SIDE - 1 - y) * SIDE;
        const int32_t *before = row - way * SIDE;
        for (int x = 1; x < SIDE - 1; x++) {
            row[x] = least(least(row[x], before[x] + STRAIGHT),
                           least(before[x - 1], before[x + 1]) + SLANTED);
        }
        for (int x = way > 0 ? 1 : SIDE - 2; x > 0 && x < SIDE - 1; x += way) {
            row[x] = least(row[x], row[x - way] + STRAIGHT);
        }
    }
}

static void measure(FillWork *work, const MapcPack *pack, const int32_t *countries) {
    for (int at = 0; at < AREA; at++) {
        bool is_same = at && work->indexes[at] == work->indexes[at - 1];
        work->groups[at] =
            is_same ? work->groups[at - 1] : group_of(pack, countries, work->indexes[at]);
        work->distances[at] = FARTHEST;
    }
    for (int y = 1; y < SIDE; y++) {
        for (int at = y * SIDE + 1; at < (y + 1) * SIDE; at++) {
            mark_edge(work, at, at - 1);
            mark_edge(work, at, at - SIDE);
        }
    }
    spread(work->distances, 1);
    spread(work->distances, -1);
}

bool fill_tile(const LineBands *borders, TexelSquare tile, const int32_t *countries,
               uint32_t *texels) {
    FillWork *work = malloc(sizeof *work);
    bool done =
        work && raster_locations(borders, square_grown(tile, TILE_MARGIN + 1), work->indexes);
    if (done) {
        measure(work, borders->pack, countries);
        for (int y = TILE_MARGIN; y < TILE_MARGIN + FILL_SIZE; y++) {
            for (int x = TILE_MARGIN; x < TILE_MARGIN + FILL_SIZE; x++) {
                *texels++ = 1U << 29 | (uint32_t)work->distances[y * SIDE + x] << 21 |
                            ((work->indexes[y * SIDE + x] + 1) & 0x1fffff);
            }
        }
    }
    free(work);
    return done;
}
