// Water keeps its keys when it is sealed, opened or taken past the size of a lagoon.
#include "project/build/build.h"
#include "support/program.h"

SUITE(lagoons);

// The land is south of row 30, and its bays lie side by side. A lagoon has under 192 pixels.
enum { WIDTH = 160, HEIGHT = 120, BAYS = 5, BAY_STEP = 30, COAST = 30, BASIN = 44 };

typedef struct {
    double mouth, slant; // of the way in: how wide, and how far east it starts
    double width, depth;
    bool is_dammed;
} Bay;

typedef struct {
    Bay bays[BAYS];
    int32_t scale;
    const char *rules, *more_layers;
    bool without_outlines;
} Coast;

static double west_of(size_t bay) {
    return 8 + BAY_STEP * (double)bay;
}

static void add_corners(Text *text, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i += 2) {
        text_addf(text, "[%.3f, %.3f], ", numbers[i], HEIGHT - numbers[i + 1]);
    }
}

#define ADD_CORNERS(text, ...) \
    add_corners(text, (const double[]){__VA_ARGS__}, COUNT_OF(((const double[]){__VA_ARGS__})))

static void save(const Coast *coast) {
    Text text = {.arena = test_arena()};
    text_add(&text, "{\"type\": \"Feature\", \"properties\": {\"name\": \"Main\"}, \"geometry\": "
                    "{\"type\": \"MultiPolygon\", \"coordinates\": [[[");
    ADD_CORNERS(&text, 0, HEIGHT, 0, COAST);
    for (size_t i = 0; i < BAYS; i++) {
        Bay bay = coast->bays[i];
        double x = west_of(i);
        double east = x + bay.width;
        ADD_CORNERS(&text, x + 1 + bay.slant, COAST, x + 1, BASIN, x, BASIN, x, BASIN + bay.depth);
        ADD_CORNERS(&text, east, BASIN + bay.depth, east, BASIN, x + 1 + bay.mouth, BASIN,
                    x + 1 + bay.mouth + bay.slant, COAST);
    }
    ADD_CORNERS(&text, WIDTH, COAST, WIDTH, HEIGHT);
    text_add(&text, "[0, 0]]]");
    for (size_t i = 0; i < BAYS; i++) {
        double x = west_of(i) - 4;
        if (coast->bays[i].is_dammed) {
            text_add(&text, ", [[");
            ADD_CORNERS(&text, x, COAST, x + 14, COAST, x + 14, BASIN, x, BASIN);
            text_addf(&text, "[%.3f, %d]]]", x, HEIGHT - COAST);
        }
    }
    text_add(&text, "]}}");
    test_write_text("land.geojson", text.bytes);
    test_write_text(
        "map.json",
        string_format(test_arena(),
                      "{%s\"size\": [%d, %d], \"bounds\": [0, 0, %d, %d], \"locations\": "
                      "{\"land\": 90, \"sea\": 60}, \"layers\": [{\"geojson\": \"land.geojson\", "
                      "\"kind\": \"land\", \"area\": \"name\"}%s]}",
                      coast->rules, WIDTH * coast->scale, HEIGHT * coast->scale, WIDTH, HEIGHT,
                      coast->more_layers));
}

// Also sees that a second build changes nothing.
static BuildResult build(const Coast *coast) {
    save(coast);
    BuildOptions options = build_defaults();
    options.map = test_path("map.json");
    options.threads = 1;
    options.without_outlines = coast->without_outlines;
    Diagnostics *diags = test_diags();
    BuildResult result = build_run(test_arena(), &options, diags);
    test_expect_no_failure(diags);
    cr_assert(result.written);
    options.dry_run = true;
    BuildResult again = build_run(test_arena(), &options, diags);
    cr_assert(again.compiled && !again.changes_ledger);
    cr_assert_eq(runmap_hash(&again.atlas.owners, 0), runmap_hash(&result.atlas.owners, 0));
    return result;
}

static Coast plain_coast(bool is_dammed) {
    Coast coast = {.scale = 1, .rules = "", .more_layers = ""};
    for (size_t i = 0; i < BAYS; i++) {
        coast.bays[i] = (Bay){3, 0, 12, 14, is_dammed};
    }
    return coast;
}

static const AtlasPlace *location_at(const BuildResult *result, Point at) {
    return &result->atlas.places[LEVEL_LOCATION][runmap_at(&result->atlas.owners, at)];
}

static const AtlasPlace *in_first_bay(const BuildResult *result) {
    int32_t scale = result->atlas.owners.canvas.width / WIDTH;
    return location_at(result, (Point){14 * scale, (BASIN + 7) * scale});
}

static void expect_same_place(const AtlasPlace *before, const BuildResult *result, Kind kind) {
    const AtlasPlace *after = in_first_bay(result);
    cr_expect_str_eq(after->key, before->key);
    cr_expect_eq(after->id, before->id);
    cr_expect_eq(after->kind, kind);
}

static void expect_no_water_retired(const BuildResult *result) {
    FOR_EACH (change, result->changes.lists[CHANGE_RETIRED]) {
        const Record *record = change->before;
        cr_expect(kind_is_ground(record->facts.kind), "%s/%s at %d,%d", LEVEL_NAMES[record->level],
                  record->key, record->facts.center.x, record->facts.center.y);
    }
}

Test(lagoons, a_bay_that_is_sealed_stays_sea_and_is_warned_of) {
    Coast coast = plain_coast(false);
    BuildResult open = build(&coast);
    test_write_text("dam.geojson", "{\"type\": \"Polygon\", \"coordinates\": "
                                   "[[[8, 86], [13, 86], [13, 88], [8, 88], [8, 86]]]}");
    coast.more_layers = ", {\"geojson\": \"dam.geojson\", \"kind\": \"land\"}";
    BuildResult sealed = build(&coast);
    expect_same_place(in_first_bay(&open), &sealed, KIND_SEA);
    expect_contains(test_mapc(0, "build").err, "[cut-off-sea]");
}

static void open_lagoon(bool without_outlines) {
    Coast coast = plain_coast(true);
    coast.rules = "\"rules\": 2, ";
    coast.without_outlines = without_outlines;
    BuildResult sealed = build(&coast);
    cr_assert_eq(in_first_bay(&sealed)->kind, KIND_LAKE);
    for (int i = 0; i < 2; i++) {
        coast.bays[0].is_dammed = i;
        BuildResult after = build(&coast);
        expect_same_place(in_first_bay(&sealed), &after, KIND_SEA);
    }
}

Test(lagoons, one_that_is_opened_becomes_sea_under_its_key_and_stays_so) {
    open_lagoon(false);
}

Test(lagoons, so_it_does_without_outlines) {
    open_lagoon(true);
}

Test(lagoons, the_limit_of_size_counts_only_at_birth) {
    Coast coast = plain_coast(true);
    coast.bays[1].width = 14;
    BuildResult before = build(&coast);
    Point second = {(int32_t)west_of(1) + 6, BASIN + 7};
    cr_assert_eq(location_at(&before, second)->kind, KIND_SEA);
    coast.bays[0].width = 14;
    coast.bays[1].width = 13;
    BuildResult after = build(&coast);
    expect_same_place(in_first_bay(&before), &after, KIND_LAKE);
    cr_expect_eq(location_at(&after, second)->kind, KIND_SEA);
    expect_no_water_retired(&after);
}

Test(lagoons, a_larger_canvas_leaves_them_lakes) {
    Coast coast = plain_coast(true);
    BuildResult before = build(&coast);
    coast.scale = 4;
    BuildResult after = build(&coast);
    cr_assert_geq(coast.bays[0].width * coast.bays[0].depth * 4 * 4, 2000);
    expect_same_place(in_first_bay(&before), &after, KIND_LAKE);
    expect_no_water_retired(&after);
}

Test(lagoons, asking_for_rules_2_leaves_them_seas) {
    Coast coast = plain_coast(true);
    coast.bays[1].width = 2;
    coast.rules = "\"rules\": 1, ";
    BuildResult before = build(&coast);
    coast.rules = "\"rules\": 2, ";
    BuildResult after = build(&coast);
    expect_same_place(in_first_bay(&before), &after, KIND_SEA);
    cr_expect_eq(after.changes.levels[LEVEL_LOCATION].counts[CHANGE_RETIRED], 0);
}

Test(lagoons, a_kind_that_was_given_by_hand_holds) {
    Coast coast = plain_coast(true);
    coast.bays[1].is_dammed = false;
    BuildResult first = build(&coast);
    coast.bays[1].is_dammed = true;
    BuildResult before = build(&coast);
    Point second = {(int32_t)west_of(1) + 6, BASIN + 7};
    test_mapc(0, "edit", "kind", in_first_bay(&first)->key, "sea");
    test_mapc(0, "edit", "kind", location_at(&before, second)->key, "lake");
    BuildResult after = build(&coast);
    cr_expect(!after.changes_ledger);
    expect_same_place(in_first_bay(&first), &after, KIND_SEA);
    cr_expect_eq(location_at(&after, second)->kind, KIND_LAKE);
    coast.bays[0].is_dammed = false;
    after = build(&coast);
    expect_same_place(in_first_bay(&first), &after, KIND_SEA);
}

static double random_between(uint64_t *seed, double least, double most) {
    return least + (most - least) * test_random(seed, 1000) / 1000;
}

// Changes one bay, and returns the pixels that this may touch.
static Box edit_bay(Coast *coast, uint64_t *seed) {
    size_t index = test_random(seed, BAYS);
    Bay *bay = &coast->bays[index];
    int32_t x = (int32_t)west_of(index);
    if (test_random(seed, 3)) {
        bay->is_dammed = !bay->is_dammed;
        return (Box){x - 4, COAST, x + 10, BASIN};
    }
    double old = bay->depth;
    bay->depth = random_between(seed, 8, 26);
    return (Box){x, BASIN + (int32_t)MIN(old, bay->depth), x + (int32_t)bay->width + 1,
                 BASIN + (int32_t)MAX(old, bay->depth) + 1};
}

static void expect_far_ones_kept(const BuildResult *before, const BuildResult *after, Box edit) {
    const AtlasPlace *places = before->atlas.places[LEVEL_LOCATION];
    bool *is_near = NEW(test_arena(), bool, before->atlas.counts[LEVEL_LOCATION]);
    for (int32_t y = edit.y0 - 2; y < edit.y1 + 2; y++) {
        for (int32_t x = edit.x0 - 2; x < edit.x1 + 2; x++) {
            is_near[runmap_at(&before->atlas.owners, (Point){x, y})] = true;
        }
    }
    ValuePairs pairs =
        runmap_pairs(test_arena(), &before->atlas.owners, &after->atlas.owners, NULL);
    FOR_EACH (pair, pairs) {
        const AtlasPlace *old = &places[pair->a];
        const AtlasPlace *now = &after->atlas.places[LEVEL_LOCATION][pair->b];
        cr_assert(is_near[pair->a] || (string_equal(old->key, now->key) && old->id == now->id),
                  "%s at %d,%d gave way to %s", old->key, old->center.x, old->center.y, now->key);
        // However near the edit, a basin's keys last while they have water.
        bool has_water = !kind_is_ground(old->kind) && !kind_is_ground(now->kind) &&
                         old->center.y >= BASIN && pair->pixels > old->pixels / 2;
        cr_assert(!has_water || atlas_find(&after->atlas, LEVEL_LOCATION, old->key) != NONE,
                  "%s at %d,%d retired", old->key, old->center.x, old->center.y);
    }
}

Test(lagoons, random_edits_of_a_coast_leave_the_rest_alone) {
    for (uint64_t round = 1; round <= 8; round++) {
        uint64_t seed = round;
        Coast coast = plain_coast(false);
        for (size_t i = 0; i < BAYS; i++) {
            coast.bays[i].mouth = random_between(&seed, 0.3, 3);
            coast.bays[i].slant = random_between(&seed, -4, 4);
            coast.bays[i].width = random_between(&seed, 5, 20);
            coast.bays[i].depth = random_between(&seed, 8, 26);
            coast.bays[i].is_dammed = test_random(&seed, 2);
        }
        test_program(0, "rm", "-rf", "keys.jsonl", "build");
        BuildResult before = build(&coast);
        for (int step = 0; step < 8; step++) {
            Box edit = edit_bay(&coast, &seed);
            BuildResult after = build(&coast);
            expect_far_ones_kept(&before, &after, edit);
            before = after;
        }
    }
}

Test(lagoons, one_that_stays_sea_leaves_no_empty_lake_to_warn_of) {
    save(&(Coast){{{.mouth = 4, .width = 20, .depth = 30, .is_dammed = true}},
                  .scale = 1,
                  .rules = "",
                  .more_layers = ""});
    cr_expect_null(strstr(test_mapc(0, "build").err, "unpainted-area"));
}
