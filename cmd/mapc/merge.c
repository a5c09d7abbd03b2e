#include "change_summary.h"
#include "command.h"
#include "escape.h"
#include "project/files/file_ref.h"
#include "project/history/merge_files.h"

static const Option OPTIONS[] = {
    {"out", "FILE", "where to write; one ledger is fixed in place without it"},
    {"pick", "CHOICE",
     "which place keeps a key born at two: LEVEL/KEY=ours, or ours for all; or theirs"},
    {"trunk", "REV", "whose ids stay; by default origin/HEAD, else main or master"},
    {"map", "FILE", "the map whose sources reserve ids, if it is not found by the ledger"},
    {"name", "PATH", "the ledger's own path, for messages and git; a merge driver passes %P"},
    {"dry-run", NULL, "report what would happen, and write nothing"},
    {"json", NULL, "report as JSON"},
    {0},
};

static const char *const TITLES[RULING_TYPE_COUNT] = {
    [RULING_REISSUED] = "reissued, since both sides gave out the id or color",
    [RULING_SHARED] = "issued by both sides for the same place",
    [RULING_REKEYED] = "places that got a new key",
    [RULING_HEIR] = "new heirs, since the two sides' heirs made a circle",
    [RULING_DOUBLED] = "retired, since the other side made places for the same ground",
    [RULING_DISPUTED] = "disputed",
};

static Pick parse_pick(const Invocation *call, const char *text) {
    const char *equals = strchr(text, '=');
    const char *slash = strchr(text, '/');
    Pick pick = {LEVEL_COUNT, NULL,
                 (Side)slice_index(slice_of(equals ? equals + 1 : text), SIDE_NAMES, SIDE_COUNT)};
    if (equals && slash && slash < equals) {
        pick.level = level_from_name((Slice){text, (size_t)(slash - text)});
        pick.key = slice_copy(call->arena, (Slice){slash + 1, (size_t)(equals - slash - 1)});
    }
    if (pick.side == SIDE_COUNT || (equals && pick.level == LEVEL_COUNT)) {
        usage_error(call,
                    "--pick takes ours, theirs, LEVEL/KEY=ours or LEVEL/KEY=theirs, not \"%s\"",
                    text);
    }
    return pick;
}

static MergeOptions options_of(const Invocation *call) {
    const char *const *operands = call->operands.items;
    MergeOptions options = {
        .ours = operands[0],
        .out = option_text(call, "out", NULL),
        .name = option_text(call, "name", NULL),
        .trunk = option_text(call, "trunk", NULL),
        .map = option_text(call, "map", NULL),
        .dry_run = option_given(call, "dry-run"),
        .rollback = call->rollback,
    };
    if (call->operands.count == 3) {
        options.base = operands[0];
        options.ours = operands[1];
        options.theirs = operands[2];
    }
    bool in_place = !options.theirs && !file_ref_is_in_git(options.ours);
    if (call->operands.count == 2) {
        usage_error(call, "mapc merge takes BASE OURS THEIRS, or one LEDGER to fix");
    } else if (!options.out && !in_place && !options.dry_run) {
        usage_error(call, "mapc merge needs --out FILE");
    }
    options.out = options.out ? options.out : options.ours;
    Strings picks = option_list(call, "pick");
    for (uint32_t i = 0; i < picks.count; i++) {
        PUSH(call->arena, options.picks, parse_pick(call, picks.items[i]));
    }
    return options;
}

static const char *describe_ruling(Arena *arena, RulingType type, const Ruling *ruling) {
    Point first = ruling->first.center;
    Point second = ruling->second.center;
    switch (type) {
    case RULING_REISSUED:
        return describe_reissue(arena, &ruling->first, &ruling->second);
    case RULING_REKEYED:
        return string_format(arena, "%s, at %d,%d, is now %s", SIDE_NAMES[ruling->side], first.x,
                             first.y, ruling->other);
    case RULING_HEIR:
    case RULING_DOUBLED:
        return string_format(arena, "heir %s", ruling->other ? ruling->other : "none");
    default:
        return string_format(arena, "ours at %d,%d, theirs at %d,%d", first.x, first.y, second.x,
                             second.y);
    }
}

static void add_outcome(Text *out, const MergeResult *result, const MergeOptions *options) {
    const Merged *merged = &result->merged;
    const char *name = options->name ? options->name : options->out;
    if (merged->rulings[RULING_DISPUTED].count && result->written) {
        add_plain_line(out,
                       "%s holds both sides, not joined. Run `mapc merge %s --pick ...` to finish.",
                       name, name);
    } else if (merged->rulings[RULING_DISPUTED].count) {
        text_add(out, "Nothing was written.\n");
    } else if (options->dry_run) {
        add_plain_line(out, "%s would be at revision %u. Nothing was written.", name,
                       ledger_history(merged->ledger)->revisions.count);
    } else {
        add_plain_line(
            out, "%s %s at revision %u.%s", name,
            result->written ? "is now" : "needs no merging, and stays",
            ledger_history(merged->ledger)->revisions.count,
            merged->joins ? " Merge the sources too, then run mapc build and commit both." : "");
    }
}

static void add_text(Text *out, const MergeResult *result, const MergeOptions *options) {
    for (RulingType type = 0; type < RULING_TYPE_COUNT; type++) {
        uint32_t count = result->merged.rulings[type].count;
        if (count) {
            text_addf(out, "%s (%u)\n", TITLES[type], count);
        }
        for (uint32_t i = 0; i < count; i++) {
            const Ruling *ruling = &result->merged.rulings[type].items[i];
            text_addf(out, "  %s %s: %s\n", LEVEL_NAMES[ruling->level], ruling->key,
                      describe_ruling(out->arena, type, ruling));
        }
        text_add(out, count ? "\n" : "");
    }
    add_outcome(out, result, options);
}

static void add_ruling_json(cJSON *list, RulingType type, const Ruling *ruling) {
    cJSON *row = add_key_json(list, ruling->level, ruling->key);
    if (type == RULING_REISSUED) {
        add_reissue_json(row, &ruling->first, &ruling->second);
        report_add_string(row, "side", SIDE_NAMES[ruling->side]);
    } else if (type == RULING_REKEYED) {
        report_add_string(row, "side", SIDE_NAMES[ruling->side]);
        report_add_point(row, "center", ruling->first.center);
        report_add_string(row, "new_key", ruling->other);
    } else if (type == RULING_HEIR || type == RULING_DOUBLED) {
        report_add_string(row, "heir", ruling->other);
    } else {
        report_add_point(row, "ours", ruling->first.center);
        report_add_point(row, "theirs", ruling->second.center);
    }
}

static void add_json(Text *out, const MergeResult *result) {
    const Merged *merged = &result->merged;
    cJSON *report = report_create(out->arena);
    report_add_int(report, "taken", merged->taken);
    report_add_bool(report, "written", result->written);
    report_add_string(report, "trunk", result->trunk);
    add_head_json(out->arena, report, merged->ledger);
    for (RulingType type = 0; type < RULING_TYPE_COUNT; type++) {
        cJSON *list = report_add_rows(report, RULING_NAMES[type]);
        FOR_EACH (ruling, merged->rulings[type]) {
            add_ruling_json(list, type, ruling);
        }
    }
    report_print(out, report);
}

static void run(Invocation *call) {
    MergeOptions options = options_of(call);
    if (call->diags->failures) {
        return;
    }
    MergeResult result = merge_files(call->arena, &options, call->diags);
    if (result.has_report && option_given(call, "json")) {
        add_json(&call->out, &result);
    } else if (result.has_report) {
        add_text(&call->out, &result, &options);
    }
}

const Command MERGE_COMMAND = {
    .name = "merge",
    .operands = "BASE OURS THEIRS | LEDGER",
    .least_operands = 1,
    .most_operands = 3,
    .summary = "Joins the ledgers of two branches.\n"
               "Given one ledger, it fixes what git left there: conflict markers, or both sides\n"
               "by merge=union. As a git merge driver: mapc merge %O %A %B --out %A --name %P",
    .example = "mapc merge game/keys.jsonl --pick area/atlantis=ours",
    .options = OPTIONS,
    .run = run,
};
