#include "limits/capped.h"

#include "os/file.h"

Outcome run_capped(uint32_t kibibytes, uint32_t seconds, const char *const *words) {
    Arena *arena = test_arena();
#ifdef SANITIZED
    (void)kibibytes;
    const char *caps = string_format(arena, "ulimit -t %u", 20 * seconds);
#else
    const char *caps = string_format(arena, "ulimit -v %u && ulimit -t %u", kibibytes, seconds);
#endif
    // Each further arena of glibc's would reserve 64 MiB that it never uses.
    const char *script = string_format(arena, "%s && MALLOC_ARENA_MAX=1 exec \"$0\" \"$@\"", caps);
    const char *shell[] = {"sh", "-c", script, MAPC_PROGRAM};
    Strings all = {0};
    for (size_t i = 0; i < COUNT_OF(shell); i++) {
        PUSH(arena, all, shell[i]);
    }
    do {
        PUSH(arena, all, *words);
    } while (*words++);
    return test_run(all.items);
}

void expect_refusal(Outcome outcome, const char *part) {
    cr_assert_eq(outcome.status, 2, "status %d, wanting \"%s\":\n%.999s", outcome.status, part,
                 outcome.err);
    cr_assert_lt(strlen(outcome.err), 2000, "%.2000s", outcome.err);
    expect_contains(outcome.err, part);
    cr_expect_not(file_exists(test_path("keys.jsonl")));
    cr_expect_not(file_exists(test_path("build")));
}

const char *repeated(const char *start, const char *middle, size_t count, const char *end) {
    Text text = {.arena = test_arena()};
    text_add(&text, start);
    for (size_t i = 0; i < count; i++) {
        text_add(&text, middle);
    }
    text_add(&text, end);
    return text.bytes;
}
