// What GeoJSON leaves open or closes, however narrow.
#include "source/load.h"

#include "base/shapes.h"
#include "source/surface_load.h"

#include <math.h>

SUITE(waters);

// The maps are 60 x 60, and a shape is given in pixels from the top left corner.
#define FRAME "'size': [60, 60], 'bounds': [0, 0, 60, 60]"
#define LAND "{'geojson': 'land.geojson', 'kind': 'land', 'area': 'name'}"
#define SEA "{'geojson': 'water.geojson', 'kind': 'sea', 'area': 'name'}"
#define LAKE "{'geojson': 'water.geojson', 'kind': 'lake', 'area': 'name'}"
#define RING(...) ring((const double[]){__VA_ARGS__}, COUNT_OF(((const double[]){__VA_ARGS__})))
#define FORMAT(...) string_format(test_arena(), __VA_ARGS__)

static const char *ring(const double *numbers, size_t count) {
    Text text = {.arena = test_arena()};
    for (size_t i = 0; i <= count; i += 2) {
        text_addf(&text, "%s[%.4f, %.4f]", i ? ", " : "[", numbers[i % count],
                  60 - numbers[i % count + 1]);
    }
    text_add(&text, "]");
    return text.bytes;
}

static const char *box(double x0, double y0, double x1, double y1) {
    return RING(x0, y0, x1, y0, x1, y1, x0, y1);
}

static const char *feature(const char *name, const char *rings) {
    return FORMAT("{'type': 'Feature', 'properties': {'name': '%s'}, 'geometry': {'type': "
                  "'Polygon', 'coordinates': [%s]}}\n",
                  name, rings);
}

static void write_land(const char *west, const char *east) {
    test_write_text("land.geojson", quoted(FORMAT("%s%s", feature("west", west),
                                                  east ? feature("east", east) : "")));
}

static void write_water(const char *name, const char *rings) {
    test_write_text("water.geojson", quoted(feature(name, rings)));
}

static Loaded load_as(int rules, const char *frame, const char *layers) {
    Loaded loaded = load_map(FORMAT("{'rules': %d, %s, 'layers': [%s]}", rules, frame, layers));
    test_expect_no_failure(loaded.diags);
    return loaded;
}

static Loaded load(const char *layers) {
    return load_as(2, FRAME, layers);
}

static Kind kind_at(const Loaded *loaded, int32_t x, int32_t y) {
    return paint_kind(runmap_at(&loaded->surface.paint, (Point){x, y}));
}

static uint32_t count_parts(const Loaded *loaded, Kind kind) {
    RunMap kinds = runmap_copy(test_arena(), &loaded->surface.paint);
    FOR_EACH (run, kinds.runs) {
        run->value = paint_kind(run->value);
    }
    MapParts parts = map_parts(test_arena(), &kinds);
    uint32_t count = 0;
    FOR_VALUES (value, parts.values) {
        count += value == kind;
    }
    return count;
}

static int32_t count_pixels(const Loaded *loaded, Kind kind, Box within) {
    int32_t count = 0;
    for (int32_t y = within.y0; y < within.y1; y++) {
        for (int32_t x = within.x0; x < within.x1; x++) {
            count += kind_at(loaded, x, y) == kind;
        }
    }
    return count;
}

// Land from side to side between two rows, with a gap from `top` to `bottom`.
static void write_gap(double y0, double y1, double top, double bottom, double width) {
    write_land(RING(0, y0, top, y0, bottom, y1, 0, y1),
               RING(top + width, y0, 60, y0, 60, y1, bottom + width, y1));
}

Test(waters, a_strait_of_any_slant_and_width_opens_along_its_course) {
    uint64_t seed = 1;
    for (int i = 0; i < 150; i++) {
        double top = 20 + test_random(&seed, 2000) / 100.0;
        double slant = (test_random(&seed, 2400) / 100.0 - 12) / 12;
        double width = 0.25 + test_random(&seed, 90) / 100.0;
        write_gap(24, 36, top, top + 12 * slant, width);
        Loaded loaded = load(LAND);
        cr_assert_eq(count_parts(&loaded, KIND_SEA), 1, "%g %g %g", top, slant, width);
        for (int32_t y = 24; y < 36; y++) {
            for (int32_t x = 0; x < 60; x++) {
                double off = fabs(x + 0.5 - (top + width / 2 + (y + 0.5 - 24) * slant));
                cr_assert(kind_at(&loaded, x, y) == KIND_LAND ||
                          off <= (width + 1 + fabs(slant)) / 2 + 0.01);
            }
        }
        cr_assert_leq(count_pixels(&loaded, KIND_SEA, (Box){0, 24, 60, 36}),
                      12 * MAX(1 + fabs(slant), width) + 2);
    }
}

Test(waters, a_strait_along_a_row_or_a_column_costs_one_line_of_pixels) {
    write_gap(20, 40, 29.8, 29.8, 0.5);
    Loaded loaded = load(LAND);
    cr_expect_eq(count_pixels(&loaded, KIND_SEA, (Box){0, 20, 60, 40}), 20);
    cr_expect_eq(count_pixels(&loaded, KIND_SEA, (Box){30, 20, 31, 40}), 20, "the wetter column");
    write_land(box(20, 0, 40, 29.6), box(20, 29.9, 40, 60));
    loaded = load(LAND);
    cr_expect_eq(count_pixels(&loaded, KIND_SEA, (Box){20, 0, 40, 60}), 20);
    cr_expect_eq(count_parts(&loaded, KIND_SEA), 1);
}

Test(waters, rules_1_leave_it_closed) {
    write_gap(20, 40, 29.8, 29.8, 0.5);
    Loaded loaded = load_as(1, FRAME, LAND);
    cr_expect_eq(count_parts(&loaded, KIND_SEA), 2);
}

Test(waters, a_sound_opens_although_ships_could_go_round_the_island) {
    write_land(box(0, 0, 29.6, 60), box(29.9, 20, 45, 40));
    Loaded loaded = load(LAND);
    cr_expect_eq(count_parts(&loaded, KIND_LAND), 2);
}

Test(waters, a_plain_coast_and_a_rock_beside_it_stay_as_painted) {
    write_land(RING(0, 0, 20.3, 0, 29.6, 20, 29.6, 40, 11.1, 51.7, 37.2, 60, 0, 60),
               box(29.9, 30, 31, 31));
    Loaded before = load_as(1, FRAME, LAND);
    Loaded after = load(LAND);
    cr_expect_eq(runmap_hash(&before.surface.paint, 0), runmap_hash(&after.surface.paint, 0));
}

Test(waters, a_thin_water_polygon_on_top_of_land_opens_at_any_length_and_keeps_its_name) {
    write_land(box(0, 3, 60, 57), NULL);
    write_water("canal", RING(10, 2, 10.1, 2, 40.1, 58, 40, 58));
    Loaded loaded = load(LAND "," SEA);
    cr_expect_eq(count_parts(&loaded, KIND_SEA), 1);
    loaded = load(LAND "," LAKE);
    cr_expect_eq(count_parts(&loaded, KIND_LAND), 2);
    cr_expect_eq(count_pixels(&loaded, KIND_SEA, (Box){0, 3, 60, 57}), 0);
}

Test(waters, a_sea_polygon_under_the_land_opens_nothing) {
    write_land(box(0, 20, 60, 40), NULL);
    write_water("strait", box(29.6, 0, 29.9, 60));
    Loaded loaded = load(SEA "," LAND);
    cr_expect_eq(count_parts(&loaded, KIND_SEA), 2);
}

Test(waters, an_isthmus_is_not_cut_between_two_inlets) {
    for (int i = 0; i < 20; i++) {
        double y = 29 + i / 10.0;
        write_land(RING(0, 20, 29.6, 20, 29.6, y, 29.9, y, 29.9, 20, 60, 20, 60, 40, 29.9, 40, 29.9,
                        y + 0.1, 29.6, y + 0.1, 29.6, 40, 0, 40),
                   NULL);
        Loaded loaded = load(LAND);
        cr_assert_eq(count_parts(&loaded, KIND_SEA), 2, "%g", y);
    }
}

Test(waters, a_fjord_is_not_carved_into_the_sea_beside_it) {
    // It runs from the north sea to a basin, and passes the end of a gulf of the south sea.
    write_land(RING(0, 10, 29.6, 10, 29.6, 30, 25, 30, 25, 36, 29.9, 36, 29.9, 10, 60, 10, 60, 50,
                    45, 50, 45, 18, 30.2, 18, 30.2, 22, 40, 22, 40, 50, 0, 50),
               NULL);
    Loaded loaded = load(LAND);
    cr_expect_eq(count_parts(&loaded, KIND_SEA), 2);
    cr_expect_eq(kind_at(&loaded, 29, 20), KIND_LAND);
}

Test(waters, a_hairline_from_coast_to_coast_is_land) {
    uint64_t seed = 2;
    for (int i = 0; i < 60; i++) {
        double top = i ? 20 + test_random(&seed, 2000) / 100.0 : 29.45;
        double bottom = i ? 20 + test_random(&seed, 2000) / 100.0 : top;
        write_gap(3, 57, top, bottom, i ? 0.01 + test_random(&seed, 20) / 100.0 : 0.1);
        Loaded loaded = load(LAND);
        cr_assert_eq(count_pixels(&loaded, KIND_LAND, (Box){0, 7, 60, 53}), 60 * 46, "%d", i);
        cr_assert_eq(count_parts(&loaded, KIND_SEA), 2, "%d", i);
    }
}

Test(waters, a_sea_under_a_long_gap_speaks_for_it) {
    write_gap(3, 57, 29.6, 29.6, 0.2);
    write_water("sound", box(0, 0, 60, 60));
    Loaded bare = load(LAND);
    Loaded stated = load(SEA "," LAND);
    cr_expect_eq(count_parts(&bare, KIND_SEA), 2);
    cr_expect_eq(count_parts(&stated, KIND_SEA), 1);
}

Test(waters, a_strait_stays_open_where_a_hairline_runs_into_it) {
    test_write_text("land.geojson",
                    quoted(FORMAT("%s%s%s", feature("north", box(0, 24, 54.55, 30.1)),
                                  feature("south", box(0, 30.15, 54.55, 36)),
                                  feature("east", box(55.2, 24, 60, 36)))));
    Loaded loaded = load(LAND);
    cr_expect_eq(count_parts(&loaded, KIND_SEA), 1);
    cr_expect_eq(count_pixels(&loaded, KIND_SEA, (Box){0, 24, 60, 36}), 12);
}

Test(waters, a_gap_inland_goes_to_the_land_beside_it) {
    write_land(RING(5, 5, 30, 5, 30, 20, 29, 30, 30, 40, 30, 55, 5, 55),
               RING(30, 5, 55, 5, 55, 55, 30, 55, 30, 40, 30.9, 30, 30, 20));
    write_water("ocean", box(0, 0, 60, 60));
    const char *const layers[] = {LAND, SEA "," LAND};
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        Loaded loaded = load(layers[i]);
        cr_expect_eq(count_pixels(&loaded, KIND_LAND, (Box){5, 5, 55, 55}), 50 * 50);
        const Surface *surface = &loaded.surface;
        uint32_t row = paint_row(runmap_at(&surface->paint, (Point){30, 30}));
        cr_expect_str_eq(surface->rows.items[row].name[LEVEL_AREA], "east");
    }
}

Test(waters, a_sealed_sea_is_land_a_lake_or_a_sea_by_its_size) {
    write_land(FORMAT("%s, %s, %s, %s", box(5, 5, 55, 55), box(10, 10, 12, 12), box(20, 10, 26, 15),
                      box(20, 30, 40, 45)),
               NULL);
    Loaded loaded = load(LAND);
    cr_expect_eq(kind_at(&loaded, 10, 10), KIND_LAND);
    cr_expect_eq(kind_at(&loaded, 22, 12), KIND_LAKE);
    cr_expect_eq(kind_at(&loaded, 30, 40), KIND_SEA);
}

Test(waters, a_small_sea_stays_if_a_feature_is_drawn_for_it_or_the_edge_cuts_it) {
    write_land(FORMAT("%s, %s, %s", box(-5, 5, 55, 55), box(20, 10, 26, 15), box(-2, 30, 5, 35)),
               NULL);
    write_water("dead", box(19, 9, 27, 16));
    Loaded loaded = load(SEA "," LAND);
    cr_expect_eq(kind_at(&loaded, 22, 12), KIND_SEA);
    cr_expect_eq(kind_at(&loaded, 2, 32), KIND_SEA);
}

Test(waters, what_a_lake_leaves_bare_of_its_hole_joins_it) {
    write_land(FORMAT("%s, %s", box(5, 5, 55, 55), box(20, 20, 30, 30)), NULL);
    write_water("mere", box(20, 20, 29, 30));
    Loaded loaded = load(LAND "," LAKE);
    const RunMap *paint = &loaded.surface.paint;
    cr_expect_eq(runmap_at(paint, (Point){29, 25}), runmap_at(paint, (Point){25, 25}));
}

Test(waters, a_strait_opens_on_the_seam_and_under_a_projection) {
    const char *frame = "'size': [60, 60], 'bounds': [0, 0, 60, 60], 'wrap': true, 'projection'";
    write_land(RING(3.4, 20, 63, 20, 57, 34, -2.6, 34), NULL);
    const char *const projections[] = {"equirectangular", "miller", "mercator"};
    for (size_t i = 0; i < COUNT_OF(projections); i++) {
        const char *fields = FORMAT("%s: '%s'", frame, projections[i]);
        Loaded before = load_as(1, fields, LAND);
        Loaded after = load_as(2, fields, LAND);
        cr_expect_geq(count_parts(&before, KIND_SEA), 2);
        cr_expect_eq(count_parts(&after, KIND_SEA), 1, "%s", projections[i]);
    }
}

Test(waters, a_hand_painted_location_and_a_line_of_land_are_not_carved) {
    write_gap(20, 40, 29.6, 29.6, 0.3);
    uint32_t *pixels = arena_nones(test_arena(), (size_t)60 * 60);
    for (size_t i = 0; i < 10; i++) {
        pixels[30 * 60 + 25 + i] = 0xff0000;
    }
    test_write_png("own.png", pixels, 60, 60);
    test_write_text("dam.geojson",
                    quoted("{'type': 'LineString', 'coordinates': [[25, 29.5], [35, 29.5]]}"));
    const char *const layers[] = {LAND ", {'locations': 'own.png'}",
                                  LAND ", {'geojson': 'dam.geojson', 'kind': 'land', 'width': 1}"};
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        Loaded loaded = load(layers[i]);
        cr_expect_eq(count_pixels(&loaded, KIND_LAND, (Box){25, 30, 35, 31}), 10);
        cr_expect_eq(count_parts(&loaded, KIND_SEA), 2);
    }
}

Test(waters, a_picture_keeps_its_pixels_beside_geojson) {
    uint32_t *pixels = NEW(test_arena(), uint32_t, (size_t)60 * 60);
    for (size_t i = 0; i < 5; i++) {
        pixels[(10 + i) * 61] = 0x0000ff;
    }
    test_write_png("a.png", pixels, 60, 60);
    test_write_text("a.csv", "color,kind\n#000000,land\n#0000ff,sea\n");
    write_water("mere", box(40, 40, 50, 50));
    Loaded loaded = load("{'image': 'a.png', 'legend': 'a.csv'}," LAKE);
    cr_expect_eq(count_pixels(&loaded, KIND_SEA, (Box){0, 0, 60, 60}), 5);
}

Test(waters, a_far_edit_and_the_threads_change_nothing) {
    const char *west = RING(0, 20, 20.2, 20, 26.7, 29, 22.1, 40, 0, 40);
    write_land(west, RING(20.6, 20, 60, 20, 60, 40, 22.5, 40, 27.1, 29));
    Loaded before = load(LAND);
    Loaded alone = load_path(test_path("map.json"), 1);
    cr_expect_eq(runmap_hash(&before.surface.paint, 0), runmap_hash(&alone.surface.paint, 0));
    write_land(west, RING(20.6, 20, 50, 20, 50, 40, 22.5, 40, 27.1, 29));
    Loaded after = load(LAND);
    for (int32_t i = 0; i < 45 * 60; i++) {
        cr_assert_eq(kind_at(&before, i % 45, i / 45), kind_at(&after, i % 45, i / 45));
    }
    cr_expect_eq(count_parts(&before, KIND_SEA), 1);
}

Test(waters, a_fjord_opens_as_far_as_it_has_water_worth_reaching) {
    const char *fjord = RING(0, 20, 29.6, 20, 29.6, 30, 28, 30, 28, 34, 32, 34, 32, 30, 29.9, 30,
                             29.9, 20, 39.6, 20, 39.6, 30, 39, 30, 39, 32, 41, 32, 41, 30, 39.9, 30,
                             39.9, 20, 60, 20, 60, 60, 0, 60);
    write_land(fjord, NULL);
    Loaded loaded = load(LAND);
    cr_expect_eq(count_parts(&loaded, KIND_SEA), 1);
    cr_expect_eq(count_pixels(&loaded, KIND_SEA, (Box){0, 20, 35, 60}), 10 + 16);
    cr_expect_eq(count_pixels(&loaded, KIND_LAND, (Box){35, 20, 60, 60}), 25 * 40);
}

Test(waters, a_picture_that_is_scaled_down_keeps_its_strait) {
    enum { SIDE = 240 };
    uint32_t *pixels = NEW(test_arena(), uint32_t, (size_t)SIDE * SIDE);
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        int32_t y = i / SIDE;
        int32_t off = i % SIDE - 120 - y / 16 * 4;
        bool is_strait = off == 0 || (y % 16 == 0 && off < 0 && off >= -4);
        pixels[i] = y < 96 || y >= 144 || is_strait ? 0x0000ff : 0;
    }
    test_write_png("a.png", pixels, SIDE, SIDE);
    test_write_text("a.csv", "color,kind\n#000000,land\n#0000ff,sea\n");
    const char *layer = "{'image': 'a.png', 'legend': 'a.csv', 'bounds': [0, 0, 60, 60]}";
    Loaded before = load_as(1, FRAME, layer);
    Loaded after = load(layer);
    cr_expect_eq(count_parts(&before, KIND_SEA), 2);
    cr_expect_eq(count_parts(&after, KIND_SEA), 1);
    cr_expect_leq(count_pixels(&after, KIND_SEA, (Box){0, 24, 60, 36}), 12 + 3);
}

Test(waters, ground_that_ends_just_short_of_the_edge_leaves_no_strait) {
    write_land(box(0.3, 25, 59.7, 35), NULL);
    Loaded loaded = load(LAND);
    cr_expect_eq(count_parts(&loaded, KIND_SEA), 2);
}

Test(waters, a_shared_border_hides_no_gap_that_opens_along_it) {
    write_land(RING(0, 20, 31.3, 20, 30.2, 60, 0, 60), RING(31.3, 20, 60, 20, 60, 60, 30.2, 60));
    Loaded loaded = load(LAND);
    cr_expect_eq(count_pixels(&loaded, KIND_LAND, (Box){0, 20, 60, 60}), 60 * 40);
    // Two copies of one shape share every edge, and still have a coast.
    const char *shores = FORMAT("%s, %s", box(-5, 20, 65, 40), box(29.6, 20, 29.9, 40));
    write_land(shores, shores);
    loaded = load(LAND);
    cr_expect_eq(count_parts(&loaded, KIND_SEA), 1);
}

Test(waters, coasts_through_every_pixel_of_a_large_map_are_refused) {
    Text rings = {.arena = test_arena()};
    for (int i = 0; i < 1500; i++) {
        text_addf(&rings, "%s%s", i ? ", " : "", box(0, i * 0.04 + 0.005, 60, i * 0.04 + 0.015));
    }
    write_land(rings.bytes, NULL);
    Loaded loaded = load_map(
        "{'rules': 2, 'size': [8000, 1500], 'bounds': [0, 0, 60, 60], 'layers': [" LAND "]}");
    cr_assert_eq(loaded.diags->failures, 1);
    cr_expect_eq(loaded.diags->list.items[loaded.diags->list.count - 1].id, DIAG_TOO_MANY_PATCHES);
}

// A strait between the pixels' middles opens and closes with no change to the layer's own paint.
Test(waters, a_memo_follows_changes_within_pixels) {
    Memo *memo = memo_create(test_arena());
    uint64_t seed = 3;
    uint32_t seen = 0;
    for (uint64_t round = 0; round < 30; round++) {
        double top = test_random(&seed, 2) ? 31.6 : 32.6;
        double bottom = top + 0.4 * test_random(&seed, 3);
        write_land(box(20, -1, 30, top), box(20, bottom, 30, 61));
        write_water("main", box(-1, -1, 61, 61));
        Loaded fresh = load(test_random(&seed, 4) ? SEA ", " LAND : LAKE ", " LAND);
        Surface kept;
        SurfaceOptions options = {2, memo, .memo_key = round};
        cr_assert(surface_load(test_arena(), &fresh.map, options, &kept, test_diags()));
        cr_assert_eq(kept.paint.runs.count, fresh.surface.paint.runs.count);
        cr_assert_arr_eq(kept.paint.runs.items, fresh.surface.paint.runs.items,
                         kept.paint.runs.count * sizeof(Run));
        seen |= 1U << count_parts(&fresh, KIND_LAND);
        memo_end_round(memo, false);
    }
    cr_expect_eq(seen, 1 << 1 | 1 << 2);
}
