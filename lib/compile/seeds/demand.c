// How many seeds a piece needs after an edit, while the counts stay as they were.
#include "compile/seeds/steps.h"

// Sums over some cells, in thousandths of a location.
typedef struct {
    int64_t cells, now, recorded;
} CellSums;

static void add_cell(CellSums *sums, const Seed *seed, int64_t recorded, int64_t scale) {
    sums->cells += 1000;
    sums->now += 1000000 * seed->mass / scale;
    sums->recorded += 1000000 * recorded / scale;
}

static bool has_old_weight(const SeededPiece *seeded, const Seed *seed) {
    return seeded->piece->kind == KIND_LAND && !seeded->piece->painted && seed->record &&
           !seed->stepped && !seed->is_held;
}

static int64_t weight_of(const SeededPiece *seeded, const Seed *seed) {
    return density_at(&seeded->piece->weights.density, seed->center);
}

void demand_note_weights(SeededPiece *seeded) {
    FOR_EACH (seed, seeded->seeds) {
        seed->is_reweighed = has_old_weight(seeded, seed) &&
                             weight_trend(seed->record->facts.weight, weight_of(seeded, seed)) != 0;
    }
}

// In 256ths of a weight.
static int64_t recorded_mean(const Seed *seed) {
    return MIN(256 * seed->record->facts.mass / seed->record->facts.size, 256 * UINT8_MAX);
}

bool demand_has_new_picture(const SeededPiece *seeded, uint32_t count) {
    int64_t all = 0;
    int64_t reweighed = 0;
    for (const SeededPiece *piece = seeded; piece < seeded + count; piece++) {
        FOR_EACH (seed, piece->seeds) {
            all += has_old_weight(piece, seed);
            reweighed += seed->is_reweighed;
        }
    }
    return 5 * reweighed > 4 * all;
}

int64_t demand_gain(SeededList list) {
    int64_t now = 0;
    int64_t recorded = 0;
    FOR_VALUES (seeded, list) {
        FOR_EACH (seed, seeded->seeds) {
            if (has_old_weight(seeded, seed)) {
                now += seed->mass;
                recorded += recorded_mean(seed) * seed->pixels / 256;
            }
        }
    }
    return recorded ? MIN(NO_GAIN * now / recorded, NO_GAIN * UINT8_MAX) : NO_GAIN;
}

// -1, 0 or 1. Both the center and the mean must have changed: a moved border shifts only the mean.
static int density_trend(const CompileInput *input, const SeededPiece *seeded, const Seed *seed,
                         int64_t gain) {
    if (!seed->is_reweighed || input->reframed) {
        return 0;
    }
    int center = weight_trend(gain * seed->record->facts.weight, NO_GAIN * weight_of(seeded, seed));
    int mean = weight_trend(with_gain(recorded_mean(seed), gain), 256 * seed->mass / seed->pixels);
    return center == mean ? center : 0;
}

// Up to here, a stroke on the density picture leaves each location the most of its ground.
static bool is_steep(int64_t before, int64_t after) {
    return 2 * MAX(before, after) > 7 * MIN(before, after);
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

void demand_assess(const CompileInput *input, SeededPiece *seeded, int64_t scale, int64_t gain) {
    const Piece *piece = seeded->piece;
    if (seeded->seeds.count == 0) {
        seeded->add = (uint32_t)MIN(MAX(seeds_for(piece->mass, scale), 1), piece->pixels);
        return;
    }
    CellSums outgrown = {0};
    CellSums denser = {0};
    CellSums sparser = {0};
    int64_t new_mass = 0;
    FOR_EACH (seed, seeded->seeds) {
        int trend = density_trend(input, seeded, seed, gain);
        int64_t size = seed->kept_pixels ? seed->kept_pixels : seed->record->facts.size;
        seed->outgrown = size_trend(size, seed->pixels) > 0;
        if (seed->must_stay && seeded->joined.count) {
            continue; // joined locations are large on purpose
        }
        seed->has_room = trend > 0 || seed->outgrown;
        seed->crowded = trend < 0;
        if (trend) {
            int64_t recorded = with_gain(seed->record->facts.mass, gain);
            add_cell(trend > 0 ? &denser : &sparser, seed, recorded, scale);
            seed->may_slip = gain != NO_GAIN || is_steep(recorded, seed->mass);
        } else if (seed->outgrown) {
            add_cell(&outgrown, seed, 0, scale);
            new_mass += seed->mass - seed->mass / seed->pixels * seed->kept_pixels;
        }
    }
    int64_t seeds = (int64_t)seeded->seeds.count + seeded->joined.count;
    int64_t shortfall = 1000000 * piece->mass / scale - 1000 * seeds;
    int64_t on_new_ground = for_new_ground(outgrown, shortfall);
    if (seeded->kept.runs.count) {
        // No seed is drawn on kept ground, however large its cell was before.
        on_new_ground = MIN(on_new_ground, seeds_for(new_mass, scale));
    }
    int64_t add =
        on_new_ground + for_density(denser.now - MAX(denser.recorded, denser.cells), shortfall);
    int64_t remove = for_density(MIN(sparser.recorded, sparser.cells) - sparser.now, -shortfall);
    seeded->add = (uint32_t)MIN(add, piece->pixels - seeds);
    seeded->add_on_new_ground = (uint32_t)MIN(on_new_ground, seeded->add);
    seeded->remove = (uint32_t)MIN(remove, seeded->seeds.count - 1);
}

// In even seas, which have no band, the large cells stand in for it.
static bool is_coastal(const SeededPiece *seeded, const Seed *seed, int64_t scale) {
    return seeded->piece->weights.blocks ? weight_of(seeded, seed) >= PLAIN_WEIGHT
                                         : 1000 * seed->mass > scale;
}

static void follow_coast(SeededPiece *seeded, int64_t scale, bool may_slip) {
    CellSums sums[2] = {0};
    FOR_EACH (seed, seeded->seeds) {
        if (!seed->is_held) {
            add_cell(&sums[is_coastal(seeded, seed, scale)], seed, 0, scale);
        }
    }
    int64_t lacking[2];
    for (int i = 0; i < 2; i++) {
        lacking[i] = round_div(sums[i].now - sums[i].cells, 1000);
    }
    FOR_EACH (seed, seeded->seeds) {
        int64_t change = seed->is_held ? 0 : lacking[is_coastal(seeded, seed, scale)];
        seed->has_room |= change > 0;
        seed->crowded = change < 0;
        seed->may_slip = may_slip || seed->crowded;
    }
    int64_t add = MAX(MAX(lacking[0], 0) + MAX(lacking[1], 0), seeded->add);
    int64_t remove = MAX(-lacking[0], 0) + MAX(-lacking[1], 0);
    seeded->add = (uint32_t)MIN(add, seeded->piece->pixels - seeded->seeds.count);
    seeded->remove = (uint32_t)MIN(remove, seeded->seeds.count - 1);
}

void demand_follow_coast(SeededList list, int64_t scale, uint32_t old_ratio, uint32_t ratio) {
    enum { WITHOUT_BAND = 200 }; // what such seas come to
    int64_t before = old_ratio ? old_ratio : WITHOUT_BAND;
    int64_t after = ratio ? ratio : WITHOUT_BAND;
    if (!weight_trend(before, after)) {
        return;
    }
    uint32_t total = seeded_list_planned(list);
    FOR_VALUES (seeded, list) {
        if (seeded->seeds.count) {
            follow_coast(seeded, scale, is_steep(before, after));
        }
    }
    apportion_seeds(list, total);
}
