#include "games/kinds.h"

const KindList KIND_LISTS[] = {
    {GAME_EU5, SIDE_DEFAULT_MAP, "sea_zones", KIND_SEA, true},
    {GAME_EU5, SIDE_DEFAULT_MAP, "lakes", KIND_LAKE, true},
    {GAME_EU5, SIDE_DEFAULT_MAP, "impassable_mountains", KIND_IMPASSABLE, true},
    {GAME_EU5, SIDE_DEFAULT_MAP, "non_ownable", KIND_LAND, false},
    {GAME_CK3, SIDE_DEFAULT_MAP, "sea_zones", KIND_SEA, true},
    {GAME_CK3, SIDE_DEFAULT_MAP, "lakes", KIND_LAKE, true},
    {GAME_CK3, SIDE_DEFAULT_MAP, "river_provinces", KIND_SEA, false},
    {GAME_CK3, SIDE_DEFAULT_MAP, "impassable_mountains", KIND_IMPASSABLE, true},
    {GAME_CK3, SIDE_DEFAULT_MAP, "impassable_seas", KIND_SEA, false},
    {GAME_HOI4, SIDE_IMPASSABLE, "impassable", KIND_IMPASSABLE, true},
    {GAME_EU4, SIDE_DEFAULT_MAP, "sea_starts", KIND_SEA, true},
    {GAME_EU4, SIDE_DEFAULT_MAP, "lakes", KIND_LAKE, true},
    {GAME_EU4, SIDE_CLIMATE, "impassable", KIND_IMPASSABLE, true},
    {0},
};

const KindList *kind_list_find(Game game, Side side, const char *name) {
    for (const KindList *list = KIND_LISTS; list->name; list++) {
        if (list->game == game && list->side == side && string_equal(list->name, name)) {
            return list;
        }
    }
    return NULL;
}

Kind *kinds_listed(const Listing *listing, const Dossier *dossier, Diagnostics *unknown) {
    Kind *kinds = NEW(listing->arena, Kind, listing->rows.count);
    for (Side side = 0; side < SIDE_COUNT; side++) {
        FOR_ENTRIES (entry, dossier->files[side].script) {
            const KindList *list = kind_list_find(dossier->game, side, entry->name);
            Indexes members = list ? listing_members(listing, entry, unknown) : (Indexes){0};
            for (uint32_t i = 0; i < members.count; i++) {
                kinds[members.items[i]] = MAX(kinds[members.items[i]], list->kind);
            }
        }
    }
    return kinds;
}

typedef struct {
    const RunMap *map;
    const Kind *kinds;
    bool *coastal;
} Shores;

static void note_shore(void *context, uint32_t a, uint32_t b, int32_t sides) {
    (void)sides;
    Shores *shores = context;
    uint32_t one = shores->map->runs.items[a].value;
    uint32_t other = shores->map->runs.items[b].value;
    Kind lower = MIN(shores->kinds[one], shores->kinds[other]);
    if (kind_is_ground(lower) && MAX(shores->kinds[one], shores->kinds[other]) == KIND_SEA) {
        shores->coastal[one] = shores->coastal[other] = true;
    }
}

bool *kinds_coastal(Arena *arena, const RunMap *map, const Kind *kinds, uint32_t count) {
    Shores shores = {map, kinds, NEW(arena, bool, count)};
    runmap_touches(map, note_shore, &shores);
    return shores.coastal;
}
