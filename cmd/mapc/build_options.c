#include "build_options.h"

#include "check/file_search.h"
#include "check/rules.h"
#include "console.h"
#include "os/file.h"
#include "os/quiet_file.h"
#include "program_id.h"
#include "project/data/apply.h"
#include "stopwatch.h"

BuildOptions build_options_of(const Invocation *call, const char *map) {
    BuildOptions options = build_defaults();
    options.map = map ? map : options.map;
    options.output = option_text(call, "out", NULL);
    options.ledger = option_text(call, "ledger", NULL);
    options.threads = option_threads(call);
    options.dry_run = option_given(call, "dry-run");
    options.waits_for_saves = true;
    options.rollback = call->rollback;
    return options;
}

BuildOptions build_options_all(const Invocation *call, const char *map) {
    BuildOptions options = build_options_of(call, map);
    options.draft = option_given(call, "draft");
    options.locked = option_given(call, "locked");
    options.strict = option_given(call, "strict");
    options.max_retired = option_number(call, "max-retired", 0, UINT32_MAX, NO_LIMIT_GIVEN);
    options.retire_names = option_given(call, "retire-names");
    options.protect = option_list(call, "protect");
    options.game = option_text(call, "game", NULL);
    if (options.game && !options.protect.count) {
        usage_error(call, "--game goes with --protect, whose files it tells how to read");
    } else if (options.game) {
        rules_of_game(options.game, call->diags);
    }
    options.redraw = option_list(call, "redraw");
    options.mark_faults = option_text(call, "mark-faults", NULL);
    options.cache.program = option_given(call, "no-cache") || caches_are_off() ? NULL : PROGRAM_ID;
    return options;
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

BuildOptions build_options_with_map(const Invocation *call) {
    BuildOptions options =
        build_options_all(call, call->operands.count ? call->operands.items[0] : NULL);
    check_map_comes_first(call, &options);
    return options;
}

BuildResult build_timed(const Invocation *call, BuildOptions options, Diagnostics *diags) {
    Stopwatch *stopwatch = stopwatch_start(call->arena, console_progress());
    options.progress = stopwatch_progress(stopwatch);
    BuildResult result =
        (options.edit.count ? edits_apply_all : build_run)(call->arena, &options, diags);
    console_clear_progress();
    if (option_given(call, "timings")) {
        stopwatch_print(stopwatch);
    }
    return result;
}

// Those that say what an edit did, or that come with a change and so only once.
static bool is_news(const Diagnostic *found) {
    static const DiagId NEWS[] = {
        DIAG_DOUBTFUL_EDIT,    DIAG_SOFT_EDGES,     DIAG_STALE_EDIT,     DIAG_STALE_LINK,
        DIAG_STALE_DATA,       DIAG_STRAYED_KEY,    DIAG_NAME_RETIRES,   DIAG_TOO_MANY_RETIRED,
        DIAG_CANVAS_CHANGED,   DIAG_STALE_OVERRIDE, DIAG_MISSING_LEDGER, DIAG_LEDGER_CUT_SHORT,
        DIAG_PROTECTED_DORMANT};
    bool news = found->severity > SEVERITY_WARNING;
    for (size_t i = 0; i < COUNT_OF(NEWS); i++) {
        news |= found->id == NEWS[i];
    }
    return news;
}

BuildResult build_quietly(const Invocation *call, BuildOptions options) {
    Diagnostics diags = {.arena = call->arena};
    BuildResult result = build_timed(call, options, &diags);
    Diagnostics told = {.arena = call->arena};
    FOR_EACH (found, diags.list) {
        if (call->verbose || options.strict || is_news(found)) {
            PUSH(call->arena, told.list, *found);
        }
    }
    diag_append(call->diags, &told);
    return result;
}
