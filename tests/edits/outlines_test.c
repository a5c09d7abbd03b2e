// What each kind of edit does to the outlines around it.
#include "map_fixture.h"

#include "model/adjacency.h"

SUITE(outlines);

enum { WIDTH = 160, HEIGHT = 100 };

static const AtlasPlace *location_in(const Atlas *atlas, Point point) {
    return &atlas->places[LEVEL_LOCATION][runmap_at(&atlas->owners, point)];
}

static const AtlasPlace *location(const MapFixture *fixture, int32_t x, int32_t y) {
    return location_in(&fixture->built.atlas, (Point){x, y});
}

// What the last build did to the pixels of the locations before it.
typedef struct {
    int64_t *lost, *gained;
    uint32_t losers, gainers; // among those that kept their keys
} PixelChanges;

static PixelChanges pixel_changes(const MapFixture *fixture) {
    const Atlas *before = &fixture->previous;
    uint32_t count = before->counts[LEVEL_LOCATION];
    PixelChanges moved = {.lost = NEW(test_arena(), int64_t, count),
                          .gained = NEW(test_arena(), int64_t, count)};
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        Point point = {i % WIDTH, i / WIDTH};
        uint32_t giver = runmap_at(&before->owners, point);
        uint32_t taker =
            atlas_find(before, LEVEL_LOCATION, location(fixture, point.x, point.y)->key);
        bool is_kept =
            map_fixture_find(fixture, LEVEL_LOCATION, before->places[LEVEL_LOCATION][giver].key);
        if (giver != taker) {
            moved.losers += !moved.lost[giver]++ && is_kept;
            moved.gainers += taker != NONE && !moved.gained[taker]++;
        }
    }
    return moved;
}

static void expect_no_slip(const MapFixture *fixture) {
    PixelChanges moved = pixel_changes(fixture);
    for (uint32_t i = 0; i < fixture->previous.counts[LEVEL_LOCATION]; i++) {
        const AtlasPlace *old = &fixture->previous.places[LEVEL_LOCATION][i];
        cr_expect(!map_fixture_find(fixture, LEVEL_LOCATION, old->key) ||
                      2 * (old->pixels - moved.lost[i]) >= old->pixels + moved.gained[i],
                  "%s has slipped", old->key);
    }
}

static const Changes *build_with_land(MapFixture *fixture, uint32_t land, const char *more) {
    map_fixture_set(fixture, "\"locations\": {\"land\": %u, \"sea\": 20}%s", land, more);
    return map_fixture_build(fixture);
}

// One long island of `land` locations in a row.
static MapFixture *strip(uint32_t land) {
    MapFixture *fixture = map_fixture_create(WIDTH, HEIGHT);
    map_fixture_paint(fixture, map_fixture_add(fixture, (Row){KIND_LAND, .area = "Strip"}),
                      (Box){20, 40, 140, 50});
    build_with_land(fixture, land, ", \"wander\": 0");
    return fixture;
}

Test(outlines, the_key_goes_with_the_largest_part_and_the_center_follows) {
    MapFixture *fixture = strip(1);
    const AtlasPlace *old = location(fixture, 30, 45);
    map_fixture_paint(fixture, OCEAN, (Box){70, 40, 72, 50});
    map_fixture_paint(fixture, OCEAN, (Box){100, 40, 102, 50});
    cr_expect_eq(count_of(map_fixture_build(fixture), LEVEL_LOCATION, CHANGE_NEW), 2);
    const AtlasPlace *now = location(fixture, 30, 45);
    cr_expect(string_equal(now->key, old->key) && now->pixels == 500 && now->center.x < 70);
    const Facts *middle =
        &map_fixture_record(fixture, LEVEL_LOCATION, location(fixture, 80, 45)->key)->facts;
    cr_assert(middle->from.count == 1 && string_equal(middle->origin, old->key));
    cr_expect(middle->from.items->pixels == 280 && middle->from.items->whole == 1200);
}

Test(outlines, a_part_that_is_cut_off_joins_a_neighbor_unless_it_is_large) {
    for (int32_t length = 5; length <= 27; length += 22) {
        MapFixture *fixture = strip(2);
        int32_t border = 20;
        while (location(fixture, border, 45) == location(fixture, 20, 45)) {
            border++;
        }
        const char *east = location(fixture, 139, 45)->key;
        map_fixture_paint(fixture, OCEAN, (Box){border - length - 1, 40, border - length, 50});
        const Changes *changes = map_fixture_build(fixture);
        cr_expect_eq(count_of(changes, LEVEL_LOCATION, CHANGE_NEW), length > 5);
        cr_expect_eq(string_equal(location(fixture, border - 1, 45)->key, east), length == 5);
        map_fixture_forget(fixture);
    }
}

Test(outlines, new_ground_takes_nothing_from_the_old) {
    MapFixture *fixture = map_fixture_of_two_areas();
    map_fixture_paint(fixture, EAST, (Box){110, 30, 150, 70});
    cr_expect_geq(count_of(map_fixture_build(fixture), LEVEL_LOCATION, CHANGE_NEW), 8);
    PixelChanges moved = pixel_changes(fixture);
    for (uint32_t i = 0; i < fixture->previous.counts[LEVEL_LOCATION]; i++) {
        cr_expect(fixture->previous.places[LEVEL_LOCATION][i].kind == KIND_SEA || !moved.lost[i]);
    }
}

Test(outlines, a_higher_count_halves_one_location_for_each_new_one) {
    for (uint32_t land = 81; land < 160; land += 26) {
        MapFixture *fixture = map_fixture_of_two_areas();
        const Changes *changes = build_with_land(fixture, land, "");
        PixelChanges moved = pixel_changes(fixture);
        cr_expect_eq(count_of(changes, LEVEL_LOCATION, CHANGE_NEW), land - 80);
        cr_expect(moved.losers <= land - 80 && moved.gainers == 0);
        expect_no_slip(fixture);
        FOR_EACH (change, changes->lists[CHANGE_NEW]) {
            cr_expect_geq(change->after->facts.size, 8000 / land / 3);
        }
        map_fixture_forget(fixture);
    }
}

Test(outlines, a_lower_count_moves_only_the_ground_of_those_that_retire) {
    MapFixture *fixture = map_fixture_of_two_areas();
    cr_expect_eq(count_of(build_with_land(fixture, 55, ""), LEVEL_LOCATION, CHANGE_RETIRED), 25);
    cr_expect_eq(pixel_changes(fixture).losers, 0);
    expect_no_slip(fixture);
    cr_expect_eq(count_of(build_with_land(fixture, 9, ""), LEVEL_LOCATION, CHANGE_RETIRED), 46);
    cr_expect_eq(pixel_changes(fixture).losers, 0);
}

Test(outlines, a_stroke_of_density_slips_no_key_unless_it_is_steep) {
    MapFixture *fixture = map_fixture_of_two_areas();
    map_fixture_shade(fixture, 255, (Box){0, 0, 60, 50});
    map_fixture_shade(fixture, 35, (Box){60, 0, 160, 50});
    const Changes *changes = map_fixture_build(fixture);
    cr_expect(count_of(changes, LEVEL_LOCATION, CHANGE_NEW) >= 25 &&
              count_of(changes, LEVEL_LOCATION, CHANGE_RETIRED) >= 5);
    expect_no_slip(fixture);
    map_fixture_shade(fixture, 20, (Box){0, 50, 60, 100});
    cr_expect_geq(count_of(map_fixture_build(fixture), LEVEL_LOCATION, CHANGE_RETIRED), 13);
}

static void write_line(const char *name, Box box) {
    uint32_t *pixels = NEW(test_arena(), uint32_t, WIDTH * HEIGHT);
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        Point at = {i % WIDTH, i / WIDTH};
        pixels[i] =
            at.x >= box.x0 && at.x < box.x1 && at.y >= box.y0 && at.y < box.y1 ? 0 : 0xffffff;
    }
    test_write_png(name, pixels, WIDTH, HEIGHT);
}

static void expect_reshaped_only_along(const MapFixture *fixture, Box line) {
    const Atlas *before = &fixture->previous;
    bool *may_change = NEW(test_arena(), bool, before->counts[LEVEL_LOCATION]);
    for (int32_t y = line.y0; y < line.y1; y++) {
        uint32_t crossed = runmap_at(&before->owners, (Point){line.x0, y});
        may_change[crossed] = true;
        FOR_LINKS (link, before->neighbors, crossed) {
            may_change[link->to] = true;
        }
    }
    PixelChanges moved = pixel_changes(fixture);
    cr_expect_gt(moved.losers, 0);
    for (uint32_t i = 0; i < before->counts[LEVEL_LOCATION]; i++) {
        cr_expect(may_change[i] || moved.lost[i] + moved.gained[i] == 0);
    }
}

Test(outlines, a_river_reshapes_what_it_runs_through_and_the_neighbors) {
    MapFixture *fixture = map_fixture_of_two_areas();
    build_with_land(fixture, 100, ""); // so that growing all from the centers would show
    const Box river = {33, 10, 34, 50};
    write_line("rivers.png", river);
    build_with_land(fixture, 100, ", \"rivers\": \"rivers.png\"");
    expect_reshaped_only_along(fixture, river);
    cr_expect_eq(build_with_land(fixture, 100, "")->lists[CHANGE_RETIRED].count, 0);
    expect_reshaped_only_along(fixture, river);
}

Test(outlines, a_line_that_is_closed_from_afar_moves_no_border_along_it) {
    MapFixture *fixture = map_fixture_of_two_areas();
    write_line("lines.png", (Box){33, 10, 35, 80});
    fixture->layers = PAINTED_AREAS_LAYER ", {\"borders\": \"lines.png\"}";
    fixture->unchecked = true;
    map_fixture_build(fixture);
    map_fixture_paint(fixture, OCEAN, (Box){30, 79, 38, 90});
    map_fixture_build(fixture);
    PixelChanges moved = pixel_changes(fixture);
    for (uint32_t i = 0; i < fixture->previous.counts[LEVEL_LOCATION]; i++) {
        cr_expect(fixture->previous.places[LEVEL_LOCATION][i].center.y > 60 || !moved.lost[i]);
    }
}

Test(outlines, an_islet_stays_with_its_owner_and_a_tiny_location_stays_one) {
    MapFixture *fixture = map_fixture_of_two_areas();
    uint32_t rock = map_fixture_add(fixture, (Row){KIND_LAND, .area = "Rock"});
    map_fixture_paint(fixture, EAST, (Box){140, 50, 142, 52});
    map_fixture_paint(fixture, rock, (Box){140, 10, 142, 12});
    map_fixture_build(fixture);
    const char *owner = location(fixture, 140, 50)->key;
    const char *tiny = location(fixture, 140, 10)->key;
    map_fixture_paint(fixture, EAST, (Box){146, 46, 156, 56});
    map_fixture_paint(fixture, rock, (Box){140, 80, 150, 90});
    map_fixture_build(fixture);
    cr_expect_str_eq(location(fixture, 140, 50)->key, owner);
    cr_expect(string_equal(location(fixture, 140, 10)->key, tiny) &&
              location(fixture, 140, 10)->pixels == 4);
}

Test(outlines, a_town_on_gained_ground_renames_neither_location_nor_province) {
    MapFixture *fixture = strip(2);
    int32_t border = 20;
    while (location(fixture, border, 45) == location(fixture, 20, 45)) {
        border++;
    }
    static const char SETTINGS[] = ", \"wander\": 0, \"province_size\": 1, \"names\": {\"csv\": "
                                   "\"towns.csv\", \"important\": 100}";
    const char *towns =
        string_format(test_arena(), "name,rank,x,y\nCity,9,%d,45\nHamlet,1,130,45\n", border - 3);
    test_write_text("towns.csv", towns);
    build_with_land(fixture, 2, SETTINGS);
    map_fixture_paint(fixture, OCEAN, (Box){border - 7, 40, border - 6, 50});
    map_fixture_build(fixture);
    cr_assert_eq(location(fixture, border - 3, 45), location(fixture, 130, 45));
    cr_expect_str_eq(location(fixture, 130, 45)->name, "Hamlet");
    cr_expect_str_eq(map_fixture_at(fixture, LEVEL_PROVINCE, 130, 45)->name, "Hamlet");
    test_write_text("towns.csv", string_format(test_arena(), "%.*s",
                                               (int)(strstr(towns, "Hamlet") - towns), towns));
    map_fixture_build(fixture);
    cr_expect_str_eq(location(fixture, 130, 45)->name, "City");
}

Test(outlines, a_province_keeps_its_island_when_a_bridge_is_built_elsewhere) {
    MapFixture *fixture = map_fixture_of_two_areas();
    map_fixture_paint(fixture, EAST, (Box){114, 20, 122, 30});
    map_fixture_build(fixture);
    const AtlasPlace *province = map_fixture_at(fixture, LEVEL_PROVINCE, 118, 25);
    cr_assert_gt(province->pixels, 80);
    map_fixture_paint(fixture, EAST, (Box){120, 30, 122, 85});
    map_fixture_paint(fixture, EAST, (Box){110, 83, 122, 85});
    const Changes *changes = map_fixture_build(fixture);
    // The bridge may divide a province of the sea.
    FOR_EACH (change, changes->lists[CHANGE_REPARENTED]) {
        cr_expect_eq(change->after->facts.kind, KIND_SEA, "%s", change->after->key);
    }
}

Test(outlines, a_pin_on_a_center_leaves_the_old_key_most_of_its_ground) {
    for (int32_t offset = 0; offset <= 3; offset++) {
        MapFixture *fixture = map_fixture_of_two_areas();
        Point center = location(fixture, 20 + 20 * offset, 50)->center;
        build_with_land(fixture, 80,
                        string_format(test_arena(),
                                      ", \"pins\": [{\"key\": \"troy\", \"at\": [%d, %d]}]",
                                      center.x + offset, center.y));
        cr_expect_str_eq(location(fixture, center.x + offset, center.y)->key, "troy");
        expect_no_slip(fixture);
        map_fixture_forget(fixture);
    }
}

Test(outlines, a_speck_under_a_pin_takes_no_key) {
    const Row specks[] = {{.kind = KIND_IMPASSABLE}, {KIND_LAND, .area = "Enclave"}};
    for (size_t i = 0; i < COUNT_OF(specks); i++) {
        MapFixture *fixture = strip(2);
        map_fixture_forget(fixture);
        build_with_land(fixture, 2, ", \"pins\": [{\"key\": \"troy\", \"at\": [50, 45]}]");
        map_fixture_paint(fixture, map_fixture_add(fixture, specks[i]), (Box){48, 43, 53, 48});
        cr_expect_eq(map_fixture_build(fixture)->lists[CHANGE_RETIRED].count, 0);
        test_expect_diag(fixture->diags, "pin-ignored");
        expect_no_slip(fixture);
        map_fixture_forget(fixture);
    }
}

Test(outlines, a_borrowed_name_outlasts_the_ground_of_its_town) {
    MapFixture *fixture = map_fixture_create(WIDTH, HEIGHT);
    map_fixture_paint(fixture, map_fixture_add(fixture, (Row){.kind = KIND_LAND}),
                      (Box){10, 30, 150, 70});
    test_write_text("towns.csv", "name,rank,x,y\nParis,9,15,50\nLyon,5,45,50\n");
    build_with_land(fixture, 30, ", \"names\": \"towns.csv\"");
    cr_assert_str_eq(location(fixture, 140, 50)->name, "Paris");
    map_fixture_paint(fixture, OCEAN, (Box){10, 42, 24, 58});
    map_fixture_build(fixture);
    cr_expect_str_eq(location(fixture, 140, 50)->name, "Paris");
    test_write_text("towns.csv", "name,rank,x,y\nLyon,5,45,50\n");
    map_fixture_build(fixture);
    cr_expect_str_eq(location(fixture, 140, 50)->name, "Lyon");
}

Test(outlines, another_wander_carries_no_key_over_a_river_at_its_center) {
    for (int32_t x = 20; x < 110; x += 10) {
        MapFixture *fixture = map_fixture_of_two_areas();
        const AtlasPlace *place = location(fixture, x, 50);
        uint32_t *pixels = NEW(test_arena(), uint32_t, WIDTH * HEIGHT);
        for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
            pixels[i] = i % WIDTH - place->center.x == i / WIDTH - place->center.y ? 0 : 0xffffff;
        }
        test_write_png("rivers.png", pixels, WIDTH, HEIGHT);
        build_with_land(fixture, 80, ", \"rivers\": \"rivers.png\"");
        build_with_land(fixture, 80, ", \"rivers\": \"rivers.png\", \"wander\": 55");
        uint32_t index = atlas_find(&fixture->previous, LEVEL_LOCATION, place->key);
        cr_expect_leq(3 * pixel_changes(fixture).lost[index],
                      2 * fixture->previous.places[LEVEL_LOCATION][index].pixels);
        map_fixture_forget(fixture);
    }
}
