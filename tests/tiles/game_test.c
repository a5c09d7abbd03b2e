// The sample game's frames, as they are drawn from tiles.
#include "engine.h"

TestSuite(game, .fini = test_clean_up, .timeout = 60);

enum { WIDTH = 320, HEIGHT = 200 };

typedef struct {
    MapView *view;
    uint32_t pixels[WIDTH * HEIGHT];
} Window;

static void release_view(void *view) {
    map_view_destroy(view);
}

static Window *open_window(const MapcPack *pack, MapcTileOptions options, bool wait) {
    Window *window = NEW(test_arena(), Window, 1);
    Shallows *shallows = shallows_create(pack);
    arena_defer(test_arena(), free, shallows);
    window->view = map_view_create(pack, open_tiles(pack, options), shallows, NULL, WIDTH, HEIGHT);
    arena_defer(test_arena(), release_view, window->view);
    window->view->wait_for_tiles = wait;
    return window;
}

static void draw(Window *window, const Campaign *campaign) {
    cr_assert(map_view_draw(window->view, campaign, (MapcFrame){window->pixels, WIDTH, HEIGHT},
                            mapc_default_pace(), 0));
}

static bool look_alike(const Window *one, const Window *other) {
    return memcmp(one->pixels, other->pixels, sizeof one->pixels) == 0;
}

Test(game, ticks_and_frames_go_on_without_tiles_and_a_still_camera_gets_them_later) {
    const MapcPack *pack = land_pack(901, 400, true);
    Campaign *campaign = open_campaign(pack, (CampaignStart){0});
    MapcTileOptions options = mapc_default_tile_options();
    Window *sharp = open_window(pack, options, true);
    Gate *gate = add_gate(&options);
    Window *slow = open_window(pack, options, false);
    draw(slow, campaign);
    gate_await(gate, 1);
    for (int i = 0; i < 20; i++) {
        cr_assert(campaign_tick(campaign, NULL));
        camera_pan(&slow->view->camera, 200, 0);
        draw(slow, campaign);
        for (int at = 0; at < WIDTH * HEIGHT; at += 7) {
            if (slow->view->buffer.pixels[at].location == MAPC_NO_INDEX) {
                cr_assert_fail("a hole in frame %d", i);
            }
        }
    }
    sharp->view->camera = slow->view->camera;
    draw(sharp, campaign);
    cr_expect_not(look_alike(slow, sharp));
    gate_open(gate);
    while (slow->view->buffer.stand_ins) {
        draw(slow, campaign);
    }
    cr_expect(look_alike(slow, sharp));
}

Test(game, a_frame_depends_neither_on_the_side_of_tiles_nor_on_earlier_frames) {
    uint64_t seed = 5;
    for (int wrap = 0; wrap < 2; wrap++) {
        const MapcPack *pack = land_pack(1501, 700, wrap);
        Campaign *campaign = open_campaign(pack, (CampaignStart){0});
        Window *large = open_window(pack, mapc_default_tile_options(), true);
        Window *small = open_window(pack, (MapcTileOptions){.budget = 4000000, .side = 7}, true);
        for (int round = 0; round < 30; round++) {
            Camera *camera = &large->view->camera;
            camera->zoom = 20.0F / (float)(2 + test_random(&seed, 100));
            camera_confine(camera);
            camera_pan(camera, (float)test_random(&seed, 999) - 499,
                       (float)test_random(&seed, 399) - 199);
            small->view->camera = *camera;
            draw(large, campaign);
            draw(small, campaign);
            cr_assert(look_alike(large, small), "round %d", round);
        }
    }
}

Test(game, a_place_in_sight_gets_its_name) {
    const MapcPack *pack = open_pack(example_pack());
    Campaign *campaign = open_campaign(pack, (CampaignStart){0});
    Window *window = open_window(pack, mapc_default_tile_options(), true);
    MapView *view = window->view;
    view->mode = MAPC_AREA;
    view->camera.zoom = 2;
    view->camera.middle = place_center(pack, mapc_find(pack, MAPC_AREA, "konya"));
    draw(window, campaign);
    memset(window->pixels, 0, sizeof window->pixels);
    draw_names(view, &campaign->board, (MapcFrame){window->pixels, WIDTH, HEIGHT});
    uint32_t inked = 0;
    for (int x = WIDTH / 2 - 10; x < WIDTH / 2 + 10; x++) {
        inked += window->pixels[HEIGHT / 2 * WIDTH + x] != 0;
    }
    cr_expect_gt(inked, 10);
}

Test(game, the_budget_is_an_option) {
    const char *pack = FROZEN("map.pack");
    cr_expect_str_eq(hash_of(pack, "--ticks=9", "--tile-memory=1"), hash_of(pack, "--ticks=9"));
    expect_contains(test_play(2, pack, "--tile-memory=0").err,
                    "--tile-memory takes a whole number from 1");
}
