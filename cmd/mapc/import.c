#include "project/import/import.h"
#include "command.h"
#include "escape.h"
#include "games/game_list.h"
#include "os/parallel.h"

static const Option OPTIONS[] = {
    {"definitions", "FILE", "what the colors stand for; by default, found beside the picture"},
    {"out", "DIR", "the folder for the project; the working folder by default"},
    {"format", "NAME", GAME_NAMES "opengs, table or picture; by default, told by the files"},
    {"retired", "FILE", "keys that must never be issued again, as level,key,id,heir"},
    {"wrap", "yes|no", "whether east meets west; by default, told by the game or the picture"},
    {0},
};

static ImportOptions read_options(const Invocation *call) {
    const char *format = option_text(call, "format", NULL);
    const char *wrap = option_text(call, "wrap", NULL);
    ImportOptions options = {
        .picture = call->operands.items[0],
        .definitions = option_text(call, "definitions", NULL),
        .retired = option_text(call, "retired", NULL),
        .folder = option_text(call, "out", "."),
        .game = game_from_name(format),
        .wrap = string_equal(wrap, "yes")  ? WRAP_YES
                : string_equal(wrap, "no") ? WRAP_NO
                                           : WRAP_UNSAID,
        .threads = parallel_processors(),
        .rollback = call->rollback,
    };
    if (format && !options.game) {
        usage_error(call,
                    "there is no format \"%s\"; choose from " GAME_NAMES "opengs, table, picture",
                    format);
    }
    if (wrap && options.wrap == WRAP_UNSAID) {
        usage_error(call, "--wrap takes yes or no, not \"%s\"", wrap);
    }
    if (options.game == &PICTURE_FORMAT && options.definitions) {
        usage_error(call, "--format picture takes no --definitions");
    }
    return options;
}

static void add_summary(Text *out, const ImportResult *result) {
    const Atlas *atlas = &result->atlas;
    Canvas canvas = atlas->owners.canvas;
    uint32_t kinds[KIND_COUNT] = {0};
    for (uint32_t i = 0; i < atlas->counts[LEVEL_LOCATION]; i++) {
        kinds[atlas->places[LEVEL_LOCATION][i].kind]++;
    }
    text_addf(out, "\nImported from %s: %d x %d pixels, %s.\n  locations: %u (",
              result->game->title, canvas.width, canvas.height,
              canvas.wrap ? "wrapping east to west" : "not wrapping",
              atlas->counts[LEVEL_LOCATION]);
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        text_addf(out, "%s%u %s", kind ? ", " : "", kinds[kind], KIND_NAMES[kind]);
    }
    text_addf(out, ")\n  straits: %u\n", result->straits);
    if (result->retired) {
        text_addf(out, "  retired keys: %u, in a ledger that has issued the live ones too\n",
                  result->retired);
    }
    if (result->game == &PICTURE_FORMAT) {
        text_add(out, "No definitions were read, so every color counts as land. Correct the kinds "
                      "in the table before you build.\n");
    }
}

static void run(Invocation *call) {
    ImportOptions options = read_options(call);
    ImportResult result;
    if (call->diags->failures || !import_run(call->arena, &options, &result, call->diags)) {
        return;
    }
    add_paths(&call->out, "Read", result.read);
    add_paths(&call->out, "Wrote", result.written);
    add_summary(&call->out, &result);
    text_add(&call->out, "\nTo build it:  mapc build ");
    add_argument(&call->out, result.written.items[result.written.count - 1]);
    text_add_char(&call->out, '\n');
}

const Command IMPORT_COMMAND = {
    .name = "import",
    .operands = "IMAGE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Adopts a finished province map, with its colors, names, keys and ids.\n"
               "Takes HOI4, EU4, CK3, EU5, Imperator, OpenGS, a table or the picture alone.\n"
               "Writes map.json and its sources, ready to build. Replaces nothing.",
    .example = "mapc import my_mod/map/provinces.bmp --out map",
    .options = OPTIONS,
    .run = run,
};
