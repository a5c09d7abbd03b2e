// What build, diff, show and report tell of outlines, shares and connections.
#include "ledgers.h"

SUITE(outlines);

// Keeps the outputs as the folder "old", and the ledger as old.jsonl.
static Atlas keep_old(const MapFixture *fixture) {
    test_program(0, "rm", "-rf", "old");
    test_program(0, "cp", "-r", "build", "old");
    test_write("old.jsonl", team_read("keys.jsonl"));
    return fixture->built.atlas;
}

static const AtlasPlace *place_at(const Atlas *atlas, Level level, Point point) {
    const AtlasPlace *place = &atlas->places[LEVEL_LOCATION][runmap_at(&atlas->owners, point)];
    for (Level above = LEVEL_PROVINCE; above <= level; above++) {
        place = &atlas->places[above][place->parent];
    }
    return place;
}

#define FOR_PIXELS(point, atlas)                                                        \
    for (Point(point) = {0, 0}; (point).y < (atlas)->owners.canvas.height; (point).y++) \
        for ((point).x = 0; (point).x < (atlas)->owners.canvas.width; (point).x++)

// Counts pixel by pixel what each entry's place on `own` is on `other`. Returns how many shares.
static int expect_true_shares(const cJSON *entries, const Atlas *own, const Atlas *other) {
    int count = 0;
    for (const cJSON *entry = entries->child; entry; entry = entry->next) {
        Level level = level_from_name(slice_of(text_at(entry, "level")));
        const AtlasPlace *place =
            &own->places[level][atlas_find(own, level, text_at(entry, "key"))];
        int *pixels = NEW(test_arena(), int, other->counts[level]);
        int shares = 0;
        FOR_PIXELS(point, own) {
            if (place_at(own, level, point) == place &&
                kinds_alike(place->kind, place_at(other, LEVEL_LOCATION, point)->kind)) {
                shares += !pixels[place_at(other, level, point) - other->places[level]]++;
            }
        }
        cr_assert_eq(size_at(entry, "shares"), shares, "%s", place->key);
        for (const cJSON *share = json_at(entry, "shares")->child; share; share = share->next) {
            cr_assert_eq(share->valueint, pixels[atlas_find(other, level, share->string)]);
        }
        count += shares;
    }
    return count;
}

static void expect_true_reshaping(const cJSON *entries, const Atlas *before, const Atlas *after) {
    int *lost = NEW(test_arena(), int, after->counts[LEVEL_LOCATION]);
    int *gained = NEW(test_arena(), int, after->counts[LEVEL_LOCATION]);
    FOR_PIXELS(point, before) {
        uint32_t giver =
            atlas_find(after, LEVEL_LOCATION, place_at(before, LEVEL_LOCATION, point)->key);
        uint32_t taker = runmap_at(&after->owners, point);
        gained[taker] += giver != taker;
        if (giver != NONE) {
            lost[giver] += giver != taker;
        }
    }
    const cJSON *entry = entries->child;
    for (uint32_t i = 0; i < after->counts[LEVEL_LOCATION]; i++) {
        const char *key = after->places[LEVEL_LOCATION][i].key;
        if ((lost[i] || gained[i]) && atlas_find(before, LEVEL_LOCATION, key) != NONE) {
            cr_assert(entry && string_equal(text_at(entry, "key"), key), "%s", key);
            cr_assert(int_at(entry, "lost") == lost[i] && int_at(entry, "gained") == gained[i]);
            entry = entry->next;
        }
    }
    cr_assert_null(entry);
}

// Returns how many shares there are.
static int expect_true_report(const cJSON *json, const Atlas *before, const Atlas *after) {
    expect_true_reshaping(json_at(json, "reshaped"), before, after);
    cr_expect_eq(int_at(json, "levels.location.reshaped"), size_at(json, "reshaped"));
    return expect_true_shares(json_at(json, "new"), after, before) +
           expect_true_shares(json_at(json, "retired"), before, after);
}

static void edit(MapFixture *fixture, uint32_t row, uint64_t *seed) {
    int32_t x = 10 + (int32_t)test_random(seed, 80);
    int32_t y = 10 + (int32_t)test_random(seed, 50);
    map_fixture_paint(fixture, row, (Box){x, y, x + 36, y + 30});
    map_fixture_set(fixture, "\"locations\": {\"land\": %u, \"sea\": 20}",
                    50 + test_random(seed, 70));
}

Test(outlines, build_and_diff_are_true_to_the_pixels_over_any_number_of_revisions) {
    MapFixture *fixture = map_fixture_of_two_areas();
    Atlas first = keep_old(fixture);
    uint64_t seed = 3;
    int shares = 0;
    int neighbors = 0;
    for (uint32_t i = 0; i < 5; i++) {
        Atlas before = fixture->built.atlas;
        edit(fixture, i % 3, &seed);
        map_fixture_save(fixture);
        const cJSON *build = mapc_json(0, "build", "--dry-run");
        map_fixture_build_once(fixture);
        shares += expect_true_report(build, &before, &fixture->built.atlas);
        const cJSON *ledgers = mapc_json(0, "diff", "old.jsonl", "keys.jsonl");
        const cJSON *folders = mapc_json(0, "diff", "old", "build");
        expect_true_report(ledgers, &first, &fixture->built.atlas);
        expect_true_report(folders, &first, &fixture->built.atlas);
        neighbors += size_at(ledgers, "neighbors.lost") + size_at(ledgers, "neighbors.gained");
        cr_expect(
            cJSON_Compare(json_at(ledgers, "neighbors"), json_at(folders, "neighbors"), true));
    }
    cr_expect(shares > 40 && neighbors > 40, "%d and %d", shares, neighbors);
    cr_expect_eq(size_at(mapc_json(0, "build"), "reshaped"), 0);
}

// Dover has the columns 0 to 9 of two rows, and Deal 10 to 19.
#define OUTLINES \
    SET("location", "dover", "'outline':'0,0,10Y'") SET("location", "deal", "'outline':'10,0,10Y'")

// Rye comes between them.
static const char SPLIT[] =
    BORN("location", "rye", 3, ",'parent':'kent','color':'#000003'",
         ",'origin':'dover','from':[['dover',6,20],['deal',2,20]],'outline':'7,0,4Y'")
        SET("location", "dover", "'outline':'0,0,7Y'")
            SET("location", "deal", "'outline':'11,0,9Y'");

static const char JOIN[] = RETIRE("location", "rye", "'deal','to':[['deal',8]]")
    SET("location", "deal", "'outline':'7,0,13Y'");

static void write_ledgers(void) {
    Slice text = write_revision("upgraded", write_first("released"), OUTLINES);
    write_revision("keys.jsonl", write_revision("split", text, SPLIT), JOIN);
}

Test(outlines, each_form_of_diff_tells_shares_shapes_and_neighbors) {
    write_ledgers();
    const char *out = test_mapc(0, "diff", "upgraded", "split").out;
    expect_contains(out, "2 kept locations are reshaped.\n");
    expect_contains(out,
                    "rye (id 3): land at 10,20, from dover; ground from dover 6 px, deal 2 px\n");
    expect_contains(out, "reshaped (2)\n  location deal (id 2): lost 2 px, gained 0 px\n");
    expect_contains(out, "lost neighbors (1)\n  deal and dover\n");
    out = test_mapc(0, "diff", "split", "keys.jsonl", "--markdown").out;
    expect_contains(out, "| `rye` | 3 | gone; heir deal; ground to deal 8 px |\n");
    expect_contains(out, "gained neighbors (1)</summary>\n\n| location | neighbor |\n|---|---|\n| "
                         "`deal` | `dover` |\n");
    expect_contains(test_mapc(0, "diff", "upgraded", "split", "--github").out,
                    "title=lost-neighbors::deal and dover no longer touch\n");
}

Test(outlines, an_upgrade_reshapes_nothing_and_stands_in_for_the_revision_before_it) {
    write_ledgers();
    Outcome outcome = test_mapc(0, "diff", "released", "upgraded", "--json");
    const cJSON *json = team_json(outcome.out);
    cr_expect_str_empty(outcome.err);
    cr_expect(!size_at(json, "reshaped") && !size_at(json, "neighbors.lost") &&
              !size_at(json, "neighbors.gained"));
    cr_expect_str_eq(test_mapc(0, "diff", "released", "split").out,
                     test_mapc(0, "diff", "upgraded", "split").out);
    json = mapc_json(0, "report");
    cr_expect(int_at(json, "revisions.1.outlined") == 2 &&
              int_at(json, "revisions.1.levels.location.changed") == 0);
    cr_expect(int_at(json, "revisions.2.outlined") == 0 &&
              int_at(json, "revisions.2.levels.location.changed") == 2);
    expect_contains(test_mapc(0, "report").out, "  adds 2 outlines\n");
}

Test(outlines, without_them_diff_says_to_upgrade) {
    Slice text =
        write_revision("later", write_first("released"), PLACE("lydd", 4, "#000004", "[40,20]"));
    write_revision("split", ledger_fixture_add(text, OUTLINES), SPLIT);
    const char *const newer[] = {"later", "split"};
    for (size_t i = 0; i < COUNT_OF(newer); i++) {
        Outcome outcome = test_mapc(0, "diff", "released", newer[i], "--json");
        const cJSON *json = team_json(outcome.out);
        expect_contains(outcome.err, "mapc upgrade");
        cr_expect(!cJSON_HasObjectItem(json, "reshaped") &&
                  !cJSON_HasObjectItem(json, "neighbors"));
        cr_expect_eq(size_at(json_at(json, "new")->child->prev, "shares"), 0);
    }
}

Test(outlines, show_tells_shares_and_reshaping_but_no_outline) {
    write_ledgers();
    const char *out = test_mapc(0, "show", "rye").out;
    expect_contains(out, "  took       dover 6 px, deal 2 px\n");
    expect_contains(out, "  gave       deal 8 px\n");
    const cJSON *rye = json_at(mapc_json(0, "show", "rye"), "records.0");
    cr_expect(int_at(rye, "shares.deal") == 8 && int_at(rye, "birth_shares.dover") == 6);
    cr_expect_eq(int_at(mapc_json(0, "show", "rye", "--ledger", "split"), "records.0.shares.deal"),
                 2);
    cr_expect_null(strstr(test_mapc(0, "show", "rye", "--json").out, "7,0,4Y"));
    out = test_mapc(0, "show", "deal").out;
    expect_contains(out, "outlined: pixels 20\n");
    expect_contains(out, "reshaped: pixels 18 -> 26\n");
    const cJSON *event = json_at(mapc_json(0, "show", "deal"), "records.0.events.2");
    cr_expect_str_eq(text_at(event, "event"), "reshaped");
    cr_expect(int_at(event, "from.pixels") == 20 && int_at(event, "to.pixels") == 18);
}

Test(outlines, the_same_ground_on_a_shifted_canvas_is_not_reshaped) {
    // Deal also gets two columns that the canvas has gained.
    Slice text = write_revision("old", ledger_fixture_first(),
                                SET("location", "dover", "'outline':'10,0,10Y'")
                                    SET("location", "deal", "'outline':'0,0,10Y'"));
    text = write_revision("keys.jsonl", text,
                          "'canvas':[102,53],'wrap':false,'first':[2,3,102,53]\n" SET(
                              "location", "dover", "'outline':'12,3,10Y'")
                              SET("location", "deal", "'outline':'0,3,12Y'"));
    const cJSON *json = mapc_json(0, "diff", "old", "keys.jsonl");
    cr_expect(!size_at(json, "reshaped") && !size_at(json, "neighbors.lost"));
    cr_expect_null(strstr(test_mapc(0, "show", "dover").out, "reshaped"));
    const Ledger *newer = ledger_fixture_read(text);
    const Ledger *older = ledger_replay(test_arena(), ledger_fixture_history(team_read("old")),
                                        (Replay){.frame = ledger_frame(newer)}, test_diags());
    cr_expect_eq(changes_between(test_arena(), older, newer).lists[CHANGE_RESHAPED].count, 0);
}

Test(outlines, folders_on_two_canvases_are_laid_over_each_other_by_their_ledger) {
    MapFixture *fixture = map_fixture_of_two_areas();
    keep_old(fixture);
    map_fixture_reframe(fixture, 164, 100, 1, (Point){4, 0});
    map_fixture_set(fixture, "%s, \"canvas\": {\"offset\": [4, 0]}", fixture->settings);
    map_fixture_build(fixture);
    const cJSON *ledgers = mapc_json(0, "diff", "old.jsonl", "keys.jsonl");
    const cJSON *folders = mapc_json(0, "diff", "old", "build");
    cr_expect_lt(size_at(folders, "reshaped"), 30);
    cr_expect(cJSON_Compare(json_at(ledgers, "reshaped"), json_at(folders, "reshaped"), true));
    test_program(0, "rm", "keys.jsonl");
    Outcome outcome = test_mapc(0, "diff", "old", "build", "--json");
    expect_contains(outcome.err, "--ledger");
    cr_expect_not(cJSON_HasObjectItem(team_json(outcome.out), "reshaped"));
    test_program(0, "rm", "old/map.pack", "old/locations.png");
    expect_contains(test_mapc(0, "diff", "old", "build").err, "locations.png");
}

// Two islands, four pixels apart.
static MapFixture *build_islands(void) {
    MapFixture *fixture = map_fixture_create(100, 60);
    map_fixture_paint(fixture, map_fixture_add(fixture, (Row){KIND_LAND, .area = "West"}),
                      (Box){10, 10, 48, 50});
    map_fixture_paint(fixture, map_fixture_add(fixture, (Row){KIND_LAND, .area = "East"}),
                      (Box){52, 10, 90, 50});
    fixture->settings = "\"locations\": {\"land\": 16, \"sea\": 6}, \"straits\": {\"reach\": 6}";
    map_fixture_build(fixture);
    return fixture;
}

Test(outlines, folders_tell_of_straits) {
    MapFixture *fixture = build_islands();
    keep_old(fixture);
    Strait strait = fixture->built.geography->straits.items[0];
    const char *from = fixture->built.atlas.places[LEVEL_LOCATION][strait.from].key;
    const char *to = fixture->built.atlas.places[LEVEL_LOCATION][strait.to].key;
    int count = (int)fixture->built.geography->straits.count;
    fixture->settings = "\"locations\": {\"land\": 16, \"sea\": 6}, \"straits\": {\"reach\": 2}";
    map_fixture_build(fixture);
    const cJSON *json = mapc_json(0, "diff", "old", "build");
    cr_expect(size_at(json, "straits.lost") == count && !size_at(json, "straits.gained"));
    cr_expect_str_eq(text_at(json, "straits.lost.0.1"), to);
    cr_expect(!size_at(json, "ports.lost") && !size_at(json, "ports.changed") &&
              !size_at(json, "links.changed"));
    cr_expect_eq(size_at(mapc_json(0, "diff", "build", "old"), "straits.gained"), count);
    expect_contains(
        test_mapc(0, "diff", "old", "build").out,
        string_format(test_arena(), "lost straits (%d)\n  %s and %s\n", count, from, to));
    expect_contains(test_mapc(0, "diff", "old", "build", "--markdown").out,
                    string_format(test_arena(), "| `%s` | `%s` |\n", from, to));
    expect_contains(test_mapc(0, "diff", "old", "build", "--github").out,
                    string_format(test_arena(),
                                  "title=lost-strait::%s and %s no longer have a strait", from,
                                  to));
}

Test(outlines, folders_tell_of_ports) {
    MapFixture *fixture = build_islands();
    keep_old(fixture);
    fixture->options.redraw = (Strings){(const char *[]){"area/ocean"}, 1, 1};
    fixture->options.max_retired = 100;
    fixture->options.retire_names = true;
    map_fixture_build_once(fixture);
    const cJSON *json = mapc_json(0, "diff", "old", "build");
    const char *key = text_at(json, "ports.changed.0.keys.0");
    const char *from = text_at(json, "ports.changed.0.from");
    const char *to = text_at(json, "ports.changed.0.to");
    cr_expect(!map_fixture_find(fixture, LEVEL_LOCATION, from) &&
              map_fixture_find(fixture, LEVEL_LOCATION, to));
    cr_expect(size_at(json, "straits.changed") && !size_at(json, "straits.lost") &&
              !size_at(json, "ports.lost"));
    expect_contains(test_mapc(0, "diff", "old", "build").out,
                    string_format(test_arena(), "  %s: %s -> %s\n", key, from, to));
    expect_contains(test_mapc(0, "diff", "old", "build", "--markdown").out,
                    string_format(test_arena(), "| `%s` | `%s` | `%s` |\n", key, from, to));

    keep_old(fixture);
    map_fixture_paint(fixture, map_fixture_add(fixture, (Row){KIND_LAND, .area = "Shore"}),
                      (Box){0, 0, 100, 10});
    map_fixture_paint(fixture, fixture->rows.count - 1, (Box){0, 0, 10, 60});
    map_fixture_build_once(fixture);
    json = mapc_json(0, "diff", "old", "build");
    cr_expect_eq(
        map_fixture_record(fixture, LEVEL_LOCATION, text_at(json, "ports.lost.0.1"))->facts.kind,
        KIND_SEA);
    cr_expect(cJSON_Compare(json_at(json, "ports.lost"),
                            json_at(mapc_json(1, "diff", "build", "old"), "ports.gained"), true));
    expect_contains(test_mapc(0, "diff", "old", "build", "--github").out,
                    "title=lost-port::the port of ");
}

Test(outlines, folders_tell_of_a_link_that_a_river_now_crosses) {
    MapFixture *fixture = map_fixture_of_two_areas();
    keep_old(fixture);
    uint32_t *river = NEW(test_arena(), uint32_t, (size_t)160 * 100);
    for (int i = 0; i < 160 * 100; i++) {
        river[i] = i % 160 == 60 ? 0 : 0xffffff;
    }
    test_write_png("rivers.png", river, 160, 100);
    map_fixture_set(fixture, "%s, \"rivers\": \"rivers.png\"", fixture->settings);
    map_fixture_build_once(fixture);
    const cJSON *link = json_at(mapc_json(0, "diff", "old", "build"), "links.changed.0");
    cr_expect(string_equal(text_at(link, "from"), "land") &&
              string_equal(text_at(link, "to"), "river"));
    expect_contains(test_mapc(0, "diff", "old", "build", "--github").out,
                    string_format(test_arena(),
                                  "title=changed-link::the link of %s and %s: land -> river\n",
                                  text_at(link, "keys.0"), text_at(link, "keys.1")));
    expect_contains(test_mapc(0, "diff", "old", "build", "--markdown").out,
                    "| `land` | `river` |\n");
}
