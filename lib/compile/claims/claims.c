#include "compile/claims/claims.h"

#include "ledger/slug.h"

static bool holds_center(const Pieces *pieces, const Division *division, const Record *record) {
    const Piece *piece = piece_at(pieces, record->facts.center);
    return piece && division_from(piece->area, record->level) == division;
}

// A key follows its name anywhere. It passes to another name, or from a record that is matched
// by center, only on the record's own ground: anything else would be a slip.
static bool may_claim(Arena *arena, const Pieces *pieces, const Division *division,
                      const Record *record) {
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
    return (by_name || division->key_by_hand || facts->title || facts->invented || facts->town) &&
           (!pieces || holds_center(pieces, division, record));
}

static void refuse(Arena *arena, const Division *division, const Record *record,
                   const Ledger *ledger, Diagnostics *diags) {
    const char *level = LEVEL_NAMES[division->level];
    const char *what = record->level == LEVEL_AREA && !kind_is_ground(record->facts.kind)
                           ? KIND_NAMES[record->facts.kind]
                           : level;
    const char *given = record->facts.invented ? record->facts.invented : record->facts.town;
    const char *holder = record->facts.name
                             ? string_format(arena, "the %s \"%s\"", what, record->facts.name)
                         : given ? string_format(arena, "the made-up %s \"%s\"", what, given)
                                 : string_format(arena, "an unnamed %s", what);
    if (record_is_retired(record)) {
        diag_error(diags, DIAG_RETIRED_NAME, division->where,
                   "the %s \"%s\" would get the key %s, which %s had until it was retired in "
                   "revision %u of %s",
                   level, division_title(division), division->key, holder, record->retired + 1,
                   ledger_path(ledger));
    } else {
        diag_error(diags, DIAG_KEY_HELD, division->where,
                   "the %s \"%s\" would get the key %s, which %s at %d,%d holds (%s:%u)", level,
                   division_title(division), division->key, holder, record->facts.center.x,
                   record->facts.center.y, ledger_path(ledger), record->line);
    }
    diag_hint(diags,
              "a key is issued once: give this %s another in the \"%s\" column, or rename it",
              level, division_key_column(arena, division));
}

// `pieces` may be NULL.
static Claims claim_records(Arena *arena, const Ledger *ledger, const Divisions *divisions,
                            const Pieces *pieces, Diagnostics *diags) {
    bool *on_map = NEW(arena, bool, divisions->list.count);
    for (uint32_t i = 0; pieces && i < pieces->count; i++) {
        on_map[piece_division(&pieces->items[i])->index] = true;
    }
    Claims claims = {NEW(arena, const Record *, divisions->list.count),
                     NEW(arena, const Record *, divisions->list.count),
                     .division_of = NEW(arena, const Division *, ledger_record_count(ledger))};
    for (uint32_t i = 0; i < divisions->list.count; i++) {
        const Division *division = divisions->list.items[i];
        // A province is never dormant, so its key by hand counts only while it is on the map.
        if (division->level == LEVEL_PROVINCE && !(division->key_by_hand && on_map[i])) {
            continue;
        }
        const Record *keyed = record_find(ledger, division->level, division->key);
        const Record *record = record_rekeyed_to(ledger, keyed);
        if (!record) {
            continue;
        }
        if (record->facts.edited) {
            claims.joined_to[i] = record;
            continue;
        }
        if (record_is_retired(record) || claims.division_of[record->index] ||
            !may_claim(arena, pieces, division, keyed)) {
            // A name beyond the map's bounds must not stop the map.
            if (division->only_reserves) {
                continue;
            }
            refuse(arena, division, record, ledger, diags);
        }
        claims.record_of[i] = record;
        claims.division_of[record->index] = division;
    }
    return claims;
}

void claims_check(Arena *arena, const Ledger *ledger, const Divisions *divisions,
                  Diagnostics *diags) {
    claim_records(arena, ledger, divisions, NULL, diags);
}

typedef enum { UNPAINTED, JOINED_TO_LAND, ONLY_SLIVERS, PRESENT } Presence;

static Presence *find_presence(Arena *arena, const Divisions *divisions, const Pieces *pieces,
                               const Slivers *slivers) {
    Presence *presence = NEW(arena, Presence, divisions->list.count);
    FOR_EACH (piece, *pieces) {
        presence[piece->row_area->index] = MAX(presence[piece->row_area->index], JOINED_TO_LAND);
        Presence own = slivers->is_sliver[piece->index] ? ONLY_SLIVERS : PRESENT;
        for (const Division *at = piece_division(piece); at; at = at->parent) {
            presence[at->index] = MAX(presence[at->index], own);
        }
    }
    return presence;
}

static void warn_unpainted(const Division *area, const Record *record, Diagnostics *diags) {
    if (division_is_named(area)) {
        diag_warning(diags, DIAG_UNPAINTED_AREA, area->where, "the area \"%s\" covers no pixel%s",
                     division_title(area), record ? ", so its key is dormant" : "");
        if (record) {
            diag_at(diags, record->facts.center);
        }
        if (area->key) {
            diag_about(diags, area->key);
        }
    } else if (!area->painted) {
        diag_warning(diags, DIAG_UNPAINTED_AREA, area->where,
                     "this unnamed %s area covers no pixel", KIND_NAMES[area->kind]);
    }
}

// The area has a piece.
static Point pixel_of(const Pieces *pieces, const Division *area) {
    const Piece *piece = pieces->items;
    while (division_from(piece_division(piece), LEVEL_AREA) != area) {
        piece++;
    }
    return piece_inner_pixel(piece);
}

Claims claims_make(Arena *arena, const CompileInput *input, const Divisions *divisions,
                   const SmallAreas *small, const Pieces *pieces, const Slivers *slivers,
                   Diagnostics *diags) {
    Claims claims = claim_records(arena, input->ledger, divisions, pieces, diags);
    const Presence *presence = find_presence(arena, divisions, pieces, slivers);
    uint32_t tiny_waters = 0;
    const Division *example = NULL;
    for (uint32_t i = 0; i < divisions->list.count; i++) {
        const Division *division = divisions->list.items[i];
        if (presence[i] != PRESENT && !claims.record_of[i] && division->key) {
            PUSH(arena, claims.reserved, division);
        }
        if (division->level == LEVEL_AREA && presence[i] == UNPAINTED && !claims.joined_to[i] &&
            !small->is_joined[i] && !division->is_quiet) {
            warn_unpainted(division, claims.record_of[i], diags);
        }
        if (division->level == LEVEL_AREA && presence[i] == ONLY_SLIVERS &&
            !kind_is_ground(division->kind)) {
            tiny_waters++;
            example = example && example->name ? example : division;
        }
    }
    if (example) {
        diag_warning(diags, DIAG_TINY_WATER, example->where,
                     "%u %s too small for a record of %s own, such as %s", tiny_waters,
                     tiny_waters == 1 ? "sea or lake is" : "seas and lakes are",
                     tiny_waters == 1 ? "its" : "their",
                     example->name ? string_format(arena, "\"%s\"", example->name) : "this one");
        diag_at(diags, pixel_of(pieces, example));
        diag_hint(diags, "lower \"min_pixels\" to keep them");
    }
    return claims;
}
