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

static void expect_hythe_lost(const char *script) {
    expect_contains(run_script(1, script).out, "hythe is lost");
}

// A repository in `folder` whose main has the ledger's, at its "branch", as the submodule "sub".
static void add_as_submodule(const char *folder) {
    git(0, "config", "--file", "settings", "protocol.file.allow", "always");
    git(0, "config", "--file", "settings", "user.name", "Designer");
    git(0, "config", "--file", "settings", "user.email", "designer@example.com");
    setenv("GIT_CONFIG_GLOBAL", test_path("settings"), 1);
    git(0, "init", "--quiet", "--initial-branch=main", folder);
    git(0, "-C", folder, "submodule", "--quiet", "add", "--name", "maps", test_path("."), "sub");
    git(0, "-C", folder, "commit", "--quiet", "--message", "Add the map");
}

#define IN_SUB "main:sub/" KEYS " sub/" KEYS

Test(git, a_submodule_is_read_at_its_recorded_commit) {
    fork_ledger();
    add_as_submodule("outer");
    const char *warnings =
        run_script(0, "cd outer && $0 diff " IN_SUB " && $0 diff :sub/" KEYS " sub/" KEYS).err;
    cr_expect_null(strstr(warnings, "no such file"));
    write_first("outer/sub/" KEYS);
    expect_hythe_lost("cd outer && $0 diff " IN_SUB);
    // Moved, it is still in the store under its name.
    expect_hythe_lost("cd outer && git mv sub maps && $0 diff main:sub/" KEYS " maps/" KEYS);
    expect_hythe_lost("cd outer && $0 diff main:maps/" KEYS " maps/" KEYS);
    run_script(
        0, "cd outer && git worktree add -q ../linked && cd ../linked && $0 report main:sub/" KEYS);
}

Test(git, a_submodule_that_lacks_the_commit_is_told_what_to_fetch) {
    fork_ledger();
    add_as_submodule("outer");
    git(0, "clone", "--quiet", "outer", "copy");
    write_first("copy/sub/" KEYS);
    expect_contains(run_script(2, "cd copy && $0 diff " IN_SUB).err, "git submodule update --init");
}

Test(git, a_first_ledger_passes_in_a_submodule_but_not_in_a_stray_clone) {
    fork_ledger();
    add_as_submodule("outer");
    write_first("outer/sub/new.jsonl");
    expect_contains(run_script(0, "cd outer && $0 diff main:sub/new.jsonl sub/new.jsonl").err,
                    "counts as new");
    expect_hythe_lost("cd outer && rm sub/" KEYS " && $0 diff main:sub/new.jsonl sub/new.jsonl");
    git(0, "clone", "--quiet", ".", "outer/stray");
    run_script(2, "cd outer && $0 diff main:stray/" KEYS " stray/" KEYS);
}

Test(git, links_are_followed_as_the_revision_has_them) {
    fork_ledger();
    run_script(0, "mkdir data && ln -s ../game data/map && ln -s data/map/keys.jsonl keys && ln -s "
                  "\"$PWD/game\" whole && ln -s .. out && ln -s round round");
    team_commit("Link the map");
    write_first(KEYS);
    expect_hythe_lost("$0 diff HEAD:data/map/keys.jsonl data/map/keys.jsonl");
    expect_hythe_lost("$0 diff :data/map/keys.jsonl data/map/keys.jsonl");
    expect_hythe_lost("$0 diff HEAD:whole/keys.jsonl whole/keys.jsonl");
    expect_hythe_lost("$0 diff \"HEAD:$PWD/keys\" keys");
    expect_hythe_lost("cd data && $0 diff HEAD:map//../game/./keys.jsonl ../keys");
    expect_hythe_lost("rm keys && cp " KEYS " keys && $0 diff HEAD:keys keys");
    expect_contains(test_mapc(2, "diff", "HEAD:out/keys", KEYS).err, "out of the repository");
    expect_contains(test_mapc(2, "diff", "HEAD:round", KEYS).err, "in a circle");
}

Test(git, a_moved_ledger_is_held_to_its_past) {
    fork_ledger();
    git(0, "mv", KEYS, "world.keys");
    expect_contains(test_mapc(0, "diff", "main:world.keys", "world.keys").err, "older ledger is");
    team_commit("Move the ledger");
    write_first("world.keys");
    expect_hythe_lost("$0 diff main:world.keys world.keys");
    expect_hythe_lost("mv world.keys other && $0 diff HEAD:other other");
    // And as seen from main, which has yet to merge the move.
    git(0, "switch", "--quiet", "--force", "main");
    test_mapc(0, "diff", "branch:world.keys", KEYS);
    write_first(KEYS);
    expect_hythe_lost("$0 diff branch:world.keys " KEYS);
    expect_hythe_lost("$0 diff branch:" KEYS " " KEYS);
}

Test(git, a_second_map_is_new_unless_git_ignores_it) {
    fork_ledger();
    write_first("second.jsonl");
    write_first("build/keys.jsonl");
    expect_contains(test_mapc(0, "diff", "main:second.jsonl", "second.jsonl").err, "counts as new");
    test_mapc(2, "diff", "main:build/keys.jsonl", "build/keys.jsonl");
}

Test(git, a_partial_clone_fetches_or_fails) {
    fork_ledger();
    git(0, "config", "uploadpack.allowFilter", "true");
    const char *url = string_format(test_arena(), "file://%s", test_path("."));
    const char *const filters[] = {"--filter=blob:none", "--filter=tree:0"};
    for (size_t i = 0; i < COUNT_OF(filters); i++) {
        git(0, "clone", "--quiet", filters[i], url, "part");
        git(0, "-C", "part", "remote", "set-url", "origin", test_path("none"));
        expect_contains(run_script(3, "cd part && $0 diff origin/main:" KEYS " " KEYS).err,
                        "this clone is partial");
        git(0, "-C", "part", "remote", "set-url", "origin", url);
        run_script(0, "cd part && $0 diff origin/main:" KEYS " " KEYS " && rm -rf ../part");
    }
}

Test(git, filters_are_applied_and_a_pointer_is_refused) {
    team_init();
    git(0, "config", "filter.turn.clean", "tr a-z n-za-m");
    git(0, "config", "filter.turn.smudge", "tr a-z n-za-m");
    git(0, "config", "filter.turn.required", "true");
    test_write_text(".gitattributes", "keys.jsonl filter=turn\n");
    test_write_text("pointer", "version https://git-lfs.github.com/spec/v1\n");
    write_first(KEYS);
    team_commit("Start the map");
    test_mapc(0, "diff", KEYS_ON_MAIN, KEYS);
    expect_contains(test_mapc(2, "diff", "main:pointer", KEYS).err, "git lfs fetch");
    git(0, "config", "filter.turn.smudge", "false");
    expect_contains(test_mapc(3, "diff", KEYS_ON_MAIN, KEYS).err, "git cannot read it");
}

Test(git, the_index_in_a_conflict_has_only_sides) {
    fork_ledger();
    git(1, "merge", "main");
    write_first(KEYS);
    expect_contains(run_script(2, "$0 diff :" KEYS " " KEYS).err, "in conflict");
    expect_hythe_lost("$0 diff :2:" KEYS " " KEYS);
}

// Commits in `folder` with a pre-commit hook, whose output git passes on as errors.
static Outcome commit_with_hook(int status, const char *folder, const char *script) {
    test_write_text("hooks/pre-commit", string_format(test_arena(), "#!/bin/sh\nmapc='%s'\n%s\n",
                                                      MAPC_PROGRAM, script));
    test_program(0, "chmod", "+x", "hooks/pre-commit");
    const char *hooks = string_format(test_arena(), "core.hooksPath=%s", test_path("hooks"));
    return git(status, "-C", folder, "-c", hooks, "commit", "--quiet", "--all", "--allow-empty",
               "-m.");
}

Test(git, a_hook_may_change_folders_in_a_linked_worktree) {
    fork_ledger();
    git(0, "worktree", "add", "--quiet", "linked");
    write_first("linked/" KEYS);
    expect_contains(
        commit_with_hook(1, "linked", "cd game && $mapc diff HEAD:keys.jsonl keys.jsonl").err,
        "hythe is lost");
    // With --all, only the index that git names to the hook has the change.
    expect_contains(
        commit_with_hook(1, "linked", "cd game && $mapc diff HEAD:keys.jsonl :keys.jsonl").err,
        "hythe is lost");
}

Test(git, a_hook_may_look_into_a_submodule) {
    fork_ledger();
    add_as_submodule("outer");
    run_script(
        0,
        "cd outer && git worktree add -q ../linked && git -C ../linked submodule -q update --init");
    write_first("linked/sub/" KEYS);
    expect_contains(commit_with_hook(1, "linked", "$mapc diff " IN_SUB).err, "hythe is lost");
    expect_contains(commit_with_hook(1, "linked", "cd sub && $mapc diff HEAD:" KEYS " " KEYS).err,
                    "hythe is lost");
}

Test(git, a_hook_builds_after_a_switch_of_branches) {
    MapFixture *fixture = map_fixture_of_two_areas();
    team_init();
    run_script(0, "mkdir game && cp *.* game && git add game && git commit -qm. && git worktree "
                  "add -q linked");
    map_fixture_paint(fixture, OCEAN, (Box){10, 10, 40, 50});
    map_fixture_build(fixture);
    run_script(0, "cp -r build *.png linked/game");
    commit_with_hook(0, "linked", "$mapc build game/map.json --dry-run");
}

Test(git, a_repository_may_lie_apart_from_its_checkout) {
    fork_ledger();
    write_first(KEYS);
    run_script(0, "mv .git store");
    expect_hythe_lost(
        "cd game && GIT_DIR=../store GIT_WORK_TREE=.. $0 diff main:keys.jsonl keys.jsonl");
    run_script(0, "git clone -q --bare store bare && cd bare && GIT_DIR=. $0 diff main:" KEYS
                  " branch:" KEYS);
}

Test(git, an_output_folder_may_lie_behind_a_link) {
    map_fixture_of_two_areas();
    team_init();
    test_write_text(".gitignore", "");
    test_program(0, "ln", "-s", "build", "latest");
    team_commit("Start the map");
    cr_expect_eq(size_at(mapc_json(0, "diff", "main:latest/", "latest"), "retired"), 0);
    test_mapc(2, "diff", "main:none", "latest");
}
