#include "shires.h"

#include "edits/soundness.h"
#include "os/file.h"

typedef struct {
    const char *key, *row; // the kind, the province and the area
    Box box;
} Shire;

static const Shire SHIRES[] = {
    {"north_sea", "sea,North Water,Ocean", {0, 0, 40, 10}},
    {"far_sea", "sea,North Water,Ocean", {40, 0, 80, 10}},
    {"ash", "land,North West,West", {0, 10, 20, 20}},
    {"birch", "land,North West,West", {20, 10, 40, 20}},
    {"cedar", "land,North East,East", {40, 10, 60, 20}},
    {"date", "land,North East,East", {60, 10, 80, 20}},
    {"elm", "land,South West,West", {0, 20, 20, 30}},
    {"fir", "land,South West,West", {20, 20, 40, 30}},
    {"gum", "land,South East,East", {40, 20, 60, 30}},
    {"holly", "land,South East,East", {60, 20, 80, 30}},
    {"mere", "lake,,", {0, 30, 20, 40}},
    {"south_sea", "sea,South Water,Ocean", {20, 30, 80, 40}},
    {"isle", "land,Isles,East", {50, 33, 60, 38}},
};

static Copy picture_open(const char *name) {
    Copy copy;
    copy.pixels = test_decode_png(test_read(test_path(name)), &copy.width, &copy.height);
    return copy;
}

Copy copy_open(void) {
    return picture_open("build/locations.png");
}

void copy_fill(Copy copy, Box box, uint32_t color) {
    for (int32_t y = box.y0; y < box.y1; y++) {
        for (int32_t x = box.x0; x < box.x1; x++) {
            copy.pixels[y * copy.width + x] = color;
        }
    }
}

void copy_save(Copy copy) {
    test_write_png("copy.png", copy.pixels, copy.width, copy.height);
}

static uint32_t color_of(const Shire *shire) {
    return 0x204060 + 0x100c08 * (uint32_t)(shire - SHIRES);
}

void shires_start(void) {
    Copy picture = {NEW(test_arena(), uint32_t, (size_t)SHIRES_WIDTH * SHIRES_HEIGHT), SHIRES_WIDTH,
                    SHIRES_HEIGHT};
    Text table = {.arena = test_arena()};
    text_add(&table, "color,key,kind,province,area,region\n");
    for (const Shire *shire = SHIRES; shire < SHIRES + COUNT_OF(SHIRES); shire++) {
        copy_fill(picture, shire->box, color_of(shire));
        text_addf(&table, "#%06x,%s,%s,%s\n", color_of(shire), shire->key, shire->row,
                  shire->row[2] == 'n' ? "Realm" : "");
    }
    test_write_png("shires.png", picture.pixels, picture.width, picture.height);
    test_write("shires.csv", text_slice(&table));
    test_write_text("map.json", "{\"format\": 1, \"min_pixels\": 4, \"layers\": [{\"locations\": "
                                "\"shires.png\", \"definitions\": \"shires.csv\"}]}");
    test_mapc(0, "build");
}

void shires_repaint(const char *key, Box box) {
    const Shire *shire = SHIRES;
    while (shire < SHIRES + COUNT_OF(SHIRES) && !string_equal(shire->key, key)) {
        shire++;
    }
    Copy picture = picture_open("shires.png");
    copy_fill(picture, box, color_of(shire));
    test_write_png("shires.png", picture.pixels, picture.width, picture.height);
}

const char *text_of(const char *name) {
    return file_exists(test_path(name)) ? test_read(test_path(name)).bytes : "";
}

void replace_in(const char *name, const char *old, const char *text) {
    Text result = {.arena = test_arena()};
    const char *rest = text_of(name);
    cr_assert(strstr(rest, old), "%s lacks %s", name, old);
    for (const char *at; (at = strstr(rest, old)); rest = at + strlen(old)) {
        text_addf(&result, "%.*s%s", (int)(at - rest), rest, text);
    }
    text_add(&result, rest);
    test_write(name, text_slice(&result));
}

Outcome edit_ending(int status, const char *line) {
    EditWords words = {0};
    cr_assert(edit_words_split(test_arena(), slice_of(line), &words));
    Strings command = {0};
    PUSH(test_arena(), command, MAPC_PROGRAM);
    PUSH(test_arena(), command, "edit");
    FOR_EACH (word, words) {
        PUSH(test_arena(), command,
             string_format(test_arena(), "%s%s", word->is_option ? "--" : "", word->text));
    }
    PUSH(test_arena(), command, NULL);
    return test_run_expecting(status, command.items);
}

const char *edit(const char *line) {
    return edit_ending(0, line).out;
}

static const char *all_files(void) {
    return test_program(0, "/bin/sh", "-c", "cksum edits.txt keys.jsonl paint-* build/* || true")
        .out;
}

void expect_refusal(int status, const char *line, const char *words) {
    const char *before = all_files();
    const char *error = edit_ending(status, line).err;
    expect_contains(error, words);
    cr_expect(strstr(error, "\n  "), "there is no way out in:\n%s", error);
    cr_expect_str_eq(all_files(), before, "%s has written something", line);
}

const BuildResult *settled(void) {
    BuildOptions options = build_defaults();
    options.map = test_path("map.json");
    options.locked = options.dry_run = true;
    Diagnostics *diags = test_diags();
    BuildResult result = build_run(test_arena(), &options, diags);
    test_expect_no_failure(diags);
    return arena_copy(test_arena(), &result, 1, sizeof result);
}

const AtlasPlace *place_at(const BuildResult *map, Level level, int32_t x, int32_t y) {
    uint32_t place = runmap_at(&map->atlas.owners, (Point){x, y});
    for (Level below = 0; below < level; below++) {
        place = map->atlas.places[below][place].parent;
    }
    return &map->atlas.places[level][place];
}

const AtlasPlace *place_called(const BuildResult *map, Level level, const char *key) {
    const AtlasPlace *place = find_place(&map->atlas, level, key);
    cr_assert(place, "the map has no %s %s", LEVEL_NAMES[level], key);
    return place;
}

const char *parent_key(const BuildResult *map, Level level, const char *key) {
    return map->atlas.places[level + 1][place_called(map, level, key)->parent].key;
}

const char *heir_key(const BuildResult *map, Level level, const char *key) {
    const Record *record = record_find(map->changes.ledger, level, key);
    cr_assert(record && record_is_retired(record), "%s is not retired", key);
    return record->facts.heir;
}
