#include "ledger/changes.h"
#include "ledger/ledger_fixture.h"
#include "ledger/survey.h"

SUITE(survey);

enum { STRIPE = 10 };

// The record that is not retired and has its center there, or NONE.
static uint32_t record_at(const Ledger *ledger, Level level, const Facts *facts) {
    for (uint32_t i = 0; i < ledger->records.count; i++) {
        const Record *record = &ledger->records.items[i];
        if (record->level == level && !record_is_retired(record) &&
            record->facts.kind == facts->kind && point_equal(record->facts.center, facts->center)) {
            return i;
        }
    }
    return NONE;
}

// A map of one row. Each of the letters l, i, s and w (a lake) is a stripe of that kind, with its
// own place on every level. A dot widens the stripe before it.
static Survey *survey_of(const Ledger *ledger, const char *letters) {
    static const char KINDS[] = "lisw";
    Arena *arena = test_arena();
    Survey *survey = NEW(arena, Survey, 1);
    Canvas canvas = {STRIPE * (int32_t)strlen(letters), 1, false};
    survey->frame = frame_first(canvas);
    survey->owners = runmap_begin(arena, canvas, 0, 1, 0);
    survey->fates = NEW(arena, Fate, ledger->records.count);
    for (int32_t i = 0; letters[i]; i++) {
        uint32_t index = survey->places[LEVEL_LOCATION].count;
        for (Level level = 0; letters[i] != '.' && level < LEVEL_CONTINENT; level++) {
            Facts facts = {.kind = (Kind)(strchr(KINDS, letters[i]) - KINDS),
                           .center = {STRIPE * i + STRIPE / 2, 0},
                           .size = 100};
            PUSH(arena, survey->places[level],
                 (Place){record_at(ledger, level, &facts), NONE,
                         level < LEVEL_SUBCONTINENT ? index : NONE, .facts = facts});
        }
        runmap_add(arena, &survey->owners, STRIPE * i, STRIPE * (i + 1),
                   survey->places[LEVEL_LOCATION].count - 1);
    }
    runmap_end_row(&survey->owners);
    return survey;
}

static Slice events_of(const Ledger *ledger, Survey *survey) {
    survey_issue(test_arena(), ledger, survey);
    return survey_events(test_arena(), ledger, survey, ledger->frame_revision == NONE);
}

static const Ledger *commit(const Ledger *ledger, Survey *survey) {
    const History *history = &ledger->history;
    return ledger_fixture_read(history_append(test_arena(), history, history->heads.items,
                                              history->heads.count, events_of(ledger, survey)));
}

static const Ledger *first_build(const char *letters) {
    const Ledger *empty = ledger_fixture_read(ledger_fixture_empty());
    return commit(empty, survey_of(empty, letters));
}

static Place *place_of(Survey *survey, Level level, uint32_t index) {
    cr_assert_lt(index, survey->places[level].count);
    return &survey->places[level].items[index];
}

static void name_area(Survey *survey, uint32_t index, const char *slug, int64_t size) {
    Place *area = place_of(survey, LEVEL_AREA, index);
    area->facts.name = area->slug = area->stem = slug;
    area->facts.size = size;
    area->key = kind_is_ground(area->facts.kind) ? slug : NULL;
}

Test(survey, the_ledger_records_what_was_issued) {
    const Ledger *empty = ledger_fixture_read(ledger_fixture_empty());
    Survey *survey = survey_of(empty, "lisw");
    name_area(survey, 0, "kent", 100);
    PUSH(test_arena(), survey->quotas, (Quota){"land", 1, 5});
    const Ledger *ledger = commit(empty, survey);
    cr_expect(ledger->records.count == 20 && frame_equal(&ledger->frame, &survey->frame));
    cr_expect_eq(ledger_quota(ledger, "land")->scale, 5);
    cr_expect_str_eq(place_of(survey, LEVEL_PROVINCE, 0)->facts.parent, "kent");
    for (Level level = 0; level < LEVEL_CONTINENT; level++) {
        for (uint32_t i = 0; i < 4; i++) {
            const Place *place = place_of(survey, level, i);
            cr_expect_eq(place->facts.id, i + 1);
            cr_expect_eq(facts_differing(&ledger_fixture_record(ledger, level, place->key)->facts,
                                         &place->facts),
                         0);
        }
    }
}

Test(survey, after_any_edit_a_second_survey_has_no_events) {
    char letters[] = "llssiiwl";
    const Ledger *ledger = first_build(letters);
    for (uint64_t edit = 0, seed = 1; edit < 60; edit++) {
        uint32_t at = test_random(&seed, sizeof letters - 1);
        letters[at] = "lisw."[test_random(&seed, at ? 5 : 4)];
        const Ledger *next = commit(ledger, survey_of(ledger, letters));
        Survey *again = survey_of(next, letters);
        cr_assert_str_eq(events_of(next, again).bytes, "");
        Changes changes = changes_between(test_arena(), ledger, next);
        cr_assert_eq(changes.levels[LEVEL_AREA].live, again->places[LEVEL_AREA].count);
        for (uint32_t i = 0; i < changes.lists[CHANGE_RETIRED].count; i++) {
            const Record *record = changes.lists[CHANGE_RETIRED].items[i].after;
            const Record *heir = record->heir == NONE ? NULL : &next->records.items[record->heir];
            cr_assert(!heir ||
                      (record_is_live(heir) && kinds_alike(heir->facts.kind, record->facts.kind)));
        }
        ledger = next;
    }
    cr_expect_gt(ledger->records.count, 100);
}

Test(survey, only_a_clear_change_of_size_is_recorded) {
    static const struct {
        int64_t size;
        bool recorded;
    } CASES[] = {{74, true}, {75, false}, {125, false}, {126, true}};
    const Ledger *ledger = first_build("l");
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Survey *survey = survey_of(ledger, "l");
        place_of(survey, LEVEL_LOCATION, 0)->facts.size = CASES[i].size;
        cr_expect_eq(events_of(ledger, survey).size > 0, CASES[i].recorded, "case %zu", i);
    }
}

Test(survey, a_moved_center_is_measured_anew) {
    const Ledger *ledger = first_build("l");
    Survey *survey = survey_of(ledger, "l");
    Place *place = place_of(survey, LEVEL_LOCATION, 0);
    place->facts.center.x = 6;
    place->facts.size = 101;
    const char *events = events_of(ledger, survey).bytes;
    cr_expect_str_eq(events,
                     with_double_quotes(string_format(
                         test_arena(), ",'set':'location','key':'%s','center':[6,0],'size':101}\n",
                         place->key)));
}

Test(survey, the_heir_is_at_the_center_or_else_near_and_alike) {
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
        cr_expect_eq(survey_heir(survey_of(empty, CASES[i].after), &record), CASES[i].heir, "%s",
                     CASES[i].after);
    }
    const Record continent = {LEVEL_CONTINENT, .facts = record.facts};
    cr_expect_eq(survey_heir(survey_of(empty, "lll"), &continent), NONE);
}

Test(survey, a_retirement_has_its_reason_and_a_new_place_its_origin) {
    const Ledger *ledger = first_build("l");
    uint32_t old = place_of(survey_of(ledger, "l"), LEVEL_LOCATION, 0)->record;
    Survey *survey = survey_of(ledger, "i");
    Place *place = place_of(survey, LEVEL_LOCATION, 0);
    place->origin = old;
    survey->fates[old] = FATE_PAINTED_OVER;
    ledger = commit(ledger, survey);
    const Record *record = &ledger->records.items[old];
    cr_expect_str_eq(record->facts.reason, "painted over");
    cr_expect_str_eq(record->facts.heir, place->key);
    cr_expect_str_eq(ledger_fixture_record(ledger, LEVEL_LOCATION, place->key)->facts.origin,
                     record->key);
    cr_expect_str_eq(events_of(ledger, survey_of(ledger, "i")).bytes, "");
}

Test(survey, an_unpainted_name_sleeps_once_and_wakes_with_its_key) {
    const Ledger *ledger = first_build("ll");
    uint32_t area = place_of(survey_of(ledger, "ll"), LEVEL_AREA, 1)->record;
    Survey *survey = survey_of(ledger, "l.");
    survey->fates[area] = FATE_DORMANT;
    ledger = commit(ledger, survey);
    cr_expect_str_eq(record_status(&ledger->records.items[area]), "dormant");
    survey = survey_of(ledger, "l.");
    survey->fates[area] = FATE_DORMANT;
    cr_expect_str_eq(events_of(ledger, survey).bytes, "");
    ledger = commit(ledger, survey_of(ledger, "ll"));
    cr_expect_str_eq(record_status(&ledger->records.items[area]), "live");
}

Test(survey, water_yields_a_slug_to_land_and_to_larger_water) {
    const Ledger *empty = ledger_fixture_read(ledger_fixture_empty());
    Survey *survey = survey_of(empty, "slwww");
    name_area(survey, 0, "red_sea", 900);
    name_area(survey, 1, "red_sea", 100);
    name_area(survey, 2, "van", 100);
    name_area(survey, 3, "van", 200);
    name_area(survey, 4, "tuz", 100);
    PUSH(test_arena(), survey->reserved, (Reservation){LEVEL_AREA, "tuz"});
    commit(empty, survey);
    static const char *const STARTS[] = {"red_sea_", "red_sea", "van_", "van", "tuz_"};
    for (uint32_t i = 0; i < COUNT_OF(STARTS); i++) {
        const char *key = place_of(survey, LEVEL_AREA, i)->key;
        size_t size = strlen(STARTS[i]);
        cr_expect(strncmp(key, STARTS[i], size) == 0 && strlen(key) == size + (i % 2 ? 0 : 4), "%s",
                  key);
    }
}
