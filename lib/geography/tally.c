#include "geography/tally.h"

BandTally tally_begin(Arena *arena, const Atlas *atlas, RowBand band) {
    return (BandTally){atlas->owners.runs.items + band.first_run,
                       arena_nones(arena, atlas->counts[LEVEL_LOCATION]),
                       .indexes = {.arena = arena}};
}

uint32_t tally_find(BandTally *tally, const Run *run, uint32_t what) {
    uint32_t index =
        table_add_number(&tally->indexes, (uint64_t)run->value << 32 | what, tally->rows.count);
    if (index == tally->rows.count) {
        PUSH(tally->indexes.arena, tally->rows, (TallyRow){(uint32_t)(run - tally->runs), what, 0});
    }
    return index;
}

const TallyRows *tally_finish(Arena *arena, const BandTally *tally) {
    TallyRows rows = tally->rows;
    MOVE_TO(arena, rows);
    return arena_copy(arena, &rows, 1, sizeof rows);
}
