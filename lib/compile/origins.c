#include "compile/origins.h"

#include "model/adjacency.h"

typedef struct {
    const Ledger *ledger;
    const Survey *survey;
    Adjacency neighbors;
    uint32_t *place_of; // by record
    uint32_t newcomer;
} Search;

// A location that has gone, or that the new one touches, may well have reached further than most.
static bool may_have_reached(const void *context, uint32_t index) {
    const Search *search = context;
    const Facts *old = &ledger_record(search->ledger, index)->facts;
    const Facts *now = &search->survey->places[LEVEL_LOCATION].items[search->newcomer].facts;
    bool likely = search->place_of[index] == NONE;
    FOR_LINKS (link, search->neighbors, search->newcomer) {
        likely |= link->to == search->place_of[index];
    }
    int64_t distance2 =
        canvas_distance2(ledger_frame(search->ledger)->canvas, old->center, now->center);
    return kinds_alike(old->kind, now->kind) &&
           distance2 <= (likely ? 2 * old->size : old->size / 2);
}

void origins_estimate(Arena *arena, const Ledger *ledger, const Locations *locations,
                      Survey *survey) {
    Place *places = survey->places[LEVEL_LOCATION].items;
    uint32_t count = survey->places[LEVEL_LOCATION].count;
    Search search = {ledger, survey, locations->neighbors,
                     arena_nones(arena, ledger_record_count(ledger)), 0};
    Indexes newcomers = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (places[i].record != NONE) {
            search.place_of[places[i].record] = i;
        } else if (places[i].origin == NONE) {
            PUSH(arena, newcomers, i);
        }
    }
    if (!newcomers.count || !ledger_record_count(ledger)) {
        return;
    }
    Grid grid = grid_of_canvas(arena, ledger_frame(ledger)->canvas, count);
    int64_t largest[2] = {0}; // of water, and of ground
    for (uint32_t i = 0; i < ledger_record_count(ledger); i++) {
        const Record *record = ledger_record(ledger, i);
        if (record->level == LEVEL_LOCATION && record_is_live(record)) {
            bool ground = kind_is_ground(record->facts.kind);
            grid_add(&grid, record->facts.center, i);
            largest[ground] = MAX(largest[ground], record->facts.size);
        }
    }
    for (uint32_t i = 0; i < newcomers.count; i++) {
        Place *place = &places[search.newcomer = newcomers.items[i]];
        int64_t reach2 = 2 * largest[kind_is_ground(place->facts.kind)];
        place->origin = grid_nearest(&grid, place->facts.center, reach2, may_have_reached, &search);
    }
}
