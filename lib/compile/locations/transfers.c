// Holds the finished locations against the ledger's outlines.
#include "compile/locations/steps.h"

static void find_origins(Arena *arena, const Ledger *ledger, Locations *locations) {
    int64_t *most = NEW(arena, int64_t, locations->count);
    FOR_EACH (transfer, locations->transfers) {
        Place *place = &locations->places[transfer->b];
        if (!place->record && transfer->pixels > most[transfer->b]) {
            most[transfer->b] = transfer->pixels;
            place->origin = ledger_record(ledger, transfer->a);
        }
    }
}

void transfers_find(Arena *arena, const CompileInput *input, Locations *locations) {
    const Ledger *ledger = input->ledger;
    Place *places = locations->places;
    const uint32_t *location_of = locations_by_record(arena, ledger, places, locations->count);
    int64_t *held =
        arena_copy(arena, input->former->pixels, ledger_record_count(ledger), sizeof *held);
    for (Place *place = places; place < places + locations->count; place++) {
        place->untouched = place->record && place->record->facts.barriers == place->facts.barriers;
        place->origin = NULL;
    }
    ValuePairs moved = runmap_pairs(arena, &input->former->owners, &locations->owners, location_of);
    FOR_EACH (pair, moved) {
        places[pair->b].untouched = false;
        if (pair->a == NONE) {
            continue;
        }
        held[pair->a] -= pair->pixels;
        if (location_of[pair->a] != NONE) {
            places[location_of[pair->a]].untouched = false;
        }
        if (kinds_alike(ledger_record(ledger, pair->a)->facts.kind, places[pair->b].facts.kind)) {
            PUSH(arena, locations->transfers, *pair);
        }
    }
    find_origins(arena, ledger, locations);
    for (uint32_t i = 0; i < locations->count; i++) {
        const Record *record = places[i].record;
        if (record && held[record->index] &&
            kinds_alike(record->facts.kind, places[i].facts.kind)) {
            PUSH(arena, locations->transfers, (ValuePair){record->index, i, held[record->index]});
        }
    }
}
