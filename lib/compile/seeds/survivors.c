#include "compile/seeds/survivors.h"

// How far a center may step, in tenths of the square root of its location's size. It goes further
// to a piece that has no seed, which would otherwise need a new key.
enum { NEAR_STEP = 3, FAR_STEP = 6 };

typedef struct {
    Arena *arena;
    const Brief *brief;
    const Divisions *divisions;
    const Pieces *pieces;
    const Overrides *overrides;
    Plot *plots;
    Table taken;      // pixels that hold a center
    Table area_names; // of the solid pieces
    uint32_t *piece_of_record;
} Planter;

static bool take_pixel(Planter *planter, Point point) {
    uint32_t turn = planter->taken.count;
    return table_add_number(&planter->taken, point_number(point), turn) == turn;
}

static bool plant(Planter *planter, uint32_t index, uint32_t piece, Point center) {
    if (!take_pixel(planter, center)) {
        return false;
    }
    const Record *records = planter->brief->ledger->records.items;
    Point old_center = records[index].facts.center;
    PUSH(planter->arena, planter->plots[piece].seeds,
         (Seed){.center = center,
                .record = index,
                .origin = NONE,
                .name = records[index].facts.name,
                .stepped = !point_equal(center, old_center),
                .pinned = planter->overrides->pinned[index],
                .capital = point_equal(old_center, records[records[index].parent].facts.center),
                .redrawn = brief_redraws(planter->brief, index)});
    planter->piece_of_record[index] = piece;
    return true;
}

// The solid piece of the record's own kind that holds its center, or NONE.
static uint32_t piece_under(const Pieces *pieces, const Record *record) {
    const Piece *piece = piece_at(pieces, record->facts.center);
    return piece && piece->solid && !piece->painted && piece->kind == record->facts.kind
               ? (uint32_t)(piece - pieces->items)
               : NONE;
}

typedef struct {
    const Planter *planter;
    Kind kind;
    const char *area_name; // NULL if any area will do
    bool only_seedless;
} Step;

static bool may_step_to(const void *context, uint32_t index) {
    const Step *step = context;
    const Planter *planter = step->planter;
    const Piece *piece = &planter->pieces->items[index];
    return piece->solid && !piece->painted && piece->kind == step->kind &&
           !(step->only_seedless && planter->plots[index].seeds.count) &&
           (!step->area_name ||
            string_equal(step->area_name, planter->divisions->list.items[piece->area].name));
}

static void try_step(Planter *planter, uint32_t index, bool far) {
    const Ledger *ledger = planter->brief->ledger;
    const Facts *facts = &ledger_record(ledger, index)->facts;
    const char *name =
        ledger_record(ledger, ledger_ancestor(ledger, index, LEVEL_AREA))->facts.name;
    bool name_remains = name && table_get(&planter->area_names, slice_of(name)) != NONE;
    Step step = {planter, facts->kind, name_remains ? name : NULL, far};
    int64_t tenths = far ? FAR_STEP : NEAR_STEP;
    int64_t reach = MAX((floor_sqrt(facts->size * tenths * tenths) + 5) / 10, 1);
    const RunMap *map = &planter->pieces->map;
    Nearest nearest = runmap_nearest(map, facts->center, reach, may_step_to, &step);
    if (nearest.run != NONE) {
        plant(planter, index, map->runs.items[nearest.run].value, nearest.point);
    }
}

static void plant_annexes(Planter *planter) {
    const Ledger *ledger = planter->brief->ledger;
    for (uint32_t i = 0; i < ledger_record_count(ledger); i++) {
        uint32_t host = planter->overrides->joined_to[i];
        if (host == NONE) {
            continue;
        }
        const Record *record = ledger_record(ledger, i);
        uint32_t piece = piece_under(planter->pieces, record);
        if (piece != NONE && piece == planter->piece_of_record[host] &&
            take_pixel(planter, record->facts.center)) {
            PUSH(planter->arena, planter->plots[piece].annexes,
                 (Annex){record->facts.center, host});
        }
    }
}

static Table names_of_areas(Arena *arena, const Divisions *divisions, const Pieces *pieces) {
    Table names = {.arena = arena};
    for (uint32_t i = 0; i < pieces->count; i++) {
        const char *name = divisions->list.items[pieces->items[i].area].name;
        if (name && pieces->items[i].solid) {
            table_add(&names, slice_of(name), i);
        }
    }
    return names;
}

// A pin's pixel is its own, whoever had a center there. Returns how many pixels they took.
static uint32_t plant_pins(Planter *planter, Sights sights) {
    for (uint32_t i = 0; i < sights.count; i++) {
        const Sight *sight = &sights.items[i];
        Plot *plot = &planter->plots[sight->piece];
        PUSH(planter->arena, plot->sights, sight);
        if (sight->pin && sight->record == NONE) {
            take_pixel(planter, sight->point);
        } else if (sight->pin) {
            plant(planter, sight->record, sight->piece, sight->point);
            plot->seeds.items[plot->seeds.count - 1].sight = sight;
            plot->seeds.items[plot->seeds.count - 1].redrawn = false;
        }
    }
    return planter->taken.count;
}

static bool plant_at_center(Planter *planter, uint32_t index, uint32_t piece, uint32_t pins) {
    static const Point STEPS[] = {{0, 0},   {0, -1}, {-1, 0}, {1, 0}, {0, 1},
                                  {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    Point center = ledger_record(planter->brief->ledger, index)->facts.center;
    bool yields_to_pin = pins && table_get_number(&planter->taken, point_number(center)) < pins;
    for (size_t i = 0; i < (yields_to_pin ? COUNT_OF(STEPS) : 1); i++) {
        Point point = {center.x + STEPS[i].x, center.y + STEPS[i].y};
        if ((i == 0 || runmap_at(&planter->pieces->map, point) == piece) &&
            plant(planter, index, piece, point)) {
            return true;
        }
    }
    return false;
}

static Fate fate_of_displaced(const Pieces *pieces, const Record *record) {
    const Piece *piece = piece_at(pieces, record->facts.center);
    if (!piece) {
        return FATE_CROPPED;
    }
    bool merged = piece->painted ? kinds_alike(piece->kind, record->facts.kind)
                                 : piece_under(pieces, record) != NONE;
    return merged ? FATE_MERGED : FATE_PAINTED_OVER;
}

void survivors_plant(Arena *arena, const Brief *brief, const Divisions *divisions,
                     const Pieces *pieces, const Settlers *settlers, Plot *plots, Fate *fates) {
    const Ledger *ledger = brief->ledger;
    const Overrides *overrides = settlers->overrides;
    Planter planter = {
        arena,
        brief,
        divisions,
        pieces,
        overrides,
        plots,
        .taken = {.arena = arena},
        .area_names = names_of_areas(arena, divisions, pieces),
        .piece_of_record = arena_nones(arena, ledger_record_count(ledger)),
    };
    uint32_t pins = plant_pins(&planter, settlers->sights);
    Indexes displaced = {0};
    for (uint32_t i = 0; i < ledger_record_count(ledger); i++) {
        const Record *record = ledger_record(ledger, i);
        if (record->level != LEVEL_LOCATION || !record_is_live(record) ||
            settlers->roster->row_of[i] != NONE || planter.piece_of_record[i] != NONE ||
            fates[i] == FATE_RENAMED) {
            continue;
        }
        uint32_t piece = piece_under(pieces, record);
        if (overrides->joined_to[i] != NONE) {
            fates[i] = FATE_JOINED;
        } else if (piece == NONE || !plant_at_center(&planter, i, piece, pins)) {
            fates[i] = fate_of_displaced(pieces, record);
            PUSH(arena, displaced, i);
        }
    }
    for (int far = 0; far <= 1; far++) {
        for (uint32_t i = 0; i < displaced.count; i++) {
            if (planter.piece_of_record[displaced.items[i]] == NONE) {
                try_step(&planter, displaced.items[i], far);
            }
        }
    }
    plant_annexes(&planter);
    for (uint32_t i = 0; i < ledger_record_count(ledger); i++) {
        if (planter.piece_of_record[i] != NONE) {
            fates[i] = brief_redraws(brief, i) ? FATE_REDRAWN : FATE_THINNED;
        }
    }
}
