// Pairs of shores that lie close together.
#include "geography/steps.h"

#include "base/hash.h"
#include "geography/shore_index.h"
#include "model/adjacency.h"

// A shore is paired with this many on its own land mass, and as many on others, so that a long
// reach does not pair each with all.
enum { MOST_PARTNERS = 16 };

// The squares of the index are so large that shores within reach of each other start in the same or
// adjoining ones. A shore is known by its rank there, and its group is its land mass.
typedef struct {
    const Bands *bands;
    const Shores *shores;
    const uint32_t *masses;
    int64_t reach2;
    uint32_t min_pixels;
    Indexes of_land; // the shores in the index
    ShoreIndex index;
    Box *mass_boxes;              // round the shores of each
    const uint64_t *surroundings; // of each location that has a shore, if there is a memo
} ShoreSearch;

static const Shore *shore_at(const ShoreSearch *search, uint32_t rank) {
    return &search->shores->list.items[search->of_land.items[search->index.filed.items[rank]]];
}

// The closest come first, and of those the first in the squares around, read from the north-west.
// So each is its squared distance, then its stretch of squares, and in the low half its rank.
typedef struct {
    uint64_t keys[MOST_PARTNERS];
    uint32_t count;
} Partners;

enum { STRETCH_BITS = 3 };

typedef struct {
    const ShoreSearch *search;
    uint32_t ground, mass;
    uint64_t stretch;
    Partners partners[2]; // on other land masses, and on its own
} ShorePairing;

static bool has_room(const Partners *partners, uint64_t key) {
    return partners->count < MOST_PARTNERS || key < partners->keys[MOST_PARTNERS - 1];
}

static void add_partner(Partners *partners, uint64_t key) {
    uint32_t at = MIN(partners->count, MOST_PARTNERS - 1);
    partners->count = at + 1;
    for (; at && partners->keys[at - 1] > key; at--) {
        partners->keys[at] = partners->keys[at - 1];
    }
    partners->keys[at] = key;
}

static bool boxes_overlap(Box a, Box b) {
    return a.x0 < b.x1 && b.x0 < a.x1 && a.y0 < b.y1 && b.y0 < a.y1;
}

static bool offer_partner(ShoreQuery *query, const ShoreExtent *other, int64_t distance2) {
    ShorePairing *own = query->context;
    if (other->ground == own->ground) {
        return false;
    }
    const ShoreSearch *search = own->search;
    bool is_branch = other->rank == NONE;
    uint64_t key =
        ((uint64_t)distance2 << STRETCH_BITS | own->stretch) << 32 | (is_branch ? 0 : other->rank);
    Partners *partners = &own->partners[other->group == own->mass];
    bool is_wanted =
        has_room(partners, key) || (other->group == NONE && has_room(&own->partners[1], key) &&
                                    boxes_overlap(other->box, search->mass_boxes[own->mass]));
    is_wanted = is_wanted &&
                adjacency_find(search->bands->atlas->neighbors, own->ground, other->ground) == NONE;
    if (is_wanted && !is_branch) {
        add_partner(partners, key);
    }
    return is_wanted;
}

static void search_around(ShorePairing *own, Box box) {
    const ShoreIndex *index = &own->search->index;
    ShoreQuery query = {box, own->search->reach2, offer_partner, own};
    Point home = shore_index_square(index, box.x0, box.y0);
    int32_t west = home.x ? home.x - 1 : index->columns - 1;
    int32_t count = MIN(index->columns, 3);
    int32_t before_seam = MIN(count, index->columns - west);
    for (int32_t row = MAX(home.y - 1, 0); row <= MIN(home.y + 1, index->rows - 1); row++) {
        shore_index_search(index, (Point){west, row}, before_seam, &query);
        own->stretch++;
        if (before_seam < count) {
            shore_index_search(index, (Point){0, row}, count - before_seam, &query);
            own->stretch++;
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

static Indexes find_partners(Arena *arena, const ShoreSearch *search, const Shore *shore) {
    ShorePairing own;
    own.search = search;
    own.ground = shore->ground;
    own.mass = search->masses[shore->ground];
    own.stretch = own.partners[0].count = own.partners[1].count = 0;
    search_around(&own, shore->box);
    uint32_t most = own.partners[0].count + own.partners[1].count;
    Indexes kept = {most ? NEW_RAW(arena, uint32_t, most) : NULL, 0, most};
    for (uint32_t alike = 0; alike < 2; alike++) {
        for (uint32_t i = 0; i < own.partners[alike].count; i++) {
            uint32_t other = (uint32_t)own.partners[alike].keys[i];
            if (!alike ||
                !share_neighbor(search->bands, own.ground, shore_at(search, other)->ground)) {
                PUSH(arena, kept, other);
            }
        }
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

// What a band has found out about one of its shores, or one in the squares around.
typedef struct {
    Indexes partners;
    bool is_judged, is_shunned;
} KnownShore;

static bool is_shunned(const ShoreSearch *search, KnownShore *known, uint32_t rank) {
    if (!known->is_judged) {
        known->is_judged = true;
        known->is_shunned =
            ways_shun_islet(search->shores->atlas, shore_at(search, rank), search->min_pixels);
    }
    return known->is_shunned;
}

// With runs in place of locations.
static void add_crossing(Arena *arena, const ShoreSearch *search, RowBand band, const Shore *from,
                         const Shore *to, Straits *found) {
    const RunMap *owners = &search->shores->atlas->owners;
    Crossing way = shores_closest(owners->canvas, from, to);
    uint32_t water =
        way.distance2 <= search->reach2 ? ways_through(search->shores, from, way) : NONE;
    if (water != NONE) {
        PUSH(arena, *found,
             (Strait){runmap_find(owners, way.from) - band.first_run,
                      runmap_find(owners, way.to) - band.first_run, water - band.first_run,
                      way.from, way.to, LINK_STRAIT});
    }
}

// The row of squares at `y`, or so many further down.
static int32_t square_row(const ShoreIndex *index, int32_t y, int32_t further) {
    return MIN(MAX(shore_index_square(index, 0, y).y + further, 0), index->rows);
}

static uint32_t first_shore(const ShoreIndex *index, int32_t y, int32_t further) {
    return shore_index_first(index, (Point){0, square_row(index, y, further)});
}

// If two are partners of each other, the first measures the way between them.
static const void *cross_band(Arena *arena, Arena *scratch, const void *context, RowBand band) {
    const ShoreSearch *search = context;
    uint32_t first = first_shore(&search->index, band.top, 0);
    uint32_t end = first_shore(&search->index, band.bottom, 0);
    uint32_t above = first < end ? first_shore(&search->index, band.top, -1) : end;
    uint32_t below = first < end ? first_shore(&search->index, band.bottom, 1) : end;
    KnownShore *known = NEW(scratch, KnownShore, below - above);
    Straits found = {0};
    for (uint32_t own = above; own < end; own++) {
        KnownShore *from = &known[own - above];
        from->partners = find_partners(scratch, search, shore_at(search, own));
        FOR_VALUES (other, from->partners) {
            if (own >= first && !has_partner(known[other - above].partners, own) &&
                !is_shunned(search, from, own) &&
                !is_shunned(search, &known[other - above], other)) {
                add_crossing(scratch, search, band, shore_at(search, own), shore_at(search, other),
                             &found);
            }
        }
    }
    MOVE_TO(arena, found);
    return arena_copy(arena, &found, 1, sizeof found);
}

// It covers the partners of the shores above the band too.
static uint64_t hash_around(const void *context, RowBand band) {
    const ShoreSearch *search = context;
    const ShoreIndex *index = &search->index;
    int64_t height = index->canvas.height;
    int64_t top = square_row(index, band.top, -2) * height / index->rows;
    int64_t bottom = square_row(index, band.bottom, 1) * height / index->rows;
    uint64_t hash = bands_hash_rows(search->bands, (int32_t)top,
                                    (int32_t)(bottom + search->shores->longest + 1));
    uint32_t end = first_shore(index, band.bottom, 1);
    for (uint32_t i = first_shore(index, band.top, -2); i < end; i++) {
        hash += search->surroundings[index->extents[i].ground];
    }
    return hash_number(hash_number((uint64_t)search->reach2, search->min_pixels), hash);
}

// What counts of a location and may lie far from it: its neighbors on land, and its land mass.
static const uint64_t *hash_surroundings(Arena *arena, const ShoreSearch *search) {
    const Bands *bands = search->bands;
    uint64_t *hashes = NEW(arena, uint64_t, bands->atlas->counts[LEVEL_LOCATION]);
    FOR_EACH (shore, search->shores->list) {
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

static void index_shores(Arena *arena, ShoreSearch *search, int32_t side) {
    const Shores *shores = search->shores;
    ShoreExtent *extents = NEW_RAW(arena, ShoreExtent, shores->list.count);
    search->of_land.items = NEW_RAW(arena, uint32_t, shores->list.count);
    search->mass_boxes = NEW_RAW(arena, Box, shores->atlas->counts[LEVEL_LOCATION]);
    bool *has_box = NEW(arena, bool, shores->atlas->counts[LEVEL_LOCATION]);
    for (uint32_t i = 0; i < shores->list.count; i++) {
        const Shore *shore = &shores->list.items[i];
        if (shores->kinds[shore->ground] == KIND_LAND) {
            uint32_t mass = search->masses[shore->ground];
            Box *box = &search->mass_boxes[mass];
            *box = has_box[mass] ? box_union(*box, shore->box) : shore->box;
            has_box[mass] = true;
            extents[search->of_land.count] =
                (ShoreExtent){shore->box, shore->ground, .group = mass};
            search->of_land.items[search->of_land.count++] = i;
        }
    }
    search->index = shore_index_create(arena, shores->atlas->owners.canvas, extents,
                                       search->of_land.count, side);
}

Straits crossings_find(Arena *arena, const Bands *bands, const Shores *shores,
                       const uint32_t *masses, int32_t reach, uint32_t min_pixels) {
    Arena *scratch = arena_child(arena);
    ShoreSearch search = {bands, shores, masses, (int64_t)(reach + 1) * (reach + 1),
                          .min_pixels = min_pixels};
    index_shores(scratch, &search, (int32_t)shores->longest + reach + 1);
    search.surroundings = bands->memo ? hash_surroundings(scratch, &search) : NULL;
    const void **found =
        bands_run(scratch, bands, (BandJob){"crossings", cross_band, hash_around, &search});
    Straits crossings = gather_crossings(arena, scratch, bands, found);
    arena_destroy(scratch);
    return crossings;
}
