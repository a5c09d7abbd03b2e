// A save on a map whose keys came and went in one revision.
#include "edits/map_fixture.h"
#include "packs.h"

SUITE(rekey);

Test(rekey, a_save_finds_its_places_and_keeps_its_amounts) {
    MapFixture *fixture = map_fixture_of_two_areas();
    const MapcPack *before = open_file(test_path("build/map.pack"));
    const char *old = mapc_key(
        before, mapc_child(before, mapc_child(before, mapc_find(before, MAPC_AREA, "west"), 0), 0));
    uint32_t id = mapc_id(before, mapc_find(before, MAPC_LOCATION, old));
    uint64_t saved = mapc_info(before).revision;
    test_write_text("edits.txt",
                    string_format(test_arena(),
                                  "rekey location/%s a\nsplit a --key b\nsplit b --key c\n"
                                  "split c --key d\nrekey a e\nrekey area/west f\nrekey f g\n",
                                  old));
    map_fixture_build(fixture);
    const MapcPack *pack = open_file(test_path("build/map.pack"));
    cr_assert_eq(mapc_info(pack).revision_number, mapc_info(before).revision_number + 1);
    MapcPlace heir = mapc_resolve(pack, MAPC_LOCATION, old).place;
    cr_expect(string_equal(mapc_key(pack, heir), "e") && mapc_id(pack, heir) == id);

    uint32_t count = mapc_count(pack, MAPC_LOCATION);
    const char **keys = NEW(test_arena(), const char *, count);
    int64_t *amounts = NEW(test_arena(), int64_t, count);
    cr_assert(mapc_keys_at(pack, MAPC_LOCATION, saved, keys, NULL));
    int64_t pixels = mapc_pixels(before, mapc_find(before, MAPC_LOCATION, old));
    MapcDivider *divider = mapc_divider_create(pack, MAPC_LOCATION, saved, &old, 1, NULL);
    cr_expect_eq(mapc_divide(divider, &pixels, amounts), 0);
    mapc_divider_destroy(divider);
    for (const char *letter = "bcde"; *letter; letter++) {
        MapcPlace part = mapc_find(pack, MAPC_LOCATION, (char[]){*letter, '\0'});
        cr_expect_str_eq(keys[mapc_index(pack, part)], old);
        cr_expect_eq(amounts[mapc_index(pack, part)], mapc_pixels(pack, part));
    }

    divider = mapc_divider_create(pack, MAPC_AREA, saved, (const char *[]){"west"}, 1, NULL);
    cr_expect_eq(mapc_divide(divider, (int64_t[]){70}, amounts), 0);
    mapc_divider_destroy(divider);
    cr_expect_eq(amounts[mapc_index(pack, mapc_find(pack, MAPC_AREA, "g"))], 70);
}
