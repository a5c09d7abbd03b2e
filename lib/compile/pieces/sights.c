#include "compile/pieces/sights.h"

#include "ledger/slug.h"

// A port often lies just off a coast that was drawn at another scale.
enum { SNAP_PIXELS = 4 };

typedef struct {
    const Pieces *pieces;
    int64_t least_pixels;
} Footing;

static bool is_footing(const void *context, uint32_t index) {
    const Footing *footing = context;
    const Piece *piece = &footing->pieces->items[index];
    return kind_is_ground(piece->kind) &&
           (piece->painted || piece->pixels >= footing->least_pixels);
}

// Ground right beside it, else the nearest islet or coast, else wherever it is.
static Nearest find_footing(const Brief *brief, const Pieces *pieces, Point point) {
    Footing wide = {pieces, brief->map->min_pixels};
    Footing any = {pieces, 1};
    Nearest nearest = runmap_nearest(&pieces->map, point, 2, is_footing, &wide);
    if (nearest.run == NONE) {
        nearest = runmap_nearest(&pieces->map, point, SNAP_PIXELS, is_footing, &any);
    }
    return nearest.run != NONE ? nearest : (Nearest){runmap_find(&pieces->map, point), point, 0};
}

// A pin takes its key along wherever it is moved, but takes over another key only on its ground.
static bool may_claim(const Brief *brief, const Sight *sight, Diagnostics *diags) {
    const Ledger *ledger = brief->ledger;
    const Record *record = ledger_record(ledger, sight->record);
    const Facts *facts = &record->facts;
    if (record_is_retired(record)) {
        diag_error(diags, "retired-name", sight->landmark->where,
                   "the pinned key %s was retired in revision %u of %s", record->key,
                   record->retired + 1, ledger_path(ledger));
    } else if (facts->match != MATCH_NAME &&
               canvas_distance2(ledger_frame(ledger)->canvas, facts->center, sight->point) >
                   2 * facts->size) {
        diag_error(diags, "key-held", sight->landmark->where,
                   "the key %s is pinned at %d,%d, but the location at %d,%d holds it (%s:%u)",
                   record->key, sight->point.x, sight->point.y, facts->center.x, facts->center.y,
                   ledger_path(ledger), record->line);
    } else {
        return true;
    }
    diag_hint(diags, "a key is issued once: give this pin another");
    return false;
}

// Why a pin cannot hold where it lies, or NULL.
static const char *pin_fault(const Brief *brief, const Sight *sight, const Piece *piece,
                             bool shared) {
    const Record *records = brief->ledger->records.items;
    if (piece->painted) {
        return "lies on a hand-painted location";
    }
    if (sight->record != NONE && !kinds_alike(records[sight->record].facts.kind, piece->kind)) {
        return kind_is_ground(piece->kind) ? "now lies on ground" : "now lies in water";
    }
    if (!kind_is_ground(piece->kind) && !piece->solid) {
        return "lies in water that is too small for a location";
    }
    return shared ? "lies on the pixel of another pin" : NULL;
}

static bool take_pixel(Table *taken, Point point) {
    uint32_t turn = taken->count;
    return table_add_number(taken, point_number(point), turn) == turn;
}

static void try_pin(const Brief *brief, const Piece *piece, Table *taken, Sight *sight,
                    Diagnostics *diags) {
    sight->record = ledger_find(brief->ledger, LEVEL_LOCATION, sight->landmark->key);
    const char *fault = pin_fault(brief, sight, piece, !take_pixel(taken, sight->point));
    // One that is ignored claims nothing, so the build that retires its key can be repeated.
    if (!fault && sight->record != NONE && !may_claim(brief, sight, diags)) {
        return;
    }
    if (fault) {
        diag_warning(diags, "pin-ignored", sight->landmark->where,
                     "the pin %s at %d,%d %s, and is ignored", sight->landmark->key, sight->point.x,
                     sight->point.y, fault);
        diag_hint(diags, "move it, or take it out");
    }
    sight->pin = !fault;
}

// The painted pieces by the keys that they hold, or are about to get from their table.
static Table painted_by_key(Arena *arena, const Brief *brief, const Roster *roster,
                            const Pieces *pieces) {
    Table by_key = {.arena = arena};
    for (uint32_t i = 0; brief->surface->gazetteer.count && i < pieces->count; i++) {
        const SourceRow *row = pieces->items[i].painted;
        if (!row) {
            continue;
        }
        uint32_t record = roster->record_of[row - roster->surface.rows.items];
        const char *key =
            record == NONE ? row->key[LEVEL_LOCATION] : ledger_record(brief->ledger, record)->key;
        if (key) {
            table_add(&by_key, slice_of(key), i);
        }
    }
    return by_key;
}

static void refuse_pin(const Sight *sight, const Piece *holder, Diagnostics *diags) {
    Point at = piece_heart(holder);
    diag_error(diags, "key-held", sight->landmark->where,
               "the key %s is pinned at %d,%d, but the location painted #%06x at %d,%d holds it",
               sight->landmark->key, sight->point.x, sight->point.y, holder->painted->color, at.x,
               at.y);
    diag_hint(diags, "take the pin out, or give it another key");
}

Sights sights_place(Arena *arena, const Brief *brief, const Roster *roster, Pieces *pieces,
                    Diagnostics *diags) {
    const GazetteerEntry *landmarks = brief->surface->gazetteer.items;
    Table painted = painted_by_key(arena, brief, roster, pieces);
    Sights sights = {0};
    Table taken = {.arena = arena};
    for (uint32_t i = 0; i < brief->surface->gazetteer.count; i++) {
        Nearest footing = find_footing(brief, pieces, landmarks[i].point);
        Sight sight = {&landmarks[i], footing.point, pieces->map.runs.items[footing.run].value,
                       .record = NONE};
        uint32_t holder = landmarks[i].key ? table_get(&painted, slice_of(landmarks[i].key)) : NONE;
        if (holder != NONE && !pieces->items[sight.piece].painted) {
            refuse_pin(&sight, &pieces->items[holder], diags);
        } else if (landmarks[i].key) {
            try_pin(brief, &pieces->items[sight.piece], &taken, &sight, diags);
        }
        PUSH(arena, sights, sight);
    }
    Table named = {.arena = arena};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < sights.count; i++) {
        Sight sight = sights.items[i];
        Piece *piece = &pieces->items[sight.piece];
        if (sight.pin || (sight.landmark->name && kind_is_ground(piece->kind) &&
                          take_pixel(&named, sight.point))) {
            // On the pixel of a pin, a place only lends its name.
            sight.important = sight.pin || (take_pixel(&taken, sight.point) &&
                                            sight.landmark->important && !piece->painted);
            piece->solid |= sight.important;
            piece->has_town |= sight.important;
            sights.items[kept++] = sight;
        } else if (sight.landmark->important && !sight.landmark->key &&
                   !kind_is_ground(piece->kind)) {
            diag_warning(diags, "landmark-at-sea", sight.landmark->where,
                         "\"%s\" lies in open water at %d,%d, and gets no location",
                         sight.landmark->name, sight.point.x, sight.point.y);
        }
    }
    sights.count = kept;
    return sights;
}

// A location stays pinned while its pin is ignored, so that the pin can be put right.
static void keep_pinned(Arena *arena, const Brief *brief, Survey *survey) {
    bool *has_pin = NEW(arena, bool, ledger_record_count(brief->ledger));
    for (uint32_t i = 0; i < brief->surface->gazetteer.count; i++) {
        const char *key = brief->surface->gazetteer.items[i].key;
        uint32_t record = key ? ledger_find(brief->ledger, LEVEL_LOCATION, key) : NONE;
        if (record != NONE) {
            has_pin[record] = ledger_record(brief->ledger, record)->facts.match == MATCH_NAME;
        }
    }
    for (uint32_t i = 0; i < survey->places[LEVEL_LOCATION].count; i++) {
        Place *place = &survey->places[LEVEL_LOCATION].items[i];
        if (place->record != NONE && has_pin[place->record] && place->facts.match != MATCH_PAINT) {
            place->facts.match = MATCH_NAME;
        }
    }
}

void sights_name(Arena *arena, const Brief *brief, Sights sights, Survey *survey) {
    keep_pinned(arena, brief, survey);
    Place *places = survey->places[LEVEL_LOCATION].items;
    for (int pins = 1; pins >= 0; pins--) {
        for (uint32_t i = 0; i < sights.count; i++) {
            const Sight *sight = &sights.items[i];
            Place *place = &places[runmap_at(&survey->owners, sight->point)];
            if (sight->pin != pins) {
                continue;
            }
            if (sight->pin) {
                place->key = sight->landmark->key;
                place->facts.match = MATCH_NAME;
            }
            if (sight->landmark->name && !place->facts.name) {
                place->facts.name = place->landmark = sight->landmark->name;
                place->rank = i + 1;
                place->slug = place->record == NONE ? slug_of(arena, place->facts.name) : NULL;
            }
        }
    }
}
