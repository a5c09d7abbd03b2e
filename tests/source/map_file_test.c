#include "source/load.h"
#include "source/settings/map_file.h"

SUITE(map_file);

#define LAYERS "'layers': [{'image': 'a.png', 'legend': 'a.csv'}]"

static MapFile read_map(const char *json, Diagnostics *diags) {
    MapFile map;
    bool ok = map_file_read(test_arena(), test_write_text("map.json", quoted(json)), &map, diags);
    cr_assert_eq(ok, diags->failures == 0);
    return map;
}

static MapFile read_sound(const char *json) {
    Diagnostics *diags = test_diags();
    MapFile map = read_map(json, diags);
    test_expect_no_failure(diags);
    return map;
}

static const Diagnostic *only_fault(const char *json, const char *name) {
    Diagnostics *diags = test_diags();
    read_map(json, diags);
    const Diagnostic *fault = test_expect_diag(diags, name);
    cr_assert_eq(diags->failures, 1, "%s", json);
    return fault;
}

Test(map_file, has_defaults_and_paths_from_its_own_folder) {
    MapFile map = read_sound("{" LAYERS "}");
    cr_assert(map.province_size == 4 && map.min_pixels == 9 && map.seed == 0 && map.width == 0);
    cr_assert(!map.wrap && !map.density.path && !map.has_placement && map.counts[KIND_LAND] == 0);
    cr_assert_str_eq(map.ledger, test_path("keys.jsonl"));
    cr_assert_str_eq(map.output, test_path("build"));
    cr_assert_str_eq(map.layers.items[0].legend, test_path("a.csv"));
}

Test(map_file, reads_every_field) {
    MapFile map = read_sound(
        "{'format': 1, 'size': [40, 20], 'bounds': [-1, -2, 3, 4.5], 'wrap': true,"
        " 'seed': -9007199254740993, 'density': {'image': 'art\\\\d.png', 'invert': true},"
        " 'locations': {'land': 1e3, 'sea': 7.0}, 'targets': {'region/crete': 12},"
        " 'province_size': 6, 'min_pixels': 2, 'ledger': '/k.jsonl', 'output': 'out',"
        " 'layers': [{'geojson': 'a.json', 'kind': 'Lake', 'region': 'r', 'key': 'id',"
        "             'region_key': null}, {'mask': 'm.png'}]}");
    cr_assert(map.width == 40 && map.height == 20 && map.wrap && map.density.invert);
    cr_assert(map.bounds.west == -1 && map.bounds.south == -2 && map.bounds.north == 4.5);
    cr_assert_eq(map.seed, -9007199254740993);
    cr_assert(map.counts[KIND_LAND] == 1000 && map.counts[KIND_SEA] == 7);
    cr_assert(map.province_size == 6 && map.min_pixels == 2);
    cr_assert_str_eq(map.density.path, test_path("art/d.png"));
    cr_assert_str_eq(map.ledger, "/k.jsonl");
    cr_assert(map.targets.items[0].level == LEVEL_REGION && map.targets.items[0].count == 12);
    cr_assert_str_eq(map.targets.items[0].key, "crete");
    const Layer *layer = map.layers.items;
    cr_assert(layer->type == LAYER_GEOJSON && layer->kind == KIND_LAKE);
    cr_assert_str_eq(layer->name_property[LEVEL_REGION], "r");
    cr_assert_str_eq(layer->key_property[LEVEL_AREA], "id");
    cr_assert_null(layer->key_property[LEVEL_REGION]);
    cr_assert(layer[1].type == LAYER_MASK && layer[1].kind == KIND_IMPASSABLE);
}

Test(map_file, suggests_the_nearest_field) {
    const Diagnostic *fault = only_fault("{" LAYERS ",\n'min_pixel': 3}", "unknown-field");
    cr_assert_eq(fault->where.line, 2);
    expect_contains(fault->hint, "\"min_pixels\"");
    expect_contains(only_fault("{" LAYERS ", 'locations': {'lnad': 3}}", "unknown-field")->hint,
                    "\"land\"");
}

Test(map_file, reports_all_faults_in_one_run) {
    Diagnostics *diags = test_diags();
    read_map("{'wrap': 'yes',\n"
             "'size': [0, 5],\n"
             "'sede': 1,\n"
             "'targets': {'province/x': 3},\n"
             "'layers': [{'image': 'a.png'},\n"
             "  {'mask': 'm.png', 'kind': 'sea'},\n"
             "  {'mask': 'm.png', 'legend': 'a.csv'}],\n"
             "'wrap': true}",
             diags);
    const char *const names[] = {"wrong-type",    "bad-value", "unknown-field",   "bad-target",
                                 "missing-field", "bad-kind",  "misplaced-field", "repeated-field"};
    cr_assert_eq(diags->failures, COUNT_OF(names));
    for (uint32_t i = 0; i < COUNT_OF(names); i++) {
        cr_assert_eq(test_expect_diag(diags, names[i])->where.line, i + 1, "%s", names[i]);
    }
}

Test(map_file, names_each_kind_of_fault) {
    const char *const cases[][2] = {
        {"{}", "missing-field"},
        {"[]", "wrong-type"},
        {"", "bad-json"},
        {"{" LAYERS ",}", "bad-json"},
        {"{'layers': []}", "no-layers"},
        {"{'layers': [{'mask': 'm.png'}]}", "no-layers"},
        {"{" LAYERS ", 'format': 2}", "unknown-format"},
        {"{" LAYERS ", 'seed': 1.5}", "bad-value"},
        {"{" LAYERS ", 'size': [65535, 65535]}", "bad-value"},
        {"{" LAYERS ", 'bounds': [0, 5, 5, 0]}", "bad-value"},
        {"{" LAYERS ", 'locations': {'lake': 3}}", "misplaced-field"},
        {"{" LAYERS ", 'targets': {'area/Crete': 3}}", "bad-target"},
        {"{'size': [4, 4], 'layers': [{'geojson': 'a', 'kind': 'land'}]}", "missing-field"},
        {"{'bounds': [0, 0, 4, 4], 'layers': [{'geojson': 'a', 'kind': 'land'}]}", "missing-field"},
        {"{" LAYERS ", 'canvas': {'scale': 0}}", "bad-value"},
        {"{" LAYERS ", 'canvas': {'offset': 3}}", "wrong-type"},
        {"{" LAYERS ", 'overrides': [{'move': 'a'}]}", "bad-override"},
        {"{" LAYERS ", 'overrides': [{'move': 'a', 'join': 'b', 'to': 'c'}]}", "bad-override"},
        {"{" LAYERS ", 'overrides': [{'move': 'A b', 'to': 'c'}]}", "bad-key"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        cr_assert_eq(only_fault(cases[i][0], cases[i][1])->where.line, 1);
    }
}

Test(map_file, explains_what_json_lacks) {
    expect_contains(only_fault("// mine\n{}", "bad-json")->hint, "comments");
    expect_contains(only_fault("{'seed': NaN}", "bad-json")->hint, "NaN");
    expect_contains(only_fault("```json\n{}\n```", "bad-json")->hint, "```");
}

Test(map_file, takes_bounds_over_the_antimeridian) {
    MapFile map = read_sound("\xef\xbb\xbf{" LAYERS ",\r\n'bounds': [160, -50, -170, 0]}\r\n");
    cr_assert(map.bounds.west == 160 && map.bounds.east == 190);
}

Test(map_file, reads_the_canvas) {
    MapFile map = read_sound("{" LAYERS ", 'canvas': {'offset': [8, -4], 'scale': 2}}");
    cr_assert(map.has_placement && map.offset[0] == 8 && map.offset[1] == -4);
    cr_assert(map.scale[0] == 2 && map.scale[1] == 2);
    map = read_sound("{" LAYERS ", 'canvas': {'scale': [0.5, 3]}}");
    cr_assert(map.offset[0] == 0 && map.scale[0] == 0.5 && map.scale[1] == 3);
    map = read_sound("{" LAYERS ", 'canvas': {'offset': [1, 2]}}");
    cr_assert(map.scale[0] == 1 && map.scale[1] == 1);
}

Test(map_file, reads_overrides_in_order) {
    MapFile map = read_sound("{" LAYERS ", 'overrides': [{'move': 'a', 'to': 'p'},\n"
                             "{'to': 'c', 'join': 'b'}]}");
    cr_assert_eq(map.overrides.count, 2);
    const Override *move = &map.overrides.items[0];
    const Override *join = &map.overrides.items[1];
    cr_assert(move->type == OVERRIDE_MOVE && string_equal(move->key, "a"));
    cr_assert(join->type == OVERRIDE_JOIN && string_equal(join->key, "b"));
    cr_assert(string_equal(move->to, "p") && string_equal(join->to, "c") && join->where.line == 2);
}
