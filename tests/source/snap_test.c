#include "source/load.h"

SUITE(snap);

#define SNAPPED "{'layers': [{'image': 'a.png', 'legend': 'a.csv', 'snap': true}]"

enum { SIDE = 48, A = 0xc80000, B = 0x0000c8, C = 0x640064 }; // C is half A and half B

static Loaded load_snapped(const uint32_t *pixels, int32_t width, int32_t height) {
    test_write_png("a.png", pixels, width, height);
    test_write_text("a.csv", "color,kind,area\n#c80000,land,A\n#0000c8,land,B\n#640064,land,C\n");
    return load_map(SNAPPED "}");
}

// So many two-hundredths of A, and the rest B.
static uint32_t blend(int64_t share) {
    share = MIN(MAX(share, 0), 200);
    return (uint32_t)(share << 16 | (200 - share));
}

Test(snap, takes_the_closest_color_among_the_neighbors_only) {
    Loaded loaded = load_snapped((uint32_t[]){A, blend(101), B, blend(190), B, C}, 6, 1);
    expect_sketch(&loaded, "AABBBC");
    cr_assert_eq(loaded.surface.faults.runs.count, 0);
}

Test(snap, puts_a_soft_edge_back_where_it_was) {
    uint64_t state = 3;
    for (int round = 0; round < 20; round++) {
        Point middle = {16 + (int32_t)test_random(&state, 16),
                        16 + (int32_t)test_random(&state, 16)};
        int64_t radius = 50 + test_random(&state, 80); // in tenths, as is the distance
        int64_t softness = 5 + round % 3 * 5;
        uint32_t pixels[SIDE * SIDE];
        for (int32_t i = 0; i < SIDE * SIDE; i++) {
            int64_t far = floor_sqrt(100 * canvas_distance2((Canvas){SIDE, SIDE, false}, middle,
                                                            (Point){i % SIDE, i / SIDE}));
            pixels[i] = blend((100 + (radius - far) * 100 / softness) | 1);
            pixels[i] = pixels[i] == blend(1) ? B : pixels[i];
        }
        Loaded loaded = load_snapped(pixels, SIDE, SIDE);
        cr_assert(loaded.ok && loaded.diags->list.count == 0);
        for (int32_t i = 0; i < SIDE * SIDE; i++) {
            uint32_t row = paint_row(runmap_at(&loaded.surface.paint, (Point){i % SIDE, i / SIDE}));
            cr_assert_eq(row, pixels[i] >> 16 > 100 ? 0 : 1, "round %d, pixel %d", round, i);
        }
    }
}

Test(snap, lets_no_third_color_creep_along_an_edge) {
    uint32_t pixels[3 * SIDE] = {C, C, C};
    for (size_t i = 3; i < COUNT_OF(pixels); i++) {
        pixels[i] = i % 3 == 0 ? A : i % 3 == 1 ? blend(101) : B;
    }
    Loaded loaded = load_snapped(pixels, 3, SIDE);
    for (int32_t y = 2; y < SIDE; y++) {
        cr_assert_eq(paint_row(runmap_at(&loaded.surface.paint, (Point){1, y})), 0);
    }
}

Test(snap, warns_of_a_solid_patch_and_refuses_a_strange_picture) {
    uint32_t pixels[SIDE * SIDE];
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        pixels[i] = i % SIDE < 20 && i / SIDE < 20 ? 0x00ff00 : A;
    }
    Loaded loaded = load_snapped(pixels, SIDE, SIDE);
    expect_contains(test_expect_diag(loaded.diags, "snapped-patch")->message, "#00ff00");
    cr_assert(loaded.ok && loaded.surface.paint.runs.count == SIDE);
    loaded = load_snapped((uint32_t[]){A, 1, 1, 1, 1}, 5, 1);
    expect_contains(test_expect_diag(loaded.diags, "unknown-color")->hint, "cannot fix");
}

Test(snap, is_suggested_where_it_is_off) {
    load_snapped((uint32_t[]){A, blend(50), B}, 3, 1);
    Loaded loaded = load_map("{'layers': [{'image': 'a.png', 'legend': 'a.csv'}]}");
    expect_contains(test_expect_diag(loaded.diags, "unknown-color")->hint, "\"snap\": true");
    cr_assert_eq(runmap_at(&loaded.surface.faults, (Point){1, 0}), FAULTY_PIXEL);
    cr_assert_lt(runmap_at(&loaded.surface.faults, (Point){0, 0}), FAULTY_PIXEL);
}

Test(snap, fixes_a_hobbyists_map) {
    const char *folder = test_shared("maps/opengs");
    test_write_text("a.csv", "color,kind\n#051412,sea\n#00ff00,lake\n#7a7a7a,land\n");
    Loaded loaded = load_map(
        string_format(test_arena(),
                      "{'layers': [{'image': '%s/land.png', 'legend': 'a.csv', 'snap': true}, "
                      "{'borders': '%s/bound.png'}]}",
                      folder, folder));
    cr_assert(loaded.ok && loaded.diags->list.count == 0 && loaded.surface.rows.count == 3);
}
