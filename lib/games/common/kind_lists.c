#include "games/common/kind_lists.h"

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

Kind *kinds_listed(const GameTable *table, const GameFiles *files, Diagnostics *unknown) {
    Kind *kinds = NEW(table->arena, Kind, table->rows.count);
    for (Side side = 0; side < SIDE_COUNT; side++) {
        FOR_ENTRIES (entry, files->files[side].script) {
            const KindList *list = kind_list_find(files->game, side, entry->name);
            Indexes members = list ? game_table_members(table, entry, unknown) : (Indexes){0};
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
} CoastFinder;

static void note_coast(void *context, uint32_t a, uint32_t b, int32_t sides) {
    (void)sides;
    CoastFinder *finder = context;
    uint32_t one = finder->map->runs.items[a].value;
    uint32_t other = finder->map->runs.items[b].value;
    Kind lower = MIN(finder->kinds[one], finder->kinds[other]);
    if (kind_is_ground(lower) && MAX(finder->kinds[one], finder->kinds[other]) == KIND_SEA) {
        finder->coastal[one] = finder->coastal[other] = true;
    }
}

bool *kinds_coastal(Arena *arena, const RunMap *map, const Kind *kinds, uint32_t count) {
    CoastFinder finder = {map, kinds, NEW(arena, bool, count)};
    runmap_touches(map, note_coast, &finder);
    return finder.coastal;
}
