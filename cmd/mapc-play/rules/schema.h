// What the game keeps in its state.
#pragma once

#include <mapc/runtime.h>

enum { WORLD, LOCATIONS, REALMS, ARMIES };

enum {
    WORLD_SEED,
    LOCATION_OWNER, // a realm's number: 1 + its slot, or 0 for none
    LOCATION_LEVY,  // men who defend it, or join an army of its owner
    REALM_NAME,
    REALM_COLOR,
    REALM_LAND, // its locations at the last count
    ARMY_REALM,
    ARMY_MEN,
    ARMY_AT,
    ARMY_NEXT,     // the neighbor that it is on its way to, or none
    ARMY_GOAL,     // or none
    ARMY_PROGRESS, // toward the next, out of WHOLE_STEP
    ARMY_STRIDE,   // progress in a tick
};

enum {
    MAX_REALMS = UINT8_MAX, // so that every byte is a realm's number, whatever a save holds
    MAX_ARMIES = 1024,      // 16 each for the 64 realms of a seeded scenario
    MAX_MEN = 99999,        // five digits, so that an army's marker stays small
    WHOLE_STEP = 1 << 16,   // fixed point, since floats could round differently on another machine
    PLAYER = 1,             // the player's realm
};

extern const MapcSchema GAME_SCHEMA;

typedef struct {
    MapcState *state;
    const MapcPack *pack;
    int64_t *seed;
    uint8_t *owner;
    int32_t *levy;
    MapcLabel *name;
    int32_t *color, *land;
    uint8_t *realm;
    int32_t *men;
    MapcPlace *at, *next, *goal;
    int32_t *progress, *stride;
} Board;

// The state's columns, by name.
Board board_of(MapcState *state);

// The new realm's number, or 0 if there are too many.
uint8_t board_add_realm(const Board *board, const char *name, uint32_t color);

// None if there are too many.
MapcEntity board_add_army(const Board *board, uint8_t realm, MapcPlace at, int32_t men);

// A number below `limit` that depends only on the seed, the tick and `salt`. Unlike a stream of
// numbers, it is the same in whatever order the threads ask.
uint32_t board_roll(const Board *board, uint64_t salt, uint32_t limit);

static inline int32_t clamp(int64_t number, int32_t least, int32_t most) {
    return number < least ? least : number > most ? most : (int32_t)number;
}

static inline bool same_place(MapcPlace a, MapcPlace b) {
    return a.handle == b.handle;
}

static inline MapcKind location_kind(const MapcPack *pack, uint32_t index) {
    return mapc_kind(pack, mapc_place(pack, MAPC_LOCATION, index));
}

static inline bool is_water(MapcKind kind) {
    return kind == MAPC_SEA || kind == MAPC_LAKE;
}

// Its name, or its key if it has none.
const char *place_title(const MapcPack *pack, MapcPlace place);
