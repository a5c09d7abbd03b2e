// Gives locations the names and keys that the sources have for them.
#include "compile/locations/steps.h"

#include "ledger/slug.h"

static void name_location(Arena *arena, Place *place, const char *name) {
    place->facts.name = name;
    place->slug = name && !place->record ? slug_of(arena, name) : NULL;
}

static void name_after_entry(Arena *arena, const PlacedEntry *entry, uint32_t rank, Place *place) {
    if (entry->pin) {
        place->key = entry->source->key;
        place->facts.match = MATCH_NAME;
    }
    if (entry->source->name && !place->facts.name) {
        name_location(arena, place, entry->source->name);
        place->town = entry->source->name;
        place->rank = rank;
    }
}

void locations_name(Arena *arena, const Divisions *divisions, const PlacedGazetteer *gazetteer,
                    Locations *locations) {
    const char **stems = NEW(arena, const char *, divisions->list.count);
    for (uint32_t i = 0; i < locations->count; i++) {
        Place *place = &locations->places[i];
        const Piece *piece = locations->piece_of[i];
        const Division *area = piece->area;
        if (!stems[area->index]) {
            stems[area->index] = area->key || !area->name ? area->key : slug_of(arena, area->name);
        }
        place->stem = stems[area->index];
        if (piece->painted) {
            const SourceRow *row = piece->painted->source;
            name_location(arena, place, row->name[LEVEL_LOCATION]);
            place->key = row->key[LEVEL_LOCATION];
            place->facts.match = MATCH_PAINT;
            place->facts.paint = row->color;
            place->facts.id = row->id;
        } else if (place->record && gazetteer->stays_pinned[place->record->index]) {
            place->facts.match = MATCH_NAME;
        }
    }
    for (int pins = 1; pins >= 0; pins--) {
        for (uint32_t i = 0; i < gazetteer->entries.count; i++) {
            const PlacedEntry *entry = &gazetteer->entries.items[i];
            if (entry->pin == pins) {
                name_after_entry(arena, entry, i + 1,
                                 &locations->places[runmap_at(&locations->owners, entry->point)]);
            }
        }
    }
}
