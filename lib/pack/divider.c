// Divides a save's amounts by shares of ground, in whole numbers and with none lost.
#include "errors.h"
#include "moves.h"

#include <string.h>

// high * 2^32 + low: wide enough for all the amounts of a save to meet in one place. Not every
// compiler has integers of 128 bits.
typedef struct {
    int64_t high;
    uint32_t low;
} Amount;

static const int64_t LOW_RANGE = (int64_t)1 << 32;

static Amount amount_of(int64_t number) {
    uint32_t low = (uint32_t)number;
    return (Amount){(number - low) / LOW_RANGE, low};
}

// The nearest that an int64_t holds.
static int64_t amount_within_range(Amount amount) {
    return amount.high > INT32_MAX   ? INT64_MAX
           : amount.high < INT32_MIN ? INT64_MIN
                                     : amount.high * LOW_RANGE + amount.low;
}

static Amount amount_sum(Amount a, Amount b) {
    uint32_t low = a.low + b.low;
    return (Amount){a.high + b.high + (low < a.low), low};
}

static Amount amount_negated(Amount amount) {
    return (Amount){-amount.high - (amount.low != 0), 0 - amount.low};
}

// amount * part / whole, rounded to the nearest. A debt divides as the same credit does.
static Amount amount_part(Amount amount, uint32_t part, uint32_t whole) {
    bool negative = amount.high < 0;
    amount = negative ? amount_negated(amount) : amount;
    uint64_t rest = (uint64_t)(amount.high % whole) << 32 | amount.low;
    uint64_t low = rest / whole * part + (rest % whole * part + (whole - 1) / 2) / whole;
    Amount result = {amount.high / whole * part + (int64_t)(low >> 32), (uint32_t)low};
    return negative ? amount_negated(result) : result;
}

struct MapcDivider {
    const MapcPack *pack;
    MapcLevel level;
    Moves moves;
    uint32_t saved_count;
    uint32_t *saved_keys; // their numbers, or PACK_NONE
    Amount *held;         // by each key of the pack
};

MapcDivider *mapc_divider_create(const MapcPack *pack, MapcLevel level, uint64_t revision,
                                 const char *const *keys, uint32_t count, MapcError *error) {
    const MapcAllocator *allocator = &pack->allocator;
    uint32_t saved = mapc__find_revision(pack, revision, error);
    MapcDivider *divider =
        saved == PACK_NONE ? NULL : mapc__allocate(allocator, 1, sizeof *divider, error);
    if (!divider) {
        return NULL;
    }
    *divider = (MapcDivider){
        pack, level, .saved_count = count,
        .saved_keys = mapc__allocate(allocator, (size_t)count + 1, sizeof(uint32_t), error),
        .held = mapc__allocate(allocator, pack->columns.key.count + 1, sizeof(Amount), error)};
    if (!divider->saved_keys || !divider->held ||
        (is_level(level) && !mapc__plan_moves(pack, level, saved, &divider->moves, error))) {
        mapc_divider_destroy(divider);
        return NULL;
    }
    for (uint32_t i = 0; i < count; i++) {
        divider->saved_keys[i] = mapc__find_key(pack, level, keys[i]);
    }
    return divider;
}

void mapc_divider_destroy(MapcDivider *divider) {
    if (divider) {
        const MapcPack *pack = divider->pack;
        const MapcAllocator *allocator = &pack->allocator;
        mapc__release(allocator, divider->moves.items, divider->moves.capacity, sizeof(Move));
        mapc__release(allocator, divider->held, pack->columns.key.count + 1, sizeof(Amount));
        mapc__release(allocator, divider->saved_keys, (size_t)divider->saved_count + 1,
                      sizeof(uint32_t));
        mapc__release(allocator, divider, 1, sizeof *divider);
    }
}

int64_t mapc_divide(MapcDivider *divider, const int64_t *saved, int64_t *amounts) {
    const MapcPack *pack = divider->pack;
    Amount *held = memset(divider->held, 0, pack->columns.key.count * sizeof *held);
    Amount leftover = {0, 0};
    for (uint32_t i = 0; i < divider->saved_count; i++) {
        uint32_t key = divider->saved_keys[i];
        leftover = amount_sum(leftover, amount_of(saved[i]));
        if (key != PACK_NONE) {
            held[key] = amount_sum(held[key], amount_of(saved[i]));
        }
    }
    for (size_t i = 0; i < divider->moves.count; i++) {
        Move move = divider->moves.items[i];
        Amount part = amount_part(held[move.from], move.part, move.whole);
        held[move.from] = amount_sum(held[move.from], amount_negated(part));
        held[move.to] = amount_sum(held[move.to], part);
    }
    for (uint32_t i = 0, count = mapc_count(pack, divider->level); i < count; i++) {
        amounts[i] = amount_within_range(held[pack->columns.groups.items[divider->level] + i]);
        leftover = amount_sum(leftover, amount_negated(amount_of(amounts[i])));
    }
    return amount_within_range(leftover);
}
