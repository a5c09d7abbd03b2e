#include "built_maps.h"

#include "output/packing/map_pack.h"

void write_json(const char *name, const char *text) {
    char *json = slice_copy(test_arena(), slice_of(text));
    for (char *quote = json; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    test_write_text(name, json);
}

BuildResult try_land_map(Canvas canvas, const char *fields, Diagnostics *diags) {
    // What lies south of -80 is sea.
    write_json("land.geojson", "{'type': 'Polygon', 'coordinates': [[[-180, -80], [0, -80], "
                               "[180, -80], [180, 90], [0, 90], [-180, 90], [-180, -80]]]}");
    write_json("map.json",
               string_format(test_arena(),
                             "{'size': [%d, %d], 'wrap': %s, 'locations': {'land': 2, 'sea': 1}, "
                             "'layers': [{'geojson': 'land.geojson', 'kind': 'land'}], %s}",
                             canvas.width, canvas.height, canvas.wrap ? "true" : "false", fields));
    BuildOptions options = build_defaults();
    options.map = test_path("map.json");
    options.threads = 1;
    options.dry_run = true;
    return build_run(test_arena(), &options, diags);
}

const MapcPack *build_land_map(Canvas canvas, const char *fields, BuildResult *result) {
    Diagnostics *diags = test_diags();
    BuildResult built = try_land_map(canvas, fields, diags);
    test_expect_no_failure(diags);
    if (result) {
        *result = built;
    }
    FileParts pack =
        map_pack(test_arena(), &built.atlas, built.geography, built.changes.ledger, false, 2);
    return open_bytes(file_parts_join(test_arena(), pack));
}
