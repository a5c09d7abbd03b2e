#include "export_games.h"

#include "project/export/export_game.h"
#include "source/text/capped_diags.h"

static void add_ids(Text *out, const Release *release) {
    uint32_t changed = release->renumberings.count;
    if (release->placeholders) {
        text_addf(out,
                  "%u id%s no pixels, and keep%s a placeholder row. --renumber closes the gaps.\n",
                  release->placeholders, release->placeholders == 1 ? " has" : "s have",
                  release->placeholders == 1 ? "s" : "");
    }
    if (release->renumber) {
        text_addf(out, "Renumbered %u location%s, in this export only%c\n", changed,
                  plural(changed), changed ? ':' : '.');
    }
    for (uint32_t i = 0; i < changed; i++) {
        Renumbering one = release->renumberings.items[i];
        text_addf(out, "  %u -> %u  %s\n", one.from, one.to, one.key);
    }
}

void make_game_export(Invocation *call, Export *job) {
    GameExportOptions options = {game_from_name(call->operands.items[0]),
                                 option_given(call, "renumber"), option_given(call, "strict")};
    GameExport result;
    if (!export_game(job, options, &result)) {
        return;
    }
    uint32_t count = job->atlas.counts[LEVEL_LOCATION];
    text_addf(&call->out, "%u location%s for %s.\n", count, plural(count),
              GAME_FORMS[options.game].title);
    add_ids(&call->out, &result.release);
    if (options.game == GAME_HOI4) {
        uint32_t mended =
            result.mended.corners - MIN(result.mended.corners, result.mended.left.count);
        text_addf(&call->out, "Mended %u four-way corner%s by changing %u pixel%s.\n", mended,
                  plural(mended), result.mended.changed_pixels,
                  plural(result.mended.changed_pixels));
    }
}
