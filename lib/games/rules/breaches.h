// What a game would reject. Those breaches that the mod had at its import are told apart.
#pragma once

#include "games/write/game_export.h"

typedef struct {
    DiagId id;
    const char *things; // its breaches, after "and 12 more". The baseline knows the rule by this
    const char *hint;
} GameRule;

typedef struct {
    GameRule rule;
    Diagnostics found[2]; // the new, and those of the import
} RuleBreaches;

// Start one as `(RuleCheck){.job = job}`.
typedef struct {
    GameExport *job;
    VEC(RuleBreaches) rules;
} RuleCheck;

// The subject tells the breaches of one rule apart, and must outlast edits elsewhere: a group's
// name, a pixel or rows' `subject`s, but no line number.
void rule_breach(RuleCheck *check, const GameRule *rule, const char *subject, Where where,
                 const char *format, ...) PRINTF_LIKE(5);

// The same of a row, whose key "allow" can name. Nothing is told of a placeholder.
void rule_row_breach(RuleCheck *check, const GameRule *rule, uint32_t row, Where where,
                     const char *format, ...) PRINTF_LIKE(5);

// Whether the mod had that breach at its import.
bool rule_was_breached(const GameExport *job, const GameRule *rule, const char *subject);

// Whether the row only keeps an id back, which the export tells in its own words.
bool rule_is_placeholder(const GameExport *job, uint32_t row);

// Tells all that was found, and sums it up.
void rule_check_finish(const RuleCheck *check);
