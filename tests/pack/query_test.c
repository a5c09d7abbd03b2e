#include "built_maps.h"

#include <cJSON.h>

SUITE(query);

static const char *const PACK = SAMPLE_PACK;

#define query(status, ...) test_mapc(status, "query", PACK, __VA_ARGS__)

// One field of the answer, as compact JSON.
static const char *field(Outcome outcome, const char *name) {
    cJSON *json = cJSON_ParseWithOpts(outcome.out, NULL, true);
    char *text = cJSON_PrintUnformatted(cJSON_GetObjectItemCaseSensitive(json, name));
    cr_assert_not_null(text, "no %s in %s", name, outcome.out);
    cr_expect_str_empty(outcome.err);
    const char *copy = slice_copy(test_arena(), slice_of(text));
    cJSON_free(text);
    cJSON_Delete(json);
    return copy;
}

Test(query, a_pixel_gives_its_place_on_any_level) {
    Outcome location = query(0, "--at", "4,10", "--json");
    cr_expect_str_eq(field(location, "key"), "\"west_60k9\"");
    cr_expect_str_eq(field(location, "color"), "\"#4b8340\"");
    cr_expect_str_eq(field(location, "box"), "[0,4,6,9]");
    Outcome area = query(0, "--at", "24, 7", "--level", "area", "--json");
    cr_expect_str_eq(field(area, "name"), "\"Île Neuve\"");
    cr_expect_str_eq(field(area, "children"), "[\"old_isle_db8k\"]");
    expect_contains(query(0, "--at", "4,10").out, "key           west_60k9\n");
}

Test(query, rivers_and_heights_are_told_where_the_pack_has_them) {
    const char *pack = RIVERS_FOLDER "/map.pack";
    Outcome whole = test_mapc(0, "query", pack, "--json");
    cr_expect_str_eq(field(whole, "rivers"), "4");
    cr_expect_str_eq(field(whole, "heights"), "[-40,65]");
    cr_expect_str_eq(field(test_mapc(0, "query", pack, "--at", "3,19", "--json"), "height"), "-40");
    cr_expect_null(strstr(query(0, "--json").out, "heights"));
    cr_expect_null(strstr(query(0, "--at", "4,10").out, "height"));
}

Test(query, a_key_gives_its_status_and_heir) {
    static const char *const CASES[][4] = {
        {"location", "west_60k9", "\"live\"", "null"},
        {"location", "west_wz59", "\"retired\"", "\"west_b986\""},
        {"location", "west", "\"unknown\"", "null"},
        {"location", "\"\n\xff", "\"unknown\"", "null"},
        {"area", "atoll", "\"dormant\"", "null"},
        {"area", "old_isle", "\"retired\"", "\"ile_neuve\""},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Outcome outcome = query(0, "--level", CASES[i][0], "--key", CASES[i][1], "--json");
        cr_expect(utf8_valid(slice_of(outcome.out)));
        cr_expect_str_eq(field(outcome, "status"), CASES[i][2]);
        cr_expect_str_eq(field(outcome, "heir"), CASES[i][3]);
    }
    cr_expect_str_eq(field(query(0, "--key", "west_1wtp", "--json"), "origin"), "\"west_b986\"");
    expect_contains(query(0, "--key", "west").out, "--level area");
    cr_expect_null(strchr(query(0, "--key", "\033[2J").out, '\033'));
}

Test(query, a_key_may_follow_its_level) {
    cr_expect_str_eq(query(0, "--key", "location/west_60k9").out,
                     query(0, "--key", "west_60k9").out);
    cr_expect_str_eq(field(query(0, "--key", "area/old_isle", "--json"), "heir"), "\"ile_neuve\"");
    cr_expect_str_eq(field(query(0, "--key", "area/atoll", "--level", "area", "--json"), "status"),
                     "\"dormant\"");
    cr_expect_str_eq(field(query(0, "--path", "location/cape_5t68", "cape_5t68", "--json"), "path"),
                     "[\"cape_5t68\"]");
    expect_contains(query(2, "--key", "duchy/west").err, "KEY or LEVEL/KEY");
    expect_contains(query(2, "--key", "area/west", "--level", "region").err, "two levels");
}

static const char *path_between(const char *from, const char *to, const char *by) {
    return field(by ? query(0, "--path", from, to, "--by", by, "--json")
                    : query(0, "--path", from, to, "--json"),
                 "path");
}

Test(query, a_path_goes_by_what_its_ends_need) {
    cr_expect_str_eq(path_between("west_b986", "east_hz64", NULL),
                     "[\"west_b986\",\"west_60k9\",\"east_hz64\"]");
    cr_expect_str_eq(path_between("cape_5t68", "cape_5t68", NULL), "[\"cape_5t68\"]");
    cr_expect_str_eq(path_between("cape_5t68", "east_hz64", NULL), "null");
    expect_contains(path_between("cape_5t68", "east_hz64", "both"), "ocean_");
    expect_contains(path_between("east_hz64", "ocean_5rcs", NULL), "ocean_5rcs");
    expect_contains(path_between("ocean_6m71", "ocean_5rcs", NULL), "ocean_5rcs");
    cr_expect_str_eq(path_between("ocean_6m71", "ocean_5rcs", "land"), "null");
    cr_expect_str_eq(path_between("ocean_6m71", "mere_7xd0", NULL), "null");
    cr_expect_str_eq(path_between("west_1wtp", "west_b986", NULL), "null");
    cr_expect_str_eq(path_between("west_b986", "west_1wtp", NULL), "null");
    cr_expect_str_eq(query(0, "--path", "cape_5t68", "east_hz64").out, "There is no way.\n");
}

Test(query, with_no_question_it_describes_the_pack) {
    Outcome outcome = query(0, "--json");
    cr_expect_str_eq(field(outcome, "size"), "[48,24]");
    cr_expect_str_eq(field(outcome, "revision_id"), "\"a10017abc65281ac\"");
    cr_expect_str_eq(field(outcome, "locations"), "14");
}

Test(query, a_bad_question_says_what_is_wrong) {
    static const char *const NOT_PIXELS[] = {"", "4", "4,", ",4", "4,5,6", "1.5,2", "x,y"};
    static const char *const OFF_THE_MAP[] = {"48,0", "0,24", "-1,0", "4294967297,1"};
    for (size_t i = 0; i < COUNT_OF(NOT_PIXELS); i++) {
        expect_contains(query(2, "--at", NOT_PIXELS[i]).err, "--at");
    }
    for (size_t i = 0; i < COUNT_OF(OFF_THE_MAP); i++) {
        expect_contains(query(2, "--at", OFF_THE_MAP[i]).err, "to 47,23");
    }
    expect_contains(query(2, "--path", "west_wz59", "east_hz64").err, "its heir is west_b986");
    expect_contains(query(2, "--path", "east_hz64", "paris").err, "paris is unknown");
    expect_contains(query(2, "--path", "east_hz64").err, "two keys");
    expect_contains(query(2, "--path", "a", "b", "--by", "air").err, "land, sea or both");
    expect_contains(query(2, "--key", "west", "--level", "duchy").err, "duchy");
    expect_contains(query(2, "--key", "west", "--at", "1,1").err, "only one of");
}

Test(query, a_bad_pack_is_named_with_the_way_out) {
    test_write("cut.pack", (Slice){test_read(PACK).bytes, 1000});
    test_write_text("map.json", "{}");
    const char *message = test_mapc(2, "query", "cut.pack", "--at", "1,1").err;
    expect_contains(message, "cut.pack");
    expect_contains(message, "build the map again");
    expect_contains(test_mapc(2, "query", "map.json").err, "not a map pack");
    expect_contains(test_mapc(2, "query", "missing.pack").err, "mapc build writes");
}

Test(query, a_draft_answers_and_says_that_it_is_one) {
    const char *map = SAMPLE_FOLDER "/map.json";
    test_write("keys.jsonl", test_read(SAMPLE_FOLDER "/keys.jsonl"));
    test_mapc(0, "build", map, "--draft", "--ledger", "keys.jsonl", "--out", ".");
    Outcome outcome = test_mapc(0, "query", "draft/map.pack", "--key", "west_wz59");
    expect_contains(outcome.out, "heir          west_b986\n");
    expect_contains(outcome.err, "this is a draft");
    expect_contains(test_mapc(0, "query", "draft/map.pack").out, "draft         true\n");
    cr_expect_null(strstr(test_mapc(0, "query", PACK).out, "draft"));
}
