// Finds the location that a new one took its ground from, where no cell could tell.
#include "compile/locations/steps.h"

#include "model/adjacency.h"

typedef struct {
    const Ledger *ledger;
    const Locations *locations;
    uint32_t *location_of; // by record
    uint32_t newcomer;
} OriginSearch;

// A square location reaches 0.7 widths from its center. One that has gone, or that the new one
// touches, is allowed twice that.
static bool may_have_reached(const void *context, uint32_t index) {
    const OriginSearch *search = context;
    const Facts *old = &ledger_record(search->ledger, index)->facts;
    const Facts *now = &search->locations->places[search->newcomer].facts;
    bool likely = search->location_of[index] == NONE;
    FOR_LINKS (link, search->locations->neighbors, search->newcomer) {
        likely |= link->to == search->location_of[index];
    }
    int64_t distance2 =
        canvas_distance2(search->locations->owners.canvas, old->center, now->center);
    return kinds_alike(old->kind, now->kind) &&
           distance2 <= (likely ? 2 * old->size : old->size / 2);
}

void origins_estimate(Arena *arena, const Ledger *ledger, Locations *locations) {
    OriginSearch search = {ledger, locations,
                           locations_by_record(arena, ledger, locations->places, locations->count),
                           0};
    Indexes newcomers = {0};
    for (uint32_t i = 0; i < locations->count; i++) {
        if (!locations->places[i].record && !locations->places[i].origin) {
            PUSH(arena, newcomers, i);
        }
    }
    if (!newcomers.count || !ledger_record_count(ledger)) {
        return;
    }
    Grid grid = grid_of_live_locations(arena, ledger);
    int64_t largest[2] = {0}; // of water, and of ground
    FOR_RECORDS (record, ledger) {
        bool ground = kind_is_ground(record->facts.kind);
        largest[ground] =
            MAX(largest[ground], record_is_live_location(record) ? record->facts.size : 0);
    }
    FOR_VALUES (newcomer, newcomers) {
        Place *place = &locations->places[search.newcomer = newcomer];
        int64_t reach2 = 2 * largest[kind_is_ground(place->facts.kind)];
        place->origin = record_or_null(
            ledger, grid_nearest(&grid, place->facts.center, reach2, may_have_reached, &search));
    }
}
