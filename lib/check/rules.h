// What to check and what to let pass, from flags and from rules files.
#pragma once

#include "base/table.h"
#include "check/key_pattern.h"
#include "source/tables/game_ids.h"

// A file of this name rules the folder that it is in, and those below.
#define RULES_FILE_NAME "mapc-check.txt"

typedef enum {
    RULE_PATTERN,
    RULE_ONLY_PATTERNS,
    RULE_INCLUDE,
    RULE_EXCLUDE,
    RULE_WAIVE,
    RULE_ALLOW_UNKNOWN, // for the patterns of the same file, or of the flags
    RULE_BY_NAME,
    RULE_TYPE_COUNT,
    RULE_MOD, // nobody writes it: its folder is the top of a mod
} RuleType;

// Both as flags and in a rules file.
extern const char *const RULE_NAMES[RULE_TYPE_COUNT];

typedef struct {
    RuleType type;
    const char *folder; // the real path of the one that it rules; NULL for all
    const char *files;  // a glob: what to include or exclude, or where a waiver holds. Or NULL
    KeyPattern pattern;
    const char *text;   // the value as it was typed, which the choices of one pattern share
    const char *source; // the rules file; NULL for the command line
    bool is_built_in;
    const GameIds *ids; // of a mod that was renumbered, or NULL
    const char *key;    // that is waived: a glob
    Level level;        // on which it is waived; LEVEL_COUNT for all
} Rule;

// A game may waive thousands of words, so they are looked up.
typedef struct {
    VEC(Rule) list;
    Table by_word;  // to the first of a chain
    Table by_start; // the same for globs, by what stands before the first wildcard
    size_t longest_start;
    Indexes next; // by waiver: another of the same chain, or NONE
} Waivers;

// A vector of all but the waivers.
typedef struct {
    Rule *items;
    uint32_t count, capacity;
    Waivers waivers;
} Rules;

// A file or folder, as rules see it.
typedef struct {
    const char *shown;    // as the user would write it
    const char *absolute; // through the links that led to it
    const char *below;    // the part that the user did not write; of a file, at least its name
    bool is_named;        // a file that was named, and not found in a folder
} GamePath;

// That of a file, which need not exist.
GamePath game_path(Arena *arena, const char *path);

// Adds a rule for all folders. `value` is what follows the rule's name.
void rules_add(Arena *arena, Rules *rules, RuleType type, const char *value, Where where,
               Diagnostics *diags);

void waivers_add(Arena *arena, Waivers *waivers, Rule waiver);

// Adds the rules in a file, for `folder`.
void rules_read(Arena *arena, Rules *rules, const char *path, const char *folder,
                Diagnostics *diags);

// The rules file of a game, or NULL after an error.
const char *rules_of_game(const char *game, Diagnostics *diags);

// Adds those rules for all folders.
bool rules_add_game(Arena *arena, Rules *rules, const char *game, Diagnostics *diags);

// The RULE_MOD of the innermost mod that holds the path, or NULL.
const Rule *rules_mod_of(const Rules *rules, const GamePath *path);

// Whether the path lies in the rule's folder, and matches its glob if it has one.
bool rule_covers(const Rule *rule, const GamePath *path);

// Whether includes and excludes leave it out.
bool rules_leave_out(const Rules *rules, const GamePath *path, bool is_folder);
