#include "source/load.h"

SUITE(surface);

#define IMAGE "{'image': 'a.png', 'legend': 'a.csv'}"

static void write_painting(const char *sketch) {
    write_sketch("a.png", sketch);
    test_write_text("a.csv", "color,kind,area\n#ff0000,land,A\n#00ff00,land,B\n#0000ff,sea,\n");
}

Test(surface, a_mask_blocks_land_and_leaves_water_alone) {
    write_painting("rrgb/rggb");
    write_sketch("m.png", "kwww/rgkk");
    Loaded loaded = load_map("{'wrap': true, 'layers': [" IMAGE ", {'mask': 'm.png'}]}");
    expect_sketch(&loaded, "A##~/A#B~");
    cr_assert_eq(paint_row(runmap_at(&loaded.surface.paint, (Point){2, 0})), 1);
    cr_assert(loaded.surface.paint.canvas.wrap && loaded.surface.rows.count == 3);
}

Test(surface, unknown_colors_come_with_their_place_and_count) {
    write_painting("rrkb/rwww");
    Loaded loaded = load_map("{'layers': [" IMAGE "]}");
    cr_assert_eq(count_diags(loaded.diags, "unknown-color"), 2);
    const Diagnostic *faults = loaded.diags->list.items;
    cr_assert_str_eq(faults[0].where.file, test_path("a.png"));
    expect_contains(faults[0].message, "#ffffff");
    expect_contains(faults[0].message, "3 pixels, the first at 1,1");
    expect_contains(faults[1].message, "1 pixel, the first at 2,0");
    cr_assert_eq(loaded.surface.rows.count, 3);
}

Test(surface, a_flood_of_unknown_colors_is_summed_up) {
    write_painting("r");
    uint32_t blends[50];
    for (uint32_t i = 0; i < COUNT_OF(blends); i++) {
        blends[i] = i;
    }
    test_write_png("a.png", blends, 10, 5);
    Loaded loaded = load_map("{'layers': [" IMAGE "]}");
    cr_assert_eq(count_diags(loaded.diags, "unknown-color"), 20);
    expect_contains(test_expect_diag(loaded.diags, "more-unknown-colors")->message, "30 more");
}

Test(surface, a_faulty_row_is_not_also_an_unknown_color) {
    write_sketch("a.png", "rg");
    test_write_text("a.csv", "color,kind\n#ff0000,land\n#00ff00,lnad\n");
    Loaded loaded = load_map("{'layers': [" IMAGE "]}");
    test_expect_diag(loaded.diags, "bad-kind");
    cr_assert_eq(loaded.diags->failures, 1);
}

Test(surface, layers_must_have_one_size) {
    write_painting("rrgb/rggb");
    write_sketch("m.png", "kww/kkk");
    Loaded loaded = load_map("{'layers': [" IMAGE ",\n{'mask': 'm.png'}]}");
    const Diagnostic *fault = test_expect_diag(loaded.diags, "size-mismatch");
    cr_assert_eq(fault->where.line, 2);
    expect_contains(fault->message, "m.png is 3 x 2");
    expect_contains(fault->message, "a.png is 4 x 2");
    loaded = load_map("{'size': [8, 4], 'layers': [" IMAGE "]}");
    expect_contains(test_expect_diag(loaded.diags, "size-mismatch")->message, "8 x 4");
}

Test(surface, every_missing_file_is_reported) {
    Loaded loaded = load_map("{'bounds': [0, 0, 1, 1], 'density': 'd.png', 'layers': [" IMAGE
                             ", {'mask': 'm.png'}, {'geojson': 'g.json', 'kind': 'lake'}]}");
    cr_assert_eq(count_diags(loaded.diags, "missing-file"), 5);
}

Test(surface, density_is_stretched_and_never_zero) {
    write_painting("rrrrrr/rrrrrr/rrrrrr/rrrrrr");
    test_write_png("d.png", (uint32_t[]){0, 0x404040, 0xffffff, 0xff0000, 0, 0}, 3, 2);
    const uint32_t plain[] = {1, 64, 255, 76, 1, 1};
    const uint32_t inverted[] = {255, 191, 1, 179, 255, 255};
    Loaded a = load_map("{'density': 'd.png', 'layers': [" IMAGE "]}");
    Loaded b = load_map("{'density': {'image': 'd.png', 'invert': true}, 'layers': [" IMAGE "]}");
    cr_assert(a.ok && b.ok);
    for (int32_t i = 0; i < 24; i++) {
        Point point = {i % 6, i / 6};
        cr_assert_eq(density_at(&a.surface.density, point), plain[point.y / 2 * 3 + point.x / 2]);
        cr_assert_eq(density_at(&b.surface.density, point),
                     inverted[point.y / 2 * 3 + point.x / 2]);
    }
    Loaded none = load_map("{'layers': [" IMAGE "]}");
    cr_assert_eq(density_at(&none.surface.density, (Point){5, 3}), PLAIN_WEIGHT);
}

Test(surface, geojson_paints_over_a_picture) {
    write_painting("rrgb/rggb");
    test_write_text("g.json", quoted("{'type': 'Polygon', 'coordinates': "
                                     "[[[1, 0], [3, 0], [3, 1], [1, 1], [1, 0]]]}"));
    Loaded loaded = load_map("{'bounds': [0, 0, 4, 2], 'layers': [" IMAGE
                             ", {'geojson': 'g.json', 'kind': 'impassable'}]}");
    expect_sketch(&loaded, "AAB~/A##~");
}

static bool same_place(const Surface *a, uint32_t in_a, const Surface *b, uint32_t in_b) {
    bool same = paint_kind(in_a) == paint_kind(in_b);
    for (size_t level = LEVEL_AREA; level < LEVEL_COUNT; level++) {
        same = same && string_equal(a->rows.items[paint_row(in_a)].name[level],
                                    b->rows.items[paint_row(in_b)].name[level]);
    }
    return same;
}

Test(surface, the_world_from_geojson_matches_the_painted_one) {
    Loaded painted = load_path(test_world("painted.json"), 2);
    Loaded vector = load_path(test_world("vector.json"), 2);
    cr_assert(painted.diags->list.count == 0 && vector.diags->list.count == 0);
    Canvas canvas = painted.surface.paint.canvas;
    const Run *a = painted.surface.paint.runs.items;
    const Run *b = vector.surface.paint.runs.items;
    int64_t differing = 0;
    for (int32_t y = 0; y < canvas.height; y++) {
        for (int32_t x = 0, end; x < canvas.width; x = end) {
            end = MIN(a->x1, b->x1);
            bool same = same_place(&painted.surface, a->value, &vector.surface, b->value);
            differing += same ? 0 : end - x;
            a += a->x1 == end;
            b += b->x1 == end;
        }
    }
    cr_assert_leq(differing, (int64_t)canvas.width * canvas.height / 5000);
}
