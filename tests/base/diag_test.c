#include "support/support.h"

SUITE(diag);

Test(diag, warnings_are_no_failures_and_the_worst_is_kept) {
    Diagnostics *diags = test_diags();
    diag_warning(diags, DIAG_SOFT_EDGES, (Where){0}, "odd");
    cr_expect(diags->failures == 0 && diags->worst == SEVERITY_WARNING);
    diag_error(diags, DIAG_BAD_COLOR, (Where){0}, "bad");
    diag_gate(diags, DIAG_CHECK_FAILED, (Where){0}, "no");
    cr_expect(diags->failures == 2 && diags->worst == SEVERITY_ERROR);
    cr_expect_null(diag_find(diags, DIAG_BAD_ID));
}

Test(diag, appended_diagnostics_outlive_their_arena) {
    Arena *task = arena_child(test_arena());
    Diagnostics more = {.arena = task};
    diag_error(&more, DIAG_BAD_COLOR, (Where){string_format(task, "a.csv"), 3, 4}, "%s", "100%s");
    diag_hint(&more, "%s", "%n");
    Diagnostics *diags = test_diags();
    diag_append(diags, &more);
    arena_destroy(task);
    const Diagnostic *bad = test_expect_diag(diags, "bad-color");
    cr_expect(string_equal(bad->message, "100%s") && string_equal(bad->hint, "%n"));
    cr_expect(string_equal(bad->where.file, "a.csv") && bad->where.line == 3 &&
              diags->failures == 1);
}

Test(diag, another_place_names_its_file_only_if_it_differs) {
    Where here = {"a.csv", 1, 0};
    cr_expect_str_eq(where_from(test_arena(), here, (Where){"a.csv", 97, 0}), "line 97");
    cr_expect_str_eq(where_from(test_arena(), here, (Where){"b.csv", 97, 0}), "b.csv:97");
    cr_expect_str_eq(where_from(test_arena(), here, (Where){"b.png", 0, 0}), "b.png");
}

Test(diag, a_flood_of_faults_is_summed_up_and_still_fails) {
    Diagnostics *found = test_diags();
    for (int i = 0; i < MAX_LISTED_FAULTS + 2; i++) {
        diag_warning(found, DIAG_SOFT_EDGES, (Where){0}, "odd");
    }
    diag_error(found, DIAG_BAD_COLOR, (Where){0}, "bad");
    Diagnostics *diags = test_diags();
    diag_append_capped(found, "legend.csv", "faults", diags);
    cr_expect(diags->list.count == MAX_LISTED_FAULTS + 1 && diags->worst == SEVERITY_ERROR);
    cr_expect_str_eq(test_expect_diag(diags, "more-faults")->message, "and 3 more faults");
}
