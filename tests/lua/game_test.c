// Scripts in mapc-play.
#include "play/session.h"
#include "scripts.h"

SUITE(game);

#define RULES "--rules", GAME_LUA

static void expect_one_hash(const char *pack) {
    const char *hash = hash_of(pack, RULES, "--ticks=600", "--threads=1", "--record=replay");
    cr_expect_str_eq(hash_of(pack, RULES, "--ticks=600", "--fps=240", "--stall=7", "--threads=5"),
                     hash);
    cr_expect_str_eq(hash_of(pack, RULES, "--replay=replay", "--fps=20"), hash);
    const char *part = hash_of(pack, RULES, "--ticks=321", "--save=save");
    cr_expect_str_eq(hash_of(pack, RULES, "--ticks=279", "--load=save"), hash);
    cr_expect_str_neq(hash_of(pack, RULES, "--ticks=321", "--seed=1"), part);
}

Test(game, has_one_hash_on_the_example) {
    expect_one_hash(example_pack());
}

#ifndef SANITIZED
Test(game, has_one_hash_on_the_world) {
    build_map(test_world("painted.json"), "world");
    expect_one_hash(test_path("world/map.pack"));
}
#endif

// game.lua, with more text after it, which sees its locals.
static const char *play_with(const char *pack, const char *more, const char *ticks) {
    test_write_text("more.lua", string_format(test_arena(), "%s%s",
                                              slice_copy(test_arena(), test_read(GAME_LUA)), more));
    return test_play(0, pack, "--rules=more.lua", ticks).err;
}

Test(game, armies_cross_straits_and_a_realm_wins) {
    const char *said =
        play_with(example_pack(),
                  "game.system(function() for army in armies:all() do "
                  "if army.next and select(2, map.step(army.at, army.next)) == 'strait' "
                  "and army.progress == 0 then print('across') end end end)",
                  "--ticks=3000");
    expect_contains(said, "across");
    expect_contains(play_with(EDITED_PACK, "", "--ticks=5000"), "and wins.");
}

Test(game, people_come_from_the_maps_data) {
    expect_contains(play_with(EDITED_PACK,
                              "game.system(function() for _, at in ipairs(land) do "
                              "if (at:data('people') or 0) > 0 and at.people == at:data('people') "
                              "and culture_of(at) ~= '' then print('from the map') end end end)",
                              "--ticks=1"),
                    "from the map");
}

Test(game, runs_on_a_map_of_one_location_or_of_no_land) {
    const uint32_t pixels[16] = {0};
    test_write_png("map.png", pixels, 4, 4);
    const char *kinds[] = {"land", "sea", "impassable"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        test_write_text("legend.csv",
                        string_format(test_arena(), "color,kind,area\n#000000,%s,All\n", kinds[i]));
        test_write_text(
            "map.json",
            "{\"format\": 1, \"min_pixels\": 1, \"locations\": {\"land\": 1}, \"layers\": "
            "[{\"image\": \"map.png\", \"legend\": \"legend.csv\"}]}");
        test_mapc(0, "build", "--out", kinds[i], "--ledger",
                  string_format(test_arena(), "%s.jsonl", kinds[i]));
        test_play(0, string_format(test_arena(), "%s/map.pack", kinds[i]), RULES, "--ticks=300");
    }
}

Test(game, a_save_plays_on_later_maps) {
    test_play(0, FROZEN("map.pack"), RULES, "--ticks=70", "--save=save");
    expect_contains(test_play(0, EDITED_PACK, RULES, "--load=save", "--ticks=2000").err,
                    "The map has changed");
}

Test(game, a_load_tells_of_the_values_that_it_drops) {
    test_write_text("old.lua", PRELUDE IN_A_TICK("world.word = 'kept'"));
    test_write_text("new.lua", "game.name('test')");
    cr_expect_str_eq(test_play(0, EDITED_PACK, "--rules=old.lua", "--ticks=1", "--save=save").err,
                     "");
    expect_contains(test_play(0, EDITED_PACK, "--rules=new.lua", "--ticks=1", "--load=save").err,
                    "such as \"word\"");
}

#define FORMAT_2(name) (TESTDATA "/formats/2/" name)

Test(game, the_frozen_replay_needs_its_script) {
    cr_expect_str_eq(hash_of(EDITED_PACK, "--rules", FORMAT_2("rules.lua"), "--replay",
                             FORMAT_2("rules.replay")),
                     "0dbcd6ec7fc8bfbf");
    test_write_text("other.lua",
                    string_format(test_arena(), "%s\n",
                                  slice_copy(test_arena(), test_read(FORMAT_2("rules.lua")))));
    expect_contains(
        test_play(2, EDITED_PACK, "--rules=other.lua", "--replay", FORMAT_2("rules.replay")).err,
        "this was recorded with other rules");
    expect_contains(test_play(2, EDITED_PACK, "--replay", FORMAT_2("rules.replay")).err,
                    "not \"mapc-play\"");
}

Test(game, a_script_that_fails_is_status_2_and_keeps_what_was_played) {
    const char *cases[] = {"\nif", PRELUDE "\ngame.start(function() io.open('x') end)",
                           PRELUDE "\n" IN_A_TICK("error('no')")};
    const char *hash = hash_of(EDITED_PACK, RULES, "--ticks=9", "--save=save");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        test_write_text("bad.lua", cases[i]);
        Outcome run = test_play(2, EDITED_PACK, "--rules=bad.lua", "--save=save");
        expect_contains(run.err, "mapc-play: bad.lua:2: ");
        cr_expect_str_eq(run.out, "");
    }
    cr_expect_str_eq(hash_of(EDITED_PACK, RULES, "--ticks=0", "--load=save"), hash);

    test_write_text("bad.lua", PRELUDE IN_A_TICK("world.n = world.n + 1 assert(world.n < 8)"));
    Outcome run = test_play(2, EDITED_PACK, "--rules=bad.lua", "--save=save", "--record=replay");
    expect_contains(run.out, "tick 7,");
    cr_expect_str_eq(hash_of(EDITED_PACK, "--rules=bad.lua", "--load=save", "--ticks=0"),
                     last_line(run.out));
    cr_expect_str_eq(hash_of(EDITED_PACK, "--rules=bad.lua", "--replay=replay"),
                     last_line(run.out));
    expect_contains(test_play(2, EDITED_PACK, "--rules=none.lua").err, "none.lua: cannot read it");
    expect_contains(test_play(2, EDITED_PACK, RULES, "--scenario=x").err, "only one of --rules");
}

static const char *notes_of(const Session *session) {
    long size = ftell(session->app.notes);
    char *text = NEW(test_arena(), char, (size_t)size + 1);
    rewind(session->app.notes);
    cr_assert_eq(fread(text, 1, (size_t)size, session->app.notes), (size_t)size);
    fseek(session->app.notes, 0, SEEK_END);
    return text;
}

static void wait_for_note(Session *session, const char *note) {
    for (int tries = 0; !strstr(notes_of(session), note); tries++) {
        cr_assert_lt(tries, 1000, "\"%s\" never came:\n%s", note, notes_of(session));
        mapc_real_clock().sleep(NULL, MAPC_SECOND / 50);
        frames(session, 1);
    }
}

// Home is red, and an army of it stands in the middle of the window.
#define SHOWN                                                                                    \
    "game.name('shown') game.locations{owner = 'realms'} "                                       \
    "local realms = game.pool('realms', 2, {color = 'int32', name = 'text'}) "                   \
    "local armies = game.pool('armies', 2, {at = 'location', realm = 'realms'}) "                \
    "game.start(function() local red = realms:spawn{color = 0xff0000} "                          \
    "for at in map.all('location') do if at:ancestor('area').key == 'home' then at.owner = red " \
    "end end armies:spawn() armies:spawn{at = map.at(400, 250), realm = red} end) "              \
    "game.command('name', {'text'}, function(name) assert(name ~= 'no', 'bad name') "            \
    "realms:get(1).name = name print('named ' .. name) end) "

static void enter_line(Session *session, const int32_t *characters) {
    type(session, "\r");
    for (; *characters; characters++) {
        send_input(session, MAPC_INPUT_KEY_DOWN, *characters < 128 ? *characters : 'x', 0, 0);
        if (*characters != '\b') {
            send_input(session, MAPC_INPUT_TEXT, *characters, 0, 0);
        }
    }
    type(session, "\r");
}

Test(game, clicks_and_typed_lines_become_commands_that_replay) {
    const char *pack = plain_pack();
    const char *rules = test_write_text(
        "rules.lua", SHOWN "game.command('take', {'armies', 'location'}, function(army, at) "
                           "at.owner = army.realm print(army) end) game.input(function(i) "
                           "if i.button == 'right' and i.shift then game.send('take', i.selected, "
                           "i.pointed) end end)");
    Session *session = start_session(
        (Settings){.pack = pack, .start.rules = rules, .record = test_path("replay")});
    click(session, MAPC_BUTTON_RIGHT, 400, 80);
    cr_expect(is_red(pixel(session, 330, 270)) && !is_red(pixel(session, 400, 80)));
    send_input(session, MAPC_INPUT_KEY_DOWN, MAPC_KEYBOARD_SHIFT, 0, 0);
    click(session, MAPC_BUTTON_RIGHT, 400, 80);
    cr_expect(is_red(pixel(session, 400, 80)));
    enter_line(session,
               (int32_t[]){'n', 'a', 'm', 'e', ' ', 0x130, 0x20ac, 0x1d52a, 0x11f, '\b', 0});
    cr_expect_str_eq(notes_of(session), "armies 2\nnamed İ€𝔪\n");
    uint64_t hash = finish(session).hash;
    cr_expect_eq(strtoull(hash_of(pack, "--rules", rules, "--replay=replay"), NULL, 16), hash);
}

Test(game, saving_the_script_changes_a_running_game) {
    const char *rules = test_write_text("rules.lua", SHOWN);
    Session *session = start_session((Settings){.pack = plain_pack(), .start.rules = rules});
    frames(session, 1);
    uint32_t red = red_pixels(session);
    test_write_text("rules.lua", SHOWN "\nif");
    wait_for_note(session, "rules.lua:2: ");

    test_write_text("rules.lua",
                    SHOWN "game.system(function() if realms:get(1).name == 'x' then\n\n"
                          "realms:get(1).color = 0xff error('stuck') end end)");
    wait_for_note(session, "Reloaded");
    enter_line(session, (int32_t[]){'n', 'a', 'm', 'e', ' ', 'x', 0});
    wait_for_note(session, "rules.lua:3: stuck");
    size_t said = strlen(notes_of(session));
    frames(session, 2);
    cr_expect(strlen(notes_of(session)) == said && red_pixels(session) > red * 9 / 10);

    // The command has waited for the fix.
    test_write_text("rules.lua", SHOWN IN_A_TICK("if realms:get(1).name == 'x' then "
                                                 "realms:get(1).color = 0xff print('blue') end"));
    wait_for_note(session, "blue");
    cr_expect_eq(red_pixels(session), 0);
    finish(session);
}

Test(game, a_player_can_go_on_without_a_command_that_fails) {
    const char *rules = test_write_text("rules.lua", SHOWN);
    Session *session = start_session((Settings){.pack = plain_pack(), .start.rules = rules});
    enter_line(session, (int32_t[]){'n', 'a', 'm', 'e', ' ', 'n', 'o', 0});
    expect_contains(notes_of(session), "bad name");
    type(session, " \033s\033l");
    enter_line(session, (int32_t[]){'n', 'a', 'm', 'e', ' ', 'y', 0});
    expect_contains(notes_of(session), "named y");
    finish(session);
}

Test(game, a_last_order_that_fails_is_a_failure) {
    const char *rules = test_write_text("rules.lua", SHOWN);
    Session *session = start_session((Settings){.pack = plain_pack(), .start.rules = rules});
    type(session, " ");
    enter_line(session, (int32_t[]){'n', 'a', 'm', 'e', ' ', 'n', 'o', 0});
    mapc_scheduler_destroy(session->scheduler);
    expect_contains(session->fault.message, "bad name");
    session->scheduler = NULL;
    session->fault = (MapcFault){0};
    finish(session);
}

Test(game, columns_of_the_boards_names_may_be_of_any_type) {
    const char *types[] = {"boolean", "byte",     "int32",  "integer",
                           "text",    "location", "realms", "armies"};
    const char *values[] = {"true",         "255",          "-7",    "math.maxinteger",
                            "'\\xf8\\xbf'", "map.at(0, 0)", "realm", "army"};
    const char *pack = plain_pack();
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        const char *text = string_format(
            test_arena(),
            "game.name('odd') local t = '%s' game.locations{owner = t} "
            "local realms = game.pool('realms', 300, {name = t, color = t}) "
            "local armies = game.pool('armies', 2000, {at = 'location', realm = t, men = t, next = "
            "t, goal = t, progress = t}) "
            "game.start(function() for i = 1, 1100 do local realm = realms:spawn() or "
            "realms:get(300) "
            "local army = armies:spawn{at = map.at(400, 250)} local value = %s "
            "for _, name in ipairs{'realm', 'men', 'next', 'goal', 'progress'} do army[name] = "
            "value end "
            "realm.name, realm.color, army.at.owner = value, value, value end end) " IN_A_TICK(
                "local army = armies:get(math.random(1100)) army:despawn() armies:spawn{at = "
                "map.at(9, 9)}"),
            types[i], values[i]);
        Session *session = start_session(
            (Settings){.pack = pack, .start.rules = test_write_text("odd.lua", text)});
        click(session, MAPC_BUTTON_LEFT, 400, 250);
        frames(session, 1);
        cr_expect_gt(finish(session).tick, 0);
    }
}
