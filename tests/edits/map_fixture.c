#include "map_fixture.h"

#include "os/file.h"
#include "project/build/cache.h"
#include "soundness.h"

#include <stdio.h>

static void make_canvas(MapFixture *fixture, int32_t width, int32_t height) {
    fixture->width = width;
    fixture->height = height;
    fixture->paint = NEW(test_arena(), uint32_t, (size_t)(width * height));
    fixture->density = NEW(test_arena(), uint32_t, (size_t)(width * height));
    map_fixture_shade(fixture, 100, (Box){0, 0, width, height});
}

MapFixture *map_fixture_create(int32_t width, int32_t height) {
    MapFixture *fixture = NEW(test_arena(), MapFixture, 1);
    make_canvas(fixture, width, height);
    fixture->options = build_defaults();
    map_fixture_add(fixture, (Row){KIND_SEA, .area = "Ocean"});
    return fixture;
}

MapFixture *map_fixture_of_two_squares(void) {
    MapFixture *fixture = map_fixture_create(40, 20);
    map_fixture_paint(fixture, map_fixture_add(fixture, (Row){KIND_LAND, .area = "West"}),
                      (Box){0, 5, 10, 15});
    map_fixture_paint(fixture, map_fixture_add(fixture, (Row){KIND_LAND, .area = "East"}),
                      (Box){10, 5, 20, 15});
    return fixture;
}

MapFixture *map_fixture_of_two_areas(void) {
    MapFixture *fixture = map_fixture_create(160, 100);
    map_fixture_add(fixture, (Row){KIND_LAND, "West", .region = "Realm"});
    map_fixture_add(fixture, (Row){KIND_LAND, "East", .region = "Realm"});
    map_fixture_paint(fixture, WEST, (Box){10, 10, 60, 90});
    map_fixture_paint(fixture, EAST, (Box){60, 10, 110, 90});
    fixture->settings = "\"locations\": {\"land\": 80, \"sea\": 20}";
    map_fixture_build(fixture);
    return fixture;
}

uint32_t map_fixture_add(MapFixture *fixture, Row row) {
    row.color = 0x101010 + 7 * fixture->rows.count;
    PUSH(test_arena(), fixture->rows, row);
    return fixture->rows.count - 1;
}

static void fill(const MapFixture *fixture, uint32_t *pixels, uint32_t value, Box box) {
    for (int32_t y = MAX(box.y0, 0); y < MIN(box.y1, fixture->height); y++) {
        for (int32_t x = MAX(box.x0, 0); x < MIN(box.x1, fixture->width); x++) {
            pixels[y * fixture->width + x] = value;
        }
    }
}

void map_fixture_paint(MapFixture *fixture, uint32_t row, Box box) {
    fill(fixture, fixture->paint, row, box);
}

void map_fixture_shade(MapFixture *fixture, uint32_t grey, Box box) {
    fill(fixture, fixture->density, grey * 0x010101, box);
}

void map_fixture_reframe(MapFixture *fixture, int32_t width, int32_t height, int32_t scale,
                         Point offset) {
    MapFixture old = *fixture;
    make_canvas(fixture, width, height);
    for (int32_t i = 0; i < old.width * old.height; i++) {
        Point at = {i % old.width * scale + offset.x, i / old.width * scale + offset.y};
        Box box = {at.x, at.y, at.x + scale, at.y + scale};
        fill(fixture, fixture->paint, old.paint[i], box);
        fill(fixture, fixture->density, old.density[i], box);
    }
}

void map_fixture_set(MapFixture *fixture, const char *format, ...) {
    Text text = {.arena = test_arena()};
    va_list arguments;
    va_start(arguments, format);
    text_vaddf(&text, format, arguments);
    va_end(arguments);
    fixture->settings = text.bytes;
}

void map_fixture_forget(MapFixture *fixture) {
    const char *const names[] = {"keys.jsonl", "build/map.pack", "build/hierarchy.json"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        cr_assert(!file_exists(test_path(names[i])) || remove(test_path(names[i])) == 0);
    }
    fixture->built = (BuildResult){0};
}

static void save_legend(const MapFixture *fixture) {
    Text text = {.arena = test_arena()};
    text_add(&text, "color,kind,area,region,subcontinent,continent,key\n");
    for (uint32_t i = 0; i < fixture->rows.count; i++) {
        const Row *row =
            &fixture->rows.items[fixture->reverse_legend ? fixture->rows.count - 1 - i : i];
        const char *cells[] = {row->area, row->region, row->subcontinent, row->continent, row->key};
        if (row->removed) {
            continue;
        }
        text_addf(&text, "#%06x,%s", row->color, KIND_NAMES[row->kind]);
        for (size_t j = 0; j < COUNT_OF(cells); j++) {
            text_addf(&text, ",%s", cells[j] ? cells[j] : "");
        }
        text_add_char(&text, '\n');
    }
    test_write("legend.csv", text_slice(&text));
}

void map_fixture_save(const MapFixture *fixture) {
    size_t count = (size_t)fixture->width * (size_t)fixture->height;
    uint32_t *colors = NEW(test_arena(), uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        colors[i] = fixture->rows.items[fixture->paint[i]].color;
    }
    test_write_png("areas.png", colors, fixture->width, fixture->height);
    test_write_png("density.png", fixture->density, fixture->width, fixture->height);
    save_legend(fixture);
    test_write_text("map.json",
                    string_format(test_arena(),
                                  "{\"format\": 1, \"wrap\": %s, \"density\": \"density.png\",\n"
                                  " \"layers\": [%s]%s\n %s}\n",
                                  fixture->wrap ? "true" : "false",
                                  fixture->layers ? fixture->layers : PAINTED_AREAS_LAYER,
                                  fixture->settings ? "," : "",
                                  fixture->settings ? fixture->settings : ""));
}

static Slice read_if_there(const char *name) {
    return file_exists(test_path(name)) ? test_read(test_path(name)) : slice_of("");
}

static bool starts_with(Slice text, Slice start) {
    return text.size >= start.size && memcmp(text.bytes, start.bytes, start.size) == 0;
}

static const char PROGRAM[] = "test";

static BuildResult run_build(MapFixture *fixture) {
    map_fixture_save(fixture);
    fixture->diags = test_diags();
    fixture->options.map = test_path("map.json");
    fixture->options.cache.program = PROGRAM;
    BuildResult result = build_run(test_arena(), &fixture->options, fixture->diags);
    fixture->options = build_defaults();
    return result;
}

static const char *report_of(Arena *arena, const BuildResult *result, const Diagnostics *diags) {
    Text text = {.arena = arena};
    text_addf(&text, "revision %u %s\n", result->revision.number, result->revision.id);
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        text_addf(&text, "%u live\n", result->changes.levels[level].live);
    }
    FOR_EACH (goal, result->goals) {
        text_addf(&text, "%s: %u of %u\n", goal->subject, goal->actual, goal->wanted);
    }
    FOR_EACH (found, diags->list) {
        text_addf(&text, "%u: %s; %s\n", found->where.line, found->message,
                  found->hint ? found->hint : "");
    }
    return text.bytes;
}

// The cache of the build before has foretold this one, unless it was in doubt.
static void expect_foretold(Arena *arena, BuildOptions options, const char *report) {
    options.cache.program = PROGRAM;
    options.cache.may_answer = options.dry_run = true;
    Diagnostics diags = {.arena = arena};
    BuildResult result;
    if (cache_answer(cache_open(arena, &options), &result, &diags)) {
        cr_assert_str_eq(report_of(arena, &result, &diags), report);
    }
}

static void expect_nothing_left_to_do(void) {
    Slice hierarchy = read_if_there("build/hierarchy.json");
    Slice ledger = read_if_there("keys.jsonl");
    BuildOptions options = build_defaults();
    options.map = test_path("map.json");
    options.threads = 1;
    Arena *arena = arena_child(test_arena());
    Diagnostics *diags = test_diags();
    BuildResult again = build_run(arena, &options, diags);
    test_expect_no_failure(diags);
    cr_assert_not(again.changes_ledger, "a second build adds:\n%s",
                  read_if_there("keys.jsonl").bytes + ledger.size);
    cr_assert(slice_is(hierarchy, read_if_there("build/hierarchy.json").bytes));
    expect_foretold(arena, options, report_of(arena, &again, diags));
    arena_destroy(arena);
}

bool map_fixture_is_refused(const MapFixture *fixture) {
    static const DiagId REFUSALS[] = {DIAG_EDIT_REFUSED, DIAG_BAD_OVERRIDE, DIAG_RETIRED_NAME,
                                      DIAG_KEY_HELD, DIAG_UNKNOWN_KEY};
    map_fixture_save(fixture);
    BuildOptions options = fixture->options;
    options.map = test_path("map.json");
    options.dry_run = true;
    Arena *arena = arena_child(test_arena());
    Diagnostics *diags = test_diags();
    build_run(arena, &options, diags);
    arena_destroy(arena);
    bool refused = false;
    for (size_t i = 0; i < COUNT_OF(REFUSALS); i++) {
        refused |= diag_find(diags, REFUSALS[i]) != NULL;
    }
    return refused;
}

const Changes *map_fixture_build_once(MapFixture *fixture) {
    Slice ledger = read_if_there("keys.jsonl");
    fixture->previous = fixture->built.atlas;
    fixture->built = run_build(fixture);
    test_expect_no_failure(fixture->diags);
    cr_assert(fixture->built.written);
    cr_assert(starts_with(read_if_there("keys.jsonl"), ledger));
    if (!fixture->unchecked) {
        expect_sound_map(fixture);
    }
    if (!fixture->unrelated) {
        expect_true_changes(&fixture->previous, &fixture->built.atlas, &fixture->built.changes);
    }
    fixture->unrelated = false;
    return arena_copy(test_arena(), &fixture->built.changes, 1, sizeof(Changes));
}

const Changes *map_fixture_build(MapFixture *fixture) {
    const Changes *changes = map_fixture_build_once(fixture);
    expect_nothing_left_to_do();
    return changes;
}

const Diagnostic *map_fixture_refuse(MapFixture *fixture, const char *name) {
    Slice ledger = read_if_there("keys.jsonl");
    Slice hierarchy = read_if_there("build/hierarchy.json");
    cr_assert_not(run_build(fixture).written);
    cr_assert(slice_is(ledger, read_if_there("keys.jsonl").bytes));
    cr_assert(slice_is(hierarchy, read_if_there("build/hierarchy.json").bytes));
    return test_expect_diag(fixture->diags, name);
}

const AtlasPlace *map_fixture_at(const MapFixture *fixture, Level level, int32_t x, int32_t y) {
    const Atlas *atlas = &fixture->built.atlas;
    uint32_t place = runmap_at(&atlas->owners, (Point){x, y});
    for (Level below = 0; below < level; below++) {
        place = atlas->places[below][place].parent;
    }
    return &atlas->places[level][place];
}

const AtlasPlace *map_fixture_find(const MapFixture *fixture, Level level, const char *key) {
    return find_place(&fixture->built.atlas, level, key);
}

const Record *map_fixture_record(const MapFixture *fixture, Level level, const char *key) {
    const Ledger *ledger = fixture->built.changes.ledger;
    uint32_t record = ledger_find(ledger, level, key);
    cr_assert_neq(record, NONE, "the ledger has no %s %s", LEVEL_NAMES[level], key);
    return ledger_record(ledger, record);
}

uint32_t map_fixture_count(const MapFixture *fixture, Kind kind, const char *area) {
    const Atlas *atlas = &fixture->built.atlas;
    uint32_t count = 0;
    for (uint32_t i = 0; i < atlas->counts[LEVEL_LOCATION]; i++) {
        const AtlasPlace *place = &atlas->places[LEVEL_LOCATION][i];
        const AtlasPlace *around =
            map_fixture_at(fixture, LEVEL_AREA, place->center.x, place->center.y);
        count += place->kind == kind && (!area || string_equal(around->key, area));
    }
    return count;
}
