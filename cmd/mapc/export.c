#include "project/export/export.h"
#include "command.h"
#include "escape.h"
#include "games/game_list.h"
#include "os/file.h"

static const Option OPTIONS[] = {
    {"to", "DIR", "the folder to write in"},
    {"ledger", "FILE", "the ledger, in place of the map file's"},
    {"renumber", NULL, "for a game: close the gaps between ids, and list the changes"},
    {"apply", NULL, "for a game: let --renumber rewrite all files in DIR"},
    {"strict", NULL, "for a game: write nothing if the map breaks one of its rules"},
    {"force", NULL, "for a game: let the map win over changes made in the mod"},
    {"mend", NULL, "for a game: also mend what the mod had wrong at the import"},
    {"rgb", NULL, "for index: 24 bits in three channels, in place of 16-bit grey"},
    {"threads", "N", "how many to use; the result is the same"},
    {0},
};

// Those that are for no one game.
enum { FORMAT_GEOJSON, FORMAT_INDEX, FORMAT_TABLE, FORMAT_NAMES, OPEN_FORMAT_COUNT };
static const char *const OPEN_FORMATS[OPEN_FORMAT_COUNT] = {"geojson", "index", "table", "names"};

static void add_id_changes(Text *out, const GameExport *job) {
    uint32_t changed = job->renumberings.count;
    if (job->placeholders) {
        text_addf(out,
                  "%u id%s no pixels, and keep%s a placeholder row. --renumber closes the gaps.\n",
                  job->placeholders, job->placeholders == 1 ? " has" : "s have",
                  job->placeholders == 1 ? "s" : "");
    }
    if (job->flags.renumber) {
        text_addf(out, "Renumbered %u location%s, in %s%c\n", changed, plural(changed),
                  job->flags.apply ? "all of the mod's files" : "this export only",
                  changed ? ':' : '.');
    }
    for (uint32_t i = 0; i < changed; i++) {
        Renumbering one = job->renumberings.items[i];
        text_addf(out, "  %u -> %u  %s\n", one.from, one.to, one.key);
    }
    if (changed && job->is_in_mod && !job->flags.apply &&
        job->game->refers_to_locations != BY_NAME) {
        text_add(out, "The mod's other files keep the old ids. --apply rewrites those too.\n");
    }
}

static void make_game_export(Invocation *call, Export *job, const Game *game, GameExport *result) {
    GameExportFlags flags = {option_given(call, "renumber"), option_given(call, "strict"),
                             option_given(call, "force"),    option_given(call, "mend"),
                             option_given(call, "apply"),    call->verbose};
    if (export_game(job, game, flags, result)) {
        uint32_t count = job->atlas.counts[LEVEL_LOCATION];
        text_addf(&call->out, "%u location%s for %s.\n", count, plural(count), game->title);
        add_id_changes(&call->out, result);
        text_add_slice(&call->out, text_slice(&result->notes));
        text_add(&call->out, job->files.count ? "" : "The mod is up to date.\n");
    }
}

static void add_files(Invocation *call, const Export *job) {
    Strings written = {0};
    Strings removed = {0};
    FOR_EACH (file, job->files) {
        Strings *paths = file->is_removed ? &removed : &written;
        PUSH(call->arena, *paths, path_join(call->arena, job->options.folder, file->name));
    }
    if (job->baseline.name) {
        PUSH(call->arena, written, job->baseline.name);
    }
    add_paths(&call->out, "Removed", removed);
    add_paths(&call->out, "Wrote", written);
}

static Strings format_names(Arena *arena) {
    Strings names = {0};
    for (const Game *const *game = GAMES; (*game)->write_files; game++) {
        PUSH(arena, names, (*game)->name);
    }
    for (size_t i = 0; i < OPEN_FORMAT_COUNT; i++) {
        PUSH(arena, names, OPEN_FORMATS[i]);
    }
    return names;
}

static void run(Invocation *call) {
    const char *format = call->operands.items[0];
    size_t open_format = slice_index(slice_of(format), OPEN_FORMATS, OPEN_FORMAT_COUNT);
    const Game *game = open_format < OPEN_FORMAT_COUNT ? NULL : game_from_name(format);
    bool is_index = open_format == FORMAT_INDEX;
    bool is_known = open_format < OPEN_FORMAT_COUNT || (game && game->write_files);
    if (!is_known) {
        usage_error(call,
                    "there is no format \"%s\"; choose from " GAME_NAMES
                    "geojson, index, table, names",
                    format);
    }
    ExportOptions options = {
        .map = call->operands.count > 1 ? call->operands.items[1] : "map.json",
        .ledger = option_text(call, "ledger", NULL),
        .folder = option_text(call, "to", NULL),
        .threads = option_threads(call),
        .rollback = call->rollback,
    };
    if (is_known && !options.folder) {
        usage_error(call, "--to DIR is needed");
    }
    if (is_known && !is_index && option_given(call, "rgb")) {
        usage_error(call, "--rgb goes with the format index");
    }
    for (const Option *option = OPTIONS; is_known && !game && option->name; option++) {
        if (slice_starts_with(slice_of(option->help), "for a game") &&
            option_given(call, option->name)) {
            usage_error(call, "--%s goes with a game's format", option->name);
        }
    }
    if (game && option_given(call, "apply") && !option_given(call, "renumber")) {
        usage_error(call, "--apply goes with --renumber");
    }
    Export job;
    GameExport result;
    if (call->diags->failures || !export_open(call->arena, options, &job, call->diags)) {
        return;
    }
    if (game) {
        make_game_export(call, &job, game, &result);
    } else if (is_index) {
        export_index(&job, option_given(call, "rgb"));
    } else if (open_format == FORMAT_TABLE) {
        export_tables(&job);
    } else if (open_format == FORMAT_NAMES) {
        export_names(&job);
    } else {
        export_geojson(&job);
    }
    if (call->diags->failures || !export_write(&job)) {
        call->out.size = 0;
        return;
    }
    add_files(call, &job);
    if (game) {
        export_tell_what_is_left(&job, &result);
    }
}

const Command EXPORT_COMMAND = {
    .name = "export",
    .operands = "FORMAT [MAP]",
    .least_operands = 1,
    .most_operands = 2,
    .choices = format_names,
    .summary = "Writes a built map in the form that a game or another tool reads.\n"
               "FORMAT is " GAME_NAMES "geojson, index, table or names.\n"
               "MAP is map.json by default.",
    .example = "mapc export ck3 --to my_mod",
    .options = OPTIONS,
    .run = run,
};
