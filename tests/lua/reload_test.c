#include "scripts.h"

SUITE(reload);

static bool replace(Scripted *game, const char *text) {
    return mapc_script_replace(game->script, bytes_of(text), &game->fault);
}

#define FILLED                                                                            \
    "game.start(function() units:spawn() units:spawn() units:spawn{size = 7} "            \
    "units:get(2):despawn() map.at(0, 0).people = 9 end) "                                \
    "game.command('add', {'integer'}, function(n) world.n = world.n + n end) " IN_A_TICK( \
        "world.n = world.n + 1")

Test(reload, keeps_the_state_and_the_pending_commands) {
    Scripted *game = start_script(FILLED);
    play_ticks(game, 3);
    cr_assert(mapc_script_send(game->script, "add 10", NULL));
    cr_assert(replace(game, "game.name('test', 2) game.pool('first', 1, {}) "
                            "local units = game.pool('units', 3, {size = 'byte', new = 'text'}) "
                            "local world = game.globals{a = 'byte', n = 'integer'} "
                            "game.locations{people = 'int32'} game.start(error) "
                            "game.command('other', {}, error) "
                            "game.command('add', {'integer'}, function(n) world.n = world.n + 2 * "
                            "n end) " IN_A_TICK(
                                "print(game.tick(), world.n, units:count(), units:get(3).size, "
                                "map.at(0, 0).people, units:spawn())")),
              "%s", game->fault.message);
    play_ticks(game, 1);
    cr_expect_str_eq(game->printed.bytes, "4 23 2 7 9 units 2;");
}

Test(reload, a_faulty_text_leaves_the_game_as_it_was) {
    const char *cases[][2] = {
        {PRELUDE "\n\nif", "test.lua:3: "},
        {PRELUDE "\n\nwhile true do end", "test.lua:3: the script takes over"},
        {PRELUDE "\n\n" IN_A_TICK("world.n = 0 world.m = 1"), "test.lua:3: globals has no \"m\""},
        {"\ngame.name('tset')", "test.lua:2: the running game is \"test\" of version 1"},
        {"\ngame.name('test', 0)", "test.lua:2: the running game is"},
        {"game.name('test')", "test.lua:1: the pool \"units\" was declared here, and has entities"},
        {"game.name('test')\ngame.pool('units', 2, {})",
         "test.lua:2: the pool \"units\" has had an entity of number 3"},
        {"game.name('test') game.pool('units', 3, {})",
         "test.lua:1: the column \"n\" was declared here, and holds values"},
        {"game.name('test') game.pool('units', 3, {})\ngame.globals{n = 'int32'}",
         "test.lua:2: \"n\" is of the type \"integer\""},
    };
    Scripted *game = start_script(FILLED);
    Scripted *untouched = start_script(FILLED);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        play_ticks(game, 1);
        play_ticks(untouched, 1);
        cr_expect_not(replace(game, cases[i][0]));
        expect_contains(game->fault.message, cases[i][1]);
        cr_expect_eq(mapc_script_hash(game->script), mapc_script_hash(untouched->script));
        cr_expect_eq(hash_now(game), hash_now(untouched));
    }
}

Test(reload, a_pool_keeps_the_slots_of_entities_that_are_gone) {
    Scripted *game =
        start_script("game.start(function() units:spawn() units:spawn():despawn() end)");
    cr_expect_not(replace(game, "game.name('test') game.pool('units', 1, {})"));
    cr_expect(replace(game, "game.name('test') game.pool('units', 2, {})"));
}

Test(reload, a_stuck_game_takes_a_text_that_still_fails) {
    Scripted *game = start_script(IN_A_TICK("error('stuck')"));
    cr_assert_not(mapc_script_tick(game->script, NULL));
    cr_assert(replace(game, PRELUDE IN_A_TICK("print('here') error('stuck')")));
    cr_assert_not(mapc_script_tick(game->script, NULL));
    cr_expect_str_eq(game->printed.bytes, "here;");
}

Test(reload, a_file_is_taken_once_it_has_stopped_changing) {
    const char *path = test_write_text("game.lua", PRELUDE);
    MapcScript *script = mapc_script_open(path, open_pack(EDITED_PACK), small_limits(), NULL);
    cr_assert(mapc_script_start(script, 0, NULL));
    const struct {
        const char *text; // NULL for no file
        MapcReload result;
    } looks[] = {
        {PRELUDE, MAPC_RELOAD_NONE},      {"", MAPC_RELOAD_NONE},
        {NULL, MAPC_RELOAD_NONE},         {PRELUDE "--", MAPC_RELOAD_NONE},
        {PRELUDE "--", MAPC_RELOAD_DONE}, {PRELUDE "--", MAPC_RELOAD_NONE},
        {PRELUDE "if", MAPC_RELOAD_NONE}, {PRELUDE "if", MAPC_RELOAD_REFUSED},
        {PRELUDE "if", MAPC_RELOAD_NONE}, {PRELUDE "--", MAPC_RELOAD_NONE},
        {PRELUDE "--", MAPC_RELOAD_DONE},
    };
    for (size_t i = 0; i < COUNT_OF(looks); i++) {
        remove(path);
        if (looks[i].text) {
            test_write_text("game.lua", looks[i].text);
        }
        cr_expect_eq(mapc_script_watch(script, NULL), looks[i].result, "look %zu", i);
    }
    mapc_script_close(script);
}

#define BUSY                                                                                     \
    "game.command('fail', {'byte'}, function(how) world.word = 'x' .. how end) "                 \
    "game.command('grow', {'text'}, function(text) world.n = world.n + #text end) "              \
    "game.event('born', function(unit, at) at.holder, unit.at = unit, at end) "                  \
    "local scratch " IN_A_TICK(                                                                  \
        "local at = map.place('location', math.random(map.count('location'))) "                  \
        "at.people = at.people + world.n local unit = units:spawn{size = math.random(255)} "     \
        "if unit then game.emit('born', unit, at) else units:get(math.random(4)):despawn() end " \
        "if world.word == 'x0' then error() elseif world.word == 'x1' then while true do end "   \
        "elseif world.word == 'x2' then scratch = 1 "                                            \
        "elseif world.word == 'x3' then game.emit('born') end")

static void fail_a_tick(Scripted *game, uint32_t how) {
    MapcSim *sim = mapc_script_sim(game->script);
    size_t waiting = mapc_sim_pending(sim).count;
    cr_assert(mapc_script_send(game->script, string_format(test_arena(), "fail %u", how), NULL));
    cr_assert_not(mapc_script_tick(game->script, NULL));
    mapc_sim_withdraw(sim, waiting);
}

static void save_and_load(Scripted *game) {
    const MapcState *state = mapc_sim_state(mapc_script_sim(game->script));
    MapcBytes bytes;
    cr_assert(mapc_save_bytes(state, &bytes, NULL));
    cr_assert(mapc_script_resume(game->script,
                                 mapc_load_bytes(bytes, "save", mapc_state_pack(state),
                                                 mapc_script_schema(game->script), NULL, NULL),
                                 NULL));
    free(bytes.data);
}

Test(reload, failures_reloads_and_saves_in_any_mix_change_no_game) {
    for (uint64_t round = 1, seed = 1; round <= 4; round++) {
        Scripted *calm = start_script(BUSY);
        Scripted *game = start_script(BUSY);
        for (int tick = 0; tick < 60; tick++) {
            if (test_random(&seed, 5) == 0) {
                save_and_load(game);
            }
            for (uint32_t left = test_random(&seed, 3); left; left--) {
                cr_assert(mapc_script_send(calm->script, "grow a b", NULL));
                cr_assert(mapc_script_send(game->script, "grow a b", NULL));
            }
            for (uint32_t mishap; (mishap = test_random(&seed, 10)) < 6;) {
                if (mishap < 4) {
                    fail_a_tick(game, mishap);
                } else {
                    cr_assert_eq(
                        replace(game, mishap == 4 ? PRELUDE BUSY " -- again" : PRELUDE "if"),
                        mishap == 4);
                }
            }
            play_ticks(calm, 1);
            play_ticks(game, 1);
            cr_assert_eq(hash_now(game), hash_now(calm), "round %d, tick %d", (int)round, tick);
        }
    }
}
