// The edits file: typed lines, drafts, undo and gates.
#include "shires.h"

TestSuite(lines, .init = shires_start, .fini = test_clean_up);

static uint32_t revisions(void) {
    return ledger_history(settled()->changes.ledger)->revisions.count;
}

Test(lines, act_in_order_in_one_revision_and_may_use_each_other_s_keys) {
    test_write_text("edits.txt", "# The march\nsplit birch --line 35,5 35,25 --key end\n\n"
                                 "rekey end march\nmove march north_east # by treaty\n");
    test_mapc(1, "build", "--locked");
    test_mapc(0, "build");
    cr_expect_str_eq(parent_key(settled(), LEVEL_LOCATION, "march"), "north_east");
    cr_expect_eq(revisions(), 2);
}

Test(lines, each_is_applied_once_and_removing_one_undoes_nothing) {
    edit("split ash");
    edit("split ash");
    cr_expect_eq(settled()->atlas.counts[LEVEL_LOCATION], 15);
    test_write_text("edits.txt", "");
    cr_expect_eq(settled()->atlas.counts[LEVEL_LOCATION], 15);
    edit("split ash");
    cr_expect_eq(settled()->atlas.counts[LEVEL_LOCATION], 16);
}

Test(lines, an_id_in_place_of_a_key_is_answered_with_the_key) {
    uint32_t id = record_find(settled()->changes.ledger, LEVEL_LOCATION, "gum")->facts.id;
    const char *hint = string_format(test_arena(), "the location with the id %u is gum", id);
    expect_refusal(2, string_format(test_arena(), "split %u", id), hint);
    expect_refusal(2, string_format(test_arena(), "rename location/%u Gum", id), hint);
    expect_refusal(2, string_format(test_arena(), "rename area/%u Gum", id), "mapc view shows");
    expect_refusal(2, "split 318", "mapc view shows");
}

Test(lines, an_override_that_moves_a_location_refuses_its_move_and_no_other) {
    replace_in("map.json", "\"layers\"",
               "\"overrides\": [{\"move\": \"gum\", \"to\": \"south_east\"},\n"
               "{\"move\": \"birch\", \"to\": \"north_west\"}], \"layers\"");
    test_mapc(0, "build");
    expect_refusal(2, "move birch south_west", "map.json:2)");
    edit("move elm north_west");
}

Test(lines, a_wrong_one_is_reported_by_its_number) {
    static const char *const WRONG[][2] = {
        {"renam ash Ash", "rename"},
        {"rename ash", "lacks a word"},
        {"rename ash Ash Vale", "with quotes round a name"},
        {"rename ash \"Ash Vale", "never closed"},
        {"split ash --line 1;2 3,4", "is no point"},
        {"split ash --polygon 1,2", "has no place here"},
        {"link ash birch ferry", "no type of link"},
        {"join ash holly", "share no border"},
        {"rename county/ash Ash", "no level"},
        {"<<<<<<< HEAD", "conflict marker"},
    };
    const char *ledger = text_of("keys.jsonl");
    for (size_t i = 0; i < COUNT_OF(WRONG); i++) {
        test_write_text("edits.txt",
                        string_format(test_arena(), "rename elm Elm\n\n%s\n", WRONG[i][0]));
        const char *error = test_mapc(2, "build").err;
        expect_contains(error, "edits.txt:3");
        expect_contains(error, WRONG[i][1]);
    }
    cr_expect_str_eq(text_of("keys.jsonl"), ledger);
}

Test(lines, a_file_as_windows_saves_it_is_read_and_keeps_its_form) {
    test_write_text("edits.txt", "rename  ash\t\x93Sch\xf6nau am See\x94\r\nrename elm L'Orme");
    edit("rename fir F\xc3\xb6hre");
    const BuildResult *map = settled();
    cr_expect_str_eq(place_called(map, LEVEL_LOCATION, "ash")->name, "Sch\xc3\xb6nau am See");
    cr_expect_str_eq(place_called(map, LEVEL_LOCATION, "elm")->name, "L'Orme");
    expect_contains(text_of("edits.txt"), "L'Orme\r\nrename fir F\xf6hre\r\n");
}

Test(lines, saving_applied_lines_in_another_form_applies_nothing_again) {
    edit("split ash --name \"Ash Vale\"");
    test_write_text("edits.txt", "\xef\xbb\xbfsplit  ash --name='Ash Vale' # why\r\n");
    cr_expect_eq(revisions(), 2);
}

Test(lines, a_draft_costs_no_key_and_makes_those_of_the_real_build) {
    const char *ledger = text_of("keys.jsonl");
    edit("split ash --draft");
    edit("split birch --draft");
    cr_expect_str_eq(text_of("keys.jsonl"), ledger);
    Slice drafted = test_read(test_path("build/draft/locations.png"));
    const char *report = test_mapc(0, "build").out;
    cr_expect(slice_equal(drafted, test_read(test_path("build/locations.png"))));
    const AtlasPlace *part = place_at(settled(), LEVEL_LOCATION, 0, 10);
    expect_contains(report, part->key);
    expect_contains(text_of("build/draft/hierarchy.json"), part->key);
}

Test(lines, undo_takes_back_only_what_the_ledger_has_not_recorded) {
    edit("rename ash Ash");
    edit("join ash birch --draft");
    edit("split fir --draft");
    expect_contains(edit("undo --dry-run"), "Would take back line 3");
    expect_contains(edit("undo"), "line 3 of edits.txt: split fir");
    edit("undo");
    cr_expect_str_eq(text_of("edits.txt"), "rename ash Ash\n");
    expect_refusal(2, "undo", "only a draft's edit can be undone");
}

Test(lines, a_dry_run_or_a_gate_adds_no_line) {
    expect_contains(edit("join ash birch --dry-run"), "Joined ash");
    expect_refusal(1, "join ash birch --max-retired 0", "max-retired");
    expect_refusal(1, "rename ash Ash --locked", "locked");
    test_write_text("events.txt", "owner = ash\n");
    expect_refusal(1, "join ash birch --protect events.txt", "events.txt:1");
    cr_expect_str_empty(text_of("edits.txt"));
    cr_expect_eq(revisions(), 1);
}

Test(lines, the_map_file_may_name_the_file) {
    replace_in("map.json", "\"format\": 1,", "\"format\": 1, \"edits\": \"hand/lines.txt\",");
    test_write_text("edits.txt", "These are notes.\n");
    edit("rename ash Ash");
    cr_expect_str_eq(text_of("hand/lines.txt"), "rename ash Ash\n");
}

Test(lines, one_that_no_longer_fits_the_sources_is_reported_on_a_replay) {
    const char *ledger = text_of("keys.jsonl");
    edit("rename ash Ash");
    edit("join cedar birch");
    test_write_text("keys.jsonl", ledger);
    test_program(0, "/bin/rm", "-r", "build");
    shires_repaint("gum", (Box){40, 10, 42, 20});
    expect_contains(test_mapc(2, "build").err, "edits.txt:2");
}

Test(lines, a_lone_carriage_return_ends_a_comment) {
    test_write_text("edits.txt", "# The north\rrename ash Esche\r");
    edit("rename elm Ulme");
    cr_expect_str_eq(place_called(settled(), LEVEL_LOCATION, "ash")->name, "Esche");
}
