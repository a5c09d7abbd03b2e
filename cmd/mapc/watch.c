// It asks for the files' times over and over. Unlike the system's notices, that works on network
// drives and under WSL, and however an editor saves.
#include "watch.h"

#include "console.h"
#include "os/file.h"
#include "os/system.h"

enum {
    POLL_MILLISECONDS = 5,
    LONGEST_POLL_MILLISECONDS = 100,
    REST_PER_LOOK = 10, // times as long as the look took, so that many files keep no processor busy
    STILL_LOOKS = 2,    // in a row, before a save counts as finished
    LOOKS_PER_LISTING = 60,
    HELD_MILLISECONDS = 500,
};

static Strings watched_files(Arena *arena, const BuildOptions *options) {
    Strings paths = build_inputs(arena, options);
    Strings painted = edits_file_paint_files(arena, paths.items[paths.count - 1]);
    FOR_VALUES (path, painted) {
        PUSH(arena, paths, path);
    }
    return paths;
}

// Returns once the files have changed, and then held still for a moment. Now and then they are
// listed again, since a pattern may have come to match another.
static void wait_for_save(Arena *arena, const BuildOptions *options, uint64_t built) {
    Strings paths = {0};
    uint64_t last = built;
    double look_milliseconds = 0;
    for (uint32_t look = 0, still = 0; last == built || still < STILL_LOOKS; look++) {
        double rest = last == built ? REST_PER_LOOK * look_milliseconds : 0;
        clock_sleep((uint32_t)MIN(MAX(rest, POLL_MILLISECONDS), LONGEST_POLL_MILLISECONDS));
        if (look % LOOKS_PER_LISTING == 0) {
            arena_reset(arena);
            paths = watched_files(arena, options);
        }
        double start = clock_seconds();
        uint64_t now = files_stamp(paths);
        look_milliseconds = 1000 * (clock_seconds() - start);
        still = now == last ? still + 1 : 0;
        last = now;
    }
}

void watch_sources(Invocation *call, BuildOptions options,
                   void (*build)(Invocation *call, BuildOptions options)) {
    options.draft = true;
    options.memo = memo_create(call->arena);
    bool was_held = false;
    for (Arena *arena = arena_child(call->arena);; arena_reset(arena)) {
        uint64_t stamp = files_stamp(watched_files(arena, &options));
        Invocation round = *call;
        round.arena = arena_child(arena);
        round.out = (Text){.arena = round.arena};
        round.diags = &(Diagnostics){.arena = round.arena};
        build(&round, options);
        // Closing a file changes nothing that could be watched, so the build is tried until it
        // works.
        bool is_held = diag_find(round.diags, DIAG_FILE_HELD) != NULL;
        bool is_news = !is_held || !was_held;
        was_held = is_held;
        if (is_news && !console_flush(&round)) {
            call->diags->worst = SEVERITY_SYSTEM;
            return;
        }
        memo_end_round(options.memo, round.diags->worst <= SEVERITY_GATE);
        if (round.diags->worst == SEVERITY_SYSTEM) {
            memo_clear(options.memo);
        }
        arena_destroy(round.arena);
        console_say(is_news ? "Watching for changes. Ctrl-C stops.\n" : "");
        if (is_held) {
            clock_sleep(HELD_MILLISECONDS);
        } else {
            wait_for_save(arena_child(arena), &options, stamp);
        }
    }
}
