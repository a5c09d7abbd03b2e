#include "compile/input/input.h"

bool input_redraws(const CompileInput *input, const Record *record) {
    FOR_VALUES (part, input->redraw) {
        if (record->facts.match == MATCH_CENTER &&
            (!facts_own_name(&record->facts) || part == record) &&
            (record->level < part->level || part->level == LEVEL_LOCATION) &&
            record_ancestor(input->ledger, record, part->level) == part) {
            return true;
        }
    }
    return false;
}

Grid grid_of_live_locations(Arena *arena, const Ledger *ledger) {
    Grid grid = grid_of_canvas(arena, ledger_frame(ledger)->canvas, ledger_record_count(ledger));
    FOR_RECORDS (record, ledger) {
        if (record_is_live_location(record)) {
            grid_add(&grid, record->facts.center, record->index);
        }
    }
    return grid;
}
