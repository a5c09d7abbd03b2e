#include "compile/seeds/kept_seeds.h"

#include "compile/lagoons/lagoons.h"

// How far a center may step, in tenths of its location's width. The near step stays well inside the
// old outline. The far one may leave it, but only for a piece that would otherwise need a new key.
enum { NEAR_STEP = 3, FAR_STEP = 6 };

typedef struct {
    Arena *arena;
    const CompileInput *input;
    const Pieces *pieces;
    const Overrides *overrides;
    const KeptLocation *kept; // by record, or NULL
    SeededPiece *seeded;
    Table taken;            // pixels that hold a center
    Table area_names;       // of the pieces that get locations
    const Piece **piece_of; // by record: where it was planted
} SeedPlacer;

// It has its name, its parent or its key by hand.
static bool was_edited(const Ledger *ledger, const Record *record) {
    return record->facts.title || record->facts.under || record_has_key_by_rekey(ledger, record);
}

static Seed *add_seed(SeedPlacer *placer, const Record *record, const Piece *piece, Point center) {
    SeededPiece *seeded = &placer->seeded[piece->index];
    const Record *province = record_parent(placer->input->ledger, record);
    PUSH(placer->arena, seeded->seeds,
         (Seed){center, record, .stepped = !point_equal(center, record->facts.center),
                .must_stay = placer->overrides->must_stay[record->index] ||
                             was_edited(placer->input->ledger, record),
                .is_province_center = point_equal(record->facts.center, province->facts.center),
                .redrawn = input_redraws(placer->input, record)});
    placer->piece_of[record->index] = piece;
    Seed *seed = &seeded->seeds.items[seeded->seeds.count - 1];
    if (placer->kept && placer->kept[record->index].part) {
        seed->kept_pixels = placer->kept[record->index].part->pixels;
        seed->part = placer->kept[record->index].part;
        seed->spare = placer->kept[record->index].spare;
    }
    return seed;
}

// NULL if the pixel is taken.
static Seed *plant(SeedPlacer *placer, const Record *record, const Piece *piece, Point center) {
    return take_pixel(&placer->taken, center) ? add_seed(placer, record, piece, center) : NULL;
}

static bool takes_seeds(const SeedPlacer *placer, const Piece *piece, Kind kind) {
    return !placer->seeded[piece->index].is_sliver && !piece->painted && piece->kind == kind;
}

// The piece that holds the record's center, if it may stay there. Else NULL.
static const Piece *piece_under(const SeedPlacer *placer, const Record *record) {
    const Piece *piece = piece_at(placer->pieces, record->facts.center);
    return piece && takes_seeds(placer, piece, lagoon_kind(placer->input, record)) ? piece : NULL;
}

typedef struct {
    const SeedPlacer *placer;
    Kind kind;
    const char *area_name; // NULL if any area will do
    bool only_seedless;
    int64_t size; // of the location
} StepSearch;

static bool may_step_to(const void *context, uint32_t index) {
    const StepSearch *search = context;
    const SeededPiece *seeded = &search->placer->seeded[index];
    return takes_seeds(search->placer, seeded->piece, search->kind) &&
           !(search->only_seedless && seeded->seeds.count) &&
           (!search->area_name || string_equal(search->area_name, seeded->piece->area->name));
}

static void try_step(SeedPlacer *placer, const Record *record, bool far) {
    const Facts *facts = &record->facts;
    const char *name = record_ancestor(placer->input->ledger, record, LEVEL_AREA)->facts.name;
    bool name_remains = name && table_get(&placer->area_names, slice_of(name)) != NONE;
    // A crop, or a speck that is painted on its center, is no sign that all its ground has gone.
    const Piece *under = piece_at(placer->pieces, facts->center);
    bool is_speck =
        under && under->painted && facts->match != MATCH_PAINT && 2 * under->pixels < facts->size;
    bool only_seedless = far && under && !is_speck;
    StepSearch search = {placer, facts->kind, name_remains ? name : NULL, only_seedless,
                         facts->size};
    int64_t tenths = far ? FAR_STEP : NEAR_STEP;
    int64_t reach = MAX((floor_sqrt(facts->size * tenths * tenths) + 5) / 10, 1);
    const Pieces *pieces = placer->pieces;
    Nearest nearest = runmap_nearest(&pieces->map, facts->center, reach, may_step_to, &search);
    if (nearest.run != NONE) {
        plant(placer, record, piece_at(pieces, nearest.point), nearest.point);
    }
}

static void plant_joined_centers(SeedPlacer *placer) {
    FOR_RECORDS (record, placer->input->ledger) {
        const Record *host = placer->overrides->joined_to[record->index];
        const Piece *piece = host ? piece_under(placer, record) : NULL;
        if (piece && piece == placer->piece_of[host->index] &&
            take_pixel(&placer->taken, record->facts.center)) {
            PUSH(placer->arena, placer->seeded[piece->index].joined,
                 (JoinedCenter){record->facts.center, host});
        }
    }
}

// A pin's pixel is its own, whoever had a center there. Returns how many pixels they took.
static uint32_t plant_pins(SeedPlacer *placer, FixedSeeds fixed) {
    FOR_EACH (entry, fixed.gazetteer->entries) {
        PUSH(placer->arena, placer->seeded[entry->piece->index].entries, entry);
        if (entry->pin && (!entry->record || fixed.held->holds[entry->record->index])) {
            take_pixel(&placer->taken, entry->point);
        } else if (entry->pin) {
            Seed *seed = plant(placer, entry->record, entry->piece, entry->point);
            seed->entry = entry;
            seed->redrawn = false;
        }
    }
    return placer->taken.count;
}

// Or beside it, if a pin has taken that pixel.
static bool plant_at_center(SeedPlacer *placer, const Record *record, uint32_t pins) {
    static const Point STEPS[] = {{0, 0},   {0, -1}, {-1, 0}, {1, 0}, {0, 1},
                                  {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    const Piece *piece = piece_under(placer, record);
    Point center = record->facts.center;
    bool yields_to_pin = pins && table_get_number(&placer->taken, point_number(center)) < pins;
    for (size_t i = 0; piece && i < (yields_to_pin ? COUNT_OF(STEPS) : 1); i++) {
        Point point = {center.x + STEPS[i].x, center.y + STEPS[i].y};
        if ((i == 0 || piece_at(placer->pieces, point) == piece) &&
            plant(placer, record, piece, point)) {
            return true;
        }
    }
    return false;
}

static bool is_large_enough(const void *context, uint32_t index) {
    const StepSearch *search = context;
    return may_step_to(context, index) &&
           2 * search->placer->pieces->items[index].pixels >= search->size;
}

// Without an outline: a speck of another area on its center, or one that a line closes off, gets no
// key while a large piece of its own area lies around that.
static bool plant_beside_speck(SeedPlacer *placer, const Record *record) {
    const Facts *facts = &record->facts;
    const Piece *under = piece_under(placer, record);
    if (placer->kept || !under || 4 * under->pixels >= facts->size) {
        return false;
    }
    const char *name = record_ancestor(placer->input->ledger, record, LEVEL_AREA)->facts.name;
    StepSearch search = {placer, facts->kind, name, .size = facts->size};
    Nearest nearest = runmap_nearest(&placer->pieces->map, facts->center,
                                     floor_sqrt(under->pixels) + 1, is_large_enough, &search);
    return (under->on_line || !string_equal(name, under->area->name)) && nearest.run != NONE &&
           plant(placer, record, piece_at(placer->pieces, nearest.point), nearest.point);
}

// False if it is left to take a step, which is only for one whose outline tells nothing.
static bool plant_in_place(SeedPlacer *placer, const Record *record, uint32_t pins) {
    const KeptLocation *kept = placer->kept ? &placer->kept[record->index] : NULL;
    if (kept && kept->part) {
        add_seed(placer, record, kept->piece, record->facts.center)->lost_center =
            !kept->part->holds_center;
        return true;
    }
    bool is_cropped =
        kept && record->facts.outline.text.size && !piece_at(placer->pieces, record->facts.center);
    return (kept && kept->yields) || is_cropped || plant_beside_speck(placer, record) ||
           plant_at_center(placer, record, pins) || input_knows_outline(placer->input, record);
}

void kept_seeds_plant(Arena *arena, const CompileInput *input, const Pieces *pieces,
                      FixedSeeds fixed, KeptGround kept, SeededPiece *seeded) {
    uint32_t records = ledger_record_count(input->ledger);
    SeedPlacer placer = {arena,
                         input,
                         pieces,
                         fixed.overrides,
                         kept.locations,
                         seeded,
                         {.arena = arena},
                         {.arena = arena},
                         NEW(arena, const Piece *, records)};
    uint32_t pins = plant_pins(&placer, fixed);
    VEC(const Record *) displaced = {0};
    FOR_RECORDS (record, input->ledger) {
        bool is_settled =
            placer.piece_of[record->index] || fixed_seeds_settle(fixed, record->index);
        if (record_is_live_location(record) && !is_settled &&
            !plant_in_place(&placer, record, pins)) {
            PUSH(arena, displaced, record);
        }
    }
    for (uint32_t i = 0; displaced.count && i < pieces->count; i++) {
        if (pieces->items[i].area->name && !seeded[i].is_sliver) {
            table_add(&placer.area_names, slice_of(pieces->items[i].area->name), i);
        }
    }
    for (int far = 0; far <= 1; far++) {
        for (uint32_t i = 0; i < displaced.count; i++) {
            if (!placer.piece_of[displaced.items[i]->index]) {
                try_step(&placer, displaced.items[i], far);
            }
        }
    }
    plant_joined_centers(&placer);
}
