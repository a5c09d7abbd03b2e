// move, group, and join above the locations.
#include "shires.h"

TestSuite(hierarchy, .init = shires_start, .fini = test_clean_up);

Test(hierarchy, move_gives_a_parent_in_another_area_and_keeps_the_outline) {
    edit("move birch south_east");
    const BuildResult *map = settled();
    cr_expect_str_eq(parent_key(map, LEVEL_LOCATION, "birch"), "south_east");
    cr_expect_eq(place_called(map, LEVEL_LOCATION, "birch")->pixels, 200);
    cr_expect_eq(place_called(map, LEVEL_AREA, "west")->pixels, 600);
}

Test(hierarchy, a_location_that_is_given_to_an_area_joins_the_province_beside_it) {
    expect_contains(edit("move birch east"), "birch joins the province north_east");
    expect_contains(edit("move elm east"), "elm gets the new province");
    const BuildResult *map = settled();
    cr_expect_str_eq(place_at(map, LEVEL_AREA, 5, 25)->key, "east");
    cr_expect_eq(place_at(map, LEVEL_PROVINCE, 5, 25)->pixels, 200);
}

Test(hierarchy, a_parent_holds_until_the_sources_name_another) {
    edit("move birch south_east");
    shires_repaint("birch", (Box){15, 10, 20, 20});
    test_mapc(0, "build");
    cr_expect_str_eq(parent_key(settled(), LEVEL_LOCATION, "birch"), "south_east");
    replace_in("shires.csv", "birch,land,North West", "birch,land,South West");
    test_mapc(0, "build");
    cr_expect_str_eq(parent_key(settled(), LEVEL_LOCATION, "birch"), "south_west");
}

Test(hierarchy, an_area_that_is_left_empty_is_dormant_and_a_move_wakes_it) {
    edit("move north_west east");
    edit("move south_west east");
    cr_expect(record_find(settled()->changes.ledger, LEVEL_AREA, "west")->facts.dormant);
    edit("move isles west");
    cr_expect_eq(place_called(settled(), LEVEL_AREA, "west")->pixels, 50);
}

Test(hierarchy, a_move_that_makes_no_sense_is_refused) {
    expect_refusal(2, "move ash north_west", "already");
    expect_refusal(2, "move west ash", "cannot be the parent");
    expect_refusal(2, "move ash ocean", "ground and water share no province");
}

Test(hierarchy, group_makes_a_named_parent_that_needs_no_source) {
    expect_contains(edit("group province \"The Marches\" birch cedar"), "the_marches (id");
    edit("group area Midlands the_marches isles --key mid");
    edit("group region Heartland mid");
    const BuildResult *map = settled();
    cr_expect_str_eq(place_at(map, LEVEL_PROVINCE, 50, 15)->name, "The Marches");
    cr_expect_eq(place_called(map, LEVEL_AREA, "mid")->pixels, 450);
    cr_expect_str_eq(parent_key(map, LEVEL_AREA, "mid"), "heartland");
    cr_expect_str_eq(parent_key(map, LEVEL_LOCATION, "ash"), "north_west");
}

Test(hierarchy, a_made_up_parent_that_is_left_empty_retires) {
    const char *old = parent_key(settled(), LEVEL_LOCATION, "mere");
    edit("group province Meres mere");
    cr_expect_str_eq(heir_key(settled(), LEVEL_PROVINCE, old), "meres");
}

Test(hierarchy, a_province_of_two_kinds_is_refused) {
    edit("kind ash impassable");
    expect_refusal(2, "group province Mixed birch ash", "a province holds one kind");
    expect_refusal(2, "move ash south_west", "a province holds one kind");
    expect_refusal(2, "group area Flat ash", "areas are made of provinces");
    expect_refusal(2, "group area West isles", "choose another with --key");
}

Test(hierarchy, the_name_of_a_joined_area_means_its_heir) {
    edit("join east west");
    cr_expect_eq(place_called(settled(), LEVEL_AREA, "west")->pixels, 1650);
    replace_in("shires.csv", "holly,land,South East", "holly,land,Far East");
    test_mapc(0, "build");
    const BuildResult *map = settled();
    cr_expect_str_eq(heir_key(map, LEVEL_AREA, "east"), "west");
    cr_expect_str_eq(parent_key(map, LEVEL_PROVINCE, "far_east"), "west");
}

Test(hierarchy, joined_provinces_may_lie_apart) {
    edit("join isles north_west");
    const BuildResult *map = settled();
    cr_expect_str_eq(parent_key(map, LEVEL_LOCATION, "isle"), "north_west");
    cr_expect_str_eq(place_called(map, LEVEL_PROVINCE, "north_west")->name, "North West");
}
