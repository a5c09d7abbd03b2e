// Pairs of shores that lie close together.
#include "geography/steps.h"

#include "base/hash.h"
#include "geography/shore_squares.h"
#include "model/adjacency.h"

// A shore is paired with this many on its own land mass, and as many on others, so that a long
// reach does not pair each with all.
enum { MOST_PARTNERS = 16 };

// The squares are so large that shores within reach of each other start in the same or adjoining
// ones. A shore is known by its place in their `extents`.
typedef struct {
    const Bands *bands;
    const uint32_t *masses;
    int64_t reach2;
    uint32_t min_pixels;
    ShoreSquares squares;
    const uint64_t *surroundings; // of each location that has a shore, if there is a memo
} ShoreSearch;

typedef struct {
    uint32_t shores[MOST_PARTNERS];
    int64_t distance2[MOST_PARTNERS];
    uint32_t count;
} Partners;

static bool has_room(const Partners *partners, int64_t distance2) {
    return partners->count < MOST_PARTNERS || distance2 < partners->distance2[MOST_PARTNERS - 1];
}

static void add_partner(Partners *partners, uint32_t shore, int64_t distance2) {
    uint32_t at = MIN(partners->count, MOST_PARTNERS - 1);
    partners->count = at + 1;
    for (; at && partners->distance2[at - 1] > distance2; at--) {
        partners->shores[at] = partners->shores[at - 1];
        partners->distance2[at] = partners->distance2[at - 1];
    }
    partners->shores[at] = shore;
    partners->distance2[at] = distance2;
}

// Those on other land masses go to `partners[0]`.
static void search_squares(const ShoreSearch *search, ShoreExtent own, Point first, int32_t count,
                           Partners partners[2]) {
    const ShoreSquares *squares = &search->squares;
    uint32_t end = shore_square_first(squares, first.x + count, first.y);
    for (uint32_t i = shore_square_first(squares, first.x, first.y); i < end; i++) {
        ShoreExtent other = squares->extents[i];
        int64_t distance2 = boxes_distance2(squares->canvas, own.box, other.box);
        if ((distance2 <= search->reach2) & (other.ground != own.ground)) {
            Partners *alike = &partners[search->masses[own.ground] == search->masses[other.ground]];
            if (has_room(alike, distance2) &&
                adjacency_find(search->bands->atlas->neighbors, own.ground, other.ground) == NONE) {
                add_partner(alike, i, distance2);
            }
        }
    }
}

static void search_around(const ShoreSearch *search, ShoreExtent own, Partners partners[2]) {
    const ShoreSquares *squares = &search->squares;
    Point home = shore_square_at(squares, own.box.x0, own.box.y0);
    int32_t west = home.x ? home.x - 1 : squares->columns - 1;
    int32_t count = MIN(squares->columns, 3);
    int32_t before_seam = MIN(count, squares->columns - west);
    partners[0].count = partners[1].count = 0;
    for (int32_t row = MAX(home.y - 1, 0); row <= MIN(home.y + 1, squares->rows - 1); row++) {
        search_squares(search, own, (Point){west, row}, before_seam, partners);
        if (before_seam < count) {
            search_squares(search, own, (Point){0, row}, count - before_seam, partners);
        }
    }
}

static bool share_neighbor(const Bands *bands, uint32_t one, uint32_t other) {
    const Atlas *atlas = bands->atlas;
    const uint32_t *first = atlas->neighbors.first;
    bool has_fewer = first[one + 1] - first[one] < first[other + 1] - first[other];
    uint32_t few = has_fewer ? one : other;
    FOR_LINKS (link, atlas->neighbors, few) {
        if (bands->kinds[link->to] == KIND_LAND &&
            adjacency_find(atlas->neighbors, has_fewer ? other : one, link->to) != NONE) {
            return true;
        }
    }
    return false;
}

static Indexes find_partners(Arena *arena, const ShoreSearch *search, uint32_t own) {
    const ShoreExtent *extents = search->squares.extents;
    Partners near[2];
    search_around(search, extents[own], near);
    uint32_t most = near[0].count + near[1].count;
    Indexes kept = {most ? NEW_RAW(arena, uint32_t, most) : NULL, 0, most};
    for (uint32_t i = 0; i < most; i++) {
        bool alike = i >= near[0].count;
        uint32_t other = kept.items[kept.count] = near[alike].shores[alike ? i - near[0].count : i];
        kept.count +=
            !alike || !share_neighbor(search->bands, extents[own].ground, extents[other].ground);
    }
    return kept;
}

static bool has_partner(Indexes partners, uint32_t shore) {
    bool has = false;
    FOR_VALUES (partner, partners) {
        has |= partner == shore;
    }
    return has;
}

// With runs in place of locations.
static void add_crossing(Arena *arena, const ShoreSearch *search, RowBand band, uint32_t own,
                         uint32_t other, Straits *found) {
    const Shores *shores = search->squares.shores;
    const RunMap *owners = &shores->atlas->owners;
    const Shore *from = &shores->list.items[search->squares.filed.items[own]];
    const Shore *to = &shores->list.items[search->squares.filed.items[other]];
    Crossing way = shores_closest(owners->canvas, from, to);
    uint32_t water = way.distance2 <= search->reach2
                         ? ways_through(shores, from, to, way, search->min_pixels)
                         : NONE;
    if (water != NONE) {
        PUSH(arena, *found,
             (Strait){runmap_find(owners, way.from) - band.first_run,
                      runmap_find(owners, way.to) - band.first_run, water - band.first_run,
                      way.from, way.to, LINK_STRAIT});
    }
}

// The row of squares at `y`, or so many further down.
static int32_t square_row(const ShoreSquares *squares, int32_t y, int32_t further) {
    return MIN(MAX(shore_square_at(squares, 0, y).y + further, 0), squares->rows);
}

static uint32_t first_shore(const ShoreSquares *squares, int32_t y, int32_t further) {
    return shore_square_first(squares, 0, square_row(squares, y, further));
}

// If two are partners of each other, the first measures the way between them.
static const void *cross_band(Arena *arena, Arena *scratch, const void *context, RowBand band) {
    const ShoreSearch *search = context;
    uint32_t first = first_shore(&search->squares, band.top, 0);
    uint32_t end = first_shore(&search->squares, band.bottom, 0);
    uint32_t above = first < end ? first_shore(&search->squares, band.top, -1) : end;
    Indexes *partners = NEW_RAW(scratch, Indexes, end - above);
    Straits found = {0};
    for (uint32_t own = above; own < end; own++) {
        partners[own - above] = find_partners(scratch, search, own);
        FOR_VALUES (other, partners[own - above]) {
            if (own >= first && (other > own || !has_partner(partners[other - above], own))) {
                add_crossing(scratch, search, band, own, other, &found);
            }
        }
    }
    MOVE_TO(arena, found);
    return arena_copy(arena, &found, 1, sizeof found);
}

// It covers the partners of the shores above the band too.
static uint64_t hash_around(const void *context, RowBand band) {
    const ShoreSearch *search = context;
    const ShoreSquares *squares = &search->squares;
    int64_t height = squares->canvas.height;
    int64_t top = square_row(squares, band.top, -2) * height / squares->rows;
    int64_t bottom = square_row(squares, band.bottom, 1) * height / squares->rows;
    uint64_t hash = bands_hash_rows(search->bands, (int32_t)top,
                                    (int32_t)(bottom + squares->shores->longest + 1));
    uint32_t end = first_shore(squares, band.bottom, 1);
    for (uint32_t i = first_shore(squares, band.top, -2); i < end; i++) {
        hash += search->surroundings[squares->extents[i].ground];
    }
    return hash_number(hash_number((uint64_t)search->reach2, search->min_pixels), hash);
}

// What counts of a location and may lie far from it: its neighbors on land, and its land mass.
static const uint64_t *hash_surroundings(Arena *arena, const ShoreSearch *search) {
    const Bands *bands = search->bands;
    uint64_t *hashes = NEW(arena, uint64_t, bands->atlas->counts[LEVEL_LOCATION]);
    FOR_EACH (shore, search->squares.shores->list) {
        hashes[shore->ground] = 1;
    }
    for (uint32_t i = 0; i < bands->atlas->counts[LEVEL_LOCATION]; i++) {
        if (hashes[i]) {
            uint64_t sum = bands->footprints[search->masses[i]].shape;
            FOR_LINKS (link, bands->atlas->neighbors, i) {
                sum += hash_number(bands->footprints[link->to].shape, bands->kinds[link->to]);
            }
            hashes[i] = hash_number(bands->footprints[i].shape, sum);
        }
    }
    return hashes;
}

static Straits gather_crossings(Arena *arena, Arena *scratch, const Bands *bands,
                                const void *const *found) {
    const RunMap *owners = &bands->atlas->owners;
    size_t total = 0;
    for (uint32_t i = 0; i < bands->count; i++) {
        total += ((const Straits *)found[i])->count;
    }
    uint64_t *keys = NEW_RAW(scratch, uint64_t, total);
    Strait *all = NEW_RAW(scratch, Strait, total);
    uint32_t count = 0;
    for (uint32_t i = 0; i < bands->count; i++) {
        uint32_t first_run = band_at(bands, i).first_run;
        FOR_VALUES (way, *(const Straits *)found[i]) {
            way.from = owners->runs.items[first_run + way.from].value;
            way.to = owners->runs.items[first_run + way.to].value;
            way.through = owners->runs.items[first_run + way.through].value;
            keys[count] =
                crossing_rank(canvas_distance2(owners->canvas, way.start, way.end),
                              point_compare(way.start, way.end) < 0 ? way.start : way.end);
            all[count++] = way;
        }
    }
    return (Straits){sort_items(arena, all, sizeof *all, keys, count), count, count};
}

Straits crossings_find(Arena *arena, const Bands *bands, const Shores *shores,
                       const uint32_t *masses, int32_t reach, uint32_t min_pixels) {
    Arena *scratch = arena_child(arena);
    int32_t side = (int32_t)shores->longest + reach + 1;
    ShoreSearch search = {bands, masses, (int64_t)(reach + 1) * (reach + 1), min_pixels,
                          .squares = shore_squares_create(scratch, shores, side, true)};
    search.surroundings = bands->memo ? hash_surroundings(scratch, &search) : NULL;
    const void **found =
        bands_run(scratch, bands, (BandJob){"crossings", cross_band, hash_around, &search});
    Straits crossings = gather_crossings(arena, scratch, bands, found);
    arena_destroy(scratch);
    return crossings;
}
