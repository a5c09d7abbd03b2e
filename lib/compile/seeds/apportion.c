#include "compile/seeds/apportion.h"

#include "compile/seeds/demand.h"

// Above the scale at which the heaviest possible piece gets one seed.
static const int64_t MAX_SCALE = 500000000000000;

typedef enum { FREELY, ONLY_ADDING, ONLY_REMOVING } Way;

uint32_t plots_planned(PlotList plots) {
    uint32_t total = 0;
    for (uint32_t i = 0; i < plots.count; i++) {
        total += plot_planned(plots.items[i]);
    }
    return total;
}

static int64_t share(const Plot *plot, int64_t scale, Way way) {
    int64_t least = way == ONLY_ADDING ? plot_planned(plot) : 1;
    int64_t most = way == ONLY_REMOVING ? plot_planned(plot) : plot->piece->pixels;
    return MAX(MIN(seeds_for(plot->piece->mass, scale), most), least);
}

static int64_t total_at(PlotList plots, int64_t scale, Way way) {
    int64_t total = 0;
    for (uint32_t i = 0; i < plots.count; i++) {
        total += share(plots.items[i], scale, way);
    }
    return total;
}

// The smallest scale that keeps within the budget, or that gives as few as can be.
static int64_t smallest_scale(PlotList plots, int64_t budget, Way way) {
    int64_t low = 1;
    int64_t high = MAX_SCALE;
    budget = MAX(budget, total_at(plots, high, way));
    while (low < high) {
        int64_t middle = low + (high - low) / 2;
        if (total_at(plots, middle, way) > budget) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

int64_t apportion_scale(PlotList plots, uint32_t budget) {
    // Halfway along the scales that give this count, so that a slight edit tips nothing over.
    int64_t one_fewer = smallest_scale(plots, (int64_t)budget - 1, FREELY);
    return (smallest_scale(plots, budget, FREELY) + one_fewer) / 2;
}

static void plan(Plot *plot, uint32_t seeds) {
    uint32_t planned = plot_planned(plot);
    if (seeds > planned) {
        uint32_t spared = MIN(plot->remove, seeds - planned);
        plot->remove -= spared;
        plot->add += seeds - planned - spared;
    } else {
        uint32_t unborn = MIN(plot->add, planned - seeds);
        plot->add -= unborn;
        plot->remove += planned - seeds - unborn;
    }
    for (uint32_t i = 0; i < plot->seeds.count; i++) {
        plot->seeds.items[i].has_room |= seeds > planned;
        plot->seeds.items[i].crowded |= seeds < planned;
    }
}

void apportion_seeds(PlotList plots, uint32_t budget) {
    Way way = budget > plots_planned(plots) ? ONLY_ADDING : ONLY_REMOVING;
    int64_t scale = smallest_scale(plots, budget, way);
    int64_t left_over = MAX(budget - total_at(plots, scale, way), 0);
    for (uint32_t i = 0; i < plots.count; i++) {
        int64_t seeds = share(plots.items[i], scale, way);
        int64_t extra = MIN(share(plots.items[i], MAX(scale - 1, 1), way) - seeds, left_over);
        left_over -= extra;
        plan(plots.items[i], (uint32_t)(seeds + extra));
    }
}
