#include "ledger/changes.h"
#include "ledger/ledger_fixture.h"

SUITE(changes);

// Such as "new hythe, retired deal".
static const char *summary(const Changes *changes) {
    Text text = {.arena = test_arena()};
    for (ChangeType type = 0; type < CHANGE_TYPE_COUNT; type++) {
        for (uint32_t i = 0; i < changes->lists[type].count; i++) {
            text_addf(&text, "%s%s %s", text.size ? ", " : "", CHANGE_NAMES[type],
                      changes->lists[type].items[i].after->key);
        }
    }
    return text_slice(&text).bytes;
}

static Changes between(Slice before, Slice after) {
    return changes_between(test_arena(), ledger_fixture_read(before), ledger_fixture_read(after));
}

Test(changes, each_kind_of_change_is_told_apart) {
    static const char *const CASES[][2] = {
        {SET("location", "deal", "'size':99"), ""},
        {LOCATION("hythe", 3, "#000003"), "new hythe"},
        {RETIRE("location", "deal", "null"), "retired deal"},
        {RETIRE("area", "mercia", "null"), "retired mercia"},
        {SET("area", "wales", "'dormant':true"), "dormant wales"},
        {SET("area", "mercia", "'dormant':false"), "woken mercia"},
        {SET("location", "deal", "'center':[15,20]"), "moved deal"},
        {SET("location", "deal", "'center':[16,20]"), "moved deal, strayed deal"},
        {SET("location", "deal", "'center':[16,20],'size':36"), "moved deal"},
        {SET("area", "wales", "'match':'name','center':[90,20]"), "moved wales"},
        {SET("area", "wales", "'name':'Cymru'"), "renamed wales"},
        {SET("province", "kent", "'parent':'wales'"), "reparented kent"},
        {LOCATION("hythe", 3, "#000003") RETIRE("location", "hythe", "null"), "transient hythe"},
    };
    Slice before =
        ledger_fixture_add(ledger_fixture_first(), GROUP("area", "wales", 2, "britain")
                                                       GROUP("area", "mercia", 3, "britain")
                                                           SET("area", "mercia", "'dormant':true"));
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Changes changes = between(before, ledger_fixture_add(before, CASES[i][0]));
        cr_expect_str_eq(summary(&changes), CASES[i][1], "%s gave %s", CASES[i][0],
                         summary(&changes));
    }
}

Test(changes, a_first_build_is_all_new_by_level_and_key) {
    Changes changes = between(ledger_fixture_empty(), ledger_fixture_first());
    cr_expect_str_eq(summary(&changes),
                     "new deal, new dover, new kent, new england, new britain, new europe");
    cr_expect(changes.levels[LEVEL_LOCATION].live == 2 && changes.levels[LEVEL_LOCATION].kept == 0);
}

Test(changes, a_ledger_does_not_differ_from_itself) {
    const Ledger *ledger = ledger_fixture_read(
        ledger_fixture_add(ledger_fixture_first(), RETIRE("location", "deal", "null")));
    Changes changes = changes_between(test_arena(), ledger, ledger);
    cr_expect_str_eq(summary(&changes), "");
    cr_expect(changes.levels[LEVEL_LOCATION].live == 1 && changes.levels[LEVEL_LOCATION].kept == 1);
}

Test(changes, an_heir_is_the_end_of_its_chain) {
    Slice text =
        ledger_fixture_add(ledger_fixture_first(),
                           LOCATION("hythe", 3, "#000003") RETIRE("location", "deal", "'hythe'"));
    Changes changes = between(ledger_fixture_first(),
                              ledger_fixture_add(text, RETIRE("location", "hythe", "'dover'")));
    cr_assert_str_eq(summary(&changes), "retired deal, transient hythe");
    cr_expect_str_eq(record_last_heir(changes.ledger, changes.lists[CHANGE_RETIRED].items[0].after),
                     "dover");
    Tally tally = changes.levels[LEVEL_LOCATION];
    cr_expect(tally.live == 1 && tally.kept == 1 && tally.counts[CHANGE_RETIRED] == 1);
}

Test(changes, a_merge_reissues_only_on_their_side) {
    Slice ours = ledger_fixture_add(ledger_fixture_first(), LOCATION("hythe", 3, "#000003"));
    Slice theirs = ledger_fixture_add(ledger_fixture_first(), LOCATION("rye", 3, "#000004"));
    Slice merged = ledger_fixture_merge(ours, theirs, SET("location", "rye", "'id':4"));
    Changes changes = between(ours, merged);
    cr_expect_str_eq(summary(&changes), "new rye");
    changes = between(theirs, merged);
    cr_expect_str_eq(summary(&changes), "new hythe, reissued rye");
}
