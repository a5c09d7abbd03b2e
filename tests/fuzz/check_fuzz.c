// The input is a rules file, a form feed, and a game's file. It is checked and then fixed.
#include "check/fix.h"
#include "harness.h"

void fuzz_one(Arena *arena, Slice input) {
    const char *feed = memchr(input.bytes, '\f', input.size);
    size_t start = feed ? (size_t)(feed - input.bytes) + 1 : 0;
    fuzz_empty_folder(arena, "game");
    fuzz_write("game/" RULES_FILE_NAME, (Slice){input.bytes, start ? start - 1 : 0});
    fuzz_write("game/events.txt", (Slice){input.bytes + start, input.size - start});

    Diagnostics diags = {.arena = arena};
    FileSearch search = {0};
    PUSH(arena, search.paths, "game");
    Check check;
    bool checked = check_run(arena, SAMPLE "/keys.jsonl", search, 1, &check, &diags);
    fuzz_require_verdict(checked, &diags);
    if (checked) {
        fix_plan(arena, &check);
        for (uint32_t i = 0; i < check.findings.count; i++) {
            const Finding *finding = &check.findings.items[i];
            REQUIRE(key_use_describe(arena, &check.words, finding->mention->use, NULL));
        }
        REQUIRE(fix_apply(arena, &check, NULL, &diags));
    }
}
