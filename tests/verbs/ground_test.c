// split, join and give.
#include "shires.h"

TestSuite(ground, .init = shires_start, .fini = test_clean_up);

static int64_t pixels_of(const BuildResult *map, const char *key) {
    return place_called(map, LEVEL_LOCATION, key)->pixels;
}

Test(ground, the_larger_part_of_a_split_keeps_the_key) {
    const char *report = edit("split birch --line 35,5 35,25 --name \"Birch End\"");
    expect_contains(report, "the new location birch_end (id 14)");
    const BuildResult *map = settled();
    cr_expect_str_eq(place_at(map, LEVEL_LOCATION, 34, 15)->key, "birch");
    cr_expect_str_eq(place_at(map, LEVEL_LOCATION, 36, 15)->name, "Birch End");
    cr_expect_eq(pixels_of(map, "birch") + pixels_of(map, "birch_end"), 200);
    cr_expect_eq(pixels_of(map, "fir"), 200, "the line crosses it, but it was not named");
    cr_expect_str_eq(parent_key(map, LEVEL_LOCATION, "birch_end"), "north_west");
}

Test(ground, a_split_without_a_line_is_even_on_land_and_water) {
    edit("split ash --key half");
    edit("split north_sea --key bight");
    const BuildResult *map = settled();
    cr_expect(pixels_of(map, "half") >= 80 && pixels_of(map, "half") <= 100);
    cr_expect(pixels_of(map, "bight") >= 160 && pixels_of(map, "bight") <= 200);
    cr_expect_eq(place_called(map, LEVEL_LOCATION, "bight")->kind, KIND_SEA);
}

Test(ground, a_line_that_cuts_nothing_is_refused_with_the_location_s_bounds) {
    expect_refusal(2, "split birch --line 30,5 30,15", "birch lies within 20,10 and 39,19");
    expect_refusal(2, "split north_west", "takes a location");
    expect_refusal(2, "split birch --key ash", "choose another with --key");
}

Test(ground, join_retires_the_first_and_the_second_keeps_its_name) {
    edit("rename birch Birchwood");
    edit("rename cedar Cedarton");
    edit("join cedar birch");
    const BuildResult *map = settled();
    cr_expect_eq(pixels_of(map, "birch"), 400);
    cr_expect_str_eq(place_at(map, LEVEL_LOCATION, 50, 15)->name, "Birchwood");
    cr_expect_str_eq(place_at(map, LEVEL_AREA, 50, 15)->key, "west");
    cr_expect_str_eq(heir_key(map, LEVEL_LOCATION, "cedar"), "birch");
}

Test(ground, strangers_are_not_joined) {
    expect_refusal(2, "join ash holly", "join it into a neighbor: birch and elm");
    expect_refusal(2, "join ash north_sea", "ash is land, and north_sea is sea");
    expect_refusal(2, "join ash ash", "cannot be joined into itself");
    expect_refusal(2, "join ash west", "are not of one level");
}

Test(ground, give_takes_ground_and_leaves_water) {
    expect_contains(edit("give ash --polygon 15,5 25,5 25,22 15,22"),
                    "Gave ash 70 pixels of birch, elm and fir.");
    const BuildResult *map = settled();
    cr_expect_eq(pixels_of(map, "ash"), 270);
    cr_expect_eq(pixels_of(map, "north_sea"), 400);
    cr_expect_eq(pixels_of(map, "birch"), 150);
}

Test(ground, give_takes_an_island_and_retires_what_it_covers) {
    expect_contains(edit("give gum --polygon 45,31 65,31 65,39 45,39"), "isle (id");
    const BuildResult *map = settled();
    cr_expect_eq(pixels_of(map, "gum"), 250);
    cr_expect_str_eq(heir_key(map, LEVEL_LOCATION, "isle"), "gum");
}

Test(ground, a_part_that_is_cut_off_joins_the_taker_or_becomes_a_location) {
    edit("give fir --polygon 37,10 39,10 39,20 37,20");
    edit("give gum --polygon 46,10 48,10 48,20 46,20");
    const BuildResult *map = settled();
    cr_expect_str_eq(place_at(map, LEVEL_LOCATION, 39, 15)->key, "fir");
    cr_expect_eq(place_at(map, LEVEL_LOCATION, 42, 15)->pixels, 60);
    cr_expect_eq(pixels_of(map, "cedar"), 120);
}

Test(ground, a_polygon_that_gives_nothing_or_lies_apart_is_refused) {
    expect_refusal(2, "give ash --polygon 0,0 9,0 9,9", "holds no ground that ash lacks");
    expect_refusal(2, "give ash --polygon 62,22 70,22 70,28", "does not touch ash");
    expect_refusal(2, "give ash --polygon 1,1 2,2", "at least 3 points");
}

Test(ground, a_border_holds_until_the_sources_change_on_that_ground) {
    edit("give ash --polygon 15,10 26,10 26,20 15,20");
    shires_repaint("fir", (Box){24, 17, 40, 20});
    test_mapc(0, "build");
    const BuildResult *map = settled();
    cr_expect_str_eq(place_at(map, LEVEL_LOCATION, 25, 12)->key, "ash");
    cr_expect_str_eq(place_at(map, LEVEL_LOCATION, 25, 18)->key, "fir");
    cr_expect_eq(pixels_of(map, "ash"), 254);
}

Test(ground, a_new_location_that_the_sources_cover_is_reported) {
    edit("split birch --line 35,5 35,25 --key end");
    shires_repaint("cedar", (Box){33, 10, 40, 20});
    expect_contains(test_mapc(0, "build").err, "the sources have changed under end");
    cr_expect_str_eq(heir_key(settled(), LEVEL_LOCATION, "end"), "cedar");
}
