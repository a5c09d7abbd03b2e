// Divides a number of seeds among pieces by their masses, as seats are among states (Webster's
// method).
#include "compile/seeds/steps.h"

typedef enum { FREELY, ONLY_ADDING, ONLY_REMOVING } Direction;

uint32_t seeded_list_planned(SeededList list) {
    uint32_t total = 0;
    for (uint32_t i = 0; i < list.count; i++) {
        total += seeded_planned(list.items[i]);
    }
    return total;
}

static int64_t share(const SeededPiece *seeded, int64_t scale, Direction way) {
    int64_t least = way == ONLY_ADDING ? seeded_planned(seeded) : 1;
    int64_t most = way == ONLY_REMOVING ? seeded_planned(seeded) : seeded->piece->pixels;
    return MAX(MIN(seeds_for(seeded->piece->mass, scale), most), least);
}

static int64_t total_at(SeededList list, int64_t scale, Direction way) {
    int64_t total = 0;
    for (uint32_t i = 0; i < list.count; i++) {
        total += share(list.items[i], scale, way);
    }
    return total;
}

// The smallest scale that keeps within the budget, or that gives as few as can be.
static int64_t smallest_scale(SeededList list, int64_t budget, Direction way) {
    int64_t low = 1;
    int64_t high = 1; // at which none is worth a seed
    FOR_VALUES (seeded, list) {
        high = MAX(high, MIN(2000 * seeded->piece->mass + 1, MAX_SCALE));
    }
    budget = MAX(budget, total_at(list, high, way));
    while (low < high) {
        int64_t middle = low + (high - low) / 2;
        if (total_at(list, middle, way) > budget) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

int64_t apportion_scale(SeededList list, uint32_t budget) {
    // Halfway along the scales that give this count, so that a slight edit tips nothing over.
    int64_t one_fewer = smallest_scale(list, (int64_t)budget - 1, FREELY);
    return (smallest_scale(list, budget, FREELY) + one_fewer) / 2;
}

static void plan(SeededPiece *seeded, uint32_t seeds) {
    uint32_t planned = seeded_planned(seeded);
    if (seeds > planned) {
        uint32_t spared = MIN(seeded->remove, seeds - planned);
        seeded->remove -= spared;
        seeded->add += seeds - planned - spared;
    } else {
        uint32_t unadded = MIN(seeded->add, planned - seeds);
        seeded->add -= unadded;
        seeded->remove += planned - seeds - unadded;
    }
    FOR_EACH (seed, seeded->seeds) {
        seed->has_room |= seeds > planned;
        seed->crowded |= seeds < planned;
    }
}

void apportion_seeds(SeededList list, uint32_t budget) {
    Direction way = budget > seeded_list_planned(list) ? ONLY_ADDING : ONLY_REMOVING;
    int64_t scale = smallest_scale(list, budget, way);
    int64_t left_over = MAX(budget - total_at(list, scale, way), 0);
    for (uint32_t i = 0; i < list.count; i++) {
        int64_t seeds = share(list.items[i], scale, way);
        int64_t extra = MIN(share(list.items[i], MAX(scale - 1, 1), way) - seeds, left_over);
        left_over -= extra;
        plan(list.items[i], (uint32_t)(seeds + extra));
    }
}
