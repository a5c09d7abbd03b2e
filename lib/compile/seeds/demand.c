// How many seeds a piece needs after an edit, while the counts stay as they were.
#include "compile/seeds/steps.h"

// Sums over some cells, in thousandths of a location.
typedef struct {
    int64_t cells, now, recorded;
} CellSums;

static void add_cell(CellSums *sums, const Seed *seed, const Facts *facts, int64_t scale) {
    sums->cells += 1000;
    sums->now += 1000000 * seed->mass / scale;
    sums->recorded += 1000000 * facts->mass / scale;
}

// -1, 0 or 1. Both the center and the mean must have changed: a moved border shifts only the mean.
static int density_trend(const CompileInput *input, const SeededPiece *seeded, const Seed *seed,
                         const Facts *facts) {
    if (seeded->piece->kind != KIND_LAND || input->reframed || seed->stepped) {
        return 0;
    }
    int center =
        weight_trend(facts->weight, density_at(&seeded->piece->weights.density, seed->center));
    int mean = weight_trend(256 * facts->mass / facts->size, 256 * seed->mass / seed->pixels);
    return center == mean ? center : 0;
}

// A new key is for ever, so cells take up new ground first. They may be a fifth over the usual size
// if the piece as a whole is short of seeds, and otherwise twice the size.
static int64_t for_new_ground(CellSums outgrown, int64_t shortfall) {
    int64_t modest = MIN(outgrown.now - outgrown.cells * 6 / 5, shortfall);
    return MAX(MAX(modest, outgrown.now - 2 * outgrown.cells), 0) / 1000;
}

// `excess` is what the cells have changed by. The piece's own `shortfall` rounds it up or down.
static int64_t for_density(int64_t excess, int64_t shortfall) {
    if (excess <= 0) {
        return 0;
    }
    return MAX(excess / 1000, MIN(round_div(shortfall, 1000), (excess + 999) / 1000));
}

void demand_assess(const CompileInput *input, SeededPiece *seeded, int64_t scale) {
    const Piece *piece = seeded->piece;
    if (seeded->seeds.count == 0) {
        seeded->add = (uint32_t)MIN(MAX(seeds_for(piece->mass, scale), 1), piece->pixels);
        return;
    }
    CellSums outgrown = {0};
    CellSums denser = {0};
    CellSums sparser = {0};
    FOR_EACH (seed, seeded->seeds) {
        const Facts *facts = &seed->record->facts;
        int trend = density_trend(input, seeded, seed, facts);
        seed->outgrown = size_trend(facts->size, seed->pixels) > 0;
        if (seed->must_stay && seeded->joined.count) {
            continue; // joined locations are large on purpose
        }
        seed->has_room = trend > 0 || seed->outgrown;
        seed->crowded = trend < 0;
        if (trend) {
            add_cell(trend > 0 ? &denser : &sparser, seed, facts, scale);
        } else if (seed->outgrown) {
            add_cell(&outgrown, seed, facts, scale);
        }
    }
    int64_t seeds = (int64_t)seeded->seeds.count + seeded->joined.count;
    int64_t shortfall = 1000000 * piece->mass / scale - 1000 * seeds;
    int64_t add = for_new_ground(outgrown, shortfall) +
                  for_density(denser.now - MAX(denser.recorded, denser.cells), shortfall);
    int64_t remove = for_density(MIN(sparser.recorded, sparser.cells) - sparser.now, -shortfall);
    seeded->add = (uint32_t)MIN(add, piece->pixels - seeds);
    seeded->remove = (uint32_t)MIN(remove, seeded->seeds.count - 1);
}
