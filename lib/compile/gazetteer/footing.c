#include "compile/gazetteer/footing.h"

// Within the first distance, the mainland is a better guess than a rock that is nearer. Mountains
// are drawn more coarsely than coasts, so an important town goes further to leave them.
enum { MAINLAND_SNAP_PIXELS = 2, LEAST_DESCENT_PIXELS = 12, WIDTHS_PER_DESCENT = 256 };

Footing footing_create(Arena *arena, const CompileInput *input, const Pieces *pieces) {
    Footing footing = {input, pieces, .pins.arena = arena, .namesakes.arena = arena};
    for (uint32_t i = 0; i < input->map->pins.count; i++) {
        if (input->map->pins.items[i].key) {
            table_add(&footing.pins, slice_of(input->map->pins.items[i].key), i);
        }
    }
    return footing;
}

const Pin *footing_pin(const Footing *footing, const GazetteerEntry *entry) {
    uint32_t pin = entry->key ? table_get(&footing->pins, slice_of(entry->key)) : NONE;
    return pin == NONE ? NULL : &footing->input->map->pins.items[pin];
}

typedef struct {
    const Pieces *pieces;
    Kind kind; // or KIND_COUNT for any ground
    bool is_large;
    const Division *area; // or NULL
    bool is_unpainted;    // since an edit may change the kind of a hand-painted piece
} Wanted;

static bool is_wanted(const void *context, uint32_t index) {
    const Wanted *wanted = context;
    const Piece *piece = &wanted->pieces->items[index];
    return (wanted->kind == KIND_COUNT ? kind_is_ground(piece->kind)
                                       : piece->kind == wanted->kind) &&
           (piece->is_large || !wanted->is_large) && !(piece->painted && wanted->is_unpainted) &&
           (!wanted->area || piece->area == wanted->area);
}

static bool move_to(Wanted wanted, int64_t reach, Point *point) {
    Nearest nearest = runmap_nearest(&wanted.pieces->map, *point, reach, is_wanted, &wanted);
    *point = nearest.run == NONE ? *point : nearest.point;
    return nearest.run != NONE;
}

static Point snap(const Pieces *pieces, Kind kind, Point point) {
    if (!move_to((Wanted){pieces, kind, .is_large = true}, MAINLAND_SNAP_PIXELS, &point)) {
        move_to((Wanted){pieces, kind, .is_large = false}, SNAP_PIXELS, &point);
    }
    return point;
}

// How a location may have a town that left the mountains, from the weakest claim up.
typedef enum { NO_HOME, HOME_SET_BY_HAND, HOME_PAINTED_OVER, HOME_AS_GROWN } HomeClaim;

static HomeClaim home_claim(const Record *record) {
    const Facts *facts = &record->facts;
    if (record->level != LEVEL_LOCATION || !facts->name || facts->kind != KIND_LAND) {
        return NO_HOME;
    }
    if (record_is_live(record)) {
        return facts->held.count ? HOME_SET_BY_HAND : HOME_AS_GROWN;
    }
    if (facts->edited) {
        return HOME_SET_BY_HAND;
    }
    return !facts->held.count && string_equal(facts->reason, REASON_PAINTED_OVER)
               ? HOME_PAINTED_OVER
               : NO_HOME;
}

static void list_namesakes(Footing *footing) {
    const Ledger *ledger = footing->input->ledger;
    footing->next_one = arena_nones(footing->namesakes.arena, ledger_record_count(ledger));
    FOR_RECORDS (record, ledger) {
        if (home_claim(record) != NO_HOME) {
            uint32_t first =
                table_add(&footing->namesakes, slice_of(record->facts.name), record->index);
            if (first != record->index) {
                footing->next_one[record->index] = footing->next_one[first];
                footing->next_one[first] = record->index;
            }
        }
    }
}

// How far a location's pixels may lie from a town that it is named after.
static int64_t reach_of(const Record *record, int64_t descent) {
    return descent + 3 * floor_sqrt(record->facts.size);
}

// The land location nearby that is named after the town, or else one that was until it was painted
// over or joined. NULL if none is.
static const Record *find_home(Footing *footing, const GazetteerEntry *town, int64_t descent) {
    if (!footing->next_one) {
        list_namesakes(footing);
    }
    const Record *home = NULL;
    for (uint32_t at = table_get(&footing->namesakes, slice_of(town->name)); at != NONE;
         at = footing->next_one[at]) {
        const Record *record = ledger_record(footing->input->ledger, at);
        int64_t reach = reach_of(record, descent);
        if (canvas_distance2(footing->pieces->map.canvas, town->point, record->facts.center) <=
                reach * reach &&
            (!home || home_claim(record) > home_claim(home))) {
            home = record;
        }
    }
    return home;
}

// The nearest pixel of its outline that is still land, or `point` if none is.
static Point nearest_at_home(const Footing *footing, const Record *home, int64_t reach,
                             Point point) {
    const RunMap *owners = &footing->input->former->owners;
    Wanted wanted = {footing->pieces, KIND_LAND, .is_unpainted = true};
    Point best = point;
    int64_t least = INT64_MAX;
    int32_t bottom = (int32_t)MIN(point.y + reach + 1, owners->bottom);
    for (int32_t y = (int32_t)MAX(point.y - reach, owners->top); y < bottom; y++) {
        FOR_OVERLAPS(at, owners, &footing->pieces->map, y) {
            if (at.a->value != home->index || !is_wanted(&wanted, at.b->value)) {
                continue;
            }
            Point near = {MIN(MAX(point.x, at.x0), at.x1 - 1), y};
            int64_t distance2 = canvas_distance2(owners->canvas, point, near);
            best = distance2 < least ? near : best;
            least = MIN(distance2, least);
        }
    }
    return best;
}

// An important town stays with the location that has its name. If it went to whatever land is
// nearest now, moving a mountain's edge would rename a location some way off.
static Point leave_impassable(Footing *footing, const GazetteerEntry *town, Point point) {
    const Pieces *pieces = footing->pieces;
    Wanted land = {pieces, KIND_LAND, .is_large = true, .is_unpainted = true};
    if (move_to(land, MAINLAND_SNAP_PIXELS, &point) || !town->important) {
        return point;
    }
    int64_t descent = MAX(LEAST_DESCENT_PIXELS, pieces->map.canvas.width / WIDTHS_PER_DESCENT);
    Wanted own_land = land;
    own_land.area = piece_at(pieces, point)->area;
    Point nearest = point;
    bool has_land = move_to(own_land, descent, &nearest) || move_to(land, descent, &nearest);
    const Record *home = footing->input->former ? find_home(footing, town, descent) : NULL;
    if (!home) {
        return nearest;
    }
    int64_t reach = 2 * reach_of(home, descent);
    const Record *owner = has_land ? input_former_at(footing->input, nearest) : NULL;
    if (home_claim(home) == HOME_SET_BY_HAND) {
        // The edit may have given its pixel away, and no town renames what was set by hand.
        const Ledger *ledger = footing->input->ledger;
        home = owner && owner->facts.held.count
                   ? owner
                   : record_or_null(ledger, ledger_final_heir(ledger, home->index));
    }
    return !home || home == owner ? nearest : nearest_at_home(footing, home, reach, point);
}

Point footing_find(Footing *footing, const GazetteerEntry *entry, const Record *record) {
    const Pieces *pieces = footing->pieces;
    const Pin *pin = footing_pin(footing, entry);
    const Piece *under = piece_at(pieces, entry->point);
    if (pin && pin->has_kind) {
        return snap(pieces, pin->kind, entry->point);
    }
    if (!map_has_rules_2(footing->input->map)) {
        return snap(pieces, KIND_COUNT, entry->point);
    }
    // The gazetteer's keys are towns'. A pin goes ashore only to stay with its location.
    bool floats = record ? !kind_is_ground(record->facts.kind) : pin != NULL;
    if (floats && !kind_is_ground(under->kind) && under->is_large) {
        return entry->point;
    }
    Point point = snap(pieces, KIND_COUNT, entry->point);
    return must_leave(footing->input, entry, piece_at(pieces, point))
               ? leave_impassable(footing, entry, point)
               : point;
}
