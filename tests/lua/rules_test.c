// Tables, commands, events and the map, as a script sees them.
#include "scripts.h"

SUITE(rules);

Test(rules, cells_hold_what_they_are_given) {
    cr_expect_str_eq(
        printed_by(IN_A_TICK(
            "local at = map.place('location', 2) local unit = units:spawn{at = at, size = 255} "
            "print(unit, unit.at == at, unit.size, unit.fit, at.holder, at.people, world.word) "
            "at.holder, at.people, unit.fit, world.n = unit, -2.0, true, math.mininteger "
            "world.word = ('\\u{15f}'):rep(30) "
            "print(at.holder, at.people, unit.fit, world.n, #world.word) "
            "unit:despawn() local again = units:spawn() "
            "print(at.holder, unit.alive, again.number, again == unit, again.size, again.at) "
            "for _ = 1, 3 do units:spawn() end units:get(2):despawn() "
            "for each in units:all() do print(each.number) end "
            "print(units:count(), units:spawn(), units:spawn(), units:get(0), units:get(5))")),
        "units 1 true 255 false nil 0 ;units 1 -2 true -9223372036854775808 46;"
        "nil false 1 false 0 nil;1;3;4;3 units 2 nil nil nil;");
}

Test(rules, a_slip_names_its_line_and_the_way_out) {
    const char *cases[][2] = {
        {"if then", "unexpected symbol near 'then'"},
        {"error('mine', 0)", "mine"},
        {"error({})", "an error was raised with no text"},
        {"assert(false)", "assertion failed"},
        {"io.open('x')", "(global 'io')"},
        {"game.name('again')", "the game has a name already"},
        {"game.globals{x = 'float'}", "there is no type \"float\""},
        {"game.globals{x = 'locations'}", "there is no type \"locations\""},
        {"game.globals{x = 1}", "a type is a string"},
        {"game.globals{'integer'}", "a name is a string"},
        {"game.globals{n = 'byte'}", "the column \"n\" is declared twice"},
        {"game.globals{x = 'integer share'}", "\"x\" cannot be \"integer share\""},
        {"game.locations{x = 'text add'}", "\"x\" cannot be \"text add\""},
        {"game.locations{x = 'byte sum'}", "\"x\" cannot be \"byte sum\""},
        {"game.pool('units', 1, {})", "\"units\" is a table or a type already"},
        {"game.pool('text', 1, {})", "\"text\" is a table or a type already"},
        {"game.pool('p', 1, {alive = 'byte'})", "every entity has \"alive\" already"},
        {"game.pool('p', 0, {})", "a pool holds 1 to 1048576 entities, not 0"},
        {"for i = 1, 62 do game.pool('p' .. i, 1, {}) end", "at most 62 pools"},
        {"for i = 1, 1024 do game.globals{['c' .. i] = 'byte'} end", "at most 1024 columns"},
        {"for i = 1, 257 do game.system(print) end", "at most 256 systems"},
        {"for i = 1, 257 do game.command('c' .. i, {}, print) end", "at most 256 commands"},
        {"game.command('c', {}, print) game.command('c', {}, print)", "line 2 has the command"},
        {"game.command('c', {x = 'byte'}, print)", "a list of types"},
        {"game.command('c', {'byte...', 'byte'}, print)", "only the last"},
        {"game.command('c', {'armies'}, print)", "there is no type \"armies\""},
        {"game.command('a b', {}, print)", "a name is a string"},
        {"game.start(print) game.start(print)", "one such function already"},
        {"print(world.n)", "reading a column needs a game"},
        {"units:spawn()", "using a pool needs a game"},
        {"game.event('e', print) game.start(function() game.emit('e') end)", "needs a tick"},
        {IN_A_TICK("game.emit('e')"), "nothing handles the event \"e\""},
        {IN_A_TICK("game.send('e')"), "game.send is for game.input"},
        {IN_A_TICK("world.m = 1"), "globals has no \"m\"; check its spelling"},
        {IN_A_TICK("world.n = 1 / 2"),
         "\"n\" takes a whole number, such as // and math.floor() give, not 0.5"},
        {IN_A_TICK("world.n = '1'"), "not \"1\""},
        {IN_A_TICK("world.word = 'a\\0b'"), "a string without zero bytes"},
        {IN_A_TICK("units:spawn{size = 256}"), "\"size\" takes 0 to 255"},
        {IN_A_TICK("units:spawn{fit = 1}"), "\"fit\" takes true or false, not 1"},
        {IN_A_TICK("units:spawn{at = map.find('area', 'west')}"), "a location, not area wessex"},
        {IN_A_TICK("units.spawn{}"), "call it with a colon"},
        {IN_A_TICK("units:spawn().number = 2"), "\"number\" cannot be set"},
        {IN_A_TICK("local u = units:spawn() u:despawn() print(u.size)"),
         "units 1 has been despawned"},
        {IN_A_TICK("map.at(0, 0).people = 1 << 31"), "\"people\" takes 32 bits"},
        {IN_A_TICK("map.at(0, 0).holder = units"), "\"holder\" takes one of the units"},
        {IN_A_TICK("map.find('area', 'west').people = 1"), "only locations have columns"},
        {"map.find('county', 'x')", "\"county\" is not a level; use location,"},
        {"map.at(0, 0):data('peple')", "the map has no data \"peple\" for each location"},
        {"local a = map.at(0, 0) map.path(a, a, {see = true})",
         "the option \"see\" cannot be true"},
        {"local a = map.at(0, 0) map.path(a, a.parent)", "location expected"},
        {"local a = map.at(0, 0) local b = a:neighbors()() map.path(b, a, {sea = true, "
         "cost = function() return 0.5 end})",
         "a step's cost is a whole number"},
        {"local a = map.at(0, 0) local b = a:neighbors()() map.path(b, a, {sea = true, "
         "cost = function() map.path(a, b) end})",
         "cannot ask for a path"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *message = failure_of(string_format(test_arena(), "\n%s\n", cases[i][0]));
        cr_expect(strstr(message, "test.lua:2: ") == message && strstr(message, cases[i][1]),
                  "%s gives %s", cases[i][0], message);
    }
}

Test(rules, a_tick_goes_by_commands_systems_and_their_events) {
    Scripted *game = start_script(
        "game.event('e', function(word, list) print(word, list) "
        "if list then game.emit('e', list[1]) end end) "
        "game.event('e', function(...) print(select('#', ...)) end) "
        "game.command('c', {}, function() game.emit('e', 'c', nil) print('command') "
        "end) " IN_A_TICK("game.emit('e', 'a', {'later'}) game.emit('e', 'b') print('first')")
            IN_A_TICK("print('second', game.tick())"));
    cr_assert(mapc_script_send(game->script, "c", NULL));
    play_ticks(game, 1);
    cr_expect_str_eq(game->printed.bytes,
                     "command;c nil;2;first;a table;2;b nil;1;later nil;1;second 1;");
}

#define COMMANDS                                                                        \
    "game.start(function() units:spawn() end) "                                         \
    "game.command('all', {'boolean', 'byte', 'int32', 'integer', 'location', 'units', " \
    "'text'}, print) game.command('list', {'text', 'byte...'}, print) "                 \
    "game.command('kill', {'units'}, function(unit) unit:despawn() print('killed') end) "

Test(rules, commands_are_typed_as_words) {
    Scripted *game = start_script(COMMANDS);
    const MapcPack *pack = open_pack(EDITED_PACK);
    const char *key = mapc_key(pack, mapc_place(pack, MAPC_LOCATION, 3));
    const char *lines[] = {
        string_format(test_arena(), " all true 255 -7  9000000000 %s 1 New  Rome", key), "list a",
        "list b 1 2 3", "kill 1", "kill 1"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        cr_expect(mapc_script_send(game->script, lines[i], &game->fault), "%s",
                  game->fault.message);
    }
    const char *refused[][2] = {
        {"", "there is no command \"\"; there are: all, list, kill"},
        {"kill", "\"kill\" takes units"},
        {"kill 1 2", "\"kill\" takes units"},
        {"kill 2", "number 2 of the units is not there"},
        {"kill me", "takes one of the units, not \"me\""},
        {"list", "\"list\" takes text, byte..."},
        {"list a 256", "takes 0 to 255"},
        {"all yes 1 1 1 nowhere", "no location has the key \"nowhere\""},
    };
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        cr_expect_not(mapc_script_send(game->script, refused[i][0], &game->fault));
        expect_contains(game->fault.message, refused[i][1]);
    }
    play_ticks(game, 1);
    cr_expect_str_eq(game->printed.bytes,
                     string_format(test_arena(),
                                   "true 255 -7 9000000000 %s units 1 New  Rome;a;b 1 2 3;killed;",
                                   key));
}

Test(rules, a_handler_gets_only_what_it_declared_whatever_a_peer_sends) {
    Scripted *game = start_script(
        "game.start(function() units:spawn() end) "
        "game.command('c', {'byte', 'int32', 'location', 'units', 'text'}, function(a, b, at, u, "
        "t, more) "
        "assert(a >= 0 and a < 256 and math.abs(b) <= 1 << 31 and at.level == 'location' and "
        "u.alive "
        "and type(t) == 'string' and not more) world.n = world.n + 1 end)" IN_A_TICK(
            "if game.tick() == 2000 then print(world.n > 100 and world.n < 1000) end"));
    MapcSim *sim = mapc_script_sim(game->script);
    const MapcPack *pack = open_pack(EDITED_PACK);
    cr_assert(mapc_script_send(game->script,
                               string_format(test_arena(), "c 1 2 %s 1 abc",
                                             mapc_key(pack, mapc_place(pack, MAPC_LOCATION, 0))),
                               NULL));
    MapcPayload sound = mapc_sim_payload_of(sim, mapc_sim_pending(sim).items);
    uint8_t model[64] = {0};
    memcpy(model, sound.bytes, sound.size);
    uint64_t seed = 1;
    for (int round = 0; round < 2000; round++) {
        uint8_t bytes[sizeof model];
        memcpy(bytes, model, sizeof model);
        bytes[test_random(&seed, (uint32_t)sound.size)] =
            (uint8_t)test_random(&seed, round % 2 ? 8 : 256);
        size_t size = round % 5 ? sound.size : test_random(&seed, sizeof model);
        mapc_sim_submit_payload(sim, (MapcCommand){0}, (MapcPayload){bytes, size}, NULL);
        play_ticks(game, 1);
    }
    cr_expect_str_eq(game->printed.bytes, "true;");
}

Test(rules, input_becomes_commands_and_changes_nothing_itself) {
    Scripted *game = start_script(
        COMMANDS
        "game.input(function(i) print(i.key or i.button or i.text, i.shift, i.ctrl, i.alt, "
        "i.pointed and i.pointed.index, i.picked, i.selected) "
        "if i.key == 'f12' or i.key == 'x' then game.send('kill', i.selected) end\n"
        "if i.key == 'x' then world.n = 1 end end)");
    MapcScriptFocus focus = {.modifiers = MAPC_MODIFIER_CTRL,
                             .pointed = mapc_place(open_pack(EDITED_PACK), MAPC_LOCATION, 1),
                             .selected = {0, 1},
                             .pool = 2};
    const MapcInput inputs[] = {{MAPC_INPUT_KEY_DOWN, MAPC_KEYBOARD_F12, 0, 0},
                                {MAPC_INPUT_KEY_UP, 'a', 0, 0},
                                {MAPC_INPUT_KEY_DOWN, 9999, 0, 0},
                                {MAPC_INPUT_TEXT, 0x11f, 0, 0},
                                {MAPC_INPUT_BUTTON_DOWN, MAPC_BUTTON_RIGHT, 0, 0}};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        cr_expect(mapc_script_input(game->script, inputs[i], focus, NULL));
    }
    cr_expect_str_eq(game->printed.bytes, "f12 false true false 2 nil units 1;"
                                          "ğ false true false 2 nil units 1;"
                                          "right false true false 2 nil units 1;");
    cr_expect_not(mapc_script_input(game->script, (MapcInput){MAPC_INPUT_KEY_DOWN, 'x', 0, 0},
                                    focus, &game->fault));
    expect_contains(game->fault.message, "test.lua:2: setting a column is for the rules");
    cr_expect_eq(mapc_sim_pending(mapc_script_sim(game->script)).count, 1);
}

Test(rules, a_location_is_described) {
    Scripted *game = start_script("\ngame.describe(function(at) local facts = {} "
                                  "for i = 1, 20 do facts[i] = {'n', i} end "
                                  "return ({facts, {'x'}})[at.index] end)");
    const MapcPack *pack = open_pack(EDITED_PACK);
    MapcFacts facts;
    cr_assert(mapc_script_describe(game->script, mapc_place(pack, MAPC_LOCATION, 0), &facts, NULL));
    cr_expect_eq(facts.count, MAPC_MAX_FACTS);
    cr_expect_str_eq(facts.values[MAPC_MAX_FACTS - 1].text, "12");
    cr_expect_not(mapc_script_describe(game->script, mapc_place(pack, MAPC_LOCATION, 1), &facts,
                                       &game->fault));
    expect_contains(game->fault.message, "test.lua:2: game.describe must give a list of pairs");
    cr_expect(mapc_script_describe(game->script, mapc_place(pack, MAPC_LOCATION, 2), &facts, NULL));
    cr_expect_eq(facts.count, 0);
}

static const char *key_or_nil(const MapcPack *pack, MapcPlace place) {
    return place.handle ? mapc_key(pack, place) : "nil";
}

static void add_truth(Text *truth, const MapcPack *pack, MapcPlace place) {
    const char *name = mapc_name(pack, place);
    text_addf(truth, "%s %s %u %s %s %d %d %u %s %s;", mapc_key(pack, place), *name ? name : "nil",
              mapc_id(pack, place), mapc_kind_name(mapc_kind(pack, place)),
              key_or_nil(pack, mapc_parent(pack, place)), mapc_center(pack, place).x,
              mapc_center(pack, place).y, mapc_pixels(pack, place),
              mapc_is_coastal(pack, place) ? "true" : "false",
              key_or_nil(pack, mapc_port(pack, place).sea));
    for (uint32_t i = 0; i < mapc_neighbor_count(pack, place); i++) {
        MapcNeighbor step = mapc_neighbor(pack, place, i);
        text_addf(truth, "%s %s %u;", mapc_key(pack, step.place), mapc_link_name(step.link),
                  step.distance);
    }
    for (uint32_t i = 0; i < mapc_strait_count(pack, place); i++) {
        MapcStrait step = mapc_strait(pack, place, i);
        text_addf(truth, "%s %s %u;", mapc_key(pack, step.place),
                  mapc_link_name(mapc_strait_link(pack, place, i)), step.distance);
    }
    for (uint32_t i = 0; i < mapc_child_count(pack, place); i++) {
        text_addf(truth, "%s;", mapc_key(pack, mapc_child(pack, place, i)));
    }
}

Test(rules, places_are_the_loaders) {
    const MapcPack *pack = open_pack(EDITED_PACK);
    for (MapcLevel level = MAPC_LOCATION; level < MAPC_LEVEL_COUNT; level++) {
        Text truth = {.arena = test_arena()};
        Text text = {.arena = test_arena()};
        text_addf(
            &text,
            "local level = '%s' for p in map.all(level) do "
            "assert(map.place(level, p.index) == p and map.find(p.level, p.key) == p) "
            "assert(map.at(p.x, p.y):ancestor(level)) "
            "print(p.key, p.name, p.id, p.kind, p.parent, p.x, p.y, p.pixels, p.coastal, p.port) "
            "for a, b, c in p:neighbors() do print(a, b, c) end "
            "for a, b, c in p:straits() do print(a, b, c) end "
            "for child in p:children() do print(child) end end print(map.count(level)) ",
            mapc_level_name(level));
        for (uint32_t i = 0; i < mapc_count(pack, level); i++) {
            add_truth(&truth, pack, mapc_place(pack, level, i));
        }
        text_addf(&truth, "%u;", mapc_count(pack, level));
        for (uint32_t i = 0; i < mapc_former_count(pack, level); i++) {
            const char *key = mapc_former_key(pack, level, i);
            MapcResolved found = mapc_resolve(pack, level, key);
            text_addf(&text, "print(map.find(level, '%s')) ", key);
            text_addf(&truth, "%s %s;", key_or_nil(pack, found.place),
                      mapc_key_status_name(found.status));
        }
        cr_expect_str_eq(printed_by(text.bytes), truth.bytes);
    }
}

static uint32_t dear_seas(void *context, MapcPlace from, MapcNeighbor to) {
    (void)context;
    (void)from;
    return to.link == MAPC_LINK_BRIDGE ? MAPC_BLOCKED
                                       : to.distance * (to.link == MAPC_LINK_SEA ? 5 : 2);
}

Test(rules, paths_are_the_loaders) {
    const MapcPack *pack = open_pack(EDITED_PACK);
    const struct {
        const char *options;
        MapcTravel travel;
    } cases[] = {
        {"nil", {.kinds = MAPC_BY_LAND | MAPC_BY_STRAIT}},
        {"{straits = false}", {.kinds = MAPC_BY_LAND}},
        {"{land = false, sea = true, lake = true}", {.kinds = MAPC_BY_SEA | MAPC_BY_STRAIT}},
        {"{sea = true, least = 2, cost = function(_, _, link, distance) "
         "return link ~= 'bridge' and distance * (link == 'sea' and 5 or 2) end}",
         {MAPC_BY_LAND | 1U << MAPC_SEA | MAPC_BY_STRAIT, dear_seas, NULL, 2}},
    };
    MapcPathfinder *finder = mapc_pathfinder_create(pack, NULL);
    uint32_t count = mapc_count(pack, MAPC_LOCATION);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Text truth = {.arena = test_arena()};
        for (uint32_t pair = 0; pair < count * count; pair++) {
            MapcPath path =
                mapc_find_path(finder, mapc_place(pack, MAPC_LOCATION, pair / count),
                               mapc_place(pack, MAPC_LOCATION, pair % count), &cases[i].travel);
            text_addf(&truth, "%d", (int)path.cost);
            for (uint32_t nth = 0; nth < path.count; nth++) {
                text_addf(&truth, " %s", mapc_key(pack, path.places[nth]));
            }
            text_addf(&truth, ";");
        }
        cr_expect_str_eq(printed_by(string_format(
                             test_arena(),
                             "local options = %s " IN_A_TICK(
                                 "for a in map.all('location') do for b in map.all('location') do "
                                 "local way, cost = map.path(a, b, options) print(cost or 0, "
                                 "table.unpack(way or {})) end end"),
                             cases[i].options)),
                         truth.bytes);
    }
    mapc_pathfinder_destroy(finder);
}

Test(rules, data_comes_in_its_own_type) {
    cr_expect_str_eq(
        printed_by(
            "for name, kind in pairs(map.columns('location')) do local found "
            "for at in map.all('location') do if found == nil then found = at:data(name) end end "
            "print(name, kind, math.type(tonumber(found) or 0), type(found)) end"),
        "culture text integer string;people integer integer number;"
        "port boolean integer boolean;tax decimal float number;");
}

Test(rules, an_engine_that_calls_out_of_turn_is_told) {
    MapcFault fault;
    const MapcPack *pack = open_pack(EDITED_PACK);
    MapcScript *script = mapc_script_open_bytes(bytes_of(PRELUDE), "x", pack, small_limits(), NULL);
    cr_expect_not(mapc_script_tick(script, &fault));
    expect_contains(fault.message, "no game has begun");
    cr_expect_not(mapc_script_resume(script, mapc_state_create(pack, &GAME_SCHEMA, NULL), &fault));
    expect_contains(fault.message, "the state is not this script's");
    cr_assert(mapc_script_start(script, 0, NULL));
    cr_expect_not(mapc_sim_tick(mapc_script_sim(script), &fault));
    expect_contains(fault.message, "needs mapc_script_tick()");
    mapc_script_close(script);
}
