#include "packs.h"

#include "pack/loaded.h"

#include <stdlib.h>

static void close_pack(void *pack) {
    mapc_close(pack);
}

static const MapcPack *keep_open(MapcPack *pack, const MapcError *error) {
    cr_assert_not_null(pack, "%s", error->message);
    cr_assert(error->status == MAPC_OK && !error->message[0]);
    arena_defer(test_arena(), close_pack, pack);
    return pack;
}

const MapcPack *open_file(const char *path) {
    MapcError error = {MAPC_ERROR_FILE, "stale"};
    return keep_open(mapc_open_file(path, NULL, &error), &error);
}

const MapcPack *open_bytes(Slice bytes) {
    MapcError error = {MAPC_ERROR_FILE, "stale"};
    return keep_open(mapc_open_memory(bytes.bytes, bytes.size, NULL, &error), &error);
}

static void destroy_pathfinder(void *pathfinder) {
    mapc_pathfinder_destroy(pathfinder);
}

MapcPathfinder *pathfinder_for(const MapcPack *pack) {
    MapcPathfinder *pathfinder = mapc_pathfinder_create(pack, NULL);
    cr_assert_not_null(pathfinder);
    arena_defer(test_arena(), destroy_pathfinder, pathfinder);
    return pathfinder;
}

const char *expect_refusal(Slice bytes, MapcStatus status) {
    // In a block of just its size, so that the sanitizer sees any read past its end.
    char *exact = bytes.size ? memcpy(malloc(bytes.size), bytes.bytes, bytes.size) : NULL;
    MapcError error;
    MapcPack *pack = mapc_open_memory(exact, bytes.size, NULL, &error);
    mapc_close(pack);
    free(exact);
    if (pack || error.status != status) {
        cr_assert_fail("%zu bytes gave status %d, not %d: %s", bytes.size, error.status, status,
                       error.message);
    }
    return slice_copy(test_arena(), slice_of(error.message));
}

Copy copy_of(const char *path) {
    Slice file = test_read(path);
    return (Copy){arena_copy(test_arena(), file.bytes, file.size / 8, 8), file.size};
}

PackEntry *entry_of(Copy copy, const char *name) {
    for (uint32_t i = 0; i < header_of(copy)->section_count; i++) {
        if (strncmp(directory_of(copy)[i].name, name, PACK_NAME_SIZE) == 0) {
            return &directory_of(copy)[i];
        }
    }
    return NULL;
}

Slice resealed(Copy copy) {
    header_of(copy)->checksum = pack_checksum(copy.bytes, copy.size);
    return (Slice){copy.bytes, copy.size};
}

typedef struct {
    const MapcPack *pack;
    uint64_t hash;
    bool broken;
} Asker;

static void note(Asker *asker, int64_t number) {
    asker->hash = (asker->hash ^ (uint64_t)number) * 0x100000001b3 + 1;
}

static void note_text(Asker *asker, const char *text) {
    for (; text && *text; text++) {
        note(asker, (unsigned char)*text);
    }
    note(asker, text != NULL);
}

static void note_place(Asker *asker, MapcPlace place, MapcLevel level) {
    uint32_t index = mapc_index(asker->pack, place);
    asker->broken |= place.handle && mapc_level(asker->pack, place) != level;
    asker->broken |= place.handle && index >= mapc_count(asker->pack, level);
    note(asker, index);
}

static void ask_place(Asker *asker, MapcPlace place, MapcLevel level) {
    const MapcPack *pack = asker->pack;
    MapcInfo info = mapc_info(pack);
    MapcPoint center = mapc_center(pack, place);
    MapcBox box = mapc_box(pack, place);
    const int64_t facts[] = {mapc_id(pack, place),
                             mapc_kind(pack, place),
                             mapc_color(pack, place),
                             mapc_pixels(pack, place),
                             center.x,
                             center.y,
                             box.x,
                             box.y,
                             box.width,
                             box.height};
    for (size_t i = 0; i < COUNT_OF(facts); i++) {
        note(asker, facts[i]);
    }
    asker->broken |= mapc_kind(pack, place) >= MAPC_KIND_COUNT;
    asker->broken |= center.x >= info.width || center.y >= info.height;
    asker->broken |= box.width > info.width || box.y + box.height > info.height;
    asker->broken |= mapc_find(pack, level, mapc_key(pack, place)).handle != place.handle;
    note_text(asker, mapc_key(pack, place));
    note_text(asker, mapc_name(pack, place));
    note_place(asker, mapc_parent(pack, place), level + 1);
    note_place(asker, mapc_ancestor(pack, place, MAPC_CONTINENT), MAPC_CONTINENT);
    for (uint32_t i = 0; i < mapc_child_count(pack, place); i++) {
        note_place(asker, mapc_child(pack, place, i), level - 1);
    }
    for (uint32_t i = 0; i < mapc_neighbor_count(pack, place); i++) {
        MapcNeighbor neighbor = mapc_neighbor(pack, place, i);
        // The hash of a frozen pack has only what the first loader answered.
        if (level == MAPC_LOCATION) {
            note_place(asker, neighbor.place, MAPC_LOCATION);
            note(asker, neighbor.border);
            note(asker, neighbor.distance);
        }
        asker->broken |= mapc_level(pack, neighbor.place) != level || !neighbor.distance ||
                         neighbor.link > MAPC_LINK_CLOSED;
    }
    for (uint32_t i = 0; i < mapc_data_count(pack, level); i++) {
        MapcData column = mapc_data_column(pack, level, i);
        MapcValue value = mapc_data_value(pack, column, place);
        note_text(asker, mapc_data_info(pack, column).name);
        note_text(asker, value.text);
        asker->broken |= mapc_data_set_flags(pack, column)[mapc_index(pack, place)] != value.is_set;
    }
}

static void ask_saves(Asker *asker, MapcLevel level) {
    const MapcPack *pack = asker->pack;
    uint32_t count = mapc_count(pack, level);
    const char **keys = calloc(count + 1, sizeof *keys);
    MapcSavedKey *results = calloc(count + 1, sizeof *results);
    asker->broken |= !mapc_keys_at(pack, level, mapc_info(pack).revision, keys, NULL);
    for (uint32_t i = 0; i < count; i++) {
        note_text(asker, keys[i]);
        const char *origin = mapc_origin(pack, level, keys[i]);
        keys[i] = origin ? origin : keys[i];
        note_place(asker, mapc_resolve(pack, level, keys[i]).place, level);
    }
    asker->broken |= !mapc_resolve_all(pack, level, keys, count, results, NULL);
    for (uint32_t i = 0; i < count; i++) {
        note_place(asker, results[i].place, level);
        note(asker, results[i].sharers);
        asker->broken |= results[i].first_choice >= count;
    }
    free(results);
    free(keys);
}

static void ask_shares_of(Asker *asker, MapcLevel level, const char *key) {
    for (MapcShareSide side = 0; side <= MAPC_SHARES_TO; side++) {
        for (uint32_t i = 0; i < mapc_share_count(asker->pack, level, key, side); i++) {
            MapcShare share = mapc_share(asker->pack, level, key, side, i);
            asker->broken |= mapc_resolve(asker->pack, level, share.key).status == MAPC_KEY_UNKNOWN;
            asker->broken |= !share.pixels || (side == MAPC_SHARES_FROM && !share.whole);
        }
    }
}

// Every key had 1000 at the first revision.
static void ask_shares(Asker *asker, MapcLevel level) {
    const MapcPack *pack = asker->pack;
    uint32_t live = mapc_count(pack, level);
    uint32_t count = live + mapc_former_count(pack, level);
    const char **keys = calloc(count + 1, sizeof *keys);
    int64_t *amounts = calloc((size_t)count + live + 1, sizeof *amounts);
    for (uint32_t i = 0; i < count; i++) {
        keys[i] = i < live ? mapc_key(pack, mapc_place(pack, level, i))
                           : mapc_former_key(pack, level, i - live);
        amounts[i] = 1000;
        ask_shares_of(asker, level, keys[i]);
    }
    MapcDivider *divider =
        mapc_divider_create(pack, level, pack->columns.rev_id.items[0], keys, count, NULL);
    int64_t total = mapc_divide(divider, amounts, amounts + count);
    for (uint32_t i = 0; i < live; i++) {
        asker->broken |= amounts[count + i] < 0;
        total += amounts[count + i];
    }
    asker->broken |= total != 1000 * (int64_t)count;
    mapc_divider_destroy(divider);
    free(amounts);
    free(keys);
}

static void ask_pixels(Asker *asker) {
    MapcInfo info = mapc_info(asker->pack);
    uint32_t *row = calloc((size_t)info.width, sizeof *row);
    for (int32_t y = 0; y < info.height; y++) {
        mapc_decode(asker->pack, (MapcBox){0, y, info.width, 1}, row, (size_t)info.width);
        for (int32_t x = 0; x < info.width; x++) {
            asker->broken |= row[x] >= mapc_count(asker->pack, MAPC_LOCATION);
            note(asker, row[x]);
        }
        note_place(asker, mapc_location_at(asker->pack, y % info.width, y), MAPC_LOCATION);
    }
    free(row);
}

static void ask_rivers(Asker *asker) {
    MapcInfo info = mapc_info(asker->pack);
    for (uint32_t i = 0; i < mapc_river_count(asker->pack); i++) {
        MapcRiver river = mapc_river(asker->pack, i);
        asker->broken |= river.point_count < 2 || !river.size || !river.width;
        note_text(asker, river.name);
        MapcVertex *points = calloc(river.point_count + !river.point_count, sizeof *points);
        mapc_river_points(asker->pack, i, points);
        for (const MapcVertex *at = points; at < points + river.point_count; at++) {
            asker->broken |= at->x < 0 || at->x > (float)info.width;
            asker->broken |= at->y < 0 || at->y > (float)info.height;
            note(asker, (int64_t)(8 * at->x) << 32 | (int64_t)(8 * at->y));
        }
        free(points);
    }
}

static void ask_heights(Asker *asker) {
    MapcInfo info = mapc_info(asker->pack);
    MapcHeightRange range = mapc_height_range(asker->pack);
    float *row = calloc((size_t)info.width, sizeof *row);
    for (int32_t y = 0; mapc_has_heights(asker->pack) && y < info.height; y++) {
        mapc_heights(asker->pack, (MapcBox){0, y, info.width, 1}, 1, row, (size_t)info.width);
        for (int32_t x = 0; x < info.width; x++) {
            asker->broken |= !(row[x] >= range.lowest && row[x] <= range.highest);
            note(asker, (int64_t)(1024 * row[x]));
        }
    }
    free(row);
}

static void ask_paths(Asker *asker) {
    const MapcPack *pack = asker->pack;
    MapcPathfinder *pathfinder = mapc_pathfinder_create(pack, NULL);
    uint32_t count = mapc_count(pack, MAPC_LOCATION);
    for (uint32_t i = 0; i < count; i++) {
        MapcPath path = mapc_find_path(pathfinder, mapc_place(pack, MAPC_LOCATION, i),
                                       mapc_place(pack, MAPC_LOCATION, count - 1 - i),
                                       &(MapcTravel){.kinds = MAPC_BY_LAND | MAPC_BY_SEA});
        note(asker, (int64_t)path.cost);
        for (uint32_t step = 0; step < path.count; step++) {
            note_place(asker, path.places[step], MAPC_LOCATION);
        }
    }
    mapc_pathfinder_destroy(pathfinder);
}

uint64_t ask_everything(const MapcPack *pack) {
    Asker asker = {.pack = pack};
    for (MapcLevel level = 0; level < MAPC_LEVEL_COUNT; level++) {
        for (uint32_t i = 0; i < mapc_count(pack, level); i++) {
            ask_place(&asker, mapc_place(pack, level, i), level);
        }
        ask_saves(&asker, level);
        ask_shares(&asker, level);
    }
    ask_pixels(&asker);
    ask_rivers(&asker);
    ask_heights(&asker);
    ask_paths(&asker);
    return asker.broken ? 0 : asker.hash | 1;
}

bool expect_refused_or_safe(Copy copy, size_t at) {
    MapcError error;
    MapcPack *pack = mapc_open_memory(resealed(copy).bytes, copy.size, NULL, &error);
    if (pack ? !ask_everything(pack) : error.status == MAPC_OK || !error.message[0]) {
        cr_assert_fail("after damage at byte %zu", at);
    }
    mapc_close(pack);
    return error.status == MAPC_OK;
}

Copy exact_copy(Copy copy) {
    char *bytes = malloc(copy.size);
    arena_defer(test_arena(), free, bytes);
    return (Copy){memcpy(bytes, copy.bytes, copy.size), copy.size};
}

void change_each_byte(Copy sound) {
    Copy copy = exact_copy(sound);
    uint32_t outcomes[2] = {0};
    for (size_t at = offsetof(PackHeader, format); at < copy.size; at++) {
        char old = copy.bytes[at];
        const int values[] = {0, 0xff, old + 1, old - 1, old + 8};
        for (size_t i = 0; i < COUNT_OF(values); i++) {
            copy.bytes[at] = (char)values[i];
            if (copy.bytes[at] != old) {
                outcomes[expect_refused_or_safe(copy, at)]++;
            }
        }
        copy.bytes[at] = old;
    }
    cr_expect(outcomes[false] > 1000 && outcomes[true] > 1000);
}
