// Lines that name many places, and the brush.
#include "shires.h"

TestSuite(many, .init = shires_start, .fini = test_clean_up);

static int64_t pixels_of(Level level, const char *key) {
    return place_called(settled(), level, key)->pixels;
}

Test(many, locations_join_in_any_order_if_they_hang_together) {
    expect_refusal(2, "join holly birch ash", "holly and ash share no border, and the others");
    expect_refusal(2, "join birch ash ash", "cannot be joined into itself");
    expect_refusal(2, "join birch north_sea ash", "only the sources turn ground into water");
    expect_refusal(2, "join birch north_east ash", "not of one level");
    expect_contains(edit("join holly date birch cedar holly ash"), "gains 800 pixels");
    cr_expect_eq(pixels_of(LEVEL_LOCATION, "ash"), 1000);
    cr_expect_str_eq(heir_key(settled(), LEVEL_LOCATION, "holly"), "ash");
}

Test(many, groups_join_at_once) {
    expect_contains(edit("join isles south_east north_west"), "which gains 3 locations");
    cr_expect_eq(pixels_of(LEVEL_PROVINCE, "north_west"), 850);
    cr_expect_str_eq(heir_key(settled(), LEVEL_PROVINCE, "isles"), "north_west");
}

Test(many, a_move_passes_over_those_that_are_there_already) {
    expect_refusal(2, "move ash birch north_west", "the places ash and birch are in the province");
    expect_refusal(2, "move gum east north_west", "cannot be the parent of the area east");
    expect_contains(edit("move ash gum cedar north_west"), "Moved gum and cedar to");
    cr_expect_eq(pixels_of(LEVEL_PROVINCE, "north_west"), 800);
}

Test(many, a_province_whose_locations_all_move_stays_whole) {
    edit("move elm birch fir east");
    const BuildResult *map = settled();
    cr_expect_str_eq(parent_key(map, LEVEL_LOCATION, "elm"), "south_west");
    cr_expect_str_eq(parent_key(map, LEVEL_PROVINCE, "south_west"), "east");
    cr_expect_str_eq(parent_key(map, LEVEL_LOCATION, "birch"), "south_west");
    cr_expect_str_eq(parent_key(map, LEVEL_PROVINCE, "north_west"), "west");
}

Test(many, those_that_touch_nothing_in_the_goal_stay_together) {
    edit("move elm north_west");
    expect_contains(edit("move ash elm east"), "ash and elm get the new province");
    cr_expect_eq(place_at(settled(), LEVEL_PROVINCE, 5, 25)->pixels, 400);
}

Test(many, a_change_of_kind_shatters_no_province) {
    edit("move elm north_west");
    edit("kind holly impassable");
    expect_refusal(2, "kind ash mere impassable", "mere is lake, and cannot become impassable");
    expect_refusal(2, "kind ash birch land", "ash is land already");
    expect_contains(edit("kind holly date elm cedar ash impassable"), "ash and elm leave");
    const BuildResult *map = settled();
    cr_expect_eq(place_called(map, LEVEL_PROVINCE, "north_east")->kind, KIND_IMPASSABLE);
    cr_expect_eq(place_called(map, LEVEL_PROVINCE, "north_east")->pixels, 400);
    cr_expect_eq(place_at(map, LEVEL_PROVINCE, 5, 25)->pixels, 400);
    cr_expect_eq(place_called(map, LEVEL_PROVINCE, "north_west")->pixels, 200);
}

Test(many, a_brush_is_round_and_one_point_is_a_dab) {
    edit("give ash --line 22,15 --width 5");
    cr_expect_eq(pixels_of(LEVEL_LOCATION, "ash"), 200 + 21);
    edit("give cedar --line 62,15 --width 4");
    cr_expect_eq(pixels_of(LEVEL_LOCATION, "cedar"), 200 + 12);
    edit("give elm --line 15,25 30,25 30,22 --width 1");
    cr_expect_eq(pixels_of(LEVEL_LOCATION, "elm"), 200 + 11 + 3);
}

Test(many, a_brush_comes_round_a_map_that_wraps) {
    replace_in("map.json", "\"format\": 1,", "\"format\": 1, \"wrap\": true,");
    edit("give ash --line 0,15 --width 5");
    cr_expect_eq(pixels_of(LEVEL_LOCATION, "ash"), 200 + 8);
    edit("give elm --line 162,25 155,25 --width 1");
    cr_expect_eq(pixels_of(LEVEL_LOCATION, "elm"), 200 + 5);
}

Test(many, a_brush_needs_a_line_and_a_width) {
    expect_refusal(2, "give ash --line 22,15", "needs --width with --line");
    expect_refusal(2, "give ash --polygon 0,0 30,0 30,30 --width 3", "only with --line");
    expect_refusal(2, "give ash --line 22,15 --width 0", "no width of a brush");
    expect_refusal(2, "give ash --line 22,15 --polygon 0,0 30,0 30,30", "has no place here");
    expect_refusal(2, "split ash --line 0,0 30,30 --width 3", "--width has no place here");
    expect_refusal(2, "give ash --line 50,15 --width 3", "this stroke does not touch ash");
}
