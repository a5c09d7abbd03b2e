// Shares of ground, and amounts divided by them: on ledgers written by hand, then on real edits.
#include "edits/map_fixture.h"
#include "ledger_packs.h"

SUITE(shares);

typedef struct {
    const char *key;
    int64_t amount;
} Saved;

// Such as "deal 10, dover 5, left 0".
static const char *divide_level(Slice now, Slice then, MapcLevel level, const Saved *saved) {
    const MapcPack *pack = pack_of(now);
    Strings keys = {0};
    VEC(int64_t) before = {0};
    for (; saved->key; saved++) {
        PUSH(test_arena(), keys, saved->key);
        PUSH(test_arena(), before, saved->amount);
    }
    MapcDivider *divider =
        mapc_divider_create(pack, level, revision_of(then), keys.items, keys.count, NULL);
    cr_assert(divider);
    int64_t *after = NEW(test_arena(), int64_t, mapc_count(pack, level));
    mapc_divide(divider, before.items, after); // one use must not show in the next
    int64_t leftover = mapc_divide(divider, before.items, after);
    mapc_divider_destroy(divider);
    Text text = {.arena = test_arena()};
    for (uint32_t i = 0; i < mapc_count(pack, level); i++) {
        text_addf(&text, "%s %lld, ", mapc_key(pack, mapc_place(pack, level, i)),
                  (long long)after[i]);
    }
    text_addf(&text, "left %lld", (long long)leftover);
    return text.bytes;
}

#define divide(now, then, ...) divide_level(now, then, MAPC_LOCATION, (Saved[]){__VA_ARGS__, {0}})

Test(shares, the_pack_lists_them_by_key) {
    const MapcPack *pack = pack_of(ledger_with_shares());
    cr_expect_eq(mapc_share_count(pack, MAPC_LOCATION, "rye", MAPC_SHARES_FROM), 2);
    MapcShare share = mapc_share(pack, MAPC_LOCATION, "rye", MAPC_SHARES_FROM, 1);
    cr_expect(string_equal(share.key, "deal") && share.pixels == 10 && share.whole == 50);
    share = mapc_share(pack, MAPC_LOCATION, "deal", MAPC_SHARES_TO, 0);
    cr_expect(string_equal(share.key, "dover") && share.pixels == 30 && share.whole == 0);
    cr_expect_str_empty(mapc_share(pack, MAPC_LOCATION, "deal", MAPC_SHARES_TO, 2).key);
    cr_expect_eq(mapc_share_count(pack, MAPC_LOCATION, "rye", MAPC_SHARES_TO), 0);
    cr_expect_eq(mapc_share_count(pack, MAPC_AREA, "rye", MAPC_SHARES_FROM), 0);
    cr_expect_eq(mapc_share_count(pack, MAPC_LOCATION, "rye", (MapcShareSide)2), 0);
}

Test(shares, query_tells_them) {
    test_write("map.pack", pack_bytes_of(ledger_with_shares()));
    expect_contains(test_mapc(0, "query", "map.pack", "--key", "deal").out,
                    "shares        dover 30 px, rye 10 px\n");
    expect_contains(test_mapc(0, "query", "map.pack", "--key", "rye", "--json").out,
                    "\"shares\": {\"dover\": 30, \"deal\": 10}");
}

Test(shares, a_pack_without_any_has_no_section_for_them_and_goes_by_heirs) {
    Slice base = ledger_fixture_first();
    Slice text =
        ledger_fixture_add(base, LOCATION("rye", 3, "#000003") RETIRE("location", "deal", "'rye'"));
    text = ledger_fixture_add(text,
                              RETIRE("location", "rye", "'dover'") LOCATION("lydd", 4, "#000004"));
    Copy copy = copy_of(test_write("map.pack", pack_bytes_of(text)));
    cr_expect(!entry_of(copy, "share_at") && !entry_of(copy, "retired") && !entry_of(copy, "next"));
    cr_expect_eq(mapc_share_count(pack_of(text), MAPC_LOCATION, "deal", MAPC_SHARES_TO), 0);
    cr_expect_str_eq(divide(text, base, {"dover", 7}, {"deal", 5}), "dover 12, lydd 0, left 0");
}

Test(shares, splits_of_splits_and_keys_that_came_and_went) {
    Slice base = ledger_fixture_first();
    Slice split = ledger_fixture_add(base, SPLIT("rye", 3, "['dover',40,100]")
                                               SPLIT("lydd", 4, "['dover',10,100],['deal',5,50]"));
    Slice text = ledger_fixture_add(split, SPLIT("hythe", 5, "['rye',10,40]"));
    text = ledger_fixture_add(text, DIVIDE("rye", "'deal'", "['deal',20],['dover',10]"));
    cr_expect_str_eq(divide(split, base, {"dover", 1000}, {"deal", 100}),
                     "deal 90, dover 500, lydd 110, rye 400, left 0");
    cr_expect_str_eq(divide(text, base, {"dover", 1000}, {"deal", 100}),
                     "deal 290, dover 600, hythe 100, lydd 110, left 0");
    cr_expect_str_eq(divide(text, split, {"dover", 1000}, {"rye", -40}),
                     "deal -20, dover 990, hythe -10, lydd 0, left 0");
    cr_expect_str_eq(divide(text, text, {"dover", 1000}),
                     "deal 0, dover 1000, hythe 0, lydd 0, left 0");
}

Test(shares, a_donor_that_retires_gives_once_and_gives_all) {
    Slice base = ledger_fixture_first();
    // Half of Deal is flooded. Dover gives to Rye from what it had before it got some of Deal.
    Slice text = ledger_fixture_add(base, SPLIT("rye", 3, "['dover',50,100],['deal',30,100]")
                                              DIVIDE("deal", "'rye'", "['rye',30],['dover',20]"));
    cr_expect_str_eq(divide(text, base, {"dover", 10}, {"deal", 1000}),
                     "dover 405, rye 605, left 0");
}

Test(shares, without_shares_the_first_heir_takes_it_in_time_to_pass_it_on) {
    Slice base = ledger_fixture_first();
    Slice text = ledger_fixture_add(base, RETIRE("location", "deal", "'dover'"));
    text = ledger_fixture_add(text, SPLIT("rye", 3, "['dover',25,100]"));
    cr_expect_str_eq(divide(text, base, {"dover", 60}, {"deal", 40}), "dover 75, rye 25, left 0");
    text = ledger_fixture_add(text, RETIRE("location", "rye", "null"));
    cr_expect_str_eq(divide(text, base, {"dover", 60}, {"deal", 40}, {"paris", 2}, {"deal", 4}),
                     "dover 78, left 28");
}

Test(shares, small_negative_and_huge_amounts_keep_their_total) {
    Slice base = ledger_fixture_first();
    Slice text =
        ledger_fixture_add(base, SPLIT("rye", 3, "['deal',3,10]") SPLIT("lydd", 4, "['deal',3,10]")
                                     DIVIDE("deal", "'dover'", "['dover',4],['lydd',3],['rye',3]"));
    cr_expect_str_eq(divide(text, base, {"deal", 1}), "dover 1, lydd 0, rye 0, left 0");
    cr_expect_str_eq(divide(text, base, {"deal", -1}), "dover -1, lydd 0, rye 0, left 0");
    cr_expect_str_eq(
        divide(text, base, {"deal", INT64_MIN}),
        "dover -3689348814741910323, lydd -2767011611056432743, rye -2767011611056432742, left 0");

    // What two have together may pass the range for a while.
    Slice joined = ledger_fixture_add(base, DIVIDE("deal", "'dover'", "['dover',4000000000]"));
    text = ledger_fixture_add(joined, SPLIT("rye", 3, "['dover',2000000000,4000000000]"));
    cr_expect_str_eq(divide(text, base, {"deal", INT64_MAX}, {"dover", INT64_MAX}),
                     "dover 9223372036854775807, rye 9223372036854775807, left 0");
    cr_expect_str_eq(divide(joined, base, {"deal", INT64_MAX}, {"dover", 5}),
                     "dover 9223372036854775807, left 5");
    cr_expect_str_eq(divide(joined, base, {"deal", INT64_MIN}, {"dover", -5}),
                     "dover -9223372036854775808, left -5");
}

Test(shares, other_levels_divide_alike_and_a_dormant_key_keeps_its_rest) {
    Slice base = ledger_fixture_add(ledger_fixture_first(), GROUP("area", "wessex", 2, "britain"));
    Slice text = ledger_fixture_add(base, BORN("area", "sussex", 3, ",'parent':'britain'",
                                               ",'from':[['wessex',30,40],['england',10,100]]")
                                              SET("area", "wessex", "'dormant':true"));
    const Saved saved[] = {{"england", 50}, {"wessex", 8}, {0}};
    cr_expect_str_eq(divide_level(text, base, MAPC_AREA, saved), "england 45, sussex 11, left 2");
    cr_expect_str_eq(divide_level(text, base, MAPC_LEVEL_COUNT, saved), "left 58");
    MapcError error;
    cr_expect_null(
        mapc_divider_create(pack_of(base), MAPC_AREA, revision_of(text), NULL, 0, &error));
    cr_expect_eq(error.status, MAPC_ERROR_REVISION);
}

// Branches are played by depth, so a revision that changes nothing puts one after the other.
static Slice branch(Slice base, bool is_later, const char *events) {
    return ledger_fixture_add(
        is_later ? ledger_fixture_add(base, "'quota':'land','count':5,'scale':7\n") : base, events);
}

Test(shares, two_branches_split_one_location_as_if_one_had) {
    Slice base = ledger_fixture_first();
    for (int later = 0; later < 2; later++) {
        Slice ours = branch(base, later, SPLIT("rye", 3, "['dover',30,100]"));
        Slice theirs = branch(base, !later, SPLIT("lydd", 4, "['dover',35,100]"));
        Slice text = ledger_fixture_add(ledger_fixture_merge(ours, theirs, ""),
                                        SPLIT("hythe", 5, "['dover',7,35]"));
        const char *expected = "deal 0, dover 280, hythe 70, lydd 350, rye 300, left 0";
        cr_expect_str_eq(divide(text, base, {"dover", 1000}), expected);
        cr_expect_str_eq(divide(text, ours, {"dover", 700}, {"rye", 300}), expected);
        cr_expect_str_eq(divide(text, theirs, {"dover", 650}, {"lydd", 350}), expected);
    }
}

Test(shares, a_key_that_both_branches_issued_takes_once) {
    Slice base = ledger_fixture_first();
    Slice ours = branch(base, false, SPLIT("rye", 3, "['dover',30,100]"));
    Slice theirs = branch(base, true, SPLIT("rye", 3, "['dover',30,100]"));
    Slice text = ledger_fixture_merge(ours, theirs, "");
    const char *expected = "deal 0, dover 70, rye 30, left 0";
    cr_expect_str_eq(divide(text, base, {"dover", 100}), expected);
    cr_expect_str_eq(divide(text, ours, {"dover", 70}, {"rye", 30}), expected);
    cr_expect_str_eq(divide(text, theirs, {"dover", 70}, {"rye", 30}), expected);
}

Test(shares, one_branch_splits_what_the_other_retires_or_enlarges) {
    Slice base = ledger_fixture_first();
    for (int later = 0; later < 2; later++) {
        Slice ours = branch(base, later, DIVIDE("deal", "'dover'", "['dover',100]"));
        Slice theirs = branch(
            base, !later, SPLIT("rye", 3, "['deal',30,100]") SPLIT("lydd", 4, "['dover',10,100]"));
        Slice text = ledger_fixture_merge(ours, theirs, SET("location", "dover", "'size':160"));
        cr_expect_str_eq(
            divide(text, theirs, {"dover", 90}, {"deal", 70}, {"lydd", 10}, {"rye", 30}),
            "dover 160, lydd 10, rye 30, left 0");
        cr_expect_str_eq(divide(text, base, {"dover", 1000}, {"deal", 1000}),
                         "dover 1600, lydd 100, rye 300, left 0");
        cr_expect_str_eq(divide(text, ours, {"dover", 2000}),
                         "dover 1600, lydd 100, rye 300, left 0");
    }
}

Test(shares, ground_given_to_a_key_that_the_other_branch_retired_is_passed_on) {
    Slice base = ledger_fixture_add(ledger_fixture_first(),
                                    LOCATION("rye", 3, "#000003") LOCATION("lydd", 4, "#000004"));
    for (int later = 0; later < 2; later++) {
        Slice ours = branch(base, later, DIVIDE("deal", "'rye'", "['rye',10]"));
        Slice theirs = branch(base, !later, DIVIDE("rye", "'dover'", "['dover',6],['lydd',4]"));
        Slice text = ledger_fixture_merge(ours, theirs, "");
        cr_expect_str_eq(divide(text, base, {"deal", 100}, {"rye", 10}),
                         "dover 66, lydd 44, left 0");
        cr_expect_str_eq(divide(text, theirs, {"deal", 100}), "dover 60, lydd 40, left 0");
    }
}

Test(shares, ground_that_two_branches_gave_away_is_not_overdrawn) {
    Slice base = ledger_fixture_first();
    Slice text = ledger_fixture_merge(branch(base, false, SPLIT("rye", 3, "['dover',60,100]")),
                                      branch(base, true, SPLIT("lydd", 4, "['dover',60,100]")), "");
    cr_expect_str_eq(divide(text, base, {"dover", 100}),
                     "deal 0, dover 16, lydd 24, rye 60, left 0");
}

// One revision by the rule itself, in floating point and by record. Returns what is lost.
static double follow_revision(const Ledger *ledger, Level level, uint32_t revision, double *held) {
    const double *before =
        arena_copy(test_arena(), held, ledger_record_count(ledger), sizeof *held);
    double lost = 0;
    FOR_RECORDS (record, ledger) {
        if (record->level != level) {
            continue;
        }
        FOR_EACH (share, record->facts.from) {
            const Record *donor = record_find(ledger, level, share->key);
            if (record->born == revision && donor->retired != revision) {
                double part = before[donor->index] * (double)share->pixels / (double)share->whole;
                held[donor->index] -= part;
                held[record->index] += part;
            }
        }
        if (record->retired != revision) {
            continue;
        }
        double ground = 0;
        FOR_EACH (share, record->facts.to) {
            ground += (double)share->pixels;
        }
        FOR_EACH (share, record->facts.to) {
            held[ledger_find(ledger, level, share->key)] +=
                before[record->index] * (double)share->pixels / ground;
        }
        if (!record->facts.to.count) {
            *(record->heir == NONE ? &lost : &held[record->heir]) += before[record->index];
        }
        held[record->index] = 0;
    }
    return lost;
}

// Returns how many new places got something.
static uint32_t expect_divided(const Ledger *ledger, const MapcPack *old, const MapcPack *now,
                               Level level, uint64_t *seed) {
    MapcLevel asked = (MapcLevel)level;
    uint32_t count = mapc_count(old, asked);
    const char **keys = NEW(test_arena(), const char *, count);
    int64_t *saved = NEW(test_arena(), int64_t, count);
    double *expected = NEW(test_arena(), double, ledger_record_count(ledger));
    int64_t total = 0;
    for (uint32_t i = 0; i < count; i++) {
        keys[i] = mapc_key(old, mapc_place(old, asked, i));
        total += saved[i] = (int64_t)test_random(seed, 2000000) - 500000;
        expected[ledger_find(ledger, level, keys[i])] = (double)saved[i];
    }
    double lost = 0;
    for (uint32_t i = mapc_info(old).revision_number; i < mapc_info(now).revision_number; i++) {
        lost += follow_revision(ledger, level, i, expected);
    }
    FOR_RECORDS (record, ledger) {
        lost += record_is_live(record) ? 0 : expected[record->index];
    }
    MapcDivider *divider =
        mapc_divider_create(now, asked, mapc_info(old).revision, keys, count, NULL);
    int64_t *amounts = NEW(test_arena(), int64_t, mapc_count(now, asked));
    int64_t leftover = mapc_divide(divider, saved, amounts);
    mapc_divider_destroy(divider);
    uint32_t endowed = 0;
    double worst = MAX((double)leftover - lost, lost - (double)leftover);
    for (uint32_t i = 0; i < mapc_count(now, asked); i++) {
        const char *key = mapc_key(now, mapc_place(now, asked, i));
        double error = (double)amounts[i] - expected[ledger_find(ledger, level, key)];
        worst = MAX(worst, MAX(error, -error));
        total -= amounts[i];
        endowed += amounts[i] && !mapc_find(old, asked, key).handle;
    }
    cr_assert_lt(worst, 10, "a %s is off by %f", LEVEL_NAMES[level], worst);
    cr_assert_eq(total, leftover);
    return endowed;
}

static void edit_at_random(MapFixture *fixture, uint64_t *seed) {
    int32_t x = 10 + (int32_t)test_random(seed, 80);
    int32_t y = 10 + (int32_t)test_random(seed, 50);
    Box box = {x, y, x + 36, y + 30};
    uint32_t edit = test_random(seed, 6);
    if (edit <= EAST) {
        map_fixture_paint(fixture, edit, box);
    } else if (edit == EAST + 1) {
        const char *name = string_format(test_arena(), "March %u", fixture->rows.count);
        map_fixture_paint(fixture, map_fixture_add(fixture, (Row){KIND_LAND, name, .region = name}),
                          box);
    } else {
        map_fixture_set(fixture, "\"locations\": {\"land\": %u, \"sea\": %u}",
                        40 + test_random(seed, 100), 10 + test_random(seed, 20));
    }
}

Test(shares, a_save_from_each_of_many_edits_is_divided_by_the_rule_on_every_level) {
    enum { EDITS = 24 };
    MapFixture *fixture = map_fixture_of_two_areas();
    const MapcPack *packs[EDITS + 1] = {open_file(test_path("build/map.pack"))};
    uint64_t seed = 12;
    uint32_t endowed[LEVEL_COUNT] = {0};
    for (uint32_t i = 1; i <= EDITS; i++) {
        edit_at_random(fixture, &seed);
        const Ledger *ledger = map_fixture_build_once(fixture)->ledger;
        packs[i] = open_file(test_path("build/map.pack"));
        for (uint32_t saved = i % 3; saved <= i; saved += 3) {
            for (Level level = 0; level < LEVEL_COUNT; level++) {
                endowed[level] += expect_divided(ledger, packs[saved], packs[i], level, &seed);
            }
        }
    }
    cr_expect(endowed[LEVEL_LOCATION] > 500 && endowed[LEVEL_PROVINCE] > 100 &&
              endowed[LEVEL_AREA] > 10 && endowed[LEVEL_REGION] > 10);
}

static const MapcPack *build_count(MapFixture *fixture, uint32_t land) {
    map_fixture_set(fixture, "\"locations\": {\"land\": %u, \"sea\": 20}", land);
    map_fixture_save(fixture);
    test_mapc(0, "build", "--max-retired", "1000");
    return open_file(test_path("build/map.pack"));
}

// The save has 100 to a pixel. Returns how far the amounts are from that now, in percent of all.
static int64_t unevenness(const MapcPack *old, const MapcPack *now) {
    uint32_t count = mapc_count(old, MAPC_LOCATION);
    const char **keys = NEW(test_arena(), const char *, count);
    int64_t *saved = NEW(test_arena(), int64_t, count);
    for (uint32_t i = 0; i < count; i++) {
        keys[i] = mapc_key(old, mapc_place(old, MAPC_LOCATION, i));
        saved[i] = 100 * (int64_t)mapc_pixels(old, mapc_place(old, MAPC_LOCATION, i));
    }
    MapcDivider *divider =
        mapc_divider_create(now, MAPC_LOCATION, mapc_info(old).revision, keys, count, NULL);
    int64_t *amounts = NEW(test_arena(), int64_t, mapc_count(now, MAPC_LOCATION));
    cr_expect_eq(mapc_divide(divider, saved, amounts), 0);
    mapc_divider_destroy(divider);
    int64_t misplaced = 0;
    int64_t land = 0;
    for (uint32_t i = 0; i < mapc_count(now, MAPC_LOCATION); i++) {
        MapcPlace place = mapc_place(now, MAPC_LOCATION, i);
        int64_t even = 100 * (int64_t)mapc_pixels(now, place);
        cr_expect_gt(amounts[i], 0, "%s", mapc_key(now, place));
        misplaced += MAX(amounts[i] - even, 0);
        land += mapc_kind(now, place) == MAPC_LAND ? even : 0;
    }
    return 100 * misplaced / MAX(land, 1);
}

Test(shares, an_even_spread_stays_even_through_a_real_merge) {
    static const uint32_t COUNTS[][2] = {{100, 80}, {100, 110}, {100, 60}, {60, 70}};
    MapFixture *fixture = map_fixture_of_two_areas();
    Slice first = test_read(test_write("base", test_read(test_path("keys.jsonl"))));
    for (size_t i = 0; i < COUNT_OF(COUNTS); i++) {
        const char *const names[] = {"base", "ours", "theirs"};
        const MapcPack *packs[COUNT_OF(names)];
        for (size_t side = 0; side < COUNT_OF(names); side++) {
            test_write("keys.jsonl", first);
            test_program(0, "rm", "-r", "build");
            packs[side] = build_count(fixture, side ? COUNTS[i][side - 1] : 80);
            test_write(names[side], test_read(test_path("keys.jsonl")));
        }
        test_mapc(0, "merge", "base", "ours", "theirs", "--out", "keys.jsonl");
        const MapcPack *merged = build_count(fixture, COUNTS[i][0]);
        for (size_t side = 0; side < COUNT_OF(names); side++) {
            int64_t percent = unevenness(packs[side], merged);
            cr_expect_leq(percent, 5, "%d%% from %s of case %zu", (int)percent, names[side], i);
        }
    }
}
