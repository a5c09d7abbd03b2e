// Runs the stages one at a time on a map that is sketched in letters, with no file involved.
//
// Each letter is a block of BLOCK x BLOCK pixels, and a slash starts the next row of blocks:
//
//     a b   the land areas Arden and Brill, in the region North
//     c     the land area Cale, in the region South
//     u     land with no name             #   impassable ground with no name
//     .     sea with no name              s   the sea Sound
//     o     the lake Mere                 1 2 3   hand-painted land locations in Cale
#pragma once

#include "compile/atlas/atlas_build.h"
#include "compile/compile.h"
#include "compile/edits/edits.h"
#include "compile/hierarchy/hierarchy.h"
#include "ledger/ledger_fixture.h"

enum { BLOCK = 10, BLOCK_PIXELS = BLOCK * BLOCK };

typedef enum {
    STAGE_PAINTED,
    STAGE_DIVISIONS,
    STAGE_PIECES,
    STAGE_OVERRIDES,
    STAGE_HELD,
    STAGE_GAZETTEER,
    STAGE_SLIVERS,
    STAGE_CLAIMS,
    STAGE_KEPT,
    STAGE_SEEDS,
    STAGE_LOCATIONS,
    STAGE_HIERARCHY,
    STAGE_KEYS, // and edits
    STAGE_ATLAS,
} Stage;

typedef struct {
    // A test may change these until it runs a stage.
    MapFile map;
    Surface surface;
    CompileInput input;
    Canvas canvas;
    char *letters; // one for each pixel. A | is a pixel of Arden with a drawn line on it

    Stage next;
    Diagnostics *diags;
    PaintedMatch painted;
    Divisions divisions;
    SmallAreas small;
    Pieces pieces;
    PlacedGazetteer gazetteer;
    Slivers slivers;
    Claims claims;
    Overrides overrides;
    HeldGround held;
    KeptGround kept;
    Seeding seeding;
    Locations locations;
    MatchedMap matched;
    EditOutcome edited;
    LedgerUpdate update;
    Atlas atlas;
} Stages;

// A first build, with straight borders and no counts. It records outlines only if `input` says so.
Stages *stages_sketch(const char *sketch);

// The next build after `before`, with its ledger and its map file.
Stages *stages_edit(Stages *before, const char *sketch);

void stages_paint(Stages *stages, Box box, char letter);

// The row of a letter, which is added if the sketch lacks it.
SourceRow *stages_row(Stages *stages, char letter);

void stages_add_entry(Stages *stages, GazetteerEntry entry);

// A line of the edits file about those places. `other` may be NULL.
Stages *stages_add_edit(Stages *stages, Edit edit, const char *place, const char *other);

// Runs those up to `last` that have not run yet.
Stages *stages_run(Stages *stages, Stage last);

// The ledger with this build's events.
const Ledger *stages_commit(Stages *stages);

static inline Point block_middle(int32_t x, int32_t y) {
    return (Point){BLOCK * x + BLOCK / 2, BLOCK * y + BLOCK / 2};
}

// What a finished build has on one level at a point.
const Place *stages_place_at(Stages *stages, Level level, Point point);
const char *stages_key_at(Stages *stages, Level level, Point point);

// The record of that key in the ledger that the build started from.
const Record *stages_record(const Stages *stages, Level level, const char *key);
