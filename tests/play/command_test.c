// Bad input, and signals.
#include "play.h"

#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

SUITE(command);

Test(command, bad_usage_says_what_is_wrong) {
    const char *cases[][3] = {
        {"--ticks", "ten", "--ticks takes a whole number"},
        {"--fps", "0", "--fps takes a whole number from 1"},
        {"--tick", "1", "there is no option --tick"},
        {"--headles", "--ticks=1", "there is no option --headles;"},
        {"--headless=1", "--ticks=1", "there is no option --headless=1"},
        {"--vers", "--ticks=1", "there is no option --vers;"},
        {"-hx", "--ticks=1", "there is no option -hx"},
        {"--", "--ticks=1", "there is no option --;"},
        {"--ticks=1", "--seed", "--seed takes a whole number"},
        {"--ticks=1", "other.pack", "is a second pack"},
        {"--load", "--ticks=1", "--load takes a file"},
        {"--load=a", "--replay=b", "only one of"},
        {"--save=a", "--record=a", "a file each"},
        {"--load", "no\033[2Jfile", "no?[2Jfile: cannot read it"},
        {"--load", FROZEN("game.replay"), "this is not a save"},
        {"--scenario", FROZEN("map.pack"), "not UTF-8 text"},
        {"--save", "notes", "notes: this is not a save, so it is left as it is"},
    };
    test_write_text("notes", "mine");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Outcome run = test_play(2, FROZEN("map.pack"), cases[i][0], cases[i][1]);
        expect_contains(run.err, cases[i][2]);
        cr_expect_str_eq(run.out, "");
    }
    Outcome run = test_play(2, FROZEN("keys.jsonl"));
    expect_contains(run.err, "keys.jsonl: ");
    run = test_play(3, FROZEN("map.pack"), "--record=no/folder");
    expect_contains(run.err, "no/folder: cannot write it");
    run = test_play(0, "--help");
    expect_contains(run.out, "--replay FILE");
}

Test(command, options_come_in_either_form_and_any_order) {
    const char *pack = FROZEN("map.pack");
    setenv("POSIXLY_CORRECT", "1", 1);
    const char *hash = hash_of(pack, "--seed=-7", "--ticks=30");
    cr_expect_str_eq(hash_of("--ticks", "30", pack, "--seed", "-7"), hash);
    cr_expect_str_neq(hash_of(pack, "--seed=7", "--ticks=30"), hash);
    cr_expect_str_eq(test_play(0, "-h", "--nonsense").out, test_play(0, "--help").out);
}

Test(command, a_cut_or_damaged_save_or_replay_is_an_error) {
    const char *files[][2] = {{"--load", FROZEN("game.save")}, {"--replay", FROZEN("game.replay")}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        Slice whole = test_read(files[i][1]);
        test_write("file", (Slice){whole.bytes, whole.size / 2});
        Outcome run = test_play(2, FROZEN("map.pack"), files[i][0], "file", "--ticks=1");
        expect_contains(run.err, "is cut short");
        char *bytes = slice_copy(test_arena(), whole);
        bytes[whole.size / 2] ^= 1;
        test_write("file", (Slice){bytes, whole.size});
        run = test_play(2, FROZEN("map.pack"), files[i][0], "file", "--ticks=1");
        expect_contains(run.err, "is damaged");
    }
}

Test(command, a_draft_can_be_played_but_not_saved_or_recorded) {
    test_write("keys.jsonl", test_read(FROZEN("keys.jsonl")));
    test_mapc(0, "build", FROZEN("map.json"), "--draft", "--ledger", "keys.jsonl", "--out", ".");
    Outcome run = test_play(0, "draft/map.pack", "--load", FROZEN("game.save"), "--ticks=5");
    expect_contains(run.err, "is a draft");
    const char *options[] = {"--save=file", "--record=file"};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        run = test_play(2, "draft/map.pack", options[i], "--ticks=5");
        expect_contains(run.err, "cannot be saved or recorded");
        cr_expect_str_empty(run.out);
        cr_expect_neq(access(test_path("file"), F_OK), 0);
    }
}

Test(command, a_faulty_scenario_names_its_line) {
    const char *cases[][2] = {
        {"# empty", "s: there is no realm"},
        {"own area ankara", "s:1: \"own\" belongs to no realm"},
        {"realm red Red", "s:1: \"red\" is not a color"},
        {"realm #ff0000", "s:1: \"#ff0000\" has no name"},
        {"realm #ff0000 R\n\nown county ankara", "s:3: \"county\" is not a level"},
        {"realm #ff0000 R\nown area ankara ankra", "s:2: \"ankra\" is no key"},
        {"realm #ff0000 R\narmy 0 area ankara", "s:2: \"0\" is not a number of men"},
        {"realm #ff0000 R\narmy 5 area ankara van", "s:2: \"van\" is out of place"},
        {"realm #ff0000 R\nnavy", "s:2: \"navy\" is unknown"},
    };
    const char *pack = example_pack();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        test_write_text("s", cases[i][0]);
        Outcome run = test_play(2, pack, "--scenario=s", "--ticks=0");
        expect_contains(run.err, cases[i][1]);
    }
    test_write_text("plain", "realm #FF0000 Red Hand\nown area van\narmy 5 area van");
    test_write_text("windows", "\xef\xbb\xbfrealm\t#ff0000  Red Hand \r\n\r\n"
                               "own area van # by the lake\r\narmy 5 area van\r\n");
    cr_expect_str_eq(hash_of(pack, "--scenario=plain", "--ticks=9"),
                     hash_of(pack, "--scenario=windows", "--ticks=9"));
}

// It would run for ever. Its output goes to the file "out".
static pid_t start_game(const char *option) {
    const char *folder = test_path(".");
    pid_t child = fork();
    cr_assert(child >= 0);
    if (child == 0) {
        if (chdir(folder) == 0 && freopen("out", "w", stdout)) {
            alarm(120);
            execl(PLAY_PROGRAM, PLAY_PROGRAM, FROZEN("map.pack"), "--headless", "--save=save",
                  "--record=replay", option, NULL);
        }
        _exit(127);
    }
    return child;
}

static const char *await_clean_exit(pid_t child) {
    int status;
    cr_assert_eq(waitpid(child, &status, 0), child);
    cr_assert(WIFEXITED(status) && WEXITSTATUS(status) == 0, "status %#x", status);
    return slice_copy(test_arena(), test_read(test_path("out")));
}

// By its processor time, which a busy machine does not stretch.
static void await_some_play(pid_t child) {
    clockid_t clock;
    cr_assert_eq(clock_getcpuclockid(child, &clock), 0);
    for (struct timespec used = {0}; used.tv_sec == 0 && used.tv_nsec < 300000000; usleep(5000)) {
        cr_assert(waitpid(child, NULL, WNOHANG) == 0 && clock_gettime(clock, &used) == 0);
    }
}

Test(command, a_signal_stops_the_game_and_keeps_what_was_played) {
    const int signals[] = {SIGINT, SIGTERM};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        pid_t child = start_game("--threads=2");
        await_some_play(child);
        kill(child, signals[i]);
        const char *hash = last_line(await_clean_exit(child));
        cr_expect_str_eq(hash_of(FROZEN("map.pack"), "--replay=replay"), hash);
        cr_expect_str_eq(hash_of(FROZEN("map.pack"), "--load=save", "--ticks=0"), hash);
        cr_expect_str_eq(test_program(0, "ls").out, "out\nreplay\nsave\n");
    }
}

Test(command, a_signal_during_loading_writes_nothing) {
    cr_assert_eq(mkfifo(test_path("pipe"), 0600), 0);
    pid_t child = start_game("--scenario=pipe");
    FILE *pipe = fopen(test_path("pipe"), "w"); // waits for the game to open it
    cr_assert(pipe);
    kill(child, SIGTERM);
    fputs("realm #ff0000 Red\n", pipe);
    fclose(pipe);
    cr_expect_str_eq(await_clean_exit(child), "");
    cr_expect_str_eq(test_program(0, "ls").out, "out\npipe\n");
}
