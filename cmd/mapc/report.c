#include "project/history/ledger_file.h"
#include "project/history/report_file.h"
#include "report_forms.h"

static const Option OPTIONS[] = {
    {"by", "PART",
     "only this part: level, kind, revision, or a level such as region; may be repeated"},
    {"json", NULL, "report as JSON"},
    {"csv", NULL, "report as one table of CSV"},
    {"out", "FILE", "write that table to a file, in a form whose accents Excel shows"},
    {0},
};

static void choose_part(const Invocation *call, Slice word, Report *report) {
    Level level = level_from_name(word);
    if (slice_is(word, "level")) {
        report->by_level = true;
    } else if (slice_is(word, "kind")) {
        report->by_kind = true;
    } else if (slice_is(word, "revision")) {
        report->by_revision = true;
    } else if (level > LEVEL_LOCATION && level < LEVEL_COUNT) {
        report->within[level] = true;
    } else {
        usage_error(call,
                    "--by takes level, kind, revision, province, area, region, subcontinent or "
                    "continent, not \"%s\"",
                    slice_copy(call->arena, word));
    }
}

static void write_table(Invocation *call, const Report *report, const char *path) {
    Text table = {.arena = call->arena};
    add_report_csv(&table, report);
    report_file_write(call->arena, path, text_slice(&table), call->rollback, call->diags);
}

static void run(Invocation *call) {
    Strings parts = option_list(call, "by");
    bool usual = parts.count == 0;
    Report report = {.by_level = usual, .by_kind = usual, .by_revision = usual};
    FOR_VALUES (part, parts) {
        choose_part(call, slice_of(part), &report);
    }
    const char *out = option_text(call, "out", NULL);
    if (option_given(call, "json") && (out || option_given(call, "csv"))) {
        usage_error(call, "--json and --%s do not go together", out ? "out" : "csv");
    }
    const char *name = call->operands.count ? call->operands.items[0] : NULL;
    report.ledger = call->diags->failures ? NULL : ledger_file_read(call->arena, name, call->diags);
    if (!report.ledger) {
        return;
    }
    report.totals = totals_of(call->arena, report.ledger);
    if (out) {
        write_table(call, &report, out);
    } else if (option_given(call, "json")) {
        add_report_json(&call->out, &report);
    } else if (option_given(call, "csv")) {
        add_report_csv(&call->out, &report);
    } else {
        add_report_text(&call->out, &report, call->verbose);
    }
}

const Command REPORT_COMMAND = {
    .name = "report",
    .operands = "[LEDGER]",
    .most_operands = 1,
    .summary = "Counts a ledger's live and retired keys, by level, kind and revision.\n"
               "LEDGER is a path or REV:PATH; by default that of ./map.json, or else keys.jsonl.",
    .example = "mapc report game/keys.jsonl --by region --csv",
    .options = OPTIONS,
    .run = run,
};
