#include "carry.h"

#include "cells.h"

#include <stdlib.h>
#include <string.h>

static int compare_keys(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

// A location's own row comes first, then its origin's, then that of the first that it is heir to.
static void choose_sources(Carry *carry, const char *const *keys, const char *const *known_as) {
    const MapcPack *pack = carry->pack;
    uint32_t live_count = mapc_count(pack, MAPC_LOCATION);
    for (uint32_t i = 0; i < live_count; i++) {
        const char *const *found = known_as[i] ? bsearch(&known_as[i], keys, carry->saved_count,
                                                         sizeof *keys, compare_keys)
                                               : NULL;
        carry->sources[i] = found ? (uint32_t)(found - keys) : MAPC_NO_INDEX;
    }
    for (uint32_t row = 0; row < carry->saved_count; row++) {
        bool live = carry->fates[row].status == MAPC_KEY_LIVE;
        uint32_t index = mapc_index(pack, carry->fates[row].place);
        carry->report.retired += !live;
        if (index != MAPC_NO_INDEX && (live || carry->sources[index] == MAPC_NO_INDEX)) {
            carry->sources[index] = row;
        }
    }
    carry->report.added = live_count - (carry->saved_count - carry->report.retired);
}

bool mapc__carry_begin(Carry *carry, const MapcPack *pack, uint64_t revision,
                       const char *const *keys, uint32_t count) {
    size_t live_count = mapc_count(pack, MAPC_LOCATION);
    *carry = (Carry){.pack = pack,
                     .saved_count = count,
                     .fates = calloc((size_t)count + 1, sizeof(MapcSavedKey)),
                     .sources = calloc(live_count + 1, sizeof(uint32_t))};
    const char **known_as = calloc(live_count + 1, sizeof *known_as);
    bool ready = carry->fates && carry->sources && known_as &&
                 mapc_resolve_all(pack, MAPC_LOCATION, keys, count, carry->fates, NULL) &&
                 mapc_keys_at(pack, MAPC_LOCATION, revision, known_as, NULL);
    if (ready) {
        choose_sources(carry, keys, known_as);
    }
    free(known_as);
    return ready;
}

void mapc__carry_end(Carry *carry) {
    free(carry->fates);
    free(carry->sources);
}

static int64_t add_within(int64_t a, int64_t b, int64_t least, int64_t most) {
    if (b > 0) {
        return a > most - b ? most : a + b;
    }
    return a < least - b ? least : a + b;
}

static void add_to_cell(MapcCell type, uint8_t *cells, uint32_t index, const uint8_t *saved) {
    if (type == MAPC_CELL_U8) {
        cells[index] = (uint8_t)add_within(cells[index], *saved, 0, UINT8_MAX);
    } else if (type == MAPC_CELL_I32) {
        int32_t more;
        memcpy(&more, saved, sizeof more);
        int32_t *cell = (int32_t *)cells + index;
        *cell = (int32_t)add_within(*cell, more, INT32_MIN, INT32_MAX);
    } else {
        int64_t more;
        memcpy(&more, saved, sizeof more);
        int64_t *cell = (int64_t *)cells + index;
        *cell = add_within(*cell, more, INT64_MIN, INT64_MAX);
    }
}

void mapc__carry_column(const Carry *carry, const MapcColumn *column, const uint8_t *saved,
                        uint8_t *cells) {
    size_t size = cell_size(column->cell);
    if (column->carry == MAPC_CARRY_ADD) {
        for (uint32_t row = 0; row < carry->saved_count; row++) {
            uint32_t index = mapc_index(carry->pack, carry->fates[row].place);
            if (index != MAPC_NO_INDEX) {
                add_to_cell(column->cell, cells, index, saved + row * size);
            }
        }
        return;
    }
    for (uint32_t i = 0, count = mapc_count(carry->pack, MAPC_LOCATION); i < count; i++) {
        if (carry->sources[i] != MAPC_NO_INDEX) {
            memcpy(cells + i * size, saved + carry->sources[i] * size, size);
        }
    }
}

bool mapc__carry_places(Carry *carry, MapcPlace *cells, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (cells[i].handle > carry->saved_count) {
            return false;
        }
        if (cells[i].handle) {
            MapcSavedKey fate = carry->fates[cells[i].handle - 1];
            cells[i] = fate.place;
            carry->report.moved += fate.place.handle && fate.status != MAPC_KEY_LIVE;
            carry->report.stranded += !fate.place.handle;
        }
    }
    return true;
}
