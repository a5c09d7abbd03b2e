// Ledgers that are named as REV:PATH.
#include "ledgers.h"

#include <stdlib.h>

SUITE(git);

#define KEYS "game/keys.jsonl"

static const char KEYS_ON_MAIN[] = "main:" KEYS;

// Main has gone on to retire Deal. Ends on "branch", which added Rye.
static void fork_ledger(void) {
    team_init();
    team_commit("Start the game");
    Slice base =
        write_revision(KEYS, ledger_fixture_first(), PLACE("hythe", 3, "#000003", "[70,9]"));
    team_commit("Start the map");
    git(0, "branch", "branch");
    write_revision(KEYS, base, RETIRE("location", "deal", "'dover'"));
    team_commit("Flood Deal");
    git(0, "switch", "--quiet", "branch");
    write_revision(KEYS, base, PLACE("rye", 4, "#000004", "[40,20]"));
    team_commit("Raise Rye");
}

// The shell's $0 is mapc.
static Outcome run_script(int status, const char *script) {
    return test_program(status, "sh", "-c", script, MAPC_PROGRAM);
}

Test(git, a_branch_that_is_behind_is_not_blamed) {
    fork_ledger();
    const char *const names[] = {KEYS, "branch:" KEYS, ":" KEYS};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const cJSON *json = mapc_json(0, "diff", KEYS_ON_MAIN, names[i], "--max-retired", "0");
        cr_expect(int_at(json, "behind") == 1 && size_at(json, "new") == 1);
        cr_expect(size_at(json, "woken") == 0 && size_at(json, "faults") == 0);
    }
    expect_contains(test_mapc(0, "diff", KEYS_ON_MAIN, KEYS).out, "has yet to merge");
}

Test(git, a_branch_that_is_behind_is_blamed_for_its_own_loss) {
    fork_ledger();
    write_first(KEYS);
    const cJSON *json = mapc_json(1, "diff", KEYS_ON_MAIN, KEYS);
    cr_expect_eq(size_at(json, "faults"), 1);
    cr_expect_str_eq(text_at(json, "faults.0.key"), "hythe");
}

Test(git, a_merge_that_takes_one_side_is_blamed) {
    fork_ledger();
    git(0, "merge", "--strategy=ours", "--no-commit", "main");
    expect_contains(test_mapc(1, "diff", KEYS_ON_MAIN, KEYS).out, "deal is revived");
    team_commit("Merge main");
    expect_contains(test_mapc(1, "diff", KEYS_ON_MAIN, KEYS).out, "deal is revived");
}

Test(git, a_revert_that_takes_the_ledger_along_is_blamed) {
    fork_ledger();
    git(0, "switch", "--quiet", "--create", "undo", "main");
    git(0, "revert", "--no-edit", "HEAD");
    expect_contains(test_mapc(1, "diff", KEYS_ON_MAIN, KEYS).out, "deal is revived");
}

Test(git, a_shallow_clone_is_told_what_to_fetch) {
    fork_ledger();
    const char *url = string_format(test_arena(), "file://%s", test_path("."));
    git(0, "clone", "--quiet", "--depth=1", url, "one");
    git(0, "clone", "--quiet", "--depth=1", "--no-single-branch", url, "all");
    expect_contains(run_script(2, "cd one && $0 diff origin/main:" KEYS " " KEYS).err,
                    "fetch-depth: 0");
    expect_contains(run_script(2, "cd all && $0 diff origin/main:" KEYS " " KEYS).err,
                    "git fetch --unshallow");
    expect_contains(run_script(2, "cd all && $0 diff main:" KEYS " " KEYS).err,
                    "did you mean origin/main:");
    run_script(0, "cd all && git fetch -q --unshallow && $0 diff origin/main:" KEYS " " KEYS);
}

Test(git, paths_start_from_the_top_or_from_here) {
    fork_ledger();
    run_script(0, "cd game && $0 diff main:" KEYS " keys.jsonl && $0 diff main:keys.jsonl "
                  "keys.jsonl && $0 diff main:./keys.jsonl keys.jsonl");
    cr_expect_eq(int_at(mapc_json(0, "report", KEYS_ON_MAIN), "levels.location.retired"), 1);
    write_first("main:odd name");
    test_mapc(0, "diff", "main:odd name", KEYS);
}

Test(git, a_first_ledger_passes_but_a_slip_does_not) {
    fork_ledger();
    expect_contains(test_mapc(0, "diff", "main~2:game/keys.jsonl", KEYS).err, "counts as new");
    expect_contains(test_mapc(2, "diff", "main:game/kesy.jsonl", KEYS).err, "git has no file");
    expect_contains(test_mapc(2, "diff", "mian:game/keys.jsonl", KEYS).err, "no revision mian");
    expect_contains(test_mapc(2, "report", "--", "--all:keys").err, "no revision --all");
}

Test(git, without_a_repository_or_git) {
    write_first(KEYS);
    setenv("GIT_DIR", test_path("none"), 1);
    expect_contains(test_mapc(2, "diff", KEYS_ON_MAIN, KEYS).err, "inside the git repository");
    setenv("PATH", test_path("none"), 1);
    expect_contains(test_mapc(3, "diff", KEYS_ON_MAIN, KEYS).err, "cannot run git");
}

Test(git, a_ledger_larger_than_a_pipe_is_read_whole) {
    team_init();
    Text name = {.arena = test_arena()};
    text_addf(&name, SET("area", "england", "'name':'%0300000d'"), 7);
    write_revision(KEYS, ledger_fixture_first(), name.bytes);
    team_commit("Start the map");
    cr_expect_eq(size_at(mapc_json(0, "report", KEYS_ON_MAIN), "revisions"), 2);
}

Test(git, output_folders_may_be_in_git) {
    MapFixture *fixture = map_fixture_of_two_areas();
    team_init();
    test_write_text(".gitignore", "");
    team_commit("Start the map");
    git(0, "branch", "branch");
    map_fixture_paint(fixture, OCEAN, (Box){10, 10, 40, 50});
    map_fixture_build(fixture);
    team_commit("Flood a coast");
    cr_expect_gt(size_at(mapc_json(0, "diff", "branch:build", "main:build"), "retired"), 0);
    git(0, "switch", "--quiet", "branch");
    cr_expect_eq(int_at(mapc_json(0, "diff", "main:build", "build"), "behind"), 1);
}
