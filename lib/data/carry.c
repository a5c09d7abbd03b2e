#include "data/carry.h"

#include "base/sort.h"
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
    const uint32_t *steps; // by revision
    Carried *carried;
    RowState *states;
    const uint32_t *settings_in_turn;
    uint32_t settings_made;
} Carrier;

DataValue carried_value(const Carried *carried, uint32_t column, uint32_t row) {
    if (carried->shared[column]) {
        return carried->shared[column][row];
    }
    const Setting *setting = carried_setting(carried, column, row);
    if (setting) {
        return setting->value;
    }
    uint32_t copied = carried->rows.items[row].copied;
    return copied == NONE ? (DataValue){0}
                          : carried->table->columns.items[column].cells.values[copied];
}

// Whether it was set for what a split had left of a place that then retired, all in one revision.
// The old value is then divided as if it had not been, and this one takes the place of the heir's
// part.
static bool is_heirs_part(const Carrier *carrier, const Setting *setting) {
    const Record *record = ledger_record(carrier->ledger, setting->record);
    return setting->moment == SET_BEFORE_RETIREMENTS && record_is_retired(record) &&
           carrier->steps[record->retired] == setting->step &&
           !due_passes_whole(carrier->ledger, record);
}

static uint32_t heir_among_takers(const Carrier *carrier, const DataMove *move) {
    const Record *heir = ledger_record(carrier->ledger, move->giver);
    while ((heir = record_or_null(carrier->ledger, heir->heir))) {
        for (uint32_t i = 0; i < move->takers.count; i++) {
            if (move->takers.items[i].record == heir->index) {
                return i;
            }
        }
    }
    return 0;
}

static void divide_value(const Carrier *carrier, const DataMove *move, const int64_t *weights,
                         uint32_t column) {
    const Carried *carried = carrier->carried;
    const Setting *setting = carried_setting(carried, column, carried->row_of[move->giver]);
    bool sets_heirs_part = setting && move->retires && setting->record == move->giver &&
                           is_heirs_part(carrier, setting);
    uint32_t heir = sets_heirs_part ? heir_among_takers(carrier, move) : NONE;
    DataValue *given = &carried->shared[column][carried->row_of[move->giver]];
    const int64_t *parts =
        amount_divide(carrier->scratch, given->number, weights, move->takers.count + 1);
    given->number = parts[0];
    for (uint32_t i = 0; i < move->takers.count; i++) {
        uint32_t row = carried->row_of[move->takers.items[i].record];
        DataValue part =
            i == heir ? setting->value : (DataValue){given->is_set, .number = parts[i + 1]};
        carried->shared[column][row].is_set |= part.is_set && weights[i + 1] > 0;
        carried->shared[column][row].number += part.number;
        if (setting && !carried->settings[column][row]) {
            carried->settings[column][row] = setting;
        }
    }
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
        if (carried->shared[column]) {
            divide_value(carrier, move, weights, column);
        }
    }
}

// A value that was set for the taker itself stays.
static void copy_settings(const Carried *carried, uint32_t giver, uint32_t taker) {
    for (uint32_t column = 0; column < carried->table->columns.count; column++) {
        const Setting **settings = carried->shared[column] ? NULL : carried->settings[column];
        const Setting *own = settings ? settings[carried->row_of[taker]] : NULL;
        if (settings && !(own && own->record == taker)) {
            settings[carried->row_of[taker]] = settings[carried->row_of[giver]];
        }
    }
}

// A new place copies from its origin. A heir keeps its own, if it had a row before this revision.
static bool copies(const Carrier *carrier, const DataMove *move, const CarriedRow *taker,
                   RowState state, const char *main_recipient) {
    const Record *giver = ledger_record(carrier->ledger, move->giver);
    if (!move->retires) {
        return string_equal(taker->record->facts.origin, giver->key);
    }
    return !state.has_copy && state.since == move->step && string_equal(taker->key, main_recipient);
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
    const char *main_recipient =
        move->retires ? due_main_recipient(carrier->ledger, giver->record) : NULL;
    FOR_EACH (part, move->takers) {
        uint32_t row = carried->row_of[part->record];
        CarriedRow *taker = &carried->rows.items[row];
        RowState *state = &carrier->states[row];
        state->since = state->since == NONE ? move->step : state->since;
        state->inherited |= move->retires;
        taker->near = taker->near == NONE ? giver->near : taker->near;
        if (taker->own == NONE &&
            (passes_whole || copies(carrier, move, taker, *state, main_recipient))) {
            state->has_copy = true;
            taker->copied = giver->copied;
            copy_settings(carried, move->giver, part->record);
            taker->near = giver->near;
            taker->own = passes_whole ? giver->own : NONE;
        }
    }
}

static const uint32_t *settings_in_turn(Arena *arena, const DataTable *table) {
    uint64_t *times = NEW_RAW(arena, uint64_t, table->settings.count);
    for (uint32_t i = 0; i < table->settings.count; i++) {
        times[i] = set_time(table->settings.items[i].step, table->settings.items[i].moment);
    }
    return sort_by_key(arena, times, table->settings.count);
}

static void make_settings_until(Carrier *carrier, uint64_t time) {
    const Carried *carried = carrier->carried;
    for (; carrier->settings_made < carried->table->settings.count; carrier->settings_made++) {
        const Setting *setting =
            &carried->table->settings.items[carrier->settings_in_turn[carrier->settings_made]];
        uint32_t row = carried->row_of[setting->record];
        if (set_time(setting->step, setting->moment) > time) {
            return;
        }
        if (row == NONE) {
            continue; // it clears a key that has nothing
        }
        carried->settings[setting->column][row] = setting;
        carrier->states[row].since = MIN(carrier->states[row].since, setting->step);
        if (carried->shared[setting->column] && !is_heirs_part(carrier, setting)) {
            carried->shared[setting->column][row] = setting->value;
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
    FOR_EACH (setting, table->settings) {
        if (!carried->settings[setting->column]) {
            carried->settings[setting->column] = NEW(arena, const Setting *, carried->rows.count);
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
                       .shared = NEW(arena, DataValue *, table->columns.count),
                       .settings = NEW(arena, const Setting **, table->columns.count)};
    Arena *scratch = arena_child(arena);
    bool *has_row = NEW(scratch, bool, count);
    FOR_EACH (column, table->columns) {
        carried.divides |= column_is_in_table(column) && column->source->is_shared;
    }
    list_rows(arena, &carried, ledger, has_row);
    Indexes given = {0};
    FOR_EACH (setting, table->settings) {
        if (setting->value.is_set) {
            PUSH(scratch, given, setting->record);
        }
    }
    Due due = due_find(scratch, ledger, has_row, given, carried.divides);
    add_rows(arena, &carried, ledger, due);
    Carrier carrier = {arena_child(scratch),
                       ledger,
                       revision_steps(scratch, ledger_history(ledger)),
                       &carried,
                       NEW(scratch, RowState, carried.rows.count),
                       .settings_in_turn = settings_in_turn(scratch, table)};
    for (uint32_t row = 0; row < carried.rows.count; row++) {
        bool is_old = row < table->rows.count;
        carrier.states[row] = (RowState){is_old ? 0 : NONE, .has_copy = is_old};
    }
    DataMoves moves = moves_plan(scratch, ledger, due, carried.divides);
    for (uint32_t i = 0; carried.rows.count && i < moves.count; i++) {
        const DataMove *move = &moves.items[i];
        make_settings_until(&carrier, set_time(move->step, move->retires ? SET_BEFORE_RETIREMENTS
                                                                         : SET_BEFORE_BIRTHS));
        make_move(&carrier, move);
        arena_reset(carrier.scratch);
    }
    make_settings_until(&carrier, UINT64_MAX);
    drop_empty_rows(&carrier);
    arena_destroy(scratch);
    return carried;
}
