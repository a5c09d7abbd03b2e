#include "export_games.h"

#include "project/export/export_game.h"
#include "source/text/capped_diags.h"

static void add_ids(Text *out, const GameExport *job) {
    uint32_t changed = job->renumberings.count;
    if (job->placeholders) {
        text_addf(out,
                  "%u id%s no pixels, and keep%s a placeholder row. --renumber closes the gaps.\n",
                  job->placeholders, job->placeholders == 1 ? " has" : "s have",
                  job->placeholders == 1 ? "s" : "");
    }
    if (job->renumber) {
        text_addf(out, "Renumbered %u location%s, in this export only%c\n", changed,
                  plural(changed), changed ? ':' : '.');
    }
    for (uint32_t i = 0; i < changed; i++) {
        Renumbering one = job->renumberings.items[i];
        text_addf(out, "  %u -> %u  %s\n", one.from, one.to, one.key);
    }
}

void make_game_export(Invocation *call, Export *job) {
    GameExportOptions options = {game_from_name(call->operands.items[0]),
                                 option_given(call, "renumber"), option_given(call, "strict")};
    GameExportResult result;
    if (!export_game(job, options, &result)) {
        return;
    }
    uint32_t count = job->atlas.counts[LEVEL_LOCATION];
    text_addf(&call->out, "%u location%s for %s.\n", count, plural(count),
              GAME_FORMS[options.game].title);
    add_ids(&call->out, &result.game_job);
    if (options.game == GAME_HOI4) {
        uint32_t fixes = result.fixes.corners - MIN(result.fixes.corners, result.fixes.left.count);
        text_addf(&call->out, "Mended %u four-way corner%s by changing %u pixel%s.\n", fixes,
                  plural(fixes), result.fixes.changed_pixels, plural(result.fixes.changed_pixels));
    }
}
