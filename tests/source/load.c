#include "source/load.h"

#include "source/surface_load.h"

#include <png.h>

const char *quoted(const char *json) {
    char *copy = slice_copy(test_arena(), slice_of(json));
    for (char *at = copy; (at = strchr(at, '\'')) != NULL;) {
        *at = '"';
    }
    return copy;
}

Loaded load_path(const char *path, int threads) {
    Loaded loaded = {.diags = test_diags()};
    loaded.ok = map_file_read(test_arena(), path, &loaded.map, loaded.diags);
    SurfaceOptions options = {.threads = threads, .keeps_faults = true};
    loaded.ok = loaded.ok &&
                surface_load(test_arena(), &loaded.map, options, &loaded.surface, loaded.diags);
    cr_assert_eq(loaded.ok, loaded.diags->failures == 0);
    return loaded;
}

Loaded load_map(const char *json) {
    return load_path(test_write_text("map.json", quoted(json)), 2);
}

void write_sketch(const char *name, const char *sketch) {
    static const char LETTERS[] = "rgbwk";
    static const uint32_t COLORS[] = {0xff0000, 0x00ff00, 0x0000ff, 0xffffff, 0x000000};
    uint32_t *pixels = NEW(test_arena(), uint32_t, strlen(sketch));
    int32_t count = 0;
    int32_t height = 1;
    for (const char *at = sketch; *at; at++) {
        if (*at == '/') {
            height++;
        } else {
            pixels[count++] = COLORS[strchr(LETTERS, *at) - LETTERS];
        }
    }
    test_write_png(name, pixels, count / height, height);
}

static char letter_of(const Surface *surface, uint32_t value) {
    const char *name = surface->rows.items[paint_row(value)].name[LEVEL_AREA];
    Kind kind = paint_kind(value);
    return (char)(kind == KIND_IMPASSABLE ? '#' : name ? name[0] : kind == KIND_LAND ? '+' : '~');
}

void expect_sketch(const Loaded *loaded, const char *sketch) {
    test_expect_no_failure(loaded->diags);
    const RunMap *paint = &loaded->surface.paint;
    Text found = {.arena = test_arena()};
    for (int32_t y = 0; y < paint->canvas.height; y++) {
        text_add(&found, y ? "/" : "");
        for (int32_t x = 0; x < paint->canvas.width; x++) {
            text_add_char(&found, letter_of(&loaded->surface, runmap_at(paint, (Point){x, y})));
        }
    }
    cr_assert(string_equal(found.bytes, sketch), "found %s, expected %s", found.bytes, sketch);
}

uint32_t count_diags(const Diagnostics *diags, const char *name) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < diags->list.count; i++) {
        count += string_equal(diag_name(diags->list.items[i].id), name);
    }
    return count;
}

void expect_contains(const char *text, const char *part) {
    cr_assert(text && strstr(text, part), "no \"%s\" in \"%s\"", part, text ? text : "");
}

void expect_values(const RunMap *map, const char *sketch) {
    Text found = {.arena = test_arena()};
    for (int32_t y = 0; y < map->canvas.height; y++) {
        text_add(&found, y ? "/" : "");
        for (int32_t x = 0; x < map->canvas.width; x++) {
            uint32_t value = runmap_at(map, (Point){x, y});
            text_add_char(&found, ".123456789#-"[value == NONE ? 11 : MIN(value, 10)]);
        }
    }
    cr_assert(string_equal(found.bytes, sketch), "found %s, expected %s", found.bytes, sketch);
}

void write_rgba(const char *name, const uint32_t *pixels, int32_t width, int32_t height) {
    uint8_t *bytes = NEW(test_arena(), uint8_t, 4 * (size_t)width * (size_t)height);
    for (int32_t i = 0; i < 4 * width * height; i++) {
        bytes[i] = (uint8_t)(pixels[i / 4] >> (24 - 8 * (i % 4)));
    }
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (uint32_t)width,
                       .height = (uint32_t)height,
                       .format = PNG_FORMAT_ARGB};
    cr_assert(png_image_write_to_file(&image, test_path(name), 0, bytes, 0, NULL));
}
