#include "letter_map.h"

SUITE(feature_locations);

static LetterMap *towns(const char *sketch) {
    LetterMap *map = letter_map_create(sketch, "'location': 'name'");
    map->properties['a'] = "'name': 'Ash'";
    map->properties['b'] = "'name': 'Birch'";
    map->properties['c'] = "'name': 'Cedar'";
    return map;
}

static uint32_t location_changes(const Changes *changes, ChangeType type) {
    return changes->levels[LEVEL_LOCATION].counts[type];
}

Test(feature_locations, a_feature_is_one_location_with_all_its_parts_and_parents) {
    LetterMap *map = towns("aab.a/ccb..");
    map->settings = "'locations': {'land': 50},";
    map->layers = "{'geojson': 'map.geojson', 'kind': 'land', 'location': 'name', "
                  "'province': 'shire', 'area': 'land'}";
    map->properties['a'] = "'name': 'Ash', 'shire': 'North', 'land': 'Wood'";
    map->properties['b'] = "'name': 'Birch', 'shire': 'North', 'location_key': 'by_hand'";
    letter_map_build(map);
    expect_key(map, LEVEL_LOCATION, 4, 0, "ash");
    cr_assert_eq(letter_map_at(map, LEVEL_LOCATION, 0, 0)->pixels, 3 * BLOCK * BLOCK);
    expect_key(map, LEVEL_LOCATION, 2, 1, "by_hand");
    expect_key(map, LEVEL_PROVINCE, 2, 1, "north");
    expect_key(map, LEVEL_AREA, 2, 1, "wood");
    expect_key(map, LEVEL_LOCATION, 0, 1, "cedar");
    cr_assert_str_neq(letter_map_at(map, LEVEL_AREA, 0, 1)->key, "wood");
}

Test(feature_locations, a_plain_key_is_the_features_own_where_no_area_is_named) {
    LetterMap *map = towns("ab.");
    map->properties['a'] = "'name': 'Ash', 'key': 'first'";
    letter_map_build(map);
    expect_key(map, LEVEL_LOCATION, 0, 0, "first");
    cr_assert_eq(letter_map_at(map, LEVEL_AREA, 0, 0), letter_map_at(map, LEVEL_AREA, 1, 0));
}

Test(feature_locations, keys_and_colors_outlast_new_names_and_shapes) {
    LetterMap *map = towns("aaaabbcc./aaaabbcc.");
    letter_map_build(map);
    uint32_t color = letter_map_at(map, LEVEL_LOCATION, 0, 0)->color;
    map->sketch = "abbbbbbc./abbbbbbc.";
    expect_same_keys(letter_map_build(map));
    expect_key(map, LEVEL_LOCATION, 0, 0, "ash");
    map->properties['a'] = "'name': 'Alder'";
    map->sketch = "aabbbbbc./abbbbbbc.";
    expect_same_keys(letter_map_build(map));
    expect_key(map, LEVEL_LOCATION, 0, 0, "ash");
    cr_assert_str_eq(letter_map_at(map, LEVEL_LOCATION, 0, 0)->name, "Alder");
    cr_assert_eq(letter_map_at(map, LEVEL_LOCATION, 0, 0)->color, color);
}

Test(feature_locations, names_that_pass_round_take_no_key_along) {
    LetterMap *map = towns("abc.");
    letter_map_build(map);
    map->sketch = "bca.";
    expect_same_keys(letter_map_build(map));
    expect_key(map, LEVEL_LOCATION, 0, 0, "ash");
    expect_key(map, LEVEL_LOCATION, 2, 0, "cedar");
}

Test(feature_locations, a_feature_that_moves_off_its_ground_keeps_its_key) {
    LetterMap *map = towns("a...bb");
    letter_map_build(map);
    map->sketch = "..a.bb";
    letter_map_build(map);
    expect_key(map, LEVEL_LOCATION, 2, 0, "ash");
}

Test(feature_locations, namesakes_are_apart_and_a_new_one_takes_no_key) {
    LetterMap *map = towns("aabc...../aabc.....");
    map->properties['c'] = map->properties['d'] = map->properties['a'];
    letter_map_build(map);
    expect_key(map, LEVEL_LOCATION, 0, 0, "ash");
    const char *second = letter_map_at(map, LEVEL_LOCATION, 3, 0)->key;
    cr_assert(slice_starts_with(slice_of(second), "ash_"));
    map->sketch = "aabcdddd./aabcdddd.";
    letter_map_build(map);
    expect_key(map, LEVEL_LOCATION, 0, 0, "ash");
    expect_key(map, LEVEL_LOCATION, 3, 0, second);
}

Test(feature_locations, the_larger_part_of_a_split_keeps_the_key_with_or_without_names) {
    LetterMap *map = towns("aaa.xxx/aaa.xxx/aaa.xxx");
    map->properties['d'] = map->properties['a'];
    letter_map_build(map);
    const char *nameless = letter_map_at(map, LEVEL_LOCATION, 4, 0)->key;
    map->sketch = "ddd.yyy/dad.yxy/ddd.yyy";
    const Changes *changes = letter_map_build(map);
    cr_assert_eq(location_changes(changes, CHANGE_NEW), 2);
    expect_key(map, LEVEL_LOCATION, 0, 0, "ash");
    expect_key(map, LEVEL_LOCATION, 4, 0, nameless);
}

Test(feature_locations, a_removed_feature_retires_and_its_name_gets_a_new_key) {
    LetterMap *map = towns("aabc.");
    letter_map_build(map);
    map->sketch = "aaac.";
    const Changes *changes = letter_map_build(map);
    cr_assert_str_eq(changes->lists[CHANGE_RETIRED].items[0].after->facts.heir, "ash");
    map->sketch = "aabc.";
    letter_map_build(map);
    cr_assert(slice_starts_with(slice_of(letter_map_at(map, LEVEL_LOCATION, 2, 0)->key), "birch_"));
}

Test(feature_locations, keys_by_hand_are_unique_and_change_only_by_consent) {
    LetterMap *map = towns("ab.");
    map->properties['a'] = map->properties['b'] = "'name': 'Ash', 'location_key': 'one'";
    cr_assert_not(letter_map_try(map));
    expect_contains(test_expect_diag(map->diags, "repeated-key")->hint, "one feature");
    map->properties['b'] = "'name': 'Birch'";
    letter_map_build(map);
    map->properties['a'] = "'name': 'Ash', 'location_key': 'two'";
    cr_assert_not(letter_map_try(map));
    cr_assert_null(strstr(test_expect_diag(map->diags, "name-retires")->message, "#000000"));
    map->options.retire_names = true;
    letter_map_build(map);
    expect_key(map, LEVEL_LOCATION, 0, 0, "two");
}

Test(feature_locations, generated_ground_is_taken_over_and_handed_back_with_its_keys) {
    LetterMap *map = towns("aab.");
    const char *finished = map->layers;
    map->layers = "{'geojson': 'map.geojson', 'kind': 'land'}";
    map->settings = "'locations': {'land': 2, 'sea': 1},";
    const char *generated = map->layers;
    letter_map_build(map);
    const char *key = letter_map_at(map, LEVEL_LOCATION, 0, 0)->key;
    map->layers = string_format(test_arena(), "%s, %s", generated, finished);
    cr_assert_eq(location_changes(letter_map_build(map), CHANGE_RETIRED), 0);
    expect_key(map, LEVEL_LOCATION, 0, 0, key);
    cr_assert_str_eq(letter_map_at(map, LEVEL_LOCATION, 0, 0)->name, "Ash");
    map->layers = generated;
    cr_assert_eq(location_changes(letter_map_build(map), CHANGE_RETIRED), 0);
    expect_key(map, LEVEL_LOCATION, 0, 0, key);
}

static void edit_every_way(LetterMap *map) {
    letter_map_build(map);
    const char *a = letter_map_at(map, LEVEL_LOCATION, 0, 0)->key;
    const char *b = letter_map_at(map, LEVEL_LOCATION, 2, 0)->key;
    const char *c = letter_map_at(map, LEVEL_LOCATION, 5, 0)->key;
    a = string_format(test_arena(), "location/%s", a);
    b = string_format(test_arena(), "location/%s", b);
    expect_same_keys(letter_map_edit(map, "join", b, a));
    expect_same_keys(letter_map_edit(map, "rekey", a, "oak"));
    expect_same_keys(letter_map_edit(map, "split", c, "--line", "70,0", "70,19", "--key", "elm"));
    expect_same_keys(
        letter_map_edit(map, "give", "elm", "--polygon", "54,0", "72,0", "72,20", "54,20"));
    expect_same_keys(letter_map_edit(map, "rename", "location/oak", "Oak"));
    map->sketch = "aabbbccc.x/aabbbccc..";
    cr_assert_eq(location_changes(letter_map_build(map), CHANGE_RETIRED), 0);
    expect_key(map, LEVEL_LOCATION, 3, 0, "oak");
    expect_key(map, LEVEL_LOCATION, 6, 0, "elm");
    cr_assert_str_eq(letter_map_at(map, LEVEL_LOCATION, 0, 0)->name, "Oak");
}

Test(feature_locations, edits_hold) {
    edit_every_way(towns("aabbbccc../aabbbccc.."));
}

Test(feature_locations, edits_hold_without_names) {
    LetterMap *map = towns("aabbbccc../aabbbccc..");
    map->properties['a'] = map->properties['b'] = map->properties['c'] = "'name': null";
    edit_every_way(map);
}

Test(feature_locations, a_speck_keeps_its_name_when_a_large_feature_joins_it) {
    LetterMap *map = towns("abbbbbbbbb./bbbbbbbbbb.");
    letter_map_build(map);
    expect_same_keys(letter_map_edit(map, "join", "location/birch", "location/ash"));
    cr_assert_str_eq(letter_map_at(map, LEVEL_LOCATION, 5, 0)->name, "Ash");
}

Test(feature_locations, generated_ground_takes_from_nameless_features_by_edits) {
    LetterMap *map = towns("axxxyyy.");
    map->layers = "{'geojson': 'map.geojson', 'kind': 'land', 'where': {'name': 'Ash'}}, "
                  "{'geojson': 'map.geojson', 'kind': 'land', 'where': {'name': null}, "
                  "'location': 'name'}";
    map->settings = "'locations': {'land': 3},";
    letter_map_build(map);
    const char *generated = letter_map_at(map, LEVEL_LOCATION, 0, 0)->key;
    const char *first = letter_map_at(map, LEVEL_LOCATION, 3, 0)->key;
    letter_map_edit(map, "give", generated, "--polygon", "5,0", "32,0", "32,10", "5,10");
    cr_assert_not(map->built.changes_ledger);
    expect_key(map, LEVEL_LOCATION, 3, 0, first);
    letter_map_edit(map, "join", string_format(test_arena(), "location/%s", first),
                    string_format(test_arena(), "location/%s", generated));
    cr_assert_not(map->built.changes_ledger);
    expect_key(map, LEVEL_LOCATION, 3, 0, generated);
}

Test(feature_locations, features_that_two_branches_add_keep_their_keys_after_a_merge) {
    LetterMap *map = towns("aa......");
    map->settings = "'locations': {'sea': 1},";
    letter_map_build(map);
    Slice base = test_read(test_path("keys.jsonl"));
    test_write("base.jsonl", base);
    map->sketch = "aab.....";
    letter_map_build(map);
    test_write("theirs.jsonl", test_read(test_path("keys.jsonl")));
    test_write("keys.jsonl", base);
    test_program(0, "rm", "-r", "build");
    map->sketch = "aa....cx";
    letter_map_build(map);
    const char *nameless = letter_map_at(map, LEVEL_LOCATION, 7, 0)->key;
    Outcome merged =
        test_mapc(0, "merge", "base.jsonl", "keys.jsonl", "theirs.jsonl", "--out", "keys.jsonl");
    cr_assert_null(strstr(merged.err, "#000000"), "%s", merged.err);
    map->sketch = "aab...cx";
    cr_assert_eq(location_changes(letter_map_build(map), CHANGE_RETIRED), 0);
    expect_key(map, LEVEL_LOCATION, 2, 0, "birch");
    expect_key(map, LEVEL_LOCATION, 6, 0, "cedar");
    expect_key(map, LEVEL_LOCATION, 7, 0, nameless);
}

Test(feature_locations, keys_hold_when_a_crop_cuts_a_feature_and_widens_again) {
    LetterMap *map = towns("a.bbbbxxxx");
    map->columns = 7;
    letter_map_build(map);
    const char *nameless = letter_map_at(map, LEVEL_LOCATION, 6, 0)->key;
    map->columns = 0;
    letter_map_build(map);
    expect_key(map, LEVEL_LOCATION, 9, 0, nameless);
    map->columns = 3;
    letter_map_build(map);
    expect_key(map, LEVEL_LOCATION, 2, 0, "birch");
}

Test(feature_locations, seeded_changes_keep_the_key_of_each_shape_that_they_leave_alone) {
    enum { WIDTH = 8, HEIGHT = 4, FEATURES = 10 };
    static const char *const NAMES[] = {"'name': 'Ash'", "'name': 'Birch'", "'name': null",
                                        "'name': 'Cedar'", "'name': 'Elm'"};
    char sketch[] = "aabbccd./aabbccd./eeffggh./eeffggh.";
    LetterMap *map = towns(sketch);
    uint64_t seed = 14;
    letter_map_build(map);
    for (int step = 0; step < 60; step++) {
        LetterMap before = *map;
        uint32_t cell = test_random(&seed, HEIGHT) * (WIDTH + 1) + test_random(&seed, WIDTH - 1);
        char loser = sketch[cell];
        char letter = (char)('a' + test_random(&seed, FEATURES));
        bool renames = test_random(&seed, 3) == 0;
        if (renames) {
            map->properties[(int)letter] = NAMES[test_random(&seed, COUNT_OF(NAMES))];
        } else {
            sketch[cell] = letter;
        }
        letter_map_build(map);
        for (int32_t i = 0; sketch[i]; i++) {
            if (sketch[i] >= 'a' && (renames || (sketch[i] != letter && sketch[i] != loser))) {
                Point at = {i % (WIDTH + 1), i / (WIDTH + 1)};
                expect_key(map, LEVEL_LOCATION, at.x, at.y,
                           letter_map_at(&before, LEVEL_LOCATION, at.x, at.y)->key);
            }
        }
    }
}
