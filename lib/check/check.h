// Checks a game's text files against a ledger.
#pragma once

#include "check/file_search.h"
#include "check/scan.h"

typedef struct {
    GamePath path;
    bool is_text; // if not, it was skipped
    bool is_lfs_pointer;
    uint64_t hash; // of its bytes, to notice a change before it is rewritten
    Scan scan;
} CheckedFile;

// What --fix does about a finding.
typedef enum {
    REMEDY_NONE, // not asked for, or nothing to do with a retired key
    REMEDY_REWRITE,
    REMEDY_AMBIGUOUS,
    REMEDY_NO_HEIR,
    REMEDY_DUPLICATE,
    REMEDY_DROP, // from a list, or a whole entry with --removable
    REMEDY_BY_HAND,
    REMEDY_COUNT,
} Remedy;

typedef struct {
    const CheckedFile *file;
    const Mention *mention;
    const char *suggestion; // for an unknown key, or NULL
    Remedy remedy;
    Where rival;        // of a duplicate or a dropped member: where the heir stands
    const char *reason; // why it is for a person
    bool empties_list;
} Finding;

static inline bool finding_is_fixed(const Finding *finding) {
    return finding->remedy == REMEDY_REWRITE || finding->remedy == REMEDY_DROP;
}

static inline Where mention_where(const CheckedFile *file, const Mention *mention) {
    return (Where){file->path.shown, mention->line, mention->column};
}

typedef struct {
    KeyWords words;
    Rules rules; // with those that were found among the files
    CheckedFile *files;
    uint32_t file_count, text_count;
    VEC(Finding) findings; // by file, then by position; without the waived ones
    VEC(Finding) foreign;  // unknown, where the rules allow that
    uint32_t waived;
} Check;

// False if a path, a rule or a file could not be read. What is not there to be read fails a gate.
bool check_files(Arena *arena, const Ledger *ledger, FileSearch search, int threads, Check *check,
                 Diagnostics *diags);

// Reads the ledger at `ledger` first; with NULL, that of ./map.json, or else keys.jsonl. Gives
// unknown keys their suggestions, and sums up the foreign ones in a warning.
bool check_run(Arena *arena, const char *ledger, FileSearch search, int threads, Check *check,
               Diagnostics *diags);
