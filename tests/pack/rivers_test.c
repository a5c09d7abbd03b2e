#include "built_maps.h"

#include "base/sort.h"

SUITE(rivers);

#define GLOBE "'bounds': [-180, -90, 180, 90], "

static const MapcVertex *points_of(const MapcPack *pack, uint32_t river) {
    MapcVertex *points = NEW(test_arena(), MapcVertex, mapc_river(pack, river).point_count);
    mapc_river_points(pack, river, points);
    return points;
}

// Such as "Nile 255 1: 2,3 4,5.5; 135 1: ...", with every point or only the ends.
static const char *describe(const MapcPack *pack, bool whole) {
    Text text = {.arena = test_arena()};
    for (uint32_t i = 0; i < mapc_river_count(pack); i++) {
        MapcRiver river = mapc_river(pack, i);
        text_addf(&text, "%s%s%s%u %u:", i ? "; " : "", river.name, *river.name ? " " : "",
                  river.size, river.width);
        const MapcVertex *points = points_of(pack, i);
        for (uint32_t p = 0; p < river.point_count; p += whole ? 1 : river.point_count - 1) {
            text_addf(&text, " %g,%g", (double)points[p].x, (double)points[p].y);
        }
    }
    return text_slice(&text).bytes;
}

#define expect_rivers(pack, whole, wanted) \
    cr_expect_str_eq(describe(pack, whole), wanted, "they are %s", describe(pack, whole))

static const char *feature(const char *properties, const char *line) {
    return string_format(test_arena(),
                         "{'type': 'Feature', 'properties': {%s}, "
                         "'geometry': {'type': 'LineString', 'coordinates': %s}}",
                         properties, line);
}

static void write_features(const char *one, const char *other) {
    write_json("rivers.geojson",
               string_format(test_arena(), "{'type': 'FeatureCollection', 'features': [%s, %s]}",
                             one, other));
}

Test(rivers, the_frozen_ones_are_as_they_always_were) {
    const MapcPack *pack = open_file(RIVERS_FOLDER "/map.pack");
    expect_rivers(pack, true,
                  "Long 255 1: 8,6 15,10 24,13 33,16; Göta älv 215 1: 35,7 39.5,9.5 40,10; "
                  "Göta älv 215 1: 0,10 0.5,10.5 4,16; 75 1: 10,13 15,10");
    MapcRiver none = mapc_river(pack, mapc_river_count(pack));
    cr_expect(!*none.name && !none.size && !none.point_count);
    mapc_river_points(pack, MAPC_NO_INDEX, NULL);
    cr_expect_eq(mapc_river_count(open_file(SAMPLE_PACK)), 0);
}

Test(rivers, a_line_is_cut_where_it_leaves_the_map) {
    write_features(feature("'name': ' Wye '", "[[-5, 9], [2, 9], [2, 15], [6, 15], [6, 5.25]]"),
                   feature("'name': 'Away'", "[[20, 20], [30, 30]]"));
    const MapcPack *pack = build_land_map(
        (Canvas){10, 10, false}, "'bounds': [0, 0, 10, 10], 'rivers': 'rivers.geojson'", NULL);
    expect_rivers(pack, true, "Wye 255 1: 6,0 6,4.75; Wye 255 1: 0,1 2,1 2,0");
}

static const char *first_name(const char *field) {
    const char *fields =
        string_format(test_arena(), GLOBE "'rivers': {'geojson': 'rivers.geojson'%s}", field);
    Diagnostics *diags = test_diags();
    if (!try_land_map((Canvas){36, 18, false}, fields, diags).compiled) {
        return diag_find(diags, DIAG_UNKNOWN_PROPERTY) ? "unknown"
               : diag_find(diags, DIAG_BAD_PROPERTY)   ? "bad"
                                                       : "other";
    }
    return mapc_river(build_land_map((Canvas){36, 18, false}, fields, NULL), 0).name;
}

Test(rivers, only_a_name_that_the_map_file_asks_for_must_be_there) {
    write_features(feature("'name': ['a', 'b'], 'fr': 'Rhin'", "[[0, 0], [50, 50]]"),
                   feature("'name': 'Ruhr', 'fr': 'Roure'", "[[0, 0], [50, 0]]"));
    cr_expect_str_eq(first_name(""), "");
    cr_expect_str_eq(first_name(", 'name': null"), "");
    cr_expect_str_eq(first_name(", 'name': 'fr'"), "Rhin");
    cr_expect_str_eq(first_name(", 'name': 'name'"), "bad");
    cr_expect_str_eq(first_name(", 'name': 'de'"), "unknown");
    Diagnostics *diags = test_diags();
    try_land_map((Canvas){36, 18, false}, GLOBE "'rivers': {'image': 'r.png', 'name': 'fr'}",
                 diags);
    test_expect_diag(diags, "misplaced-field");
}

static double squared_gap(MapcVertex point, MapcVertex from, MapcVertex to) {
    double dx = to.x - from.x;
    double dy = to.y - from.y;
    double part = ((point.x - from.x) * dx + (point.y - from.y) * dy) / (dx * dx + dy * dy + 1e-12);
    part = MIN(MAX(part, 0), 1);
    double x = from.x + part * dx - point.x;
    double y = from.y + part * dy - point.y;
    return x * x + y * y;
}

typedef struct {
    MapcVertex from, to;
} Leg;

typedef VEC(Leg) Legs;

static Legs legs_of(const MapcPack *pack) {
    Legs legs = {0};
    for (uint32_t i = 0; i < mapc_river_count(pack); i++) {
        const MapcVertex *points = points_of(pack, i);
        for (uint32_t p = 1; p < mapc_river(pack, i).point_count; p++) {
            PUSH(test_arena(), legs, (Leg){points[p - 1], points[p]});
        }
    }
    return legs;
}

// Each point along some legs is near one of the others, on some turn round the globe.
static void expect_along(Legs legs, Legs others, float width, double reach, uint32_t round) {
    FOR_EACH (leg, legs) {
        for (int quarter = 0; quarter <= 4; quarter++) {
            float x = leg->from.x + (leg->to.x - leg->from.x) * (float)quarter / 4;
            float y = leg->from.y + (leg->to.y - leg->from.y) * (float)quarter / 4;
            bool is_near = false;
            for (uint32_t i = 0; !is_near && i < 3 * others.count; i++) {
                MapcVertex point = {x + width * ((float)(i % 3) - 1), y};
                Leg other = others.items[i / 3];
                is_near = squared_gap(point, other.from, other.to) <= reach * reach;
            }
            if (!is_near) {
                cr_assert_fail("%g,%g in round %u", (double)x, (double)y, round);
            }
        }
    }
}

// Stretches hang together by their ends, across the seam too.
static uint32_t count_networks(const MapcPack *pack) {
    uint32_t count = mapc_river_count(pack);
    MapcVertex *ends = NEW(test_arena(), MapcVertex, 2 * (size_t)count);
    for (uint32_t i = 0; i < 2 * count; i++) {
        ends[i] = points_of(pack, i / 2)[i % 2 * (mapc_river(pack, i / 2).point_count - 1)];
        ends[i].x = ends[i].x == (float)mapc_info(pack).width ? 0 : ends[i].x;
    }
    uint32_t *sets = sets_create(test_arena(), count);
    uint32_t networks = count;
    for (uint32_t a = 0; a < 2 * count; a++) {
        for (uint32_t b = 0; b < a; b++) {
            if (ends[a].x == ends[b].x && ends[a].y == ends[b].y) {
                networks -= sets_find(sets, a / 2) != sets_find(sets, b / 2);
                sets_join(sets, a / 2, b / 2);
            }
        }
    }
    return networks;
}

enum { WIDTH = 120, HEIGHT = 60 };

// It starts near the seam, and stays within a turn of the map and off the sea.
static Legs random_course(uint64_t *seed, uint32_t count, uint32_t longest) {
    Legs legs = {0};
    MapcVertex at = {(float)test_random(seed, 3), 25};
    for (uint32_t i = 0; i < count; i++) {
        float x = at.x + ((float)test_random(seed, 200 * longest) / 100 - (float)longest);
        float y = at.y + ((float)test_random(seed, 200 * longest) / 100 - (float)longest);
        MapcVertex next = {MIN(MAX(x, -99.3F), 200.3F), MIN(MAX(y, 5), 50)};
        PUSH(test_arena(), legs, (Leg){at, next});
        at = next;
    }
    return legs;
}

// Only a short step may jump from 180 to -180. A long one runs on past it.
static const char *as_feature(Legs legs, bool jumps) {
    Text line = {.arena = test_arena()};
    for (uint32_t i = 0; i <= legs.count; i++) {
        MapcVertex at = i ? legs.items[i - 1].to : legs.items[0].from;
        double x = jumps && at.x < 0 ? at.x + WIDTH : at.x;
        text_addf(&line, "%c[%.5f, %.5f]", i ? ',' : '[', 3 * x - 180, 90 - 3 * (double)at.y);
    }
    text_add_char(&line, ']');
    return feature("", line.bytes);
}

Test(rivers, random_lines_keep_their_course_in_any_order) {
    uint64_t seed = 3;
    for (uint32_t round = 0; round < 20; round++) {
        Legs course = random_course(&seed, 40, round % 2 ? 40 : 1);
        Legs other = random_course(&seed, 10, 12);
        const char *features[] = {as_feature(course, round % 2 == 0), as_feature(other, false)};
        const MapcPack *packs[2];
        for (size_t i = 0; i < COUNT_OF(packs); i++) {
            write_features(features[i], features[!i]);
            packs[i] = build_land_map((Canvas){WIDTH, HEIGHT, round % 4 < 2},
                                      GLOBE "'rivers': 'rivers.geojson'", NULL);
        }
        cr_assert_eq(mapc_info(packs[0]).fingerprint, mapc_info(packs[1]).fingerprint);
        FOR_EACH (leg, other) {
            PUSH(test_arena(), course, *leg);
        }
        expect_along(course, legs_of(packs[0]), WIDTH, 0.25, round);
        expect_along(legs_of(packs[0]), course, WIDTH, 0.25, round);
        cr_assert_leq(count_networks(packs[0]), 2, "round %u", round);
    }
}

enum { PAPER = 0xffffff, BLUE = 0x0000ff, PALE = 0x6464ff };

static uint32_t *blank_picture(void) {
    uint32_t *pixels = NEW(test_arena(), uint32_t, WIDTH * HEIGHT);
    for (size_t i = 0; i < WIDTH * HEIGHT; i++) {
        pixels[i] = PAPER;
    }
    return pixels;
}

static void paint(uint32_t *pixels, MapcBox box, uint32_t color) {
    for (int32_t i = 0; i < box.width * box.height; i++) {
        pixels[(box.y + i / box.width) * WIDTH + (box.x + i % box.width + 2 * WIDTH) % WIDTH] =
            color;
    }
}

static const MapcPack *build_picture(const uint32_t *pixels, bool wrap) {
    test_write_png("rivers.png", pixels, WIDTH, HEIGHT);
    return build_land_map((Canvas){WIDTH, HEIGHT, wrap}, GLOBE "'rivers': 'rivers.png'", NULL);
}

Test(rivers, drawn_ones_end_at_forks_and_where_their_color_changes) {
    uint32_t *pixels = blank_picture();
    paint(pixels, (MapcBox){10, 10, 60, 1}, BLUE);
    paint(pixels, (MapcBox){70, 10, 20, 1}, PALE);
    paint(pixels, (MapcBox){30, 11, 1, 20}, PALE);
    paint(pixels, (MapcBox){100, 40, 1, 1}, BLUE);
    expect_rivers(build_picture(pixels, false), false,
                  "255 1: 10.5,10.5 30.5,11.5; 255 1: 69.5,10.5 30.5,11.5; "
                  "155 1: 89.5,10.5 69.5,10.5; 155 1: 30.5,11.5 30.5,30.5");
}

Test(rivers, a_broad_stroke_gives_its_middle_and_its_width_despite_a_bump) {
    uint32_t *pixels = blank_picture();
    paint(pixels, (MapcBox){10, 20, 60, 5}, BLUE);
    paint(pixels, (MapcBox){40, 18, 1, 2}, BLUE);
    expect_rivers(build_picture(pixels, false), false, "255 5: 11.5,22.5 68.5,22.5");
}

Test(rivers, a_drawn_one_stops_at_the_sea_and_goes_on_past_the_seam) {
    uint32_t *pixels = blank_picture();
    paint(pixels, (MapcBox){0, 57, WIDTH, 3}, PALE);
    paint(pixels, (MapcBox){50, 45, 1, 15}, BLUE);
    paint(pixels, (MapcBox){-5, 5, 10, 1}, BLUE);
    expect_rivers(build_picture(pixels, true), true,
                  "255 1: 4.5,5.5 0,5.5; 255 1: 120,5.5 115.5,5.5; 255 1: 50.5,45.5 50.5,56.5");
    expect_rivers(build_picture(pixels, false), true,
                  "255 1: 0.5,5.5 4.5,5.5; 255 1: 115.5,5.5 119.5,5.5; 255 1: 50.5,45.5 50.5,56.5");
}

Test(rivers, a_drawn_ring_ends_where_it_starts) {
    uint32_t *pixels = blank_picture();
    paint(pixels, (MapcBox){10, 10, 9, 9}, BLUE);
    paint(pixels, (MapcBox){11, 11, 7, 7}, PAPER);
    expect_rivers(build_picture(pixels, false), false, "255 1: 11.5,10.5 11.5,10.5");
}

Test(rivers, random_strokes_give_one_network_that_lies_along_them) {
    uint64_t seed = 4;
    for (uint32_t round = 0; round < 60; round++) {
        Legs course = random_course(&seed, round % 2 ? 8 : 1, 40);
        int32_t brush = 1 + 2 * (int32_t)(round % 3);
        uint32_t *pixels = blank_picture();
        FOR_EACH (leg, course) {
            uint32_t color = test_random(&seed, 2) ? BLUE : PALE;
            for (int step = 0; step <= 100; step++) {
                float x = leg->from.x + (leg->to.x - leg->from.x) * (float)step / 100;
                float y = leg->from.y + (leg->to.y - leg->from.y) * (float)step / 100;
                Point corner = {(int32_t)(x + WIDTH) - brush / 2, (int32_t)y - brush / 2};
                paint(pixels, (MapcBox){corner.x, corner.y, brush, brush}, color);
            }
        }
        const MapcPack *pack = build_picture(pixels, true);
        cr_assert_eq(count_networks(pack), 1, "round %u", round);
        expect_along(legs_of(pack), course, WIDTH, 1 + 0.71 * brush, round);
        // Strokes that run together have one middle, and a short branch is taken for a bump.
        expect_along(course, legs_of(pack), WIDTH, 2 + (round % 2 ? 3 : 1) * brush, round);
    }
}
