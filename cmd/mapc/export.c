#include "project/export/export.h"
#include "command.h"
#include "escape.h"
#include "games/game_list.h"
#include "os/file.h"
#include "os/parallel.h"
#include "source/text/capped_diags.h"

enum { MOST_THREADS = 1024 };

static const Option OPTIONS[] = {
    {"to", "DIR", "the folder to write in"},
    {"ledger", "FILE", "the ledger, in place of the map file's"},
    {"renumber", NULL, "for a game: close the gaps between ids, and list the changes"},
    {"strict", NULL, "for a game: write nothing if the map breaks one of its limits"},
    {"rgb", NULL, "for index: 24 bits in three channels, in place of 16-bit grey"},
    {"threads", "N", "how many to use; the result is the same"},
    {0},
};

typedef struct {
    const char *name;
    // Calls export_add() for each file. Nothing is written after an error.
    void (*make)(Invocation *call, Export *job);
} Format;

static void make_geojson(Invocation *call, Export *job) {
    (void)call;
    export_geojson(job);
}

static void make_index(Invocation *call, Export *job) {
    export_index(job, option_given(call, "rgb"));
}

static void add_id_changes(Text *out, const GameExport *job) {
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

static void make_game_export(Invocation *call, Export *job) {
    GameExport exported = {
        .game = game_from_name(call->operands.items[0]),
        .renumber = option_given(call, "renumber"),
        .limit_severity = option_given(call, "strict") ? SEVERITY_GATE : SEVERITY_WARNING,
    };
    if (export_game(job, &exported)) {
        uint32_t count = job->atlas.counts[LEVEL_LOCATION];
        text_addf(&call->out, "%u location%s for %s.\n", count, plural(count),
                  exported.game->title);
        add_id_changes(&call->out, &exported);
        text_add(&call->out, exported.changes ? exported.changes : "");
    }
}

#define GAME_FORMAT(name, game) {name, make_game_export},
static const Format FORMATS[] = {
    EACH_GAME(GAME_FORMAT) // and those for other tools:
    {"geojson", make_geojson},
    {"index", make_index},
    {0},
};

static Strings format_names(Arena *arena) {
    Strings names = {0};
    for (const Format *format = FORMATS; format->name; format++) {
        PUSH(arena, names, format->name);
    }
    return names;
}

static const Format *find_format(const Invocation *call, const char *name) {
    Text known = {.arena = call->arena};
    for (const Format *format = FORMATS; format->name; format++) {
        if (string_equal(name, format->name)) {
            return format;
        }
        text_addf(&known, "%s%s", known.size ? ", " : "", format->name);
    }
    usage_error(call, "there is no format \"%s\"; choose from %s", name, text_slice(&known).bytes);
    return NULL;
}

static void run(Invocation *call) {
    const Format *format = find_format(call, call->operands.items[0]);
    ExportOptions options = {
        .map = call->operands.count > 1 ? call->operands.items[1] : "map.json",
        .ledger = option_text(call, "ledger", NULL),
        .folder = option_text(call, "to", NULL),
        .threads = (int)option_number(call, "threads", 1, MOST_THREADS, parallel_processors()),
        .rollback = call->rollback,
    };
    if (format && !options.folder) {
        usage_error(call, "--to DIR is needed");
    }
    if (format && format->make != make_index && option_given(call, "rgb")) {
        usage_error(call, "--rgb goes with the format index");
    }
    if (format && format->make != make_game_export &&
        (option_given(call, "renumber") || option_given(call, "strict"))) {
        usage_error(call, "--renumber and --strict go with a game's format");
    }
    Export job;
    if (!format || call->diags->failures || !export_open(call->arena, options, &job, call->diags)) {
        return;
    }
    format->make(call, &job);
    if (call->diags->failures || !export_write(&job)) {
        call->out.size = 0;
        return;
    }
    for (uint32_t i = 0; i < job.files.count; i++) {
        text_add(&call->out, "Wrote ");
        add_plain(&call->out, path_join(call->arena, options.folder, job.files.items[i].name));
        text_add_char(&call->out, '\n');
    }
}

const Command EXPORT_COMMAND = {
    .name = "export",
    .operands = "FORMAT [MAP]",
    .least_operands = 1,
    .most_operands = 2,
    .choices = format_names,
    .summary = "Writes a built map in the form that a game or another tool reads.\n"
               "FORMAT is " GAME_NAMES "geojson or index. MAP is map.json by default.",
    .example = "mapc export ck3 --to my_mod",
    .options = OPTIONS,
    .run = run,
};
