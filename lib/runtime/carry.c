#include "carry.h"

#include "cells.h"
#include "clamp.h"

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

static bool divides_any(const MapcSchema *schema) {
    bool any = false;
    for (uint32_t i = 0; i < schema->column_count; i++) {
        any |= schema->columns[i].carry == MAPC_CARRY_SHARE;
    }
    return any;
}

bool mapc__carry_begin(Carry *carry, const MapcState *state, uint64_t revision,
                       const char *const *keys, uint32_t count) {
    const MapcPack *pack = state->pack;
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
    if (ready && divides_any(state->schema)) {
        carry->divider = mapc_divider_create(pack, MAPC_LOCATION, revision, keys, count, NULL);
        carry->amounts = calloc(count + live_count + 1, sizeof *carry->amounts);
        ready = carry->divider && carry->amounts;
    }
    return ready;
}

void mapc__carry_end(Carry *carry) {
    free(carry->fates);
    free(carry->sources);
    free(carry->amounts);
    mapc_divider_destroy(carry->divider);
}

static int64_t add_within_range(int64_t a, int64_t b) {
    if (b > 0) {
        return a > INT64_MAX - b ? INT64_MAX : a + b;
    }
    return a < INT64_MIN - b ? INT64_MIN : a + b;
}

static int64_t get_number(MapcCell type, const uint8_t *cells, uint32_t index) {
    const uint8_t *cell = cells + index * cell_size(type);
    if (type == MAPC_CELL_I32) {
        int32_t number;
        memcpy(&number, cell, sizeof number);
        return number;
    }
    if (type == MAPC_CELL_I64) {
        int64_t number;
        memcpy(&number, cell, sizeof number);
        return number;
    }
    return *cell;
}

// Stores as much of it as the type holds.
static void set_number(MapcCell type, uint8_t *cells, uint32_t index, int64_t number) {
    if (type == MAPC_CELL_U8) {
        cells[index] = (uint8_t)clamp(number, 0, UINT8_MAX);
    } else if (type == MAPC_CELL_I32) {
        ((int32_t *)cells)[index] = (int32_t)clamp(number, INT32_MIN, INT32_MAX);
    } else {
        ((int64_t *)cells)[index] = number;
    }
}

static void add_to_heirs(const Carry *carry, MapcCell type, const uint8_t *saved, uint8_t *cells) {
    for (uint32_t row = 0; row < carry->saved_count; row++) {
        uint32_t index = mapc_index(carry->pack, carry->fates[row].place);
        if (index != MAPC_NO_INDEX) {
            set_number(
                type, cells, index,
                add_within_range(get_number(type, cells, index), get_number(type, saved, row)));
        }
    }
}

static int64_t divide_by_shares(const Carry *carry, MapcCell type, const uint8_t *saved,
                                uint8_t *cells) {
    for (uint32_t row = 0; row < carry->saved_count; row++) {
        carry->amounts[row] = get_number(type, saved, row);
    }
    int64_t *divided = carry->amounts + carry->saved_count;
    int64_t leftover = mapc_divide(carry->divider, carry->amounts, divided);
    for (uint32_t i = 0, count = mapc_count(carry->pack, MAPC_LOCATION); i < count; i++) {
        set_number(type, cells, i, divided[i]);
        leftover += divided[i] - get_number(type, cells, i);
    }
    return leftover;
}

static void copy_from_sources(const Carry *carry, size_t size, const uint8_t *saved,
                              uint8_t *cells) {
    for (uint32_t i = 0, count = mapc_count(carry->pack, MAPC_LOCATION); i < count; i++) {
        if (carry->sources[i] != MAPC_NO_INDEX) {
            memcpy(cells + i * size, saved + carry->sources[i] * size, size);
        }
    }
}

int64_t mapc__carry_column(const Carry *carry, const MapcColumn *column, const uint8_t *saved,
                           uint8_t *cells) {
    if (column->carry == MAPC_CARRY_SHARE) {
        return divide_by_shares(carry, column->cell, saved, cells);
    }
    if (column->carry == MAPC_CARRY_ADD) {
        add_to_heirs(carry, column->cell, saved, cells);
    } else {
        copy_from_sources(carry, cell_size(column->cell), saved, cells);
    }
    return 0;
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
