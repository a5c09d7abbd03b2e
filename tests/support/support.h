// What every suite needs: memory, a scratch folder, seeded numbers.
//
// Criterion runs each test in a process of its own. Declare the suite with SUITE(name), and the
// arena and the folder are made when first asked for and removed afterwards.
#pragma once

#include "base/diag.h"

#include <criterion/criterion.h>

#define SUITE(name) TestSuite(name, .fini = test_clean_up)

void test_clean_up(void);

Arena *test_arena(void);

// A new, empty list.
Diagnostics *test_diags(void);

// The path of `name` in the scratch folder.
const char *test_path(const char *name);

// Writes a file in the scratch folder, making its folders, and returns its path.
const char *test_write(const char *name, Slice contents);
const char *test_write_text(const char *name, const char *contents);

// Writes an 8-bit RGB PNG of 0xrrggbb pixels in the scratch folder, and returns its path. A
// pixel that is NONE is transparent.
const char *test_write_png(const char *name, const uint32_t *pixels, int32_t width, int32_t height);

// Decodes a PNG to 0xrrggbb pixels with libpng.
uint32_t *test_decode_png(Slice png, int32_t *width, int32_t *height);

Slice test_read(const char *path);

// The path of `name` in ../shared. Skips the test if it is absent.
const char *test_shared(const char *name);

// The path of a file of the real world, or else of the generated one. The suite needs
// needs_world() in its CMakeLists.txt.
const char *test_world(const char *name);

// Fails the test, listing what is there, unless there is a diagnostic of that name.
const Diagnostic *test_expect_diag(const Diagnostics *diags, const char *name);

// Fails the test, listing them, if there is anything but warnings.
void test_expect_no_failure(const Diagnostics *diags);

// A number below `limit`. `state` starts as any seed.
uint32_t test_random(uint64_t *state, uint32_t limit);
