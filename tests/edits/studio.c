#include "studio.h"

#include "base/file.h"
#include "soundness.h"

#include <stdio.h>

static void make_canvas(Studio *studio, int32_t width, int32_t height) {
    studio->width = width;
    studio->height = height;
    studio->paint = NEW(test_arena(), uint32_t, (size_t)(width * height));
    studio->density = NEW(test_arena(), uint32_t, (size_t)(width * height));
    studio_shade(studio, 100, (Box){0, 0, width, height});
}

Studio *studio_create(int32_t width, int32_t height) {
    Studio *studio = NEW(test_arena(), Studio, 1);
    make_canvas(studio, width, height);
    studio->options = build_defaults();
    studio_add(studio, (Row){KIND_SEA, .area = "Ocean"});
    return studio;
}

Studio *studio_of_two_areas(void) {
    Studio *studio = studio_create(160, 100);
    studio_add(studio, (Row){KIND_LAND, "West", .region = "Realm"});
    studio_add(studio, (Row){KIND_LAND, "East", .region = "Realm"});
    studio_paint(studio, WEST, (Box){10, 10, 60, 90});
    studio_paint(studio, EAST, (Box){60, 10, 110, 90});
    studio->settings = "\"locations\": {\"land\": 80, \"sea\": 20}";
    studio_build(studio);
    return studio;
}

uint32_t studio_add(Studio *studio, Row row) {
    row.color = 0x101010 + 7 * studio->rows.count;
    PUSH(test_arena(), studio->rows, row);
    return studio->rows.count - 1;
}

static void fill(const Studio *studio, uint32_t *pixels, uint32_t value, Box box) {
    for (int32_t y = MAX(box.y0, 0); y < MIN(box.y1, studio->height); y++) {
        for (int32_t x = MAX(box.x0, 0); x < MIN(box.x1, studio->width); x++) {
            pixels[y * studio->width + x] = value;
        }
    }
}

void studio_paint(Studio *studio, uint32_t row, Box box) {
    fill(studio, studio->paint, row, box);
}

void studio_shade(Studio *studio, uint32_t grey, Box box) {
    fill(studio, studio->density, grey * 0x010101, box);
}

void studio_reframe(Studio *studio, int32_t width, int32_t height, int32_t scale, Point offset) {
    Studio old = *studio;
    make_canvas(studio, width, height);
    for (int32_t i = 0; i < old.width * old.height; i++) {
        Point at = {i % old.width * scale + offset.x, i / old.width * scale + offset.y};
        Box box = {at.x, at.y, at.x + scale, at.y + scale};
        fill(studio, studio->paint, old.paint[i], box);
        fill(studio, studio->density, old.density[i], box);
    }
}

void studio_set(Studio *studio, const char *format, ...) {
    Text text = {.arena = test_arena()};
    va_list arguments;
    va_start(arguments, format);
    text_vaddf(&text, format, arguments);
    va_end(arguments);
    studio->settings = text.bytes;
}

void studio_forget(Studio *studio) {
    const char *const names[] = {"keys.jsonl", "build/map.pack", "build/hierarchy.json"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        cr_assert(!file_exists(test_path(names[i])) || remove(test_path(names[i])) == 0);
    }
    studio->built = (BuildResult){0};
}

static void save_legend(const Studio *studio) {
    Text text = {.arena = test_arena()};
    text_add(&text, "color,kind,area,region,subcontinent,continent,key\n");
    for (uint32_t i = 0; i < studio->rows.count; i++) {
        const Row *row =
            &studio->rows.items[studio->reverse_legend ? studio->rows.count - 1 - i : i];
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

void studio_save(const Studio *studio) {
    size_t count = (size_t)studio->width * (size_t)studio->height;
    uint32_t *colors = NEW(test_arena(), uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        colors[i] = studio->rows.items[studio->paint[i]].color;
    }
    test_write_png("areas.png", colors, studio->width, studio->height);
    test_write_png("density.png", studio->density, studio->width, studio->height);
    save_legend(studio);
    test_write_text("map.json",
                    string_format(test_arena(),
                                  "{\"format\": 1, \"wrap\": %s, \"density\": \"density.png\",\n"
                                  " \"layers\": [%s]%s\n %s}\n",
                                  studio->wrap ? "true" : "false",
                                  studio->layers ? studio->layers : STUDIO_LAYER,
                                  studio->settings ? "," : "",
                                  studio->settings ? studio->settings : ""));
}

static Slice read_if_there(const char *name) {
    return file_exists(test_path(name)) ? test_read(test_path(name)) : slice_of("");
}

static bool starts_with(Slice text, Slice start) {
    return text.size >= start.size && memcmp(text.bytes, start.bytes, start.size) == 0;
}

static BuildResult run_build(Studio *studio) {
    studio_save(studio);
    studio->diags = test_diags();
    studio->options.map = test_path("map.json");
    BuildResult result = build_run(test_arena(), &studio->options, studio->diags);
    studio->options = build_defaults();
    return result;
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
    arena_destroy(arena);
}

const Changes *studio_build_once(Studio *studio) {
    Slice ledger = read_if_there("keys.jsonl");
    Atlas before = studio->built.atlas;
    studio->built = run_build(studio);
    test_expect_no_failure(studio->diags);
    cr_assert(studio->built.written);
    cr_assert(starts_with(read_if_there("keys.jsonl"), ledger));
    if (!studio->unchecked) {
        expect_sound_map(studio);
    }
    expect_true_changes(&before, &studio->built.atlas, &studio->built.changes);
    return arena_copy(test_arena(), &studio->built.changes, 1, sizeof(Changes));
}

const Changes *studio_build(Studio *studio) {
    const Changes *changes = studio_build_once(studio);
    expect_nothing_left_to_do();
    return changes;
}

const Diagnostic *studio_refuse(Studio *studio, const char *name) {
    Slice ledger = read_if_there("keys.jsonl");
    Slice hierarchy = read_if_there("build/hierarchy.json");
    cr_assert_not(run_build(studio).written);
    cr_assert(slice_is(ledger, read_if_there("keys.jsonl").bytes));
    cr_assert(slice_is(hierarchy, read_if_there("build/hierarchy.json").bytes));
    return test_expect_diag(studio->diags, name);
}

const AtlasPlace *studio_at(const Studio *studio, Level level, int32_t x, int32_t y) {
    const Atlas *atlas = &studio->built.atlas;
    uint32_t place = runmap_at(&atlas->owners, (Point){x, y});
    for (Level below = 0; below < level; below++) {
        place = atlas->places[below][place].parent;
    }
    return &atlas->places[level][place];
}

const AtlasPlace *studio_find(const Studio *studio, Level level, const char *key) {
    return find_place(&studio->built.atlas, level, key);
}

const Record *studio_record(const Studio *studio, Level level, const char *key) {
    const Ledger *ledger = studio->built.changes.ledger;
    uint32_t record = ledger_find(ledger, level, key);
    cr_assert_neq(record, NONE, "the ledger has no %s %s", LEVEL_NAMES[level], key);
    return &ledger->records.items[record];
}

uint32_t studio_count(const Studio *studio, Kind kind, const char *area) {
    const Atlas *atlas = &studio->built.atlas;
    uint32_t count = 0;
    for (uint32_t i = 0; i < atlas->counts[LEVEL_LOCATION]; i++) {
        const AtlasPlace *place = &atlas->places[LEVEL_LOCATION][i];
        const AtlasPlace *around = studio_at(studio, LEVEL_AREA, place->center.x, place->center.y);
        count += place->kind == kind && (!area || string_equal(around->key, area));
    }
    return count;
}
