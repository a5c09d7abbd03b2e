#include "check/fix.h"
#include "check/missing.h"
#include "console.h"
#include "escape.h"
#include "json_report.h"
#include "os/parallel.h"

static const Option OPTIONS[] = {
    {"ledger", "FILE", "by default that of ./map.json, or else keys.jsonl"},
    {"game", "hoi4|eu4|ck3|eu5|imperator", "find ids and names by that game's patterns"},
    {"print-rules", NULL, "with --game: print its patterns, and check nothing"},
    {"pattern", "PATTERN", "text round a key: 'location:KEY', 'capital = KEY(location)'"},
    {"only-patterns", NULL, "pass over words that stand in no pattern"},
    {"include", "GLOB", "check only such files"},
    {"exclude", "GLOB", "leave out such files and folders"},
    {"waive", "KEY", "let it pass: 'nice', 'location/nice', 'nice in *.md'"},
    {"allow-unknown", NULL, "sum up what --pattern finds but the map never had in a warning"},
    {"by-name", NULL, "know a location by its name too, where that is one word"},
    {"rules", "FILE", "take the seven options above from a file, as from " RULES_FILE_NAME},
    {"fix", NULL, "rewrite retired keys and ids to their heirs"},
    {"dry-run", NULL, "with --fix: report what would happen, and write nothing"},
    {"json", NULL, "report as JSON"},
    {0},
};

static const char *const REMEDY_NAMES[REMEDY_COUNT] = {
    NULL, "rewrite", "ambiguous", "no-heir", "duplicate", "drop", "by-hand"};

typedef struct {
    Invocation *call;
    Check check;
    MissingPlaces missing;
    bool fix, written;
    uint32_t verdicts[VERDICT_COUNT];
    uint32_t rewrites;
} CheckReport;

static const char *change_of(Arena *arena, const CheckReport *report, const Finding *finding,
                             const char *rival) {
    KeyUse use = finding->mention->use;
    const char *heir = key_use_heir_title(arena, &report->check.words, use);
    if (finding->remedy == REMEDY_DROP) {
        return string_format(arena, "%s %s, since its heir %s %s (%s)%s",
                             report->written ? "dropped" : "would drop", use.word, heir,
                             finding->mention->match.list ? "is listed already"
                                                          : "has an entry of its own",
                             rival, finding->empties_list ? "; this list is left empty" : "");
    }
    return string_format(arena, "%s %s to %s", report->written ? "rewrote" : "would rewrite",
                         use.word, heir);
}

static const char *message_of(Arena *arena, const CheckReport *report, const Finding *finding) {
    const Mention *mention = finding->mention;
    const char *rival =
        finding->rival.file
            ? where_from(arena, mention_where(finding->file, mention), finding->rival)
            : "";
    const char *message =
        finding_is_fixed(finding)
            ? change_of(arena, report, finding, rival)
            : key_use_describe(arena, &report->check.words, mention->use, finding->suggestion);
    if (mention->match.in_name) {
        message = string_format(arena, "in the file's name, %s", message);
    }
    if (finding_is_fixed(finding)) {
        return message;
    }
    if (finding->remedy == REMEDY_DUPLICATE) {
        return string_format(arena, "left alone: %s, which would be defined twice (%s)", message,
                             rival);
    }
    if (finding->remedy == REMEDY_BY_HAND) {
        return string_format(arena, "left alone: %s: %s", message, finding->reason);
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
        bool fixed = finding_is_fixed(finding) && report->written;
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
            if (finding_is_fixed(finding) != left) {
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

// null for NONE.
static void add_id_json(cJSON *row, const char *name, uint32_t id) {
    if (id == NONE) {
        report_add_string(row, name, NULL);
    } else {
        report_add_int(row, name, id);
    }
}

static void add_finding_json(Arena *scratch, const CheckReport *report, const Finding *finding,
                             cJSON *row) {
    const KeyWords *words = &report->check.words;
    const Mention *mention = finding->mention;
    KeyUse use = mention->use;
    bool retired = mention->verdict == VERDICT_RETIRED;
    report_add_string(row, "file", as_utf8(scratch, finding->file->path.shown));
    report_add_int(row, "line", mention->line);
    report_add_int(row, "column", mention->column);
    report_add_string(row, "key", as_utf8(scratch, use.word));
    report_add_string(row, "level", level_of(words, use));
    report_add_string(row, "status", VERDICT_NAMES[mention->verdict]);
    report_add_string(row, "heir", retired ? key_use_heir(words, use) : NULL);
    report_add_string(row, "suggestion", finding->suggestion);
    report_add_string(row, "fix", REMEDY_NAMES[finding->remedy]);
    add_meanings_json(report_add_array(row, "meanings"), words, use);
    report_add_string(row, "message", as_utf8(scratch, message_of(scratch, report, finding)));
    report_add_string(row, "place", use.key ? use.key->word : NULL);
    add_id_json(row, "id", use.id ? use.id : NONE);
    add_id_json(row, "heir_id", key_use_heir_id(words, use));
    report_add_bool(row, "in_name", mention->match.in_name);
    report_add_string(row, "reason", finding->reason ? as_utf8(scratch, finding->reason) : NULL);
    arena_reset(scratch);
}

static void add_missing_json(Arena *scratch, const MissingPlace *place, cJSON *row) {
    report_add_string(row, "key", place->record->key);
    add_id_json(row, "id", place->id);
    report_add_string(row, "origin", place->origin ? place->origin->key : NULL);
    add_id_json(row, "origin_id", place->origin_id);
    cJSON *files = report_add_array(row, "files");
    FOR_VALUES (file, place->files) {
        report_add_string(files, NULL, as_utf8(scratch, file));
    }
}

static void add_json(Arena *scratch, const CheckReport *report) {
    const Check *check = &report->check;
    cJSON *json = report_create(report->call->arena);
    cJSON *rows = report_add_rows(json, "findings");
    FOR_EACH (finding, check->findings) {
        add_finding_json(scratch, report, finding, report_add_object(rows, NULL));
    }
    rows = report_add_rows(json, "foreign");
    FOR_EACH (finding, check->foreign) {
        add_finding_json(scratch, report, finding, report_add_object(rows, NULL));
    }
    rows = report_add_rows(json, "missing");
    FOR_EACH (place, report->missing) {
        add_missing_json(scratch, place, report_add_object(rows, NULL));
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
    if (option_given(call, "game")) {
        rules_add_game(call->arena, &search.rules, option_text(call, "game", NULL), call->diags);
    }
    Strings files = option_list(call, "rules");
    FOR_VALUES (file, files) {
        rules_read(call->arena, &search.rules, file, NULL, call->diags);
        PUSH(call->arena, search.own_files, file);
    }
    return search;
}

static void print_rules(Invocation *call) {
    const char *game = option_text(call, "game", NULL);
    const char *text = game ? rules_of_game(game, call->diags) : NULL;
    if (!game) {
        usage_error(call, "--print-rules goes with --game");
    } else if (text) {
        text_add(&call->out, text);
    }
}

static void run(Invocation *call) {
    if (option_given(call, "print-rules")) {
        print_rules(call);
        return;
    }
    if (!call->operands.count) {
        usage_error(call, "mapc check takes %s", call->command->operands);
        return;
    }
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
        report.rewrites += finding_is_fixed(finding);
    }
    report.written = report.rewrites && !dry_run;
    if (report.written && !fix_apply(call->arena, &report.check, call->rollback, call->diags)) {
        return;
    }
    report.missing = missing_places(call->arena, &report.check);
    missing_report(report.missing, call->diags);
    (option_given(call, "json") ? add_json : add_lines)(arena_child(call->arena), &report);
    conclude(&report);
}

const Command CHECK_COMMAND = {
    .name = "check",
    .operands = "PATH...",
    .most_operands = UINT32_MAX,
    .summary =
        "Finds retired keys and ids in a game's text files, and names their heirs.\n"
        "Each PATH is a file, folder or glob. A " RULES_FILE_NAME " in or above it adds rules.\n"
        "Patterns, globs and waivers may be repeated.",
    .example = "mapc check --ledger map/keys.jsonl game --pattern 'location:KEY' --exclude '*.md'",
    .options = OPTIONS,
    .run = run,
};
