// Opens a pack whose size and checksum were corrected, and asks it everything.
#include "harness.h"
#include "pack/loaded.h"

enum { MOST_ASKED = 64, WINDOW = 16 };

static void ask_place(const MapcPack *pack, MapcLevel level, MapcPlace place) {
    const char *key = mapc_key(pack, place);
    REQUIRE(mapc_find(pack, level, key).handle == place.handle);
    REQUIRE(utf8_valid(slice_of(mapc_name(pack, place))));
    REQUIRE(mapc_kind(pack, place) < MAPC_KIND_COUNT);
    mapc_id(pack, place);
    mapc_color(pack, place);
    mapc_pixels(pack, place);
    mapc_box(pack, place);
    mapc_ancestor(pack, place, MAPC_CONTINENT);
    MapcPoint center = mapc_center(pack, place);
    REQUIRE(mapc_location_at(pack, center.x, center.y).handle);
    const char *origin = mapc_origin(pack, level, key);
    REQUIRE(!origin || mapc_resolve(pack, level, origin).status != MAPC_KEY_UNKNOWN);
    for (uint32_t i = 0; i < mapc_child_count(pack, place); i++) {
        REQUIRE(mapc_parent(pack, mapc_child(pack, place, i)).handle == place.handle);
    }
    for (uint32_t i = 0; i < mapc_neighbor_count(pack, place); i++) {
        MapcNeighbor neighbor = mapc_neighbor(pack, place, i);
        REQUIRE(mapc_level(pack, neighbor.place) == level && neighbor.distance);
    }
    for (uint32_t i = 0; i < mapc_data_count(pack, level) && i < MOST_ASKED; i++) {
        MapcValue value = mapc_data_value(pack, mapc_data_column(pack, level, i), place);
        REQUIRE(utf8_valid(slice_of(value.text)));
    }
}

static void ask_shares(Arena *arena, const MapcPack *pack, MapcLevel level, Strings keys) {
    int64_t *saved = NEW(arena, int64_t, keys.count);
    int64_t total = 0;
    for (uint32_t i = 0; i < keys.count; i++) {
        total += saved[i] = INT64_MAX / (2 * MOST_ASKED + 1 + i) * (i % 3 ? 1 : -1);
        for (MapcShareSide side = 0; side <= MAPC_SHARES_TO; side++) {
            for (uint32_t n = 0; n < mapc_share_count(pack, level, keys.items[i], side); n++) {
                MapcShare share = mapc_share(pack, level, keys.items[i], side, n);
                REQUIRE(share.pixels &&
                        mapc_resolve(pack, level, share.key).status != MAPC_KEY_UNKNOWN);
            }
        }
    }
    MapcDivider *divider = mapc_divider_create(pack, level, pack->columns.rev_id.items[0],
                                               keys.items, keys.count, NULL);
    REQUIRE(divider);
    int64_t *amounts = NEW(arena, int64_t, mapc_count(pack, level));
    total -= mapc_divide(divider, saved, amounts);
    for (uint32_t i = 0; i < mapc_count(pack, level); i++) {
        total -= amounts[i];
    }
    REQUIRE(total == 0);
    mapc_divider_destroy(divider);
}

static void ask_level(Arena *arena, const MapcPack *pack, MapcLevel level, uint64_t revision) {
    uint32_t count = mapc_count(pack, level);
    Strings keys = {0};
    for (uint32_t i = 0; i < count && i < MOST_ASKED; i++) {
        ask_place(pack, level, mapc_place(pack, level, i));
        PUSH(arena, keys, mapc_key(pack, mapc_place(pack, level, i)));
    }
    for (uint32_t i = 0; i < mapc_former_count(pack, level) && i < MOST_ASKED; i++) {
        PUSH(arena, keys, mapc_former_key(pack, level, i));
        MapcPlace heir = mapc_resolve(pack, level, keys.items[keys.count - 1]).place;
        REQUIRE(!heir.handle || mapc_level(pack, heir) == level);
    }
    REQUIRE(mapc_resolve_all(pack, level, keys.items, keys.count,
                             NEW(arena, MapcSavedKey, keys.count), NULL));
    mapc_keys_at(pack, level, revision, NEW(arena, const char *, count), NULL);
    ask_shares(arena, pack, level, keys);
}

static void ask_ground(const MapcPack *pack) {
    uint32_t count = mapc_count(pack, MAPC_LOCATION);
    MapcInfo info = mapc_info(pack);
    uint32_t indexes[WINDOW * WINDOW];
    mapc_decode(pack, (MapcBox){info.width - WINDOW / 2, -1, WINDOW, WINDOW}, indexes, WINDOW);
    for (size_t i = 0; i < COUNT_OF(indexes); i++) {
        REQUIRE(indexes[i] < count || indexes[i] == MAPC_NO_INDEX);
    }
    MapcPathfinder *pathfinder = mapc_pathfinder_create(pack, NULL);
    REQUIRE(pathfinder);
    MapcTravel travel = {.kinds = MAPC_BY_LAND | MAPC_BY_SEA, .least_cost_per_pixel = 1};
    for (uint32_t i = 0; i < count && i < 4; i++) {
        MapcPath path = mapc_find_path(pathfinder, mapc_place(pack, MAPC_LOCATION, i),
                                       mapc_place(pack, MAPC_LOCATION, count - 1 - i), &travel);
        REQUIRE(path.count <= count);
    }
    mapc_pathfinder_destroy(pathfinder);
}

static void ask_rivers_and_heights(Arena *arena, const MapcPack *pack) {
    MapcInfo info = mapc_info(pack);
    for (uint32_t i = 0; i < mapc_river_count(pack) && i < MOST_ASKED; i++) {
        MapcRiver river = mapc_river(pack, i);
        REQUIRE(river.point_count >= 2 && utf8_valid(slice_of(river.name)));
        MapcVertex *points = NEW(arena, MapcVertex, river.point_count);
        mapc_river_points(pack, i, points);
        MapcVertex end = points[river.point_count - 1];
        REQUIRE(end.x >= 0 && end.x <= (float)info.width);
        REQUIRE(end.y >= 0 && end.y <= (float)info.height);
    }
    int32_t step = MAX(info.width, info.height) / WINDOW + 1;
    float heights[WINDOW * WINDOW];
    mapc_heights(pack, (MapcBox){-1, -1, WINDOW * step, WINDOW * step}, step, heights, WINDOW);
    MapcHeightRange range = mapc_height_range(pack);
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        REQUIRE(heights[i] >= range.lowest && heights[i] <= range.highest);
    }
}

void fuzz_one(Arena *arena, Slice input) {
    mapc_close(mapc_open_memory(input.bytes, input.size, NULL, NULL));
    if (input.size < sizeof(PackHeader)) {
        return;
    }
    PackHeader *header = (PackHeader *)fuzz_copy(arena, input);
    header->size = input.size;
    header->checksum = pack_checksum(header, input.size);
    MapcError error;
    MapcPack *pack = mapc_open_memory(header, input.size, NULL, &error);
    REQUIRE(!pack == (error.status != MAPC_OK) && error.status != MAPC_ERROR_MEMORY);
    if (pack) {
        // The first revision of the sample that the corpus grew from.
        const uint64_t revision = 0x4256f32d2be14e57;
        for (MapcLevel level = 0; level < MAPC_LEVEL_COUNT; level++) {
            ask_level(arena, pack, level, level % 2 ? revision : mapc_info(pack).revision);
        }
        ask_ground(pack);
        ask_rivers_and_heights(arena, pack);
    }
    mapc_close(pack);
}
