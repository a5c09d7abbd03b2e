#include "games/hoi4/hoi4.h"
#include "support/support.h"

SUITE(corners);

static Atlas atlas_of(const uint32_t *pixels, int32_t width, int32_t height, uint32_t count) {
    Atlas atlas = {runmap_begin(test_arena(), (Canvas){width, height, false}, 0, height, 0),
                   {NEW(test_arena(), AtlasPlace, count)},
                   .counts = {count}};
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < width; x++) {
            runmap_add(test_arena(), &atlas.owners, x, x + 1, pixels[y * width + x]);
            atlas.places[LEVEL_LOCATION][pixels[y * width + x]].pixels++;
        }
        runmap_end_row(&atlas.owners);
    }
    return atlas;
}

static uint32_t count_corners(const RunMap *map) {
    uint32_t count = 0;
    for (int32_t y = 0; y + 1 < map->bottom; y++) {
        for (int32_t x = 0; x < map->canvas.width; x++) {
            int32_t east = (x + 1) % map->canvas.width;
            uint32_t a = runmap_at(map, (Point){x, y});
            uint32_t b = runmap_at(map, (Point){east, y});
            uint32_t c = runmap_at(map, (Point){x, y + 1});
            uint32_t d = runmap_at(map, (Point){east, y + 1});
            count += a != b && a != c && a != d && b != c && b != d && c != d;
        }
    }
    return count;
}

// Checks all that is promised of any map.
static CornerFixes fix_and_check(const Atlas *atlas) {
    CornerFixes fixes = corners_fix(test_arena(), atlas);
    bool *present = NEW(test_arena(), bool, atlas->counts[LEVEL_LOCATION]);
    uint32_t changed = 0;
    for (Point at = {0}; at.y < atlas->owners.bottom; at.y++) {
        for (at.x = 0; at.x < atlas->owners.canvas.width; at.x++) {
            present[runmap_at(&fixes.owners, at)] = true;
            changed += runmap_at(&fixes.owners, at) != runmap_at(&atlas->owners, at);
        }
    }
    uint32_t lost = 0;
    for (uint32_t i = 0; i < atlas->counts[LEVEL_LOCATION]; i++) {
        lost += !present[i] && atlas->places[LEVEL_LOCATION][i].pixels;
    }
    cr_expect_eq(lost, 0);
    cr_expect_eq(fixes.changed_pixels, changed);
    cr_expect_eq(fixes.corners, count_corners(&atlas->owners));
    cr_expect_eq(fixes.left.count, count_corners(&fixes.owners));
    return fixes;
}

Test(corners, a_corner_costs_one_pixel_and_leaves_the_coast_alone) {
    uint32_t pixels[8 * 8];
    for (uint32_t i = 0; i < COUNT_OF(pixels); i++) {
        pixels[i] = i / 32 * 2 + i % 8 / 4;
    }
    Atlas atlas = atlas_of(pixels, 8, 8, 4);
    atlas.places[LEVEL_LOCATION][1].kind = atlas.places[LEVEL_LOCATION][3].kind = KIND_SEA;
    CornerFixes fixes = fix_and_check(&atlas);
    cr_expect_eq(fixes.corners, 2, "one in the middle, and one on the seam");
    cr_expect_eq(fixes.changed_pixels, 2);
    for (int32_t i = 0; i < 64; i++) {
        cr_expect_eq(runmap_at(&fixes.owners, (Point){i % 8, i / 8}) % 2, pixels[i] % 2);
    }
}

Test(corners, four_locations_of_one_pixel_are_parted) {
    uint32_t pixels[6 * 6] = {[14] = 1, [15] = 2, [20] = 3, [21] = 4};
    Atlas atlas = atlas_of(pixels, 6, 6, 5);
    cr_expect_eq(fix_and_check(&atlas).left.count, 0);
}

Test(corners, what_cannot_be_fixed_is_told) {
    const uint32_t pixels[] = {0, 1, 2, 3, 4, 5};
    Atlas atlas = atlas_of(pixels, 3, 2, 6);
    cr_expect_eq(fix_and_check(&atlas).left.count, 3);
}

Test(corners, none_is_left_in_noise) {
    uint64_t state = 7;
    for (int round = 0; round < 100; round++) {
        uint32_t pixels[24 * 16];
        uint32_t count = 4 + test_random(&state, 40);
        for (size_t i = 0; i < COUNT_OF(pixels); i++) {
            pixels[i] = test_random(&state, count);
        }
        Atlas atlas = atlas_of(pixels, 24, 16, count);
        cr_expect_eq(fix_and_check(&atlas).left.count, 0, "round %d", round);
    }
}
