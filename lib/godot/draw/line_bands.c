#include "line_bands.h"

#include <stdlib.h>

enum { BAND_ROWS = 32 };

static int32_t band_of(const LineBands *index, float y) {
    float band = y / BAND_ROWS;
    return band < 0 ? 0 : band >= (float)index->band_count ? index->band_count - 1 : (int32_t)band;
}

void line_bands_points(const LineBands *index, uint32_t line, VertexList *points) {
    uint32_t count = index->of_rivers ? mapc_river(index->pack, line).point_count
                                      : mapc_line(index->pack, line).point_count;
    points->count = 0;
    if (vertices_reserve(points, count)) {
        (index->of_rivers ? mapc_river_points : mapc_line_points)(index->pack, line, points->items);
        points->count = count;
    }
}

static LineBounds bounds_of(const VertexList *points) {
    MapcVertex first = points->count ? points->items[0] : (MapcVertex){0, 0};
    LineBounds bounds = {first.x, first.y, first.x, first.y};
    for (size_t i = 1; i < points->count; i++) {
        MapcVertex point = points->items[i];
        bounds.west = point.x < bounds.west ? point.x : bounds.west;
        bounds.east = point.x > bounds.east ? point.x : bounds.east;
        bounds.north = point.y < bounds.north ? point.y : bounds.north;
        bounds.south = point.y > bounds.south ? point.y : bounds.south;
    }
    return bounds;
}

bool line_bands_make(LineBands *index, const MapcPack *pack, bool of_rivers) {
    uint32_t count = of_rivers ? mapc_river_count(pack) : mapc_line_count(pack);
    int32_t bands = mapc_info(pack).height / BAND_ROWS + 1;
    *index = (LineBands){.pack = pack, .of_rivers = of_rivers, .band_count = bands};
    index->bounds = calloc((size_t)count + 1, sizeof *index->bounds);
    index->band_at = calloc((size_t)bands + 1, sizeof *index->band_at);
    if (!index->bounds || !index->band_at) {
        return false;
    }
    VertexList points = {0};
    for (uint32_t line = 0; line < count; line++) {
        line_bands_points(index, line, &points);
        LineBounds bounds = index->bounds[line] = bounds_of(&points);
        for (int32_t b = band_of(index, bounds.north); b <= band_of(index, bounds.south); b++) {
            index->band_at[b]++;
        }
    }
    for (int32_t b = 1; b <= bands; b++) {
        index->band_at[b] += index->band_at[b - 1];
    }
    index->entries = calloc(index->band_at[bands] + 1, sizeof *index->entries);
    if (!vertices_free(&points) || !index->entries) {
        return false;
    }
    // Each band is filled from its end, which leaves `band_at` at its start.
    for (uint32_t line = count; line-- > 0;) {
        LineBounds bounds = index->bounds[line];
        for (int32_t b = band_of(index, bounds.north); b <= band_of(index, bounds.south); b++) {
            index->entries[--index->band_at[b]] = (BandEntry){bounds, line};
        }
    }
    return true;
}

void line_bands_free(LineBands *index) {
    free(index->bounds);
    free(index->band_at);
    free(index->entries);
    *index = (LineBands){0};
}

LineSearch line_search_start(const LineBands *index, LineBounds within) {
    int32_t band = band_of(index, within.north);
    return (LineSearch){index, within, band, index->band_at[band]};
}

bool line_search_next(LineSearch *search, uint32_t *line) {
    const LineBands *index = search->index;
    LineBounds within = search->within;
    for (; search->band <= band_of(index, within.south); search->band++) {
        size_t end = index->band_at[search->band + 1];
        for (size_t at = search->at; at < end; at++) {
            LineBounds bounds = index->entries[at].bounds;
            // One branch, which is seldom taken, is quicker than two that cannot be foreseen.
            int misses = (bounds.east < within.west) + (bounds.west > within.east);
            if (!misses && bounds.south >= within.north && bounds.north <= within.south &&
                band_of(index, bounds.north > within.north ? bounds.north : within.north) ==
                    search->band) {
                *line = index->entries[at].line;
                search->at = at + 1;
                return true;
            }
        }
        search->at = end;
    }
    return false;
}
