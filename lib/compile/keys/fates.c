#include "compile/keys/fates.h"

// Of a location that was not planted, by what lies at its center now.
static Fate fate_of_displaced(const FateEvidence *evidence, const Facts *facts) {
    const Piece *piece = piece_at(evidence->pieces, facts->center);
    if (!piece) {
        return FATE_CROPPED;
    }
    bool merged = piece->painted
                      ? kinds_alike(piece->kind, facts->kind)
                      : piece->kind == facts->kind && !evidence->slivers->is_sliver[piece->index];
    return merged ? FATE_MERGED : FATE_PAINTED_OVER;
}

static Fate fate_of_location(const CompileInput *input, const FateEvidence *evidence,
                             const Record *record) {
    if (evidence->planted[record->index]) {
        return input_redraws(input, record) ? FATE_REDRAWN : FATE_THINNED;
    }
    if (evidence->painted->rekeyed[record->index]) {
        return FATE_RENAMED;
    }
    if (evidence->overrides->joined_to[record->index]) {
        return FATE_JOINED;
    }
    return fate_of_displaced(evidence, &record->facts);
}

static Fate fate_of_group(const CompileInput *input, const FateEvidence *evidence,
                          const Record *record) {
    const Facts *facts = &record->facts;
    if (record->level > LEVEL_PROVINCE && evidence->claims->division_of[record->index]) {
        return FATE_DORMANT;
    }
    if (!piece_at(evidence->pieces, facts->center)) {
        return FATE_CROPPED;
    }
    if (input_redraws(input, record)) {
        return FATE_REDRAWN;
    }
    uint32_t at = matched_at(&evidence->keyed->map, facts->center, record->level);
    if (at == NONE) {
        return FATE_GONE; // with its whole level
    }
    const Place *place = &evidence->keyed->map.places[record->level][at];
    if (record->level == LEVEL_PROVINCE ? place->facts.kind != facts->kind
                                        : !kinds_alike(place->facts.kind, facts->kind)) {
        return FATE_PAINTED_OVER;
    }
    return !place->record && (place->facts.name || facts->name) ? FATE_RENAMED : FATE_MERGED;
}

Fate *fates_decide(Arena *arena, const CompileInput *input, FateEvidence evidence) {
    Fate *fates = NEW(arena, Fate, ledger_record_count(input->ledger));
    FOR_RECORDS (record, input->ledger) {
        if (!record_is_retired(record) && evidence.keyed->map.place_of[record->index] == NONE) {
            fates[record->index] = record->level == LEVEL_LOCATION
                                       ? fate_of_location(input, &evidence, record)
                                       : fate_of_group(input, &evidence, record);
        }
    }
    FOR_EACH (place, evidence.keyed->removed) {
        if (place->record && !place->facts.dormant) {
            fates[place->record->index] = FATE_EDITED;
        }
    }
    return fates;
}

typedef struct {
    const MatchedMap *map;
    const Record *record;
} HeirSearch;

static bool may_inherit(const void *context, uint32_t location) {
    const MatchedMap *map = ((const HeirSearch *)context)->map;
    const Record *record = ((const HeirSearch *)context)->record;
    uint32_t place = matched_ancestor(map, location, record->level);
    return place != NONE &&
           kinds_alike(record->facts.kind, map->places[LEVEL_LOCATION][location].facts.kind) &&
           kinds_alike(record->facts.kind, map->places[record->level][place].facts.kind);
}

uint32_t heir_find(const MatchedMap *map, const Record *record) {
    Nearest nearest = runmap_nearest(&map->owners, record->facts.center, heir_reach(record),
                                     may_inherit, &(HeirSearch){map, record});
    return nearest.run == NONE ? NONE : matched_at(map, nearest.point, record->level);
}
