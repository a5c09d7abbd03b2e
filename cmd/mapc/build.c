#include "build_options.h"
#include "change_summary.h"
#include "check/file_search.h"
#include "console.h"
#include "escape.h"
#include "os/file.h"
#include "stopwatch.h"
#include "watch.h"

enum { MOST_THREADS = 1024, LISTED_KEYS = 10 };

static const Option OPTIONS[] = {
    {"out", "DIR", "the output folder, in place of the map file's"},
    {"ledger", "FILE", "the ledger, in place of the map file's"},
    {"threads", "N", "how many to use; the result is the same"},
    {"dry-run", NULL, "report what would happen, and write nothing"},
    {"draft", NULL, "write to draft/ in the output folder, and leave the ledger alone"},
    {"watch", NULL, "make a draft again whenever a source is saved, until Ctrl-C"},
    {"locked", NULL, "build only if the ledger would not change"},
    {"max-retired", "N", "write nothing if more location keys would retire"},
    {"retire-names", NULL, "let keys retire that come from names"},
    {"protect", "PATH...", "write nothing if a key that these game files use would retire"},
    {"redraw", "LEVEL/KEY", "draw that part afresh, retiring its keys; may be repeated"},
    {"mark-faults", "FILE", "write a PNG that marks the colors that no row lists"},
    {"timings", NULL, "print how long each step took to standard error"},
    {"json", NULL, "report as JSON"},
    {0},
};

static void add_json(Text *out, const BuildResult *result, const BuildOptions *options) {
    cJSON *report = changes_json(out->arena, &result->changes);
    cJSON *counts = report_add_rows(report, "counts");
    FOR_EACH (goal, result->goals) {
        cJSON *row = report_add_object(counts, NULL);
        report_add_string(row, "subject", goal->subject);
        report_add_int(row, "wanted", goal->wanted);
        report_add_int(row, "actual", goal->actual);
    }
    add_head_json(out->arena, report, result->changes.ledger);
    report_add_bool(report, "changes_ledger", result->changes_ledger);
    report_add_bool(report, "written", result->written);
    report_add_bool(report, "draft", options->draft);
    report_print(out, report);
}

static void add_drift(Text *out, Goals goals) {
    const char *gap = "\n";
    FOR_EACH (goal, goals) {
        if (goal->actual != goal->wanted) {
            text_addf(out, "%s%s has %u locations, a drift of %+lld from the %u asked for\n", gap,
                      goal->subject, goal->actual, (long long)goal->actual - goal->wanted,
                      goal->wanted);
            gap = "";
        }
    }
}

static void add_outcome(Text *out, const BuildResult *result, const BuildOptions *options) {
    uint32_t revision = ledger_history(result->changes.ledger)->revisions.count;
    text_add_char(out, '\n');
    add_plain_line(out, "%s %s revision %u.", result->ledger,
                   !result->changes_ledger              ? "is up to date, at"
                   : result->written && !options->draft ? "is now at"
                                                        : "would go to",
                   revision);
    if (result->written) {
        add_plain_line(out,
                       options->draft ? "The draft is in %s. Its new keys are not issued."
                                      : "The map is in %s.",
                       result->output);
    } else {
        text_add(out, "Nothing was written.\n");
    }
}

// --protect takes every word after it, so a map named there would leave ./map.json to be built.
static void check_map_comes_first(const Invocation *call, const BuildOptions *options) {
    Strings paths = options->protect;
    const char *last = paths.count > 1 ? paths.items[paths.count - 1] : NULL;
    MapFile map;
    if (last && !call->operands.count && !file_is_same(last, options->map) &&
        file_search_is_map(call->arena, last, &map)) {
        usage_error(call, "%s is a map file: name it before --protect", last);
    }
}

static void build(Invocation *call, BuildOptions options) {
    Stopwatch *stopwatch = stopwatch_start(call->arena, console_progress());
    options.progress = stopwatch_progress(stopwatch);
    BuildResult result = build_run(call->arena, &options, call->diags);
    console_clear_progress();
    if (option_given(call, "timings")) {
        stopwatch_print(stopwatch);
    }
    if (!result.compiled || call->diags->worst > SEVERITY_GATE) {
        return;
    }
    if (option_given(call, "json")) {
        add_json(&call->out, &result, &options);
        return;
    }
    add_tally_table(&call->out, &result.changes);
    for (ChangeType type = 0; type < CHANGE_TYPE_COUNT; type++) {
        if (call->verbose || type == CHANGE_RETIRED || type == CHANGE_DORMANT ||
            type == CHANGE_WOKEN) {
            add_change_list(&call->out, &result.changes, type,
                            call->verbose ? UINT32_MAX : LISTED_KEYS);
        }
    }
    add_drift(&call->out, result.goals);
    add_outcome(&call->out, &result, &options);
}

BuildOptions build_options_of(const Invocation *call) {
    BuildOptions options = build_defaults();
    options.map = call->operands.count ? call->operands.items[0] : options.map;
    options.output = option_text(call, "out", NULL);
    options.ledger = option_text(call, "ledger", NULL);
    options.threads = (int)option_number(call, "threads", 1, MOST_THREADS, options.threads);
    options.dry_run = option_given(call, "dry-run");
    options.rollback = call->rollback;
    return options;
}

static void run(Invocation *call) {
    BuildOptions options = build_options_of(call);
    options.draft = option_given(call, "draft");
    options.locked = option_given(call, "locked");
    options.max_retired = option_number(call, "max-retired", 0, UINT32_MAX, NO_LIMIT_GIVEN);
    options.retire_names = option_given(call, "retire-names");
    options.protect = option_list(call, "protect");
    options.redraw = option_list(call, "redraw");
    options.mark_faults = option_text(call, "mark-faults", NULL);
    check_map_comes_first(call, &options);
    bool watches = option_given(call, "watch");
    if (watches && options.locked) {
        usage_error(call, "--watch makes drafts, so it does not go with --locked");
    }
    if (!call->diags->failures && watches) {
        watch_sources(call, options, build);
    } else if (!call->diags->failures) {
        build(call, options);
    }
}

const Command BUILD_COMMAND = {
    .name = "build",
    .operands = "[MAP]",
    .most_operands = 1,
    .summary = "Compiles a map, and appends to its ledger.\nMAP is map.json by default.",
    .example = "mapc build game/map.json --locked",
    .options = OPTIONS,
    .run = run,
};
