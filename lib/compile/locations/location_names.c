// Gives locations the names and keys that the sources have for them.
#include "compile/locations/steps.h"

#include "ledger/slug.h"

static void name_location(Arena *arena, Place *place, const char *name) {
    place->facts.name = name;
    place->slug = name && !place->record ? slug_of(arena, name) : NULL;
}

static void name_after_entry(Arena *arena, const PlacedEntry *entry, Place *place) {
    uint32_t rank = entry->source->standing + 1;
    if (entry->pin) {
        place->key = entry->source->key;
        place->facts.match = MATCH_NAME;
        place->facts.center = place->by_hand ? entry->point : place->facts.center;
    }
    // A pin names its location, but a province is called after the best town all the same.
    bool outranks_pin = place->facts.match == MATCH_NAME && rank < place->rank;
    if (entry->source->name && (!place->facts.name || outranks_pin)) {
        name_location(arena, place, place->facts.name ? place->facts.name : entry->source->name);
        place->town = entry->source->name;
        place->rank = rank;
    }
}

// Who names a location, from the first choice down.
typedef enum { BY_PIN, BY_RECORDED_TOWN, BY_TOWN_THAT_IT_HAD, BY_ANY_TOWN } Naming;

static Naming naming_of(const CompileInput *input, const Overrides *overrides,
                        const PlacedEntry *entry, const Record *record) {
    if (entry->pin) {
        return BY_PIN;
    }
    if (record && string_equal(record->facts.town, entry->source->name)) {
        return BY_RECORDED_TOWN;
    }
    // Without outlines, its name is all that tells which town it had before an override's join.
    bool had_it = input->former ? record && record == input_former_at(input, entry->point)
                                : record && overrides->must_stay[record->index] &&
                                      string_equal(record->facts.name, entry->source->name);
    return had_it ? BY_TOWN_THAT_IT_HAD : BY_ANY_TOWN;
}

// A location whose ground was set by hand is called as it was, whichever towns it has now, for as
// long as the gazetteer has that name. Returns which ones that settles.
static bool *keep_names_by_hand(Arena *arena, const CompileInput *input, Locations *locations) {
    bool *is_settled = NEW(arena, bool, locations->count);
    if (!ledger_edits(input->ledger).count) {
        return is_settled;
    }
    Table entries = {.arena = arena};
    FOR_EACH (town, input->surface->gazetteer) {
        if (town->name) {
            table_add(&entries, slice_of(town->name), town->standing);
        }
    }
    bool had_towns = false;
    FOR_RECORDS (record, input->ledger) {
        had_towns |= record->level == LEVEL_LOCATION && record->facts.name &&
                     table_get(&entries, slice_of(record->facts.name)) != NONE;
    }
    for (uint32_t i = 0; i < locations->count; i++) {
        Place *place = &locations->places[i];
        if (!place->by_hand || place->facts.name) {
            continue;
        }
        const Facts *recorded = &place->record->facts;
        uint32_t entry = recorded->name ? table_get(&entries, slice_of(recorded->name)) : NONE;
        is_settled[i] = recorded->name ? entry != NONE : had_towns;
        if (entry != NONE) {
            place->facts.name = place->town = recorded->name;
            place->facts.town = recorded->town;
            place->rank = entry + 1;
        }
    }
    return is_settled;
}

// A town on ground that a location has gained does not rename it. Once the outline holds that town
// too, only the recorded `town` can tell the two apart.
static void name_after_entries(Arena *arena, const CompileInput *input, FixedSeeds fixed,
                               Locations *locations) {
    const PlacedGazetteer *gazetteer = fixed.gazetteer;
    const char **best = NEW(arena, const char *, gazetteer->entries.count ? locations->count : 0);
    const bool *is_settled = NULL;
    for (Naming naming = BY_PIN; naming <= BY_ANY_TOWN; naming++) {
        if (naming == BY_PIN + 1) {
            is_settled = keep_names_by_hand(arena, input, locations);
        }
        for (uint32_t i = 0; i < gazetteer->entries.count; i++) {
            const PlacedEntry *entry = &gazetteer->entries.items[i];
            uint32_t index = runmap_at(&locations->owners, entry->point);
            Place *place = &locations->places[index];
            best[index] = best[index] || entry->pin ? best[index] : entry->source->name;
            if (naming_of(input, fixed.overrides, entry, place->record) != naming ||
                (is_settled && is_settled[index])) {
                continue;
            }
            if (input->records_outlines && !place->facts.name && !entry->pin &&
                !string_equal(entry->source->name, best[index])) {
                place->facts.town = entry->source->name;
            }
            name_after_entry(arena, entry, place);
        }
    }
}

void locations_name(Arena *arena, const CompileInput *input, const Divisions *divisions,
                    FixedSeeds fixed, Locations *locations) {
    const PlacedGazetteer *gazetteer = fixed.gazetteer;
    const char **stems = NEW(arena, const char *, divisions->list.count);
    for (uint32_t i = 0; i < locations->count; i++) {
        Place *place = &locations->places[i];
        const Piece *piece = locations->piece_of[i];
        const Division *area = piece->area;
        if (!stems[area->index]) {
            stems[area->index] = area->key || !area->name ? area->key : slug_of(arena, area->name);
        }
        place->stem = stems[area->index];
        const MatchedRow *painted = piece->painted;
        // Its center may lie on another's color.
        if (place->by_hand || (painted && painted->is_joined)) {
            uint32_t own = fixed.painted->row_of[place->record->index];
            painted = own == NONE ? NULL : &fixed.painted->rows[own];
            place->by_hand = true;
        }
        if (painted) {
            const SourceRow *row = painted->source;
            name_location(arena, place, row->name[LEVEL_LOCATION]);
            place->key = row->key[LEVEL_LOCATION];
            place->facts.match = MATCH_PAINT;
            place->facts.paint = row->color;
            place->facts.id = row->id;
        } else if (place->record && gazetteer->stays_pinned[place->record->index]) {
            place->facts.match = MATCH_NAME;
        }
    }
    name_after_entries(arena, input, fixed, locations);
}
