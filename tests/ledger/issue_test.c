#include "ledger/issue.h"
#include "ledger/ledger_fixture.h"

SUITE(issue);

static const Point HERE = {10, 20};

static Issuer *issuer_for(Slice text) {
    Issuer *issuer = NEW(test_arena(), Issuer, 1);
    *issuer = issuer_create(test_arena(), ledger_fixture_read(text));
    return issuer;
}

Test(issue, an_exact_key_is_given_once_on_each_level) {
    Issuer *issuer =
        issuer_for(ledger_fixture_add(ledger_fixture_first(), RETIRE("location", "deal", "null")));
    cr_expect_not(issue_exact_key(issuer, LEVEL_LOCATION, "dover"));
    cr_expect_not(issue_exact_key(issuer, LEVEL_LOCATION, "deal"));
    cr_expect(issue_exact_key(issuer, LEVEL_AREA, "deal"));
    cr_expect_not(issue_exact_key(issuer, LEVEL_AREA, "deal"));
    cr_expect(issue_id(issuer, LEVEL_LOCATION) == 3 && issue_id(issuer, LEVEL_CONTINENT) == 1);
}

Test(issue, a_key_is_its_stem_or_kind_and_a_suffix) {
    static const struct {
        const char *stem, *start;
        size_t suffix;
    } CASES[] = {
        {"kent", "kent_", 4},
        {"kent_", "kent_", 4},
        {NULL, "lake_", 6},
        {"", "lake_", 6},
        {"llanfairpwllgwyngyllgogerychwyrndrobwllllantysilio",
         "llanfairpwllgwyngyllgogerychwyrndrobwlll_", 4},
    };
    Issuer *issuer = issuer_for(ledger_fixture_empty());
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const char *key = issue_key(issuer, LEVEL_AREA, CASES[i].stem, KIND_LAKE, HERE);
        size_t start = strlen(CASES[i].start);
        cr_assert_eq(strncmp(key, CASES[i].start, start), 0, "%s", key);
        cr_expect_eq(strlen(key), start + CASES[i].suffix, "%s", key);
    }
}

Test(issue, keys_and_colors_never_repeat_even_at_one_pixel) {
    Issuer *issuer = issuer_for(ledger_fixture_first());
    Table keys = {.arena = test_arena()};
    Table colors = {.arena = test_arena()};
    uint32_t faults = 0;
    for (uint32_t i = 0; i < 30000; i++) {
        Point at = i < 200 ? HERE : (Point){(int32_t)i % 200, (int32_t)i / 200};
        const char *key = issue_key(issuer, LEVEL_LOCATION, "x", KIND_LAND, at);
        uint32_t color = issue_color(issuer, KIND_IMPASSABLE, at);
        faults += table_add(&keys, slice_of(key), i) != i || !key_is_valid(slice_of(key));
        faults += !strpbrk(key, "0123456789") || strpbrk(key, "aeiouy");
        faults += table_add_number(&colors, color, i) != i || color == 0 || color > 0xffffff;
    }
    cr_expect_eq(faults, 0);
}

Test(issue, ground_that_comes_back_gets_a_new_key_and_color) {
    Slice text = ledger_fixture_first();
    for (int round = 0; round < 20; round++) {
        Issuer *issuer = issuer_for(text);
        const char *key = issue_key(issuer, LEVEL_LOCATION, "kent", KIND_LAND, HERE);
        const char *events = string_format(
            test_arena(),
            "'new':'location','key':'%s','id':%u,'kind':'land','parent':'kent','color':'#%06x','"
            "center':[10,20],'size':1\n" RETIRE("location", "%s", "null"),
            key, issue_id(issuer, LEVEL_LOCATION), issue_color(issuer, KIND_LAND, HERE), key);
        text = ledger_fixture_add(text, events);
    }
    // Reading refuses a key, an id or a color that stands twice.
    cr_expect_eq(ledger_record_count(ledger_fixture_read(text)), 26);
}

Test(issue, what_a_place_gets_does_not_depend_on_other_places) {
    Issuer *quiet = issuer_for(ledger_fixture_empty());
    Issuer *busy = issuer_for(ledger_fixture_first());
    for (int32_t x = 0; x < 50; x++) {
        issue_key(busy, LEVEL_LOCATION, "kent", KIND_LAND, (Point){x, 0});
        issue_color(busy, KIND_LAND, (Point){x, 0});
    }
    cr_expect_str_eq(issue_key(quiet, LEVEL_LOCATION, "kent", KIND_LAND, HERE),
                     issue_key(busy, LEVEL_LOCATION, "kent", KIND_LAND, HERE));
    cr_expect_eq(issue_color(quiet, KIND_LAND, HERE), issue_color(busy, KIND_LAND, HERE));
}

Test(issue, water_is_blue) {
    Issuer *issuer = issuer_for(ledger_fixture_empty());
    for (int32_t x = 0; x < 200; x++) {
        uint32_t color = issue_color(issuer, x % 2 ? KIND_SEA : KIND_LAKE, (Point){x, 0});
        cr_assert_gt(color & 0xff, (color >> 16) + 60, "#%06x", color);
    }
}
