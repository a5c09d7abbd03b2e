#include "islands.h"

static const char *const NAMES[ISLAND_COUNT] = {"Home", "Alpha", "Beta", "Gamma"};

static const char *file_of(Island island) {
    return string_format(test_arena(), "game/%d.geojson", island);
}

void islands_draw(Island island, const char *name) {
    static const Box BOXES[ISLAND_COUNT] = {
        {10, 10, 90, 90}, {110, 10, 130, 30}, {160, 60, 180, 80}, {110, 40, 130, 55}};
    Box box = BOXES[island];
    test_write_text(file_of(island),
                    string_format(test_arena(),
                                  "{\"type\": \"Feature\", \"properties\": {\"name\": \"%s\"}, "
                                  "\"geometry\": {\"type\": \"Polygon\", \"coordinates\": "
                                  "[[[%d,%d], [%d,%d], [%d,%d], [%d,%d]]]}}\n",
                                  name, box.x0, box.y0, box.x1, box.y0, box.x1, box.y1, box.x0,
                                  box.y1));
}

void islands_init(const char *driver, bool without_outlines) {
    team_init();
    Text map = {.arena = test_arena()};
    text_add(&map, "{\"size\": [200, 100], \"bounds\": [0, 0, 200, 100],\n"
                   " \"locations\": {\"land\": 20, \"sea\": 6}, \"layers\": [");
    for (Island island = 0; island < ISLAND_COUNT; island++) {
        test_write_text(file_of(island), "{\"type\": \"FeatureCollection\", \"features\": []}\n");
        text_addf(&map, "%s{\"geojson\": \"%d.geojson\", \"kind\": \"land\", \"area\": \"name\"}",
                  island ? ", " : "", island);
    }
    text_add(&map, "]}\n");
    test_write(ISLAND_MAP, text_slice(&map));
    if (driver) {
        test_write_text(".gitattributes", "keys.jsonl merge=mapc\n");
        git(0, "config", "merge.mapc.driver",
            string_format(test_arena(), "'%s' merge %%O %%A %%B --out %%A %s", MAPC_PROGRAM,
                          driver));
    }
    islands_draw(ISLAND_HOME, NAMES[ISLAND_HOME]);
    BuildOptions options = build_defaults();
    options.map = test_path(ISLAND_MAP);
    options.without_outlines = without_outlines;
    Diagnostics *diags = test_diags();
    build_run(test_arena(), &options, diags);
    test_expect_no_failure(diags);
    team_commit("Start the map");
}

void islands_build_and_commit(void) {
    test_mapc(0, "build", ISLAND_MAP);
    team_commit("Edit the map");
}

void islands_raise(Island island) {
    islands_draw(island, NAMES[island]);
    islands_build_and_commit();
}

const cJSON *islands_record(const char *ledger, const char *key) {
    return json_at(team_json(test_mapc(0, "show", key, "--ledger", ledger, "--json").out),
                   "records.0");
}

Outcome run_shell(int status, const char *script) {
    return test_program(status, "sh", "-c", script, MAPC_PROGRAM);
}
