// What the files of a session share.
#pragma once

#include "base/hash.h"
#include "project/session/session.h"

// What the project's files were like.
typedef struct {
    uint64_t sources; // with the map file and the ledger
    uint64_t ledger;  // only those two
    uint64_t edits; // by its contents, since a stroke may follow another within a tick of the clock
    uint64_t painted; // the files that its `paint` lines name
    uint64_t pack;    // in the output folder
} ProjectStamps;

// The sources, compiled but for the edits.
typedef struct {
    Arena *arena;
    LoadedBuild loaded;
    const CompiledSources *compiled; // NULL after an error
    Diagnostics diags;
} OpenSources;

typedef struct {
    Arena *arena;
    const PageMap *map; // or NULL
} KeptMap;

typedef struct {
    Arena *arena;
    LoadedBuild loaded;
    BuildResult result;
    Diagnostics diags;
    KeptMap shown; // its arena outlasts the draft's, once that is adopted
    Slice patch;   // to `shown`, from the session's last map
} Draft;

// What brings back a line that was undone.
typedef struct {
    Arena *arena;
    const char *words;
    VEC(EditFile) files;
    uint64_t edits;    // it is good while the edits file has this stamp,
    uint32_t revision; // and the ledger is at this revision
} RedoStep;

struct Session {
    Arena *arena;
    BuildOptions options;
    BuildOptions source_options, draft_options; // each with a memo of its own
    ProjectStamps stamps, last_look; // as the state has them, and as the last look found them
    OpenSources sources;
    KeptMap before, after;
    uint64_t before_stamp; // of the files that `before` was made from
    bool has_outputs;      // that are of the ledger's last revision
    VEC(RedoStep) redo;
    SessionState state;
    Arena *state_arena;
};

static inline uint64_t stamp_of_edits(EditFile file) {
    return hash_slice(file.contents, hash_slice(slice_of(file.path), 0));
}

// Whether a draft of the one is a draft of the other.
static inline bool stamps_agree(ProjectStamps a, ProjectStamps b) {
    return a.sources == b.sources && a.edits == b.edits && a.painted == b.painted;
}

// In drafts.c.

// Of the edits file as it is now, with one more line unless `added` is empty.
Draft draft_make(const Session *session, EditWords added);

// Makes the page's map of a compiled draft, in `arena`, which lies within that of `shown`.
void draft_show(Arena *arena, const Session *session, Draft *draft);

void draft_discard(Draft draft);

// Makes the state of a draft, whose lines are those of the edits file by now, and frees the draft.
void draft_adopt(Session *session, Draft draft);

// False also if the map file or the ledger cannot be read, which `diags` then does not say.
bool session_read_edits(Arena *arena, const Session *session, EditsFile *file, Diagnostics *diags);

// In actions.c.

// NULL if there is nothing to redo.
const RedoStep *session_next_redo(const Session *session, uint32_t revision);

// In session.c.

ProjectStamps stamps_take(const Session *session);

// The same with scratch memory from `parent`, for one who must leave the session's arena alone.
ProjectStamps stamps_take_in(Arena *parent, const Session *session);

// Redoes what depends on a stamp that has changed.
void session_catch_up(Session *session, ProjectStamps now);
