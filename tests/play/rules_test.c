#include "play.h"

#include <math.h>

SUITE(rules);

static Campaign *scripted(const MapcPack *pack, const char *scenario) {
    return open_campaign(pack, (CampaignStart){.scenario = test_write_text("scenario", scenario)});
}

static void run(Campaign *campaign, int ticks) {
    for (int i = 0; i < ticks; i++) {
        cr_assert(campaign_tick(campaign, NULL));
    }
}

Test(rules, an_army_takes_the_land_on_its_route_and_no_other) {
    const MapcPack *pack = open_pack(example_pack());
    Campaign *campaign = scripted(pack, "realm #ff0000 Red\narmy 900 area ankara to area attica");
    Board board = campaign->board;
    MapcPlace goal = board.goal[0];
    bool *crossed = NEW(test_arena(), bool, mapc_count(pack, MAPC_LOCATION));
    MapcPath path = route_to_goal(campaign->rules.finders[0], board.at[0], goal);
    cr_assert_gt(path.count, 10);
    for (uint32_t i = 1; i < path.count; i++) {
        crossed[mapc_index(pack, path.places[i])] = mapc_kind(pack, path.places[i]) == MAPC_LAND;
    }
    run(campaign, 4000);
    cr_expect(same_place(board.at[0], goal) && !board.goal[0].handle);
    for (uint32_t i = 0; i < mapc_count(pack, MAPC_LOCATION); i++) {
        cr_assert_eq(board.owner[i], crossed[i] ? PLAYER : 0);
    }
}

Test(rules, an_army_goes_round_a_closed_border_and_over_a_bridge) {
    const MapcPack *pack = open_pack(TESTDATA "/formats/1-edits/map.pack");
    Campaign *campaign =
        scripted(pack, "realm #ff0000 Red\narmy 900 location west_1872 to location good_hope");
    Board board = campaign->board;
    Text way = {.arena = test_arena()};
    MapcPlace last = board.at[0];
    for (int tick = 0; tick < 2000; tick++) {
        run(campaign, 1);
        if (!same_place(board.at[0], last)) {
            last = board.at[0];
            text_addf(&way, " %s", mapc_key(pack, last));
        }
    }
    cr_expect_str_eq(way.bytes, " west_60k9 west_b986 good_hope");
}

Test(rules, the_larger_army_wins) {
    Campaign *campaign = scripted(open_pack(example_pack()),
                                  "realm #ff0000 Red\narmy 900 area ankara\nrealm #0000ff Blue\n"
                                  "army 300 area konya to area ankara");
    MapcEntity blue = mapc_entity_at(campaign->board.state, ARMIES, 1);
    for (int i = 0; i < 1000 && mapc_alive(campaign->board.state, ARMIES, blue); i++) {
        run(campaign, 1);
    }
    cr_expect_not(mapc_alive(campaign->board.state, ARMIES, blue));
    cr_expect_eq(campaign->board.men[0], 750);
}

Test(rules, only_the_players_living_armies_obey) {
    const MapcPack *pack = open_pack(example_pack());
    const char *scenario = "realm #ff0000 R\narmy 9 area van\nrealm #0000ff B\narmy 9 area konya";
    Campaign *ordered = scripted(pack, scenario);
    Campaign *left_alone = scripted(pack, scenario);
    const MapcCommand commands[] = {{0, COMMAND_MARCH, {1, 1, 5}},
                                    {0, COMMAND_MARCH, {0, 3, 5}},
                                    {0, COMMAND_MARCH, {UINT32_MAX, 1, 5}},
                                    {0, COMMAND_MARCH, {0, 1, UINT32_MAX}},
                                    {0, 77, {0, 1, 5}}};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        cr_assert(mapc_sim_submit(ordered->sim, commands[i], NULL));
    }
    run(ordered, 5);
    run(left_alone, 5);
    cr_expect_eq(mapc_state_hash(ordered->board.state), mapc_state_hash(left_alone->board.state));
}

// The frozen map wraps, and the seeded armies cross its seam.
Test(rules, armies_glide_from_tick_to_tick) {
    Campaign *campaign = open_campaign(open_pack(FROZEN("map.pack")), (CampaignStart){0});
    Board board = campaign->board;
    MapcInfo map = mapc_info(board.pack);
    Vec2 last[MAX_ARMIES] = {{0}};
    uint32_t moves = 0;
    uint32_t crossings = 0;
    for (int tick = 0; tick < 3000; tick++) {
        run(campaign, 1);
        for (uint32_t slot = 0; slot < 16; slot++) {
            MapcEntity army = mapc_entity_at(board.state, ARMIES, slot);
            if (!army.generation) {
                continue;
            }
            Vec2 from = army_spot(&board, army, 0);
            Vec2 half = army_spot(&board, army, 0.5F);
            Vec2 to = army_spot(&board, army, 1);
            Vec2 left = nearest_copy(map, last[slot], from);
            cr_assert(!tick || !mapc_was_alive(board.state, ARMIES, army) ||
                      hypotf(from.x - left.x, from.y - left.y) < 0.001F);
            cr_assert(hypotf(to.x - from.x, to.y - from.y) < 1);
            cr_assert(hypotf(from.x + to.x - 2 * half.x, from.y + to.y - 2 * half.y) < 0.001F);
            moves += to.x != from.x;
            crossings += to.x < 0 || to.x > (float)map.width;
            last[slot] = to;
        }
    }
    cr_expect(moves > 100 && crossings > 0, "%u moves, %u over the seam", moves, crossings);
}

static void scramble(void *cells, size_t size, uint64_t *seed) {
    for (size_t i = 0; i < size; i++) {
        ((uint8_t *)cells)[i] = (uint8_t)test_random(seed, 256);
    }
}

// Sanitizers are the judges of all but the last line.
Test(rules, a_save_of_nonsense_plays_and_draws) {
    const MapcPack *pack = open_pack(FROZEN("map.pack"));
    uint32_t count = mapc_count(pack, MAPC_LOCATION);
    Shallows *shallows = shallows_create(pack);
    MapcTiles *tiles = mapc_tiles_create(pack, mapc_default_tile_options(), NULL);
    MapView *view = map_view_create(pack, tiles, shallows, NULL, 300, 200);
    MapcFrame frame = {NEW(test_arena(), uint32_t, 300 * 200), 300, 200};
    for (uint64_t round = 0, seed = 1; round < 10; round++) {
        Board board = open_campaign(pack, (CampaignStart){0})->board;
        for (int army = 0; army < 40; army++) {
            board_add_army(&board, 1, (MapcPlace){0}, 1);
        }
        void *numbers[] = {board.men, board.progress, board.stride, board.land, board.color};
        for (size_t i = 0; i < COUNT_OF(numbers); i++) {
            scramble(numbers[i], 60 * sizeof(int32_t), &seed);
        }
        scramble(board.realm, 60, &seed);
        scramble(board.owner, count, &seed);
        scramble(board.levy, count * sizeof(int32_t), &seed);
        for (uint32_t i = 0; i < 3 * 60; i++) {
            scramble(board.name[i].text, sizeof(MapcLabel) - 1, &seed);
            (MapcPlace *[]){board.at, board.next, board.goal}[i % 3][i / 3] =
                mapc_place(pack, MAPC_LOCATION, test_random(&seed, count + 2));
        }
        cr_assert(mapc_save(board.state, test_path("save"), NULL));
        Campaign *campaign = open_campaign(pack, (CampaignStart){.load = test_path("save")});
        view->army = mapc_entity_at(campaign->board.state, ARMIES, 0);
        view->picked = campaign->board.at[0];
        cr_assert(map_view_draw(view, campaign, frame, mapc_default_pace(), 0.5F));
        run(campaign, 200);
        uint64_t hash = mapc_state_hash(campaign->board.state);
        board_repair(&campaign->board);
        cr_expect_eq(mapc_state_hash(campaign->board.state), hash);
    }
    map_view_destroy(view);
    mapc_tiles_destroy(tiles);
    free(shallows);
}

Test(rules, a_map_of_one_color_plays) {
    uint32_t pixels[16] = {0};
    test_write_png("map.png", pixels, 4, 4);
    test_write_text("map.json", "{\"format\": 1, \"layers\": [{\"image\": \"map.png\", "
                                "\"legend\": \"legend.csv\"}]}");
    const char *kinds[] = {"land", "sea", "impassable"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        test_write_text("legend.csv",
                        string_format(test_arena(), "color,kind\n#000000,%s\n", kinds[i]));
        build_map("map.json", "out");
        Outcome played = test_play(0, "out/map.pack", "--ticks=200");
        expect_contains(played.out, "tick 200,");
    }
}
