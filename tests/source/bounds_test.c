// Pictures with bounds of their own.
#include "source/load.h"

#include <math.h>

SUITE(bounds);

#define GLOBE "'bounds': [-180, -90, 180, 90]"
#define LEGEND "color,kind,area\n#ff0000,land,Red\n#00ff00,land,Green\n#0000ff,sea,Blue\n"

static const char *const PROJECTIONS[] = {"equirectangular", "mercator", "miller"};

// One picture of the whole globe, on a map of that size and those bounds.
static Loaded load_crop(const char *size, const char *bounds, const char *more) {
    test_write_text("a.csv", LEGEND);
    return load_map(string_format(test_arena(),
                                  "{'size': %s, 'bounds': %s, 'layers': [{'image': 'a.png', "
                                  "'legend': 'a.csv', " GLOBE "%s}]}",
                                  size, bounds, more));
}

Test(bounds, crops_and_crosses_the_antimeridian) {
    write_sketch("a.png", "rrggbbrg/bbbbrrrr");
    Loaded loaded = load_crop("[8, 2]", "[-180, -90, 180, 90]", "");
    expect_sketch(&loaded, "RRGGBBRG/BBBBRRRR");
    loaded = load_crop("[3, 1]", "[-90, 0, 45, 90]", "");
    expect_sketch(&loaded, "GGB");
    loaded = load_crop("[4, 2]", "[90, -90, -90, 90]", "");
    expect_sketch(&loaded, "RGRR/RRBB");
    loaded = load_crop("[8, 1]", "[0, 0, 360, 90]", "");
    expect_sketch(&loaded, "BBRGRRGG");
}

Test(bounds, a_picture_may_cover_a_part_or_both_ends) {
    write_sketch("a.png", "bbbbbbbb/bbbbbbbb");
    write_sketch("b.png", "rgr");
    test_write_text("a.csv", LEGEND);
    Loaded loaded = load_map("{" GLOBE ", 'layers': [{'image': 'a.png', 'legend': 'a.csv'}, "
                             "{'image': 'b.png', 'legend': 'a.csv', 'bounds': [90, 0, 225, 90]}], "
                             "'density': {'image': 'b.png', 'bounds': [90, 0, 225, 90]}}");
    expect_sketch(&loaded, "RBBBBBRG/BBBBBBBB");
    static const uint32_t WEIGHTS[] = {76, 128, 128, 128, 128, 128, 76, 150};
    for (int32_t x = 0; x < 8; x++) {
        cr_expect_eq(density_at(&loaded.surface.density, (Point){x, 0}), WEIGHTS[x]);
        cr_expect_eq(density_at(&loaded.surface.density, (Point){x, 1}), PLAIN_WEIGHT);
    }
}

Test(bounds, a_picture_that_misses_the_map_is_an_error) {
#define FAR "'bounds': [20, 0, 30, 4]"
    static const char *const USES[] = {
        ", {'image': 'a.png', 'legend': 'a.csv', " FAR "}]",
        ", {'locations': 'a.png', " FAR "}]",
        ", {'mask': 'a.png', 'kind': 'impassable', " FAR "}]",
        ", {'borders': 'a.png', " FAR "}]",
        "], 'density': {'image': 'a.png', " FAR "}",
        ", {'above': 1, 'kind': 'impassable'}], 'elevation': {'image': 'a.png', " FAR "}",
        "], 'rivers': {'image': 'a.png', " FAR "}",
        "], 'terrain': {'image': 'a.png', 'legend': 't.csv', " FAR "}",
    };
    write_sketch("a.png", "rr/rr");
    test_write_text("a.csv", LEGEND);
    test_write_text("t.csv", "color,terrain\n#ff0000,plains\n");
    for (size_t i = 0; i < COUNT_OF(USES); i++) {
        Loaded loaded = load_map(string_format(
            test_arena(),
            "{'bounds': [0, 0, 4, 4], 'layers': [{'image': 'a.png', 'legend': 'a.csv'}%s}",
            USES[i]));
        expect_contains(test_expect_diag(loaded.diags, "outside-bounds")->message,
                        "[20, 0, 30, 4]");
        cr_assert_eq(loaded.diags->failures, 1, "%s", USES[i]);
    }
}

Test(bounds, latitude_first_is_noticed) {
    write_sketch("a.png", "r");
    Loaded loaded = load_map("{" GLOBE ", 'layers': [{'locations': 'a.png'}], "
                             "'density': {'image': 'a.png', 'bounds': [-90, -180, 90, 180]}}");
    expect_contains(test_expect_diag(loaded.diags, "ill-fitting-bounds")->hint,
                    "[-180, -90, 180, 90]");
}

Test(bounds, only_the_crop_must_have_known_colors) {
    write_sketch("a.png", "kwrrggww/kkrrgkww");
    Loaded loaded = load_crop("[4, 1]", "[-90, 0, 90, 90]", "");
    expect_sketch(&loaded, "RRGG");
    loaded = load_crop("[16, 8]", "[-90, -90, 90, 90]", "");
    cr_assert_eq(loaded.diags->failures, 1);
    expect_contains(test_expect_diag(loaded.diags, "unknown-color")->message,
                    "1 pixel, the first at 5,1");
    cr_expect_eq(runmap_at(&loaded.surface.faults, (Point){14, 6}), FAULTY_PIXEL);
    cr_expect_neq(runmap_at(&loaded.surface.faults, (Point){5, 1}), FAULTY_PIXEL);
    write_sketch("a.png", "kwrrggww/kkrrggww/kkrrgkww/kkrrggww");
    loaded = load_crop("[4, 4]", "[-90, -90, 90, 90]", ", 'snap': true");
    expect_sketch(&loaded, "RRGG/RRGG/RRGG/RRGG");
}

Test(bounds, rows_beyond_the_crop_are_no_fault) {
    write_sketch("a.png", "rrgg");
    test_write_text("d.csv", "color,kind\n#ff0000,land\n#00ff00,land\n#0000ff,sea\n");
    Loaded loaded = load_map("{'size': [2, 1], 'bounds': [-180, -90, 0, 90], 'layers': "
                             "[{'locations': 'a.png', 'definitions': 'd.csv', " GLOBE "}]}");
    const SourceRow *rows = loaded.surface.rows.items;
    cr_assert(!rows[0].may_be_empty && rows[1].may_be_empty && !rows[2].may_be_empty);
    cr_assert_eq(loaded.diags->list.count, 1);
    expect_contains(loaded.diags->list.items[0].message, "#0000ff");
}

Test(bounds, an_enlarged_picture_has_no_stairs) {
    write_sketch("a.png",
                 "rggggggg/rrgggggg/rrrggggg/rrrrgggg/rrrrrggg/rrrrrrgg/rbrrrrrg/rrrrrrrr");
    Loaded loaded = load_crop("[80, 80]", "[-180, -90, 180, 90]", "");
    const RunMap *paint = &loaded.surface.paint;
    for (int32_t y = 15; y < 50; y++) {
        const Run *red = paint->runs.items + runmap_row(paint, y);
        cr_assert_leq(abs(red->x1 - (y + 5)), 1, "row %d turns green at %d", y, red->x1);
        cr_assert_eq(runmap_row(paint, y + 1) - runmap_row(paint, y), 2);
    }
    cr_expect_eq(paint_kind(runmap_at(paint, (Point){15, 65})), KIND_SEA);
}

typedef struct {
    int32_t width, height;
    Bounds bounds;
    uint32_t projection;
} RandomView;

static RandomView random_view(uint64_t *state) {
    double west = (double)test_random(state, 360) - 180;
    double south = (double)test_random(state, 100) - 80;
    return (RandomView){
        8 + (int32_t)test_random(state, 150),
        8 + (int32_t)test_random(state, 150),
        {west, south, west + 20 + test_random(state, 341), south + 10 + test_random(state, 55)},
        test_random(state, 3)};
}

static const char *view_fields(RandomView view) {
    return string_format(test_arena(),
                         "'size': [%d, %d], 'bounds': [%g, %g, %g, %g], 'projection': '%s'",
                         view.width, view.height, view.bounds.west, view.bounds.south,
                         view.bounds.east, view.bounds.north, PROJECTIONS[view.projection]);
}

static double latitude_of(RandomView view, double share) {
    double squeeze = (view.projection == 2 ? 0.8 : 1) * acos(-1) / 180;
    double top = asinh(tan(view.bounds.north * squeeze));
    double bottom = asinh(tan(view.bounds.south * squeeze));
    return view.projection ? atan(sinh(top + share * (bottom - top))) / squeeze
                           : view.bounds.north + share * (view.bounds.south - view.bounds.north);
}

Test(bounds, every_pixel_shows_what_lies_under_its_middle) {
    enum { WIDTH = 90, HEIGHT = 60 };
    uint64_t state = 14;
    uint32_t *greys = NEW(test_arena(), uint32_t, WIDTH * HEIGHT);
    for (size_t i = 0; i < WIDTH * HEIGHT; i++) {
        greys[i] = (1 + test_random(&state, 255)) * 0x010101;
    }
    test_write_png("g.png", greys, WIDTH, HEIGHT);
    write_sketch("a.png", "r");
    for (int turn = 0; turn < 60; turn++) {
        RandomView view = random_view(&state);
        int west = turn % 2 ? -180 : 0;
        const char *picture = string_format(
            test_arena(), "{'image': 'g.png', 'bounds': [%d, -90, %d, 90]}", west, west + 360);
        Loaded loaded = load_map(string_format(test_arena(),
                                               "{%s, 'layers': [{'locations': 'a.png', " GLOBE
                                               "}], 'density': %s, 'elevation': %s}",
                                               view_fields(view), picture, picture));
        test_expect_no_failure(loaded.diags);
        int wrong = 0;
        for (int32_t i = 0; i < view.width * view.height; i++) {
            Point at = {i % view.width, i / view.width};
            double east = view.bounds.west - west + 360 +
                          (at.x + 0.5) / view.width * (view.bounds.east - view.bounds.west);
            double x = fmod(east, 360) / 360 * WIDTH;
            double y = (90 - latitude_of(view, (at.y + 0.5) / view.height)) / 180 * HEIGHT;
            uint32_t grey = greys[(int)y * WIDTH + (int)x] & 0xff;
            bool is_close = fabs(x - round(x)) < 1e-3 || fabs(y - round(y)) < 1e-3;
            wrong += !is_close && (density_at(&loaded.surface.density, at) != grey ||
                                   sample_nearest(&loaded.surface.elevation.grid, at) != grey);
        }
        cr_assert_eq(wrong, 0, "%s", view_fields(view));
    }
}

// Whether no way by the sides of pixels leads past the lines, from the west edge to the east.
static bool divides(const RunMap *lines) {
    const uint32_t *parts = runmap_parts(test_arena(), lines);
    bool *is_west = NEW(test_arena(), bool, lines->runs.count);
    for (int32_t y = 0; y < lines->bottom; y++) {
        uint32_t first = runmap_row(lines, y);
        is_west[parts[first]] = lines->runs.items[first].value == 0;
    }
    for (int32_t y = 0; y < lines->bottom; y++) {
        if (is_west[parts[runmap_row(lines, y + 1) - 1]]) {
            return false;
        }
    }
    return true;
}

Test(bounds, a_line_stays_unbroken_at_any_scale) {
    enum { SIDE = 60 };
    uint64_t state = 3;
    uint32_t *pixels = NEW(test_arena(), uint32_t, SIDE * SIDE);
    write_sketch("a.png", "r");
    for (int round = 0; round < 80; round++) {
        for (int32_t y = 0, x = SIDE / 2; y < SIDE; y++) {
            x = MIN(MAX(x + (int32_t)test_random(&state, 3) - 1, 15), 45);
            for (int32_t i = 0; i < SIDE; i++) {
                pixels[y * SIDE + i] = i == x ? 0 : 0xffffff;
            }
        }
        test_write_png("l.png", pixels, SIDE, SIDE);
        RandomView view = {12 + (int32_t)test_random(&state, round % 2 ? 300 : 90),
                           12 + (int32_t)test_random(&state, round % 4 ? 90 : 300),
                           {-180, -85, 180, 85},
                           test_random(&state, 3)};
        Loaded loaded = load_map(string_format(test_arena(),
                                               "{%s, 'layers': [{'locations': 'a.png', " GLOBE
                                               "}, {'borders': 'l.png', " GLOBE
                                               "}], 'rivers': {'image': 'l.png', " GLOBE "}}",
                                               view_fields(view)));
        test_expect_no_failure(loaded.diags);
        cr_assert(divides(&loaded.surface.borders), "%s", view_fields(view));
        cr_assert(divides(&loaded.surface.rivers), "%s", view_fields(view));
        cr_assert_eq(runmap_at(&loaded.surface.rivers, (Point){0, 0}), 0);
    }
}

Test(bounds, terrain_is_cropped_and_absent_off_its_picture) {
    write_sketch("a.png", "rrrr/rrrr");
    write_sketch("t.png", "krg");
    test_write_text("t.csv", "color,terrain\n#ff0000,plains\n#00ff00,forest\n");
    Loaded loaded = load_map("{'bounds': [0, 0, 4, 2], 'layers': [{'locations': 'a.png'}], "
                             "'terrain': {'image': 't.png', 'legend': 't.csv', "
                             "'bounds': [-1, 1, 2, 2]}}");
    test_expect_no_failure(loaded.diags);
    expect_values(&loaded.surface.terrain, "1.--/----");
}

static void expect_full(const RunMap *map, RandomView view) {
    cr_assert(map->top == 0 && map->bottom == view.height, "%s", view_fields(view));
    for (int32_t y = 0; y < view.height; y++) {
        int32_t x = 0;
        FOR_RUNS (run, map, y) {
            cr_assert(run->x0 == x && run->x1 > x, "%s", view_fields(view));
            x = run->x1;
        }
        cr_assert_eq(x, view.width, "%s", view_fields(view));
    }
}

Test(bounds, any_picture_on_any_map_gives_full_rasters) {
    static const int32_t SIDES[] = {1, 2, 3, 17, 64, 150};
    static const char *const EXTENTS[] = {"-180, -90, 180, 90", "-180.5, -90.5, 180.5, 90.5",
                                          "-170, -60, 170, 60", "100, -20, 300, 80"};
    uint64_t state = 8;
    uint32_t *pixels = NEW(test_arena(), uint32_t, 150 * 150);
    test_write_text("a.csv", "color,kind,terrain\n#000000,sea,\n#ffffff,land,plains\n");
    for (int round = 0; round < 120; round++) {
        int32_t width = SIDES[test_random(&state, COUNT_OF(SIDES))];
        int32_t height = SIDES[test_random(&state, COUNT_OF(SIDES))];
        int32_t block = 1 + (int32_t)test_random(&state, 5);
        for (int32_t i = 0; i < width * height; i++) {
            uint64_t dice = point_number((Point){i % width / block, i / width / block});
            pixels[i] = test_random(&dice, 3) ? 0xffffff : 0;
        }
        test_write_png("a.png", pixels, width, height);
        RandomView view = random_view(&state);
        view.width = round % 5 ? view.width : 1 + round % 3;
        view.height = round % 7 ? view.height : 1 + round % 2;
        const char *at = string_format(test_arena(), "'a.png', 'bounds': [%s]", EXTENTS[round % 4]);
        Loaded loaded = load_map(string_format(
            test_arena(),
            "{%s, 'rules': 2, 'wrap': %s, 'layers': [{'legend': 'a.csv', 'image': %s}, "
            "{'kind': 'impassable', 'mask': %s}, {'kind': 'impassable', 'above': 100}, "
            "{'borders': %s}], 'elevation': {'image': %s}, 'density': {'image': %s}, "
            "'terrain': {'legend': 'a.csv', 'image': %s}}",
            view_fields(view), round % 3 ? "false" : "true", at, at, at, at, at, at));
        cr_assert_eq(loaded.diags->failures, count_diags(loaded.diags, "outside-bounds"));
        if (loaded.ok) {
            expect_full(&loaded.surface.paint, view);
            expect_full(&loaded.surface.borders, view);
            expect_full(&loaded.surface.terrain, view);
            Point last = {view.width - 1, view.height - 1};
            cr_assert_gt(density_at(&loaded.surface.density, last), 0);
            cr_assert_leq(elevation_at(&loaded.surface.elevation, last), 255);
        }
    }
}
