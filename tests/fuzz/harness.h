// What the fuzz targets share. Each defines fuzz_one(), which gets a fresh arena and one input.
#pragma once

#include "base/diag.h"

void fuzz_one(Arena *arena, Slice input);

// libFuzzer takes an abort for a finding.
#define REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(#condition, __FILE__, __LINE__))
_Noreturn void fuzz_fail(const char *condition, const char *file, int line);

// Writes a file in the current folder, which is this process's own and starts as a copy of
// fixtures/. Returns `name`.
const char *fuzz_write(const char *name, Slice contents);

// Makes a folder there, with nothing in it.
void fuzz_empty_folder(Arena *arena, const char *name);

// Makes a folder there, with nothing in it but what `from` holds.
void fuzz_copy_folder(Arena *arena, const char *from, const char *name);

// Cuts off a file of an input that has several: its name on a line, its contents and a form feed.
bool fuzz_next_file(Slice *rest, Slice *name, Slice *contents);

// Whether it is made of plain words, and so leads neither up nor to the root.
bool fuzz_is_plain_path(Slice path);

// A copy to change. The sanitizer guards its very end.
uint8_t *fuzz_copy(Arena *arena, Slice input);

// Cuts off the first byte, with which an input chooses one of `count` ways to be read.
uint32_t fuzz_choice(Slice *input, uint32_t count);

// Requires that a refusal gave a reason, that nothing else did, and that the system is not blamed.
void fuzz_require_verdict(bool accepted, const Diagnostics *diags);
