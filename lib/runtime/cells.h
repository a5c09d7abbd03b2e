// How a state is laid out. Cells are hashed and saved as they lie in memory, which is the same
// everywhere: they have no padding, and no pack opens on a big-endian processor.
#pragma once

#include "mapc/runtime/state.h"

typedef struct {
    uint32_t rows;
    size_t generations;   // the offset of a pool's; a generation is odd while its entity lives
    uint32_t lowest_free; // no slot below is free
} TableLayout;

struct MapcState {
    const MapcPack *pack;
    const MapcSchema *schema;
    uint64_t tick;
    TableLayout *tables;
    size_t *columns;         // offsets
    int64_t *leftovers;      // of each column, from loading
    MapcLabel dropped;       // likewise
    uint8_t *now, *previous; // one block each, so that a tick takes one copy and one hash
    size_t size;
};

// Goes back to before mapc_state_begin_tick(), but the present stays the previous too.
void mapc__state_undo_tick(MapcState *state);

// 0 for an unknown type.
static inline size_t cell_size(uint32_t cell) {
    static const size_t sizes[] = {
        [MAPC_CELL_U8] = sizeof(uint8_t),        [MAPC_CELL_I32] = sizeof(int32_t),
        [MAPC_CELL_I64] = sizeof(int64_t),       [MAPC_CELL_LABEL] = sizeof(MapcLabel),
        [MAPC_CELL_ENTITY] = sizeof(MapcEntity), [MAPC_CELL_LOCATION] = sizeof(MapcPlace),
    };
    return cell < sizeof sizes / sizeof *sizes ? sizes[cell] : 0;
}

static inline bool is_all_zero(const uint8_t *bytes, size_t size) {
    while (size && !bytes[size - 1]) {
        size--;
    }
    return size == 0;
}

static inline uint32_t *pool_generations(const MapcState *state, uint8_t *block, uint32_t table) {
    return (uint32_t *)(block + state->tables[table].generations);
}
