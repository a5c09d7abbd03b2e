// A fix leaves a table as it was saved.
#include "table_fixture.h"

SUITE(form);

static void split_dover(const char *columns) {
    ledger_of(CHILD("hythe", 11, "dover", "['dover',1,4]"));
    declare_columns(columns);
}

#define GOLD "'gold': {'type': 'decimal', 'carry': 'share'}"

Test(form, titles_comments_and_other_columns_stay) {
    split_dover(PEOPLE ", " CULTURE);
    cr_expect_str_eq(fixed(0, "Census\n\nNotes, Culture, KEY, People, People %\n"
                              "# the coast\n\"two\nlines\", \"=Jute, \"\"old\"\"\", dover, 100, 4\n"
                              ",,,,\nx,saxon,deal,0050"),
                     "Census\n\nNotes, Culture, KEY, People, People %\n"
                     "# the coast\n\"two\nlines\", \"=Jute, \"\"old\"\"\", dover, 75, 4\n"
                     ", \"=Jute, \"\"old\"\"\", hythe, 25,\n,,,,\nx,saxon,deal,0050");
}

Test(form, a_spreadsheets_semicolons_commas_and_line_ends_stay) {
    split_dover(PEOPLE ", " GOLD);
    cr_expect_str_eq(
        fixed(0, "\uFEFFkey;people;gold\r\ndeal;1.250;1,50\r\ndover;2.000;10,00"),
        "\uFEFFkey;people;gold\r\ndeal;1.250;1,50\r\ndover;1500;7,50\r\nhythe;500;2,50");
}

Test(form, quotes_stay_and_a_decimal_comma_gets_them) {
    split_dover(GOLD);
    cr_expect_str_eq(fixed(0, "\"key\",\"gold\"\r\"dover\",\"8\"\r"),
                     "\"key\",\"gold\"\r\"dover\",\"6\"\r\"hythe\",\"2\"\r");
    cr_expect_str_eq(fixed(0, "key,gold\ndeal,\"0,5\"\ndover,2\n"),
                     "key,gold\ndeal,\"0,5\"\ndover,\"1,5\"\nhythe,\"0,5\"\n");
}

Test(form, a_fraction_is_never_written_like_thousands) {
    split_dover(GOLD);
    cr_expect_str_eq(fixed(0, "key\tgold\ndover\t4.5\n"),
                     "key\tgold\ndover\t3.3750\nhythe\t1.1250\n");
}

static Slice as_utf16(const char *latin, bool is_big) {
    Text bytes = {.arena = test_arena()};
    text_add(&bytes, is_big ? "\xfe\xff" : "\xff\xfe");
    for (; *latin; latin++) {
        const char unit[] = {0, *latin, 0};
        text_add_slice(&bytes, (Slice){unit + !is_big, 2});
    }
    return text_slice(&bytes);
}

Test(form, the_encoding_stays) {
    static const char BEFORE[] = "key\tculture\r\ndover\tJ\xfcte\r\n";
    static const char AFTER[] = "key\tculture\r\ndover\tJ\xfcte\r\nhythe\tJ\xfcte\r\n";
    split_dover(CULTURE);
    cr_expect_str_eq(fixed(0, BEFORE), AFTER);
    for (int is_big = 0; is_big < 2; is_big++) {
        test_write("t.csv", as_utf16(BEFORE, is_big));
        test_mapc(0, "data", "--fix");
        cr_expect(same_bytes(test_read(test_path("t.csv")), as_utf16(AFTER, is_big)));
    }
}

Test(form, a_byte_that_could_not_be_written_again_stops_the_fix) {
    split_dover(CULTURE);
    test_write_text("t.csv", "key,culture\ndover,J\xfc\x81te\n");
    expect_contains(test_mapc(2, "data", "--fix").err, "save the file as UTF-8");
    cr_expect_str_eq(contents_of("t.csv"), "key,culture\ndover,J\xfc\x81te\n");
}

Test(form, a_fix_that_would_leave_a_number_in_doubt_is_refused) {
    ledger_of(GONE("dover", "joined", "deal", "['deal',10]"));
    declare_columns("'tax': {'type': 'decimal', 'carry': 'copy'}");
    test_write_text("t.csv", "key\ttax\ndover\t0.5\ndeal\t1.250\n");
    expect_contains(test_mapc(2, "data", "--fix").err, "\"1.250\" in the column \"tax\" may be");
}
