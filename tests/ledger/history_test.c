#include "ledger/ledger_fixture.h"

#include <cJSON.h>

SUITE(history);

static Slice two_revisions(void) {
    return ledger_fixture_add(ledger_fixture_first(), RETIRE("location", "deal", "'dover'"));
}

static uint64_t last_id(Slice text) {
    const History *history = ledger_fixture_history(text);
    return history->revisions.items[history->revisions.count - 1].id;
}

static bool is_prefix(Slice start, Slice text) {
    return start.size <= text.size && same_bytes(start, (Slice){text.bytes, start.size});
}

Test(history, revisions_are_appended_and_read_back) {
    Slice text = two_revisions();
    cr_expect(is_prefix(ledger_fixture_empty(), text) && is_prefix(ledger_fixture_first(), text));
    const History *history = ledger_fixture_history(text);
    cr_assert_eq(history->revisions.count, 2);
    const Revision *first = &history->revisions.items[0];
    const Revision *second = &history->revisions.items[1];
    cr_expect(first->line == 2 && first->event_count == 7 && first->parent_count == 0);
    cr_expect(second->line == 10 && second->event_count == 1 && second->depth == 1);
    cr_expect(second->parent_count == 1 && second->parents[0] == 0);
    cr_expect(history->heads.count == 1 && history->heads.items[0] == 1);
    cr_expect(history_find(history, second->id) == 1 && history_find(history, 1) == NONE);
}

Test(history, every_line_is_json) {
    Slice rest = two_revisions();
    uint32_t lines = 0;
    for (Slice line; slice_next_line(&rest, &line); lines++) {
        cJSON *json = cJSON_ParseWithOpts(slice_copy(test_arena(), line), NULL, true);
        cr_expect(cJSON_IsObject(json), "%.*s", (int)line.size, line.bytes);
        cJSON_Delete(json);
    }
    cr_expect_eq(lines, 11);
}

// Ledgers in studios' repositories depend on these bytes. Never change them.
Test(history, format_1_is_frozen) {
    Slice text = ledger_fixture_add(ledger_fixture_add(ledger_fixture_empty(), CANVAS),
                                    "'quota':'land','count':5,'scale':7\n");
    cr_expect_str_eq(
        text.bytes,
        with_double_quotes(
            "{'format': 1, 'ledger': 'mapc'}\n"
            "{'revision':1,'id':'358f6c7e8e1a879d','parents':[],'events':1}\n"
            "{'rev':'358f6c7e','canvas':[100,50],'wrap':false,'first':[0,0,100,50]}\n"
            "{'revision':2,'id':'99fd44d8af03bf21','parents':['358f6c7e8e1a879d'],'events':1}\n"
            "{'rev':'99fd44d8','quota':'land','count':5,'scale':7}\n"));
}

Test(history, an_id_depends_on_events_and_parents) {
    const char *event = SET("area", "england", "'size':99");
    uint64_t id = last_id(ledger_fixture_add(ledger_fixture_first(), event));
    cr_expect_neq(id, last_id(ledger_fixture_add(two_revisions(), event)));
    cr_expect_neq(id, last_id(ledger_fixture_add(ledger_fixture_first(),
                                                 SET("area", "england", "'size':98"))));
}

Test(history, what_checkouts_and_editors_do_changes_nothing) {
    Slice plain = two_revisions();
    const Slice saved[] = {
        replaced(plain, "\n", "\r\n"),
        replaced(plain, "}\n{\"revision\":2", "}\r\n{\"revision\":2"),
        replaced(plain, "\n", " \t\n\n"),
        replaced(plain, "{\"format", "\xef\xbb\xbf{\"format"),
        {plain.bytes, plain.size - 1},
        {replaced(plain, "\n", "\r\n").bytes, replaced(plain, "\n", "\r\n").size - 1},
    };
    const char *event = SET("area", "england", "'size':99");
    for (size_t i = 0; i < COUNT_OF(saved); i++) {
        Slice longer = ledger_fixture_add(saved[i], event);
        cr_expect(is_prefix(saved[i], longer), "case %zu", i);
        cr_expect_eq(last_id(longer), last_id(ledger_fixture_add(plain, event)), "case %zu", i);
        cr_expect_eq(
            ledger_fixture_record(ledger_fixture_read(longer), LEVEL_AREA, "england")->facts.size,
            99);
    }
}

Test(history, a_file_with_crlf_keeps_it) {
    Slice longer = ledger_fixture_add(replaced(ledger_fixture_first(), "\n", "\r\n"),
                                      RETIRE("location", "deal", "'dover'"));
    cr_expect(same_bytes(longer, replaced(two_revisions(), "\n", "\r\n")));
}

Test(history, a_changed_bit_in_any_revision_is_found) {
    Slice text = two_revisions();
    char *bytes = slice_copy(test_arena(), text);
    for (size_t at = ledger_fixture_empty().size; at < text.size; at++) {
        bytes[at] = (char)(text.bytes[at] ^ 1 << at % 5);
        ledger_fixture_refusal((Slice){bytes, text.size}, "damaged-ledger");
        bytes[at] = text.bytes[at];
    }
}

Test(history, a_hand_edit_is_traced_to_its_revision) {
    const Diagnostic *fault =
        ledger_fixture_refusal(replaced(two_revisions(), "gone", "lost"), "damaged-ledger");
    cr_expect_eq(fault->where.line, 10);
    cr_expect(strstr(fault->message, "lines 10 to 11"), "%s", fault->message);
    cr_expect(strstr(fault->hint, "git checkout -- " LEDGER_PATH), "%s", fault->hint);
}

Test(history, a_cut_is_found_unless_it_falls_between_revisions) {
    Slice text = two_revisions();
    const size_t ends[] = {ledger_fixture_empty().size, ledger_fixture_first().size, text.size};
    for (size_t size = 0, whole = 0; size <= text.size; size++) {
        Slice cut = {arena_copy(test_arena(), text.bytes, size, 1), size};
        if (size + 1 >= ends[whole]) {
            cr_assert_eq(ledger_history(ledger_fixture_read(cut))->revisions.count, whole);
            whole += size == ends[whole];
        } else {
            ledger_fixture_refusal(cut, whole ? "damaged-ledger" : "not-a-ledger");
        }
    }
}

Test(history, a_lost_line_is_found) {
    Slice text = two_revisions();
    Slice rest = {text.bytes + ledger_fixture_empty().size,
                  text.size - ledger_fixture_empty().size};
    for (Slice line; slice_next_line(&rest, &line);) {
        ledger_fixture_refusal(replaced(text, slice_copy(test_arena(), line), ""),
                               "damaged-ledger");
    }
}

Test(history, a_lost_or_renumbered_revision_is_found) {
    Slice text = two_revisions();
    const char *first = ledger_fixture_first().bytes + ledger_fixture_empty().size;
    const Diagnostic *fault = ledger_fixture_refusal(replaced(text, first, ""), "damaged-ledger");
    cr_expect(fault->where.line == 2 && strstr(fault->message, "is missing"));
    fault = ledger_fixture_refusal(replaced(text, "\"revision\":2", "\"revision\":3"),
                                   "damaged-ledger");
    cr_expect(fault->where.line == 10 && strstr(fault->message, "wrong number"));
}

Test(history, a_revision_cannot_merge_one_parent_with_itself) {
    const uint32_t parents[] = {0, 0};
    Slice text = history_append(test_arena(), ledger_fixture_history(ledger_fixture_first()),
                                parents, 2, slice_of(""));
    cr_expect_eq(ledger_fixture_refusal(text, "damaged-ledger")->where.line, 10);
}

Test(history, a_newer_format_asks_for_a_newer_mapc) {
    const Diagnostic *fault =
        ledger_fixture_refusal(slice_of("{\"format\": 2, \"more\": []}\n[1]\n"), "newer-ledger");
    cr_expect(strstr(fault->message, "format 2") && strstr(fault->hint, "update"));
}

Test(history, other_files_are_no_ledgers) {
    static const char *const FILES[] = {
        "",
        "\n\n",
        "{}",
        "{\"format\": 0}",
        "{\"format\": \"1\"}",
        "color,kind\n",
        "\x89PNG\r\n",
        "{\"format\": 1, \"layers\": []}",
        "{\n  \"format\": 1\n}\n",
    };
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        cr_expect_geq(ledger_fixture_refusal(slice_of(FILES[i]), "not-a-ledger")->where.line, 1);
    }
}

Test(history, a_union_keeps_ours_and_adds_what_it_lacks) {
    Slice theirs = ledger_fixture_add(ledger_fixture_first(), LOCATION("hythe", 3, "#000003"));
    const History *ours = ledger_fixture_history(two_revisions());
    Slice text =
        history_union(test_arena(), ours, ledger_fixture_history(replaced(theirs, "\n", "\r\n")));
    cr_expect(is_prefix(ours->text, text) && !strchr(text.bytes, '\r'));
    const History *both = ledger_fixture_history(text);
    cr_assert(both->revisions.count == 3 && both->heads.count == 2);
    cr_expect_eq(both->revisions.items[2].id, last_id(theirs));
    const bool *before = history_ancestors(test_arena(), both, &both->heads.items[1], 1);
    cr_expect(before[0] && !before[1] && before[2]);
    cr_expect(same_bytes(history_union(test_arena(), both, ours), text));
    cr_expect(strstr(ledger_fixture_refusal(text, "unmerged-ledger")->hint, "mapc merge"));
}
