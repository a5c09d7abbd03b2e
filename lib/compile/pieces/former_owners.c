// Whose ground a piece was. One walk along both maps finds where each piece lies in the former one,
// so that none has to search its rows.
#include "compile/pieces/steps.h"

void pieces_find_former_runs(Arena *arena, Arena *scratch, const RunMap *former,
                             const Pieces *pieces) {
    uint32_t *found = NEW_RAW(arena, uint32_t, pieces->map.runs.count);
    uint32_t *next = NEW_RAW(scratch, uint32_t, pieces->count);
    uint32_t *counts = NEW(scratch, uint32_t, pieces->count);
    for (uint32_t i = 0, total = 0; i < pieces->count; i++) {
        next[i] = total;
        pieces->items[i].former_runs = found + total;
        total += pieces->items[i].shape.runs.count;
    }
    // Both are full maps, so their rows end together.
    const Run *owners = former->runs.items;
    uint32_t at = 0;
    FOR_EACH (run, pieces->map.runs) {
        uint32_t first = at;
        while (owners[at].x1 < run->x1) {
            at++;
        }
        found[next[run->value]++] = first;
        counts[run->value] += at - first + 1;
        at += owners[at].x1 == run->x1;
    }
    for (uint32_t i = 0; i < pieces->count; i++) {
        pieces->items[i].former_count = counts[i];
    }
}

RunMap piece_former_owners(Arena *arena, const CompileInput *input, const Piece *piece) {
    enum { READ_AHEAD = 12 }; // each row lies in another part of memory
    const Run *owners = input->former->owners.runs.items;
    const RunMap shape = piece->shape;
    RunMap map = runmap_begin_like(arena, &shape, piece->former_count);
    for (uint32_t i = 0; i < MIN(READ_AHEAD, shape.runs.count); i++) {
        __builtin_prefetch(&owners[piece->former_runs[i]]);
    }
    for (int32_t y = shape.top; y < shape.bottom; y++, runmap_end_row(&map)) {
        for (uint32_t i = runmap_row(&shape, y), end = runmap_row(&shape, y + 1); i < end; i++) {
            __builtin_prefetch(
                &owners[piece->former_runs[MIN(i + READ_AHEAD, shape.runs.count - 1)]]);
            const Run *owner = &owners[piece->former_runs[i]];
            Run run = shape.runs.items[i];
            for (; owner->x1 < run.x1; run.x0 = owner++->x1) {
                map.runs.items[map.runs.count++] = (Run){run.x0, owner->x1, owner->value};
            }
            map.runs.items[map.runs.count++] = (Run){run.x0, run.x1, owner->value};
        }
    }
    return map;
}

ValuePairs piece_former_shares(Arena *arena, const CompileInput *input, const Piece *piece) {
    RunMap owners = piece_former_owners(arena, input, piece);
    ValuePair whole = {0, owners.runs.items->value, piece->pixels};
    FOR_EACH (run, owners.runs) {
        if (run->value != whole.b) {
            return runmap_pairs(arena, &piece->shape, &owners, NULL);
        }
    }
    return (ValuePairs){arena_copy(arena, &whole, 1, sizeof whole), 1, 1};
}
