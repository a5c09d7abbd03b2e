#include "compile/gazetteer/gazetteer_place.h"

// A port often lies just off a coast that was drawn at another scale. Within the shorter distance,
// the mainland is a better guess than a rock that is nearer.
enum { SNAP_PIXELS = 4, MAINLAND_SNAP_PIXELS = 2 };

static bool is_ground(const void *pieces, uint32_t index) {
    return kind_is_ground(((const Pieces *)pieces)->items[index].kind);
}

static bool is_large_ground(const void *pieces, uint32_t index) {
    return is_ground(pieces, index) && ((const Pieces *)pieces)->items[index].is_large;
}

static Point snap_to_ground(const Pieces *pieces, Point point) {
    Nearest nearest =
        runmap_nearest(&pieces->map, point, MAINLAND_SNAP_PIXELS, is_large_ground, pieces);
    if (nearest.run == NONE) {
        nearest = runmap_nearest(&pieces->map, point, SNAP_PIXELS, is_ground, pieces);
    }
    return nearest.run == NONE ? point : nearest.point;
}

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
    ValuePairs owners = runmap_pairs(arena, &piece->shape, &input->former->owners, NULL);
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
        diag_error(
            diags, DIAG_KEY_HELD, pin->source->where,
            "the key %s is pinned at %d,%d, but the location painted #%06x at %d,%d holds it",
            pin->source->key, pin->point.x, pin->point.y, holder->painted->source->color, at.x,
            at.y);
        diag_hint(diags, "take the pin out, or give it another key");
        return false;
    }
    const char *fault = pin_fault(taken->arena, input, held, pin, !take_pixel(taken, pin->point));
    if (fault) {
        // It claims nothing, so the build that retires its key can be repeated.
        diag_warning(diags, DIAG_PIN_IGNORED, pin->source->where,
                     "the pin %s at %d,%d %s, and is ignored", pin->source->key, pin->point.x,
                     pin->point.y, fault);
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

PlacedGazetteer gazetteer_place(Arena *arena, const CompileInput *input, const Pieces *pieces,
                                const HeldGround *held, Diagnostics *diags) {
    uint32_t count = input->surface->gazetteer.count;
    PlacedGazetteer placed = {.stays_pinned = NEW(arena, bool, ledger_record_count(input->ledger))};
    PlacedEntry *all = NEW(arena, PlacedEntry, count);
    Table painted = count ? painted_by_key(arena, pieces) : (Table){0};
    Table taken = {.arena = arena};
    for (uint32_t i = 0; i < count; i++) {
        const GazetteerEntry *source = &input->surface->gazetteer.items[i];
        Point point = snap_to_ground(pieces, source->point);
        const Record *record = input_place(input, LEVEL_LOCATION, source->key);
        const Piece *piece = &pieces->items[runmap_at(&pieces->map, point)];
        all[i] = (PlacedEntry){source, point, piece, .record = record};
        if (is_overruled(held, &all[i])) {
            take_pixel(&taken, point);
        } else if (source->key) {
            uint32_t holder = table_get(&painted, slice_of(record ? record->key : source->key));
            all[i].pin = pin_holds(input, held, &all[i],
                                   holder == NONE ? NULL : &pieces->items[holder], &taken, diags);
        }
        if (record && !held->holds[record->index]) {
            placed.stays_pinned[record->index] = record->facts.match == MATCH_NAME;
        }
    }
    Table named = {.arena = arena};
    for (PlacedEntry *entry = all; entry < all + count; entry++) {
        const GazetteerEntry *source = entry->source;
        bool on_ground = kind_is_ground(entry->piece->kind);
        if (entry->pin || (source->name && on_ground && take_pixel(&named, entry->point))) {
            // On the pixel of a pin, an entry only lends its name.
            entry->important = entry->pin || (take_pixel(&taken, entry->point) &&
                                              source->important && !entry->piece->painted);
            PUSH(arena, placed.entries, *entry);
        } else if (source->important && !source->key && !on_ground) {
            diag_warning(diags, DIAG_LANDMARK_AT_SEA, source->where,
                         "\"%s\" lies in open water at %d,%d, and gets no location", source->name,
                         entry->point.x, entry->point.y);
        }
    }
    return placed;
}
