// What is drawn over the preview's colors: rivers, straits, relief and names.
#include "output/preview/preview_layout.h"
#include "output/sketch.h"
#include "support/support.h"

#include <math.h>
#include <stdlib.h>

SUITE(preview_layers);

enum { WIDTH = 600, HEIGHT = 100 };

typedef struct {
    Atlas *atlas;
    Surface surface;
    MapFile map;
    Geography geography;
} Scene;

// Each label is the pixel of its place that is nearest to the place's mean.
static Scene *scene_of(Canvas canvas, const uint32_t *owners, const Plot *plots, uint32_t count) {
    Scene *scene = NEW(test_arena(), Scene, 1);
    Atlas *atlas = scene->atlas = sketch_atlas(canvas, owners, plots, count, LEVEL_CONTINENT);
    uint32_t *places = NEW(test_arena(), uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        places[i] = i;
    }
    for (Level level = 0; level <= LEVEL_REGION; level++) {
        PlaceFacts *facts = scene->geography.facts[level] = NEW(test_arena(), PlaceFacts, count);
        int64_t *sums = NEW(test_arena(), int64_t, 2 * (size_t)count);
        FOR_ALL_RUNS (run, y, &atlas->owners) {
            int64_t length = run->x1 - run->x0;
            sums[2 * places[run->value]] += length * (run->x0 + run->x1) / 2;
            sums[2 * places[run->value] + 1] += length * y;
            facts[places[run->value]].label = (Point){run->x0, y};
        }
        FOR_ALL_RUNS (run, y, &atlas->owners) {
            uint32_t place = places[run->value];
            int64_t pixels = atlas->places[level][place].pixels;
            Point mean = {(int32_t)(sums[2 * place] / pixels),
                          (int32_t)(sums[2 * place + 1] / pixels)};
            Point near = {MIN(MAX(mean.x, run->x0), run->x1 - 1), y};
            if (canvas_distance2(canvas, near, mean) <
                canvas_distance2(canvas, facts[place].label, mean)) {
                facts[place].label = near;
            }
        }
        for (uint32_t i = 0; i < count; i++) {
            places[i] = atlas->places[level][places[i]].parent;
        }
    }
    return scene;
}

// Land, sea and land, in stripes.
static Scene *two_shores(Canvas canvas) {
    const Plot plots[] = {{.kind = KIND_LAND}, {KIND_SEA, LEVEL_REGION}, {KIND_LAND, LEVEL_REGION}};
    return scene_of(canvas, sketch_stripes(canvas, 3), plots, 3);
}

static PreviewInputs inputs_of(const Scene *scene) {
    return (PreviewInputs){scene->atlas, &scene->surface, &scene->map, &scene->geography};
}

static Slice png_of(const Scene *scene, int threads, Memo *memo) {
    return file_parts_join(test_arena(),
                           preview_png(test_arena(), inputs_of(scene), threads, memo));
}

static const uint32_t *draw(const Scene *scene) {
    int32_t width = 0;
    int32_t height = 0;
    return test_decode_png(png_of(scene, 2, NULL), &width, &height);
}

static int count_changes(const uint32_t *before, const uint32_t *after, Box box) {
    int count = 0;
    for (int32_t y = box.y0; y < box.y1; y++) {
        for (int32_t x = box.x0; x < box.x1; x++) {
            count += before[y * WIDTH + x] != after[y * WIDTH + x];
        }
    }
    return count;
}

static int red_over_blue(uint32_t color) {
    return (int)(color >> 16) - (int)(color & 0xff);
}

// Two rivers across the whole map.
static void add_rivers(Scene *scene, int32_t brook, int32_t large) {
    Canvas canvas = scene->atlas->owners.canvas;
    scene->surface.rivers = runmap_begin(test_arena(), canvas, 0, canvas.height, 0);
    for (int32_t y = 0; y < canvas.height; y++) {
        runmap_add(test_arena(), &scene->surface.rivers, 0, canvas.width,
                   y == brook   ? 15
                   : y == large ? 255
                                : 0);
        runmap_end_row(&scene->surface.rivers);
    }
}

Test(preview_layers, rivers_are_blue_as_wide_as_their_size_and_only_on_ground) {
    Scene *scene = two_shores((Canvas){WIDTH, HEIGHT, false});
    const uint32_t *plain = draw(scene);
    add_rivers(scene, 20, 70);
    const uint32_t *drawn = draw(scene);
    cr_expect_eq(count_changes(plain, drawn, (Box){50, 0, 51, 50}), 1);
    cr_expect_eq(count_changes(plain, drawn, (Box){50, 50, 51, HEIGHT}), 3);
    cr_expect(red_over_blue(drawn[20 * WIDTH + 50]) < -50 &&
              red_over_blue(drawn[70 * WIDTH + 50]) < -50);
    cr_expect_eq(count_changes(plain, drawn, (Box){200, 0, 400, HEIGHT}), 0);
}

Test(preview_layers, a_strait_is_a_red_mark_that_goes_the_short_way_round) {
    Scene *scene = two_shores((Canvas){WIDTH, HEIGHT, true});
    const uint32_t *plain = draw(scene);
    PUSH(test_arena(), scene->geography.straits, (Strait){.start = {5, 30}, .end = {594, 30}});
    const uint32_t *drawn = draw(scene);
    for (int32_t x = -6; x <= 5; x++) {
        cr_expect_gt(red_over_blue(drawn[30 * WIDTH + (x + WIDTH) % WIDTH]), 100, "at %d", x);
    }
    cr_expect_eq(count_changes(plain, drawn, (Box){8, 0, 592, HEIGHT}), 0);
}

Test(preview_layers, a_long_stroke_covers_all_that_is_near_it_and_nothing_far) {
    enum { SIDE = 80 };
    for (uint64_t trial = 0, seed = 3; trial < 60; trial++) {
        Point ends[2];
        for (int i = 0; i < 2; i++) {
            ends[i].x = (int32_t)test_random(&seed, SIDE * PEN_UNIT);
            ends[i].y = (int32_t)test_random(&seed, SIDE * PEN_UNIT);
        }
        int32_t radius = 7 + (int32_t)test_random(&seed, 45);
        PenSheet sheet = pen_sheet(test_arena(), (Canvas){SIDE, SIDE, false}, 0, SIDE);
        pen_stroke(sheet, ends[0], ends[1], radius);
        double dx = ends[1].x - ends[0].x;
        double dy = ends[1].y - ends[0].y;
        uint32_t wrong = 0;
        for (int32_t i = 0; i < SIDE * SIDE; i++) {
            Point middle = pen_point((Point){i % SIDE, i / SIDE}, 1);
            double x = middle.x - ends[0].x;
            double y = middle.y - ends[0].y;
            double along = MIN(MAX((x * dx + y * dy) / (dx * dx + dy * dy), 0), 1);
            double distance = hypot(x - along * dx, y - along * dy) - radius;
            wrong += sheet.cover[i] ? 2 * distance > PEN_UNIT + 3 : 2 * distance < PEN_UNIT - 4;
        }
        cr_expect_eq(wrong, 0, "trial %u", (unsigned)trial);
    }
}

// A ridge from north to south on each stripe, of `step` metres for each pixel that it climbs.
static void add_ridges(Scene *scene, int32_t step) {
    int32_t *columns = NEW(test_arena(), int32_t, WIDTH);
    int32_t *rows = NEW(test_arena(), int32_t, HEIGHT);
    uint16_t *samples = NEW(test_arena(), uint16_t, 3 * (size_t)(WIDTH + 2));
    for (int32_t x = 0; x < WIDTH; x++) {
        columns[x] = (x + 1) * SAMPLE_UNIT;
        samples[WIDTH + 2 + x + 1] = (uint16_t)MAX(20 - abs(x % 200 - 100), 0);
    }
    for (int32_t y = 0; y < HEIGHT; y++) {
        rows[y] = SAMPLE_UNIT;
    }
    SampleGrid grid = {{.count = WIDTH + 2, .at = columns}, {.count = 3, .at = rows}, samples};
    scene->surface.elevation = (Elevation){grid, .step = fixed_from(step)};
}

Test(preview_layers, relief_is_lit_from_the_north_west_in_any_unit_and_spares_the_sea) {
    Scene *scene = two_shores((Canvas){WIDTH, HEIGHT, false});
    const uint32_t *plain = draw(scene);
    add_ridges(scene, 1);
    cr_expect_eq(count_changes(plain, draw(scene), (Box){0, 0, WIDTH, HEIGHT}), 0);
    scene->map.preview_relief = true;
    const uint32_t *drawn = draw(scene);
    const uint32_t *row = drawn + 50 * WIDTH;
    cr_expect((row[90] & 0xff) > (row[50] & 0xff) && (row[50] & 0xff) > (row[110] & 0xff));
    cr_expect_eq(count_changes(plain, drawn, (Box){200, 0, 400, HEIGHT}), 0);
    add_ridges(scene, 64);
    cr_expect_eq(count_changes(drawn, draw(scene), (Box){0, 0, WIDTH, HEIGHT}), 0);
}

Test(preview_layers, names_are_written_on_request_within_their_boxes) {
    Scene *scene = two_shores((Canvas){WIDTH, HEIGHT, false});
    const uint32_t *plain = draw(scene);
    scene->map.preview_names = true;
    const uint32_t *drawn = draw(scene);
    PlacedNames names = preview_layout(test_arena(), inputs_of(scene), 1);
    int inside = 0;
    FOR_EACH (name, names) {
        inside += count_changes(plain, drawn, name->box);
        cr_expect_gt(count_changes(plain, drawn, name->box), 50);
        int32_t middle = (name->box.x0 + name->box.x1) / 2 % 200;
        cr_expect(middle >= 98 && middle <= 102, "%d", middle);
    }
    cr_expect(names.count >= 3 && names.items[0].level == LEVEL_REGION);
    cr_expect_eq(count_changes(plain, drawn, (Box){0, 0, WIDTH, HEIGHT}), inside);
}

Test(preview_layers, accents_are_drawn_and_a_name_that_cannot_be_is_left_out) {
    Scene *scene = two_shores((Canvas){WIDTH, HEIGHT, false});
    scene->map.preview_names = true;
    scene->atlas->places[LEVEL_REGION][0].name = "Lodz";
    const uint32_t *bare = draw(scene);
    scene->atlas->places[LEVEL_REGION][0].name = "Łódź";
    cr_expect_gt(count_changes(bare, draw(scene), (Box){0, 0, 200, HEIGHT}), 5);
    TextLength length;
    cr_expect(text_measure(slice_of("Şərur Москва Huế"), &length));
    static const char *const UNFIT[] = {"東京", "مصر", "bad \xff"};
    for (size_t i = 0; i < COUNT_OF(UNFIT); i++) {
        scene->atlas->places[LEVEL_REGION][0].name = UNFIT[i];
        PlacedNames names = preview_layout(test_arena(), inputs_of(scene), 1);
        FOR_EACH (name, names) {
            cr_expect(name->level != LEVEL_REGION || name->place != 0);
        }
    }
}

Test(preview_layers, the_greater_town_gets_the_room) {
    Canvas canvas = {WIDTH, 16, false};
    Plot plots[15] = {0};
    for (uint32_t great = 6; great <= 7; great++) {
        Scene *scene = scene_of(canvas, sketch_stripes(canvas, 15), plots, 15);
        scene->atlas->places[LEVEL_REGION][0].name = scene->atlas->places[LEVEL_AREA][0].name = "";
        for (uint32_t i = 6; i <= 7; i++) {
            AtlasPlace *place = &scene->atlas->places[LEVEL_LOCATION][i];
            place->name = i == 6 ? "Constantinople" : "Philippopolis";
            PUSH(test_arena(), scene->surface.gazetteer,
                 (GazetteerEntry){place->center, place->name, .standing = i != great});
        }
        PlacedNames names = preview_layout(test_arena(), inputs_of(scene), 1);
        FOR_EACH (name, names) {
            cr_expect_neq(name->place, 13 - great);
        }
        cr_expect(names.count && names.items[0].place == great);
    }
}

Test(preview_layers, names_never_overlap_or_leave_the_picture) {
    uint32_t shown = 0;
    for (uint64_t trial = 0, seed = 9; trial < 24; trial++) {
        Canvas canvas = {20 + (int32_t)test_random(&seed, 200),
                         20 + (int32_t)test_random(&seed, 100), trial % 2};
        uint32_t count = 1 + test_random(&seed, 40);
        int32_t scale = 1 + (int32_t)test_random(&seed, 4);
        Scene *scene =
            scene_of(canvas, sketch_cells(canvas, count, seed), sketch_plots(count, seed), count);
        Canvas large = {canvas.width * scale, canvas.height * scale, canvas.wrap};
        bool *taken = NEW(test_arena(), bool, (size_t)large.width *(size_t)large.height);
        PlacedNames names = preview_layout(test_arena(), inputs_of(scene), scale);
        uint32_t faults = 0;
        FOR_EACH (name, names) {
            for (int32_t y = name->box.y0; y < name->box.y1; y++) {
                for (int32_t x = name->box.x0; x < name->box.x1; x++) {
                    Point at = {canvas_column(large, x), y};
                    faults += !canvas_holds(large, at) || taken[y * large.width + at.x];
                    taken[canvas_holds(large, at) ? y * large.width + at.x : 0] = true;
                }
            }
        }
        cr_expect_eq(faults, 0, "trial %u", (unsigned)trial);
        shown += names.count;
    }
    cr_expect_gt(shown, 100);
}

// The picture is wide enough to be drawn in several bands, which meet at row 255.
Test(preview_layers, bands_join_and_a_kept_one_is_drawn_again_when_its_layers_change) {
    Scene *scene = two_shores((Canvas){4096, 400, false});
    Memo *memo = memo_create(test_arena());
    scene->map.preview_names = true;
    for (int round = 0; round < 5; round++) {
        if (round == 1 || round == 2) {
            add_rivers(scene, 20, 253 + round);
        } else if (round == 3) {
            PUSH(test_arena(), scene->geography.straits,
                 (Strait){.start = {9, 250}, .end = {9, 260}});
        } else if (round == 4) {
            scene->atlas->places[LEVEL_REGION][0].name = "Place 9";
        }
        Slice fresh = png_of(scene, 1, NULL);
        cr_expect(slice_equal(png_of(scene, 2, memo), fresh), "%d", round);
        memo_end_round(memo, true);
    }
    const uint32_t *drawn = draw(scene);
    cr_expect_eq(drawn[254 * 4096 + 50], drawn[256 * 4096 + 50]);
    cr_expect_neq(drawn[254 * 4096 + 50], drawn[250 * 4096 + 50]);
}
