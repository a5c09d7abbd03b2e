// What the compiler is asked to do. Every stage reads it and none changes it.
#pragma once

#include "base/grid.h"
#include "base/progress.h"
#include "ledger/outline_map.h"
#include "model/edit.h"
#include "model/surface.h"
#include "os/memo.h"

// How far a town or pin is moved ashore. A port often lies just off a coast that was drawn at
// another scale.
enum { SNAP_PIXELS = 4 };

typedef struct {
    const MapFile *map;
    const Surface *surface;
    const Ledger *ledger;       // measured in the surface's frame
    bool reframed;              // its centers were converted to get there
    VEC(const Record *) redraw; // those whose ground is to be drawn afresh
    int threads;
    Progress progress;
    Memo *memo; // or NULL
    // The ledger's outlines. Without them, every location is grown again from its center.
    const OutlineMap *former;
    const OutlineMap *on_old_canvas; // the same before the canvas changed, or NULL if it has not
    bool records_outlines;
    Edits edits; // those that the ledger has yet to record
} CompileInput;

// Whether the record makes way for a redraw. What is named stays, and so does the record that was
// asked for. A location that was asked for goes, named or not.
bool input_redraws(const CompileInput *input, const Record *record);

// A ledger without outlines is drawn again on every build, and so must be drawn as it always was.
static inline bool input_draws_as_released(const CompileInput *input) {
    return !input->former && (!input->records_outlines || ledger_record_count(input->ledger));
}

// Whether the former map shows the record's outline just as it was recorded.
static inline bool input_knows_outline(const CompileInput *input, const Record *record) {
    const Outline *outline = &record->facts.outline;
    return input->former && outline->text.size &&
           input->former->covered_by[record->index] == NONE &&
           frame_equal(outline->frame, ledger_frame(input->ledger));
}

// The value that the ledger has for a setting of the map file. One that it lacks is 0.
static inline uint32_t input_recorded_setting(const CompileInput *input, const char *name) {
    const Quota *recorded = ledger_quota(input->ledger, name);
    return recorded ? recorded->count : 0;
}

static inline bool input_setting_holds(const CompileInput *input, const char *name,
                                       uint32_t value) {
    return value == input_recorded_setting(input, name);
}

// The record that a key in the sources means, or NULL. They need not follow a rekey.
static inline const Record *input_place(const CompileInput *input, Level level, const char *key) {
    return record_rekeyed_to(input->ledger, record_find(input->ledger, level, key));
}

// The location whose outline holds a point, or NULL.
static inline const Record *input_former_at(const CompileInput *input, Point point) {
    return record_or_null(input->ledger,
                          input->former ? runmap_at(&input->former->owners, point) : NONE);
}

// Their centers, with their records' indexes.
Grid grid_of_live_locations(Arena *arena, const Ledger *ledger);
