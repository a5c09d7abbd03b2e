// `mapc init` on GeoJSON.
#include "os/file.h"
#include "support/program.h"

SUITE(geojson);

typedef struct {
    const char *properties; // with ' for "
    double west, south, east, north;
} Plot;

static void write_plots(const Plot *plots, size_t count) {
    Text text = {.arena = test_arena()};
    text_add(&text, "{'type': 'FeatureCollection', 'features': [");
    for (size_t i = 0; i < count; i++) {
        Plot p = plots[i];
        text_addf(&text,
                  "%s{'type': 'Feature', 'properties': {%s}, 'geometry': {'type': 'Polygon', "
                  "'coordinates': [[[%f,%f],[%f,%f],[%f,%f],[%f,%f],[%f,%f]]]}}\n",
                  i ? "," : "", p.properties, p.west, p.south, p.east, p.south, p.east, p.north,
                  p.west, p.north, p.west, p.south);
    }
    text_add(&text, "]}");
    for (char *quote = text.bytes; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    test_write_text("land.json", text.bytes);
}

typedef struct {
    const char *warnings, *map, *hierarchy;
} Project;

// Whatever was guessed, it must build with every feature on the canvas.
static Project start(const Plot *plots, size_t count) {
    write_plots(plots, count);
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
    const Plot plots[] = {{"", -180, 0, -90, 2}, {"", -90, 0, 90, 2}, {"", 90, 0, 180, 2}};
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
