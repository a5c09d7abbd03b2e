#include "build_options.h"
#include "change_summary.h"
#include "escape.h"

static const Option OPTIONS[] = {
    PATH_AND_THREAD_OPTIONS,
    {"dry-run", NULL, "report what would happen, and write nothing"},
    {"json", NULL, "report as JSON"},
    {0},
};

static void add_json(Text *out, const BuildResult *result) {
    cJSON *report = report_create(out->arena);
    add_head_json(out->arena, report, result->changes.ledger);
    report_add_bool(report, "changes_ledger", result->changes_ledger);
    report_add_bool(report, "written", result->written);
    report_print(out, report);
}

static void add_text(Text *out, const BuildResult *result) {
    uint32_t revision = ledger_history(result->changes.ledger)->revisions.count;
    uint32_t count = result->atlas.counts[LEVEL_LOCATION];
    if (!result->changes_ledger) {
        add_plain_line(out, "%s has outlines already, and stays at revision %u.", result->ledger,
                       revision);
    } else if (result->written) {
        add_plain_line(out,
                       "%s now has the outlines of %u location%s, at revision %u. The map is as it "
                       "was. Commit the ledger.",
                       result->ledger, count, plural(count), revision);
    } else {
        add_plain_line(out,
                       "%s would get the outlines of %u location%s, at revision %u. Nothing was "
                       "written.",
                       result->ledger, count, plural(count), revision);
    }
}

static void run(Invocation *call) {
    BuildOptions options =
        build_options_of(call, call->operands.count ? call->operands.items[0] : NULL);
    options.upgrade = true;
    if (call->diags->failures) {
        return;
    }
    BuildResult result = build_quietly(call, options);
    if (!call->diags->failures) {
        (option_given(call, "json") ? add_json : add_text)(&call->out, &result);
    }
}

const Command UPGRADE_COMMAND = {
    .name = "upgrade",
    .operands = "[MAP]",
    .most_operands = 1,
    .summary = "Adds outlines to a ledger that has none, and changes nothing on the map.\n"
               "From then on an edit moves no border but those that it touches.",
    .example = "mapc upgrade game/map.json",
    .options = OPTIONS,
    .run = run,
};
