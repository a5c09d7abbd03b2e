#include "games/rules/breaches.h"

// Of a rule with many breaches, so many are listed. Those of the import come with every export.
enum { LISTED_OF_A_RULE = 5, LISTED_OF_THE_IMPORT = 2 };

static RuleBreaches *breaches_of(RuleCheck *check, const GameRule *rule) {
    FOR_EACH (known, check->rules) {
        if (string_equal(known->rule.things, rule->things)) {
            return known;
        }
    }
    Arena *arena = check->job->arena;
    PUSH(arena, check->rules, (RuleBreaches){*rule, {{.arena = arena}, {.arena = arena}}});
    return &check->rules.items[check->rules.count - 1];
}

// A name from the mod may hold what would end a field of the baseline.
static const char *subject_word(Arena *arena, const char *subject) {
    Text word = {.arena = arena};
    for (const char *at = subject; *at; at++) {
        text_add_char(&word, (char)((uint8_t)*at < ' ' ? ' ' : *at));
    }
    return text_slice(&word).bytes;
}

bool rule_was_breached(const GameExport *job, const GameRule *rule, const char *subject) {
    return job->baseline && baseline_imported(job->baseline, SAID_BY_MOD,
                                              subject_word(job->arena, subject), rule->things);
}

typedef struct {
    const char *subject, *message;
    Where where;
    const char *key;    // that "allow" can name, or NULL
    const char *origin; // the subject from which it may have inherited the breach, or NULL
} FoundBreach;

static void note_breach(RuleCheck *check, const GameRule *rule, FoundBreach breach) {
    GameExport *job = check->job;
    if (job->is_importing) {
        baseline_add(job->baseline, SAID_BY_MOD, subject_word(job->arena, breach.subject),
                     rule->things, "breach");
    } else if (!map_allows(job->map, rule->id, breach.key)) {
        const char *since = rule_was_breached(job, rule, breach.subject) ? " (as at the import)"
                            : breach.origin && rule_was_breached(job, rule, breach.origin)
                                ? " (like its origin at the import)"
                                : "";
        Diagnostics *found = &breaches_of(check, rule)->found[*since != '\0'];
        diag_add(found, job->limit_severity, rule->id, breach.where, "%s%s", breach.message, since);
        if (breach.key) {
            diag_about(found, breach.key);
        }
    }
}

void rule_breach(RuleCheck *check, const GameRule *rule, const char *subject, Where where,
                 const char *format, ...) {
    Text message = {.arena = check->job->arena};
    va_list arguments;
    va_start(arguments, format);
    text_vaddf(&message, format, arguments);
    va_end(arguments);
    note_breach(check, rule, (FoundBreach){subject, message.bytes, .where = where});
}

// A new location gets its groups and its definition from its origin, with their faults.
static const char *origin_subject(const GameExport *job, const GameRule *rule, uint32_t row) {
    uint32_t origin = job->rows[row].origin;
    bool is_inherited = rule->id == DIAG_RULE_HIERARCHY || rule->id == DIAG_RULE_DEFINITIONS;
    return is_inherited && origin != NONE ? job->rows[origin].subject : NULL;
}

bool rule_is_placeholder(const GameExport *job, uint32_t row) {
    const ExportRow *exported = &job->rows[row];
    return exported->is_padding ||
           (exported->location == NONE &&
            (exported->record != NONE || export_source(job, row)->unlisted));
}

void rule_row_breach(RuleCheck *check, const GameRule *rule, uint32_t row, Where where,
                     const char *format, ...) {
    const GameExport *job = check->job;
    if (rule_is_placeholder(job, row)) {
        return;
    }
    Text message = {.arena = job->arena};
    va_list arguments;
    va_start(arguments, format);
    text_vaddf(&message, format, arguments);
    va_end(arguments);
    note_breach(check, rule,
                (FoundBreach){job->rows[row].subject, message.bytes, where,
                              export_source(job, row)->key[LEVEL_LOCATION],
                              origin_subject(job, rule, row)});
}

// All are listed where they stop the export, and all that an edit has brought.
static void tell_breaches(GameExport *job, const GameRule *rule, Diagnostics found, bool is_old) {
    uint32_t count = found.list.count;
    bool lists_all = job->flags.strict || job->flags.verbose;
    if (!lists_all && (is_old || !job->baseline) && count > LISTED_OF_A_RULE + 1) {
        found.list.count = is_old ? LISTED_OF_THE_IMPORT : LISTED_OF_A_RULE;
    }
    diag_append(job->diags, &found);
    if (found.list.count < count) {
        diag_warning(job->diags, rule->id, (Where){.file = found.list.items[0].where.file},
                     "and %u more %s%s; --verbose lists them all", count - found.list.count,
                     rule->things, is_old ? ", as at the import" : "");
    }
    if (count && rule->hint) {
        diag_hint(job->diags, "%s", rule->hint);
    }
}

void rule_check_finish(const RuleCheck *check) {
    GameExport *job = check->job;
    uint32_t counts[2] = {0};
    for (int is_old = 0; is_old < 2; is_old++) {
        FOR_EACH (breaches, check->rules) {
            tell_breaches(job, &breaches->rule, breaches->found[is_old], is_old);
            counts[is_old] += breaches->found[is_old].list.count;
        }
    }
    if (job->baseline && counts[0] + counts[1]) {
        text_addf(&job->notes, "Breaches of %s's rules: %u new, %u as at the import.\n",
                  job->game->title, counts[0], counts[1]);
    } else if (counts[0]) {
        text_addf(&job->notes, "Breaches of %s's rules: %u.\n", job->game->title, counts[0]);
    }
}
