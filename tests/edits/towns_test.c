// Towns and pins that do not lie on the ground that they are meant for.
#include "map_fixture.h"
#include "source/edits/edit_words.h"

SUITE(towns);

#define COUNTS "\"locations\": {\"land\": 80, \"sea\": 20}"
#define TOWNS COUNTS ", \"names\": {\"csv\": \"towns.csv\", \"important\": 100}"

// The areas' ground begins at x = 10.
static MapFixture *start(const char *towns, const char *settings, Box mountains) {
    MapFixture *fixture = map_fixture_of_two_areas();
    map_fixture_forget(fixture);
    map_fixture_paint(fixture, map_fixture_add(fixture, (Row){.kind = KIND_IMPASSABLE}), mountains);
    test_write_text("towns.csv", string_format(test_arena(), "name,rank,x,y\n%s", towns));
    fixture->settings = settings;
    fixture->unchecked = true;
    map_fixture_build(fixture);
    return fixture;
}

static uint32_t count_warnings(const MapFixture *fixture, DiagId id) {
    uint32_t count = 0;
    FOR_EACH (diag, fixture->diags->list) {
        count += diag->id == id;
    }
    return count;
}

static Kind kind_of(const MapFixture *fixture, const char *key) {
    const AtlasPlace *place = map_fixture_find(fixture, LEVEL_LOCATION, key);
    return place ? place->kind : KIND_COUNT;
}

Test(towns, an_important_town_leaves_the_mountains_or_is_named_in_one_warning) {
    MapFixture *fixture = start("Near,100,36,50\nFar,100,55,50\nFarther,100,56,52\nHut,1,55,30\n",
                                TOWNS, (Box){30, 20, 80, 80});
    cr_expect_eq(kind_of(fixture, "near"), KIND_LAND);
    cr_expect_eq(kind_of(fixture, "far"), KIND_COUNT);
    cr_expect_eq(kind_of(fixture, "hut"), KIND_COUNT);
    cr_expect_eq(count_warnings(fixture, DIAG_TOWN_ON_IMPASSABLE), 1);
    const char *message = test_expect_diag(fixture->diags, "town-on-impassable")->message;
    expect_contains(message, "\"Far\" at 55,50, \"Farther\"");
    fixture->settings =
        TOWNS ", \"allow\": [{\"warning\": \"town-on-impassable\", \"key\": \"far\"}]";
    map_fixture_build(fixture);
    cr_expect_null(
        strstr(test_expect_diag(fixture->diags, "town-on-impassable")->message, "55,50"));
}

Test(towns, one_that_left_the_mountains_stays_with_its_location) {
    MapFixture *fixture = start("Near,100,38,50\n", TOWNS, (Box){30, 20, 50, 80});
    map_fixture_paint(fixture, WEST, (Box){42, 20, 50, 80});
    map_fixture_build(fixture);
    cr_expect_str_eq(map_fixture_find(fixture, LEVEL_LOCATION, "near")->name, "Near");
}

// Near went west, and the nearest land has since come to lie in the east.
static MapFixture *with_town_far_from_land(void) {
    MapFixture *fixture = start("Near,100,38,50\n", TOWNS, (Box){30, 20, 50, 80});
    map_fixture_paint(fixture, WEST, (Box){42, 20, 50, 80});
    map_fixture_build(fixture);
    return fixture;
}

static void expect_town_to_stay(MapFixture *fixture, const char *line) {
    cr_assert(edit_words_split(test_arena(), slice_of(line), &fixture->options.edit));
    map_fixture_build(fixture);
    map_fixture_build(fixture);
    cr_expect_str_neq(map_fixture_at(fixture, LEVEL_LOCATION, 42, 50)->name, "Near");
}

Test(towns, one_that_left_the_mountains_stays_when_its_location_is_split) {
    expect_town_to_stay(with_town_far_from_land(), "split location/near");
}

Test(towns, one_that_left_the_mountains_stays_when_its_location_is_joined) {
    MapFixture *fixture = with_town_far_from_land();
    const char *key = "near";
    for (int32_t y = 50; string_equal(key, "near"); y++) {
        key = map_fixture_at(fixture, LEVEL_LOCATION, 29, y)->key;
    }
    expect_town_to_stay(fixture,
                        string_format(test_arena(), "join location/near location/%s", key));
}

Test(towns, one_on_a_painted_location_stays_when_an_edit_makes_that_impassable) {
    MapFixture *fixture = map_fixture_of_two_areas();
    uint32_t *hand = arena_nones(test_arena(), (size_t)160 * 100);
    for (int i = 0; i < 100; i++) {
        hand[(40 + i / 10) * 160 + 30 + i % 10] = 0xff366e;
    }
    test_write_png("hand.png", hand, 160, 100);
    test_write_text("towns.csv", "name,rank,x,y\nEdge,1,30,45\n");
    map_fixture_forget(fixture);
    fixture->layers = PAINTED_AREAS_LAYER ", {\"locations\": \"hand.png\"}";
    fixture->settings = TOWNS;
    fixture->unchecked = true;
    map_fixture_build(fixture);
    cr_assert(
        edit_words_split(test_arena(), slice_of("kind edge impassable"), &fixture->options.edit));
    map_fixture_build(fixture);
    cr_expect_str_neq(map_fixture_at(fixture, LEVEL_LOCATION, 29, 45)->name, "Edge");
}

Test(towns, those_at_sea_are_one_warning) {
    MapFixture *fixture = start("One,100,140,20\nTwo,100,140,70\n", TOWNS, (Box){0});
    cr_expect_eq(count_warnings(fixture, DIAG_LANDMARK_AT_SEA), 1);
    expect_contains(test_expect_diag(fixture->diags, "landmark-at-sea")->message, "\"Two\"");
}

Test(towns, a_pin_stays_on_water_unless_it_says_otherwise) {
    MapFixture *fixture = start("",
                                COUNTS ", \"pins\": [{\"key\": \"roads\", \"at\": [8, 30]}, "
                                       "{\"key\": \"port\", \"at\": [8, 60], \"kind\": \"land\"}, "
                                       "{\"key\": \"bay\", \"at\": [11, 80], \"kind\": \"sea\"}, "
                                       "{\"key\": \"tarn\", \"at\": [50, 50], \"kind\": \"lake\"}]",
                                (Box){0});
    cr_expect_eq(kind_of(fixture, "roads"), KIND_SEA);
    cr_expect_eq(kind_of(fixture, "port"), KIND_LAND);
    cr_expect_eq(kind_of(fixture, "bay"), KIND_SEA);
    cr_expect_eq(kind_of(fixture, "tarn"), KIND_COUNT);
    expect_contains(test_expect_diag(fixture->diags, "pin-ignored")->message, "no lake");
    cr_expect_eq(count_warnings(fixture, DIAG_PIN_MOVED), 0);
}

Test(towns, a_pin_follows_its_location_ashore_with_a_warning) {
    MapFixture *fixture =
        start("", COUNTS ", \"pins\": [{\"key\": \"port\", \"at\": [11, 60]}]", (Box){0});
    map_fixture_paint(fixture, OCEAN, (Box){10, 50, 13, 70});
    map_fixture_build(fixture);
    cr_expect_eq(kind_of(fixture, "port"), KIND_LAND);
    expect_contains(test_expect_diag(fixture->diags, "pin-moved")->message, "port at 11,60");
}

Test(towns, degrees_under_x_and_y_are_reported) {
    static const struct {
        const char *towns;
        uint32_t warnings;
    } CASES[] = {
        {"Troy,1,26.24,39.96\n", 1},
        {"Troy,1,26,40\nUr,1,46,31\n", 1},
        {"Lima,1,-77,-12\n", 1},
        {"Troy,1,26,40\nUr,1,100,80\n", 0},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        MapFixture *fixture = start(CASES[i].towns, TOWNS ", \"bounds\": [0, 0, 80, 50]", (Box){0});
        cr_expect_eq(count_warnings(fixture, DIAG_DOUBTFUL_COORDINATES), CASES[i].warnings, "%zu",
                     i);
        map_fixture_forget(fixture);
    }
}
