// The input is files that replace or join those of a frozen project: its edits file, paint files,
// tables of data, map file and GeoJSON. The first byte chooses the ledger: the one from before the
// edits, the one that has them, or none. A file "events" is appended to that as a revision.
// After a first byte of 3, the input is the second line of a build's cache instead.
#include "build_harness.h"
#include "os/file.h"
#include "project/build/idle_build.h"
#include "project/data/data_job.h"

#include <unistd.h>

#define PROJECT SAMPLE "-strokes"

static const char *const LEDGERS[] = {SAMPLE "-outlines/keys.jsonl", PROJECT "/keys.jsonl", NULL};

static Slice contents_of(Arena *arena, const char *path) {
    Slice contents = slice_of("");
    REQUIRE(!path || file_read(arena, path, (Where){0}, &contents, &(Diagnostics){.arena = arena}));
    return contents;
}

static Slice with_revision(Arena *arena, Slice ledger, Slice events) {
    History history = history_empty(arena, "ledger");
    REQUIRE(!ledger.size ||
            history_read(arena, "ledger", ledger, &history, &(Diagnostics){.arena = arena}));
    return history_append(arena, &history, history.heads.items, history.heads.count, events);
}

static void fix_tables(Arena *arena) {
    Diagnostics diags = {.arena = arena};
    BuildOptions options = fuzz_build_options();
    DataResult result;
    fuzz_require_verdict(data_run(arena, &options, DATA_FIX, &result, &diags), &diags);
}

static void read_cache(Arena *arena, Slice text) {
    IdleBuild idle;
    if (idle_build_read(arena, (Slice){(char *)fuzz_copy(arena, text), text.size}, &idle)) {
        Slice written = idle_build_write(arena, &idle);
        REQUIRE(idle_build_read(arena, written, &idle));
        REQUIRE(slice_equal(written, idle_build_write(arena, &idle)));
    }
}

void fuzz_one(Arena *arena, Slice input) {
    uint32_t choice = fuzz_choice(&input, COUNT_OF(LEDGERS) + 1);
    if (choice == COUNT_OF(LEDGERS)) {
        read_cache(arena, input);
        return;
    }
    Slice ledger = contents_of(arena, LEDGERS[choice]);
    Slice events = {0};
    fuzz_copy_folder(arena, PROJECT, "project");
    REQUIRE(chdir("project") == 0);
    for (Slice name, contents; fuzz_next_file(&input, &name, &contents);) {
        if (slice_is(name, "events")) {
            events = slices_join(arena, (const Slice[]){contents, slice_of("\n")}, 2);
        } else if (fuzz_is_plain_path(name) && !memchr(name.bytes, '/', name.size) &&
                   !slice_is(name, "out")) {
            fuzz_write(slice_copy(arena, name), contents);
        }
    }
    ledger = events.size ? with_revision(arena, ledger, events) : ledger;
    if (fuzz_build(arena, contents_of(arena, "map.json"), ledger)) {
        fix_tables(arena);
        // Events that no build wrote may take more than one to settle.
        if (!events.size) {
            fuzz_require_settled(arena);
        }
    }
    REQUIRE(chdir("..") == 0);
}
