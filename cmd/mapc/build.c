#include "build_options.h"
#include "check/file_search.h"
#include "os/file.h"
#include "watch.h"

static const Option OPTIONS[] = {
    BUILD_OPTIONS,
    {"watch", NULL, "make a draft again whenever a source is saved, until Ctrl-C"},
    {0},
};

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
    BuildResult result = build_timed(call, options, call->diags);
    build_report(call, &result, &options);
}

static void run(Invocation *call) {
    BuildOptions options =
        build_options_all(call, call->operands.count ? call->operands.items[0] : NULL);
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
