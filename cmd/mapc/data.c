#include "command.h"
#include "data_report.h"
#include "escape.h"

static const Option OPTIONS[] = {
    {"fix", NULL, "bring the tables up to the ledger"},
    {"dry-run", NULL, "with --fix: report what would happen, and write nothing"},
    {"ledger", "FILE", "the ledger, in place of the map file's"},
    {"json", NULL, "report as JSON"},
    {0},
};

static void conclude(Invocation *call, const char *map, const DataResult *result) {
    FOR_EACH (carried, result->tables) {
        Where where = {.file = carried->table->source->path};
        DataTally tally = data_tally(carried);
        uint32_t left = tally.unknown + tally.heirless;
        if (!result->written && data_is_due(carried)) {
            Text command = {.arena = call->arena};
            add_argument(&command, map);
            diag_gate(call->diags, DIAG_STALE_DATA, where, "the table is behind the %s",
                      carried->table->settings.count ? "edits file" : "ledger");
            diag_hint(call->diags, "mapc data %s --fix brings it up to date", command.bytes);
        } else if (left) {
            diag_gate(call->diags, DIAG_STALE_DATA, where, "%u row%s to no place on the map", left,
                      left == 1 ? " belongs" : "s belong");
            diag_hint(call->diags,
                      "correct the key, or give the values to another row and remove it");
        }
    }
    if (result->waiting.count) {
        diag_gate(call->diags, DIAG_STALE_DATA, (Where){result->edits, result->waiting.items[0], 0},
                  "these values cannot be written until the ledger has the lines before them");
        diag_hint(call->diags, "run mapc build, and then fix the tables");
    }
}

static void run(Invocation *call) {
    bool fix = option_given(call, "fix");
    BuildOptions options = build_defaults();
    options.map = call->operands.count ? call->operands.items[0] : options.map;
    options.ledger = option_text(call, "ledger", NULL);
    options.dry_run = option_given(call, "dry-run");
    options.rollback = call->rollback;
    if (options.dry_run && !fix) {
        usage_error(call, "--dry-run goes with --fix; without that, nothing is written anyway");
        return;
    }
    DataResult result;
    if (data_run(call->arena, &options, fix ? DATA_FIX : DATA_LIST, &result, call->diags)) {
        (option_given(call, "json") ? add_data_json : add_data_text)(&call->out, &result);
        conclude(call, options.map, &result);
    }
}

const Command DATA_COMMAND = {
    .name = "data",
    .operands = "[MAP]",
    .most_operands = 1,
    .summary = "Lists the rows of a game's tables that are missing, retired or unknown.\n"
               "--fix carries their values to the keys that the ledger has now, and writes\n"
               "those that the edits file sets.",
    .example = "mapc data game/map.json --fix",
    .options = OPTIONS,
    .run = run,
};
