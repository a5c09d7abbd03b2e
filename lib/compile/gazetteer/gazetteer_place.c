#include "compile/gazetteer/gazetteer_place.h"

#include "compile/gazetteer/footing.h"
#include "ledger/slug.h"

// A pin takes its key along wherever it is moved, but takes over another key only on its ground: as
// far from the center as the corner of a square of four times its size.
static bool may_claim(const Ledger *ledger, const PlacedEntry *pin, Diagnostics *diags) {
    const Record *record = pin->record;
    const Facts *facts = &record->facts;
    if (record_is_retired(record)) {
        diag_error(diags, DIAG_RETIRED_NAME, pin->source->where,
                   "the pinned key %s was retired in revision %u of %s", record->key,
                   record->retired + 1, ledger_path(ledger));
    } else if (facts->match != MATCH_NAME &&
               canvas_distance2(ledger_frame(ledger)->canvas, facts->center, pin->point) >
                   2 * facts->size) {
        diag_error(diags, DIAG_KEY_HELD, pin->source->where,
                   "the key %s is pinned at %d,%d, but the location at %d,%d holds it (%s:%u)",
                   record->key, pin->point.x, pin->point.y, facts->center.x, facts->center.y,
                   ledger_path(ledger), record->line);
    } else {
        return true;
    }
    diag_at(diags, pin->point);
    diag_hint(diags, "a key is issued once: give this pin another");
    return false;
}

static bool took_ground_from(const Record *taker, const Record *giver) {
    bool took = false;
    FOR_EACH (share, taker->facts.from) {
        took |= string_equal(share->key, giver->key);
    }
    return took;
}

// Whether a small piece of another kind or area was painted under the pin of a large location, now
// or in an earlier build. That does not move the pin, so the key stays with the rest of its ground.
static bool is_under_speck(Arena *arena, const CompileInput *input, const PlacedEntry *pin) {
    const Record *record = pin->record;
    const Piece *piece = pin->piece;
    const Record *owner = record ? input_former_at(input, pin->point) : NULL;
    if (!owner || record->facts.held.count ||
        (piece->kind == record->facts.kind &&
         string_equal(piece->area->name,
                      record_ancestor(input->ledger, record, LEVEL_AREA)->facts.name))) {
        return false;
    }
    if (owner != record) {
        bool is_sliver = !piece->is_large && runmap_at(&piece->shape, owner->facts.center) == NONE;
        bool is_near = canvas_distance2(piece->shape.canvas, pin->point, record->facts.center) <=
                       4 * record->facts.size;
        return took_ground_from(owner, record) || (is_sliver && is_near);
    }
    if (2 * piece->pixels >= record->facts.size) {
        return false;
    }
    ValuePairs owners = piece_former_shares(arena, input, piece);
    bool is_new = true;
    FOR_EACH (pair, owners) {
        const Record *other = record_or_null(input->ledger, pair->b);
        is_new &= !other || other == record || other->facts.kind != piece->kind ||
                  2 * pair->pixels < other->facts.size;
    }
    return is_new;
}

// Why a pin cannot hold where it lies, or NULL.
static const char *pin_fault(Arena *arena, const CompileInput *input, const HeldGround *held,
                             const PlacedEntry *pin, bool shares_pixel) {
    const Piece *piece = pin->piece;
    if (piece->painted) {
        return "lies on a hand-painted location";
    }
    if (pin->record && !kinds_alike(pin->record->facts.kind, piece->kind)) {
        return kind_is_ground(piece->kind) ? "now lies on ground" : "now lies in water";
    }
    if (!kind_is_ground(piece->kind) && !piece->is_large) {
        return "lies in water that is too small for a location";
    }
    uint32_t holder = runmap_at(&held->map, pin->point);
    if (pin->record && holder != NONE && holder != pin->record->index) {
        return "lies on ground that an edit gave to another location";
    }
    if (is_under_speck(arena, input, pin)) {
        return "lies on a speck of other ground within its location";
    }
    return shares_pixel ? "lies on the pixel of another pin" : NULL;
}

// `holder` is the painted piece that has the pin's key, or NULL.
static bool pin_holds(const CompileInput *input, const HeldGround *held, const PlacedEntry *pin,
                      const Piece *holder, Table *taken, Diagnostics *diags) {
    if (!pin->piece->painted && holder) {
        Point at = piece_inner_pixel(holder);
        const SourceRow *row = holder->painted->source;
        diag_error(diags, DIAG_KEY_HELD, pin->source->where,
                   "the key %s is pinned at %d,%d, but the location%s at %d,%d holds it",
                   pin->source->key, pin->point.x, pin->point.y,
                   row->is_feature ? "" : string_format(taken->arena, " painted #%06x", row->color),
                   at.x, at.y);
        diag_at(diags, pin->point);
        diag_hint(diags, "take the pin out, or give it another key");
        return false;
    }
    const char *fault = pin_fault(taken->arena, input, held, pin, !take_pixel(taken, pin->point));
    if (fault) {
        // It claims nothing, so the build that retires its key can be repeated.
        diag_warning(diags, DIAG_PIN_IGNORED, pin->source->where,
                     "the pin %s at %d,%d %s, and is ignored", pin->source->key, pin->point.x,
                     pin->point.y, fault);
        diag_at(diags, pin->point);
        diag_about(diags, pin->source->key);
        diag_hint(diags, "move it, or take it out");
    }
    return !fault && (!pin->record || may_claim(input->ledger, pin, diags));
}

// The painted pieces by the keys that they hold, or are about to get from their table.
static Table painted_by_key(Arena *arena, const Pieces *pieces) {
    Table by_key = {.arena = arena};
    for (uint32_t i = 0; i < pieces->count; i++) {
        const MatchedRow *row = pieces->items[i].painted;
        const char *key = !row || row->is_joined ? NULL
                          : row->record          ? row->record->key
                                                 : row->source->key[LEVEL_LOCATION];
        if (key) {
            table_add(&by_key, slice_of(key), i);
        }
    }
    return by_key;
}

// An edit outranks a pin: it may have retired the key, or parted the pin from its location.
static bool is_overruled(const HeldGround *held, const PlacedEntry *pin) {
    const Record *record = pin->record;
    return record &&
           (record->facts.edited ||
            (held->holds[record->index] && (record->facts.match != MATCH_NAME ||
                                            runmap_at(&held->map, pin->point) != record->index)));
}

typedef VEC(const PlacedEntry *) PlacedEntries;

// What is reported of many entries at once.
typedef struct {
    PlacedEntries at_sea, on_impassable, moved;
} Mishaps;

// One message for all of them, but for those that the map file allows.
static bool warn_of(Arena *arena, const MapFile *map, DiagId id, PlacedEntries entries,
                    const char *of_one, const char *of_many, Diagnostics *diags) {
    enum { MOST_LISTED = 5 };
    Text list = {.arena = arena};
    Strings keys = {0};
    const GazetteerEntry *first = NULL;
    FOR_VALUES (entry, entries) {
        const GazetteerEntry *source = entry->source;
        const char *key = source->key ? source->key : slug_of(arena, source->name);
        if (map_allows(map, id, key)) {
            continue;
        }
        if (keys.count < MOST_LISTED) {
            const char *quote = source->key ? "" : "\"";
            text_addf(&list, "%s%s%s%s at %d,%d", keys.count ? ", " : "", quote,
                      source->key ? key : source->name, quote, source->point.x, source->point.y);
        }
        first = first ? first : source;
        PUSH(arena, keys, key);
    }
    if (!first) {
        return false;
    }
    if (keys.count == 1) {
        diag_warning(diags, id, first->where, "%s %s", list.bytes, of_one);
    } else {
        diag_warning(diags, id, first->where, "%u %s: %s%s", keys.count, of_many, list.bytes,
                     keys.count > MOST_LISTED ? " and more" : "");
    }
    diag_at(diags, first->point);
    FOR_VALUES (key, keys) {
        diag_about(diags, key);
    }
    return true;
}

static void report_mishaps(Arena *arena, const MapFile *map, const Mishaps *mishaps,
                           Diagnostics *diags) {
    warn_of(arena, map, DIAG_LANDMARK_AT_SEA, mishaps->at_sea,
            "lies in open water, and gets no location",
            "important towns lie in open water, and get no location", diags);
    if (warn_of(arena, map, DIAG_TOWN_ON_IMPASSABLE, mishaps->on_impassable,
                "lies on impassable ground, and gets no land",
                "important towns lie on impassable ground, and get no land", diags)) {
        diag_hint(diags, "paint some land there, or move the town");
    }
    if (warn_of(arena, map, DIAG_PIN_MOVED, mishaps->moved,
                "is pinned in water, and was moved ashore", "pins in water were moved ashore",
                diags)) {
        diag_hint(diags, "move it onto the ground; a pin in the map file may instead say which "
                         "\"kind\" it is meant for");
    }
}

static bool misses_kind(const Pin *pin, const PlacedEntry *entry, Diagnostics *diags) {
    if (!pin || !pin->has_kind || pin->kind == entry->piece->kind) {
        return false;
    }
    diag_warning(diags, DIAG_PIN_IGNORED, pin->where,
                 "the pin %s at %d,%d has no %s within %d pixels, and is ignored", pin->key,
                 entry->point.x, entry->point.y, KIND_NAMES[pin->kind], SNAP_PIXELS);
    diag_at(diags, entry->point);
    diag_about(diags, pin->key);
    diag_hint(diags, "move it, or change its \"kind\"");
    return true;
}

// Keeps those that have a pixel to name. `taken` has the pixels of the pins.
static void list_entries(Arena *arena, const CompileInput *input, PlacedEntry *all, Table *taken,
                         PlacedGazetteer *placed, Mishaps *mishaps) {
    Table named = {.arena = arena};
    for (PlacedEntry *entry = all; entry < all + input->surface->gazetteer.count; entry++) {
        const GazetteerEntry *source = entry->source;
        Kind kind = entry->piece->kind;
        bool names_ground = kind_is_ground(kind) && !must_leave(input, source, entry->piece);
        if (entry->pin || (source->name && names_ground && take_pixel(&named, entry->point))) {
            // On the pixel of a pin, an entry only lends its name.
            entry->important = entry->pin || (take_pixel(taken, entry->point) &&
                                              source->important && !entry->piece->painted);
            PUSH(arena, placed->entries, *entry);
        }
        if (source->important && !source->key && kind == KIND_IMPASSABLE) {
            PUSH(arena, mishaps->on_impassable, entry);
        } else if (source->important && !source->key && kind != KIND_LAND) {
            PUSH(arena, mishaps->at_sea, entry);
        }
    }
}

PlacedGazetteer gazetteer_place(Arena *arena, const CompileInput *input, const Pieces *pieces,
                                const HeldGround *held, Diagnostics *diags) {
    uint32_t count = input->surface->gazetteer.count;
    PlacedGazetteer placed = {.stays_pinned = NEW(arena, bool, ledger_record_count(input->ledger))};
    PlacedEntry *all = NEW(arena, PlacedEntry, count);
    Table painted = count ? painted_by_key(arena, pieces) : (Table){0};
    Table taken = {.arena = arena};
    Footing footing = footing_create(arena, input, pieces);
    Mishaps mishaps = {0};
    for (uint32_t i = 0; i < count; i++) {
        const GazetteerEntry *source = &input->surface->gazetteer.items[i];
        const Record *record = input_place(input, LEVEL_LOCATION, source->key);
        const Pin *pin = footing_pin(&footing, source);
        Point point = footing_find(&footing, source, record);
        const Piece *piece = &pieces->items[runmap_at(&pieces->map, point)];
        all[i] = (PlacedEntry){source, point, piece, .record = record};
        if (is_overruled(held, &all[i])) {
            take_pixel(&taken, point);
        } else if (source->key && !misses_kind(pin, &all[i], diags)) {
            uint32_t holder = table_get(&painted, slice_of(record ? record->key : source->key));
            all[i].pin = pin_holds(input, held, &all[i],
                                   holder == NONE ? NULL : &pieces->items[holder], &taken, diags);
        }
        if (all[i].pin && !(pin && pin->has_kind) && kind_is_ground(piece->kind) &&
            !kind_is_ground(piece_at(pieces, source->point)->kind)) {
            PUSH(arena, mishaps.moved, &all[i]);
        }
        if (record && !held->holds[record->index]) {
            placed.stays_pinned[record->index] = record->facts.match == MATCH_NAME;
        }
    }
    list_entries(arena, input, all, &taken, &placed, &mishaps);
    report_mishaps(arena, input->map, &mishaps, diags);
    return placed;
}
