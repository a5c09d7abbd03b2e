#include "base/hash.h"
#include "base/limits.h"
#include "ledger/ledger_fixture.h"
#include "ledger/lines.h"
#include "limits/capped.h"

SUITE(ledgers);

// Each revision gives Dover another size. Appending them one by one would take quadratic time.
static Slice with_revisions(uint32_t count) {
    Text text = {.arena = test_arena()};
    text_add_slice(&text, ledger_fixture_first());
    Heading heading = {.id = ledger_fixture_history(ledger_fixture_first())->revisions.items[0].id};
    for (uint32_t number = 2; number <= count; number++) {
        const char *event = string_format(
            test_arena(), ",\"set\":\"location\",\"key\":\"dover\",\"size\":%u}", 11 + number % 2);
        heading = (Heading){number, .parents = {heading.id}, .parent_count = 1, .event_count = 1};
        heading.id = hash_slice(slice_of(event), hash_parents(&heading));
        heading_write(&text, &heading, "\n");
        text_addf(&text, "%s%s\n", tag_of(test_arena(), heading.id), event);
    }
    return text_slice(&text);
}

Test(ledgers, fifty_thousand_revisions_are_no_burden) {
    test_write("old.jsonl",
               ledger_fixture_add(with_revisions(25000), LOCATION("rye", 3, "#000003")));
    test_write("new.jsonl", with_revisions(50000));
    static const char *const COMMANDS[][7] = {
        {"report", "new.jsonl"},
        {"show", "dover", "--ledger", "new.jsonl"},
        {"merge", "old.jsonl", "old.jsonl", "new.jsonl", "--out", "both.jsonl"},
        {"diff", "new.jsonl", "both.jsonl"},
    };
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        Outcome outcome = run_capped(400 * 1024, 5, COMMANDS[i]);
        cr_expect_eq(outcome.status, 0, "%s: %d: %s", COMMANDS[i][0], outcome.status, outcome.err);
    }
}

Test(ledgers, line_length) {
    const char *event =
        repeated("'set':'location','key':'dover','name':'", "a", MAX_LINE_BYTES, "'");
    test_write("long.jsonl", ledger_fixture_add(ledger_fixture_first(), event));
    expect_refusal(capped(100, 2, "report", "long.jsonl"), "and the limit is 1048576");
}

Test(ledgers, a_ledger_that_could_not_be_read_again_is_not_accepted) {
    // It is refused by its size alone, so the bytes need not be there.
    ledger_fixture_refusal((Slice){"", (size_t)MAX_FILE_BYTES + 1}, "ledger-too-large");
}

Test(ledgers, a_glob_with_many_wildcards_is_quick) {
    test_write("a.jsonl", ledger_fixture_first());
    test_write_text(repeated("game/", "a", 200, ".txt"), "dover");
    Outcome outcome = capped(100, 2, "check", "--ledger", "a.jsonl", "game", "--exclude",
                             repeated("", "*a{,}", 40, "b"));
    cr_expect_eq(outcome.status, 0, "%d: %s", outcome.status, outcome.err);
}
