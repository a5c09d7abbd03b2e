#include "output/build_files.h"
#include "output/sketch.h"
#include "support/support.h"

#include <cJSON.h>

SUITE(hierarchy);

static Atlas *three_stripes(bool wrap, Level levels) {
    static const Plot PLOTS[] = {
        {KIND_LAND, LEVEL_LOCATION}, {KIND_IMPASSABLE, LEVEL_PROVINCE}, {KIND_SEA, LEVEL_AREA}};
    Canvas canvas = {6, 2, wrap};
    return sketch_atlas(canvas, sketch_stripes(canvas, 3), PLOTS, 3, levels);
}

static Slice json_of(const Atlas *atlas, int threads) {
    return file_parts_join(test_arena(), hierarchy_json(test_arena(), atlas, NULL, threads));
}

static void delete_json(void *json) {
    cJSON_Delete(json);
}

static const cJSON *parse(const Atlas *atlas) {
    const char *text = slice_copy(test_arena(), json_of(atlas, 1));
    cJSON *json = cJSON_ParseWithOpts(text, NULL, true);
    cr_assert_not_null(json, "%s", text);
    arena_defer(test_arena(), delete_json, json);
    return json;
}

static const cJSON *field(const cJSON *json, const char *list, int index, const char *name) {
    const cJSON *record = cJSON_GetArrayItem(cJSON_GetObjectItemCaseSensitive(json, list), index);
    const cJSON *value = cJSON_GetObjectItemCaseSensitive(record, name);
    cr_assert_not_null(value, "%s[%d] has no %s", list, index, name);
    return value;
}

Test(hierarchy, has_one_record_to_a_line) {
    Atlas *atlas = three_stripes(false, LEVEL_CONTINENT);
    Slice rest = json_of(atlas, 1);
    const char *lines[32] = {0};
    size_t count = 0;
    for (Slice line; count < COUNT_OF(lines) && slice_next_line(&rest, &line);) {
        lines[count++] = slice_copy(test_arena(), line);
    }
    cr_assert_eq(count, 22); // 10 records, the two ends of 5 lists, the head and the continents
    cr_expect_str_eq(lines[0], "{\"format\": 1, \"size\": [6, 2], \"wrap\": false,");
    cr_expect_str_eq(lines[3], "{\"key\": \"location_001\", \"id\": 2, \"name\": \"Place 1\", "
                               "\"kind\": \"impassable\", \"parent\": \"province_001\", "
                               "\"color\": \"#6ef362\", \"center\": [2, 0], \"pixels\": 4, "
                               "\"neighbors\": [\"location_000\", \"location_002\"]},");
    cr_expect_str_eq(lines[12], "{\"key\": \"area_000\", \"id\": 1, \"name\": \"Place 0\", "
                                "\"kind\": \"land\", \"parent\": \"region_000\", "
                                "\"center\": [0, 0], \"pixels\": 8},");
    cr_expect_str_eq(lines[21], "\"continents\": []}");
}

Test(hierarchy, only_the_top_level_has_no_parent) {
    const cJSON *five = parse(three_stripes(false, LEVEL_CONTINENT));
    cr_expect_str_eq(field(five, "regions", 0, "parent")->valuestring, "subcontinent_000");
    cr_expect(cJSON_IsNull(field(five, "subcontinents", 0, "parent")));
    const cJSON *six = parse(three_stripes(false, LEVEL_COUNT));
    cr_expect_str_eq(field(six, "subcontinents", 0, "parent")->valuestring, "continent_000");
    cr_expect(cJSON_IsNull(field(six, "continents", 0, "parent")));
}

Test(hierarchy, a_wrapped_map_says_so) {
    const cJSON *json = parse(three_stripes(true, LEVEL_CONTINENT));
    cr_expect(cJSON_IsTrue(cJSON_GetObjectItemCaseSensitive(json, "wrap")));
    cr_expect_eq(cJSON_GetArraySize(field(json, "locations", 0, "neighbors")), 2);
}

Test(hierarchy, names_stay_text) {
    static const char *const NAMES[] = {
        "",
        "Diyarbakır 東京 🗺",
        "\"}, {\"key\": \"x",
        "back\\slash\\",
        "a\nb\r\tc\x01\x1f\x7f",
        "%s%n",
    };
    Atlas *atlas = three_stripes(false, LEVEL_CONTINENT);
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        atlas->places[LEVEL_AREA][1].name = NAMES[i];
        cr_expect_str_eq(field(parse(atlas), "areas", 1, "name")->valuestring, NAMES[i]);
        // cJSON lets raw control characters through, so count them: the 22 line ends and no more.
        Slice text = json_of(atlas, 1);
        size_t controls = 0;
        for (size_t at = 0; at < text.size; at++) {
            controls += (unsigned char)text.bytes[at] < ' ';
        }
        cr_expect_eq(controls, 22);
    }
}

Test(hierarchy, a_long_list_is_whole_at_any_thread_count) {
    enum { COUNT = 2049 };
    Canvas canvas = {COUNT, 1, false};
    const Atlas *atlas = sketch_atlas(canvas, sketch_stripes(canvas, COUNT), sketch_plots(COUNT, 1),
                                      COUNT, LEVEL_COUNT);
    const cJSON *locations = cJSON_GetObjectItemCaseSensitive(parse(atlas), "locations");
    cr_assert_eq(cJSON_GetArraySize(locations), COUNT);
    const AtlasPlace *place = atlas->places[LEVEL_LOCATION];
    for (const cJSON *row = locations->child; row; row = row->next, place++) {
        cr_assert_str_eq(cJSON_GetObjectItemCaseSensitive(row, "key")->valuestring, place->key);
    }
    cr_expect(slice_equal(json_of(atlas, 4), json_of(atlas, 1)));
}
