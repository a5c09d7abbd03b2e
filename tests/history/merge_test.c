#include "ledger/merge.h"
#include "ledgers.h"
#include "os/file.h"

SUITE(merge);

#define MERGE "merge", "base", "ours", "theirs", "--out", "out"

static void write_sides(const char *ours, const char *theirs) {
    Slice base = write_first("base");
    write_revision("ours", base, ours);
    write_revision("theirs", base, theirs);
}

// Also checks what holds of every merge.
static const Record *merged(Level level, const char *key) {
    cr_assert(begins_with(team_read("out"), team_read("ours")));
    test_mapc(0, "diff", "ours", "out");
    test_mapc(0, "diff", "theirs", "out");
    return ledger_fixture_record(ledger_fixture_read(team_read("out")), level, key);
}

Test(merge, theirs_gets_a_new_id_and_color) {
    write_sides(PLACE("rye", 3, "#000003", "[40,20]"), PLACE("hythe", 3, "#000003", "[70,9]"));
    const cJSON *json = mapc_json(0, MERGE);
    cr_expect_eq(size_at(json, "reissued"), 1);
    cr_expect_str_eq(text_at(json, "reissued.0.key"), "hythe");
    const Facts *rye = &merged(LEVEL_LOCATION, "rye")->facts;
    const Facts *hythe = &merged(LEVEL_LOCATION, "hythe")->facts;
    cr_expect(rye->id == 3 && rye->color == 3 && hythe->id == 4 && hythe->color > 3);
    expect_contains(test_mapc(0, "report", "out").out, "location hythe: id 3 -> 4, color #000003");
    cr_expect_eq(int_at(mapc_json(0, "report", "out"), "reissued.0.id_to"), 4);
    cr_expect_eq(int_at(mapc_json(0, "diff", "theirs", "out"), "reissued.0.id_from"), 3);
    Outcome shown = test_mapc(0, "show", "--id", "3", "--ledger", "out");
    expect_contains(shown.out, "location rye is live");
    expect_contains(shown.err, "hythe had this id");
}

Test(merge, retirement_wins_on_either_side) {
    write_sides(RETIRE("location", "deal", "null") SET("location", "dover", "'center':[11,20]"),
                RETIRE("location", "dover", "null") SET("location", "deal", "'center':[12,20]"));
    test_mapc(0, MERGE);
    cr_expect(record_is_retired(merged(LEVEL_LOCATION, "deal")));
    cr_expect(record_is_retired(merged(LEVEL_LOCATION, "dover")));
}

Test(merge, each_side_keeps_its_own_changes_and_ours_wins_a_clash) {
    write_sides(SET("location", "dover", "'center':[11,20]"),
                SET("location", "dover", "'name':'Dover','center':[12,20]"));
    test_mapc(0, MERGE);
    const Facts *dover = &merged(LEVEL_LOCATION, "dover")->facts;
    cr_expect(dover->center.x == 11 && string_equal(dover->name, "Dover"));
}

Test(merge, a_circle_of_heirs_is_broken) {
    write_sides(PLACE("rye", 3, "#000003", "[14,20]") RETIRE("location", "deal", "'dover'"),
                RETIRE("location", "dover", "'deal'"));
    cr_expect_str_eq(text_at(mapc_json(0, MERGE), "new_heirs.0.heir"), "rye");
    cr_expect_str_eq(text_at(mapc_json(0, "show", "deal", "--ledger", "out"), "records.0.heir"),
                     "rye");
    cr_expect_str_eq(text_at(mapc_json(0, "show", "dover", "--ledger", "out"), "records.0.heir"),
                     "rye");
}

Test(merge, one_key_for_one_place_is_no_dispute) {
    write_sides(PLACE("rye", 3, "#000003", "[40,20]"), PLACE("rye", 4, "#000004", "[41,20]"));
    cr_expect_eq(size_at(mapc_json(0, MERGE), "shared"), 1);
    cr_expect_eq(merged(LEVEL_LOCATION, "rye")->facts.id, 3);
}

Test(merge, one_key_for_two_places_needs_a_pick) {
    write_sides(PLACE("rye", 3, "#000003", "[40,20]"), PLACE("rye", 3, "#000004", "[90,40]"));
    cr_expect_str_eq(text_at(mapc_json(1, MERGE), "disputed.0.key"), "rye");
    cr_expect_not(file_exists(test_path("out")));
    test_mapc(1, MERGE, "--pick", "location/deal=ours");
    for (int side = 0; side < 2; side++) {
        const cJSON *json = mapc_json(0, MERGE, "--pick", side ? "location/rye=theirs" : "ours");
        const char *loser = text_at(json, "rekeyed.0.new_key");
        cr_expect_eq(merged(LEVEL_LOCATION, "rye")->facts.center.x, side ? 90 : 40);
        cr_expect_eq(merged(LEVEL_LOCATION, loser)->facts.center.x, side ? 40 : 90);
    }
}

Test(merge, an_invented_key_needs_a_pick_and_its_name_goes_with_it) {
    write_sides(PLACE("rye", 3, "#000003", "[40,20]") SET("location", "rye", "'invented':'Rye'"),
                PLACE("rye", 3, "#000004", "[90,40]") SET("location", "rye", "'invented':'Rye'"));
    cr_expect_str_eq(text_at(mapc_json(1, MERGE), "disputed.0.key"), "rye");
    const char *loser = text_at(mapc_json(0, MERGE, "--pick", "ours"), "rekeyed.0.new_key");
    cr_expect_null(merged(LEVEL_LOCATION, loser)->facts.invented);
    cr_expect_str_eq(merged(LEVEL_LOCATION, "rye")->facts.invented, "Rye");
}

Test(merge, a_pick_does_not_bring_a_retired_key_back) {
    write_sides(PLACE("rye", 3, "#000003", "[40,20]"), PLACE("rye", 3, "#000004", "[90,40]"));
    write_revision("theirs", team_read("theirs"), RETIRE("location", "rye", "null"));
    test_mapc(0, MERGE, "--pick", "ours");
    const Record *rye = merged(LEVEL_LOCATION, "rye");
    cr_assert(record_is_retired(rye));
    cr_expect_eq(merged(LEVEL_LOCATION, rye->facts.heir)->facts.center.x, 40);
}

Test(merge, places_follow_the_side_that_changed_the_canvas) {
    write_sides(PLACE("rye", 3, "#000003", "[40,20]"),
                "'canvas':[130,50],'wrap':false,'first':[30,0,130,50]\n");
    test_mapc(0, MERGE);
    cr_expect_eq(merged(LEVEL_LOCATION, "rye")->facts.center.x, 70);
}

Test(merge, line_ends_are_those_of_ours) {
    write_sides(PLACE("rye", 3, "#000003", "[40,20]"), PLACE("hythe", 3, "#000004", "[70,9]"));
    test_mapc(0, MERGE);
    Slice plain = team_read("out");
    test_write("ours", replaced(team_read("ours"), "\n", "\r\n"));
    test_mapc(0, MERGE);
    cr_expect(same_bytes(team_read("out"), replaced(plain, "\n", "\r\n")));
}

Test(merge, a_side_that_is_behind_adds_no_revision) {
    write_sides(PLACE("rye", 3, "#000003", "[40,20]"), "");
    test_mapc(0, "merge", "base", "base", "ours", "--out", "out");
    cr_expect(same_bytes(team_read("out"), team_read("ours")));
    test_mapc(0, "merge", "/dev/null", "ours", "base", "--out", "out");
    cr_expect(same_bytes(team_read("out"), team_read("ours")));
    expect_contains(test_mapc(0, "merge", "ours", "base", "base", "--out", "out").err,
                    "both sides lack 1");
}

Test(merge, bad_input_writes_nothing) {
    write_sides(PLACE("rye", 3, "#000003", "[40,20]"), PLACE("hythe", 3, "#000004", "[70,9]"));
    test_mapc(2, "merge", "base", "ours", "theirs");
    test_mapc(2, "merge", "ours", "theirs", "--out", "out");
    test_mapc(2, MERGE, "--pick", "rye=mine");
    test_write("theirs", replaced(team_read("theirs"), "[70,9]", "[71,9]"));
    expect_contains(test_mapc(2, MERGE).err, "theirs:10: the ledger is damaged");
    write_revision("theirs", ledger_fixture_empty(), CANVAS);
    expect_contains(test_mapc(2, MERGE).err, "no revision in common");
    cr_expect_not(file_exists(test_path("out")) || file_exists(test_path("out.lock")));
}

Test(merge, of_two_new_canvases_ours_holds_and_their_places_follow) {
    write_sides("'canvas':[200,100],'wrap':false,'first':[0,0,200,100]\n",
                "'canvas':[130,50],'wrap':false,'first':[30,0,130,50]\n" //
                PLACE("hythe", 3, "#000003", "[70,9]"));
    expect_contains(test_mapc(0, MERGE).err, "ours to 200 x 100 and theirs to 130 x 50");
    Point center = merged(LEVEL_LOCATION, "hythe")->facts.center;
    cr_expect(center.x / 2 == 70 - 30 && center.y / 2 == 9, "%d,%d", center.x, center.y);
}

Test(merge, a_conflict_that_was_edited_is_sent_back_to_git) {
    Slice base = write_first("base");
    Slice ours = ledger_fixture_add(base, PLACE("rye", 3, "#000003", "[40,20]"));
    Slice theirs = ledger_fixture_add(base, PLACE("hythe", 3, "#000003", "[70,9]"));
    const char *conflict =
        string_format(test_arena(), "%s<<<<<<< HEAD\n%s=======\n%s>>>>>>> theirs\n", base.bytes,
                      ours.bytes + base.size, theirs.bytes + base.size);
    Slice edited = replaced(slice_of(conflict), "hythe", "hyth");
    test_write("out", edited);
    expect_contains(test_mapc(2, "merge", "out").err, "damaged");
    cr_expect(same_bytes(team_read("out"), edited));
    test_write("out", replaced(slice_of(conflict), "{\"revision\":2,", "{\"revisoin\":2,"));
    expect_contains(test_mapc(2, "merge", "out").err, "git checkout --merge");
}

Test(merge, a_paint_that_loses_to_a_retirement_is_taken_back) {
    write_sides(SET("location", "deal", "'match':'paint','paint':'#ff0000'"), "");
    write_revision("theirs", team_read("theirs"), RETIRE("location", "deal", "null"));
    for (int order = 0; order < 2; order++) {
        test_mapc(0, MERGE);
        const Record *deal = merged(LEVEL_LOCATION, "deal");
        cr_expect(record_is_retired(deal) && !deal->facts.paint);
        Slice ours = team_read("ours");
        test_write("ours", team_read("theirs"));
        test_write("theirs", ours);
    }
}

#define SHARE_OUT(key, heir, shares) RETIRE("location", key, "'" heir "','to':" shares)

Test(merge, a_circle_of_shares_is_broken) {
    Slice base =
        write_revision("base", ledger_fixture_first(), PLACE("rye", 3, "#000003", "[14,20]"));
    write_revision("ours", base, SHARE_OUT("deal", "rye", "[['rye',6],['dover',4]]"));
    write_revision("theirs", base, SHARE_OUT("dover", "rye", "[['deal',7],['rye',3]]"));
    test_mapc(0, MERGE);
    Shares deal = merged(LEVEL_LOCATION, "deal")->facts.to;
    cr_expect(deal.count == 1 && string_equal(deal.items[0].key, "rye"));
    cr_expect_eq(merged(LEVEL_LOCATION, "dover")->facts.to.count, 2);
}

Test(merge, heirs_origins_and_shares_follow_a_place_to_its_new_key) {
    write_sides(PLACE("rye", 3, "#000003", "[40,20]"), PLACE("rye", 3, "#000004", "[90,40]"));
    write_revision("theirs", team_read("theirs"),
                   SHARE_OUT("deal", "rye", "[['rye',6],['dover',4]]") //
                   "'new':'location','key':'hythe','id':4,'kind':'land','parent':'kent','color':"
                   "'#000005','center':[95,40],'size':5,'origin':'rye','from':[['rye',5,15]]\n");
    const char *key = text_at(mapc_json(0, MERGE, "--pick", "ours"), "rekeyed.0.new_key");
    const Facts *deal = &merged(LEVEL_LOCATION, "deal")->facts;
    const Facts *hythe = &merged(LEVEL_LOCATION, "hythe")->facts;
    cr_expect(string_equal(deal->heir, key) && string_equal(deal->to.items[0].key, key));
    cr_expect(string_equal(hythe->origin, key) && string_equal(hythe->from.items[0].key, key));
    cr_expect_eq(hythe->from.items[0].whole, 15);

    write_revision("theirs", team_read("theirs"), RETIRE("location", "rye", "'hythe'"));
    test_mapc(0, MERGE, "--pick", "ours");
    deal = &merged(LEVEL_LOCATION, "deal")->facts;
    hythe = &merged(LEVEL_LOCATION, "hythe")->facts;
    cr_expect(string_equal(deal->heir, "hythe") && string_equal(deal->to.items[0].key, "hythe"));
    cr_expect(!hythe->origin && !hythe->from.count);
}

Test(merge, what_an_earlier_merge_decided_about_an_id_holds) {
    write_sides(PLACE("rye", 3, "#000003", "[40,20]"), PLACE("hythe", 3, "#000004", "[70,9]"));
    test_mapc(0, MERGE);
    test_write("ours",
               ledger_fixture_add(team_read("theirs"), SET("location", "deal", "'name':'D'")));
    test_write("theirs", team_read("out"));
    test_mapc(0, MERGE);
    cr_expect(merged(LEVEL_LOCATION, "rye")->facts.id == 3 &&
              merged(LEVEL_LOCATION, "hythe")->facts.id == 4);
}

// A side adds a place, and gives Dover a name of its own.
static Slice add_place(Slice text, int side, int round) {
    uint32_t id = ledger_last_id(ledger_fixture_read(text), LEVEL_LOCATION) + 1;
    return ledger_fixture_add(
        text, string_format(test_arena(),
                            "'new':'location','key':'p%d_%d','id':%u,'kind':'land','parent':'kent',"
                            "'color':'#0%d00%02x','center':[%d,%d],'size':1\n" //
                            SET("location", "dover", "'name':'%d %d'"),
                            side, round, id, 1 + side, round, round, 40 * side, side, round));
}

Test(merge, criss_cross_merges_stay_short_and_change_no_id_of_ours) {
    enum { ROUNDS = 40, MOST_EVENTS = 14 };
    Slice texts[SIDE_COUNT] = {ledger_fixture_first(), ledger_fixture_first()};
    for (int round = 0; round < ROUNDS; round++) {
        const Slice edited[] = {add_place(texts[0], 0, round), add_place(texts[1], 1, round)};
        for (int side = 0; side < SIDE_COUNT; side++) {
            Merged result;
            cr_assert(merge_histories(test_arena(), ledger_fixture_history(edited[side]),
                                      ledger_fixture_history(edited[!side]), &(MergeTerms){0},
                                      &result, test_diags()));
            const History *history = ledger_history(result.ledger);
            cr_assert_leq(history->revisions.items[history->heads.items[0]].event_count,
                          MOST_EVENTS);
            const Ledger *own = ledger_fixture_read(edited[side]);
            FOR_RECORDS (was, own) {
                const Record *now = record_find(result.ledger, was->level, was->key);
                cr_assert_eq(facts_differing(&was->facts, &now->facts), 0, "%s", was->key);
            }
            texts[side] = result.text;
        }
    }
    cr_expect_not_null(strstr(texts[0].bytes, "\"overrule\":\"merges\""));
}

Test(merge, only_a_merge_overrules_and_only_at_its_start) {
    Slice ours = ledger_fixture_add(ledger_fixture_first(), PLACE("rye", 3, "#000003", "[40,20]"));
    Slice theirs = ledger_fixture_add(ledger_fixture_first(), RETIRE("location", "deal", "null"));
    ledger_fixture_read(ledger_fixture_merge(ours, theirs, CANVAS "'overrule':'merges'\n"));
    ledger_fixture_refusal(ledger_fixture_add(ours, "'overrule':'merges'\n"), "damaged-ledger");
    ledger_fixture_refusal(
        ledger_fixture_merge(ours, theirs,
                             SET("location", "rye", "'id':9") "'overrule':'merges'\n"),
        "damaged-ledger");
    ledger_fixture_refusal(ledger_fixture_merge(ours, theirs, "'overrule':'all'\n"),
                           "newer-ledger");
    ledger_fixture_refusal(ledger_fixture_merge(ours, theirs, "'overrule':'merges','but':1\n"),
                           "newer-ledger");
}

Test(merge, a_cherry_pick_refers_to_no_key_that_stays_behind) {
    write_revision("ours", ledger_fixture_first(), SET("location", "dover", "'name':'Dover'"));
    Slice base = write_revision("base", ledger_fixture_first(),
                                GROUP("province", "essex", 2, "england") //
                                PLACE("rye", 3, "#000003", "[40,20]"));
    write_revision(
        "theirs", base,
        SHARE_OUT("deal", "rye", "[['rye',6],['dover',4]]") //
        SET("location", "dover", "'parent':'essex'")        //
        BORN("location", "hythe", 4, ",'parent':'essex','color':'#000004'", "")
            BORN("location", "lydd", 5, ",'parent':'kent','color':'#000005'", ",'origin':'rye'"));
    expect_contains(test_mapc(0, MERGE).err, "as in a cherry-pick");
    const Ledger *out = ledger_fixture_read(team_read("out"));
    const Facts *deal = &ledger_fixture_record(out, LEVEL_LOCATION, "deal")->facts;
    cr_expect(!record_find(out, LEVEL_LOCATION, "rye") &&
              !record_find(out, LEVEL_LOCATION, "lydd"));
    cr_expect(record_is_live(ledger_fixture_record(out, LEVEL_LOCATION, deal->heir)) &&
              deal->to.count == 1);
    cr_expect_str_eq(ledger_fixture_record(out, LEVEL_LOCATION, "dover")->facts.parent, "kent");
    cr_expect_str_eq(ledger_fixture_record(out, LEVEL_LOCATION, "hythe")->facts.parent, "kent");
}
