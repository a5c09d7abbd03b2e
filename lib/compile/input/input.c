#include "compile/input/input.h"

// Whether the record lies in a group below `level` that was named by hand. To redraw its members
// with their neighbors would move its border.
static bool is_in_titled_group(const Ledger *ledger, const Record *record, Level level) {
    const Record *group = record_parent(ledger, record);
    return group && group->level < level &&
           ((group->facts.title && group->facts.match == MATCH_CENTER) ||
            is_in_titled_group(ledger, group, level));
}

bool input_redraws(const CompileInput *input, const Record *record) {
    FOR_VALUES (part, input->redraw) {
        if (record->facts.match == MATCH_CENTER &&
            (!facts_own_name(&record->facts) || part == record) &&
            (record->level < part->level || part->level == LEVEL_LOCATION) &&
            record_ancestor(input->ledger, record, part->level) == part &&
            !is_in_titled_group(input->ledger, record, part->level)) {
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
