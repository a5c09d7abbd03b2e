#include "build_options.h"
#include "watch.h"

static const Option OPTIONS[] = {
    BUILD_OPTIONS,
    {"watch", NULL, "make a draft again whenever a source is saved, until Ctrl-C"},
    {0},
};

static void build(Invocation *call, BuildOptions options) {
    BuildResult result = build_timed(call, options, call->diags);
    build_report(call, &result, &options);
}

static void run(Invocation *call) {
    BuildOptions options = build_options_with_map(call);
    options.cache.may_answer = true;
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
