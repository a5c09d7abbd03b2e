// What differs between runs or machines in plain Lua, and what could keep state outside the tables.
#include "scripts.h"

#include <locale.h>
#include <math.h>
#include <unistd.h>

SUITE(steady);

Test(steady, keys_come_in_order) {
    cr_expect_str_eq(
        printed_by(
            "local a, b = map.place('location', 1), map.place('location', 2) "
            "local t = {'x', 'y', b = 1, B = 1, ab = 1, ['\\u{e9}'] = 1, [-1] = 1, [1.5] = 1, "
            "[true] = 1, [false] = 1, [b] = 1, [a] = 1} "
            "local function show() local by_pairs, by_next = {}, {} "
            "local function name(key) return key == a and 'a' or key == b and 'b' or "
            "tostring(key) end "
            "for key in pairs(t) do by_pairs[#by_pairs + 1] = name(key) end "
            "for key in next, t do by_next[#by_next + 1] = name(key) end "
            "assert(table.concat(by_pairs) == table.concat(by_next) and not next({})) "
            "print(table.concat(by_pairs, ' '), #t, table.concat(t)) end "
            "show() game.system(show)"),
        "false true a b -1 1 1.5 2 B ab b \xc3\xa9 2 xy;false true a b -1 1 1.5 2 B ab b \xc3\xa9 "
        "2 xy;");
    cr_expect_str_eq(
        printed_by("local t = {a = 1, b = 2, c = 3} "
                   "for key, value in pairs(t) do t.b, t.c = nil, 4 print(key, value) end"),
        "a 1;c 4;");
    expect_contains(failure_of("for _ in pairs{[{}] = 1} do end"), "have no order");
    expect_contains(failure_of("next{[print] = 1}"), "have no order");
}

Test(steady, a_sort_keeps_ties_in_order) {
    play_ticks(
        start_script(IN_A_TICK(
            "local list = {} for i = 1, math.random(0, 300) do "
            "list[i] = {rank = math.random(5), was = i} end "
            "local count = #list table.sort(list, function(a, b) return a.rank < b.rank end) "
            "assert(#list == count) for i = 2, count do local a, b = list[i - 1], list[i] "
            "assert(a.rank < b.rank or a.rank == b.rank and a.was < b.was) end")),
        100);
    cr_expect_str_eq(printed_by("local t = {3, 1.5, 2} table.sort(t) print(table.unpack(t))"),
                     "1.5 2 3;");
    expect_contains(failure_of("table.sort{1, 'a'}"), "attempt to compare");
}

// In plain Lua this gives other numbers in each run, since the strings' hashes decide when the
// table is laid out anew.
Test(steady, a_length_follows_from_the_contents_alone) {
    play_ticks(
        start_script(IN_A_TICK(
            "local t = {} for i = 1, 300 do t['k' .. math.random(9)] = math.random(2) == 1 or nil "
            "t[math.random(12)] = math.random(3) > 1 and i or nil "
            "local copy = {} for n = 12, 1, -1 do copy[n] = t[n] end "
            "assert(#t == #copy and select('#', table.unpack(t)) == #t) "
            "assert(t[#t + 1] == nil and (#t == 0 or t[#t])) "
            "table.insert(copy, 0) assert(copy[#t + 1] == 0) end")),
        10);
    cr_expect_str_eq(
        printed_by(
            "local t = {'#', {1}} -- #^\n--[==[ #]]^ ]==] "
            "print(#t + 1, -#t, #t[2] .. '', #'\\'#', #[=[#]]]=], 1-#\"\\\\\", t[#t-1], not#t)"),
        "3 -2 1 2 3 0 # false;");
    expect_contains(failure_of("\nprint(#nothing)"),
                    "test.lua:2: attempt to get length of a nil value");
}

Test(steady, no_address_is_shown) {
    cr_expect_str_eq(
        printed_by("print({}, print, tostring({}), ('%s %5s %%p'):format(print, {}), 0/0, "
                   "-(0/0), ('%f'):format(0/0), units, 'the ' .. world)"),
        "table function table function table %p nan nan nan units the globals;");
    expect_contains(failure_of("string.format('%10p', {})"), "%p gives other text");
    expect_contains(failure_of("string.format('%a', 1)"), "%a gives other text");
}

Test(steady, a_power_is_refused_only_as_an_operator) {
    expect_contains(failure_of("-- ^\nlocal a = '^' --[[\n^]]\nlocal b = 2 ^ 3"),
                    "test.lua:4: ^ gives other results on other machines; write math.pow(a, b)");
    cr_expect_str_eq(printed_by("-- 2 ^ 3\nprint('^', [[^]], ('a^'):match('^[^^]'))"), "^ ^ a;");
}

static double power_of_three(double x) {
    return pow(3, x);
}

static double to_the_1_7(double x) {
    return pow(x, 1.7);
}

static double angle_from_the_left(double y) {
    return atan2(y, -2);
}

Test(steady, math_agrees_with_c_to_12_digits) {
    const struct {
        const char *call;
        double (*truth)(double);
        double least, most;
    } cases[] = {
        {"sin(x)", sin, -1000, 1000},
        {"cos(x)", cos, -10, 10},
        {"tan(x)", tan, -1.5, 1.5},
        {"asin(x)", asin, -1, 1},
        {"acos(x)", acos, -1, 1},
        {"atan(x)", atan, -50, 50},
        {"atan(x, -2)", angle_from_the_left, -9, 9},
        {"exp(x)", exp, -700, 700},
        {"log(x)", log, 0.001, 3},
        {"log(x, 10)", log10, 1, 1e300},
        {"pow(3, x)", power_of_three, -90, 90},
        {"pow(x, 1.7)", to_the_1_7, 0, 1e9},
    };
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Text text = {.arena = test_arena()};
        text_addf(&text,
                  "local function check(x, y) assert(math.abs(math.%s - y) <= "
                  "1e-12 * math.abs(y), x) end ",
                  cases[i].call);
        for (uint32_t nth = 0; nth < 500; nth++) {
            double part = nth < 2 ? nth : test_random(&seed, 1 << 30) / 0x1p30;
            double x = cases[i].least + part * (cases[i].most - cases[i].least);
            text_addf(&text, "check(%a, %a) ", x, cases[i].truth(x));
        }
        start_script(text.bytes);
    }
    cr_expect_str_eq(
        printed_by("print(math.pow(2, 10), math.pow(-2, -3), math.pow(0, 0), math.log(8, 2), "
                   "math.log(1000, 10), math.log(0), math.log(-1), math.exp(1e3), "
                   "math.exp(-1e3), math.sin(1/0), math.atan(0, 0), math.exp(0/0))"),
        "1024.0 -0.125 1.0 3.0 3.0 -inf nan inf 0.0 nan 0.0 nan;");
}

Test(steady, dice_are_even_and_follow_the_seed) {
    const char *text = IN_A_TICK("local sides = {0, 0, 0, 0, 0, 0} for _ = 1, 6000 do "
                                 "local side = math.random(6) sides[side] = sides[side] + 1 end "
                                 "for _, n in ipairs(sides) do assert(n > 850 and n < 1150) end "
                                 "local x = math.random() assert(x >= 0 and x < 1) "
                                 "assert(math.random(-3, -3) == -3) "
                                 "print(math.random(math.mininteger, math.maxinteger))");
    Scripted *game = start_script(text);
    play_ticks(game, 2);
    for (int64_t seed = 1; seed <= 2; seed++) {
        cr_assert(mapc_script_start(game->script, seed, NULL));
        play_ticks(game, 1);
    }
    long long rolls[4];
    char *at = game->printed.bytes;
    for (size_t i = 0; i < COUNT_OF(rolls); i++, at++) {
        rolls[i] = strtoll(at, &at, 10);
    }
    cr_expect(rolls[0] != rolls[1] && rolls[0] == rolls[2] && rolls[0] != rolls[3]);
    expect_contains(failure_of("math.random()"), "math.random needs a game");
}

Test(steady, the_programs_locale_does_not_count) {
    if (access("/usr/share/i18n/locales/de_DE", R_OK) != 0) {
        cr_skip_test("the package locales is not installed");
    }
    test_program(0, "localedef", "-i", "de_DE", "-f", "ISO-8859-1", test_path("de_DE"));
    setenv("LOCPATH", test_path(""), 1);
    cr_assert(setlocale(LC_ALL, "de_DE"));
    cr_expect_str_eq(
        printed_by("print(1.5, 'B' < 'a', ('\\xe4'):upper() == '\\xe4', tonumber('1,5'))"),
        "1.5 true true nil;");
    cr_expect_str_eq(localeconv()->decimal_point, ",");
    setlocale(LC_ALL, "C");
}

Test(steady, nothing_outside_the_tables_can_change) {
    const char *cases[][3] = {
        {"", "count = 1", "2: the global \"count\" is constant"},
        {"count = 1", "count = 2", "2: the global \"count\" is constant"},
        {"local t = {}", "t.x = 1", "2: \"x\" cannot be set: this table is constant"},
        {"local t = {a = {{1}}}", "t.a[1][1] = 2", "2: \"1\" cannot be set"},
        {"local t = {}", "table.insert(t, 1)", "2: \"1\" cannot be set"},
        {"local t = {2, 1}", "table.sort(t)", "2: \"1\" cannot be set"},
        {"local key = {} local t = {[key] = 1}", "key.x = t", "2: \"x\" cannot be set"},
        {"", "string.x = 1", "2: \"x\" cannot be set"},
        {"string.t = {} string = nil", "('').t.x = 1", "2: \"x\" cannot be set"},
        {"local n = 0", "n = n + 1", "2: the variable \"n\" is constant"},
        {"local n = 1", "n = 1.0", "2: the variable \"n\""},
        {"local n = 0.0", "n = -n", "2: the variable \"n\""},
        {"local n", "n = {}", "2: the variable \"n\""},
        {"local t = {} do local n = 0 function t.f() n = 1 end end", "t.f()",
         "1: the variable \"n\""},
        {"local n = 0", "n = n + 1 assert(n == 2, 'once')", "2: once"},
        {"local n = 0 local function f() return n + 1 end", "\n\nn = f()\nf()", "4: the variable"},
        {"local n = 0 game.start(function()\n\nn = 1 end)", "", "3: the variable"},
        {"", "_ENV = {}", "2: the variable \"_ENV\""},
        {"local f = pairs{1, 2}", "f()", "1: the script keeps an iterator"},
        {"local f = ('ab'):gmatch('.')", "f()", "1: the script keeps an iterator"},
        {"local f = map.all('area')", "f()", "1: the script keeps an iterator"},
        {"", "game.system(print)", "2: a declaration is for the top level"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *message = failure_of(string_format(
            test_arena(), "%s\n" IN_A_TICK("world.n = 5; %s"), cases[i][0], cases[i][1]));
        expect_contains(message, cases[i][2]);
    }
    cr_expect_str_eq(printed_by("local nan, t = 0/0, {} t.t = t " IN_A_TICK(
                         "local n, own = 0, {} local function f() n = n + 1 end f() own.n = n "
                         "print(own.n, nan, t.t.t == t)")),
                     "1 nan true;");
}
