#include "build_harness.h"

#include "mapc/pack.h"
#include "source/settings/map_file.h"

#include <unistd.h>

enum { MOST_PIXELS = 1 << 14 };

BuildOptions fuzz_build_options(void) {
    return (BuildOptions){.map = "map.json",
                          .ledger = "keys.jsonl",
                          .output = "out",
                          .threads = 1,
                          .retire_names = true,
                          .max_retired = INT32_MAX};
}

static bool is_small_and_near(Arena *arena, const MapFile *map) {
    Strings sources = map_file_sources(arena, map);
    PUSH(arena, sources, map->edits);
    for (uint32_t i = 0; i < sources.count; i++) {
        if (strchr(sources.items[i], '/')) {
            return false;
        }
    }
    return (int64_t)map->width * map->height <= MOST_PIXELS;
}

bool fuzz_build(Arena *arena, Slice map, Slice ledger) {
    Diagnostics diags = {.arena = arena};
    MapFile parsed;
    bool is_read = map_file_read(arena, fuzz_write("map.json", map), &parsed, &diags);
    fuzz_require_verdict(is_read, &diags);
    if (!is_read || !is_small_and_near(arena, &parsed)) {
        return false;
    }
    fuzz_empty_folder(arena, "out");
    unlink("keys.jsonl");
    if (ledger.size) {
        fuzz_write("keys.jsonl", ledger);
    }
    BuildOptions options = fuzz_build_options();
    bool written = build_run(arena, &options, &diags).written;
    fuzz_require_verdict(written, &diags);
    // From no ledger, damage can only be the compiler's own.
    REQUIRE(ledger.size || !diag_find(&diags, DIAG_DAMAGED_LEDGER));
    if (written) {
        MapcError error;
        MapcPack *pack = mapc_open_file("out/map.pack", NULL, &error);
        if (!pack) {
            fuzz_fail(error.message, __FILE__, __LINE__);
        }
        mapc_close(pack);
    }
    return written;
}

void fuzz_require_settled(Arena *arena) {
    Diagnostics diags = {.arena = arena};
    BuildOptions options = fuzz_build_options();
    options.dry_run = options.locked = true;
    build_run(arena, &options, &diags);
    fuzz_require_verdict(true, &diags);
}

void fuzz_require_builds(Arena *arena, const char *map) {
    Diagnostics diags = {.arena = arena};
    build_run(arena, &(BuildOptions){.map = map, .threads = 1, .dry_run = true}, &diags);
    fuzz_require_verdict(true, &diags);
}

void fuzz_source(Arena *arena, Slice input, const char *const *maps, uint32_t count) {
    const char *map = maps[fuzz_choice(&input, count)];
    fuzz_write("input", input);
    if (fuzz_build(arena, slice_of(map), (Slice){0})) {
        fuzz_require_settled(arena);
    }
}
