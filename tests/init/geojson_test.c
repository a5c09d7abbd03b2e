// `mapc init` on GeoJSON.
#include "init/plots.h"
#include "os/file.h"
#include "support/program.h"

SUITE(geojson);

typedef struct {
    const char *warnings, *map, *hierarchy;
} Project;

// Whatever was guessed, it must build with every feature on the canvas.
static Project start(const Plot *plots, size_t count) {
    write_plots("land.json", plots, count);
    const char *warnings = test_mapc(0, "init", "land.json").err;
    cr_expect_not(file_exists(test_path("legend.csv")));
    cr_expect_str_eq(test_mapc(0, "build").err, "");
    return (Project){warnings, test_read(test_path("map.json")).bytes,
                     test_read(test_path("build/hierarchy.json")).bytes};
}

Test(geojson, properties_name_the_levels) {
    const Plot plots[] = {
        {"'id': 1, 'type': 'shire', 'NAME': 'Kent', 'ADMIN': 'England'", 0, 50, 2, 52},
        {"'id': 2, 'type': 'shire', 'NAME': 'Devon', 'ADMIN': 'England'", -4, 50, 0, 52},
        {"'id': 3, 'type': 'shire', 'NAME': 'Łódź', 'ADMIN': 'Poland'", 18, 51, 20, 53},
    };
    Project project = start(plots, COUNT_OF(plots));
    expect_contains(project.map, "\"area\": \"NAME\", \"region\": \"ADMIN\"}");
    expect_contains(project.map, "\"bounds\": [-4.1, 49.9, 20.1, 53.1]");
    expect_contains(project.map, "\"wrap\": false");
    expect_contains(project.hierarchy, "{\"key\": \"lodz\"");
    expect_contains(project.hierarchy, "{\"key\": \"england\"");
}

Test(geojson, names_that_would_not_compile_are_passed_over) {
    const Plot plots[] = {
        {"'name': 'São Paulo', 'code': 'BR-1', 'key': 'Not a key'", 0, 0, 9, 1},
        {"'name': 'Sao Paulo', 'code': 'BR-2', 'key': 'Not a key'", 9, 0, 18, 1},
    };
    Project project = start(plots, COUNT_OF(plots));
    expect_contains(project.warnings, "sao_paulo");
    expect_contains(project.map, "\"area\": \"code\", \"key\": null");
}

Test(geojson, a_parent_must_agree_among_an_areas_features) {
    const Plot plots[] = {
        {"'name': 'Limburg', 'country': 'Belgium'", 0, 0, 9, 1},
        {"'name': 'Limburg', 'country': 'Netherlands'", 9, 0, 18, 1},
    };
    expect_contains(start(plots, COUNT_OF(plots)).map, "\"area\": \"name\"}");
}

Test(geojson, keys_that_are_given_are_used) {
    const Plot plots[] = {{"'name': 'Kent', 'key': 'cantium'", 0, 0, 9, 1}};
    expect_contains(start(plots, COUNT_OF(plots)).hierarchy, "{\"key\": \"cantium\"");
}

Test(geojson, land_round_the_globe_wraps) {
    const Plot plots[] = {{"", -180, 0, -90, 2}, {"", -90, 0, 90, 2}, {"", 90, 0, 175, 2}};
    Project project = start(plots, COUNT_OF(plots));
    expect_contains(project.map, "\"bounds\": [-180, -90, 180, 90]");
    expect_contains(project.map, "\"size\": [2048, 1024]");
    expect_contains(project.map, "\"wrap\": true");
}

Test(geojson, islands_on_the_antimeridian_get_a_frame_of_their_own) {
    const Plot plots[] = {{"'name': 'Viti'", 172, -17, 180, -16},
                          {"'name': 'Lau'", -180, -17, -172, -16}};
    Project project = start(plots, COUNT_OF(plots));
    expect_contains(project.map, "\"bounds\": [171.9, -17.1, 188.1, -15.9]");
    expect_contains(project.hierarchy, "{\"key\": \"lau\"");
}

Test(geojson, metres_are_not_taken_for_degrees) {
    const Plot plots[] = {{"", 400000, 5000000, 1200000, 5080000}};
    Project project = start(plots, COUNT_OF(plots));
    expect_contains(project.map, "\"bounds\": [390000, 4990000, 1210000, 5090000]");
    expect_contains(project.map, "\"size\": [2048, 250]");
}

Test(geojson, a_file_with_no_polygon_is_refused) {
    test_write_text("a.geojson", "{\"type\": \"Point\", \"coordinates\": [1, 2]}");
    expect_contains(test_mapc(2, "init", "a.geojson").err, "only points or lines");
    test_write_text("a.geojson", "{\"type\":\n");
    expect_contains(test_mapc(2, "init", "a.geojson").err, "a.geojson:");
    cr_expect_not(file_exists(test_path("map.json")));
}

enum { COLUMNS = 8, CELLS = 48 };

// A grid whose 12 middle cells have the properties `land`, and the others `sea`.
static Plot *cells(const char *land, const char *sea) {
    Plot *plots = NEW(test_arena(), Plot, CELLS);
    for (int i = 0; i < CELLS; i++) {
        int x = i % COLUMNS;
        int y = i / COLUMNS;
        const char *own = x >= 2 && x < 6 && y >= 2 && y < 5 ? land : sea;
        plots[i] =
            (Plot){string_format(test_arena(), "'cell': 'c%d'%s%s", i, *own ? ", " : "", own), x, y,
                   x + 1, y + 1};
    }
    return plots;
}

static const char *propose(const Plot *plots, size_t count, const char *folder) {
    const char *map = string_format(test_arena(), "%s/map.json", folder);
    write_plots("land.json", plots, count);
    test_mapc(0, "init", "land.json", "--size", "160x120", "--out", folder);
    cr_expect_str_eq(test_mapc(0, "build", map).err, "");
    return test_read(test_path(map)).bytes;
}

Test(geojson, cells_of_sea_are_told_by_a_class_or_a_flag) {
    static const char *const FORMS[][2] = {{"'type': 'island'", "'type': 'ocean'"},
                                           {"'Biome': 'Hot desert'", "'Biome': 'Marine'"},
                                           {"'isWater': false", "'isWater': true"},
                                           {"'land': 1", "'land': 0"},
                                           {"", "'natural': 'water'"}};
    for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
        const char *folder = string_format(test_arena(), "%zu", i);
        const char *map = propose(cells(FORMS[i][0], FORMS[i][1]), CELLS, folder);
        expect_contains(map, "\"dissolve\": true");
        expect_contains(map, "\"bounds\": [0, 0, 8, 6]");
        cr_expect_eq(pixels_of_kind(folder, "land"), 160 * 120 / 4, "%s", map);
    }
}

Test(geojson, a_property_that_only_mentions_water_is_no_kind) {
    const char *map = propose(
        cells("'near_water': true, 'region': 'Lakes'", "'near_water': false, 'region': 'Red Sea'"),
        CELLS, "a");
    expect_contains(map, "\"kind\": \"land\"");
}

Test(geojson, what_is_no_ground_is_filtered_out) {
    const char *map = propose(cells("'type': 'land'", "'type': 'road'"), CELLS, "a");
    expect_contains(map, "\"where\": {\"type\": [\"land\"]}, \"kind\": \"land\"");
}

Test(geojson, features_may_be_locations_or_provinces) {
    const Plot locations[] = {{"'location': 'Dover', 'province': 'Kent'", 0, 0, 2, 3},
                              {"'location': 'Deal', 'province': 'Kent'", 2, 0, 4, 3}};
    expect_contains(propose(locations, 2, "a"),
                    "\"location\": \"location\", \"province\": \"province\"}");
    const Plot provinces[] = {{"'province': 'Kent', 'area': 'South'", 0, 0, 2, 3},
                              {"'province': 'Sussex', 'area': 'South'", 2, 0, 4, 3}};
    expect_contains(propose(provinces, 2, "b"), "\"province\": \"province\", \"area\": \"area\"}");
    const Plot large[] = {{"'province': 'Alberta'", 0, 0, 2, 3},
                          {"'province': 'Yukon'", 2, 0, 4, 3}};
    expect_contains(propose(large, 2, "c"), "\"land\", \"area\": \"province\"}");
}

Test(geojson, many_tiny_areas_bring_min_area) {
    Plot plots[21] = {{"'name': 'Large'", 0, 1, 10, 8}};
    for (int i = 1; i < 21; i++) {
        plots[i] = (Plot){string_format(test_arena(), "'name': 'Tiny %d'", i), (i - 1) / 2.0, 0,
                          i / 2.0, 1};
    }
    expect_contains(propose(plots, 21, "a"), "\"min_area\": 1");
    cr_expect_not(strstr(propose(plots, 3, "b"), "min_area"));
}
