#include "model/adjacency.h"
#include "scene.h"

SUITE(facts);

static const char *link_between(Scene *scene, char from, char to) {
    uint32_t a = scene_location(scene, from);
    uint32_t b = scene_location(scene, to);
    const uint8_t *types = scene_describe(scene)->link_types;
    uint8_t type = types[adjacency_find(scene->atlas->neighbors, a, b)];
    cr_expect_eq(types[adjacency_find(scene->atlas->neighbors, b, a)], type);
    return link_type_name(type);
}

static PlaceFacts facts_of(Scene *scene, char letter) {
    return scene_describe(scene)->facts[LEVEL_LOCATION][scene_location(scene, letter)];
}

// Each digit is a pixel's value, and any other character NONE.
static RunMap digits(const Scene *scene, const char *rows) {
    Indexes values = {0};
    for (; *rows; rows++) {
        if (*rows != ' ') {
            PUSH(test_arena(), values, *rows == '.' ? NONE : (uint32_t)(*rows - '0'));
        }
    }
    return runs_of(scene->atlas->owners.canvas, values.items);
}

Test(facts, links_follow_from_the_kinds) {
    Scene *scene = scene_draw("ab12A c%%2A cBBBA ", 2, false);
    cr_expect_str_eq(link_between(scene, 'a', 'b'), "land");
    cr_expect_str_eq(link_between(scene, 'b', '1'), "coast");
    cr_expect_str_eq(link_between(scene, 'b', '%'), "coast");
    cr_expect_str_eq(link_between(scene, '1', '2'), "sea");
    cr_expect_str_eq(link_between(scene, '%', '2'), "sea");
    cr_expect_str_eq(link_between(scene, 'c', 'B'), "impassable");
    cr_expect_str_eq(link_between(scene, '2', 'A'), "impassable");
}

Test(facts, a_river_must_run_along_half_of_a_border) {
    Scene *scene = scene_draw("aabb1 aabb1 aabb1 aabb1 ", 1, false);
    scene->surface.rivers = digits(scene, "01010 00110 00010 00010 ");
    cr_expect_str_eq(link_between(scene, 'a', 'b'), "river");
    cr_expect_str_eq(link_between(scene, 'b', '1'), "coast");
    scene->surface.rivers = digits(scene, "00000 11110 00000 00000 ");
    cr_expect_str_eq(link_between(scene, 'a', 'b'), "land");
}

Test(facts, terrain_goes_by_majority_on_every_level) {
    Scene *scene = scene_draw("aaabbbccdd aaabbbccdd ", 1, false);
    scene->surface.terrain = digits(scene, "112..2..21 102.....12 ");
    cr_expect_eq(facts_of(scene, 'a').terrain, 1);
    cr_expect_eq(facts_of(scene, 'b').terrain, 2);
    cr_expect_eq(facts_of(scene, 'c').terrain, NONE);
    cr_expect_eq(facts_of(scene, 'd').terrain, 1, "a tie goes to the first name");
    scene->surface.terrain = digits(scene, "1120.0..33 122.0..233 ");
    cr_expect_eq(scene_describe(scene)->facts[LEVEL_REGION][0].terrain, 2);
}

Test(facts, elevation_is_the_mean_of_the_stretched_picture) {
    Scene *scene = scene_draw("abbb abbb abbb ", 1, false);
    static const uint16_t SAMPLES[] = {10, 255, 40, 0};
    static const int32_t AT[] = {0, 0, SAMPLE_UNIT, SAMPLE_UNIT};
    SampleAxis axis = {2, .at = AT};
    scene->surface.elevation =
        (Elevation){{axis, axis, SAMPLES}, (Fixed)30 * FIXED_ONE, .base = -1000};
    cr_expect_eq(facts_of(scene, 'a').elevation, 20 * 30 - 1000);
    cr_expect_eq(facts_of(scene, 'b').elevation, 120 * 30 - 1000);
    cr_expect_eq(scene_describe(scene)->facts[LEVEL_REGION][0].elevation, 95 * 30 - 1000);
}

Test(facts, only_ground_on_a_sea_is_coastal) {
    Scene *scene = scene_draw("%ab1A ", 3, false);
    cr_expect(facts_of(scene, 'b').coastal && facts_of(scene, 'A').coastal);
    cr_expect_not(facts_of(scene, 'a').coastal || facts_of(scene, '1').coastal);
    const Geography *geography = scene_describe(scene);
    cr_expect_eq(geography->ports[scene_location(scene, 'a')].sea, NONE);
    cr_expect(geography->facts[LEVEL_AREA][scene_location(scene, 'b')].coastal);
    cr_expect_not(geography->facts[LEVEL_AREA][scene_location(scene, 'a')].coastal);
}

Test(facts, a_port_prefers_the_open_sea_then_the_longer_coast) {
    Scene *scene = scene_draw("aaaaa2222 a111a3333 aaaaa3333 ", 2, false);
    scene->atlas->places[LEVEL_LOCATION][scene_location(scene, 'a')].center = (Point){8, 4};
    Port port = scene_describe(scene)->ports[scene_location(scene, 'a')];
    cr_expect_eq(port.sea, scene_location(scene, '3'));
    cr_expect(point_equal(port.point, (Point){10, 4}));
}

Test(facts, a_port_may_lie_across_the_seam) {
    Scene *scene = scene_draw("1ba ", 2, true);
    Port port = scene_describe(scene)->ports[scene_location(scene, 'a')];
    cr_expect(point_equal(port.point, (Point){0, 0}));
}

Test(facts, a_label_lies_in_the_thick_of_a_place) {
    for (int32_t scale = 3; scale < 100; scale *= 3) {
        Scene *scene = scene_draw("aaaaaaaaaaa a1111111aaa a1111111aaa ", scale, false);
        Point label = facts_of(scene, 'a').label;
        int64_t off2 = canvas_distance2(scene->atlas->owners.canvas, label,
                                        (Point){19 * scale / 2, 3 * scale / 2});
        cr_expect_leq(floor_sqrt(off2), scale / 2, "%d,%d at %d", label.x, label.y, scale);
    }
}

Test(facts, a_label_sees_a_place_whole_across_the_seam) {
    Scene *scene = scene_draw("aa1111aaa1aa aa1111aaa1aa aa1111aaa1aa aa11111111aa ", 10, true);
    int32_t x = facts_of(scene, 'a').label.x;
    cr_expect(x < 5 || x > 114, "x is %d", x);
}

static const char *warned_of(Scene *scene, MapWarning warning) {
    Indexes places = scene_describe(scene)->warned[warning];
    char *letters = NEW(test_arena(), char, places.count + 1);
    for (uint32_t i = 0; i < places.count; i++) {
        letters[i] = scene->letters[places.items[i]];
    }
    return letters;
}

Test(facts, land_that_is_walled_in_is_summed_up_in_one_warning) {
    Scene *scene = scene_draw("aaaaaaa111bAcdAeAfAg ", 4, false);
    cr_expect_str_eq(warned_of(scene, MAP_WARNING_UNREACHABLE), "cdefg");
    cr_assert_eq(scene->diags->list.count, 1);
    const char *message = test_expect_diag(scene->diags, "unreachable-land")->message;
    expect_contains(message, "5 land locations: location_004 at 48,0 with 1 more; location_006");
    expect_contains(message, "; and 1 more");
}

Test(facts, a_far_exclave_is_warned_of_but_no_island) {
    static const char *const MAPS[] = {"aacdefghijklb ", "aacdefghijk1b ", "aacbdefghijkl "};
    for (size_t i = 0; i < COUNT_OF(MAPS); i++) {
        Scene *scene = scene_draw(MAPS[i], 4, false);
        scene->map.strait_reach = 0;
        AtlasPlace *provinces = scene->atlas->places[LEVEL_PROVINCE];
        provinces[scene_location(scene, 'b')].parent = scene_location(scene, 'a');
        cr_expect_str_eq(warned_of(scene, MAP_WARNING_SCATTERED), i ? "" : "a");
        cr_expect_eq(diag_find(scene->diags, DIAG_SCATTERED_AREA) != NULL, i == 0);
    }
}

Test(facts, a_size_is_held_against_the_neighbors) {
    Scene *speck = scene_draw("aaaaaaaaaa1c aaaabaaaaa11 aaaaaaaaaa11 ", 1, false);
    cr_expect_str_eq(warned_of(speck, MAP_WARNING_OUTSIZED), "b");
    expect_contains(test_expect_diag(speck->diags, "outsized-location")->message,
                    "at 4,1, 1 pixel beside 29");
    Scene *giant = scene_draw("aaaaaaaaaabc aaaaaaaaaade ", 1, false);
    cr_expect_str_eq(warned_of(giant, MAP_WARNING_OUTSIZED), "a");
}
