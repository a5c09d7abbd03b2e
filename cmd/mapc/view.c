#include "project/view/view.h"
#include "command.h"
#include "escape.h"

static const Option OPTIONS[] = {
    {"against", "OLDER", "show what changed since this build or ledger, such as main:keys.jsonl"},
    {"map", "FILE", "the map file that allows warnings, if it is no map.json beside the build"},
    {"out", "FILE", "the page, in place of view.html in the build's folder"},
    {0},
};

static void run(Invocation *call) {
    ViewOptions options = {.build = call->operands.count ? call->operands.items[0] : "build",
                           .against = option_text(call, "against", NULL),
                           .map = option_text(call, "map", NULL),
                           .output = option_text(call, "out", NULL),
                           .rollback = call->rollback};
    ViewResult result = view_write(call->arena, options, call->diags);
    if (result.path) {
        add_plain_line(&call->out, "Open %s in a browser. It is %zu KB, and needs no other file.",
                       result.path, (result.size + 999) / 1000);
    }
}

const Command VIEW_COMMAND = {
    .name = "view",
    .operands = "[BUILD]",
    .most_operands = 1,
    .summary = "Writes a web page for looking at a map, or at a change to it.\n"
               "BUILD is an output folder, a draft, a pack or a ledger, and build by default.",
    .example = "mapc view build --against main:keys.jsonl --out change.html",
    .options = OPTIONS,
    .run = run,
};
