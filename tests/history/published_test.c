// An id that the trunk has keeps its meaning through every kind of merge, and diff sees to that.
#include "islands.h"

SUITE(published);

#define RELEASE "release:game/keys.jsonl"

static int id_of(const char *ledger, const char *key) {
    return int_at(islands_record(ledger, key), "id");
}

// Main has released Beta. Ends on "mine", where Alpha has the same ids.
static void fork_islands(const char *driver) {
    islands_init(driver, false);
    git(0, "branch", "mine");
    islands_raise(ISLAND_BETA);
    git(0, "tag", "release");
    git(0, "switch", "--quiet", "mine");
    islands_raise(ISLAND_ALPHA);
    git(0, "branch", "draft");
    cr_assert_eq(id_of(ISLAND_KEYS, "area/alpha"), id_of(RELEASE, "area/beta"));
}

static void expect_release_kept(const char *ledger) {
    const cJSON *json = team_json(test_mapc(0, "diff", RELEASE, ledger, "--json").out);
    cr_assert(size_at(json, "reissued") == 0 && int_at(json, "behind") == 0);
    cr_assert_neq(id_of(ledger, "area/alpha"), id_of(RELEASE, "area/beta"));
}

static void finish(void) {
    islands_build_and_commit();
    expect_release_kept(ISLAND_KEYS);
    test_mapc(0, "diff", "draft:game/keys.jsonl", ISLAND_KEYS);
}

// The wrong side is told to keep its ids.
static void swap_ids(void) {
    fork_islands(NULL);
    git(1, "merge", "main");
    test_mapc(0, "merge", ISLAND_KEYS, "--trunk", "draft");
    islands_build_and_commit();
    cr_assert_eq(id_of(ISLAND_KEYS, "area/alpha"), id_of(RELEASE, "area/beta"));
}

Test(published, a_pull_keeps_the_ids_of_main) {
    fork_islands("--name %P");
    git(0, "pull", "--no-rebase", "--no-edit", ".", "main");
    finish();
}

Test(published, a_merge_into_main_keeps_them) {
    fork_islands("--name %P");
    git(0, "switch", "--quiet", "main");
    git(0, "merge", "--no-edit", "mine");
    finish();
}

Test(published, a_rebase_keeps_them_whichever_side_is_rebased) {
    fork_islands("--name %P");
    git(0, "switch", "--quiet", "--create", "copy", "main");
    git(0, "rebase", "mine");
    finish();
    git(0, "rebase", "main", "mine");
    finish();
}

Test(published, a_driver_that_is_not_told_the_path_finds_it) {
    fork_islands("");
    git(0, "merge", "--no-edit", "main");
    finish();
}

Test(published, conflict_markers_are_fixed_from_any_folder) {
    fork_islands(NULL);
    git(1, "merge", "main");
    const cJSON *json = team_json(run_shell(0, "cd game && $0 merge keys.jsonl --json").out);
    cr_expect_str_eq(text_at(json, "trunk"), "main");
    cr_expect_str_eq(text_at(json, "reissued.0.side"), "ours");
    finish();
    git(0, "switch", "--quiet", "--create", "again", "draft");
    git(1, "merge", "main");
    run_shell(0, "here=$PWD && cd / && $0 merge $here/game/keys.jsonl");
    finish();
}

Test(published, a_linked_worktree_has_the_same_trunk) {
    fork_islands("--name %P");
    run_shell(0, "git worktree add -q linked draft && cd linked && git merge --no-edit main");
    expect_release_kept("linked/game/keys.jsonl");
}

// Both designers work on main.
static void pull_in_a_clone(const char *preparation) {
    fork_islands(NULL);
    git(0, "switch", "--quiet", "main");
    run_shell(0, "git clone -q . clone && cd clone && git reset -q --hard origin/mine && "
                 "git config user.name A && git config user.email a@example.com");
    run_shell(0, preparation);
    run_shell(1, "cd clone && git pull --no-rebase");
    run_shell(0, "cd clone && $0 merge game/keys.jsonl && git commit -qam Merge && "
                 "$0 diff origin/main:game/keys.jsonl game/keys.jsonl");
    expect_release_kept("clone/game/keys.jsonl");
}

Test(published, the_remote_counts_before_the_local_main) {
    pull_in_a_clone("true");
}

Test(published, so_it_does_where_the_remote_has_no_head) {
    pull_in_a_clone("git -C clone remote set-head origin --delete");
}

Test(published, the_trunk_may_be_master_or_be_named) {
    fork_islands(NULL);
    git(1, "merge", "main");
    git(0, "branch", "--move", "main", "master");
    test_mapc(0, "merge", ISLAND_KEYS, "--out", "by_master");
    expect_release_kept("by_master");
    git(0, "branch", "--move", "master", "stable");
    expect_contains(test_mapc(2, "merge", ISLAND_KEYS, "--trunk", "stabel").err,
                    "no revision stabel");
    expect_contains(test_mapc(0, "merge", ISLAND_KEYS).err, "so ours kept its ids");
    expect_contains(test_mapc(1, "diff", RELEASE, ISLAND_KEYS).err, "--trunk release");
    test_mapc(0, "merge", ISLAND_KEYS, "--trunk", "stable");
    expect_release_kept(ISLAND_KEYS);
}

Test(published, outside_git_ours_keeps_its_ids) {
    fork_islands(NULL);
    run_shell(0, "git show " RELEASE " > theirs && rm -rf .git");
    test_mapc(0, "merge", "/dev/null", ISLAND_KEYS, "theirs", "--out", "out");
    cr_expect_eq(id_of("out", "area/alpha"), id_of(ISLAND_KEYS, "area/alpha"));
    test_mapc(0, "diff", "theirs", "out");
    expect_contains(test_mapc(2, "merge", "out", "--trunk", "main").err, "no repository");
    expect_contains(test_mapc(2, "diff", "theirs", "out", "--trunk", "main").err, "no repository");
}

Test(published, a_ledger_that_the_trunk_has_moved_is_found) {
    fork_islands(NULL);
    run_shell(0,
              "git switch -q main && git mv game/keys.jsonl moved.jsonl && git commit -qm Move && "
              "git switch -q mine");
    test_mapc(0, "merge", "/dev/null", ISLAND_KEYS, RELEASE, "--out", ISLAND_KEYS);
    expect_release_kept(ISLAND_KEYS);
}

Test(published, a_trunk_that_cannot_be_read_stops_both_commands) {
    fork_islands(NULL);
    run_shell(0, "git switch -q main && echo broken >> game/keys.jsonl && git commit -qam Break && "
                 "git switch -q mine");
    expect_contains(test_mapc(2, "merge", ISLAND_KEYS).err, "--trunk REV");
    expect_contains(test_mapc(2, "diff", "draft:game/keys.jsonl", ISLAND_KEYS).err, "damaged");
    test_mapc(0, "diff", "draft:game/keys.jsonl", ISLAND_KEYS, "--trunk", "release");
}

Test(published, diff_finds_swapped_ids_and_merge_gives_them_back) {
    swap_ids();
    const char *const olds[] = {"main:game/keys.jsonl", RELEASE, "draft:game/keys.jsonl"};
    for (size_t i = 0; i < COUNT_OF(olds); i++) {
        Outcome outcome = test_mapc(1, "diff", olds[i], ISLAND_KEYS);
        expect_contains(outcome.out, "the area beta is reused");
        expect_contains(outcome.out, "its id now belongs to alpha");
        expect_contains(outcome.err, "mapc merge game/keys.jsonl --trunk ");
    }
    test_mapc(1, "diff", ISLAND_KEYS, ISLAND_KEYS, "--trunk", "main");
    test_mapc(0, "merge", ISLAND_KEYS);
    finish();
    expect_contains(test_mapc(0, "merge", ISLAND_KEYS).out, "needs no merging");
}

Test(published, diff_finds_them_after_the_trunk_took_the_swap) {
    swap_ids();
    git(0, "switch", "--quiet", "main");
    git(0, "merge", "--ff-only", "mine");
    test_mapc(1, "diff", RELEASE, ISLAND_KEYS);
    run_shell(1, "git clone -q . clone && cd clone && $0 diff " RELEASE " game/keys.jsonl");
}

Test(published, a_branch_that_was_merged_was_never_published) {
    fork_islands("--name %P");
    git(0, "switch", "--quiet", "main");
    git(0, "merge", "--no-edit", "mine");
    test_mapc(0, "diff", "HEAD^2:game/keys.jsonl", ISLAND_KEYS);
    run_shell(0, "git clone -q . clone && cd clone && "
                 "$0 diff origin/mine:game/keys.jsonl game/keys.jsonl");
}

Test(published, a_branch_that_is_behind_may_have_the_same_ids) {
    fork_islands(NULL);
    test_mapc(0, "diff", "main:game/keys.jsonl", ISLAND_KEYS);
    test_mapc(0, "diff", "HEAD~1:game/keys.jsonl", ISLAND_KEYS);
}

Test(published, output_folders_in_git_are_held_to_it_too) {
    swap_ids();
    run_shell(0, "mv game/build swapped && git switch -q main && $0 build game/map.json && "
                 "git add -f game/build && git commit -qm Publish");
    run_shell(0, "git switch -q mine && git merge -q --no-edit main");
    expect_contains(test_mapc(1, "diff", "main:game/build", "swapped").out, "beta is changed: id");
}
