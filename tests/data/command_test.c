// `mapc data`: what it says, and when it writes.
#include "table_fixture.h"

#include "os/transaction.h"

#include <stdio.h>
#include <sys/stat.h>

SUITE(command);

#define TABLE "key,people\ndover,100\ndeal,50\ndovr,1\nkent,2\n"

static void fall_behind(void) {
    ledger_of(CHILD("ash", 11, "dover", "['dover',4,10]")
                  GONE("deal", "joined", "dover", "['dover',10]"));
    declare_columns(PEOPLE);
    test_write_text("t.csv", TABLE);
}

Test(command, lists_the_rows_and_writes_nothing) {
    fall_behind();
    cr_expect_str_eq(test_mapc(1, "data").out,
                     "t.csv:3: retired deal (joined): goes to dover\n"
                     "t.csv:4: unknown dovr: no location ever had this key; did you mean dover?\n"
                     "t.csv:5: unknown kent: no location ever had this key; it belongs to the "
                     "level \"province\"\n"
                     "t.csv: missing ash: comes from dover\n"
                     "t.csv has 4 rows: 1 missing, 1 retired, 2 unknown.\n");
    const char *json = test_mapc(1, "data", "map.json", "--fix", "--dry-run", "--json").out;
    expect_contains(json, "{\"key\": \"ash\", \"origin\": \"dover\"}");
    expect_contains(json, "{\"key\": \"deal\", \"line\": 3, \"to\": [\"dover\"]}");
    expect_contains(json, "{\"key\": \"dovr\", \"line\": 4}");
    expect_contains(json, "\"written\": false}\n");
    cr_expect_str_eq(contents_of("t.csv"), TABLE);
}

Test(command, fixes_all_tables_or_none) {
    fall_behind();
    declare_data("{'csv': 't.csv', 'columns': {" PEOPLE "}}, {'csv': 'u.csv', 'columns': {" CULTURE
                 "}}");
    test_write_text("u.csv", "key,culture\ndover,jute\ndover,saxon\n");
    expect_contains(test_mapc(2, "data", "--fix").err, "u.csv:3:1: ");
    test_write_text("u.csv", "key,culture\ndover,jute\n");
    cr_assert_eq(mkdir(test_path("u.csv.partial"), 0700), 0);
    test_mapc(3, "data", "--fix");
    cr_expect_str_eq(contents_of("t.csv"), TABLE);
    cr_assert_eq(remove(test_path("u.csv.partial")), 0);
    expect_contains(test_mapc(1, "data", "--fix").out, "Fixed t.csv.\nFixed u.csv.\n");
    cr_expect_str_eq(contents_of("u.csv"), "key,culture\nash,jute\ndover,jute\n");
}

Test(command, a_fix_needs_the_ledgers_lock) {
    fall_behind();
    Transaction *build = transaction_begin(test_arena(), NULL, test_diags());
    cr_assert(transaction_lock(build, test_path(LEDGER_PATH)));
    test_mapc(3, "data", "--fix");
    test_mapc(1, "data");
    cr_expect_str_eq(contents_of("t.csv"), TABLE);
}

Test(command, a_table_that_the_map_is_built_from_is_not_fixed) {
    fall_behind();
    test_write("map.json", replaced(test_read(test_path("map.json")), "\"a.png\"",
                                    "\"a.png\", \"definitions\": \"t.csv\""));
    expect_contains(test_mapc(2, "data", "--fix").err, "a table of their own");
    cr_expect_str_eq(contents_of("t.csv"), TABLE);
}

Test(command, needs_a_ledger_but_no_table) {
    declare_data("");
    expect_contains(test_mapc(2, "data").err, "run mapc build first");
    ledger_of(NULL);
    expect_contains(test_mapc(0, "data", "--fix").out, "names no table");
}
