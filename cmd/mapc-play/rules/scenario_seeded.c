#include "rules/scenario.h"

#include <stdlib.h>

enum {
    LAND_PER_REALM = 100,
    MOST_REALMS = 64,
    CANDIDATES = 8,
    FIRST_MEN = 3000,
    LAND_PER_ARMY = 60
};

typedef struct {
    const Board *board;
    uint32_t *land; // the indexes of land locations
    uint32_t land_count;
    uint32_t *claimed; // in the order of their claims, so the capitals come first
    uint32_t claim_count;
} Founding;

static MapcPlace location(const Founding *founding, uint32_t index) {
    return mapc_place(founding->board->pack, MAPC_LOCATION, index);
}

// Hues step by the golden angle, so that any run of realms is well spread.
static uint32_t realm_color(uint32_t number) {
    int32_t hue = (int32_t)(number * 587 % 1536);
    int32_t low = 62 + (int32_t)(number % 3) * 24;
    int32_t high = 204 - (int32_t)(number % 4) * 14;
    uint32_t color = 0;
    for (int32_t peak = 0; peak < 1536; peak += 512) {
        int32_t share = abs((hue - peak + 1536) % 1536 - 768) - 256;
        share = share < 0 ? 0 : share > 256 ? 256 : share;
        color = color << 8 | (uint32_t)(low + (high - low) * share / 256);
    }
    return color;
}

// Far from the other capitals is good, but an island or a lone valley has no room to grow.
static int64_t site_score(const Founding *founding, uint32_t index) {
    const MapcPack *pack = founding->board->pack;
    MapcPlace place = location(founding, index);
    int64_t nearest = INT32_MAX;
    for (uint32_t i = 0; i < founding->claim_count; i++) {
        MapcPoint a = mapc_center(pack, place);
        MapcPoint b = mapc_center(pack, location(founding, founding->claimed[i]));
        int64_t distance = abs(a.x - b.x) + abs(a.y - b.y);
        nearest = distance < nearest ? distance : nearest;
    }
    uint32_t room = 0;
    for (uint32_t i = 0; i < mapc_neighbor_count(pack, place); i++) {
        room += mapc_kind(pack, mapc_neighbor(pack, place, i).place) == MAPC_LAND;
    }
    return nearest * (room >= 5 ? 100 : 1);
}

static void claim(Founding *founding, uint32_t index, uint8_t realm) {
    founding->board->owner[index] = realm;
    founding->board->land[realm - 1]++;
    founding->claimed[founding->claim_count++] = index;
}

static void found_realm(Founding *founding, uint32_t number) {
    const Board *board = founding->board;
    uint32_t capital = 0;
    int64_t best = 0;
    for (uint32_t i = 0; i < CANDIDATES; i++) {
        uint32_t index =
            founding->land[board_roll(board, number * CANDIDATES + i, founding->land_count)];
        int64_t score = site_score(founding, index);
        if (score > best) {
            best = score;
            capital = index;
        }
    }
    if (best) {
        const char *name = place_title(board->pack, location(founding, capital));
        claim(founding, capital, board_add_realm(board, name, realm_color(number)));
    }
}

// All realms spread at once, breadth first, each up to `share` locations.
static void spread(Founding *founding, int32_t share) {
    const Board *board = founding->board;
    for (uint32_t head = 0; head < founding->claim_count; head++) {
        uint8_t realm = board->owner[founding->claimed[head]];
        MapcPlace here = location(founding, founding->claimed[head]);
        for (uint32_t i = 0; i < mapc_neighbor_count(board->pack, here); i++) {
            MapcPlace there = mapc_neighbor(board->pack, here, i).place;
            uint32_t index = mapc_index(board->pack, there);
            if (mapc_kind(board->pack, there) == MAPC_LAND && !board->owner[index] &&
                board->land[realm - 1] < share) {
                claim(founding, index, realm);
                if (board->land[realm - 1] % LAND_PER_ARMY == 0) {
                    board_add_army(board, realm, there, FIRST_MEN);
                }
            }
        }
    }
}

static void found_realms(Founding *founding) {
    uint32_t realms = 2 + founding->land_count / LAND_PER_REALM;
    realms = realms < MOST_REALMS ? realms : MOST_REALMS;
    for (uint32_t i = 0; i < realms; i++) {
        found_realm(founding, i);
    }
    for (uint32_t i = 0; i < founding->claim_count; i++) {
        uint32_t capital = founding->claimed[i];
        board_add_army(founding->board, founding->board->owner[capital],
                       location(founding, capital), FIRST_MEN);
    }
    spread(founding, (int32_t)(founding->land_count * 3 / 4 / realms));
}

bool scenario_invent(const Board *board, MapcFault *fault) {
    uint32_t count = mapc_count(board->pack, MAPC_LOCATION);
    uint32_t *lists = calloc(2 * (size_t)count + 1, sizeof *lists);
    if (!lists) {
        return mapc_raise_memory(fault);
    }
    Founding founding = {.board = board, .land = lists, .claimed = lists + count};
    for (uint32_t i = 0; i < count; i++) {
        if (mapc_kind(board->pack, location(&founding, i)) == MAPC_LAND) {
            founding.land[founding.land_count++] = i;
        }
    }
    if (founding.land_count) {
        found_realms(&founding);
    }
    free(lists);
    return true;
}
