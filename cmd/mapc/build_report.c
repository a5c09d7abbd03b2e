// What `build` and `edit` print.
#include "build_options.h"
#include "change_summary.h"
#include "escape.h"

enum { LISTED_KEYS = 10 };

static void add_json(Text *out, const BuildResult *result, const BuildOptions *options) {
    cJSON *report = changes_json(out->arena, &result->changes);
    cJSON *counts = report_add_rows(report, "counts");
    FOR_EACH (goal, result->goals) {
        cJSON *row = report_add_object(counts, NULL);
        report_add_string(row, "subject", goal->subject);
        report_add_int(row, "wanted", goal->wanted);
        report_add_int(row, "actual", goal->actual);
    }
    cJSON *edits = report_add_rows(report, "edits");
    FOR_EACH (edit, result->edits.list) {
        cJSON *row = report_add_object(edits, NULL);
        report_add_string(row, "line", edit->words);
        cJSON *sentences = report_add_array(row, "did");
        FOR_VALUES (sentence, edit->report.sentences) {
            report_add_string(sentences, NULL, sentence);
        }
    }
    add_revision_field(report, result->revision.number, result->revision.id);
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

static void add_outcome(Text *out, const BuildResult *result, const BuildOptions *options,
                        bool on_one_line) {
    add_plain(out, result->ledger);
    text_addf(out, " %s revision %u.%c",
              !result->changes_ledger              ? "is up to date, at"
              : result->written && !options->draft ? "is now at"
                                                   : "would go to",
              result->revision.number, on_one_line ? ' ' : '\n');
    if (result->written) {
        add_plain_line(out,
                       options->draft ? "The draft is in %s. Its new keys are not issued."
                                      : "The map is in %s.",
                       result->output);
    } else {
        text_add(out, "Nothing was written.\n");
    }
}

static void add_changes(const Invocation *call, Text *out, const BuildResult *result) {
    add_tally_table(out, &result->changes);
    for (ChangeType type = 0; type < CHANGE_TYPE_COUNT; type++) {
        if (call->verbose || type == CHANGE_RETIRED || type == CHANGE_DORMANT ||
            type == CHANGE_WOKEN) {
            add_change_list(out, &result->changes, type, call->verbose ? UINT32_MAX : LISTED_KEYS);
        }
    }
    add_drift(out, result->goals);
    text_add_char(out, '\n');
}

static void add_edit(Text *out, const DoneEdit *edit, uint32_t most) {
    for (uint32_t i = 0; i < MIN(edit->report.sentences.count, most); i++) {
        if (edit->number) {
            text_addf(out, "line %u: ", edit->number);
        }
        add_plain_line(out, "%s", edit->report.sentences.items[i]);
    }
    if (edit->report.sentences.count > most) {
        text_addf(out, "... and %u more, which --verbose lists.\n",
                  edit->report.sentences.count - most);
    }
}

void build_report(Invocation *call, const BuildResult *result, const BuildOptions *options) {
    Text *out = &call->out;
    if (!result->compiled || call->diags->worst > SEVERITY_GATE) {
        return;
    }
    if (option_given(call, "json")) {
        add_json(out, result, options);
        return;
    }
    // An edit's own words are enough, unless the sources have changed as well.
    bool is_brief = options->edit.count && !call->verbose;
    if (!is_brief || result->has_source_changes) {
        add_changes(call, out, result);
    }
    if (result->edits.list.count && !result->written) {
        text_add(out, "This is what would be done:\n");
    }
    FOR_EACH (edit, result->edits.list) {
        // A draft has told of its earlier lines already.
        if (!is_brief || !edit->number || !options->draft) {
            add_edit(out, edit, call->verbose ? UINT32_MAX : LISTED_KEYS);
        }
    }
    FOR_VALUES (table, result->edits.tables) {
        add_plain_line(out, "Wrote the values to %s.", table);
    }
    add_outcome(out, result, options, is_brief);
}
