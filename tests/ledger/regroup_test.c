// The mixed ledgers here are made by git itself.
#include "ledger/ledger_fixture.h"

#include <stdlib.h>

SUITE(regroup);

static const char *const STYLES[] = {"", "--diff3", "--union"};

// Runs git in the scratch folder, free of the user's settings and of any repository around it.
static int git(const char *arguments) {
    cr_assert_eq(setenv("SCRATCH", test_path("."), 1), 0);
    return system(
        string_format(test_arena(),
                      "cd \"$SCRATCH\" && env -i PATH=\"$PATH\" GIT_CONFIG_NOSYSTEM=1 git "
                      "-c user.name=Test -c user.email=test@example.org %s >/dev/null",
                      arguments));
}

static Slice merge_files(Slice base, Slice ours, Slice theirs, const char *style) {
    test_write("base", base);
    test_write("theirs", theirs);
    const char *path = test_write("ours", ours);
    git(string_format(test_arena(), "merge-file %s ours base theirs", style));
    return test_read(path);
}

static void commit(Slice text) {
    test_write(LEDGER_PATH, text);
    cr_assert_eq(git("add " LEDGER_PATH), 0);
    cr_assert_eq(git("commit -qm edit"), 0);
}

// A revision that no other `mark` gives, whose events are otherwise the same on every branch.
static Slice edit(Slice text, uint32_t mark, uint32_t events) {
    Text lines = {.arena = test_arena()};
    for (uint32_t i = 0; i < events; i++) {
        text_addf(&lines, "'quota':'area/a%u','count':%u,'scale':1\n", i, i ? 1 : mark);
    }
    return ledger_fixture_add(text, lines.bytes);
}

// Each revision of either side once, and ready for a revision that joins them.
static void expect_regrouped(Slice mixed, Slice ours, Slice theirs) {
    Slice text = history_regroup(test_arena(), mixed);
    const History *found = ledger_fixture_history(text);
    const History *expected = ledger_fixture_history(
        history_union(test_arena(), ledger_fixture_history(ours), ledger_fixture_history(theirs)));
    cr_assert_eq(found->revisions.count, expected->revisions.count, "%s", mixed.bytes);
    for (uint32_t i = 0; i < expected->revisions.count; i++) {
        cr_assert_neq(history_find(found, expected->revisions.items[i].id), NONE);
    }
    cr_assert_eq(ledger_fixture_history(ledger_fixture_add(text, ""))->heads.count, 1);
}

static void merge_branches(bool by_union) {
    Slice ours = edit(edit(ledger_fixture_first(), 1, 5), 2, 5);
    Slice theirs = edit(ledger_fixture_first(), 3, 5);
    cr_assert_eq(git("init -q -b ours"), 0);
    test_write_text(".gitattributes", by_union ? "*.jsonl merge=union\n" : "");
    commit(ledger_fixture_first());
    cr_assert_eq(git("checkout -qb theirs"), 0);
    commit(theirs);
    cr_assert_eq(git("checkout -q ours"), 0);
    commit(ours);
    cr_assert_eq(git("merge -q --no-edit theirs") == 0, by_union);
    Slice mixed = test_read(test_path(LEDGER_PATH));
    const Diagnostic *fault = ledger_fixture_refusal(mixed, "unmerged-ledger");
    cr_expect(strstr(fault->hint, "mapc merge " LEDGER_PATH));
    cr_expect_eq(fault->where.line, by_union ? 22 : 10);
    expect_regrouped(mixed, ours, theirs);
    Slice text = history_regroup(test_arena(), mixed);
    cr_expect(same_bytes((Slice){text.bytes, ours.size}, ours));
}

Test(regroup, two_branches_in_conflict) {
    merge_branches(false);
}

Test(regroup, two_branches_through_merge_union) {
    merge_branches(true);
}

Test(regroup, crlf_is_kept) {
    Slice base = replaced(ledger_fixture_first(), "\n", "\r\n");
    Slice ours = edit(base, 1, 2);
    Slice theirs = edit(base, 2, 2);
    Slice both =
        history_union(test_arena(), ledger_fixture_history(ours), ledger_fixture_history(theirs));
    for (size_t i = 0; i < COUNT_OF(STYLES); i++) {
        Slice mixed = merge_files(base, ours, theirs, STYLES[i]);
        cr_expect(same_bytes(history_regroup(test_arena(), mixed), both), "%s", mixed.bytes);
    }
}

Test(regroup, both_branches_started_the_ledger) {
    Slice ours = ledger_fixture_first();
    Slice theirs = ledger_fixture_add(ledger_fixture_empty(), CANVAS);
    for (size_t i = 0; i < COUNT_OF(STYLES); i++) {
        Slice mixed = merge_files(slice_of(""), ours, theirs, STYLES[i]);
        ledger_fixture_refusal(mixed, "unmerged-ledger");
        expect_regrouped(mixed, ours, theirs);
    }
}

// As after a squash: git does not know that one side already holds the other's revision.
Test(regroup, one_branch_already_holds_the_other) {
    Slice theirs = edit(ledger_fixture_first(), 1, 6);
    Slice ours = ledger_fixture_merge(edit(ledger_fixture_first(), 2, 6), theirs, "");
    for (size_t i = 0; i < COUNT_OF(STYLES); i++) {
        Slice mixed = merge_files(ledger_fixture_first(), ours, theirs, STYLES[i]);
        ledger_fixture_refusal(mixed, "unmerged-ledger");
        expect_regrouped(mixed, ours, theirs);
    }
}

Test(regroup, branches_that_took_each_others_revisions) {
    for (uint64_t trial = 0, seed = 1; trial < 25; trial++) {
        Slice sides[] = {ledger_fixture_first(), ledger_fixture_first()};
        for (uint32_t step = 0; step < 9; step++) {
            uint32_t side = step < 2 ? step : test_random(&seed, 2);
            bool merging = step >= 2 && test_random(&seed, 3) == 0;
            sides[side] = merging ? ledger_fixture_merge(sides[side], sides[!side], "")
                                  : edit(sides[side], step, 1 + test_random(&seed, 9));
        }
        for (size_t i = 0; i < COUNT_OF(STYLES); i++) {
            expect_regrouped(merge_files(ledger_fixture_first(), sides[0], sides[1], STYLES[i]),
                             sides[0], sides[1]);
        }
    }
}

Test(regroup, other_text_comes_back_as_it_is) {
    Slice base = ledger_fixture_first();
    Slice mixed = merge_files(base, edit(base, 7, 2), edit(base, 8, 2), "");
    const char *event =
        strstr(mixed.bytes, "\"area/a0\",\"count\":8") - strlen("{'rev':'01234567','quota':");
    const char *line = slice_copy(test_arena(), (Slice){event, strcspn(event, "\n") + 1});
    const Slice texts[] = {
        base,
        slice_of(""),
        slice_of("<<<<<<< ours\n=======\n>>>>>>> theirs\n"),
        replaced(mixed, "=======", "=======\na note"),
        replaced(mixed, line, ""),
        replaced(
            mixed, line,
            string_format(test_arena(), "%s%s", line, replaced(slice_of(line), ":8", ":9").bytes)),
        replaced(mixed, base.bytes + ledger_fixture_empty().size, ""),
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        cr_expect(same_bytes(history_regroup(test_arena(), texts[i]), texts[i]), "case %zu", i);
    }
}
