// The facts as a game gets them: from hierarchy.json, the pack and mapc query.
#include "edits/map_fixture.h"
#include "model/geography.h"
#include "pack/packs.h"

#include <cJSON.h>
#include <stdlib.h>

SUITE(outputs);

#define SOURCES                                                                              \
    "\"locations\": {\"land\": 6, \"sea\": 3}, \"elevation\": {\"image\": \"density.png\", " \
    "\"step\": 2, \"base\": -300}, \"terrain\": {\"image\": \"density.png\", \"legend\": "   \
    "\"terrain.csv\"}"

// A mainland of low marsh and higher hills, an island 2 pixels off it, and one far out.
static MapFixture *two_islands(void) {
    MapFixture *fixture = map_fixture_create(80, 30);
    map_fixture_paint(fixture, map_fixture_add(fixture, (Row){KIND_LAND, .area = "Main"}),
                      (Box){2, 2, 30, 28});
    map_fixture_paint(fixture, map_fixture_add(fixture, (Row){KIND_LAND, .area = "Near"}),
                      (Box){32, 8, 42, 18});
    map_fixture_paint(fixture, map_fixture_add(fixture, (Row){KIND_LAND, .area = "Far"}),
                      (Box){66, 8, 76, 18});
    map_fixture_shade(fixture, 120, (Box){0, 0, 31, 30});
    test_write_text("terrain.csv", "color,terrain\n#646464,\"wet \"\"marsh\"\"\"\n#787878,hills\n");
    fixture->settings = SOURCES;
    map_fixture_build(fixture);
    return fixture;
}

static const char *key_at(const MapFixture *fixture, int32_t x) {
    return map_fixture_at(fixture, LEVEL_LOCATION, x, 12)->key;
}

static void delete_json(void *json) {
    cJSON_Delete(json);
}

static const cJSON *parse(const char *text) {
    cJSON *json = cJSON_Parse(text);
    cr_assert_not_null(json, "%s", text);
    arena_defer(test_arena(), delete_json, json);
    return json;
}

#define FIELD cJSON_GetObjectItemCaseSensitive

static const char *field_text(const cJSON *json, const char *name) {
    char *text = cJSON_PrintUnformatted(FIELD(json, name));
    arena_defer(test_arena(), free, text);
    return text ? text : "";
}

Test(outputs, the_hierarchy_and_the_pack_tell_the_same) {
    static const char *const FIELDS[] = {"label",   "terrain", "elevation",
                                         "coastal", "port",    "links"};
    MapFixture *fixture = two_islands();
    const cJSON *hierarchy = parse(test_read(test_path("build/hierarchy.json")).bytes);
    for (Level level = 0; level <= LEVEL_AREA; level++) {
        const char *list = string_format(test_arena(), "%ss", LEVEL_NAMES[level]);
        for (const cJSON *record = FIELD(hierarchy, list)->child; record; record = record->next) {
            const cJSON *answer = parse(test_mapc(0, "query", "build/map.pack", "--key",
                                                  FIELD(record, "key")->valuestring, "--level",
                                                  LEVEL_NAMES[level], "--json")
                                            .out);
            // Above the locations, only the loader has links.
            for (size_t i = 0; i < COUNT_OF(FIELDS) - (level != LEVEL_LOCATION); i++) {
                cr_expect_str_eq(field_text(record, FIELDS[i]), field_text(answer, FIELDS[i]));
            }
        }
    }
    const char *near = test_mapc(0, "query", "build/map.pack", "--at", "35,12").out;
    expect_contains(near,
                    "terrain       wet \"marsh\"\nelevation     -100\ncoastal       true\nport  ");
    expect_contains(near, "links         coast");
    const cJSON *strait = FIELD(hierarchy, "straits")->child;
    cr_assert(strait && !strait->next);
    cr_expect_str_eq(FIELD(strait, "to")->valuestring, key_at(fixture, 35));
    expect_contains(near, string_format(test_arena(), "straits       %s\n",
                                        FIELD(strait, "from")->valuestring));
    cr_expect_str_eq(field_text(hierarchy, "terrains"), "[\"hills\",\"wet \\\"marsh\\\"\"]");
}

static int32_t decode_number(const char **text) {
    uint32_t bits = 0;
    for (uint32_t shift = 0, more = 1; more; shift += 5) {
        uint32_t digit = (uint32_t)(*(*text)++ - '?');
        bits |= (digit & 31) << shift;
        more = digit & 32;
    }
    return (int32_t)(bits & 1 ? ~(bits >> 1) : bits >> 1);
}

Test(outputs, both_hold_every_border_line) {
    BorderLines borders = map_fixture_of_two_areas()->built.geography->borders;
    const MapcPack *pack = open_file(test_path("build/map.pack"));
    const char *file = test_read(test_path("build/hierarchy.json")).bytes;
    const cJSON *lines = FIELD(parse(file), "borders");
    expect_contains(strstr(file, "\"borders\""), "\\\\");
    cr_assert_eq(mapc_line_count(pack), borders.count);
    for (uint32_t i = 0; i < borders.count; i++) {
        MapcLine line = mapc_line(pack, i);
        MapcLineRange range = mapc_lines_between(pack, line.right, line.left);
        const cJSON *pair =
            FIELD(FIELD(lines, mapc_key(pack, line.left)), mapc_key(pack, line.right));
        cr_assert(i - range.first < range.count && cJSON_GetArraySize(pair) == (int)range.count);
        cr_assert_eq(line.point_count, borders.lines[i].count);
        cr_assert_eq(mapc_index(pack, line.left), borders.lines[i].left);
        const char *text = cJSON_GetArrayItem(pair, (int)(i - range.first))->valuestring;
        MapcVertex *points = NEW(test_arena(), MapcVertex, line.point_count);
        mapc_line_points(pack, i, points);
        Point at = {0};
        bool same = true;
        for (uint32_t p = 0; p < line.point_count; p++) {
            at.x += decode_number(&text);
            at.y += decode_number(&text);
            same &=
                point_equal(at, border_points(borders, i)[p]) &&
                point_equal(at, (Point){(int32_t)(2 * points[p].x), (int32_t)(2 * points[p].y)});
        }
        cr_assert(same && !*text);
    }
}

static uint32_t no_ferries(void *context, MapcPlace from, MapcNeighbor to) {
    (void)from;
    *(uint32_t *)context += to.link == MAPC_LINK_STRAIT && to.border == 0;
    return to.link == MAPC_LINK_STRAIT ? MAPC_BLOCKED : to.distance;
}

Test(outputs, a_path_crosses_a_strait_when_it_may) {
    MapFixture *fixture = two_islands();
    const MapcPack *pack = open_file(test_path("build/map.pack"));
    MapcPathfinder *finder = pathfinder_for(pack);
    MapcPlace inland = mapc_location_at(pack, 3, 3);
    MapcPlace near = mapc_location_at(pack, 35, 12);
    MapcStrait strait = mapc_strait(pack, near, 0);
    cr_expect(strait.start.x == 32 && strait.end.x == 29);
    cr_expect_eq(mapc_kind(pack, strait.through), MAPC_SEA);
    cr_expect_eq(mapc_find_path(finder, near, strait.place, NULL).cost, strait.distance);
    cr_expect_geq(mapc_find_path(finder, inland, near, NULL).count, 2);
    cr_expect_eq(mapc_find_path(finder, inland, near, &(MapcTravel){.kinds = MAPC_BY_LAND}).count,
                 0);
    uint32_t offered = 0;
    MapcTravel travel = {MAPC_BY_LAND | MAPC_BY_STRAIT, no_ferries, &offered, 1};
    cr_expect(mapc_find_path(finder, inland, near, &travel).count == 0 && offered == 1);

    const char *from = key_at(fixture, 3);
    const char *to = key_at(fixture, 35);
    expect_contains(test_mapc(0, "query", "build/map.pack", "--path", from, to).out, to);
    expect_contains(test_mapc(0, "query", "build/map.pack", "--no-straits", "--path", from, to).out,
                    "no way");
}

Test(outputs, a_strait_by_hand_costs_no_key_and_outlives_its_location) {
    MapFixture *fixture = two_islands();
    const char *far = key_at(fixture, 70);
    map_fixture_set(fixture, SOURCES ", \"straits\": {\"add\": [[\"%s\", \"%s\"]]}",
                    key_at(fixture, 35), far);
    map_fixture_build(fixture);
    cr_expect_not(fixture->built.changes_ledger);
    cr_expect_eq(fixture->built.geography->straits.count, 2);
    map_fixture_paint(fixture, OCEAN, (Box){60, 0, 80, 30});
    map_fixture_build(fixture);
    expect_contains(test_expect_diag(fixture->diags, "stale-strait")->message, "which is retired");
    map_fixture_set(fixture, SOURCES ", \"straits\": {\"add\": [[\"%s\", \"%sx\"]]}", far,
                    key_at(fixture, 35));
    expect_contains(map_fixture_refuse(fixture, "unknown-key")->hint, key_at(fixture, 35));
}

Test(outputs, an_older_pack_answers_none) {
    const MapcPack *pack = open_file(SAMPLE_PACK);
    MapcPlace place = mapc_place(pack, MAPC_LOCATION, 0);
    cr_expect_eq(mapc_label_point(pack, place).x, mapc_center(pack, place).x);
    cr_expect_eq(mapc_terrain(pack, place), MAPC_NO_INDEX);
    cr_expect_eq(mapc_neighbor(pack, place, 0).link, MAPC_LINK_UNKNOWN);
    cr_expect_not(mapc_has_elevation(pack) || mapc_elevation(pack, place) ||
                  mapc_is_coastal(pack, place) || mapc_port(pack, place).sea.handle ||
                  mapc_strait(pack, place, 0).place.handle || mapc_line(pack, 0).point_count ||
                  mapc_lines_between(pack, place, place).count || *mapc_terrain_name(pack, 0));
}

static bool is_sound_answer(const MapcPack *pack, MapcPlace place, MapcPoint point) {
    return (!place.handle || mapc_level(pack, place) == MAPC_LOCATION) &&
           point.x < mapc_info(pack).width && point.y < mapc_info(pack).height;
}

static bool answers_stay_on_the_map(const MapcPack *pack) {
    MapcInfo info = mapc_info(pack);
    bool sound = true;
    for (MapcPlace place = {0}; place.handle < 40; place.handle++) {
        uint32_t terrain = mapc_terrain(pack, place);
        sound &= terrain == MAPC_NO_INDEX || terrain < mapc_terrain_count(pack);
        sound &= strlen(mapc_terrain_name(pack, terrain)) < 1000;
        sound &= is_sound_answer(pack, mapc_port(pack, place).sea, mapc_port(pack, place).point);
        sound &= is_sound_answer(pack, (MapcPlace){0}, mapc_label_point(pack, place));
        sound &= mapc_neighbor(pack, place, 0).link < MAPC_LINK_STRAIT;
        for (uint32_t i = 0; i < mapc_strait_count(pack, place); i++) {
            MapcStrait strait = mapc_strait(pack, place, i);
            sound &= strait.distance && is_sound_answer(pack, strait.place, strait.start) &&
                     is_sound_answer(pack, strait.through, strait.end);
        }
    }
    for (uint32_t i = 0; i < mapc_line_count(pack); i++) {
        MapcLine line = mapc_line(pack, i);
        MapcVertex *points = calloc(line.point_count, sizeof *points);
        mapc_line_points(pack, i, points);
        sound &= is_sound_answer(pack, line.left, (MapcPoint){0}) &&
                 is_sound_answer(pack, line.right, (MapcPoint){0});
        for (const MapcVertex *at = points; at < points + line.point_count; at++) {
            sound &= at->x >= 0 && at->x <= (float)info.width && at->y >= 0 &&
                     at->y <= (float)info.height;
        }
        free(points);
    }
    return sound;
}

Test(outputs, a_pack_with_any_byte_changed_is_refused_or_safe) {
    two_islands();
    Copy copy = copy_of(test_path("build/map.pack"));
    uint32_t outcomes[2] = {0};
    for (size_t at = offsetof(PackHeader, format); at < copy.size; at++) {
        char old = copy.bytes[at];
        const int values[] = {0, 0xff, old + 1, old - 4};
        for (size_t i = 0; i < COUNT_OF(values); i++) {
            copy.bytes[at] = (char)values[i];
            MapcPack *pack = mapc_open_memory(resealed(copy).bytes, copy.size, NULL, NULL);
            if (pack && !answers_stay_on_the_map(pack)) {
                cr_assert_fail("byte %zu", at);
            }
            outcomes[pack != NULL]++;
            mapc_close(pack);
        }
        copy.bytes[at] = old;
    }
    cr_expect(outcomes[false] > 1000 && outcomes[true] > 1000);
}

Test(outputs, past_16_bits_the_index_picture_needs_three_channels) {
    enum { WIDTH = 260, HEIGHT = 256, COUNT = WIDTH * HEIGHT };
    uint32_t *colors = NEW(test_arena(), uint32_t, COUNT);
    for (uint32_t i = 0; i < COUNT; i++) {
        colors[i] = i + 1;
    }
    test_write_png("painted.png", colors, WIDTH, HEIGHT);
    test_write_text("map.json", "{\"layers\": [{\"locations\": \"painted.png\"}]}");
    test_mapc(0, "build");
    expect_contains(test_mapc(2, "export", "index", "--to", "out").err, "add --rgb");
    test_mapc(0, "export", "index", "--to", "out", "--rgb");
    int32_t size[2];
    const uint32_t *pixels = test_decode_png(test_read(test_path("out/index.png")), size, size + 1);
    const MapcPack *pack = open_file(test_path("build/map.pack"));
    uint32_t right = 0;
    for (int32_t i = 0; i < COUNT; i++) {
        uint32_t index = pixels[i] >> 16 | (pixels[i] & 0xff00) | (pixels[i] & 0xff) << 16;
        right += index == mapc_index(pack, mapc_location_at(pack, i % WIDTH, i / WIDTH));
    }
    cr_expect_eq(right, COUNT);
}
