// A game's own values, as the loader and mapc query give them.
#include "edits/map_fixture.h"
#include "output/packing/unpack.h"
#include "packs.h"

SUITE(data);

#define TABLES                                                                \
    "\"data\": [{\"csv\": \"areas.csv\", \"level\": \"area\", \"columns\": {" \
    "\"people\": {\"type\": \"integer\", \"carry\": \"copy\"}, "              \
    "\"tax\": {\"type\": \"decimal\", \"carry\": \"copy\"}, "                 \
    "\"culture\": {\"type\": \"text\", \"carry\": \"copy\"}, "                \
    "\"holy\": {\"type\": \"boolean\", \"carry\": \"copy\"}}}, "              \
    "{\"csv\": \"regions.csv\", \"level\": \"region\", \"columns\": {"        \
    "\"people\": {\"type\": \"integer\", \"carry\": \"copy\"}}}]"

// The areas are `east`, `west`, and after them the sea's.
static const MapcPack *build_with_data(void) {
    MapFixture *fixture = map_fixture_create(12, 6);
    map_fixture_paint(fixture,
                      map_fixture_add(fixture, (Row){KIND_LAND, .area = "East", .region = "All"}),
                      (Box){0, 0, 4, 6});
    map_fixture_paint(fixture,
                      map_fixture_add(fixture, (Row){KIND_LAND, .area = "West", .region = "All"}),
                      (Box){4, 0, 8, 6});
    test_write_text("areas.csv", "key,people,tax,culture,holy\n"
                                 "east,9007199254740993,-0.05,\"Fran\"\"çais\",true\n"
                                 "west,-9007199254740993,12.5,,false\n");
    test_write_text("regions.csv", "key,people\nall,7\n");
    fixture->settings = "\"locations\": {\"land\": 2, \"sea\": 1}, " TABLES;
    map_fixture_build(fixture);
    return open_file(test_path("build/map.pack"));
}

static MapcValue value_of(const MapcPack *pack, const char *key, const char *column) {
    return mapc_data_value(pack, mapc_data_find(pack, MAPC_AREA, column),
                           mapc_find(pack, MAPC_AREA, key));
}

Test(data, a_value_is_found_by_its_column_and_place) {
    const MapcPack *pack = build_with_data();
    cr_expect_eq(value_of(pack, "east", "people").number, 9007199254740993);
    cr_expect(value_of(pack, "east", "tax").number == -5 &&
              value_of(pack, "east", "tax").real == -0.05);
    cr_expect_str_eq(value_of(pack, "east", "culture").text, "Fran\"çais");
    cr_expect(value_of(pack, "east", "holy").number == 1 && value_of(pack, "west", "holy").is_set);
    cr_expect_not(value_of(pack, "west", "culture").is_set);
    cr_expect_not(value_of(pack, "east", "nothing").is_set ||
                  value_of(pack, "north", "tax").is_set);
    MapcPlace region = mapc_find(pack, MAPC_REGION, "all");
    cr_expect_eq(mapc_data_value(pack, mapc_data_find(pack, MAPC_REGION, "people"), region).number,
                 7);
    cr_expect_not(mapc_data_value(pack, mapc_data_find(pack, MAPC_AREA, "people"), region).is_set);
}

Test(data, columns_are_listed_by_name_and_come_whole) {
    const MapcPack *pack = build_with_data();
    cr_assert(mapc_data_count(pack, MAPC_AREA) == 4 && !mapc_data_count(pack, MAPC_LOCATION));
    MapcData tax = mapc_data_column(pack, MAPC_AREA, 3);
    MapcDataInfo info = mapc_data_info(pack, tax);
    cr_expect(string_equal(info.name, "tax") && info.level == MAPC_AREA && info.decimals == 2);
    cr_expect_str_eq(mapc_data_type_name(info.type), "decimal");
    uint32_t west = mapc_index(pack, mapc_find(pack, MAPC_AREA, "west"));
    double *reals = NEW(test_arena(), double, mapc_count(pack, MAPC_AREA));
    mapc_data_reals(pack, tax, reals);
    cr_expect(mapc_data_numbers(pack, tax)[west] == 1250 && reals[west] == 12.5);
    MapcData culture = mapc_data_column(pack, MAPC_AREA, 0);
    const char **texts = NEW(test_arena(), const char *, mapc_count(pack, MAPC_AREA));
    mapc_data_texts(pack, culture, texts);
    cr_expect(string_equal(texts[0], "Fran\"çais") && string_equal(texts[west], ""));
    cr_expect(mapc_data_set_flags(pack, culture)[0] && !mapc_data_set_flags(pack, culture)[west]);
    cr_expect_null(mapc_data_numbers(pack, culture));
    MapcData none = mapc_data_column(pack, MAPC_AREA, 4);
    cr_expect(!none.handle && !mapc_data_numbers(pack, none) && !mapc_data_set_flags(pack, none));
    cr_expect_eq(mapc_data_info(pack, none).type, MAPC_DATA_TYPE_COUNT);
    cr_expect_eq(mapc_data_count(open_file(SAMPLE_PACK), MAPC_AREA), 0);
    Atlas atlas = unpack(test_arena(), "build", pack, false).atlas;
    cr_expect_eq(atlas.data[LEVEL_AREA].items[3].values[west].number, 1250);
}

Test(data, the_hierarchy_and_query_print_every_digit) {
    static const char VALUES[] = "\"data\": {\"culture\": \"Fran\\\"çais\", \"holy\": true, "
                                 "\"people\": 9007199254740993, \"tax\": -0.05}";
    build_with_data();
    expect_contains(test_read(test_path("build/hierarchy.json")).bytes, VALUES);
    expect_contains(
        test_mapc(0, "query", "build/map.pack", "--key", "east", "--level", "area", "--json").out,
        VALUES);
    expect_contains(test_mapc(0, "query", "build/map.pack", "--key", "west", "--level", "area").out,
                    "data.holy     false\ndata.people   -9007199254740993\ndata.tax      12.50\n");
}

Test(data, a_damaged_section_is_named) {
    static const char *const NAMES[] = {"col_name", "col_of", "col_type", "col_dec", "col_at",
                                        "value",    "has",    "near_at",  "nearby"};
    build_with_data();
    const char *path = test_path("build/map.pack");
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        Copy copy = copy_of(path);
        memset(copy.bytes + entry_of(copy, NAMES[i])->offset, 0x7f, 4);
        expect_contains(expect_refusal(resealed(copy), MAPC_ERROR_DAMAGED),
                        string_format(test_arena(), "\"%s\"", NAMES[i]));
        copy = copy_of(path);
        entry_of(copy, NAMES[i])->size = 0;
        expect_refusal(resealed(copy), MAPC_ERROR_DAMAGED);
    }
    change_each_byte(copy_of(path));
}
