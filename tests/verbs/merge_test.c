// Two branches of edits, merged by git with the files that `mapc init` gives it.
#include "shires.h"

#include "edits/soundness.h"
#include "edits/stored_maps.h"

#define git(...) test_program(0, "/usr/bin/env", "git", __VA_ARGS__)

static void commit(void) {
    git("add", "-A");
    git("commit", "-qm", "Edit");
}

static void start(void) {
    shires_start();
    test_write_text(".gitattributes", "keys.jsonl merge=mapc\nedits.txt merge=union\n");
    test_write_text(".gitignore", "/*\n!keys.jsonl\n!edits.txt\n!shires.*\n");
    git("init", "-qb", "ours");
    git("config", "user.name", "Test");
    git("config", "user.email", "test@example.com");
    git("config", "merge.mapc.driver",
        string_format(test_arena(), "%s merge %%O %%A %%B --out %%A --name %%P", MAPC_PROGRAM));
    edit("rename holly Holly");
    commit();
}

TestSuite(merge, .init = start, .fini = test_clean_up);

static void add_lines(const char *lines) {
    test_program(0, "/bin/rm", "-rf", "build");
    test_write_text("edits.txt", string_format(test_arena(), "%s%s", text_of("edits.txt"), lines));
    test_mapc(0, "build");
    commit();
}

static void merge_lines(const char *ours, const char *theirs) {
    git("checkout", "-qb", "theirs");
    add_lines(theirs);
    git("checkout", "-q", "ours");
    add_lines(ours);
    git("merge", "-qm", "Merge", "theirs");
}

// The map of the merged ledger, before any build.
static StoredMap merged_ledger(const char *ours, const char *theirs) {
    merge_lines(ours, theirs);
    return drawn_ledger(test_arena(), test_path("keys.jsonl"));
}

static const BuildResult *merged(const char *ours, const char *theirs) {
    merged_ledger(ours, theirs);
    test_write_text("warnings", test_mapc(0, "build").err);
    return settled();
}

Test(merge, keeps_the_edits_of_both) {
    const BuildResult *map =
        merged("split ash --key rowan\ngroup province Marches birch cedar\n",
               "split gum --key teak\nkind date impassable\nrename ash Esche\n");
    cr_expect_neq(place_called(map, LEVEL_LOCATION, "rowan")->id,
                  place_called(map, LEVEL_LOCATION, "teak")->id);
    cr_expect_eq(place_called(map, LEVEL_PROVINCE, "marches")->pixels, 400);
    cr_expect_eq(place_called(map, LEVEL_LOCATION, "date")->kind, KIND_IMPASSABLE);
    cr_expect_str_eq(place_called(map, LEVEL_LOCATION, "ash")->name, "Esche");
}

Test(merge, two_borders_of_one_location_both_move) {
    const BuildResult *map = merged("give birch --polygon 15,10 25,10 25,20 15,20\n",
                                    "give birch --polygon 35,10 43,10 43,20 35,20\n");
    cr_expect_eq(place_called(map, LEVEL_LOCATION, "birch")->pixels, 280);
}

Test(merge, a_change_follows_the_other_branch_s_rekey) {
    const BuildResult *map = merged(
        "rekey ash rowan\n", "rename ash Esche\ngive ash --polygon 15,10 25,10 25,20 15,20\n");
    const AtlasPlace *rowan = place_called(map, LEVEL_LOCATION, "rowan");
    cr_expect_str_eq(rowan->name, "Esche");
    cr_expect_eq(rowan->pixels, 250);
    cr_expect_eq(map->atlas.counts[LEVEL_LOCATION], 13);
}

Test(merge, a_split_holds_against_a_rekey) {
    const BuildResult *map = merged("rekey ash rowan\nrekey rowan wicken\nsplit gum --key teak\n",
                                    "split ash --key half\nrekey gum eucalypt\n");
    const char *const pairs[][2] = {{"wicken", "half"}, {"eucalypt", "teak"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        cr_expect_eq(place_called(map, LEVEL_LOCATION, pairs[i][0])->pixels +
                         place_called(map, LEVEL_LOCATION, pairs[i][1])->pixels,
                     200);
    }
}

Test(merge, a_line_that_both_applied_counts_once) {
    const BuildResult *map = merged("split ash\nrename elm Elm\n", "rename fir Fir\nsplit ash\n");
    cr_expect_eq(map->atlas.counts[LEVEL_LOCATION], 14);
}

Test(merge, a_cherry_pick_carries_an_edit_and_it_is_not_applied_again) {
    git("checkout", "-qb", "theirs");
    add_lines("split ash --key rowan\n");
    git("checkout", "-q", "ours");
    add_lines("rename elm Elm\n");
    git("cherry-pick", "theirs");
    test_mapc(0, "build");
    const BuildResult *map = settled();
    place_called(map, LEVEL_LOCATION, "rowan");
    cr_expect_eq(map->atlas.counts[LEVEL_LOCATION], 14);
}

Test(merge, two_splits_of_one_location_keep_the_leading_side_s_part) {
    const BuildResult *map =
        merged("split birch --line 36,5 36,25 --key end\nkind end impassable\n",
               "split birch --line 31,5 31,25 --key side\n");
    cr_expect_eq(place_called(map, LEVEL_LOCATION, "end")->kind, KIND_IMPASSABLE);
    cr_expect_str_eq(place_at(map, LEVEL_LOCATION, 38, 15)->key, "end");
    cr_expect_str_eq(place_at(map, LEVEL_LOCATION, 33, 15)->key, "side");
}

Test(merge, ground_that_both_gave_away_is_reported_and_the_rest_holds) {
    const BuildResult *map =
        merged("give fir --polygon 24,16 30,16 30,22 24,22\n",
               "give ash --polygon 15,10 27,10 27,18 15,18\nkind ash impassable\n");
    expect_contains(text_of("warnings"), "the edits of two branches overlap");
    cr_expect_str_eq(place_at(map, LEVEL_LOCATION, 26, 12)->key, "ash");
    cr_expect_eq(place_called(map, LEVEL_LOCATION, "birch")->pixels, 200 - 56 - 24 + 6);
}

Test(merge, a_place_that_one_branch_joined_away_is_gone_under_its_new_key_too) {
    const BuildResult *map = merged("rekey ash rowan\njoin gum holly\njoin east west\n",
                                    "join ash birch\nrekey gum teak\nrekey east orient\n");
    cr_expect_str_eq(heir_key(map, LEVEL_LOCATION, "rowan"), "birch");
    cr_expect_str_eq(heir_key(map, LEVEL_LOCATION, "gum"), "teak");
    cr_expect_str_eq(heir_key(map, LEVEL_LOCATION, "teak"), "holly");
    cr_expect_str_eq(heir_key(map, LEVEL_AREA, "orient"), "west");
    cr_expect_eq(place_called(map, LEVEL_LOCATION, "holly")->pixels, 400);
    cr_expect_eq(place_called(map, LEVEL_AREA, "west")->pixels, 1650);
}

static const AtlasPlace *shown_parent(const StoredMap *map, Level level, const char *key) {
    return &map->atlas.places[level + 1][find_place(&map->atlas, level, key)->parent];
}

Test(merge, a_place_whose_parent_retired_is_shown_in_the_heir_until_a_build) {
    StoredMap map = merged_ledger("split ash --key rowan\n", "join north_west south_east\n");
    cr_expect_str_eq(shown_parent(&map, LEVEL_LOCATION, "rowan")->key, "south_east");
    expect_contains(test_mapc(0, "view", "keys.jsonl").err, "a merge left 1 place with no parent");
    test_mapc(0, "build");
    cr_expect_str_eq(parent_key(settled(), LEVEL_LOCATION, "rowan"), "south_east");
}

Test(merge, a_place_whose_parent_is_dormant_is_shown_in_the_nearest_of_its_kind) {
    StoredMap map =
        merged_ledger("group province Marches ash\n", "move north_west south_west east\n");
    cr_expect_str_eq(shown_parent(&map, LEVEL_PROVINCE, "marches")->key, "east");
}

Test(merge, a_place_whose_parent_has_no_heir_is_shown_in_the_nearest_of_any_kind) {
    StoredMap map = merged_ledger("join west east\n", "join east west\n");
    cr_expect_not(kind_is_ground(shown_parent(&map, LEVEL_PROVINCE, "isles")->kind));
}

static const char *line_to_join_all_regions(const Atlas *atlas, uint32_t into) {
    Text line = {.arena = test_arena()};
    text_add(&line, "join");
    for (uint32_t i = 1; i <= atlas->counts[LEVEL_REGION]; i++) {
        text_addf(&line, " region/%s",
                  atlas->places[LEVEL_REGION][(into + i) % atlas->counts[LEVEL_REGION]].key);
    }
    text_add(&line, "\n");
    return text_slice(&line).bytes;
}

Test(merge, a_ledger_that_is_left_with_no_region_is_drawn_only_after_a_build) {
    const Atlas *atlas = &settled()->atlas;
    merge_lines(line_to_join_all_regions(atlas, 0), line_to_join_all_regions(atlas, 1));
    expect_contains(test_mapc(2, "view", "keys.jsonl").err, "run mapc build");
    test_mapc(0, "build");
    test_mapc(0, "view", "keys.jsonl");
}
