// What a script cannot reach, and its limits.
#include "scripts.h"

SUITE(sandbox);

Test(sandbox, the_globals_are_those_that_the_manual_lists) {
    cr_expect_str_eq(
        printed_by("for _, library in ipairs{_G, string, table, math, utf8} do local names = {} "
                   "for name in pairs(library) do names[#names + 1] = name end "
                   "print(table.concat(names, ' ')) end print(('').dump)"),
        "_G _VERSION assert error game ipairs map math next pairs print select string table "
        "tonumber tostring type utf8;"
        "byte char find format gmatch gsub len lower match rep reverse sub upper;"
        "concat insert move pack remove sort unpack;"
        "abs acos asin atan ceil cos deg exp floor fmod huge log max maxinteger min mininteger "
        "modf pi pow rad random sin sqrt tan tointeger type ult;"
        "char charpattern codepoint codes len offset;nil;");
}

Test(sandbox, only_utf8_source_loads) {
    const MapcPack *pack = open_pack(EDITED_PACK);
    const struct {
        Slice text;
        const char *message;
    } cases[] = {
        {{"\x1bLuaT\0\x19\x93\r\n\x1a\n", 12}, "x:1: this is not UTF-8 text"},
        {{"\x1bLuaT", 5}, "x:1: this is not UTF-8 text"},
        {{"\xff\xfeg\0a\0", 6}, "x:1: this is not UTF-8 text"},
        {{"g\0a\0", 4}, "x:1: this is not UTF-8 text"},
        {slice_of("game.name('a')\r\n\r\nprint('Orl\xe9')"), "x:3: this is not UTF-8 text"},
        {{NULL, 0}, "x:1: the script does not name its game"},
        {{NEW(test_arena(), char, 5 << 20), 5 << 20}, "x: a script has at most 4 MiB"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        MapcFault fault;
        MapcBytes bytes = {(uint8_t *)cases[i].text.bytes, cases[i].text.size};
        cr_expect_null(mapc_script_open_bytes(bytes, "x", pack, small_limits(), &fault));
        expect_contains(fault.message, cases[i].message);
    }
}

Test(sandbox, line_ends_and_a_byte_order_mark_leave_the_hash) {
    const char *texts[] = {"game.name('a')\nprint([[\n]])\n",
                           "\xef\xbb\xbfgame.name('a')\r\nprint([[\r\n]])\r\n",
                           "game.name('a')\nprint([[\n]]) \n"};
    uint64_t hashes[COUNT_OF(texts)];
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        MapcScript *script = mapc_script_open_bytes(bytes_of(texts[i]), "x", open_pack(EDITED_PACK),
                                                    small_limits(), NULL);
        cr_assert(script);
        hashes[i] = mapc_script_hash(script);
        mapc_script_close(script);
    }
    cr_expect(hashes[0] == hashes[1] && hashes[0] != hashes[2]);
}

#define LONG_STRINGS "local t, s = {}, ('0'):rep(1e5) for i = 1, 5e4 do t[i] = s end "

// Each would run for hours, or take all memory.
Test(sandbox, every_runaway_is_stopped_at_its_line) {
    const char *cases[][2] = {
        {"while true do end", "steps"},
        {"::again:: goto again", "steps"},
        {"local function f() return f() end f()", "steps"},
        {"local function f() return 1 + f() end f()", " over"},
        {"local function f() ('x'):gsub('x', f) end f()", "stack overflow"},
        {"local t = {} for i = 1, 1e12 do t[i] = ('x'):rep(1000) .. i end", " over "},
        {"local s = 'x' while true do s = s .. s end", "a string would be over 1 MiB"},
        {"local s = ('x'):rep(1e5) for i = 1, 1e4 do local _ = s .. i end", "steps"},
        {"string.rep('', 1 << 62)", "steps"},
        {"table.move({}, 1, 1 << 62, 2)", "steps"},
        {"table.move({}, math.mininteger + 1, -1, 0)", "steps"},
        {"local t = {} for i = 50, 0, -1 do t[1 << i] = 1 end table.insert(t, 1, 1)", "steps"},
        {"local t = {} for i = 50, 0, -1 do t[1 << i] = 1 end table.remove(t, 1)", "steps"},
        {"local t = {} for i = 50, 0, -1 do t[1 << i] = 1 end table.sort(t)", "steps"},
        {"local t = {} for i = 62, 0, -1 do t[1 << i] = 1 end print(#t)", "this table is no list"},
        {"string.find(('a'):rep(1e4), '.-.-.-.-.-b')", "steps"},
        {"string.match(('a'):rep(40), ('a?'):rep(40) .. ('a'):rep(40))", "steps"},
        {"string.gsub(('a'):rep(1e5), '[]a]*b', '')", "steps"},
        {"string.gsub(('a'):rep(1e5), '(b?)', ('%1'):rep(1e5))", "steps"},
        {"string.gmatch(('('):rep(1e5), '%b()')()", "steps"},
        {"string.find(('a'):rep(1e5), ('a'):rep(5e4) .. 'b', 1, true)", "steps"},
        {"string.find('', ('a*'):rep(1e4))", "the pattern has over 200"},
        {LONG_STRINGS "string.char(table.unpack(t))", "steps"},
        {LONG_STRINGS "utf8.char(table.unpack(t))", "steps"},
        {LONG_STRINGS "math.max(table.unpack(t))", "steps"},
        {LONG_STRINGS "string.format(('%d'):rep(#t), table.unpack(t))", "steps"},
        {"for i = 1, 1e4 do print(i) end", "steps"},
        {"local a = map.place('location', 1) for i = 1, 1e9 do map.path(a, a) end", "steps"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *forms[] = {"\n\n%s", "\n\ngame.start(function() %s end)",
                               "\n\n" IN_A_TICK("%s")};
        for (size_t form = 0; form < COUNT_OF(forms); form++) {
            const char *before = strstr(forms[form], "%s");
            const char *message =
                failure_of(string_format(test_arena(), "%.*s%s%s", (int)(before - forms[form]),
                                         forms[form], cases[i][0], before + 2));
            cr_expect(strstr(message, "test.lua:3: ") == message && strstr(message, cases[i][1]),
                      "%s gives %s", cases[i][0], message);
        }
    }
}

Test(sandbox, events_cannot_run_away) {
    expect_contains(
        failure_of("game.event('e', function() game.emit('e') end) " IN_A_TICK("game.emit('e')")),
        "test.lua:1: the script takes over 1000000 steps in one tick");
}

Test(sandbox, memory_counts_the_declared_tables_and_no_garbage) {
    expect_contains(failure_of("\ngame.pool('big', 1 << 20, {name = 'text'})"),
                    "test.lua:2: the script needs over 8192 KiB");
    MapcScriptOptions options = small_limits();
    options.steps *= 100;
    Scripted *game = try_script(
        "\n" IN_A_TICK(
            "local t = {} for i = 1, world.n do t[i] = {} end") "game.command('n', {'integer'}, "
                                                                "function(n) world.n = n end)",
        options);
    cr_assert(mapc_script_send(game->script, "n 1000000", NULL));
    cr_assert_not(mapc_script_tick(game->script, &game->fault));
    expect_contains(game->fault.message, "test.lua:2: the script needs over 8192 KiB");
    mapc_sim_withdraw(mapc_script_sim(game->script), 0);
    cr_assert(mapc_script_send(game->script, "n 50000", NULL));
    play_ticks(game, 10);
}

Test(sandbox, garbage_fails_no_tick) {
    MapcScriptOptions options = small_limits();
    options.steps *= 100;
    Scripted *game =
        try_script("local kept = {} for i = 1, 50 do kept[i] = ('x'):rep(1e5) end " IN_A_TICK(
                       "for i = 1, 1000 do local _ = {kept} end local _ = ('x'):rep(5e5)"),
                   options);
    play_ticks(game, 200);
}

Test(sandbox, waiting_commands_have_a_limit) {
    Scripted *game =
        start_script("game.command('c', {'text'}, function() end) local s = ('x'):rep(1e6) "
                     "game.input(function() game.send('c', s) end)");
    for (int round = 0; round < 2; round++) {
        int sent = 0;
        while (sent < 99 && mapc_script_input(game->script, (MapcInput){MAPC_INPUT_TEXT, 'a', 0, 0},
                                              (MapcScriptFocus){0}, &game->fault)) {
            sent++;
        }
        cr_expect_eq(sent, 16);
        expect_contains(game->fault.message, "over 16 MiB of commands wait");
        play_ticks(game, 1);
    }
}

Test(sandbox, time_stops_what_steps_do_not) {
    const char *cases[] = {
        IN_A_TICK("while a <= b do end"),
        IN_A_TICK("local t = {} for i = 1, 1e6 do t[i] = a end while true do table.sort(t) end"),
        "game.event('e', function() game.emit('e', a <= b) end) " IN_A_TICK("game.emit('e')")};
    MapcScriptOptions options = mapc_script_defaults();
    options.steps = UINT64_MAX;
    options.time = MAPC_SECOND / 4;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Scripted *game = try_script(
            string_format(test_arena(), "local a, b = ('\\0'):rep(1e4), ('\\0'):rep(1e4) %s",
                          cases[i]),
            options);
        cr_assert(game->fault.kind || !mapc_script_tick(game->script, &game->fault));
        expect_contains(game->fault.message, "the script runs for over 250 ms");
    }
}

Test(sandbox, each_tick_has_its_own_steps) {
    play_ticks(start_script(IN_A_TICK("for i = 1, 900000 do end")), 5);
}

Test(sandbox, usual_patterns_work_on_long_texts) {
    cr_expect_str_eq(
        printed_by("local n, text = 0, ('paris,12\\n'):rep(2000) "
                   "for line in text:gmatch('[^\\n]+') do n = n + line:match('^%w+,(%d+)$') end "
                   "print(n, #text:gsub('%s+', ''), text:find('12', 10, true))"),
        "24000 16000 16 17;");
}

Test(sandbox, printed_text_cannot_steer_a_terminal) {
    cr_expect_str_eq(printed_by("print('a\\27[2J\\nb', 1.5, nil)"), "a?[2J?b 1.5 nil;");
}
