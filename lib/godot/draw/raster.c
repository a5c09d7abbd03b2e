// Going east along a row, each border takes its western location from a sum and adds its eastern
// one. So the sum is the location at hand, and crossings need no sorting.
#include "raster.h"

#include <stdlib.h>

#include "curve.h"

// Where two curves overlap, the sum is of several locations. The sum of their squares tells that.
typedef struct LocationSum {
    uint32_t plain, squares;
} LocationSum;

typedef struct RasterScan {
    const LineBands *borders;
    TexelSquare square;
    uint8_t *is_near; // a bit for each location. The others count as 0, so their lines are skipped
    LocationSum *changes; // by texel
} RasterScan;

// The pixel at the square's corner, on the first copy of the map.
static MapcPoint corner_of(MapcInfo info, TexelSquare square) {
    square = square_on_copy(info, square, copies_under(info, square).first);
    return (MapcPoint){(int32_t)floor(square.x), (int32_t)floor(square.y)};
}

// Gives each texel the location of its pixel, and marks all that a curve may bring into the square.
static bool sample_pixels(const RasterScan *scan, uint32_t *indexes) {
    enum { AROUND = 2 };
    TexelSquare square = scan->square;
    int32_t side = (int32_t)(square.size * square.step) + 2 + 2 * AROUND;
    uint32_t *pixels = malloc(sizeof *pixels * (size_t)side * (size_t)side);
    if (!pixels) {
        return false;
    }
    MapcPoint corner = corner_of(mapc_info(scan->borders->pack), square);
    mapc_decode(scan->borders->pack, (MapcBox){corner.x - AROUND, corner.y - AROUND, side, side},
                pixels, (size_t)side);
    for (int32_t at = 0; at < side * side; at++) {
        if (pixels[at] != MAPC_NO_INDEX) {
            scan->is_near[pixels[at] / 8] |= (uint8_t)(1U << pixels[at] % 8);
        }
    }
    double west = square.x - floor(square.x) + AROUND;
    double north = square.y - floor(square.y) + AROUND;
    for (int32_t row = 0; row < square.size; row++) {
        const uint32_t *line = pixels + (int32_t)(north + (row + 0.5) * square.step) * side;
        for (int32_t column = 0; column < square.size; column++) {
            *indexes++ = line[(int32_t)(west + (column + 0.5) * square.step)];
        }
    }
    free(pixels);
    return true;
}

static uint32_t number_of(const RasterScan *scan, MapcPlace location) {
    uint32_t index = mapc_index(scan->borders->pack, location);
    return index != MAPC_NO_INDEX && scan->is_near[index / 8] >> index % 8 & 1 ? index + 1 : 0;
}

// The first texel whose middle is at or past a coordinate, from 0 to the size.
static int32_t texel_from(TexelSquare square, double at) {
    return at <= 0.5 ? 0 : at >= square.size ? square.size : (int32_t)ceil(at - 0.5);
}

static void cross(const RasterScan *scan, int32_t row, double x, uint32_t west, uint32_t east) {
    // A slanting line often meets the very middle of a texel, where rounding must not decide.
    int32_t column = texel_from(scan->square, x + 1e-3);
    if (column < scan->square.size) {
        LocationSum *change = &scan->changes[row * scan->square.size + column];
        change->plain += east - west;
        change->squares += east * east - west * west;
    }
}

static void cross_curve(const RasterScan *scan, const VertexList *points, uint32_t left,
                        uint32_t right) {
    for (size_t i = 1; i < points->count; i++) {
        bool goes_south = points->items[i].y > points->items[i - 1].y;
        MapcVertex top = points->items[goes_south ? i - 1 : i];
        MapcVertex bottom = points->items[goes_south ? i : i - 1];
        int32_t end = texel_from(scan->square, bottom.y);
        for (int32_t row = texel_from(scan->square, top.y); row < end; row++) {
            double along = (row + 0.5 - top.y) / ((double)bottom.y - top.y);
            cross(scan, row, top.x + along * ((double)bottom.x - top.x), goes_south ? right : left,
                  goes_south ? left : right);
        }
    }
}

// Each row enters at the copy's west edge and leaves at its east one.
static void cross_copy(const RasterScan *scan, TexelSquare square, LineCurve *curve) {
    const MapcPack *pack = scan->borders->pack;
    MapcInfo info = mapc_info(pack);
    for (int32_t row = 0; row < square.size; row++) {
        int32_t y = pixel_under(info, 0, square.y + (row + 0.5) * square.step).y;
        cross(scan, row, -square.x / square.step, 0, number_of(scan, mapc_location_at(pack, 0, y)));
        cross(scan, row, (info.width - square.x) / square.step,
              number_of(scan, mapc_location_at(pack, info.width - 1, y)), 0);
    }
    LineBounds within = curve_search_bounds(square);
    within.west = 0;
    LineSearch search = line_search_start(scan->borders, within);
    for (uint32_t line; line_search_next(&search, &line);) {
        MapcLine sides = mapc_line(pack, line);
        uint32_t left = number_of(scan, sides.left);
        uint32_t right = number_of(scan, sides.right);
        bool is_seam = scan->borders->bounds[line].east == 0;
        if (left != right && !is_seam) {
            curve_trace(curve, scan->borders, line, square);
            cross_curve(scan, &curve->points, left, right);
        }
    }
}

// A texel whose sum is not one location keeps what its pixel has.
static void add_up(const RasterScan *scan, uint32_t *indexes) {
    uint32_t count = mapc_count(scan->borders->pack, MAPC_LOCATION);
    const LocationSum *change = scan->changes;
    for (int32_t row = 0; row < scan->square.size; row++) {
        LocationSum sum = {0, 0};
        for (int32_t column = 0; column < scan->square.size; column++, change++, indexes++) {
            sum.plain += change->plain;
            sum.squares += change->squares;
            if (sum.plain - 1 < count && sum.plain * sum.plain == sum.squares) {
                *indexes = sum.plain - 1;
            }
        }
    }
}

bool raster_locations(const LineBands *borders, TexelSquare square, uint32_t *indexes) {
    const MapcPack *pack = borders->pack;
    MapcInfo info = mapc_info(pack);
    if (square.step >= 1) {
        MapcPoint corner = corner_of(info, square);
        int32_t step = (int32_t)square.step;
        MapcBox box = {corner.x + step / 2, corner.y + step / 2, square.size, square.size};
        mapc_decode_sampled(pack, box, step, indexes, (size_t)square.size);
        return true;
    }
    RasterScan scan = {borders, square, calloc(mapc_count(pack, MAPC_LOCATION) / 8 + 1, 1),
                       calloc((size_t)square.size * (size_t)square.size, sizeof *scan.changes)};
    bool done = scan.is_near && scan.changes && sample_pixels(&scan, indexes);
    if (done && mapc_line_count(pack)) {
        MapCopies copies = copies_under(info, square);
        LineCurve curve = {0};
        for (int64_t copy = copies.first; copy <= copies.last; copy++) {
            cross_copy(&scan, square_on_copy(info, square, copy), &curve);
        }
        add_up(&scan, indexes);
        done = curve_free(&curve);
    }
    free(scan.is_near);
    free(scan.changes);
    return done;
}
