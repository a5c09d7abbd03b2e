#include "support/support.h"

#include "base/hash.h"
#include "os/file.h"
#include "os/transaction.h"

#include <criterion/hooks.h>
#include <criterion/stats.h>
#include <ftw.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static Arena *arena;
static char *folder;

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(path);
}

void test_clean_up(void) {
    if (folder) {
        nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    }
    arena_destroy(arena);
    arena = NULL;
    folder = NULL;
}

Arena *test_arena(void) {
    arena = arena ? arena : arena_create();
    return arena;
}

Diagnostics *test_diags(void) {
    Diagnostics *diags = NEW(test_arena(), Diagnostics, 1);
    diags->arena = test_arena();
    return diags;
}

const char *test_path(const char *name) {
    if (!folder) {
        const char *temporary = getenv("TMPDIR");
        folder = mkdtemp(
            string_format(test_arena(), "%s/mapc-test-XXXXXX", temporary ? temporary : "/tmp"));
        cr_assert_not_null(folder);
    }
    return path_join(test_arena(), folder, name);
}

const char *test_write(const char *name, Slice contents) {
    const char *path = test_path(name);
    Arena *scope = arena_child(test_arena());
    Diagnostics *diags = test_diags();
    Transaction *transaction = transaction_begin(scope, NULL, diags);
    if (transaction_stage(transaction, path, &contents, 1)) {
        transaction_commit(transaction);
    }
    test_expect_no_failure(diags);
    arena_destroy(scope);
    return path;
}

const char *test_write_text(const char *name, const char *contents) {
    return test_write(name, slice_of(contents));
}

const char *test_write_png(const char *name, const uint32_t *pixels, int32_t width,
                           int32_t height) {
    size_t count = (size_t)width * (size_t)height;
    size_t channels = 3;
    for (size_t i = 0; i < count; i++) {
        channels = pixels[i] == NONE ? 4 : channels;
    }
    uint8_t *rgb = NEW_RAW(test_arena(), uint8_t, channels * count);
    for (size_t i = 0; i < channels * count; i++) {
        uint32_t rgba = pixels[i / channels] == NONE ? 0 : pixels[i / channels] << 8 | UINT8_MAX;
        rgb[i] = (uint8_t)(rgba >> (24 - 8 * (i % channels)));
    }
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)width,
                       .height = (png_uint_32)height,
                       .format = channels == 3 ? PNG_FORMAT_RGB : PNG_FORMAT_RGBA,
                       .flags = PNG_IMAGE_FLAG_FAST};
    const char *path = test_write_text(name, "");
    cr_assert(png_image_write_to_file(&image, path, 0, rgb, 0, NULL), "%s", image.message);
    return path;
}

uint32_t *test_decode_png(Slice png, int32_t *width, int32_t *height) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    cr_assert(png_image_begin_read_from_memory(&image, png.bytes, png.size), "%s", image.message);
    image.format = PNG_FORMAT_RGB;
    size_t count = (size_t)image.width * image.height;
    uint8_t *rgb = NEW(test_arena(), uint8_t, 3 * count);
    cr_assert(png_image_finish_read(&image, NULL, rgb, 0, NULL), "%s", image.message);
    uint32_t *pixels = NEW_RAW(test_arena(), uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        pixels[i] = (uint32_t)(rgb[3 * i] << 16 | rgb[3 * i + 1] << 8 | rgb[3 * i + 2]);
    }
    *width = (int32_t)image.width;
    *height = (int32_t)image.height;
    return pixels;
}

Slice test_read(const char *path) {
    Slice contents;
    Diagnostics *diags = test_diags();
    file_read(test_arena(), path, (Where){0}, &contents, diags);
    test_expect_no_failure(diags);
    return contents;
}

const char *test_shared(const char *name) {
    const char *path = path_join(test_arena(), TESTDATA "/../../shared", name);
    if (access(path, F_OK) != 0) {
        cr_skip_test("there is no ../shared/%s", name);
    }
    return path;
}

const char *test_world(const char *name) {
    cr_assert_eq(access(WORLD "/painted.json", F_OK), 0, "ctest has not generated %s", WORLD);
    return path_join(test_arena(), WORLD, name);
}

// Prints each cr_skip_test() as run_suite.py expects it. cr_log_warn() would fail the suite.
ReportHook(POST_ALL)(struct criterion_global_stats *all) {
    for (struct criterion_suite_stats *suite = all->suites; suite; suite = suite->next) {
        for (struct criterion_test_stats *one = suite->tests; one; one = one->next) {
            // A test that a filter leaves out has no message.
            if (one->test_status == CR_STATUS_SKIPPED && one->message) {
                fprintf(stderr, "SKIPPED %s/%s: %s\n", one->test->category, one->test->name,
                        one->message);
            }
        }
    }
}

static const char *list_diags(const Diagnostics *diags) {
    Text text = {.arena = test_arena()};
    text_addf(&text, "%u diagnostics", diags->list.count);
    for (uint32_t i = 0; i < diags->list.count; i++) {
        const Diagnostic *one = &diags->list.items[i];
        text_addf(&text, "\n  %s, line %u: %s", diag_name(one->id), one->where.line, one->message);
    }
    return text.bytes;
}

const Diagnostic *test_expect_diag(const Diagnostics *diags, const char *name) {
    DiagId id = 0;
    while (id < DIAG_COUNT && !string_equal(diag_name(id), name)) {
        id++;
    }
    const Diagnostic *found = diag_find(diags, id);
    cr_assert_not_null(found, "no %s among %s", name, list_diags(diags));
    return found;
}

void test_expect_no_failure(const Diagnostics *diags) {
    cr_assert_eq(diags->failures, 0, "%s", list_diags(diags));
}

uint32_t test_random(uint64_t *state, uint32_t limit) {
    *state = hash_number(*state, 1);
    return (uint32_t)(*state % limit);
}
