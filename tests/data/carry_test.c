// The rules by which values move.
#include "table_fixture.h"

SUITE(carry);

#define HEADER "key,people,culture\n"
#define TABLE HEADER "dover,100,jute\ndeal,50,saxon\n"

#define SPLIT_DOVER CHILD("ash", 11, "dover", "['dover',4,10]")
#define JOIN_DOVER GONE("dover", "joined", "deal", "['deal',10]")

static void expect_fix(int status, const char *table, const char *rows) {
    declare_columns(PEOPLE ", " CULTURE);
    cr_expect_str_eq(fixed(status, table), string_format(test_arena(), HEADER "%s", rows));
}

Test(carry, a_new_place_takes_from_each_donor_and_copies_its_origin) {
    ledger_of(CHILD("ash", 11, "dover", "['dover',4,10],['deal',1,10]"));
    expect_fix(0, TABLE, "dover,60,jute\nash,45,jute\ndeal,45,saxon\n");
}

Test(carry, a_heir_adds_up_and_keeps_its_own) {
    ledger_of(JOIN_DOVER);
    expect_fix(0, TABLE, "deal,150,saxon\n");
    expect_fix(0, HEADER "dover,100,jute\ndeal,,\n", "deal,100,\n");
    expect_fix(0, HEADER "dover,,jute\ndeal,,\n", "deal,,\n");
    expect_fix(0, HEADER "dover,100,jute\n", "deal,100,jute\n");
}

Test(carry, a_donor_that_retires_gives_its_ground_once) {
    // Two of its ten pixels were flooded, and their people move with the rest.
    ledger_of(SPLIT_DOVER GONE("dover", "redrawn", "ash", "['ash',4],['deal',4]"));
    expect_fix(0, TABLE, "ash,50,jute\ndeal,100,saxon\n");
}

Test(carry, places_of_one_revision_take_from_what_the_donor_had_before_it) {
    ledger_of(SPLIT_DOVER CHILD("wye", 12, "dover", "['dover',4,10]")
                  GONE("deal", "joined", "dover", "['dover',10]"));
    expect_fix(0, TABLE, "dover,70,jute\nash,40,jute\nwye,40,jute\n");
}

Test(carry, what_does_not_divide_goes_to_the_largest_remainders) {
    ledger_of(CHILD("ash", 11, "dover", "['dover',1,3]")
                  CHILD("wye", 12, "dover", "['dover',1,3]"));
    expect_fix(0, HEADER "dover,-101,\n", "ash,-34,\ndover,-34,\nwye,-33,\n");
    expect_fix(0, HEADER "dover,9223372036854775807,\n",
               "ash,3074457345618258602,\ndover,3074457345618258603,\nwye,3074457345618258602,\n");
}

Test(carry, revisions_act_oldest_first_through_keys_that_have_no_row) {
    const char *const revisions[] = {SPLIT_DOVER, CHILD("wye", 12, "ash", "['ash',1,4]"),
                                     GONE("ash", "joined", "deal", "['deal',3]"),
                                     GONE("deal", "joined", "dover", "['dover',9],['wye',4]")};
    const char *const rows = "dover,115,jute\nwye,35,jute\n";
    ledger_of(revisions[0], revisions[1], revisions[2], revisions[3]);
    expect_fix(0, TABLE, rows);
    const char *table = TABLE;
    const char *so_far[COUNT_OF(revisions) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(revisions); i++) {
        so_far[i] = revisions[i];
        write_ledger(so_far);
        table = fixed(0, table);
    }
    cr_expect_str_eq(table + strlen(HEADER), rows);
}

Test(carry, a_key_that_came_and_went_moves_nothing_by_itself) {
    ledger_of(SPLIT_DOVER, GONE("ash", "joined", "deal", "['deal',4]"));
    expect_fix(0, TABLE, TABLE + strlen(HEADER));
}

Test(carry, a_key_that_descends_from_no_row_needs_none) {
    ledger_of(CHILD("ash", 11, "dover", "['dover',4,10],['deal',1,10]"));
    expect_fix(0, HEADER "deal,50,saxon\n", "deal,50,saxon\n");
}

Test(carry, an_empty_row_keeps_a_new_place_from_taking) {
    ledger_of(SPLIT_DOVER);
    expect_fix(0, TABLE "ash,,\n", "dover,100,jute\ndeal,50,saxon\nash,,\n");
}

Test(carry, the_older_children_of_a_heir_that_had_no_row_get_empty_ones) {
    ledger_of(CHILD("ash", 11, "deal", "['deal',4,10]"), JOIN_DOVER);
    expect_fix(0, HEADER "dover,100,jute\n", "ash,,\ndeal,100,jute\n");
}

Test(carry, a_row_with_no_heir_stays_and_so_does_an_unknown_one) {
    ledger_of(JOIN_DOVER, RETIRE("location", "deal", "null"));
    expect_fix(1, TABLE "atlantis,7,\n", "deal,150,saxon\natlantis,7,\n");
    expect_fix(1, HEADER "dover,100,jute\n", "deal,100,jute\n");
}

Test(carry, a_dormant_key_keeps_its_row) {
    ledger_of(GROUP("area", "wales", 2, "britain"), SET("area", "wales", "'dormant':true"));
    declare_data("{'csv': 't.csv', 'level': 'area', 'columns': {" PEOPLE "}}");
    cr_expect_str_eq(fixed(0, "key,people\nwales,3\n"), "key,people\nwales,3\n");
}

Test(carry, without_shares_a_new_place_takes_by_size_and_a_heir_takes_all) {
    ledger_of(BORN("location", "ash", 3, ",'parent':'kent','color':'#000003'", ",'origin':'dover'")
                  SET("location", "dover", "'size':30"),
              SET("location", "dover", "'size':500") RETIRE("location", "deal", "'ash'"));
    expect_fix(0, TABLE, "dover,75,jute\nash,75,jute\n");
}

Test(carry, a_key_that_one_branch_retired_first_gives_what_the_other_took) {
    Slice first = ledger_fixture_first();
    Slice ours = ledger_fixture_add(first, JOIN_DOVER);
    Slice theirs = ledger_fixture_add(
        ledger_fixture_add(first, SET("location", "deal", "'size':11")), SPLIT_DOVER);
    for (int swapped = 0; swapped < 2; swapped++) {
        test_write(LEDGER_PATH,
                   ledger_fixture_merge(swapped ? theirs : ours, swapped ? ours : theirs, ""));
        expect_fix(0, TABLE, "ash,40,jute\ndeal,110,saxon\n");
    }
}

Test(carry, a_share_passes_through_a_key_that_the_other_branch_retired) {
    Slice base = ledger_of(LOCATION("rye", 3, "#000003"));
    Slice ours = ledger_fixture_add(base, GONE("deal", "joined", "rye", "['rye',10]"));
    Slice theirs = ledger_fixture_add(ledger_fixture_add(base, SET("location", "rye", "'size':11")),
                                      JOIN_DOVER);
    test_write(LEDGER_PATH, ledger_fixture_merge(ours, theirs, ""));
    expect_fix(0, TABLE "rye,1,norse\n", "rye,151,norse\n");
}

Test(carry, the_fixes_of_two_branches_merge_as_text) {
    static const char BASE[] = HEADER "dover,100,jute\nrye,1,norse\ndeal,50,saxon\n";
    Slice base = ledger_of(LOCATION("rye", 3, "#000003"));
    const Slice sides[] = {ledger_fixture_add(base, SPLIT_DOVER),
                           ledger_fixture_add(base, CHILD("wye", 12, "deal", "['deal',1,10]"))};
    declare_columns(PEOPLE ", " CULTURE);
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        test_write(LEDGER_PATH, sides[i]);
        test_write_text(i ? "theirs.csv" : "ours.csv", fixed(0, BASE));
    }
    test_write_text("base.csv", BASE);
    test_program(0, "git", "merge-file", "ours.csv", "base.csv", "theirs.csv");
    test_write(LEDGER_PATH, ledger_fixture_merge(sides[0], sides[1], ""));
    const char *rows = "dover,60,jute\nash,40,jute\nrye,1,norse\ndeal,45,saxon\nwye,5,saxon\n";
    expect_fix(0, contents_of("ours.csv"), rows);
    expect_fix(0, contents_of("theirs.csv"), rows);
    expect_fix(0, BASE, rows);
}

Test(carry, decimals_are_divided_exactly) {
    ledger_of(CHILD("ash", 11, "dover", "['dover',1,3]"));
    declare_columns("'gold': {'type': 'decimal', 'carry': 'share'},"
                    "'tax': {'type': 'decimal', 'carry': 'share', 'decimals': 2}");
    cr_expect_str_eq(fixed(0, "key,gold,tax\ndover,1,0.10\n"),
                     "key,gold,tax\nash,0.333333,0.03\ndover,0.666667,0.07\n");
}
