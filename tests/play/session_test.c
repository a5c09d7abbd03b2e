#include "session.h"

SUITE(session);

// One army stands in the middle of the window, near the middle of Home.
static Session *start(const char *pack, const char *record) {
    const char *scenario = "realm #ff0000 Red\nown area home\narmy 4000 area home";
    return start_session((Settings){
        .pack = pack, .start.scenario = test_write_text("scenario", scenario), .record = record});
}

Test(session, an_order_takes_ground_and_replays) {
    const char *pack = plain_pack();
    Session *session = start(pack, test_path("replay"));
    frames(session, 1);
    cr_expect_not(is_red(pixel(session, 400, 40)));
    click(session, MAPC_BUTTON_RIGHT, 400, 40);
    type(session, ".....");
    frames(session, 30);
    RunResult result = finish(session);
    Board board = open_campaign(open_pack(pack), (CampaignStart){.load = test_path("save")})->board;
    MapcPlace area = mapc_ancestor(board.pack, board.at[0], MAPC_AREA);
    cr_expect_str_eq(mapc_key(board.pack, area), "abroad");
    cr_expect_eq(board.owner[mapc_index(board.pack, board.at[0])], PLAYER);
    cr_expect_eq(strtoull(hash_of(pack, "--replay=replay", "--fps=240"), NULL, 16), result.hash);
}

Test(session, pans_zooms_picks_and_colors) {
    Session *session = start(plain_pack(), NULL);
    type(session, " ");
    uint32_t size = red_pixels(session);
    cr_expect(is_red(pixel(session, 300, 270)) && !is_red(pixel(session, 720, 290)));

    send_input(session, MAPC_INPUT_BUTTON_DOWN, MAPC_BUTTON_LEFT, 400, 280);
    send_input(session, MAPC_INPUT_POINTER, 0, 630, 300);
    send_input(session, MAPC_INPUT_BUTTON_UP, MAPC_BUTTON_LEFT, 630, 300);
    frames(session, 1);
    cr_expect(!is_red(pixel(session, 300, 270)) && is_red(pixel(session, 720, 290)));

    // Three quarters as wide, and so about 0.57 as large.
    send_input(session, MAPC_INPUT_WHEEL, -1, 500, 290);
    frames(session, 4);
    uint32_t smaller = red_pixels(session);
    cr_expect(smaller > size / 2 && smaller < size * 2 / 3, "%u of %u", smaller, size);

    uint32_t color = pixel(session, 500, 290);
    cr_expect(is_red(color));
    type(session, "1");
    cr_expect_lt(red_pixels(session), smaller / 2);
    type(session, "0");
    cr_expect_eq(red_pixels(session), smaller);
    click(session, MAPC_BUTTON_LEFT, 500, 290);
    cr_expect_gt(pixel(session, 500, 290) & 0xff, color & 0xff);
    cr_expect_eq(finish(session).tick, 0);
}

Test(session, the_menu_stops_time_saves_and_loads) {
    const char *pack = plain_pack();
    Session *session = start(pack, NULL);
    type(session, "\033l"); // there is nothing to load yet
    cr_expect(is_running(session, &MAP_SCENE) && ftell(session->app.notes) > 0);
    frames(session, 2);
    type(session, "\033");
    cr_expect_eq(mapc_scheduler_state(session->scheduler, &MAP_SCENE), MAPC_SCENE_SLEEP);
    frames(session, 5);
    type(session, "s");
    Board saved = open_campaign(open_pack(pack), (CampaignStart){.load = test_path("save")})->board;
    cr_expect_eq(mapc_state_tick(saved.state), 2 * 25 / FPS);
    frames(session, 3);
    type(session, "\033");
    click(session, MAPC_BUTTON_LEFT, WIDTH / 2, HEIGHT / 2 + 20);
    type(session, "\033");
    send_input(session, MAPC_INPUT_KEY_DOWN, 'q', 0, 0);
    cr_expect_not(mapc_scheduler_frame(session->scheduler));
    cr_expect_eq(finish(session).hash, mapc_state_hash(saved.state));
}

Test(session, an_order_given_while_halted_is_saved) {
    const char *pack = plain_pack();
    Session *session = start(pack, NULL);
    type(session, " ");
    click(session, MAPC_BUTTON_RIGHT, 400, 40);
    finish(session);
    cr_expect(open_campaign(open_pack(pack), (CampaignStart){.load = test_path("save")})
                  ->board.goal[0]
                  .handle);
}

Test(session, draws_from_any_camera_in_any_window) {
    const MapcPack *packs[] = {open_pack(FROZEN("map.pack")), open_pack(example_pack())};
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT_OF(packs); i++) {
        Campaign *campaign = open_campaign(packs[i], (CampaignStart){0});
        Shallows *shallows = shallows_create(packs[i]);
        MapcTiles *tiles = mapc_tiles_create(packs[i], mapc_default_tile_options(), NULL);
        MapView *view = map_view_create(packs[i], tiles, shallows, NULL, 1, 1);
        view->wait_for_tiles = true;
        for (int round = 0; round < 60; round++) {
            MapcFrame frame = {.width = 1 + (int32_t)test_random(&seed, round % 3 ? 200 : 3),
                               .height = 1 + (int32_t)test_random(&seed, round % 4 ? 200 : 3)};
            frame.pixels = calloc((size_t)frame.width * (size_t)frame.height, sizeof(uint32_t));
            view->mode = (MapcLevel)test_random(&seed, MODE_OWNER + 1);
            view->camera.zoom = (float)test_random(&seed, 200) / 10 * (float)(round % 2);
            camera_confine(&view->camera);
            camera_pan(&view->camera, (float)test_random(&seed, 4000) - 2000,
                       (float)test_random(&seed, 4000) - 2000);
            cr_assert(map_view_draw(view, campaign, frame, mapc_default_pace(), 0));
            // Away from a border, what is drawn is what a click picks.
            for (int32_t at = 0; at < frame.width * frame.height && view->camera.zoom >= 1; at++) {
                int32_t row = at / frame.width;
                Vec2 spot = {(float)(at % frame.width) + 0.5F, (float)row + 0.5F};
                MapcPlace drawn =
                    mapc_place(packs[i], MAPC_LOCATION, view->buffer.pixels[at].location);
                if (view->buffer.pixels[at].edge == FAR_FROM_EDGE &&
                    !same_place(drawn, map_view_location_at(view, spot))) {
                    cr_assert_fail("round %d, pixel %d", round, at);
                }
            }
            free(frame.pixels);
        }
        map_view_destroy(view);
        mapc_tiles_destroy(tiles);
        free(shallows);
    }
}
