// Saves and scenarios on a later map, judged by what the compiler says that it retired.
#include "play.h"

#include <cJSON.h>

SUITE(heirs);

typedef struct {
    const char *key, *heir; // "" for none
} Retired;

typedef VEC(Retired) Retirements;

static Retirements retired_locations(const char *report) {
    Retirements list = {0};
    cJSON *json = cJSON_Parse(report);
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, cJSON_GetObjectItem(json, "retired")) {
        const char *heir = cJSON_GetStringValue(cJSON_GetObjectItem(item, "heir"));
        if (strcmp(cJSON_GetObjectItem(item, "level")->valuestring, "location") == 0 &&
            list.count < MAX_ARMIES) {
            const char *key = cJSON_GetObjectItem(item, "key")->valuestring;
            PUSH(test_arena(), list,
                 (Retired){slice_copy(test_arena(), slice_of(key)),
                           slice_copy(test_arena(), slice_of(heir ? heir : ""))});
        }
    }
    cJSON_Delete(json);
    return list;
}

static void expect_armies_on_heirs(const char *old, const char *pack, Retirements retired) {
    Text scenario = {.arena = test_arena()};
    text_add(&scenario, "realm #ff0000 Red\n");
    for (uint32_t i = 0; i < retired.count; i++) {
        text_addf(&scenario, "army %u location %s\n", i + 1, retired.items[i].key);
    }
    test_write("scenario", text_slice(&scenario));
    test_play(0, old, "--scenario=scenario", "--ticks=0", "--save=old.save");
    Outcome loaded = test_play(0, pack, "--load=old.save", "--ticks=0", "--save=new.save");
    Board board =
        open_campaign(open_pack(pack), (CampaignStart){.load = test_path("new.save")})->board;
    uint32_t moved = 0;
    for (uint32_t army = 0; army < retired.count; army++) {
        const char *heir = retired.items[army].heir;
        cr_expect_str_eq(mapc_key(board.pack, board.at[army]), heir);
        cr_expect_eq(board.men[army], *heir ? (int32_t)army + 1 : 0);
        moved += *heir != 0;
    }
    cr_expect_gt(moved, 20);
    const char *counts = string_format(test_arena(), "%u moved to an heir and %u had none", moved,
                                       retired.count - moved);
    expect_contains(loaded.err, counts);

    Outcome fresh = test_play(0, pack, "--scenario=scenario", "--ticks=0");
    expect_contains(fresh.err, "scenario:2: warning: ");
    Outcome backward = test_play(2, old, "--load=new.save", "--ticks=0");
    expect_contains(backward.err, "new.save: ");
}

static void expect_a_war_to_carry_over(const char *old, const char *pack) {
    test_play(0, old, "--ticks=500", "--save=war.save", "--record=war.replay");
    test_play(0, pack, "--load=war.save", "--ticks=0", "--save=carried.save");
    Board before =
        open_campaign(open_pack(old), (CampaignStart){.load = test_path("war.save")})->board;
    Board after =
        open_campaign(open_pack(pack), (CampaignStart){.load = test_path("carried.save")})->board;
    for (uint32_t i = 0; i < mapc_count(before.pack, MAPC_LOCATION); i++) {
        const char *key = mapc_key(before.pack, mapc_place(before.pack, MAPC_LOCATION, i));
        MapcPlace kept = mapc_find(after.pack, MAPC_LOCATION, key);
        cr_assert(!kept.handle || after.owner[mapc_index(after.pack, kept)] == before.owner[i]);
    }
    cr_expect_str_eq(hash_of(pack, "--load=war.save", "--ticks=500", "--record=on.replay"),
                     hash_of(pack, "--load=carried.save", "--ticks=500"));
    test_play(0, pack, "--replay=on.replay");
    Outcome foreign = test_play(2, pack, "--replay=war.replay");
    expect_contains(foreign.err, "recorded on another map");
}

Test(heirs, from_the_painted_world_to_the_smoothed_one) {
    build_map(test_world("painted.json"), "old");
    Retirements retired = retired_locations(build_map(test_world("smoothed.json"), "new"));
    expect_armies_on_heirs(test_path("old/map.pack"), test_path("new/map.pack"), retired);
    expect_a_war_to_carry_over(test_path("old/map.pack"), test_path("new/map.pack"));
}

Test(heirs, from_the_example_to_one_without_mountains) {
    const char *old = example_pack();
    test_write("areas.png", test_read(EXAMPLE("areas.png")));
    test_write("legend.csv", test_read(EXAMPLE("legend.csv")));
    test_write("density.png", test_read(EXAMPLE("density.png")));
    test_write_text("flat.json",
                    "{\"format\": 1, \"seed\": 1, \"density\": \"density.png\","
                    "\"bounds\": [19, 34, 45, 43.1],"
                    "\"layers\": [{\"image\": \"areas.png\", \"legend\": \"legend.csv\"}],"
                    "\"locations\": {\"land\": 690, \"sea\": 100}}");
    Retirements retired = retired_locations(build_map("flat.json", "new"));
    expect_armies_on_heirs(old, test_path("new/map.pack"), retired);
    expect_a_war_to_carry_over(old, test_path("new/map.pack"));
}
