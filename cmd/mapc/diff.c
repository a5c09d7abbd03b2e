#include "os/parallel.h"
#include "project/build/gates.h"
#include "reports.h"

static const Option OPTIONS[] = {
    {"max-retired", "N", "find fault if more location keys retire"},
    {"ledger", "FILE", "with output folders: the ledger that tells of reasons and canvases"},
    {"trunk", "REV", "whose ids are published; by default origin/HEAD, else main or master"},
    {"json", NULL, "report as JSON"},
    {"markdown", NULL, "report as Markdown, for a pull request"},
    {0},
};

static void run(Invocation *call) {
    int64_t limit = option_number(call, "max-retired", 0, UINT32_MAX, NO_LIMIT_GIVEN);
    if (option_given(call, "json") && option_given(call, "markdown")) {
        usage_error(call, "--json and --markdown do not go together");
    }
    Diff diff;
    if (call->diags->failures ||
        !diff_run(call->arena, call->operands.items[0], call->operands.items[1],
                  option_text(call, "ledger", NULL), option_text(call, "trunk", NULL),
                  parallel_processors(), &diff, call->diags)) {
        return;
    }
    if (diff.compared) {
        gate_strays(&diff.changes, call->diags);
    }
    if (diff.compared && limit != NO_LIMIT_GIVEN) {
        gate_max_retired(&diff.changes, limit, SEVERITY_GATE, call->diags);
    }
    if (option_given(call, "json")) {
        add_diff_json(&call->out, &diff);
    } else if (option_given(call, "markdown")) {
        add_diff_markdown(&call->out, &diff, call->diags, call->verbose);
    } else if (call->github) {
        add_diff_annotations(&call->out, &diff);
    } else {
        add_diff_text(&call->out, &diff);
    }
}

const Command DIFF_COMMAND = {
    .name = "diff",
    .operands = "OLD NEW",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "Tells what became of every key between two ledgers, or two output folders.\n"
               "It also tells which locations were reshaped, and what they no longer connect to.\n"
               "It finds fault if NEW lost, changed or reused anything that OLD recorded.\n"
               "Either may be REV:PATH in git.",
    .example = "mapc diff main:game/keys.jsonl game/keys.jsonl --max-retired 50",
    .options = OPTIONS,
    .run = run,
};
