// What sort of step leads from each location to each of its neighbors.
#include "geography/steps.h"

#include "base/sort.h"
#include "geography/tally.h"
#include "model/adjacency.h"

uint32_t *links_join(Arena *arena, const Atlas *atlas, const uint8_t *kind_of, uint32_t kinds,
                     const PlacedLinks *by_hand) {
    uint32_t count = atlas->counts[LEVEL_LOCATION];
    uint32_t *sets = sets_create(arena, count);
    for (uint32_t i = 0; i < count; i++) {
        if (!(kinds >> kind_of[i] & 1)) {
            continue;
        }
        uint32_t own = i;
        FOR_LINKS (link, atlas->neighbors, i) {
            if (link->to > i) {
                break;
            }
            if (kinds >> kind_of[link->to] & 1 && !(by_hand && is_closed(by_hand, atlas, link))) {
                uint32_t other = sets_find(sets, sets[sets[link->to]]);
                sets[MAX(own, other)] = sets[link->to] = MIN(own, other);
                own = MIN(own, other);
            }
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        sets[i] = sets[sets[i]];
    }
    return sets;
}

typedef struct {
    const Atlas *atlas;
    const RunMap *rivers;
} RiverMap;

typedef struct {
    RiverMap map;
    BandTally tally;  // of the sides that each location shares with another, named by a run
    uint32_t *run_of; // the run that names each location
} BankCounter;

// A side between two pixels of river is met twice, and counts the first time.
static void count_bank(BankCounter *counter, const Run *own, const Run *other, Point pixel,
                       Point beside) {
    if (own->value != other->value &&
        (point_compare(pixel, beside) < 0 || !runmap_at(counter->map.rivers, beside))) {
        uint32_t *named = &counter->run_of[other->value];
        *named = *named == NONE ? (uint32_t)(other - counter->tally.runs) : *named;
        tally_add(&counter->tally, own, *named, 1);
    }
}

static void count_row(BankCounter *counter, int32_t y) {
    const RunMap *owners = &counter->map.atlas->owners;
    Canvas canvas = owners->canvas;
    const Run *first = owners->runs.items + runmap_row(owners, y);
    const Run *last = owners->runs.items + runmap_row(owners, y + 1) - 1;
    // Beyond the map's edge, a pixel stands in for its neighbor.
    const Run *above = y ? owners->runs.items + runmap_row(owners, y - 1) : first;
    const Run *below = y + 1 < canvas.height ? last + 1 : first;
    const Run *own = first;
    FOR_RUNS (river, counter->map.rivers, y) {
        for (Point at = {river->x0, y}; river->value && at.x < river->x1; at.x++) {
            while (above->x1 <= at.x) {
                above++;
            }
            while (own->x1 <= at.x) {
                own++;
            }
            while (below->x1 <= at.x) {
                below++;
            }
            const Run *west = at.x ? own - (at.x == own->x0) : canvas.wrap ? last : own;
            const Run *east = at.x + 1 < canvas.width ? own + (at.x + 1 == own->x1)
                              : canvas.wrap           ? first
                                                      : own;
            const Run *around[PIXEL_SIDES] = {above, west, east, below};
            for (size_t i = 0; i < PIXEL_SIDES; i++) {
                count_bank(counter, own, around[i], at, canvas_beside(canvas, at, i));
            }
        }
    }
}

static const void *count_banks(Arena *arena, Arena *scratch, const void *context, RowBand band) {
    const RiverMap *map = context;
    BankCounter counter = {*map, tally_begin(scratch, map->atlas, band),
                           arena_nones(scratch, map->atlas->counts[LEVEL_LOCATION])};
    for (int32_t y = band.top; y < band.bottom; y++) {
        count_row(&counter, y);
    }
    return tally_finish(arena, &counter.tally);
}

static uint64_t hash_rivers(const void *context, RowBand band) {
    return band_hash(band, ((const RiverMap *)context)->rivers);
}

uint32_t *links_measure_rivers(Arena *arena, const Bands *bands, const RunMap *rivers) {
    const Atlas *atlas = bands->atlas;
    uint32_t *sides = NEW(arena, uint32_t, atlas->neighbors.first[atlas->counts[LEVEL_LOCATION]]);
    const void **tallies = bands_run(
        arena, bands, (BandJob){"banks", count_banks, hash_rivers, &(RiverMap){atlas, rivers}});
    for (uint32_t i = 0; i < bands->count; i++) {
        const Run *runs = atlas->owners.runs.items + band_at(bands, i).first_run;
        FOR_EACH (bank, *(const TallyRows *)tallies[i]) {
            uint32_t own = runs[bank->run].value;
            uint32_t other = runs[bank->what].value;
            sides[adjacency_find(atlas->neighbors, own, other)] += (uint32_t)bank->amount;
            sides[adjacency_find(atlas->neighbors, other, own)] += (uint32_t)bank->amount;
        }
    }
    return sides;
}

uint8_t *links_classify(Arena *arena, const Atlas *atlas, const uint32_t *river_sides,
                        const PlacedLinks *by_hand) {
    const uint32_t *first = atlas->neighbors.first;
    const Link *links = atlas->neighbors.links;
    uint32_t count = atlas->counts[LEVEL_LOCATION];
    uint8_t of_kinds[KIND_COUNT][KIND_COUNT];
    for (uint32_t i = 0; i < KIND_COUNT * KIND_COUNT; i++) {
        of_kinds[i / KIND_COUNT][i % KIND_COUNT] =
            (uint8_t)link_type_of_kinds(i / KIND_COUNT, i % KIND_COUNT);
    }
    const uint8_t *kinds = kinds_of_locations(arena, atlas);
    uint8_t *types = NEW_RAW(arena, uint8_t, first[count]);
    for (uint32_t from = 0; from < count; from++) {
        for (uint32_t i = first[from], end = first[from + 1]; i < end; i++) {
            LinkType type = of_kinds[kinds[from]][kinds[links[i].to]];
            bool along_river = river_sides && 2 * (uint64_t)river_sides[i] >= links[i].sides;
            HandLinkType set = by_hand->of_border[i];
            types[i] = (uint8_t)(set != HAND_LINK_AUTO              ? link_type_by_hand(set)
                                 : along_river && type == LINK_LAND ? LINK_RIVER
                                                                    : type);
        }
    }
    return types;
}
