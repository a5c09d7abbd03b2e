#include "compile/pieces/roll.h"

#include "base/grid.h"
#include "model/adjacency.h"

// A new color that was split from a place has left that place smaller.
static uint32_t shrunken_neighbor(const Roll *roll, Adjacency touching, uint32_t row) {
    uint32_t best = NONE;
    int64_t most_lost = roll->pixels[row] / 4;
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        FOR_LINKS (link, touching, paint_value(row, kind)) {
            uint32_t record = roll->roster.record_of[paint_row(link->to)];
            int64_t lost = record == NONE ? 0
                                          : ledger_record(roll->ledger, record)->facts.size -
                                                roll->pixels[paint_row(link->to)];
            if (lost > most_lost || (lost == most_lost && best != NONE && record < best)) {
                best = record;
                most_lost = lost;
            }
        }
    }
    return best;
}

static Grid grid_of_locations(const Roll *roll) {
    const Ledger *ledger = roll->ledger;
    Grid grid =
        grid_of_canvas(roll->arena, ledger_frame(ledger)->canvas, ledger_record_count(ledger));
    for (uint32_t i = 0; i < ledger_record_count(ledger); i++) {
        const Record *record = ledger_record(ledger, i);
        if (record->level == LEVEL_LOCATION && record_is_live(record)) {
            grid_add(&grid, record->facts.center, i);
        }
    }
    return grid;
}

// For each row, the record that it takes after: its own, its origin or the nearest. Else NONE.
static uint32_t *find_models(Roll *roll) {
    uint32_t *model_of =
        arena_copy(roll->arena, roll->roster.record_of, roll->count, sizeof(uint32_t));
    Adjacency touching = {0};
    Grid grid = {0};
    for (uint32_t row = 0; ledger_record_count(roll->ledger) && row < roll->count; row++) {
        if (!roll_is_open(roll, row)) {
            continue;
        }
        if (!touching.first) {
            touching = adjacency_of_map(roll->arena, &roll->roster.surface.paint,
                                        roll->count * KIND_COUNT);
            grid = grid_of_locations(roll);
        }
        uint32_t *origin = &roll->roster.origin_of[row];
        *origin = *origin == NONE ? shrunken_neighbor(roll, touching, row) : *origin;
        model_of[row] = *origin != NONE
                            ? *origin
                            : grid_nearest(&grid, roll->corners[row], INT64_MAX, NULL, NULL);
    }
    return model_of;
}

// For each province and area, a listed row that lay in it. They all have the same parents.
static uint32_t *find_listed_members(const Roll *roll) {
    uint32_t *member_of = arena_nones(roll->arena, ledger_record_count(roll->ledger));
    for (uint32_t record = 0; record < ledger_record_count(roll->ledger); record++) {
        uint32_t row = roll->roster.row_of[record];
        for (Level level = LEVEL_PROVINCE;
             row != NONE && !roll->rows[row].unlisted && level <= LEVEL_AREA; level++) {
            uint32_t *member = &member_of[ledger_ancestor(roll->ledger, record, level)];
            *member = *member == NONE ? row : *member;
        }
    }
    return member_of;
}

static void take_after(const Roll *roll, const uint32_t *member_of, uint32_t model,
                       SourceRow *row) {
    row->kind = ledger_record(roll->ledger, model)->facts.kind;
    for (Level from = LEVEL_PROVINCE; from <= LEVEL_AREA; from++) {
        uint32_t member = member_of[ledger_ancestor(roll->ledger, model, from)];
        if (member != NONE) {
            for (Level level = from; level < LEVEL_COUNT; level++) {
                row->name[level] = roll->rows[member].name[level];
                row->key[level] = roll->rows[member].key[level];
            }
            return;
        }
    }
}

void roll_fill_in(Roll *roll) {
    const uint32_t *model_of = find_models(roll);
    const uint32_t *member_of = find_listed_members(roll);
    for (uint32_t i = 0; i < roll->count; i++) {
        uint32_t *origin = &roll->roster.origin_of[i];
        if (roll->rows[i].unlisted && model_of[i] != NONE) {
            take_after(roll, member_of, model_of[i], &roll->rows[i]);
        }
        if (*origin != NONE &&
            (roll->roster.record_of[i] != NONE ||
             !kinds_alike(roll->rows[i].kind, ledger_record(roll->ledger, *origin)->facts.kind))) {
            *origin = NONE;
        }
    }
}
