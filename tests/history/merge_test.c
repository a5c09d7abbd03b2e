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
