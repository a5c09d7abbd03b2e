#include "letter_map.h"

SUITE(feature_divisions);

static LetterMap *shires(const char *sketch) {
    LetterMap *map = letter_map_create(sketch, "'province': 'name', 'area': 'land'");
    map->settings = "'locations': {'land': 24},";
    map->properties['a'] = "'name': 'Ash', 'land': 'Wood'";
    map->properties['b'] = "'name': 'Birch', 'land': 'Wood'";
    map->properties['c'] = "'name': 'Cedar', 'land': 'Hill'";
    return map;
}

static uint32_t members_of(const LetterMap *map, Level level, const AtlasPlace *group) {
    const Atlas *atlas = &map->built.atlas;
    uint32_t count = 0;
    for (uint32_t i = 0; i < atlas->counts[level - 1]; i++) {
        count += &atlas->places[level][atlas->places[level - 1][i].parent] == group;
    }
    return count;
}

Test(feature_divisions, a_province_has_its_features_ground_and_generated_locations) {
    LetterMap *map = shires("aaabc.a/aaabc..");
    map->properties['c'] = "'name': 'Cedar', 'land': 'Hill', 'province_key': 'by_hand'";
    letter_map_build(map);
    const AtlasPlace *ash = letter_map_at(map, LEVEL_PROVINCE, 6, 0);
    cr_assert_str_eq(ash->key, "ash");
    cr_assert_eq(ash->pixels, 7 * BLOCK * BLOCK);
    cr_assert_gt(members_of(map, LEVEL_PROVINCE, ash), 10);
    expect_key(map, LEVEL_PROVINCE, 3, 0, "birch");
    expect_key(map, LEVEL_AREA, 3, 0, "wood");
    expect_key(map, LEVEL_PROVINCE, 4, 0, "by_hand");
}

Test(feature_divisions, a_province_keeps_its_key_when_renamed_or_reshaped) {
    LetterMap *map = shires("aaabc./aaabc.");
    letter_map_build(map);
    map->properties['a'] = "'name': 'Alder', 'land': 'Wood'";
    expect_same_keys(letter_map_build(map));
    cr_assert_str_eq(letter_map_at(map, LEVEL_PROVINCE, 0, 0)->name, "Alder");
    map->sketch = "abbbc./abbbc.";
    letter_map_build(map);
    expect_key(map, LEVEL_PROVINCE, 0, 0, "ash");
    expect_key(map, LEVEL_PROVINCE, 1, 0, "birch");
}

Test(feature_divisions, provinces_of_one_name_are_one_unless_their_parents_differ) {
    LetterMap *map = shires("aab.cd");
    map->properties['b'] = map->properties['a'];
    map->properties['c'] = map->properties['d'] = "'name': 'Ash', 'land': 'Hill'";
    letter_map_build(map);
    expect_key(map, LEVEL_PROVINCE, 2, 0, "ash");
    const AtlasPlace *other = letter_map_at(map, LEVEL_PROVINCE, 4, 0);
    cr_assert_eq(other->pixels, 2 * BLOCK * BLOCK);
    map->sketch = "aa..cd";
    letter_map_build(map);
    map->sketch = "....cd";
    map->options.retire_names = true;
    letter_map_build(map);
    expect_key(map, LEVEL_PROVINCE, 4, 0, other->key);
}

Test(feature_divisions, provinces_without_an_area_share_made_up_ones) {
    LetterMap *map = shires("aabc.");
    map->layers = "{'geojson': 'map.geojson', 'kind': 'land', 'province': 'name'}";
    letter_map_build(map);
    cr_assert_eq(members_of(map, LEVEL_AREA, letter_map_at(map, LEVEL_AREA, 0, 0)), 3);
}

Test(feature_divisions, a_province_of_slivers_gets_a_location_and_keeps_its_islets) {
    LetterMap *map = shires("aaaa.c/aaaab./aaaa../.....b");
    map->settings = "'min_pixels': 101,";
    letter_map_build(map);
    expect_key(map, LEVEL_PROVINCE, 4, 1, "birch");
    expect_key(map, LEVEL_PROVINCE, 5, 3, "birch");
}

Test(feature_divisions, a_mask_takes_ground_from_a_province_but_not_from_a_location) {
    enum { WIDTH = 5 * BLOCK, HEIGHT = BLOCK };
    uint32_t mask[WIDTH * HEIGHT];
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        mask[i] = i % WIDTH >= BLOCK ? 0xffffff : 0;
    }
    test_write_png("mask.png", mask, WIDTH, HEIGHT);
    LetterMap *map = shires("aabc.");
    map->layers =
        string_format(test_arena(),
                      "%s, {'geojson': 'map.geojson', 'kind': 'land', 'location': 'name', "
                      "'where': {'name': 'Cedar'}}, {'mask': 'mask.png'}",
                      map->layers);
    letter_map_build(map);
    cr_assert_eq(letter_map_at(map, LEVEL_PROVINCE, 0, 0)->pixels, BLOCK * BLOCK);
    cr_assert_eq(letter_map_at(map, LEVEL_PROVINCE, 1, 0)->kind, KIND_IMPASSABLE);
    expect_key(map, LEVEL_AREA, 1, 0, "wood");
    cr_assert_eq(letter_map_at(map, LEVEL_LOCATION, 3, 0)->kind, KIND_LAND);
}

Test(feature_divisions, edits_outrank_the_provinces_of_features) {
    LetterMap *map = shires("aaabbc./aaabbc.");
    letter_map_build(map);
    const char *moved = letter_map_at(map, LEVEL_LOCATION, 2, 0)->key;
    letter_map_edit(map, "move", string_format(test_arena(), "location/%s", moved),
                    "province/birch");
    expect_key(map, LEVEL_PROVINCE, 2, 0, "birch");
    letter_map_edit(map, "move", "province/ash", "area/hill");
    expect_key(map, LEVEL_AREA, 0, 0, "hill");
    letter_map_edit(map, "rekey", "province/birch", "beech");
    letter_map_edit(map, "join", "province/cedar", "province/ash");
    expect_key(map, LEVEL_PROVINCE, 5, 0, "ash");
    expect_key(map, LEVEL_PROVINCE, 2, 0, "beech");
    expect_key(map, LEVEL_PROVINCE, 4, 0, "beech");
}

Test(feature_divisions, dissolved_features_are_one_ground_under_each_parent) {
    LetterMap *map =
        letter_map_create("abcdef./ghijkl.", "'region': 'state', 'area': 'name', 'dissolve': true");
    map->settings = "'locations': {'land': 3},";
    for (int letter = 'a'; letter <= 'l'; letter++) {
        map->properties[letter] = strchr("abgh", letter) ? "'state': 'West'" : "'state': 'East'";
    }
    map->properties['e'] = map->properties['f'] = map->properties['k'] = map->properties['l'] =
        "'state': 'East', 'name': 'Coast'";
    letter_map_build(map);
    for (int32_t column = 0; column < 6; column += 2) {
        cr_assert_eq(letter_map_at(map, LEVEL_LOCATION, column, 0)->pixels, 4 * BLOCK * BLOCK);
    }
    expect_key(map, LEVEL_REGION, 1, 1, "west");
    expect_key(map, LEVEL_REGION, 2, 1, "east");
    expect_key(map, LEVEL_AREA, 4, 1, "coast");
    map->sketch = "aaddef./bbdckl.";
    letter_map_build(map);
    cr_assert_not(map->built.changes_ledger);
}

Test(feature_divisions, dissolved_cells_of_every_kind_keep_their_kinds_apart) {
    LetterMap *map = letter_map_create("abcdef", "");
    map->layers = "{'geojson': 'map.geojson', 'kind': {'property': 'is'}, 'dissolve': true}";
    map->settings = "'locations': {'land': 1, 'impassable': 1, 'sea': 1},";
    map->properties['a'] = map->properties['b'] = "'is': 'land'";
    map->properties['c'] = map->properties['d'] = "'is': 'impassable'";
    map->properties['e'] = map->properties['f'] = "'is': 'sea'";
    letter_map_build(map);
    cr_assert_eq(map->built.atlas.counts[LEVEL_LOCATION], 3);
    cr_assert_eq(letter_map_at(map, LEVEL_AREA, 0, 0), letter_map_at(map, LEVEL_AREA, 3, 0));
}

static LetterMap *states(const char *sketch) {
    LetterMap *map = letter_map_create(sketch, "'area': 'name', 'region': 'land'");
    map->properties['a'] = "'name': 'Ash', 'land': 'Wood'";
    map->properties['b'] = "'name': 'Birch', 'land': 'Hill'";
    return map;
}

static void crop_and_widen(const char *settings) {
    LetterMap *map = states("aa.bx");
    map->settings = settings;
    letter_map_build(map);
    map->columns = 3;
    const Changes *changes = letter_map_build(map);
    cr_assert_eq(letter_map_count_diags(map, DIAG_UNPAINTED_AREA), 0);
    cr_assert_eq(changes->levels[LEVEL_AREA].counts[CHANGE_DORMANT], 1);
    cr_assert_eq(changes->levels[LEVEL_REGION].counts[CHANGE_DORMANT], 1);
    map->columns = 0;
    letter_map_build(map);
    expect_key(map, LEVEL_AREA, 3, 0, "birch");
    expect_key(map, LEVEL_REGION, 3, 0, "hill");
}

Test(feature_divisions, a_crop_is_quiet_and_leaves_names_dormant) {
    crop_and_widen("");
}

Test(feature_divisions, so_it_is_under_rules_1) {
    crop_and_widen("'rules': 1,");
}

Test(feature_divisions, faults_outside_a_crop_stop_only_rules_1) {
    LetterMap *map = states("aa.bcdef");
    map->properties['c'] = "'name': 'Birch', 'land': 'Wood'";
    map->properties['d'] = "'name': 'BIRCH', 'land': 'Hill'";
    map->properties['e'] = "'name': 'Ash', 'land': 'Hill'";
    map->properties['f'] = "'name': 'Äsh', 'land': 'wood'";
    map->columns = 3;
    map->settings = "'rules': 1,";
    cr_assert_not(letter_map_try(map));
    map->settings = "";
    letter_map_build(map);
    cr_assert_str_eq(letter_map_at(map, LEVEL_AREA, 0, 0)->name, "Ash");
    cr_assert_str_eq(letter_map_at(map, LEVEL_REGION, 0, 0)->name, "Wood");
    map->columns = 5;
    cr_assert_not(letter_map_try(map));
    test_expect_diag(map->diags, "two-parents");
}

Test(feature_divisions, a_retired_name_outside_a_crop_stops_nothing) {
    LetterMap *map = states("ab.");
    letter_map_build(map);
    map->sketch = "aa.";
    map->options.retire_names = true;
    letter_map_build(map);
    map->sketch = "aa.b";
    map->columns = 3;
    expect_same_keys(letter_map_build(map));
}

Test(feature_divisions, features_within_the_bounds_that_do_not_show_share_one_warning) {
    LetterMap *map = states("abx.");
    write_json("over.geojson",
               "{'type': 'Polygon', 'coordinates': [[[0, 0], [30, 0], [30, -10], [0, -10]]]}");
    map->layers =
        string_format(test_arena(), "%s, {'geojson': 'over.geojson', 'kind': 'land'}", map->layers);
    letter_map_build(map);
    cr_assert_eq(letter_map_count_diags(map, DIAG_UNPAINTED_AREA), 1);
    expect_contains(test_expect_diag(map->diags, "unpainted-area")->message,
                    "3 features cover no pixel, among them \"Ash\", \"Birch\"");
    map->sketch = "ab..";
    map->settings = "'allow': [{'warning': 'unpainted-area', 'key': 'ash'}],";
    letter_map_build(map);
    cr_assert_str_eq(test_expect_diag(map->diags, "unpainted-area")->message,
                     "the area \"Birch\" covers no pixel");
}

Test(feature_divisions, a_nameless_channel_joins_two_seas_and_makes_no_place) {
    LetterMap *map = letter_map_create("aaxxbb/aaxxbb", "");
    const char *ground = "{'geojson': 'map.geojson', 'area': 'name', 'kind': {'property': 'name', "
                         "'values': {'West': 'sea', 'East': 'sea', 'null': 'land'}}}";
    map->layers = ground;
    map->properties['a'] = "'name': 'West'";
    map->properties['b'] = "'name': 'East'";
    letter_map_build(map);
    write_json("canal.geojson", "{'type': 'LineString', 'coordinates': [[12, -5], [48, -5]]}");
    map->layers = string_format(
        test_arena(), "%s, {'geojson': 'canal.geojson', 'kind': 'sea', 'width': 1}", ground);
    letter_map_build(map);
    cr_assert_eq(letter_map_count_diags(map, DIAG_UNPAINTED_AREA), 0);
    expect_key(map, LEVEL_AREA, 2, 0, "west");
    expect_key(map, LEVEL_AREA, 3, 0, "east");
}
