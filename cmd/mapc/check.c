#include "check/fix.h"
#include "console.h"
#include "escape.h"
#include "json_report.h"
#include "os/parallel.h"

static const Option OPTIONS[] = {
    {"ledger", "FILE", "by default that of ./map.json, or else keys.jsonl"},
    {"pattern", "PATTERN", "text round a key: 'location:KEY', 'capital = KEY(location)'"},
    {"only-patterns", NULL, "pass over words that stand in no pattern"},
    {"include", "GLOB", "check only such files"},
    {"exclude", "GLOB", "leave out such files and folders"},
    {"waive", "KEY", "let it pass: 'nice', 'location/nice', 'nice in *.md'"},
    {"rules", "FILE", "take the five options above from a file, as from " RULES_FILE_NAME},
    {"fix", NULL, "rewrite retired keys to their heirs"},
    {"dry-run", NULL, "with --fix: report what would happen, and write nothing"},
    {"json", NULL, "report as JSON"},
    {0},
};

static const char *const REMEDY_NAMES[REMEDY_COUNT] = {NULL, "rewrite", "ambiguous", "no-heir",
                                                       "duplicate"};

typedef struct {
    Invocation *call;
    Check check;
    bool fix, written;
    uint32_t verdicts[VERDICT_COUNT];
    uint32_t rewrites;
} CheckReport;

static const char *message_of(Arena *arena, const CheckReport *report, const Finding *finding) {
    const KeyWords *words = &report->check.words;
    KeyUse use = finding->mention->use;
    if (finding->remedy == REMEDY_REWRITE) {
        return string_format(arena, "%s %s to %s", report->written ? "rewrote" : "would rewrite",
                             use.word, key_use_heir(words, use));
    }
    const char *message = key_use_describe(arena, words, use, finding->suggestion);
    if (finding->remedy == REMEDY_DUPLICATE) {
        return string_format(
            arena, "left alone: %s, which would be defined twice (%s)", message,
            where_from(arena, mention_where(finding->file, finding->mention), finding->rival));
    }
    return report->fix && finding->mention->verdict != VERDICT_DORMANT
               ? string_format(arena, "left alone: %s", message)
               : message;
}

static void add_line(Arena *scratch, const CheckReport *report, const Finding *finding) {
    Text *out = &report->call->out;
    Where where = mention_where(finding->file, finding->mention);
    Verdict verdict = finding->mention->verdict;
    const char *message = message_of(scratch, report, finding);
    if (report->call->github) {
        bool fixed = finding->remedy == REMEDY_REWRITE && report->written;
        add_annotation(out,
                       fixed                        ? "notice"
                       : verdict == VERDICT_DORMANT ? "warning"
                                                    : "error",
                       where, string_format(scratch, "%s-key", VERDICT_NAMES[verdict]), message);
        return;
    }
    add_where(out, where);
    add_plain_line(out, "%s%s", verdict == VERDICT_DORMANT ? "warning: " : "", message);
}

// What is left to do comes last, where it stays on the screen.
static void add_lines(Arena *scratch, const CheckReport *report) {
    for (int left = 0; left < 2; left++) {
        FOR_EACH (finding, report->check.findings) {
            if ((finding->remedy != REMEDY_REWRITE) == left) {
                add_line(scratch, report, finding);
                arena_reset(scratch);
            }
        }
    }
}

// A file's name can be any bytes, but JSON cannot.
static const char *as_utf8(Arena *arena, const char *string) {
    if (utf8_valid(slice_of(string))) {
        return string;
    }
    Text text = {.arena = arena};
    add_plain(&text, string);
    return text.bytes;
}

static void add_meanings_json(cJSON *list, const KeyWords *words, KeyUse use) {
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        const Record *record = key_use_record(words, use, level);
        if (record) {
            cJSON *meaning = report_add_object(list, NULL);
            report_add_string(meaning, "level", LEVEL_NAMES[level]);
            report_add_string(meaning, "status", record_status(record));
            report_add_string(meaning, "heir", record_last_heir(words->ledger, record));
        }
    }
}

// That of the pattern, or else the only one on which the word is a key. NULL if there is none.
static const char *level_of(const KeyWords *words, KeyUse use) {
    const char *name = use.level < LEVEL_COUNT ? LEVEL_NAMES[use.level] : NULL;
    uint32_t count = 0;
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        if (key_use_record(words, use, level)) {
            name = LEVEL_NAMES[level];
            count++;
        }
    }
    return count > 1 ? NULL : name;
}

static void add_json(Arena *scratch, const CheckReport *report) {
    const Check *check = &report->check;
    cJSON *json = report_create(report->call->arena);
    cJSON *findings = report_add_rows(json, "findings");
    FOR_EACH (finding, check->findings) {
        const Mention *mention = finding->mention;
        bool retired = mention->verdict == VERDICT_RETIRED;
        cJSON *row = report_add_object(findings, NULL);
        report_add_string(row, "file", as_utf8(scratch, finding->file->path.shown));
        report_add_int(row, "line", mention->line);
        report_add_int(row, "column", mention->column);
        report_add_string(row, "key", mention->use.word);
        report_add_string(row, "level", level_of(&check->words, mention->use));
        report_add_string(row, "status", VERDICT_NAMES[mention->verdict]);
        report_add_string(row, "heir", retired ? key_use_heir(&check->words, mention->use) : NULL);
        report_add_string(row, "suggestion", finding->suggestion);
        report_add_string(row, "fix", REMEDY_NAMES[finding->remedy]);
        add_meanings_json(report_add_array(row, "meanings"), &check->words, mention->use);
        report_add_string(row, "message", as_utf8(scratch, message_of(scratch, report, finding)));
        arena_reset(scratch);
    }
    report_add_int(json, "files", check->text_count);
    report_add_int(json, "skipped", check->file_count - check->text_count);
    report_add_int(json, "waived", check->waived);
    report_add_bool(json, "written", report->written);
    report_print(&report->call->out, json);
}

static const char *counted(Arena *arena, uint32_t count, const char *noun) {
    return string_format(arena, "%u %s%s", count, noun, plural(count));
}

// Standard output holds findings only, so the sum goes with the verdict.
static void conclude(const CheckReport *report) {
    Arena *arena = report->call->arena;
    Diagnostics *diags = report->call->diags;
    const uint32_t *verdicts = report->verdicts;
    uint32_t found = report->check.findings.count - verdicts[VERDICT_DORMANT];
    if (found == (report->written ? report->rewrites : 0)) {
        return;
    }
    Text sum = {.arena = arena};
    text_addf(&sum, "%s in the %s checked", counted(arena, found, "finding"),
              counted(arena, report->check.text_count, "file"));
    if (report->check.waived) {
        text_addf(&sum, ", beside %u waived", report->check.waived);
    }
    if (report->fix) {
        text_addf(&sum, ": %u %s, %u left alone", report->rewrites,
                  report->written ? "rewritten" : "to rewrite", found - report->rewrites);
    }
    diag_gate(diags, DIAG_CHECK_FAILED, (Where){0}, "%s", sum.bytes);
    diag_hint(diags, "%s%sa mapc:ignore comment waives a line",
              verdicts[VERDICT_RETIRED] && !report->fix ? "--fix rewrites keys to their heirs; "
                                                        : "",
              verdicts[VERDICT_AMBIGUOUS] ? "--pattern tells a word's level; " : "");
}

static FileSearch search_of(const Invocation *call) {
    FileSearch search = {.paths = call->operands};
    for (RuleType type = 0; type < RULE_TYPE_COUNT; type++) {
        Strings values = option_list(call, RULE_NAMES[type]);
        FOR_VALUES (value, values) {
            rules_add(call->arena, &search.rules, type, value, (Where){0}, call->diags);
        }
    }
    Strings files = option_list(call, "rules");
    FOR_VALUES (file, files) {
        rules_read(call->arena, &search.rules, file, NULL, call->diags);
        PUSH(call->arena, search.own_files, file);
    }
    return search;
}

static void run(Invocation *call) {
    CheckReport report = {call, .fix = option_given(call, "fix")};
    bool dry_run = option_given(call, "dry-run");
    if (dry_run && !report.fix) {
        usage_error(call, "--dry-run goes with --fix; without that, nothing is written anyway");
    }
    FileSearch search = search_of(call);
    if (call->diags->failures || !check_run(call->arena, option_text(call, "ledger", NULL), search,
                                            parallel_processors(), &report.check, call->diags)) {
        return;
    }
    if (report.fix) {
        fix_plan(call->arena, &report.check);
    }
    FOR_EACH (finding, report.check.findings) {
        report.verdicts[finding->mention->verdict]++;
        report.rewrites += finding->remedy == REMEDY_REWRITE;
    }
    report.written = report.rewrites && !dry_run;
    if (report.written && !fix_apply(call->arena, &report.check, call->rollback, call->diags)) {
        return;
    }
    (option_given(call, "json") ? add_json : add_lines)(arena_child(call->arena), &report);
    conclude(&report);
}

const Command CHECK_COMMAND = {
    .name = "check",
    .operands = "PATH...",
    .least_operands = 1,
    .most_operands = UINT32_MAX,
    .summary =
        "Finds retired keys in a game's text files, and names their heirs.\n"
        "Each PATH is a file, folder or glob. A " RULES_FILE_NAME " in or above it adds rules.\n"
        "Patterns, globs and waivers may be repeated.",
    .example = "mapc check --ledger map/keys.jsonl game --pattern 'location:KEY' --exclude '*.md'",
    .options = OPTIONS,
    .run = run,
};
