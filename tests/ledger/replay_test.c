#include "base/limits.h"
#include "ledger/invariants.h"
#include "ledger/ledger_fixture.h"

SUITE(replay);

static Slice after(const char *events) {
    return ledger_fixture_add(ledger_fixture_first(), events);
}

static void expect_damage(Slice text, uint32_t line, const char *words) {
    const Diagnostic *fault = ledger_fixture_refusal(text, "damaged-ledger");
    cr_expect(strstr(fault->message, words), "\"%s\" lacks \"%s\"", fault->message, words);
    cr_expect_eq(fault->where.line, line, "line %u: %s", fault->where.line, fault->message);
}

Test(replay, an_empty_ledger_has_nothing) {
    const Ledger *ledger = ledger_fixture_read(ledger_fixture_empty());
    cr_expect(ledger_record_count(ledger) == 0 && !ledger_first_frame(ledger));
    cr_expect_eq(ledger_find(ledger, LEVEL_AREA, "england"), NONE);
    cr_expect_null(ledger_quota(ledger, "land"));
}

Test(replay, records_are_linked_to_their_parents) {
    const Ledger *ledger = ledger_fixture_read(ledger_fixture_first());
    uint32_t deal = ledger_find(ledger, LEVEL_LOCATION, "deal");
    cr_expect_eq(ledger_ancestor(ledger, deal, LEVEL_REGION),
                 ledger_find(ledger, LEVEL_REGION, "britain"));
    cr_expect_eq(ledger_ancestor(ledger, deal, LEVEL_CONTINENT), NONE);
    cr_expect_eq(ledger_find(ledger, LEVEL_AREA, "deal"), NONE);
    cr_expect(ledger_last_id(ledger, LEVEL_LOCATION) == 2 &&
              ledger_last_id(ledger, LEVEL_CONTINENT) == 0);
    cr_expect_eq(ledger_record(ledger, deal)->line, 9);
}

Test(replay, a_set_changes_only_what_it_states) {
    const Record *before =
        ledger_fixture_record(ledger_fixture_read(ledger_fixture_first()), LEVEL_LOCATION, "deal");
    const Ledger *ledger =
        ledger_fixture_read(after(SET("location", "deal", "'name':'Deal','center':[11,20]")));
    const Record *now = ledger_fixture_record(ledger, LEVEL_LOCATION, "deal");
    cr_expect_eq(facts_differing(&before->facts, &now->facts), FACT(NAME) | FACT(CENTER));
    cr_expect(now->facts.center.x == 11 && now->birthplace.x == 10 && now->born == 0);
}

Test(replay, the_latest_quota_holds) {
    const Ledger *ledger = ledger_fixture_read(ledger_fixture_add(
        after("'quota':'land','count':5,'scale':7\n'quota':'sea','count':1,'scale':2\n"),
        "'quota':'land','count':6,'scale':8\n"));
    cr_assert_eq(ledger_quotas(ledger).count, 2);
    cr_expect(ledger_quota(ledger, "land")->count == 6 && ledger_quota(ledger, "sea")->scale == 2);
}

Test(replay, a_chain_of_heirs_is_followed_to_its_end) {
    Slice text =
        ledger_fixture_add(after(RETIRE("location", "deal", "'dover'")),
                           LOCATION("hythe", 3, "#000003") RETIRE("location", "dover", "'hythe'"));
    const Ledger *ledger = ledger_fixture_read(text);
    uint32_t deal = ledger_find(ledger, LEVEL_LOCATION, "deal");
    uint32_t hythe = ledger_find(ledger, LEVEL_LOCATION, "hythe");
    cr_expect(ledger_final_heir(ledger, deal) == hythe &&
              ledger_final_heir(ledger, hythe) == hythe);
    cr_expect_eq(ledger_record(ledger, deal)->retired, 1);
    cr_expect_str_eq(record_status(ledger_record(ledger, deal)), "retired");
    ledger = ledger_fixture_read(ledger_fixture_add(text, RETIRE("location", "hythe", "null")));
    cr_expect_eq(ledger_final_heir(ledger, deal), NONE);
}

Test(replay, a_dormant_name_wakes) {
    Slice text = ledger_fixture_add(after(GROUP("area", "wales", 2, "britain")),
                                    SET("area", "wales", "'dormant':true"));
    cr_expect_str_eq(
        record_status(ledger_fixture_record(ledger_fixture_read(text), LEVEL_AREA, "wales")),
        "dormant");
    text = ledger_fixture_add(text, SET("area", "wales", "'dormant':false"));
    cr_expect_str_eq(
        record_status(ledger_fixture_record(ledger_fixture_read(text), LEVEL_AREA, "wales")),
        "live");
}

Test(replay, an_earlier_revision_can_be_replayed) {
    const History *history = ledger_fixture_history(after(RETIRE("location", "deal", "null")));
    const uint32_t first = 0;
    const Ledger *ledger = ledger_replay(test_arena(), history,
                                         (Replay){.heads = &first, .head_count = 1}, test_diags());
    cr_assert(ledger);
    cr_expect(record_is_live(ledger_fixture_record(ledger, LEVEL_LOCATION, "deal")));
}

Test(replay, a_slip_is_matched_to_a_key_that_is_not_retired) {
    const Ledger *ledger = ledger_fixture_read(after(RETIRE("location", "deal", "null")));
    cr_expect_str_eq(ledger_nearest_key(test_arena(), ledger, LEVEL_LOCATION, "dovre"), "dover");
    cr_expect_str_eq(ledger_nearest_key(test_arena(), ledger, LEVEL_COUNT, "britian"), "britain");
    cr_expect_null(ledger_nearest_key(test_arena(), ledger, LEVEL_LOCATION, "dead"));
}

// The hashes of these ledgers are right, as a faulty program would have written them.
Test(replay, each_invariant_is_checked) {
    static const struct {
        const char *events;
        uint32_t line;
        const char *words;
    } CASES[] = {
        {LOCATION("deal", 3, "#000003"), 11, "the location deal is issued a second time"},
        {RETIRE("location", "deal", "null") LOCATION("deal", 3, "#000003"), 12, "a second time"},
        {LOCATION("hythe", 2, "#000003"), 11, "hythe has the id of another"},
        {LOCATION("hythe", 3, "#000002"), 11, "hythe has the color of another"},
        {RETIRE("location", "deal", "null") LOCATION("hythe", 2, "#000003"), 12, "the id of"},
        {RETIRE("location", "deal", "null") LOCATION("hythe", 3, "#000002"), 12, "the color of"},
        {GROUP("location", "hythe", 3, "kent"), 11, "born with the wrong facts"},
        {BORN("subcontinent", "asia", 2, "", ",'heir':'europe'"), 11, "born with the wrong facts"},
        {BORN("region", "gaul", 2, "", ""), 11, "gaul has no known parent"},
        {GROUP("area", "wales", 2, "europe"), 11, "wales has no known parent"},
        {GROUP("continent", "earth", 1, "europe"), 11, "earth has no known parent"},
        {BORN("subcontinent", "asia", 2, "", ",'origin':'kent'"), 11, "unknown origin"},
        {SET("area", "kent", "'size':1"), 11, "the area kent was never issued"},
        {RETIRE("area", "kent", "null"), 11, "the area kent was never issued"},
        {SET("location", "deal", "'id':3"), 11, "for life"},
        {SET("location", "deal", "'color':'#000003'"), 11, "for life"},
        {SET("location", "deal", "'origin':'dover'"), 11, "for life"},
        {RETIRE("location", "deal", "null") SET("location", "deal", "'heir':'dover'"), 12,
         "for life"},
        {RETIRE("location", "deal", "null") SET("location", "deal", "'size':1"), 12,
         "after it was"},
        {RETIRE("location", "deal", "null") RETIRE("location", "deal", "null"), 12,
         "a second time"},
        {"'retire':'location','key':'deal','reason':null,'heir':null\n", 11, "the wrong facts"},
        {RETIRE("location", "deal", "'kent'"), 9, "deal has an unknown heir"},
        {RETIRE("location", "deal", "'deal'"), 9, "its own heir"},
        {RETIRE("location", "deal", "'dover'") RETIRE("location", "dover", "'deal'"), 8,
         "own heir"},
        {RETIRE("province", "kent", "null"), 8, "dover is live, but its parent is not"},
        {SET("area", "england", "'dormant':true"), 7, "kent is live, but its parent is not"},
        {SET("area", "england", "'size':1") CANVAS, 12, "in the middle of a revision"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        expect_damage(after(CASES[i].events), CASES[i].line, CASES[i].words);
    }
    expect_damage(
        ledger_fixture_add(ledger_fixture_empty(), BORN("subcontinent", "asia", 1, "", "")), 3,
        "no canvas");
}

Test(replay, an_unknown_word_under_a_sound_id_is_a_newer_versions) {
    static const char *const EVENTS[] = {"'vanish':'area'\n", SET("area", "england", "'mood':1"),
                                         SET("area", "england", "'kind':'lava'")};
    for (size_t i = 0; i < COUNT_OF(EVENTS); i++) {
        Diagnostics *diags = test_diags();
        cr_expect_not(ledger_read(test_arena(), "keys.jsonl", after(EVENTS[i]), diags));
        const Diagnostic *refusal = test_expect_diag(diags, "newer-ledger");
        cr_expect(refusal->where.line == 11 && string_equal(refusal->hint, "update mapc"));
    }
}

Test(replay, one_key_may_stand_on_two_levels) {
    const Ledger *ledger = ledger_fixture_read(after(GROUP("area", "kent", 2, "britain")));
    cr_expect_neq(ledger_fixture_record(ledger, LEVEL_AREA, "kent"),
                  ledger_fixture_record(ledger, LEVEL_PROVINCE, "kent"));
}

Test(replay, retirement_wins_over_a_change_on_another_branch) {
    // Enough ids for either branch to be played first.
    for (int size = 11; size < 27; size++) {
        Slice ours = after(string_format(test_arena(), SET("location", "deal", "'size':%d"), size));
        const Ledger *ledger = ledger_fixture_read(
            ledger_fixture_merge(ours, after(RETIRE("location", "deal", "'dover'")), ""));
        cr_assert(record_is_retired(ledger_fixture_record(ledger, LEVEL_LOCATION, "deal")));
    }
}

Test(replay, the_order_of_branches_in_the_file_does_not_matter) {
    Slice ours = after(SET("location", "deal", "'size':11"));
    Slice theirs = after(SET("location", "deal", "'size':12"));
    const Ledger *one = ledger_fixture_read(ledger_fixture_merge(ours, theirs, ""));
    const Ledger *other = ledger_fixture_read(ledger_fixture_merge(theirs, ours, ""));
    cr_expect_eq(ledger_fixture_record(one, LEVEL_LOCATION, "deal")->facts.size,
                 ledger_fixture_record(other, LEVEL_LOCATION, "deal")->facts.size);
}

Test(replay, a_merge_must_reissue_what_both_branches_issued) {
    Slice ours = after(LOCATION("hythe", 3, "#000003"));
    Slice theirs = after(LOCATION("rye", 3, "#000003"));
    ledger_fixture_refusal(ledger_fixture_merge(ours, theirs, ""), "damaged-ledger");
    const Ledger *ledger = ledger_fixture_read(
        ledger_fixture_merge(ours, theirs, SET("location", "rye", "'id':4,'color':'#000004'")));
    cr_expect_eq(ledger_fixture_record(ledger, LEVEL_LOCATION, "rye")->facts.color, 4);
    cr_expect(ledger_last_id(ledger, LEVEL_LOCATION) == 4 && ledger_has_color(ledger, 4));
}

Test(replay, a_merge_must_break_a_circle_of_heirs) {
    Slice ours = after(RETIRE("location", "deal", "'dover'"));
    Slice theirs = after(RETIRE("location", "dover", "'deal'"));
    const History *both = ledger_fixture_history(
        history_union(test_arena(), ledger_fixture_history(ours), ledger_fixture_history(theirs)));
    const Ledger *ledger = ledger_replay(test_arena(), both, (Replay){0}, test_diags());
    cr_assert(ledger);
    cr_expect_eq(ledger_heir_circles(test_arena(), ledger).count, 1);
    expect_damage(ledger_fixture_merge(ours, theirs, ""), 8, "its own heir");
    const Ledger *fixed = ledger_fixture_read(
        ledger_fixture_merge(ours, theirs, SET("location", "deal", "'heir':null")));
    cr_expect_eq(ledger_final_heir(fixed, ledger_find(fixed, LEVEL_LOCATION, "dover")), NONE);
}

Test(replay, a_merge_gives_no_heir_to_a_live_key) {
    Slice ours = after(SET("location", "deal", "'size':11"));
    Slice theirs = after(SET("location", "deal", "'size':12"));
    expect_damage(ledger_fixture_merge(ours, theirs, SET("location", "deal", "'heir':'dover'")), 15,
                  "is not retired");
}

Test(replay, only_a_merge_may_leave_a_place_under_a_retired_parent) {
    Slice ours = after(RETIRE("location", "deal", "null") RETIRE("location", "dover", "null")
                           RETIRE("province", "kent", "null"));
    Slice merged = ledger_fixture_merge(ours, after(LOCATION("hythe", 3, "#000003")), "");
    cr_expect(record_is_live(
        ledger_fixture_record(ledger_fixture_read(merged), LEVEL_LOCATION, "hythe")));
    expect_damage(ledger_fixture_add(merged, SET("area", "england", "'size':1")), 15,
                  "its parent is not");
}

Test(replay, the_strict_rules_return_after_a_merge) {
    Slice merged = ledger_fixture_merge(after(RETIRE("location", "deal", "null")),
                                        after(RETIRE("location", "deal", "'dover'")), "");
    ledger_fixture_read(merged);
    expect_damage(ledger_fixture_add(merged, LOCATION("deal", 3, "#000003")), 16, "a second time");
}

Test(replay, an_outline_must_be_a_locations_shape_and_a_share_a_known_key) {
    cr_expect_not(ledger_has_outlines(ledger_fixture_read(ledger_fixture_first())));
    cr_expect(ledger_has_outlines(
        ledger_fixture_read(after(SET("location", "deal", "'outline':'98,0,2Y'")))));
    expect_damage(after(SET("location", "deal", "'outline':'99,0,2'")), 11, "no shape");
    expect_damage(after(SET("province", "kent", "'outline':'0,0,2'")), 11, "no shape");
    expect_damage(after(RETIRE("location", "deal", "null,'to':[['hythe',4]]")), 9, "unknown key");
    expect_damage(after(RETIRE("location", "deal", "null,'to':[[null,4]]")), 11, "no key");
}

Test(replay, an_outline_may_be_longer_than_any_other_line) {
    Text event = {.arena = test_arena()};
    text_add(&event, "'set':'location','key':'deal','outline':'0,0,1");
    while (event.size <= MAX_LINE_BYTES) {
        text_add(&event, " 0,0,1");
    }
    text_add(&event, "'\n");
    cr_expect(ledger_has_outlines(ledger_fixture_read(after(event.bytes))));
}

static void expect_same_records(const Ledger *one, const Ledger *other) {
    cr_assert_eq(ledger_record_count(one), ledger_record_count(other));
    FOR_RECORDS (record, one) {
        const Record *twin = ledger_fixture_record(other, record->level, record->key);
        cr_expect(!facts_differing(&record->facts, &twin->facts) && record->index == twin->index &&
                      record->parent == twin->parent && record->heir == twin->heir &&
                      record->born == twin->born && record->retired == twin->retired &&
                      record->line == twin->line,
                  "%s differs", record->key);
    }
    cr_expect(frame_equal(ledger_frame(one), ledger_frame(other)));
    cr_expect_eq(ledger_edits(one).count, ledger_edits(other).count);
}

static Ledger *appended(const Ledger *before, const char *events, Diagnostics *diags) {
    Text lines = {.arena = test_arena()};
    for (Slice rest = slice_of(with_double_quotes(events)), line; slice_next_line(&rest, &line);) {
        text_addf(&lines, ",%.*s}\n", (int)line.size, line.bytes);
    }
    return ledger_append(test_arena(), before, text_slice(&lines), diags);
}

Test(replay, appending_gives_what_reading_does_and_leaves_the_old_ledger_alone) {
    static const char *const REVISIONS[] = {
        FIRST_EVENTS,
        LOCATION("rye", 3, "#000003") SET("location", "dover", "'center':[30,30]"),
        "'canvas':[200,100],'wrap':false,'first':[0,0,200,100]\n",
        RETIRE("location", "deal", "'rye'") "'edit':'join deal rye','repeat':0\n",
        SET("location", "rye", "'center':[150,80]") "'edit':'split rye','repeat':0\n",
    };
    const Ledger *ledger = ledger_empty(test_arena(), LEDGER_PATH);
    for (size_t i = 0; i < COUNT_OF(REVISIONS); i++) {
        const Ledger *next = appended(ledger, REVISIONS[i], test_diags());
        cr_assert(next, "revision %zu", i + 1);
        expect_same_records(next, ledger_fixture_read(ledger_history(next)->text));
        expect_same_records(ledger, ledger_fixture_read(ledger_history(ledger)->text));
        ledger = next;
    }
    Diagnostics *diags = test_diags();
    cr_expect_null(appended(ledger, LOCATION("hythe", 3, "#000004"), diags));
    cr_expect_null(appended(ledger, SET("location", "deal", "'size':3"), diags));
    cr_expect_null(appended(ledger, LOCATION("hythe", 4, "#000002"), diags));
    cr_expect_null(
        appended(ledger, LOCATION("hythe", 4, "#000004") LOCATION("lydd", 4, "#000005"), diags));
    cr_expect_eq(diags->failures, 4);
    cr_expect_not_null(appended(ledger, LOCATION("hythe", 4, "#000004"), diags));
}
