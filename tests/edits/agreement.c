#include "agreement.h"

#include "model/levels.h"
#include "support/program.h"

#include <cjson/cJSON.h>

static const cJSON *field(const cJSON *object, const char *name) {
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

static const char *text_of(const cJSON *object, const char *name) {
    return cJSON_GetStringValue(field(object, name));
}

// In a list of the diff, or with no `level`, of a hierarchy.
static const cJSON *find(const cJSON *list, const char *level, const char *key) {
    for (const cJSON *item = list->child; item; item = item->next) {
        if (string_equal(text_of(item, "key"), key) &&
            string_equal(text_of(item, "level"), level)) {
            return item;
        }
    }
    return NULL;
}

typedef struct {
    const cJSON *diff, *old, *now;
    const char *level;
} Sides;

static const cJSON *told(Sides sides, const char *list, const char *key) {
    return find(field(sides.diff, list), sides.level, key);
}

static void expect_fact(Sides sides, const char *list, const char *fact, const cJSON *old,
                        const cJSON *now) {
    const char *key = text_of(now, "key");
    const cJSON *change = told(sides, list, key);
    bool agrees = cJSON_Compare(field(old, fact), field(now, fact), true)
                      ? !change
                      : cJSON_Compare(field(change, "from"), field(old, fact), true) &&
                            cJSON_Compare(field(change, "to"), field(now, fact), true);
    if (!agrees) {
        cr_assert_fail("diff is wrong about the %s of the %s %s", fact, sides.level, key);
    }
}

static void expect_live_places(Sides sides) {
    int counts[2] = {0};
    for (const cJSON *now = sides.now->child; now; now = now->next) {
        const char *key = text_of(now, "key");
        const cJSON *old = find(sides.old, NULL, key);
        const cJSON *came = told(sides, "new", key);
        counts[came != NULL]++;
        came = came ? came : told(sides, "woken", key);
        if (!old == !came || told(sides, "retired", key) || told(sides, "dormant", key) ||
            !cJSON_Compare(field(old ? old : came, "id"), field(now, "id"), true)) {
            cr_assert_fail("diff is wrong about the live %s %s", sides.level, key);
        }
        if (old) {
            expect_fact(sides, "moved", "center", old, now);
            expect_fact(sides, "reparented", "parent", old, now);
        }
        // A place without a name of its own borrows one, which can change with no word in a diff.
        const char *name = text_of(told(sides, "renamed", key), "to");
        if (name && !string_equal(name, text_of(now, "name"))) {
            cr_assert_fail("diff is wrong about the name of the %s %s", sides.level, key);
        }
    }
    const cJSON *tally = field(field(sides.diff, "levels"), sides.level);
    cr_assert_eq(field(tally, "kept")->valueint, counts[0]);
    cr_assert_eq(field(tally, "new")->valueint, counts[1]);
    cr_assert_eq(field(tally, "live")->valueint, counts[0] + counts[1]);
}

static void expect_departures(Sides sides) {
    int retired = 0;
    for (const cJSON *old = sides.old->child; old; old = old->next) {
        const char *key = text_of(old, "key");
        const cJSON *retirement = told(sides, "retired", key);
        const char *heir = text_of(retirement, "heir");
        retired += retirement != NULL;
        if ((!find(sides.now, NULL, key) && !retirement == !told(sides, "dormant", key)) ||
            (heir && !find(sides.now, NULL, heir))) {
            cr_assert_fail("diff is wrong about the old %s %s", sides.level, key);
        }
    }
    // A dormant name can retire without being in either hierarchy.
    int counted = field(field(field(sides.diff, "levels"), sides.level), "retired")->valueint;
    cr_assert(level_from_name(slice_of(sides.level)) < LEVEL_AREA ? counted == retired
                                                                  : counted >= retired);
}

static cJSON *parse_file(const char *name) {
    Slice text = test_read(test_path(name));
    return cJSON_ParseWithLength(text.bytes, text.size);
}

void expect_diff_agrees(const char *old, const char *new, const char *old_hierarchy,
                        const char *new_hierarchy) {
    cJSON *diff = cJSON_Parse(test_mapc(0, "diff", old, new, "--json").out);
    cJSON *before = parse_file(old_hierarchy);
    cJSON *after = parse_file(new_hierarchy);
    cr_assert(diff && before && after);
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        const char *list = string_format(test_arena(), "%ss", LEVEL_NAMES[level]);
        Sides sides = {diff, field(before, list), field(after, list), LEVEL_NAMES[level]};
        expect_live_places(sides);
        expect_departures(sides);
    }
    cJSON_Delete(diff);
    cJSON_Delete(before);
    cJSON_Delete(after);
}
