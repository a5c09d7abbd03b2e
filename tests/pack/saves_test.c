// Saves made on other revisions: on ledgers written by hand, and then on real edits.
#include "truth.h"

#include "edits/map_fixture.h"
#include "ledger_packs.h"

SUITE(saves);

static const char *fate(const MapcPack *pack, MapcLevel level, const char *key) {
    MapcResolved found = mapc_resolve(pack, level, key);
    return string_format(test_arena(), "%s:%s", mapc_key_status_name(found.status),
                         mapc_key(pack, found.place));
}

static const char *known_as(const MapcPack *pack, Slice save, const char *key) {
    const char **keys = NEW(test_arena(), const char *, mapc_count(pack, MAPC_LOCATION));
    cr_assert(mapc_keys_at(pack, MAPC_LOCATION, revision_of(save), keys, NULL));
    const char *known = keys[mapc_index(pack, mapc_find(pack, MAPC_LOCATION, key))];
    return known ? known : "nothing";
}

#define TAKEN(key, id, color, origin) \
    BORN("location", key, id, ",'parent':'kent','color':'" color "'", ",'origin':'" origin "'")

Test(saves, heirs_and_origins_lead_through_hundreds_of_revisions) {
    enum { STEPS = 300 };
    Slice texts[STEPS + 1] = {
        ledger_fixture_add(ledger_fixture_first(), LOCATION("step_0", 9, "#000009"))};
    for (int i = 1; i <= STEPS; i++) {
        texts[i] = ledger_fixture_add(texts[i - 1],
                                      string_format(test_arena(),
                                                    TAKEN("step_%d", % d, "#%06x", "step_%d")
                                                        RETIRE("location", "step_%d", "'step_%d'"),
                                                    i, 10 + i, 10 + i, i - 1, i - 1, i));
    }
    const MapcPack *pack = pack_of(texts[STEPS]);
    cr_expect_eq(mapc_info(pack).revision_number, STEPS + 2);
    for (int i = 0; i < STEPS; i++) {
        const char *key = string_format(test_arena(), "step_%d", i);
        cr_assert_str_eq(fate(pack, MAPC_LOCATION, key), "retired:step_300");
        cr_assert_not(mapc_find(pack, MAPC_LOCATION, key).handle);
        cr_assert_str_eq(known_as(pack, texts[i], "step_300"), key);
    }
    cr_expect_str_eq(mapc_origin(pack, MAPC_LOCATION, "step_300"), "step_299");
    cr_expect_str_eq(mapc_origin(pack, MAPC_LOCATION, "step_7"), "step_6");
    cr_expect_null(mapc_origin(pack, MAPC_LOCATION, "step_0"));
    cr_expect_str_eq(known_as(pack, ledger_fixture_first(), "step_300"), "nothing");
    cr_expect_str_eq(known_as(pack, ledger_fixture_first(), "dover"), "dover");
}

Test(saves, a_chain_may_end_nowhere_or_on_a_dormant_key) {
    Slice text =
        ledger_fixture_add(ledger_fixture_first(),
                           LOCATION("sandwich", 3, "#000003") GROUP("area", "wessex", 2, "britain")
                               GROUP("area", "sussex", 3, "britain"));
    text = ledger_fixture_add(text, RETIRE("location", "deal", "'sandwich'")
                                        RETIRE("area", "sussex", "'wessex'"));
    text = ledger_fixture_add(text, RETIRE("location", "sandwich", "null")
                                        SET("area", "wessex", "'dormant':true"));
    const MapcPack *pack = pack_of(text);
    cr_expect_str_eq(fate(pack, MAPC_LOCATION, "deal"), "retired:");
    cr_expect_str_eq(fate(pack, MAPC_LOCATION, "dover"), "live:dover");
    cr_expect_str_eq(fate(pack, MAPC_AREA, "wessex"), "dormant:");
    cr_expect_str_eq(fate(pack, MAPC_AREA, "sussex"), "retired:");
    cr_expect_str_eq(fate(pack, MAPC_AREA, "deal"), "unknown:");
    pack = pack_of(ledger_fixture_add(text, SET("area", "wessex", "'dormant':false")));
    cr_expect_str_eq(fate(pack, MAPC_AREA, "sussex"), "retired:wessex");
}

Test(saves, the_game_is_told_when_keys_share_a_heir) {
    Slice text = ledger_fixture_add(ledger_fixture_first(),
                                    LOCATION("hythe", 3, "#000003") LOCATION("rye", 4, "#000004"));
    const MapcPack *pack = pack_of(ledger_fixture_add(
        text, RETIRE("location", "deal", "'dover'") RETIRE("location", "hythe", "'deal'")
                  RETIRE("location", "rye", "null")));
    const char *keys[] = {"rye", "hythe", "deal", "hythe", "paris", NULL, "dover", "dover"};
    const uint32_t sharers[] = {0, 3, 3, 3, 0, 0, 3, 3};
    const uint32_t first_choices[] = {0, 6, 6, 6, 4, 5, 6, 6};
    MapcSavedKey results[COUNT_OF(keys)];
    cr_assert(mapc_resolve_all(pack, MAPC_LOCATION, keys, COUNT_OF(keys), results, NULL));
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        MapcResolved alone = mapc_resolve(pack, MAPC_LOCATION, keys[i]);
        cr_expect(results[i].status == alone.status &&
                  results[i].place.handle == alone.place.handle);
        cr_expect(results[i].sharers == sharers[i] && results[i].first_choice == first_choices[i]);
    }
    cr_assert(mapc_resolve_all(pack, MAPC_LOCATION, keys, 4, results, NULL));
    cr_expect(results[2].sharers == 2 && results[2].first_choice == 1);
    cr_expect(mapc_resolve_all(pack, MAPC_LOCATION, NULL, 0, NULL, NULL));
}

static void expect_refused(const MapcPack *pack, Slice save) {
    MapcError error;
    const char *keys[8];
    cr_expect_eq(mapc_lineage(pack, revision_of(save), &error), MAPC_REVISION_UNKNOWN);
    cr_expect_eq(error.status, MAPC_ERROR_REVISION);
    expect_contains(error.message, "newer or unrelated");
    expect_contains(error.message, revision_id_text(test_arena(), revision_of(save)));
    expect_contains(error.message, "that it was made on");
    cr_expect_not(mapc_keys_at(pack, MAPC_LOCATION, revision_of(save), keys, NULL));
}

Test(saves, only_those_from_the_maps_own_past_load) {
    Slice base = ledger_fixture_first();
    Slice ours = ledger_fixture_add(base, LOCATION("hythe", 3, "#000003"));
    const MapcPack *pack = pack_of(ours);
    cr_expect_eq(mapc_info(pack).revision, revision_of(ours));
    cr_expect_eq(mapc_lineage(pack, revision_of(ours), NULL), MAPC_REVISION_SAME);
    cr_expect_eq(mapc_lineage(pack, revision_of(base), NULL), MAPC_REVISION_OLDER);
    expect_refused(pack, ledger_fixture_add(ours, RETIRE("location", "deal", "null")));
    expect_refused(pack, ledger_fixture_add(base, LOCATION("rye", 3, "#000003")));
    expect_refused(pack, ledger_fixture_add(ledger_fixture_empty(),
                                            FIRST_EVENTS LOCATION("hythe", 3, "#000003")));
}

Test(saves, those_from_either_side_of_a_merge_load) {
    Slice base = ledger_fixture_first();
    Slice ours = ledger_fixture_add(base, TAKEN("hythe", 3, "#000003", "dover")
                                              TAKEN("lydd", 5, "#000005", "dover"));
    Slice theirs = ledger_fixture_add(base, TAKEN("rye", 4, "#000004", "deal")
                                                TAKEN("lydd", 5, "#000005", "dover"));
    theirs = ledger_fixture_add(theirs, RETIRE("location", "deal", "'rye'"));
    const MapcPack *packs[] = {pack_of(ledger_fixture_merge(ours, theirs, "")),
                               pack_of(ledger_fixture_merge(theirs, ours, ""))};
    for (size_t i = 0; i < COUNT_OF(packs); i++) {
        const MapcPack *pack = packs[i];
        cr_expect_eq(mapc_lineage(pack, revision_of(ours), NULL), MAPC_REVISION_OLDER);
        cr_expect_eq(mapc_lineage(pack, revision_of(theirs), NULL), MAPC_REVISION_OLDER);
        cr_expect_str_eq(fate(pack, MAPC_LOCATION, "deal"), "retired:rye");
        cr_expect_str_eq(known_as(pack, ours, "hythe"), "hythe");
        cr_expect_str_eq(known_as(pack, ours, "rye"), "deal");
        cr_expect_str_eq(known_as(pack, theirs, "hythe"), "dover");
        cr_expect_str_eq(known_as(pack, theirs, "rye"), "rye");
        // Both sides issued this one.
        cr_expect_str_eq(known_as(pack, ours, "lydd"), "lydd");
        cr_expect_str_eq(known_as(pack, theirs, "lydd"), "lydd");
        cr_expect_str_eq(known_as(pack, base, "lydd"), "dover");
    }
}

// Follows the ledger's own words, key by key. Returns how many of the old keys have retired.
static uint32_t expect_carried(const MapFixture *fixture, const MapcPack *old, const MapcPack *now,
                               Level level) {
    MapcLevel asked = (MapcLevel)level;
    uint32_t retired = 0;
    for (uint32_t i = 0; i < mapc_count(old, asked); i++) {
        const char *key = mapc_key(old, mapc_place(old, asked, i));
        const Record *record = map_fixture_record(fixture, level, key);
        const char *status = record_status(record);
        retired += record_is_retired(record);
        while (record_is_retired(record) && record->facts.heir) {
            record = map_fixture_record(fixture, level, record->facts.heir);
        }
        const char *expected =
            string_format(test_arena(), "%s:%s", status, record_is_live(record) ? record->key : "");
        cr_assert_str_eq(fate(now, asked, key), expected);
    }
    const char **keys = NEW(test_arena(), const char *, mapc_count(now, asked));
    cr_assert(mapc_keys_at(now, asked, mapc_info(old).revision, keys, NULL));
    for (uint32_t i = 0; i < mapc_count(now, asked); i++) {
        const char *key = mapc_key(now, mapc_place(now, asked, i));
        while (key && mapc_resolve(old, asked, key).status == MAPC_KEY_UNKNOWN) {
            key = map_fixture_record(fixture, level, key)->facts.origin;
        }
        cr_assert(string_equal(keys[i], key));
    }
    return retired;
}

Test(saves, one_from_each_of_many_edits_loads_on_the_last) {
    enum { EDITS = 12 };
    MapFixture *fixture = map_fixture_of_two_areas();
    const MapcPack *packs[EDITS];
    uint64_t seed = 0;
    for (uint32_t i = 0; i < EDITS; i++) {
        packs[i] = open_file(test_path("build/map.pack"));
        int32_t x = 10 + (int32_t)test_random(&seed, 80);
        int32_t y = 10 + (int32_t)test_random(&seed, 50);
        map_fixture_paint(fixture, i % 3, (Box){x, y, x + 36, y + 30});
        map_fixture_build(fixture);
    }
    const MapcPack *last = open_file(test_path("build/map.pack"));
    uint32_t retired = 0;
    for (uint32_t i = 0; i < EDITS; i++) {
        cr_assert_eq(mapc_lineage(last, mapc_info(packs[i]).revision, NULL), MAPC_REVISION_OLDER);
        cr_assert_eq(mapc_lineage(packs[i], mapc_info(last).revision, NULL), MAPC_REVISION_UNKNOWN);
        for (Level level = 0; level < LEVEL_COUNT; level++) {
            retired += expect_carried(fixture, packs[i], last, level);
        }
    }
    cr_expect_gt(retired, 100);
    expect_true_pack(test_path("build"));
}

Test(saves, the_fingerprint_follows_the_map_and_not_the_build) {
    MapFixture *fixture = map_fixture_of_two_areas();
    MapcInfo first = mapc_info(open_file(test_path("build/map.pack")));
    test_mapc(0, "build", "--out", "again", "--threads", "3");
    cr_expect_eq(mapc_info(open_file(test_path("again/map.pack"))).fingerprint, first.fingerprint);
    // The ledger records no heights.
    map_fixture_set(fixture, "%s, \"elevation\": \"density.png\"", fixture->settings);
    map_fixture_build(fixture);
    MapcInfo edited = mapc_info(open_file(test_path("build/map.pack")));
    cr_expect_eq(edited.revision, first.revision);
    cr_expect_neq(edited.fingerprint, first.fingerprint);
}
