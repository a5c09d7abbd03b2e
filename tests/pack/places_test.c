#include "truth.h"

#include "edits/map_fixture.h"

#include <pthread.h>
#include <unistd.h>

SUITE(places);

Test(places, random_maps_agree_with_their_other_outputs) {
    for (uint64_t seed = 0; seed < 8; seed++) {
        unlink(test_path("keys.jsonl"));
        unlink(test_path("build/map.pack"));
        unlink(test_path("build/hierarchy.json"));
        const MapcPack *pack = build_random_map(seed, seed >= 3);
        cr_assert_eq(mapc_count(pack, MAPC_CONTINENT) > 0, seed % 2);
        expect_true_pack(test_path("build"));
    }
}

Test(places, a_map_of_one_pixel_works) {
    MapFixture *fixture = map_fixture_create(1, 1);
    map_fixture_paint(fixture, map_fixture_add(fixture, (Row){KIND_LAND, .area = "Dot"}),
                      (Box){0, 0, 1, 1});
    fixture->wrap = true;
    map_fixture_build(fixture);
    expect_true_pack(test_path("build"));
}

Test(places, a_box_crosses_the_seam) {
    MapFixture *fixture = map_fixture_create(60, 20);
    uint32_t isle = map_fixture_add(fixture, (Row){KIND_LAND, .area = "Isle"});
    map_fixture_paint(fixture, isle, (Box){55, 4, 60, 12});
    map_fixture_paint(fixture, isle, (Box){0, 6, 3, 14});
    fixture->wrap = true;
    map_fixture_build(fixture);
    const MapcPack *pack = open_file(test_path("build/map.pack"));
    MapcBox box = mapc_box(pack, mapc_find(pack, MAPC_AREA, "isle"));
    cr_expect(box.x == 55 && box.y == 4 && box.width == 8 && box.height == 10);
}

Test(places, more_locations_than_16_bits_hold) {
    enum { SIDE = 400 };
    MapFixture *fixture = map_fixture_create(SIDE, SIDE);
    for (int32_t y = 0; y < SIDE; y += 10) {
        Row row = {KIND_LAND, .area = string_format(test_arena(), "Band %d", y)};
        map_fixture_paint(fixture, map_fixture_add(fixture, row), (Box){0, y, SIDE, y + 10});
    }
    fixture->settings = "\"min_pixels\": 1, \"locations\": {\"land\": 66000}";
    map_fixture_save(fixture);
    test_mapc(0, "build");
    const MapcPack *pack = open_file(test_path("build/map.pack"));
    cr_assert_gt(mapc_count(pack, MAPC_LOCATION), 65536);
    int32_t side;
    const uint32_t *colors =
        test_decode_png(test_read(test_path("build/locations.png")), &side, &side);
    uint32_t *indexes = NEW(test_arena(), uint32_t, SIDE * SIDE);
    mapc_decode(pack, (MapcBox){0, 0, SIDE, SIDE}, indexes, SIDE);
    uint32_t wrong = 0;
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        MapcPlace place = mapc_location_at(pack, i % SIDE, i / SIDE);
        wrong += mapc_color(pack, place) != colors[i] || mapc_index(pack, place) != indexes[i];
    }
    cr_expect_eq(wrong, 0);
}

Test(places, a_bad_handle_gives_nothing) {
    const MapcPack *pack = open_file(SAMPLE_PACK);
    MapcPathfinder *pathfinder = pathfinder_for(pack);
    MapcPlace good = mapc_place(pack, MAPC_LOCATION, 0);
    uint32_t last = mapc_place(pack, MAPC_CONTINENT, mapc_count(pack, MAPC_CONTINENT) - 1).handle;
    const MapcPlace bad[] = {{0}, {last + 1}, {UINT32_MAX}};
    for (const MapcPlace *place = bad; place < bad + COUNT_OF(bad); place++) {
        cr_expect_eq(mapc_index(pack, *place), MAPC_NO_INDEX);
        cr_expect_eq(mapc_level(pack, *place), MAPC_LEVEL_COUNT);
        cr_expect_eq(mapc_kind(pack, *place), MAPC_KIND_COUNT);
        cr_expect_not(*mapc_key(pack, *place) || *mapc_name(pack, *place));
        cr_expect_not(mapc_id(pack, *place) || mapc_color(pack, *place) ||
                      mapc_pixels(pack, *place));
        cr_expect_not(mapc_center(pack, *place).x || mapc_box(pack, *place).width);
        cr_expect_not(mapc_parent(pack, *place).handle ||
                      mapc_ancestor(pack, *place, MAPC_CONTINENT).handle);
        cr_expect_not(mapc_child_count(pack, *place) || mapc_child(pack, *place, 0).handle);
        cr_expect_not(mapc_neighbor_count(pack, *place) ||
                      mapc_neighbor(pack, *place, 0).place.handle);
        cr_expect_eq(mapc_find_path(pathfinder, good, *place, NULL).count, 0);
        cr_expect_eq(mapc_find_path(pathfinder, *place, good, NULL).count, 0);
    }
}

Test(places, a_wrong_level_or_no_key_gives_nothing) {
    const MapcPack *pack = open_file(SAMPLE_PACK);
    MapcPlace area = mapc_find(pack, MAPC_AREA, "west");
    cr_assert(area.handle);
    cr_expect_not(mapc_strait_count(pack, area) || mapc_step(pack, area, area).place.handle ||
                  mapc_ancestor(pack, area, MAPC_PROVINCE).handle);
    cr_expect_eq(mapc_find_path(pathfinder_for(pack), area, area, NULL).count, 0);
    cr_expect_not(mapc_find(pack, MAPC_AREA, NULL).handle || mapc_find(pack, MAPC_AREA, "").handle);
    const MapcLevel bad[] = {MAPC_LEVEL_COUNT, (MapcLevel)-1};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        cr_expect_not(mapc_count(pack, bad[i]) || mapc_place(pack, bad[i], 0).handle);
        cr_expect_not(mapc_find(pack, bad[i], "west").handle || mapc_origin(pack, bad[i], "west"));
        cr_expect_not(mapc_ancestor(pack, area, bad[i]).handle || *mapc_level_name(bad[i]));
        cr_expect_eq(mapc_resolve(pack, bad[i], "west").status, MAPC_KEY_UNKNOWN);
    }
    cr_expect_not(*mapc_kind_name(MAPC_KIND_COUNT) || *mapc_key_status_name((MapcKeyStatus)4));
}

Test(places, far_coordinates_do_not_overflow) {
    const MapcPack *pack = open_file(SAMPLE_PACK);
    int32_t width = mapc_info(pack).width;
    uint32_t indexes[4];
    mapc_decode(pack, (MapcBox){INT32_MAX, 9, 4, 1}, indexes, 4);
    for (int32_t i = 0; i < 4; i++) {
        cr_expect_eq(indexes[i],
                     mapc_index(pack, mapc_location_at(pack, INT32_MAX % width + i, 9)));
    }
    cr_expect_eq(mapc_location_at(pack, INT32_MIN, 9).handle,
                 mapc_location_at(pack, INT32_MIN % width + width, 9).handle);
    mapc_decode(pack, (MapcBox){INT32_MIN, INT32_MAX, 2, 2}, indexes, 2);
    mapc_decode(pack, (MapcBox){0, 0, -1, 2}, indexes, 2);
    cr_expect(indexes[0] == MAPC_NO_INDEX && indexes[3] == MAPC_NO_INDEX);
}

typedef struct {
    const MapcPack *pack;
    pthread_barrier_t *start;
    uint64_t answers[20];
} Reader;

static void *read_often(void *context) {
    Reader *reader = context;
    pthread_barrier_wait(reader->start);
    for (size_t i = 0; i < COUNT_OF(reader->answers); i++) {
        reader->answers[i] = ask_everything(reader->pack);
    }
    return NULL;
}

Test(places, many_threads_get_the_same_answers) {
    enum { THREADS = 8 };
    const MapcPack *pack = build_random_map(5, true);
    pthread_t threads[THREADS];
    Reader readers[THREADS];
    pthread_barrier_t start;
    pthread_barrier_init(&start, NULL, THREADS);
    for (int i = 0; i < THREADS; i++) {
        readers[i] = (Reader){.pack = pack, .start = &start};
        cr_assert_eq(pthread_create(&threads[i], NULL, read_often, &readers[i]), 0);
    }
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
    }
    pthread_barrier_destroy(&start);
    uint64_t alone = ask_everything(pack);
    cr_assert(alone);
    for (int i = 0; i < THREADS; i++) {
        for (size_t j = 0; j < COUNT_OF(readers[i].answers); j++) {
            cr_assert_eq(readers[i].answers[j], alone);
        }
    }
}
