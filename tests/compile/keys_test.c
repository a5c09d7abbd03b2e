#include "compile/keys/events.h"
#include "ledger/changes.h"
#include "ledger/ledger_fixture.h"

SUITE(keys);

enum { STRIPE = 10, MOST_STRIPES = 10 };

// A matched map that a test may still change, and what the keys stage makes of it.
typedef struct {
    MatchedMap map;
    Place places[LEVEL_COUNT][MOST_STRIPES];
    Claims claims;
    Fate *fates;
    LedgerUpdate update;
} Stripes;

// The record that is not retired and has its center there, or NULL.
static const Record *record_at(const Ledger *ledger, Level level, const Facts *facts) {
    FOR_RECORDS (record, ledger) {
        if (record->level == level && !record_is_retired(record) &&
            record->facts.kind == facts->kind && point_equal(record->facts.center, facts->center)) {
            return record;
        }
    }
    return NULL;
}

// A map of one row. Each of the letters l, i, s and w (a lake) is a stripe of that kind, with its
// own place on every level. A dot widens the stripe before it.
static Stripes *stripes_of(const Ledger *ledger, const char *letters) {
    static const char KINDS[] = "lisw";
    static const uint32_t SAME[MOST_STRIPES] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
    Arena *arena = test_arena();
    Stripes *stripes = NEW(arena, Stripes, 1);
    MatchedMap *map = &stripes->map;
    Canvas canvas = {STRIPE * (int32_t)strlen(letters), 1, false};
    map->owners = runmap_begin(arena, canvas, 0, 1, 0);
    stripes->fates = NEW(arena, Fate, ledger_record_count(ledger));
    FOR_RECORDS (record, ledger) {
        stripes->fates[record->index] = record_is_retired(record) ? FATE_UNCHANGED : FATE_GONE;
    }
    for (int32_t i = 0; letters[i]; i++) {
        for (Level level = 0; letters[i] != '.' && level < LEVEL_CONTINENT; level++) {
            Facts facts = {.kind = (Kind)(strchr(KINDS, letters[i]) - KINDS),
                           .center = {STRIPE * i + STRIPE / 2, 0},
                           .size = 100};
            const Record *record = record_at(ledger, level, &facts);
            stripes->places[level][map->counts[level]++] = (Place){record, .facts = facts};
            map->places[level] = stripes->places[level];
            map->parents[level] = level < LEVEL_SUBCONTINENT ? SAME : NULL;
            if (record) {
                stripes->fates[record->index] = FATE_UNCHANGED;
            }
        }
        runmap_add(arena, &map->owners, STRIPE * i, STRIPE * (i + 1),
                   map->counts[LEVEL_LOCATION] - 1);
    }
    runmap_end_row(&map->owners);
    return stripes;
}

static Slice events_of(const Ledger *ledger, Stripes *stripes) {
    Arena *arena = test_arena();
    Frame frame = frame_first(stripes->map.owners.canvas);
    stripes->update.ledger =
        ledger_replay(arena, ledger_history(ledger), (Replay){.frame = &frame}, test_diags());
    stripes->update.fates = stripes->fates;
    stripes->update.shares = NEW(arena, Shares, ledger_record_count(ledger));
    stripes->update.keyed =
        keys_issue(arena, arena, &(CompileInput){&(MapFile){0}, .ledger = ledger},
                   &(PaintedMatch){0}, &stripes->claims, &stripes->map, NULL);
    return ledger_update_events(arena, &stripes->update, !ledger_record_count(ledger));
}

static const Ledger *commit(const Ledger *ledger, Stripes *stripes) {
    const History *history = ledger_history(ledger);
    return ledger_fixture_read(history_append(test_arena(), history, history->heads.items,
                                              history->heads.count, events_of(ledger, stripes)));
}

static const Ledger *first_build(const char *letters) {
    const Ledger *empty = ledger_fixture_read(ledger_fixture_empty());
    return commit(empty, stripes_of(empty, letters));
}

static const KeyedPlace *keyed_of(const Stripes *stripes, Level level, uint32_t index) {
    cr_assert_lt(index, stripes->map.counts[level]);
    return &stripes->update.keyed.places[level][index];
}

static void name_area(Stripes *stripes, uint32_t index, const char *slug, int64_t size) {
    Place *area = &stripes->places[LEVEL_AREA][index];
    area->facts.name = area->slug = area->stem = slug;
    area->facts.size = size;
    area->key = kind_is_ground(area->facts.kind) ? slug : NULL;
}

Test(keys, the_ledger_records_what_was_issued) {
    const Ledger *empty = ledger_fixture_read(ledger_fixture_empty());
    Stripes *stripes = stripes_of(empty, "lisw");
    name_area(stripes, 0, "kent", 100);
    PUSH(test_arena(), stripes->update.quotas, (Quota){"land", 1, 5});
    const Ledger *ledger = commit(empty, stripes);
    cr_expect(ledger_record_count(ledger) == 20 && ledger_frame(ledger)->canvas.width == 40);
    cr_expect_eq(ledger_quota(ledger, "land")->scale, 5);
    cr_expect_str_eq(keyed_of(stripes, LEVEL_PROVINCE, 0)->facts.parent, "kent");
    for (Level level = 0; level < LEVEL_CONTINENT; level++) {
        for (uint32_t i = 0; i < 4; i++) {
            const KeyedPlace *place = keyed_of(stripes, level, i);
            cr_expect_eq(place->facts.id, i + 1);
            cr_expect_eq(facts_differing(&ledger_fixture_record(ledger, level, place->key)->facts,
                                         &place->facts),
                         0);
        }
    }
}

Test(keys, after_any_edit_a_second_build_has_no_events) {
    char letters[] = "llssiiwl";
    const Ledger *ledger = first_build(letters);
    for (uint64_t edit = 0, seed = 1; edit < 60; edit++) {
        uint32_t at = test_random(&seed, sizeof letters - 1);
        letters[at] = "lisw."[test_random(&seed, at ? 5 : 4)];
        const Ledger *next = commit(ledger, stripes_of(ledger, letters));
        Stripes *again = stripes_of(next, letters);
        cr_assert_str_eq(events_of(next, again).bytes, "");
        Changes changes = changes_between(test_arena(), ledger, next);
        cr_assert_eq(changes.levels[LEVEL_AREA].live, again->map.counts[LEVEL_AREA]);
        for (uint32_t i = 0; i < changes.lists[CHANGE_RETIRED].count; i++) {
            const Record *record = changes.lists[CHANGE_RETIRED].items[i].after;
            const Record *heir = record_or_null(next, record->heir);
            cr_assert(!heir ||
                      (record_is_live(heir) && kinds_alike(heir->facts.kind, record->facts.kind)));
        }
        ledger = next;
    }
    cr_expect_gt(ledger_record_count(ledger), 100);
}

Test(keys, only_a_clear_change_of_size_is_recorded) {
    static const struct {
        int64_t size;
        bool recorded;
    } CASES[] = {{74, true}, {75, false}, {125, false}, {126, true}};
    const Ledger *ledger = first_build("l");
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Stripes *stripes = stripes_of(ledger, "l");
        stripes->places[LEVEL_LOCATION][0].facts.size = CASES[i].size;
        cr_expect_eq(events_of(ledger, stripes).size > 0, CASES[i].recorded, "case %zu", i);
    }
}

Test(keys, a_moved_center_is_measured_anew) {
    const Ledger *ledger = first_build("l");
    Stripes *stripes = stripes_of(ledger, "l");
    Place *place = &stripes->places[LEVEL_LOCATION][0];
    place->facts.center.x = 6;
    place->facts.size = 101;
    const char *events = events_of(ledger, stripes).bytes;
    cr_expect_str_eq(events,
                     with_double_quotes(string_format(
                         test_arena(), ",'set':'location','key':'%s','center':[6,0],'size':101}\n",
                         place->record->key)));
}

Test(keys, the_heir_is_at_the_center_or_else_near_and_alike) {
    static const struct {
        const char *after;
        uint32_t heir;
    } CASES[] = {
        {"sli", 2},      // at the center, and ground like it
        {"sl.", 1},      // grown over it
        {"lswsl", 4},    // the nearest ground: 15 pixels away, against 16
        {"sssssssl", 7}, // 45 pixels away, where the reach is 48
        {"ssssssssl", NONE},
    };
    const Record record = {.facts = {.kind = KIND_LAND, .center = {25, 0}, .size = 100}};
    const Ledger *empty = ledger_fixture_read(ledger_fixture_empty());
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        cr_expect_eq(heir_find(&stripes_of(empty, CASES[i].after)->map, &record), CASES[i].heir,
                     "%s", CASES[i].after);
    }
    const Record continent = {.level = LEVEL_CONTINENT, .facts = record.facts};
    cr_expect_eq(heir_find(&stripes_of(empty, "lll")->map, &continent), NONE);
}

Test(keys, a_retirement_has_its_reason_and_a_new_place_its_origin) {
    const Ledger *ledger = first_build("l");
    uint32_t old = stripes_of(ledger, "l")->places[LEVEL_LOCATION][0].record->index;
    Stripes *stripes = stripes_of(ledger, "i");
    stripes->places[LEVEL_LOCATION][0].origin = ledger_record(ledger, old);
    stripes->fates[old] = FATE_PAINTED_OVER;
    ledger = commit(ledger, stripes);
    const Record *record = ledger_record(ledger, old);
    const KeyedPlace *place = keyed_of(stripes, LEVEL_LOCATION, 0);
    cr_expect_str_eq(record->facts.reason, "painted over");
    cr_expect_str_eq(record->facts.heir, place->key);
    cr_expect_str_eq(ledger_fixture_record(ledger, LEVEL_LOCATION, place->key)->facts.origin,
                     record->key);
    cr_expect_str_eq(events_of(ledger, stripes_of(ledger, "i")).bytes, "");
}

Test(keys, an_unpainted_name_is_dormant_once_and_comes_back_with_its_key) {
    const Ledger *ledger = first_build("ll");
    uint32_t area = stripes_of(ledger, "ll")->places[LEVEL_AREA][1].record->index;
    Stripes *stripes = stripes_of(ledger, "l.");
    stripes->fates[area] = FATE_DORMANT;
    ledger = commit(ledger, stripes);
    cr_expect_str_eq(record_status(ledger_record(ledger, area)), "dormant");
    stripes = stripes_of(ledger, "l.");
    stripes->fates[area] = FATE_DORMANT;
    cr_expect_str_eq(events_of(ledger, stripes).bytes, "");
    ledger = commit(ledger, stripes_of(ledger, "ll"));
    cr_expect_str_eq(record_status(ledger_record(ledger, area)), "live");
}

Test(keys, water_yields_a_slug_to_land_and_to_larger_water) {
    const Ledger *empty = ledger_fixture_read(ledger_fixture_empty());
    Stripes *stripes = stripes_of(empty, "slwww");
    name_area(stripes, 0, "red_sea", 900);
    name_area(stripes, 1, "red_sea", 100);
    name_area(stripes, 2, "van", 100);
    name_area(stripes, 3, "van", 200);
    name_area(stripes, 4, "tuz", 100);
    const Division tuz = {.level = LEVEL_AREA, .key = "tuz"};
    PUSH(test_arena(), stripes->claims.reserved, &tuz);
    commit(empty, stripes);
    static const char *const STARTS[] = {"red_sea_", "red_sea", "van_", "van", "tuz_"};
    for (uint32_t i = 0; i < COUNT_OF(STARTS); i++) {
        const char *key = keyed_of(stripes, LEVEL_AREA, i)->key;
        size_t size = strlen(STARTS[i]);
        cr_expect(strncmp(key, STARTS[i], size) == 0 && strlen(key) == size + (i % 2 ? 0 : 4), "%s",
                  key);
    }
}
