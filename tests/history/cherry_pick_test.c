// Commits that come without those before them: cherry-picks, partial rebases and reverts.
#include "islands.h"

SUITE(cherry_pick);

// Ends on main, which has Beta. "feature" has Alpha, and then Gamma.
static void fork_islands(const char *driver, bool without_outlines) {
    islands_init(driver, without_outlines);
    git(0, "switch", "--quiet", "--create", "feature");
    islands_raise(ISLAND_ALPHA);
    islands_raise(ISLAND_GAMMA);
    git(0, "switch", "--quiet", "main");
    islands_raise(ISLAND_BETA);
}

static void expect_live(const char *key) {
    cr_expect_str_eq(text_at(islands_record(ISLAND_KEYS, key), "status"), "live", "%s", key);
}

static void expect_gamma_alone(void) {
    expect_live("area/gamma");
    islands_build_and_commit();
    expect_live("area/gamma");
    test_mapc(2, "show", "area/alpha", "--ledger", ISLAND_KEYS);
}

static void pick_and_merge(bool without_outlines) {
    fork_islands("--name %P", without_outlines);
    expect_contains(git(0, "cherry-pick", "feature").err, "as in a cherry-pick");
    expect_gamma_alone();
    test_mapc(0, "diff", "HEAD~2:game/keys.jsonl", ISLAND_KEYS, "--max-retired", "0");
    git(0, "merge", "--no-edit", "feature");
    islands_build_and_commit();
    expect_live("area/alpha");
    expect_live("area/gamma");
    test_mapc(0, "diff", "feature:game/keys.jsonl", ISLAND_KEYS, "--max-retired", "0");
}

Test(cherry_pick, the_names_of_earlier_commits_stay_behind) {
    pick_and_merge(false);
}

Test(cherry_pick, so_they_do_without_outlines) {
    pick_and_merge(true);
}

Test(cherry_pick, a_conflict_is_fixed_by_the_index) {
    fork_islands(NULL, false);
    git(1, "cherry-pick", "feature");
    test_mapc(0, "merge", ISLAND_KEYS);
    expect_contains(test_mapc(0, "merge", ISLAND_KEYS).out, "needs no merging");
    expect_gamma_alone();
}

Test(cherry_pick, a_rebase_may_drop_a_commit_and_go_on) {
    fork_islands("--name %P", false);
    git(0, "switch", "--quiet", "feature");
    test_mapc(0, "build", ISLAND_MAP, "--redraw", "area/gamma");
    team_commit("Redraw Gamma");
    git(0, "rebase", "--onto", "main", "feature~2");
    expect_gamma_alone();
}

Test(cherry_pick, onto_the_first_revision) {
    fork_islands("--name %P", false);
    git(0, "switch", "--quiet", "--create", "stable", "main~1");
    git(0, "cherry-pick", "feature");
    expect_gamma_alone();
}

// No source holds a redraw, so no build could make up for it.
Test(cherry_pick, a_redraw_comes_with_its_keys) {
    fork_islands("--name %P", false);
    git(0, "switch", "--quiet", "feature");
    const cJSON *redrawn =
        team_json(test_mapc(0, "build", ISLAND_MAP, "--redraw", "area/home", "--json").out);
    team_commit("Redraw Home");
    git(0, "switch", "--quiet", "main");
    git(0, "cherry-pick", "feature");
    test_mapc(0, "build", ISLAND_MAP);
    const cJSON *picked =
        team_json(test_mapc(0, "diff", "HEAD~1:game/keys.jsonl", ISLAND_KEYS, "--json").out);
    cr_assert_eq(size_at(picked, "new"), size_at(redrawn, "new"));
    cr_assert_eq(size_at(picked, "retired"), size_at(redrawn, "retired"));
    cr_expect_str_eq(text_at(picked, "new.0.key"), text_at(redrawn, "new.0.key"));
}

Test(cherry_pick, an_upgrade_that_stays_behind_brings_no_outline) {
    islands_init("--name %P", true);
    git(0, "switch", "--quiet", "--create", "feature");
    test_mapc(0, "upgrade", ISLAND_MAP);
    team_commit("Upgrade");
    islands_raise(ISLAND_GAMMA);
    git(0, "switch", "--quiet", "main");
    git(0, "cherry-pick", "feature");
    expect_gamma_alone();
    cr_expect_null(strstr(team_read(ISLAND_KEYS).bytes, "\"outline\""));
}

Test(cherry_pick, one_name_at_two_places_waits_for_a_pick) {
    fork_islands("--name %P", false);
    git(0, "reset", "--quiet", "--hard", "HEAD~1");
    islands_draw(ISLAND_BETA, "Gamma");
    islands_build_and_commit();
    expect_contains(git(1, "cherry-pick", "feature").err, "--pick area/gamma=ours");
    test_mapc(2, "build", ISLAND_MAP);
    const char *const picks[] = {"area/gamma=ours", "area/gamma=theirs"};
    for (size_t i = 0; i < COUNT_OF(picks); i++) {
        Outcome outcome = test_mapc(0, "merge", ISLAND_KEYS, "--pick", picks[i], "--out", "out");
        cr_expect_null(strstr(outcome.err, "nothing to pick"));
        cr_expect_eq(int_at(islands_record("out", "area/gamma"), "center.0") < 150, i == 1);
        test_mapc(2, "show", "area/alpha", "--ledger", "out");
    }
}

Test(cherry_pick, a_revert_keeps_the_ledger_and_asks_before_a_name_retires) {
    fork_islands("--name %P", false);
    git(0, "switch", "--quiet", "feature");
    Slice ledger = team_read(ISLAND_KEYS);
    git(0, "revert", "--no-edit", "HEAD~1");
    cr_expect(slice_equal(team_read(ISLAND_KEYS), ledger));
    expect_contains(test_mapc(1, "build", ISLAND_MAP).err, "alpha would retire");
}

Test(cherry_pick, reverting_what_was_picked_brings_no_earlier_name) {
    fork_islands("--name %P", false);
    git(0, "cherry-pick", "feature");
    git(0, "revert", "--no-edit", "feature");
    test_mapc(2, "show", "area/alpha", "--ledger", ISLAND_KEYS);
}

Test(cherry_pick, a_branch_that_lost_revisions_gets_them_back) {
    fork_islands("--name %P", false);
    git(0, "switch", "--quiet", "--create", "lossy", "feature~1");
    git(0, "restore", "--source", "HEAD~1", ISLAND_KEYS);
    team_commit("Lose a revision");
    git(0, "merge", "--no-edit", "feature");
    test_mapc(0, "diff", "feature:game/keys.jsonl", ISLAND_KEYS);
    expect_live("area/alpha");
}
