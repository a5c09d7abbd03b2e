// Invented names, and the stems of keys that are made up.
#include "compile/names/lookalikes.h"
#include "ledger/slug.h"
#include "map_fixture.h"
#include "source/edits/edit_words.h"

SUITE(invented);

#define COUNTS "\"locations\": {\"land\": 80, \"sea\": 20}"
#define INVENT COUNTS ", \"names\": {\"invent\": true}"
#define TOWNS COUNTS ", \"names\": {\"csv\": \"towns.csv\", \"invent\": true}"

#define FOR_PLACES(place, fixture, level)                                                       \
    for (const AtlasPlace *(place) = (fixture)->built.atlas.places[level];                      \
         (place) < (fixture)->built.atlas.places[level] + (fixture)->built.atlas.counts[level]; \
         (place)++)

static void list_towns(const char *lines) {
    test_write_text("towns.csv", string_format(test_arena(), "name,rank,x,y\n%s", lines));
}

static MapFixture *two_areas(const char *settings) {
    MapFixture *fixture = map_fixture_of_two_areas();
    map_fixture_forget(fixture);
    fixture->settings = settings;
    map_fixture_build(fixture);
    return fixture;
}

// Ground with mountains and a lake, in a sea. Nothing has a name.
static MapFixture *nameless(const char *region, const char *settings) {
    MapFixture *fixture = map_fixture_create(160, 100);
    fixture->rows.items[OCEAN].area = NULL;
    map_fixture_paint(fixture, map_fixture_add(fixture, (Row){KIND_LAND, .region = region}),
                      (Box){10, 10, 110, 90});
    map_fixture_paint(fixture, map_fixture_add(fixture, (Row){.kind = KIND_IMPASSABLE}),
                      (Box){20, 70, 35, 80});
    map_fixture_paint(fixture, map_fixture_add(fixture, (Row){.kind = KIND_LAKE}),
                      (Box){80, 20, 90, 30});
    fixture->settings = settings;
    fixture->unchecked = true;
    map_fixture_build(fixture);
    return fixture;
}

static const AtlasPlace *location(const MapFixture *fixture, int32_t x, int32_t y) {
    return map_fixture_at(fixture, LEVEL_LOCATION, x, y);
}

static void edit(MapFixture *fixture, const char *verb, const char *rest) {
    const char *line = string_format(test_arena(), "%s %s", verb, rest);
    cr_assert(edit_words_split(test_arena(), slice_of(line), &fixture->options.edit));
    map_fixture_build(fixture);
}

static void expect_same_keys(const Changes *changes) {
    cr_expect_eq(changes->lists[CHANGE_NEW].count + changes->lists[CHANGE_RETIRED].count, 0);
}

static void expect_names_of_their_own(const MapFixture *fixture, bool as_keys) {
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        Table names = {.arena = test_arena()};
        FOR_PLACES(place, fixture, level) {
            cr_assert(table_claim(&names, slice_of(place->name)), "%s repeats", place->name);
            cr_assert(!as_keys || string_equal(place->key, slug_of(test_arena(), place->name)),
                      "%s is called %s", place->key, place->name);
            cr_assert(place->invented, "%s", place->key);
            cr_assert_str_eq(map_fixture_record(fixture, level, place->key)->facts.invented,
                             place->name);
        }
    }
}

Test(invented, every_place_gets_a_name_and_its_slug) {
    MapFixture *fixture = nameless(NULL, INVENT);
    expect_names_of_their_own(fixture, true);
    cr_expect(slice_starts_with(slice_of(location(fixture, 85, 25)->name), "Lake "));
    cr_expect(strchr(location(fixture, 25, 75)->name, ' '));
    cr_expect(strchr(location(fixture, 155, 50)->name, ' '));
    cr_expect_not(strchr(location(fixture, 50, 50)->name, ' '));
    const char *key = location(fixture, 50, 50)->key;
    expect_contains(test_read(test_path("build/hierarchy.json")).bytes, "\"invented\": true");
    expect_contains(test_mapc(0, "query", "build/map.pack", "--key", key, "--json").out,
                    "\"invented\"");
}

Test(invented, no_key_is_a_typo_away_from_another) {
    MapFixture *fixture =
        nameless(NULL, "\"locations\": {\"land\": 300}, \"names\": {\"invent\": true, \"sounds\": "
                       "[{\"style\": \"latin\"}]}");
    Lookalikes known = lookalikes_create(test_arena(), fixture->built.atlas.owners.canvas, 300);
    FOR_PLACES(place, fixture, LEVEL_LOCATION) {
        if (place->kind == KIND_LAND) {
            cr_expect_not(looks_alike(&known, place->key), "%s", place->key);
            lookalikes_add(&known, place->key, place->center);
        }
    }
}

Test(invented, turning_it_on_or_off_changes_no_key) {
    MapFixture *fixture = nameless(NULL, COUNTS);
    cr_expect_null(strstr(test_read(test_path("build/hierarchy.json")).bytes, "invented"));
    fixture->settings = INVENT;
    expect_same_keys(map_fixture_build(fixture));
    expect_names_of_their_own(fixture, false);
    size_t size = test_read(test_path("keys.jsonl")).size;
    fixture->settings = COUNTS;
    map_fixture_build(fixture);
    cr_expect_eq(test_read(test_path("keys.jsonl")).size, size);
    expect_names_of_their_own(fixture, false);
}

Test(invented, a_name_gives_way_to_a_town_or_a_rename_and_the_key_stays) {
    MapFixture *fixture = nameless(NULL, INVENT);
    const char *key = location(fixture, 50, 50)->key;
    const char *other = location(fixture, 100, 80)->name;
    list_towns("Ankara,5,50,50\n");
    fixture->settings = TOWNS;
    expect_same_keys(map_fixture_build(fixture));
    cr_expect_str_eq(location(fixture, 50, 50)->key, key);
    for (Level level = 0; level <= LEVEL_AREA; level++) {
        cr_expect_str_eq(map_fixture_at(fixture, level, 50, 50)->name, "Ankara");
        cr_expect_not(map_fixture_at(fixture, level, 50, 50)->invented);
    }
    cr_expect_str_eq(location(fixture, 100, 80)->name, other);
    edit(fixture, "rename",
         string_format(test_arena(), "location/%s Home", location(fixture, 100, 80)->key));
    cr_expect_str_eq(location(fixture, 100, 80)->name, "Home");
    cr_expect_not(location(fixture, 100, 80)->invented);
    list_towns("Nowhere,5,900,900\n");
    expect_same_keys(map_fixture_build(fixture));
    cr_expect(location(fixture, 50, 50)->invented);
}

Test(invented, a_town_that_is_called_as_its_place_was_makes_the_name_real) {
    MapFixture *fixture = nameless(NULL, INVENT);
    const AtlasPlace *province = map_fixture_at(fixture, LEVEL_PROVINCE, 50, 50);
    const AtlasPlace *chief = map_fixture_find(fixture, LEVEL_LOCATION, province->key);
    const char *name = chief->name;
    Point at = chief->center;
    list_towns(string_format(test_arena(), "%s,5,%d,%d\n", name, at.x, at.y));
    fixture->settings = TOWNS;
    expect_same_keys(map_fixture_build(fixture));
    for (Level level = 0; level <= LEVEL_AREA; level++) {
        cr_expect_str_eq(map_fixture_at(fixture, level, at.x, at.y)->name, name);
        cr_expect_not(map_fixture_at(fixture, level, at.x, at.y)->invented);
    }
}

Test(invented, a_split_and_a_higher_count_make_named_places) {
    MapFixture *fixture = nameless(NULL, INVENT);
    edit(fixture, "split", location(fixture, 50, 50)->key);
    edit(fixture, "split", location(fixture, 140, 50)->key);
    edit(fixture, "kind",
         string_format(test_arena(), "location/%s impassable", location(fixture, 30, 30)->key));
    fixture->settings =
        "\"locations\": {\"land\": 120, \"sea\": 30}, \"names\": {\"invent\": true}";
    map_fixture_build(fixture);
    expect_names_of_their_own(fixture, true);
}

Test(invented, groups_take_their_chief_town_and_namesakes_their_area) {
    list_towns("Cairo,2,20,20\nCairo,90,90,70\n");
    MapFixture *fixture = two_areas(TOWNS);
    cr_expect_str_eq(location(fixture, 90, 70)->key, "cairo");
    cr_expect_str_eq(location(fixture, 20, 20)->key, "cairo_west");
    cr_expect_str_eq(map_fixture_at(fixture, LEVEL_PROVINCE, 20, 20)->name, "Cairo");
    cr_expect_str_eq(map_fixture_at(fixture, LEVEL_PROVINCE, 90, 70)->name, "Cairo");
    cr_expect_not(map_fixture_find(fixture, LEVEL_LOCATION, "ocean")->invented);
}

Test(invented, the_sound_is_that_of_the_regions_towns) {
    static const char *const WORDS[2][10] = {
        {"Kalona", "Movalka", "Lamovan", "Konnala", "Vakolam", "Nalkova", "Mallonak", "Ovanka",
         "Lokkama", "Valmono"},
        {"Tiresi", "Sedipre", "Ritpesi", "Pesdiri", "Diretis", "Respidi", "Tederis", "Sipperit",
         "Pridesse", "Estirde"}};
    Text lines = {.arena = test_arena()};
    for (int i = 0; i < 20; i++) {
        text_addf(&lines, "%s,1,%d,%d\n", WORDS[i % 2][i / 2], i % 2 ? 64 : 56, 12 + 8 * (i / 2));
    }
    list_towns(lines.bytes);
    MapFixture *fixture = map_fixture_create(120, 100);
    map_fixture_paint(fixture, map_fixture_add(fixture, (Row){KIND_LAND, "A", .region = "One"}),
                      (Box){10, 10, 60, 90});
    map_fixture_paint(fixture, map_fixture_add(fixture, (Row){KIND_LAND, "B", .region = "Two"}),
                      (Box){60, 10, 110, 90});
    fixture->settings = "\"locations\": {\"land\": 30, \"sea\": 2}, "
                        "\"names\": {\"csv\": \"towns.csv\", \"invent\": true}";
    map_fixture_build(fixture);
    uint32_t count = 0;
    FOR_PLACES(place, fixture, LEVEL_LOCATION) {
        if (place->kind == KIND_LAND && place->invented) {
            cr_expect_eq(strspn(place->key, place->center.x < 60 ? "aoklmnv" : "eidprst"),
                         strlen(place->key), "%s", place->key);
            count++;
        }
    }
    cr_expect_geq(count, 10);
}

Test(invented, without_towns_many_named_areas_give_the_sound) {
    static const char *const STARTS[] = {"Kalo", "Movan", "Lamo", "Nolka", "Vako", "Onna"};
    static const char *const ENDS[] = {"vala", "mok", "lon", "kam", "nava", "llo"};
    MapFixture *fixture = map_fixture_create(140, 140);
    for (int32_t i = 0; i < 36; i++) {
        const char *name = string_format(test_arena(), "%s%s", STARTS[i / 6], ENDS[i % 6]);
        Point at = {10 + 20 * (i % 6), 10 + 20 * (i / 6)};
        map_fixture_paint(fixture, map_fixture_add(fixture, (Row){KIND_LAND, .area = name}),
                          (Box){at.x, at.y, at.x + 20, at.y + 20});
    }
    fixture->settings = INVENT;
    map_fixture_build(fixture);
    uint32_t count = 0;
    FOR_PLACES(place, fixture, LEVEL_LOCATION) {
        if (place->kind == KIND_LAND && place->invented) {
            cr_expect_eq(strspn(place->key, "aoklmnv"), strlen(place->key), "%s", place->key);
            count++;
        }
    }
    cr_expect_geq(count, 40);
}

Test(invented, words_and_forms_come_from_the_map_file) {
    test_write_text("words.txt", "# Heard in the east\nBonodu\nDunobo\nNubodon\nBudonu\nDobunno\n"
                                 "Nodubo\nBundo\nDonbu\nNobbud\nDuddon\nBonnud\nNuddob\n");
    MapFixture *fixture = two_areas(
        COUNTS ", \"names\": {\"invent\": true, \"forms\": {\"sea\": [\"Mare *\"]}, \"sounds\": ["
               "{\"style\": \"latin\"}, {\"in\": \"area/east\", \"words\": \"words.txt\"}, "
               "{\"in\": \"region/nowhere\", \"style\": \"norse\"}]}");
    expect_contains(test_expect_diag(fixture->diags, "nothing-matches")->message, "nowhere");
    FOR_PLACES(place, fixture, LEVEL_LOCATION) {
        bool is_east = string_equal(
            map_fixture_at(fixture, LEVEL_AREA, place->center.x, place->center.y)->key, "east");
        cr_expect_eq(strspn(place->key, "bdnou") == strlen(place->key), is_east, "%s", place->key);
        cr_expect_eq(slice_starts_with(slice_of(place->name), "Mare "),
                     place->kind == KIND_SEA && place->invented);
    }
}

Test(invented, faulty_sounds_and_forms_are_errors) {
    static const char *const FAULTS[][2] = {
        {"\"sounds\": [{\"words\": [\"Bonodu\"]}]", "bad-value"},
        {"\"sounds\": [{\"in\": \"gaul\", \"style\": \"latin\"}]", "bad-value"},
        {"\"sounds\": [{\"in\": \"area/east\"}]", "missing-field"},
        {"\"sounds\": [{\"style\": \"latin\"}, {\"style\": \"norse\"}]", "repeated-field"},
        {"\"forms\": {\"lake\": [\"Loch\"]}", "bad-value"},
        {"\"rank\": \"people\"", "missing-field"},
    };
    MapFixture *fixture = map_fixture_of_two_areas();
    for (size_t i = 0; i < COUNT_OF(FAULTS); i++) {
        map_fixture_set(fixture, COUNTS ", \"names\": {\"invent\": true, %s}", FAULTS[i][0]);
        map_fixture_refuse(fixture, FAULTS[i][1]);
    }
}

Test(invented, the_sources_may_adopt_an_areas_name_only_on_its_ground) {
    MapFixture *fixture = nameless(NULL, INVENT);
    const AtlasPlace *area = map_fixture_at(fixture, LEVEL_AREA, 50, 50);
    uint32_t row = map_fixture_add(fixture, (Row){KIND_LAND, .area = area->name});
    Box afar = {130, 40, 150, 60};
    map_fixture_paint(fixture, row, afar);
    expect_contains(map_fixture_refuse(fixture, "key-held")->message, "made-up");
    map_fixture_paint(fixture, OCEAN, afar);
    Point at = area->center;
    map_fixture_paint(fixture, row, (Box){at.x - 5, at.y - 5, at.x + 5, at.y + 5});
    map_fixture_build(fixture);
    const AtlasPlace *adopted = map_fixture_at(fixture, LEVEL_AREA, at.x, at.y);
    cr_expect(adopted->id == area->id && !adopted->invented);
}

Test(invented, without_it_a_key_starts_with_the_best_name_at_hand) {
    list_towns("Tver,5,50,50\n");
    MapFixture *fixture = nameless("Russia", COUNTS ", \"names\": \"towns.csv\"");
    cr_expect(slice_starts_with(slice_of(location(fixture, 100, 80)->key), "russia_"));
    for (Level level = LEVEL_PROVINCE; level <= LEVEL_AREA; level++) {
        const AtlasPlace *group = map_fixture_at(fixture, level, 50, 50);
        cr_expect(slice_starts_with(slice_of(group->key), "tver_"), "%s", group->key);
        cr_expect_str_eq(group->name, "Tver");
    }
}
