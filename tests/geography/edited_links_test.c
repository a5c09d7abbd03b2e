// The links that mapc edit takes and refuses, on a map that it builds.
#include "edits/map_fixture.h"

SUITE(edited_links);

static const char *key_at(const MapFixture *fixture, int32_t x, int32_t y) {
    return map_fixture_at(fixture, LEVEL_LOCATION, x, y)->key;
}

Test(edited_links, closing_a_way_that_is_not_there_is_refused) {
    MapFixture *fixture = map_fixture_of_two_areas();
    const char *line = string_format(test_arena(), "link %s %s closed\n", key_at(fixture, 20, 20),
                                     key_at(fixture, 100, 80));
    test_write_text("edits.txt", string_format(test_arena(), "rename area/west Wessex\n%s", line));
    const Diagnostic *refusal = map_fixture_refuse(fixture, "edit-refused");
    cr_expect_eq(refusal->where.line, 2);
    expect_contains(refusal->message, "no strait to close");
}

Test(edited_links, a_replay_takes_a_border_that_a_later_line_removed) {
    MapFixture *fixture = map_fixture_of_two_areas();
    const char *west = key_at(fixture, 59, 50);
    const char *east = key_at(fixture, 60, 50);
    const char *lines = string_format(test_arena(),
                                      "link %s %s closed\n"
                                      "give %s --polygon 58,10 62,10 62,90 58,90\n",
                                      west, east, key_at(fixture, 59, 11));
    test_write_text("edits.txt", lines);
    fixture->unchecked = true;
    map_fixture_build(fixture);
    expect_contains(test_expect_diag(fixture->diags, "stale-link")->message, "no border or strait");
}

Test(edited_links, the_hint_drops_one_whose_end_has_drowned) {
    MapFixture *fixture = map_fixture_of_two_areas();
    uint32_t isle = map_fixture_add(fixture, (Row){KIND_LAND, "Isle", .region = "Realm"});
    map_fixture_paint(fixture, isle, (Box){153, 40, 158, 45});
    map_fixture_build(fixture);
    test_write_text("edits.txt", string_format(test_arena(), "link %s %s bridge\n",
                                               key_at(fixture, 155, 42), key_at(fixture, 100, 50)));
    map_fixture_build(fixture);
    map_fixture_paint(fixture, OCEAN, (Box){153, 40, 158, 45});
    map_fixture_build(fixture);
    const char *hint = test_expect_diag(fixture->diags, "stale-link")->hint;
    test_write_text("edits.txt", strstr(hint, "link "));
    map_fixture_build(fixture);
    cr_expect_null(diag_find(fixture->diags, DIAG_STALE_LINK));
}
