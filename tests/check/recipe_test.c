// Runs the mapc lines of the recipe in docs/ci.md on a pull request.
#include "check/game.h"

SUITE(recipe);

#define shell(script) test_program(0, "sh", "-ec", script)
#define GIT "git -c user.name=Test -c user.email=test@example.org -c commit.gpgsign=false "

static Outcome step(const char *command, int status) {
    const char *page = test_read(TESTDATA "/../docs/ci.md").bytes;
    const char *line = strstr(page, string_format(test_arena(), "run: mapc %s ", command));
    cr_assert_not_null(line, "the recipe has no step for %s", command);
    line += strlen("run: mapc");
    const char *script =
        string_format(test_arena(), "GITHUB_BASE_REF=main GITHUB_STEP_SUMMARY=summary; \"$0\"%.*s",
                      (int)strcspn(line, "\n"), line);
    return test_program(status, "sh", "-c", script, MAPC_PROGRAM);
}

Test(recipe, each_step_catches_its_fault) {
    const char *example = TESTDATA "/anatolia";
    test_program(0, "cp", "-r", example, "game");
    test_write_text("game/events/war.txt", "goal = epirus\n");
    shell("git init -q; git add game; " GIT "commit -qm Start;"
          "git update-ref refs/remotes/origin/main HEAD");
    step("build", 0);
    step("diff", 0);
    step("check", 0);

    shell("sed -i s/,Epirus,/,Apeiros,/ game/legend.csv");
    expect_contains(step("build", 1).err, "::error file=game/keys.jsonl,");
    test_mapc(0, "build", "game/map.json", "--retire-names");
    step("build", 0);
    step("diff", 0);
    expect_contains(game_read("summary"), "apeiros");
    expect_contains(step("view", 0).out, "game/build/view.html");
    expect_contains(step("check", 1).out, "::error file=game/events/war.txt,line=1,col=8,");
    check(0, "--ledger", "game/keys.jsonl", "--fix", "game/events");
    step("check", 0);

    shell(GIT "commit -qam Rename; git update-ref refs/remotes/origin/main HEAD;"
              "git checkout -q HEAD~ -- game");
    step("diff", 1);
}

Test(recipe, the_last_step_catches_a_table_that_is_behind) {
    const char *example = TESTDATA "/anatolia";
    test_program(0, "cp", "-r", example, "game");
    test_write_text("game/people.csv", "key,people\nankara,900\n");
    shell("sed -i 's/^{/{\"data\": [{\"csv\": \"people.csv\", \"columns\": "
          "{\"people\": {\"type\": \"integer\", \"carry\": \"share\"}}}],/' game/map.json");
    step("data", 0);
    test_mapc(0, "edit", "split", "ankara", "--map", "game/map.json");
    expect_contains(step("data", 1).err, "::error file=game/people.csv,");
    test_mapc(0, "data", "game/map.json", "--fix");
    step("data", 0);
}
