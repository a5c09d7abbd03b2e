// What views get. engine_show() checks every frame, so these add only what is special to each.
#include "engine.h"

#include <math.h>

SUITE(views);

static int32_t between(uint64_t *seed, int32_t least, int32_t most) {
    return least + (int32_t)test_random(seed, (uint32_t)(most - least + 1));
}

Test(views, sampling_gives_the_pixels_of_a_plain_decode) {
    uint64_t seed = 1;
    for (int wrap = 0; wrap < 2; wrap++) {
        Engine *engine = open_engine(land_pack(203, 97, wrap), room_for(1, 1, 0));
        for (int round = 0; round < 2000; round++) {
            enum { STRIDE = 24, UNTOUCHED = 0x55555555 };
            uint32_t samples[STRIDE * STRIDE];
            memset(samples, 0x55, sizeof samples);
            MapcBox box = {between(&seed, -300, 300), between(&seed, -20, 100),
                           between(&seed, -1, STRIDE), between(&seed, -1, STRIDE)};
            int32_t step = round % 50 ? between(&seed, -1, round % 5 ? 12 : 500) : INT32_MAX;
            mapc_decode_sampled(engine->pack, box, step, samples, STRIDE);
            int64_t pitch = step < 1 ? 1 : step;
            uint32_t wrong = 0;
            for (int i = 0; i < STRIDE * STRIDE; i++) {
                int x = i % STRIDE;
                int y = i / STRIDE;
                wrong +=
                    samples[i] != (x < box.width && y < box.height
                                       ? engine_pixel(engine, box.x + x * pitch, box.y + y * pitch)
                                       : UNTOUCHED);
            }
            cr_assert_eq(wrong, 0, "round %d", round);
        }
    }
}

static void move_at_random(MapcTileView *view, uint64_t *seed) {
    uint32_t roll = test_random(seed, 20);
    if (roll == 0) {
        view->box = (MapcBox){between(seed, -700, 700), between(seed, -100, 200),
                              between(seed, -2, 400), between(seed, -2, 200)};
    } else if (roll < 5) {
        float scale = fminf(fmaxf(view->scale * (float)between(seed, 5, 17) / 10, 0.2F), 40);
        *view =
            (MapcTileView){{view->box.x, view->box.y, (int32_t)(48 * scale), (int32_t)(30 * scale)},
                           .scale = scale};
    } else if (roll < 18) {
        view->box.x += between(seed, -12, 20);
        view->box.y += between(seed, -8, 8) - (view->box.y > 120   ? 20
                                               : view->box.y < -20 ? -20
                                                                   : 0);
    }
    view->wait = test_random(seed, 6) == 0;
}

Test(views, random_cameras_on_any_budget_get_true_tiles_and_no_holes) {
    const MapcPack *packs[] = {land_pack(301, 173, true), land_pack(257, 129, false),
                               land_pack(256, 64, true), land_pack(19, 211, true)};
    uint64_t seed = 7;
    uint32_t stand_ins = 0;
    uint32_t coarsened = 0;
    uint32_t went = 0;
    for (uint32_t round = 0; round < 96; round++) {
        uint32_t slots = 1 + test_random(&seed, round % 3 ? 200 : 8);
        int32_t side = round % 5 ? between(&seed, 1, 24) : 16;
        Engine *engine = open_engine(packs[round % COUNT_OF(packs)],
                                     room_for(slots, side, test_random(&seed, 3)));
        cr_assert_leq(engine->usage.slots, slots);
        MapcTileView view = {{0, 0, 48, 30}, .scale = 1};
        for (int i = 0; i < 150; i++) {
            move_at_random(&view, &seed);
            MapcTileFrame frame = engine_show(engine, view);
            stand_ins += frame.stand_ins;
            coarsened += frame.coarsened;
            went += frame.went_count;
        }
    }
    cr_expect(stand_ins && coarsened && went);
}

Test(views, any_numbers_make_a_view) {
    const int32_t numbers[] = {INT32_MIN, -1, 0, 1, 100, INT32_MAX};
    const float scales[] = {NAN, -1, 0, 1, 1e30F, INFINITY};
    uint64_t seed = 3;
    for (int wrap = 0; wrap < 2; wrap++) {
        Engine *engine = open_engine(land_pack(203, 97, wrap), room_for(60, 8, 0));
        for (int round = 0; round < 3000; round++) {
            int32_t box[4];
            for (int i = 0; i < 4; i++) {
                box[i] = numbers[test_random(&seed, COUNT_OF(numbers))];
            }
            engine_show(engine,
                        (MapcTileView){{box[0], box[1], box[2], box[3]},
                                       .scale = scales[test_random(&seed, COUNT_OF(scales))]});
            cr_assert_eq(mapc_tiles_at(engine->tiles, box[0], box[1]) == NULL,
                         engine_pixel(engine, box[0], box[1]) == MAPC_NO_INDEX);
        }
    }
}

Test(views, the_step_follows_the_scale_and_a_view_crosses_the_seam) {
    Engine *engine = open_engine(land_pack(203, 97, true), room_for(200, 16, 0));
    const float scales[] = {0.1F, 1.9F, 2, 7.9F, 8, 1000};
    const int32_t steps[] = {1, 1, 2, 4, 8, 16};
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        cr_expect_eq(engine_show(engine, (MapcTileView){{0, 0, 9, 9}, scales[i], true}).step,
                     steps[i]);
    }
    MapcTileFrame frame = engine_show(engine, (MapcTileView){{-5, 96, 10, 10}, 1, true});
    cr_assert_eq(frame.patch_count, 2);
    cr_expect_arr_eq(&frame.patches[0].box, (&(MapcBox){192, 96, 11, 1}), sizeof(MapcBox));
    cr_expect_arr_eq(&frame.patches[1].box, (&(MapcBox){0, 96, 16, 1}), sizeof(MapcBox));
}

// With no thread, what an update queues is there by its end, so this looks before the update.
static bool is_there(const Engine *engine, MapcBox box, int32_t step) {
    uint32_t corners = 0;
    for (uint32_t i = 0; i < 4 * engine->usage.slots; i++) {
        const MapcTile *tile = &engine->copies[i / 4];
        int32_t x = box.x + (i & 1 ? box.width - 1 : 0);
        int32_t y = box.y + (i & 2 ? box.height - 1 : 0);
        x = (x % engine->map.width + engine->map.width) % engine->map.width - tile->box.x;
        y -= tile->box.y;
        corners +=
            tile->step == step && x >= 0 && x < tile->box.width && y >= 0 && y < tile->box.height;
    }
    return corners == 4;
}

Test(views, tiles_are_there_before_a_pan_reaches_them) {
    const MapcPack *pack = land_pack(601, 300, true);
    for (int32_t way = -1; way <= 1; way += 2) {
        Engine *engine = open_engine(pack, room_for(300, 8, 0));
        // It is faster than the margin is wide, and goes twice round the map.
        for (int32_t i = 0; i < 60; i++) {
            MapcBox box = {(way * 20 * i) % 601, 130 + way * 2 * i, 48, 32};
            cr_assert(i < 2 || is_there(engine, box, 1), "frame %d", i);
            engine_show(engine, (MapcTileView){box, 1, true});
        }
    }
}

Test(views, tiles_are_there_before_a_zoom_reaches_them) {
    Engine *engine = open_engine(land_pack(601, 300, false), room_for(400, 8, 0));
    for (int32_t i = 0; i < 60; i++) {
        float scale = exp2f((float)abs(i - 30) / 10 - 0.05F);
        MapcBox box = {300 - (int32_t)(16 * scale), 150 - (int32_t)(12 * scale),
                       (int32_t)(32 * scale), (int32_t)(24 * scale)};
        cr_assert(i == 0 || is_there(engine, box,
                                     scale < 2   ? 1
                                     : scale < 4 ? 2
                                                 : 4),
                  "frame %d", i);
        engine_show(engine, (MapcTileView){box, scale, true});
    }
}

Test(views, the_tiles_that_were_left_longest_ago_go_first) {
    Engine *engine = open_engine(land_pack(601, 300, false), room_for(150, 8, 0));
    for (int32_t x = 0; x <= 500; x += 2) {
        engine_show(engine, (MapcTileView){{x, 100, 32, 24}, 1, true});
    }
    cr_expect(is_there(engine, (MapcBox){484, 100, 32, 24}, 1));
    cr_expect_not(is_there(engine, (MapcBox){200, 100, 1, 1}, 1));
}

Test(views, no_budget_makes_the_detail_waver_or_a_still_view_decode) {
    const MapcPack *pack = land_pack(301, 173, true);
    int32_t last_step = INT32_MAX;
    for (uint32_t slots = 1; slots < 130; slots++) {
        Engine *engine = open_engine(pack, room_for(slots, 8, 0));
        MapcTileView view = {{0, 20, 66, 42}, 1, true};
        MapcTileFrame first = engine_show(engine, view);
        cr_assert(first.step <= last_step && first.coarsened == (first.step > 1));
        last_step = first.step;
        for (int32_t i = 0; i < 50; i++) {
            // An engine's box is a pixel more or less, as its edges are rounded.
            view.box = (MapcBox){i * 7, 20 + i, 66 - i % 2, 42 - i % 2};
            MapcTileFrame frame = engine_show(engine, view);
            cr_assert_eq(frame.step, first.step, "%u slots, frame %d", slots, i);
        }
        engine_show(engine, view);
        uint64_t decoded = engine->usage.decoded;
        MapcTileFrame still = engine_show(engine, view);
        cr_assert(engine->usage.decoded == decoded && !still.came_count && !still.went_count);
    }
    cr_expect_eq(last_step, 1);
}

static void add_offset(void *context, const MapcTile *tile, uint32_t *samples) {
    samples[0] += (uint32_t)tile->step * *(const uint32_t *)context;
}

Test(views, prepare_rewrites_each_tile_once) {
    const MapcPack *pack = land_pack(203, 97, false);
    uint32_t offset = 1000;
    MapcTileOptions options = room_for(50, 16, 2);
    options.prepare = add_offset;
    options.context = &offset;
    MapcTileFrame frame =
        mapc_tiles_update(open_tiles(pack, options), (MapcTileView){{40, 40, 50, 30}, 1, true});
    cr_assert_gt(frame.came_count, frame.patch_count);
    for (const MapcTile *tile = frame.came; tile < frame.came + frame.came_count; tile++) {
        cr_expect_eq(tile->indexes[0],
                     mapc_index(pack, mapc_location_at(pack, tile->box.x, tile->box.y)) +
                         (uint32_t)tile->step * offset);
    }
}

Test(views, the_manuals_program_runs) {
    const char *path = example_pack();
    const MapcPack *pack = open_pack(path);
    char line[200];
    snprintf(line, sizeof line, "%s is in the corner\n",
             mapc_key(pack, mapc_location_at(pack, 0, 0)));
    cr_expect_str_eq(test_program(0, EXAMPLE_PROGRAM, path).out, line);
}
