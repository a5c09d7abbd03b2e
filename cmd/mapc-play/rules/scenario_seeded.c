#include "rules/scenario.h"

#include <stdlib.h>

// A matter of taste, as in rules.c, and a seed's game depends on every one of them.
enum {
    LAND_PER_REALM = 100,
    MOST_REALMS = 64,    // so that each can have its most armies
    CANDIDATES = 8,      // sites tried for a capital: more would push them all to the map's edges
    ROOMY_NEIGHBORS = 5, // of land: most inland locations have that many, and few on a coast
    ROOMY_WEIGHT = 100,  // enough to outweigh nearly any distance
    FIRST_MEN = 3000,
    LAND_PER_ARMY = 60
};

typedef struct {
    const Board *board;
    uint32_t *land; // the indexes of land locations
    uint32_t land_count;
    uint32_t *claimed; // in the order of their claims, so the capitals come first
    uint32_t claim_count;
} ScenarioGenerator;

static MapcPlace location(const ScenarioGenerator *generator, uint32_t index) {
    return mapc_place(generator->board->pack, MAPC_LOCATION, index);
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
static int64_t site_score(const ScenarioGenerator *generator, uint32_t index) {
    const MapcPack *pack = generator->board->pack;
    MapcPlace place = location(generator, index);
    int64_t nearest = INT32_MAX;
    for (uint32_t i = 0; i < generator->claim_count; i++) {
        MapcPoint a = mapc_center(pack, place);
        MapcPoint b = mapc_center(pack, location(generator, generator->claimed[i]));
        int64_t distance = abs(a.x - b.x) + abs(a.y - b.y);
        nearest = distance < nearest ? distance : nearest;
    }
    uint32_t room = 0;
    for (uint32_t i = 0; i < mapc_neighbor_count(pack, place); i++) {
        room += mapc_kind(pack, mapc_neighbor(pack, place, i).place) == MAPC_LAND;
    }
    return nearest * (room >= ROOMY_NEIGHBORS ? ROOMY_WEIGHT : 1);
}

static void claim(ScenarioGenerator *generator, uint32_t index, uint8_t realm) {
    generator->board->owner[index] = realm;
    generator->board->land[realm - 1]++;
    generator->claimed[generator->claim_count++] = index;
}

static void found_realm(ScenarioGenerator *generator, uint32_t number) {
    const Board *board = generator->board;
    uint32_t capital = 0;
    int64_t best = 0;
    for (uint32_t i = 0; i < CANDIDATES; i++) {
        uint32_t index =
            generator->land[board_roll(board, number * CANDIDATES + i, generator->land_count)];
        int64_t score = site_score(generator, index);
        if (score > best) {
            best = score;
            capital = index;
        }
    }
    if (best) {
        const char *name = place_title(board->pack, location(generator, capital));
        claim(generator, capital, board_add_realm(board, name, realm_color(number)));
    }
}

// All realms spread at once, breadth first, each up to `share` locations.
static void spread(ScenarioGenerator *generator, int32_t share) {
    const Board *board = generator->board;
    for (uint32_t head = 0; head < generator->claim_count; head++) {
        uint8_t realm = board->owner[generator->claimed[head]];
        MapcPlace here = location(generator, generator->claimed[head]);
        for (uint32_t i = 0; i < mapc_neighbor_count(board->pack, here); i++) {
            MapcPlace there = mapc_neighbor(board->pack, here, i).place;
            uint32_t index = mapc_index(board->pack, there);
            if (mapc_kind(board->pack, there) == MAPC_LAND && !board->owner[index] &&
                board->land[realm - 1] < share) {
                claim(generator, index, realm);
                if (board->land[realm - 1] % LAND_PER_ARMY == 0) {
                    board_add_army(board, realm, there, FIRST_MEN);
                }
            }
        }
    }
}

static void found_realms(ScenarioGenerator *generator) {
    uint32_t realms = 2 + generator->land_count / LAND_PER_REALM;
    realms = realms < MOST_REALMS ? realms : MOST_REALMS;
    for (uint32_t i = 0; i < realms; i++) {
        found_realm(generator, i);
    }
    for (uint32_t i = 0; i < generator->claim_count; i++) {
        uint32_t capital = generator->claimed[i];
        board_add_army(generator->board, generator->board->owner[capital],
                       location(generator, capital), FIRST_MEN);
    }
    // A quarter of the land is left free, for the first moves.
    spread(generator, (int32_t)(generator->land_count * 3 / 4 / realms));
}

bool scenario_generate(const Board *board, MapcFault *fault) {
    uint32_t count = mapc_count(board->pack, MAPC_LOCATION);
    uint32_t *lists = calloc(2 * (size_t)count + 1, sizeof *lists);
    if (!lists) {
        return mapc_raise_memory(fault);
    }
    ScenarioGenerator generator = {.board = board, .land = lists, .claimed = lists + count};
    for (uint32_t i = 0; i < count; i++) {
        if (location_kind(board->pack, i) == MAPC_LAND) {
            generator.land[generator.land_count++] = i;
        }
    }
    if (generator.land_count) {
        found_realms(&generator);
    }
    free(lists);
    return true;
}
