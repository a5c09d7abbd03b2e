#include "data/carry.h"

#include "data/amounts.h"
#include "data/moves.h"

// How far a row has come.
typedef struct {
    uint32_t since; // the step in which it was first given something, or NONE
    bool has_copy;  // its values to copy are settled, though they may be none
    bool inherited; // something from a retired key
} RowState;

typedef struct {
    Arena *scratch; // emptied after each move
    const Ledger *ledger;
    Carried *carried;
    RowState *states;
} Carrier;

DataValue carried_value(const Carried *carried, uint32_t column, uint32_t row) {
    if (carried->shared[column]) {
        return carried->shared[column][row];
    }
    uint32_t copied = carried->rows.items[row].copied;
    return copied == NONE ? (DataValue){0}
                          : carried->table->columns.items[column].cells.values[copied];
}

static void divide_values(const Carrier *carrier, const DataMove *move) {
    const Carried *carried = carrier->carried;
    uint32_t count = move->takers.count;
    int64_t *weights = NEW_RAW(carrier->scratch, int64_t, count + 1);
    weights[0] = move->kept;
    for (uint32_t i = 0; i < count; i++) {
        weights[i + 1] = move->takers.items[i].weight;
    }
    for (uint32_t column = 0; column < carried->table->columns.count; column++) {
        DataValue *values = carried->shared[column];
        DataValue *given = values ? &values[carried->row_of[move->giver]] : NULL;
        if (!given || !given->is_set) {
            continue;
        }
        const int64_t *parts = amount_divide(carrier->scratch, given->number, weights, count + 1);
        given->number = parts[0];
        for (uint32_t i = 0; i < count; i++) {
            DataValue *taken = &values[carried->row_of[move->takers.items[i].record]];
            taken->is_set |= weights[i + 1] > 0;
            taken->number += parts[i + 1];
        }
    }
}

// A new place copies from its origin. A heir keeps its own, if it had a row before this revision.
static bool copies(const Carrier *carrier, const DataMove *move, const CarriedRow *taker,
                   RowState state) {
    const Record *giver = ledger_record(carrier->ledger, move->giver);
    if (!move->retires) {
        return string_equal(taker->record->facts.origin, giver->key);
    }
    return !state.has_copy && state.since == move->step &&
           string_equal(taker->key, due_main_recipient(carrier->ledger, giver));
}

static void make_move(const Carrier *carrier, const DataMove *move) {
    const Carried *carried = carrier->carried;
    CarriedRow *giver = &carried->rows.items[carried->row_of[move->giver]];
    giver->stands &= !move->retires;
    if (carrier->states[carried->row_of[move->giver]].since == NONE) {
        return; // it gets its row only later
    }
    divide_values(carrier, move);
    bool passes_whole = move->retires && due_passes_whole(carrier->ledger, giver->record);
    FOR_EACH (part, move->takers) {
        uint32_t row = carried->row_of[part->record];
        CarriedRow *taker = &carried->rows.items[row];
        RowState *state = &carrier->states[row];
        state->since = state->since == NONE ? move->step : state->since;
        state->inherited |= move->retires;
        taker->near = taker->near == NONE ? giver->near : taker->near;
        if (taker->own == NONE && (passes_whole || copies(carrier, move, taker, *state))) {
            state->has_copy = true;
            taker->copied = giver->copied;
            taker->near = giver->near;
            taker->own = passes_whole ? giver->own : NONE;
        }
    }
}

static void list_rows(Arena *arena, Carried *carried, const Ledger *ledger, bool *has_row) {
    const DataTable *table = carried->table;
    for (uint32_t i = 0; i < table->rows.count; i++) {
        const char *key = table->rows.items[i].key;
        const Record *record = record_find(ledger, table->source->level, key);
        PUSH(arena, carried->rows, (CarriedRow){key, record, true, false, i, i, i});
        if (record) {
            carried->row_of[record->index] = i;
            has_row[record->index] = true;
        }
    }
}

static void add_rows(Arena *arena, Carried *carried, const Ledger *ledger, Due due) {
    const DataTable *table = carried->table;
    FOR_RECORDS (record, ledger) {
        if (due.holds[record->index] && carried->row_of[record->index] == NONE) {
            bool is_missing = due.takes[record->index] && record_is_live(record);
            carried->row_of[record->index] = carried->rows.count;
            PUSH(arena, carried->rows,
                 (CarriedRow){record->key, record, true, is_missing, NONE, NONE, NONE});
        }
    }
    for (uint32_t i = 0; i < table->columns.count; i++) {
        const TableColumn *column = &table->columns.items[i];
        if (column_is_in_table(column) && column->source->is_shared) {
            carried->shared[i] = NEW(arena, DataValue, carried->rows.count);
            memcpy(carried->shared[i], column->cells.values, table->rows.count * sizeof(DataValue));
        }
    }
}

// A key that came and went with no heir gets a row only if something would be lost without it.
static void drop_empty_rows(const Carrier *carrier) {
    const Carried *carried = carrier->carried;
    for (uint32_t row = carried->table->rows.count; row < carried->rows.count; row++) {
        bool is_needed =
            !record_is_retired(carried->rows.items[row].record) || carrier->states[row].inherited;
        for (uint32_t column = 0; column < carried->table->columns.count; column++) {
            is_needed |= carried->shared[column] && carried->shared[column][row].number;
        }
        carried->rows.items[row].stands &= is_needed;
    }
}

Carried carry_table(Arena *arena, const DataTable *table, const Ledger *ledger) {
    uint32_t count = ledger_record_count(ledger);
    Carried carried = {table, .row_of = arena_nones(arena, count),
                       .shared = NEW(arena, DataValue *, table->columns.count)};
    Arena *scratch = arena_child(arena);
    bool *has_row = NEW(scratch, bool, count);
    FOR_EACH (column, table->columns) {
        carried.divides |= column_is_in_table(column) && column->source->is_shared;
    }
    list_rows(arena, &carried, ledger, has_row);
    Due due = due_find(scratch, ledger, has_row, carried.divides);
    add_rows(arena, &carried, ledger, due);
    Carrier carrier = {arena_child(scratch), ledger, &carried,
                       NEW(scratch, RowState, carried.rows.count)};
    for (uint32_t row = 0; row < carried.rows.count; row++) {
        bool is_old = row < table->rows.count;
        carrier.states[row] = (RowState){is_old ? 0 : NONE, .has_copy = is_old};
    }
    DataMoves moves = moves_plan(scratch, ledger, due, carried.divides);
    for (uint32_t i = 0; carried.rows.count && i < moves.count; i++) {
        make_move(&carrier, &moves.items[i]);
        arena_reset(carrier.scratch);
    }
    drop_empty_rows(&carrier);
    arena_destroy(scratch);
    return carried;
}
