// Columns that are divided by shares of ground when a save is loaded on a later map.
#include "edits/map_fixture.h"
#include "toy.h"

SUITE(share);

enum { SHIPS, PEOPLE, DEBT, OWNER };

static const MapcTable TABLE = {"locations", MAPC_ROWS_LOCATIONS, 0};
static const MapcColumn COLUMNS[] = {
    {"ships", 0, MAPC_CELL_U8, MAPC_CARRY_SHARE},
    {"people", 0, MAPC_CELL_I32, MAPC_CARRY_SHARE},
    {"debt", 0, MAPC_CELL_I64, MAPC_CARRY_SHARE},
    {"owner", 0, MAPC_CELL_U8, MAPC_CARRY_COPY},
};
static const MapcSchema SCHEMA = {"census", 1, &TABLE, 1, COLUMNS, COUNT_OF(COLUMNS)};

static const int64_t DEBT_PER_PIXEL = -500000000000000;

static int64_t cell_of(MapcState *state, uint32_t column, uint32_t row) {
    const void *cells = mapc_state_column(state, column);
    return column == DEBT     ? ((const int64_t *)cells)[row]
           : column == PEOPLE ? ((const int32_t *)cells)[row]
                              : ((const uint8_t *)cells)[row];
}

static int64_t total_of(MapcState *state, uint32_t column) {
    int64_t total = 0;
    for (uint32_t row = 0; row < mapc_state_rows(state, 0); row++) {
        total += cell_of(state, column, row);
    }
    return total;
}

// Every location has as many ships as it can, and people and debt by its size.
static MapcState *save_census(const char *name) {
    const MapcPack *pack = open_pack(test_path("build/map.pack"));
    MapcState *state = keep_state(mapc_state_create(pack, &SCHEMA, NULL));
    for (uint32_t i = 0; i < mapc_count(pack, MAPC_LOCATION); i++) {
        uint32_t pixels = mapc_pixels(pack, mapc_place(pack, MAPC_LOCATION, i));
        ((uint8_t *)mapc_state_column(state, SHIPS))[i] = UINT8_MAX;
        ((int32_t *)mapc_state_column(state, PEOPLE))[i] = 10 * (int32_t)pixels;
        ((int64_t *)mapc_state_column(state, DEBT))[i] = DEBT_PER_PIXEL * pixels;
    }
    cr_assert(mapc_save(state, test_path(name), NULL));
    return state;
}

static MapcState *load_census(const char *name, MapcState *saved) {
    const MapcPack *pack = open_pack(test_path("build/map.pack"));
    MapcState *state = keep_state(mapc_load(test_path(name), pack, &SCHEMA, NULL, NULL));
    for (uint32_t column = SHIPS; column <= DEBT; column++) {
        cr_assert_eq(total_of(state, column) + mapc_load_leftover(state, column),
                     total_of(saved, column));
    }
    cr_assert_eq(mapc_load_leftover(state, OWNER), 0);
    return state;
}

Test(share, a_location_that_was_split_off_gets_its_part) {
    MapFixture *fixture = map_fixture_of_two_areas();
    MapcState *saved = save_census("save");
    cr_expect_eq(mapc_state_hash(load_census("save", saved)), mapc_state_hash(saved));
    fixture->settings = "\"locations\": {\"land\": 120, \"sea\": 20}";
    const Changes *changes = map_fixture_build(fixture);
    MapcState *state = load_census("save", saved);
    const MapcPack *pack = mapc_state_pack(state);
    cr_expect_geq(count_of(changes, LEVEL_LOCATION, CHANGE_NEW), 40);
    FOR_EACH (change, changes->lists[CHANGE_NEW]) {
        if (change->after->level == LEVEL_LOCATION) {
            MapcPlace place = mapc_find(pack, MAPC_LOCATION, change->after->key);
            int64_t pixels = mapc_pixels(pack, place);
            cr_expect_eq(cell_of(state, PEOPLE, mapc_index(pack, place)), 10 * pixels);
            cr_expect_eq(cell_of(state, DEBT, mapc_index(pack, place)), DEBT_PER_PIXEL * pixels);
        }
    }
    cr_expect(!mapc_load_leftover(state, PEOPLE) && !mapc_load_leftover(state, DEBT));
}

Test(share, what_a_cell_cannot_hold_is_left_over) {
    MapFixture *fixture = map_fixture_of_two_areas();
    MapcState *saved = save_census("save");
    for (uint32_t row = 0; row < mapc_state_rows(saved, 0); row++) {
        ((int32_t *)mapc_state_column(saved, PEOPLE))[row] = INT32_MIN;
    }
    cr_assert(mapc_save(saved, test_path("save"), NULL));
    fixture->settings = "\"locations\": {\"land\": 50, \"sea\": 20}";
    int64_t retired = count_of(map_fixture_build(fixture), LEVEL_LOCATION, CHANGE_RETIRED);
    MapcState *state = load_census("save", saved);
    cr_expect_gt(retired, 0);
    cr_expect_eq(mapc_load_leftover(state, SHIPS), retired * UINT8_MAX);
    cr_expect_eq(mapc_load_leftover(state, PEOPLE), retired * INT32_MIN);
    cr_expect_eq(mapc_load_leftover(state, DEBT), 0);
}

Test(share, totals_hold_from_each_of_many_edits) {
    enum { EDITS = 12 };
    MapFixture *fixture = map_fixture_of_two_areas();
    MapcState *saved[EDITS];
    uint64_t seed = 5;
    for (uint32_t i = 0; i < EDITS; i++) {
        saved[i] = save_census(string_format(test_arena(), "%u", i));
        int32_t x = 10 + (int32_t)test_random(&seed, 80);
        map_fixture_paint(fixture, i % 3, (Box){x, 30, x + 20, 50});
        map_fixture_set(fixture, "\"locations\": {\"land\": %u, \"sea\": 20}",
                        40 + test_random(&seed, 100));
        map_fixture_build_once(fixture);
    }
    for (uint32_t i = 0; i < EDITS; i++) {
        MapcState *state = load_census(string_format(test_arena(), "%u", i), saved[i]);
        cr_expect(!mapc_load_leftover(state, PEOPLE) && !mapc_load_leftover(state, DEBT));
    }
}
