#include "games/common/script.h"
#include "source/tables/csv.h"
#include "support/support.h"

SUITE(script);

static void spell_out(Text *text, Script script) {
    FOR_EACH (entry, script) {
        text_addf(text, entry->name_quoted ? "\"%s\"" : "%s", entry->name);
        text_addf(text, entry->sign ? " %s" : "%s", entry->sign ? entry->sign : "");
        text_addf(text, entry->value_quoted ? "\"%s\"" : "%s", entry->value ? entry->value : "");
        text_add(text, entry->is_block ? "{ " : "");
        spell_out(text, entry->children);
        text_add(text, entry->is_block ? "} " : " ");
    }
}

static const char *rewritten(const char *source, Diagnostics *diags) {
    Script script;
    Text text = {.arena = test_arena()};
    if (!script_read(test_arena(), "a.txt", slice_of(source), &script, diags)) {
        return NULL;
    }
    spell_out(&text, script);
    return text_slice(&text).bytes;
}

Test(script, every_form_is_read_without_its_comments) {
    cr_expect_str_eq(rewritten("# top\r\na=1 b = \"x # \\\" }\"#end\rseas = RANGE{1 9}\n"
                               "r = { areas = { p q } flag n>=2 }",
                               test_diags()),
                     "a =1 b =\"x # \\\" }\" seas =RANGE{ 1 9 } r ={ areas ={ p q } flag n >=2 } ");
}

Test(script, a_fault_is_told_by_the_line_where_it_starts) {
    const char *const faulty[] = {"a = 1\nb = {\nc = { 1 }\n", "a = 1\nb = \"x\n\n", "a = 1\n= 2",
                                  "a = {\nb = }"};
    for (size_t i = 0; i < COUNT_OF(faulty); i++) {
        Diagnostics *diags = test_diags();
        cr_expect_null(rewritten(faulty[i], diags));
        cr_expect_eq(test_expect_diag(diags, "bad-script")->where.line, 2, "in %s", faulty[i]);
    }
}

Test(script, endless_nesting_is_refused) {
    char *braces = NEW(test_arena(), char, 100001);
    memset(braces, '{', 100000);
    Diagnostics *diags = test_diags();
    cr_expect_null(rewritten(braces, diags));
    test_expect_diag(diags, "bad-script");
}

static const char *random_text(uint64_t *state, const char *alphabet) {
    char *text = NEW(test_arena(), char, 16);
    for (uint32_t i = 0, size = 1 + test_random(state, 14); i < size; i++) {
        text[i] = alphabet[test_random(state, (uint32_t)strlen(alphabet))];
    }
    return text;
}

Test(script, whatever_is_read_is_written_so_that_it_reads_the_same) {
    uint64_t state = 1;
    uint32_t sound = 0;
    for (int i = 0; i < 20000; i++) {
        const char *source = random_text(&state, "aab1  =={}\"#\n\\<!");
        Diagnostics *diags = test_diags();
        const char *once = rewritten(source, diags);
        once = diags->list.count ? NULL : once;
        sound += once != NULL;
        if (once && !string_equal(rewritten(once, test_diags()), once)) {
            cr_assert_fail("%s became %s", source, once);
        }
    }
    cr_expect_gt(sound, 2000);
}

Test(script, no_name_breaks_out_of_a_cell) {
    uint64_t state = 2;
    for (int i = 0; i < 2000; i++) {
        const char *name = string_format(test_arena(), "%sz", random_text(&state, "a;,\"=+-@#'"));
        Text ours = {.arena = test_arena()};
        Text theirs = {.arena = test_arena()};
        csv_add_cell(&ours, name);
        text_add(&theirs, "1;");
        csv_add_game_cell(&theirs, name);
        text_add(&theirs, ";x");
        CsvReader csv = {.arena = test_arena(), .rest = text_slice(&ours), .separator = ','};
        CsvReader cells = csv_game_reader(test_arena(), text_slice(&theirs));
        bool reads_back =
            csv_next(&csv) && csv.cells.count == 1 && slice_is(csv.cells.items[0], name);
        bool is_formula =
            strchr("=+-@", ours.bytes[ours.bytes[0] == '"']) || strchr("=+-@", theirs.bytes[2]);
        if (!reads_back || is_formula || !csv_next(&cells) || cells.cells.count != 3) {
            cr_assert_fail("%s became %s and %s", name, ours.bytes, theirs.bytes);
        }
    }
}
