// A project that is open in the editor. All that it knows follows from the project's files, so
// other programs may change those at any time, and nothing is lost when it ends.
#pragma once

#include "output/viewer/page_map.h"
#include "project/build/build.h"

typedef struct Session Session;

// A line of the edits file that the ledger has not recorded.
typedef struct {
    const char *words;
    uint32_t number;
    EditReport report; // empty while the draft fails
} DraftLine;

// It lasts until the next call on the session.
typedef struct {
    uint32_t serial;       // rises whenever any of this changes
    const char *version;   // stands for the files that were drafted, for `SessionRequest.seen`
    const char *title;     // the name of the map's folder
    uint32_t revision;     // how many the ledger has
    const PageMap *before; // as the ledger has it, or NULL
    const PageMap *after;  // the draft or, while that fails, the last map that could be shown
    Slice patch;     // that makes `after` from the map that was shown before it. It may be empty
    bool is_drafted; // else `diags` says why not
    bool can_apply;  // the draft would change the ledger, a table or the outputs
    Tally levels[LEVEL_COUNT]; // what it would cost
    VEC(DraftLine) lines;
    const char *redo; // the words of the line that can be brought back, or NULL
    Diagnostics diags;
} SessionState;

// It is freed with `arena`. NULL if the map file is not there. Any other fault is in the state, for
// the designer to correct meanwhile.
Session *session_open(Arena *arena, const BuildOptions *options, Diagnostics *diags);

// Drafts again if a file has changed, and has held still since the call before.
const SessionState *session_look(Session *session);

const SessionState *session_state(const Session *session);

typedef enum { ACTION_EDIT, ACTION_UNDO, ACTION_REDO, ACTION_APPLY } SessionAction;

typedef struct {
    SessionAction action;
    const char *seen;  // the version that it was made on
    EditWords words;   // to edit
    uint32_t line;     // to undo: its number, or 0 for the last
    bool retire_names; // to apply
} SessionRequest;

typedef enum {
    OUTCOME_DONE,
    OUTCOME_REFUSED,  // by a verb, a gate or the system
    OUTCOME_OUTDATED, // the project is no longer as it was seen
} SessionOutcome;

// Unless it is done, no file has changed; but an Apply that cannot write a table is refused with
// the map built and the `set` lines still pending. `diags` gets what is particular to the request.
SessionOutcome session_act(Session *session, const SessionRequest *request, Diagnostics *diags);
