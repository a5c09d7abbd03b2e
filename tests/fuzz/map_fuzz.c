// The input is a map file, which may name the files of fixtures/. Every other length of input is
// built on the frozen sample's ledger, so that overrides and canvases have keys to work on.
#include "build_harness.h"
#include "os/file.h"

void fuzz_one(Arena *arena, Slice input) {
    Diagnostics diags = {.arena = arena};
    Slice ledger = {0};
    REQUIRE(input.size % 2 || file_read(arena, SAMPLE "/keys.jsonl", (Where){0}, &ledger, &diags));
    if (fuzz_build(arena, input, ledger)) {
        fuzz_require_settled(arena);
    }
}
