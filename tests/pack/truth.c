#include "truth.h"

#include "edits/map_fixture.h"
#include "os/file.h"

#include <cJSON.h>
#include <stdlib.h>

// Criterion reports every assertion to its runner, which is too slow for each pixel.
#define CHECK(condition)                      \
    do {                                      \
        if (!(condition)) {                   \
            cr_assert_fail("%s", #condition); \
        }                                     \
    } while (0)

typedef struct {
    const MapcPack *pack;
    int32_t width, height;
    bool wrap;
    const cJSON **records[MAPC_LEVEL_COUNT];
    uint32_t counts[MAPC_LEVEL_COUNT];
    uint32_t *owners[MAPC_LEVEL_COUNT]; // of each pixel
} Truth;

static const char *text_in(const cJSON *record, const char *field) {
    return cJSON_GetStringValue(cJSON_GetObjectItem(record, field));
}

static uint32_t number_in(const cJSON *record, const char *field) {
    return (uint32_t)cJSON_GetNumberValue(cJSON_GetObjectItem(record, field));
}

static MapcPoint point_in(const cJSON *record, const char *field) {
    const cJSON *pair = cJSON_GetObjectItem(record, field);
    return (MapcPoint){pair->child->valueint, pair->child->next->valueint};
}

static uint32_t index_by(const Truth *truth, MapcLevel level, const char *field, const char *text) {
    for (uint32_t i = 0; level < MAPC_LEVEL_COUNT && i < truth->counts[level]; i++) {
        if (string_equal(text_in(truth->records[level][i], field), text)) {
            return i;
        }
    }
    return NONE;
}

static uint32_t parent_of(const Truth *truth, MapcLevel level, uint32_t index) {
    return index_by(truth, level + 1, "key", text_in(truth->records[level][index], "parent"));
}

static void read_records(Truth *truth, const cJSON *json) {
    for (MapcLevel level = 0; level < MAPC_LEVEL_COUNT; level++) {
        const cJSON *list =
            cJSON_GetObjectItem(json, string_format(test_arena(), "%ss", mapc_level_name(level)));
        cr_assert_not_null(list);
        truth->records[level] = NEW(test_arena(), const cJSON *, (size_t)cJSON_GetArraySize(list));
        for (const cJSON *record = list->child; record; record = record->next) {
            truth->records[level][truth->counts[level]++] = record;
        }
    }
    truth->wrap = cJSON_IsTrue(cJSON_GetObjectItem(json, "wrap"));
}

static void read_owners(Truth *truth, Slice png) {
    const uint32_t *colors = test_decode_png(png, &truth->width, &truth->height);
    size_t count = (size_t)truth->width * (size_t)truth->height;
    for (MapcLevel level = 0; level < MAPC_LEVEL_COUNT; level++) {
        uint32_t *owners = truth->owners[level] = NEW(test_arena(), uint32_t, count);
        for (size_t i = 0; i < count; i++) {
            if (i && colors[i] == colors[i - 1]) {
                owners[i] = owners[i - 1];
            } else if (level == MAPC_LOCATION) {
                owners[i] = index_by(truth, level, "color",
                                     string_format(test_arena(), "#%06x", colors[i]));
            } else {
                owners[i] = parent_of(truth, level - 1, truth->owners[level - 1][i]);
            }
        }
    }
}

static uint32_t owner_at(const Truth *truth, MapcLevel level, int32_t x, int32_t y) {
    while (truth->wrap && (x < 0 || x >= truth->width)) {
        x += x < 0 ? truth->width : -truth->width;
    }
    bool inside = x >= 0 && x < truth->width && y >= 0 && y < truth->height;
    return inside ? truth->owners[level][y * truth->width + x] : MAPC_NO_INDEX;
}

static void check_facts(const Truth *truth, MapcLevel level, uint32_t index) {
    const MapcPack *pack = truth->pack;
    const cJSON *record = truth->records[level][index];
    const char *key = text_in(record, "key");
    const char *color = text_in(record, "color");
    MapcPlace place = mapc_place(pack, level, index);
    CHECK(mapc_find(pack, level, key).handle == place.handle);
    CHECK(!mapc_find(pack, level, string_format(test_arena(), "%s_", key)).handle);
    CHECK(mapc_resolve(pack, level, key).status == MAPC_KEY_LIVE);
    CHECK(mapc_resolve(pack, level, key).place.handle == place.handle);
    CHECK(mapc_level(pack, place) == level && mapc_index(pack, place) == index);
    CHECK(string_equal(mapc_key(pack, place), key));
    CHECK(string_equal(mapc_name(pack, place), text_in(record, "name")));
    CHECK(string_equal(mapc_kind_name(mapc_kind(pack, place)), text_in(record, "kind")));
    CHECK(mapc_id(pack, place) == number_in(record, "id"));
    CHECK(mapc_color(pack, place) == (color ? strtoul(color + 1, NULL, 16) : 0));
    CHECK(mapc_center(pack, place).x == point_in(record, "center").x);
    CHECK(mapc_center(pack, place).y == point_in(record, "center").y);
    CHECK(mapc_parent(pack, place).handle ==
          mapc_place(pack, level + 1, parent_of(truth, level, index)).handle);
    uint32_t children = 0;
    for (uint32_t i = 0; level > 0 && i < truth->counts[level - 1]; i++) {
        if (string_equal(text_in(truth->records[level - 1][i], "parent"), key)) {
            CHECK(mapc_child(pack, place, children++).handle ==
                  mapc_place(pack, level - 1, i).handle);
        }
    }
    CHECK(mapc_child_count(pack, place) == children && !mapc_child(pack, place, children).handle);
}

// How many columns from `start` eastwards it takes to hold all that are used.
static int32_t span_from(const bool *used, int32_t width, int32_t start) {
    int32_t span = 0;
    for (int32_t i = 0; i < width; i++) {
        span = used[(start + i) % width] ? i + 1 : span;
    }
    return span;
}

static void check_extent(const Truth *truth, MapcLevel level, uint32_t index) {
    bool *used = NEW(test_arena(), bool, (size_t)truth->width);
    uint32_t pixels = 0;
    int32_t top = 0;
    int32_t bottom = 0;
    for (int32_t i = 0; i < truth->width * truth->height; i++) {
        if (truth->owners[level][i] == index) {
            used[i % truth->width] = true;
            top = pixels++ ? top : i / truth->width;
            bottom = i / truth->width + 1;
        }
    }
    MapcPlace place = mapc_place(truth->pack, level, index);
    MapcBox box = mapc_box(truth->pack, place);
    CHECK(mapc_pixels(truth->pack, place) == pixels);
    CHECK(box.y == top && box.height == bottom - top);
    CHECK(used[box.x] && box.width == span_from(used, truth->width, box.x));
    CHECK(truth->wrap || box.x + box.width <= truth->width);
    for (int32_t x = 0; truth->wrap && x < truth->width; x++) {
        CHECK(box.width <= span_from(used, truth->width, x));
    }
}

static uint32_t distance_between(const Truth *truth, MapcLevel level, uint32_t from, uint32_t to) {
    MapcPoint a = point_in(truth->records[level][from], "center");
    MapcPoint b = point_in(truth->records[level][to], "center");
    int32_t dx = truth->wrap ? MIN(abs(a.x - b.x), truth->width - abs(a.x - b.x)) : a.x - b.x;
    int32_t distance = 1;
    while (distance * distance < dx * dx + (a.y - b.y) * (a.y - b.y)) {
        distance++;
    }
    return (uint32_t)distance;
}

static void check_neighbors(const Truth *truth, MapcLevel level, uint32_t index) {
    static const MapcPoint SIDES[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    uint32_t *sides = NEW(test_arena(), uint32_t, truth->counts[level]);
    for (int32_t i = 0; i < truth->width * truth->height; i++) {
        for (size_t s = 0; truth->owners[level][i] == index && s < COUNT_OF(SIDES); s++) {
            uint32_t other = owner_at(truth, level, i % truth->width + SIDES[s].x,
                                      i / truth->width + SIDES[s].y);
            if (other != MAPC_NO_INDEX && other != index) {
                sides[other]++;
            }
        }
    }
    MapcPlace place = mapc_place(truth->pack, level, index);
    uint32_t count = 0;
    for (uint32_t other = 0; other < truth->counts[level]; other++) {
        if (sides[other]) {
            MapcNeighbor neighbor = mapc_neighbor(truth->pack, place, count++);
            CHECK(neighbor.place.handle == mapc_place(truth->pack, level, other).handle);
            CHECK(neighbor.border == sides[other]);
            CHECK(neighbor.distance == distance_between(truth, level, index, other));
        }
    }
    CHECK(mapc_neighbor_count(truth->pack, place) == count);
    CHECK(!mapc_neighbor(truth->pack, place, count).place.handle);
}

static void check_pixels(const Truth *truth) {
    for (int32_t y = -1; y <= truth->height; y++) {
        for (int32_t x = -truth->width - 2; x < 2 * truth->width + 2; x++) {
            MapcPlace location = mapc_location_at(truth->pack, x, y);
            for (MapcLevel level = 0; level < MAPC_LEVEL_COUNT; level++) {
                CHECK(mapc_ancestor(truth->pack, location, level).handle ==
                      mapc_place(truth->pack, level, owner_at(truth, level, x, y)).handle);
            }
        }
    }
}

static int32_t any_between(uint64_t *seed, int32_t least, int32_t most) {
    return least + (int32_t)test_random(seed, (uint32_t)(most - least + 1));
}

static void check_decoding(const Truth *truth) {
    uint64_t seed = 1;
    for (int trial = 0; trial < 40; trial++) {
        MapcBox box;
        box.x = any_between(&seed, -2 * truth->width, 2 * truth->width);
        box.y = any_between(&seed, -3, truth->height);
        box.width = any_between(&seed, 0, 3 * truth->width);
        box.height = any_between(&seed, 0, 12);
        box = trial ? box : (MapcBox){0, 0, truth->width, truth->height};
        int32_t stride = box.width + trial % 3;
        size_t size = (size_t)(stride * box.height) * sizeof(uint32_t);
        uint32_t *indexes = memset(NEW_RAW(test_arena(), uint32_t, size / 4 + 1), 0x55, size);
        mapc_decode(truth->pack, box, indexes, (size_t)stride);
        for (int32_t i = 0; i < stride * box.height; i++) {
            uint32_t owner = owner_at(truth, MAPC_LOCATION, box.x + i % stride, box.y + i / stride);
            CHECK(indexes[i] == (i % stride < box.width ? owner : 0x55555555));
        }
    }
}

void expect_true_pack(const char *folder) {
    Truth truth = {.pack = open_file(path_join(test_arena(), folder, "map.pack"))};
    cJSON *json = cJSON_Parse(test_read(path_join(test_arena(), folder, "hierarchy.json")).bytes);
    read_records(&truth, json);
    read_owners(&truth, test_read(path_join(test_arena(), folder, "locations.png")));
    MapcInfo info = mapc_info(truth.pack);
    cr_assert(info.width == truth.width && info.height == truth.height && info.wrap == truth.wrap);
    for (MapcLevel level = 0; level < MAPC_LEVEL_COUNT; level++) {
        cr_assert_eq(mapc_count(truth.pack, level), truth.counts[level]);
        cr_assert_not(mapc_place(truth.pack, level, truth.counts[level]).handle);
        for (uint32_t i = 0; i < truth.counts[level]; i++) {
            check_facts(&truth, level, i);
            check_extent(&truth, level, i);
            check_neighbors(&truth, level, i);
        }
    }
    check_pixels(&truth);
    check_decoding(&truth);
    cJSON_Delete(json);
}

const MapcPack *build_random_map(uint64_t seed, bool wrap) {
    enum { WIDTH = 96, HEIGHT = 56 };
    static const Kind KINDS[] = {KIND_LAND, KIND_LAND, KIND_LAND, KIND_IMPASSABLE, KIND_LAKE};
    const char *continent = seed % 2 ? "Büyük Kıta" : NULL;
    MapFixture *fixture = map_fixture_create(WIDTH, HEIGHT);
    for (uint32_t i = 0; i < 15; i++) {
        Row row = {KINDS[i % COUNT_OF(KINDS)], .area = string_format(test_arena(), "Şehir %u", i)};
        row.continent = row.kind == KIND_LAND ? continent : NULL;
        uint32_t paint = map_fixture_add(fixture, row);
        int32_t x = any_between(&seed, 0, WIDTH);
        int32_t y = any_between(&seed, -4, HEIGHT - 8);
        int32_t side = any_between(&seed, 6, row.kind == KIND_LAND ? 34 : 14);
        map_fixture_paint(fixture, paint, (Box){x, y, x + side, y + side});
        map_fixture_paint(fixture, paint, (Box){x - WIDTH, y, x + side - WIDTH, y + side});
    }
    fixture->wrap = wrap;
    fixture->settings = "\"locations\": {\"land\": 60, \"sea\": 25}";
    map_fixture_build(fixture);
    return open_file(test_path("build/map.pack"));
}
