#include "games/hoi4/corners.h"
#include "model/adjacency.h"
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
static MendedMap mend_and_check(MendInputs inputs) {
    const Atlas *atlas = inputs.atlas;
    MendedMap fixes = corners_mend(test_arena(), inputs);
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
    cr_expect_eq(corners_find(test_arena(), atlas->owners).count, count_corners(&atlas->owners));
    cr_expect_eq(fixes.corners, count_corners(&atlas->owners) - count_corners(&fixes.owners));
    return fixes;
}

static uint32_t corners_left(const Atlas *atlas) {
    MendedMap mended = mend_and_check((MendInputs){.atlas = atlas});
    return count_corners(&mended.owners);
}

static bool touch(const RunMap *map, uint32_t one, uint32_t other) {
    Adjacency neighbors = adjacency_of_map(test_arena(), map, MAX(one, other) + 8);
    return adjacency_find(neighbors, one, other) != NONE;
}

// Four squares, numbered in reading order and then flipped by `turn`, in a frame of location 4.
static Atlas framed_corner(uint32_t turn) {
    uint32_t pixels[10 * 10];
    for (uint32_t i = 0; i < COUNT_OF(pixels); i++) {
        bool is_frame = i / 10 % 9 == 0 || i % 10 % 9 == 0;
        pixels[i] = is_frame ? 4 : (i / 50 * 2 + i % 10 / 5) ^ turn;
    }
    return atlas_of(pixels, 10, 10, 5);
}

Test(corners, a_corner_costs_one_pixel_and_leaves_the_coast_alone) {
    uint32_t pixels[8 * 8];
    for (uint32_t i = 0; i < COUNT_OF(pixels); i++) {
        pixels[i] = i / 32 * 2 + i % 8 / 4;
    }
    Atlas atlas = atlas_of(pixels, 8, 8, 4);
    atlas.places[LEVEL_LOCATION][1].kind = atlas.places[LEVEL_LOCATION][3].kind = KIND_SEA;
    MendedMap fixes = mend_and_check((MendInputs){.atlas = &atlas});
    cr_expect_eq(fixes.corners, 2, "one in the middle, and one on the seam");
    cr_expect_eq(fixes.changed_pixels, 2);
    for (int32_t i = 0; i < 64; i++) {
        cr_expect_eq(runmap_at(&fixes.owners, (Point){i % 8, i / 8}) % 2, pixels[i] % 2);
    }
}

Test(corners, an_inland_location_gets_no_coast) {
    for (uint32_t turn = 0; turn < 4; turn++) {
        Atlas atlas = framed_corner(turn);
        atlas.places[LEVEL_LOCATION][3].kind = KIND_SEA;
        MendedMap mended = mend_and_check((MendInputs){.atlas = &atlas});
        cr_expect_eq(mended.corners, 1);
        cr_expect(!touch(&mended.owners, 0, 3), "turn %u", turn);
    }
}

Test(corners, the_ends_of_a_strait_stay_apart) {
    for (uint32_t i = 0; i < 8; i++) {
        Atlas atlas = framed_corner(i / 2);
        Strait strait = {.from = i % 2, .to = 3 - i % 2};
        MendedMap mended = mend_and_check((MendInputs){&atlas, .straits = {&strait, 1, 1}});
        cr_expect_eq(mended.corners, 1);
        cr_expect(!touch(&mended.owners, strait.from, strait.to), "case %u", i);
    }
}

Test(corners, the_edited_locations_give_and_take_the_pixel) {
    const bool is_edited[5] = {[1] = true, [3] = true};
    Atlas atlas = framed_corner(0);
    MendedMap mended = mend_and_check((MendInputs){&atlas, .is_edited = is_edited});
    cr_expect_eq(mended.changed_pixels, 1);
    cr_expect_eq(runmap_at(&mended.owners, (Point){5, 4}),
                 runmap_at(&mended.owners, (Point){5, 5}));
}

Test(corners, what_the_spared_picture_has_stays) {
    Atlas atlas = framed_corner(0);
    Atlas spared = framed_corner(1);
    cr_expect_eq(mend_and_check((MendInputs){&atlas, .spared = spared.owners}).changed_pixels, 0);
}

Test(corners, a_lone_pixel_goes_to_a_neighbor_but_an_islet_only_if_asked) {
    uint32_t pixels[8 * 5] = {[0] = 1, [1] = 1, [6] = 2, [7] = 2, [10] = 1, [29] = 2};
    Atlas atlas = atlas_of(pixels, 8, 5, 3);
    atlas.places[LEVEL_LOCATION][0].kind = atlas.places[LEVEL_LOCATION][1].kind = KIND_SEA;
    MendedMap mended = mend_and_check((MendInputs){.atlas = &atlas});
    cr_expect_eq(mended.lone_pixels, 1);
    cr_expect_eq(runmap_at(&mended.owners, (Point){2, 1}), 0);
    cr_expect_eq(runmap_at(&mended.owners, (Point){5, 3}), 2);
    mended = mend_and_check((MendInputs){&atlas, .drops_islets = true});
    cr_expect_eq(lone_pixels_find(test_arena(), mended.owners).count, 0);
}

Test(corners, four_locations_of_one_pixel_are_parted) {
    uint32_t pixels[6 * 6] = {[14] = 1, [15] = 2, [20] = 3, [21] = 4};
    Atlas atlas = atlas_of(pixels, 6, 6, 5);
    cr_expect_eq(corners_left(&atlas), 0);
}

Test(corners, what_cannot_be_fixed_is_told) {
    const uint32_t pixels[] = {0, 1, 2, 3, 4, 5};
    Atlas atlas = atlas_of(pixels, 3, 2, 6);
    cr_expect_eq(corners_left(&atlas), 3);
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
        cr_expect_eq(corners_left(&atlas), 0, "round %d", round);
    }
}
