#include "ledger/ledger_fixture.h"

char *with_double_quotes(const char *text) {
    char *copy = slice_copy(test_arena(), slice_of(text));
    for (char *quote = copy; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    return copy;
}

Slice ledger_fixture_empty(void) {
    return history_empty(test_arena(), LEDGER_PATH).text;
}

Slice ledger_fixture_first(void) {
    return ledger_fixture_add(ledger_fixture_empty(), FIRST_EVENTS);
}

Slice ledger_fixture_add(Slice text, const char *events) {
    Text lines = {.arena = test_arena()};
    for (Slice rest = slice_of(with_double_quotes(events)), line; slice_next_line(&rest, &line);) {
        text_addf(&lines, ",%.*s}\n", (int)line.size, line.bytes);
    }
    const History *history = ledger_fixture_history(text);
    return history_append(test_arena(), history, history->heads.items, history->heads.count,
                          text_slice(&lines));
}

Slice ledger_fixture_merge(Slice ours, Slice theirs, const char *events) {
    return ledger_fixture_add(
        history_union(test_arena(), ledger_fixture_history(ours), ledger_fixture_history(theirs)),
        events);
}

History *ledger_fixture_history(Slice text) {
    History *history = NEW(test_arena(), History, 1);
    Diagnostics *diags = test_diags();
    bool sound = history_read(test_arena(), LEDGER_PATH, text, history, diags);
    test_expect_no_failure(diags);
    cr_assert(sound);
    return history;
}

Ledger *ledger_fixture_read(Slice text) {
    Diagnostics *diags = test_diags();
    Ledger *ledger = ledger_read(test_arena(), LEDGER_PATH, text, diags);
    test_expect_no_failure(diags);
    cr_assert(ledger);
    return ledger;
}

const Diagnostic *ledger_fixture_refusal(Slice text, const char *name) {
    Diagnostics *diags = test_diags();
    cr_assert_not(ledger_read(test_arena(), LEDGER_PATH, text, diags), "accepted:\n%.*s",
                  (int)text.size, text.bytes);
    const Diagnostic *found = test_expect_diag(diags, name);
    cr_assert(diags->list.count == 1 && found->severity == SEVERITY_ERROR && found->hint);
    cr_assert_str_eq(found->where.file, LEDGER_PATH);
    return found;
}

const Record *ledger_fixture_record(const Ledger *ledger, Level level, const char *key) {
    uint32_t index = ledger_find(ledger, level, key);
    cr_assert_neq(index, NONE, "no %s %s", LEVEL_NAMES[level], key);
    return ledger_record(ledger, index);
}

Slice replaced(Slice text, const char *old, const char *replacement) {
    const char *rest = slice_copy(test_arena(), text);
    cr_assert_not_null(strstr(rest, old), "no %s in\n%s", old, rest);
    Text result = {.arena = test_arena()};
    for (const char *found; (found = strstr(rest, old)); rest = found + strlen(old)) {
        text_addf(&result, "%.*s%s", (int)(found - rest), rest, replacement);
    }
    text_add(&result, rest);
    return text_slice(&result);
}

bool same_bytes(Slice a, Slice b) {
    return a.size == b.size && memcmp(a.bytes, b.bytes, a.size) == 0;
}
