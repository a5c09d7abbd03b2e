// What the compiler is asked to do. Every stage reads it and none changes it.
#pragma once

#include "ledger/ledger.h"
#include "model/surface.h"
#include "os/memo.h"

// Told as each step of a job starts, on the thread that called the job. `done` is a percentage.
typedef struct {
    void (*report)(void *context, const char *step, int done);
    void *context;
} Progress;

static inline void progress_report(Progress progress, const char *step, int done) {
    if (progress.report) {
        progress.report(progress.context, step, done);
    }
}

typedef struct {
    const MapFile *map;
    const Surface *surface;
    const Ledger *ledger; // measured in the surface's frame
    bool reframed;        // its centers were converted to get there
    Indexes redraw;       // records whose ground is to be drawn afresh
    int threads;
    Progress progress;
    Memo *memo; // or NULL
} Brief;

// Whether the record makes way for a redraw. What is named stays, and so does the record that was
// asked for. A location that was asked for goes, named or not.
static inline bool brief_redraws(const Brief *brief, uint32_t index) {
    const Record *record = ledger_record(brief->ledger, index);
    for (uint32_t i = 0; i < brief->redraw.count; i++) {
        uint32_t part = brief->redraw.items[i];
        Level level = ledger_record(brief->ledger, part)->level;
        if (record->facts.match == MATCH_CENTER && (!record->facts.name || part == index) &&
            (record->level < level || level == LEVEL_LOCATION) &&
            ledger_ancestor(brief->ledger, index, level) == part) {
            return true;
        }
    }
    return false;
}
