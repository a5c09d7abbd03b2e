// A save on a later revision of its map.
#include "edits/map_fixture.h"
#include "toy.h"

SUITE(carry);

static const MapcPack *built_pack(void) {
    return open_pack(test_path("build/map.pack"));
}

// Each location is its own owner, and has 10 people.
static MapcState *save_on(const MapcPack *pack, const char *name) {
    MapcState *state = keep_state(mapc_state_create(pack, &TOY_SCHEMA, NULL));
    for (uint32_t i = 0; i < mapc_count(pack, MAPC_LOCATION); i++) {
        ((uint8_t *)mapc_state_column(state, TOY_OWNER))[i] = (uint8_t)(i + 1);
        ((int32_t *)mapc_state_column(state, TOY_PEOPLE))[i] = 10;
    }
    cr_assert(mapc_save(state, test_path(name), NULL));
    return state;
}

static uint8_t owner_by_key(const MapcPack *old, const char *key) {
    return (uint8_t)(mapc_index(old, mapc_find(old, MAPC_LOCATION, key)) + 1);
}

Test(carry, heirs_gain_the_people_and_keep_their_owners) {
    MapFixture *fixture = map_fixture_of_two_areas();
    const MapcPack *old = built_pack();
    save_on(old, "save");
    fixture->settings = "\"locations\": {\"land\": 50, \"sea\": 20}";
    uint32_t retired = count_of(map_fixture_build(fixture), LEVEL_LOCATION, CHANGE_RETIRED);
    const MapcPack *pack = built_pack();
    MapcLoadReport report;
    MapcState *state = keep_state(mapc_load(test_path("save"), pack, &TOY_SCHEMA, &report, NULL));
    cr_expect(retired > 0 && report.retired == retired);
    int32_t *people = mapc_state_column(state, TOY_PEOPLE);
    const uint8_t *owners = mapc_state_column(state, TOY_OWNER);
    for (uint32_t i = 0; i < mapc_count(old, MAPC_LOCATION); i++) {
        MapcPoint center = mapc_center(old, mapc_place(old, MAPC_LOCATION, i));
        people[mapc_index(pack, mapc_location_at(pack, center.x, center.y))] -= 10;
    }
    for (uint32_t i = 0; i < mapc_count(pack, MAPC_LOCATION); i++) {
        cr_expect_eq(people[i], 0);
        cr_expect_eq(owners[i],
                     owner_by_key(old, mapc_key(pack, mapc_place(pack, MAPC_LOCATION, i))));
    }
}

Test(carry, new_locations_take_their_origins_owner_and_no_people) {
    MapFixture *fixture = map_fixture_of_two_areas();
    const MapcPack *old = built_pack();
    save_on(old, "save");
    fixture->settings = "\"locations\": {\"land\": 120, \"sea\": 20}";
    uint32_t added = count_of(map_fixture_build(fixture), LEVEL_LOCATION, CHANGE_NEW);
    const MapcPack *pack = built_pack();
    MapcLoadReport report;
    MapcState *state = keep_state(mapc_load(test_path("save"), pack, &TOY_SCHEMA, &report, NULL));
    cr_expect(added > 0 && report.added == added);
    for (uint32_t i = 0; i < mapc_count(pack, MAPC_LOCATION); i++) {
        const char *key = mapc_key(pack, mapc_place(pack, MAPC_LOCATION, i));
        bool known = owner_by_key(old, key);
        uint8_t owner = owner_by_key(old, known ? key : mapc_origin(pack, MAPC_LOCATION, key));
        cr_expect(owner && ((uint8_t *)mapc_state_column(state, TOY_OWNER))[i] == owner);
        cr_expect_eq(((int32_t *)mapc_state_column(state, TOY_PEOPLE))[i], known ? 10 : 0);
    }

    save_on(pack, "newer");
    MapcFault fault;
    cr_expect_null(mapc_load(test_path("newer"), old, &TOY_SCHEMA, NULL, &fault));
    cr_expect_eq(fault.kind, MAPC_FAULT_FOREIGN);
    cr_expect_null(mapc_load(test_path("save"), frozen_pack(), &TOY_SCHEMA, NULL, &fault));
    cr_expect_eq(fault.kind, MAPC_FAULT_FOREIGN);
}
