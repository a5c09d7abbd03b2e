// The patterns that --game brings: what they take for an id, and what they do not.
#include "check/game.h"

#include <stdio.h>

TestSuite(games, .init = game_write_ledger, .fini = test_clean_up);

typedef struct {
    const char *name, *before, *after; // `after` is NULL if nothing in it is an id
} ModText;

// 12 has retired, with the heir 1.
static void expect_fixed(const char *game, const ModText *texts, size_t count) {
    char path[100];
    for (size_t i = 0; i < count; i++) {
        snprintf(path, sizeof path, "m/%s", texts[i].name);
        test_write_text(path, texts[i].before);
    }
    check(0, "m", "--game", game, "--fix");
    for (size_t i = 0; i < count; i++) {
        snprintf(path, sizeof path, "m/%s", texts[i].name);
        cr_expect_str_eq(game_read(path), texts[i].after ? texts[i].after : texts[i].before,
                         "%s has \"%s\"", path, game_read(path));
    }
}

Test(games, hoi4_tells_provinces_from_states_and_amounts) {
    static const ModText TEXTS[] = {
        {"history/states/12-A.txt",
         "state={ id=12 manpower=12 provinces={ 12 2 } history={ victory_points={ 12 12 }\n"
         "buildings={ dockyard=12 12={ naval_base=12 } } } }",
         "state={ id=12 manpower=12 provinces={ 1 2 } history={ victory_points={ 1 12 }\n"
         "buildings={ dockyard=12 1={ naval_base=12 } } } }"},
        {"map/railways.txt", "12 3 2 12 1\n", "12 2 2 1\n"},
        {"map/buildings.txt", "12;naval_base;12;12;12;12;12", "12;naval_base;12;12;12;12;1"},
        {"map/airports.txt", "12={12 }", "12={1 }"},
        {"events/a.txt", "capital = 12 12 = { controls_province = 12 }",
         "capital = 12 12 = { controls_province = 1 }"},
        {"localisation/a.yml", " STATE_12:0 \"A\"\n VICTORY_POINTS_12:0 \"A\"",
         " STATE_12:0 \"A\"\n VICTORY_POINTS_1:0 \"A\""},
    };
    expect_fixed("hoi4", TEXTS, COUNT_OF(TEXTS));
}

Test(games, ck3_tells_provinces_from_dynasties_and_characters) {
    static const ModText TEXTS[] = {
        {"common/dynasties/a.txt", "12 = { name = a }", NULL},
        {"history/characters/a.txt", "12 = { dynasty = 12 father = 12 }", NULL},
        {"history/provinces/a.txt", "12 = { 12.1.1 = { } }", "1 = { 12.1.1 = { } }"},
        {"common/province_terrain/a.txt", "1 = hills\n12 = plains\n", "1 = hills\n"},
        {"events/a.txt", "province:12 = { add_gold = 12 }", "province:1 = { add_gold = 12 }"},
        {"map_data/default.map", "sea_zones = LIST { 12 }", NULL},
    };
    expect_fixed("ck3", TEXTS, COUNT_OF(TEXTS));
}

Test(games, eu4_tells_scopes_from_weights_ranks_and_options) {
    static const ModText TEXTS[] = {
        {"events/a.txt", "e = { id = 12 random_list = { 12 = { 12 = { } } } }",
         "e = { id = 12 random_list = { 12 = { 1 = { } } } }"},
        {"common/governments/a.txt", "g = { rank = { 12 = { } } }", NULL},
        {"common/imperial_incidents/a.txt", "i = { 12 = { AND = { 12 = { } } } }",
         "i = { 12 = { AND = { 1 = { } } } }"},
        {"map/climate.txt", "impassable = { 12 } arid = { 12 }",
         "impassable = { 12 } arid = { 1 }"},
        {"localisation/a.yml", " PROV1:0 \"A\"\n PROV12:0 \"B\"\n PROV_ADJ12:0 \"C\"\n",
         " PROV1:0 \"A\"\n PROV_ADJ1:0 \"C\"\n"},
    };
    expect_fixed("eu4", TEXTS, COUNT_OF(TEXTS));
}

Test(games, imperator_tells_provinces_from_characters) {
    static const ModText TEXTS[] = {
        {"setup/characters/a.txt", "A = { 12 = { father = 12 } }", NULL},
        {"setup/provinces/a.txt", "12 = { citizen = { amount = 12 } }",
         "1 = { citizen = { amount = 12 } }"},
        {"map_data/ports.csv", "12,2,12,12,", "1,2,12,12,"},
        {"events/a.txt", "p:12 = { }", "p:1 = { }"},
    };
    expect_fixed("imperator", TEXTS, COUNT_OF(TEXTS));
}

Test(games, eu5_keeps_a_retired_name_defined) {
    static const ModText TEXTS[] = {
        {"in_game/map_data/named_locations/a.txt", "dover = 1\nnice = 12\n", NULL},
        {"in_game/events/a.txt", "location:nice = { x = 12 }", "location:dover = { x = 12 }"},
    };
    expect_fixed("eu5", TEXTS, COUNT_OF(TEXTS));
}
