#include "letter_map.h"

LetterMap *letter_map_create(const char *sketch, const char *fields) {
    LetterMap *map = NEW(test_arena(), LetterMap, 1);
    *map = (LetterMap){.sketch = sketch, .settings = "", .options = build_defaults()};
    map->layers =
        string_format(test_arena(), "{'geojson': 'map.geojson', 'kind': 'land', %s}", fields);
    return map;
}

void write_json(const char *name, const char *json) {
    char *copy = slice_copy(test_arena(), slice_of(json));
    for (char *at = copy; (at = strchr(at, '\'')) != NULL;) {
        *at = '"';
    }
    test_write_text(name, copy);
}

static void add_feature(Text *text, const LetterMap *map, int letter, int32_t width) {
    const char *properties = map->properties[letter];
    text_addf(text, "{'properties': {%s}, 'geometry': {'type': 'MultiPolygon', 'coordinates': [[]",
              properties ? properties : "");
    for (const char *at = map->sketch; (at = strchr(at, letter)) != NULL; at++) {
        int32_t x = (int32_t)(at - map->sketch) % (width + 1) * BLOCK;
        int32_t y = (int32_t)(at - map->sketch) / (width + 1) * -BLOCK;
        text_addf(text, ", [[[%d, %d], [%d, %d], [%d, %d], [%d, %d]]]", x, y, x + BLOCK, y,
                  x + BLOCK, y - BLOCK, x, y - BLOCK);
    }
    text_add(text, "]}}\n");
}

static void save(const LetterMap *map) {
    int32_t width = (int32_t)strcspn(map->sketch, "/");
    int32_t height = (int32_t)(strlen(map->sketch) + 1) / (width + 1) * BLOCK;
    Text text = {.arena = test_arena()};
    for (int i = 'A'; i <= 'z'; i++) {
        int letter = map->reversed ? 'A' + 'z' - i : i;
        if (strchr(map->sketch, letter)) {
            add_feature(&text, map, letter, width);
        }
    }
    write_json("map.geojson", text.bytes);
    width = (map->columns ? map->columns : width) * BLOCK;
    write_json("map.json",
               string_format(test_arena(),
                             "{'size': [%d, %d], 'bounds': [0, %d, %d, 0], %s 'layers': [%s]}",
                             width, height, -height, width, map->settings, map->layers));
}

bool letter_map_try(LetterMap *map) {
    save(map);
    map->diags = test_diags();
    map->options.map = test_path("map.json");
    BuildResult result = build_run(test_arena(), &map->options, map->diags);
    map->options = build_defaults();
    map->built = result.written ? result : map->built;
    return result.written;
}

const Changes *letter_map_build(LetterMap *map) {
    bool written = letter_map_try(map);
    test_expect_no_failure(map->diags);
    cr_assert(written);
    Slice ledger = test_read(test_path("keys.jsonl"));
    Slice hierarchy = test_read(test_path("build/hierarchy.json"));
    LetterMap again = *map;
    again.reversed = !map->reversed;
    cr_assert(letter_map_try(&again));
    cr_assert_not(again.built.changes_ledger, "a second build of %s adds:\n%s", map->sketch,
                  test_read(test_path("keys.jsonl")).bytes + ledger.size);
    cr_assert(slice_equal(hierarchy, test_read(test_path("build/hierarchy.json"))));
    return arena_copy(test_arena(), &map->built.changes, 1, sizeof(Changes));
}

const AtlasPlace *letter_map_at(const LetterMap *map, Level level, int32_t column, int32_t row) {
    const Atlas *atlas = &map->built.atlas;
    uint32_t place =
        runmap_at(&atlas->owners, (Point){column * BLOCK + BLOCK / 2, row * BLOCK + BLOCK / 2});
    for (Level below = 0; below < level; below++) {
        place = atlas->places[below][place].parent;
    }
    return &atlas->places[level][place];
}

void expect_same_keys(const Changes *changes) {
    for (ChangeType type = CHANGE_NEW; type <= CHANGE_RETIRED; type++) {
        cr_assert_eq(changes->lists[type].count, 0, "%s is %s",
                     changes->lists[type].count ? changes->lists[type].items[0].after->key : "",
                     CHANGE_NAMES[type]);
    }
}

uint32_t letter_map_count_diags(const LetterMap *map, DiagId id) {
    uint32_t count = 0;
    FOR_EACH (diag, map->diags->list) {
        count += diag->id == id;
    }
    return count;
}
