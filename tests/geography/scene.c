#include "scene.h"

#include "output/sketch.h"
#include "source/settings/map_file.h"

static Kind kind_of(int letter) {
    if (letter <= '9') {
        return letter == '%' ? KIND_LAKE : KIND_SEA;
    }
    return letter <= 'Z' ? KIND_IMPASSABLE : KIND_LAND;
}

uint32_t scene_location(const Scene *scene, char letter) {
    return (uint32_t)(strchr(scene->letters, letter) - scene->letters);
}

Scene *scene_draw(const char *rows, int32_t scale, bool wrap) {
    Arena *arena = test_arena();
    Scene *scene = NEW(arena, Scene, 1);
    Plot *plots = NEW(arena, Plot, sizeof scene->letters);
    uint32_t count = 0;
    for (int letter = '%'; letter <= 'z'; letter++) {
        if (strchr(rows, letter)) {
            plots[count] = (Plot){kind_of(letter), LEVEL_AREA};
            scene->letters[count++] = (char)letter;
        }
    }
    int32_t columns = (int32_t)strcspn(rows, " ");
    Canvas canvas = {columns * scale, (int32_t)strlen(rows) / (columns + 1) * scale, wrap};
    uint32_t *owners = NEW(arena, uint32_t, (size_t)(canvas.width * canvas.height));
    for (int32_t i = 0; i < canvas.width * canvas.height; i++) {
        int32_t at = i / canvas.width / scale * (columns + 1) + i % canvas.width / scale;
        owners[i] = scene_location(scene, rows[at]);
    }
    scene->atlas = sketch_atlas(canvas, owners, plots, count, LEVEL_CONTINENT);
    scene->map = map_file_defaults();
    scene->ledger = ledger_empty(arena, "keys.jsonl");
    return scene;
}

const Geography *scene_describe(Scene *scene) {
    scene->diags = test_diags();
    GeographyInputs inputs = {scene->atlas, &scene->surface, &scene->map, scene->ledger,
                              .threads = 2};
    return geography_describe(test_arena(), inputs, scene->diags);
}

const char *scene_straits(Scene *scene) {
    const Geography *geography = scene_describe(scene);
    Text text = {.arena = test_arena()};
    for (uint32_t i = 0; i < geography->straits.count; i++) {
        Strait strait = geography->straits.items[i];
        cr_expect_eq(runmap_at(&scene->atlas->owners, strait.start), strait.from);
        cr_expect_eq(runmap_at(&scene->atlas->owners, strait.end), strait.to);
        text_addf(&text, "%s%c%c", i ? " " : "", scene->letters[strait.from],
                  scene->letters[strait.to]);
    }
    return text_slice(&text).bytes;
}

RunMap runs_of(Canvas canvas, const uint32_t *values) {
    RunMap map = runmap_begin(test_arena(), canvas, 0, canvas.height, 0);
    for (int32_t y = 0; y < canvas.height; y++) {
        for (int32_t x = 0; x < canvas.width; x++) {
            runmap_add(test_arena(), &map, x, x + 1, values[y * canvas.width + x]);
        }
        runmap_end_row(&map);
    }
    return map;
}

bool borders_are_same(BorderLines a, BorderLines b) {
    bool same = a.count == b.count;
    for (uint32_t i = 0; same && i < a.count; i++) {
        BorderLine one = a.lines[i];
        BorderLine other = b.lines[i];
        same = one.left == other.left && one.right == other.right && one.count == other.count &&
               !memcmp(border_points(a, i), border_points(b, i), one.count * sizeof(Point));
    }
    return same;
}
