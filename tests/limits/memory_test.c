// Each command is given ever more memory, from the least that it starts in. Until that is enough it
// must end with status 3 and write nothing.
#include "limits/capped.h"
#include "os/file.h"

// A sanitizer cannot run under a cap on memory.
#ifndef SANITIZED

SUITE(memory);

enum { SECONDS = 10, STEP = 256, PLENTY = 1024 * 1024 };

static const char MAP[] = TESTDATA "/anatolia/map.json";
static const char LEDGER[] = TESTDATA "/anatolia/keys.jsonl";

static uint32_t least_to_start(void) {
    uint32_t enough = PLENTY;
    for (uint32_t step = PLENTY / 2; step >= 16; step /= 2) {
        bool starts =
            !run_capped(enough - step, SECONDS, (const char *[]){"--version", NULL}).status;
        enough -= starts ? step : 0;
    }
    return enough;
}

static void starve(const char *written, const char *const *words) {
    uint32_t refusals = 0;
    for (uint32_t cap = least_to_start();; cap += STEP + refusals * 8, refusals++) {
        Outcome outcome = run_capped(cap, SECONDS, words);
        if (outcome.status == 0) {
            break;
        }
        cr_assert_eq(outcome.status, 3, "in %u KiB: %d: %s", cap, outcome.status, outcome.err);
        cr_assert(strstr(outcome.err, "memory"), "in %u KiB: %s", cap, outcome.err);
        cr_assert(!written || !file_exists(test_path(written)), "in %u KiB", cap);
        cr_assert_lt(cap, PLENTY);
    }
    cr_expect_gt(refusals, 0);
    cr_expect(!written || file_exists(test_path(written)));
}

#define STARVE(written, ...) starve(written, (const char *[]){__VA_ARGS__, NULL})

Test(memory, build) {
    STARVE("keys.jsonl", "build", MAP, "--out", "out", "--ledger", "keys.jsonl", "--threads", "2");
}

Test(memory, export) {
    STARVE("out", "export", "eu5", MAP, "--to", "out");
}

Test(memory, report) {
    STARVE(NULL, "report", LEDGER);
}

Test(memory, diff) {
    STARVE(NULL, "diff", LEDGER, LEDGER);
}

Test(memory, merge) {
    // Within a repository, git would be starved too.
    const char *copy = test_write("keys.jsonl", test_read(LEDGER));
    STARVE("both.jsonl", "merge", copy, copy, copy, "--out", "both.jsonl");
}

Test(memory, check) {
    test_write_text("game.txt", "ankara");
    STARVE(NULL, "check", "--ledger", LEDGER, "game.txt");
}

#endif
