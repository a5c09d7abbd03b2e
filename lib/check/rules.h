// What to check and what to let pass, from flags and from rules files.
#pragma once

#include "check/key_pattern.h"

// A file of this name rules the folder that it is in, and those below.
#define RULES_FILE_NAME "mapc-check.txt"

typedef enum {
    RULE_PATTERN,
    RULE_ONLY_PATTERNS,
    RULE_INCLUDE,
    RULE_EXCLUDE,
    RULE_WAIVE,
    RULE_TYPE_COUNT,
} RuleType;

// Both as flags and in a rules file.
extern const char *const RULE_NAMES[RULE_TYPE_COUNT];

typedef struct {
    RuleType type;
    const char *folder; // the real path of the one that it rules; NULL for all
    const char *files;  // a glob: what to include or exclude, or where a waiver holds. Or NULL
    KeyPattern pattern;
    const char *flag; // the value as it was typed, if the rule is from the command line
    const char *key;  // that is waived: a glob
    Level level;      // on which it is waived; LEVEL_COUNT for all
} Rule;

typedef VEC(Rule) Rules;

// A file or folder, as rules see it.
typedef struct {
    const char *shown;    // as the user would write it
    const char *absolute; // through the links that led to it
    const char *below;    // the part that the user did not write; of a file, at least its name
} GamePath;

// Adds a rule for all folders. `value` is what follows the rule's name.
void rules_add(Arena *arena, Rules *rules, RuleType type, const char *value, Where where,
               Diagnostics *diags);

// Adds the rules in a file, for `folder`.
void rules_read(Arena *arena, Rules *rules, const char *path, const char *folder,
                Diagnostics *diags);

// Whether the path lies in the rule's folder, and matches its glob if it has one.
bool rule_covers(const Rule *rule, const GamePath *path);

// Whether includes and excludes leave it out.
bool rules_leave_out(const Rules *rules, const GamePath *path, bool is_folder);
