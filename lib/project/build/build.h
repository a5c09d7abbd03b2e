// A build is load, compile, gate and commit. Each can be called by itself.
#pragma once

#include "base/file_parts.h"
#include "compile/compile.h"
#include "data/data.h"
#include "model/geography.h"
#include "os/transaction.h"
#include "project/build/gates.h"
#include "project/edits/pending_edits.h"
#include "project/files/output_files.h"

typedef struct {
    const char *map;
    const char *ledger, *output; // NULL for what the map file says
    int threads;
    bool dry_run, draft, locked, retire_names, strict;
    bool waits_for_saves;    // reads a source again that another program was still writing
    int64_t max_retired;     // or NO_LIMIT_GIVEN
    Strings redraw;          // each "level/key"
    Strings protect;         // paths of game files
    const char *game;        // whose patterns those are read with, or NULL
    const char *mark_faults; // the path of a picture to write, or NULL
    EditWords edit;          // a line to add to the edits file, or none
    Progress progress;
    // For a series of drafts, or NULL. Each reuses what has not changed, and shows its preview
    // early.
    Memo *memo;
    struct {
        bool (*ask)(
            void *context); // or NULL. Under the lock, and last of all: false writes nothing
        void *context;
    } consent;
    struct {
        const char *program; // tells this program from every other, or NULL to have no cache
        bool may_answer;     // else the cache is only written
    } cache;
    Rollback *rollback;    // or NULL
    bool upgrade;          // adds outlines to a ledger that is up to date, and does nothing else
    bool without_outlines; // a first build starts a ledger as the first release did
} BuildOptions;

BuildOptions build_defaults(void);

// The files that a build would read, as far as the map file can be understood. The last three
// are the map file, the ledger, and the edits file, whose `paint` lines name more.
Strings build_inputs(Arena *arena, const BuildOptions *options);

typedef struct {
    MapFile map;
    Surface surface;
    const DataTables *data;
    const Ledger *ledger;       // as it is on disk, or empty
    const char *output;         // the folder
    const OutlineMap *outlines; // the ledger's, on its own canvas, or NULL if it has none
    PendingEdits edits;
} LoadedBuild;

// Reads the map file, its sources and the ledger. NULL after bad input. If the build may append,
// `transaction` holds the ledger's lock from here on, and is the one to commit with. It writes
// only the picture that `mark_faults` asks for.
const LoadedBuild *build_load(Arena *arena, const BuildOptions *options, Transaction *transaction,
                              Diagnostics *diags);

// The same in two halves. After bad input `loaded` still has the map file and the ledger, if
// `ledger` is set.
bool build_load_sources(Arena *arena, const BuildOptions *options, Transaction *transaction,
                        LoadedBuild *loaded, Diagnostics *diags);
bool build_load_edits(Arena *arena, const BuildOptions *options, EditWords added,
                      LoadedBuild *loaded, Diagnostics *diags);

typedef struct {
    bool compiled; // false after bad input, and the rest is then unset
    bool written;  // by build_run()
    bool changes_ledger;
    bool has_source_changes; // of a build with edits: the sources alone issue or retire a location
    const char *ledger, *output; // the paths
    Changes changes;             // with the ledger that the build leads to
    Goals goals;
    DoneEdits edits;
    Atlas atlas;
    const Geography *geography;
    FileParts preview, locations; // PNGs, or none in a dry run
    struct {
        uint32_t number;
        const char *id;
    } revision;                           // the ledger's last. Set by build_run()
    uint64_t output_hashes[OUTPUT_COUNT]; // set by build_commit(), for a cache
} BuildResult;

// For someone who waits for the picture: takes a first preview, without straits and names, before
// the rest is worked out.
typedef struct {
    bool (*show)(void *context, FileParts png); // or NULL. False stops the build
    void *context;
} EarlyPreview;

// Touches no file, and leaves `loaded` as it is.
BuildResult build_compile(Arena *arena, const BuildOptions *options, const LoadedBuild *loaded,
                          EarlyPreview early, Diagnostics *diags);

// The same in two halves, for a series of drafts that differ only in their edits.
typedef struct CompiledSources CompiledSources;

// NULL after an error. It refers to `loaded`.
const CompiledSources *build_compile_sources(Arena *arena, Arena *scratch,
                                             const BuildOptions *options, const LoadedBuild *loaded,
                                             Diagnostics *diags);

// Takes only the edits from `loaded`, and leaves `sources` as they are. The result has no border
// lines, and so can be shown but not committed.
BuildResult build_compile_edits(Arena *arena, const BuildOptions *options,
                                const LoadedBuild *loaded, const CompiledSources *sources,
                                Diagnostics *diags);

// Whether the result costs no more keys than the options allow, and under `strict` has no warnings.
bool build_gate(Arena *arena, const BuildOptions *options, const LoadedBuild *loaded,
                const BuildResult *result, Diagnostics *diags);

// Writes the outputs, the line of an edit, and the ledger unless it is a draft: all of them, or
// none.
bool build_commit(Arena *arena, const BuildOptions *options, BuildResult *result,
                  Transaction *transaction);

// All four. Nothing is written if anything fails, a gate included. A result that the cache gives
// has what a report needs, and so no ledger, atlas, geography or pictures.
BuildResult build_run(Arena *arena, const BuildOptions *options, Diagnostics *diags);
