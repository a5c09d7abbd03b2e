// rename, rekey and kind.
#include "shires.h"

TestSuite(identity, .init = shires_start, .fini = test_clean_up);

Test(identity, rename_gives_a_name_on_any_level_and_keeps_the_key) {
    expect_contains(edit("rename ash \"Ash upon Sea\""), "is now called \"Ash upon Sea\"");
    edit("rename province/north_west Wessex");
    edit("rename west Occident");
    edit("rename region/realm =Kingdom");
    const BuildResult *map = settled();
    cr_expect_str_eq(place_called(map, LEVEL_LOCATION, "ash")->name, "Ash upon Sea");
    cr_expect_str_eq(place_called(map, LEVEL_PROVINCE, "north_west")->name, "Wessex");
    cr_expect_str_eq(place_called(map, LEVEL_AREA, "west")->name, "Occident");
    cr_expect_str_eq(place_called(map, LEVEL_REGION, "realm")->name, "=Kingdom");
    cr_expect_str_eq(text_of("edits.txt"),
                     "rename ash \"Ash upon Sea\"\nrename province/north_west Wessex\n"
                     "rename west Occident\nrename region/realm =Kingdom\n");
}

Test(identity, a_name_by_hand_lasts_until_the_sources_give_a_new_one) {
    edit("rename province/north_west Wessex");
    shires_repaint("ash", (Box){20, 10, 25, 20});
    test_mapc(0, "build");
    cr_expect_str_eq(place_called(settled(), LEVEL_PROVINCE, "north_west")->name, "Wessex");
    replace_in("shires.csv", "North West", "Mercia");
    test_mapc(0, "build");
    cr_expect_str_eq(place_called(settled(), LEVEL_PROVINCE, "north_west")->name, "Mercia");
}

Test(identity, rekey_keeps_the_id_the_color_and_the_ground_though_the_sources_have_the_old_key) {
    const AtlasPlace *was = place_called(settled(), LEVEL_LOCATION, "ash");
    edit("rekey ash rowan");
    edit("rekey rowan wicken");
    const BuildResult *map = settled();
    const AtlasPlace *now = place_called(map, LEVEL_LOCATION, "wicken");
    cr_expect(now->id == was->id && now->color == was->color && now->pixels == was->pixels);
    cr_expect_str_eq(heir_key(map, LEVEL_LOCATION, "ash"), "rowan");
    cr_expect_str_eq(heir_key(map, LEVEL_LOCATION, "rowan"), "wicken");
    replace_in("shires.csv", ",ash,", ",wicken,");
    settled();
}

Test(identity, a_rekeyed_area_keeps_its_members_and_takes_new_ones) {
    uint32_t id = place_called(settled(), LEVEL_AREA, "west")->id;
    edit("rekey west occident");
    replace_in("shires.csv", "Isles,East", "Isles,West");
    test_mapc(0, "build");
    const BuildResult *map = settled();
    cr_expect_eq(place_called(map, LEVEL_AREA, "occident")->id, id);
    cr_expect_str_eq(parent_key(map, LEVEL_PROVINCE, "south_west"), "occident");
    cr_expect_str_eq(parent_key(map, LEVEL_PROVINCE, "isles"), "occident");
}

Test(identity, a_key_is_issued_once) {
    edit("rekey ash rowan");
    expect_refusal(2, "rekey birch rowan", "belongs to the place at");
    expect_refusal(2, "rekey rowan ash", "the location key ash is retired");
    expect_refusal(2, "rekey birch Birch!", "is no key");
}

Test(identity, an_unknown_key_gets_a_guess_and_a_retired_one_its_heir) {
    edit("join ash birch");
    expect_refusal(2, "rename holy Holly", "holly");
    expect_refusal(2, "rename ash Ash", "its heir is birch");
}

Test(identity, a_key_of_two_levels_needs_its_level) {
    edit("rekey province/isles isle");
    expect_refusal(2, "rename isle Wight", "write location/isle or province/isle");
    edit("rekey area/west isle");
    expect_refusal(2, "rename isle Wight", "location/isle or province/isle or area/isle");
    edit("rename province/isle Wight");
    cr_expect_str_eq(place_called(settled(), LEVEL_PROVINCE, "isle")->name, "Wight");
}

Test(identity, kind_takes_a_location_out_of_its_province_and_keeps_its_key) {
    expect_contains(edit("kind ash impassable"), "It leaves north_west for the new province");
    const BuildResult *map = settled();
    cr_expect_eq(place_called(map, LEVEL_LOCATION, "ash")->kind, KIND_IMPASSABLE);
    cr_expect_eq(place_at(map, LEVEL_PROVINCE, 5, 15)->kind, KIND_IMPASSABLE);
    cr_expect_str_eq(place_at(map, LEVEL_AREA, 5, 15)->key, "west");
    cr_expect_str_eq(parent_key(map, LEVEL_LOCATION, "birch"), "north_west");
    edit("kind ash land");
    edit("move ash north_west");
    cr_expect_eq(place_called(settled(), LEVEL_PROVINCE, "north_west")->pixels, 400);
}

Test(identity, kind_turns_a_whole_province_and_a_lake) {
    edit("kind south_east impassable");
    edit("kind mere sea");
    const BuildResult *map = settled();
    cr_expect_eq(place_called(map, LEVEL_PROVINCE, "south_east")->kind, KIND_IMPASSABLE);
    cr_expect_eq(place_called(map, LEVEL_LOCATION, "holly")->kind, KIND_IMPASSABLE);
    cr_expect_eq(place_called(map, LEVEL_LOCATION, "mere")->kind, KIND_SEA);
    cr_expect_eq(place_at(map, LEVEL_AREA, 5, 35)->kind, KIND_SEA);
}

Test(identity, kind_moves_no_coast) {
    expect_refusal(2, "kind ash sea", "cannot become sea");
    expect_refusal(2, "kind ash land", "is land already");
}

Test(identity, a_color_that_the_table_lacks_changes_its_kind_with_its_group) {
    shires_repaint(NULL, (Box){0, 10, 6, 20});
    test_mapc(0, "build");
    edit("kind north_west impassable");
    cr_expect_eq(place_at(settled(), LEVEL_LOCATION, 2, 15)->kind, KIND_IMPASSABLE);
    edit("kind north_west land");
    cr_expect_eq(place_at(settled(), LEVEL_PROVINCE, 2, 15)->pixels, 400);
}

Test(identity, a_province_whose_kind_was_changed_takes_no_member_of_the_old_kind) {
    replace_in("shires.csv", "kind,province,", "kind,province_key,");
    static const char *const KEYS[][2] = {{"North West", "north_west"},
                                          {"North East", "north_east"},
                                          {"South West", "south_west"},
                                          {"South East", "south_east"},
                                          {"North Water", "north_water"},
                                          {"South Water", "south_water"},
                                          {"Isles", "isles"}};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        replace_in("shires.csv", KEYS[i][0], KEYS[i][1]);
    }
    edit("kind north_west impassable");
    replace_in("shires.csv", "elm,land,south_west", "elm,land,north_west");
    test_mapc(0, "build");
    const BuildResult *map = settled();
    cr_expect_eq(place_called(map, LEVEL_PROVINCE, "north_west")->kind, KIND_IMPASSABLE);
    cr_expect_eq(place_at(map, LEVEL_PROVINCE, 5, 25)->kind, KIND_LAND);
}

Test(identity, a_rekey_stays_known_where_the_same_build_gives_the_place_more_than_it_had) {
    edit("rekey ash rowan --draft");
    edit("join birch rowan --draft");
    edit("give rowan --polygon 0,20 40,20 40,29 0,29 --draft");
    edit("give elm --polygon 0,10 15,10 15,29 0,29");
    const Ledger *ledger = settled()->changes.ledger;
    const Record *rowan = record_find(ledger, LEVEL_LOCATION, "rowan");
    cr_expect_str_eq(rowan->facts.from.items[0].key, "birch");
    cr_expect_str_eq(rowan->facts.origin, "ash");
}

Test(identity, rekeys_in_one_revision_lead_back_to_the_first_key) {
    edit("rekey ash rowan --draft");
    edit("rekey rowan wicken");
    const Ledger *ledger = settled()->changes.ledger;
    const Record *wicken = record_find(ledger, LEVEL_LOCATION, "wicken");
    cr_expect_eq(record_before_rekey(ledger, wicken), record_find(ledger, LEVEL_LOCATION, "rowan"));
    cr_expect_str_eq(record_before_rekeys(ledger, wicken)->key, "ash");
}

Test(identity, a_province_that_gets_its_kind_back_takes_no_location_from_another) {
    edit("kind north_west impassable");
    replace_in("shires.csv", "elm,land,South West", "elm,land,North West");
    test_mapc(0, "build");
    const char *province = parent_key(settled(), LEVEL_LOCATION, "elm");
    edit("kind province/north_west land");
    cr_expect_str_eq(parent_key(settled(), LEVEL_LOCATION, "elm"), province);
}

Test(identity, a_dormant_place_wakes_in_its_parent_though_an_earlier_line_rekeyed_that) {
    edit("group region Far area/east area/ocean");
    edit("move north_east south_east isles area/west");
    edit("rekey region/far yon --draft");
    edit("move province/isles area/east");
    cr_expect_str_eq(parent_key(settled(), LEVEL_AREA, "east"), "yon");
}
