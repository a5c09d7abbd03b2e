#include "project/build/saves.h"

#include "os/file.h"
#include "os/system.h"

enum { POLL_MILLISECONDS = 25, LONGEST_PAUSE_SECONDS = 2, LONGEST_SAVE_SECONDS = 60 };

SaveWatch save_watch_begin(Strings paths) {
    return (SaveWatch){paths, files_stamp(paths), clock_seconds() + LONGEST_SAVE_SECONDS};
}

// A save starts by emptying the file.
static bool has_no_signature(Arena *arena, const char *path) {
    enum { SIGNATURE_SIZE = 4 };
    Arena *scope = arena_child(arena);
    ReadableFile file;
    bool is_short = file_open(scope, path, (Where){0}, &file, &(Diagnostics){.arena = scope}) &&
                    file.size < SIGNATURE_SIZE;
    arena_destroy(scope);
    return is_short;
}

static bool has_unfinished_picture(const Diagnostics *found) {
    FOR_EACH (fault, found->list) {
        if (fault->id == DIAG_DAMAGED_PNG || fault->id == DIAG_DAMAGED_BMP ||
            (fault->id == DIAG_NOT_PNG && has_no_signature(found->arena, fault->where.file))) {
            return true;
        }
    }
    return false;
}

bool save_watch_again(SaveWatch *watch, Diagnostics *found) {
    double patience = clock_seconds() + (has_unfinished_picture(found) ? LONGEST_PAUSE_SECONDS : 0);
    uint64_t now = files_stamp(watch->paths);
    while (now == watch->stamp && clock_seconds() < patience) {
        clock_sleep(POLL_MILLISECONDS);
        now = files_stamp(watch->paths);
    }
    if (now == watch->stamp) {
        return false;
    }
    for (; now != watch->stamp; now = files_stamp(watch->paths)) {
        if (clock_seconds() > watch->deadline) {
            diag_system(found, DIAG_READ_FAILED, (Where){0},
                        "the map's sources have kept changing for %d seconds",
                        LONGEST_SAVE_SECONDS);
            diag_hint(found, "run again when the program that writes them has finished");
            return false;
        }
        watch->stamp = now;
        clock_sleep(POLL_MILLISECONDS);
    }
    return true;
}
