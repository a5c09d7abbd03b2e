#include "compile/pieces/claims.h"

#include "ledger/slug.h"

static bool holds_center(const Pieces *pieces, const Divisions *divisions, uint32_t division,
                         const Record *record) {
    const Piece *piece = piece_at(pieces, record->facts.center);
    return piece && division_from(divisions, piece->area, record->level) == division;
}

// A key follows its name anywhere. It passes to another name, or from a record that is matched
// by center, only on the record's own ground: anything else would be a slip.
static bool may_claim(Arena *arena, const Pieces *pieces, const Divisions *divisions,
                      uint32_t index, const Record *record) {
    const Division *division = &divisions->list.items[index];
    const Facts *facts = &record->facts;
    if (record->level == LEVEL_AREA && !kinds_alike(facts->kind, division->kind)) {
        return false;
    }
    if (record->level == LEVEL_PROVINCE) {
        return kinds_alike(facts->kind, division->kind);
    }
    bool by_name = facts->match == MATCH_NAME;
    if (by_name && (division->key_by_hand ||
                    (facts->name && string_equal(slug_of(arena, facts->name), record->key)))) {
        return true;
    }
    return (by_name || division->key_by_hand) &&
           (!pieces || holds_center(pieces, divisions, index, record));
}

static void refuse(Arena *arena, const Division *division, const Record *record,
                   const Ledger *ledger, Diagnostics *diags) {
    const char *level = LEVEL_NAMES[division->level];
    const char *what = record->level == LEVEL_AREA && !kind_is_ground(record->facts.kind)
                           ? KIND_NAMES[record->facts.kind]
                           : level;
    const char *holder = record->facts.name
                             ? string_format(arena, "the %s \"%s\"", what, record->facts.name)
                             : string_format(arena, "an unnamed %s", what);
    if (record_is_retired(record)) {
        diag_error(diags, "retired-name", division->where,
                   "the %s \"%s\" would get the key %s, which %s had until it was retired in "
                   "revision %u of %s",
                   level, division_title(division), division->key, holder, record->retired + 1,
                   ledger_path(ledger));
    } else {
        diag_error(diags, "key-held", division->where,
                   "the %s \"%s\" would get the key %s, which %s at %d,%d holds (%s:%u)", level,
                   division_title(division), division->key, holder, record->facts.center.x,
                   record->facts.center.y, ledger_path(ledger), record->line);
    }
    diag_hint(diags,
              "a key is issued once: give this %s another in the \"%s\" column, or rename it",
              level, key_column(arena, division));
}

// A province is never dormant, so its key by hand counts only while it is on the map.
static bool *find_claimants(Arena *arena, const Pieces *pieces, const Divisions *divisions) {
    bool *claims = NEW(arena, bool, divisions->list.count);
    for (uint32_t i = 0; i < divisions->list.count; i++) {
        claims[i] = divisions->list.items[i].level != LEVEL_PROVINCE;
    }
    for (uint32_t i = 0; pieces && i < pieces->count; i++) {
        uint32_t province = pieces->items[i].province;
        if (province != NONE) {
            claims[province] = divisions->list.items[province].key_by_hand;
        }
    }
    return claims;
}

void claims_make(Arena *arena, const Ledger *ledger, const Pieces *pieces, Divisions *divisions,
                 Diagnostics *diags) {
    const bool *claims = find_claimants(arena, pieces, divisions);
    for (uint32_t i = 0; i < divisions->list.count; i++) {
        Division *division = &divisions->list.items[i];
        division->record = claims[i] ? ledger_find(ledger, division->level, division->key) : NONE;
        if (division->record == NONE) {
            continue;
        }
        const Record *record = ledger_record(ledger, division->record);
        if (record_is_retired(record) || !may_claim(arena, pieces, divisions, i, record)) {
            refuse(arena, division, record, ledger, diags);
        }
    }
}

typedef enum { UNPAINTED, ONLY_SLIVERS, PRESENT } Presence;

static void warn_unpainted(const Division *area, Diagnostics *diags) {
    if (division_is_named(area)) {
        diag_warning(diags, "unpainted-area", area->where, "the area \"%s\" covers no pixel%s",
                     division_title(area), area->record == NONE ? "" : ", so its key is dormant");
    } else if (!area->painted && !area->gave_ground) {
        diag_warning(diags, "unpainted-area", area->where, "this unnamed %s area covers no pixel",
                     KIND_NAMES[area->kind]);
    }
}

void claims_hold_absent(Arena *arena, const Pieces *pieces, const Divisions *divisions,
                        Survey *survey, Diagnostics *diags) {
    const Division *list = divisions->list.items;
    Presence *presence = NEW(arena, Presence, divisions->list.count);
    for (const Piece *piece = pieces->items; piece < pieces->items + pieces->count; piece++) {
        for (uint32_t at = piece_division(piece); at != NONE; at = list[at].parent) {
            presence[at] = MAX(presence[at], piece->solid ? PRESENT : ONLY_SLIVERS);
        }
    }
    uint32_t tiny_waters = 0;
    const Division *example = NULL;
    for (uint32_t i = 0; i < divisions->list.count; i++) {
        const Division *division = &list[i];
        if (presence[i] != PRESENT && division->record != NONE) {
            survey->fates[division->record] = FATE_DORMANT;
        } else if (presence[i] != PRESENT && division->key) {
            PUSH(arena, survey->reserved, (Reservation){division->level, division->key});
        }
        if (division->level == LEVEL_AREA && presence[i] == UNPAINTED) {
            warn_unpainted(division, diags);
        }
        if (division->level == LEVEL_AREA && presence[i] == ONLY_SLIVERS &&
            !kind_is_ground(division->kind)) {
            tiny_waters++;
            example = example && example->name ? example : division;
        }
    }
    if (example) {
        diag_warning(diags, "tiny-water", example->where,
                     "%u %s too small for a record of %s own, such as %s", tiny_waters,
                     tiny_waters == 1 ? "sea or lake is" : "seas and lakes are",
                     tiny_waters == 1 ? "its" : "their",
                     example->name ? string_format(arena, "\"%s\"", example->name) : "this one");
        diag_hint(diags, "lower \"min_pixels\" to keep them");
    }
}
